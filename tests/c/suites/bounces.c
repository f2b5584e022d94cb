#include "../harness.h"

static const BolideMotion lob = {{0, 0, 0}, {14.142136f, 14.142136f, 0}};
static const BolidePlane ground = {{0, -0.1f, 0}, {0, 1, 0}};
static BolidePhysics physx;

static void impacts(void) {
    const BolidePlane wall = {{10, 0, 0}, {-2, 0, 0}}, behind = {{-1, 0, 0}, {1, 0, 0}};
    const BolideMotion sunk = {{0, -0.05f, 0}, {1, -1, 0}};
    BolideLeg leg;
    OK(bolide_leg_to_plane(&physx, &lob, 0.1f, &ground, 60, &leg));
    NEAR(leg.end.position.x, 40.492, 1e-3);
    CHECK(leg.ending == BOLIDE_LEG_STOP && leg.normal.y == 1);
    OK(bolide_leg_to_plane(&physx, &lob, 0.5f, &wall, 60, &leg));
    NEAR(leg.end.position.x, 9.5, 1e-5);
    OK(bolide_leg_to_plane(&physx, &sunk, 0.1f, &ground, 60, &leg));
    CHECK(leg.end_time == 0);
    FAILS(bolide_leg_to_plane(&physx, &lob, 0.1f, &behind, 60, &leg), BOLIDE_NO_SOLUTION, "plane");
    FAILS(bolide_leg_to_plane(&physx, &lob, 0.1f, &ground, 2, &leg), BOLIDE_NO_SOLUTION, "max_time");
    FAILS(bolide_leg_to_plane(&physx, &lob, -1, &ground, 2, &leg), BOLIDE_INVALID_ARGUMENT, "radius");
    FAILS(bolide_leg_to_plane(&physx, &lob, 0, NULL, 2, &leg), BOLIDE_NULL_POINTER, "plane");
}

static void a_bounce(void) {
    const BolideVec3 none = {0, 0, 0};
    BolideBall fresh, ball;
    BolideLeg first, leg, next;
    BolideSegment segments[64], *hit = segments, late;
    uint32_t count;
    OK(bolide_ball_init(&fresh, sizeof fresh, BOLIDE_ENGINE_PHYSX));
    OK(bolide_leg_first(&physx, &lob, 4, &first));
    FAILS(bolide_leg_segments(&physx, &first, 0.01f, NULL, 0, &count), BOLIDE_BUFFER_TOO_SMALL, "segments");
    CHECK(count > 20 && count <= 48);
    OK(bolide_leg_segments(&physx, &first, 0.01f, segments, count, &count));
    SAME(segments[count - 1].end, first.end.position);
    while (hit->end.y >= 0) hit++;
    const float fraction = hit->start.y / (hit->start.y - hit->end.y);
    leg = first;
    OK(bolide_leg_hit(&physx, &fresh, hit, fraction, &ground.normal, &leg, &next));
    NEAR(leg.end.position.x, 40.492, 1e-3);
    CHECK(leg.ending == BOLIDE_LEG_BOUNCE && next.bounces == 1 && next.end_time == 4 && next.spin.z < 0);
    leg = first;
    OK(bolide_leg_hit(&physx, &fresh, hit, fraction, &ground.normal, &leg, &leg));
    SAME(leg, next);

    leg = first;
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        const float bad = bad_float(i);
        for (size_t at = offsetof(BolideBall, radius); at < offsetof(BolideBall, max_bounces); at += sizeof bad) {
            ball = fresh;
            memcpy((char *)&ball + at, &bad, sizeof bad);
            FAILS(bolide_leg_hit(&physx, &ball, hit, 0, &ground.normal, &leg, &next), BOLIDE_INVALID_ARGUMENT, "ball.");
        }
        for (size_t at = 0; at < offsetof(BolideLeg, bounces); at += sizeof bad) {
            next = first;
            memcpy((char *)&next + at, &bad, sizeof bad);
            FAILS(bolide_leg_segments(&physx, &next, 1, NULL, 0, &count), BOLIDE_INVALID_ARGUMENT, "leg.");
        }
        FAILS(bolide_leg_first(&physx, &lob, bad, &next), BOLIDE_INVALID_ARGUMENT, "fuse_time");
        FAILS(bolide_leg_hit(&physx, &fresh, hit, bad, &ground.normal, &leg, &next), BOLIDE_INVALID_ARGUMENT, "fraction");
    }
    late = *hit;
    late.end_time = 5;
    FAILS(bolide_leg_hit(&physx, &fresh, &late, 0, &ground.normal, &leg, &next), BOLIDE_INVALID_ARGUMENT, "segment.end_time");
    FAILS(bolide_leg_hit(&physx, &fresh, hit, 0, &none, &leg, &next), BOLIDE_INVALID_ARGUMENT, "normal");
    FAILS(bolide_leg_hit(&physx, &fresh, hit, 0, &ground.normal, &leg, NULL), BOLIDE_NULL_POINTER, "next");
    SAME(leg, first);
    FAILS(bolide_ball_init(&ball, sizeof ball, 99), BOLIDE_INVALID_ARGUMENT, "engine is 99");
    OK(bolide_leg_first(&physx, &lob, 1e6f, &leg));
    FAILS(bolide_leg_segments(&physx, &leg, 1e-30f, NULL, 0, &count), BOLIDE_LIMIT_EXCEEDED, "segments");
}

