/* Uses each struct that is new or has grown since the release before, at this header's size. */
#include "check.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct { unsigned char *memory; size_t size; } blocks[64];
static int block_count, checks;

void check(int holds, const char *what, const char *file, int line) {
    checks++;
    if (holds) return;
    printf("%s:%d: %s; the last error is: %s\n", file, line, what, bolide_last_error());
    exit(1);
}

void *guarded(size_t size) {
    blocks[block_count].size = size;
    return blocks[block_count++].memory = memset(malloc(size + 64), 0xa5, size + 64);
}

static BolideVec3 vertices[4096];
static uint32_t indices[16384];
static BolideMesh *mesh;

static void curves(void) {
    const BolideVec3 corners[] = {{0, 0, 0}, {30, 0, 0}, {30, 0, 40}};
    const BolideTracer tracer = {7, {0, 0, 0}, {0, 0, 50}, {0, 0, 50}, 0.4f, 0xffffffff, 1};
    BolideVec3 plank[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 10}};
    uint32_t triangle[] = {0, 1, 2};
    BolidePath *path, *lane;
    double length;
    NEW(BolideSampling, sampling);
    NEW(BolideSweep, sweep);
    NEW(BolideOffset, offset);
    NEW(BolideBend, bend);
    NEW(BolideMesh, piece);
    NEW(BolideTracerStyle, style);
    OK(bolide_path_new(&path));
    OK(bolide_path_new(&lane));
    OK(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, corners, 3));
    OK(bolide_sampling_init(sampling, sizeof *sampling, BOLIDE_SAMPLE_TOLERANCE));
    OK(bolide_sweep_init(sweep, sizeof *sweep));
    sweep->join = BOLIDE_JOIN_ROUND, sweep->start_width = sweep->end_width = 2;
    OK(bolide_path_ribbon(path, sampling, sweep, mesh));
    CHECK(fabs(mesh->bounds.max.x - 31) < 1e-4 && fabs(mesh->bounds.min.z + 1) < 1e-4);
    OK(bolide_offset_init(offset, sizeof *offset));
    offset->side = 2;
    OK(bolide_path_offset(path, offset, lane));
    OK(bolide_path_length(lane, &length));
    CHECK(fabs(length - 74) < 0.02);
    OK(bolide_bend_init(bend, sizeof *bend));
    OK(bolide_mesh_init(piece, sizeof *piece));
    piece->positions = plank, piece->indices = triangle, piece->vertex_count = piece->index_count = 3;
    OK(bolide_path_bend(path, bend, piece, mesh));
    CHECK(mesh->index_count == 7 * 3);
    bolide_path_free(path), bolide_path_free(lane);
    OK(bolide_tracer_style_init(style, sizeof *style));
    style->swing = 0, style->jaggedness = 0.1f;
    OK(bolide_tracer_mesh(style, &tracer, 1, mesh));
    CHECK(mesh->bounds.max.x - mesh->bounds.min.x > 0.3f);
}

