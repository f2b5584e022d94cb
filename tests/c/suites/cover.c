/* Shots past obstacles, at targets on a path or in flight, and grenades. */
#include "../harness.h"
#include "scenes/forces.h"

#define INVALID BOLIDE_INVALID_ARGUMENT

static BolideScene *scene;
static BolidePhysics physics;
static BolideAim aim;
static BolideShotOptions options;
static BolideShot shot;
static BolideShotReport report;

static double gap(BolideVec3 a, BolideVec3 b) { return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z); }

static double speed(BolideVec3 velocity) { return gap(velocity, (BolideVec3){0, 0, 0}); }

static void start(void) {
    OK(bolide_physics_init(&physics, sizeof physics, BOLIDE_ENGINE_PHYSX));
    OK(scene_weather(&physics, SCENE_WIND));
    OK(scene_aim_over_wall(&aim));
    OK(bolide_shot_options_init(&options, sizeof options));
    options.max_speed = 30;
}

static BolideMotion arrival(void) {
    const BolideMotion launch = {aim.muzzle.position, shot.velocity};
    BolideMotion end;
    OK(bolide_trajectory_motion(&physics, &launch, shot.time, &end));
    return end;
}

/* How near the shot's centre comes to the wall. It must also arrive. */
static double room(void) {
    static BolideVec3 points[1000];
    const BolideMotion launch = {aim.muzzle.position, shot.velocity};
    double least = 1e9;
    OK(bolide_trajectory_points(&physics, &launch, shot.time, points, 1000));
    for (int i = 0; i < 1000; i++) least = fmin(least, hypot(fmax(fabs(points[i].x - 10) - 0.5, 0), fmax(points[i].y - 5, 0)));
    CHECK(gap(points[999], aim.target.position) < 2e-3);
    return least;
}

static void each_goal_clears_the_wall(void) {
    BolideShot quickest;
    start();
    OK(bolide_scene_aim(scene, &physics, &aim, 0.1f, 30, &quickest));
    OK(bolide_aim_clear(scene, &physics, &aim, &options, &shot, &report));
    SAME(shot, quickest);
    CHECK(report.reason == BOLIDE_REASON_NONE && report.surface == 0);
    NEAR(room(), 0.2, 0.1);
    options.goal = BOLIDE_GOAL_CLEAREST;
    OK(bolide_aim_clear(scene, &physics, &aim, &options, &shot, &report));
    CHECK(report.clearance > 0.9f && room() >= 0.1 + report.clearance - 1e-3);
    options.goal = BOLIDE_GOAL_ARRIVAL_ANGLE, options.arrival_angle = 1.1f;
    OK(bolide_aim_clear(scene, &physics, &aim, &options, &shot, NULL));
    NEAR(asin(-arrival().velocity.y / speed(arrival().velocity)), 1.1, 0.02);
    options.goal = BOLIDE_GOAL_ARRIVAL_TIME, options.arrival_time = 3;
    OK(bolide_aim_clear(scene, &physics, &aim, &options, &shot, NULL));
    CHECK(shot.time == 3 && room() > 1);
    options.goal = BOLIDE_GOAL_HIGH_ARC;
    OK(bolide_aim_clear(scene, &physics, &aim, &options, &quickest, NULL));
    /* A gun's low arc is blocked, which leaves the same shot. */
    options.goal = BOLIDE_GOAL_QUICKEST, options.flags = BOLIDE_SHOT_OPTION_FIXED_SPEED;
    OK(bolide_aim_clear(scene, &physics, &aim, &options, &shot, NULL));
    NEAR(speed(shot.velocity), 30, 1e-3);
    CHECK(gap(shot.velocity, quickest.velocity) < 1e-2 && room() > 1);
    OK(bolide_aim_clear(NULL, &physics, &aim, &options, &shot, NULL));
    CHECK(room() == 0);
    options.ignored_layers = UINT32_MAX;
    OK(bolide_aim_clear(scene, &physics, &aim, &options, &shot, NULL));
    CHECK(room() == 0);
}

static uint32_t reason(void) {
    FAILS(bolide_aim_clear(scene, &physics, &aim, &options, &shot, &report), BOLIDE_NO_SOLUTION, NULL);
    return report.reason;
}

