/* Cuts of each kind, and what a carved rock gives. */
#include "../svg.h"
#include "scenes/carving.h"

static const char *const fills[] = {"#2f5d7c", "#7c5a2f", "#3f6b55", "#6b4468", "#55608c", "#80484a", "#6c7040"};
enum { FILL_COUNT = sizeof fills / sizeof *fills };

static ScenePolygons parts, rings;
static BolideVec2 outline[SCENE_MAX_POINTS];
static uint32_t count;

/* The fill takes the outline as it is. The line needs its rings, or it would show the bridges. */
static void draw_outline(View view, const BolideVec2 *points, uint32_t size, const char *fill) {
    svg_polygon(view, points, size, fill, "none");
    must(bolide_outline_rings(points, size, scene_room(&rings)));
    for (uint32_t i = 0, first = 0; i < rings.list.polygon_count; first += rings.sizes[i++])
        svg_polygon(view, rings.points + first, rings.sizes[i], "none", INK);
}

static void carve(const BolideCut *cut) {
    must(scene_carve(outline, count, cut, &parts, NULL));
    count = scene_keep_largest(&parts, outline);
}

static BolideCut cut_of(uint32_t kind, float x, float y, float to_x, float to_y, float radius) {
    BolideCut cut;
    must(bolide_cut_init(&cut, sizeof cut, kind));
    cut.from = (BolideVec2){x, y}, cut.to = (BolideVec2){to_x, to_y}, cut.radius = radius;
    return cut;
}

static View panel(uint32_t index, const char *title) {
    const View view = {150 + 300.0 * (index % 4), 170 + 300.0 * (index / 4), 64};
    svg_text(view.x - 130, view.y - 142, WARM, title);
    return view;
}

static void draw_kinds(void) {
    static const char *const titles[] = {"circles", "capsules", "blades: one nicks, one parts", "polygons"};
    static const BolideVec2 star[] = {{0, 0.7f}, {-0.15f, 0.2f}, {-0.65f, 0.2f}, {-0.25f, -0.1f}, {-0.4f, -0.6f}, {0, -0.3f},
                                      {0.4f, -0.6f}, {0.25f, -0.1f}, {0.65f, 0.2f}, {0.15f, 0.2f}};
    static const BolideVec2 wedge[] = {{0.9f, -0.3f}, {2.5f, -1.2f}, {2.5f, 0.3f}};
    BolideCut cuts[4][2] = {
        {cut_of(BOLIDE_CUT_CIRCLE, 1.5f, 0.6f, 0, 0, 0.7f), cut_of(BOLIDE_CUT_CIRCLE, -0.5f, -0.2f, 0, 0, 0.45f)},
        {cut_of(BOLIDE_CUT_CAPSULE, -2.5f, 0.8f, 0.2f, 0.2f, 0.2f), cut_of(BOLIDE_CUT_CAPSULE, 0.2f, 0.2f, 0.6f, -0.7f, 0.2f)},
        {cut_of(BOLIDE_CUT_BLADE, -2.5f, -0.6f, -0.3f, 0, 0.03f), cut_of(BOLIDE_CUT_BLADE, 0.3f, 2.5f, 1.2f, -2.5f, 0.03f)},
        {cut_of(BOLIDE_CUT_POLYGON, 0, 0, 0, 0, 0), cut_of(BOLIDE_CUT_POLYGON, 0, 0, 0, 0, 0)},
    };
    cuts[3][0].points = star, cuts[3][0].point_count = 10;
    cuts[3][1].points = wedge, cuts[3][1].point_count = 3;
    for (uint32_t kind = 0; kind < 4; kind++) {
        const View view = panel(kind, titles[kind]);
        must(scene_rock(BOLIDE_ASTEROID_ROCKY, 5, outline, &count));
        carve(&cuts[kind][0]);
        carve(&cuts[kind][1]);
        for (uint32_t i = 0; i < parts.list.polygon_count; i++)
            draw_outline(view, parts.points + parts.fragments[i].first_point, parts.sizes[i], i ? fills[i] : "#2b3447");
    }
}

