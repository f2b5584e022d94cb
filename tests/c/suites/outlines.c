#include "../harness.h"

static BolideVec2 points[BOLIDE_ASTEROID_MAX_POINTS];
static uint32_t count;

static BolideAsteroidStyle preset(uint32_t which) {
    BolideAsteroidStyle style;
    OK(bolide_asteroid_style_init(&style, sizeof style, which));
    return style;
}

static void levels_stay_in_the_band(uint32_t which) {
    static const uint32_t least[] = {101, 32, 12}, most[] = {BOLIDE_ASTEROID_MAX_POINTS, 32, 12};
    BolideAsteroidStyle style = preset(which);
    style.min_radius = 100;
    style.max_radius = 200;
    for (uint32_t lod = BOLIDE_LOD_FULL; lod < BOLIDE_LOD_DOT; lod++) {
        int outside = 0;
        OK(bolide_asteroid_outline(&style, 7, lod, points, BOLIDE_ASTEROID_MAX_POINTS, &count));
        CHECK(count >= least[lod] && count <= most[lod]);
        for (uint32_t i = 0; i < count; i++) outside += !(fabs(hypot(points[i].x, points[i].y) - 150) <= 50);
        CHECK(outside == 0);
    }
    OK(bolide_asteroid_outline(&style, 7, BOLIDE_LOD_DOT, points, 1, &count));
    CHECK(count == 1 && points[0].x == 0 && points[0].y == 0);
}

static void short_buffers(void) {
    const BolideAsteroidStyle style = preset(BOLIDE_ASTEROID_ROCKY);
    BolideVec2 few[12];
    FAILS(bolide_asteroid_outline(&style, 1, 2, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "capacity");
    CHECK(count == 12);
    few[11].x = 99;
    FAILS(bolide_asteroid_outline(&style, 1, 2, few, 11, &count), BOLIDE_BUFFER_TOO_SMALL, "12");
    CHECK(count == 12 && few[11].x == 99);
    OK(bolide_asteroid_outline(&style, 1, 2, points, 12, &count));
    CHECK(memcmp(few, points, 11 * sizeof *few) == 0);
}

#define REFUSES(field, value)                                                                            \
    do {                                                                                                 \
        BolideAsteroidStyle bad = preset(BOLIDE_ASTEROID_ROCKY);                                         \
        bad.field = value;                                                                               \
        count = 9;                                                                                       \
        FAILS(bolide_asteroid_outline(&bad, 1, 3, points, 1, &count), BOLIDE_INVALID_ARGUMENT, "style." #field); \
        CHECK(count == 0);                                                                               \
    } while (0)

static void bad_styles(void) {
    for (int i = 0; i <= BAD_FLOAT_COUNT; i++) {
        const float value = i < BAD_FLOAT_COUNT ? bad_float(i) : -1;
        REFUSES(min_radius, value);
        REFUSES(max_radius, value);
        REFUSES(size_variation, value);
        REFUSES(roughness, value);
        REFUSES(blending, value);
        REFUSES(roundness, value);
        REFUSES(min_aspect, value);
        REFUSES(max_aspect, value);
        REFUSES(lobes, value);
        REFUSES(cuts, value);
        REFUSES(min_cut_depth, value);
        REFUSES(max_cut_depth, value);
        REFUSES(craters, value);
        REFUSES(crater_size, value);
        REFUSES(grain, value);
    }
    REFUSES(min_radius, 2);
    REFUSES(min_aspect, 3);
    REFUSES(min_cut_depth, 0.5f);
    REFUSES(generator, 2);
    REFUSES(spokes, 0);
    REFUSES(spokes, UINT32_MAX);
    REFUSES(points_per_curve, 0);
    REFUSES(points_per_curve, 33);
    REFUSES(struct_size, 0);
    REFUSES(struct_size, sizeof(BolideAsteroidStyle) + 4);
}

static void bad_arguments(void) {
    BolideAsteroidStyle style = preset(BOLIDE_ASTEROID_CLASSIC);
    FAILS(bolide_asteroid_style_init(NULL, sizeof style, 0), BOLIDE_NULL_POINTER, "style");
    FAILS(bolide_asteroid_style_init(&style, sizeof style, 3), BOLIDE_INVALID_ARGUMENT, "preset is 3");
    FAILS(bolide_asteroid_style_init(&style, 0, 0), BOLIDE_INVALID_ARGUMENT, "struct_size");
    FAILS(bolide_asteroid_style_init(&style, sizeof style + 4, 0), BOLIDE_INVALID_ARGUMENT, "older than your header");
    FAILS(bolide_asteroid_outline(NULL, 1, 0, points, 1, &count), BOLIDE_NULL_POINTER, "style");
    FAILS(bolide_asteroid_outline(&style, 1, 6, points, 1, &count), BOLIDE_INVALID_ARGUMENT, "lod is 6");
    FAILS(bolide_asteroid_outline(&style, 1, 0, NULL, 1, &count), BOLIDE_NULL_POINTER, "points");
    FAILS(bolide_asteroid_outline(&style, 1, 0, points, 1, NULL), BOLIDE_NULL_POINTER, "count");
}

void test_outlines(void) {
    levels_stay_in_the_band(BOLIDE_ASTEROID_CLASSIC);
    levels_stay_in_the_band(BOLIDE_ASTEROID_SMOOTH);
    levels_stay_in_the_band(BOLIDE_ASTEROID_ROCKY);
    short_buffers();
    bad_styles();
    bad_arguments();
}
