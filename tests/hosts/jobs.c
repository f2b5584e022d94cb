/* Inputs far larger than the harness's, for the calls that need memory or recurse. */
#include "host.h"
#include "scenes/views.h"
#include <math.h>

enum { KNOTS = 20000, CORNERS = BOLIDE_OUTLINE_MAX_POINTS, ROOM = 8 * CORNERS, PLACED = 5000, CHANGES = 300 };
/* The picture is as wide as one may be, with 16 bits in each of 4 channels. */
enum { WIDTH = 65536, HEIGHT = 4, ROW = 1 + 8 * WIDTH, BLOCK = 65535, EXIF = 300000 };

static BolideVec3 knots[KNOTS], positions[ROOM];
static BolideVec2 outline[CORNERS], points[ROOM];
static uint32_t indices[ROOM], sizes[ROOM];
static uint64_t hash;

static void add(BolideStatus status, const void *output, uint32_t size) {
    REQUIRE(hash = hash_output(hash, status, output, size));
}
#define HASH(call, output) add(call, &(output), sizeof(output))

static uint8_t *put_number(uint8_t *at, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) *at++ = (uint8_t)(number >> shift);
    return at;
}

/* The chunk's data is already in place, 8 bytes on. Returns its end. */
static uint8_t *close_chunk(uint8_t *chunk, const char *type, uint32_t size) {
    uint32_t crc = ~0u;
    memcpy(put_number(chunk, size), type, 4);
    for (uint32_t i = 4; i < 8 + size; i++) {
        crc ^= chunk[i];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320u;
    }
    return put_number(chunk + 8 + size, ~crc);
}

/* White, not compressed, and with a large chunk for the decoder to keep. */
static void write_picture(void) {
    static uint8_t file[ROW * HEIGHT + EXIF + 4096] = "\x89PNG\r\n\x1a\n";
    uint32_t low = 1, high = 0;
    memcpy(put_number(put_number(file + 16, WIDTH), HEIGHT), "\x10\x06", 2);
    uint8_t *const data = close_chunk(close_chunk(file + 8, "IHDR", 13), "eXIf", EXIF), *at = data + 8;
    *at++ = 0x78, *at++ = 1;
    for (uint32_t i = 0; i < ROW * HEIGHT; i++) {
        if (i % BLOCK == 0) {
            const uint32_t left = ROW * HEIGHT - i, size = left < BLOCK ? left : BLOCK;
            *at++ = size == left;
            *at++ = (uint8_t)size, *at++ = (uint8_t)(size >> 8), *at++ = (uint8_t)~size, *at++ = (uint8_t)(~size >> 8);
        }
        *at = i % ROW ? 255 : 0;
        low = (low + *at++) % 65521, high = (high + low) % 65521;
    }
    at = put_number(at, high << 16 | low);
    at = close_chunk(close_chunk(data, "IDAT", (uint32_t)(at - data - 8)), "IEND", 0);
    write_file("wide.png", file, (size_t)(at - file));
}

static void write_level(void) {
    FILE *file = fopen("large.xml", "w");
    REQUIRE(file);
    fprintf(file, "<?xml version='1.0' encoding='ISO-8859-1'?><level version='1' sector-size='1km'>"
                  "<rocks min-radius='5' max-radius='50' per-km2='200'/><style name='ice &amp; \xe9'/>"
                  "<picture file='./wide.png' width='20km' height='20km'></picture>");
    for (int i = 0; i < PLACED; i++) fprintf(file, "<rock x='%d' y='9km' radius='9'/><blob x='%d' y='30km' radius='90'/>", 40 * i, 200 * i);
    REQUIRE(fprintf(file, "</level>") > 0 && fclose(file) == 0);
}

void prepare_jobs(void) {
    for (int i = 0; i < KNOTS; i++) knots[i] = (BolideVec3){(float)i, (float)(i * 7 % 5), (float)(i * 3 % 11)};
    /* A flower, off centre so that no fan fills it. */
    for (int i = 0; i < CORNERS; i++) {
        const double angle = 2 * M_PI * i / CORNERS, radius = 100 + 60 * sin(9 * angle);
        outline[i] = (BolideVec2){(float)(300 + radius * cos(angle)), (float)(radius * sin(angle))};
    }
    write_picture();
    write_level();
}

