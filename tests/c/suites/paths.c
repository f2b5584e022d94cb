#include "../harness.h"

static const BolideVec3 corner[] = {{1, 1, 0}, {1, 1, 0}, {4, 5, 0}}, up = {0, 0, 1}, zero = {0, 0, 0};
static BolidePath *path;
static BolideVec3 points[16];
static BolideFrame frames[16];
static BolideNearest nearest;
static uint32_t count;

static BolideSampling sampling_by(uint32_t mode) {
    BolideSampling sampling;
    OK(bolide_sampling_init(&sampling, sizeof sampling, mode));
    return sampling;
}

static void a_repeated_point_is_harmless(void) {
    const double halfway = 2.5;
    BolideBounds bounds;
    BolideQuat rotation;
    double number;
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, corner, 3));
    OK(bolide_path_nearest(path, &corner[2], &nearest));
    CHECK(nearest.distance == 5 && nearest.gap == 0);
    OK(bolide_path_nearest_to_ray(path, &zero, &up, &nearest));
    CHECK(nearest.distance == 0 && nearest.ray_distance == 0);
    OK(bolide_path_length(path, &number));
    CHECK(number == 5);
    OK(bolide_path_parameter(path, halfway, &number));
    CHECK(number == 1.5);
    OK(bolide_path_distance(path, 1.5, &number));
    CHECK(number == halfway);
    OK(bolide_path_bounds(path, &bounds));
    CHECK(bounds.min.x == 1 && bounds.max.y == 5);
    OK(bolide_path_points_at(path, BOLIDE_WRAP_CLAMP, &halfway, 1, points));
    CHECK(points[0].x == 2.5f && points[0].y == 3);
    OK(bolide_path_set_frame_mode(path, BOLIDE_FRAMES_UPRIGHT, &up));
    OK(bolide_path_frames_at(path, BOLIDE_WRAP_LOOP, &halfway, 1, frames));
    CHECK(frames[0].tangent.x == 0.6f && frames[0].normal.z == 1 && frames[0].curvature == 0);
    OK(bolide_frame_rotations(frames, 1, &rotation));
    NEAR(2 * (rotation.x * rotation.z + rotation.w * rotation.y), 0.6, 1e-6);
    OK(bolide_path_even_points(path, points, 3));
    OK(bolide_path_even_frames(path, frames, 3));
    SAME(points[2], corner[2]);
    SAME(frames[1].position, points[1]);
    OK(bolide_path_rough_points(path, points, 3));
    SAME(points[2], corner[2]);
    NEAR(points[1].y, frames[1].position.y, 1e-5);
}

