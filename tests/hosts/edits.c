/* Every edit of a path, each on new paths, so that it has to ask for its memory. */
#include "host.h"
#include "scenes/paths.h"

enum { KNOTS = 300, PLACES = 64 };

static BolideVec3 points[KNOTS], stroke[SCENE_STROKE_POINTS];
static BolidePath *path, *other;
static uint64_t before;
long harmless_failures;

/* All that a game can see of a path. */
static uint64_t hash_path(uint64_t hash, const BolidePath *of) {
    static BolideKnot knots[16 * KNOTS];
    static BolideKnotData data[16 * KNOTS];
    static BolideFrame frames[PLACES];
    BolidePathInfo info;
    BolideNearest nearest;
    uint32_t count;
    hash = hash_output(hash, bolide_path_info(of, &info), &info, sizeof info);
    hash = hash_output(hash, bolide_path_knots(of, knots, 16 * KNOTS, &count), knots, info.knot_count * sizeof *knots);
    hash = hash_output(hash, bolide_path_knot_data(of, data, 16 * KNOTS, &count), data, info.knot_count * sizeof *data);
    hash = hash_output(hash, bolide_path_even_frames(of, frames, PLACES), frames, sizeof frames);
    hash = hash_output(hash, bolide_path_nearest(of, &points[2], &nearest), &nearest, sizeof nearest);
    REQUIRE(hash);
    return hash;
}

static uint64_t hash_both(uint64_t hash) { return hash_path(hash_path(hash, path), other); }

static void require_no_change(void) {
    REQUIRE(hash_both(HASH_START) == before);
    harmless_failures++;
}

static void make_paths(uint32_t kind, uint32_t flags, uint32_t count) {
    const BolideKnotData banked = {2, {1, 1, 0}, {1, 2, 3, 4}, 0, 0};
    MUST(bolide_path_new(&path));
    MUST(bolide_path_new(&other));
    MUST(bolide_path_set(path, kind, flags, points, count));
    if (kind != BOLIDE_PATH_SINGLE_BEZIER) MUST(bolide_path_set_knot_data(path, 3, &banked, 1));
    MUST(bolide_path_set(other, BOLIDE_PATH_CATMULL_ROM, 0, scene_path_points, 3));
    before = hash_both(HASH_START);
}

#define EDIT(call)                                       \
    do {                                                 \
        make_paths(kind, flags, count);                  \
        after_failure = require_no_change;               \
        MUST(call);                                      \
        after_failure = NULL;                            \
        hash = hash_both(hash);                          \
        bolide_path_free(path), bolide_path_free(other); \
    } while (0)

static uint64_t edit(uint64_t hash, uint32_t kind, uint32_t flags, uint32_t count) {
    const BolideVec3 scale = {2, 1, -1};
    const BolideKnotData leaning = {1, {0, 1, 1}, {0, 0, 0, 0}, 0, 0};
    BolideOffset offset;
    MUST(bolide_offset_init(&offset, sizeof offset));
    offset.side = 1, offset.end = 100;
    EDIT(bolide_path_insert_knot(path, 7, NULL));
    EDIT(bolide_path_remove_knot(path, 2));
    EDIT(bolide_path_trim(path, 5, 1e9));
    EDIT(bolide_path_split(path, 7, other));
    EDIT(bolide_path_reverse(path));
    EDIT(bolide_path_transform(path, NULL, NULL, &scale));
    EDIT(bolide_path_copy(other, path));
    EDIT(bolide_path_offset(path, &offset, other));
    EDIT(bolide_path_fit(other, flags, stroke, SCENE_STROKE_POINTS, SCENE_STROKE_TOLERANCE));
    EDIT(bolide_path_append(other, BOLIDE_HANDLES_AUTOMATIC, points, count));
    EDIT(bolide_path_set(other, kind, flags, points, count));
    if (kind != BOLIDE_PATH_SINGLE_BEZIER) EDIT(bolide_path_set_knot_data(path, 1, &leaning, 1));
    if (flags != BOLIDE_PATH_CLOSED) {
        EDIT(bolide_path_join(path, other));
        EDIT(bolide_path_join(other, path));
    }
    return hash;
}

uint64_t run_edits(uint64_t hash) {
    for (int i = 0; i < KNOTS; i++) points[i] = (BolideVec3){4.0f * i, (float)(i * 7 % 5), (float)(i * 3 % 11)};
    for (int i = 0; i < SCENE_STROKE_POINTS; i++) stroke[i] = scene_stroke(i);
    hash = edit(hash, BOLIDE_PATH_CATMULL_ROM, 0, KNOTS);
    hash = edit(hash, BOLIDE_PATH_POLYLINE, BOLIDE_PATH_CLOSED, KNOTS);
    return edit(hash, BOLIDE_PATH_SINGLE_BEZIER, 0, 9);
}
