/* What users may have stored with this release: seeds, levels of version 2, and saves of format 2. */
#include "check.h"
#include <stdio.h>

enum { ROOM = 4096 };

static const BolideRect everywhere = {-3000, -3000, 3000, 3000};
static const uint8_t ore[] = "ore: 12";
static BolideRock rocks[ROOM];
static BolideRock3D solids[ROOM];
static BolideVec2 outline[BOLIDE_OUTLINE_MAX_POINTS];

static uint64_t hash(uint64_t sum, const void *memory, size_t size) {
    for (size_t i = 0; i < size; i++) sum = (sum ^ ((const unsigned char *)memory)[i]) * 0x100000001b3u;
    return sum;
}

static uint64_t seeds(void) {
    static BolideVec3 vertices[ROOM];
    uint64_t sum = 1;
    uint32_t count;
    NEW(BolideAsteroidStyle, flat);
    NEW(BolideAsteroid3DStyle, solid);
    NEW(BolideMesh, mesh);
    OK(bolide_mesh_init(mesh, sizeof *mesh));
    mesh->positions = vertices, mesh->vertex_capacity = ROOM;
    for (uint64_t seed = 0; seed < 48; seed++) {
        OK(bolide_asteroid_style_init(flat, sizeof *flat, (uint32_t)seed % 3));
        OK(bolide_asteroid_outline(flat, seed << 50 | seed, seed % 2 ? BOLIDE_LOD_FINE : BOLIDE_LOD_FINEST, outline, ROOM, &count));
        OK(bolide_asteroid3d_style_init(solid, sizeof *solid, (uint32_t)seed % 4));
        OK(bolide_asteroid3d_mesh(solid, seed << 50 | seed, (uint32_t)seed / 4 % 4, mesh));
        sum = hash(hash(sum, outline, count * sizeof *outline), vertices, mesh->vertex_count * sizeof *vertices);
    }
    return sum;
}

/* With no `saves`, the level as it was designed. */
static BolideField *load(const char *name, const char *saves) {
    char level[256], folder[1024];
    BolideField *field;
    NEW(BolideFieldOptions, options);
    OK(bolide_field_options_init(options, sizeof *options));
    snprintf(level, sizeof level, "tests/fields/sample2/%s/level.xml", name);
    snprintf(folder, sizeof folder, "%s/%s", saves ? saves : "", name);
    options->cache_folder = saves ? folder : NULL;
    OK(bolide_field_load(level, options, &field));
    OK(bolide_field_read_area(field, &everywhere));
    return field;
}

static uint64_t with_data(uint64_t sum, BolideField *field, const BolideRockId *id) {
    uint8_t data[BOLIDE_ROCK_MAX_DATA];
    uint32_t size;
    OK(bolide_field_rock_data(field, id, data, sizeof data, &size));
    return hash(sum, data, size);
}

/* These two hash every rock, in any order, and free the field. */
static uint64_t flat_rocks(BolideField *field) {
    uint64_t sum = 0;
    uint32_t count, points;
    OK(bolide_field_rocks_in_rect(field, &everywhere, 0, rocks, ROOM, &count));
    for (const BolideRock *rock = rocks; rock < rocks + count; rock++) {
        OK(bolide_field_rock_outline(field, rock, BOLIDE_LOD_FULL, 0, outline, ROOM, &points));
        sum += with_data(hash(hash(1, rock, sizeof *rock), outline, points * sizeof *outline), field, &rock->id);
    }
    bolide_field_free(field);
    return sum;
}

static uint64_t solid_rocks(BolideField *field) {
    uint64_t sum = 0;
    uint32_t count;
    NEW(BolideVolume, volume);
    OK(bolide_volume_init(volume, sizeof *volume, BOLIDE_VOLUME_SPHERE));
    volume->radius = 3000;
    OK(bolide_field_rocks_3d(field, volume, 0, solids, ROOM, &count));
    for (const BolideRock3D *rock = solids; rock < solids + count; rock++) sum += with_data(hash(1, rock, sizeof *rock), field, &rock->id);
    bolide_field_free(field);
    return sum;
}

/* The changes that 2D and 3D share. Returns the placed rock. */
static BolideRockId change(BolideField *field, const BolideRockId *doomed, const BolideRockId *swollen) {
    BolideRockId base;
    uint32_t count;
    OK(bolide_field_find_placed_rocks(field, "base", 0, &base, 1, &count));
    OK(bolide_field_destroy_rock(field, doomed));
    OK(bolide_field_resize_rock(field, swollen, 33));
    OK(bolide_field_tag_rock(field, swollen, 77));
    OK(bolide_field_set_rock_data(field, &base, ore, sizeof ore));
    return base;
}

/* How the saves were made. It prints the hashes of the fields as they were in memory. */
static void play(const char *folder) {
    const BolidePoint away = {-1500, 250}, centre = {500, 500};
    const BolidePoint3D above = {-1500, 250, 800};
    const BolideQuat turned = {1, 2, 3, 4};
    BolideField *flat = load("flat", folder), *space = load("space", folder);
    BolideRockId id, base;
    uint32_t count;
    NEW(BolideCut, cut);
    flat_rocks(load("flat", NULL)), solid_rocks(load("space", NULL));

    base = change(flat, &rocks[10].id, &rocks[40].id);
    OK(bolide_field_move_rock(flat, &rocks[70].id, &away, 1));
    OK(bolide_field_find_placed_rocks(flat, NULL, 9, &id, 1, &count));
    OK(bolide_field_destroy_rock(flat, &id));
    rocks[0].x += 9;
    OK(bolide_field_add_rock(flat, rocks, &id));
    OK(bolide_cut_init(cut, sizeof *cut, BOLIDE_CUT_CAPSULE));
    cut->from = (BolideVec2){30, -200}, cut->to = (BolideVec2){30, 200}, cut->radius = 3;
    OK(bolide_field_carve_rock(flat, &base, cut, &centre, 2, NULL, &id, 1, &count));
    CHECK(count == 1);
    cut->from = cut->to = (BolideVec2){-10, 0};
    OK(bolide_field_carve_rock(flat, &base, cut, &centre, 2, NULL, &id, 1, &count));
    OK(bolide_field_save(flat, NULL));

    change(space, &solids[10].id, &solids[40].id);
    OK(bolide_field_move_rock_3d(space, &solids[70].id, &above, &turned));
    solids[0].position.z += 9;
    OK(bolide_field_add_rock_3d(space, solids, &id));
    OK(bolide_field_save(space, NULL));
    printf("%llx %llx\n", (unsigned long long)flat_rocks(flat), (unsigned long long)solid_rocks(space));
}

void stored(const char *new_folder) {
    if (new_folder) {
        play(new_folder);
        return;
    }
    CHECK(seeds() == 0xecd9bd3b80c9f73du);
    CHECK(flat_rocks(load("flat", NULL)) == 0x50ac7318f1efc3f1u);
    CHECK(solid_rocks(load("space", NULL)) == 0x6a334f44c289c4cfu);
    CHECK(flat_rocks(load("flat", "tests/fields/sample2")) == 0x1c3fad03cabdae7cu);
    CHECK(solid_rocks(load("space", "tests/fields/sample2")) == 0x8a9407c4cb5a98e6u);
}
