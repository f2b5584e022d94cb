/* Users store levels of version 2: this hash must never change. It ignores the order of a query's rocks. */
#include "golden.h"
#include "scenes/levels.h"

const uint64_t expected_populations = 0x02c52d99ba5b8d29u;

uint64_t golden_populations(void) {
    static BolideRock rocks[512];
    BolideField *field;
    uint64_t hash = hash_output(HASH_START, scene_populations(&field), 0, 0);
    for (int tile = 0; tile < 42; tile++) {
        const double x = (tile / 36) * 80 * 149597870700.0 + 1000 * (tile % 6) - 2500, y = 1000 * (tile / 6) - 2500;
        const BolideRect area = {x - 500, y - 500, x + 500, y + 500};
        uint32_t count = 0;
        const BolideStatus status = bolide_field_rocks_in_rect(field, &area, 0, rocks, 512, &count);
        uint64_t sum = 0;
        for (uint32_t i = 0; status == BOLIDE_OK && i < count; i++) sum += hash_output(HASH_START, status, &rocks[i], sizeof *rocks);
        hash = hash_output(hash, status, &sum, sizeof sum);
    }
    bolide_field_free(field);
    return hash;
}
