#include "golden.h"
#include "scenes/rocks.h"

const uint64_t expected_rock_meshes = 0xe80ddf8b02ed8412u;

static SceneMesh out;

static uint64_t hash_mesh(uint64_t hash, BolideStatus status) {
    hash = hash_output(hash, status, out.vertices, out.mesh.vertex_count * (uint32_t)sizeof *out.vertices);
    hash = hash_output(hash, status, out.indices, out.mesh.index_count * 4);
    return hash_output(hash, status, &out.mesh.bounds, sizeof out.mesh.bounds);
}

uint64_t golden_rock_meshes(void) {
    static const BolideVec2 hook[] = {{1, 1}, {1, 4}, {4, 4}, {4, 2}, {3, 2}, {3, 3}, {2, 3}, {2, 1}};
    static BolideBatchRock rocks[SCENE_BELT_ROCKS];
    uint64_t hash = HASH_START;
    BolideOutlineMeshOptions options;
    BolideBatchCamera camera;
    BolideBatch *batch;
    if (bolide_outline_mesh_options_init(&options, sizeof options) || bolide_batch_camera_init(&camera, sizeof camera)) return 0;
    for (uint32_t preset = 0; preset < 3; preset++) {
        BolideAsteroidStyle style;
        BolideLodLimits limits;
        if (bolide_asteroid_style_init(&style, sizeof style, preset)) return 0;
        hash = hash_output(hash, bolide_asteroid_lod_limits(&style, 1, &limits), &limits, sizeof limits);
        for (uint32_t stroked = 0; stroked < 2; stroked++) {
            options.plane = preset;
            options.stroke_width = (float)stroked / 16;
            for (uint32_t lod = BOLIDE_LOD_FULL; lod <= BOLIDE_LOD_DOT; lod++)
                hash = hash_mesh(hash, bolide_asteroid_mesh(&style, 7, lod, &options, scene_mesh(&out)));
            hash = hash_mesh(hash, bolide_outline_mesh(hook, 8, &options, scene_mesh(&out)));
        }
    }

    for (uint32_t i = 0; i < SCENE_BELT_ROCKS; i++) rocks[i] = scene_belt_rock(i);
    if (scene_batch(&batch) || bolide_batch_add_outline(batch, hook, 8, 0, &rocks[410].shape)) hash = 0;
    camera.min.x = camera.min.y = 0;
    camera.max.x = 1200;
    camera.max.y = 200;
    for (uint32_t frame = 0; frame < 6; frame++) {
        camera.pixels_per_unit = 2 - (float)frame / 4;
        camera.stroke_pixels = (float)(frame % 2);
        hash = hash_mesh(hash, bolide_batch_draw(batch, &camera, rocks, SCENE_BELT_ROCKS, scene_mesh(&out)));
    }
    bolide_batch_free(batch);
    return hash;
}
