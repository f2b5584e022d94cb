/* The mesh struct, by way of the meshes that follow a path, and tracers. */
#include "../harness.h"
#include "scenes/paths.h"

static BolidePath *path;
static BolideSampling sampling;
static BolideSweep sweep;
static BolideMesh mesh;
static BolideVec3 positions[200];
static uint32_t indices[600];

static void start(void) {
    OK(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_COUNT));
    OK(bolide_sweep_init(&sweep, sizeof sweep));
    OK(bolide_mesh_init(&mesh, sizeof mesh));
    sampling.count = 3;
    mesh.positions = positions;
    mesh.indices = indices;
    mesh.vertex_capacity = 200;
    mesh.index_capacity = 600;
}

static void sizes(void) {
    start();
    OK(bolide_path_tube(path, &sampling, &sweep, &mesh));
    CHECK(mesh.vertex_count == 3 * 13 + 2 * 12 && mesh.index_count == 2 * 12 * 6 + 2 * 10 * 3);
    OK(bolide_path_extrusion(path, &sampling, &sweep, scene_profile, 6, &mesh));
    CHECK(mesh.vertex_count == 3 * 7 + 2 * 6 && mesh.bounds.max.y == 0.5f && mesh.bounds.max.z == 10);

    positions[5].x = 99;
    mesh.vertex_capacity = 5;
    FAILS(bolide_path_ribbon(path, &sampling, &sweep, &mesh), BOLIDE_BUFFER_TOO_SMALL, "vertex_capacity");
    CHECK(mesh.vertex_count == 6 && mesh.index_count == 12 && positions[5].x == 99);
    mesh.vertex_capacity = 6;
    mesh.index_capacity = indices[11] = 11;
    FAILS(bolide_path_ribbon(path, &sampling, &sweep, &mesh), BOLIDE_BUFFER_TOO_SMALL, "index_capacity");
    CHECK(indices[11] == 11);
    mesh.indices = NULL;
    OK(bolide_path_ribbon(path, &sampling, &sweep, &mesh));
    CHECK(positions[5].x == 0.5f && positions[5].z == 10);
}

static void strides_and_indices(void) {
    struct { float uv[2]; uint32_t mine; uint8_t color[4]; } vertices[6];
    uint16_t shorts[13];
    start();
    OK(bolide_path_ribbon(path, &sampling, &sweep, &mesh));
    memset(vertices, 7, sizeof vertices);
    shorts[12] = 7;
    sweep.end_color = 0x04030201;
    mesh.uvs = vertices[0].uv;
    mesh.colors = vertices[0].color;
    mesh.uv_stride = mesh.color_stride = sizeof *vertices;
    mesh.vertex_capacity = 6;
    mesh.indices = shorts;
    mesh.flags = BOLIDE_MESH_16_BIT_INDICES | BOLIDE_MESH_FLIP_WINDING;
    mesh.base_vertex = 65529;
    OK(bolide_path_ribbon(path, &sampling, &sweep, &mesh));
    CHECK(vertices[5].uv[0] == 1 && vertices[5].mine == 0x07070707 && vertices[5].color[0] == 1 && shorts[12] == 7);
    for (int i = 0; i < 12; i++) CHECK(shorts[i] == 65529 + indices[i - i % 3 + (3 - i % 3) % 3]);
    mesh.base_vertex++;
    FAILS(bolide_path_ribbon(path, &sampling, &sweep, &mesh), BOLIDE_LIMIT_EXCEEDED, "16-bit");
    CHECK(mesh.vertex_count == 0);
}