static void no_shot_has_a_reason(void) {
    start();
    aim.max_time = 1.2f;
    CHECK(reason() == BOLIDE_REASON_BLOCKED && report.surface == 2);
    NEAR(report.position.x, 9.5, 1e-3);
    NEAR(report.normal.x, -1, 1e-3);
    FAILS(bolide_scene_aim(scene, &physics, &aim, 0.1f, 30, &shot), BOLIDE_NO_SOLUTION, "surface 2");
    options.goal = BOLIDE_GOAL_HIGH_ARC;
    CHECK(reason() == BOLIDE_REASON_TOO_LONG);
    start();
    options.max_speed = 5;
    CHECK(reason() == BOLIDE_REASON_OUT_OF_REACH && report.surface == 0);
    start();
    aim.muzzle.position.x = 10;
    CHECK(reason() == BOLIDE_REASON_MUZZLE_BLOCKED && report.surface == 2);
    start();
    aim.target.position.y = 0;
    CHECK(reason() == BOLIDE_REASON_TARGET_BLOCKED && report.surface == 1);
    options.target_radius = 0.5f;
    OK(bolide_aim_clear(scene, &physics, &aim, &options, &shot, &report));
}

static void a_target_on_a_path_turns_its_corner(void) {
    const BolideVec3 route[] = {{20, 0, -4}, {20, 0, 2}, {30, 0, 2}};
    BolidePath *path;
    start();
    aim.target.position = (BolideVec3){0, 1, 0};
    OK(bolide_path_new(&path));
    FAILS(bolide_aim_at_path(scene, &physics, &aim, &options, path, 0, 3, 3, &shot, NULL), INVALID, "no points");
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, route, 3));
    OK(bolide_aim_at_path(scene, &physics, &aim, &options, path, BOLIDE_WRAP_CLAMP, 3, 3, &shot, &report));
    CHECK(shot.time > 1 && gap(arrival().position, (BolideVec3){17 + 3 * shot.time, 1, 2}) < 2e-3);
    FAILS(bolide_aim_at_path(scene, &physics, &aim, &options, path, 3, 3, 3, &shot, NULL), INVALID, "wrap is 3");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        FAILS(bolide_aim_at_path(scene, &physics, &aim, &options, path, 0, bad_float(i), 3, &shot, NULL), INVALID, "distance");
        FAILS(bolide_aim_at_path(scene, &physics, &aim, &options, path, 0, 3, bad_float(i), &shot, NULL), INVALID, "speed");
    }
    bolide_path_free(path);
}

static void a_target_in_flight_is_met(void) {
    const BolideMotion launch = {{25, 2, 3}, {-3, 16, -1}};
    BolidePhysics own;
    BolideMotion target;
    BolideLeg leg;
    start();
    aim.target.position = (BolideVec3){0, 0, 0};
    OK(bolide_physics_init(&own, sizeof own, BOLIDE_ENGINE_JOLT));
    OK(bolide_leg_first(&own, &launch, 3, &leg));
    OK(bolide_aim_at_legs(scene, &physics, &aim, &options, &own, &leg, 1, 0.5f, &shot, &report));
    OK(bolide_trajectory_motion(&own, &launch, 0.5f + shot.time, &target));
    CHECK(gap(arrival().position, target.position) < 2e-3);
    FAILS(bolide_aim_at_legs(scene, &physics, &aim, &options, &own, &leg, 1, 2.9f, &shot, &report), BOLIDE_NO_SOLUTION, NULL);
    FAILS(bolide_aim_at_legs(scene, &physics, &aim, &options, &own, &leg, 0, 0, &shot, NULL), INVALID, "leg_count");
    FAILS(bolide_aim_at_legs(scene, &physics, &aim, &options, &own, &leg, 1, -1, &shot, NULL), INVALID, "time");
    own.drag = -1;
    FAILS(bolide_aim_at_legs(scene, &physics, &aim, &options, &own, &leg, 1, 0, &shot, NULL), INVALID, "target_physics.drag");
}

