/* Players who make the same cuts must be left with the same rocks. Users store seeds, so the fine levels must never change. */
#include "meshes.h"
#include "scenes/carving.h"

const uint64_t expected_carving = 0x562a3cbeea476663u;

static ScenePolygons out;

static uint64_t hash_polygons(uint64_t hash, BolideStatus status) {
    return hash_output(hash, status, out.points, out.list.point_count * (uint32_t)sizeof(BolideVec2));
}

uint64_t golden_carving(void) {
    static BolideVec2 outline[BOLIDE_OUTLINE_MAX_POINTS];
    uint64_t hash = HASH_START;
    BolideOutlineMeshOptions options;
    if (start_mesh() || bolide_outline_mesh_options_init(&options, sizeof options)) return 0;
    for (uint32_t preset = 0; preset < 3; preset++) {
        BolideAsteroidStyle style;
        uint32_t count = 0;
        if (bolide_asteroid_style_init(&style, sizeof style, preset)) return 0;
        for (uint32_t lod = BOLIDE_LOD_FINE; lod <= BOLIDE_LOD_FINEST; lod++) {
            const BolideStatus status = bolide_asteroid_outline(&style, 7, lod, outline, BOLIDE_OUTLINE_MAX_POINTS, &count);
            hash = hash_output(hash, status, outline, count * (uint32_t)sizeof *outline);
        }

        if (scene_rock(preset, 7, outline, &count)) return 0;
        for (uint32_t index = 16 * preset; index < 16 * preset + 16; index++) {
            BolideVec2 corners[3];
            BolideCut cut;
            double removed;
            if (scene_cut(index, corners, &cut) || scene_carve(outline, count, &cut, &out, &removed)) return 0;
            hash = hash_output(hash_polygons(hash, BOLIDE_OK), BOLIDE_OK, &removed, sizeof removed);
            count = scene_keep_largest(&out, outline);
        }
        hash = hash_polygons(hash, bolide_outline_rings(outline, count, scene_room(&out)));
        hash = hash_polygons(hash, scene_pieces(outline, count, &out));
        hash = hash_polygons(hash, scene_shatter(outline, count, 1, 8, &out));
        options.plane = preset, options.dome = 1;
        for (uint32_t solid = 0; solid < 2; solid++) {
            options.thickness = (float)solid;
            hash = hash_mesh(hash, bolide_outline_mesh(outline, count, &options, &mesh));
        }
    }
    return hash;
}
