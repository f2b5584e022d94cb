#ifndef SCENES_CARVING_H
#define SCENES_CARVING_H
#include "rocks.h"

/* Cut `index` of an endless series for a rock of radius 2. Its kinds take turns. All its numbers are exact, so every
 * language makes the same. A polygon's points go in `corners`. */
static inline BolideStatus scene_cut(uint32_t index, BolideVec2 corners[3], BolideCut *cut) {
    const BolideVec2 at = {(float)(index * 7 % 23) / 8 - 1.375f, (float)(index * 11 % 19) / 8 - 1.125f};
    const BolideStatus status = bolide_cut_init(cut, sizeof *cut, index % 4);
    cut->from = cut->to = corners[0] = corners[1] = corners[2] = at;
    cut->to.x += 0.75f, cut->to.y += 0.25f;
    corners[1].x += 0.5f, corners[2].y += 0.375f;
    cut->points = corners, cut->point_count = 3;
    cut->radius = cut->kind == BOLIDE_CUT_BLADE ? 0 : 0.125f;
    cut->max_points = 200;
    return status;
}

/* The parts stay in place. */
static inline BolideStatus scene_carve(const BolideVec2 *outline, uint32_t count, const BolideCut *cut, ScenePolygons *parts,
                                       double *removed_area) {
    BolideBreakOptions options;
    const BolideStatus status = bolide_break_options_init(&options, sizeof options);
    if (status != BOLIDE_OK) return status;
    return bolide_outline_carve(outline, count, cut, &options, scene_room(parts), parts->fragments, removed_area);
}

/* Copies the largest part, and returns how many points it has. */
static inline uint32_t scene_keep_largest(const ScenePolygons *parts, BolideVec2 *outline) {
    const uint32_t count = parts->list.polygon_count ? parts->sizes[0] : 0;
    for (uint32_t i = 0; i < count; i++) outline[i] = parts->points[i];
    return count;
}
#endif
