/* Bolide: curves, asteroids and trajectories for games. Licence: MIT OR Apache-2.0.
 * Generated from src/ffi by `cargo xtask bindings`.
 *
 * Contents. To go to a subject, search for "== " and its name.
 *
 *   status               Statuses, error messages and the version
 *   vectors              Vectors and boxes at the boundary
 *   mesh                 The one struct through which all meshes leave
 *   sampling             How points are spaced along a path or a preview
 *   cubic                One cubic Bezier curve
 *   path/shape           Making paths
 *   path/knots           Widths, up vectors and your own values at a path's knots
 *   path/edits           Editing and fitting paths
 *   path/queries         Questions about a path, by distance
 *   path/lanes           Lanes, crossings and places beside a path
 *   path/sampling        Rows of points and frames along a path
 *   path/sweep           Meshes along a path
 *   path/bend            Your own meshes, bent along a path
 *   path/tracer          Curved tracer fire
 *   asteroid             Asteroid styles and outlines
 *   asteroid/drawing     The mesh of one rock or outline, and its level of detail
 *   asteroid/batch       Many rocks in one mesh
 *   asteroid/physics     Measures, queries and convex pieces of an outline
 *   asteroid/fracture    Breaking an outline
 *   asteroid/carving     Carving an outline
 *   asteroid3d           Asteroids in 3D: styles and meshes
 *   asteroid3d/physics   Hulls, measures and queries of a 3D rock
 *   asteroid3d/fracture  Shattering in 3D
 *   field/types          Places, sectors and rocks at the boundary
 *   field/level          Loading a field, and what its level says
 *   field/rock3d         Places and rocks in 3D fields
 *   field/stream         Streams of what sensors see
 *   field/space          The calls of 3D fields that take or give a place
 *   field/contents       A level's styles, placed rocks and dust
 *   field/query          Questions about a field's rocks
 *   field/cast           Rays and swept circles against the real shapes of a field's rocks, in 2D and 3D
 *   field/drawing        From a field's rocks to what a game draws and collides with
 *   field/changes        Changing rocks
 *   field/mining         Carving a field's rocks, and keeping the game's own values on them
 *   field/saves          Saving a field's changes
 *   field/sectors        Loading the changes of sectors, from a folder or a server
 *   field/players        Sending a field's changes to other players
 *   field/view           Drawing a 3D field
 *   trajectory/forces    Drag, wind, lift, thrust and gravity wells
 *   trajectory/flight    Physics engines and free flight
 *   trajectory/aim       Launches that hit a target
 *   trajectory/range     How far a throw carries
 *   trajectory/throw     The first-person throw
 *   trajectory/ball      A ball and its material
 *   trajectory/leg       Impacts and bounces
 *   trajectory/scene     Scenes: a level's still surfaces
 *   trajectory/shapes    A scene's shapes
 *   trajectory/course    A throw's whole line
 *   trajectory/body      A ball that the library flies
 *   trajectory/clear     Aiming past obstacles, at targets on a path or in flight, and to miss
 *   trajectory/grenade   Grenades that bounce or roll to a place that can't be seen
 *   trajectory/preview   The line that shows where a throw will go
 *
 * Rules for every call
 *
 * Errors
 * - A call that can fail returns a BolideStatus. After a failure, bolide_last_error() says why.
 * - A pointer must not be null, unless its comment allows that. An empty array may be null.
 * - A number must not be NaN or infinite, unless its comment allows that.
 *
 * Memory
 * - You own all output memory. You need not initialise it. It must not overlap the call's input.
 * - An array is followed by its count. For bytes, the count is named `size`.
 * - Some calls make one output for each input. Their output array comes last, and is as long as the input.
 * - A call returns a list through `buffer, capacity, *count`. If the buffer is too short, the call fills it,
 *   sets `count` to the length that it needs, and returns BOLIDE_BUFFER_TOO_SMALL.
 *   To get only the count, pass a null buffer and a capacity of 0.
 * - Some calls take a `max_` argument instead of a capacity. They write as much as fits, and succeed.
 *
 * Options
 * - If a struct starts with `struct_size`, let the library fill it first: pass the struct and its sizeof to
 *   its _init call. Then change the fields that you need.
 * - A call that makes a handle uses the default options if you pass null.
 *
 * Threads
 * - Any call may run on any thread. Many threads may use one handle at once, if all their calls take it as const.
 *
 * Units and words
 * - Any axis can be up. Angles are in radians. The same input gives the same bytes on every platform.
 * - An asteroid is a shape, made from a style and a seed. A rock is an asteroid with a position.
 *   An outline is any polygon.
 */

#ifndef BOLIDE_H
#define BOLIDE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BOLIDE_VERSION_MAJOR 0
#define BOLIDE_VERSION_MINOR 2
#define BOLIDE_VERSION_PATCH 0
// This header's version, in the form that `bolide_version` returns.
#define BOLIDE_VERSION (BOLIDE_VERSION_MAJOR * 1000000 + BOLIDE_VERSION_MINOR * 1000 + BOLIDE_VERSION_PATCH)

// -----------------------------------------------------------------------------------------------------------
// == status: Statuses, error messages and the version
// -----------------------------------------------------------------------------------------------------------

// How a call ended: `BOLIDE_OK`, or one of the failures below.
typedef int32_t BolideStatus;

#if !defined(__clang__) || defined(__cplusplus)

// The call succeeded.
#define BOLIDE_OK 0

// A required pointer was null.
#define BOLIDE_NULL_POINTER 1

// A value was NaN, infinite, out of range or unknown.
#define BOLIDE_INVALID_ARGUMENT 2

// The buffer was too short. The call has set the count to the length that it needs.
#define BOLIDE_BUFFER_TOO_SMALL 3

// The input is valid, but there is no answer. For example, the target is out of reach.
#define BOLIDE_NO_SOLUTION 4

// The thing that you asked for was not found.
#define BOLIDE_NOT_FOUND 5

// A file's content is not valid.
#define BOLIDE_BAD_FILE 6

// A file could not be read or written.
#define BOLIDE_IO_ERROR 7

// The job is larger than a stated limit.
#define BOLIDE_LIMIT_EXCEEDED 8

// Memory ran out.
#define BOLIDE_OUT_OF_MEMORY 9

// Bolide has a bug. It stopped the call, and your program can go on.
#define BOLIDE_INTERNAL_ERROR 10

// The answer is not known yet. It waits for a sector's changes, or for a save to be written.
#define BOLIDE_PENDING 11

// Another field changed the same rock, and saved first. All your other changes were saved.
#define BOLIDE_CONFLICT 12

#else
// The same values. Tools that read C with clang, such as Rust's bindgen, get their type from this form.
__extension__ enum : BolideStatus {
    BOLIDE_OK = 0,
    BOLIDE_NULL_POINTER = 1,
    BOLIDE_INVALID_ARGUMENT = 2,
    BOLIDE_BUFFER_TOO_SMALL = 3,
    BOLIDE_NO_SOLUTION = 4,
    BOLIDE_NOT_FOUND = 5,
    BOLIDE_BAD_FILE = 6,
    BOLIDE_IO_ERROR = 7,
    BOLIDE_LIMIT_EXCEEDED = 8,
    BOLIDE_OUT_OF_MEMORY = 9,
    BOLIDE_INTERNAL_ERROR = 10,
    BOLIDE_PENDING = 11,
    BOLIDE_CONFLICT = 12,
};
#endif

// The most items in an input array (except arrays of bytes), and the most points that you can ask for. With
// more, the call returns `BOLIDE_LIMIT_EXCEEDED`. The capacity of an output buffer can be any size.
#define BOLIDE_MAX_COUNT 33554432

// A lower limit for what takes longer: the frames, rings, distances and places of a path, the copies of a bent mesh, tracers,
// a field's dots, and the points of a taper or of a scene's segments.
#define BOLIDE_MAX_HEAVY_COUNT 4194304

// The message of the last call that failed on this thread, in UTF-8. It is never null, and is valid until this
// thread's next call.
const char *bolide_last_error(void);

// The name of a status's constant, such as "BOLIDE_OK". It is never null, and stays valid.
const char *bolide_status_name(BolideStatus status);

// The loaded library's version: major * 1000000 + minor * 1000 + patch. Check that it is at least
// `BOLIDE_VERSION`.
uint32_t bolide_version(void);

// -----------------------------------------------------------------------------------------------------------
// == vectors: Vectors and boxes at the boundary
// -----------------------------------------------------------------------------------------------------------

// A 3D vector. It has the same layout as those of Unity and System.Numerics. Each part must be from -1e37 to
// 1e37.
typedef struct BolideVec3 {
    float x;
    float y;
    float z;
} BolideVec3;

// An axis-aligned box.
typedef struct BolideBounds {
    // The lowest corner.
    struct BolideVec3 min;
    // The highest corner.
    struct BolideVec3 max;
} BolideBounds;

// Four numbers. It has the same layout as the 4D vectors of Unity and System.Numerics.
typedef struct BolideVec4 {
    float x;
    float y;
    float z;
    float w;
} BolideVec4;

// A rotation. It has the same layout as the quaternions of Unity and System.Numerics.
typedef struct BolideQuat {
    float x;
    float y;
    float z;
    float w;
} BolideQuat;

// A 2D vector. It has the same layout as those of Unity and System.Numerics.
typedef struct BolideVec2 {
    float x;
    float y;
} BolideVec2;

// -----------------------------------------------------------------------------------------------------------
// == mesh: The one struct through which all meshes leave
// -----------------------------------------------------------------------------------------------------------

// Mesh flag: indices are `uint16_t`, not `uint32_t`. This allows up to 65,535 vertices.
#define BOLIDE_MESH_16_BIT_INDICES 1

// Mesh flag: swaps the last two corners of each triangle. Without it, (b - a) x (c - a) points out of the
// triangle's front, as in Unity and OpenGL. Godot and Unreal need this flag.
#define BOLIDE_MESH_FLIP_WINDING 2

// The most vertices that one call writes. For a larger mesh, the call returns `BOLIDE_LIMIT_EXCEEDED`.
#define BOLIDE_MESH_MAX_VERTICES 33554432

// Facing: a ribbon lies flat, and its front faces along the normals of its line.
#define BOLIDE_FACE_NORMALS 0

// Facing: a ribbon faces a perspective camera. `camera` is the camera's position.
#define BOLIDE_FACE_POINT 1

// Facing: a ribbon faces the direction in `camera`. For an orthographic camera, give the opposite of its
// forward direction.
#define BOLIDE_FACE_DIRECTION 2

// Join: both legs go on until their outer edges meet in a point. A mitre that is longer than its limit is
// bevelled.
#define BOLIDE_JOIN_MITER 0

// Join: both legs end at the corner, and a flat face closes the gap.
#define BOLIDE_JOIN_BEVEL 1

// Join: both legs end at the corner, and an arc closes the gap.
#define BOLIDE_JOIN_ROUND 2

// Your buffers for a triangle mesh, and what was written to them. Fill it with `bolide_mesh_init`.
//
// Set a buffer to null if you don't need it. A stride is the number of bytes from one vertex to the next: a
// multiple of 4, or 0 for tightly packed. Attributes can be interleaved in one buffer. The bytes between
// them are not changed.
//
// If a capacity is too small, the call returns `BOLIDE_BUFFER_TOO_SMALL` and sets both counts to what is
// needed. So to get the sizes, pass the mesh as the init call left it. That is fast, except for a mesh along a
// line that has corners or keys, or is sampled by tolerance.
typedef struct BolideMesh {
    // Set by the init call.
    uint32_t struct_size;
    // Any of `BOLIDE_MESH_*`.
    uint32_t flags;
    // 3 floats for each vertex.
    void *positions;
    // 3 floats for each vertex: a vector of length 1.
    void *normals;
    // 4 floats for each vertex. The first three are the direction in which u grows. The fourth is 1 or -1:
    // normal x tangent, times this, is the direction in which v grows.
    void *tangents;
    // 2 floats for each vertex.
    void *uvs;
    // 4 bytes for each vertex, aligned to 4: red, green, blue, alpha. As a `uint32_t` that is 0xAABBGGRR.
    void *colors;
    // 3 indices for each triangle.
    void *indices;
    // The stride of `positions`.
    uint32_t position_stride;
    // The stride of `normals`.
    uint32_t normal_stride;
    // The stride of `tangents`.
    uint32_t tangent_stride;
    // The stride of `uvs`.
    uint32_t uv_stride;
    // The stride of `colors`.
    uint32_t color_stride;
    // Added to every index, for a mesh that follows others in one buffer. It doesn't change where the
    // vertices are written.
    uint32_t base_vertex;
    // How many vertices each attribute's buffer holds.
    uint32_t vertex_capacity;
    // How many indices `indices` holds. Not used if that is null.
    uint32_t index_capacity;
    // Output: how many vertices were written, or are needed.
    uint32_t vertex_count;
    // Output: how many indices were written, or are needed.
    uint32_t index_count;
    // Output: a box that holds every vertex.
    struct BolideBounds bounds;
} BolideMesh;

// Fills in a mesh with no buffers, 32-bit indices and a base vertex of 0.
BolideStatus bolide_mesh_init(struct BolideMesh *mesh, uint32_t struct_size);

// -----------------------------------------------------------------------------------------------------------
// == sampling: How points are spaced along a path or a preview
// -----------------------------------------------------------------------------------------------------------

// Sampling: `count` points at equal distances, from the start to the end.
#define BOLIDE_SAMPLE_COUNT 0

// Sampling: a point at the start, and then one every `spacing`. No point is past the end.
#define BOLIDE_SAMPLE_SPACING 1

// Sampling: like `BOLIDE_SAMPLE_SPACING`, with a point at the end if there is none there yet.
#define BOLIDE_SAMPLE_SPACING_AND_END 2

// Sampling: as few points as possible, so that the straight lines between them stay within `tolerance` of
// the curve. Corners and bounces get a point. The call returns `BOLIDE_LIMIT_EXCEEDED` if it may need more
// than a million points.
#define BOLIDE_SAMPLE_TOLERANCE 3

// Sampling, for previews only: like `BOLIDE_SAMPLE_SPACING_AND_END`, but `start`, `end` and `spacing` are
// seconds.
#define BOLIDE_SAMPLE_TIME 4

// Which part of a path or a preview to sample, and how to space the points. Fill it with
// `bolide_sampling_init`.
typedef struct BolideSampling {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_SAMPLE_*`.
    uint32_t mode;
    // The distance to start at. On a closed path it wraps around. Otherwise it is clamped to the line.
    double start;
    // The distance to end at: `start` or more. On a closed path it can go past the path's end, for up to one
    // lap.
    double end;
    // The gap between points, above 0. With `BOLIDE_SAMPLE_TOLERANCE` it is the longest gap, or 0 for no
    // limit.
    double spacing;
    // How far the straight line between two points may be from the curve. Above 0.
    float tolerance;
    // The number of points: 2 or more.
    uint32_t count;
} BolideSampling;

// Fills in a sampling of the whole line. `mode` is one of `BOLIDE_SAMPLE_*`. The defaults are 65 points, a
// spacing of 1 or a tolerance of 0.01, depending on the mode.
BolideStatus bolide_sampling_init(struct BolideSampling *sampling, uint32_t struct_size, uint32_t mode);

// -----------------------------------------------------------------------------------------------------------
// == cubic: One cubic Bezier curve
// -----------------------------------------------------------------------------------------------------------

// A cubic Bezier curve. Its parameter t runs from 0 at `p0` to 1 at `p3`.
typedef struct BolideCubic {
    // The start.
    struct BolideVec3 p0;
    // The handle at the start.
    struct BolideVec3 p1;
    // The handle at the end.
    struct BolideVec3 p2;
    // The end.
    struct BolideVec3 p3;
} BolideCubic;

// The point at `t`, which is from 0 to 1.
BolideStatus bolide_cubic_position(const struct BolideCubic *cubic, float t, struct BolideVec3 *position);

// The direction of the curve at `t` (0 to 1), with length 1. At a cusp, or where a handle has length zero,
// it is the direction in which the curve leaves that point. At the end, it is the direction in which the
// curve arrives. A curve that is a single point gives +x.
BolideStatus bolide_cubic_tangent(const struct BolideCubic *cubic, float t, struct BolideVec3 *tangent);

// Splits the curve at `t` (0 to 1) into two curves. `before` or `after` may be the same pointer as `cubic`.
BolideStatus bolide_cubic_split(const struct BolideCubic *cubic,
                                float t,
                                struct BolideCubic *before,
                                struct BolideCubic *after);

// The smallest box around the curve itself, not around its handles.
BolideStatus bolide_cubic_bounds(const struct BolideCubic *cubic, struct BolideBounds *bounds);

// The curve's length, with a relative error of at most 1e-5.
BolideStatus bolide_cubic_length(const struct BolideCubic *cubic, float *length);

// `count` points (2 or more) at equal steps of t. They are closer together where the curve is slow. The
// first is exactly `p0`, and the last is exactly `p3`.
BolideStatus bolide_cubic_points(const struct BolideCubic *cubic, struct BolideVec3 *points, uint32_t count);

// `count` points (2 or more) at equal distances along the curve. Each point's error is at most 1e-5 times
// the curve's length. The first is exactly `p0`, and the last is exactly `p3`.
BolideStatus bolide_cubic_even_points(const struct BolideCubic *cubic,
                                      struct BolideVec3 *points,
                                      uint32_t count);

// `bolide_cubic_points` for many curves. `points` holds `cubic_count * points_each` points, one curve after
// another. If any curve is invalid, nothing is written.
BolideStatus bolide_cubic_points_many(const struct BolideCubic *cubics,
                                      uint32_t cubic_count,
                                      struct BolideVec3 *points,
                                      uint32_t points_each);

// `bolide_cubic_even_points` for many curves. `points` holds `cubic_count * points_each` points, one curve
// after another. If any curve is invalid, nothing is written.
BolideStatus bolide_cubic_even_points_many(const struct BolideCubic *cubics,
                                           uint32_t cubic_count,
                                           struct BolideVec3 *points,
                                           uint32_t points_each);

// -----------------------------------------------------------------------------------------------------------
// == path/shape: Making paths
// -----------------------------------------------------------------------------------------------------------

// Path kind: a smooth curve through every point (centripetal Catmull-Rom).
#define BOLIDE_PATH_CATMULL_ROM 0

// Path kind: cubic Bezier curves joined end to end: point, handle, handle, point, handle ... An open chain
// of n curves has 3n + 1 points. A closed chain has 3n, and its last two are the handles of the curve that
// returns to the first point.
#define BOLIDE_PATH_BEZIER_CHAIN 1

// Path kind: straight lines through every point.
#define BOLIDE_PATH_POLYLINE 2

// Path kind: one Bezier curve with 2 to `BOLIDE_PATH_MAX_CONTROL_POINTS` control points. If it is closed,
// the first point is also used as the last.
#define BOLIDE_PATH_SINGLE_BEZIER 3

// Path flag: the path returns to its first point. Don't repeat that point at the end.
#define BOLIDE_PATH_CLOSED 1

// The most knots in a path. Each takes about 1.3 KB.
#define BOLIDE_PATH_MAX_KNOTS 1000000

// The most points in a `BOLIDE_PATH_SINGLE_BEZIER`.
#define BOLIDE_PATH_MAX_CONTROL_POINTS 256

// Handles: the library makes them smooth, as in `BOLIDE_PATH_CATMULL_ROM`.
#define BOLIDE_HANDLES_AUTOMATIC 0

// Handles: the library points them at the neighbouring knots.
#define BOLIDE_HANDLES_LINEAR 1

// Handles: they point in opposite directions and have the same length.
#define BOLIDE_HANDLES_MIRRORED 2

// Handles: they point in opposite directions, and each has its own length.
#define BOLIDE_HANDLES_ALIGNED 3

// Handles: they are used as you give them.
#define BOLIDE_HANDLES_FREE 4

// Frames: the first normal is as close to up as possible. From there, the normals twist as little as
// possible.
#define BOLIDE_FRAMES_LEAST_TWIST 0

// Frames: every normal is as close to up as possible, as on a road.
#define BOLIDE_FRAMES_UPRIGHT 1

// Roll: it changes at a constant rate from one knot to the next.
#define BOLIDE_ROLL_LINEAR 0

// Roll: its rate has no jump at a knot, and it doesn't overshoot the knots' values.
#define BOLIDE_ROLL_SMOOTH 1

// A curve through any number of points. It is measured once, so you can query it by distance.
typedef struct BolidePath BolidePath;

// A point that a path passes through, with its handles and its roll.
typedef struct BolideKnot {
    // The point itself.
    struct BolideVec3 position;
    // From `position` to the control point before it.
    struct BolideVec3 handle_in;
    // From `position` to the control point after it. If the handles are mirrored or aligned, `handle_in` is
    // adjusted to match this one.
    struct BolideVec3 handle_out;
    // An angle that turns the normal around the tangent, towards tangent x normal. Between knots it
    // changes as `bolide_path_set_roll_mode` says.
    float roll;
    // One of `BOLIDE_HANDLES_*`.
    uint32_t handles;
} BolideKnot;

// What a path is, apart from its knots.
typedef struct BolidePathInfo {
    // 0 for a path that has not been set.
    uint32_t knot_count;
    // `BOLIDE_PATH_SINGLE_BEZIER`, or `BOLIDE_PATH_BEZIER_CHAIN` for every other path.
    uint32_t kind;
    // 0 or `BOLIDE_PATH_CLOSED`.
    uint32_t flags;
    // One of `BOLIDE_FRAMES_*`.
    uint32_t frame_mode;
    // One of `BOLIDE_ROLL_*`.
    uint32_t roll_mode;
    // With length 1.
    struct BolideVec3 up;
} BolidePathInfo;

// Makes a path with no points. It uses `BOLIDE_FRAMES_LEAST_TWIST`, and its up is (0, 1, 0).
BolideStatus bolide_path_new(struct BolidePath **path);

// Frees a path. Null is ignored.
void bolide_path_free(struct BolidePath *path);

// Replaces the path's shape with 2 or more points, and reuses its memory. `kind` is one of the
// `BOLIDE_PATH_*` kinds, and `flags` is 0 or `BOLIDE_PATH_CLOSED`. If the call fails, the path doesn't
// change. The first call that reads the path measures it, and allocates nothing.
BolideStatus bolide_path_set(struct BolidePath *path,
                             uint32_t kind,
                             uint32_t flags,
                             const struct BolideVec3 *points,
                             uint32_t count);

// Like `bolide_path_set`, but from knots. An open path needs 2 or more, and a closed path 1 or more.
BolideStatus bolide_path_set_knots(struct BolidePath *path,
                                   uint32_t flags,
                                   const struct BolideKnot *knots,
                                   uint32_t count);

// Replaces one knot, which keeps its data, and measures again only the segments that change. It allocates nothing. If the handles
// are mirrored or aligned, and you changed `handle_in` but not `handle_out`, then `handle_out` is adjusted
// to match. In a single Bezier curve, the knots are the control points, and their handles are not used.
BolideStatus bolide_path_set_knot(struct BolidePath *path,
                                  uint32_t index,
                                  const struct BolideKnot *knot);

// One knot, with the handles that the path uses for it.
BolideStatus bolide_path_knot(const struct BolidePath *path, uint32_t index, struct BolideKnot *knot);

// Every knot, with the handles that the path uses for it. A path that has not been set has no knots.
BolideStatus bolide_path_knots(const struct BolidePath *path,
                               struct BolideKnot *knots,
                               uint32_t capacity,
                               uint32_t *count);

// Chooses how the path's normals are made. `mode` is one of `BOLIDE_FRAMES_*`. `up` can have any length
// except zero. The choice is kept when the shape changes.
BolideStatus bolide_path_set_frame_mode(struct BolidePath *path, uint32_t mode, const struct BolideVec3 *up);

// Chooses how the roll changes between knots. `mode` is one of `BOLIDE_ROLL_*`, and a new path's is linear.
// The choice is kept when the shape changes.
BolideStatus bolide_path_set_roll_mode(struct BolidePath *path, uint32_t mode);

// All that you must store beside the knots and their data to make the path again. Edits may change it.
BolideStatus bolide_path_info(const struct BolidePath *path, struct BolidePathInfo *info);

// -----------------------------------------------------------------------------------------------------------
// == path/knots: Widths, up vectors and your own values at a path's knots
// -----------------------------------------------------------------------------------------------------------

// Knot flag: smooth roll uses the knot's `roll_rate`. Edits set it where the roll would otherwise change, and
// `bolide_path_set_knot` clears it if you change the roll.
#define BOLIDE_KNOT_ROLL_RATE 1

// What a knot has besides its shape. A new knot has a width of 1, and zeros.
typedef struct BolideKnotData {
    // Multiplies the width of meshes and the offset of lanes: 0 to 1e9. It changes linearly between knots.
    float width;
    // The normal at this knot is as close to this as it can be, before the roll is added. Zero for none. The turn
    // that this takes is spread from one knot with an up to the next, and stays the same beyond the first and the last.
    struct BolideVec3 up;
    // Your own, such as a speed limit. They change linearly between knots.
    struct BolideVec4 values;
    // In radians per unit of distance.
    float roll_rate;
    // Any of `BOLIDE_KNOT_*`.
    uint32_t flags;
} BolideKnotData;

// Replaces the data of `count` knots, from knot `index` on. Setting a path's points or knots resets their data,
// and edits keep it. The control points of a single Bezier curve have none.
BolideStatus bolide_path_set_knot_data(struct BolidePath *path,
                                       uint32_t index,
                                       const struct BolideKnotData *data,
                                       uint32_t count);

// The data of every knot.
BolideStatus bolide_path_knot_data(const struct BolidePath *path,
                                   struct BolideKnotData *data,
                                   uint32_t capacity,
                                   uint32_t *count);

// Like `bolide_path_points_at`, but gives the knots' width and values there. The other fields are zero.
BolideStatus bolide_path_data_at(const struct BolidePath *path,
                                 uint32_t wrap,
                                 const double *distances,
                                 uint32_t count,
                                 struct BolideKnotData *results);

// -----------------------------------------------------------------------------------------------------------
// == path/edits: Editing and fitting paths
// -----------------------------------------------------------------------------------------------------------
// An edit keeps the shape and the frames. Where automatic or linked handles would change, they become aligned or free,
// and where the normals would, the knots' roll makes up for it. A call that fails leaves the path as it was.

// The most points that `bolide_path_fit` takes.
#define BOLIDE_PATH_MAX_FIT_POINTS 1000000

// Adds a knot at `distance`, from 0 to the path's length. The shape and the frames stay as they are. `index` gets
// the new knot's, and may be null. A single Bezier curve becomes a chain of cubics, with 16 knots for each degree
// above 3, and with linear roll if it rolls.
BolideStatus bolide_path_insert_knot(struct BolidePath *path,
                                     double distance,
                                     uint32_t *index);

// Removes a knot. Its neighbours' handles keep their directions, and get the lengths that change the shape least.
// Between two linear knots, the path becomes a line. An open path that loses an end gets shorter. An open path must
// keep 2 knots, and a closed one 1.
BolideStatus bolide_path_remove_knot(struct BolidePath *path,
                                     uint32_t index);

// Keeps only the part between two distances, which are read as in `BolideSampling`. The path is then open. It allocates
// nothing once warm, so a trail can be trimmed in each frame.
BolideStatus bolide_path_trim(struct BolidePath *path,
                              double start,
                              double end);

// `path` keeps the part before `distance` (0 to its length), and `rest`, which is another path, becomes the part after
// it. Both are then open, and have the frames that the whole had.
BolideStatus bolide_path_split(struct BolidePath *path,
                               double distance,
                               struct BolidePath *rest);

// Adds a copy of another open path to the end of an open path. Ends that meet become one knot, and others get a
// segment between them. If the normals don't match there, the next segment turns from one to the other.
BolideStatus bolide_path_join(struct BolidePath *path,
                              const struct BolidePath *other);

// Makes the path run the other way, with the same normals. A closed path keeps its first knot. It gets one
// more if its first segment rolls by half a turn or more.
BolideStatus bolide_path_reverse(struct BolidePath *path);

// Scales the path about the origin, then rotates it, then moves it by `position`. Each of the three may be null. A
// negative scale mirrors it. The frames and the path's up go with it, and the knots' widths stay as they are.
BolideStatus bolide_path_transform(struct BolidePath *path,
                                   const struct BolideVec3 *position,
                                   const struct BolideQuat *rotation,
                                   const struct BolideVec3 *scale);

// Makes `path` the same as `source`, for example to undo an edit.
BolideStatus bolide_path_copy(struct BolidePath *path, const struct BolidePath *source);

// Adds `count` points to the end of an open path, or starts one that has no points. A path of one point has a length of
// 0. `handles` is `BOLIDE_HANDLES_AUTOMATIC` or `BOLIDE_HANDLES_LINEAR`. A point that equals the last is left out.
// Each new knot has the roll, the width and the values of the one before. Only the path's end is measured again.
BolideStatus bolide_path_append(struct BolidePath *path,
                                uint32_t handles,
                                const struct BolideVec3 *points,
                                uint32_t count);

// Removes every point, for example to start a trail anew. The path keeps its memory and its modes.
BolideStatus bolide_path_clear(struct BolidePath *path);

// Replaces the path with few smooth segments that pass within `tolerance` (above 0) of each of 2 or more points, such
// as those of a mouse stroke. It starts on the first point, and an open path ends on the last. Turns of over 25 degrees
// that the points' noise can't explain stay corners, even between two points. Choose a tolerance a little above that noise. `flags` is as for
// `bolide_path_set`. It allocates.
BolideStatus bolide_path_fit(struct BolidePath *path,
                             uint32_t flags,
                             const struct BolideVec3 *points,
                             uint32_t count,
                             float tolerance);

// -----------------------------------------------------------------------------------------------------------
// == path/queries: Questions about a path, by distance
// -----------------------------------------------------------------------------------------------------------

// Past the ends: stop at the end.
#define BOLIDE_WRAP_CLAMP 0

// Past the ends: continue from the other end.
#define BOLIDE_WRAP_LOOP 1

// Past the ends: turn back. On the way back, a frame's tangent points backwards too.
#define BOLIDE_WRAP_PING_PONG 2

// A point on a path, with the forward and up directions there.
typedef struct BolideFrame {
    // The point on the path.
    struct BolideVec3 position;
    // Forward, with length 1. At a corner it is the direction after the corner.
    struct BolideVec3 tangent;
    // Up, with length 1 and perpendicular to the tangent.
    struct BolideVec3 normal;
    // 1 divided by the radius of the turn. It is 0 on a straight line, and exactly at a cusp.
    float curvature;
    // The distance from the path's start: 0 to its length.
    double distance;
} BolideFrame;

// The point of a path that is nearest to a point or a ray.
typedef struct BolideNearest {
    // The point on the path.
    struct BolideVec3 position;
    // The distance from `position` to the given point or ray.
    float gap;
    // The distance along the path.
    double distance;
    // The distance along the ray, or 0 for a point.
    double ray_distance;
} BolideNearest;

// The path's length, with a relative error of at most 1e-5. For a closed path it includes the part that
// returns to the start.
BolideStatus bolide_path_length(const struct BolidePath *path, double *length);

// The smallest box around the path itself, not around its handles.
BolideStatus bolide_path_bounds(const struct BolidePath *path, struct BolideBounds *bounds);

// The points at `count` distances, which can be in any order. Each takes O(log segments) time. `wrap` is one
// of `BOLIDE_WRAP_*`.
BolideStatus bolide_path_points_at(const struct BolidePath *path,
                                   uint32_t wrap,
                                   const double *distances,
                                   uint32_t count,
                                   struct BolideVec3 *points);

// Like `bolide_path_points_at`, but gives frames.
BolideStatus bolide_path_frames_at(const struct BolidePath *path,
                                   uint32_t wrap,
                                   const double *distances,
                                   uint32_t count,
                                   struct BolideFrame *frames);

// The parameter at a distance. The distance is clamped to the path. Knot i is at parameter i, and the
// fraction is t in the segment after it. In a single Bezier curve, the parameter runs from 0 to 1.
BolideStatus bolide_path_parameter(const struct BolidePath *path, double distance, double *parameter);

// The distance at a parameter: the inverse of `bolide_path_parameter`. The parameter is clamped to the path.
BolideStatus bolide_path_distance(const struct BolidePath *path, double parameter, double *distance);

// The point of the whole path that is nearest to `point`.
BolideStatus bolide_path_nearest(const struct BolidePath *path,
                                 const struct BolideVec3 *point,
                                 struct BolideNearest *nearest);

// Like `bolide_path_nearest`, between two distances, which are read as in `BolideSampling`. Search a little way round
// a car's last distance, so that it keeps its place where the track crosses itself.
BolideStatus bolide_path_nearest_between(const struct BolidePath *path,
                                         const struct BolideVec3 *point,
                                         double start,
                                         double end,
                                         struct BolideNearest *nearest);

// The point of the whole path that is nearest to a ray, for example for picking with the mouse. `direction`
// can have any length except zero.
BolideStatus bolide_path_nearest_to_ray(const struct BolidePath *path,
                                        const struct BolideVec3 *origin,
                                        const struct BolideVec3 *direction,
                                        struct BolideNearest *nearest);

// For each of `count` frames, the rotation that turns +z to its tangent and +y to its normal.
BolideStatus bolide_frame_rotations(const struct BolideFrame *frames,
                                    uint32_t count,
                                    struct BolideQuat *rotations);

// -----------------------------------------------------------------------------------------------------------
// == path/lanes: Lanes, crossings and places beside a path
// -----------------------------------------------------------------------------------------------------------

// The most crossings that one call finds.
#define BOLIDE_PATH_MAX_CROSSINGS 1000000

// A lane or a kerb beside a path. Fill it with `bolide_offset_init`.
typedef struct BolideOffset {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_JOIN_*`, for the outside of corners.
    uint32_t join;
    // The distance to start at, as in `BolideSampling`.
    double start;
    // The distance to end at. A full lap of a closed path gives a closed lane.
    double end;
    // As in `BolidePathPoint`, from -1e9 to 1e9. The knots' widths multiply this and `height`.
    float side;
    // As in `BolidePathPoint`, from -1e9 to 1e9.
    float height;
    // How far the lane may be from its true place. Above 0.
    float tolerance;
    // As in `BolideSweep`.
    float miter_limit;
} BolideOffset;

