#include "../harness.h"
#include "scenes/rocks.h"

/* A clockwise U of area 7, with a repeated point and its first point again at the end. */
static const BolideVec2 cup[] = {{0, 0}, {0, 3}, {1, 3}, {1, 1}, {1, 1}, {2, 1}, {2, 3}, {3, 3}, {3, 0}, {0, 0}};
enum { CUP = sizeof cup / sizeof *cup };
static const BolideVec2 zero = {0, 0}, right = {1, 0}, left_of_cup = {-2, 2}, in_cup = {1.5f, 2};

static ScenePolygons out;
static BolideColliderOptions collider;
static BolideBreakOptions blow;

/* Every call that takes an outline must refuse it in the same words. */
static void refused(const BolideVec2 *outline, uint32_t count, BolideStatus status, const char *why) {
    BolideOutlineMeasures measures;
    BolideOutlineHit hit;
    uint32_t number;
    FAILS(bolide_outline_measure(outline, count, &measures), status, why);
    FAILS(bolide_outline_convex_hull(outline, count, out.points, SCENE_MAX_POINTS, &number), status, why);
    FAILS(bolide_outline_contains(outline, count, &zero, &number), status, why);
    FAILS(bolide_outline_cast_ray(outline, count, &zero, &right, 1, &hit), status, why);
    FAILS(bolide_outline_convex_pieces(outline, count, &collider, scene_room(&out)), status, why);
    FAILS(bolide_outline_shatter(outline, count, &zero, 1, &blow, scene_room(&out), NULL), status, why);
    FAILS(bolide_outline_slice(outline, count, &zero, &right, &blow, scene_room(&out), NULL), status, why);
    CHECK(out.list.polygon_count == 0 && out.list.point_count == 0);
}

static void bad_outlines(void) {
    static const BolideVec2 many[BOLIDE_OUTLINE_MAX_POINTS + 1] = {{0, 0}};
    const BolideVec2 bow_tie[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}}, line[] = {{0, 0}, {1, 1}, {3, 3}};
    const BolideVec2 star[] = {{0, 10}, {-6, -8}, {10, 3}, {-10, 3}, {6, -8}};
    refused(NULL, 3, BOLIDE_NULL_POINTER, "outline");
    refused(NULL, 0, BOLIDE_INVALID_ARGUMENT, "at least 3 points");
    refused(cup, 2, BOLIDE_INVALID_ARGUMENT, "at least 3 points");
    refused(many, 5, BOLIDE_INVALID_ARGUMENT, "at least 3 points");
    refused(many, BOLIDE_OUTLINE_MAX_POINTS + 1, BOLIDE_LIMIT_EXCEEDED, "at most 4096");
    refused(line, 3, BOLIDE_INVALID_ARGUMENT, "no area");
    refused(bow_tie, 4, BOLIDE_INVALID_ARGUMENT, "crosses itself: the edge from point 0 meets the edge from point 2");
    refused(star, 5, BOLIDE_INVALID_ARGUMENT, "crosses itself");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        const BolideVec2 outline[] = {{0, 0}, {1, 0}, {0, bad_float(i)}};
        refused(outline, 3, BOLIDE_INVALID_ARGUMENT, i == 0 ? "outline[2] is (0.0, NaN)" : "outline[2]");
    }
}

static void queries(void) {
    BolideOutlineMeasures measures;
    BolideOutlineHit hit;
    uint32_t number;
    OK(bolide_outline_measure(cup, CUP, &measures));
    CHECK(measures.area == 7 && measures.centroid.x == 1.5f && measures.max.y == 3);
    NEAR(measures.centroid.y, 9.5 / 7, 1e-6);
    FAILS(bolide_outline_convex_hull(cup, CUP, NULL, 0, &number), BOLIDE_BUFFER_TOO_SMALL, "capacity");
    OK(bolide_outline_convex_hull(cup, CUP, out.points, number, &number));
    CHECK(number == 4 && out.points[1].x == 3 && out.points[1].y == 0);
    OK(bolide_outline_contains(cup, CUP, &in_cup, &number));
    CHECK(number == 0);
    OK(bolide_outline_cast_ray(cup, CUP, &in_cup, &right, bad_float(INFINITE_FLOAT), &hit));
    CHECK(hit.distance == 0.5f && hit.point.x == 2 && hit.normal.x == -1 && hit.normal.y == 0);
    FAILS(bolide_outline_cast_ray(cup, CUP, &left_of_cup, &right, 1.9f, &hit), BOLIDE_NOT_FOUND, "misses");
    FAILS(bolide_outline_cast_ray(cup, CUP, &in_cup, &zero, 1, &hit), BOLIDE_INVALID_ARGUMENT, "direction");
    FAILS(bolide_outline_cast_ray(cup, CUP, &in_cup, &right, bad_float(NOT_A_NUMBER), &hit), BOLIDE_INVALID_ARGUMENT, "max_distance");
}

