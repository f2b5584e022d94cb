/* Lanes, crossings and places beside a path. */
#include "../harness.h"
#include <float.h>

#define INVALID BOLIDE_INVALID_ARGUMENT

/* Its inside has a positive side. */
static const BolideVec3 square[] = {{0, 0, 0}, {0, 0, 10}, {10, 0, 10}, {10, 0, 0}};
/* Its last leg crosses its first at (0, 0, 4), which is at the distances 4 and 22. */
static const BolideVec3 hook[] = {{0, 0, 0}, {0, 0, 10}, {3, 0, 10}, {3, 0, 4}, {-5, 0, 4}};
static const BolideVec3 up = {0, 1, 0}, zero = {0, 0, 0};
static BolidePath *path, *lane;
static BolideOffset offset;
static BolideCrossing crossings[4];
static BolideNearest nearest;
static BolidePathPoint place;
static uint32_t count;

static double lane_length(float side, uint32_t join, float miter_limit) {
    double length = -1;
    OK(bolide_offset_init(&offset, sizeof offset));
    offset.side = side, offset.join = join, offset.miter_limit = miter_limit, offset.tolerance = 0.001f;
    OK(bolide_path_offset(path, &offset, lane));
    OK(bolide_path_length(lane, &length));
    return length;
}

static void lanes_round_a_square(void) {
    BolideBounds bounds;
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, BOLIDE_PATH_CLOSED, square, 4));
    NEAR(lane_length(1, BOLIDE_JOIN_ROUND, 4), 32, 0.02);
    NEAR(lane_length(-1, BOLIDE_JOIN_MITER, 4), 48, 0.02);
    NEAR(lane_length(-1, BOLIDE_JOIN_MITER, 1.2f), 40 + 4 * sqrt(2), 0.02);
    NEAR(lane_length(-1, BOLIDE_JOIN_BEVEL, 4), 40 + 4 * sqrt(2), 0.02);
    NEAR(lane_length(-1, BOLIDE_JOIN_ROUND, 4), 40 + 2 * acos(-1), 0.02);
    offset.start = 2, offset.end = 7, offset.height = 3;
    OK(bolide_path_offset(path, &offset, lane));
    offset.start = 0, offset.end = DBL_MAX, offset.height = 0, offset.side = 6;
    FAILS(bolide_path_offset(path, &offset, lane), BOLIDE_NO_SOLUTION, "nothing is left");
    OK(bolide_path_bounds(lane, &bounds));
    NEAR(fabs(bounds.min.x + 1) + fabs(bounds.min.y - 3) + fabs(bounds.min.z - 2) + fabs(bounds.max.z - 7), 0, 1e-3);
}

static void a_car_keeps_its_place_at_a_crossing(void) {
    const BolideVec3 car = {0.25f, 0.5f, 4.125f};
    const BolidePathPoint places[] = {{4.125, 0.25f, 0.5f}, {-2, 0, 0}};
    BolideVec3 points[2];
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, hook, 5));
    OK(bolide_path_nearest(path, &car, &nearest));
    NEAR(nearest.distance, 21.75, 1e-4);
    OK(bolide_path_nearest_between(path, &car, 2, 6, &nearest));
    NEAR(nearest.distance, 4.125, 1e-4);
    OK(bolide_path_from_world(path, &car, 2, 6, &place));
    NEAR(fabs(place.distance - 4.125) + fabs(place.side - 0.25) + fabs(place.height - 0.5), 0, 1e-4);
    OK(bolide_path_to_world(path, places, 2, points));
    NEAR(fabs(points[0].x - car.x) + fabs(points[0].y - car.y) + fabs(points[0].z - car.z), 0, 1e-4);
    NEAR(points[1].z, -2, 1e-5);
}

static void paths_cross(void) {
    const BolideVec3 bridge[] = {{-1, 2, 7}, {9, 2, 7}}, forward = {0, 0, 1};
    double distances[2];
    OK(bolide_path_crossings(path, NULL, &up, crossings, 4, &count));
    CHECK(count == 1 && crossings[0].height == 0);
    NEAR(crossings[0].distance, 4, 1e-4);
    NEAR(crossings[0].other_distance, 22, 1e-4);
    OK(bolide_path_set(lane, BOLIDE_PATH_POLYLINE, 0, bridge, 2));
    OK(bolide_path_crossings(path, lane, &up, crossings, 4, &count));
    CHECK(count == 2);
    NEAR(crossings[1].height, 2, 1e-5);
    NEAR(crossings[1].position.x, 3, 1e-4);
    FAILS(bolide_path_crossings(path, lane, &up, crossings, 1, &count), BOLIDE_BUFFER_TOO_SMALL, "crossings");
    CHECK(count == 2);
    OK(bolide_path_plane_crossings(path, bridge, &forward, distances, 2, &count));
    CHECK(count == 2);
    NEAR(fabs(distances[0] - 7) + fabs(distances[1] - 16), 0, 1e-4);
    FAILS(bolide_path_plane_crossings(path, bridge, &forward, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "distances");
    CHECK(count == 2);
}

#define REFUSES(field, value)                                                      \
    do {                                                                           \
        OK(bolide_offset_init(&offset, sizeof offset));                            \
        offset.field = value;                                                      \
        FAILS(bolide_path_offset(path, &offset, lane), INVALID, "offset." #field); \
    } while (0)

static void bad_input(void) {
    BolideVec3 point;
    double number;
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        const BolideVec3 nowhere = {0, bad_float(i), 0};
        const BolidePathPoint lost = {1, bad_float(i), 0};
        REFUSES(start, bad_float(i));
        REFUSES(side, bad_float(i));
        REFUSES(height, bad_float(i));
        REFUSES(miter_limit, bad_float(i));
        FAILS(bolide_path_to_world(path, &lost, 1, &point), INVALID, "places[0].side");
        FAILS(bolide_path_from_world(path, &nowhere, 0, 1, &place), INVALID, "point");
        FAILS(bolide_path_nearest_between(path, &up, bad_float(i), 1, &nearest), INVALID, "start");
        FAILS(bolide_path_plane_crossings(path, &nowhere, &up, &number, 1, &count), INVALID, "point");
    }
    REFUSES(end, -1);
    REFUSES(join, 3);
    REFUSES(tolerance, 0);
    OK(bolide_offset_init(&offset, sizeof offset));
    FAILS(bolide_path_offset(path, &offset, path), INVALID, "lane");
    FAILS(bolide_offset_init(&offset, 4), INVALID, "struct_size");
    FAILS(bolide_path_nearest_between(path, &up, 2, 1, &nearest), INVALID, "end");
    FAILS(bolide_path_from_world(path, &up, 2, 1, &place), INVALID, "end");
    FAILS(bolide_path_crossings(path, NULL, &zero, crossings, 4, &count), INVALID, "up");
    FAILS(bolide_path_plane_crossings(path, &up, &zero, &number, 1, &count), INVALID, "normal");
    OK(bolide_path_length(lane, &number));
    CHECK(number == 10);
}

void test_lanes(void) {
    OK(bolide_path_new(&path));
    OK(bolide_path_new(&lane));
    lanes_round_a_square();
    a_car_keeps_its_place_at_a_crossing();
    paths_cross();
    bad_input();
    bolide_path_free(path), bolide_path_free(lane);
}
