/* Knots' data, edits, trails and fitting. */
#include "../harness.h"
#include "scenes/paths.h"

#define INVALID BOLIDE_INVALID_ARGUMENT

static const BolideVec3 line[] = {{0, 0, 0}, {0, 0, 4}, {0, 0, 10}};
static BolidePath *path, *whole, *rest, *empty;

static BolidePathInfo info_of(const BolidePath *of) {
    BolidePathInfo info;
    OK(bolide_path_info(of, &info));
    return info;
}

static double length_of(const BolidePath *of) {
    double length = -1;
    OK(bolide_path_length(of, &length));
    return length;
}

static BolideFrame frame_at(const BolidePath *of, double distance) {
    BolideFrame frame;
    OK(bolide_path_frames_at(of, BOLIDE_WRAP_CLAMP, &distance, 1, &frame));
    return frame;
}

static double gap(BolideVec3 a, BolideVec3 b) { return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z); }

/* `part` has the points and normals of `whole` from `start` on, or with a `way` of -1, from there back. */
static int follows(const BolidePath *part, double start, double way) {
    const double length = length_of(part);
    for (int i = 0; i <= 8; i++) {
        const BolideFrame own = frame_at(part, length * i / 8), other = frame_at(whole, start + way * length * i / 8);
        if (!(gap(own.position, other.position) < 1e-3 && gap(own.normal, other.normal) < 5e-3)) return 0;
    }
    return 1;
}

static void knots_carry_data(void) {
    const BolideKnotData wide = {3, {1, 0, 0}, {8, 0, 0, -2}, 0, 0};
    const double halfway = 2;
    BolideKnotData data[3];
    uint32_t count;
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, line, 3));
    OK(bolide_path_set_knot_data(path, 1, &wide, 1));
    OK(bolide_path_knot_data(path, data, 3, &count));
    CHECK(count == 3 && data[0].width == 1 && data[2].values.x == 0);
    SAME(data[1], wide);
    OK(bolide_path_data_at(path, BOLIDE_WRAP_CLAMP, &halfway, 1, data));
    CHECK(data[0].width == 2 && data[0].values.x == 4 && data[0].values.w == -1);
    NEAR(frame_at(path, 4).normal.x, 1, 1e-6);
    FAILS(bolide_path_knot_data(path, data, 2, &count), BOLIDE_BUFFER_TOO_SMALL, "data");
    FAILS(bolide_path_data_at(path, 3, &halfway, 1, data), INVALID, "wrap is 3");
}

/* The roll is 0, 1 and 0. Smooth roll is level at the peak, and so higher just before it. */
static void roll_can_be_smooth(void) {
    BolideKnot knot;
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, line, 3));
    OK(bolide_path_knot(path, 1, &knot));
    knot.roll = 1;
    OK(bolide_path_set_knot(path, 1, &knot));
    NEAR(acos(frame_at(path, 3.8).normal.y), 0.95, 1e-5);
    OK(bolide_path_set_roll_mode(path, BOLIDE_ROLL_SMOOTH));
    NEAR(acos(frame_at(path, 3.8).normal.y), 0.995, 0.005);
    const BolidePathInfo info = info_of(path);
    CHECK(info.knot_count == 3 && info.kind == BOLIDE_PATH_BEZIER_CHAIN && info.flags == 0 && info.up.y == 1);
    CHECK(info.roll_mode == BOLIDE_ROLL_SMOOTH && info.frame_mode == BOLIDE_FRAMES_LEAST_TWIST);
}