#define REFUSES(call, owner, field, value, status)                             \
    do {                                                                       \
        start();                                                               \
        owner.field = value;                                                   \
        FAILS(call(path, &sampling, &sweep, &mesh), status, #owner "." #field); \
    } while (0)

static void bad_sweeps(void) {
    const BolideSweepKey keys[] = {{0.5f, 1, 0}, {0.4f, 1, 0}};
    const BolideVec2 dot[] = {{1, 1}, {1, 1}, {1, 1}}, nowhere[] = {{0, 0}, {1, 0}, {0, bad_float(NOT_A_NUMBER)}};
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        REFUSES(bolide_path_ribbon, sweep, start_width, bad_float(i), BOLIDE_INVALID_ARGUMENT);
        REFUSES(bolide_path_tube, sweep, end_width, bad_float(i), BOLIDE_INVALID_ARGUMENT);
        REFUSES(bolide_path_tube, sweep, tile_length, bad_float(i), BOLIDE_INVALID_ARGUMENT);
        REFUSES(bolide_path_tube, sweep, u_offset, bad_float(i), BOLIDE_INVALID_ARGUMENT);
    }
    REFUSES(bolide_path_ribbon, sweep, facing, 3, BOLIDE_INVALID_ARGUMENT);
    REFUSES(bolide_path_ribbon, sweep, flags, 16, BOLIDE_INVALID_ARGUMENT);
    REFUSES(bolide_path_tube, sweep, sides, 2, BOLIDE_INVALID_ARGUMENT);
    REFUSES(bolide_path_ribbon, mesh, position_stride, 8, BOLIDE_INVALID_ARGUMENT);
    REFUSES(bolide_path_ribbon, mesh, position_stride, 14, BOLIDE_INVALID_ARGUMENT);
    REFUSES(bolide_path_ribbon, mesh, positions, (char *)positions + 1, BOLIDE_INVALID_ARGUMENT);
    REFUSES(bolide_path_ribbon, mesh, flags, 4, BOLIDE_INVALID_ARGUMENT);
    start();
    FAILS(bolide_path_extrusion(path, &sampling, &sweep, dot, 2, &mesh), BOLIDE_INVALID_ARGUMENT, "profile_count");
    FAILS(bolide_path_extrusion(path, &sampling, &sweep, dot, 3, &mesh), BOLIDE_INVALID_ARGUMENT, "different points");
    FAILS(bolide_path_extrusion(path, &sampling, &sweep, nowhere, 3, &mesh), BOLIDE_INVALID_ARGUMENT, "profile[2].y");
    FAILS(bolide_path_ribbon(path, &sampling, &sweep, NULL), BOLIDE_NULL_POINTER, "mesh");
    sampling.count = BOLIDE_MAX_COUNT + 1;
    FAILS(bolide_path_tube(path, &sampling, &sweep, &mesh), BOLIDE_LIMIT_EXCEEDED, "sampling.count");
    sampling.count = BOLIDE_MAX_HEAVY_COUNT + 1;
    FAILS(bolide_path_tube(path, &sampling, &sweep, &mesh), BOLIDE_LIMIT_EXCEEDED, "sampling.count");
    sampling.count = BOLIDE_MAX_HEAVY_COUNT;
    sweep.sides = 16;
    FAILS(bolide_path_tube(path, &sampling, &sweep, &mesh), BOLIDE_LIMIT_EXCEEDED, "count of vertices");
    mesh.base_vertex = 0xff000000u;
    FAILS(bolide_path_tube(path, &sampling, &sweep, &mesh), BOLIDE_LIMIT_EXCEEDED, "32-bit");
    sweep.keys = keys;
    sweep.key_count = 2;
    FAILS(bolide_path_ribbon(path, &sampling, &sweep, &mesh), BOLIDE_INVALID_ARGUMENT, "sweep.keys[1].at");
    FAILS(bolide_sweep_init(&sweep, 4), BOLIDE_INVALID_ARGUMENT, "struct_size");
    FAILS(bolide_mesh_init(NULL, sizeof mesh), BOLIDE_NULL_POINTER, "mesh");
}

