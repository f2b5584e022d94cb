#include "../harness.h"
#include "scenes/levels.h"

static void lookups(const BolideField *field) {
    BolideRockId id;
    BolideRock rock;
    BolideAsteroid3DStyle solid;
    uint32_t found[3], count, color;
    OK(bolide_field_find_styles(field, "ice", 0, found, 3, &count));
    CHECK(count == 1 && found[0] == 1);
    OK(bolide_field_find_styles(field, "ice", 3, found, 3, &count));
    CHECK(count == 0);
    FAILS(bolide_field_find_styles(field, NULL, 0, found, 2, &count), BOLIDE_BUFFER_TOO_SMALL, "indices");
    CHECK(count == 3);
    FAILS(bolide_field_find_styles(field, "\xff", 0, found, 3, &count), BOLIDE_INVALID_ARGUMENT, "name_utf8");
    OK(bolide_field_style_color(field, 2, &color));
    CHECK(color == 0xff3cd2ffu);
    FAILS(bolide_field_style_color(field, 3, &color), BOLIDE_INVALID_ARGUMENT, "index");
    FAILS(bolide_field_style_3d(field, 0, &solid, sizeof solid), BOLIDE_INVALID_ARGUMENT, "is 2D");

    OK(bolide_field_find_placed_rocks(field, "base", 0, &id, 1, &count));
    OK(bolide_field_rock(field, &id, &rock));
    CHECK(count == 1 && rock.radius == 300 && rock.tag == 2);
    OK(bolide_field_find_placed_rocks(field, NULL, 2, &id, 1, &count));
    SAME(id, rock.id);
    FAILS(bolide_field_find_placed_rocks(NULL, "base", 0, &id, 1, &count), BOLIDE_NULL_POINTER, "field");
}

static void third_dimension(const BolideField *field, const BolideField *flat) {
    BolideLevelInfo info;
    BolideAsteroid3DStyle solid, shard;
    BolideAsteroidStyle style;
    BolideVolume sphere;
    BolidePoint3D dots[64];
    double rocks_per_dot = 0;
    uint32_t count;
    OK(bolide_field_info(field, &info, sizeof info));
    CHECK(info.version == 2 && info.dimensions == 3 && info.max_z > 1e12 && info.min_z == -info.max_z);
    OK(bolide_field_style_3d(field, 1, &solid, sizeof solid));
    OK(bolide_asteroid3d_style_init(&shard, sizeof shard, BOLIDE_ASTEROID3D_SHARD));
    SAME(solid, shard);
    FAILS(bolide_field_style_3d(field, 2, &solid, sizeof solid), BOLIDE_INVALID_ARGUMENT, "index");
    FAILS(bolide_field_style(field, 0, &style, sizeof style), BOLIDE_INVALID_ARGUMENT, "is 3D");

    OK(bolide_volume_init(&sphere, sizeof sphere, BOLIDE_VOLUME_SPHERE));
    sphere.radius = 800;
    OK(bolide_field_dots_3d(field, &sphere, &rocks_per_dot, dots, 64, &count));
    CHECK(count > 20 && count <= 64 && rocks_per_dot > 2);
    for (uint32_t i = 0; i < count; i++) CHECK(dots[i].x * dots[i].x + dots[i].y * dots[i].y + dots[i].z * dots[i].z <= 800 * 800);
    FAILS(bolide_field_dots_3d(flat, &sphere, &rocks_per_dot, dots, 64, &count), BOLIDE_INVALID_ARGUMENT, "is 2D");
}

void test_levels(void) {
    BolideField *flat, *deep;
    OK(scene_populations(&flat));
    OK(scene_belts(&deep));
    lookups(flat);
    third_dimension(deep, flat);
    bolide_field_free(flat);
    bolide_field_free(deep);
}
