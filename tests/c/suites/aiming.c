#include "../harness.h"

#define DEGREE 0.017453292f
#define VECTOR(v, a, b, c) CHECK(fabs((v).x - (a)) < 1e-3 && fabs((v).y - (b)) < 1e-3 && fabs((v).z - (c)) < 1e-3)

static BolidePhysics ideal, physx;

static BolideAim aim_at(float x, float y, float speed_along_x) {
    BolideAim aim;
    OK(bolide_aim_init(&aim, sizeof aim));
    aim.target.position.x = x;
    aim.target.position.y = y;
    aim.target.velocity.x = speed_along_x;
    return aim;
}

static void known_shots(void) {
    BolideShot shots[BOLIDE_AIM_MAX_SHOTS], shot;
    BolideAim aim = aim_at(20, 5, 0);
    BolidePhysics damped = physx;
    uint32_t count;
    CHECK(aim.max_time == 60);
    OK(bolide_aim_at_speed(&ideal, &aim, 20, shots, BOLIDE_AIM_MAX_SHOTS, &count));
    CHECK(count == 2 && shots[0].flags == 0);
    VECTOR(shots[0].velocity, 17.324, 9.994, 0);
    VECTOR(shots[1].velocity, 5.494, 19.231, 0);
    OK(bolide_aim_one_at_speed(&ideal, &aim, 20, BOLIDE_AIM_HIGH_ARC, &shot));
    SAME(shot, shots[1]);
    shots[1].time = -1;
    FAILS(bolide_aim_at_speed(&ideal, &aim, 20, shots, 1, &count), BOLIDE_BUFFER_TOO_SMALL, "2");
    CHECK(count == 2 && shots[1].time == -1);
    aim.max_time = 2;
    FAILS(bolide_aim_one_at_speed(&ideal, &aim, 20, BOLIDE_AIM_HIGH_ARC, &shot), BOLIDE_NO_SOLUTION, "max_time");
    OK(bolide_aim_at_speed(&ideal, &aim, 20, shots, 1, &count));

    aim = aim_at(50, 0, 0);
    FAILS(bolide_aim_at_speed(&ideal, &aim, 20, shots, 2, &count), BOLIDE_NO_SOLUTION, "out of reach");
    CHECK(count == 0);
    OK(bolide_aim_slowest(&ideal, &aim, &shot));
    NEAR(hypot(shot.velocity.x, shot.velocity.y), 22.147, 1e-3);
    OK(bolide_aim_at_angle(&ideal, &aim, 45 * DEGREE, &shot));
    NEAR(hypot(shot.velocity.x, shot.velocity.y), 22.147, 1e-3);
    OK(bolide_aim_with_apex(&ideal, &aim, 12.5f, &shot));
    NEAR(hypot(shot.velocity.x, shot.velocity.y), 22.147, 1e-3);
    OK(bolide_aim_one_at_speed(&ideal, &aim, 20, BOLIDE_AIM_CLOSEST, &shot));
    CHECK(shot.flags == BOLIDE_SHOT_MISSES && hypot(shot.impact.x - 50, shot.impact.y) < 50 - 40.775);

    aim = aim_at(0, 10, 0);
    OK(bolide_aim_at_speed(&ideal, &aim, 20, shots, 2, &count));
    VECTOR(shots[0].velocity, 0, 20, 0);
    VECTOR(shots[1].velocity, 0, 20, 0);
    NEAR(shots[0].time, 0.5835, 1e-4);
    NEAR(shots[1].time, 3.494, 1e-3);
    FAILS(bolide_aim_with_apex(&ideal, &aim, 9, &shot), BOLIDE_NO_SOLUTION, "apex");
    FAILS(bolide_aim_at_angle(&ideal, &aim, 1, &shot), BOLIDE_NO_SOLUTION, "out of reach");

    aim = aim_at(30, 0, -5);
    OK(bolide_aim_at_speed(&ideal, &aim, 20, shots, BOLIDE_AIM_MAX_SHOTS, &count));
    VECTOR(shots[0].velocity, 19.040, 6.121, 0);
    VECTOR(shots[0].impact, 30 - 5 * shots[0].time, 0, 0);

    aim = aim_at(20, 0, 0);
    damped.damping = 0.5f;
    OK(bolide_aim_in_time(&damped, &aim, 2, &shot));
    VECTOR(shot.velocity, 15.933, 11.524, 0);
    /* 20 m in 2 s needs an average speed of 10. */
    damped.max_speed = 9;
    FAILS(bolide_aim_in_time(&damped, &aim, 2, &shot), BOLIDE_NO_SOLUTION, "speed cap");
    /* This damping stops a body within its first step. */
    damped.max_speed = 0;
    damped.damping = 60;
    FAILS(bolide_aim_slowest(&damped, &aim, &shot), BOLIDE_NO_SOLUTION, "out of reach");
}

