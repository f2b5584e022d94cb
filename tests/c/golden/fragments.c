/* Players who strike the same blow must get the same fragments and colliders. */
#include "golden.h"
#include "scenes/rocks.h"

const uint64_t expected_fragments = 0x71489a2ff45b51c1u;

static uint64_t hash_polygons(uint64_t hash, BolideStatus status, const ScenePolygons *polygons, int with_fragments) {
    for (uint32_t i = 0, first = 0; i < polygons->list.polygon_count; first += polygons->sizes[i++]) {
        hash = hash_output(hash, status, polygons->points + first, polygons->sizes[i] * (uint32_t)sizeof(BolideVec2));
        if (with_fragments) hash = hash_output(hash, status, &polygons->fragments[i], sizeof(BolideFragment));
    }
    return status == BOLIDE_OK ? hash : 0;
}

uint64_t golden_fragments(void) {
    static ScenePolygons out;
    static BolideVec2 outline[SCENE_MAX_POINTS];
    static const BolideVec2 centre = {0, 0};
    uint64_t hash = HASH_START;
    for (uint32_t seed = 1; seed <= 30; seed++) {
        uint32_t count, corners;
        if (scene_rock(seed % 3, seed, outline, &count)) return 0;
        for (uint32_t generation = 0; generation < 5 && hash != 0; generation++) {
            BolideOutlineMeasures measures;
            BolideOutlineHit hit;
            hash = hash_output(hash, bolide_outline_measure(outline, count, &measures), &measures, sizeof measures);
            hash = hash_output(hash, bolide_outline_cast_ray(outline, count, &centre, &measures.max, 9, &hit), &hit, sizeof hit);
            const BolideStatus status = bolide_outline_convex_hull(outline, count, out.points, SCENE_MAX_POINTS, &corners);
            hash = hash_output(hash, status, out.points, corners * (uint32_t)sizeof(BolideVec2));
            hash = hash_polygons(hash, scene_pieces(outline, count, &out), &out, 0);
            hash = hash_polygons(hash, scene_slice(outline, count, outline[0], outline[count / 2], &out), &out, 1);
            hash = hash_polygons(hash, scene_shatter(outline, count, seed, 8 - generation, &out), &out, 1);
            count = out.sizes[1];
            for (uint32_t i = 0; i < count; i++) outline[i] = out.points[out.sizes[0] + i];
        }
    }
    return hash;
}
