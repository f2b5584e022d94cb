/* Shattering a rock. Each fragment is an outline like any other, so it joins the rocks in their batch. */
#include "game.h"

#define LIFE 4.0f

typedef struct { BolidePoint place; BolideVec2 velocity; float spin, age; BolideBatchRock pose; } Piece;
static Piece pieces[1024];
static uint32_t count;

/* `impact` is measured from the rock's centre. Call it before the rock is destroyed, since a carved outline goes with it. */
void debris_shatter(const BolideRock *rock, BolideVec2 impact, double time) {
    static BolideVec2 outline[BOLIDE_OUTLINE_MAX_POINTS], points[2 * COUNT(outline)];
    BolideUvCircle texture;
    BolideFragment fragments[256];
    BolideBreakOptions options;
    uint32_t color, corners, sizes[COUNT(fragments)];
    BolidePolygons polygons = {.points = points, .point_capacity = COUNT(points), .sizes = sizes, .polygon_capacity = COUNT(sizes)};
    MUST(bolide_field_rock_outline(field, rock, BOLIDE_LOD_FULL, time, outline, COUNT(outline), &corners));
    MUST(bolide_field_rock_uv_circle(field, rock, time, &texture));
    MUST(bolide_field_style_color(field, rock->style, &color));
    MUST(bolide_break_options_init(&options, sizeof options));
    options.flags = BOLIDE_BREAK_CENTERED;
    options.fragment_count = 14;
    options.dust_area = 0.002f * rock->radius * rock->radius;
    if (TRY(bolide_outline_shatter(outline, corners, &impact, rock->seed, &options, &polygons, fragments))) return;
    printf("shattered: %016llx%016llx into %u\n", (unsigned long long)rock->id.high, (unsigned long long)rock->id.low, polygons.polygon_count);

    for (uint32_t i = 0; i < polygons.polygon_count && count < COUNT(pieces); i++) {
        const BolideFragment *fragment = &fragments[i];
        const BolideVec2 at = fragment->centroid;
        const BolideUvCircle parents = {{texture.center.x - at.x, texture.center.y - at.y}, texture.radius}; /* It keeps its part of the rock's texture. */
        const float kick = 0.16f / sqrtf(fragment->mass_share + 0.01f);
        Piece piece = {{rock->x + at.x, rock->y + at.y}, {kick * (at.x - 0.2f * impact.x), kick * (at.y - 0.2f * impact.y)},
                       2 * kick * (noise((int)i, (int)count) - 0.5f), 0, {.radius = fragment->radius, .color = color}};
        if (fragment->flags & BOLIDE_FRAGMENT_DUST) continue;
        if (TRY(bolide_batch_add_outline(batch, points + fragment->first_point, sizes[i], &parents, &piece.pose.shape))) continue;
        pieces[count++] = piece;
    }
}

void debris_update(float seconds) {
    for (uint32_t i = count; i-- > 0;) {
        Piece *piece = &pieces[i];
        piece->place.x += piece->velocity.x * seconds;
        piece->place.y += piece->velocity.y * seconds;
        piece->pose.rotation += piece->spin * seconds;
        if ((piece->age += seconds) < LIFE) continue;
        MUST(bolide_batch_remove(batch, piece->pose.shape));
        *piece = pieces[--count];
    }
}

/* Fragments start hot, cool, and fade. */
void debris_draw(void) {
    static BolideBatchRock poses[COUNT(pieces)];
    for (uint32_t i = 0; i < count; i++) {
        const float heat = expf(-1.6f * pieces[i].age);
        poses[i] = pieces[i].pose;
        poses[i].position = from_ship(pieces[i].place);
        /* No channel of the sum passes 255, so whole colours can be added. */
        const uint32_t color = shade(poses[i].color, 1 - heat, 1) + shade(RGBA(255, 180, 96, 0), heat, 1);
        poses[i].color = shade(color, 1, SDL_min(LIFE - pieces[i].age, 1));
        screen_glow(to_pixels(poses[i].position), 3 * poses[i].radius / metres_per_pixel(), shade(RGBA(255, 110, 30, 200), 1, heat));
    }
    rocks_draw_poses(poses, count);
}

/* For when the batch that held their shapes is about to go. */
void debris_forget(void) { count = 0; }
