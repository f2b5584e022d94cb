/* Threads share const handles, in every call that takes one. Each must get the bytes that one thread gets alone,
 * and keep its own last error. */
#include "../host.h"
#include "scenes/fields.h"
#include "scenes/forces.h"
#include "scenes/levels.h"
#include "scenes/paths.h"
#include "scenes/rocks.h"
#include "scenes/rolls.h"
#include "scenes/space.h"
#include "scenes/views.h"
#include <pthread.h>

enum { THREADS = 8, ROUNDS = 100, VARIANTS = 16, FEW = 16, ROOM = 2048 };

static BolidePath *path, *trail;
static BolideField *field, *belts;
static BolideStream *stream;
static BolideField *belt;
static BolideStream *pilot;
static BolideField *ring;
static BolideView *view;
static BolideBatch *batch;
static BolideScene *scene, *wall;
static BolideCourse *course;
static BolideBody *body;
static BolidePhysics physics;
static BolideBall ball;
static BolideThrow setup;
static BolideCourseOptions options;
static uint64_t expected[VARIANTS];
static pthread_barrier_t together;

/* Each output is zeroed first, so that its unused end hashes alike. */
#define HASH(call, output) \
    (memset(&(output), 0, sizeof(output)), REQUIRE(hash = hash_output(hash, call, &(output), sizeof(output))))

static uint64_t use_path(uint64_t hash, int variant) {
    const BolideVec3 point = {(float)variant, 1, 2}, direction = {1, -2, 0.5f};
    const double distances[2] = {variant, 100.0 - variant};
    BolideVec3 points[ROOM];
    BolideFrame frames[ROOM / 8];
    BolideKnot knots[FEW];
    BolideBounds bounds;
    BolideNearest nearest;
    BolideSampling sampling;
    BolideSweep sweep;
    BolideMesh mesh;
    double number;
    uint32_t count;
    MUST(bolide_sampling_init(&sampling, sizeof sampling, (uint32_t)variant % 4));
    MUST(bolide_sweep_init(&sweep, sizeof sweep));
    MUST(bolide_mesh_init(&mesh, sizeof mesh));
    mesh.positions = points, mesh.vertex_capacity = ROOM;
    HASH(bolide_path_frames_at(path, BOLIDE_WRAP_LOOP, distances, 2, frames), frames);
    HASH(bolide_path_points_at(path, BOLIDE_WRAP_LOOP, distances, 2, points), points);
    HASH(bolide_path_knot(path, (uint32_t)variant % SCENE_PATH_POINTS, knots), knots);
    HASH(bolide_path_knots(path, knots, FEW, &count), knots);
    HASH(bolide_path_length(path, &number), number);
    HASH(bolide_path_bounds(path, &bounds), bounds);
    HASH(bolide_path_parameter(path, variant, &number), number);
    HASH(bolide_path_distance(path, variant / 4.0, &number), number);
    HASH(bolide_path_nearest(path, &point, &nearest), nearest);
    HASH(bolide_path_nearest_to_ray(path, &point, &direction, &nearest), nearest);
    HASH(bolide_path_even_points(path, points, 50 + (uint32_t)variant), points);
    HASH(bolide_path_rough_points(path, points, 50 + (uint32_t)variant), points);
    HASH(bolide_path_even_frames(path, frames, 50 + (uint32_t)variant), frames);
    HASH(bolide_path_points(path, &sampling, points, ROOM, &count), points);
    HASH(bolide_path_frames(path, &sampling, frames, ROOM / 8, &count), frames);
    HASH(bolide_path_ribbon(path, &sampling, &sweep, &mesh), points);
    HASH(bolide_path_tube(path, &sampling, &sweep, &mesh), points);
    HASH(bolide_path_extrusion(path, &sampling, &sweep, scene_profile, 6, &mesh), points);
    return hash;
}

