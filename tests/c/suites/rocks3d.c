#include "../harness.h"

enum { ROOM = 2048 };
static const BolideVec3 zero = {0, 0, 0}, right = {2, 0, 0}, far_left = {-9, 0, 0};
static BolideAsteroid3DStyle style;
static BolideVec3 positions[3][ROOM];
static uint32_t indices[3][ROOM];

static BolideMesh room(int which) {
    BolideMesh mesh;
    OK(bolide_mesh_init(&mesh, sizeof mesh));
    mesh.positions = positions[which];
    mesh.indices = indices[which];
    mesh.vertex_capacity = mesh.index_capacity = ROOM;
    return mesh;
}

/* Every call that takes a style must name its bad field. */
static void refused(const BolideAsteroid3DStyle *bad, BolideStatus status, const char *why) {
    BolideMesh mesh = room(0);
    BolideSolidMeasures measures;
    BolideAsteroid3DHit hit;
    float errors[7];
    uint32_t number;
    FAILS(bolide_asteroid3d_mesh(bad, 1, 0, &mesh), status, why);
    FAILS(bolide_asteroid3d_hull(bad, 1, 8, &mesh), status, why);
    FAILS(bolide_asteroid3d_errors(bad, NULL, 0, errors, 7, &number), status, why);
    FAILS(bolide_asteroid3d_measure(bad, 1, 0, &measures), status, why);
    FAILS(bolide_asteroid3d_contains(bad, 1, 0, &zero, &number), status, why);
    FAILS(bolide_asteroid3d_cast_ray(bad, 1, 0, &zero, &right, 1, &hit), status, why);
}

