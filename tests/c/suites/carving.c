#include "../harness.h"
#include "scenes/rocks.h"

static const BolideVec2 block[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}}, window[] = {{2, 2}, {4, 2}, {4, 5}, {2, 5}};
static const BolideVec2 bow_tie[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};

static ScenePolygons out, rings;
static BolideBreakOptions options;

static void a_hole(void) {
    BolideCut cut;
    BolideOutlineMeasures measures;
    double removed;
    OK(bolide_cut_init(&cut, sizeof cut, BOLIDE_CUT_POLYGON));
    cut.points = window, cut.point_count = 4;
    OK(bolide_outline_carve(block, 4, &cut, &options, scene_room(&out), out.fragments, &removed));
    CHECK(removed == 6 && out.list.polygon_count == 1 && out.sizes[0] == 10 && out.fragments[0].mass_share == 0.94f);
    OK(bolide_outline_measure(out.points, out.sizes[0], &measures));
    CHECK(measures.area == 94);
    OK(bolide_outline_rings(out.points, out.sizes[0], scene_room(&rings)));
    CHECK(rings.list.polygon_count == 2 && rings.sizes[0] == 4 && rings.sizes[1] == 4);
    rings.list.point_capacity = 7;
    FAILS(bolide_outline_rings(out.points, out.sizes[0], &rings.list), BOLIDE_BUFFER_TOO_SMALL, "rings.point_capacity");
    FAILS(bolide_outline_rings(bow_tie, 4, &rings.list), BOLIDE_INVALID_ARGUMENT, "crosses itself");
    cut.points = bow_tie;
    FAILS(bolide_outline_carve(block, 4, &cut, &options, &out.list, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "cut.points");
    cut.points = NULL;
    FAILS(bolide_outline_carve(block, 4, &cut, &options, &out.list, NULL, NULL), BOLIDE_NULL_POINTER, "cut.points");
}

static void a_blade(void) {
    BolideCut cut, bad;
    double removed;
    OK(bolide_cut_init(&cut, sizeof cut, BOLIDE_CUT_BLADE));
    cut.from.x = cut.to.x = 4, cut.to.y = 10;
    options.flags = BOLIDE_BREAK_CENTERED;
    OK(bolide_outline_carve(block, 4, &cut, &options, scene_room(&out), out.fragments, &removed));
    CHECK(out.list.polygon_count == 2 && removed > 0 && removed < 0.001);
    NEAR(out.fragments[0].centroid.x, 7, 1e-4);
    NEAR(out.fragments[1].area, 40, 1e-3);
    out.list.polygon_capacity = 1;
    FAILS(bolide_outline_carve(block, 4, &cut, &options, &out.list, NULL, NULL), BOLIDE_BUFFER_TOO_SMALL, "polygon_capacity");
    FAILS(bolide_outline_carve(bow_tie, 4, &cut, &options, &out.list, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "crosses itself");
    FAILS(bolide_outline_carve(block, 4, NULL, &options, &out.list, NULL, NULL), BOLIDE_NULL_POINTER, "cut");
    bad = cut, bad.max_points = 15;
    FAILS(bolide_outline_carve(block, 4, &bad, &options, &out.list, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "cut.max_points");
    bad = cut, bad.kind = BOLIDE_CUT_CAPSULE, bad.sides = 3;
    FAILS(bolide_outline_carve(block, 4, &bad, &options, &out.list, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "cut.sides");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        bad = cut, bad.radius = bad_float(i);
        FAILS(bolide_outline_carve(block, 4, &bad, &options, &out.list, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "cut.radius");
        bad = cut, bad.to.y = bad_float(i);
        FAILS(bolide_outline_carve(block, 4, &bad, &options, &out.list, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "cut.to");
    }
    FAILS(bolide_cut_init(&cut, sizeof cut, 4), BOLIDE_INVALID_ARGUMENT, "kind");
}

void test_carving(void) {
    OK(bolide_break_options_init(&options, sizeof options));
    a_hole();
    a_blade();
}
