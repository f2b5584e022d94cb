/* A flight with searches and changes, the sector file that it leaves, and dots. */
#include "golden.h"
#include "scenes/fields.h"

const uint64_t expected_streams = 0x716a97b6dd3b40eau;

uint64_t golden_streams(void) {
    static const BolideSector sector = {0, 1};
    static const BolideRect view = {-2e13, -2e13, 2e13, 2e13};
    static const BolidePoint direction = {1, -2};
    static BolideStreamEvent events[64];
    static BolidePoint dots[300];
    static BolideRock rock, added;
    static uint8_t file[16384];
    BolideField *field;
    BolideStream *stream;
    uint32_t count = 0, unfinished;
    double distance = 0, rocks_per_dot = 0;
    uint64_t hash = hash_output(HASH_START, scene_field(&field), 0, 0);
    BolideStatus status = bolide_stream_new(field, 0, &stream);
    for (int step = 0; step < 40 && status == BOLIDE_OK; step++) {
        const BolideSensor ship = {{250 * step - 5000, 3000}, 1500, 800, 400, 200};
        const BolidePoint away = {100 * step, 2500};
        BolideRockId id;
        status = bolide_stream_update(stream, field, &ship, 1, events, 64, &count, &unfinished);
        hash = hash_output(hash, status, events, count * (uint32_t)sizeof *events);
        hash = hash_output(hash, bolide_field_nearest_rock(field, &ship.position, 1e4, 0, &rock, &distance), &distance, 8);
        status = step % 2 ? bolide_field_move_rock(field, &rock.id, &away, 1) : bolide_field_destroy_rock(field, &rock.id);
        added.x = step, added.y = 2100, added.radius = 5;
        hash = hash_output(hash, bolide_field_add_rock(field, &added, &id), &id, sizeof id);
        hash = hash_output(hash, bolide_field_cast_ray(field, &ship.position, &direction, 1e14, 0, &rock, &distance), &distance, 8);
    }
    if (status == BOLIDE_OK) status = bolide_field_sector_bytes(field, &sector, file, sizeof file, &count);
    hash = hash_output(hash, status, file, count);
    status = bolide_field_dots(field, &view, &rocks_per_dot, dots, 300, &count);
    hash = hash_output(hash, status, dots, count * (uint32_t)sizeof *dots);
    bolide_field_free(field);
    bolide_stream_free(stream);
    return hash;
}
