/* A stored seed must give the same rock for good, and players who strike the same blow the same fragments. */
#include "meshes.h"

const uint64_t expected_rocks3d = 0x898c6306f6efd645u;

static BolideVec3 points[256];

/* A mesh of positions only. */
static BolideStatus start_points(BolideMesh *list) {
    const BolideStatus status = bolide_mesh_init(list, sizeof *list);
    list->positions = points;
    list->vertex_capacity = 256;
    return status;
}

static uint64_t hash_fragments(uint64_t hash, const BolideAsteroid3DStyle *style, const BolideVec3 *impact, uint64_t seed) {
    static BolideVec3 corners[240];
    static uint32_t triangles[240];
    static BolideFragment3D fragments[16];
    BolideMesh solid, hulls;
    BolideBreakOptions blow;
    uint32_t count;
    if (start_points(&solid) || start_points(&hulls) || bolide_break_options_init(&blow, sizeof blow)) return 0;
    solid.positions = corners;
    solid.indices = triangles;
    solid.vertex_capacity = solid.index_capacity = 240;
    blow.flags = BOLIDE_BREAK_CENTERED;
    blow.fragment_count = 3;
    if (bolide_asteroid3d_mesh(style, seed, 1, &solid)) return 0;
    if (bolide_mesh_shatter(&solid, impact, seed, &blow, 8, &mesh, &hulls, fragments, 16, &count)) return 0;
    for (const BolideFragment3D *it = fragments; it < fragments + count; it++) {
        hash = hash_output(hash, BOLIDE_OK, &it->measures, sizeof it->measures);
        hash = hash_output(hash, BOLIDE_OK, points + it->hull.first_vertex, it->hull.vertex_count * (uint32_t)sizeof *points);
        for (uint32_t i = 0; i < it->mesh.index_count; i++)
            hash = hash_output(hash, BOLIDE_OK, vertices[indices[it->mesh.first_index + i]], sizeof *points);
    }
    return hash;
}

uint64_t golden_rocks3d(void) {
    static const BolideVec3 origin = {3, 0.125f, -0.25f}, direction = {-1, 0, 0.0625f};
    uint64_t hash = HASH_START;
    if (start_mesh()) return 0;
    /* Enough seeds for every kind of body, and each preset at details 0 to 3. */
    for (uint32_t number = 0; number < 48; number++) {
        const uint64_t seed = number % 3 ? number : ~(uint64_t)number;
        const uint32_t detail = number < 16 ? number / 4 : 1;
        BolideAsteroid3DStyle style;
        BolideSolidMeasures measures;
        BolideAsteroid3DHit hit;
        BolideMesh hull;
        float errors[7];
        uint32_t count;
        if (bolide_asteroid3d_style_init(&style, sizeof style, number % 4) || start_points(&hull)) return 0;
        hash = hash_mesh(hash, bolide_asteroid3d_mesh(&style, seed, detail, &mesh));
        hash = hash_output(hash, bolide_asteroid3d_measure(&style, seed, detail, &measures), &measures, sizeof measures);
        hash = hash_output(hash, bolide_asteroid3d_cast_ray(&style, seed, 6, &origin, &direction, 9, &hit), &hit, sizeof hit);
        if (number % 16 != number / 16 + 1) continue;
        hash = hash_output(hash, bolide_asteroid3d_errors(&style, &seed, 1, errors, 7, &count), errors, sizeof errors);
        if (bolide_asteroid3d_hull(&style, seed, number == 1 ? 64 : 16, &hull)) return 0;
        hash = hash_output(hash, BOLIDE_OK, points, hull.vertex_count * (uint32_t)sizeof *points);
        hash = hash_fragments(hash, &style, &origin, seed);
    }
    return hash;
}