#define REFUSES(chosen, field, value)                                                                       \
    do {                                                                                                    \
        start();                                                                                            \
        options.goal = chosen, options.field = value;                                                       \
        FAILS(bolide_aim_clear(scene, &physics, &aim, &options, &shot, &report), INVALID, "options." #field); \
    } while (0)

static void bad_shots(void) {
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        REFUSES(BOLIDE_GOAL_QUICKEST, max_speed, bad_float(i));
        REFUSES(BOLIDE_GOAL_QUICKEST, radius, bad_float(i));
        REFUSES(BOLIDE_GOAL_QUICKEST, target_radius, bad_float(i));
        REFUSES(BOLIDE_GOAL_CLEAREST, clearance, bad_float(i));
        REFUSES(BOLIDE_GOAL_ARRIVAL_ANGLE, arrival_angle, bad_float(i));
        REFUSES(BOLIDE_GOAL_ARRIVAL_TIME, arrival_time, bad_float(i));
        FAILS(bolide_scene_aim(scene, &physics, &aim, bad_float(i), 30, &shot), INVALID, "radius");
    }
    REFUSES(BOLIDE_GOAL_QUICKEST, flags, 2);
    REFUSES(BOLIDE_GOAL_ARRIVAL_TIME, flags, BOLIDE_SHOT_OPTION_FIXED_SPEED);
    REFUSES(BOLIDE_GOAL_QUICKEST, goal, 5);
    FAILS(bolide_scene_aim(NULL, &physics, &aim, 0.1f, 30, &shot), BOLIDE_NULL_POINTER, "scene");
    FAILS(bolide_shot_options_init(&options, 4), INVALID, "struct_size");
}

static void a_grenade_goes_off_behind_the_wall(void) {
    BolideGrenadeSearch *search;
    BolideGrenadeOptions wish, odd;
    BolideGrenade whole, shared;
    BolideMotion end;
    BolideBall ball;
    start();
    aim.target.position = (BolideVec3){14, 0.1f, 2};
    OK(bolide_ball_init(&ball, sizeof ball, BOLIDE_ENGINE_PHYSX));
    OK(bolide_grenade_options_init(&wish, sizeof wish));
    OK(bolide_grenade_search_new(&search));
    wish.max_speed = 20;
    FAILS(bolide_grenade_search_run(search, scene, 1, &whole), BOLIDE_NO_SOLUTION, "not been started");
    OK(bolide_grenade_search_start(search, &physics, &ball, &aim, &wish));
    OK(bolide_grenade_search_run(search, scene, wish.max_throws, &whole));
    CHECK(whole.flags == (BOLIDE_GRENADE_DONE | BOLIDE_GRENADE_NEAR_ENOUGH) && speed(whole.velocity) <= 20.001);
    const BolideMotion launch = {aim.muzzle.position, whole.velocity};
    OK(bolide_scene_motion(scene, &physics, &ball, &launch, NULL, wish.fuse_time, &end));
    SAME(end.position, whole.position);
    CHECK(gap(end.position, aim.target.position) <= wish.near_enough);

    /* A few throws in each frame give the same grenade, and a start that is refused doesn't disturb them. */
    OK(bolide_grenade_search_start(search, &physics, &ball, &aim, &wish));
    OK(bolide_grenade_search_run(search, scene, 1, &shared));
    odd = wish, odd.max_throws = BOLIDE_GRENADE_MAX_THROWS + 1;
    FAILS(bolide_grenade_search_start(search, &physics, &ball, &aim, &odd), BOLIDE_LIMIT_EXCEEDED, "options.max_throws");
    odd = wish, odd.fuse_time = 1000;
    FAILS(bolide_grenade_search_start(search, &physics, &ball, &aim, &odd), BOLIDE_LIMIT_EXCEEDED, "options.fuse_time");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        odd = wish, odd.near_enough = bad_float(i);
        FAILS(bolide_grenade_search_start(search, &physics, &ball, &aim, &odd), INVALID, "options.near_enough");
    }
    for (uint32_t done = 1; done < whole.throws; done += 7) OK(bolide_grenade_search_run(search, scene, 7, &shared));
    SAME(shared, whole);

    FAILS(bolide_grenade_search_run(search, scene, 0, &shared), INVALID, "throws");
    FAILS(bolide_grenade_search_run(search, NULL, 1, &shared), BOLIDE_NULL_POINTER, "scene");
    FAILS(bolide_grenade_options_init(NULL, sizeof wish), BOLIDE_NULL_POINTER, "options");
    FAILS(bolide_grenade_search_new(NULL), BOLIDE_NULL_POINTER, "search");
    bolide_grenade_search_free(search);
    bolide_grenade_search_free(NULL);
}

void test_cover(void) {
    OK(scene_wall(&scene));
    each_goal_clears_the_wall();
    no_shot_has_a_reason();
    a_target_on_a_path_turns_its_corner();
    a_target_in_flight_is_met();
    bad_shots();
    a_grenade_goes_off_behind_the_wall();
    bolide_scene_free(scene);
}
