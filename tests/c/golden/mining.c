/* A beam that bites whatever it hits, and the sector file that it leaves. Players must get the same scars and ids. */
#include "golden.h"
#include "scenes/fields.h"

const uint64_t expected_mining = 0x05fb6f8405139450u;

uint64_t golden_mining(void) {
    static const BolideSector sector = {-2, 1};
    static const BolidePoint ship = {-3000, 3000};
    static BolideRockCast beam;
    static BolideRockHit hit;
    static BolideCut cut;
    static BolideRockId parts[4];
    static uint8_t file[65536];
    BolideField *field;
    uint32_t count = 0;
    double area = 0;
    uint64_t hash = hash_output(HASH_START, scene_field(&field), 0, 0);
    hash = hash_output(hash, bolide_rock_cast_init(&beam, sizeof beam), 0, 0);
    hash = hash_output(hash, bolide_cut_init(&cut, sizeof cut, BOLIDE_CUT_CAPSULE), 0, 0);
    for (int step = 0; step < 24; step++) {
        const uint8_t ore = (uint8_t)step;
        BolideStatus status;
        beam.origin.x = ship.x, beam.origin.y = ship.y, beam.direction.x = 4, beam.direction.y = step % 8 - 4;
        beam.max_distance = 1e14, beam.radius = step % 3, beam.time = step / 4.0;
        hash = hash_output(hash, bolide_field_cast(field, &beam, &hit), &hit, sizeof hit);
        cut.from.x = (float)(hit.point.x - ship.x), cut.from.y = (float)(hit.point.y - ship.y);
        cut.to.x = cut.from.x + 16, cut.to.y = cut.from.y + (float)(4 * (step % 8 - 4)), cut.radius = 2;
        hash = hash_output(hash, bolide_field_set_rock_data(field, &hit.id, &ore, 1), 0, 0);
        hash = hash_output(hash, bolide_field_tag_rock(field, &hit.id, (uint32_t)step), 0, 0);
        status = bolide_field_carve_rock(field, &hit.id, &cut, &ship, beam.time, &area, parts, 4, &count);
        hash = hash_output(hash_output(hash, status, &area, sizeof area), status, parts, count * (uint32_t)sizeof *parts);
    }
    hash = hash_output(hash, bolide_field_sector_bytes(field, &sector, file, sizeof file, &count), 0, 0);
    hash = hash_output(hash, BOLIDE_OK, file, count);
    bolide_field_free(field);
    return hash;
}
