/* Flights under forces, and shots past a wall. A later release may change these bits, but every platform must agree on
 * them. */
#include "golden.h"
#include "scenes/forces.h"
#include "scenes/paths.h"

const uint64_t expected_forces = 0xfb136ee50e14f19eu;

static BolideScene *scene;
static BolidePath *path;
static BolideGrenadeSearch *search;
static uint64_t hash;

static void need(BolideStatus status) { hash = hash_output(hash, status, 0, 0); }
#define ADD(call, output) (hash = hash_output(hash, call, &(output), sizeof(output)))

static void in_the_open(const BolidePhysics *physics) {
    const BolideMotion launch = {{0, 1.5f, 0}, {12, 14, 1}};
    BolideVec3 points[16], push;
    BolideMotion start;
    BolideShot shot;
    BolideAim aim;
    ADD(bolide_trajectory_points(physics, &launch, 2, points, 16), points);
    ADD(bolide_physics_acceleration(physics, &launch, 0.25f, &push), push);
    need(scene_aim_over_wall(&aim));
    aim.target_acceleration.z = 2, aim.barrel_length = 1;
    ADD(bolide_aim_in_time(physics, &aim, 1.5f, &shot), shot);
    ADD(bolide_aim_one_at_speed(physics, &aim, 30, 0, &shot), shot);
    ADD(bolide_aim_spread(0, physics, &aim, 0, &shot, 2, 0, 7, &shot), shot);
    ADD(bolide_aim_launch(&aim, &shot, &start), start.position);
}

static void past_the_wall(const BolidePhysics *physics) {
    BolideShotOptions options;
    BolideShotReport report;
    BolideShot shot;
    BolideAim aim;
    need(scene_aim_over_wall(&aim));
    need(bolide_shot_options_init(&options, sizeof options));
    options.max_speed = 30, options.arrival_angle = 1, options.arrival_time = 3;
    for (options.goal = BOLIDE_GOAL_QUICKEST; options.goal <= BOLIDE_GOAL_ARRIVAL_TIME; options.goal++) {
        ADD(bolide_aim_clear(scene, physics, &aim, &options, &shot, &report), shot);
        ADD(BOLIDE_OK, report.clearance);
    }
    options.goal = BOLIDE_GOAL_QUICKEST;
    need(bolide_aim_clear(scene, physics, &aim, &options, &shot, 0));
    for (uint64_t seed = 0; seed < 3; seed++) {
        BolideShot miss;
        ADD(bolide_aim_spread(scene, physics, &aim, &options, &shot, 2, 0, seed, &miss), miss);
    }
    ADD(bolide_aim_at_path(scene, physics, &aim, &options, path, BOLIDE_WRAP_CLAMP, 1, 3, &shot, 0), shot);
}

/* One grenade is thrown over the wall, and another is shot down. */
static void grenades(const BolidePhysics *physics) {
    static BolideLeg legs[256];
    BolideGrenadeOptions wish;
    BolideCourseOptions line;
    BolideShotOptions options;
    BolideGrenade grenade = {{0, 0, 0}, {0, 0, 0}, 0, 0, 0};
    BolideCourse *course;
    BolideShot shot;
    BolideBall ball;
    BolideAim aim;
    uint32_t leg_count = 0;
    need(scene_aim_over_wall(&aim));
    need(bolide_ball_init(&ball, sizeof ball, physics->engine));
    need(bolide_grenade_options_init(&wish, sizeof wish));
    wish.max_speed = 25, wish.seed = 7;
    need(bolide_grenade_search_start(search, physics, &ball, &aim, &wish));
    ADD(bolide_grenade_search_run(search, scene, 40, &grenade), grenade.velocity);
    ADD(BOLIDE_OK, grenade.position);

    const BolideMotion launch = {{25, 2, 3}, {-3, 12, -1}};
    need(bolide_course_options_init(&line, sizeof line));
    need(bolide_shot_options_init(&options, sizeof options));
    need(bolide_course_new(&course));
    need(bolide_course_follow(course, scene, physics, &ball, &launch, &line));
    need(bolide_course_legs(course, legs, 256, &leg_count));
    bolide_course_free(course);
    options.max_speed = 30;
    aim.target.position.x = aim.target.position.y = aim.target.position.z = 0;
    ADD(bolide_aim_at_legs(scene, physics, &aim, &options, physics, legs, leg_count, 0.25f, &shot, 0), shot);
}

uint64_t golden_forces(void) {
    hash = HASH_START;
    need(scene_wall(&scene));
    need(bolide_grenade_search_new(&search));
    need(bolide_path_new(&path));
    need(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, 0, scene_path_points, SCENE_PATH_POINTS));
    for (uint32_t engine = BOLIDE_ENGINE_IDEAL; engine <= BOLIDE_ENGINE_GODOT_JOLT; engine++) {
        for (int weather = 0; weather < SCENE_WEATHER_COUNT; weather++) {
            BolidePhysics physics;
            need(bolide_physics_init(&physics, sizeof physics, engine));
            need(scene_weather(&physics, weather));
            in_the_open(&physics);
            if ((int)engine % 2 == weather) past_the_wall(&physics);
            if ((int)engine % 3 == weather) grenades(&physics);
        }
    }
    bolide_path_free(path), bolide_grenade_search_free(search), bolide_scene_free(scene);
    return hash;
}