/* Paths of the thread's own are made from the shared ones. */
static uint64_t use_lanes(uint64_t hash, int variant) {
    const BolideVec3 point = {(float)variant / 4, 1, 2}, direction = {1, -2, 0.5f};
    const BolidePathPoint place = {variant, 0.5f, 0.25f};
    BolideVec3 points[ROOM / 4];
    BolideKnotData data[FEW];
    BolideCrossing crossings[FEW];
    BolidePathPoint found;
    BolidePathInfo info;
    BolideNearest nearest;
    BolideOffset offset;
    BolideBend bend;
    BolideMesh piece, mesh;
    BolidePath *own;
    double distances[FEW];
    uint32_t count;
    MUST(bolide_offset_init(&offset, sizeof offset));
    MUST(bolide_bend_init(&bend, sizeof bend));
    MUST(bolide_mesh_init(&mesh, sizeof mesh));
    MUST(scene_panel(&piece));
    MUST(bolide_path_new(&own));
    mesh.positions = points, mesh.vertex_capacity = ROOM / 4;
    offset.side = (float)variant / 16, bend.start = variant;
    HASH(bolide_path_to_world(trail, &place, 1, points), points);
    HASH(bolide_path_from_world(trail, &point, 0, 5 + variant, &found), found);
    HASH(bolide_path_nearest_between(trail, &point, variant, 20, &nearest), nearest);
    HASH(bolide_path_info(trail, &info), info);
    HASH(bolide_path_knot_data(trail, data, FEW, &count), data);
    HASH(bolide_path_data_at(trail, BOLIDE_WRAP_LOOP, &place.distance, 1, data), data);
    HASH(bolide_path_plane_crossings(trail, &point, &direction, distances, FEW, &count), distances);
    HASH(bolide_path_bend(trail, &bend, &piece, &mesh), points);
    MUST(bolide_path_offset(trail, &offset, own));
    HASH(bolide_path_crossings(path, own, &direction, crossings, FEW, &count), crossings);
    HASH(bolide_path_crossings(own, path, &direction, crossings, FEW, &count), crossings);
    MUST(bolide_path_copy(own, trail));
    MUST(bolide_path_join(own, trail));
    HASH(bolide_path_even_points(own, points, 50 + (uint32_t)variant), points);
    bolide_path_free(own);
    return hash;
}

static uint64_t use_field(uint64_t hash, int variant) {
    const BolidePoint point = {-3000 + 50 * variant, 3000}, direction = {1, -2};
    const BolideRect area = {point.x, point.y, point.x + 900, point.y + 900};
    const BolideSector sector = {-2, 1};
    BolideRock rocks[256], rock;
    BolidePoint dots[256];
    BolideVec2 outline[BOLIDE_ASTEROID_MAX_POINTS];
    BolideSector sectors[FEW];
    BolideLevelInfo info;
    BolideAsteroidStyle style;
    BolideCursor cursor, next;
    uint8_t file[4096];
    uint64_t checksum;
    double number = 0;
    uint32_t count;
    HASH(bolide_field_dots(field, &area, &number, dots, 256, &count), dots);
    HASH(bolide_field_pan_dots(field, &area, &point, 1, &area, &number, dots, 256, &count), dots);
    HASH(bolide_field_info(field, &info, sizeof info), info);
    HASH(bolide_field_style(field, (uint32_t)variant % 2, &style, sizeof style), style);
    HASH(bolide_field_rocks_in_rect(field, &area, 0, rocks, 256, &count), rocks);
    HASH(bolide_field_rocks_in_circle(field, &point, 500, 0, rocks, 256, &count), rocks);
    HASH(bolide_field_rocks_in_sector(field, &sector, 0, rocks, 256, &count), rocks);
    HASH(bolide_field_rock(field, &rocks[variant].id, &rock), rock);
    HASH(bolide_field_rock_outline(field, &rock, BOLIDE_LOD_FULL, variant, outline, BOLIDE_ASTEROID_MAX_POINTS, &count), outline);
    HASH(bolide_field_nearest_rock(field, &point, 1e4, 0, &rock, &number), rock);
    HASH(bolide_field_cast_ray(field, &point, &direction, 1e14, 0, &rock, &number), rock);
    HASH(bolide_field_density(field, &point, &number), number);
    HASH(bolide_field_sector_bytes(field, &sector, file, sizeof file, &count), file);
    HASH(bolide_field_unsaved_sectors(field, sectors, FEW, &count), sectors);
    HASH(bolide_field_pending_sectors(field, &area, sectors, FEW, &count), count);
    HASH(bolide_field_rock_sector(field, &rock.id, sectors), sectors);
    HASH(bolide_field_orphans(field, NULL, 0, &count), count);
    HASH(bolide_field_manifest_bytes(field, file, sizeof file, &count), file);
    HASH(bolide_field_cursor(field, &cursor), cursor);
    HASH(bolide_field_changes(field, &cursor, NULL, &next, file, sizeof file, &count), file);
    HASH(bolide_field_sector_checksum(field, &sector, &checksum), checksum);
    return hash;
}