static void paths(void) {
    const BolideVec3 beside = {5000, 9, 9};
    BolidePath *path;
    BolideNearest nearest;
    MUST(bolide_path_new(&path));
    MUST(bolide_path_set(path, BOLIDE_PATH_SINGLE_BEZIER, 0, knots, BOLIDE_PATH_MAX_CONTROL_POINTS));
    HASH(bolide_path_nearest(path, &beside, &nearest), nearest);
    MUST(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_CLOSED, knots, KNOTS));
    HASH(bolide_path_nearest(path, &beside, &nearest), nearest);
    HASH(bolide_path_even_points(path, positions, ROOM), positions);
    HASH(bolide_path_rough_points(path, positions, ROOM), positions);
    bolide_path_free(path);
}

/* A zigzag with a corner at each knot, for the calls that halve a curve or walk its tree. */
static void tracks(void) {
    static BolideCrossing crossings[KNOTS];
    const BolideVec3 along = {1, 0, 0}, up = {0, 1, 0};
    BolidePath *path, *lane;
    BolideOffset offset;
    uint32_t count;
    MUST(bolide_path_new(&path));
    MUST(bolide_path_new(&lane));
    MUST(bolide_offset_init(&offset, sizeof offset));
    offset.side = 2, offset.end = 200;
    MUST(bolide_path_fit(path, 0, knots, 300, 0.5f));
    MUST(bolide_path_offset(path, &offset, lane));
    HASH(bolide_path_even_points(lane, positions, ROOM), positions);
    HASH(bolide_path_crossings(path, lane, &up, crossings, KNOTS, &count), count);
    MUST(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, 0, knots, 40));
    HASH(bolide_path_crossings(path, NULL, &along, crossings, KNOTS, &count), count);
    bolide_path_free(path), bolide_path_free(lane);
}

/* The largest profiles take the most stack. */
static void sweeps(void) {
    BolideVec2 profile[BOLIDE_SWEEP_MAX_SIDES];
    BolideSampling sampling;
    BolideSweep sweep;
    BolideMesh mesh;
    BolidePath *path;
    for (int i = 0; i < BOLIDE_SWEEP_MAX_SIDES; i++) {
        const BolideVec2 corner = outline[i * CORNERS / BOLIDE_SWEEP_MAX_SIDES];
        profile[i] = (BolideVec2){corner.x / 200 - 1.5f, corner.y / 200};
    }
    MUST(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE));
    MUST(bolide_sweep_init(&sweep, sizeof sweep));
    MUST(bolide_mesh_init(&mesh, sizeof mesh));
    MUST(bolide_path_new(&path));
    MUST(bolide_path_set(path, BOLIDE_PATH_POLYLINE, BOLIDE_PATH_CLOSED, knots, 4));
    sweep.sides = BOLIDE_SWEEP_MAX_SIDES, mesh.vertex_capacity = BOLIDE_MESH_MAX_VERTICES;
    HASH(bolide_path_tube(path, &sampling, &sweep, &mesh), mesh.bounds);
    HASH(bolide_path_extrusion(path, &sampling, &sweep, profile, BOLIDE_SWEEP_MAX_SIDES, &mesh), mesh.bounds);
    bolide_path_free(path);
}

static void outlines(void) {
    const BolideVec2 centre = {300, 1}, across = {1, 3};
    BolidePolygons polygons = {points, ROOM, 0, sizes, ROOM, 0};
    BolideOutlineMeshOptions look;
    BolideColliderOptions collider;
    BolideBreakOptions blow;
    BolideCut cut;
    BolideMesh mesh;
    BolideBatch *batch;
    uint32_t number;
    MUST(bolide_outline_mesh_options_init(&look, sizeof look));
    MUST(bolide_collider_options_init(&collider, sizeof collider));
    MUST(bolide_break_options_init(&blow, sizeof blow));
    MUST(bolide_mesh_init(&mesh, sizeof mesh));
    mesh.indices = indices, mesh.vertex_capacity = mesh.index_capacity = ROOM;
    memset(points, 0, sizeof points);
    HASH(bolide_outline_mesh(outline, CORNERS, &look, &mesh), indices);
    HASH(bolide_outline_convex_hull(outline, CORNERS, points, ROOM, &number), points);
    HASH(bolide_outline_convex_pieces(outline, CORNERS, &collider, &polygons), points);
    HASH(bolide_outline_shatter(outline, CORNERS, &centre, 1, &blow, &polygons, NULL), points);
    HASH(bolide_outline_slice(outline, CORNERS, &centre, &across, &blow, &polygons, NULL), points);
    MUST(bolide_cut_init(&cut, sizeof cut, BOLIDE_CUT_CIRCLE));
    cut.from = centre, cut.radius = 200;
    HASH(bolide_outline_carve(outline, CORNERS, &cut, &blow, &polygons, NULL, NULL), points);
    MUST(bolide_batch_new(NULL, &batch));
    HASH(bolide_batch_add_outline(batch, outline, CORNERS, NULL, &number), number);
    bolide_batch_free(batch);
}

