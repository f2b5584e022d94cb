/* Curved tracers, which fly from the ship to a rock near the cursor. The library keeps nothing of them: the game
 * owns each one's age and ends. */
#include "game.h"

typedef struct { BolidePoint start, target; BolideRockId rock; } Shot;
static Shot shots[64];
static BolideTracer tracers[COUNT(shots)];
static uint32_t count;

static BolideTracerStyle tracer_style(void) {
    BolideTracerStyle style;
    MUST(bolide_tracer_style_init(&style, sizeof style));
    style.plane_normal = (BolideVec3){0, 0, 1};
    style.facing = BOLIDE_FACE_NORMALS;
    style.swing = 0.3f;
    style.speed = 1100;
    style.length = 750;
    style.tile_length = 750.0f / 8;
    style.head_width = SDL_max(34, 4 * metres_per_pixel());
    style.tail_width = 0.4f * style.head_width;
    style.head_color = RGBA(255, 225, 150, 255);
    style.tail_color = RGBA(255, 70, 30, 0);
    return style;
}

static BolideVec3 in_plane(BolideVec2 point) { return (BolideVec3){point.x, point.y, 0}; }

/* The shot is for the rock whose bounding circle is nearest the cursor. A cast finds the very spot on its outline, or on
 * a larger rock that is in the way. */
static void fire(BolideVec2 cursor, double time) {
    static uint64_t fired;
    const BolidePoint aim = under_cursor(cursor);
    BolideRockCast cast;
    BolideRockHit hit;
    BolideRock rock;
    double distance;
    const double reach = SDL_min(200 * metres_per_pixel(), ship.sensors[0].range);
    const bool found_large = TRY(bolide_field_nearest_rock(field, &aim, reach, 12 * metres_per_pixel(), &rock, &distance)) == BOLIDE_OK;
    if (!found_large && TRY(bolide_field_nearest_rock(field, &aim, reach, 0, &rock, &distance))) return;
    MUST(bolide_rock_cast_init(&cast, sizeof cast));
    cast.origin = (BolidePoint3D){ship.position.x, ship.position.y, 0};
    cast.direction = (BolidePoint3D){rock.x - ship.position.x, rock.y - ship.position.y, 0};
    cast.max_distance = ship.sensors[0].range;
    cast.min_radius = rock.radius;
    cast.time = time;
    if (TRY(bolide_field_cast(field, &cast, &hit))) return;
    shots[count] = (Shot){ship.position, {hit.point.x, hit.point.y}, hit.id};
    tracers[count++] = (BolideTracer){.seed = fired++, .tint = 0xffffffff, .scale = 1};
}

/* Another shot may have destroyed the rock first. */
static void strike(const Shot *shot, double time) {
    BolideRock rock;
    if (TRY(bolide_field_rock(field, &shot->rock, &rock))) return;
    debris_shatter(&rock, (BolideVec2){(float)(shot->target.x - rock.x), (float)(shot->target.y - rock.y)}, time);
    level_check(TRY(bolide_field_destroy_rock(field, &shot->rock)));
}

void tracers_update(const Input *input, double time) {
    static double loaded_at;
    const BolideTracerStyle style = tracer_style();
    BolideTracerHead heads[COUNT(shots)];
    if (input->fire && time >= loaded_at && count < COUNT(shots)) fire(input->cursor, time), loaded_at = time + 0.06;
    for (uint32_t i = 0; i < count; i++) {
        tracers[i].start = in_plane(from_ship(shots[i].start));
        tracers[i].target = in_plane(from_ship(shots[i].target));
        tracers[i].age += input->seconds;
    }
    MUST(bolide_tracer_heads(&style, tracers, count, heads));
    for (uint32_t i = count; i-- > 0;) {
        if (heads[i].phase != BOLIDE_TRACER_FLYING) strike(&shots[i], time);
        if (heads[i].phase == BOLIDE_TRACER_DONE) count--, shots[i] = shots[count], tracers[i] = tracers[count];
    }
}

/* The texture runs by true distance, so it doesn't stretch in the bends. */
void tracers_draw(void) {
    const BolideTracerStyle style = tracer_style();
    BolideTracerHead heads[COUNT(shots)];
    BolideMesh mesh = screen_mesh();
    MUST(bolide_tracer_mesh(&style, tracers, count, &mesh));
    for (Vertex *vertex = mesh.positions, *end = vertex + mesh.vertex_count; vertex < end; vertex++) {
        vertex->position = in_plane(to_pixels((BolideVec2){vertex->position.x, vertex->position.y}));
        vertex->uv.x /= 8; /* SDL cannot repeat a texture, so this one holds its eight tiles side by side. */
    }
    screen_draw(&mesh, STREAK);
    MUST(bolide_tracer_heads(&style, tracers, count, heads));
    for (uint32_t i = 0; i < count; i++)
        if (heads[i].phase == BOLIDE_TRACER_FLYING)
            screen_glow(to_pixels((BolideVec2){heads[i].position.x, heads[i].position.y}), 1.2f * style.head_width / metres_per_pixel(), RGBA(255, 235, 190, 255));
}
