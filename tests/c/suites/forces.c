/* Drag, wind, lift, thrust and wells, and shots that are aimed through them. */
#include "../harness.h"
#include "scenes/forces.h"

#define INVALID BOLIDE_INVALID_ARGUMENT

static BolidePhysics physics;
static BolideAim aim;
static BolideShot shot;

static double gap(BolideVec3 a, BolideVec3 b) { return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z); }

static BolideVec3 plus(BolideVec3 a, BolideVec3 b, double times) {
    return (BolideVec3){(float)(a.x + b.x * times), (float)(a.y + b.y * times), (float)(a.z + b.z * times)};
}

/* A game's loop in PhysX, with no damping. The last step is cut short. */
static BolideVec3 fly(BolideVec3 start, BolideVec3 velocity, float time) {
    BolideMotion body = {start, velocity};
    const double dt = physics.time_step;
    for (int step = 0; step * dt < time; step++) {
        BolideVec3 push;
        OK(bolide_physics_acceleration(&physics, &body, (float)(step * dt), &push));
        body.velocity = plus(body.velocity, plus(push, physics.gravity, 1), dt);
        body.position = plus(body.position, body.velocity, fmin(dt, time - step * dt));
    }
    return body.position;
}

static void start(void) {
    OK(bolide_physics_init(&physics, sizeof physics, BOLIDE_ENGINE_PHYSX));
    OK(bolide_aim_init(&aim, sizeof aim));
    aim.target.position = (BolideVec3){25, 2, 5};
    aim.max_time = 8;
}

static int pushes(float time, float x, float y, float z) {
    const BolideMotion body = {{0, 0, 0}, {10, 0, 0}};
    BolideVec3 push;
    OK(bolide_physics_acceleration(&physics, &body, time, &push));
    return gap(push, (BolideVec3){x, y, z}) < 1e-4;
}

static void each_force_has_its_formula(void) {
    const BolideWell wells[] = {{{0, 10, 0}, 300, 1}, {{0, 0, 2}, -64, 4}};
    start();
    CHECK(pushes(0, 0, 0, 0));
    physics.drag = 0.02f, physics.wind = (BolideVec3){7, 0, 4};
    CHECK(pushes(0, -0.3f, 0, 0.4f));
    start();
    physics.lift = 0.01f, physics.spin.z = 30, physics.spin_damping = logf(2);
    CHECK(pushes(0, 0, 3, 0) && pushes(1, 0, 1.5f, 0));
    start();
    physics.thrust = 5, physics.thrust_time = 1;
    CHECK(pushes(0.5f, 5, 0, 0) && pushes(1.5f, 0, 0, 0));
    start();
    OK(bolide_physics_set_wells(&physics, wells, 2));
    SAME(physics.well1, wells[1]);
    CHECK(pushes(0, 0, 3, -2));
    OK(bolide_physics_set_wells(&physics, NULL, 0));
    CHECK(physics.well_count == 0 && pushes(0, 0, 0, 0));
}

static void a_shot_through_every_force_hits(void) {
    BolideMotion launch = {{0, 0, 0}, {0, 0, 0}}, end;
    start();
    OK(scene_weather(&physics, SCENE_EVERY_FORCE));
    aim.target.velocity.z = -3, aim.target_acceleration.x = 2, aim.barrel_length = 3;
    OK(bolide_aim_one_at_speed(&physics, &aim, 30, 0, &shot));
    const double t = shot.time;
    const BolideVec3 target = plus(plus(aim.target.position, aim.target.velocity, t), aim.target_acceleration, t * t / 2);
    launch.position = plus(launch.position, shot.velocity, 3.0 / 30), launch.velocity = shot.velocity;
    CHECK(gap(fly(launch.position, shot.velocity, shot.time), target) < 2e-3);
    OK(bolide_trajectory_motion(&physics, &launch, shot.time, &end));
    CHECK(gap(end.position, target) < 2e-3);
}

/* A shot of 5 s needs less than this speed, so there is a lob that takes longer. */
static void the_high_arc_is_a_lob_under_every_force(void) {
    OK(bolide_physics_init(&physics, sizeof physics, BOLIDE_ENGINE_JOLT));
    OK(scene_weather(&physics, SCENE_EVERY_FORCE));
    OK(scene_aim_over_wall(&aim));
    OK(bolide_aim_in_time(&physics, &aim, 5, &shot));
    CHECK(gap(shot.velocity, aim.muzzle.velocity) < 30);
    OK(bolide_aim_one_at_speed(&physics, &aim, 30, BOLIDE_AIM_HIGH_ARC, &shot));
    CHECK(shot.time > 5);
}

static void a_batch_has_the_bits_of_single_calls(void) {
    BolideAimRequest requests[11];
    BolideShot shots[11];
    start();
    OK(scene_weather(&physics, SCENE_WIND));
    for (uint32_t i = 0; i < 11; i++) {
        requests[i] = (BolideAimRequest){aim.muzzle, aim.target, 28.0f + (float)i, aim.max_time, i % 2 * BOLIDE_AIM_HIGH_ARC};
    }
    OK(bolide_aim_many(&physics, requests, 11, shots));
    for (int i = 0; i < 11; i++) {
        OK(bolide_aim_one_at_speed(&physics, &aim, requests[i].speed, requests[i].flags, &shot));
        SAME(shot, shots[i]);
    }
}

