/* Streaming the rocks that the sensors see, and drawing any number of them as one mesh. */
#include "game.h"

RockCounts rock_counts;
BolideBatch *batch;
static BolideStream *stream;
static BolideRock rocks[60000];
static BolideBatchRock poses[COUNT(rocks)];

void rocks_stop(void) {
    bolide_stream_free(stream);
    bolide_batch_free(batch);
}

void rocks_start(void) {
    rocks_stop();
    MUST(bolide_stream_new(field, NULL, &stream));
    MUST(bolide_batch_new(NULL, &batch));
}

void rocks_update(void) {
    /* A game with physics would make and drop its bodies by these events. This one needs only the list of rocks. In
     * a level too dense for the sensors the update is refused, and the rocks are drawn unresolved. */
    static BolideStreamEvent events[8192];
    BolideSector wanted[8];
    uint32_t count, unfinished;
    if (TRY(bolide_stream_update(stream, field, ship.sensors, ship.sensor_count, events, COUNT(events), &count, &unfinished))) return;

    /* Saved changes are read only when asked for. A short buffer holds the nearest sectors, and the rest can wait. */
    TRY(bolide_stream_wanted_sectors(stream, field, wanted, COUNT(wanted), &count));
    for (uint32_t i = 0; i < SDL_min(count, COUNT(wanted)); i++) level_check(TRY(bolide_field_read_sector(field, &wanted[i])));
    const BolideStream *keep = stream;
    TRY(bolide_field_release_sectors(field, &keep, 1));
}

/* The batch culls the rocks and chooses each one's detail from its size on the screen. */
void rocks_draw_poses(const BolideBatchRock *some, uint32_t count) {
    BolideBatchCamera camera;
    BolideMesh mesh = screen_mesh();
    MUST(bolide_batch_camera_init(&camera, sizeof camera));
    camera.max = (BolideVec2){WIDTH / 2 * metres_per_pixel(), HEIGHT / 2 * metres_per_pixel()};
    camera.min = (BolideVec2){-camera.max.x, -camera.max.y};
    camera.dome = 1.6f;
    camera.dot_pixels = 1.5f;
    camera.pixels_per_unit = 1 / metres_per_pixel();
    if (TRY(bolide_batch_draw(batch, &camera, some, count, &mesh)) != BOLIDE_OK) return;

    /* A vertex shader's work. The dome has bent the normals, so that a flat rock takes light as a round one would. */
    for (Vertex *vertex = mesh.positions, *end = vertex + mesh.vertex_count; vertex < end; vertex++) {
        const float facing = -0.66f * vertex->normal.x + 0.48f * vertex->normal.y + 0.58f * vertex->normal.z;
        const BolideVec2 pixel = to_pixels((BolideVec2){vertex->position.x, vertex->position.y});
        vertex->position = (BolideVec3){pixel.x, pixel.y, 0};
        vertex->color = shade(vertex->color, SDL_clamp(0.34f + 0.66f * facing, 0.1f, 1), 1);
    }
    screen_draw(&mesh, STONE);
}

/* Where a list outgrows its buffer, the rocks that fit are valid, and those are drawn. The field gives each pose its
 * shape, carved or not, and tints it with its style's colour. */
static uint32_t pose(uint32_t count, double time, uint32_t color) {
    count = SDL_min(count, COUNT(rocks));
    MUST(bolide_rock_poses(rocks, count, &ship.position, time, color, poses));
    MUST(bolide_field_dress_poses(field, batch, rocks, count, BOLIDE_LOD_FULL, poses));
    return count;
}

void rocks_draw(double time) {
    const BolidePoint low = under_cursor((BolideVec2){0, HEIGHT}), high = under_cursor((BolideVec2){WIDTH, 0});
    const BolideRect view = {low.x, low.y, high.x, high.y};
    uint32_t count;

    /* Beyond the sensors, large rocks show as shadows. With a least radius, a view of any width is cheap. */
    TRY(bolide_field_rocks_in_rect(field, &view, 2 * metres_per_pixel(), rocks, COUNT(rocks), &count));
    rocks_draw_poses(poses, pose(count, time, RGBA(58, 70, 104, 255)));

    TRY(bolide_stream_rocks(stream, BOLIDE_LOD_DOT, BOLIDE_LOD_DOT, rocks, COUNT(rocks), &count));
    rock_counts.seen = count;
    count = pose(count, time, 0);
    for (uint32_t i = 0; i < count; i++) poses[i].radius = 0, poses[i].color = RGBA(110, 255, 230, 255);
    rocks_draw_poses(poses, count);

    TRY(bolide_stream_rocks(stream, BOLIDE_LOD_FULL, BOLIDE_LOD_COARSE, rocks, COUNT(rocks), &count));
    rock_counts.seen += rock_counts.resolved = count;
    rocks_draw_poses(poses, pose(count, time, RGBA(255, 255, 255, 255)));
}
