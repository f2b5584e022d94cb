/* A ring in 3D, and a camera inside it. */
#ifndef SCENES_VIEWS_H
#define SCENES_VIEWS_H
#include <bolide.h>

static inline BolideStatus scene_view_field(BolideField **field) {
    static const char level[] = "<level version='2' dimensions='3' seed='7' sector-size='2km'>"
                                "<rocks min-radius='2' max-radius='12' per-km3='20000' max-spin='60'/>"
                                "<style preset='rocky' color='#c0a080'/>"
                                "<ring inner-radius='70AU' outer-radius='90AU' thickness='100'/></level>";
    return bolide_field_load_memory(0, (const uint8_t *)level, sizeof level - 1, 0, 0, 0, field);
}

static inline BolideStatus scene_view_camera(BolideViewCamera *camera) {
    const BolideStatus status = bolide_view_camera_init(camera, sizeof *camera);
    camera->position.x = camera->origin.x = 1.2e13;
    camera->range = 400, camera->height_pixels = 240, camera->own_pixels = 8;
    camera->budget = 100000, camera->max_detail = 3;
    return status;
}
#endif