// A point, by where it is along a path and beside it.
typedef struct BolidePathPoint {
    // Along the path. A closed path wraps it. Past the ends of an open path, it runs on along the tangent.
    double distance;
    // Along normal x tangent. That is to the right in Unity, and to the left in Godot.
    float side;
    // Along the normal.
    float height;
} BolidePathPoint;

// Where two paths cross, or two parts of one.
typedef struct BolideCrossing {
    // The point on the first path.
    struct BolideVec3 position;
    // How far above that the other path is: 0 at a junction, and not 0 at a bridge.
    float height;
    // The distance along the first path.
    double distance;
    // The distance along the other. If a path crosses itself, this is the greater of the two.
    double other_distance;
} BolideCrossing;

// Fills in an offset of 0 for the whole path, with mitres and a tolerance of 0.01.
BolideStatus bolide_offset_init(struct BolideOffset *offset, uint32_t struct_size);

// Makes `lane`, which is another path, run beside `path`. It has its own length and even spacing, and at its knots it has
// the normals and the values of `path`. On the inside of a corner or a tight bend, it gets a corner and no loop. Returns
// `BOLIDE_NO_SOLUTION` if nothing is left, as inside a circle that is smaller than the offset. It allocates, and
// takes a millisecond or two for each bend. Over about 10,000 bends at the default tolerance give `BOLIDE_LIMIT_EXCEEDED`.
BolideStatus bolide_path_offset(const struct BolidePath *path,
                                const struct BolideOffset *offset,
                                struct BolidePath *lane);

// The points in space of `count` places along and beside the path.
BolideStatus bolide_path_to_world(const struct BolidePath *path,
                                  const struct BolidePathPoint *places,
                                  uint32_t count,
                                  struct BolideVec3 *points);

// The inverse of `bolide_path_to_world`, by the nearest point between `start` and `end`. Those are read as in
// `BolideSampling`: give 0 and `DBL_MAX` for the whole path. Outside a corner, a point is beside neither leg. It gets
// the corner's distance, and its own distance from the corner as its side.
BolideStatus bolide_path_from_world(const struct BolidePath *path,
                                    const struct BolideVec3 *point,
                                    double start,
                                    double end,
                                    struct BolidePathPoint *place);

// Where `path` crosses `other`, as seen from above, in order along `path`. If `other` is null or the same path, it is where
// the path crosses itself. `up` can have any length except zero: use (0, 0, 1) in a 2D game. Paths that only graze or run
// along each other don't cross. It allocates.
BolideStatus bolide_path_crossings(const struct BolidePath *path,
                                   const struct BolidePath *other,
                                   const struct BolideVec3 *up,
                                   struct BolideCrossing *crossings,
                                   uint32_t capacity,
                                   uint32_t *count);

