/* A tube, an extrusion and each kind of join, drawn from the meshes that the library writes. */
#include "../solid.h"
#include "scenes/paths.h"

static void draw_solids(void) {
    BolideMesh mesh = solid_mesh();
    BolideSampling sampling;
    BolideSweep sweep;
    BolidePath *path;
    must(bolide_path_new(&path));
    must(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE));
    must(bolide_sweep_init(&sweep, sizeof sweep));
    svg_begin("sweeps", 1000, 340);
    svg_text(20, 28, INK, "A tube that tapers");
    svg_text(520, 28, INK, "An L drawn round a closed path");

    must(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, 0, scene_path_points, SCENE_PATH_POINTS));
    sampling.tolerance = 0.02f;
    sweep.start_width = 0.15f;
    sweep.end_width = 1.2f;
    sweep.start_color = 0xff54b4ffu;
    sweep.end_color = 0xffffc259u;
    must(bolide_path_tube(path, &sampling, &sweep, &mesh));
    solid_add(&mesh, 0);
    solid_draw((View){180, 230, 36}, NULL);

    must(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_CLOSED, scene_path_points, 5));
    sampling.spacing = 0.35;
    sweep.start_width = sweep.end_width = 0.6f;
    sweep.start_color = sweep.end_color;
    sweep.flags = BOLIDE_SWEEP_HARD_EDGES;
    must(bolide_path_extrusion(path, &sampling, &sweep, scene_profile, 6, &mesh));
    solid_add(&mesh, 0);
    solid_draw((View){630, 230, 36}, NULL);
    svg_end();
    bolide_path_free(path);
}

/* A blunt corner and a sharp one. The sharp one's mitre is 2.3 half-widths long. */
static void draw_joins(void) {
    static const struct { uint32_t join; float limit; const char *name; } kinds[] = {
        {BOLIDE_JOIN_MITER, 4, "Mitre"}, {BOLIDE_JOIN_MITER, 2, "Mitre, with a limit of 2"}, {BOLIDE_JOIN_BEVEL, 4, "Bevel"}, {BOLIDE_JOIN_ROUND, 4, "Round"}};
    const BolideVec3 points[] = {{0, 0, 0}, {1.8f, 3.7f, 0}, {3.6f, 0, 0}, {6, 0.6f, 0}}, front = {0, 0, 1};
    BolideMesh mesh = solid_mesh();
    BolideSampling sampling;
    BolideSweep sweep;
    BolidePath *path;
    must(bolide_path_new(&path));
    must(bolide_path_set(path, BOLIDE_PATH_POLYLINE, 0, points, 4));
    must(bolide_path_set_frame_mode(path, BOLIDE_FRAMES_UPRIGHT, &front));
    must(bolide_sampling_init(&sampling, sizeof sampling, BOLIDE_SAMPLE_TOLERANCE));
    must(bolide_sweep_init(&sweep, sizeof sweep));
    sweep.start_width = sweep.end_width = 1.3f;
    sweep.sides = 20;
    svg_begin("joins", 1000, 470);
    for (int i = 0; i < 4; i++) {
        sweep.join = kinds[i].join, sweep.miter_limit = kinds[i].limit;
        svg_text(20 + 245 * i, 28, INK, kinds[i].name);
        sweep.start_color = sweep.end_color = 0xffffc259u;
        must(bolide_path_ribbon(path, &sampling, &sweep, &mesh));
        solid_add(&mesh, 0);
        solid_draw((View){40 + 245 * i, 215, 32}, "#0d1220");
        sweep.start_color = sweep.end_color = 0xff54b4ffu;
        must(bolide_path_tube(path, &sampling, &sweep, &mesh));
        solid_add(&mesh, 0);
        solid_draw((View){40 + 245 * i, 425, 32}, NULL);
    }
    svg_end();
    bolide_path_free(path);
}

void draw_sweeps(void) {
    draw_solids();
    draw_joins();
}
