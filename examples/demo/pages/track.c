/* A race track from one closed path: its lanes, kerbs, fence, tunnel and cars. */
#include "../solid.h"
#include <float.h>
#include <math.h>

#define PITCH 0.72
#define WHITE 0xffffffffu
enum { BOXES = 4, ARCH = 11 };
static const float half_width = 4.5f;
static const double tunnel_start = 88, tunnel_end = 128;

static BolidePath *road, *beside;

/* A piece, as a game would have it from its artists. It lies along z. */
static struct {
    BolideVec3 positions[24 * BOXES], normals[24 * BOXES];
    uint32_t colors[24 * BOXES], indices[36 * BOXES];
    BolideMesh mesh;
} piece;

static void start_piece(void) {
    must(bolide_mesh_init(&piece.mesh, sizeof piece.mesh));
    piece.mesh.positions = piece.positions, piece.mesh.normals = piece.normals;
    piece.mesh.colors = piece.colors, piece.mesh.indices = piece.indices;
}

/* Adds a box that is centred on x = 0. Faces with no area are left out, so a box can be a flat patch. */
static void add_box(float width, float bottom, float top, float back, float front, uint32_t color) {
    static const int corners[6] = {0, 1, 2, 2, 1, 3};
    const float ends[2][3] = {{-width / 2, bottom, back}, {width / 2, top, front}};
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2, side = face % 2, u = (axis + 2 - side) % 3, v = (axis + 1 + side) % 3;
        if (ends[0][u] == ends[1][u] || ends[0][v] == ends[1][v]) continue;
        for (int i = 0; i < 6; i++) piece.indices[piece.mesh.index_count++] = piece.mesh.vertex_count + (uint32_t)corners[i];
        for (int i = 0; i < 4; i++) {
            const uint32_t vertex = piece.mesh.vertex_count++;
            float at[3], normal[3] = {0, 0, 0};
            at[axis] = ends[side][axis], at[u] = ends[i % 2][u], at[v] = ends[i / 2][v];
            normal[axis] = side ? 1.0f : -1.0f;
            piece.positions[vertex] = (BolideVec3){at[0], at[1], at[2]};
            piece.normals[vertex] = (BolideVec3){normal[0], normal[1], normal[2]};
            piece.colors[vertex] = color;
        }
    }
}

/* Repeats the piece every `period` along a part of the road, and to one side of it. */
static void lay_piece(float side, double start, double end, float period) {
    BolideMesh mesh = solid_mesh();
    BolideOffset offset;
    BolideBend bend;
    must(bolide_offset_init(&offset, sizeof offset));
    offset.side = side, offset.start = start, offset.end = end;
    must(bolide_path_offset(road, &offset, beside));
    must(bolide_bend_init(&bend, sizeof bend));
    bend.piece_end = period;
    must(bolide_path_bend(beside, &bend, &piece.mesh, &mesh));
    solid_add(&mesh, PITCH);
}

/* A ribbon along the whole road, or with a profile, an extrusion along the tunnel's part. */
static void add_sweep(float width, uint32_t color, const BolideVec2 *profile, uint32_t profile_count) {
    BolideMesh mesh = solid_mesh();
    BolideSampling sampling;
    BolideSweep sweep;
    must(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE));
    must(bolide_sweep_init(&sweep, sizeof sweep));
    sampling.tolerance = 0.04f;
    sweep.start_width = sweep.end_width = width;
    sweep.start_color = sweep.end_color = color;
    sweep.crease_angle = 1;
    if (profile) sampling.start = tunnel_start, sampling.end = tunnel_end, sampling.spacing = 2;
    must(profile ? bolide_path_extrusion(road, &sampling, &sweep, profile, profile_count, &mesh)
                 : bolide_path_ribbon(road, &sampling, &sweep, &mesh));
    solid_add(&mesh, PITCH);
}

static void add_markings(void) {
    start_piece();
    add_box(0.22f, 0, 0, 0, 1.8f, WHITE);
    for (int side = -1; side <= 1; side += 2) lay_piece((float)side * half_width / 3, 0, DBL_MAX, 4);
    start_piece();
    add_box(0.8f, 0, 0, 0, 1.3f, WHITE);
    add_box(0.8f, 0, 0, 1.3f, 2.6f, 0xff5a50f0u);
    for (int side = -1; side <= 1; side += 2) lay_piece((float)side * half_width, 0, DBL_MAX, 2.6f);
}

/* All the way round but for the tunnel. Its post overhangs the rails' start. */
static void add_fence(void) {
    double lap;
    must(bolide_path_length(road, &lap));
    start_piece();
    add_box(0.35f, 0, 2.2f, -0.17f, 0.17f, 0xff54b4ffu);
    add_box(0, 0.7f, 1, 0, 3, 0xff8cd2ffu);
    add_box(0, 1.6f, 1.9f, 0, 3, 0xff8cd2ffu);
    lay_piece(-half_width - 3.2f, tunnel_end, tunnel_start + lap, 3);
}

static void add_tunnel(void) {
    BolideVec2 arch[2 * ARCH];
    for (int i = 0; i < ARCH; i++) {
        const double angle = acos(-1) * i / (ARCH - 1);
        arch[i] = (BolideVec2){(float)(6.4 * cos(angle)), (float)(5.6 * sin(angle))};
        arch[2 * ARCH - 1 - i] = (BolideVec2){(float)(5.5 * cos(angle)), (float)(4.8 * sin(angle))};
    }
    add_sweep(1, 0xffffc259u, arch, 2 * ARCH);
}

static void add_cars(void) {
    static const struct { double distance; int lane; uint32_t color; } cars[] = {
        {14, 1, 0xff62d97fu}, {22, -1, 0xff7871f0u}, {33, 0, 0xff5ae0e6u}, {171, 0, 0xffffa6d2u}, {215, 1, 0xff54b4ffu}};
    for (size_t i = 0; i < sizeof cars / sizeof *cars; i++) {
        start_piece();
        add_box(1.9f, 0, 0.8f, 0, 4, cars[i].color);
        add_box(1.5f, 0.8f, 1.5f, 0.8f, 2.6f, WHITE);
        lay_piece((float)cars[i].lane * half_width * 2 / 3, cars[i].distance, cars[i].distance + 4, 4);
    }
}

void draw_track(void) {
    const BolideVec3 up = {0, 1, 0}, points[] = {{-22, 0, 27}, {10, 0, 29}, {38, 0, 24}, {49, 0, 3}, {41, 0, -21}, {22, 0, -24},
                                                 {8, 0, -3}, {-10, 0, -9}, {-26, 0, -26}, {-46, 0, -17}, {-46, 0, 13}};
    const View view = {495, 250, 8.1};
    must(bolide_path_new(&road));
    must(bolide_path_new(&beside));
    must(bolide_path_set(road, BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_CLOSED, points, sizeof points / sizeof *points));
    must(bolide_path_set_frame_mode(road, BOLIDE_FRAMES_UPRIGHT, &up));
    svg_begin("track", 1000, 480);
    svg_text(20, 28, INK, "One closed path: three lanes, kerbs, a fence and a tunnel");
    add_sweep(2 * half_width, 0xff62504au, NULL, 0);
    solid_draw(view, NULL);
    add_markings();
    solid_draw(view, NULL);
    add_fence();
    add_tunnel();
    add_cars();
    solid_draw(view, NULL);
    svg_end();
    bolide_path_free(road), bolide_path_free(beside);
}
