/* Users store levels in 3D: this hash must never change. It ignores the order of a query's rocks. */
#include "golden.h"
#include "scenes/levels.h"

const uint64_t expected_belts = 0xd23cacf5e459041eu;

uint64_t golden_belts(void) {
    static BolideRock3D rocks[2048];
    static BolidePoint3D dots[200];
    static BolideVolume sphere;
    BolideField *field;
    uint64_t hash = hash_output(HASH_START, scene_belts(&field), 0, 0);
    hash = hash_output(hash, bolide_volume_init(&sphere, sizeof sphere, BOLIDE_VOLUME_SPHERE), 0, 0);
    sphere.radius = 2000;
    for (int distant = 0; distant < 2; distant++) {
        uint32_t count = 0;
        uint64_t sum = 0;
        double rocks_per_dot = 0;
        BolideStatus status;
        sphere.center.x = distant * 80 * 149597870700.0, sphere.center.z = distant * 5e10;
        status = bolide_field_rocks_3d(field, &sphere, 0, rocks, 2048, &count);
        for (uint32_t i = 0; status == BOLIDE_OK && i < count; i++) sum += hash_output(HASH_START, status, &rocks[i], sizeof *rocks);
        hash = hash_output(hash, status, &sum, sizeof sum);
        status = bolide_field_dots_3d(field, &sphere, &rocks_per_dot, dots, 200, &count);
        hash = hash_output(hash, status, dots, count * sizeof *dots);
    }
    bolide_field_free(field);
    return hash;
}
