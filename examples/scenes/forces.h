#ifndef SCENES_FORCES_H
#define SCENES_FORCES_H
#include <bolide.h>
#include <stddef.h>

enum { SCENE_STILL_AIR, SCENE_WIND, SCENE_EVERY_FORCE, SCENE_WEATHER_COUNT };

/* Adds forces to an engine's defaults. */
static inline BolideStatus scene_weather(BolidePhysics *physics, int weather) {
    const BolideVec3 wind = {-4, 0, 3}, spin = {0, 10, 20};
    const BolideWell well = {{10, 40, -10}, 1000, 5};
    if (weather >= SCENE_WIND) physics->drag = 1.0f / 128, physics->wind = wind;
    if (weather < SCENE_EVERY_FORCE) return BOLIDE_OK;
    physics->lift = 1.0f / 512, physics->spin = spin, physics->spin_damping = 0.5f;
    physics->thrust = 3, physics->thrust_time = 0.5f;
    return bolide_physics_set_wells(physics, &well, 1);
}

/* Surface 1 is the ground. Surface 2 is a wall that is 5 high, from x = 9.5 to 10.5. */
static inline BolideStatus scene_wall(BolideScene **scene) {
    static const BolidePlane ground = {{0, 0, 0}, {0, 1, 0}};
    static const BolideVec3 center = {10, 2.5f, 0}, half_size = {0.5f, 2.5f, 30};
    BolideStatus status = bolide_scene_new(scene);
    if (!status) status = bolide_scene_add_plane(*scene, &ground, NULL, NULL);
    if (!status) status = bolide_scene_add_box(*scene, &center, &half_size, NULL, NULL, NULL);
    return status;
}

static inline BolideStatus scene_aim_over_wall(BolideAim *aim) {
    const BolideVec3 target = {20, 1, 2};
    const BolideStatus status = bolide_aim_init(aim, sizeof *aim);
    aim->muzzle.position.y = 1.5f, aim->target.position = target, aim->max_time = 8;
    return status;
}
#endif
