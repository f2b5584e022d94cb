/* A volley of tracers, guided shots and lightning. */
#include "../solid.h"
#include "scenes/paths.h"

#define RED "#f07178"

static BolideTracerStyle flat_style(uint32_t segments) {
    BolideTracerStyle style;
    must(bolide_tracer_style_init(&style, sizeof style));
    style.plane_normal.z = 1;
    style.facing = BOLIDE_FACE_NORMALS;
    style.segments = segments;
    return style;
}

/* Each quad is drawn whole, so that no seam shows where it is see-through. */
static void draw_quads(View view, const BolideMesh *mesh) {
    const BolideVec3 *positions = mesh->positions;
    const uint32_t *indices = mesh->indices, order[] = {0, 1, 3, 2};
    for (uint32_t i = 0; i < mesh->index_count; i += 6) {
        const uint32_t first = indices[i];
        const uint8_t *rgba = (const uint8_t *)mesh->colors + 4 * first;
        BolideVec2 quad[4];
        char color[10];
        for (int k = 0; k < 4; k++) quad[k] = (BolideVec2){positions[first + order[k]].x, positions[first + order[k]].y};
        snprintf(color, sizeof color, "#%02x%02x%02x%02x", rgba[0], rgba[1], rgba[2], rgba[3]);
        svg_polygon(view, quad, 4, color, "none");
    }
}

static void draw_volley(View view) {
    const BolideTracerStyle style = flat_style(20);
    BolideMesh mesh = solid_mesh();
    BolideTracer tracers[SCENE_TRACER_COUNT];
    for (int i = 0; i < SCENE_TRACER_COUNT; i++) tracers[i] = scene_tracer(i);
    must(bolide_tracer_mesh(&style, tracers, SCENE_TRACER_COUNT, &mesh));
    svg_dot(view, 0, 0, 5, COOL);
    for (int i = 0; i < 5; i++) svg_dot(view, tracers[i].target.x, tracers[i].target.y, 7, RED);
    draw_quads(view, &mesh);
}

/* Three shots, each drawn as it arrives, with a streak as long as its flight. */
static void draw_arrivals(View view, BolideTracerStyle style, const BolideTracerGuide *guide, const BolideVec3 targets[3]) {
    BolideMesh mesh = solid_mesh();
    for (int i = 0; i < 3; i++) {
        BolideTracer tracer = scene_tracer(i);
        BolideCubic curve;
        tracer.target = tracer.heading = targets[i];
        must(bolide_tracer_guided_curve(&style, &tracer, guide, &curve));
        must(bolide_cubic_length(&curve, &style.length));
        tracer.age = style.length / style.speed;
        must(bolide_tracer_guided_mesh(&style, guide, guide != NULL, &tracer, 1, &mesh));
        draw_quads(view, &mesh);
        svg_dot(view, targets[i].x, targets[i].y, 7, RED);
    }
    svg_dot(view, 0, 0, 5, COOL);
}

void draw_tracers(void) {
    const BolideVec3 on_the_ground[] = {{9, 0, 0}, {14, 0, 0}, {19, 0, 0}}, in_the_air[] = {{17, 4, 0}, {19, 0, 0}, {16, -3.5f, 0}};
    const BolideTracerGuide from_above = {{1, 2, 0}, {0, -1, 0}};
    BolideTracerStyle lightning = flat_style(48);
    lightning.jaggedness = 0.08f;
    lightning.swing = 0.05f;
    lightning.head_width = 0.07f, lightning.tail_width = 0.18f;
    lightning.head_color = 0xffffc259u, lightning.tail_color = 0xffffffffu;
    svg_begin("tracers", 1000, 780);
    svg_text(20, 28, INK, "40 tracers in one mesh");
    draw_volley((View){50, 275, 22});
    svg_text(20, 540, INK, "Guided: out along the barrel, and straight down");
    draw_arrivals((View){50, 740, 22}, flat_style(32), &from_above, on_the_ground);
    svg_text(520, 540, INK, "Lightning");
    draw_arrivals((View){540, 665, 22}, lightning, NULL, in_the_air);
    svg_end();
}
