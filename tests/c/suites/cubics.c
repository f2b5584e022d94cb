#include "../harness.h"

static const BolideCubic line = {{0, 0, 0}, {4, 0, 0}, {8, 0, 0}, {12, 0, 0}};
static const BolideCubic flat_handles = {{0, 0, 0}, {0, 0, 0}, {10, 0, 0}, {10, 0, 0}};
static const BolideCubic cusp = {{0, 0, 0}, {4, 4, 0}, {0, 4, 0}, {4, 0, 0}};

static void known_curves(void) {
    BolideVec3 points[12], vector;
    BolideCubic before, after;
    BolideBounds bounds;
    float length;

    OK(bolide_cubic_length(&line, &length));
    CHECK(length == 12);
    points[10].x = 99;
    OK(bolide_cubic_even_points(&line, points, 10));
    CHECK(points[0].x == 0 && points[9].x == 12 && points[10].x == 99);

    OK(bolide_cubic_even_points(&flat_handles, points, 11));
    for (int i = 0; i <= 10; i++) NEAR(points[i].x, i, 1e-4);
    for (int end = 0; end <= 1; end++) {
        OK(bolide_cubic_tangent(&flat_handles, (float)end, &vector));
        CHECK(vector.x == 1 && vector.y == 0 && vector.z == 0);
    }
    OK(bolide_cubic_points(&flat_handles, points, 5));
    NEAR(points[1].x, 1.5625, 1e-6);

    OK(bolide_cubic_length(&cusp, &length));
    NEAR(length, 7.31371, 1e-5);
    OK(bolide_cubic_position(&cusp, 0.5f, &vector));
    CHECK(vector.x == 2 && vector.y == 3);
    OK(bolide_cubic_tangent(&cusp, 0.5f, &vector));
    CHECK(vector.x == 0 && vector.y == -1);
    OK(bolide_cubic_bounds(&cusp, &bounds));
    CHECK(bounds.min.x == 0 && bounds.min.y == 0 && bounds.max.x == 4 && bounds.max.y == 3);
    OK(bolide_cubic_split(&cusp, 0.5f, &before, &after));
    CHECK(before.p0.x == 0 && before.p3.y == 3 && after.p0.y == 3 && after.p3.x == 4);
}

static void a_point_is_a_curve(void) {
    const BolideCubic point = {{1, 2, 3}, {1, 2, 3}, {1, 2, 3}, {1, 2, 3}};
    BolideVec3 points[5];
    float length;
    OK(bolide_cubic_length(&point, &length));
    CHECK(length == 0);
    OK(bolide_cubic_even_points(&point, points, 5));
    for (int i = 0; i < 5; i++) SAME(points[i], point.p0);
    OK(bolide_cubic_tangent(&point, 0.5f, points));
    CHECK(points[0].x == 1);
}

static void batches(void) {
    BolideCubic cubics[2];
    BolideVec3 rows[2][7], row[7], untouched[2][7];
    cubics[0] = line;
    cubics[1] = cusp;
    OK(bolide_cubic_even_points_many(cubics, 2, (BolideVec3 *)rows, 7));
    OK(bolide_cubic_even_points(&cusp, row, 7));
    SAME(rows[1], row);
    OK(bolide_cubic_points_many(cubics, 2, (BolideVec3 *)rows, 7));
    OK(bolide_cubic_points(&cusp, row, 7));
    SAME(rows[1], row);
    OK(bolide_cubic_even_points_many(NULL, 0, NULL, 7));

    FAILS(bolide_cubic_points_many(NULL, 2, row, 2), BOLIDE_NULL_POINTER, "cubics");
    FAILS(bolide_cubic_points_many(cubics, 2, NULL, 2), BOLIDE_NULL_POINTER, "points");
    FAILS(bolide_cubic_points_many(cubics, 2, row, 1), BOLIDE_INVALID_ARGUMENT, "points_each");
    FAILS(bolide_cubic_even_points_many(cubics, 2, row, UINT32_MAX), BOLIDE_LIMIT_EXCEEDED, "points_each");
    cubics[1].p2.z = bad_float(NOT_A_NUMBER);
    memset(rows, 7, sizeof rows);
    memset(untouched, 7, sizeof untouched);
    FAILS(bolide_cubic_even_points_many(cubics, 2, (BolideVec3 *)rows, 7), BOLIDE_INVALID_ARGUMENT, "cubics[1].p2");
    SAME(rows, untouched);
}

static void every_call_refuses(const BolideCubic *cubic, BolideStatus status, const char *word) {
    BolideVec3 points[4];
    BolideCubic parts[2];
    BolideBounds bounds;
    float length;
    FAILS(bolide_cubic_position(cubic, 0, points), status, word);
    FAILS(bolide_cubic_tangent(cubic, 0, points), status, word);
    FAILS(bolide_cubic_split(cubic, 0, &parts[0], &parts[1]), status, word);
    FAILS(bolide_cubic_bounds(cubic, &bounds), status, word);
    FAILS(bolide_cubic_length(cubic, &length), status, word);
    FAILS(bolide_cubic_points(cubic, points, 4), status, word);
    FAILS(bolide_cubic_even_points(cubic, points, 4), status, word);
}

static void bad_input(void) {
    BolideVec3 points[4];
    BolideCubic cubic = line, parts[2];
    every_call_refuses(NULL, BOLIDE_NULL_POINTER, "cubic");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        cubic.p1.y = bad_float(i);
        every_call_refuses(&cubic, BOLIDE_INVALID_ARGUMENT, "cubic.p1");
        FAILS(bolide_cubic_position(&line, bad_float(i), points), BOLIDE_INVALID_ARGUMENT, "t is");
    }
    cubic.p1.y = 3e38f;
    every_call_refuses(&cubic, BOLIDE_INVALID_ARGUMENT, "1e37");
    FAILS(bolide_cubic_tangent(&line, 1.5f, points), BOLIDE_INVALID_ARGUMENT, "t is 1.5; it must be from 0.0 to 1.0");
    FAILS(bolide_cubic_split(&line, -1, &parts[0], &parts[1]), BOLIDE_INVALID_ARGUMENT, "t is");
    for (uint32_t count = 0; count < 2; count++) {
        FAILS(bolide_cubic_points(&line, points, count), BOLIDE_INVALID_ARGUMENT, "count");
        FAILS(bolide_cubic_even_points(&line, points, count), BOLIDE_INVALID_ARGUMENT, "count");
    }
    FAILS(bolide_cubic_position(&line, 0, NULL), BOLIDE_NULL_POINTER, "position");
    FAILS(bolide_cubic_tangent(&line, 0, NULL), BOLIDE_NULL_POINTER, "tangent");
    FAILS(bolide_cubic_split(&line, 0, NULL, parts), BOLIDE_NULL_POINTER, "before");
    FAILS(bolide_cubic_split(&line, 0, parts, NULL), BOLIDE_NULL_POINTER, "after");
    FAILS(bolide_cubic_bounds(&line, NULL), BOLIDE_NULL_POINTER, "bounds");
    FAILS(bolide_cubic_length(&line, NULL), BOLIDE_NULL_POINTER, "length");
    FAILS(bolide_cubic_points(&line, NULL, 4), BOLIDE_NULL_POINTER, "points");
    FAILS(bolide_cubic_even_points(&line, NULL, 4), BOLIDE_NULL_POINTER, "points");
}

void test_cubics(void) {
    known_curves();
    a_point_is_a_curve();
    batches();
    bad_input();
}
