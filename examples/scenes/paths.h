#ifndef SCENES_PATHS_H
#define SCENES_PATHS_H
#include <bolide.h>

enum { SCENE_PATH_POINTS = 6, SCENE_TRACER_COUNT = 40, SCENE_STROKE_POINTS = 600, SCENE_PANEL_VERTICES = 6 };
#define SCENE_STROKE_TOLERANCE 0.25f

static const BolideVec3 scene_path_points[SCENE_PATH_POINTS] = {{0, 0, 0}, {6, 0, 0},  {6, 4, 0},
                                                                {3, 4, 5}, {0, -2, 2}, {-3, 3, 1}};

/* An L, which is concave. */
static const BolideVec2 scene_profile[6] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, -0.125f},
                                            {-0.125f, -0.125f}, {-0.125f, 0.5f}, {-0.5f, 0.5f}};

/* A volley from the origin at five targets. */
static inline BolideTracer scene_tracer(int index) {
    BolideTracer tracer = {0, {0, 0, 0}, {40, 0, 0}, {40, 0, 0}, 0, 0xffffffffu, 1};
    tracer.seed = (uint64_t)index;
    tracer.target.y = tracer.heading.y = (float)(index % 5 * 4 - 8);
    tracer.age = (float)(index + 4) / 56;
    return tracer;
}

/* A shaky hand draws two bends, a corner and a straight line. Every number is exact, so any language gets these bits. */
static inline BolideVec3 scene_stroke(int index) {
    const int along = index < 400 ? index : 400, back = index - along, within = along % 200;
    const int bend = within * (200 - within) * (along < 200 ? 1 : -1);
    const int shake_x = index * index * 7 % 13 - 6, shake_y = index * index * index % 11 - 5;
    const BolideVec3 point = {(float)(along * 192 + back * 128 + shake_x * 80) / 4096, (float)(bend - back * 96 + shake_y * 80) / 4096, 0};
    return point;
}

/* A piece to bend: an upright panel, 1 high and 2 long in z, that faces +x. */
static inline BolideStatus scene_panel(BolideMesh *piece) {
    static BolideVec3 positions[SCENE_PANEL_VERTICES] = {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 1}, {0, 0, 2}, {0, 1, 2}};
    static BolideVec3 normals[SCENE_PANEL_VERTICES] = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}};
    static uint32_t indices[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5};
    const BolideStatus status = bolide_mesh_init(piece, sizeof *piece);
    piece->positions = positions, piece->normals = normals, piece->indices = indices;
    piece->vertex_count = SCENE_PANEL_VERTICES, piece->index_count = 12;
    return status;
}
#endif