static void draw_uses(void) {
    static SceneMesh out;
    BolideOutlineMeshOptions options;
    must(scene_rock(BOLIDE_ASTEROID_ROCKY, 5, outline, &count));
    for (uint32_t index = 0; index < 40; index += 4) {
        BolideVec2 corners[3];
        BolideCut cut;
        must(scene_cut(index, corners, &cut));
        cut.radius = 0.15f + 0.04f * (float)(index % 7), cut.sides = 16;
        carve(&cut);
    }
    View view = panel(4, "one outline, with its bridges");
    svg_polygon(view, outline, count, "#2b3447", COOL);
    draw_outline(view, outline, count, "none");

    view = panel(5, "its mesh");
    must(bolide_outline_mesh_options_init(&options, sizeof options));
    must(bolide_outline_mesh(outline, count, &options, scene_mesh(&out)));
    for (uint32_t i = 0; i < out.mesh.index_count; i += 3) {
        BolideVec2 corners[3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            const BolideVec3 point = out.vertices[out.indices[i + corner]].position;
            corners[corner] = (BolideVec2){point.x, point.y};
        }
        svg_polygon(view, corners, 3, "#2b3447", DIM);
    }

    view = panel(6, "its collider");
    must(scene_pieces(outline, count, &parts));
    for (uint32_t i = 0, first = 0; i < parts.list.polygon_count; first += parts.sizes[i++])
        svg_polygon(view, parts.points + first, parts.sizes[i], fills[i % FILL_COUNT], "#0d1220");
    draw_outline(view, outline, count, "none");

    view = panel(7, "its fragments");
    must(scene_shatter(outline, count, 1, 6, &parts));
    for (uint32_t i = 0; i < parts.list.polygon_count; i++) {
        const BolideFragment *part = &parts.fragments[i];
        const View moved = {view.x + part->centroid.x * 1.12 * view.scale, view.y - part->centroid.y * 1.12 * view.scale, view.scale};
        draw_outline(moved, parts.points + part->first_point, parts.sizes[i], "#2b3447");
    }
}

/* The same stretch of a rock's edge at three levels. */
static void draw_levels(void) {
    static const char *const titles[] = {"FULL: 128 points", "FINE: 512", "FINEST: 4096"};
    static const uint32_t levels[] = {BOLIDE_LOD_FULL, BOLIDE_LOD_FINE, BOLIDE_LOD_FINEST};
    static BolideVec2 points[BOLIDE_OUTLINE_MAX_POINTS];
    static BolideVec3 line[BOLIDE_OUTLINE_MAX_POINTS];
    BolideAsteroidStyle style;
    must(bolide_asteroid_style_init(&style, sizeof style, BOLIDE_ASTEROID_ROCKY));
    svg_begin("fine", 1200, 400);
    for (uint32_t i = 0; i < 3; i++) {
        must(bolide_asteroid_sized_outline(&style, 5, levels[i], 1, points, BOLIDE_OUTLINE_MAX_POINTS, &count));
        const uint32_t shown = count / 8 + 1;
        const BolideVec2 *first = points + count / 16 * 3, along = {first[0].x - first[shown - 1].x, first[0].y - first[shown - 1].y};
        const float square = along.x * along.x + along.y * along.y;
        for (uint32_t j = 0; j < shown; j++) {
            const BolideVec2 point = {first[j].x - first[0].x, first[j].y - first[0].y};
            line[j] = (BolideVec3){(point.x * along.x + point.y * along.y) / square, (point.y * along.x - point.x * along.y) / square, 0};
        }
        svg_text(20, 160 + 100.0 * i, WARM, titles[i]);
        svg_line((View){1180, 160 + 100.0 * i, 980}, line, shown, 1.2, INK);
    }
    svg_end();
}

void draw_carving(void) {
    svg_begin("carving", 1200, 620);
    draw_kinds();
    draw_uses();
    svg_end();
    draw_levels();
}
