/* The sample game. Read the files in the order of this header. */
#ifndef GAME_H
#define GAME_H

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <bolide.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof(array)[0]))
#define RGBA(r, g, b, a) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(g) << 8 | (uint32_t)(r))
#define WIDTH 1280
#define HEIGHT 720
#define PI 3.14159265f
#define AU 149597870700.0

/* calls.c: TRY times a call and gives its status, which is 0 for success. MUST is for calls that only a bug in the game could fail. */
#define TRY(call) (call_begin(), call_end(call))
#define MUST(call) call_require(TRY(call), #call)
void call_begin(void);
BolideStatus call_end(BolideStatus status);
void call_require(BolideStatus status, const char *call);
double call_take_seconds(void);

/* input.c, script.c: what the player, or the script, does in one frame. */
typedef struct {
    float seconds, zoom;
    BolideVec2 move, cursor; /* The cursor is in pixels. */
    bool fire, mine, probe, other_scene, quit;
} Input;
Input input_read(void);
Input script_read(int frame);

/* level.c: the field, its saves, and reloading. The field is null until a level has loaded. */
extern BolideField *field;
extern char level_error[1024];
void level_open(const char *path, const char *saves);
bool level_reload_if_saved(void);
void level_save(void);
bool level_check(BolideStatus status);

/* ship.c: the ship, which the camera follows, and its probes. */
typedef struct {
    BolidePoint position, velocity;
    float heading;
    double view_width, wanted_width; /* In metres. */
    BolideSensor sensors[5];         /* Its own, then the probes'. */
    uint32_t sensor_count;
} Ship;
extern Ship ship;
void ship_start(void);
void ship_update(const Input *input);
void ship_draw(void);
BolideVec2 from_ship(BolidePoint place);
BolideVec2 to_pixels(BolideVec2 offset);
BolidePoint under_cursor(BolideVec2 cursor);
float metres_per_pixel(void);

/* rocks.c: streaming the field, and drawing it. */
typedef struct { uint32_t seen, resolved, dots; } RockCounts;
extern RockCounts rock_counts;
extern BolideBatch *batch;
void rocks_start(void);
void rocks_update(void);
void rocks_draw(double time);
void rocks_draw_poses(const BolideBatchRock *poses, uint32_t count);
void rocks_stop(void);

/* sky.c: stars, and the density of what is too far to see. */
void sky_draw(void);

/* mining.c: carving rocks, and their ore in tonnes. */
typedef struct { double in_hold, in_rock; bool is_biting, reports; } Mining;
extern Mining mining;
void mining_update(const Input *input, double time);
void mining_draw(double time);

/* tracers.c, debris.c: shooting, and what is left. */
void tracers_update(const Input *input, double time);
void tracers_draw(void);
void debris_shatter(const BolideRock *rock, BolideVec2 impact, double time);
void debris_update(float seconds);
void debris_draw(void);
void debris_forget(void);

/* grenades.c: the second scene. yard.c stands in for an engine's colliders and camera. */
void grenades_update(const Input *input);
void grenades_draw(void);
typedef struct { BolideVec3 eye; float yaw, pitch; } Head;
BolideScene *yard_scene(void);
BolideVec3 yard_project(const Head *head, BolideVec3 point);
void yard_draw(const Head *head);

/* hud.c, text.c: words on the screen. */
void hud_draw(bool in_space, BolideVec2 cursor, double library_seconds);
float text_draw(float x, float y, float size, uint32_t color, const char *text);

/* screen.c, textures.c: all that draws with SDL. Positions are pixels. */
typedef struct { BolideVec3 position; uint32_t color; BolideVec2 uv; BolideVec3 normal; } Vertex;
typedef enum { PLAIN, STONE, GLOW, STREAK, TEXTURE_COUNT } Texture;
void screen_open(bool paced);
void screen_hide(bool hide);
void screen_clear(uint32_t color);
BolideMesh screen_mesh(void);
void screen_draw(const BolideMesh *mesh, Texture texture);
void screen_polygon(const BolideVec2 *corners, int count, uint32_t color);
void screen_line(BolideVec2 from, BolideVec2 to, float width, uint32_t color);
void screen_glow(BolideVec2 centre, float radius, uint32_t color);
bool screen_show(const char *screenshot);
void screen_close(void);
SDL_Texture *texture_make(SDL_Renderer *renderer, Texture texture);
float noise(int x, int y);
uint32_t shade(uint32_t color, float light, float opacity);

#endif