static void edits_keep_the_shape_and_the_frames(void) {
    const double length = length_of(whole);
    uint32_t index;
    OK(bolide_path_copy(path, whole));
    OK(bolide_path_insert_knot(path, 8, &index));
    CHECK(index == 2 && info_of(path).knot_count == SCENE_PATH_POINTS + 1 && follows(path, 0, 1));
    OK(bolide_path_remove_knot(path, index));
    CHECK(info_of(path).knot_count == SCENE_PATH_POINTS);
    NEAR(length_of(path), length, 1e-2);

    OK(bolide_path_copy(path, whole));
    OK(bolide_path_split(path, 13, rest));
    NEAR(length_of(path), 13, 1e-3);
    NEAR(length_of(rest), length - 13, 1e-3);
    CHECK(follows(path, 0, 1) && follows(rest, 13, 1));
    OK(bolide_path_join(path, rest));
    CHECK(info_of(path).knot_count == SCENE_PATH_POINTS + 1 && follows(path, 0, 1));
    OK(bolide_path_trim(path, 3, 20));
    NEAR(length_of(path), 17, 1e-3);
    CHECK(follows(path, 3, 1));
    OK(bolide_path_reverse(path));
    CHECK(follows(path, 20, -1));
}

static void a_transform_scales_then_turns_then_moves(void) {
    const BolideVec3 position = {1, 2, 3}, scale = {1, 1, 2}, end = {1, -18, 3}, normal = {0, 0, 1};
    const BolideQuat about_x = {0.70710678f, 0, 0, 0.70710678f};
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, line, 3));
    OK(bolide_path_transform(path, NULL, NULL, NULL));
    CHECK(length_of(path) == 10);
    OK(bolide_path_transform(path, &position, &about_x, &scale));
    CHECK(gap(frame_at(path, 20).position, end) < 1e-5 && gap(frame_at(path, 5).normal, normal) < 1e-5);
}

static void a_trail_starts_with_one_point(void) {
    OK(bolide_path_clear(path));
    CHECK(info_of(path).knot_count == 0);
    OK(bolide_path_append(path, BOLIDE_HANDLES_AUTOMATIC, line, 1));
    CHECK(info_of(path).knot_count == 1 && length_of(path) == 0);
    OK(bolide_path_append(path, BOLIDE_HANDLES_LINEAR, line, 3));
    CHECK(info_of(path).knot_count == 3);
    NEAR(length_of(path), 10, 1e-4);
}

static void a_shaky_stroke_gets_few_knots(void) {
    static BolideVec3 stroke[SCENE_STROKE_POINTS];
    BolideNearest nearest;
    float worst = 0;
    for (int i = 0; i < SCENE_STROKE_POINTS; i++) stroke[i] = scene_stroke(i);
    OK(bolide_path_fit(path, 0, stroke, SCENE_STROKE_POINTS, SCENE_STROKE_TOLERANCE));
    CHECK(info_of(path).knot_count <= 10);
    for (int i = 0; i < SCENE_STROKE_POINTS; i++) {
        OK(bolide_path_nearest(path, &stroke[i], &nearest));
        worst = fmaxf(worst, nearest.gap);
    }
    CHECK(worst <= SCENE_STROKE_TOLERANCE * 1.001);
}

static void bad_numbers(void) {
    const BolideKnotData plain = {1, {0, 0, 0}, {0, 0, 0, 0}, 0, 0};
    BolideKnotData data[2] = {plain, plain};
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        const float bad = bad_float(i);
        const BolideVec3 points[] = {{1, 0, 0}, {0, bad, 0}};
        const BolideQuat rotation = {0, bad, 0, 1};
        FAILS(bolide_path_insert_knot(path, bad, NULL), INVALID, "distance");
        FAILS(bolide_path_split(path, bad, rest), INVALID, "distance");
        FAILS(bolide_path_trim(path, bad, 5), INVALID, "start");
        FAILS(bolide_path_transform(path, &points[1], NULL, NULL), INVALID, "position");
        FAILS(bolide_path_transform(path, points, &rotation, NULL), INVALID, "rotation");
        FAILS(bolide_path_transform(path, points, NULL, &points[1]), INVALID, "scale");
        FAILS(bolide_path_append(path, BOLIDE_HANDLES_LINEAR, points, 2), INVALID, "points[1]");
        FAILS(bolide_path_fit(path, 0, points, 2, 1), INVALID, "points[1]");
        FAILS(bolide_path_fit(path, 0, line, 3, bad), INVALID, "tolerance");
        data[0].width = 5, data[1].values.z = bad;
        FAILS(bolide_path_set_knot_data(path, 0, data, 2), INVALID, "data[1].values.z");
    }
    data[1] = plain, data[1].width = -1;
    FAILS(bolide_path_set_knot_data(path, 0, data, 2), INVALID, "data[1].width");
    data[1] = plain, data[1].flags = 2;
    FAILS(bolide_path_set_knot_data(path, 0, data, 2), INVALID, "data[1].flags");
    FAILS(bolide_path_set_knot_data(path, SCENE_PATH_POINTS - 1, data, 2), INVALID, "count is 2");
    FAILS(bolide_path_set_knot_data(path, SCENE_PATH_POINTS, data, 1), INVALID, "index");
}

