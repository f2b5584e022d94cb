/* A game as it was written against the header beside it. Neither file may ever change: every later library must
 * run it. It uses each struct that can grow, at this header's size, and what users may have stored. */
#include "bolide.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == BOLIDE_OK)
/* Memory of exactly the old size, with a guard after it. */
#define NEW(Type, name) Type *name = guarded(sizeof(Type))

static struct { unsigned char *memory; size_t size; } blocks[32];
static int block_count, checks;

static void check(int holds, const char *what, int line) {
    checks++;
    if (holds) return;
    printf("line %d: %s; the last error is: %s\n", line, what, bolide_last_error());
    exit(1);
}

static void *guarded(size_t size) {
    blocks[block_count].size = size;
    return blocks[block_count++].memory = memset(malloc(size + 64), 0xa5, size + 64);
}

static uint64_t hash(uint64_t sum, const void *memory, size_t size) {
    for (size_t i = 0; i < size; i++) sum = (sum ^ ((const unsigned char *)memory)[i]) * 0x100000001b3u;
    return sum;
}

static BolideVec3 vertices[4096];
static uint32_t indices[16384];
static BolideMesh *mesh;

static void curves(void) {
    const BolideVec3 corners[] = {{0, 0, 0}, {3, 0, 0}, {3, 0, 4}};
    const BolideTracer tracer = {7, {0, 0, 0}, {0, 0, 50}, {0, 0, 50}, 9, 0xffffffff, 1};
    BolideTracerHead head;
    BolideFrame frames[8];
    BolidePath *path;
    NEW(BolideSampling, sampling);
    NEW(BolideSweep, sweep);
    NEW(BolideTracerStyle, style);
    OK(bolide_path_new(&path));
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, corners, 3));
    OK(bolide_path_even_frames(path, frames, 8));
    CHECK(fabs(frames[5].distance - 5) < 1e-6 && fabs(frames[5].position.z - 2) < 1e-6);
    OK(bolide_sampling_init(sampling, sizeof *sampling, BOLIDE_SAMPLE_SPACING));
    OK(bolide_sweep_init(sweep, sizeof *sweep));
    OK(bolide_path_ribbon(path, sampling, sweep, mesh));
    /* As the changelog says, a corner now has vertices of its own. It was 16. */
    CHECK(mesh->vertex_count == 18 && mesh->index_count == 42);
    bolide_path_free(path);
    OK(bolide_tracer_style_init(style, sizeof *style));
    OK(bolide_tracer_heads(style, &tracer, 1, &head));
    CHECK(head.phase == BOLIDE_TRACER_DONE && head.position.z == 50);
    /* A seed names a curve: these are places along it, in space and then in a plane. */
    for (int i = 0; i < 6; i++) {
        const BolideVec3 on[] = {{-2.5415f, 3.6465f, 11.0564f}, {-1.6349f, 4.7088f, 22.9289f}, {-4.4932f, 2.4858f, 35.15f},
                                 {0, -4.5839f, 10.9485f},       {0, -3.775f, 22.8584f},        {0, 5.1214f, 35.1398f}};
        BolideTracer flying = tracer;
        flying.seed += i % 3 == 2 ? 0xfedcba9876543210u : 0;
        flying.age = 0.2f * (float)(1 + i % 3);
        style->plane_normal.x = i >= 3;
        OK(bolide_tracer_heads(style, &flying, 1, &head));
        CHECK(fabs(head.position.x - on[i].x) + fabs(head.position.y - on[i].y) + fabs(head.position.z - on[i].z) < 1e-3);
    }
}

static void asteroids(void) {
    const BolideVec2 impact = {1, 0};
    const BolideBatchRock rock = {42, {0, 0}, 0, 300, 0xffffffff, 0};
    BolideVec2 outline[BOLIDE_ASTEROID_MAX_POINTS], points[1024];
    uint32_t count = 0, shape, sizes[64];
    BolidePolygons polygons = {points, 1024, 0, sizes, 64, 0};
    BolideBatch *batch;
    uint64_t sum = 1;
    NEW(BolideAsteroidStyle, style);
    NEW(BolideOutlineMeshOptions, look);
    NEW(BolideColliderOptions, rules);
    NEW(BolideBreakOptions, blow);
    NEW(BolideBatchOptions, options);
    NEW(BolideBatchCamera, camera);
    NEW(BolideBatchStats, stats);
    for (uint32_t preset = BOLIDE_ASTEROID_CLASSIC; preset <= BOLIDE_ASTEROID_ROCKY; preset++) {
        OK(bolide_asteroid_style_init(style, sizeof *style, preset));
        for (uint64_t seed = 0; seed < 99; seed++) {
            OK(bolide_asteroid_outline(style, seed << 50 | seed, (uint32_t)(2 - seed % 3), outline, BOLIDE_ASTEROID_MAX_POINTS, &count));
            sum = hash(sum, outline, count * sizeof *outline);
        }
    }
    CHECK(sum == 0xb6936a3c6a7c179bu);
    OK(bolide_outline_mesh_options_init(look, sizeof *look));
    OK(bolide_outline_mesh(outline, count, look, mesh));
    CHECK(mesh->vertex_count == count + 1);
    OK(bolide_collider_options_init(rules, sizeof *rules));
    OK(bolide_outline_convex_pieces(outline, count, rules, &polygons));
    CHECK(polygons.polygon_count > 0 && sizes[0] >= 3 && sizes[0] <= 8);
    OK(bolide_break_options_init(blow, sizeof *blow));
    OK(bolide_outline_shatter(outline, count, &impact, 5, blow, &polygons, NULL));
    CHECK(polygons.polygon_count >= 6 && polygons.polygon_count <= 12);
    OK(bolide_batch_options_init(options, sizeof *options));
    OK(bolide_batch_new(options, &batch));
    OK(bolide_batch_add_style(batch, style, &shape));
    OK(bolide_batch_camera_init(camera, sizeof *camera));
    OK(bolide_batch_draw(batch, camera, &rock, 1, mesh));
    OK(bolide_batch_stats(batch, stats, sizeof *stats));
    CHECK(shape == 0 && stats->full == 1 && stats->culled == 0);
    bolide_batch_free(batch);
}

