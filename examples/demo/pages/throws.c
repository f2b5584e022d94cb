/* Aimed shots, the first-person throw from above, and a preview with bounces. */
#include "../solid.h"
#include "scenes/throws.h"
#include <math.h>

#define GREEN "#7fd962"
#define RED "#f07178"
enum { POINTS = 96 };

static BolidePhysics physics_of(uint32_t engine, float damping) {
    BolidePhysics physics;
    must(bolide_physics_init(&physics, sizeof physics, engine));
    physics.damping = damping;
    return physics;
}

static void rule(View view, float x0, float y0, float x1, float y1, double pixels, const char *color) {
    const BolideVec3 ends[2] = {{x0, y0, 0}, {x1, y1, 0}};
    svg_line(view, ends, 2, pixels, color);
}

static void arc(View view, const BolidePhysics *physics, const BolideShot *shot, const char *color) {
    const BolideMotion launch = {{0, 0, 0}, shot->velocity};
    BolideVec3 points[POINTS];
    must(bolide_trajectory_points(physics, &launch, shot->time, points, POINTS));
    svg_line(view, points, POINTS, 1.8, color);
    svg_dot(view, points[POINTS - 1].x, points[POINTS - 1].y, 3, color);
}

static void draw_aims(void) {
    static const char *const labels[] = {"Speed 26, low arc", "Speed 26, high arc", "Least speed", "Apex of 14 m",
                                         "Speed 21: the closest attempt", "The ideal parabola's low arc, as PhysX flies it"};
    static const char *const colors[] = {COOL, "#d2a6ff", GREEN, WARM, "#e6e05a", RED};
    const BolidePhysics physics = physics_of(BOLIDE_ENGINE_PHYSX, 0.3f), ideal = physics_of(BOLIDE_ENGINE_IDEAL, 0);
    const View view = {40, 380, 18};
    BolideShot shots[6];
    BolideAim aim;
    must(bolide_aim_init(&aim, sizeof aim));
    aim.target.position.x = 30;
    aim.target.position.y = 4;
    must(bolide_aim_one_at_speed(&physics, &aim, 26, 0, &shots[0]));
    must(bolide_aim_one_at_speed(&physics, &aim, 26, BOLIDE_AIM_HIGH_ARC, &shots[1]));
    must(bolide_aim_slowest(&physics, &aim, &shots[2]));
    must(bolide_aim_with_apex(&physics, &aim, 14, &shots[3]));
    must(bolide_aim_one_at_speed(&physics, &aim, 21, BOLIDE_AIM_CLOSEST, &shots[4]));
    must(bolide_aim_one_at_speed(&ideal, &aim, 26, 0, &shots[5]));
    svg_begin("aiming", 1000, 420);
    svg_text(20, 28, INK, "One target, 30 m away, in PhysX with a damping of 0.3");
    rule(view, -1, 0, 33, 0, 1, DIM);
    svg_dot(view, 30, 4, 8, INK);
    for (int i = 0; i < 6; i++) {
        arc(view, &physics, &shots[i], colors[i]);
        svg_text(650, 100 + 28 * i, colors[i], labels[i]);
    }
    svg_end();
}

static void draw_throws_from_above(void) {
    static const float degrees[] = {-72, -48, -30, -15, 10, 59};
    const BolidePhysics physics = physics_of(BOLIDE_ENGINE_PHYSX, 0.3f);
    const View view = {80, 90, 48};
    const float stretch = 8;
    svg_begin("throw", 1000, 330);
    svg_text(20, 28, INK, "Throws from the right hand at each pitch of the head, from above; sideways is stretched 8 times");
    rule(view, 0, 0, 18.8f, 0, 1, DIM);
    svg_dot(view, 0, 0, 8, INK);
    svg_text(20, 95, INK, "Player");
    svg_text(58, 249, INK, "Hand");
    for (size_t i = 0; i < sizeof degrees / sizeof *degrees; i++) {
        BolideThrow setup;
        BolideLanding landing;
        char label[80];
        must(scene_player(degrees[i] * 0.017453292f, &setup));
        must(bolide_throw_solve(&physics, &setup, &landing));
        const char *color = landing.flags ? WARM : COOL;
        const float x = landing.impact.x, y = -stretch * landing.impact.z;
        rule(view, setup.muzzle.position.x, -stretch * setup.muzzle.position.z, x, y, 1.6, color);
        svg_dot(view, x, y, 4, color);
        const double dx = landing.flags && i == 0 ? -42 : -12, dy = !landing.flags ? -12 : i == 0 ? 5 : 28;
        snprintf(label, sizeof label, "%g°", degrees[i]);
        svg_text(view.x + x * view.scale + dx, view.y - y * view.scale + dy, color, label);
    }
    svg_text(520, 270, COOL, "Lands on the forward line");
    svg_text(520, 294, WARM, "Too steep for a turn of 15°: eases back, and is flagged");
    svg_end();
}

static void draw_bounces(void) {
    const BolidePhysics physics = physics_of(BOLIDE_ENGINE_PHYSX, 0);
    const View views[2] = {{40, 290, 35}, {40, 590, 35}};
    BolideLeg legs[SCENE_MAX_LEGS + 1];
    BolideVec3 points[256];
    float widths[256];
    BolideTaper taper;
    BolideMesh mesh = solid_mesh();
    uint32_t leg_count, count;
    must(scene_bounces(&physics, legs, &leg_count));
    must(bolide_taper_init(&taper, sizeof taper));
    taper.start_width = 0.3f;
    taper.end_width = 0.04f;
    taper.start_color = taper.end_color = 0xffffc259u;
    taper.camera.y = 0;
    taper.camera.z = 1;
    svg_begin("bounces", 1000, 610);
    for (int i = 0; i < 2; i++) {
        rule(views[i], -0.5f, 0, SCENE_WALL_X, 0, 2, DIM);
        rule(views[i], SCENE_WALL_X, 0, SCENE_WALL_X, 6, 2, DIM);
    }

    BolideSampling sampling = scene_sampling(BOLIDE_SAMPLE_TOLERANCE, 0.01);
    must(bolide_preview_points(&physics, legs, leg_count, &sampling, points, 256, &count));
    must(bolide_preview_ribbon(&taper, points, count, &mesh));
    solid_add(&mesh, 0);
    solid_draw(views[0], NULL);
    for (uint32_t i = 0; i < leg_count; i++) svg_dot(views[0], legs[i].end.position.x, legs[i].end.position.y, 4, INK);
    svg_text(20, 28, INK, "A ribbon through the fewest points within 1 cm, and each contact");

    sampling = scene_sampling(BOLIDE_SAMPLE_SPACING_AND_END, 0.5);
    must(bolide_preview_points(&physics, legs, leg_count, &sampling, points, 256, &count));
    must(bolide_preview_widths(&taper, points, count, widths));
    for (uint32_t i = 0; i < count; i++) svg_dot(views[1], points[i].x, points[i].y, 1 + widths[i] * views[1].scale / 2, WARM);
    svg_text(20, 328, INK, "A dot every 0.5 m");
    svg_end();
}

void draw_throws(void) {
    draw_aims();
    draw_throws_from_above();
    draw_bounces();
}
