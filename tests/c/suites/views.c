#include "../harness.h"
#include "scenes/fields.h"
#include "scenes/views.h"

enum { FLOATS = 16 * 2048, GROUPS = 128 };
static float floats[FLOATS];
static BolideViewGroup groups[GROUPS];

static void bad_cameras(BolideView *view, const BolideField *field, const BolideViewCamera *good) {
    uint32_t unfinished;
#define REFUSED(member, value, word)                                                                     \
    {                                                                                                    \
        BolideViewCamera camera = *good;                                                                 \
        camera.member = value;                                                                           \
        FAILS(bolide_view_update(view, field, &camera, &unfinished), BOLIDE_INVALID_ARGUMENT, "camera." word); \
    }
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        REFUSED(position.z, bad_float(i), "position")
        REFUSED(time, bad_float(i), "time")
        REFUSED(reach, bad_float(i), "reach")
        REFUSED(scene_rotation.x, bad_float(i), "scene_rotation")
    }
    REFUSED(up, good->forward, "up")
    REFUSED(field_of_view, 0, "field_of_view")
    REFUSED(error_pixels, 0, "error_pixels")
    REFUSED(max_detail, 7, "max_detail")
    REFUSED(budget, 0, "budget")
}

void test_views(void) {
    BolideField *field, *flat;
    BolideView *view;
    BolideViewCamera camera;
    BolideMesh mesh;
    uint32_t unfinished = 1, float_count, group_count, needed[2], rocks = 0, kinds = 0;
    FAILS(bolide_view_camera_init(&camera, 4), BOLIDE_INVALID_ARGUMENT, "struct_size");
    OK(bolide_view_camera_init(&camera, sizeof camera));
    CHECK(camera.error_pixels == 1 && camera.scene_scale == 1);
    OK(scene_view_camera(&camera));
    OK(scene_view_field(&field));
    OK(scene_field(&flat));
    FAILS(bolide_view_new(flat, &view), BOLIDE_INVALID_ARGUMENT, "2D");
    OK(bolide_view_new(field, &view));
    OK(bolide_view_draw(view, BOLIDE_LAYOUT_ROWS, NULL, 0, &float_count, NULL, 0, &group_count));
    CHECK(float_count == 0 && group_count == 0);
    for (int frame = 0; frame < 200 && unfinished; frame++) OK(bolide_view_update(view, field, &camera, &unfinished));
    CHECK(!unfinished);
    bad_cameras(view, field, &camera);
    FAILS(bolide_view_update(view, flat, &camera, &unfinished), BOLIDE_INVALID_ARGUMENT, "2D");

    FAILS(bolide_view_draw(view, BOLIDE_LAYOUT_COLUMNS, NULL, 0, &needed[0], groups, GROUPS, &needed[1]), BOLIDE_BUFFER_TOO_SMALL, "floats");
    FAILS(bolide_view_draw(view, BOLIDE_LAYOUT_COLUMNS, floats, FLOATS, &float_count, NULL, 0, &group_count), BOLIDE_BUFFER_TOO_SMALL, "groups");
    CHECK(float_count == needed[0] && group_count == needed[1]);
    FAILS(bolide_view_draw(view, 2, floats, FLOATS, &float_count, groups, GROUPS, &group_count), BOLIDE_INVALID_ARGUMENT, "layout");
    OK(bolide_view_draw(view, BOLIDE_LAYOUT_COLUMNS, floats, FLOATS, &float_count, groups, GROUPS, &group_count));
    OK(bolide_mesh_init(&mesh, sizeof mesh));
    for (uint32_t i = 0; i < group_count; i++) {
        CHECK(groups[i].first == rocks && groups[i].key != 0);
        rocks += groups[i].count, kinds |= 1u << groups[i].kind;
        FAILS(bolide_view_mesh(view, groups[i].mesh, &mesh), BOLIDE_BUFFER_TOO_SMALL, "mesh");
        CHECK(mesh.index_count == 3 * (groups[i].kind == BOLIDE_GROUP_DUST ? 8u : 20u << 2 * groups[i].detail));
    }
    CHECK(rocks > 100 && 16 * rocks == float_count && kinds == 7 && floats[15] == 1);
    mesh.positions = floats, mesh.vertex_capacity = FLOATS / 3;
    OK(bolide_view_mesh(view, groups[group_count - 1].mesh, &mesh));
    CHECK(mesh.bounds.max.x > 0.2f && mesh.bounds.max.x <= 1);
    FAILS(bolide_view_mesh(view, 100000, &mesh), BOLIDE_INVALID_ARGUMENT, "number");

    camera.range = 1e12;
    FAILS(bolide_view_update(view, field, &camera, &unfinished), BOLIDE_LIMIT_EXCEEDED, "camera.range");
    camera.range = 400;
    OK(bolide_view_update(view, field, &camera, &unfinished));
    OK(bolide_view_draw(view, BOLIDE_LAYOUT_COLUMNS, floats, FLOATS, &float_count, groups, GROUPS, &group_count));
    CHECK(float_count == needed[0]);
    bolide_view_free(view);
    bolide_view_free(NULL);
    bolide_field_free(field);
    bolide_field_free(flat);
}
