/* Artillery in the wind, and a slingshot round a planet. */
#include "../svg.h"
#include <math.h>

#define GREEN "#7fd962"
#define RED "#f07178"
enum { POINTS = 400 };

static BolidePhysics physics;
static BolideScene *scene;
static BolideAim aim;

/* Flies a launch among the scene's surfaces, up to `time` or to what it hits first. */
static void draw_flight(View view, BolideVec3 velocity, float time, double pixels, const char *color) {
    const BolideMotion launch = {aim.muzzle.position, velocity};
    BolideVec3 points[POINTS];
    BolideCourseOptions options;
    BolideSampling sampling;
    BolideCourse *course;
    BolideLeg legs[4];
    BolideBall ball;
    uint32_t leg_count, count;
    must(bolide_ball_init(&ball, sizeof ball, physics.engine));
    must(bolide_course_options_init(&options, sizeof options));
    must(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE));
    options.fuse_time = time, options.max_contacts = 0;
    sampling.tolerance = (float)(0.1 / view.scale);
    must(bolide_course_new(&course));
    must(bolide_course_follow(course, scene, &physics, &ball, &launch, &options));
    must(bolide_course_legs(course, legs, 4, &leg_count));
    must(bolide_preview_points(&physics, legs, leg_count, &sampling, points, POINTS, &count));
    svg_line(view, points, count, pixels, color);
    svg_dot(view, points[count - 1].x, points[count - 1].y, 1.5 * pixels + 0.5, color);
    bolide_course_free(course);
}

/* Draws the clear shot that `options` ask for, and its line of the legend. */
static BolideShot draw_shot(View view, const BolideShotOptions *options, int line, const char *color, const char *name) {
    BolideShot shot;
    char label[96];
    must(bolide_aim_clear(scene, &physics, &aim, options, &shot, NULL));
    draw_flight(view, shot.velocity, shot.time, 1.8, color);
    snprintf(label, sizeof label, "%s: %.1f s", name, shot.time);
    svg_text(20, 56 + 22 * line, color, label);
    return shot;
}

static void draw_wind(double x, double y) {
    for (int i = 0; i < 3; i++) {
        fprintf(svg, "<path fill='none' stroke='%s' stroke-width='1.5' d='M%.0f %.0fh-80m9 -5l-9 5l9 5'/>\n", DIM, x + 80 + i % 2 * 22, y + 14 + 18 * i);
    }
    svg_text(x, y, INK, "Wind, 12 m/s");
}

static void draw_artillery(void) {
    static const BolideVec2 land[] = {{-12, -6}, {238, -6}, {238, 9}, {222, 7}, {212, 4}, {172, 4}, {160, 7}, {146, 19}, {133, 36}, {124, 41},
                                      {116, 38}, {104, 25}, {92, 21}, {78, 10}, {55, 3}, {20, 0}, {-12, 0}};
    const uint32_t corners = sizeof land / sizeof *land;
    const BolideVec3 origin = {0, 0, 0}, flat = {0, 0, 1};
    const View view = {48, 436, 4};
    BolideShotOptions options;
    BolideShot shot, miss;
    must(bolide_physics_init(&physics, sizeof physics, BOLIDE_ENGINE_PHYSX));
    must(bolide_scene_new(&scene));
    must(bolide_scene_add_polygon(scene, land, corners, 0, &origin, NULL, NULL, NULL));
    must(bolide_aim_init(&aim, sizeof aim));
    must(bolide_shot_options_init(&options, sizeof options));
    aim.muzzle.position.y = 2;
    aim.target.position = (BolideVec3){195, 5.5f, 0};
    options.max_speed = 85;
    svg_begin("artillery", 1000, 460);
    svg_text(20, 28, INK, "A gun and a target 195 m apart, with a ridge between them");
    svg_polygon(view, land, corners, "#232c42", DIM);
    draw_wind(860, 28);

    options.goal = BOLIDE_GOAL_ARRIVAL_ANGLE, options.arrival_angle = 0.9f;
    must(bolide_aim_clear(scene, &physics, &aim, &options, &miss, NULL));
    physics.drag = 0.003f, physics.wind.x = -12;
    draw_flight(view, miss.velocity, 20, 1.8, RED);
    svg_text(20, 122, RED, "A lob that was aimed as if there were no air");

    options.arrival_angle = 1.2f;
    shot = draw_shot(view, &options, 2, WARM, "Arriving at 69\xc2\xb0, with a spread of 6 m");
    for (uint64_t seed = 0; seed < 8; seed++) {
        must(bolide_aim_spread(scene, &physics, &aim, &options, &shot, 6, &flat, seed, &miss));
        draw_flight(view, miss.velocity, 20, 0.8, WARM "66");
    }
    options.goal = BOLIDE_GOAL_QUICKEST;
    draw_shot(view, &options, 0, COOL, "The quickest clear shot");
    options.goal = BOLIDE_GOAL_CLEAREST, options.clearance = 10;
    draw_shot(view, &options, 1, GREEN, "With 10 m to spare");
    svg_dot(view, 0, 2, 6, INK);
    svg_dot(view, aim.target.position.x, aim.target.position.y, 6, INK);
    svg_end();
    bolide_scene_free(scene);
}

