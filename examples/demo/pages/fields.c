/* The solar system from 160 AU down to one rock, the kinds of region, and what two sensors see. */
#include "../svg.h"
#include "scenes/fields.h"
#include "scenes/levels.h"
#include <math.h>

enum { PANEL = 390, GUTTER = 10, MAX_ROCKS = 8192, DOTS = 4000 };

static BolideRock rocks[MAX_ROCKS];

/* A stroke of no length is a dot in far fewer bytes than a circle. */
static void begin_dots(double pixels, const char *color) {
    fprintf(svg, "<path stroke='%s' stroke-width='%.1f' stroke-linecap='round' d='", color, pixels);
}

static void add_dot(View view, double x, double y) {
    fprintf(svg, "M%.1f %.1fh0", view.x + x * view.scale, view.y - y * view.scale);
}

static void draw_rock(const BolideField *field, const BolideRock *rock, uint32_t lod, View view, BolidePoint origin, const char *color) {
    const double cosine = cos(rock->rotation) * rock->radius, sine = sin(rock->rotation) * rock->radius;
    BolideVec2 points[BOLIDE_ASTEROID_MAX_POINTS], offset;
    BolideAsteroidStyle style;
    uint32_t count;
    must(bolide_rock_offsets(rock, 1, &origin, &offset));
    must(bolide_field_style(field, rock->style, &style, sizeof style));
    must(bolide_asteroid_outline(&style, rock->seed, lod, points, BOLIDE_ASTEROID_MAX_POINTS, &count));
    for (uint32_t i = 0; i < count; i++) {
        const BolideVec2 point = points[i];
        points[i].x = (float)(offset.x + cosine * point.x - sine * point.y);
        points[i].y = (float)(offset.y + sine * point.x + cosine * point.y);
    }
    if (count == 1) svg_dot(view, offset.x, offset.y, 1.2, color);
    else svg_polygon(view, points, count, "#2b3447", color);
}

static void draw_rocks(const BolideField *field, View view, BolidePoint centre, double half, float min_radius) {
    const BolideRect area = {centre.x - half, centre.y - half, centre.x + half, centre.y + half};
    uint32_t count;
    must(bolide_field_rocks_in_rect(field, &area, min_radius, rocks, MAX_ROCKS, &count));
    begin_dots(1.6, INK);
    for (uint32_t i = 0; i < count; i++)
        if (rocks[i].radius * view.scale < 1.5) add_dot(view, rocks[i].x - centre.x, rocks[i].y - centre.y);
    fputs("'/>\n", svg);
    for (uint32_t i = 0; i < count; i++) {
        const double pixels = rocks[i].radius * view.scale;
        const uint32_t lod = pixels > 20 ? BOLIDE_LOD_FULL : pixels > 6 ? BOLIDE_LOD_MEDIUM : BOLIDE_LOD_COARSE;
        if (pixels >= 1.5) draw_rock(field, &rocks[i], lod, view, centre, INK);
    }
}

static void draw_dots(const BolideField *field, View view, BolidePoint centre, double half) {
    static BolidePoint dots[DOTS];
    const BolideRect area = {centre.x - half, centre.y - half, centre.x + half, centre.y + half};
    double rocks_per_dot = 0;
    uint32_t count;
    must(bolide_field_dots(field, &area, &rocks_per_dot, dots, DOTS, &count));
    begin_dots(1.5, COOL);
    for (uint32_t i = 0; i < count; i++) add_dot(view, dots[i].x - centre.x, dots[i].y - centre.y);
    fputs("'/>\n", svg);
    svg_dot(view, -centre.x, -centre.y, 3, WARM);
}

static void draw_zoom(void) {
    static const struct { double half; float min_radius; const char *caption; } steps[] = {
        {82 * SCENE_AU, 0, "164 AU: the outer and Kuiper belts, as dots"},
        {6 * SCENE_AU, 0, "12 AU: main belt, Hildas, Greeks and Trojans"},
        {0.7 * SCENE_AU, 0, "1.4 AU: the Kirkwood gaps"},
        {1.5e5, 150, "300 km: rocks of 150 m and more"},
        {1.2e4, 0, "24 km: every rock"},
        {2.4e3, 0, "4.8 km: one rock"},
    };
    const BolidePoint sun = {0, 0}, belt = {2.68 * SCENE_AU, 0.2 * SCENE_AU};
    BolideField *field;
    BolideRock target;
    double distance;
    must(bolide_field_load("levels/solar-system.xml", NULL, &field));
    must(bolide_field_nearest_rock(field, &belt, 1e7, 1700, &target, &distance));
    svg_begin("field-zoom", 3 * (PANEL + GUTTER) + GUTTER, 2 * (PANEL + 36) + GUTTER);
    for (int step = 0; step < 6; step++) {
        const int left = GUTTER + step % 3 * (PANEL + GUTTER), top = GUTTER + step / 3 * (PANEL + 36);
        const BolidePoint at = {target.x, target.y}, centre = step < 2 ? sun : at;
        const View view = {PANEL / 2.0, PANEL / 2.0, PANEL / 2.0 / steps[step].half};
        fprintf(svg, "<svg x='%d' y='%d' width='%d' height='%d'>\n", left, top, PANEL, PANEL);
        if (step < 3) draw_dots(field, view, centre, steps[step].half);
        else draw_rocks(field, view, centre, steps[step].half, steps[step].min_radius);
        if (step < 5) {
            const BolidePoint next = step < 1 ? sun : at;
            const double reach = fmax(steps[step + 1].half * view.scale, 2);
            fprintf(svg, "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='none' stroke='%s' stroke-width='1.5'/>\n",
                    view.x + (next.x - centre.x) * view.scale - reach, view.y - (next.y - centre.y) * view.scale - reach,
                    2 * reach, 2 * reach, WARM);
        }
        fprintf(svg, "<rect width='%d' height='%d' fill='none' stroke='%s'/></svg>\n", PANEL, PANEL, DIM);
        svg_text(left, top + PANEL + 19, INK, steps[step].caption);
    }
    svg_end();
    bolide_field_free(field);
}

