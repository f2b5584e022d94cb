#include "../harness.h"

static const BolideMotion lob = {{0, 0, 0}, {14.142136f, 14.142136f, 0}};

static BolidePhysics defaults(uint32_t engine) {
    BolidePhysics physics;
    OK(bolide_physics_init(&physics, sizeof physics, engine));
    return physics;
}

/* Where a body comes down to y = 0, by bisection on the time. */
static BolideMotion landing(uint32_t engine, const BolideMotion *launch, float *time) {
    const BolidePhysics physics = defaults(engine);
    BolideMotion body;
    float early = 0.1f, late = 10;
    for (int i = 0; i < 24; i++) {
        *time = (early + late) / 2;
        OK(bolide_trajectory_motion(&physics, launch, *time, &body));
        *(body.position.y > 0 ? &early : &late) = *time;
    }
    return body;
}

static void known_flights(void) {
    const BolideMotion low = {{0, 3, 0}, {7.878462f, 1.3891854f, 0}}, damped = {{0, 0, 0}, {15.933f, 11.524f, 0}};
    BolidePhysics physics = defaults(BOLIDE_ENGINE_PHYSX);
    BolideVec3 points[4];
    float time;
    NEAR(landing(BOLIDE_ENGINE_IDEAL, &lob, &time).position.x, 40.775, 1e-3);
    NEAR(landing(BOLIDE_ENGINE_PHYSX, &lob, &time).position.x, 40.492, 1e-3);
    landing(BOLIDE_ENGINE_IDEAL, &low, &time);
    NEAR(time, 0.9364, 1e-4);

    physics.damping = 0.5f;
    points[3].x = 99;
    OK(bolide_trajectory_points(&physics, &damped, 2, points, 3));
    SAME(points[0], damped.position);
    NEAR(points[2].x, 20, 1e-3);
    NEAR(points[2].y, 0, 1e-3);
    CHECK(points[3].x == 99);
    OK(bolide_trajectory_points(&physics, &low, 0, points, 2));
    SAME(points[1], low.position);
}

static void engines_have_their_own_defaults(void) {
    const BolidePhysics physx = defaults(BOLIDE_ENGINE_PHYSX), jolt = defaults(BOLIDE_ENGINE_JOLT);
    const BolidePhysics godot = defaults(BOLIDE_ENGINE_GODOT), godot_jolt = defaults(BOLIDE_ENGINE_GODOT_JOLT);
    CHECK(physx.gravity.y == -9.81f && physx.time_step == 0.02f && physx.max_speed == 0);
    CHECK(jolt.damping == 0.05f && jolt.max_speed == 500 && jolt.sub_steps == 1);
    CHECK(defaults(BOLIDE_ENGINE_BOX2D_2).max_translation == 2);
    CHECK(defaults(BOLIDE_ENGINE_BOX2D_3).sub_steps == 4 && defaults(BOLIDE_ENGINE_RAPIER).max_speed == 400);
    CHECK(godot.gravity.y == -9.8f && godot.damping == 0.1f && godot.max_speed == 0);
    CHECK(godot_jolt.gravity.y == -9.8f && godot_jolt.damping == 0.1f && godot_jolt.max_speed == 500);
    CHECK(defaults(BOLIDE_ENGINE_BOX2D_3).gravity.y == -10 && defaults(BOLIDE_ENGINE_BULLET).gravity.y == -10);
    CHECK(jolt.gravity.y == -9.81f && defaults(BOLIDE_ENGINE_RAPIER).gravity.y == -9.81f);
}

static void a_size_that_no_release_had_is_refused(void) {
    BolidePhysics physics;
    BolideAim aim;
    FAILS(bolide_physics_init(&physics, offsetof(BolidePhysics, sub_steps), BOLIDE_ENGINE_RAPIER), BOLIDE_INVALID_ARGUMENT,
          "struct_size");
    FAILS(bolide_aim_init(&aim, offsetof(BolideAim, up)), BOLIDE_INVALID_ARGUMENT, "struct_size");
}

static void both_refuse(const BolidePhysics *physics, const BolideMotion *launch, float time, BolideStatus status,
                        const char *word) {
    BolideVec3 points[4];
    BolideMotion body;
    FAILS(bolide_trajectory_points(physics, launch, time, points, 4), status, word);
    FAILS(bolide_trajectory_motion(physics, launch, time, &body), status, word);
}