static void a_flight_through_a_wells_centre_stays_finite(void) {
    const BolideWell point = {{10, 0, 0}, 1000, 0};
    const BolideMotion launch = {{0, 0, 0}, {5, 0, 0}};
    BolideMotion end;
    start();
    physics.gravity.y = 0;
    OK(bolide_physics_set_wells(&physics, &point, 1));
    OK(bolide_trajectory_motion(&physics, &launch, 5, &end));
    CHECK(fabs(end.position.x) < 1000 && end.position.y == 0);
}

static void misses_are_fair(void) {
    const BolideVec3 flat = {0, 0, 1};
    BolideShot miss, again;
    double widest = 0;
    start();
    physics.drag = 0.01f, physics.wind.x = -5, aim.target.position.z = 0;
    OK(bolide_aim_one_at_speed(&physics, &aim, 30, 0, &shot));
    for (uint64_t seed = 0; seed < 16; seed++) {
        OK(bolide_aim_spread(NULL, &physics, &aim, NULL, &shot, 2, seed % 2 ? &flat : NULL, seed, &miss));
        CHECK(miss.time == shot.time && (miss.impact.z == 0) == (seed % 2 == 1));
        CHECK(gap(fly(aim.muzzle.position, miss.velocity, miss.time), miss.impact) < 2e-3);
        widest = fmax(widest, gap(miss.impact, shot.impact));
    }
    CHECK(widest > 1.5 && widest <= 2.002);
    again = shot;
    OK(bolide_aim_spread(NULL, &physics, &aim, NULL, &again, 2, &flat, 15, &again));
    SAME(again, miss);
    FAILS(bolide_aim_spread(NULL, &physics, &aim, NULL, &shot, -1, NULL, 1, &miss), INVALID, "radius");
    FAILS(bolide_aim_spread(NULL, &physics, &aim, NULL, NULL, 1, NULL, 1, &miss), BOLIDE_NULL_POINTER, "shot");
}

static void a_body_starts_at_the_barrels_tip(void) {
    const BolideMotion pivot = {{1, 2, 3}, {0, 0, 7}}, tip = {{4, 6, 3}, {6, 8, 7}};
    BolideMotion found;
    start();
    aim.muzzle = pivot, aim.barrel_length = 5, shot.velocity = tip.velocity;
    OK(bolide_aim_launch(&aim, &shot, &found));
    SAME(found, tip);
    shot.velocity = pivot.velocity;
    OK(bolide_aim_launch(&aim, &shot, &found));
    SAME(found, pivot);
    FAILS(bolide_aim_launch(&aim, NULL, &found), BOLIDE_NULL_POINTER, "shot");
}

#define REFUSES(owner, field, value, status)                                                \
    do {                                                                                    \
        start();                                                                            \
        physics.well_count = 1;                                                             \
        owner.field = value;                                                                \
        FAILS(bolide_aim_in_time(&physics, &aim, 1, &shot), status, #owner "." #field); \
    } while (0)

static void bad_input(void) {
    BolideWell wells[BOLIDE_PHYSICS_MAX_WELLS + 1] = {{{0, 0, 0}, 1, 1}};
    BolideVec3 push;
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        const float bad = bad_float(i);
        const BolideVec3 nowhere = {0, bad, 0};
        REFUSES(physics, drag, bad, INVALID);
        REFUSES(physics, wind, nowhere, INVALID);
        REFUSES(physics, lift, bad, INVALID);
        REFUSES(physics, spin, nowhere, INVALID);
        REFUSES(physics, spin_damping, bad, INVALID);
        REFUSES(physics, thrust, bad, INVALID);
        REFUSES(physics, thrust_time, bad, INVALID);
        REFUSES(physics, well0.strength, bad, INVALID);
        start();
        wells[1].radius = bad;
        FAILS(bolide_physics_set_wells(&physics, wells, 2), INVALID, "wells[1].radius");
        CHECK(physics.well_count == 0 && physics.well0.strength == 0);
        FAILS(bolide_physics_acceleration(&physics, &aim.muzzle, bad, &push), INVALID, "time");
    }
    FAILS(bolide_physics_set_wells(&physics, wells, BOLIDE_PHYSICS_MAX_WELLS + 1), BOLIDE_LIMIT_EXCEEDED, "count");
    REFUSES(physics, drag, -0.01f, INVALID);
    REFUSES(physics, well_count, BOLIDE_PHYSICS_MAX_WELLS + 1, BOLIDE_LIMIT_EXCEEDED);
    REFUSES(aim, barrel_length, -1, INVALID);
    start();
    physics.drag = 0.5f;
    FAILS(bolide_aim_one_at_speed(&physics, &aim, 30, 0, &shot), BOLIDE_NO_SOLUTION, "out of reach");
}

void test_forces(void) {
    each_force_has_its_formula();
    a_shot_through_every_force_hits();
    the_high_arc_is_a_lob_under_every_force();
    a_batch_has_the_bits_of_single_calls();
    a_flight_through_a_wells_centre_stays_finite();
    misses_are_fair();
    a_body_starts_at_the_barrels_tip();
    bad_input();
}