static uint64_t use_level(uint64_t hash, int variant) {
    BolideAsteroid3DStyle style;
    BolideVolume sphere;
    BolidePoint3D dots[FEW];
    BolideRockId id;
    double rocks_per_dot = 0;
    uint32_t number, count;
    MUST(bolide_volume_init(&sphere, sizeof sphere, BOLIDE_VOLUME_SPHERE));
    sphere.radius = 500 + 20 * variant;
    HASH(bolide_field_dots_3d(belts, &sphere, &rocks_per_dot, dots, FEW, &count), dots);
    HASH(bolide_field_style_3d(belts, (uint32_t)variant % 2, &style, sizeof style), style);
    HASH(bolide_field_style_color(belts, (uint32_t)variant % 2, &number), number);
    HASH(bolide_field_find_styles(belts, "ice", 0, &number, 1, &count), number);
    HASH(bolide_field_find_placed_rocks(belts, "base", 0, &id, 1, &count), id);
    return hash;
}

/* The rock that the game has added is carved. */
static uint64_t use_mine(uint64_t hash, int variant) {
    const BolidePoint origin = {-3000, 3100};
    BolideRockCast cast;
    BolideRockHit hit;
    BolideRock rock;
    BolideUvCircle circle;
    BolideBatchRock pose;
    BolideBatchOptions small;
    BolideBatch *own;
    uint8_t data[FEW];
    uint32_t count;
    MUST(bolide_rock_cast_init(&cast, sizeof cast));
    cast.origin.x = origin.x, cast.origin.y = origin.y, cast.max_distance = 9, cast.time = variant;
    HASH(bolide_field_cast(field, &cast, &hit), hit);
    HASH(bolide_field_rock(field, &hit.id, &rock), rock);
    HASH(bolide_field_rock_data(field, &hit.id, data, FEW, &count), count);
    HASH(bolide_field_rock_uv_circle(field, &rock, variant, &circle), circle);
    MUST(bolide_batch_options_init(&small, sizeof small));
    small.cache_bytes = 0;
    MUST(bolide_batch_new(&small, &own));
    MUST(bolide_rock_poses(&rock, 1, &origin, variant, 0xffffffff, &pose));
    hash = hash_output(hash, bolide_field_dress_poses(field, own, &rock, 1, BOLIDE_LOD_FULL, &pose), &pose, sizeof pose);
    bolide_batch_free(own);
    return hash;
}

/* A stream of the thread's own reads the shared field, and a field of its own reads the shared stream. */
static uint64_t use_streams(uint64_t hash, int variant) {
    const BolideSensor ship = {{-3000, 3000 + 50 * variant}, 800, 400, 200, 100};
    const BolideStream *shared = stream;
    BolideStreamEvent events[128];
    BolideSector sectors[FEW];
    BolideRock rocks[128];
    BolideStream *own_stream;
    BolideField *own_field;
    uint32_t count, unfinished;
    HASH(bolide_stream_rocks(stream, BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, rocks, 128, &count), rocks);
    MUST(bolide_stream_new(field, NULL, &own_stream));
    HASH(bolide_stream_update(own_stream, field, &ship, 1, events, 128, &count, &unfinished), events);
    HASH(bolide_stream_wanted_sectors(own_stream, field, sectors, FEW, &count), sectors);
    MUST(scene_field(&own_field));
    MUST(bolide_field_release_sectors(own_field, &shared, 1));
    bolide_field_free(own_field);
    bolide_stream_free(own_stream);
    return hash;
}

static uint64_t use_space(uint64_t hash, int variant) {
    const BolideSensor3D ship = {{500, 40 * variant, 0}, 300, 200, 100, 50};
    BolideStreamEvent3D events[64];
    BolideRock3D rocks[128], rock;
    BolideVolume volume;
    BolideStream *own;
    double number;
    uint32_t count, unfinished;
    MUST(bolide_volume_init(&volume, sizeof volume, (uint32_t)variant % 3));
    volume.center = volume.half_size = ship.position, volume.radius = 300;
    HASH(bolide_field_rocks_3d(belt, &volume, 0, rocks, 128, &count), rocks);
    HASH(bolide_field_nearest_rock_3d(belt, &ship.position, 1e4, 0, rocks, &number), rocks);
    HASH(bolide_field_rock_3d(belt, &rocks[0].id, &rock), rock);
    HASH(bolide_field_density_3d(belt, &ship.position, &number), number);
    HASH(bolide_stream_rocks_3d(pilot, BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, rocks, 128, &count), rocks);
    MUST(bolide_stream_new(belt, NULL, &own));
    HASH(bolide_stream_update_3d(own, belt, &ship, 1, events, 64, &count, &unfinished), events);
    bolide_stream_free(own);
    return hash;
}

