#include "../harness.h"
#include "scenes/rocks.h"

static SceneMesh out;
static const BolideVec2 square[] = {{1, 1}, {3, 1}, {3, 3}, {1, 3}}, bow_tie[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};

static void single_meshes(const BolideAsteroidStyle *style) {
    BolideOutlineMeshOptions options, bad;
    BolideMesh sizes;
    OK(bolide_outline_mesh_options_init(&options, sizeof options));
    FAILS(bolide_outline_mesh_options_init(&options, 8), BOLIDE_INVALID_ARGUMENT, "struct_size");
    OK(bolide_mesh_init(&sizes, sizeof sizes));
    FAILS(bolide_asteroid_mesh(style, 1, BOLIDE_LOD_COARSE, &options, &sizes), BOLIDE_BUFFER_TOO_SMALL, "vertex_capacity");
    CHECK(sizes.vertex_count == 13 && sizes.index_count == 36);
    OK(bolide_asteroid_mesh(style, 1, BOLIDE_LOD_MEDIUM, &options, scene_mesh(&out)));
    CHECK(out.mesh.vertex_count == 33 && out.vertices[32].uv.x == 0.5f && out.vertices[0].color == 0xffffffffu);
    FAILS(bolide_asteroid_mesh(style, 1, 6, &options, &sizes), BOLIDE_INVALID_ARGUMENT, "lod");
    FAILS(bolide_asteroid_mesh(style, 1, 0, NULL, &sizes), BOLIDE_NULL_POINTER, "options");
    FAILS(bolide_asteroid_mesh(style, 1, 0, &options, NULL), BOLIDE_NULL_POINTER, "mesh");

    OK(bolide_outline_mesh(square, 4, &options, scene_mesh(&out)));
    CHECK(out.mesh.vertex_count == 4 && out.mesh.index_count == 6 && out.mesh.bounds.min.x == 1 && out.mesh.bounds.max.y == 3);
    FAILS(bolide_outline_mesh(bow_tie, 4, &options, &sizes), BOLIDE_INVALID_ARGUMENT, "crosses itself");
    bad = options, bad.plane = 3;
    FAILS(bolide_outline_mesh(square, 4, &bad, &sizes), BOLIDE_INVALID_ARGUMENT, "options.plane");
    bad = options, bad.uv_circle.center.x = 1e30f, bad.uv_circle.radius = 1e-30f;
    FAILS(bolide_outline_mesh(square, 4, &bad, &sizes), BOLIDE_INVALID_ARGUMENT, "options.uv_circle");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        bad = options, bad.stroke_width = bad_float(i);
        FAILS(bolide_outline_mesh(square, 4, &bad, &sizes), BOLIDE_INVALID_ARGUMENT, "options.stroke_width");
        bad = options, bad.dome = bad_float(i);
        FAILS(bolide_outline_mesh(square, 4, &bad, &sizes), BOLIDE_INVALID_ARGUMENT, "options.dome");
        bad = options, bad.thickness = bad_float(i);
        FAILS(bolide_outline_mesh(square, 4, &bad, &sizes), BOLIDE_INVALID_ARGUMENT, "options.thickness");
        bad = options, bad.dot_size = bad_float(i);
        FAILS(bolide_asteroid_mesh(style, 1, 3, &bad, &sizes), BOLIDE_INVALID_ARGUMENT, "options.dot_size");
        bad = options, bad.uv_circle.radius = bad_float(i);
        FAILS(bolide_outline_mesh(square, 4, &bad, &sizes), BOLIDE_INVALID_ARGUMENT, "options.uv_circle.radius");
    }
}