static void scenes(void) {
    const BolideMotion launch = {{5000, 9, 5}, {3, -4, 0}};
    const BolideVec3 half_size = {0.5f, 0.5f, 0.5f};
    BolidePhysics physics;
    BolideBall ball;
    BolideCourseOptions options;
    BolideCourseEnd end;
    BolideScene *scene;
    BolideCourse *course;
    MUST(bolide_physics_init(&physics, sizeof physics, BOLIDE_ENGINE_GODOT));
    MUST(bolide_ball_init(&ball, sizeof ball, BOLIDE_ENGINE_GODOT));
    MUST(bolide_course_options_init(&options, sizeof options));
    static uint32_t strip[ROOM];
    for (uint32_t i = 0; i < ROOM; i++) strip[i] = (i / 3 + i % 3) % KNOTS;
    MUST(bolide_scene_new(&scene));
    MUST(bolide_scene_add_mesh(scene, knots, KNOTS, strip, ROOM / 3 * 3, knots, NULL, NULL, NULL));
    MUST(bolide_scene_add_polygon(scene, outline, CORNERS, 0, knots, NULL, NULL, NULL));
    for (int i = 4900; i < 5100; i++) MUST(bolide_scene_add_box(scene, &knots[i], &half_size, NULL, NULL, NULL));
    MUST(bolide_course_new(&course));
    MUST(bolide_course_follow(course, scene, &physics, &ball, &launch, &options));
    HASH(bolide_course_end(course, &end), end);
    BolideAim aim;
    BolideShot shot;
    MUST(bolide_aim_init(&aim, sizeof aim));
    aim.muzzle.position = (BolideVec3){5000, 3, -4}, aim.target.position = (BolideVec3){5005, 1, 15};
    physics.drag = 0.01f;
    HASH(bolide_scene_aim(scene, &physics, &aim, 0.1f, 25, &shot), shot);
    bolide_course_free(course), bolide_scene_free(scene);
}

/* At each stop the ship destroys a rock and hears of all that has changed, in any order. */
static void fly(BolideField *field) {
    static BolideStreamEvent events[4096];
    BolideStream *stream;
    MUST(bolide_stream_new(field, NULL, &stream));
    for (int stop = 0; stop < 12; stop++) {
        const BolideSensor ship = {{400 * stop, -3000}, 1000 + 250 * stop, 800, 400, 200};
        BolideRock rock;
        double distance;
        uint64_t heard = 0;
        MUST(bolide_field_nearest_rock(field, &ship.position, 1e4, 0, &rock, &distance));
        MUST(bolide_field_destroy_rock(field, &rock.id));
        for (uint32_t count, unfinished = 1; unfinished;) {
            MUST(bolide_stream_update(stream, field, &ship, 1, events, 4096, &count, &unfinished));
            for (uint32_t i = 0; i < count; i++) heard += hash_output(HASH_START, BOLIDE_OK, &events[i], sizeof *events);
        }
        REQUIRE(heard != 0);
        HASH(BOLIDE_OK, heard);
    }
    bolide_stream_free(stream);
}

/* Once a view has settled, it draws the same rocks, whatever failed on the way. */
static void views(void) {
    static float floats[12 * 4096];
    static BolideViewGroup groups[256];
    BolideField *field;
    BolideView *view;
    BolideViewCamera camera;
    uint32_t float_count, group_count;
    MUST(scene_view_field(&field));
    MUST(scene_view_camera(&camera));
    MUST(bolide_view_new(field, &view));
    for (int stop = 0; stop < 2; stop++, camera.position.y += 300) {
        uint64_t drawn = 0;
        for (uint32_t unfinished = 1; unfinished;) MUST(bolide_view_update(view, field, &camera, &unfinished));
        MUST(bolide_view_draw(view, BOLIDE_LAYOUT_ROWS, floats, 12 * 4096, &float_count, groups, 256, &group_count));
        for (uint32_t i = 0; i < float_count; i += 12) drawn += hash_output(HASH_START, BOLIDE_OK, &floats[i], 48);
        REQUIRE(drawn != 0);
        HASH(BOLIDE_OK, drawn);
    }
    bolide_view_free(view), bolide_field_free(field);
}