#define REFUSED(field, value)                                           \
    do {                                                                \
        BolideAsteroid3DStyle bad = style;                              \
        bad.field = value;                                              \
        refused(&bad, BOLIDE_INVALID_ARGUMENT, "style." #field " is "); \
    } while (0)

static void styles(void) {
    FAILS(bolide_asteroid3d_style_init(&style, sizeof style, 4), BOLIDE_INVALID_ARGUMENT, "preset is 4");
    OK(bolide_asteroid3d_style_init(&style, sizeof style, BOLIDE_ASTEROID3D_ROCKY));
    refused(NULL, BOLIDE_NULL_POINTER, "style");
    REFUSED(generator, 2);
    REFUSED(radius, 0);
    REFUSED(min_aspect, 0.5f);
    REFUSED(max_aspect, 1);
    REFUSED(lumps, bad_float(NOT_A_NUMBER));
    REFUSED(two_lobes, 1.5f);
    REFUSED(equator, -1);
    REFUSED(cuts, 25);
    REFUSED(cut_depth, 0.7f);
    REFUSED(sharpness, 2);
    REFUSED(craters, 65);
    REFUSED(crater_size, 0);
    REFUSED(crater_depth, 2);
    REFUSED(boulders, 2);
    REFUSED(ridges, 2);
    REFUSED(grain, bad_float(INFINITE_FLOAT));
    REFUSED(darkening, 2);
    REFUSED(facets, 4);
    REFUSED(flat, 2);
}

static void meshes(void) {
    const uint64_t seed = 5;
    float errors[7];
    uint32_t count;
    BolideMesh mesh;
    OK(bolide_mesh_init(&mesh, sizeof mesh));
    FAILS(bolide_asteroid3d_mesh(&style, seed, 6, &mesh), BOLIDE_BUFFER_TOO_SMALL, "needs 42250 and 245760");
    FAILS(bolide_asteroid3d_mesh(&style, seed, 7, &mesh), BOLIDE_INVALID_ARGUMENT, "detail is 7");
    mesh = room(0);
    OK(bolide_asteroid3d_mesh(&style, seed, 2, &mesh));
    CHECK(mesh.vertex_count == 250 && mesh.index_count == 960 && mesh.bounds.min.x < 0 && mesh.bounds.max.x <= 1);
    FAILS(bolide_asteroid3d_hull(&style, seed, 3, &mesh), BOLIDE_INVALID_ARGUMENT, "max_points is 3");
    OK(bolide_asteroid3d_hull(&style, seed, 10, &mesh));
    CHECK(mesh.vertex_count == 10 && mesh.index_count == 48);
    FAILS(bolide_asteroid3d_errors(&style, &seed, 1, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "room for 7");
    FAILS(bolide_asteroid3d_errors(&style, &seed, 257, errors, 7, &count), BOLIDE_LIMIT_EXCEEDED, "the most is 256");
    OK(bolide_asteroid3d_errors(&style, &seed, 1, errors, 7, &count));
    CHECK(count == 7 && errors[0] > errors[3] && errors[5] > 0 && errors[6] == 0);
}

static void queries(void) {
    BolideSolidMeasures one, two;
    BolideAsteroid3DHit hit;
    uint32_t inside;
    OK(bolide_asteroid3d_measure(&style, 5, 3, &one));
    style.radius = 2;
    OK(bolide_asteroid3d_measure(&style, 5, 3, &two));
    CHECK(two.volume == 8 * one.volume && two.inertia.x == 4 * one.inertia.x && two.radius > 1.5f && two.radius <= 2);
    OK(bolide_asteroid3d_cast_ray(&style, 5, 6, &far_left, &right, bad_float(INFINITE_FLOAT), &hit));
    CHECK(hit.distance > 7 && hit.distance < 9 && hit.normal.x < 0 && hit.point.y == 0);
    FAILS(bolide_asteroid3d_cast_ray(&style, 5, 6, &far_left, &right, hit.distance - 0.01f, &hit), BOLIDE_NOT_FOUND, "misses");
    FAILS(bolide_asteroid3d_cast_ray(&style, 5, 6, &far_left, &zero, 9, &hit), BOLIDE_INVALID_ARGUMENT, "direction");
    OK(bolide_asteroid3d_contains(&style, 5, 6, &zero, &inside));
    CHECK(inside == 1);
    OK(bolide_asteroid3d_contains(&style, 5, 6, &right, &inside));
    CHECK(inside == 0);
}

static void fragments(void) {
    BolideMesh solid = room(0), pieces = room(1), hulls = room(2);
    BolideSolidMeasures whole;
    BolideBreakOptions blow;
    BolideFragment3D made[8];
    uint32_t count;
    OK(bolide_break_options_init(&blow, sizeof blow));
    blow.fragment_count = 3;
    OK(bolide_asteroid3d_mesh(&style, 5, 0, &solid));
    OK(bolide_asteroid3d_measure(&style, 5, 0, &whole));
    OK(bolide_mesh_shatter(&solid, &right, 1, &blow, 8, &pieces, &hulls, made, 8, &count));
    CHECK(count == 3 && made[2].mesh.first_index + made[2].mesh.index_count == pieces.index_count && made[0].hull.vertex_count == 8);
    NEAR(made[0].measures.volume + made[1].measures.volume + made[2].measures.volume, whole.volume, 1e-5);

    /* One short output tells all three sizes. */
    const uint32_t vertices = pieces.vertex_count, hull_vertices = hulls.vertex_count;
    hulls.vertex_capacity = 5;
    FAILS(bolide_mesh_shatter(&solid, &right, 1, &blow, 8, &pieces, &hulls, made, 8, &count), BOLIDE_BUFFER_TOO_SMALL, "hulls.vertex_capacity");
    CHECK(count == 3 && pieces.vertex_count == vertices && hulls.vertex_count == hull_vertices);
    FAILS(bolide_mesh_shatter(&solid, &right, 1, &blow, 3, &pieces, &hulls, made, 8, &count), BOLIDE_INVALID_ARGUMENT, "hull_points is 3");
    solid.index_count -= 3;
    FAILS(bolide_mesh_shatter(&solid, &right, 1, &blow, 0, &pieces, NULL, made, 8, &count), BOLIDE_INVALID_ARGUMENT, "solid is not closed");
    solid.index_count = 0, solid.indices = NULL;
    FAILS(bolide_mesh_shatter(&solid, &right, 1, &blow, 0, &pieces, NULL, made, 8, &count), BOLIDE_INVALID_ARGUMENT, "solid has no volume");
    CHECK(count == 0 && pieces.vertex_count == 0);
}

void test_rocks3d(void) {
    styles();
    meshes();
    queries();
    fragments();
}