static void known_ranges(void) {
    BolidePhysics weightless = ideal;
    BolideRange range;
    OK(bolide_range_at_angle(&ideal, 20, 45 * DEGREE, 0, &range));
    NEAR(range.distance, 40.775, 1e-3);
    OK(bolide_range_at_angle(&physx, 20, 45 * DEGREE, 0, &range));
    NEAR(range.distance, 40.492, 1e-3);
    OK(bolide_range_at_angle(&ideal, 8, 10 * DEGREE, 3, &range));
    NEAR(range.time, 0.9364, 1e-4);
    OK(bolide_range_longest(&ideal, 10, 20, &range));
    NEAR(range.distance, 22.62, 5e-3);
    NEAR(range.angle / DEGREE, 24.26, 5e-3);
    FAILS(bolide_range_longest(&ideal, 10, -20, &range), BOLIDE_NO_SOLUTION, "never comes down");
    weightless.gravity.y = 0;
    FAILS(bolide_range_longest(&weightless, 10, 20, &range), BOLIDE_NO_SOLUTION, "gravity is zero");
    OK(bolide_range_at_angle(&weightless, 10, -45 * DEGREE, 20, &range));
    NEAR(range.distance, 20, 1e-4);
}

static void known_throws(void) {
    const BolideVec3 hand = {0.4f, 1.4f, 0.6f};
    BolidePhysics damped = physx;
    BolideThrow setup;
    BolideLanding landing, other;
    OK(bolide_throw_init(&setup, sizeof setup));
    NEAR(setup.pitch_bias / DEGREE, 30, 1e-4);
    NEAR(setup.max_turn / DEGREE, 15, 1e-4);
    setup.muzzle.position = hand;
    setup.speed = 20;
    setup.pitch = 15 * DEGREE;
    damped.damping = 0.5f;
    OK(bolide_throw_solve(&damped, &setup, &landing));
    NEAR(landing.turn / DEGREE, -1.136, 1e-3);
    NEAR(landing.impact.x, 0, 1e-5);
    OK(bolide_throw_solve(&physx, &setup, &landing));
    NEAR(landing.turn / DEGREE, -0.548, 1e-3);
    CHECK(landing.flags == 0 && fabs(landing.impact.x) < 1e-5 && fabs(landing.impact.y) < 1e-5);

    setup.position.y = setup.ground_height = 100;
    setup.muzzle.position.y += 100;
    OK(bolide_throw_solve(&physx, &setup, &other));
    VECTOR(other.impact, 0, 100, landing.impact.z);

    setup.pitch = -10 * DEGREE;
    OK(bolide_throw_solve(&physx, &setup, &landing));
    setup.pitch = 350 * DEGREE;
    OK(bolide_throw_solve(&physx, &setup, &other));
    VECTOR(other.velocity, landing.velocity.x, landing.velocity.y, landing.velocity.z);

    setup.pitch_bias = 0;
    setup.pitch = -90 * DEGREE;
    OK(bolide_throw_solve(&physx, &setup, &landing));
    VECTOR(landing.velocity, 0, -20, 0);
    CHECK(landing.flags == BOLIDE_LANDING_OFF_LINE && landing.turn == 0);
    setup.min_pitch = -30 * DEGREE;
    OK(bolide_throw_solve(&physx, &setup, &landing));
    NEAR(landing.velocity.y, -10, 1e-4);

    setup.pitch = 45 * DEGREE;
    setup.ground_height = 150;
    OK(bolide_throw_solve(&physx, &setup, &landing));
    CHECK(landing.flags == BOLIDE_LANDING_NO_LANDING);
    SAME(landing.impact, landing.apex);

    /* The cap halves this throw's speed. */
    damped.max_speed = 10;
    setup.ground_height = 100;
    OK(bolide_throw_solve(&damped, &setup, &landing));
    const BolideMotion launch = {setup.muzzle.position, landing.velocity};
    BolideMotion end;
    OK(bolide_trajectory_motion(&damped, &launch, landing.time, &end));
    VECTOR(end.position, 0, 100, landing.impact.z);
}

static void batches(void) {
    BolideAimRequest requests[2] = {{{{0, 0, 0}, {0, 0, 0}}, {{20, 5, 0}, {0, 0, 0}}, 20, 60, 0}};
    BolideShot shots[2];
    requests[1] = requests[0];
    requests[1].speed = 2;
    OK(bolide_aim_many(&ideal, requests, 2, shots));
    VECTOR(shots[0].velocity, 17.324, 9.994, 0);
    CHECK(shots[1].flags == BOLIDE_SHOT_NO_SHOT);
    OK(bolide_aim_many(&ideal, NULL, 0, NULL));
    shots[0].time = -1;
    requests[1].flags = 4;
    FAILS(bolide_aim_many(&ideal, requests, 2, shots), BOLIDE_INVALID_ARGUMENT, "requests[1].flags");
    CHECK(shots[0].time == -1);
    FAILS(bolide_aim_many(&ideal, requests, 1, NULL), BOLIDE_NULL_POINTER, "shots");
}

