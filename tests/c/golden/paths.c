/* Paths and meshes. A later release may change these bits, but every platform must agree on them. */
#include "meshes.h"
#include "scenes/paths.h"

const uint64_t expected_paths = 0x8d20bf081d32a70cu;

enum { FRAMES = 400 };
static BolideFrame frames[FRAMES];

static uint64_t hash_path(uint64_t hash, const BolidePath *path) {
    const BolideVec3 origin = {1, 2, 3}, direction = {1, 0, -1};
    BolideVec3 points[100];
    BolideQuat rotations[50];
    BolideNearest nearest;
    BolideBounds bounds;
    BolideSampling sampling;
    BolideSweep sweep;
    uint32_t count = 0;
    hash = hash_output(hash, bolide_path_rough_points(path, points, 100), points, sizeof points);
    hash = hash_output(hash, bolide_path_even_points(path, points, 100), points, sizeof points);
    hash = hash_output(hash, bolide_path_even_frames(path, frames, 50), frames, 50 * sizeof *frames);
    hash = hash_output(hash, bolide_frame_rotations(frames, 50, rotations), rotations, sizeof rotations);
    hash = hash_output(hash, bolide_path_nearest(path, &origin, &nearest), &nearest, sizeof nearest);
    hash = hash_output(hash, bolide_path_nearest_to_ray(path, &origin, &direction, &nearest), &nearest, sizeof nearest);
    hash = hash_output(hash, bolide_path_bounds(path, &bounds), &bounds, sizeof bounds);

    if (bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE) != BOLIDE_OK) return 0;
    if (bolide_path_frames(path, &sampling, frames, FRAMES, &count) != BOLIDE_OK) return 0;
    hash = hash_output(hash, BOLIDE_OK, frames, count * (uint32_t)sizeof *frames);

    if (bolide_sweep_init(&sweep, sizeof sweep) != BOLIDE_OK) return 0;
    sweep.end_width = 0.25f;
    sweep.end_color = 0x204080c0u;
    sweep.tile_length = 2;
    hash = hash_mesh(hash, bolide_path_ribbon(path, &sampling, &sweep, &mesh));
    hash = hash_mesh(hash, bolide_path_tube(path, &sampling, &sweep, &mesh));
    return hash_mesh(hash, bolide_path_extrusion(path, &sampling, &sweep, scene_profile, 6, &mesh));
}

static uint64_t hash_tracer_mesh(uint64_t hash, float plane) {
    static BolideTracer tracers[SCENE_TRACER_COUNT];
    BolideTracerStyle style;
    if (bolide_tracer_style_init(&style, sizeof style) != BOLIDE_OK) return 0;
    style.plane_normal.z = plane;
    for (int i = 0; i < SCENE_TRACER_COUNT; i++) tracers[i] = scene_tracer(i);
    return hash_mesh(hash, bolide_tracer_mesh(&style, tracers, SCENE_TRACER_COUNT, &mesh));
}

uint64_t golden_paths(void) {
    uint64_t hash = HASH_START;
    BolidePath *path;
    if (start_mesh() != BOLIDE_OK || bolide_path_new(&path) != BOLIDE_OK) return 0;
    for (uint32_t kind = 0; kind < 4; kind++) {
        for (uint32_t closed = 0; closed < 2; closed++) {
            const uint32_t count = kind == BOLIDE_PATH_BEZIER_CHAIN && !closed ? 4 : SCENE_PATH_POINTS;
            hash = bolide_path_set(path, kind, closed, scene_path_points, count) == BOLIDE_OK ? hash_path(hash, path) : 0;
        }
    }
    bolide_path_free(path);
    return hash_tracer_mesh(hash_tracer_mesh(hash, 0), 1);
}