static void tracers(void) {
    BolideTracer shots[2];
    BolideTracerHead heads[2];
    BolideTracerStyle style;
    BolideCubic curve;
    start();
    OK(bolide_tracer_style_init(&style, sizeof style));
    shots[0] = shots[1] = scene_tracer(2);
    shots[1].age = 9;
    OK(bolide_tracer_curve(&style, shots, &curve));
    SAME(curve.p3, shots[0].target);
    OK(bolide_tracer_heads(&style, shots, 2, heads));
    CHECK(heads[0].phase == BOLIDE_TRACER_FLYING && heads[1].phase == BOLIDE_TRACER_DONE && heads[1].remaining == 0);
    OK(bolide_tracer_mesh(&style, shots, 2, &mesh));
    CHECK(mesh.vertex_count == 132 && mesh.index_count == 384 && indices[383] == 131);
    OK(bolide_tracer_mesh(&style, NULL, 0, &mesh));
    CHECK(mesh.vertex_count == 0 && mesh.bounds.min.x == 0);

    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        shots[1].age = bad_float(i);
        FAILS(bolide_tracer_mesh(&style, shots, 2, &mesh), BOLIDE_INVALID_ARGUMENT, "tracers[1].age");
        shots[1].target.x = bad_float(i);
        FAILS(bolide_tracer_curve(&style, &shots[1], &curve), BOLIDE_INVALID_ARGUMENT, "tracer.target");
        shots[1].target.x = 0;
    }
    style.facing = BOLIDE_FACE_NORMALS;
    FAILS(bolide_tracer_mesh(&style, shots, 1, &mesh), BOLIDE_INVALID_ARGUMENT, "plane_normal");
    style.segments = 128;
    FAILS(bolide_tracer_heads(&style, shots, 1, heads), BOLIDE_INVALID_ARGUMENT, "style.segments");
    FAILS(bolide_tracer_style_init(NULL, sizeof style), BOLIDE_NULL_POINTER, "style");
}

static void guided_tracers(void) {
    BolideTracerGuide guides[2] = {{{0, 0, 3}, {0, -1, 0}}, {{0, 0, 0}, {0, 0, 0}}};
    BolideTracer shots[2];
    BolideTracerHead heads[2], unguided[2];
    BolideTracerStyle style;
    BolideCubic curve;
    start();
    OK(bolide_tracer_style_init(&style, sizeof style));
    shots[0] = shots[1] = scene_tracer(2);
    OK(bolide_tracer_guided_curve(&style, shots, guides, &curve));
    CHECK(curve.p1.z > 1 && curve.p2.y > 1);
    NEAR(fabs(curve.p1.x) + fabs(curve.p1.y) + fabs(curve.p2.x - 40) + fabs(curve.p2.z), 0, 1e-4);
    OK(bolide_tracer_heads(&style, shots, 2, unguided));
    OK(bolide_tracer_guided_heads(&style, guides, 2, shots, 2, heads));
    SAME(heads[1], unguided[1]);
    CHECK(heads[0].position.z > 2);

    /* With no width, the vertices are the line's own points. */
    style.head_width = style.tail_width = 0;
    OK(bolide_tracer_guided_mesh(&style, guides, 2, shots, 2, &mesh));
    const BolideVec3 middle = positions[32];
    style.jaggedness = 0.25f;
    OK(bolide_tracer_guided_mesh(&style, guides, 2, shots, 2, &mesh));
    CHECK(mesh.vertex_count == 132 && fabs(positions[32].x - middle.x) + fabs(positions[32].y - middle.y) > 0.01);
    NEAR(positions[65].z, heads[0].position.z, 1e-3);

    FAILS(bolide_tracer_guided_heads(&style, guides, 1, shots, 2, heads), BOLIDE_INVALID_ARGUMENT, "guide_count");
    FAILS(bolide_tracer_guided_mesh(&style, NULL, 2, shots, 2, &mesh), BOLIDE_NULL_POINTER, "guides");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        BolideTracerStyle odd = style;
        guides[1].arriving.x = odd.flicker = bad_float(i);
        FAILS(bolide_tracer_guided_curve(&style, shots, &guides[1], &curve), BOLIDE_INVALID_ARGUMENT, "guide.arriving");
        FAILS(bolide_tracer_guided_mesh(&style, guides, 2, shots, 2, &mesh), BOLIDE_INVALID_ARGUMENT, "guides[1].arriving");
        FAILS(bolide_tracer_mesh(&odd, shots, 2, &mesh), BOLIDE_INVALID_ARGUMENT, "style.flicker");
    }
    style.jaggedness = 2;
    FAILS(bolide_tracer_mesh(&style, shots, 2, &mesh), BOLIDE_INVALID_ARGUMENT, "style.jaggedness");
}

void test_meshes(void) {
    const BolideVec3 ends[] = {{0, 0, 0}, {0, 0, 10}};
    OK(bolide_path_new(&path));
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, ends, 2));
    sizes();
    strides_and_indices();
    bad_sweeps();
    tracers();
    guided_tracers();
    bolide_path_free(path);
}