static void levels(const BolideAsteroidStyle *style) {
    BolideLodLimits limits;
    BolideVec2 points[12];
    uint32_t lod, count;
    OK(bolide_asteroid_sized_outline(style, 1, BOLIDE_LOD_COARSE, 50, points, 12, &count));
    FAILS(bolide_asteroid_sized_outline(style, 1, BOLIDE_LOD_COARSE, 0, points, 12, &count), BOLIDE_INVALID_ARGUMENT, "radius");
    OK(bolide_asteroid_lod_limits(style, 1, &limits));
    CHECK(limits.medium > limits.coarse && limits.coarse > limits.dot && limits.dot == 2);
    FAILS(bolide_asteroid_lod_limits(style, -1, &limits), BOLIDE_INVALID_ARGUMENT, "max_error");
    OK(bolide_lod_choose(&limits, limits.coarse, BOLIDE_LOD_DOT, &lod));
    CHECK(lod == BOLIDE_LOD_COARSE);
    FAILS(bolide_lod_choose(&limits, bad_float(NOT_A_NUMBER), lod, &lod), BOLIDE_INVALID_ARGUMENT, "pixels");
    FAILS(bolide_lod_choose(&limits, 1, 6, &lod), BOLIDE_INVALID_ARGUMENT, "previous");
    limits.medium = 1;
    FAILS(bolide_lod_choose(&limits, 1, 0, &lod), BOLIDE_INVALID_ARGUMENT, "limits.medium");
}

static void bad_frames(BolideBatch *batch, const BolideBatchCamera *camera, const BolideBatchRock *good) {
    BolideMesh *mesh = scene_mesh(&out);
    BolideBatchCamera bad = *camera;
    BolideBatchRock rock;
    FAILS(bolide_batch_draw(NULL, camera, good, 1, mesh), BOLIDE_NULL_POINTER, "batch");
    FAILS(bolide_batch_draw(batch, NULL, good, 1, mesh), BOLIDE_NULL_POINTER, "camera");
    FAILS(bolide_batch_draw(batch, camera, NULL, 1, mesh), BOLIDE_NULL_POINTER, "rocks");
    bad.min.y = 1, bad.max.y = 0;
    FAILS(bolide_batch_draw(batch, &bad, good, 1, mesh), BOLIDE_INVALID_ARGUMENT, "camera.max.y");
    for (int i = 0; i < BAD_FLOAT_COUNT; i++) {
        float *const camera_fields[] = {&bad.min.x, &bad.max.y, &bad.pixels_per_unit, &bad.max_error, &bad.dot_pixels, &bad.stroke_pixels};
        float *const rock_fields[] = {&rock.position.x, &rock.position.y, &rock.rotation, &rock.radius};
        for (int field = 0; field < 6; field++) {
            bad = *camera, *camera_fields[field] = bad_float(i);
            FAILS(bolide_batch_draw(batch, &bad, good, 1, mesh), BOLIDE_INVALID_ARGUMENT, "camera.");
            rock = *good, *rock_fields[field % 4] = bad_float(i);
            FAILS(bolide_batch_draw(batch, camera, &rock, 1, mesh), BOLIDE_INVALID_ARGUMENT, "rocks[0].");
        }
    }
}