// The distances at which the path passes through the plane with this `point` and `normal`, in order. An end of an open path
// that lies exactly on the plane counts too. A path that only touches the plane, or lies in it, doesn't cross it.
BolideStatus bolide_path_plane_crossings(const struct BolidePath *path,
                                         const struct BolideVec3 *point,
                                         const struct BolideVec3 *normal,
                                         double *distances,
                                         uint32_t capacity,
                                         uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == path/sampling: Rows of points and frames along a path
// -----------------------------------------------------------------------------------------------------------

// `count` points (2 or more) at equal distances from the start to the end. Each point's error is at most
// 1e-5 times the path's length. Both ends are exact, so on a closed path the last point equals the first.
BolideStatus bolide_path_even_points(const struct BolidePath *path,
                                     struct BolideVec3 *points,
                                     uint32_t count);

// Like `bolide_path_even_points`, but quicker and less even, for drawing a path that is set anew in each frame. It doesn't
// measure the path. The points are on the path, and each is off its even place by at most 4% of the longest segment plus
// 2% of the path's length. That takes cusps: on a smooth path, it is a few thousandths of a segment.
BolideStatus bolide_path_rough_points(const struct BolidePath *path,
                                      struct BolideVec3 *points,
                                      uint32_t count);

// Like `bolide_path_even_points`, but gives frames. On a closed path the last frame equals the first, except
// for its distance.
BolideStatus bolide_path_even_frames(const struct BolidePath *path,
                                     struct BolideFrame *frames,
                                     uint32_t count);

// The points that `sampling` asks for. Asking only for the count is fast, except with
// `BOLIDE_SAMPLE_TOLERANCE`.
BolideStatus bolide_path_points(const struct BolidePath *path,
                                const struct BolideSampling *sampling,
                                struct BolideVec3 *points,
                                uint32_t capacity,
                                uint32_t *count);

// Like `bolide_path_points`, but gives frames.
BolideStatus bolide_path_frames(const struct BolidePath *path,
                                const struct BolideSampling *sampling,
                                struct BolideFrame *frames,
                                uint32_t capacity,
                                uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == path/sweep: Meshes along a path
// -----------------------------------------------------------------------------------------------------------

// Sweep flag: v is in world units, with one tile for each `tile_length` (or for each unit, if that is 0).
// Without it, v goes from 0 to 1 across the mesh. Use it so that the texture doesn't zigzag on a ribbon that
// gets narrower.
#define BOLIDE_SWEEP_WORLD_ACROSS 1

// Sweep flag: a tube or an extrusion is left open at its ends.
#define BOLIDE_SWEEP_NO_CAPS 2

// Sweep flag: each side of a tube or an extrusion has its own normals, so the edges look sharp, whatever
// `crease_angle` is.
#define BOLIDE_SWEEP_HARD_EDGES 4

// Sweep flag: an extrusion's profile is an open line: its last point is not joined to its first. The front
// is on your right as you go along the line, so a road's profile runs from +x to -x.
#define BOLIDE_SWEEP_OPEN_PROFILE 8

// The most sides of a tube, and the most points of a profile.
#define BOLIDE_SWEEP_MAX_SIDES 256

// The width and the colour at one place along a mesh. Between keys, both change linearly. Each key gets
// vertices of its own, and two keys at one place make a step.
typedef struct BolideSweepKey {
    // From 0 at the start of the mesh to 1 at its end. It must not be less than in the key before.
    float at;
    // 0 to 1e18.
    float width;
    // 0xAABBGGRR.
    uint32_t color;
} BolideSweepKey;

// How a mesh along a path looks. Fill it with `bolide_sweep_init`. The texture's u follows the distance
// along the path, and its v runs across the path.
typedef struct BolideSweep {
    // Set by the init call.
    uint32_t struct_size;
    // Any of `BOLIDE_SWEEP_*`.
    uint32_t flags;
    // If `key_count` is above 0, these replace the start and end widths and colours.
    const struct BolideSweepKey *keys;
    // How many `keys` there are.
    uint32_t key_count;
    // At the start: a ribbon's width, a tube's diameter, or a profile's scale. 0 to 1e18.
    float start_width;
    // The same at the end.
    float end_width;
    // The colour at the start, as 0xAABBGGRR.
    uint32_t start_color;
    // The same at the end.
    uint32_t end_color;
    // The length of one repeat of the texture, or 0 to stretch it once. On a full lap of a closed path, it
    // is adjusted so that the tiles meet.
    float tile_length;
    // Added to u. Change it with time to scroll the texture.
    float u_offset;
    // For ribbons, one of `BOLIDE_FACE_*`.
    uint32_t facing;
    // The point or the direction to face, depending on `facing`.
    struct BolideVec3 camera;
    // For tubes: 3 to `BOLIDE_SWEEP_MAX_SIDES`.
    uint32_t sides;
    // One of `BOLIDE_JOIN_*`, for the outside of corners. The default is the mitre.
    uint32_t join;
    // The longest mitre, in half-widths from the corner: 1 to 1000, or 0 for the default. That is 4, which serves
    // corners down to 29 degrees.
    float miter_limit;
    // An edge of the profile or a corner of the path is hard if it turns by more than this, up to pi, and smooth if it
    // doesn't. With 0, the default, the profile's edges are smooth and the path's corners are hard.
    float crease_angle;
    // Must be 0.
    uint32_t reserved;
} BolideSweep;

// Fills in a sweep that is white, has a width of 1, lies flat, stretches its texture once, and has 12 sides and
// mitres.
BolideStatus bolide_sweep_init(struct BolideSweep *sweep,
                               uint32_t struct_size);

// A ribbon with 2 vertices at each point of `sampling`, and 6 indices between two points. Corners and keys add more, and
// a tolerance holds for the edges too, so with any of those, ask for the sizes. Every triangle faces front. In a bend that
// is tighter than half the width, the inner edge stops at one point and doesn't fold over.
BolideStatus bolide_path_ribbon(const struct BolidePath *path,
                                const struct BolideSampling *sampling,
                                const struct BolideSweep *sweep,
                                struct BolideMesh *mesh);

// A tube with `sides` + 1 vertices at each point of `sampling` (2 * `sides` with hard edges), and `sides`
// more in each cap. As with a ribbon, corners, keys and a tolerance add more. It is watertight: the vertices on a seam have equal positions. On a full lap of a closed
// path it has no caps, and its ends meet if their widths are equal.
BolideStatus bolide_path_tube(const struct BolidePath *path,
                              const struct BolideSampling *sampling,
                              const struct BolideSweep *sweep,
                              struct BolideMesh *mesh);

// Like `bolide_path_tube`, but with your own profile. The profile has up to `BOLIDE_SWEEP_MAX_SIDES` points,
// with coordinates from -1e9 to 1e9. It can be concave, and can have either winding. Its y axis is the
// frame's normal, and its x axis is normal x tangent. Where upright frames turn over, it gets more rings, as at a corner.
BolideStatus bolide_path_extrusion(const struct BolidePath *path,
                                   const struct BolideSampling *sampling,
                                   const struct BolideSweep *sweep,
                                   const struct BolideVec2 *profile,
                                   uint32_t profile_count,
                                   struct BolideMesh *mesh);

// -----------------------------------------------------------------------------------------------------------
// == path/bend: Your own meshes, bent along a path
// -----------------------------------------------------------------------------------------------------------

// Bend mode: each leg gets the whole number of copies that fits it best, and they are stretched a little to fill it.
#define BOLIDE_BEND_REPEAT 0

// Bend mode: one copy is stretched over each leg.
#define BOLIDE_BEND_STRETCH 1

// The axis of a piece that follows the path: +z. Its +y follows the normal.
#define BOLIDE_FORWARD_Z 0

// The axis of a piece that follows the path: +x.
#define BOLIDE_FORWARD_X 1

// The axis of a piece that follows the path: -z, as in Godot.
#define BOLIDE_FORWARD_MINUS_Z 2

// How to bend a mesh along a path. Fill it with `bolide_bend_init`.
typedef struct BolideBend {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_BEND_*`.
    uint32_t mode;
    // The distance to start at, as in `BolideSampling`.
    double start;
    // The distance to end at.
    double end;
    // One of `BOLIDE_FORWARD_*`.
    uint32_t forward;
    // Where along that axis the piece meets the copy before it. If this and `piece_end` are 0, they are the piece's own
    // ends. Set them for a piece with parts that overhang, such as a fence's post.
    float piece_start;
    // Where it meets the copy after it.
    float piece_end;
    // A corner that turns by more than this (0 to pi) ends a leg, and the copies on its two sides meet in a mitre. The
    // piece bends through a smaller one.
    float corner_angle;
} BolideBend;

// Fills in a bend that repeats a piece along its +z, over the whole path, with corners from 15 degrees.
BolideStatus bolide_bend_init(struct BolideBend *bend, uint32_t struct_size);

// Copies of `piece` along the path, with no gaps between them. `piece` points to your mesh as a call would have left it:
// its buffers, strides, `base_vertex`, `vertex_count`, `index_count` and `BOLIDE_MESH_16_BIT_INDICES` are read. It needs
// positions, from -1e9 to 1e9, and is otherwise white, with normals along +y. Its winding is kept.
//
// Only vertices move, so a piece needs some along its length to follow a bend. The knots' widths scale it sideways.
BolideStatus bolide_path_bend(const struct BolidePath *path,
                              const struct BolideBend *bend,
                              const struct BolideMesh *piece,
                              struct BolideMesh *mesh);

// -----------------------------------------------------------------------------------------------------------
// == path/tracer: Curved tracer fire
// -----------------------------------------------------------------------------------------------------------

// Tracer phase: the head has not reached the target.
#define BOLIDE_TRACER_FLYING 0

// Tracer phase: the head has hit, and the tail is still on its way.
#define BOLIDE_TRACER_ARRIVED 1

// Tracer phase: the tail has arrived too, so you can remove the tracer.
#define BOLIDE_TRACER_DONE 2

// How a weapon's tracers fly and look. Fill it with `bolide_tracer_style_init`.
typedef struct BolideTracerStyle {
    // Set by the init call.
    uint32_t struct_size;
    // How far a curve may go from the straight line, as a fraction of that line's length: 0 to 4.
    float swing;
    // Curves stay in the plane with this normal, such as (0, 0, 1) in a 2D game. With zero, they swing in
    // any direction.
    struct BolideVec3 plane_normal;
    // The speed of the head and the tail along the curve, in units per second. Above 0.
    float speed;
    // The distance from tail to head along the curve: 1e-9 to 1e18.
    float length;
    // 0 to 1e18.
    float head_width;
    // 0 to 1e18.
    float tail_width;
    // 0xAABBGGRR.
    uint32_t head_color;
    // 0xAABBGGRR. An alpha of 0 fades the tail out.
    uint32_t tail_color;
    // The length of one repeat of the texture, or 0 to stretch it once. u is 0 at the tail.
    float tile_length;
    // The number of quads in each tracer: 1 to 127.
    uint32_t segments;
    // One of `BOLIDE_FACE_*`. `BOLIDE_FACE_NORMALS` faces `plane_normal`, which must then be set.
    uint32_t facing;
    // The point or the direction to face, depending on `facing`.
    struct BolideVec3 camera;
    // For lightning: how far the mesh may zigzag from the curve, as a fraction of the streak's length, from 0 to 1. The
    // head and the tail stay on the curve.
    float jaggedness;
    // How many times a second the zigzag changes: 0 to 1000.
    float flicker;
} BolideTracerStyle;

// One shot. You store it and increase its age. The library stores nothing.
typedef struct BolideTracer {
    // Chooses the curve.
    uint64_t seed;
    // Where it was fired from. Each coordinate of this and of `target` must be from -1e30 to 1e30.
    struct BolideVec3 start;
    // The exact point that it will hit. Move it as the enemy moves.
    struct BolideVec3 target;
    // Set this to `target` minus `start` when you fire, and don't change it afterwards. The curve then keeps
    // its shape and turns smoothly as the target moves, unless the target passes exactly opposite this
    // direction. Zero means +z. It is not used if the style has a plane.
    struct BolideVec3 heading;
    // Seconds since it was fired. The tracer is invisible until this is above 0.
    float age;
    // Multiplies the style's colours: 0xFFFFFFFF leaves them as they are.
    uint32_t tint;
    // Multiplies the style's widths: 0 to 1e18.
    float scale;
} BolideTracer;

// The directions in which one tracer leaves and arrives. Each can have any length, and with zero the seed chooses.
// If the style has a plane, only their parts in that plane count.
typedef struct BolideTracerGuide {
    // The barrel's direction when it was fired.
    struct BolideVec3 leaving;
    // The direction of flight at the target, such as straight down.
    struct BolideVec3 arriving;
} BolideTracerGuide;

// Where a tracer's head is.
typedef struct BolideTracerHead {
    // The head's position. After it arrives, this is exactly the target.
    struct BolideVec3 position;
    // The direction of flight, with length 1.
    struct BolideVec3 direction;
    // How far it still has to go along the curve; 0 once it has arrived.
    float remaining;
    // One of the `BOLIDE_TRACER_*` phases.
    uint32_t phase;
} BolideTracerHead;

// Fills in a style: a yellow streak of length 12, with an orange tail that fades out. It flies at a speed of
// 60, has a swing of 0.2 in 3D, has 32 segments and faces a camera at the origin. It isn't jagged, and its `flicker` is 20.
BolideStatus bolide_tracer_style_init(struct BolideTracerStyle *style,
                                      uint32_t struct_size);

// The whole curve that a tracer follows. It begins exactly at `start` and ends exactly at `target`.
BolideStatus bolide_tracer_curve(const struct BolideTracerStyle *style,
                                 const struct BolideTracer *tracer,
                                 struct BolideCubic *curve);

// Like `bolide_tracer_curve`, with a guide, which may be null.
BolideStatus bolide_tracer_guided_curve(const struct BolideTracerStyle *style,
                                        const struct BolideTracer *tracer,
                                        const struct BolideTracerGuide *guide,
                                        struct BolideCubic *curve);

// The heads of `count` tracers. Use them to place lights and sounds, and to see which tracers have hit and
// which are done.
BolideStatus bolide_tracer_heads(const struct BolideTracerStyle *style,
                                 const struct BolideTracer *tracers,
                                 uint32_t count,
                                 struct BolideTracerHead *heads);

// Like `bolide_tracer_heads`, with a guide for each tracer. `guide_count` is `count`, or 0 for none.
BolideStatus bolide_tracer_guided_heads(const struct BolideTracerStyle *style,
                                        const struct BolideTracerGuide *guides,
                                        uint32_t guide_count,
                                        const struct BolideTracer *tracers,
                                        uint32_t count,
                                        struct BolideTracerHead *heads);

// One mesh of ribbons for `count` tracers. Each tracer has 2 * (`segments` + 1) vertices, from tail to head,
// and 6 * `segments` indices. A tracer that is not in flight shrinks to a point.
BolideStatus bolide_tracer_mesh(const struct BolideTracerStyle *style,
                                const struct BolideTracer *tracers,
                                uint32_t count,
                                struct BolideMesh *mesh);

// Like `bolide_tracer_mesh`, with a guide for each tracer. `guide_count` is `count`, or 0 for none.
BolideStatus bolide_tracer_guided_mesh(const struct BolideTracerStyle *style,
                                       const struct BolideTracerGuide *guides,
                                       uint32_t guide_count,
                                       const struct BolideTracer *tracers,
                                       uint32_t count,
                                       struct BolideMesh *mesh);

// -----------------------------------------------------------------------------------------------------------
// == asteroid: Asteroid styles and outlines
// -----------------------------------------------------------------------------------------------------------

// Preset: a chunky arcade rock on 9 spokes.
#define BOLIDE_ASTEROID_CLASSIC 0

// Preset: a rounded, lumpy rock on 32 spokes.
#define BOLIDE_ASTEROID_SMOOTH 1

// Preset: a realistic rock, with flat faces, craters and a rough edge.
#define BOLIDE_ASTEROID_ROCKY 2

// Level of detail: the full outline, of over 100 points.
#define BOLIDE_LOD_FULL 0

// Level of detail: 32 of the full outline's points.
#define BOLIDE_LOD_MEDIUM 1

// Level of detail: 12 of the medium outline's points.
#define BOLIDE_LOD_COARSE 2

// Level of detail: one point, the centre.
#define BOLIDE_LOD_DOT 3

// Level of detail: finer than the full outline, for a rock that is large on screen. It has the full outline's points,
// and three more on each edge.
#define BOLIDE_LOD_FINE 4

// Level of detail: the fine outline's points and more, from 2049 to `BOLIDE_OUTLINE_MAX_POINTS` in all.
#define BOLIDE_LOD_FINEST 5

// No asteroid's full outline has more points than this.
#define BOLIDE_ASTEROID_MAX_POINTS 512

// The most points in an outline that you pass in.
//
// Where a call takes `outline` and `count`, the outline may be any polygon that does not cross itself. It may be
// clockwise, and may touch itself at points. A point may equal the one before it, and the last may equal the first.
//
// A hole goes the other way round, and is joined to the rest by a bridge: an edge that is walked once each way. So to
// add a hole to an outline, append the outline's first point, the hole's points, and the hole's first point again.
// A bridge is no part of the boundary, and may cross anything.
//
// The call returns `BOLIDE_INVALID_ARGUMENT` if the outline crosses or overlaps itself, has fewer than 3 points, has
// no area, or contains a NaN.
#define BOLIDE_OUTLINE_MAX_POINTS 4096

// The look of a family of rocks. Start from a preset with `bolide_asteroid_style_init`, then change what you like.
// Some fields are fractions of the radius. They apply before the rock is scaled to fit between `min_radius` and
// `max_radius`. RMS means root mean square.
typedef struct BolideAsteroidStyle {
    // Set by the init call.
    uint32_t struct_size;
    // The version of the generator: 1. Save it with the style. The rocks of one version never change.
    uint32_t generator;
    // No point is nearer to the centre. From 0 to `max_radius`.
    float min_radius;
    // No point is farther from the centre. From 1e-30 to 1e37.
    float max_radius;
    // 0 to 1. At 0, every rock reaches `max_radius`. At 1, its farthest point may be anywhere between the two
    // radii.
    float size_variation;
    // 3 to 64: the number of points at equal angles that each get a random radius. The first is on the +x axis.
    uint32_t spokes;
    // 1 to 512 / `spokes`: the number of points from one spoke up to the next. More are used if the full outline
    // would otherwise have 100 points or fewer.
    uint32_t points_per_curve;
    // 0 to 0.5: how much the spokes differ in length, as an RMS fraction of the radius.
    float roughness;
    // 0 to 1: how much a spoke is averaged with its neighbours. This turns spikes into lumps.
    float blending;
    // 0 to 1: the length of the Bezier handles, from sharp corners to fully round.
    float roundness;
    // 1 to `max_aspect`: a rock starts as an ellipse, and this is its smallest ratio of length to width.
    float min_aspect;
    // 1 to 4: the largest ratio of length to width.
    float max_aspect;
    // 0 to 0.3: the height of two to four wide bulges, as an RMS fraction of the radius.
    float lobes;
    // 0 to 12: the average number of flat cuts.
    float cuts;
    // 0 to `max_cut_depth`: the smallest depth of a cut, as a fraction of the rock's radius in that direction.
    float min_cut_depth;
    // 0 to 0.6: the largest depth of a cut.
    float max_cut_depth;
    // 0 to 6: the average number of craters in the edge.
    float craters;
    // 0.01 to 1: half the width of the largest crater, as a fraction of the radius. Most craters are smaller.
    float crater_size;
    // 0 to 0.1: small bumps along the edge, as an RMS fraction of the radius.
    float grain;
} BolideAsteroidStyle;

// Fills a style from a preset: `BOLIDE_ASTEROID_CLASSIC`, `_SMOOTH` or `_ROCKY`. Each has radii from 0.25 to 1.
BolideStatus bolide_asteroid_style_init(struct BolideAsteroidStyle *style,
                                        uint32_t struct_size,
                                        uint32_t preset);

// Writes a rock's outline: a simple, counter-clockwise polygon around (0, 0). All of it is visible from the
// centre, and every point lies between the style's two radii. The first point is not repeated at the end. `lod` is
// one of `BOLIDE_LOD_*`. A capacity of `BOLIDE_ASTEROID_MAX_POINTS` is enough up to `BOLIDE_LOD_FULL`, and one of
// `BOLIDE_OUTLINE_MAX_POINTS` for the two finer levels.
BolideStatus bolide_asteroid_outline(const struct BolideAsteroidStyle *style,
                                     uint64_t seed,
                                     uint32_t lod,
                                     struct BolideVec2 *points,
                                     uint32_t capacity,
                                     uint32_t *count);

// Like `bolide_asteroid_outline`, but scaled so that the full outline just fits in a circle of `radius` (1e-30
// to 1e37) around (0, 0). This is the shape that a batch draws for a rock of that radius.
BolideStatus bolide_asteroid_sized_outline(const struct BolideAsteroidStyle *style,
                                           uint64_t seed,
                                           uint32_t lod,
                                           float radius,
                                           struct BolideVec2 *points,
                                           uint32_t capacity,
                                           uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == asteroid/drawing: The mesh of one rock or outline, and its level of detail
// -----------------------------------------------------------------------------------------------------------

// Plane: (x, y) becomes (x, y, 0), facing +z.
#define BOLIDE_PLANE_XY 0

// Plane: (x, y) becomes (x, y, 0), facing -z, where Unity's 2D camera stands.
#define BOLIDE_PLANE_XY_BACK 1

// Plane: (x, y) becomes (x, 0, y), facing +y.
#define BOLIDE_PLANE_XZ 2

// Places a texture on a filled outline: this circle fits exactly in the square of UVs from 0 to 1. To keep a
// parent's picture on a fragment, give the fragment the parent's circle. If the fragment is centred, subtract its
// centroid from `center`.
typedef struct BolideUvCircle {
    // In the outline's coordinates.
    struct BolideVec2 center;
    // 0 means the outline's own bounding circle around (0, 0).
    float radius;
} BolideUvCircle;

// How to mesh one rock or outline. Start from `bolide_outline_mesh_options_init`.
typedef struct BolideOutlineMeshOptions {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_PLANE_*`; XY by default.
    uint32_t plane;
    // The colour of every vertex, as 0xAABBGGRR; white by default.
    uint32_t color;
    // 0, the default, fills the outline. A larger value draws a band of that width, centred on the outline. Its u
    // runs from 0 to 1 around the outline, and its v from 0 outside to 1 inside.
    float stroke_width;
    // The smallest width of the square that is drawn for `BOLIDE_LOD_DOT`. Set it to the size of a pixel. 0 by
    // default.
    float dot_size;
    // Where the texture lies. By default it is on the bounding circle, which is the same at every level of detail.
    struct BolideUvCircle uv_circle;
    // One of `BOLIDE_JOIN_*`, for a stroke's corners. The default is the mitre.
    uint32_t join;
    // As in `BolideSweep`.
    float miter_limit;
    // 0 to 4: bends the normals and tangents of a filled outline over a dome, so that it can be lit. The dome lies on
    // `uv_circle`, and this is its slope at that circle: 1 is 45 degrees. 0, the default, is flat.
    float dome;
    // Above 0, the default, a filled outline becomes a closed solid of this thickness, half on each side of the plane,
    // for a collider in 3D. It has flat faces: the front, the back, and 4 vertices and 6 indices for each edge.
    float thickness;
} BolideOutlineMeshOptions;

// The largest radius on screen, in pixels, for each level of detail. Larger rocks need `BOLIDE_LOD_FULL`.
typedef struct BolideLodLimits {
    // For `BOLIDE_LOD_MEDIUM`.
    float medium;
    // For `BOLIDE_LOD_COARSE`.
    float coarse;
    // For `BOLIDE_LOD_DOT`: twice `max_error`, and at least 1.25.
    float dot;
} BolideLodLimits;

// Fills in the defaults: filled, white, in the XY plane.
BolideStatus bolide_outline_mesh_options_init(struct BolideOutlineMeshOptions *options, uint32_t struct_size);

// Writes the mesh of the outline that `bolide_asteroid_outline` gives. For n points, a filled mesh has n + 1
// vertices and 3n indices, and a stroked one has 2n + 2 vertices and 6n indices, with more for each bevel or round
// join. A dot has 4 vertices and 6 indices. It allocates nothing, unless it has a thickness.
BolideStatus bolide_asteroid_mesh(const struct BolideAsteroidStyle *style,
                                  uint64_t seed,
                                  uint32_t lod,
                                  const struct BolideOutlineMeshOptions *options,
                                  struct BolideMesh *mesh);

// Writes the mesh of any outline, such as a fragment. It needs at most as many vertices and indices as
// `bolide_asteroid_mesh` needs for `count` points, and one point more for each that touches an edge.
BolideStatus bolide_outline_mesh(const struct BolideVec2 *outline,
                                 uint32_t count,
                                 const struct BolideOutlineMeshOptions *options,
                                 struct BolideMesh *mesh);

// Finds the sizes on screen up to which each level of detail stays within `max_error` pixels (0 to 1000) of the
// full outline. It generates 64 of the style's rocks and takes the worst, so call it once for each style, not for
// each rock.
BolideStatus bolide_asteroid_lod_limits(const struct BolideAsteroidStyle *style,
                                        float max_error,
                                        struct BolideLodLimits *limits);

// Chooses the level of detail for a rock whose bounding circle has a radius of `pixels` on screen. `previous` is
// the level that it had, or `BOLIDE_LOD_DOT` for a new rock. A rock gains detail as soon as it grows past a limit,
// and loses it only when it shrinks to 80% of that limit. So zooming doesn't flicker. It never goes beyond
// `BOLIDE_LOD_FULL`.
BolideStatus bolide_lod_choose(const struct BolideLodLimits *limits,
                               float pixels,
                               uint32_t previous,
                               uint32_t *lod);

// -----------------------------------------------------------------------------------------------------------
// == asteroid/batch: Many rocks in one mesh
// -----------------------------------------------------------------------------------------------------------

// The most rocks in one call of `bolide_batch_draw`.
#define BOLIDE_BATCH_MAX_ROCKS 4194304

// The most of those that may be drawn as more than a dot.
#define BOLIDE_BATCH_MAX_OUTLINES 1048576

// The most styles and outlines that a batch holds at once.
#define BOLIDE_BATCH_MAX_SHAPES 1048576

// Draws many rocks as one mesh. It holds shapes, a cache of outlines, and the recent zoom of one camera.
typedef struct BolideBatch BolideBatch;

// What a frame shows, and how. Start from `bolide_batch_camera_init`, then set `min`, `max` and
// `pixels_per_unit`.
typedef struct BolideBatchCamera {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_PLANE_*`; XY by default.
    uint32_t plane;
    // The lowest corner of the view, in the rocks' coordinates. By default, everything is in view.
    struct BolideVec2 min;
    // The highest corner of the view.
    struct BolideVec2 max;
    // 1e-30 to 1e30: the zoom. 1 by default.
    float pixels_per_unit;
    // 0 to 1000: how many pixels a level of detail may differ from the full outline. 1 by default.
    float max_error;
    // 0 to 1000: the smallest width of a dot, in pixels. With 1, the default, a dot always covers a pixel as long
    // as the camera is not rotated. With 1.5 it does so at any angle.
    float dot_pixels;
    // 0 to 1000: the width of stroked outlines, in pixels. 0, the default, fills them.
    float stroke_pixels;
    // 0 to 4: the slope at the edge of the dome that each filled rock's normals lie on, as in
    // `BolideOutlineMeshOptions`. 0, the default, is flat.
    float dome;
    // Once a frame has generated this many outlines, further medium and coarse rocks that are not in the cache are drawn
    // as another rock of their style, until a later frame. 1,000 suits most games. 0, the default, is no limit. It is
    // not used for strokes, or while the cache is too small.
    uint32_t max_new_outlines;
} BolideBatchCamera;

// How a batch works. Start from `bolide_batch_options_init`.
typedef struct BolideBatchOptions {
    // Set by the init call.
    uint32_t struct_size;
    // The most memory for the cache of outlines. It is all reserved when the batch is made. Any size, even 0,
    // gives the same meshes. The default, 32 MiB, holds about 240,000 coarse outlines, 94,000 medium ones or
    // 24,000 full ones.
    uint32_t cache_bytes;
} BolideBatchOptions;

// One rock of a frame.
typedef struct BolideBatchRock {
    // Selects one rock of a style. It is ignored if the shape is an outline.
    uint64_t seed;
    // Where the shape's (0, 0) goes.
    struct BolideVec2 position;
    // In radians, from +x towards +y.
    float rotation;
    // 0 to 1e37: the shape is scaled so that, at full detail, its farthest point is this far from `position`.
    // Coarser levels use the same scale.
    float radius;
    // As 0xAABBGGRR.
    uint32_t color;
    // From `bolide_batch_add_style` or `bolide_batch_add_outline`.
    uint32_t shape;
} BolideBatchRock;

// What a batch's last frame did.
typedef struct BolideBatchStats {
    // Set by the call.
    uint32_t struct_size;
    // Rocks drawn at full detail or finer.
    uint32_t full;
    // Rocks drawn at medium detail.
    uint32_t medium;
    // Rocks drawn at coarse detail.
    uint32_t coarse;
    // Rocks drawn as dots.
    uint32_t dots;
    // Rocks outside the view.
    uint32_t culled;
    // Outlines that were generated because they were not in the cache. If this stays high while nothing moves, the
    // cache is too small.
    uint32_t generated;
    // The fraction of the cache that is in use, from 0 to 1.
    float cache_load;
    // Rocks that were drawn as another rock, because of `max_new_outlines`. Draw again until this is 0.
    uint32_t waiting;
} BolideBatchStats;

// Fills in the defaults: everything is in view, one unit is one pixel, rocks are filled, and `max_error` is 1.
BolideStatus bolide_batch_camera_init(struct BolideBatchCamera *camera,
                                      uint32_t struct_size);

// Fills in the defaults, which suit 100,000 rocks.
BolideStatus bolide_batch_options_init(struct BolideBatchOptions *options, uint32_t struct_size);

// Makes a batch with no shapes. `options` may be null.
BolideStatus bolide_batch_new(const struct BolideBatchOptions *options, struct BolideBatch **batch);

// Frees a batch. Null is ignored.
void bolide_batch_free(struct BolideBatch *batch);

// Copies a style into the batch, and sets `shape` to the number that rocks use for it. Shapes are numbered 0, 1, 2
// and so on, up to 2,147,483,647, and no number is used twice. Returns `BOLIDE_LIMIT_EXCEEDED` after that, or if
// the batch already holds `BOLIDE_BATCH_MAX_SHAPES`.
BolideStatus bolide_batch_add_style(struct BolideBatch *batch,
                                    const struct BolideAsteroidStyle *style,
                                    uint32_t *shape);

// Copies any outline, such as a centred fragment, into the batch and makes its levels of detail. Sets `shape` as
// `bolide_batch_add_style` does. The outline rotates around its (0, 0). If `uv_circle` is null, the outline's
// bounding circle is used.
//
// To draw the outline at its own size, give the rock the `radius` from `bolide_outline_measure`. To draw a style's
// rocks in less detail, don't add their outlines: use `bolide_batch_limit_lod`.
BolideStatus bolide_batch_add_outline(struct BolideBatch *batch,
                                      const struct BolideVec2 *outline,
                                      uint32_t count,
                                      const struct BolideUvCircle *uv_circle,
                                      uint32_t *shape);

// Sets the finest level of detail at which a shape is drawn, as one of `BOLIDE_LOD_*`. A new shape has
// `BOLIDE_LOD_FINEST`, though only a style has levels beyond `BOLIDE_LOD_FULL`. Use it for rocks that a sensor sees
// only roughly: add their style once for each level. The limit does not change a rock's scale.
// Returns `BOLIDE_NOT_FOUND` if the batch has no such shape.
BolideStatus bolide_batch_limit_lod(struct BolideBatch *batch,
                                    uint32_t shape,
                                    uint32_t lod);

// Frees a style or an outline. Returns `BOLIDE_NOT_FOUND` if the batch has no such shape.
BolideStatus bolide_batch_remove(struct BolideBatch *batch, uint32_t shape);

// Culls `rocks`, chooses their levels of detail, and writes the visible ones as one mesh, in the order given.
// `bolide_asteroid_mesh` says how many vertices and indices each takes. It allocates nothing. A style's rock
// gets the next level beyond `BOLIDE_LOD_FULL` when its edges would be about 10 pixels long, times `max_error` if that
// is over 1.
//
// The batch remembers the camera's zoom so that levels don't flicker, so give each camera its own batch. The list
// of rocks may change freely between frames. A call that fails, for example with a short buffer, generates no
// outline and changes nothing in the batch.
BolideStatus bolide_batch_draw(struct BolideBatch *batch,
                               const struct BolideBatchCamera *camera,
                               const struct BolideBatchRock *rocks,
                               uint32_t count,
                               struct BolideMesh *mesh);

// Fills `stats` with the counts of the last frame that was drawn. `struct_size` is the size of `stats`.
BolideStatus bolide_batch_stats(const struct BolideBatch *batch,
                                struct BolideBatchStats *stats,
                                uint32_t struct_size);

// -----------------------------------------------------------------------------------------------------------
// == asteroid/physics: Measures, queries and convex pieces of an outline
// -----------------------------------------------------------------------------------------------------------

// An outline's size and mass. Area and inertia are doubles, because they can be too large for a float.
typedef struct BolideOutlineMeasures {
    // Positive, even for a clockwise outline. Multiply it by the density to get the mass.
    double area;
    // The moment of inertia about the centroid, at a density of 1.
    double inertia;
    // The centre of mass.
    struct BolideVec2 centroid;
    // The lowest corner of the bounds.
    struct BolideVec2 min;
    // The highest corner of the bounds.
    struct BolideVec2 max;
    // The distance from (0, 0) to the farthest point. A batch draws the outline at its own size with this radius.
    float radius;
    // The distance from the centroid to the farthest point.
    float centroid_radius;
} BolideOutlineMeasures;

// Where a ray meets an outline.
typedef struct BolideOutlineHit {
    // On the outline.
    struct BolideVec2 point;
    // A unit vector that points out of the outline, even for a ray that started inside.
    struct BolideVec2 normal;
    // From the ray's origin.
    float distance;
} BolideOutlineHit;

// A physics engine's limits on convex pieces. Start from `bolide_collider_options_init`.
typedef struct BolideColliderOptions {
    // Set by the init call.
    uint32_t struct_size;
    // The most vertices in a piece: 3 or more, and 8 by default.
    uint32_t max_vertices;
    // How far the pieces' boundary may be from the outline: 0.03 by default. To get few pieces for a rock, use 2%
    // of its radius or 0.03, whichever is larger.
    float tolerance;
    // The shortest edge of a piece. Each corner is also at least half this far from the line through its two
    // neighbours. 0.021 by default, because Box2D merges points that are within 0.02. 0 allows pieces of any
    // thinness.
    float min_edge;
} BolideColliderOptions;

// Your buffers for several polygons, stored one after another: polygon i has `sizes[i]` points. If a capacity is
// too small, the call writes what fits, sets both counts to what is needed, and returns `BOLIDE_BUFFER_TOO_SMALL`.
typedef struct BolidePolygons {
    // May be null if its capacity is 0.
    struct BolideVec2 *points;
    // How many points `points` holds.
    uint32_t point_capacity;
    // Output: the points written or needed.
    uint32_t point_count;
    // May be null if its capacity is 0.
    uint32_t *sizes;
    // How many numbers `sizes` holds.
    uint32_t polygon_capacity;
    // Output: the polygons written or needed.
    uint32_t polygon_count;
} BolidePolygons;

// Finds an outline's area, centroid, moment of inertia and bounds. It allocates nothing.
BolideStatus bolide_outline_measure(const struct BolideVec2 *outline,
                                    uint32_t count,
                                    struct BolideOutlineMeasures *measures);

// Writes the corners of an outline's convex hull, counter-clockwise. A capacity of `outline_count` is always
// enough.
BolideStatus bolide_outline_convex_hull(const struct BolideVec2 *outline,
                                        uint32_t outline_count,
                                        struct BolideVec2 *points,
                                        uint32_t capacity,
                                        uint32_t *count);

// Sets `inside` to 1 if `point` is inside the outline or on its edge, and to 0 if not. It allocates nothing.
BolideStatus bolide_outline_contains(const struct BolideVec2 *outline,
                                     uint32_t count,
                                     const struct BolideVec2 *point,
                                     uint32_t *inside);

// Finds where a ray first hits the outline, from outside or inside. `direction` may have any length except 0, and
// `max_distance` may be infinite. Returns `BOLIDE_NOT_FOUND` if the ray misses. It allocates nothing.
BolideStatus bolide_outline_cast_ray(const struct BolideVec2 *outline,
                                     uint32_t count,
                                     const struct BolideVec2 *origin,
                                     const struct BolideVec2 *direction,
                                     float max_distance,
                                     struct BolideOutlineHit *hit);

// Fills in defaults that suit Box2D 2 and 3, in metres.
BolideStatus bolide_collider_options_init(struct BolideColliderOptions *options, uint32_t struct_size);

// Splits an outline into convex, counter-clockwise pieces. They don't overlap, and their boundary stays within
// `options.tolerance` of the outline. 2 * `count` polygons and 6 * `count` points are always enough.
//
// The exception is a spike or a neck that is too thin for `options.min_edge`. It is made thicker if the tolerance
// allows that, and is left out if not. An outline that is too small or too thin for any piece gets one small box
// around it.
BolideStatus bolide_outline_convex_pieces(const struct BolideVec2 *outline,
                                          uint32_t count,
                                          const struct BolideColliderOptions *options,
                                          struct BolidePolygons *pieces);

// -----------------------------------------------------------------------------------------------------------
// == asteroid/fracture: Breaking an outline
// -----------------------------------------------------------------------------------------------------------

// Break flag: each fragment's points are relative to its own centroid, ready to use as a body's shape.
#define BOLIDE_BREAK_CENTERED 1

// Fragment flag: its area is less than `dust_area`. Draw some dust, and make no body for it.
#define BOLIDE_FRAGMENT_DUST 1

// The largest `fragment_count`.
#define BOLIDE_SHATTER_MAX_FRAGMENTS 1024

// How to shatter, slice or carve. Start from `bolide_break_options_init`.
typedef struct BolideBreakOptions {
    // Set by the init call.
    uint32_t struct_size;
    // 0, the default, or `BOLIDE_BREAK_CENTERED`.
    uint32_t flags;
    // Fragments with less area are flagged as dust. 0 by default.
    float dust_area;
    // For shattering: about how many fragments to make, from 1 to `BOLIDE_SHATTER_MAX_FRAGMENTS`; 8 by default. A
    // concave outline may give more, because a gap in it can split a fragment in two.
    uint32_t fragment_count;
    // For shattering: 0 gives fragments of similar size, and 1 gives much smaller ones near the impact. 0.85 by
    // default.
    float focus;
} BolideBreakOptions;

// Facts about one fragment. Its points are in a `BolidePolygons`.
typedef struct BolideFragment {
    // In the outline's units, squared.
    double area;
    // Its centre of mass, in the parent's coordinates.
    struct BolideVec2 centroid;
    // Its fraction of the parent's area. The fractions of all fragments, including dust, add up to 1, less what a
    // cut removed.
    float mass_share;
    // The distance from the centroid to its farthest point. Use it as the radius of a centred fragment in a batch.
    float radius;
    // 0 or `BOLIDE_FRAGMENT_DUST`.
    uint32_t flags;
    // Where its points start in `polygons.points`.
    uint32_t first_point;
} BolideFragment;

// Fills in the defaults: about 8 fragments, in the parent's coordinates, and no dust.
BolideStatus bolide_break_options_init(struct BolideBreakOptions *options, uint32_t struct_size);

// Shatters an outline into counter-clockwise fragments that cover it with no gaps or overlaps. They are
// smaller near `impact`. An impact outside the outline is moved to the outline's nearest point. `fragments` is
// null, or has room for `polygons.polygon_capacity` items.
//
// For a preset's rock and n fragments, 2n + 8 polygons and `count` + 12n points are enough. An outline with many
// bends may need more. Returns `BOLIDE_LIMIT_EXCEEDED` if there would be more than 16,384 fragments.
BolideStatus bolide_outline_shatter(const struct BolideVec2 *outline,
                                    uint32_t count,
                                    const struct BolideVec2 *impact,
                                    uint64_t seed,
                                    const struct BolideBreakOptions *options,
                                    struct BolidePolygons *polygons,
                                    struct BolideFragment *fragments);

// Cuts an outline along the infinite line through `point`. A concave outline may give more than two parts. The
// parts to the left of `direction` come first, then those to the right. If the line misses, the whole outline is
// the only part. So it is if the line only grazes it by a rounding error, as the same line does a second time. The
// output is as for `bolide_outline_shatter`. 2 * `count` polygons and 6 * `count` points are always enough.
BolideStatus bolide_outline_slice(const struct BolideVec2 *outline,
                                  uint32_t count,
                                  const struct BolideVec2 *point,
                                  const struct BolideVec2 *direction,
                                  const struct BolideBreakOptions *options,
                                  struct BolidePolygons *polygons,
                                  struct BolideFragment *fragments);

// -----------------------------------------------------------------------------------------------------------
// == asteroid/carving: Carving an outline
// -----------------------------------------------------------------------------------------------------------

// Cut: a circle of `radius` around `from`.
#define BOLIDE_CUT_CIRCLE 0

// Cut: all that is within `radius` of the line from `from` to `to`, as a drill or a beam takes it.
#define BOLIDE_CUT_CAPSULE 1

// Cut: a slit from `from` to `to`, with square ends and twice `radius` wide. With a radius of 0 it is as thin as floats
// allow: a few millionths of the outline's size.
#define BOLIDE_CUT_BLADE 2

// Cut: the outline in `points`.
#define BOLIDE_CUT_POLYGON 3

// The most times that a cut's edge may cross the edge of an outline.
#define BOLIDE_CUT_MAX_CROSSINGS 4096

// What to take out of a rock. Start from `bolide_cut_init`. A field that the kind does not use is ignored.
typedef struct BolideCut {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_CUT_*`.
    uint32_t kind;
    // A polygon's corners: any outline, with or without holes.
    const struct BolideVec2 *points;
    // How many points `points` holds.
    uint32_t point_count;
    // A circle's centre, or where a capsule or a blade starts.
    struct BolideVec2 from;
    // Where a capsule or a blade ends.
    struct BolideVec2 to;
    // 0 to 1e37, and 0 by default.
    float radius;
    // 4 to 1024, and 32 by default: a circle is cut as a polygon of the same area with this many sides. A capsule has half
    // of them at each end. An odd number is rounded up.
    uint32_t sides;
    // 16 to `BOLIDE_OUTLINE_MAX_POINTS`, and 1024 by default: no part gets more points than this, or than the outline had
    // if that is more. Beyond it, the smallest details are smoothed away, which keeps the area. Such a part may have one
    // hole for every 8 points.
    uint32_t max_points;
    // 0 or more, and 0 by default: a part with less area crumbles, and counts as removed. That holds for the last part too.
    float min_area;
    // The same for a part that is thinner than this. Thickness is twice the area over the perimeter: a strip's width, or a
    // disc's radius.
    float min_thickness;
} BolideCut;

// Fills in a cut of one of the kinds `BOLIDE_CUT_*`. It has no size yet.
BolideStatus bolide_cut_init(struct BolideCut *cut, uint32_t struct_size, uint32_t kind);

// Takes a cut out of an outline, and writes the parts that are left, the largest first. There may be none, and they
// may have holes. `removed_area` is what the cut took, and may be null. If it is 0, the cut took nothing,
// and the outline is the only part. The same cut takes nothing a second time. A crumb too thin to see counts as
// removed. The output is otherwise as for `bolide_outline_shatter`.
//
// A cut that parts nothing needs room for 1 polygon and `cut.max_points` points, or `count` if that is more. Returns
// `BOLIDE_LIMIT_EXCEEDED` past `BOLIDE_CUT_MAX_CROSSINGS`, or if a part has too many holes for `cut.max_points`.
BolideStatus bolide_outline_carve(const struct BolideVec2 *outline,
                                  uint32_t count,
                                  const struct BolideCut *cut,
                                  const struct BolideBreakOptions *options,
                                  struct BolidePolygons *polygons,
                                  struct BolideFragment *fragments,
                                  double *removed_area);

// Writes an outline's boundary without its bridges, for edge colliders and lines: the outer ring counter-clockwise,
// and then each hole clockwise. A hole that touches another ring becomes a part of it. If the outline has islands, all
// outer rings come first. `count` polygons and 2 * `count` points are always enough.
BolideStatus bolide_outline_rings(const struct BolideVec2 *outline,
                                  uint32_t count,
                                  struct BolidePolygons *rings);

// -----------------------------------------------------------------------------------------------------------
// == asteroid3d: Asteroids in 3D: styles and meshes
// -----------------------------------------------------------------------------------------------------------

// Preset: a battered rock, with fracture faces, craters and boulders.
#define BOLIDE_ASTEROID3D_ROCKY 0

// Preset: an old, rounded rock under dust, with many craters. It is often long, or has two lobes.
#define BOLIDE_ASTEROID3D_SMOOTH 1

// Preset: a fresh splinter, with flat faces and sharp edges.
#define BOLIDE_ASTEROID3D_SHARD 2

// Preset: a rock of 320 uneven facets, with flat shading. Draw it at detail 2.
#define BOLIDE_ASTEROID3D_LOW_POLY 3

// The finest detail of a 3D rock. It has 81,920 triangles.
#define BOLIDE_ASTEROID3D_MAX_DETAIL 6

// The most seeds for `bolide_asteroid3d_errors`.
#define BOLIDE_ASTEROID3D_MAX_SEEDS 256

// The look of a family of 3D rocks. Start from a preset with `bolide_asteroid3d_style_init`, then change what you
// like.
typedef struct BolideAsteroid3DStyle {
    // Set by the init call.
    uint32_t struct_size;
    // The version of the generator: 1. Save it with the style. The rocks of one version never change.
    uint32_t generator;
    // 1e-12 to 1e12: no point is farther from (0, 0, 0). A rock reaches about nine tenths of it. 1 in every preset.
    float radius;
    // 1 to 4: a rock starts as an ellipsoid, and this is its smallest ratio of length to thickness.
    float min_aspect;
    // `min_aspect` to 4: the largest ratio of length to thickness.
    float max_aspect;
    // 0 to 1: the height of wide bulges and hollows.
    float lumps;
    // 0 to 1: the share of rocks that have two lobes and a neck, like Itokawa.
    float two_lobes;
    // 0 to 1: the share of rocks that have a ridge around the equator, like Bennu. One with two lobes has none.
    float equator;
    // 0 to 24: the number of flat cuts. A deep one may remove a shallow one.
    uint32_t cuts;
    // 0 to 0.6: the largest depth of a cut, as a fraction of the rock's radius in that direction.
    float cut_depth;
    // 0 to 1: the edges of cuts, from worn round to sharp.
    float sharpness;
    // 0 to 64: the number of large craters. Small ones come with them.
    uint32_t craters;
    // 0.05 to 1: the radius of the largest crater, as a fraction of the rock's mean radius. Four times as many are
    // above half of any size.
    float crater_size;
    // 0 to 1: the depth of craters and the height of their rims.
    float crater_depth;
    // 0 to 1: the height of the boulders that lie on the rock.
    float boulders;
    // 0 to 1: the height of ridges, and the depth of the scoops between them.
    float ridges;
    // 0 to 1: the height of the fine roughness.
    float grain;
    // 0 to 1: how much the vertex colours darken hollows. They are greys, and at 0 they are white.
    float darkening;
    // 0, or 1 to 3 for a rock of uneven facets: the detail that shows them all. A finer one only divides them.
    uint32_t facets;
    // 0 for smooth normals. 1 for flat ones: each triangle has its own three vertices.
    uint32_t flat;
} BolideAsteroid3DStyle;

// Fills a style from a preset: `BOLIDE_ASTEROID3D_ROCKY`, `_SMOOTH`, `_SHARD` or `_LOW_POLY`. Each has a radius of 1.
BolideStatus bolide_asteroid3d_style_init(struct BolideAsteroid3DStyle *style,
                                          uint32_t struct_size,
                                          uint32_t preset);

// Writes a rock's closed mesh, of 20 * 4^`detail` triangles. `detail` is 0 to `BOLIDE_ASTEROID3D_MAX_DETAIL`. All of the
// surface is visible from (0, 0, 0), and each vertex of one detail is a vertex of the next. It allocates nothing.
//
// With smooth normals there are 10 * (2^`detail` + 1)^2 vertices, so 16-bit indices are always enough. Those on a seam
// of the UVs are repeated, with the same position and normal. The UVs are the unfolded icosahedron, within 0 to 1.
BolideStatus bolide_asteroid3d_mesh(const struct BolideAsteroid3DStyle *style,
                                    uint64_t seed,
                                    uint32_t detail,
                                    struct BolideMesh *mesh);

// Writes an error for each of the 7 details: how far its surface is from the finest, at most, as a fraction of
// `style.radius`. Multiply it by a rock's radius in pixels, and take the first detail whose error you can accept.
//
// The errors are the worst among the rocks of `seeds`, of which there may be `BOLIDE_ASTEROID3D_MAX_SEEDS`. With no
// seeds, 16 fixed ones stand for the style. Each takes a few milliseconds, so call it once for a style. It allocates
// nothing.
BolideStatus bolide_asteroid3d_errors(const struct BolideAsteroid3DStyle *style,
                                      const uint64_t *seeds,
                                      uint32_t seed_count,
                                      float *errors,
                                      uint32_t capacity,
                                      uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == asteroid3d/physics: Hulls, measures and queries of a 3D rock
// -----------------------------------------------------------------------------------------------------------

// The size and mass of a rock or a fragment, if it is equally dense throughout.
typedef struct BolideSolidMeasures {
    // Multiply it by the density to get the mass.
    double volume;
    // The centre of mass.
    struct BolideVec3 center;
    // The distance from (0, 0, 0) to the mesh's farthest point.
    float radius;
    // The principal moments of inertia about the centre of mass, at a mass of 1.
    struct BolideVec3 inertia;
    // Turns x, y and z to the axes of those moments, like Unity's `inertiaTensorRotation`.
    struct BolideQuat inertia_rotation;
    // The area of the surface.
    float area;
} BolideSolidMeasures;

// Where a ray meets a 3D rock.
typedef struct BolideAsteroid3DHit {
    // On the surface.
    struct BolideVec3 point;
    // The triangle's unit normal. It points out of the rock, even for a ray that started inside.
    struct BolideVec3 normal;
    // From the ray's origin.
    float distance;
} BolideAsteroid3DHit;

// Writes a closed convex mesh for a collider, with at most `max_points` vertices (4 or more) and twice as many
// triangles. With 64, a preset's rock stands out of it by at most 6% of its radius. Its vertices are vertices of the
// rock, or just above them where a round rock needs that. Unity takes up to 128. A limit above 1,024 counts as 1,024.
BolideStatus bolide_asteroid3d_hull(const struct BolideAsteroid3DStyle *style,
                                    uint64_t seed,
                                    uint32_t max_points,
                                    struct BolideMesh *mesh);

// Finds the volume, centre of mass and inertia of a rock's mesh of `detail`. It allocates nothing.
BolideStatus bolide_asteroid3d_measure(const struct BolideAsteroid3DStyle *style,
                                       uint64_t seed,
                                       uint32_t detail,
                                       struct BolideSolidMeasures *measures);

// Sets `inside` to 1 if `point` is inside a rock's mesh of `detail`, and to 0 if not. It allocates nothing.
BolideStatus bolide_asteroid3d_contains(const struct BolideAsteroid3DStyle *style,
                                        uint64_t seed,
                                        uint32_t detail,
                                        const struct BolideVec3 *point,
                                        uint32_t *inside);

// Finds exactly where a ray first hits a rock's mesh of `detail`, from outside or inside, without making the mesh.
// `direction` may have any length except 0, and `max_distance` may be infinite. Returns `BOLIDE_NOT_FOUND` if the ray
// misses. It allocates nothing.
BolideStatus bolide_asteroid3d_cast_ray(const struct BolideAsteroid3DStyle *style,
                                        uint64_t seed,
                                        uint32_t detail,
                                        const struct BolideVec3 *origin,
                                        const struct BolideVec3 *direction,
                                        float max_distance,
                                        struct BolideAsteroid3DHit *hit);

// -----------------------------------------------------------------------------------------------------------
// == asteroid3d/fracture: Shattering in 3D
// -----------------------------------------------------------------------------------------------------------

// The most triangles in a mesh that is shattered. It may have three times as many vertices.
#define BOLIDE_SOLID_MAX_TRIANGLES 131072

// A part of a mesh. Its indices count from the start of the whole mesh, so subtract `first_vertex` to use it alone.
typedef struct BolideMeshRange {
    // Where its vertices start.
    uint32_t first_vertex;
    // How many vertices it has.
    uint32_t vertex_count;
    // Where its indices start.
    uint32_t first_index;
    // How many indices it has.
    uint32_t index_count;
} BolideMeshRange;

// Facts about one fragment of a solid.
typedef struct BolideFragment3D {
    // Its centre of mass is in the parent's coordinates, even if the fragment is centred.
    struct BolideSolidMeasures measures;
    // Its fraction of the parent's volume. The fractions of all fragments, including dust, add up to 1.
    float mass_share;
    // 0 or `BOLIDE_FRAGMENT_DUST`.
    uint32_t flags;
    // Its closed mesh, in `meshes`.
    struct BolideMeshRange mesh;
    // Its convex hull, in `hulls`.
    struct BolideMeshRange hull;
} BolideFragment3D;

// Shatters a closed mesh into closed fragments that fill it with no gaps or overlaps, largest first. They are smaller
// near `impact`. `solid` is a rock's mesh, a fragment, or a mesh of your own with either winding, and is read like the
// piece of `bolide_path_bend`. Vertices at equal positions count as one, and coordinates are within 1e12. Returns
// `BOLIDE_INVALID_ARGUMENT` if it is not closed or has no volume.
//
// The fragments' meshes follow each other in `meshes`. They keep the solid's attributes, and the new faces are flat, in
// its brightest colour. Their hulls, of up to `hull_points` vertices each (4 or more), follow each other in `hulls`,
// which may be null. `options.dust_area` is compared with a fragment's surface.
//
// If one of the three outputs is short, all get the counts that they need. For n fragments of a preset's rock with t
// triangles, 2n + 8 items, 4t + 400n vertices and twice as many indices are enough.
BolideStatus bolide_mesh_shatter(const struct BolideMesh *solid,
                                 const struct BolideVec3 *impact,
                                 uint64_t seed,
                                 const struct BolideBreakOptions *options,
                                 uint32_t hull_points,
                                 struct BolideMesh *meshes,
                                 struct BolideMesh *hulls,
                                 struct BolideFragment3D *fragments,
                                 uint32_t capacity,
                                 uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == field/types: Places, sectors and rocks at the boundary
// -----------------------------------------------------------------------------------------------------------

// Rock flag: it has been moved.
#define BOLIDE_ROCK_MOVED 1

// Rock flag: it has been resized.
#define BOLIDE_ROCK_RESIZED 2

// Rock flag: the game added it.
#define BOLIDE_ROCK_ADDED 4

// Rock flag: the level places it by hand.
#define BOLIDE_ROCK_PLACED 8

// Rock flag: its sector's changes have not arrived, so it may yet turn out to be changed or gone.
#define BOLIDE_ROCK_PENDING 16

// Rock flag: it was destroyed. Only a stream's events and `bolide_field_conflicts` give such a rock.
#define BOLIDE_ROCK_DESTROYED 32

// Rock flag: it has been carved, or broke off a rock that was. Its seed no longer gives its outline.
#define BOLIDE_ROCK_CARVED 64

// Rock flag: the game has set its tag.
#define BOLIDE_ROCK_TAGGED 128

// Rock flag: it carries bytes of the game's own.
#define BOLIDE_ROCK_HAS_DATA 256

// An area of a field, in metres. No minimum may be above its maximum. Calls about sectors take one in a 3D field too.
typedef struct BolideRect {
    double min_x;
    double min_y;
    double max_x;
    double max_y;
} BolideRect;

// The id of one rock of a level. It never changes, even if the rock is moved. No rock's id is all zeros.
typedef struct BolideRockId {
    uint64_t high;
    uint64_t low;
} BolideRockId;

// A rock of a field. `bolide_field_rock_outline` gives its shape.
typedef struct BolideRock {
    // Unique in the level.
    struct BolideRockId id;
    // The seed of its shape.
    uint64_t seed;
    // Its centre, in metres.
    double x;
    // Its centre, in metres.
    double y;
    // Of its bounding circle, from 0.001 to 1e10.
    float radius;
    // Counter-clockwise. After t seconds it has turned to `rotation + spin * t`.
    float rotation;
    // In radians a second.
    float spin;
    // One of the level's styles: see `bolide_field_style`.
    uint32_t style;
    // Made of `BOLIDE_ROCK_*`.
    uint32_t flags;
    // The game's own number, from the level or from `bolide_field_tag_rock`. Otherwise 0.
    uint32_t tag;
} BolideRock;

// A place in a field, in metres. Each part must be within 1e14 (668 AU) of zero.
typedef struct BolidePoint {
    double x;
    double y;
} BolidePoint;

// A square of the grid by which changes are stored. The sector of a place is floor(x / sector_size),
// floor(y / sector_size). In a 3D field, a sector is all that is above and below its square.
typedef struct BolideSector {
    int64_t x;
    int64_t y;
} BolideSector;

// -----------------------------------------------------------------------------------------------------------
// == field/level: Loading a field, and what its level says
// -----------------------------------------------------------------------------------------------------------

// Field flag: any sector may have changes elsewhere, as on a server. Each is pending until it is received or
// read from the cache folder. Without this flag, only sectors with an unread file in that folder are pending.
#define BOLIDE_FIELD_REMOTE_CHANGES 1

// Field flag: take sector files of version 1 that were made before the level was edited, even if nothing in them
// shows that they are this world's. Files that are clearly another world's are still refused.
#define BOLIDE_FIELD_ADOPT_SAVES 2

// Picture format: the bytes of a PNG file, which has its own size and row order.
#define BOLIDE_PICTURE_PNG 0

// Picture format: one byte a pixel.
#define BOLIDE_PICTURE_GRAY8 1

// Picture format: one `uint16_t` a pixel.
#define BOLIDE_PICTURE_GRAY16 2

// Picture format: a byte each of red, green and blue.
#define BOLIDE_PICTURE_RGB8 3

// Picture format: a byte each of red, green, blue and alpha.
#define BOLIDE_PICTURE_RGBA8 4

// Row order: the top row, at +y, comes first, as in most picture files.
#define BOLIDE_ROWS_TOP_FIRST 1

// Row order: the bottom row comes first, as in Unity and OpenGL.
#define BOLIDE_ROWS_BOTTOM_FIRST 2

// A level, and the changes to it that are in memory.
typedef struct BolideField BolideField;

// Limits, and where changes are kept. Passing a limit gives `BOLIDE_LIMIT_EXCEEDED`.
typedef struct BolideFieldOptions {
    // Set by the init call.
    uint32_t struct_size;
    // Made of `BOLIDE_FIELD_*`.
    uint32_t flags;
    // The size of the level file, and that of its picture files together: 64 MiB.
    uint32_t max_file_bytes;
    // Regions in the level, pictures included: 100,000.
    uint32_t max_regions;
    // Rocks that the level places by hand: 1,000,000.
    uint32_t max_placed_rocks;
    // Pixels in the level's pictures together: 4096 * 4096.
    uint32_t max_pixels;
    // About how many rocks one query may scan: 10,000,000.
    uint32_t max_query_rocks;
    // Changed rocks in memory at once: 4,000,000.
    uint32_t max_changes;
    // The folder of this world's saved changes, in UTF-8, or null for none. The first save makes it. Unless a
    // server has the changes too, it holds the only copy, so don't choose a folder that the system empties.
    const char *cache_folder;
} BolideFieldOptions;

// A picture for a level that is loaded from memory. For a PNG file, the last four fields are ignored.
typedef struct BolidePicture {
    // As the level's `file` attribute has it, in UTF-8.
    const char *name;
    // Not needed once the call has returned.
    const uint8_t *bytes;
    // How many bytes there are.
    uint32_t size;
    // One of `BOLIDE_PICTURE_*`.
    uint32_t format;
    // In pixels.
    uint32_t width;
    // In pixels.
    uint32_t height;
    // Bytes from one row to the next, or 0 if they are packed.
    uint32_t row_stride;
    // One of `BOLIDE_ROWS_*`.
    uint32_t row_order;
} BolidePicture;

// Facts about a field's level.
typedef struct BolideLevelInfo {
    // Set by the call.
    uint32_t struct_size;
    // 1 or more.
    uint32_t style_count;
    // The level's seed.
    uint64_t seed;
    // A hash of all the level's values. With a `save-key`, it changes only with the key or `world_id`.
    uint64_t level_id;
    // The side of a sector.
    double sector_size;
    // Rocks in a square kilometre at density 1, or in 3D in a cubic one, of the level's first `<rocks>`.
    double per_km2;
    // None of the level's rocks is larger.
    double max_radius;
    // Holds the centres of the level's rocks. All zeros if the level is empty.
    struct BolideRect bounds;
    // A hash of the version, the dimensions, the seed and the sector size, and in version 1 of `<rocks>` less
    // `max-spin`. Levels that have the same one can use the same saves, unless they have two different values of
    // `save-key`.
    uint64_t world_id;
    // The level's version: 1 or 2.
    uint32_t version;
    // 2 or 3.
    uint32_t dimensions;
    // With `max_z`, what `bounds` is in the third dimension. 0 in a 2D level.
    double min_z;
    // See `min_z`.
    double max_z;
} BolideLevelInfo;

// Fills in the default limits, with no cache folder.
BolideStatus bolide_field_options_init(struct BolideFieldOptions *options, uint32_t struct_size);

// Loads a level file, and the pictures that it names from its folder. `options` may be null.
// `BOLIDE_IO_ERROR` if the file cannot be read. `BOLIDE_BAD_FILE` if it or a picture is wrong, or a picture is
// missing; the message has the file, the line and the cause. `BOLIDE_BAD_FILE` too if the cache folder holds the
// saves of another world; the message says what differs.
BolideStatus bolide_field_load(const char *level_path_utf8,
                               const struct BolideFieldOptions *options,
                               struct BolideField **field);

// Like `bolide_field_load`, from the bytes of a level file and the pictures that it names. `name_utf8` stands
// for the file in messages, and may be null.
BolideStatus bolide_field_load_memory(const char *name_utf8,
                                      const uint8_t *level,
                                      uint32_t level_size,
                                      const struct BolidePicture *pictures,
                                      uint32_t picture_count,
                                      const struct BolideFieldOptions *options,
                                      struct BolideField **field);

// The names of the pictures that a level needs, so that they can be fetched before it is loaded. They are
// UTF-8, back to back, and each ends in a zero. `count` is in bytes. `BOLIDE_LIMIT_EXCEEDED` for a level of over
// 1 GiB.
BolideStatus bolide_level_picture_names(const uint8_t *level,
                                        uint32_t level_size,
                                        char *names,
                                        uint32_t capacity,
                                        uint32_t *count);

// Frees a field without saving it. Null is ignored.
void bolide_field_free(struct BolideField *field);

// Fills `info`, whose size is `struct_size`.
BolideStatus bolide_field_info(const struct BolideField *field,
                               struct BolideLevelInfo *info,
                               uint32_t struct_size);

// -----------------------------------------------------------------------------------------------------------
// == field/rock3d: Places and rocks in 3D fields
// -----------------------------------------------------------------------------------------------------------

// A place in a 3D field, in metres. Each part must be within 1e14 (668 AU) of zero.
typedef struct BolidePoint3D {
    double x;
    double y;
    double z;
} BolidePoint3D;

// A rock of a 3D field. Its shape is that of its style and seed, scaled by its radius.
typedef struct BolideRock3D {
    // Unique in the level.
    struct BolideRockId id;
    // The seed of its shape.
    uint64_t seed;
    // Its centre.
    struct BolidePoint3D position;
    // How it is turned at time 0.
    struct BolideQuat rotation;
    // It tumbles about this axis of the field, by as many radians a second as the vector is long.
    struct BolideVec3 spin;
    // Of its bounding sphere, from 0.001 to 1e10.
    float radius;
    // One of the level's styles.
    uint32_t style;
    // Made of `BOLIDE_ROCK_*`.
    uint32_t flags;
    // The game's own number, from the level or from `bolide_field_tag_rock`. Otherwise 0.
    uint32_t tag;
    // The library writes 0, and never reads it.
    uint32_t reserved;
} BolideRock3D;

// -----------------------------------------------------------------------------------------------------------
// == field/stream: Streams of what sensors see
// -----------------------------------------------------------------------------------------------------------

// Event: a rock has come into range, or been added or restored there.
#define BOLIDE_EVENT_ROCK_ENTERED 0

// Event: a rock has gone out of range. If it was destroyed, its flags have `BOLIDE_ROCK_DESTROYED`,
// unless it was pending all along, and only turns out to have been destroyed earlier.
#define BOLIDE_EVENT_ROCK_LEFT 1

// Event: a rock has another level of detail.
#define BOLIDE_EVENT_ROCK_LOD 2

// Event: a rock has another place, size, outline, tag, data or flags, and perhaps another level of detail too.
#define BOLIDE_EVENT_ROCK_CHANGED 3

// Event: part of a sector has come into range.
#define BOLIDE_EVENT_SECTOR_ENTERED 4

// Event: all of a sector has gone out of range.
#define BOLIDE_EVENT_SECTOR_LEFT 5

// Event: the nearest part of a sector has another level of detail.
#define BOLIDE_EVENT_SECTOR_LOD 6

// What a set of sensors has seen of a field.
typedef struct BolideStream BolideStream;

// How a stream works.
typedef struct BolideStreamOptions {
    // Set by the init call.
    uint32_t struct_size;
    // An update does about as much work as it takes to place this many rocks: 4096. At least 1.
    uint32_t budget;
    // The most rocks and sectors in and near the sensors' ranges: 1,000,000.
    uint32_t max_items;
    // 0 to 1: what is in a range stays in until it is this share farther out: 0.1.
    float hysteresis;
    // Smaller rocks are not seen, and cost no time: 0.
    float min_radius;
} BolideStreamOptions;

// A ship or a probe. Its ranges reach to a rock's bounding circle, and none may be above the one before it.
typedef struct BolideSensor {
    // Where it is.
    struct BolidePoint position;
    // It detects rocks within this, at `BOLIDE_LOD_DOT`.
    double range;
    // Within this they are `BOLIDE_LOD_COARSE`.
    double coarse_range;
    // Within this they are `BOLIDE_LOD_MEDIUM`.
    double medium_range;
    // Within this they are `BOLIDE_LOD_FULL`.
    double full_range;
} BolideSensor;

// Something that a stream reports.
typedef struct BolideStreamEvent {
    // One of `BOLIDE_EVENT_*`.
    uint32_t kind;
    // The finest `BOLIDE_LOD_*` that a sensor has of it. On leaving, the last that one had.
    uint32_t lod;
    // To the nearest sensor that detects it, or failing that to the nearest of all. `DBL_MAX` with no sensors.
    double distance;
    // The sector, or that of the rock's centre.
    struct BolideSector sector;
    // All zeros for a sector's event.
    struct BolideRock rock;
} BolideStreamEvent;

// Fills in the defaults.
BolideStatus bolide_stream_options_init(struct BolideStreamOptions *options, uint32_t struct_size);

// Makes a stream that has seen nothing. It keeps no pointer to `field`, and works with any field of the same
// level. `options` may be null.
BolideStatus bolide_stream_new(const struct BolideField *field,
                               const struct BolideStreamOptions *options,
                               struct BolideStream **stream);

// Frees a stream. Null is ignored.
void bolide_stream_free(struct BolideStream *stream);

// Moves the sensors, and reports what has changed for them, nearest first. It touches no file.
//
// It writes at most `max_events`, and loses none: `unfinished` is set to 1 if that limit or
// the budget has left something for the next update, else to 0.
// `BOLIDE_LIMIT_EXCEEDED` if the ranges hold too much; the stream goes on once they are shorter.
BolideStatus bolide_stream_update(struct BolideStream *stream,
                                  const struct BolideField *field,
                                  const struct BolideSensor *sensors,
                                  uint32_t sensor_count,
                                  struct BolideStreamEvent *events,
                                  uint32_t max_events,
                                  uint32_t *count,
                                  uint32_t *unfinished);

// The rocks that the stream has reported and that have not left, in no useful order, so that a game need keep no
// list of its own. It gives those with a level of detail from `min_lod` to `max_lod`: for all, `BOLIDE_LOD_FULL`
// to `BOLIDE_LOD_DOT`.
BolideStatus bolide_stream_rocks(const struct BolideStream *stream,
                                 uint32_t min_lod,
                                 uint32_t max_lod,
                                 struct BolideRock *rocks,
                                 uint32_t capacity,
                                 uint32_t *count);

// The pending sectors in and near the sensors' ranges, and those that a save waits for, nearest first. Answer
// each, whenever you can, with `bolide_field_read_sector` or `bolide_field_receive_sector`. Without
// `BOLIDE_FIELD_REMOTE_CHANGES`, a sector whose file has proved bad is not listed again. One whose file could not be
// read is left out of the next list, then of 2, 4 and so on up to 256, and is then listed again.
BolideStatus bolide_stream_wanted_sectors(struct BolideStream *stream,
                                          const struct BolideField *field,
                                          struct BolideSector *sectors,
                                          uint32_t capacity,
                                          uint32_t *count);

// Frees the changes of the sectors that none of `streams` is near, which makes them pending again. Unsaved
// sectors stay, and so do those that could not be had again, and those that a client follows.
// Call it now and then on a long flight.
BolideStatus bolide_field_release_sectors(struct BolideField *field,
                                          const struct BolideStream *const *streams,
                                          uint32_t stream_count);

// -----------------------------------------------------------------------------------------------------------
// == field/space: The calls of 3D fields that take or give a place
// -----------------------------------------------------------------------------------------------------------

// Volume: a sphere of `radius` around `center`.
#define BOLIDE_VOLUME_SPHERE 0

// Volume: a box of `half_size` around `center`, turned by `forward` and `up`.
#define BOLIDE_VOLUME_BOX 1

// Volume: the view frustum of a camera at `center`, whose far plane is `radius` away. A query may also give rocks that
// just miss one of its edges.
#define BOLIDE_VOLUME_FRUSTUM 2

// A part of a 3D field. Start from `bolide_volume_init`. Fields that its kind doesn't use are ignored.
typedef struct BolideVolume {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_VOLUME_*`.
    uint32_t kind;
    // The middle, or the camera's place.
    struct BolidePoint3D center;
    // In metres: 0.
    double radius;
    // Along the box's side, `up` and `forward`: 0.
    struct BolidePoint3D half_size;
    // The box's third axis, or where the camera looks: +z.
    struct BolideVec3 forward;
    // Roughly the second axis, or the top of the view: +y. It must not be along `forward`.
    struct BolideVec3 up;
    // The view's whole angle from bottom to top, up to 3.1 radians: 1.
    float field_of_view;
    // The view's width over its height, up to 1000: 1.
    float aspect;
} BolideVolume;

// A ship or a probe in a 3D field, like `BolideSensor`.
typedef struct BolideSensor3D {
    // Where it is.
    struct BolidePoint3D position;
    // It detects rocks within this, at `BOLIDE_LOD_DOT`.
    double range;
    // Within this they are `BOLIDE_LOD_COARSE`.
    double coarse_range;
    // Within this they are `BOLIDE_LOD_MEDIUM`.
    double medium_range;
    // Within this they are `BOLIDE_LOD_FULL`.
    double full_range;
} BolideSensor3D;

// Something that the stream of a 3D field reports, like `BolideStreamEvent`.
typedef struct BolideStreamEvent3D {
    // One of `BOLIDE_EVENT_*`.
    uint32_t kind;
    // The finest `BOLIDE_LOD_*` that a sensor has of it. On leaving, the last that one had.
    uint32_t lod;
    // To the nearest sensor that detects it, or failing that to the nearest of all. `DBL_MAX` with no sensors.
    double distance;
    // The sector, or that of the rock's centre.
    struct BolideSector sector;
    // For a sector's event, its id and radius are zeros.
    struct BolideRock3D rock;
} BolideStreamEvent3D;

// Fills in the defaults for one of `BOLIDE_VOLUME_*`.
BolideStatus bolide_volume_init(struct BolideVolume *volume, uint32_t struct_size, uint32_t kind);

// Like `bolide_field_rocks_in_rect`, for the rocks whose bounding spheres touch a volume.
BolideStatus bolide_field_rocks_3d(const struct BolideField *field,
                                   const struct BolideVolume *volume,
                                   float min_radius,
                                   struct BolideRock3D *rocks,
                                   uint32_t capacity,
                                   uint32_t *count);

// Like `bolide_field_rock`.
BolideStatus bolide_field_rock_3d(const struct BolideField *field,
                                  const struct BolideRockId *id,
                                  struct BolideRock3D *rock);

// Like `bolide_field_nearest_rock`, by bounding spheres.
BolideStatus bolide_field_nearest_rock_3d(const struct BolideField *field,
                                          const struct BolidePoint3D *point,
                                          double max_distance,
                                          float min_radius,
                                          struct BolideRock3D *rock,
                                          double *distance);

// Like `bolide_field_density`.
BolideStatus bolide_field_density_3d(const struct BolideField *field,
                                     const struct BolidePoint3D *point,
                                     double *density);

// Like `bolide_field_move_rock`. `rotation` is the rock's at time 0, and may have any length. Null is none.
BolideStatus bolide_field_move_rock_3d(struct BolideField *field,
                                       const struct BolideRockId *id,
                                       const struct BolidePoint3D *position,
                                       const struct BolideQuat *rotation);

// Like `bolide_field_add_rock`. The rock's rotation may have any length but zero.
BolideStatus bolide_field_add_rock_3d(struct BolideField *field,
                                      const struct BolideRock3D *rock,
                                      struct BolideRockId *id);

// Like `bolide_field_conflicts`.
BolideStatus bolide_field_conflicts_3d(struct BolideField *field,
                                       struct BolideRock3D *rocks,
                                       uint32_t capacity,
                                       uint32_t *count);

// Like `bolide_stream_update`. The sensors' ranges are spheres.
BolideStatus bolide_stream_update_3d(struct BolideStream *stream,
                                     const struct BolideField *field,
                                     const struct BolideSensor3D *sensors,
                                     uint32_t sensor_count,
                                     struct BolideStreamEvent3D *events,
                                     uint32_t max_events,
                                     uint32_t *count,
                                     uint32_t *unfinished);

// Like `bolide_stream_rocks`.
BolideStatus bolide_stream_rocks_3d(const struct BolideStream *stream,
                                    uint32_t min_lod,
                                    uint32_t max_lod,
                                    struct BolideRock3D *rocks,
                                    uint32_t capacity,
                                    uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == field/contents: A level's styles, placed rocks and dust
// -----------------------------------------------------------------------------------------------------------

// Fills `style`, whose size is `struct_size`, with a 2D level's style of that index. Its outlines reach a
// radius of 1.
BolideStatus bolide_field_style(const struct BolideField *field,
                                uint32_t index,
                                struct BolideAsteroidStyle *style,
                                uint32_t struct_size);

// Fills `style`, whose size is `struct_size`, with a 3D level's style of that index. Its radius is 1.
BolideStatus bolide_field_style_3d(const struct BolideField *field,
                                   uint32_t index,
                                   struct BolideAsteroid3DStyle *style,
                                   uint32_t struct_size);

// The colour of the level's style of that index, as 0xAABBGGRR in sRGB. It is white if the level gives none.
BolideStatus bolide_field_style_color(const struct BolideField *field, uint32_t index, uint32_t *color);

// The indices of the level's styles that have this name and this tag, in rising order. A null `name_utf8` is any
// name, and a `tag` of 0 is any tag. Names are unique, and their case matters. If none fits, `count` is 0.
BolideStatus bolide_field_find_styles(const struct BolideField *field,
                                      const char *name_utf8,
                                      uint32_t tag,
                                      uint32_t *indices,
                                      uint32_t capacity,
                                      uint32_t *count);

// Like `bolide_field_find_styles`, for the ids of the rocks that the level places by hand. It goes by the level
// alone, so it also finds a rock that was destroyed or given another tag. Without a name, it looks at every placed rock.
BolideStatus bolide_field_find_placed_rocks(const struct BolideField *field,
                                            const char *name_utf8,
                                            uint32_t tag,
                                            struct BolideRockId *ids,
                                            uint32_t capacity,
                                            uint32_t *count);

// Like `bolide_field_dots`, in a volume of a 3D field: the dust that stands for rocks too far away to draw.
BolideStatus bolide_field_dots_3d(const struct BolideField *field,
                                  const struct BolideVolume *volume,
                                  double *rocks_per_dot,
                                  struct BolidePoint3D *dots,
                                  uint32_t max_dots,
                                  uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == field/query: Questions about a field's rocks
// -----------------------------------------------------------------------------------------------------------

// Every rock of at least `min_radius` whose bounding circle touches `area`, in no useful order. Smaller rocks
// cost no time. `BOLIDE_LIMIT_EXCEEDED` if there are more than about `max_query_rocks` to scan.
BolideStatus bolide_field_rocks_in_rect(const struct BolideField *field,
                                        const struct BolideRect *area,
                                        float min_radius,
                                        struct BolideRock *rocks,
                                        uint32_t capacity,
                                        uint32_t *count);

// Like `bolide_field_rocks_in_rect`, for the rocks whose bounding circles touch a circle.
BolideStatus bolide_field_rocks_in_circle(const struct BolideField *field,
                                          const struct BolidePoint *center,
                                          double radius,
                                          float min_radius,
                                          struct BolideRock *rocks,
                                          uint32_t capacity,
                                          uint32_t *count);

// Like `bolide_field_rocks_in_rect`, for the rocks whose centres are in a sector. Each rock is in one sector.
BolideStatus bolide_field_rocks_in_sector(const struct BolideField *field,
                                          const struct BolideSector *sector,
                                          float min_radius,
                                          struct BolideRock *rocks,
                                          uint32_t capacity,
                                          uint32_t *count);

// The rock that has an id. `BOLIDE_NOT_FOUND` if there is none, or it is destroyed. `BOLIDE_PENDING` if that is not
// known yet: read or fetch its `bolide_field_rock_sector`. `rock` then gets the rock as far as it is known, or zeros.
BolideStatus bolide_field_rock(const struct BolideField *field,
                               const struct BolideRockId *id,
                               struct BolideRock *rock);

// The rock of at least `min_radius` whose bounding circle is nearest to `point`, and the distance to that
// circle, which is 0 inside it. `BOLIDE_NOT_FOUND` if none is within `max_distance`. `BOLIDE_LIMIT_EXCEEDED`
// if too many are almost as near, as from the middle of a ring.
//
// If a pending sector may hold a nearer rock, the rock has `BOLIDE_ROCK_PENDING`, and no rock gives `BOLIDE_PENDING`.
BolideStatus bolide_field_nearest_rock(const struct BolideField *field,
                                       const struct BolidePoint *point,
                                       double max_distance,
                                       float min_radius,
                                       struct BolideRock *rock,
                                       double *distance);

// The first rock of at least `min_radius` whose outline a ray meets, and how far along: 0 if the ray starts inside.
// The rocks are turned as at time 0; `bolide_field_cast` has a time and more. `direction` may have any length but
// zero. `BOLIDE_NOT_FOUND` if no rock is within `max_distance`. Pending sectors on the way count as for
// `bolide_field_nearest_rock`.
BolideStatus bolide_field_cast_ray(const struct BolideField *field,
                                   const struct BolidePoint *origin,
                                   const struct BolidePoint *direction,
                                   double max_distance,
                                   float min_radius,
                                   struct BolideRock *rock,
                                   double *distance);

// The level's density at a point, from 0 to 64: the factor on its `per-km2` there.
BolideStatus bolide_field_density(const struct BolideField *field,
                                  const struct BolidePoint *point,
                                  double *density);

// At most `max_dots` dots that show the level's density in `view`, however wide. They are not rocks.
// `*rocks_per_dot` is read and written: start it at 0 and pass it back each frame. The call keeps that value while
// the number of dots in view is between 30% and 100% of `max_dots`. When it picks a new value, which is at least 1,
// dots appear or disappear. A dot never moves.
BolideStatus bolide_field_dots(const struct BolideField *field,
                               const struct BolideRect *view,
                               double *rocks_per_dot,
                               struct BolidePoint *dots,
                               uint32_t max_dots,
                               uint32_t *count);

// Like `bolide_field_dots`, for a camera that moves. Pass this field's last answer: its view, its dots and their count, and
// `*rocks_per_dot`. The dots that are still in view are kept, and only the rest of the view is searched. `dots` may be the same
// pointer as `last_dots`. For the first frame of a field, pass a `*rocks_per_dot` of 0.
BolideStatus bolide_field_pan_dots(const struct BolideField *field,
                                   const struct BolideRect *last_view,
                                   const struct BolidePoint *last_dots,
                                   uint32_t last_count,
                                   const struct BolideRect *view,
                                   double *rocks_per_dot,
                                   struct BolidePoint *dots,
                                   uint32_t max_dots,
                                   uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == field/cast: Rays and swept circles against the real shapes of a field's rocks, in 2D and 3D
// -----------------------------------------------------------------------------------------------------------

// For a cast's `style`: rocks of every style are hit.
#define BOLIDE_ANY_STYLE 4294967295

// A ray, or in 2D a circle that moves along one, and which rocks it can hit. Start from `bolide_rock_cast_init`. In a
// 2D field, each z must be 0.
typedef struct BolideRockCast {
    // Set by the init call.
    uint32_t struct_size;
    // Smaller rocks are not hit, and cost no time: 0.
    float min_radius;
    // Where it starts.
    struct BolidePoint3D origin;
    // Of any length but zero: +x.
    struct BolidePoint3D direction;
    // With 0, the default, the cast finds the rock at `origin`.
    double max_distance;
    // Of the circle. 0, the default, casts a ray. In 3D it must be 0.
    double radius;
    // The rocks are turned as they are after this many seconds, within 1e15 of zero: 0.
    double time;
    // This rock is not hit. All zeros, the default, is no rock.
    struct BolideRockId ignored;
    // Only rocks whose tags equal `tag` in these bits are hit. With 0, the default, all do.
    uint32_t tag_mask;
    // See `tag_mask`.
    uint32_t tag;
    // Only rocks of this style are hit: `BOLIDE_ANY_STYLE`.
    uint32_t style;
    // It must be 0.
    uint32_t reserved;
} BolideRockCast;

// What a cast has hit.
typedef struct BolideRockHit {
    // The rock's.
    struct BolideRockId id;
    // How far the cast went. It is 0 if it starts in the rock or touching it.
    double distance;
    // Where it touches the rock.
    struct BolidePoint3D point;
    // Of length 1, and out of the rock.
    struct BolideVec3 normal;
    // The rock's.
    uint32_t style;
    // The rock's. `BOLIDE_ROCK_PENDING` says that a pending sector may hold an earlier hit.
    uint32_t flags;
    // The rock's.
    uint32_t tag;
} BolideRockHit;

// Fills in the defaults, which ask for the rock at (0, 0, 0).
BolideStatus bolide_rock_cast_init(struct BolideRockCast *cast, uint32_t struct_size);

// The first rock that a cast touches, by its real shape, carved and turned. In 3D that is its mesh of detail 6.
// It allocates nothing.
// `BOLIDE_NOT_FOUND` if there is none, or `BOLIDE_PENDING` if a pending sector on the way may hold one.
// `BOLIDE_LIMIT_EXCEEDED` if it would scan more than about `max_query_rocks`.
BolideStatus bolide_field_cast(const struct BolideField *field,
                               const struct BolideRockCast *cast,
                               struct BolideRockHit *hit);

// -----------------------------------------------------------------------------------------------------------
// == field/drawing: From a field's rocks to what a game draws and collides with
// -----------------------------------------------------------------------------------------------------------

// Each rock's centre less `origin`, as floats for drawing and physics. Keep the origin near the player.
BolideStatus bolide_rock_offsets(const struct BolideRock *rocks,
                                 uint32_t count,
                                 const struct BolidePoint *origin,
                                 struct BolideVec2 *offsets);

// The rocks as `bolide_batch_draw` takes them: placed from `origin`, turned as they are after `time` seconds
// (within 1e15 of zero), and all in one `color`. A pose's shape is its rock's style. Go on with
// `bolide_field_dress_poses`, unless you have added shapes of your own to the batch, in the styles' order.
BolideStatus bolide_rock_poses(const struct BolideRock *rocks,
                               uint32_t count,
                               const struct BolidePoint *origin,
                               double time,
                               uint32_t color,
                               struct BolideBatchRock *poses);

// Gives the poses from `bolide_rock_poses` their rocks' real shapes, carved or not, and multiplies their colours by
// their styles'. They are drawn no finer than `lod`; `BOLIDE_LOD_FULL` sets no limit. The call adds the shapes to
// `batch`, and removes those that are out of date. So it allocates only for a new style or a fresh scar.
BolideStatus bolide_field_dress_poses(const struct BolideField *field,
                                      struct BolideBatch *batch,
                                      const struct BolideRock *rocks,
                                      uint32_t count,
                                      uint32_t lod,
                                      struct BolideBatchRock *poses);

// The outline of one of the field's rocks, in metres from its centre, turned as it is after `time` seconds (within
// 1e15 of zero). This is what a batch draws for its pose, ready for colliders, rays and shattering. A capacity of
// `BOLIDE_ASTEROID_MAX_POINTS` is enough up to `BOLIDE_LOD_FULL`, unless the rock is carved.
//
// A carved rock has the outline that the field now has for its id. That goes when the rock is destroyed, and the call
// then returns `BOLIDE_NOT_FOUND`.
BolideStatus bolide_field_rock_outline(const struct BolideField *field,
                                       const struct BolideRock *rock,
                                       uint32_t lod,
                                       double time,
                                       struct BolideVec2 *points,
                                       uint32_t capacity,
                                       uint32_t *count);

// The circle that a rock's texture fits, for meshes that you make of its outline yourself. It is in metres from the
// rock's centre, and turned as the outline is at `time`. A part that broke off has the circle of the whole rock.
BolideStatus bolide_field_rock_uv_circle(const struct BolideField *field,
                                         const struct BolideRock *rock,
                                         double time,
                                         struct BolideUvCircle *uv_circle);

// -----------------------------------------------------------------------------------------------------------
// == field/changes: Changing rocks
// -----------------------------------------------------------------------------------------------------------

// Destroys a rock. `BOLIDE_NOT_FOUND` if there is none, or it is destroyed already.
//
// Like every change, this first reads the files of the sectors concerned, if the cache folder has them, and
// fails if one is bad. A change to a pending rock stands, whatever file arrives for that rock later.
// `BOLIDE_PENDING` if nothing is known of the rock yet.
BolideStatus bolide_field_destroy_rock(struct BolideField *field, const struct BolideRockId *id);

// Puts a rock at any place and rotation, even where it overlaps another.
BolideStatus bolide_field_move_rock(struct BolideField *field,
                                    const struct BolideRockId *id,
                                    const struct BolidePoint *position,
                                    float rotation);

// Gives a rock a radius from 0.001 to 1e10.
BolideStatus bolide_field_resize_rock(struct BolideField *field, const struct BolideRockId *id, float radius);

// Adds a rock, and gives its new id. The id and the flags of `rock` are ignored.
BolideStatus bolide_field_add_rock(struct BolideField *field,
                                   const struct BolideRock *rock,
                                   struct BolideRockId *id);

// Makes a rock what the level says it is, whatever has been done to it. An added rock comes
// back as it was when it was destroyed, if it is among the last 4096 that this field destroyed or restored.
BolideStatus bolide_field_restore_rock(struct BolideField *field, const struct BolideRockId *id);

// The ids of the rocks that have changes in memory, but that the level no longer has, because it was edited. Their
// changes are kept, in case they come back. To drop one, restore it. The call looks up every changed rock.
BolideStatus bolide_field_orphans(const struct BolideField *field,
                                  struct BolideRockId *ids,
                                  uint32_t capacity,
                                  uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == field/mining: Carving a field's rocks, and keeping the game's own values on them
// -----------------------------------------------------------------------------------------------------------

// The most bytes of the game's own that a rock carries.
#define BOLIDE_ROCK_MAX_DATA 256

// Takes a cut out of a rock of a 2D field. The cut is in metres from `origin`, and meets the rock as that is turned
// after `time` seconds. `removed_area` is set to the square metres that are gone, and may be null.
//
// The largest part keeps the rock's id, centre, radius and data. If none is left, the rock is destroyed. Each other
// part becomes an added rock, with the same style, tag and spin. The ids of the largest `max_parts` of those go to
// `parts`, and `count` is set to how many were written.
//
// A cut that misses changes nothing, and neither does a call that fails. The statuses are those of
// `bolide_outline_carve` and `bolide_field_destroy_rock`.
BolideStatus bolide_field_carve_rock(struct BolideField *field,
                                     const struct BolideRockId *id,
                                     const struct BolideCut *cut,
                                     const struct BolidePoint *origin,
                                     double time,
                                     double *removed_area,
                                     struct BolideRockId *parts,
                                     uint32_t max_parts,
                                     uint32_t *count);

// Sets a rock's tag.
BolideStatus bolide_field_tag_rock(struct BolideField *field, const struct BolideRockId *id, uint32_t tag);

// Gives a rock up to `BOLIDE_ROCK_MAX_DATA` bytes of the game's own, in place of those that it has. They are saved and
// sent like any change. A size of 0 takes them away.
BolideStatus bolide_field_set_rock_data(struct BolideField *field,
                                        const struct BolideRockId *id,
                                        const uint8_t *bytes,
                                        uint32_t size);

// The game's own bytes on a rock: none, unless it has `BOLIDE_ROCK_HAS_DATA`. The statuses are those of
// `bolide_field_rock`.
BolideStatus bolide_field_rock_data(const struct BolideField *field,
                                    const struct BolideRockId *id,
                                    uint8_t *bytes,
                                    uint32_t capacity,
                                    uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == field/saves: Saving a field's changes
// -----------------------------------------------------------------------------------------------------------

// A copy of a field's unsaved changes, which any thread can write.
typedef struct BolideSave BolideSave;

// Writes the unsaved changes to the cache folder, all or none, and waits for the disk. If a save has begun, it
// completes that one first. After a failure the changes are still in memory, and the call can be repeated.
//
// With remote changes, a sector that has not arrived is left for a later save, with those that a moved rock ties to
// it. `waiting`, which may be null, is set to their number.
//
// `BOLIDE_CONFLICT` if another field has saved another change to the same rock. `BOLIDE_BAD_FILE` if a sector's file
// is bad. In both cases the other changes are saved.
BolideStatus bolide_field_save(struct BolideField *field,
                               uint32_t *waiting);

// Starts a save that doesn't block: it copies the unsaved changes. Give `save` to `bolide_save_write` on a thread of
// your own, and play on. Changes made from now on belong to the next save. `BOLIDE_PENDING` while the last save of
// this field is neither written nor freed.
BolideStatus bolide_field_begin_save(struct BolideField *field,
                                     struct BolideSave **save);

// Writes a save, and waits for the disk. Any thread may call it, while the field is in use or after it is freed. It
// has the statuses of `bolide_field_save`. A second call only repeats the result.
BolideStatus bolide_save_write(struct BolideSave *save);

// Frees a save. If it was not written, its changes stay unsaved. Null is ignored.
void bolide_save_free(struct BolideSave *save);

// Tells the field how its last save ended, and returns that result. `BOLIDE_PENDING`, at once, until the write has
// ended, so you can call it each frame. The changes of a failed write stay unsaved. `waiting` is as for
// `bolide_field_save`, and may be null. If you don't call this, the next save does it for you.
BolideStatus bolide_field_finish_save(struct BolideField *field,
                                      uint32_t *waiting);

// The rocks whose changes were not saved, because another field saved others first. Each is as this field had it,
// and the field now has the other's. To make yours count, make the change again. A call that succeeds clears the list.
BolideStatus bolide_field_conflicts(struct BolideField *field,
                                    struct BolideRock *rocks,
                                    uint32_t capacity,
                                    uint32_t *count);

// The sectors that a save would write now. A game that stores their bytes itself must store all or none.
BolideStatus bolide_field_unsaved_sectors(const struct BolideField *field,
                                          struct BolideSector *sectors,
                                          uint32_t capacity,
                                          uint32_t *count);

// For a field without a cache folder: says that the game has stored what `bolide_field_unsaved_sectors` lists.
BolideStatus bolide_field_mark_saved(struct BolideField *field);

// -----------------------------------------------------------------------------------------------------------
// == field/sectors: Loading the changes of sectors, from a folder or a server
// -----------------------------------------------------------------------------------------------------------

// The pending sectors whose changes may matter to a query of `area`, sorted. If there is none, the query's answer is
// final. `BOLIDE_LIMIT_EXCEEDED` if there are over a million.
BolideStatus bolide_field_pending_sectors(const struct BolideField *field,
                                          const struct BolideRect *area,
                                          struct BolideSector *sectors,
                                          uint32_t capacity,
                                          uint32_t *count);

// The sector to read or fetch when a rock is pending. That is usually where the rock started. `BOLIDE_NOT_FOUND` if
// no rock can have the id.
BolideStatus bolide_field_rock_sector(const struct BolideField *field,
                                      const struct BolideRockId *id,
                                      struct BolideSector *sector);

// Reads a sector's changes from the cache folder. `BOLIDE_NOT_FOUND` if it must be fetched.
// `BOLIDE_BAD_FILE` if the file is missing, truncated, corrupt or foreign: it is left alone, and the sector pending.
BolideStatus bolide_field_read_sector(struct BolideField *field,
                                      const struct BolideSector *sector);

// Reads the unread files in the cache folder for the sectors in and beside `area`, and for those whose large rocks
// reach into it. A bad file is reported after the others have been read.
BolideStatus bolide_field_read_area(struct BolideField *field,
                                    const struct BolideRect *area);

// Takes in a sector's file that the game has fetched. Files may come in any order: for each rock, the later one
// counts. Null `bytes` with a size of 0 say that there is no such file. `BOLIDE_BAD_FILE` changes nothing. You also
// get it for an answer that the manifest shows to be stale. If the cache folder's own file for the sector is bad, it
// is kept under a name that ends in ".bad".
BolideStatus bolide_field_receive_sector(struct BolideField *field,
                                         const struct BolideSector *sector,
                                         const uint8_t *bytes,
                                         uint32_t size);

// A sector's file with its changes as they are now: 52 bytes, up to 149 for each change, and the rocks' carved outlines
// and data. `BOLIDE_NOT_FOUND` while
// the sector is pending.
BolideStatus bolide_field_sector_bytes(const struct BolideField *field,
                                       const struct BolideSector *sector,
                                       uint8_t *bytes,
                                       uint32_t capacity,
                                       uint32_t *count);

// Takes in a server's manifest: the file "sectors.manifest" of its folder, or its `bolide_field_manifest_bytes`. From
// then on, only the listed sectors that the field lacks, or has an older copy of, are pending. Null `bytes` with a
// size of 0 say that no sector has changes yet. `BOLIDE_BAD_FILE` changes nothing. You also get it for a manifest of
// another world, and for one that is older than the last.
BolideStatus bolide_field_receive_manifest(struct BolideField *field,
                                           const uint8_t *bytes,
                                           uint32_t size);

// A manifest of the sectors that have changes now, with 40 bytes for each. A field with remote changes gives
// `BOLIDE_PENDING` until it has received one.
BolideStatus bolide_field_manifest_bytes(const struct BolideField *field,
                                         uint8_t *bytes,
                                         uint32_t capacity,
                                         uint32_t *count);

// -----------------------------------------------------------------------------------------------------------
// == field/players: Sending a field's changes to other players
// -----------------------------------------------------------------------------------------------------------

// How much of a server's changes a client has. All zeros say that it has none. Send it as plain bytes.
typedef struct BolideCursor {
    // The server's clock, which counts changes. A later cursor never has a smaller one.
    uint64_t time;
    // Tells this server's cursors from others.
    uint64_t check;
    // The lowest sector of the area that it is for.
    struct BolideSector first;
    // The highest one.
    struct BolideSector last;
} BolideCursor;

// For a server: the bytes that bring a client from the cursor `since` up to now, in the sectors of `area`. With a
// null `area`, that is in all sectors. `next` is set to the cursor that the client then has.
//
// One change takes about 200 bytes, and the rock's carved outline and data.
// There are no bytes if the client is up to date. A sector comes whole if it is
// new to the area, or if `since` is all zeros, not this field's, or more than 65,536 changes old.
//
// `BOLIDE_PENDING` if a sector of the area is not in memory, or one whose large rock reaches into it: call
// `bolide_field_read_area` first.
// `BOLIDE_LIMIT_EXCEEDED` if `area` has over 65,536 sectors.
BolideStatus bolide_field_changes(const struct BolideField *field,
                                  const struct BolideCursor *since,
                                  const struct BolideRect *area,
                                  struct BolideCursor *next,
                                  uint8_t *bytes,
                                  uint32_t capacity,
                                  uint32_t *count);

// For a client: takes in the bytes of `bolide_field_changes`. They may come twice, late or out of order. What the
// server says of a rock overrules the client's own change to it. `BOLIDE_BAD_FILE` changes nothing.
BolideStatus bolide_field_apply_changes(struct BolideField *field,
                                        const uint8_t *bytes,
                                        uint32_t size);

// For a client: the cursor up to which it has every change. Send it to the server when you connect. If your link can
// lose messages, keep sending it, and let the server answer from the latest one that it has got.
BolideStatus bolide_field_cursor(const struct BolideField *field,
                                 struct BolideCursor *cursor);

// For a server: puts a rock into the next changes as it is. Call it when you refuse what a client has done, to undo
// the client's own change. That works for a rock that only the client has added, too.
BolideStatus bolide_field_resend_rock(struct BolideField *field,
                                      const struct BolideRockId *id);

// A checksum of a sector's changes, which is 0 for none. It takes no time, however many there are. Fields that have
// the same rocks there give the same value. `BOLIDE_PENDING` while the sector is pending.
BolideStatus bolide_field_sector_checksum(const struct BolideField *field,
                                          const struct BolideSector *sector,
                                          uint64_t *checksum);

// -----------------------------------------------------------------------------------------------------------
// == field/view: Drawing a 3D field
// -----------------------------------------------------------------------------------------------------------

// Layout: 12 floats, as three rows of four. It is that of Godot's `MultiMesh`.
#define BOLIDE_LAYOUT_ROWS 0

// Layout: 16 floats, as four columns. It is that of Unity's `Matrix4x4`, and of OpenGL.
#define BOLIDE_LAYOUT_COLUMNS 1

// Group: rocks of a pixel or two, with a mesh of 8 triangles. They are not turned.
#define BOLIDE_GROUP_DUST 0

// Group: rocks that share one of their style's pool of shapes.
#define BOLIDE_GROUP_POOLED 1

// Group: one near rock with a mesh of its own. Out of sight its count is 0, and its mesh should still be made.
#define BOLIDE_GROUP_OWN 2

// The rocks around a camera in a 3D field.
typedef struct BolideView BolideView;

// A perspective camera in a 3D field, and how finely it draws. Start from `bolide_view_camera_init`. Any field may change
// from frame to frame. Pixels are measured in the middle of the view.
typedef struct BolideViewCamera {
    // Set by the init call.
    uint32_t struct_size;
    // An update does about as much work as it takes to place this many rocks, from 1 to 1,048,576: 4096.
    uint32_t budget;
    // Where it is in the field.
    struct BolidePoint3D position;
    // The floating origin, from which transforms count. Keep it near `position`, but don't move it in every frame.
    struct BolidePoint3D origin;
    // The rocks are turned as they are after this many seconds, within 1e15 of zero: 0.
    double time;
    // Nothing is drawn beyond this many metres: 20,000.
    double range;
    // Where it looks, in the field's axes: +x.
    struct BolideVec3 forward;
    // Roughly the top of the view: +z. It must not be along `forward`.
    struct BolideVec3 up;
    // The view's whole angle from bottom to top, from 0.0001 to 3.1 radians: 1.
    float field_of_view;
    // The view's width over its height, up to 1000: 16 / 9.
    float aspect;
    // The view's height, from 1 to 100,000: 1080.
    float height_pixels;
    // About the most that an outline moves when a mesh changes, from 0.01 to 1000: 1.
    float error_pixels;
    // A rock with this radius on the screen starts to turn into its own shape, which it has at twice that. From 1 to
    // 100,000: 16.
    float own_pixels;
    // A rock is drawn out to about this many times its radius, and shrinks to nothing there. From 1 to 1e6: 1000.
    float reach;
    // Smaller rocks are not drawn: 0.
    float min_radius;
    // Rocks within this many metres are drawn out of sight too, for their shadows: 0.
    float keep_range;
    // Where `origin` is in your scene: 0.
    struct BolideVec3 scene_position;
    // Turns the field's axes into your scene's: none. A change takes time, as one of `origin` does.
    struct BolideQuat scene_rotation;
    // Your scene's units in a metre, from 1e-15 to 1e6: 1.
    float scene_scale;
    // While the view holds more rocks than this, in all directions, its ranges shrink. From 1 to 4,194,304: 300,000.
    uint32_t max_rocks;
    // The most rocks with a mesh of their own, up to 4096: 256. The largest on the screen get them.
    uint32_t max_meshes;
    // The finest detail of any mesh, up to 6: 5.
    uint32_t max_detail;
    // An update changes the meshes of near rocks until they have this many triangles, at least 1: 20,000.
    uint32_t triangle_budget;
} BolideViewCamera;

// Transforms that follow each other, and the mesh to draw at each.
typedef struct BolideViewGroup {
    // Changes whenever the mesh of this number does, and is never 0. Then make the mesh again.
    uint64_t key;
    // The mesh's number. These are small, so that you can keep your meshes in an array.
    uint32_t mesh;
    // One of `BOLIDE_GROUP_*`.
    uint32_t kind;
    // One of the level's styles.
    uint32_t style;
    // The mesh's detail. It is 0 for dust.
    uint32_t detail;
    // The number of its first transform.
    uint32_t first;
    // How many transforms it has.
    uint32_t count;
} BolideViewGroup;

// Fills in the defaults.
BolideStatus bolide_view_camera_init(struct BolideViewCamera *camera, uint32_t struct_size);

// Makes a view of a 3D field, which takes about 20 ms for each of the level's styles. It keeps no pointer to `field`, and
// works with any field of the same level.
BolideStatus bolide_view_new(const struct BolideField *field,
                             struct BolideView **view);

// Frees a view. Null is ignored.
void bolide_view_free(struct BolideView *view);

// Moves the camera, follows the field's changes, and chooses each rock's mesh. Call it once in a frame. It touches no
// file, and shows pending rocks as far as they are known. `unfinished` is set to 1 if another update with the same
// camera may show something else, else to 0.
// `BOLIDE_LIMIT_EXCEEDED` if the ranges hold too much; the view is then empty until they are shorter.
BolideStatus bolide_view_update(struct BolideView *view,
                                const struct BolideField *field,
                                const struct BolideViewCamera *camera,
                                uint32_t *unfinished);

// The transforms and the groups of the last update. `layout` is one of `BOLIDE_LAYOUT_*`, and `float_count` counts
// floats. If either buffer is short, both counts are set and no transform is made, so asking for the sizes is cheap.
BolideStatus bolide_view_draw(struct BolideView *view,
                              uint32_t layout,
                              float *floats,
                              uint32_t float_capacity,
                              uint32_t *float_count,
                              struct BolideViewGroup *groups,
                              uint32_t group_capacity,
                              uint32_t *group_count);

// The mesh of one of the last update's groups, within 1 of (0, 0, 0). Its colours have the style's colour in them. It
// allocates nothing.
BolideStatus bolide_view_mesh(const struct BolideView *view,
                              uint32_t number,
                              struct BolideMesh *mesh);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/forces: Drag, wind, lift, thrust and gravity wells
// -----------------------------------------------------------------------------------------------------------

// The most gravity wells in one `BolidePhysics`.
#define BOLIDE_PHYSICS_MAX_WELLS 8

// A point that pulls by the inverse square, such as a planet. It isn't solid: add a sphere to a scene for that.
typedef struct BolideWell {
    // Its centre.
    struct BolideVec3 position;
    // The acceleration at a distance of 1: the surface gravity times the radius squared. A negative one pushes.
    float strength;
    // 0 or more. Inside it, the pull falls evenly to nothing at the centre. It counts as at least the cube root of
    // (strength * time step squared), so that a body is not flung out of the centre.
    float radius;
} BolideWell;

// How the game's engine moves a body. Fill it with `bolide_physics_init`, then copy in the game's settings.
//
// The fields from `drag` on are forces that your game adds in each step: see `bolide_physics_acceleration`. All are 0
// by default. With any of them, a flight is stepped, for up to a million sub-steps.
typedef struct BolidePhysics {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_ENGINE_*`.
    uint32_t engine;
    // Any acceleration. It can be zero.
    struct BolideVec3 gravity;
    // The seconds in one physics step, from 1e-6 to 1000. The ideal parabola doesn't use it, and also allows
    // 0.
    float time_step;
    // The body's linear damping: 0 or more, and at most 1 in Bullet. In Godot, use the project's
    // damping plus the body's.
    float damping;
    // The number of parts in a step, 1 to 256: Box2D 3's sub-steps, Jolt's collision steps or Rapier's
    // solver iterations.
    uint32_t sub_steps;
    // The speed cap, or 0 for none. The ideal parabola has none.
    float max_speed;
    // A cap on the distance moved in one step, as in Box2D 2, or 0 for none. If both caps are set, the lower
    // one applies.
    float max_translation;
    // Quadratic drag, per unit of distance: 0 to 1e9. It adds -drag * |v - wind| * (v - wind), with v as it is at the
    // step's start.
    float drag;
    // The air's velocity. It acts through `drag` and `lift`.
    struct BolideVec3 wind;
    // Lift from spin: -1e9 to 1e9. It adds lift * (spin x (v - wind)).
    float lift;
    // The angular velocity that gives the lift, at the launch. A bounce doesn't change it.
    struct BolideVec3 spin;
    // That spin is multiplied by exp(-spin_damping * t), t seconds after the launch. 0 or more.
    float spin_damping;
    // An acceleration along the body's velocity, as of a rocket: -1e9 to 1e9.
    float thrust;
    // For how many seconds after the launch the thrust lasts, or 0 for ever.
    float thrust_time;
    // How many of the wells below pull the body. `bolide_physics_set_wells` sets it, and them.
    uint32_t well_count;
    // Well 0.
    struct BolideWell well0;
    // Well 1.
    struct BolideWell well1;
    // Well 2.
    struct BolideWell well2;
    // Well 3.
    struct BolideWell well3;
    // Well 4.
    struct BolideWell well4;
    // Well 5.
    struct BolideWell well5;
    // Well 6.
    struct BolideWell well6;
    // Well 7.
    struct BolideWell well7;
} BolidePhysics;

// Where a body is and how it moves.
typedef struct BolideMotion {
    // In your units.
    struct BolideVec3 position;
    // In your units per second.
    struct BolideVec3 velocity;
} BolideMotion;

// Replaces the wells of `physics` with `count` others, up to `BOLIDE_PHYSICS_MAX_WELLS`. If your world has more, give
// those that pull hardest near the flight.
BolideStatus bolide_physics_set_wells(struct BolidePhysics *physics,
                                      const struct BolideWell *wells,
                                      uint32_t count);

// The acceleration that your game must add to a body in this step, so that it follows its line. Call it before each physics
// step, and apply it as a force times the body's mass. It leaves out gravity and damping, which the engine adds. `time` is
// the seconds since the launch, at the step's start. Leave a body alone once it has fallen asleep.
BolideStatus bolide_physics_acceleration(const struct BolidePhysics *physics,
                                         const struct BolideMotion *body,
                                         float time,
                                         struct BolideVec3 *acceleration);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/flight: Physics engines and free flight
// -----------------------------------------------------------------------------------------------------------

// Engine: the textbook parabola, with no steps and continuous damping.
#define BOLIDE_ENGINE_IDEAL 0

// Engine: PhysX, which is Unity's 3D physics.
#define BOLIDE_ENGINE_PHYSX 1

// Engine: Box2D 2, which is Unity's 2D physics.
#define BOLIDE_ENGINE_BOX2D_2 2

// Engine: Box2D 3.
#define BOLIDE_ENGINE_BOX2D_3 3

// Engine: Godot Physics, which is Godot 4's own engine in 2D and 3D.
#define BOLIDE_ENGINE_GODOT 4

// Engine: Jolt, outside Godot.
#define BOLIDE_ENGINE_JOLT 5

// Engine: Bullet.
#define BOLIDE_ENGINE_BULLET 6

// Engine: Rapier.
#define BOLIDE_ENGINE_RAPIER 7

// Engine: Jolt Physics in Godot 4. It steps like Godot Physics, but caps speed and spin.
#define BOLIDE_ENGINE_GODOT_JOLT 8

// Fills in the defaults of `engine`, which is one of `BOLIDE_ENGINE_*`: its gravity, time step, damping,
// sub-steps and speed cap. Gravity points along -y. It is 9.8 in both of Godot's engines, 10 in Box2D 3 and
// Bullet, and 9.81 in the others. PhysX gets Unity's step of 0.02 s, and the other engines get 1/60 s.
BolideStatus bolide_physics_init(struct BolidePhysics *physics, uint32_t struct_size, uint32_t engine);

// The body's position at `count` (2 or more) evenly spaced times, from 0 to `duration` seconds. Between two
// physics steps, the body moves in a straight line. With no forces and below the speed cap, a long flight costs no
// more than a short one. Returns `BOLIDE_LIMIT_EXCEEDED` if the body must be stepped for more than a million sub-steps, or
// if it leaves the range of a float.
BolideStatus bolide_trajectory_points(const struct BolidePhysics *physics,
                                      const struct BolideMotion *launch,
                                      float duration,
                                      struct BolideVec3 *points,
                                      uint32_t count);

// The body's position and velocity `time` seconds (0 or more) after the launch. After a whole number of
// steps, they are the engine's own values. Between steps, both are interpolated linearly. The limits of
// `bolide_trajectory_points` apply. `motion` may be the same pointer as `launch`.
BolideStatus bolide_trajectory_motion(const struct BolidePhysics *physics,
                                      const struct BolideMotion *launch,
                                      float time,
                                      struct BolideMotion *motion);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/aim: Launches that hit a target
// -----------------------------------------------------------------------------------------------------------

// The most shots that `bolide_aim_at_speed` gives. If there are more, it gives the quickest.
#define BOLIDE_AIM_MAX_SHOTS 5

// The most requests in one call of `bolide_aim_many`.
#define BOLIDE_AIM_MAX_REQUESTS 1048576

// Aim flag: choose the shot with the longest flight (the high arc), not the one with the shortest. If that
// takes longer than `max_time`, there is no shot.
#define BOLIDE_AIM_HIGH_ARC 1

// Aim flag: if the target is out of reach, give the shot that comes closest. It is marked
// `BOLIDE_SHOT_MISSES`.
#define BOLIDE_AIM_CLOSEST 2

// Shot flag: the target is out of reach, and this shot comes closest. Its `time` and `impact` say when and
// where the body is nearest to the target.
#define BOLIDE_SHOT_MISSES 1

// Shot flag, in a batch only: there is no shot, and the other fields are zero.
#define BOLIDE_SHOT_NO_SHOT 2

// What to hit, and from where. Fill it with `bolide_aim_init`.
//
// Every aiming call returns `BOLIDE_NO_SOLUTION` if no shot hits within `max_time`. The message says why.
// Under forces or at the speed cap, a call searches by flying shots. It looks no further than 100,000 sub-steps ahead,
// and stops after 4 million in all.
typedef struct BolideAim {
    // Set by the init call.
    uint32_t struct_size;
    // Where the body starts. The shot inherits this velocity. Leave the velocity at zero if your shots
    // don't.
    struct BolideMotion muzzle;
    // The target at the moment of the launch.
    struct BolideMotion target;
    // The longest flight to consider, in seconds.
    float max_time;
    // The up direction for angles and heights. Zero means opposite to gravity, or +y if there is no gravity.
    struct BolideVec3 up;
    // After t seconds, the target is at position + velocity * t + target_acceleration * t * t / 2.
    struct BolideVec3 target_acceleration;
    // 0 to 1e9. The barrel turns about `muzzle`, and the body starts at its tip. `bolide_aim_launch` gives that place.
    float barrel_length;
} BolideAim;

// A launch, and where it hits.
typedef struct BolideShot {
    // The velocity to give the body. It includes the muzzle's.
    struct BolideVec3 velocity;
    // Seconds of flight.
    float time;
    // Where the body meets the target.
    struct BolideVec3 impact;
    // Any of `BOLIDE_SHOT_*`.
    uint32_t flags;
} BolideShot;

// One shot of a batch.
typedef struct BolideAimRequest {
    // As in `BolideAim`.
    struct BolideMotion muzzle;
    // As in `BolideAim`.
    struct BolideMotion target;
    // The launch speed, relative to the muzzle.
    float speed;
    // The longest flight to consider, in seconds.
    float max_time;
    // Any of `BOLIDE_AIM_HIGH_ARC` and `BOLIDE_AIM_CLOSEST`.
    uint32_t flags;
} BolideAimRequest;

// Puts the muzzle and the target at rest at the origin, with a `max_time` of 60 s.
BolideStatus bolide_aim_init(struct BolideAim *aim, uint32_t struct_size);

// Every launch at `speed` that hits the target, with the shortest flight first. `speed` is above 0, and is
// relative to the muzzle. There are at most `BOLIDE_AIM_MAX_SHOTS`. A target at the muzzle is hit at time 0,
// by a shot that points opposite to gravity.
BolideStatus bolide_aim_at_speed(const struct BolidePhysics *physics,
                                 const struct BolideAim *aim,
                                 float speed,
                                 struct BolideShot *shots,
                                 uint32_t capacity,
                                 uint32_t *count);

// One launch at `speed` that hits: the one with the shortest flight, unless `flags` says otherwise. `flags`
// is any of `BOLIDE_AIM_HIGH_ARC` and `BOLIDE_AIM_CLOSEST`.
BolideStatus bolide_aim_one_at_speed(const struct BolidePhysics *physics,
                                     const struct BolideAim *aim,
                                     float speed,
                                     uint32_t flags,
                                     struct BolideShot *shot);

// `bolide_aim_one_at_speed` for `count` requests. A request that has no shot gets `BOLIDE_SHOT_NO_SHOT`, and
// the call still succeeds. If any request is invalid, nothing is written. Under drag and wind, it is quicker
// than single calls, with the same bits.
//
// Under forces or at the speed cap, a call stops after 100 million sub-steps, which is about 40,000 lobs under drag,
// or 300 among wells. It then returns `BOLIDE_LIMIT_EXCEEDED`, and the requests that are left get `BOLIDE_SHOT_NO_SHOT`.
BolideStatus bolide_aim_many(const struct BolidePhysics *physics,
                             const struct BolideAimRequest *requests,
                             uint32_t count,
                             struct BolideShot *shots);

// The launch that hits after `time` seconds (above 0). `max_time` doesn't limit it.
BolideStatus bolide_aim_in_time(const struct BolidePhysics *physics,
                                const struct BolideAim *aim,
                                float time,
                                struct BolideShot *shot);

// The launch whose highest point is `height` (0 or more) above the muzzle, and which hits the target on the
// way down.
BolideStatus bolide_aim_with_apex(const struct BolidePhysics *physics,
                                  const struct BolideAim *aim,
                                  float height,
                                  struct BolideShot *shot);

// The launch that leaves the muzzle at `angle` above the horizontal (-pi/2 to pi/2) and hits soonest. If
// many speeds would hit, as with a target straight above, it gives the lowest speed.
BolideStatus bolide_aim_at_angle(const struct BolidePhysics *physics,
                                 const struct BolideAim *aim,
                                 float angle,
                                 struct BolideShot *shot);

// The launch that hits with the lowest speed, relative to the muzzle. Without gravity, any speed reaches a
// target that doesn't move, so the result is the shot that takes all of `max_time`.
BolideStatus bolide_aim_slowest(const struct BolidePhysics *physics,
                                const struct BolideAim *aim,
                                struct BolideShot *shot);

// The position and the velocity to give the body for a shot: it starts at the tip of the barrel.
BolideStatus bolide_aim_launch(const struct BolideAim *aim,
                               const struct BolideShot *shot,
                               struct BolideMotion *launch);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/range: How far a throw carries
// -----------------------------------------------------------------------------------------------------------

// A throw over flat ground. The ground is perpendicular to gravity. Where forces make the place and the heading
// matter, the ground passes through the origin, and the throw starts above that and heads along +x (or +z, if x is up).
typedef struct BolideRange {
    // The distance along the ground, from below the muzzle to the landing point.
    float distance;
    // The launch angle above the horizontal.
    float angle;
    // Seconds of flight.
    float time;
} BolideRange;

// The range of a throw at `speed` and `angle` (-pi/2 to pi/2), from `height` above the ground. Use a
// negative height to throw up onto a platform. The speed cap is taken into account. Returns
// `BOLIDE_NO_SOLUTION` if the body never lands on the ground.
BolideStatus bolide_range_at_angle(const struct BolidePhysics *physics,
                                   float speed,
                                   float angle,
                                   float height,
                                   struct BolideRange *range);

// The longest range of any throw at `speed` from `height` above the ground, and its angle. Returns
// `BOLIDE_NO_SOLUTION` if there is no gravity, or if the ground is too high to reach.
BolideStatus bolide_range_longest(const struct BolidePhysics *physics,
                                  float speed,
                                  float height,
                                  struct BolideRange *range);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/throw: The first-person throw
// -----------------------------------------------------------------------------------------------------------

// Throw mode: the pitch sets the arc, and the body lands on the player's forward line.
#define BOLIDE_THROW_AHEAD 0

// Throw mode: the body lands on the point under the crosshair, by the low arc.
#define BOLIDE_THROW_CROSSHAIR 1

// Throw mode: the body lands on the point under the crosshair, by the high arc.
#define BOLIDE_THROW_CROSSHAIR_HIGH_ARC 2

// Landing flag: the throw is too steep to reach the forward line within `max_turn`, and lands beside it.
#define BOLIDE_LANDING_OFF_LINE 1

// Landing flag: the point under the crosshair is too far away, or is the sky. The throw passes through the
// furthest point that it can reach on the line of sight, and lands on the ground.
#define BOLIDE_LANDING_OUT_OF_REACH 2

// Landing flag: the body doesn't land on the ground. If the ground is above the flight's highest point,
// `time` and `impact` are for that point. Otherwise they are for `max_time`.
#define BOLIDE_LANDING_NO_LANDING 4

// Landing flag, of a course only: a throw at the crosshair hits something else on its way there.
#define BOLIDE_LANDING_BLOCKED 8

// A player who throws. Fill it with `bolide_throw_init`. Positions and directions are in world space.
typedef struct BolideThrow {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_THROW_*`.
    uint32_t mode;
    // The player's position, at any height. The forward line runs through it.
    struct BolideVec3 position;
    // The direction that the player faces, with any length. Only its horizontal part is used.
    struct BolideVec3 forward;
    // The up direction. Zero means opposite to gravity, or +y if there is no gravity.
    struct BolideVec3 up;
    // The head's pitch, positive upwards. Any angle works: 350 degrees is the same as -10.
    float pitch;
    // Added to the pitch: -pi to pi. The crosshair modes don't use this, `min_pitch`, `max_pitch` or
    // `max_turn`.
    float pitch_bias;
    // The lowest pitch of a launch, from -pi/2.
    float min_pitch;
    // The highest pitch of a launch, up to pi/2.
    float max_pitch;
    // How far the launch may turn away from `forward`: 0 to pi/2.
    float max_turn;
    // Where the body starts, and the velocity that it inherits.
    struct BolideMotion muzzle;
    // The launch speed, relative to the muzzle: 0 or more.
    float speed;
    // The height of the flat ground, measured along `up` from the origin.
    float ground_height;
    // The body's radius. It lands when its centre is this far above the ground.
    float radius;
    // The longest flight to consider, in seconds.
    float max_time;
    // The camera's position. It looks along `forward`, tilted by `pitch`. A course is blocked if a surface lies between here
    // and the muzzle. For a throw ahead, zero leaves out that test.
    struct BolideVec3 eye;
    // For the crosshair modes: how far along the line of sight the body's centre should arrive. Find it with
    // your own cast. 0 means the point where that line meets the ground.
    float sight_distance;
} BolideThrow;

// A throw and where it ends.
typedef struct BolideLanding {
    // The velocity to give the body. It includes the muzzle's.
    struct BolideVec3 velocity;
    // Seconds of flight.
    float time;
    // The body's centre when it lands.
    struct BolideVec3 impact;
    // The highest point of the flight.
    struct BolideVec3 apex;
    // The angle from `forward` to the launch, positive towards up x forward.
    float turn;
    // Any of `BOLIDE_LANDING_*`.
    uint32_t flags;
} BolideLanding;

// Fills in a player at the origin who faces +z and throws ahead at a speed of 15. The pitch bias is 30
// degrees, the pitch limits are -90 and 90 degrees, `max_turn` is 15 degrees, and `max_time` is 60 s. The
// other fields are zero.
BolideStatus bolide_throw_init(struct BolideThrow *setup, uint32_t struct_size);

// The velocity that makes a body from the muzzle land straight ahead of the player, or under the crosshair.
// With `BOLIDE_THROW_AHEAD`, the result never jumps as the pitch changes: where the forward line would need
// more than `max_turn`, the turn goes smoothly back to 0. The turn makes up for wind and lift too.
// Returns `BOLIDE_NO_SOLUTION` if the high arc takes longer than `max_time`.
BolideStatus bolide_throw_solve(const struct BolidePhysics *physics,
                                const struct BolideThrow *setup,
                                struct BolideLanding *landing);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/ball: A ball and its material
// -----------------------------------------------------------------------------------------------------------

// Ball flag: the engine uses continuous collision detection for it.
#define BOLIDE_BALL_CONTINUOUS 1

// Ball flag: the engine never puts it to sleep.
#define BOLIDE_BALL_NEVER_SLEEPS 2

// Ball flag: it is a `RigidBody2D` of Godot, and lengths are pixels. Only `BOLIDE_ENGINE_GODOT` uses this.
#define BOLIDE_BALL_GODOT_2D 4

// Combine mode: the engine's own. For friction and restitution, that is the average of each in PhysX and Rapier; the
// geometric mean and the larger in Box2D and Jolt; the smaller and the sum in Godot; and the product in Bullet.
#define BOLIDE_COMBINE_DEFAULT 0

// Combine mode: (a + b) / 2.
#define BOLIDE_COMBINE_AVERAGE 1

// Combine mode: the square root of a x b.
#define BOLIDE_COMBINE_GEOMETRIC_MEAN 2

// Combine mode: a x b.
#define BOLIDE_COMBINE_MULTIPLY 3

// Combine mode: the smaller value.
#define BOLIDE_COMBINE_MINIMUM 4

// Combine mode: the larger value. In Godot it means "rough": this material's value counts, or the larger if both are rough.
#define BOLIDE_COMBINE_MAXIMUM 5

// Combine mode: this material's value is taken away from the other's. It is Godot's "absorbent".
#define BOLIDE_COMBINE_SUBTRACT 6

// A ball or a disc, and how it bounces and rolls. Fill it with `bolide_ball_init`.
//
// In a scene, its material is combined with each surface's. With your own casts, you combine the two as your engine
// does. You can change the ball between calls of `bolide_leg_hit`, to match each surface.
typedef struct BolideBall {
    // Set by the init call.
    uint32_t struct_size;
    // Any of `BOLIDE_BALL_*`.
    uint32_t flags;
    // 0 or more.
    float radius;
    // Bounciness, from 0 to 1.
    float restitution;
    // 0 or more.
    float friction;
    // The ball bounces only if it moves towards the surface faster than this.
    float bounce_threshold;
    // In PhysX, each shape's contact offset. In Box2D 2, a polygon's skin. Other engines don't use it.
    float contact_offset;
    // The moment of inertia, divided by (mass x radius squared): 0.001 to 1e9. Use 0.4 for a solid ball, 0.5
    // for a disc, and 1e9 for a body that cannot turn.
    float inertia;
    // How fast the spin slows down: 0 or more.
    float angular_damping;
    // The cap on spin in radians per second, or 0 for none.
    float max_spin;
    // For `bolide_leg_hit`: after this many bounces, the next hit ends the throw. With 0, the first hit ends it.
    uint32_t max_bounces;
    // A second cap on spin, in radians per step. 0 means the engine's own: a quarter turn in Box2D 2 and Bullet, an
    // eighth in Box2D 3 and Rapier, and none in the others.
    float max_rotation;
    // The friction before the ball slips. Only PhysX uses it, and only if it is above `friction`.
    float static_friction;
    // One of `BOLIDE_COMBINE_*`. If the ball and a surface differ, the engine's order of modes decides.
    uint32_t restitution_combine;
    // One of `BOLIDE_COMBINE_*`.
    uint32_t friction_combine;
    // The engine's setting for how slow a body must be to fall asleep, or 0 for its default. It is an energy for each
    // unit of mass in PhysX, and a speed in the other engines.
    float sleep_threshold;
    // For how many seconds it must be that slow, or 0 for the engine's default.
    float sleep_time;
    // A bit for each layer that the ball passes through. It hits a surface that has any other layer.
    uint32_t ignored_layers;
} BolideBall;

// Fills in a solid ball (in Box2D, a disc) with a radius of 0.1, a restitution of 0.5, a friction of 0.5 and a
// `max_bounces` of 3. All else is the engine's default: its bounce threshold, contact offset, angular damping, cap on
// spin and continuous collision. PhysX gets Unity's.
BolideStatus bolide_ball_init(struct BolideBall *ball,
                              uint32_t struct_size,
                              uint32_t engine);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/leg: Impacts and bounces
// -----------------------------------------------------------------------------------------------------------

// A leg's ending: the fuse time is over.
#define BOLIDE_LEG_FUSE 0

// A leg's ending: the ball bounces, and another leg follows.
#define BOLIDE_LEG_BOUNCE 1

// A leg's ending: the ball hits a surface and has no bounces left, or a course has reached one of its limits.
#define BOLIDE_LEG_STOP 2

// A leg's ending: the ball lands too slowly to bounce, or is sliding or rolling. In a course, another leg follows.
// `bolide_leg_hit` ends the throw here.
#define BOLIDE_LEG_ROLL 3

// A leg's ending, in a course: the ball has come to rest, and stays there until the fuse time is over.
#define BOLIDE_LEG_REST 4

// An infinite flat surface.
typedef struct BolidePlane {
    // Any point on it.
    struct BolideVec3 point;
    // Points out of its front. It can have any length except zero.
    struct BolideVec3 normal;
} BolidePlane;

// One part of a ball's flight: from the launch or a bounce, to the next hit or the end of the fuse.
// Where a course rolls, its legs are short and straight. Positions are those of the ball's centre.
// Times are seconds since the throw.
typedef struct BolideLeg {
    // The muzzle, or a point just off the surface of the last bounce.
    struct BolideVec3 start;
    // When the ball is at `start`.
    float start_time;
    // The ball when it begins to fly freely. A bounce takes the engine one step or more, so a leg runs
    // straight from `start` to here.
    struct BolideMotion launch;
    // When the ball is at `launch`.
    float launch_time;
    // The angular velocity at `launch`. Set it in the first leg if you throw with spin.
    struct BolideVec3 spin;
    // The ball at the end of the leg.
    struct BolideMotion end;
    // When the ball is at `end`.
    float end_time;
    // The unit normal of the surface that it hits, or zero.
    struct BolideVec3 normal;
    // How many bounces came before this leg.
    uint32_t bounces;
    // One of `BOLIDE_LEG_*`.
    uint32_t ending;
} BolideLeg;

// A straight part of a leg, along which you cast the ball.
typedef struct BolideSegment {
    // The ball's centre at `start_time`.
    struct BolideVec3 start;
    // Seconds since the throw.
    float start_time;
    // The ball's centre at `end_time`.
    struct BolideVec3 end;
    // Seconds since the throw.
    float end_time;
} BolideSegment;

// The flight of a ball of `radius` (0 or more) until it first hits the front of a plane. The hit is the
// leg's `end`. From behind, the ball passes through the plane. If the ball starts partly inside the plane
// and never gets out, it hits as soon as it is deeper than at the start. The speed cap is taken into
// account. Returns `BOLIDE_NO_SOLUTION` if there is no hit within `max_time` seconds.
BolideStatus bolide_leg_to_plane(const struct BolidePhysics *physics,
                                 const struct BolideMotion *launch,
                                 float radius,
                                 const struct BolidePlane *plane,
                                 float max_time,
                                 struct BolideLeg *leg);

// The first leg of a throw. The whole throw, with its bounces, ends after `fuse_time` seconds (0 or more).
// You can preview the leg as it is, or test it against your colliders: cast the ball along each segment from
// `bolide_leg_segments` in order, give the first hit to `bolide_leg_hit`, and repeat with the next leg.
BolideStatus bolide_leg_first(const struct BolidePhysics *physics,
                              const struct BolideMotion *launch,
                              float fuse_time,
                              struct BolideLeg *leg);

// The fewest straight segments that stay within `tolerance` (above 0) of the leg, in order. With Earth's
// gravity, a tolerance of 1 cm gives at most 12 segments for each second. Returns `BOLIDE_LIMIT_EXCEEDED`
// for more than 100,000 segments, or for a leg that has forces or reaches the speed cap, and lasts more than 100,000
// sub-steps.
BolideStatus bolide_leg_segments(const struct BolidePhysics *physics,
                                 const struct BolideLeg *leg,
                                 float tolerance,
                                 struct BolideSegment *segments,
                                 uint32_t capacity,
                                 uint32_t *count);

// Ends `leg` at a hit that your cast along `segment` found. `fraction` (0 to 1) is how far along the segment
// the ball touched the surface, and `normal` points out of that surface. The contact is moved along the
// surface, from the segment towards the true flight, by less than the ball's radius.
//
// If the leg's `ending` is then `BOLIDE_LEG_BOUNCE`, `next` is set to the leg after it. Otherwise `next`
// doesn't change. `next` may be the same pointer as `leg`, if you don't need the leg that ended.
BolideStatus bolide_leg_hit(const struct BolidePhysics *physics,
                            const struct BolideBall *ball,
                            const struct BolideSegment *segment,
                            float fraction,
                            const struct BolideVec3 *normal,
                            struct BolideLeg *leg,
                            struct BolideLeg *next);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/scene: Scenes: a level's still surfaces
// -----------------------------------------------------------------------------------------------------------

// The largest coordinate or size in a scene.
#define BOLIDE_SCENE_MAX_COORDINATE 10000000

// Surface flag: it has no material. The ball's restitution and friction count as they are.
#define BOLIDE_SURFACE_NO_MATERIAL 1

// Surface flag: a ball passes through its triangles and segments from behind. (b - a) x (c - a) points out of a
// triangle's front, +y out of a height field's, and a segment's front is towards +y if it runs along +x.
#define BOLIDE_SURFACE_ONE_SIDED 2

// A level's still surfaces, among which a ball bounces and rolls. Each has an id: the first is 1, and none is used
// twice. The scene copies all that you give it.
typedef struct BolideScene BolideScene;

// What a surface is made of. Fill it with `bolide_surface_init`. Where a call takes a null `surface`, the surface is
// on the first layer and has no material.
typedef struct BolideSurface {
    // Set by the init call.
    uint32_t struct_size;
    // Any of `BOLIDE_SURFACE_*`.
    uint32_t flags;
    // Bounciness, from 0 to 1.
    float restitution;
    // 0 or more.
    float friction;
    // As in `BolideBall`.
    float static_friction;
    // One of `BOLIDE_COMBINE_*`.
    uint32_t restitution_combine;
    // One of `BOLIDE_COMBINE_*`.
    uint32_t friction_combine;
    // A bit for each layer that it is on. With none, no ball hits it.
    uint32_t layers;
} BolideSurface;

// Fills in what a collider of `engine` is made of if you set nothing, on the first layer. PhysX gets Unity's.
BolideStatus bolide_surface_init(struct BolideSurface *surface, uint32_t struct_size, uint32_t engine);

// Makes an empty scene.
BolideStatus bolide_scene_new(struct BolideScene **scene);

// Frees a scene. Null is ignored.
void bolide_scene_free(struct BolideScene *scene);

// Gives a surface another position and rotation, in place of those that it was added with. A null `rotation` is none.
// It takes the same short time for any shape. The surface has no velocity, so it doesn't carry or kick a ball.
// `BOLIDE_NOT_FOUND` if the scene has no such id.
BolideStatus bolide_scene_move(struct BolideScene *scene,
                               uint32_t id,
                               const struct BolideVec3 *position,
                               const struct BolideQuat *rotation);

// Gives a surface another material and other layers. `BOLIDE_NOT_FOUND` if the scene has no such id.
BolideStatus bolide_scene_set_surface(struct BolideScene *scene,
                                      uint32_t id,
                                      const struct BolideSurface *surface);

// Removes a surface. `BOLIDE_NOT_FOUND` if the scene has no such id.
BolideStatus bolide_scene_remove(struct BolideScene *scene, uint32_t id);

// Where the engine has the ball `time` seconds after its launch, through every bounce, slide and roll. `spin` is its
// first angular velocity, and may be null. The ball never passes through a surface, and is never shown deeper in one
// than the engine lets it rest.
//
// Returns `BOLIDE_NO_SOLUTION` if the ball's centre starts inside a surface, and `BOLIDE_LIMIT_EXCEEDED` for a time
// of over a million sub-steps.
BolideStatus bolide_scene_motion(const struct BolideScene *scene,
                                 const struct BolidePhysics *physics,
                                 const struct BolideBall *ball,
                                 const struct BolideMotion *launch,
                                 const struct BolideVec3 *spin,
                                 float time,
                                 struct BolideMotion *motion);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/shapes: A scene's shapes
// -----------------------------------------------------------------------------------------------------------
// In these calls, `rotation`, `surface` and `id` may be null. Points are in the shape's own space, which is turned by
// `rotation` and then moved to `position`. A shape that is refused leaves the scene as it was.

// The most points of a convex hull.
#define BOLIDE_HULL_MAX_POINTS 65536

// Flag of a height field: each cell is split along the diagonal that does not pass through its first height, as in Godot.
#define BOLIDE_HEIGHTS_OTHER_DIAGONAL 1

// Adds an endless plane. All that is behind it is solid. Its position is `plane.point`.
BolideStatus bolide_scene_add_plane(struct BolideScene *scene,
                                    const struct BolidePlane *plane,
                                    const struct BolideSurface *surface,
                                    uint32_t *id);

// Adds a solid box. No part of `half_size` may be negative.
BolideStatus bolide_scene_add_box(struct BolideScene *scene,
                                  const struct BolideVec3 *center,
                                  const struct BolideVec3 *half_size,
                                  const struct BolideQuat *rotation,
                                  const struct BolideSurface *surface,
                                  uint32_t *id);

// Adds a solid sphere.
BolideStatus bolide_scene_add_sphere(struct BolideScene *scene,
                                     const struct BolideVec3 *center,
                                     float radius,
                                     const struct BolideSurface *surface,
                                     uint32_t *id);

// Adds a solid capsule along its own y axis. The centres of its round ends are `half_length` from `center`.
BolideStatus bolide_scene_add_capsule(struct BolideScene *scene,
                                      const struct BolideVec3 *center,
                                      float half_length,
                                      float radius,
                                      const struct BolideQuat *rotation,
                                      const struct BolideSurface *surface,
                                      uint32_t *id);

// Adds a solid cylinder along its own y axis. Its flat ends are `half_length` from `center`.
BolideStatus bolide_scene_add_cylinder(struct BolideScene *scene,
                                       const struct BolideVec3 *center,
                                       float half_length,
                                       float radius,
                                       const struct BolideQuat *rotation,
                                       const struct BolideSurface *surface,
                                       uint32_t *id);

// Adds the solid convex hull of 1 to `BOLIDE_HULL_MAX_POINTS` points. They may repeat, or lie inside it or in a plane.
BolideStatus bolide_scene_add_hull(struct BolideScene *scene,
                                   const struct BolideVec3 *points,
                                   uint32_t count,
                                   const struct BolideVec3 *position,
                                   const struct BolideQuat *rotation,
                                   const struct BolideSurface *surface,
                                   uint32_t *id);

// Adds a mesh, with three indices for each triangle. A ball hits both sides of a triangle, unless the surface
// is one-sided. A mesh has no inside. Holes, slivers and repeated vertices are fine.
BolideStatus bolide_scene_add_mesh(struct BolideScene *scene,
                                   const struct BolideVec3 *vertices,
                                   uint32_t vertex_count,
                                   const uint32_t *indices,
                                   uint32_t index_count,
                                   const struct BolideVec3 *position,
                                   const struct BolideQuat *rotation,
                                   const struct BolideSurface *surface,
                                   uint32_t *id);

// Adds terrain: two or more rows of `columns` heights (2 or more). The height in column c of row r is the point
// (c, height, r), times `scale`, whose parts must be above 0. Each cell is two triangles, split along the diagonal
// through its first height, as in Unity. `holes` lists the cells that have none, each by the index of its first height.
// `flags` is any of `BOLIDE_HEIGHTS_*`.
BolideStatus bolide_scene_add_height_field(struct BolideScene *scene,
                                           uint32_t flags,
                                           const float *heights,
                                           uint32_t height_count,
                                           uint32_t columns,
                                           const struct BolideVec3 *scale,
                                           const uint32_t *holes,
                                           uint32_t hole_count,
                                           const struct BolideVec3 *position,
                                           const struct BolideQuat *rotation,
                                           const struct BolideSurface *surface,
                                           uint32_t *id);

// For 2D: adds a solid circle. A 2D shape is the same at every z of its own.
BolideStatus bolide_scene_add_circle(struct BolideScene *scene,
                                     const struct BolideVec3 *center,
                                     float radius,
                                     const struct BolideSurface *surface,
                                     uint32_t *id);

// For 2D: adds a segment from each of two or more points to the next. They are `radius` thick
// to each side, so two points can make a capsule.
BolideStatus bolide_scene_add_segments(struct BolideScene *scene,
                                       const struct BolideVec2 *points,
                                       uint32_t count,
                                       float radius,
                                       const struct BolideVec3 *position,
                                       const struct BolideQuat *rotation,
                                       const struct BolideSurface *surface,
                                       uint32_t *id);

// For 2D: adds a solid polygon of three or more points, in either direction. It need not be convex. It grows by
// `radius` on all sides.
BolideStatus bolide_scene_add_polygon(struct BolideScene *scene,
                                      const struct BolideVec2 *points,
                                      uint32_t count,
                                      float radius,
                                      const struct BolideVec3 *position,
                                      const struct BolideQuat *rotation,
                                      const struct BolideSurface *surface,
                                      uint32_t *id);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/course: A throw's whole line
// -----------------------------------------------------------------------------------------------------------

// Cast: there is none left. The course's legs are ready.
#define BOLIDE_CAST_DONE 0

// Cast: there is none left, and there are no legs. The muzzle is in a wall, or behind one as seen from the eye.
#define BOLIDE_CAST_BLOCKED 1

// Cast: move a ball from `start` to `end`, and report the first surface that it touches. With a radius of 0 it is a ray.
#define BOLIDE_CAST_SWEEP 2

// Cast: report a hit, with any fraction and normal, if a ball at `start` is in something.
#define BOLIDE_CAST_OVERLAP 3

// A ball's line through every bounce, slide and roll, to the end of its fuse. It finds the surfaces in a scene, or by
// asking you for one cast at a time. Reuse it: once warm it allocates nothing.
typedef struct BolideCourse BolideCourse;

// How far and how finely a course is followed. Fill it with `bolide_course_options_init`.
typedef struct BolideCourseOptions {
    // Set by the init call.
    uint32_t struct_size;
    // Seconds from the launch to the end: 0 or more.
    float fuse_time;
    // How far the legs of a ball that rolls, and the casts, may be from its true path: above 0.
    float tolerance;
    // After this many contacts, the next one ends the line. Use 0 for a grenade that goes off on impact.
    uint32_t max_contacts;
    // For a throw at the crosshair: how far the line of sight is cast. Above 0.
    float sight_range;
    // The ball's first angular velocity.
    struct BolideVec3 spin;
} BolideCourseOptions;

// A question for your engine's colliders. Leave out the thrower's own.
typedef struct BolideCast {
    // One of `BOLIDE_CAST_*`.
    uint32_t kind;
    // The ball's radius.
    float radius;
    // The ball's centre.
    struct BolideVec3 start;
    // Where the centre moves to.
    struct BolideVec3 end;
} BolideCast;

// What your cast hit.
typedef struct BolideCastHit {
    // How far along the cast the ball touched: 0 to 1.
    float fraction;
    // Points out of the surface.
    struct BolideVec3 normal;
    // From 0 to 1: the ball's value and the surface's, combined as your engine does.
    float restitution;
    // 0 or more, combined in the same way.
    float friction;
    // As in `BolideBall`, combined in the same way.
    float static_friction;
    // Any number by which you know the collider. Its contacts get it.
    uint32_t surface;
} BolideCastHit;

// Where a ball meets a surface that it was not on.
typedef struct BolideContact {
    // The ball's centre. It touches the surface a radius from there, against the normal.
    struct BolideVec3 position;
    // Seconds since the throw.
    float time;
    // The unit normal, out of the surface.
    struct BolideVec3 normal;
    // How fast the ball came towards the surface.
    float speed;
    // The surface's id.
    uint32_t surface;
    // The index of the leg that ends here.
    uint32_t leg;
} BolideContact;

// How a course ends.
typedef struct BolideCourseEnd {
    // The ball at the end of its line.
    struct BolideMotion motion;
    // Its angular velocity.
    struct BolideVec3 spin;
    // When it gets there. That is before the fuse time if it stops or comes to rest.
    float time;
    // `BOLIDE_LEG_FUSE`, `BOLIDE_LEG_REST` or `BOLIDE_LEG_STOP`.
    uint32_t ending;
    // The id of the surface that it is on, or 0 in the air.
    uint32_t surface;
    // That surface's unit normal, or zero.
    struct BolideVec3 normal;
    // An estimate of how far from here an engine's ball may end. Edges and round surfaces make it grow. Draw a ring of
    // this radius. Your own casts don't show edges, so with them it is too low.
    float spread;
    // The line is chaotic after this time, because the spread has outgrown the ball. It equals `time` if the
    // whole line is sure.
    float sure_time;
    // The length of the line up to `sure_time`. Use it as a taper's `fade_start`.
    float sure_distance;
} BolideCourseEnd;

// Fills in a fuse of 3 s, a tolerance of 0.01, no limit on contacts, a sight range of 500 and no spin.
BolideStatus bolide_course_options_init(struct BolideCourseOptions *options, uint32_t struct_size);

// Makes a course that is done, and has no legs.
BolideStatus bolide_course_new(struct BolideCourse **course);

// Frees a course. Null is ignored.
void bolide_course_free(struct BolideCourse *course);

// Follows a ball from its launch. With a `scene`, the course is done when this returns. With null, call
// `bolide_course_next` until it is. A course stops after `BOLIDE_PREVIEW_MAX_LEGS` legs or a million sub-steps.
// Returns `BOLIDE_NO_SOLUTION` if the ball's centre starts inside one of the scene's surfaces.
BolideStatus bolide_course_follow(struct BolideCourse *course,
                                  const struct BolideScene *scene,
                                  const struct BolidePhysics *physics,
                                  const struct BolideBall *ball,
                                  const struct BolideMotion *launch,
                                  const struct BolideCourseOptions *options);

// Like `bolide_course_follow`, for a player's throw. The ball gives its radius. The surfaces show whether the muzzle is
// blocked, and what is under the crosshair. A throw ahead is solved for `setup.ground_height` first, and then again for
// the floor that it hits. `bolide_course_landing` gives the result.
BolideStatus bolide_course_throw(struct BolideCourse *course,
                                 const struct BolideScene *scene,
                                 const struct BolidePhysics *physics,
                                 const struct BolideBall *ball,
                                 const struct BolideThrow *setup,
                                 const struct BolideCourseOptions *options);

// The next cast to make. If it hits, call `bolide_course_hit` before you call this again. A ball that rolls takes
// about two casts for each step. If memory runs out, you can call it again. After any other failure the course has no legs.
BolideStatus bolide_course_next(struct BolideCourse *course,
                                struct BolideCast *cast);

// Says that the last cast hit something. `BOLIDE_NOT_FOUND` if no cast is open.
BolideStatus bolide_course_hit(struct BolideCourse *course, const struct BolideCastHit *hit);

// The legs of a course that is done, for `bolide_preview_points`. The first one's `launch` is what to give the body.
// There are none if the muzzle is blocked, or no such throw is found within `setup.max_time`.
BolideStatus bolide_course_legs(const struct BolideCourse *course,
                                struct BolideLeg *legs,
                                uint32_t capacity,
                                uint32_t *count);

// The contacts of a course that is done, in order. There are no more than its legs.
BolideStatus bolide_course_contacts(const struct BolideCourse *course,
                                    struct BolideContact *contacts,
                                    uint32_t capacity,
                                    uint32_t *count);

// Where the ball is when its line ends, and how sure that is. `BOLIDE_NO_SOLUTION` if the course has no legs.
BolideStatus bolide_course_end(const struct BolideCourse *course, struct BolideCourseEnd *end);

// The player's throw. Once the course is done, its `impact` and `time` are those of the first contact. With no contact
// they are the line's end, and it has `BOLIDE_LANDING_NO_LANDING`. Returns `BOLIDE_NO_SOLUTION` if the course is not a
// throw, the muzzle is blocked, or no such throw is found. `bolide_course_next` tells a blocked muzzle.
BolideStatus bolide_course_landing(const struct BolideCourse *course,
                                   struct BolideLanding *landing);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/body: A ball that the library flies
// -----------------------------------------------------------------------------------------------------------

// Flag of a body's state: the ball has fallen asleep. It wakes if a surface close to it comes, moves or goes.
#define BOLIDE_BODY_ASLEEP 1

// Flag of a body's state: the ball met a surface in this step that it was not on, and `contact` is set.
#define BOLIDE_BODY_CONTACT 2

// Flag of a body's state: its fuse has ended. The state is for that very moment, and further steps repeat it.
#define BOLIDE_BODY_FUSE_ENDED 4

// A ball that you move through a scene a step at a time, in place of your engine's rigid body. It takes the very
// steps that its line was made of, with the same bits on every platform. No call allocates but `bolide_body_new`.
typedef struct BolideBody BolideBody;

// A body after a step.
typedef struct BolideBodyState {
    // What `bolide_scene_motion` gives for `time`, if the scene has not changed.
    struct BolideMotion motion;
    // The angular velocity.
    struct BolideVec3 spin;
    // Seconds since the launch.
    float time;
    // Any of `BOLIDE_BODY_*`.
    uint32_t flags;
    // The step's first new contact, or zeros. Its `leg` is 0.
    struct BolideContact contact;
} BolideBodyState;

// Makes a body that has not been launched.
BolideStatus bolide_body_new(struct BolideBody **body);

// Frees a body. Null is ignored.
void bolide_body_free(struct BolideBody *body);

// Starts the body anew, at time 0. `spin` may be null. `fuse_time` is the seconds until it goes off, or 0 for no fuse.
BolideStatus bolide_body_launch(struct BolideBody *body,
                                const struct BolidePhysics *physics,
                                const struct BolideBall *ball,
                                const struct BolideMotion *launch,
                                const struct BolideVec3 *spin,
                                float fuse_time);

// Takes one of the engine's steps. With `BOLIDE_ENGINE_IDEAL`, a step is 1/120 s. Returns `BOLIDE_NO_SOLUTION` if the
// body has not been launched, or its centre is inside a solid, such as one that you have moved over it. It then stays as it is.
BolideStatus bolide_body_step(struct BolideBody *body,
                              const struct BolideScene *scene,
                              struct BolideBodyState *state);

// Makes `body` the same as `source`. Keep a copy to roll a game back to an earlier step.
BolideStatus bolide_body_copy(struct BolideBody *body, const struct BolideBody *source);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/clear: Aiming past obstacles, at targets on a path or in flight, and to miss
// -----------------------------------------------------------------------------------------------------------

// Goal: the clear shot with the shortest flight.
#define BOLIDE_GOAL_QUICKEST 0

// Goal: the high arc at `max_speed`, if it is clear.
#define BOLIDE_GOAL_HIGH_ARC 1

// Goal: the shot with the most room round it, up to `clearance`. Among equals it is the quickest.
#define BOLIDE_GOAL_CLEAREST 2

// Goal: the quickest clear shot that comes down at `arrival_angle`.
#define BOLIDE_GOAL_ARRIVAL_ANGLE 3

// Goal: the shot that takes `arrival_time`, if it is clear.
#define BOLIDE_GOAL_ARRIVAL_TIME 4

// Shot option: the launch has exactly `max_speed`, as from a gun. A shot that arrives at a given angle or time can't.
#define BOLIDE_SHOT_OPTION_FIXED_SPEED 1

// Reason: there is a shot.
#define BOLIDE_REASON_NONE 0

// Reason: no such shot gets there at `max_speed` within `max_time`, even with nothing in the way.
#define BOLIDE_REASON_OUT_OF_REACH 1

// Reason: something is in the way of every such shot.
#define BOLIDE_REASON_BLOCKED 2

// Reason: the ball would start in a surface.
#define BOLIDE_REASON_MUZZLE_BLOCKED 3

// Reason: the ball would be in a surface at the target. If that is the ground, aim higher or set `target_radius`.
#define BOLIDE_REASON_TARGET_BLOCKED 4

// Reason: the high arc takes longer than `max_time`.
#define BOLIDE_REASON_TOO_LONG 5

// Reason: the search reached its limit on work, or stepped past 1,024 pieces of surfaces.
#define BOLIDE_REASON_GAVE_UP 6

// Which shot to look for. Fill it with `bolide_shot_options_init`.
typedef struct BolideShotOptions {
    // Set by the init call.
    uint32_t struct_size;
    // One of `BOLIDE_GOAL_*`.
    uint32_t goal;
    // Any of `BOLIDE_SHOT_OPTION_*`.
    uint32_t flags;
    // The highest launch speed, relative to the muzzle. Above 0.
    float max_speed;
    // The ball's radius: 0 or more. A shot also keeps the engine's contact distance from every surface.
    float radius;
    // Once the ball's centre is this near to the target, it may touch things. 0 or more.
    float target_radius;
    // For `BOLIDE_GOAL_CLEAREST`: the gap round the ball that is enough. 0 or more. Near a muzzle or a target that is
    // closer to a surface, the gap that counts grows from there by a quarter of the distance.
    float clearance;
    // For `BOLIDE_GOAL_ARRIVAL_ANGLE`: below the horizontal, from -pi/2 to pi/2.
    float arrival_angle;
    // For `BOLIDE_GOAL_ARRIVAL_TIME`: seconds, above 0.
    float arrival_time;
    // As in `BolideBall`. Put the shooter's and the target's own surfaces on such a layer.
    uint32_t ignored_layers;
} BolideShotOptions;

// Why there is no shot, or how much room a shot has.
typedef struct BolideShotReport {
    // One of `BOLIDE_REASON_*`.
    uint32_t reason;
    // The surface that is in the way of the quickest such shot, or 0.
    uint32_t surface;
    // Where on that surface.
    struct BolideVec3 position;
    // Its unit normal there.
    struct BolideVec3 normal;
    // For a shot: the gap round the ball is at least this, except near a muzzle or a target that has less.
    float clearance;
} BolideShotReport;

// Fills in the quickest shot at a speed of up to 20, for a radius of 0.1. The `clearance` is 1, the `arrival_angle` is 45
// degrees and the `arrival_time` is 2 s.
BolideStatus bolide_shot_options_init(struct BolideShotOptions *options,
                                      uint32_t struct_size);

// The quickest shot, at no more than `max_speed`, on which a ball of `radius` touches nothing before the target. If there is
// none, it returns `BOLIDE_NO_SOLUTION`, and the message says what is in the way. It allocates nothing.
BolideStatus bolide_scene_aim(const struct BolideScene *scene,
                              const struct BolidePhysics *physics,
                              const struct BolideAim *aim,
                              float radius,
                              float max_speed,
                              struct BolideShot *shot);

// Like `bolide_scene_aim`, with options. With a null `scene`, nothing is in the way. `report` may be null. It is also set
// when the call returns `BOLIDE_NO_SOLUTION`.
BolideStatus bolide_aim_clear(const struct BolideScene *scene,
                              const struct BolidePhysics *physics,
                              const struct BolideAim *aim,
                              const struct BolideShotOptions *options,
                              struct BolideShot *shot,
                              struct BolideShotReport *report);

// Like `bolide_aim_clear`, at a target that is `distance` along a path and follows it at `speed`, which may be negative.
// `wrap` is one of `BOLIDE_WRAP_*`. `aim.target` is added to its place, so set that to zero or to an offset.
BolideStatus bolide_aim_at_path(const struct BolideScene *scene,
                                const struct BolidePhysics *physics,
                                const struct BolideAim *aim,
                                const struct BolideShotOptions *options,
                                const struct BolidePath *path,
                                uint32_t wrap,
                                double distance,
                                float speed,
                                struct BolideShot *shot,
                                struct BolideShotReport *report);

// Like `bolide_aim_clear`, at a body that is `time` seconds along the `leg_count` (1 or more) legs of its own flight, such as
// those of a course. `target_physics` is that body's. It is gone when its fuse ends; after any other ending, it stays where it
// is. `aim.target` is added to its place, so set that to zero or to an offset.
BolideStatus bolide_aim_at_legs(const struct BolideScene *scene,
                                const struct BolidePhysics *physics,
                                const struct BolideAim *aim,
                                const struct BolideShotOptions *options,
                                const struct BolidePhysics *target_physics,
                                const struct BolideLeg *legs,
                                uint32_t leg_count,
                                float time,
                                struct BolideShot *shot,
                                struct BolideShotReport *report);

// A fair miss: `shot`, changed to pass a seeded point within `radius` (0 or more) of its impact, after the same time. The
// points are spread evenly over a disc that faces the arriving body. For a 2D game, give the `plane_normal` of your plane;
// otherwise it is null. The radius counts as at most a quarter of the launch speed times the flight time, so
// the speed changes only a little. Of `aim`, only the muzzle and the barrel are used. `result` may be the same pointer as `shot`.
//
// Give the `scene` and the `options` that the shot was found with, and the miss doesn't hit the cover that it cleared. It then
// touches nothing until it is near its point: within `options.target_radius`, plus twice `radius` or a quarter of the target's
// distance if that is less. For that it may take another time, up to a quarter longer. If eight points have no such shot, the
// result is `shot` itself. With a null `scene`, nothing is in the way, and `options` is not used.
BolideStatus bolide_aim_spread(const struct BolideScene *scene,
                               const struct BolidePhysics *physics,
                               const struct BolideAim *aim,
                               const struct BolideShotOptions *options,
                               const struct BolideShot *shot,
                               float radius,
                               const struct BolideVec3 *plane_normal,
                               uint64_t seed,
                               struct BolideShot *result);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/grenade: Grenades that bounce or roll to a place that can't be seen
// -----------------------------------------------------------------------------------------------------------

// The most throws that one search tries.
#define BOLIDE_GRENADE_MAX_THROWS 100000

// The longest fuse of a search, in the engine's sub-steps.
#define BOLIDE_GRENADE_MAX_FUSE_STEPS 10000

// Grenade flag: the search is over, and further calls change nothing.
#define BOLIDE_GRENADE_DONE 1

// Grenade flag: the throw ends within `near_enough` of the target, and in sight of it.
#define BOLIDE_GRENADE_NEAR_ENOUGH 2

// Grenade flag: a surface is between the throw's end and the target. Such an end counts as three times as far away.
#define BOLIDE_GRENADE_COVERED 4

// The search for a throw that goes off near a target. It can go on over many frames. No call allocates but
// `bolide_grenade_search_new`.
typedef struct BolideGrenadeSearch BolideGrenadeSearch;

// What a search looks for. Fill it with `bolide_grenade_options_init`.
typedef struct BolideGrenadeOptions {
    // Set by the init call.
    uint32_t struct_size;
    // The search ends after this many throws: 1 to `BOLIDE_GRENADE_MAX_THROWS`.
    uint32_t max_throws;
    // Chooses the throws that are tried.
    uint64_t seed;
    // The highest launch speed, relative to the muzzle. Above 0.
    float max_speed;
    // The seconds from the throw until it goes off. Above 0.
    float fuse_time;
    // The search ends at a throw whose centre goes off this near to the target. 0 or more.
    float near_enough;
    // Throws stay in the plane with this normal, such as (0, 0, 1) in a 2D game. With zero, they go in any direction.
    struct BolideVec3 plane_normal;
} BolideGrenadeOptions;

// The best throw so far.
typedef struct BolideGrenade {
    // The velocity to give the ball, with no spin. It includes the muzzle's.
    struct BolideVec3 velocity;
    // Where it goes off: what `bolide_scene_motion` gives for the fuse time.
    struct BolideVec3 position;
    // The distance from there to the target.
    float gap;
    // How many throws have been tried.
    uint32_t throws;
    // Any of `BOLIDE_GRENADE_*`.
    uint32_t flags;
} BolideGrenade;

// Fills in a search of up to 1,000 throws, at a speed of up to 15 and with a fuse of 3 s. A gap of 0.5 is near enough.
BolideStatus bolide_grenade_options_init(struct BolideGrenadeOptions *options,
                                         uint32_t struct_size);

// Makes a search that has not been started.
BolideStatus bolide_grenade_search_new(struct BolideGrenadeSearch **search);

// Frees a search. Null is ignored.
void bolide_grenade_search_free(struct BolideGrenadeSearch *search);

// Starts the search anew, for the place where `aim` has the target at the end of the fuse. `aim.barrel_length` must be 0,
// and `aim.max_time` is not used.
BolideStatus bolide_grenade_search_start(struct BolideGrenadeSearch *search,
                                         const struct BolidePhysics *physics,
                                         const struct BolideBall *ball,
                                         const struct BolideAim *aim,
                                         const struct BolideGrenadeOptions *options);

// Tries up to `throws` (1 or more) further throws, and gives the best so far. Each costs as much as one `bolide_scene_motion`.
// One call takes at most a million sub-steps, so call it until the search is done.
// However you share them out among frames, the search tries the same throws. If the scene changes, start it anew. Returns
// `BOLIDE_NO_SOLUTION` if the search has not been started, or if the muzzle is inside a solid.
BolideStatus bolide_grenade_search_run(struct BolideGrenadeSearch *search,
                                       const struct BolideScene *scene,
                                       uint32_t throws,
                                       struct BolideGrenade *grenade);

// -----------------------------------------------------------------------------------------------------------
// == trajectory/preview: The line that shows where a throw will go
// -----------------------------------------------------------------------------------------------------------

// The most legs in one preview.
#define BOLIDE_PREVIEW_MAX_LEGS 4096

// How a preview's line looks. Its width and colour change linearly with the distance along it. Fill it with
// `bolide_taper_init`.
typedef struct BolideTaper {
    // Set by the init call.
    uint32_t struct_size;
    // The width at the first point: 0 or more.
    float start_width;
    // The width at the last point: 0 or more.
    float end_width;
    // The colour at the first point, as 0xAABBGGRR.
    uint32_t start_color;
    // The colour at the last point.
    uint32_t end_color;
    // `BOLIDE_FACE_POINT` or `BOLIDE_FACE_DIRECTION`. Facing upwards makes a ribbon that lies flat.
    uint32_t facing;
    // The point or the direction to face, depending on `facing`.
    struct BolideVec3 camera;
    // The length of one repeat of the texture along the line. With 0, u goes from 0 to 1 over the whole
    // line.
    float tile_length;
    // The width of one repeat of the texture across the line. With 0, v goes from 0 to 1 at any width.
    float tile_width;
    // The distance along the line at which it starts to fade: 0 or more. A course's end gives where its line gets chaotic.
    float fade_start;
    // The length over which it fades. With 0 it doesn't.
    float fade_length;
    // The share of its alpha that the line keeps after that: 0 to 1.
    float fade_opacity;
    // One of `BOLIDE_JOIN_*`, for turns of over 30 degrees. The default is the mitre.
    uint32_t join;
    // As in `BolideSweep`.
    float miter_limit;
} BolideTaper;

// The points that `sampling` asks for, along `leg_count` legs that follow each other. The spacing continues
// across bounces. By default, the first point is exactly the first leg's start, and the last point is
// exactly the last leg's end. Returns `BOLIDE_LIMIT_EXCEEDED` for more than a million points, and in the
// same cases as `bolide_leg_segments`.
BolideStatus bolide_preview_points(const struct BolidePhysics *physics,
                                   const struct BolideLeg *legs,
                                   uint32_t leg_count,
                                   const struct BolideSampling *sampling,
                                   struct BolideVec3 *points,
                                   uint32_t capacity,
                                   uint32_t *count);

// Fills in a white line that faces +y and gets narrower from 0.1 to 0.02. It doesn't fade, and its
// `fade_opacity` is 0.25.
BolideStatus bolide_taper_init(struct BolideTaper *taper, uint32_t struct_size);

// The line's width at each of `count` points. Use it, for example, for the sizes of dots.
BolideStatus bolide_preview_widths(const struct BolideTaper *taper,
                                   const struct BolideVec3 *points,
                                   uint32_t count,
                                   float *widths);

// A ribbon through `count` points. Fewer than two give an empty mesh. If the line never turns by more than 30
// degrees at a point, it has `2 * count` vertices and `6 * (count - 1)` indices. A sharper turn, such as a bounce,
// gets a join with more of both, so ask for the sizes.
BolideStatus bolide_preview_ribbon(const struct BolideTaper *taper,
                                   const struct BolideVec3 *points,
                                   uint32_t count,
                                   struct BolideMesh *mesh);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // BOLIDE_H