#define REFUSES(engine, field, value, word)                       \
    do {                                                          \
        BolidePhysics bad = defaults(engine);                     \
        bad.field = value;                                        \
        both_refuse(&bad, &lob, 1, BOLIDE_INVALID_ARGUMENT, word); \
    } while (0)

static void bad_input(void) {
    BolidePhysics physics = defaults(BOLIDE_ENGINE_PHYSX);
    BolideVec3 points[4];
    BolideMotion body;
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        BolideMotion launch = lob;
        launch.velocity.z = bad_float(i);
        both_refuse(&physics, &launch, 1, BOLIDE_INVALID_ARGUMENT, "launch.velocity");
        launch.position.x = bad_float(i);
        both_refuse(&physics, &launch, 1, BOLIDE_INVALID_ARGUMENT, "launch.position");
        REFUSES(BOLIDE_ENGINE_PHYSX, gravity.x, bad_float(i), "physics.gravity");
        REFUSES(BOLIDE_ENGINE_PHYSX, time_step, bad_float(i), "physics.time_step");
        REFUSES(BOLIDE_ENGINE_PHYSX, damping, bad_float(i), "physics.damping");
        REFUSES(BOLIDE_ENGINE_PHYSX, max_speed, bad_float(i), "physics.max_speed");
        REFUSES(BOLIDE_ENGINE_PHYSX, max_translation, bad_float(i), "physics.max_translation");
        FAILS(bolide_trajectory_points(&physics, &lob, bad_float(i), points, 4), BOLIDE_INVALID_ARGUMENT, "duration");
        FAILS(bolide_trajectory_motion(&physics, &lob, bad_float(i), &body), BOLIDE_INVALID_ARGUMENT, "time");
    }
    REFUSES(BOLIDE_ENGINE_PHYSX, time_step, 0, "physics.time_step");
    REFUSES(BOLIDE_ENGINE_PHYSX, damping, -1, "physics.damping");
    REFUSES(BOLIDE_ENGINE_BULLET, damping, 1.5f, "in Bullet");
    REFUSES(BOLIDE_ENGINE_IDEAL, max_speed, 10, "physics.max_speed");
    REFUSES(BOLIDE_ENGINE_JOLT, sub_steps, 0, "physics.sub_steps");
    REFUSES(BOLIDE_ENGINE_JOLT, struct_size, 8, "physics.struct_size");
    physics.engine = 99;
    both_refuse(&physics, &lob, 1, BOLIDE_INVALID_ARGUMENT, "physics.engine is 99");

    physics = defaults(BOLIDE_ENGINE_PHYSX);
    both_refuse(&physics, &lob, -1, BOLIDE_INVALID_ARGUMENT, "not negative");
    both_refuse(&physics, &lob, 1e30f, BOLIDE_LIMIT_EXCEEDED, "range of a float");
    both_refuse(NULL, &lob, 1, BOLIDE_NULL_POINTER, "physics");
    both_refuse(&physics, NULL, 1, BOLIDE_NULL_POINTER, "launch");
    FAILS(bolide_trajectory_points(&physics, &lob, 1, NULL, 4), BOLIDE_NULL_POINTER, "points");
    FAILS(bolide_trajectory_points(&physics, &lob, 1, points, 0), BOLIDE_INVALID_ARGUMENT, "count");
    FAILS(bolide_trajectory_motion(&physics, &lob, 1, NULL), BOLIDE_NULL_POINTER, "motion");
    FAILS(bolide_physics_init(NULL, sizeof physics, 0), BOLIDE_NULL_POINTER, "physics");
    FAILS(bolide_physics_init(&physics, sizeof physics, 99), BOLIDE_INVALID_ARGUMENT, "engine is 99");
    FAILS(bolide_physics_init(&physics, sizeof physics + 4, 0), BOLIDE_INVALID_ARGUMENT, "struct_size");
    physics.max_speed = 30;
    both_refuse(&physics, &lob, 1e30f, BOLIDE_LIMIT_EXCEEDED, "max_speed");
}

void test_flights(void) {
    known_flights();
    engines_have_their_own_defaults();
    a_size_that_no_release_had_is_refused();
    bad_input();
}