static void a_point_every_unit(void) {
    const BolideVec3 ends[] = {{0, 0, 0}, {10.3f, 0, 0}};
    BolideSampling sampling = sampling_by(BOLIDE_SAMPLE_SPACING);
    OK(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, 0, ends, 2));
    OK(bolide_path_points(path, &sampling, points, 16, &count));
    CHECK(count == 11);
    for (int i = 0; i < 11; i++) NEAR(points[i].x, i, 1e-6);
    sampling.mode = BOLIDE_SAMPLE_SPACING_AND_END;
    OK(bolide_path_frames(path, &sampling, frames, 16, &count));
    CHECK(count == 12 && frames[11].position.x == 10.3f);
    sampling.end = 10;
    points[4].x = 99;
    FAILS(bolide_path_points(path, &sampling, points, 4, &count), BOLIDE_BUFFER_TOO_SMALL, "11");
    CHECK(count == 11 && points[4].x == 99);
    sampling.spacing = 1e-6;
    FAILS(bolide_path_points(path, &sampling, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "points");
    CHECK(count == 10000001);
    FAILS(bolide_path_frames(path, &sampling, NULL, 0, &count), BOLIDE_LIMIT_EXCEEDED, "sampling.spacing");
    sampling.spacing = 1e-5;
    FAILS(bolide_path_frames(path, &sampling, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "frames");
    CHECK(count == 1000001);
    sampling.spacing = 10.0 / BOLIDE_MAX_COUNT;
    FAILS(bolide_path_points(path, &sampling, NULL, 0, &count), BOLIDE_LIMIT_EXCEEDED, "sampling.spacing");
}

static void knots(void) {
    BolideKnot row[2] = {{{0, 0, 0}, {0, 0, 0}, {0, 3, 0}, 0, BOLIDE_HANDLES_MIRRORED},
                         {{6, 0, 0}, {0, 0, 0}, {0, 0, 0}, 1, BOLIDE_HANDLES_LINEAR}}, knot;
    OK(bolide_path_set_knots(path, 0, row, 2));
    OK(bolide_path_knot(path, 0, &knot));
    CHECK(knot.handle_in.y == -3);
    knot.position.x = -3;
    OK(bolide_path_set_knot(path, 0, &knot));
    OK(bolide_path_knots(path, row, 2, &count));
    CHECK(count == 2 && row[1].handle_in.x == -3 && row[1].roll == 1 && row[1].handles == BOLIDE_HANDLES_LINEAR);
    FAILS(bolide_path_knots(path, row, 1, &count), BOLIDE_BUFFER_TOO_SMALL, "knots");
    FAILS(bolide_path_knot(path, 2, &knot), BOLIDE_INVALID_ARGUMENT, "index is 2");
}

static void a_refused_change_leaves_the_path(void) {
    BolideVec3 many[257] = {{0, 0, 0}};
    BolideKnot knot = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, 0, 5};
    BolideFrame before[16];
    OK(bolide_path_even_frames(path, before, 16));
    FAILS(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, 0, many, 1), BOLIDE_INVALID_ARGUMENT, "at least 2");
    FAILS(bolide_path_set(path, BOLIDE_PATH_BEZIER_CHAIN, 0, many, 6), BOLIDE_INVALID_ARGUMENT, "count is 6");
    FAILS(bolide_path_set(path, BOLIDE_PATH_BEZIER_CHAIN, 1, many, 4), BOLIDE_INVALID_ARGUMENT, "count is 4");
    FAILS(bolide_path_set(path, BOLIDE_PATH_SINGLE_BEZIER, 0, many, 257), BOLIDE_LIMIT_EXCEEDED, "256");
    FAILS(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, many, UINT32_MAX), BOLIDE_LIMIT_EXCEEDED, "count");
    FAILS(bolide_path_set(path, 4, 0, many, 4), BOLIDE_INVALID_ARGUMENT, "kind is 4");
    FAILS(bolide_path_set(path, 0, 2, many, 4), BOLIDE_INVALID_ARGUMENT, "flags is 2");
    FAILS(bolide_path_set(path, 0, 0, NULL, 4), BOLIDE_NULL_POINTER, "points");
    FAILS(bolide_path_set_knot(path, 0, &knot), BOLIDE_INVALID_ARGUMENT, "knot.handles is 5");
    knot.handles = 0;
    FAILS(bolide_path_set_knot(path, 9, &knot), BOLIDE_INVALID_ARGUMENT, "index");
    FAILS(bolide_path_set_knots(path, 0, &knot, 1), BOLIDE_INVALID_ARGUMENT, "at least 2");
    FAILS(bolide_path_set_frame_mode(path, 0, &zero), BOLIDE_INVALID_ARGUMENT, "up");
    FAILS(bolide_path_set_frame_mode(path, 2, &up), BOLIDE_INVALID_ARGUMENT, "mode is 2");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        many[3].y = knot.roll = bad_float(i);
        FAILS(bolide_path_set(path, 0, 0, many, 4), BOLIDE_INVALID_ARGUMENT, "points[3]");
        FAILS(bolide_path_set_knots(path, 1, &knot, 1), BOLIDE_INVALID_ARGUMENT, "knots[0].roll");
    }
    OK(bolide_path_even_frames(path, frames, 16));
    SAME(frames, before);
}

static void every_question_refuses(const BolidePath *bad, BolideStatus status, const char *word) {
    const BolideSampling sampling = sampling_by(BOLIDE_SAMPLE_COUNT);
    BolideBounds bounds;
    double number = 0;
    FAILS(bolide_path_length(bad, &number), status, word);
    FAILS(bolide_path_bounds(bad, &bounds), status, word);
    FAILS(bolide_path_parameter(bad, 0, &number), status, word);
    FAILS(bolide_path_distance(bad, 0, &number), status, word);
    FAILS(bolide_path_even_points(bad, points, 2), status, word);
    FAILS(bolide_path_rough_points(bad, points, 2), status, word);
    FAILS(bolide_path_even_frames(bad, frames, 2), status, word);
    FAILS(bolide_path_points(bad, &sampling, points, 2, &count), status, word);
    FAILS(bolide_path_points_at(bad, 0, &number, 1, points), status, word);
    FAILS(bolide_path_frames_at(bad, 0, &number, 1, frames), status, word);
    FAILS(bolide_path_nearest(bad, &up, &nearest), status, word);
    FAILS(bolide_path_nearest_to_ray(bad, &up, &up, &nearest), status, word);
}

