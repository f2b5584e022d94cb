#include "../harness.h"
#include "scenes/space.h"

static const BolidePoint3D origin = {0, 0, 0}, beyond = {0, 0, 2e14};
static const BolideRockId nobody = {0, 0};
static BolideRock3D rocks[256];

static BolideRock3D queries(const BolideField *field) {
    const BolideRect area = {0, 0, 1, 1};
    BolideVolume volume;
    BolideRockCast cast;
    BolideRockHit hit;
    BolideRock3D moonlet, same;
    double number;
    uint32_t count, all;
    FAILS(bolide_field_rocks_in_rect(field, &area, 0, NULL, 0, &count), BOLIDE_INVALID_ARGUMENT, "field is 3D");
    FAILS(bolide_volume_init(&volume, sizeof volume, 3), BOLIDE_INVALID_ARGUMENT, "BOLIDE_VOLUME_");
    OK(bolide_volume_init(&volume, sizeof volume, BOLIDE_VOLUME_SPHERE));
    volume.radius = 600;
    OK(bolide_field_rocks_3d(field, &volume, 0, rocks, 256, &all));
    volume.kind = BOLIDE_VOLUME_FRUSTUM;
    OK(bolide_field_rocks_3d(field, &volume, 0, rocks, 256, &count));
    CHECK(count > 1 && count < all / 2);
    volume.up = volume.forward;
    FAILS(bolide_field_rocks_3d(field, &volume, 0, rocks, 256, &count), BOLIDE_INVALID_ARGUMENT, "volume.up");

    OK(bolide_field_nearest_rock_3d(field, &origin, 1, 0, &moonlet, &number));
    CHECK(moonlet.tag == 3 && number == 0);
    FAILS(bolide_field_nearest_rock_3d(field, &beyond, 1, 0, &same, &number), BOLIDE_INVALID_ARGUMENT, "point.z");
    OK(bolide_field_rock_3d(field, &moonlet.id, &same));
    SAME(moonlet, same);
    FAILS(bolide_field_rock_3d(field, &nobody, &same), BOLIDE_NOT_FOUND, "no rock");
    OK(bolide_field_density_3d(field, &origin, &number));
    CHECK(number == 1);
    FAILS(bolide_field_density_3d(field, NULL, &number), BOLIDE_NULL_POINTER, "point");

    OK(bolide_rock_cast_init(&cast, sizeof cast));
    OK(bolide_field_cast(field, &cast, &hit));
    SAME(hit.id, moonlet.id);
    cast.radius = 1;
    FAILS(bolide_field_cast(field, &cast, &hit), BOLIDE_INVALID_ARGUMENT, "cast.radius");
    return moonlet;
}

static void changes(BolideField *field, BolideRock3D moonlet) {
    static BolideStreamEvent3D events[16];
    const BolideSensor3D ship = {{0, 0, 9000}, 100, 0, 0, 0};
    const BolideQuat turn = {0, 0, 2, 0};
    BolideStream *stream;
    BolideRockId id;
    uint32_t count, unfinished;
    OK(bolide_field_move_rock_3d(field, &moonlet.id, &ship.position, &turn));
    FAILS(bolide_field_move_rock_3d(field, &moonlet.id, &beyond, NULL), BOLIDE_INVALID_ARGUMENT, "position.z");
    OK(bolide_field_add_rock_3d(field, &moonlet, &id));
    memset(&moonlet.rotation, 0, sizeof moonlet.rotation);
    FAILS(bolide_field_add_rock_3d(field, &moonlet, &id), BOLIDE_INVALID_ARGUMENT, "rock.rotation");
    OK(bolide_field_conflicts_3d(field, rocks, 256, &count));
    CHECK(count == 0);
    FAILS(bolide_field_conflicts_3d(NULL, rocks, 256, &count), BOLIDE_NULL_POINTER, "field");

    OK(bolide_stream_new(field, NULL, &stream));
    do OK(bolide_stream_update_3d(stream, field, &ship, 1, events, 16, &count, &unfinished));
    while (unfinished);
    FAILS(bolide_stream_update_3d(stream, field, NULL, 1, events, 16, &count, &unfinished), BOLIDE_NULL_POINTER, "sensors");
    OK(bolide_stream_rocks_3d(stream, BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, rocks, 256, &count));
    CHECK(count == 1 && rocks[0].position.z == 9000 && rocks[0].rotation.z == 1);
    FAILS(bolide_stream_rocks(stream, BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, NULL, 0, &count), BOLIDE_INVALID_ARGUMENT, "stream is 3D");
    FAILS(bolide_stream_rocks_3d(stream, BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "rocks");
    bolide_stream_free(stream);
}

void test_space(void) {
    BolideField *field;
    OK(scene_space(NULL, &field));
    changes(field, queries(field));
    bolide_field_free(field);
}