static void make_space(void) {
    const BolideSensor3D ship = {{500, 0, 0}, 300, 200, 100, 50};
    BolideStreamEvent3D events[64];
    uint32_t count, unfinished;
    bolide_field_free(belt), bolide_stream_free(pilot);
    MUST(scene_space(NULL, &belt));
    MUST(bolide_stream_new(belt, NULL, &pilot));
    MUST(bolide_stream_update_3d(pilot, belt, &ship, 1, events, 64, &count, &unfinished));
}

static uint64_t use_scene(uint64_t hash, int variant) {
    const BolideMotion launch = scene_roll(variant);
    BolideLeg legs[256];
    BolideContact contacts[64];
    BolideMotion motion;
    BolideLanding landing;
    BolideCourseEnd end;
    BolideBodyState state;
    BolideCourse *own_course;
    BolideBody *own_body;
    uint32_t count;
    HASH(bolide_scene_motion(scene, &physics, &ball, &launch, NULL, 3, &motion), motion);
    HASH(bolide_course_legs(course, legs, 256, &count), legs);
    HASH(bolide_course_contacts(course, contacts, 64, &count), contacts);
    HASH(bolide_course_landing(course, &landing), landing);
    HASH(bolide_course_end(course, &end), end);
    MUST(bolide_course_new(&own_course));
    MUST(bolide_course_throw(own_course, scene, &physics, &ball, &setup, &options));
    MUST(bolide_course_follow(own_course, scene, &physics, &ball, &launch, &options));
    HASH(bolide_course_end(own_course, &end), end);
    MUST(bolide_body_new(&own_body));
    MUST(bolide_body_copy(own_body, body));
    HASH(bolide_body_step(own_body, scene, &state), state);
    bolide_course_free(own_course), bolide_body_free(own_body);
    return hash;
}

static uint64_t use_cover(uint64_t hash, int variant) {
    const BolideMotion launch = {{25, 2, 3}, {-3, 12, -1}};
    BolidePhysics windy = physics;
    BolideShotOptions wish;
    BolideGrenadeOptions lob;
    BolideGrenadeSearch *search;
    BolideGrenade grenade;
    BolideShot shot;
    BolideLeg leg;
    BolideAim aim;
    MUST(scene_weather(&windy, variant % 2));
    MUST(scene_aim_over_wall(&aim));
    MUST(bolide_shot_options_init(&wish, sizeof wish));
    MUST(bolide_grenade_options_init(&lob, sizeof lob));
    wish.max_speed = 30 + (float)variant, lob.seed = (uint64_t)variant;
    HASH(bolide_scene_aim(wall, &windy, &aim, 0.1f, wish.max_speed, &shot), shot);
    HASH(bolide_aim_clear(wall, &windy, &aim, &wish, &shot, NULL), shot);
    HASH(bolide_aim_spread(wall, &windy, &aim, &wish, &shot, 1, NULL, lob.seed, &shot), shot);
    HASH(bolide_aim_at_path(wall, &windy, &aim, &wish, trail, BOLIDE_WRAP_CLAMP, 1, 3, &shot, NULL), shot);
    MUST(bolide_grenade_search_new(&search));
    MUST(bolide_grenade_search_start(search, &windy, &ball, &aim, &lob));
    HASH(bolide_grenade_search_run(search, wall, 4, &grenade), grenade);
    bolide_grenade_search_free(search);
    aim.target.position = (BolideVec3){0, 0, 0};
    MUST(bolide_leg_first(&physics, &launch, 3, &leg));
    HASH(bolide_aim_at_legs(wall, &windy, &aim, &wish, &physics, &leg, 1, 0, &shot, NULL), shot);
    return hash;
}

static void make_scene(void) {
    bolide_scene_free(wall);
    MUST(scene_wall(&wall));
    bolide_scene_free(scene), bolide_course_free(course), bolide_body_free(body);
    MUST(bolide_physics_init(&physics, sizeof physics, BOLIDE_ENGINE_JOLT));
    MUST(bolide_ball_init(&ball, sizeof ball, BOLIDE_ENGINE_JOLT));
    MUST(bolide_throw_init(&setup, sizeof setup));
    MUST(bolide_course_options_init(&options, sizeof options));
    setup.muzzle = scene_roll(7), setup.eye = setup.muzzle.position;
    MUST(scene_yard(BOLIDE_ENGINE_JOLT, &scene));
    MUST(bolide_course_new(&course));
    MUST(bolide_course_throw(course, scene, &physics, &ball, &setup, &options));
    MUST(bolide_body_new(&body));
    MUST(bolide_body_launch(body, &physics, &ball, &setup.muzzle, NULL, 0));
}

static void make_view(BolideView **made) {
    BolideViewCamera camera;
    uint32_t unfinished;
    MUST(scene_view_camera(&camera));
    MUST(bolide_view_new(ring, made));
    MUST(bolide_view_update(*made, ring, &camera, &unfinished));
}

