#include "../harness.h"
#include "scenes/throws.h"

static BolidePhysics physics;
static BolideBall ball;
static BolideCourseOptions options;
static BolideCourse *course;
static BolideLeg legs[1024];

/* Answers every cast with the scene's ground and wall. Gives how it ended. */
static uint32_t answer(uint32_t *count) {
    BolideCast cast = {0};
    for (;;) {
        cast.kind = BOLIDE_CAST_DONE;
        OK(bolide_course_next(course, &cast));
        if (cast.kind == BOLIDE_CAST_DONE || cast.kind == BOLIDE_CAST_BLOCKED) break;
        const BolideSegment segment = {cast.start, 0, cast.end, 0};
        BolideCastHit hit = {0, {0, 1, 0}, ball.restitution, ball.friction, 0, 7};
        const int hits = cast.kind == BOLIDE_CAST_OVERLAP ? cast.start.y < cast.radius
                                                          : scene_cast(&segment, cast.radius, &hit.fraction, &hit.normal);
        if (hits) OK(bolide_course_hit(course, &hit));
    }
    OK(bolide_course_legs(course, legs, 1024, count));
    return cast.kind;
}

static void goes_on_where_the_loop_over_legs_ends(void) {
    const BolideCastHit late = {0, {0, 1, 0}, 0, 0, 0, 0};
    BolideLeg wanted[SCENE_MAX_LEGS + 1];
    BolideContact contacts[64];
    BolideLanding landing;
    BolideCourseEnd end;
    uint32_t wanted_count, count, contact_count;
    OK(scene_bounces(&physics, wanted, &wanted_count));
    options.fuse_time = 15;
    OK(bolide_course_follow(course, NULL, &physics, &ball, &wanted[0].launch, &options));
    FAILS(bolide_course_end(course, &end), BOLIDE_NO_SOLUTION, "waits");
    CHECK(answer(&count) == BOLIDE_CAST_DONE);
    OK(bolide_course_contacts(course, contacts, 64, &contact_count));
    CHECK(contact_count > wanted_count && wanted_count > 3 && contacts[0].surface == 7);
    for (int i = 0; i < 3; i++) NEAR(contacts[i].position.x, wanted[i].end.position.x, 0.02);
    OK(bolide_course_end(course, &end));
    SAME(end.motion, legs[count - 1].end);
    CHECK(end.ending == BOLIDE_LEG_FUSE && end.time == 15);
    NEAR(end.motion.position.y, ball.radius, 0.011);
    FAILS(bolide_course_legs(course, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "legs");
    FAILS(bolide_course_contacts(course, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "contacts");
    FAILS(bolide_course_landing(course, &landing), BOLIDE_NO_SOLUTION, "throw");
    FAILS(bolide_course_hit(course, &late), BOLIDE_NOT_FOUND, "bolide_course_next");

    options.max_contacts = 1;
    OK(bolide_course_follow(course, NULL, &physics, &ball, &wanted[0].launch, &options));
    CHECK(answer(&count) == BOLIDE_CAST_DONE && legs[count - 1].ending == BOLIDE_LEG_STOP);
    SAME(legs[count - 1].end.position, contacts[1].position);
    options.tolerance = 0;
    FAILS(bolide_course_follow(course, NULL, &physics, &ball, &wanted[0].launch, &options), BOLIDE_INVALID_ARGUMENT, "tolerance");
    OK(bolide_course_options_init(&options, sizeof options));
}

static void throws(void) {
    BolideThrow setup;
    BolideLanding landing;
    uint32_t count;
    OK(scene_player(-0.2f, &setup));
    setup.ground_height = 1;
    OK(bolide_course_throw(course, NULL, &physics, &ball, &setup, &options));
    CHECK(answer(&count) == BOLIDE_CAST_DONE && count > 1);
    NEAR(legs[0].end.position.z, 0, 1e-3);
    OK(bolide_course_landing(course, &landing));
    SAME(landing.velocity, legs[0].launch.velocity);
    NEAR(landing.impact.y, 0.1, 1e-3);

    setup.mode = BOLIDE_THROW_CROSSHAIR, setup.pitch = 0, setup.speed = 30;
    OK(bolide_course_throw(course, NULL, &physics, &ball, &setup, &options));
    CHECK(answer(&count) == BOLIDE_CAST_DONE);
    NEAR(legs[0].end.position.x, SCENE_WALL_X - 0.1, 1e-3);
    NEAR(legs[0].end.position.y, setup.eye.y, 1e-3);

    setup.muzzle.position.x = SCENE_WALL_X + 1;
    OK(bolide_course_throw(course, NULL, &physics, &ball, &setup, &options));
    CHECK(answer(&count) == BOLIDE_CAST_BLOCKED && count == 0);
    const BolideThrow no_eye = {.struct_size = sizeof no_eye, .forward = {1, 0, 0}, .muzzle = setup.muzzle, .speed = 5, .max_time = 9};
    OK(bolide_course_throw(course, NULL, &physics, &ball, &no_eye, &options));
    CHECK(answer(&count) == BOLIDE_CAST_DONE && count > 0);
    setup.muzzle.position.x = 0, setup.muzzle.position.y = 0.05f;
    OK(bolide_course_throw(course, NULL, &physics, &ball, &setup, &options));
    CHECK(answer(&count) == BOLIDE_CAST_BLOCKED && count == 0);

    setup.muzzle.position.y = 1, physics.max_speed = 10;
    OK(bolide_course_throw(course, NULL, &physics, &ball, &setup, &options));
    CHECK(answer(&count) == BOLIDE_CAST_DONE && count > 0);
    /* A lob that takes too long is no throw. */
    setup.mode = BOLIDE_THROW_CROSSHAIR_HIGH_ARC, setup.max_time = 1, setup.pitch = -0.5f, physics.max_speed = 0;
    OK(bolide_course_throw(course, NULL, &physics, &ball, &setup, &options));
    CHECK(answer(&count) == BOLIDE_CAST_DONE && count == 0);
    options.fuse_time = -1;
    FAILS(bolide_course_throw(course, NULL, &physics, &ball, &setup, &options), BOLIDE_INVALID_ARGUMENT, "fuse_time");
}

static void a_barrel(void) {
    BolideAim aim;
    BolideShot shot;
    BolideMotion motion;
    OK(bolide_aim_init(&aim, sizeof aim));
    aim.target.position.x = 30, aim.target.velocity.z = 4;
    aim.barrel_length = 2;
    OK(bolide_aim_one_at_speed(&physics, &aim, 25, 0, &shot));
    motion.position = (BolideVec3){shot.velocity.x * 2 / 25, shot.velocity.y * 2 / 25, shot.velocity.z * 2 / 25};
    motion.velocity = shot.velocity;
    OK(bolide_trajectory_motion(&physics, &motion, shot.time, &motion));
    NEAR(motion.position.x, 30, 1e-4);
    NEAR(motion.position.y, 0, 1e-4);
    NEAR(motion.position.z, 4 * shot.time, 1e-4);
    FAILS(bolide_aim_one_at_speed(&physics, &aim, 1, 0, &shot), BOLIDE_NO_SOLUTION, "reach");
    aim.barrel_length = -1;
    FAILS(bolide_aim_one_at_speed(&physics, &aim, 25, 0, &shot), BOLIDE_INVALID_ARGUMENT, "barrel_length");
}

void test_courses(void) {
    FAILS(bolide_course_new(NULL), BOLIDE_NULL_POINTER, "course");
    OK(bolide_course_new(&course));
    FAILS(bolide_course_options_init(&options, 4), BOLIDE_INVALID_ARGUMENT, "struct_size");
    OK(bolide_course_options_init(&options, sizeof options));
    FAILS(bolide_course_next(course, NULL), BOLIDE_NULL_POINTER, "cast");
    for (uint32_t engine = BOLIDE_ENGINE_IDEAL; engine <= BOLIDE_ENGINE_GODOT_JOLT; engine++) {
        OK(bolide_physics_init(&physics, sizeof physics, engine));
        OK(bolide_ball_init(&ball, sizeof ball, engine));
        ball.restitution = 0.7f, ball.friction = 0.1f;
        goes_on_where_the_loop_over_legs_ends();
    }
    throws();
    a_barrel();
    bolide_course_free(course);
}
