#include "../harness.h"

static const char level[] = "<level version='1'><rock x='1000' radius='100' spin='90' tag='6'/><rock x='2000' radius='100'/></level>";
static const BolidePoint center = {1000, 0};
static const BolideRockId nobody = {0, 0};

static BolideRockHit casting(const BolideField *field) {
    BolideRockCast cast;
    BolideRockHit hit, other;
    FAILS(bolide_rock_cast_init(&cast, 4), BOLIDE_INVALID_ARGUMENT, "struct_size");
    OK(bolide_rock_cast_init(&cast, sizeof cast));
    FAILS(bolide_field_cast(field, &cast, &hit), BOLIDE_NOT_FOUND, "max_distance");
    cast.max_distance = 5000;
    OK(bolide_field_cast(field, &cast, &hit));
    CHECK(hit.tag == 6 && hit.distance > 900 && hit.distance < 975 && hit.normal.x < 0);
    NEAR(hit.point.x, hit.distance, 1e-3);
    cast.time = 1;
    OK(bolide_field_cast(field, &cast, &other));
    CHECK(fabs(other.distance - hit.distance) > 0.1);
    cast.time = 0, cast.radius = 10;
    OK(bolide_field_cast(field, &cast, &other));
    CHECK(other.distance <= hit.distance - 10);
    cast.ignored = hit.id;
    OK(bolide_field_cast(field, &cast, &other));
    CHECK(other.tag == 0 && other.distance > 1800);
    cast.tag_mask = cast.tag = 2;
    FAILS(bolide_field_cast(field, &cast, &other), BOLIDE_NOT_FOUND, "max_distance");
    cast.style = 1;
    FAILS(bolide_field_cast(field, &cast, &other), BOLIDE_INVALID_ARGUMENT, "cast.style");
    cast.direction.z = 1;
    FAILS(bolide_field_cast(field, &cast, &other), BOLIDE_INVALID_ARGUMENT, "2D");
    return hit;
}

static void marking(BolideField *field, BolideRockId id) {
    uint8_t ore[BOLIDE_ROCK_MAX_DATA + 1] = {40, 2}, read[BOLIDE_ROCK_MAX_DATA];
    BolideRock rock;
    uint32_t count;
    OK(bolide_field_tag_rock(field, &id, 9));
    FAILS(bolide_field_tag_rock(field, &nobody, 9), BOLIDE_NOT_FOUND, "no rock");
    OK(bolide_field_set_rock_data(field, &id, ore, 2));
    FAILS(bolide_field_set_rock_data(field, &id, ore, sizeof ore), BOLIDE_LIMIT_EXCEEDED, "256");
    FAILS(bolide_field_rock_data(field, &id, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "room for 2");
    OK(bolide_field_rock_data(field, &id, read, sizeof read, &count));
    CHECK(count == 2 && memcmp(read, ore, 2) == 0);
    OK(bolide_field_rock(field, &id, &rock));
    CHECK(rock.tag == 9 && rock.flags == (BOLIDE_ROCK_PLACED | BOLIDE_ROCK_TAGGED | BOLIDE_ROCK_HAS_DATA));
}

static void carving(BolideField *field, BolideRockId id) {
    BolideCut cut;
    BolideRockId part;
    BolideRock rocks[2];
    BolideBatchRock poses[2];
    BolideBatch *batch;
    BolideUvCircle circle;
    double area;
    uint32_t count;
    OK(bolide_cut_init(&cut, sizeof cut, BOLIDE_CUT_CIRCLE));
    cut.radius = 5;
    OK(bolide_field_carve_rock(field, &id, &cut, &center, 0, &area, NULL, 0, &count));
    NEAR(area, 78.54, 0.1);
    FAILS(bolide_field_carve_rock(field, &id, &cut, &center, bad_float(NOT_A_NUMBER), NULL, NULL, 0, &count), BOLIDE_INVALID_ARGUMENT, "time");
    cut.kind = BOLIDE_CUT_BLADE, cut.from.y = -200, cut.to.y = 200;
    OK(bolide_field_carve_rock(field, &id, &cut, &center, 0, NULL, &part, 1, &count));
    CHECK(count == 1);
    OK(bolide_field_rock(field, &id, &rocks[0]));
    OK(bolide_field_rock(field, &part, &rocks[1]));
    OK(bolide_field_rock_uv_circle(field, &rocks[1], 0, &circle));
    NEAR(circle.center.x, center.x - rocks[1].x, 1e-3);
    FAILS(bolide_field_rock_uv_circle(field, NULL, 0, &circle), BOLIDE_NULL_POINTER, "rock");

    OK(bolide_batch_new(NULL, &batch));
    OK(bolide_rock_poses(rocks, 2, &center, 0, 0xffffffff, poses));
    OK(bolide_field_dress_poses(field, batch, rocks, 2, BOLIDE_LOD_FULL, poses));
    CHECK(poses[0].shape != poses[1].shape);
    rocks[1].style = 1;
    FAILS(bolide_field_dress_poses(field, batch, rocks, 2, BOLIDE_LOD_FULL, poses), BOLIDE_INVALID_ARGUMENT, "rocks[1].style");
    bolide_batch_free(batch);
}

void test_mining(void) {
    BolideField *field;
    BolideRockId id;
    OK(bolide_field_load_memory(NULL, (const uint8_t *)level, sizeof level, NULL, 0, NULL, &field));
    id = casting(field).id;
    marking(field, id);
    carving(field, id);
    bolide_field_free(field);
}
