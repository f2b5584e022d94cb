/* Throwing grenades off a tower, from the right hand, so that they land straight ahead, with a line to where they go off. */
#include "game.h"

#define FUSE 5.0f

static Head head = {{0, 4.7f, 0}, 0.4f, -0.12f};
static float speed = 8;
static BolidePhysics physics;
static BolideBall ball;
static BolideScene *scene;
static BolideCourse *course;
static BolideLeg legs[512];
static BolideContact contacts[COUNT(legs)];
static uint32_t leg_count, contact_count;
static struct { BolideBody *body; BolideBodyState state; float age; bool is_thrown; } grenade;

static void start(void) {
    MUST(bolide_physics_init(&physics, sizeof physics, BOLIDE_ENGINE_PHYSX));
    physics.damping = 0.1f;
    MUST(bolide_ball_init(&ball, sizeof ball, BOLIDE_ENGINE_PHYSX));
    ball.restitution = 0.65f;
    ball.friction = 0.1f;
    scene = yard_scene();
    MUST(bolide_course_new(&course));
    MUST(bolide_body_new(&grenade.body));
}

static void aim(void) {
    const float ahead_x = sinf(head.yaw), ahead_z = cosf(head.yaw);
    BolideThrow setup;
    BolideCourseOptions options;
    MUST(bolide_throw_init(&setup, sizeof setup));
    setup.forward = (BolideVec3){ahead_x, 0, ahead_z};
    setup.eye = head.eye;
    setup.pitch = head.pitch;
    setup.speed = speed;
    setup.muzzle.position = (BolideVec3){0.55f * ahead_z + 0.7f * ahead_x, head.eye.y - 0.4f, 0.7f * ahead_z - 0.55f * ahead_x};
    MUST(bolide_course_options_init(&options, sizeof options));
    options.fuse_time = FUSE;
    MUST(bolide_course_throw(course, scene, &physics, &ball, &setup, &options));
    MUST(bolide_course_legs(course, legs, COUNT(legs), &leg_count));
    MUST(bolide_course_contacts(course, contacts, COUNT(contacts), &contact_count));
}

/* A game with an engine can give the launch to a rigid body. This one lets the library fly the grenade. */
static void throw_grenade(void) {
    const BolideVec3 impact = legs[0].end.position;
    MUST(bolide_body_launch(grenade.body, &physics, &ball, &legs[0].launch, NULL, FUSE));
    grenade.state = (BolideBodyState){.motion = legs[0].launch};
    grenade.age = 0, grenade.is_thrown = true;
    printf("thrown: %u bounces, %.4f m off the forward line\n", contact_count, fabsf(impact.x * cosf(head.yaw) - impact.z * sinf(head.yaw)));
}

void grenades_update(const Input *input) {
    if (!scene) start();
    head.yaw += input->move.x * input->seconds;
    head.pitch = SDL_clamp(head.pitch + 0.6f * input->move.y * input->seconds, -0.9f, 0.3f);
    speed = SDL_clamp(speed - input->zoom, 4, 22);
    aim();
    grenade.age += input->seconds;
    while (grenade.is_thrown && grenade.state.time < grenade.age && !(grenade.state.flags & BOLIDE_BODY_FUSE_ENDED))
        MUST(bolide_body_step(grenade.body, scene, &grenade.state));
    if (input->fire && (!grenade.is_thrown || grenade.age > 0.5f)) throw_grenade();
}

static void draw_preview(void) {
    static BolideVec3 points[2048];
    BolideSampling sampling;
    BolideTaper taper;
    BolideMesh mesh = screen_mesh();
    uint32_t count;
    MUST(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE));
    sampling.tolerance = 0.002f;
    MUST(bolide_preview_points(&physics, legs, leg_count, &sampling, points, COUNT(points), &count));

    /* Tapered after it is projected, the line narrows evenly on the screen. It ends where it passes behind the eye. */
    for (uint32_t i = 0; i < count; i++) {
        points[i] = yard_project(&head, points[i]);
        if (points[i].z < 0.1f) count = i;
        points[i].z = 0;
    }
    MUST(bolide_taper_init(&taper, sizeof taper));
    taper.camera = (BolideVec3){0, 0, 1};
    taper.start_width = 11, taper.start_color = RGBA(90, 220, 255, 170);
    taper.end_width = 2, taper.end_color = RGBA(255, 230, 140, 255);
    MUST(bolide_preview_ribbon(&taper, points, count, &mesh));
    screen_draw(&mesh, PLAIN);
}

static void glow_at(BolideVec3 place, float radius, uint32_t color) {
    const BolideVec3 pixel = yard_project(&head, place);
    if (pixel.z > 0.1f) screen_glow((BolideVec2){pixel.x, pixel.y}, radius * HEIGHT / pixel.z, color);
}

void grenades_draw(void) {
    yard_draw(&head);
    draw_preview();
    for (uint32_t i = 0; i < contact_count; i++) glow_at(contacts[i].position, 0.4f, RGBA(255, 200, 110, 255));
    if (leg_count > 0) glow_at(legs[leg_count - 1].end.position, 1, RGBA(255, 120, 200, 255));
    if (!grenade.is_thrown) return;
    const float blast = grenade.age - FUSE;
    const BolideVec3 place = grenade.state.motion.position;
    if (blast < 0) glow_at(place, 0.7f, RGBA(255, 90, 40, 255)), glow_at(place, 0.3f, RGBA(255, 255, 255, 255));
    else if (blast < 0.5f) glow_at(place, 2 + 12 * blast, shade(RGBA(255, 170, 70, 255), 1, 1 - 2 * blast));
}
