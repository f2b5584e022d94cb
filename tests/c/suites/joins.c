/* The corners of ribbons, tubes, strokes and previews, and bent meshes. */
#include "../harness.h"
#include "scenes/paths.h"

#define INVALID BOLIDE_INVALID_ARGUMENT
enum { ROOM = 4096 };

static const BolideVec3 corner[] = {{0, 0, 0}, {0, 0, 10}, {10, 0, 10}};
static BolidePath *path;
static BolideSampling sampling;
static BolideSweep sweep;
static BolideBend bend;
static BolideMesh mesh, piece;
static BolideVec3 positions[ROOM], normals[ROOM];
static uint32_t indices[ROOM];

static void start(void) {
    OK(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE));
    OK(bolide_sweep_init(&sweep, sizeof sweep));
    OK(bolide_bend_init(&bend, sizeof bend));
    OK(bolide_mesh_init(&mesh, sizeof mesh));
    OK(scene_panel(&piece));
    sweep.start_width = sweep.end_width = 2;
    mesh.positions = positions, mesh.normals = normals, mesh.indices = indices;
    mesh.vertex_capacity = mesh.index_capacity = ROOM;
}

/* The sum of the triangles' areas, so that what is covered twice counts twice. */
static double area(void) {
    double sum = 0;
    for (uint32_t i = 0; i < mesh.index_count; i += 3) {
        const BolideVec3 a = positions[indices[i]], b = positions[indices[i + 1]], c = positions[indices[i + 2]];
        const BolideVec3 u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
        sum += hypot(hypot(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z), u.x * v.y - u.y * v.x) / 2;
    }
    return sum;
}

/* The legs cover 39. A join adds a square, a triangle or a quarter of a circle, as a mitre over its limit does a triangle. */
static void each_join_covers_its_corner_once(void) {
    static const struct { uint32_t join; float limit; double area; } cases[] = {
        {BOLIDE_JOIN_MITER, 0, 1}, {BOLIDE_JOIN_MITER, 1.2f, 0.5}, {BOLIDE_JOIN_BEVEL, 4, 0.5}, {BOLIDE_JOIN_ROUND, 4, 0.785}};
    const BolideVec2 square[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    BolideOutlineMeshOptions stroke;
    BolideTaper taper;
    start();
    OK(bolide_outline_mesh_options_init(&stroke, sizeof stroke));
    OK(bolide_taper_init(&taper, sizeof taper));
    stroke.stroke_width = taper.start_width = taper.end_width = 2;
    for (int i = 0; i < 4; i++) {
        sweep.join = taper.join = stroke.join = cases[i].join;
        sweep.miter_limit = taper.miter_limit = stroke.miter_limit = cases[i].limit;
        OK(bolide_path_ribbon(path, &sampling, &sweep, &mesh));
        NEAR(area(), 39 + cases[i].area, 0.05);
        OK(bolide_preview_ribbon(&taper, corner, 3, &mesh));
        NEAR(area(), 39 + cases[i].area, 0.05);
        OK(bolide_outline_mesh(square, 4, &stroke, &mesh));
        NEAR(area(), 4 * (19 + cases[i].area), 0.2);
    }
    taper.join = stroke.join = 3;
    FAILS(bolide_preview_ribbon(&taper, corner, 3, &mesh), INVALID, "taper.join");
    FAILS(bolide_outline_mesh(square, 4, &stroke, &mesh), INVALID, "options.join");
    taper.join = stroke.join = BOLIDE_JOIN_MITER, taper.miter_limit = stroke.miter_limit = 0.5f;
    FAILS(bolide_preview_ribbon(&taper, corner, 3, &mesh), INVALID, "taper.miter_limit");
    FAILS(bolide_outline_mesh(square, 4, &stroke, &mesh), INVALID, "options.miter_limit");
}

static int normals_lie_along_axes(void) {
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        if (fabs(normals[i].x) + fabs(normals[i].y) + fabs(normals[i].z) > 1.001) return 0;
    }
    return 1;
}

static void the_crease_angle_chooses_hard_edges(void) {
    start();
    sweep.crease_angle = 1.5f;
    OK(bolide_path_extrusion(path, &sampling, &sweep, scene_profile, 6, &mesh));
    CHECK(normals_lie_along_axes());
    sweep.crease_angle = 1.6f;
    OK(bolide_path_extrusion(path, &sampling, &sweep, scene_profile, 6, &mesh));
    CHECK(!normals_lie_along_axes());
}

