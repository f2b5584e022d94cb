/* The mining beam. It carves the first rock in its way. The ore that a rock has left is kept in that rock's data, so
 * it is saved with the scars. */
#include "game.h"

#define RANGE 900.0 /* Metres. */
#define BITE 11.0f  /* The radius of the shaft that it digs. */
#define SPEED 150.0f /* How fast the shaft deepens, in metres a second. */

Mining mining;
static BolideVec2 tip; /* From the ship. */
static bool lit;

static double area_of(const BolideRock *rock) {
    static BolideVec2 outline[BOLIDE_OUTLINE_MAX_POINTS];
    BolideOutlineMeasures measures;
    uint32_t corners;
    MUST(bolide_field_rock_outline(field, rock, BOLIDE_LOD_FULL, 0, outline, COUNT(outline), &corners));
    MUST(bolide_outline_measure(outline, corners, &measures));
    return measures.area;
}

/* In tonnes. A rock that nobody has mined has no data, and its seed says how rich it is. */
static double ore_in(const BolideRock *rock, double area) {
    double ore;
    uint32_t size;
    const bool known = TRY(bolide_field_rock_data(field, &rock->id, (uint8_t *)&ore, sizeof ore, &size)) == BOLIDE_OK && size == sizeof ore;
    return known ? ore : area * 0.002 * (double)(1 + rock->seed % 8);
}

/* Gives what is left of a rock its share of the ore, and returns that. */
static double leave_ore(const BolideRockId *id, double ore_per_area) {
    BolideRock rock;
    if (TRY(bolide_field_rock(field, id, &rock))) return 0;
    const double ore = area_of(&rock) * ore_per_area;
    level_check(TRY(bolide_field_set_rock_data(field, id, (const uint8_t *)&ore, sizeof ore)));
    return ore;
}

/* The cut is measured from the place that was hit, so floats are fine anywhere in the level. */
static void bite(const BolideRockHit *hit, BolideVec2 centre, double time) {
    const BolidePoint place = {hit->point.x, hit->point.y};
    BolideRockId parts[16];
    BolideRock rock;
    BolideCut cut;
    double removed;
    uint32_t count;
    if (TRY(bolide_field_rock(field, &hit->id, &rock))) return; /* Its saved changes have yet to be read. */
    const double area = area_of(&rock), ore = ore_in(&rock, area);
    MUST(bolide_cut_init(&cut, sizeof cut, BOLIDE_CUT_CIRCLE));
    cut.from = centre;
    cut.radius = BITE;
    cut.sides = 16;
    if (TRY(bolide_field_carve_rock(field, &hit->id, &cut, &place, time, &removed, parts, COUNT(parts), &count))) return;

    double broken_off = 0;
    for (uint32_t i = 0; i < count; i++) broken_off += leave_ore(&parts[i], ore / area);
    mining.in_rock = leave_ore(&hit->id, ore / area);
    mining.in_hold += removed * ore / area;
    if (mining.reports)
        printf("mined: %016llx%016llx had %.6f gave %.6f kept %.6f shed %.6f\n", (unsigned long long)hit->id.high,
               (unsigned long long)hit->id.low, ore, removed * ore / area, mining.in_rock, broken_off);
}

void mining_update(const Input *input, double time) {
    const float x = input->cursor.x - WIDTH / 2, y = HEIGHT / 2 - input->cursor.y, length = hypotf(x, y);
    BolideRockCast cast;
    BolideRockHit hit;
    mining.is_biting = false;
    if (!(lit = input->mine && length > 0)) return;
    MUST(bolide_rock_cast_init(&cast, sizeof cast));
    cast.origin = (BolidePoint3D){ship.position.x, ship.position.y, 0};
    cast.direction = (BolidePoint3D){x, y, 0};
    cast.max_distance = RANGE;
    cast.time = time;
    mining.is_biting = TRY(bolide_field_cast(field, &cast, &hit)) == BOLIDE_OK;
    const float reach = (float)(mining.is_biting ? hit.distance : RANGE), back = SDL_max(BITE - SPEED * input->seconds, 0);
    tip = (BolideVec2){x / length * reach, y / length * reach};
    if (mining.is_biting) bite(&hit, (BolideVec2){-x / length * back, -y / length * back}, time);
}

void mining_draw(double time) {
    const BolideVec2 start = {WIDTH / 2, HEIGHT / 2}, end = to_pixels(tip);
    const float size = SDL_max(BITE / metres_per_pixel(), 3);
    const int flicker = (int)fmod(30 * time, 1e6);
    if (!lit) return;
    for (int layer = 4; layer > 0; layer--)
        screen_line(start, end, 0.045f * size * (float)(layer * layer), layer > 1 ? RGBA(40, 255, 170, 45) : RGBA(225, 255, 240, 255));
    if (!mining.is_biting) return;
    screen_glow(end, (3.5f + noise(flicker, 0)) * size, RGBA(255, 140, 50, 255));
    screen_glow(end, 1.6f * size, RGBA(255, 255, 220, 255));
    for (int spark = 1; spark < 14; spark++) {
        const float angle = atan2f(start.y - end.y, start.x - end.x) + 2.4f * (noise(flicker, spark) - 0.5f), out = size * (1 + 4 * noise(spark, flicker));
        screen_glow((BolideVec2){end.x + out * cosf(angle), end.y + out * sinf(angle)}, 0.3f * size, RGBA(255, 220, 130, 255));
    }
}
