#include "../harness.h"
#include "scenes/fields.h"
#include <stdio.h>

static const char level[] = "<level version='1' sector-size='1km'>\n"
                            "<rocks min-radius='5' max-radius='50' per-km2='20'/>\n"
                            "<picture file='white.png' width='9km' height='9km'/></level>";
/* One white pixel. */
static const char white[] = "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x01"
                            "\x00\x00\x00\x01\x08\x00\x00\x00\x00\x3a\x7e\x9b\x55\x00\x00\x00\x0a\x49\x44\x41"
                            "\x54\x78\x9c\x63\xf8\x0f\x00\x01\x01\x01\x00\xb1\x38\xf6\x14\x00\x00\x00\x00\x49"
                            "\x45\x4e\x44\xae\x42\x60\x82";
static const BolideRect area = {0, 0, 1000, 1000};
static const BolidePoint origin = {0, 0}, east = {1, 0};
static const BolideSector home = {0, 0};
static const BolideRockId nobody = {0, 0};
static BolideRock rocks[256];

static void write_file(const char *name, const char *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static BolideField *open_field(const char *folder, uint32_t flags) {
    BolideFieldOptions options;
    BolideField *field;
    OK(bolide_field_options_init(&options, sizeof options));
    options.cache_folder = folder, options.flags = flags;
    OK(bolide_field_load("level.xml", &options, &field));
    return field;
}

static void loading(void) {
    const uint8_t *bytes = (const uint8_t *)level;
    BolidePicture picture = {"white.png", (const uint8_t *)white, sizeof white - 1, BOLIDE_PICTURE_PNG, 0, 0, 0, 0};
    BolideFieldOptions options;
    BolideLevelInfo info;
    BolideAsteroidStyle style;
    BolideField *field;
    char names[16];
    uint32_t count;
    write_file("level.xml", level, sizeof level - 1);
    remove("white.png");
    FAILS(bolide_field_load("level.xml", NULL, &field), BOLIDE_BAD_FILE, "level.xml, line 3");
    CHECK(!field);
    write_file("white.png", white, sizeof white - 1);
    FAILS(bolide_field_load("none.xml", NULL, &field), BOLIDE_IO_ERROR, "none.xml");
    FAILS(bolide_field_load(NULL, NULL, &field), BOLIDE_NULL_POINTER, "level_path_utf8");
    FAILS(bolide_field_load("\xff", NULL, &field), BOLIDE_INVALID_ARGUMENT, "UTF-8");
    FAILS(bolide_field_options_init(&options, 4), BOLIDE_INVALID_ARGUMENT, "struct_size");
    OK(bolide_field_options_init(&options, sizeof options));
    options.flags = 4;
    FAILS(bolide_field_load("level.xml", &options, &field), BOLIDE_INVALID_ARGUMENT, "options.flags");

    OK(bolide_level_picture_names(bytes, sizeof level, names, sizeof names, &count));
    CHECK(count == 10 && strcmp(names, "white.png") == 0);
    FAILS(bolide_level_picture_names(bytes, 20, names, sizeof names, &count), BOLIDE_BAD_FILE, "line 1");
    OK(bolide_field_load_memory(NULL, bytes, sizeof level, &picture, 1, NULL, &field));
    OK(bolide_field_info(field, &info, sizeof info));
    CHECK(info.sector_size == 1000 && info.style_count == 1 && info.bounds.max_x == 4500 && info.max_radius == 50);
    FAILS(bolide_field_info(NULL, &info, sizeof info), BOLIDE_NULL_POINTER, "field");
    OK(bolide_field_style(field, 0, &style, sizeof style));
    CHECK(style.max_radius == 1);
    FAILS(bolide_field_style(field, 1, &style, sizeof style), BOLIDE_INVALID_ARGUMENT, "index");
    bolide_field_free(field);
    bolide_field_free(NULL);
    picture.format = 99;
    FAILS(bolide_field_load_memory("a", bytes, sizeof level, &picture, 1, NULL, &field), BOLIDE_INVALID_ARGUMENT, "pictures[0].format");
}

static void queries(void) {
    const BolideRect backwards = {1, 0, 0, 0}, all = {-1e14, -1e14, 1e14, 1e14};
    const BolideSector beyond = {INT64_MIN, 0};
    BolideField *field = open_field(NULL, 0);
    BolideRock rock;
    BolidePoint dots[64];
    BolideVec2 offset;
    uint32_t count, needed;
    double number = 0;
    FAILS(bolide_field_rocks_in_rect(field, &area, 0, NULL, 0, &needed), BOLIDE_BUFFER_TOO_SMALL, "capacity");
    OK(bolide_field_rocks_in_rect(field, &area, 0, rocks, 256, &count));
    CHECK(count == needed && count > 5 && count < 50);
    OK(bolide_field_rock(field, &rocks[0].id, &rock));
    SAME(rock, rocks[0]);
    OK(bolide_field_dots(field, &all, &number, dots, 64, &count));
    CHECK(count > 20 && count <= 64 && number > 20);
    const uint32_t last_count = count;
    OK(bolide_field_pan_dots(field, &all, dots, last_count, &all, &number, dots, 64, &count));
    CHECK(count == last_count);
    OK(bolide_field_density(field, &origin, &number));
    CHECK(number == 1);
    OK(bolide_field_rocks_in_sector(field, &home, 0, rocks, 256, &count));
    CHECK(count > 0 && count <= needed);
    OK(bolide_field_nearest_rock(field, &origin, 1e4, 0, &rock, &number));
    OK(bolide_field_rocks_in_circle(field, &origin, number, 0, rocks, 256, &count));
    CHECK(count == 1 && rocks[0].seed == rock.seed);
    OK(bolide_rock_offsets(&rock, 1, &east, &offset));
    NEAR(offset.x, rock.x - 1, 1e-3);
    BolideBatchRock pose;
    OK(bolide_rock_poses(&rock, 1, &east, 0, 7, &pose));
    SAME(pose.position, offset);
    BolideVec2 corners[12];
    OK(bolide_field_rock_outline(field, &rock, BOLIDE_LOD_COARSE, 0, corners, 12, &count));
    CHECK(count == 12);
    dots[0].x = rock.x, dots[0].y = rock.y;
    OK(bolide_field_cast_ray(field, &origin, dots, 1e4, 0, rocks, &dots[1].x));
    SAME(rocks[0].id, rock.id);
    CHECK(dots[1].x > number && dots[1].x < number + 0.75 * rock.radius);

    FAILS(bolide_field_rock(field, &nobody, &rock), BOLIDE_NOT_FOUND, "id");
    FAILS(bolide_field_rocks_in_rect(field, &backwards, 0, rocks, 256, &count), BOLIDE_INVALID_ARGUMENT, "area.min_x");
    FAILS(bolide_field_rocks_in_sector(field, &beyond, 0, rocks, 256, &count), BOLIDE_INVALID_ARGUMENT, "sector.x");
    FAILS(bolide_field_cast_ray(field, &origin, &origin, 1, 0, &rock, &number), BOLIDE_INVALID_ARGUMENT, "direction");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        const float bad = bad_float(i);
        const BolidePoint point = {0, bad};
        const BolideRect rect = {0, 0, 1, bad};
        number = rock.y = bad;
        FAILS(bolide_field_rocks_in_rect(field, &rect, 0, rocks, 256, &count), BOLIDE_INVALID_ARGUMENT, "area.max_y");
        FAILS(bolide_field_rocks_in_rect(field, &area, bad, rocks, 256, &count), BOLIDE_INVALID_ARGUMENT, "min_radius");
        FAILS(bolide_field_rocks_in_circle(field, &point, 1, 0, rocks, 256, &count), BOLIDE_INVALID_ARGUMENT, "center.y");
        FAILS(bolide_field_nearest_rock(field, &origin, bad, 0, rocks, &number), BOLIDE_INVALID_ARGUMENT, "max_distance");
        FAILS(bolide_field_cast_ray(field, &origin, &point, 1, 0, rocks, &number), BOLIDE_INVALID_ARGUMENT, "direction");
        FAILS(bolide_field_density(field, &point, &number), BOLIDE_INVALID_ARGUMENT, "point.y");
        FAILS(bolide_field_dots(field, &area, &number, dots, 64, &count), BOLIDE_INVALID_ARGUMENT, "rocks_per_dot");
        FAILS(bolide_field_pan_dots(field, &area, dots, 0, &area, &number, dots, 64, &count), BOLIDE_INVALID_ARGUMENT, "rocks_per_dot");
        FAILS(bolide_rock_offsets(&rock, 1, &origin, &offset), BOLIDE_INVALID_ARGUMENT, "rocks[0].y");
        FAILS(bolide_rock_poses(&rock, 1, &origin, 0, 7, &pose), BOLIDE_INVALID_ARGUMENT, "rocks[0].y");
        FAILS(bolide_field_rock_outline(field, &rock, 0, 0, corners, 12, &count), BOLIDE_INVALID_ARGUMENT, "rock.y");
        FAILS(bolide_field_add_rock(field, &rock, &rocks[1].id), BOLIDE_INVALID_ARGUMENT, "rock.y");
        FAILS(bolide_field_move_rock(field, &rock.id, &origin, bad), BOLIDE_INVALID_ARGUMENT, "rotation");
        FAILS(bolide_field_resize_rock(field, &rock.id, bad), BOLIDE_INVALID_ARGUMENT, "radius");
    }
    bolide_field_free(field);
    OK(scene_field(&field));
    FAILS(bolide_field_rocks_in_rect(field, &all, 0, rocks, 256, &count), BOLIDE_LIMIT_EXCEEDED, "max_query_rocks");
    bolide_field_free(field);
}