static void previews(void) {
    BolideVec3 points[64], vertices[128];
    float widths[64];
    uint32_t count, colors[128];
    BolideLeg leg;
    BolideTaper taper;
    BolideSampling sampling;
    BolideMesh mesh;
    OK(bolide_leg_to_plane(&physx, &lob, 0.1f, &ground, 60, &leg));
    for (uint32_t mode = BOLIDE_SAMPLE_COUNT; mode <= BOLIDE_SAMPLE_TIME; mode++) {
        OK(bolide_sampling_init(&sampling, sizeof sampling, mode));
        sampling.count = 64;
        OK(bolide_preview_points(&physx, &leg, 1, &sampling, points, 64, &count));
        SAME(points[0], lob.position);
        if (mode != BOLIDE_SAMPLE_SPACING) SAME(points[count - 1], leg.end.position);
    }
    /* So many points that no turn needs a join. */
    sampling.mode = BOLIDE_SAMPLE_COUNT;
    OK(bolide_preview_points(&physx, &leg, 1, &sampling, points, 64, &count));
    OK(bolide_taper_init(&taper, sizeof taper));
    taper.end_color = 0;
    OK(bolide_preview_widths(&taper, points, count, widths));
    CHECK(widths[0] == taper.start_width && widths[count - 1] == taper.end_width);
    OK(bolide_mesh_init(&mesh, sizeof mesh));
    FAILS(bolide_preview_ribbon(&taper, points, count, &mesh), BOLIDE_BUFFER_TOO_SMALL, "vertex_capacity");
    CHECK(mesh.vertex_count == 2 * count && mesh.index_count == 6 * (count - 1));
    mesh.positions = vertices;
    mesh.colors = colors;
    mesh.vertex_capacity = 128;
    OK(bolide_preview_ribbon(&taper, points, count, &mesh));
    NEAR(vertices[0].z - vertices[1].z, 0.1, 1e-6);
    CHECK(colors[0] == 0xffffffffu && colors[2 * count - 1] == 0);
    taper.end_color = 0xffffffffu, taper.fade_start = 20, taper.fade_length = 5;
    OK(bolide_preview_ribbon(&taper, points, count, &mesh));
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].x < 14) CHECK(colors[2 * i] == 0xffffffffu);
        if (points[i].x > 25) CHECK(colors[2 * i] == 0x40ffffffu);
    }
    points[1] = points[0];
    OK(bolide_preview_ribbon(&taper, points, 2, &mesh));
    NEAR(vertices[2].z - vertices[3].z, 0.1, 1e-6);
    OK(bolide_preview_ribbon(&taper, points, 1, &mesh));
    CHECK(mesh.vertex_count == 0);

    sampling.mode = BOLIDE_SAMPLE_TIME;
    OK(bolide_preview_points(&physx, NULL, 0, &sampling, NULL, 0, &count));
    sampling.spacing = 0;
    FAILS(bolide_preview_points(&physx, &leg, 1, &sampling, points, 64, &count), BOLIDE_INVALID_ARGUMENT, "sampling.spacing");
    sampling.spacing = 1e-9;
    FAILS(bolide_preview_points(&physx, &leg, 1, &sampling, NULL, 0, &count), BOLIDE_LIMIT_EXCEEDED, "sampling");
    leg.ending = 9;
    FAILS(bolide_preview_points(&physx, &leg, 1, &sampling, points, 64, &count), BOLIDE_INVALID_ARGUMENT, "legs[0].ending");
    sampling.mode = 5;
    FAILS(bolide_preview_points(&physx, &leg, 1, &sampling, points, 64, &count), BOLIDE_INVALID_ARGUMENT, "sampling.mode");
    points[1].y = bad_float(NOT_A_NUMBER);
    FAILS(bolide_preview_widths(&taper, points, 2, widths), BOLIDE_INVALID_ARGUMENT, "points[1]");
    taper.facing = BOLIDE_FACE_NORMALS;
    FAILS(bolide_preview_ribbon(&taper, points, 1, &mesh), BOLIDE_INVALID_ARGUMENT, "taper.facing");
    FAILS(bolide_taper_init(NULL, sizeof taper), BOLIDE_NULL_POINTER, "taper");
}

void test_bounces(void) {
    OK(bolide_physics_init(&physx, sizeof physx, BOLIDE_ENGINE_PHYSX));
    impacts();
    a_bounce();
    previews();
}