static void draw_slingshot(void) {
    static const BolideVec2 station[] = {{-200, -1}, {-70, -1}, {-66, -5}, {-48, -5}, {-42, 1}, {-48, 7}, {-66, 7}, {-70, 3}, {-200, 3}};
    const BolideWell planet = {{0, 0, 0}, 9000, 14};
    const View view = {730, 290, 3.7};
    BolideShotOptions options;
    BolideShot shot;
    must(bolide_physics_init(&physics, sizeof physics, BOLIDE_ENGINE_PHYSX));
    must(bolide_physics_set_wells(&physics, &planet, 1));
    physics.gravity.y = 0;
    must(bolide_scene_new(&scene));
    must(bolide_scene_add_sphere(scene, &planet.position, planet.radius, NULL, NULL));
    must(bolide_scene_add_polygon(scene, station, 9, 0, &planet.position, NULL, NULL, NULL));
    must(bolide_aim_init(&aim, sizeof aim));
    must(bolide_shot_options_init(&options, sizeof options));
    aim.muzzle.position = (BolideVec3){-115, -28, 0};
    aim.target.position = (BolideVec3){-50, 58, 0};
    aim.max_time = 25;
    options.max_speed = 7, options.flags = BOLIDE_SHOT_OPTION_FIXED_SPEED;
    svg_begin("slingshot", 1000, 470);
    svg_text(20, 28, INK, "A station is in the way, and the gun fires at 7 m/s");
    for (int ring = 4; ring > 0; ring--) svg_dot(view, 0, 0, view.scale * planet.radius * (1 + 0.1 * ring * ring), "#59c2ff0a");
    svg_dot(view, 0, 0, view.scale * planet.radius, "#2f5d7c");
    svg_polygon(view, station, 9, "#232c42", DIM);

    must(bolide_aim_one_at_speed(&physics, &aim, options.max_speed, 0, &shot));
    draw_flight(view, shot.velocity, shot.time, 1.8, RED);
    svg_text(20, 78, RED, "The quickest shot, if nothing were in the way");
    shot = draw_shot(view, &options, 0, COOL, "The quickest clear shot, with a dot for each second");
    for (float time = 1; time < shot.time; time++) {
        const BolideMotion launch = {aim.muzzle.position, shot.velocity};
        BolideMotion then;
        must(bolide_trajectory_motion(&physics, &launch, time, &then));
        svg_dot(view, then.position.x, then.position.y, 3, COOL);
    }
    svg_dot(view, aim.muzzle.position.x, aim.muzzle.position.y, 6, INK);
    svg_dot(view, aim.target.position.x, aim.target.position.y, 6, INK);
    svg_end();
    bolide_scene_free(scene);
}

void draw_forces(void) {
    draw_artillery();
    draw_slingshot();
}