static uint64_t use_view(uint64_t hash, int variant) {
    static __thread int calls;
    BolideVec3 points[ROOM / 4];
    BolideMesh mesh;
    BolideView *own = NULL;
    MUST(bolide_mesh_init(&mesh, sizeof mesh));
    mesh.positions = points, mesh.vertex_capacity = ROOM / 4;
    /* Making a view takes too long for each call. */
    if (calls++ == 0) make_view(&own);
    HASH(bolide_view_mesh(own ? own : view, (uint32_t)variant % 4, &mesh), points);
    bolide_view_free(own);
    return hash;
}

static uint64_t use_all(int variant) {
    BolideBatchStats stats;
    uint64_t hash = use_streams(use_field(use_path(use_scene(HASH_START, variant), variant), variant), variant);
    hash = use_cover(use_lanes(hash, variant), variant);
    hash = use_space(use_mine(hash, variant), variant);
    hash = use_view(hash, variant);
    hash = use_level(hash, variant);
    HASH(bolide_batch_stats(batch, &stats, sizeof stats), stats);
    return hash;
}

/* Fresh for each round, so that the threads also race for whatever a handle works out on first use. */
static void make_handles(void) {
    const BolideKnotData banked = {2, {1, 1, 0}, {1, 2, 3, 4}, 0, 0};
    const BolideRock added = {{0, 0}, 7, -3000, 3100, 3, 0, 0, 0, 0, 0};
    const BolideSensor ship = {{-3000, 3000}, 800, 400, 200, 100};
    BolideStreamEvent events[128];
    BolideRockId id;
    BolideCut bite;
    uint32_t count, unfinished;
    bolide_path_free(path), bolide_field_free(field), bolide_stream_free(stream), bolide_batch_free(batch);
    MUST(bolide_path_new(&path));
    MUST(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_CLOSED, scene_path_points, SCENE_PATH_POINTS));
    bolide_path_free(trail);
    MUST(bolide_path_new(&trail));
    MUST(bolide_path_append(trail, BOLIDE_HANDLES_AUTOMATIC, scene_path_points, SCENE_PATH_POINTS));
    MUST(bolide_path_set_knot_data(trail, 2, &banked, 1));
    MUST(bolide_path_set_roll_mode(trail, BOLIDE_ROLL_SMOOTH));
    MUST(scene_belts(&belts));
    MUST(scene_field(&field));
    MUST(bolide_field_add_rock(field, &added, &id));
    MUST(bolide_cut_init(&bite, sizeof bite, BOLIDE_CUT_CIRCLE));
    bite.from.y = 100, bite.radius = 0.5f;
    MUST(bolide_field_carve_rock(field, &id, &bite, &ship.position, 0, NULL, NULL, 0, &count));
    MUST(bolide_stream_new(field, NULL, &stream));
    MUST(bolide_stream_update(stream, field, &ship, 1, events, 128, &count, &unfinished));
    MUST(scene_batch(&batch));
    if (!view) MUST(scene_view_field(&ring)), make_view(&view);
    make_scene();
    make_space();
}

static void *work(void *number) {
    const int thread = *(const int *)number;
    for (int round = 0; round < ROUNDS; round++) {
        const int variant = (thread + round) % VARIANTS, index = 1000 * (thread + 1) + round;
        BolideKnot knot;
        char own[16];
        if (thread == 0) make_handles();
        pthread_barrier_wait(&together);
        REQUIRE(use_all(variant) == expected[variant]);
        REQUIRE(bolide_path_knot(path, (uint32_t)index, &knot) == BOLIDE_INVALID_ARGUMENT);
        /* By now every other thread has failed too. */
        pthread_barrier_wait(&together);
        sprintf(own, "is %d;", index);
        REQUIRE(strstr(bolide_last_error(), own));
    }
    return NULL;
}

void host_threads(void) {
    pthread_t threads[THREADS];
    int numbers[THREADS];
    make_handles();
    for (int variant = 0; variant < VARIANTS; variant++) expected[variant] = use_all(variant);
    REQUIRE(pthread_barrier_init(&together, NULL, THREADS) == 0);
    for (int i = 0; i < THREADS; i++) numbers[i] = i, REQUIRE(pthread_create(&threads[i], NULL, work, &numbers[i]) == 0);
    for (int i = 0; i < THREADS; i++) REQUIRE(pthread_join(threads[i], NULL) == 0);
    REQUIRE(*bolide_last_error() == 0);
    printf("threads: %d threads gave one thread's bytes and kept their own errors, in %d rounds\n", THREADS, ROUNDS);
}