static void batches(const BolideAsteroidStyle *style) {
    BolideBatchRock rocks[3] = {{1, {0, 0}, 1, 100, 7, 0}, {0, {1e37f, 0}, 3e38f, 1e37f, 8, 0}, {2, {5, 5}, 0, 0, 9, 0}};
    BolideBatchCamera camera;
    BolideBatchStats stats;
    BolideBatch *batch;
    uint32_t shape;
    BolideBatchOptions options;
    FAILS(bolide_batch_options_init(NULL, sizeof options), BOLIDE_NULL_POINTER, "options");
    OK(bolide_batch_options_init(&options, sizeof options));
    FAILS(bolide_batch_new(&options, NULL), BOLIDE_NULL_POINTER, "batch");
    OK(bolide_batch_new(NULL, &batch));
    OK(bolide_batch_camera_init(&camera, sizeof camera));
    FAILS(bolide_batch_camera_init(NULL, sizeof camera), BOLIDE_NULL_POINTER, "camera");
    OK(bolide_batch_add_style(batch, style, &shape));
    FAILS(bolide_batch_add_style(batch, NULL, &shape), BOLIDE_NULL_POINTER, "style");
    FAILS(bolide_batch_add_outline(batch, bow_tie, 4, NULL, &shape), BOLIDE_INVALID_ARGUMENT, "crosses itself");
    OK(bolide_batch_add_outline(batch, square, 4, NULL, &rocks[1].shape));
    CHECK(shape == 0 && rocks[1].shape == 1);

    OK(bolide_batch_draw(batch, &camera, NULL, 0, scene_mesh(&out)));
    CHECK(out.mesh.vertex_count == 0);
    OK(bolide_batch_draw(batch, &camera, rocks, 3, scene_mesh(&out)));
    CHECK(out.mesh.vertex_count == 129 + 4 + 4 && out.vertices[129].color == 8 && isfinite(out.vertices[131].position.x));
    bad_frames(batch, &camera, rocks);
    OK(bolide_batch_stats(batch, &stats, sizeof stats));
    CHECK(stats.full == 2 && stats.dots == 1 && stats.generated == 1 && stats.cache_load > 0);
    FAILS(bolide_batch_stats(batch, NULL, sizeof stats), BOLIDE_NULL_POINTER, "stats");

    OK(bolide_batch_remove(batch, 1));
    FAILS(bolide_batch_remove(batch, 1), BOLIDE_NOT_FOUND, "shape is 1");
    FAILS(bolide_batch_draw(batch, &camera, rocks, 3, scene_mesh(&out)), BOLIDE_NOT_FOUND, "rocks[1].shape");
    bolide_batch_free(batch);
    bolide_batch_free(NULL);
}

/* A large rock is drawn in the detail that its shape allows, and its corners stay where the full outline has them. */
static void limited_detail(const BolideAsteroidStyle *style) {
    BolideBatchRock rock = {1, {0, 0}, 0, 100, 7, 0};
    BolideBatchCamera camera;
    BolideBatchStats stats;
    BolideBatch *batch;
    BolideVec2 coarse[12];
    uint32_t count;
    OK(bolide_batch_new(NULL, &batch));
    OK(bolide_batch_camera_init(&camera, sizeof camera));
    OK(bolide_batch_add_style(batch, style, &rock.shape));
    OK(bolide_batch_limit_lod(batch, rock.shape, BOLIDE_LOD_COARSE));
    FAILS(bolide_batch_limit_lod(NULL, rock.shape, BOLIDE_LOD_FULL), BOLIDE_NULL_POINTER, "batch");
    FAILS(bolide_batch_limit_lod(batch, rock.shape, 6), BOLIDE_INVALID_ARGUMENT, "lod");
    FAILS(bolide_batch_limit_lod(batch, rock.shape + 1, BOLIDE_LOD_FULL), BOLIDE_NOT_FOUND, "shape is 1");

    OK(bolide_batch_draw(batch, &camera, &rock, 1, scene_mesh(&out)));
    OK(bolide_batch_stats(batch, &stats, sizeof stats));
    CHECK(out.mesh.vertex_count == 13 && stats.coarse == 1 && stats.full == 0);
    OK(bolide_asteroid_sized_outline(style, 1, BOLIDE_LOD_COARSE, rock.radius, coarse, 12, &count));
    for (uint32_t i = 0; i < count; i++) {
        NEAR(out.vertices[i].position.x, coarse[i].x, 0.01);
        NEAR(out.vertices[i].position.y, coarse[i].y, 0.01);
    }

    OK(bolide_batch_limit_lod(batch, rock.shape, BOLIDE_LOD_FULL));
    OK(bolide_batch_draw(batch, &camera, &rock, 1, scene_mesh(&out)));
    CHECK(out.mesh.vertex_count == 129);
    bolide_batch_free(batch);
}

void test_rock_meshes(void) {
    BolideAsteroidStyle style;
    OK(bolide_asteroid_style_init(&style, sizeof style, BOLIDE_ASTEROID_ROCKY));
    single_meshes(&style);
    levels(&style);
    batches(&style);
    limited_detail(&style);
}