static void streams(void) {
    BolideField *field = open_field(NULL, BOLIDE_FIELD_REMOTE_CHANGES);
    BolideSensor ship = {{500, 500}, 200, 100, 50, 25};
    BolideStreamOptions options;
    BolideStreamEvent event;
    BolideStream *stream;
    const BolideStream *keep = NULL;
    BolideSector wanted[9];
    uint32_t count, unfinished;
    FAILS(bolide_stream_options_init(NULL, sizeof options), BOLIDE_NULL_POINTER, "options");
    OK(bolide_stream_options_init(&options, sizeof options));
    options.budget = 0;
    FAILS(bolide_stream_new(field, &options, &stream), BOLIDE_INVALID_ARGUMENT, "options.budget");
    OK(bolide_stream_new(field, NULL, &stream));
    OK(bolide_stream_update(stream, field, &ship, 1, &event, 1, &count, &unfinished));
    CHECK(count == 1 && event.kind == BOLIDE_EVENT_SECTOR_ENTERED && event.lod == BOLIDE_LOD_FULL);
    OK(bolide_stream_rocks(stream, BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, NULL, 0, &count));
    FAILS(bolide_stream_rocks(stream, BOLIDE_LOD_DOT, BOLIDE_LOD_FULL, NULL, 0, &count), BOLIDE_INVALID_ARGUMENT, "max_lod");
    OK(bolide_stream_wanted_sectors(stream, field, wanted, 9, &count));
    SAME(wanted[0], home);
    FAILS(bolide_stream_wanted_sectors(stream, field, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "sectors");
    FAILS(bolide_field_release_sectors(field, &keep, 1), BOLIDE_NULL_POINTER, "streams");
    keep = stream;
    OK(bolide_field_release_sectors(field, &keep, 1));
    ship.full_range = 60;
    FAILS(bolide_stream_update(stream, field, &ship, 1, &event, 1, &count, &unfinished), BOLIDE_INVALID_ARGUMENT, "sensors[0].full_range");
    bolide_field_free(field);
    bolide_stream_free(stream);
    bolide_stream_free(NULL);
}

void test_fields(void) {
    loading();
    queries();
    streams();
}