#define REFUSES(mode, field, value, status)                                                     \
    do {                                                                                        \
        BolideSampling odd = sampling_by(mode);                                                 \
        odd.field = value;                                                                      \
        FAILS(bolide_path_points(path, &odd, points, 16, &count), status, "sampling." #field); \
    } while (0)

static void bad_questions(void) {
    BolideSampling sampling;
    BolideQuat rotation;
    double number = 0;
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        const double bad = bad_float(i);
        const BolideVec3 nowhere = {0, bad_float(i), 0};
        FAILS(bolide_path_points_at(path, 0, &bad, 1, points), BOLIDE_INVALID_ARGUMENT, "distances[0]");
        FAILS(bolide_path_parameter(path, bad, &number), BOLIDE_INVALID_ARGUMENT, "distance");
        FAILS(bolide_path_distance(path, bad, &number), BOLIDE_INVALID_ARGUMENT, "parameter");
        FAILS(bolide_path_nearest(path, &nowhere, &nearest), BOLIDE_INVALID_ARGUMENT, "point");
        REFUSES(BOLIDE_SAMPLE_COUNT, start, bad, BOLIDE_INVALID_ARGUMENT);
        REFUSES(BOLIDE_SAMPLE_COUNT, end, bad, BOLIDE_INVALID_ARGUMENT);
        REFUSES(BOLIDE_SAMPLE_SPACING, spacing, bad, BOLIDE_INVALID_ARGUMENT);
        REFUSES(BOLIDE_SAMPLE_TOLERANCE, tolerance, bad_float(i), BOLIDE_INVALID_ARGUMENT);
    }
    REFUSES(BOLIDE_SAMPLE_COUNT, count, 1, BOLIDE_INVALID_ARGUMENT);
    REFUSES(BOLIDE_SAMPLE_COUNT, end, -1, BOLIDE_INVALID_ARGUMENT);
    REFUSES(BOLIDE_SAMPLE_SPACING, spacing, 0, BOLIDE_INVALID_ARGUMENT);
    REFUSES(BOLIDE_SAMPLE_SPACING, mode, BOLIDE_SAMPLE_TIME, BOLIDE_INVALID_ARGUMENT);
    REFUSES(BOLIDE_SAMPLE_SPACING, spacing, 1e-30, BOLIDE_LIMIT_EXCEEDED);
    REFUSES(BOLIDE_SAMPLE_TOLERANCE, tolerance, 1e-30f, BOLIDE_LIMIT_EXCEEDED);
    FAILS(bolide_sampling_init(&sampling, sizeof sampling, 5), BOLIDE_INVALID_ARGUMENT, "mode is 5");
    FAILS(bolide_path_frames_at(path, 3, &number, 1, frames), BOLIDE_INVALID_ARGUMENT, "wrap is 3");
    FAILS(bolide_path_even_frames(path, frames, 1), BOLIDE_INVALID_ARGUMENT, "count");
    FAILS(bolide_path_nearest_to_ray(path, &up, &zero, &nearest), BOLIDE_INVALID_ARGUMENT, "direction");
    frames[0].normal = frames[0].tangent = up;
    FAILS(bolide_frame_rotations(frames, 1, &rotation), BOLIDE_INVALID_ARGUMENT, "frames[0].normal");
}

void test_paths(void) {
    FAILS(bolide_path_new(NULL), BOLIDE_NULL_POINTER, "path");
    OK(bolide_path_new(&path));
    every_question_refuses(NULL, BOLIDE_NULL_POINTER, "path");
    every_question_refuses(path, BOLIDE_INVALID_ARGUMENT, "no points");
    a_repeated_point_is_harmless();
    a_point_every_unit();
    knots();
    a_refused_change_leaves_the_path();
    bad_questions();
    bolide_path_free(path);
    bolide_path_free(NULL);
}