static void bad_input(void) {
    const BolideAim good = aim_at(10, 0, 0);
    BolideAim aim;
    BolideThrow fresh, setup;
    BolideShot shot;
    BolideRange range;
    BolideLanding landing;
    uint32_t count;
    OK(bolide_throw_init(&fresh, sizeof fresh));
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        const float bad = bad_float(i);
        /* Every field after the leading integers is a float. */
        for (size_t at = offsetof(BolideAim, muzzle); at < sizeof aim; at += sizeof bad) {
            aim = good;
            memcpy((char *)&aim + at, &bad, sizeof bad);
            FAILS(bolide_aim_slowest(&ideal, &aim, &shot), BOLIDE_INVALID_ARGUMENT, "aim.");
        }
        for (size_t at = offsetof(BolideThrow, position); at < sizeof setup; at += sizeof bad) {
            setup = fresh;
            memcpy((char *)&setup + at, &bad, sizeof bad);
            FAILS(bolide_throw_solve(&ideal, &setup, &landing), BOLIDE_INVALID_ARGUMENT, "setup.");
        }
        FAILS(bolide_aim_at_speed(&ideal, &good, bad, &shot, 1, &count), BOLIDE_INVALID_ARGUMENT, "speed");
        FAILS(bolide_aim_one_at_speed(&ideal, &good, bad, 0, &shot), BOLIDE_INVALID_ARGUMENT, "speed");
        FAILS(bolide_aim_in_time(&ideal, &good, bad, &shot), BOLIDE_INVALID_ARGUMENT, "time");
        FAILS(bolide_aim_with_apex(&ideal, &good, bad, &shot), BOLIDE_INVALID_ARGUMENT, "height");
        FAILS(bolide_aim_at_angle(&ideal, &good, bad, &shot), BOLIDE_INVALID_ARGUMENT, "angle");
        FAILS(bolide_range_at_angle(&ideal, 1, bad, 0, &range), BOLIDE_INVALID_ARGUMENT, "angle");
        FAILS(bolide_range_longest(&ideal, bad, 0, &range), BOLIDE_INVALID_ARGUMENT, "speed");
        FAILS(bolide_range_longest(&ideal, 1, bad, &range), BOLIDE_INVALID_ARGUMENT, "height");
    }
    FAILS(bolide_aim_init(NULL, sizeof aim), BOLIDE_NULL_POINTER, "aim");
    FAILS(bolide_throw_init(&setup, 4), BOLIDE_INVALID_ARGUMENT, "struct_size");
    FAILS(bolide_aim_at_speed(NULL, &good, 20, &shot, 1, &count), BOLIDE_NULL_POINTER, "physics");
    FAILS(bolide_aim_at_speed(&ideal, NULL, 20, &shot, 1, &count), BOLIDE_NULL_POINTER, "aim");
    FAILS(bolide_aim_in_time(&ideal, &good, 1, NULL), BOLIDE_NULL_POINTER, "shot");
    FAILS(bolide_aim_in_time(&ideal, &good, 0, &shot), BOLIDE_INVALID_ARGUMENT, "time");
    FAILS(bolide_aim_at_angle(&ideal, &good, 45, &shot), BOLIDE_INVALID_ARGUMENT, "angle is 45");
    setup = fresh;
    setup.mode = 3;
    FAILS(bolide_throw_solve(&ideal, &setup, &landing), BOLIDE_INVALID_ARGUMENT, "setup.mode");
    setup = fresh;
    setup.forward = ideal.gravity;
    FAILS(bolide_throw_solve(&ideal, &setup, &landing), BOLIDE_INVALID_ARGUMENT, "straight up or down");
    setup = fresh;
    setup.min_pitch = 1;
    setup.max_pitch = 0;
    FAILS(bolide_throw_solve(&ideal, &setup, &landing), BOLIDE_INVALID_ARGUMENT, "setup.max_pitch");
}

void test_aiming(void) {
    OK(bolide_physics_init(&ideal, sizeof ideal, BOLIDE_ENGINE_IDEAL));
    OK(bolide_physics_init(&physx, sizeof physx, BOLIDE_ENGINE_PHYSX));
    known_shots();
    known_ranges();
    known_throws();
    batches();
    bad_input();
}