static void pieces(void) {
    BolidePolygons room = {NULL, 0, 0, NULL, 0, 0};
    BolideColliderOptions bad = collider;
    FAILS(bolide_outline_convex_pieces(cup, CUP, &collider, &room), BOLIDE_BUFFER_TOO_SMALL, "pieces.point_capacity");
    CHECK(room.polygon_count == 3 && room.point_count == 12);
    room.point_capacity = 11, room.polygon_capacity = 3;
    FAILS(bolide_outline_convex_pieces(cup, CUP, &collider, &room), BOLIDE_NULL_POINTER, "pieces.points");
    room.points = out.points, room.sizes = out.sizes, out.points[11].x = 99;
    FAILS(bolide_outline_convex_pieces(cup, CUP, &collider, &room), BOLIDE_BUFFER_TOO_SMALL, "12");
    CHECK(out.points[11].x == 99);
    room.point_capacity = 12;
    OK(bolide_outline_convex_pieces(cup, CUP, &collider, &room));
    FAILS(bolide_outline_convex_pieces(cup, CUP, &collider, NULL), BOLIDE_NULL_POINTER, "pieces");
    bad.max_vertices = 2;
    FAILS(bolide_outline_convex_pieces(cup, CUP, &bad, &room), BOLIDE_INVALID_ARGUMENT, "options.max_vertices");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        bad = collider, bad.tolerance = bad_float(i);
        FAILS(bolide_outline_convex_pieces(cup, CUP, &bad, &room), BOLIDE_INVALID_ARGUMENT, "options.tolerance");
        bad = collider, bad.min_edge = bad_float(i);
        FAILS(bolide_outline_convex_pieces(cup, CUP, &bad, &room), BOLIDE_INVALID_ARGUMENT, "options.min_edge");
    }
}

static void breaking(void) {
    BolidePolygons *room = scene_room(&out);
    BolideBreakOptions bad = blow;
    OK(bolide_outline_slice(cup, CUP, &left_of_cup, &right, &blow, room, out.fragments));
    CHECK(room->polygon_count == 3 && out.fragments[0].area == 1 && out.fragments[2].area == 5 && out.fragments[2].first_point == 8);
    FAILS(bolide_outline_slice(cup, CUP, &in_cup, &zero, &blow, room, NULL), BOLIDE_INVALID_ARGUMENT, "direction");
    room->polygon_capacity = 2, out.fragments[2].area = -1;
    FAILS(bolide_outline_shatter(cup, CUP, &in_cup, 1, &blow, room, out.fragments), BOLIDE_BUFFER_TOO_SMALL, "polygon_capacity");
    CHECK(room->polygon_count >= 8 && out.fragments[2].area == -1);
    OK(bolide_outline_shatter(cup, CUP, &in_cup, 1, &blow, scene_room(&out), NULL));
    FAILS(bolide_outline_shatter(cup, CUP, NULL, 1, &blow, room, NULL), BOLIDE_NULL_POINTER, "impact");
    bad.fragment_count = BOLIDE_SHATTER_MAX_FRAGMENTS + 1;
    FAILS(bolide_outline_shatter(cup, CUP, &zero, 1, &bad, room, NULL), BOLIDE_INVALID_ARGUMENT, "options.fragment_count");
    bad = blow, bad.flags = 2;
    FAILS(bolide_outline_shatter(cup, CUP, &zero, 1, &bad, room, NULL), BOLIDE_INVALID_ARGUMENT, "options.flags");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        const BolideVec2 point = {bad_float(i), 0};
        FAILS(bolide_outline_shatter(cup, CUP, &point, 1, &blow, room, NULL), BOLIDE_INVALID_ARGUMENT, "impact");
        FAILS(bolide_outline_slice(cup, CUP, &point, &right, &blow, room, NULL), BOLIDE_INVALID_ARGUMENT, "point");
        bad = blow, bad.focus = bad_float(i);
        FAILS(bolide_outline_shatter(cup, CUP, &zero, 1, &bad, room, NULL), BOLIDE_INVALID_ARGUMENT, "options.focus");
        bad = blow, bad.dust_area = bad_float(i);
        FAILS(bolide_outline_slice(cup, CUP, &zero, &right, &bad, room, NULL), BOLIDE_INVALID_ARGUMENT, "options.dust_area");
    }
}

void test_fragments(void) {
    OK(bolide_collider_options_init(&collider, sizeof collider));
    FAILS(bolide_collider_options_init(NULL, sizeof collider), BOLIDE_NULL_POINTER, "options");
    OK(bolide_break_options_init(&blow, sizeof blow));
    FAILS(bolide_break_options_init(&blow, 1000), BOLIDE_INVALID_ARGUMENT, "struct_size");
    queries();
    pieces();
    breaking();
    bad_outlines();
}