static void draw_regions(const BolideField *field) {
    const View view = {400, 390, 0.062};
    const BolidePoint origin = {0, 0};
    svg_begin("field-regions", 800, 790);
    draw_rocks(field, view, origin, 6500, 0);
    svg_text(40, 40, WARM, "a rectangle, turned and feathered");
    svg_text(430, 40, WARM, "an arc, and a rock placed by hand");
    svg_text(40, 765, WARM, "a blob, with a smaller one that clears");
    svg_text(430, 765, WARM, "a picture of 4 by 4 pixels, shaped like an F");
    svg_end();
}

static void draw_populations(void) {
    const View view = {400, 390, 0.12};
    const BolideRect area = {-3000, -3000, 3000, 3000};
    const BolidePoint origin = {0, 0};
    BolideField *field;
    uint32_t count, color;
    must(scene_populations(&field));
    must(bolide_field_rocks_in_rect(field, &area, 0, rocks, MAX_ROCKS, &count));
    svg_begin("field-populations", 800, 790);
    for (uint32_t style = 0; style < 3; style++) {
        char name[8];
        must(bolide_field_style_color(field, style, &color));
        sprintf(name, "#%02x%02x%02x", color & 255, color >> 8 & 255, color >> 16 & 255);
        for (uint32_t i = 0; i < count; i++)
            if (rocks[i].style == style && rocks[i].radius >= 40) draw_rock(field, &rocks[i], BOLIDE_LOD_COARSE, view, origin, name);
        for (int pixels = 2; pixels <= 9; pixels++) {
            begin_dots(pixels, name);
            for (uint32_t i = 0; i < count; i++)
                if (rocks[i].style == style && rocks[i].radius < 40 && (int)fmax(2 * rocks[i].radius * view.scale, 2) == pixels)
                    add_dot(view, rocks[i].x, rocks[i].y);
            fputs("'/>\n", svg);
        }
    }
    svg_text(40, 775, WARM, "stone and ice in noise, gold along a path, and a polygon that is packed as full as can be");
    svg_end();
    bolide_field_free(field);
}

static void draw_sensors(const BolideField *field) {
    static const char *const colors[] = {WARM, INK, COOL, DIM}, *const names[] = {"full", "medium", "coarse", "dot"};
    const BolidePoint origin = {80 * SCENE_AU, 0};
    const BolideSensor sensors[] = {{origin, 3000, 1900, 1100, 500}, {{origin.x + 4300, 700}, 1700, 1000, 500, 200}};
    const View view = {370, 360, 0.11};
    BolideStream *stream;
    svg_begin("field-sensors", 1060, 720);
    for (int i = 0; i < 2; i++) {
        const double ranges[] = {sensors[i].full_range, sensors[i].medium_range, sensors[i].coarse_range, sensors[i].range};
        for (int lod = 0; lod < 4; lod++) {
            fprintf(svg, "<circle cx='%.1f' cy='%.1f' r='%.1f' fill='none' stroke='%s' stroke-dasharray='3 5'/>\n",
                    view.x + (sensors[i].position.x - origin.x) * view.scale, view.y - sensors[i].position.y * view.scale,
                    ranges[lod] * view.scale, colors[lod]);
            if (i == 0) svg_text(900, 610 + 24 * lod, colors[lod], names[lod]);
        }
    }
    must(bolide_stream_new(field, NULL, &stream));
    for (uint32_t unfinished = 1, count; unfinished;) {
        BolideStreamEvent event;
        must(bolide_stream_update(stream, field, sensors, 2, &event, 1, &count, &unfinished));
        if (count && event.kind == BOLIDE_EVENT_ROCK_ENTERED) draw_rock(field, &event.rock, event.lod, view, origin, colors[event.lod]);
    }
    bolide_stream_free(stream);
    svg_end();
}

void draw_fields(void) {
    BolideField *field;
    must(scene_field(&field));
    draw_zoom();
    draw_regions(field);
    draw_populations();
    draw_sensors(field);
    bolide_field_free(field);
}
