#include "../harness.h"

static const BolideVec3 origin = {0, 0, 0}, unit = {1, 1, 1};
static const BolideMotion drop = {{0, 5, 0}, {0, 0, 0}};
static BolidePhysics physics;
static BolideBall ball;
static BolideScene *scene;
static uint32_t id;

/* The newest surface has its top at this height. It is then removed. */
static void has_top(float height) {
    BolideMotion motion;
    OK(bolide_scene_motion(scene, &physics, &ball, &drop, NULL, 5, &motion));
    NEAR(motion.position.y, height + ball.radius, 1e-3);
    OK(bolide_scene_remove(scene, id));
    FAILS(bolide_scene_remove(scene, id), BOLIDE_NOT_FOUND, "no such surface");
}

static void shapes(void) {
    BolidePlane plane = {{0, 2, 0}, {0, 3, 0}};
    BolideVec3 points[] = {{-1, 1, -1}, {2, 1, -1}, {-1, 1, 2}}, flat = {1, -1, 1};
    BolideVec2 outline[] = {{-1, 1}, {1, 1}, {0, -1}};
    const BolideVec3 corner = {-1.5f, 0, -0.25f};
    const BolideQuat lying = {0, 0, 3, 3}, none = {0, 0, 0, 0};
    uint32_t indices[] = {0, 1, 2}, hole = 6;
    float heights[] = {2, 2, 2, 2, 2, 2};
    OK(bolide_scene_add_plane(scene, &plane, NULL, &id));
    has_top(2);
    OK(bolide_scene_add_box(scene, &origin, &unit, NULL, NULL, &id));
    has_top(1);
    OK(bolide_scene_add_sphere(scene, &origin, 3, NULL, &id));
    has_top(3);
    OK(bolide_scene_add_capsule(scene, &origin, 2, 0.5f, &lying, NULL, &id));
    has_top(0.5f);
    OK(bolide_scene_add_cylinder(scene, &origin, 2, 0.5f, NULL, NULL, &id));
    has_top(2);
    OK(bolide_scene_add_hull(scene, points, 3, &origin, NULL, NULL, &id));
    has_top(1);
    OK(bolide_scene_add_mesh(scene, points, 3, indices, 3, &origin, NULL, NULL, &id));
    has_top(1);
    OK(bolide_scene_add_height_field(scene, 0, heights, 6, 3, &unit, NULL, 0, &corner, NULL, NULL, &id));
    has_top(2);
    OK(bolide_scene_add_circle(scene, &origin, 3, NULL, &id));
    has_top(3);
    OK(bolide_scene_add_segments(scene, outline, 2, 0.25f, &origin, NULL, NULL, &id));
    has_top(1.25f);
    OK(bolide_scene_add_polygon(scene, outline, 3, 0, &origin, NULL, NULL, &id));
    has_top(1);

    plane.normal.y = 0, indices[2] = 3;
    FAILS(bolide_scene_add_plane(scene, &plane, NULL, &id), BOLIDE_INVALID_ARGUMENT, "plane.normal");
    CHECK(id == 0);
    FAILS(bolide_scene_add_box(scene, &origin, &flat, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "half_size.y");
    FAILS(bolide_scene_add_box(scene, &origin, &unit, &none, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "rotation");
    FAILS(bolide_scene_add_sphere(scene, &origin, 2e7f, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "radius");
    FAILS(bolide_scene_add_capsule(scene, &origin, -1, 1, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "half_length");
    FAILS(bolide_scene_add_cylinder(scene, &origin, 1, -1, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "radius");
    FAILS(bolide_scene_add_hull(scene, points, 0, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "count");
    FAILS(bolide_scene_add_mesh(scene, points, 3, indices, 3, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "indices[2] is 3");
    FAILS(bolide_scene_add_mesh(scene, points, 3, indices, 2, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "multiple of 3");
    FAILS(bolide_scene_add_height_field(scene, 0, heights, 6, 4, &unit, NULL, 0, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "rows");
    FAILS(bolide_scene_add_height_field(scene, 0, heights, 6, 3, &flat, NULL, 0, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "scale");
    FAILS(bolide_scene_add_height_field(scene, 0, heights, 6, 3, &unit, &hole, 1, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "holes[0]");
    FAILS(bolide_scene_add_circle(scene, NULL, 1, NULL, NULL), BOLIDE_NULL_POINTER, "center");
    FAILS(bolide_scene_add_segments(scene, outline, 1, 0, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "count");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        points[1].z = outline[1].y = heights[4] = bad_float(i);
        FAILS(bolide_scene_add_mesh(scene, points, 3, NULL, 0, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "vertices[1]");
        FAILS(bolide_scene_add_polygon(scene, outline, 3, 0, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "points[1]");
        FAILS(bolide_scene_add_height_field(scene, 0, heights, 6, 3, &unit, NULL, 0, &origin, NULL, NULL, NULL), BOLIDE_INVALID_ARGUMENT, "heights[4]");
    }
}

static void surfaces(void) {
    const BolideVec3 lower = {0, -1, 0};
    BolideSurface rubber;
    BolideMotion motion;
    OK(bolide_surface_init(&rubber, sizeof rubber, physics.engine));
    rubber.restitution = 1, rubber.restitution_combine = BOLIDE_COMBINE_MAXIMUM;
    OK(bolide_scene_add_box(scene, &origin, &unit, NULL, &rubber, &id));
    OK(bolide_scene_motion(scene, &physics, &ball, &drop, &origin, 2 * sqrtf(2 * 3.9f / 9.81f), &motion));
    NEAR(motion.position.y, 5, 1e-3);
    FAILS(bolide_scene_motion(scene, &physics, &ball, &drop, NULL, 1e6f, &motion), BOLIDE_LIMIT_EXCEEDED, "time");
    motion.position = origin;
    FAILS(bolide_scene_motion(scene, &physics, &ball, &motion, NULL, 1, &motion), BOLIDE_NO_SOLUTION, "inside");
    rubber.flags = BOLIDE_SURFACE_NO_MATERIAL;
    OK(bolide_scene_set_surface(scene, id, &rubber));
    OK(bolide_scene_move(scene, id, &lower, NULL));
    has_top(0);
    FAILS(bolide_scene_move(scene, id, &lower, NULL), BOLIDE_NOT_FOUND, "id is");
    rubber.friction_combine = 7;
    FAILS(bolide_scene_set_surface(scene, id, &rubber), BOLIDE_INVALID_ARGUMENT, "surface.friction_combine");
    FAILS(bolide_surface_init(&rubber, sizeof rubber, 99), BOLIDE_INVALID_ARGUMENT, "engine");
}

static void bodies(void) {
    BolideBody *body, *saved;
    BolideBodyState state, again;
    BolideMotion motion;
    FAILS(bolide_body_new(NULL), BOLIDE_NULL_POINTER, "body");
    OK(bolide_body_new(&body));
    OK(bolide_body_new(&saved));
    OK(bolide_scene_add_box(scene, &origin, &unit, NULL, NULL, &id));
    FAILS(bolide_body_step(body, scene, &state), BOLIDE_NO_SOLUTION, "bolide_body_launch");
    FAILS(bolide_body_launch(body, &physics, &ball, NULL, NULL, 0), BOLIDE_NULL_POINTER, "launch");
    FAILS(bolide_body_copy(saved, NULL), BOLIDE_NULL_POINTER, "source");
    OK(bolide_body_launch(body, &physics, &ball, &drop, &unit, 0));
    state.flags = 0;
    for (int step = 0; step < 240 && !state.flags; step++) {
        OK(bolide_body_copy(saved, body));
        OK(bolide_body_step(body, scene, &state));
    }
    CHECK(state.flags == BOLIDE_BODY_CONTACT && state.contact.surface == id);
    NEAR(state.contact.speed, sqrt(2 * 9.81 * 3.9), 1e-3);
    OK(bolide_body_step(saved, scene, &again));
    SAME(again, state);
    OK(bolide_scene_motion(scene, &physics, &ball, &drop, &unit, state.time, &motion));
    SAME(motion, state.motion);
    bolide_body_free(body), bolide_body_free(saved);
}

void test_scenes(void) {
    OK(bolide_physics_init(&physics, sizeof physics, BOLIDE_ENGINE_IDEAL));
    OK(bolide_ball_init(&ball, sizeof ball, BOLIDE_ENGINE_IDEAL));
    FAILS(bolide_scene_new(NULL), BOLIDE_NULL_POINTER, "scene");
    OK(bolide_scene_new(&scene));
    shapes();
    surfaces();
    bodies();
    bolide_scene_free(scene);
}
