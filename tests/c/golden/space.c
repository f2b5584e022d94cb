/* A flight through a 3D field with rays and changes, and the sector file that it leaves. */
#include "golden.h"
#include "scenes/space.h"

const uint64_t expected_space = 0x195a32e4c7ee6d13u;

uint64_t golden_space(void) {
    static const BolideSector sector = {0, 0};
    static const BolideQuat turn = {0, 1, 0, 0};
    static BolideStreamEvent3D events[64];
    static BolideRockCast ray;
    static BolideRockHit hit;
    static BolideRock3D rock;
    static uint8_t file[8192];
    BolideField *field;
    BolideStream *stream;
    uint32_t count = 0, unfinished;
    double distance = 0;
    uint64_t hash = hash_output(HASH_START, scene_space(0, &field), 0, 0);
    BolideStatus status = bolide_stream_new(field, 0, &stream);
    hash = hash_output(hash, bolide_rock_cast_init(&ray, sizeof ray), 0, 0);
    for (int step = 0; step < 16 && status == BOLIDE_OK; step++) {
        const BolideSensor3D ship = {{500, 50 * step, 20 * step}, 400, 300, 200, 100};
        const BolidePoint3D away = {300, 60 * step, 700};
        status = bolide_stream_update_3d(stream, field, &ship, 1, events, 64, &count, &unfinished);
        hash = hash_output(hash, status, events, count * (uint32_t)sizeof *events);
        ray.origin = ship.position, ray.max_distance = 1e4, ray.time = step;
        ray.direction.x = -500, ray.direction.y = -50 * step, ray.direction.z = -20 * step;
        hash = hash_output(hash, bolide_field_cast(field, &ray, &hit), &hit, sizeof hit);
        hash = hash_output(hash, bolide_field_nearest_rock_3d(field, &ship.position, 1e4, 0, &rock, &distance), &rock, sizeof rock);
        status = step % 2 ? bolide_field_move_rock_3d(field, &rock.id, &away, &turn) : bolide_field_destroy_rock(field, &rock.id);
    }
    if (status == BOLIDE_OK) status = bolide_field_sector_bytes(field, &sector, file, sizeof file, &count);
    hash = hash_output(hash, status, file, count);
    bolide_field_free(field);
    bolide_stream_free(stream);
    return hash;
}