static void fields(void) {
    static BolideRock rocks[1024];
    static BolideStreamEvent events[1024];
    const BolideRect all = {-3000, -3000, 3000, 3000};
    const BolideSensor sensor = {{0, 0}, 4000, 0, 0, 0};
    BolideField *field;
    BolideStream *stream;
    uint32_t count, seen, unfinished = 1;
    uint64_t sum = 0;
    NEW(BolideFieldOptions, options);
    NEW(BolideLevelInfo, info);
    NEW(BolideStreamOptions, pace);
    OK(bolide_field_options_init(options, sizeof *options));
    options->cache_folder = "tests/fields/sample";
    OK(bolide_field_load("tests/fields/sample/level.xml", options, &field));
    OK(bolide_field_info(field, info, sizeof *info));
    CHECK(info->style_count == 2 && info->sector_size == 1000);
    OK(bolide_field_read_area(field, &all));
    OK(bolide_field_rocks_in_rect(field, &all, 0, rocks, 1024, &count));
    for (uint32_t i = 0; i < count; i++) sum += hash(1, &rocks[i], sizeof *rocks);
    CHECK(sum == 0xafc37f679f7c724au);
    OK(bolide_stream_options_init(pace, sizeof *pace));
    OK(bolide_stream_new(field, pace, &stream));
    for (int update = 0; update < 100; update++) OK(bolide_stream_update(stream, field, &sensor, 1, events, 1024, &seen, &unfinished));
    OK(bolide_stream_rocks(stream, BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, rocks, 1024, &seen));
    CHECK(!unfinished && seen == count);
    bolide_field_free(field);
    bolide_stream_free(stream);
}

static void trajectories(void) {
    const BolideSegment drop = {{0, 1.1f, 0}, 0, {0, 0.1f, 0}, 0.442f};
    const BolideVec3 up = {0, 1, 0};
    BolideMotion launch = {{0, 0, 0}, {0, 0, 0}};
    BolideShot shots[BOLIDE_AIM_MAX_SHOTS];
    BolideLanding landing;
    BolideLeg leg, next;
    BolideVec3 points[2];
    float widths[2];
    uint32_t count;
    NEW(BolidePhysics, physics);
    NEW(BolideAim, aim);
    NEW(BolideThrow, setup);
    NEW(BolideBall, ball);
    NEW(BolideTaper, taper);
    OK(bolide_physics_init(physics, sizeof *physics, BOLIDE_ENGINE_PHYSX));
    OK(bolide_aim_init(aim, sizeof *aim));
    aim->target.position.x = 20;
    CHECK(bolide_aim_at_speed(physics, aim, 5, shots, BOLIDE_AIM_MAX_SHOTS, &count) == BOLIDE_NO_SOLUTION);
    OK(bolide_aim_at_speed(physics, aim, 20, shots, BOLIDE_AIM_MAX_SHOTS, &count));
    launch.velocity = shots[0].velocity;
    OK(bolide_trajectory_points(physics, &launch, shots[0].time, points, 2));
    CHECK(count == 2 && fabs(points[1].x - 20) < 0.002 && fabs(points[1].y) < 0.002);
    OK(bolide_taper_init(taper, sizeof *taper));
    OK(bolide_preview_widths(taper, points, 2, widths));
    CHECK(widths[0] == 0.1f && widths[1] == 0.02f);
    OK(bolide_throw_init(setup, sizeof *setup));
    setup->muzzle.position = (BolideVec3){0.4f, 1.5f, 0.3f};
    OK(bolide_throw_solve(physics, setup, &landing));
    CHECK(fabs(landing.impact.x) < 0.002 && landing.impact.z > 20);
    OK(bolide_ball_init(ball, sizeof *ball, BOLIDE_ENGINE_PHYSX));
    launch = (BolideMotion){drop.start, {0, 0, 0}};
    OK(bolide_leg_first(physics, &launch, 3, &leg));
    OK(bolide_leg_hit(physics, ball, &drop, 1, &up, &leg, &next));
    CHECK(leg.ending == BOLIDE_LEG_BOUNCE && next.launch.velocity.y > 1.8 && next.launch.velocity.y < 2.6);
}

int main(void) {
    CHECK(bolide_version() >= BOLIDE_VERSION);
    mesh = guarded(sizeof *mesh);
    OK(bolide_mesh_init(mesh, sizeof *mesh));
    mesh->positions = vertices, mesh->vertex_capacity = 4096;
    mesh->indices = indices, mesh->index_capacity = 16384;
    curves();
    asteroids();
    fields();
    trajectories();
    for (int i = 0; i < block_count; i++) {
        for (size_t beyond = 0; beyond < 64; beyond++) CHECK(blocks[i].memory[blocks[i].size + beyond] == 0xa5);
        free(blocks[i].memory);
    }
    printf("%d checks passed\n", checks);
    return 0;
}
