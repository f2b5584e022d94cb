/* A flight through a ring: each frame's transforms and groups, and the meshes of two of them. */
#include "meshes.h"
#include "scenes/views.h"

const uint64_t expected_views = 0x79ba6e1660bd058bu;

uint64_t golden_views(void) {
    static float floats[12 * 2048];
    static BolideViewGroup groups[128];
    static BolideViewCamera camera;
    BolideField *field = 0;
    BolideView *view = 0;
    uint32_t float_count = 0, group_count = 0, unfinished;
    uint64_t hash = hash_output(HASH_START, scene_view_field(&field), 0, 0);
    hash = hash_output(hash, scene_view_camera(&camera), 0, 0);
    hash = hash_output(hash, bolide_view_new(field, &view), 0, 0);
    hash = hash_output(hash, start_mesh(), 0, 0);
    for (int frame = 1; frame <= 40; frame++) {
        camera.position.x += 4, camera.time = 2.5 * frame;
        hash = hash_output(hash, bolide_view_update(view, field, &camera, &unfinished), 0, 0);
        const BolideStatus status = bolide_view_draw(view, BOLIDE_LAYOUT_ROWS, floats, 12 * 2048, &float_count, groups, 128, &group_count);
        hash = hash_output(hash, status, floats, 4 * float_count);
        hash = hash_output(hash, status, groups, group_count * (uint32_t)sizeof *groups);
        for (uint32_t i = 0; hash && frame % 20 == 0 && i < group_count; i++) hash = hash_mesh(hash, bolide_view_mesh(view, groups[i].mesh, &mesh));
    }
    bolide_view_free(view);
    bolide_field_free(field);
    return hash;
}