static void asteroids(void) {
    const BolideVec2 square[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    const BolideBatchRock rock = {42, {0, 0}, 0, 30, 0xffffffff, 0};
    BolideVec2 points[64];
    uint32_t sizes[4], shape;
    BolidePolygons parts = {points, 64, 0, sizes, 4, 0};
    BolideBatch *batch;
    double removed;
    NEW(BolideCut, cut);
    NEW(BolideBreakOptions, blow);
    NEW(BolideOutlineMeshOptions, look);
    NEW(BolideBatchCamera, camera);
    NEW(BolideBatchStats, stats);
    OK(bolide_cut_init(cut, sizeof *cut, BOLIDE_CUT_BLADE));
    OK(bolide_break_options_init(blow, sizeof *blow));
    cut->from = (BolideVec2){3, -1}, cut->to = (BolideVec2){3, 11}, cut->radius = 0.5f, cut->min_thickness = 3;
    OK(bolide_outline_carve(square, 4, cut, blow, &parts, NULL, &removed));
    CHECK(parts.polygon_count == 1 && fabs(removed - 35) < 0.01);
    OK(bolide_outline_mesh_options_init(look, sizeof *look));
    look->dome = 1;
    OK(bolide_outline_mesh(square, 4, look, mesh));
    OK(bolide_batch_new(NULL, &batch));
    OK(bolide_batch_add_outline(batch, square, 4, NULL, &shape));
    OK(bolide_batch_camera_init(camera, sizeof *camera));
    camera->max_new_outlines = 1000;
    OK(bolide_batch_draw(batch, camera, &rock, 1, mesh));
    OK(bolide_batch_stats(batch, stats, sizeof *stats));
    CHECK(stats->culled == 0 && stats->waiting == 0 && mesh->index_count > 0);
    bolide_batch_free(batch);
}

static void fields(void) {
    static float floats[12 * 4096];
    static BolideViewGroup groups[512];
    BolideField *field;
    BolideView *view;
    BolideRockHit hit;
    BolideRockId base;
    uint32_t count, group_count, unfinished = 1;
    NEW(BolideLevelInfo, info);
    NEW(BolideRockCast, cast);
    NEW(BolideViewCamera, camera);
    OK(bolide_field_load("tests/fields/sample2/space/level.xml", NULL, &field));
    OK(bolide_field_info(field, info, sizeof *info));
    CHECK(info->dimensions == 3 && info->style_count == 2);
    OK(bolide_field_find_placed_rocks(field, "base", 0, &base, 1, &count));
    OK(bolide_rock_cast_init(cast, sizeof *cast));
    cast->origin = (BolidePoint3D){500, 500, -900}, cast->direction = (BolidePoint3D){0, 0, 1}, cast->max_distance = 500;
    OK(bolide_field_cast(field, cast, &hit));
    CHECK(memcmp(&hit.id, &base, sizeof base) == 0 && hit.distance > 400);
    OK(bolide_view_camera_init(camera, sizeof *camera));
    OK(bolide_view_new(field, &view));
    for (int update = 0; update < 1000 && unfinished; update++) OK(bolide_view_update(view, field, camera, &unfinished));
    OK(bolide_view_draw(view, BOLIDE_LAYOUT_ROWS, floats, 12 * 4096, &count, groups, 512, &group_count));
    CHECK(!unfinished && count > 0 && count % 12 == 0);
    bolide_view_free(view), bolide_field_free(field);
}

static void trajectories(void) {
    const BolideVec3 floor = {0, -1, 0}, wide = {90, 1, 90}, wall = {10, 2, 0}, thin = {0.2f, 2, 8};
    BolideScene *scene;
    BolideCourse *course;
    BolideGrenadeSearch *search;
    BolideShot shot;
    BolideMotion launch, at;
    BolideCourseEnd end;
    BolideGrenade grenade;
    NEW(BolidePhysics, physics);
    NEW(BolideSurface, surface);
    NEW(BolideBall, ball);
    NEW(BolideAim, aim);
    NEW(BolideShotOptions, wish);
    NEW(BolideCourseOptions, fuse);
    NEW(BolideGrenadeOptions, lob);
    NEW(BolideTaper, taper);
    OK(bolide_physics_init(physics, sizeof *physics, BOLIDE_ENGINE_GODOT_JOLT));
    physics->drag = 0.01f, physics->wind.z = 4;
    OK(bolide_surface_init(surface, sizeof *surface, BOLIDE_ENGINE_GODOT_JOLT));
    OK(bolide_scene_new(&scene));
    OK(bolide_scene_add_box(scene, &floor, &wide, NULL, surface, NULL));
    OK(bolide_scene_add_box(scene, &wall, &thin, NULL, surface, NULL));
    OK(bolide_aim_init(aim, sizeof *aim));
    aim->muzzle.position.y = 1, aim->target.position = (BolideVec3){18, 1, 0}, aim->barrel_length = 0.5f;
    OK(bolide_shot_options_init(wish, sizeof *wish));
    OK(bolide_aim_clear(scene, physics, aim, wish, &shot, NULL));
    OK(bolide_aim_launch(aim, &shot, &launch));
    OK(bolide_ball_init(ball, sizeof *ball, BOLIDE_ENGINE_GODOT_JOLT));
    ball->radius = wish->radius;
    OK(bolide_scene_motion(scene, physics, ball, &launch, NULL, shot.time, &at));
    CHECK(fabs(at.position.x - 18) + fabs(at.position.y - 1) + fabs(at.position.z) < 0.01);
    OK(bolide_course_options_init(fuse, sizeof *fuse));
    fuse->max_contacts = 0;
    OK(bolide_course_new(&course));
    OK(bolide_course_follow(course, scene, physics, ball, &launch, fuse));
    OK(bolide_course_end(course, &end));
    CHECK(end.ending == BOLIDE_LEG_STOP && end.motion.position.x > 18);
    OK(bolide_grenade_options_init(lob, sizeof *lob));
    OK(bolide_grenade_search_new(&search));
    aim->barrel_length = 0, aim->target.position.y = 0.1f;
    OK(bolide_grenade_search_start(search, physics, ball, aim, lob));
    OK(bolide_grenade_search_run(search, scene, 1000, &grenade));
    CHECK(grenade.flags & BOLIDE_GRENADE_NEAR_ENOUGH);
    bolide_grenade_search_free(search), bolide_course_free(course), bolide_scene_free(scene);
    OK(bolide_taper_init(taper, sizeof *taper));
    OK(bolide_preview_ribbon(taper, (BolideVec3[]){floor, wall}, 2, mesh));
    CHECK(mesh->index_count >= 6);
}

int main(int count, char **arguments) {
    CHECK(bolide_version() >= BOLIDE_VERSION);
    mesh = guarded(sizeof *mesh);
    OK(bolide_mesh_init(mesh, sizeof *mesh));
    mesh->positions = vertices, mesh->vertex_capacity = 4096;
    mesh->indices = indices, mesh->index_capacity = 16384;
    curves();
    asteroids();
    fields();
    trajectories();
    stored(count > 1 ? arguments[1] : NULL);
    for (int i = 0; i < block_count; i++) {
        for (size_t beyond = 0; beyond < 64; beyond++) CHECK(blocks[i].memory[blocks[i].size + beyond] == 0xa5);
        free(blocks[i].memory);
    }
    printf("%d checks passed\n", checks);
    return 0;
}