static void a_refused_edit_leaves_the_path(void) {
    BolideFrame before[16], after[16];
    BolideKnotData data[SCENE_PATH_POINTS];
    BolidePathInfo info;
    uint32_t count;
    OK(bolide_path_copy(path, whole));
    OK(bolide_path_set(rest, BOLIDE_PATH_POLYLINE, BOLIDE_PATH_CLOSED, line, 3));
    OK(bolide_path_even_frames(path, before, 16));
    bad_numbers();
    FAILS(bolide_path_insert_knot(path, -1, NULL), INVALID, "distance");
    FAILS(bolide_path_remove_knot(path, SCENE_PATH_POINTS), INVALID, "index is 6");
    FAILS(bolide_path_trim(path, 5, 4), INVALID, "end");
    FAILS(bolide_path_split(path, length_of(path) + 1, rest), INVALID, "distance");
    FAILS(bolide_path_split(path, 5, path), INVALID, "rest");
    FAILS(bolide_path_split(path, 5, NULL), BOLIDE_NULL_POINTER, "rest");
    FAILS(bolide_path_join(path, path), INVALID, "other");
    FAILS(bolide_path_join(path, rest), INVALID, "other is closed");
    FAILS(bolide_path_join(path, empty), INVALID, "other has no points");
    FAILS(bolide_path_copy(path, NULL), BOLIDE_NULL_POINTER, "source");
    FAILS(bolide_path_append(path, BOLIDE_HANDLES_FREE, line, 3), INVALID, "handles");
    FAILS(bolide_path_append(rest, BOLIDE_HANDLES_LINEAR, line, 3), INVALID, "closed");
    FAILS(bolide_path_fit(path, 0, line, 1, 1), INVALID, "count");
    FAILS(bolide_path_fit(path, 0, line, 3, 0), INVALID, "tolerance");
    FAILS(bolide_path_fit(path, 0, line, BOLIDE_PATH_MAX_FIT_POINTS + 1, 1), BOLIDE_LIMIT_EXCEEDED, "count");
    FAILS(bolide_path_set_roll_mode(path, 2), INVALID, "mode is 2");
    FAILS(bolide_path_reverse(empty), INVALID, "no points");
    FAILS(bolide_path_clear(NULL), BOLIDE_NULL_POINTER, "path");
    FAILS(bolide_path_info(NULL, &info), BOLIDE_NULL_POINTER, "path");
    OK(bolide_path_even_frames(path, after, 16));
    SAME(after, before);
    OK(bolide_path_knot_data(path, data, SCENE_PATH_POINTS, &count));
    CHECK(count == SCENE_PATH_POINTS && data[0].width == 1 && length_of(rest) == 20);

    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, line, 2));
    FAILS(bolide_path_remove_knot(path, 0), INVALID, "must keep 2");
}

void test_path_edits(void) {
    OK(bolide_path_new(&path));
    OK(bolide_path_new(&whole));
    OK(bolide_path_new(&rest));
    OK(bolide_path_new(&empty));
    OK(bolide_path_set(whole, BOLIDE_PATH_CATMULL_ROM, 0, scene_path_points, SCENE_PATH_POINTS));
    knots_carry_data();
    roll_can_be_smooth();
    edits_keep_the_shape_and_the_frames();
    a_transform_scales_then_turns_then_moves();
    a_trail_starts_with_one_point();
    a_shaky_stroke_gets_few_knots();
    a_refused_edit_leaves_the_path();
    bolide_path_free(path), bolide_path_free(whole), bolide_path_free(rest), bolide_path_free(empty);
}
