#include "golden.h"
#include "scenes/flights.h"
#include "scenes/throws.h"

const uint64_t expected_throws = 0x0fd6609aabaf62c2u;

#define ADD(call, output) hash = hash_output(hash, call, &(output), sizeof(output))

static uint64_t aims(uint64_t hash, const BolidePhysics *physics) {
    static const BolideMotion targets[] = {{{20, 3, -4}, {0, 0, 0}}, {{20, 3, -4}, {-3, 0.5f, 2}}};
    BolideAim aim;
    BolideShot shot;
    BolideRange range;
    for (int i = 0; i < 2; i++) {
        if (bolide_aim_init(&aim, sizeof aim) != BOLIDE_OK) return 0;
        aim.target = targets[i];
        ADD(bolide_aim_one_at_speed(physics, &aim, 25, 0, &shot), shot);
        ADD(bolide_aim_one_at_speed(physics, &aim, 25, BOLIDE_AIM_HIGH_ARC, &shot), shot);
        ADD(bolide_aim_one_at_speed(physics, &aim, 5, BOLIDE_AIM_CLOSEST, &shot), shot);
        ADD(bolide_aim_in_time(physics, &aim, 1.5f, &shot), shot);
        ADD(bolide_aim_with_apex(physics, &aim, 8, &shot), shot);
        ADD(bolide_aim_at_angle(physics, &aim, 0.7f, &shot), shot);
        ADD(bolide_aim_slowest(physics, &aim, &shot), shot);
    }
    ADD(bolide_range_at_angle(physics, 20, 0.7f, 2, &range), range);
    ADD(bolide_range_longest(physics, 20, 2, &range), range);
    return hash;
}

static uint64_t player_throws(uint64_t hash, const BolidePhysics *physics) {
    static const float pitches[] = {-1.5f, -0.2f, 0.3f, 1.02f};
    BolideThrow setup;
    BolideLanding landing;
    for (int i = 0; i < 4; i++) {
        if (scene_player(pitches[i], &setup) != BOLIDE_OK) return 0;
        for (setup.mode = 0; setup.mode <= BOLIDE_THROW_CROSSHAIR_HIGH_ARC; setup.mode++) {
            ADD(bolide_throw_solve(physics, &setup, &landing), landing);
        }
    }
    return hash;
}

/* A lively ball among casts, up to its sixth contact. */
static BolideStatus follow(const BolidePhysics *physics, BolideLeg *legs, uint32_t *leg_count) {
    const BolideMotion launch = {{0.6f, 1.4f, 0}, {9.5f, 10.5f, 0}};
    BolideBall ball;
    BolideCourseOptions options;
    BolideCourse *course = 0;
    BolideCast cast;
    BolideStatus status = bolide_ball_init(&ball, sizeof ball, physics->engine);
    if (!status) status = bolide_course_options_init(&options, sizeof options);
    ball.restitution = 0.7f, ball.friction = 0.1f, options.fuse_time = 8, options.max_contacts = SCENE_MAX_LEGS - 1;
    if (!status) status = bolide_course_new(&course);
    if (!status) status = bolide_course_follow(course, 0, physics, &ball, &launch, &options);
    while (!status && !(status = bolide_course_next(course, &cast)) && cast.kind == BOLIDE_CAST_SWEEP) {
        const BolideSegment segment = {cast.start, 0, cast.end, 0};
        BolideCastHit hit = {0, {0, 1, 0}, ball.restitution, ball.friction, 0, 0};
        if (scene_cast(&segment, cast.radius, &hit.fraction, &hit.normal)) status = bolide_course_hit(course, &hit);
    }
    if (!status) status = bolide_course_legs(course, legs, 64, leg_count);
    bolide_course_free(course);
    return status;
}

static uint64_t bounces(uint64_t hash, const BolidePhysics *physics) {
    BolideSampling samplings[4];
    static BolideLeg legs[64];
    BolideVec3 points[256];
    float widths[256];
    BolideTaper taper;
    uint32_t leg_count = 0, count = 0;
    BolideStatus status = follow(physics, legs, &leg_count);
    hash = hash_output(hash, status, legs, leg_count * sizeof *legs);
    if (hash == 0 || bolide_taper_init(&taper, sizeof taper) != BOLIDE_OK) return 0;
    samplings[0] = scene_sampling(BOLIDE_SAMPLE_TIME, 0.125);
    samplings[1] = scene_sampling(BOLIDE_SAMPLE_SPACING_AND_END, 0.5);
    samplings[2] = scene_sampling(BOLIDE_SAMPLE_TOLERANCE, 0.02);
    samplings[3] = scene_sampling(BOLIDE_SAMPLE_COUNT, 40);
    samplings[3].start = 1, samplings[3].end = 15;
    for (int i = 0; i < 4; i++) {
        status = bolide_preview_points(physics, legs, leg_count, &samplings[i], points, 256, &count);
        hash = hash_output(hash, status, points, count * sizeof *points);
        if (hash == 0) return 0;
        hash = hash_output(hash, bolide_preview_widths(&taper, points, count, widths), widths, count * sizeof *widths);
    }
    return hash;
}

uint64_t golden_throws(void) {
    uint64_t hash = HASH_START;
    for (uint32_t index = 0; index < 2 * SCENE_ENGINE_COUNT; index++) {
        BolidePhysics physics;
        if (bolide_physics_init(&physics, sizeof physics, index / 2) != BOLIDE_OK) return 0;
        physics.damping = index % 2 ? 0.3f : 0;
        hash = bounces(player_throws(aims(hash, &physics), &physics), &physics);
    }
    return hash;
}
