/* Joins, edits, fitting, lanes, bent meshes and lightning. A later release may change these bits, but every platform
 * must agree on them. */
#include "meshes.h"
#include "scenes/paths.h"

const uint64_t expected_tracks = 0x26efe71be3af46b9u;

static BolidePath *path, *other;
static uint64_t hash;

static void need(BolideStatus status) { hash = hash_output(hash, status, 0, 0); }
#define ADD(call, output) (hash = hash_output(hash, call, &(output), sizeof(output)))

/* The frames of a path, after the call that changed it. */
static void add_path(BolideStatus status, const BolidePath *changed) {
    BolideFrame frames[24];
    need(status);
    ADD(bolide_path_even_frames(changed, frames, 24), frames);
}

static void add_mesh(BolideStatus status) { hash = hash_mesh(hash, status); }

static void joins(void) {
    const BolideSweepKey keys[] = {{0, 1, 0xffffffffu}, {0.5f, 1, 0xffffffffu}, {0.5f, 2, 0xff0000ffu}, {1, 0.5f, 0xff00ff00u}};
    BolideSampling sampling;
    BolideSweep sweep;
    need(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE));
    need(bolide_sweep_init(&sweep, sizeof sweep));
    need(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, scene_path_points, SCENE_PATH_POINTS));
    sweep.keys = keys, sweep.key_count = 4, sweep.miter_limit = 1.5f, sweep.crease_angle = 1;
    for (sweep.join = BOLIDE_JOIN_MITER; sweep.join <= BOLIDE_JOIN_ROUND; sweep.join++) {
        add_mesh(bolide_path_ribbon(path, &sampling, &sweep, &mesh));
        add_mesh(bolide_path_tube(path, &sampling, &sweep, &mesh));
        add_mesh(bolide_path_extrusion(path, &sampling, &sweep, scene_profile, 6, &mesh));
    }
}

static void edits(void) {
    const BolideKnotData banked = {2, {1, 1, 0}, {1, 2, 3, 4}, 0, 0};
    const BolideVec3 position = {1, 2, 3}, scale = {2, 1, -1};
    const BolideQuat rotation = {0.5f, 0.5f, 0.5f, 0.5f};
    const double distance = 8;
    BolideKnotData data = banked;
    need(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, 0, scene_path_points, SCENE_PATH_POINTS));
    need(bolide_path_set_roll_mode(path, BOLIDE_ROLL_SMOOTH));
    add_path(bolide_path_set_knot_data(path, 2, &banked, 1), path);
    add_path(bolide_path_insert_knot(path, 3, 0), path);
    add_path(bolide_path_remove_knot(path, 4), path);
    add_path(bolide_path_split(path, 13, other), other);
    add_path(bolide_path_reverse(other), other);
    add_path(bolide_path_transform(other, &position, &rotation, &scale), other);
    add_path(bolide_path_join(path, other), path);
    add_path(bolide_path_trim(path, 1, 30), path);
    add_path(bolide_path_append(path, BOLIDE_HANDLES_AUTOMATIC, scene_path_points, 3), path);
    ADD(bolide_path_data_at(path, BOLIDE_WRAP_CLAMP, &distance, 1, &data), data.width);
    ADD(BOLIDE_OK, data.values);
}

/* Along the path that the edits left. */
static void lanes(void) {
    const BolideVec3 point = {1, 2, 3}, up = {0, 0, 1};
    const BolidePathPoint place = {5, 0.5f, 0.25f};
    BolideCrossing crossings[64];
    BolidePathPoint found;
    BolideNearest nearest;
    BolideOffset offset;
    BolideVec3 beside;
    double distances[16];
    uint32_t count = 0;
    need(bolide_offset_init(&offset, sizeof offset));
    offset.side = 0.75f, offset.height = 0.25f, offset.join = BOLIDE_JOIN_ROUND;
    add_path(bolide_path_offset(path, &offset, other), other);
    ADD(bolide_path_to_world(path, &place, 1, &beside), beside);
    ADD(bolide_path_from_world(path, &point, 2, 12, &found), found);
    ADD(bolide_path_nearest_between(path, &point, 2, 12, &nearest), nearest);
    need(bolide_path_crossings(path, other, &up, crossings, 64, &count));
    for (uint32_t i = 0; hash && i < count; i++) ADD(BOLIDE_OK, crossings[i]);
    need(bolide_path_plane_crossings(path, &point, &up, distances, 16, &count));
    for (uint32_t i = 0; hash && i < count; i++) ADD(BOLIDE_OK, distances[i]);
}

/* A panel along a fitted stroke, which has a corner. */
static void bends(void) {
    static BolideVec3 stroke[SCENE_STROKE_POINTS];
    BolideBend bend;
    BolideMesh piece;
    for (int i = 0; i < SCENE_STROKE_POINTS; i++) stroke[i] = scene_stroke(i);
    bolide_path_free(path);
    need(bolide_path_new(&path));
    add_path(bolide_path_fit(path, 0, stroke, SCENE_STROKE_POINTS, SCENE_STROKE_TOLERANCE), path);
    need(bolide_bend_init(&bend, sizeof bend));
    need(scene_panel(&piece));
    add_mesh(bolide_path_bend(path, &bend, &piece, &mesh));
    bend.mode = BOLIDE_BEND_STRETCH, bend.forward = BOLIDE_FORWARD_MINUS_Z;
    add_mesh(bolide_path_bend(path, &bend, &piece, &mesh));
}

static void lightning(void) {
    const BolideTracerGuide guide = {{0, 1, 1}, {0, -1, 0}};
    const BolideTracer tracer = scene_tracer(20);
    BolideTracerStyle style;
    need(bolide_tracer_style_init(&style, sizeof style));
    style.jaggedness = 0.25f;
    add_mesh(bolide_tracer_guided_mesh(&style, &guide, 1, &tracer, 1, &mesh));
}

uint64_t golden_tracks(void) {
    hash = HASH_START;
    need(start_mesh());
    need(bolide_path_new(&path));
    need(bolide_path_new(&other));
    joins();
    edits();
    lanes();
    bends();
    lightning();
    bolide_path_free(path), bolide_path_free(other);
    return hash;
}