static void fields(void) {
    static int runs;
    const BolideSector spoilt = {7, 7};
    const BolideRect all = {-1e4, -1e4, 1e4, 1e4};
    BolideFieldOptions options;
    BolideField *field;
    BolideRockId id;
    BolideRock rock;
    char folder[32], file[64];
    MUST(bolide_field_options_init(&options, sizeof options));
    sprintf(folder, "saves-%d", runs++);
    options.cache_folder = folder;
    MUST(bolide_field_load("large.xml", &options, &field));
    fly(field);
    for (int i = 0; i < CHANGES; i++) {
        const BolideRock added = {{0, 0}, 1, 10.0 * i, 100, 3, 0, 0, 0, 0, 0};
        HASH(bolide_field_add_rock(field, &added, &id), id);
    }
    MUST(bolide_field_save(field, NULL));
    bolide_field_free(field);
    MUST(bolide_field_load("large.xml", &options, &field));
    MUST(bolide_field_read_area(field, &all));
    HASH(bolide_field_rock(field, &id, &rock), rock);
    sprintf(file, "%s/7_7.sector", folder);
    write_file(file, "corrupt", 7);
    REQUIRE(bolide_field_read_sector(field, &spoilt) == BOLIDE_BAD_FILE);
    MUST(bolide_field_receive_sector(field, &spoilt, NULL, 0));
    bolide_field_free(field);
}

/* The finest details keep the most on the stack. */
static void rocks3d(void) {
    static BolideVec3 many[42250], normals[42250];
    const uint64_t seed = 7;
    for (uint32_t preset = BOLIDE_ASTEROID3D_ROCKY; preset <= BOLIDE_ASTEROID3D_LOW_POLY; preset += 3) {
        BolideAsteroid3DStyle style;
        BolideMesh mesh;
        float errors[7];
        uint32_t count;
        MUST(bolide_asteroid3d_style_init(&style, sizeof style, preset));
        MUST(bolide_mesh_init(&mesh, sizeof mesh));
        style.flat = 0;
        mesh.positions = many, mesh.normals = normals, mesh.vertex_capacity = 42250;
        HASH(bolide_asteroid3d_mesh(&style, seed, BOLIDE_ASTEROID3D_MAX_DETAIL, &mesh), normals);
        HASH(bolide_asteroid3d_hull(&style, seed, 1024, &mesh), many);
        HASH(bolide_asteroid3d_errors(&style, &seed, 1, errors, 7, &count), errors);
    }
}

/* The ways to a message need memory too. */
static void bad_files(void) {
    static const char *const levels[] = {
        "<level version='1'></other>",
        "<level version='1' seed='&unknown;'/>",
        "<level version='1' colour='red'/>",
        "<level version='1'><style preset='none'/></level>",
        "<level version='1'><picture file='../out.png' width='1' height='1'/></level>",
        "<level version='1'><picture file='none.png' width='1' height='1'/></level>",
        "<level version='1'><picture file='bad.xml' width='1' height='1'/></level>",
        "<?xml version='1.0' encoding='martian'?><level version='1' save-key='\xe9'/>",
    };
    static char long_tag[300000];
    BolideField *field;
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        write_file("bad.xml", levels[i], strlen(levels[i]));
        REQUIRE(bolide_field_load("bad.xml", NULL, &field) == BOLIDE_BAD_FILE);
        add(BOLIDE_OK, bolide_last_error(), (uint32_t)strlen(bolide_last_error()));
    }
    memset(long_tag, 'a', sizeof long_tag);
    memcpy(long_tag, "<level version='1'></", 21);
    long_tag[sizeof long_tag - 1] = '>';
    REQUIRE(bolide_field_load_memory(NULL, (const uint8_t *)long_tag, sizeof long_tag, NULL, 0, NULL, &field) == BOLIDE_BAD_FILE);
}

uint64_t run_jobs(void) {
    hash = HASH_START;
    paths();
    tracks();
    sweeps();
    hash = run_edits(hash);
    outlines();
    rocks3d();
    scenes();
    fields();
    views();
    bad_files();
    return hash;
}
