/* A shaky stroke, and the path that is fitted to it. */
#include "../svg.h"
#include "scenes/paths.h"

void draw_fitting(void) {
    static BolideVec3 points[SCENE_STROKE_POINTS];
    const View left = {25, 100, 18}, right = {525, 100, 18};
    BolideKnot knots[32];
    BolideSampling sampling;
    BolidePath *path;
    uint32_t count;
    char label[64];
    for (int i = 0; i < SCENE_STROKE_POINTS; i++) points[i] = scene_stroke(i);
    must(bolide_path_new(&path));
    must(bolide_path_fit(path, 0, points, SCENE_STROKE_POINTS, SCENE_STROKE_TOLERANCE));
    svg_begin("fitting", 1000, 210);
    svg_text(20, 28, WARM, "600 shaky points");
    svg_line(left, points, SCENE_STROKE_POINTS, 1, WARM);

    must(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE));
    must(bolide_path_points(path, &sampling, points, SCENE_STROKE_POINTS, &count));
    svg_line(right, points, count, 2, COOL);
    must(bolide_path_knots(path, knots, 32, &count));
    for (uint32_t i = 0; i < count; i++) svg_dot(right, knots[i].position.x, knots[i].position.y, 4, INK);
    snprintf(label, sizeof label, "The fitted path has %u knots, and keeps the corner", (unsigned)count);
    svg_text(520, 28, COOL, label);
    svg_end();
    bolide_path_free(path);
}