static void a_piece_is_repeated_or_stretched(void) {
    const uint16_t shorts[] = {7, 8, 9};
    start();
    OK(bolide_path_bend(path, &bend, &piece, &mesh));
    CHECK(mesh.vertex_count == 10 * piece.vertex_count && mesh.index_count == 10 * piece.index_count);
    NEAR(area(), 20, 1e-3);
    CHECK(normals[0].x > 0.999f && normals[mesh.vertex_count - 1].z < -0.999f);
    bend.piece_start = 0.5f, bend.piece_end = 1.5f, bend.start = 2, bend.end = 8;
    OK(bolide_path_bend(path, &bend, &piece, &mesh));
    CHECK(mesh.vertex_count == 6 * piece.vertex_count);
    NEAR(mesh.bounds.min.z, 1.5, 1e-4);

    start();
    bend.mode = BOLIDE_BEND_STRETCH, bend.forward = BOLIDE_FORWARD_MINUS_Z;
    OK(bolide_path_bend(path, &bend, &piece, &mesh));
    CHECK(mesh.vertex_count == 2 * piece.vertex_count && normals[0].x < -0.999f);
    NEAR(positions[0].z, 10, 1e-4);
    bend.corner_angle = 2;
    piece.indices = (void *)shorts, piece.index_count = 3, piece.base_vertex = 7, piece.flags = BOLIDE_MESH_16_BIT_INDICES;
    OK(bolide_path_bend(path, &bend, &piece, &mesh));
    CHECK(mesh.vertex_count == piece.vertex_count && mesh.index_count == 3 && indices[2] == 2);
    mesh.vertex_capacity = 1;
    FAILS(bolide_path_bend(path, &bend, &piece, &mesh), BOLIDE_BUFFER_TOO_SMALL, "vertex_capacity");
    CHECK(mesh.vertex_count == piece.vertex_count);
}

#define SWEEP_REFUSES(field, value)                                                       \
    do {                                                                                  \
        start();                                                                          \
        sweep.field = value;                                                              \
        FAILS(bolide_path_tube(path, &sampling, &sweep, &mesh), INVALID, "sweep." #field); \
    } while (0)

#define BEND_REFUSES(field, value, status, word)                          \
    do {                                                                  \
        start();                                                          \
        field = value;                                                    \
        FAILS(bolide_path_bend(path, &bend, &piece, &mesh), status, word); \
    } while (0)

static void bad_input(void) {
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        BolideVec3 spoilt[SCENE_PANEL_VERTICES] = {{0, 0, 0}, {0, 0, 1}};
        spoilt[2].y = bad_float(i);
        SWEEP_REFUSES(miter_limit, bad_float(i));
        SWEEP_REFUSES(crease_angle, bad_float(i));
        BEND_REFUSES(bend.start, bad_float(i), INVALID, "bend.start");
        BEND_REFUSES(bend.piece_start, bad_float(i), INVALID, "bend.piece_start");
        BEND_REFUSES(bend.corner_angle, bad_float(i), INVALID, "bend.corner_angle");
        BEND_REFUSES(piece.positions, spoilt, INVALID, "piece.positions[2]");
        BEND_REFUSES(piece.normals, spoilt, INVALID, "piece.normals[2]");
    }
    SWEEP_REFUSES(join, 3);
    SWEEP_REFUSES(miter_limit, 0.5f);
    SWEEP_REFUSES(crease_angle, 4);
    SWEEP_REFUSES(reserved, 1);
    BEND_REFUSES(bend.mode, 2, INVALID, "bend.mode");
    BEND_REFUSES(bend.end, -1, INVALID, "bend.end");
    BEND_REFUSES(bend.forward, 3, INVALID, "bend.forward");
    BEND_REFUSES(bend.forward, BOLIDE_FORWARD_X, INVALID, "no length");
    BEND_REFUSES(bend.piece_end, -1, INVALID, "bend.piece_end");
    BEND_REFUSES(bend.piece_end, 1e-9f, BOLIDE_LIMIT_EXCEEDED, "copies");
    BEND_REFUSES(piece.positions, NULL, BOLIDE_NULL_POINTER, "piece.positions");
    BEND_REFUSES(piece.position_stride, 8, INVALID, "piece.position_stride");
    BEND_REFUSES(piece.index_count, 4, INVALID, "piece.index_count");
    BEND_REFUSES(piece.vertex_count, 5, INVALID, "piece.indices[");
    FAILS(bolide_path_bend(path, &bend, NULL, &mesh), BOLIDE_NULL_POINTER, "piece");
    FAILS(bolide_bend_init(NULL, sizeof bend), BOLIDE_NULL_POINTER, "bend");
}

void test_joins(void) {
    OK(bolide_path_new(&path));
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, corner, 3));
    each_join_covers_its_corner_once();
    the_crease_angle_chooses_hard_edges();
    a_piece_is_repeated_or_stretched();
    bad_input();
    bolide_path_free(path);
}
