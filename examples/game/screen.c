/* The window, and drawing triangles in it. */
#include "game.h"
#include <stdlib.h>

static SDL_Window *window;
static SDL_Renderer *renderer;
static SDL_Texture *canvas, *textures[TEXTURE_COUNT];
static bool hidden;
static Vertex vertices[400000];
static uint32_t indices[3 * COUNT(vertices)];

/* A frame is drawn on a canvas of twice the size, and shrinking that smooths its edges. */
void screen_open(bool paced) {
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) == 0) window = SDL_CreateWindow("Bolide", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0);
    if (window) renderer = SDL_CreateRenderer(window, -1, paced ? SDL_RENDERER_PRESENTVSYNC : 0);
    if (renderer) canvas = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 2 * WIDTH, 2 * HEIGHT);
    if (!canvas) fprintf(stderr, "No window could be opened: %s\n", SDL_GetError()), exit(1);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    for (Texture texture = STONE; texture < TEXTURE_COUNT; texture++) textures[texture] = texture_make(renderer, texture);
}

void screen_hide(bool hide) { hidden = hide; }

void screen_clear(uint32_t color) {
    if (hidden) return;
    SDL_SetRenderTarget(renderer, canvas);
    SDL_RenderSetScale(renderer, 2, 2);
    SDL_SetRenderDrawColor(renderer, (Uint8)color, (Uint8)(color >> 8), (Uint8)(color >> 16), 255);
    SDL_RenderClear(renderer);
}

/* Any of the library's meshes is written straight into the game's own vertices, whatever their layout. */
BolideMesh screen_mesh(void) {
    BolideMesh mesh;
    MUST(bolide_mesh_init(&mesh, sizeof mesh));
    mesh.positions = &vertices->position;
    mesh.colors = &vertices->color;
    mesh.uvs = &vertices->uv;
    mesh.normals = &vertices->normal;
    mesh.position_stride = mesh.color_stride = mesh.uv_stride = mesh.normal_stride = sizeof(Vertex);
    mesh.vertex_capacity = COUNT(vertices);
    mesh.indices = indices;
    mesh.index_capacity = COUNT(indices);
    return mesh;
}

static void draw(Vertex *some, uint32_t count, const uint32_t *corners, uint32_t corner_count, Texture texture) {
    if (hidden || corner_count == 0) return;
    /* SDL refuses a UV that rounding has carried past the texture's edge. */
    for (uint32_t i = 0; i < count; i++) some[i].uv = (BolideVec2){SDL_clamp(some[i].uv.x, 0, 1), SDL_clamp(some[i].uv.y, 0, 1)};
    SDL_RenderGeometryRaw(renderer, textures[texture], &some->position.x, sizeof *some, (const SDL_Color *)&some->color, sizeof *some,
                          &some->uv.x, sizeof *some, (int)count, corners, (int)corner_count, sizeof *corners);
}

void screen_draw(const BolideMesh *mesh, Texture texture) { draw(vertices, mesh->vertex_count, indices, mesh->index_count, texture); }

/* A convex polygon of up to five corners. A quad holds the whole texture. */
static void draw_fan(const BolideVec2 *corners, int count, uint32_t color, Texture texture) {
    static const uint32_t FAN[] = {0, 1, 2, 0, 2, 3, 0, 3, 4};
    Vertex fan[5];
    for (int i = 0; i < count; i++) fan[i] = (Vertex){{corners[i].x, corners[i].y, 0}, color, {(float)(i == 1 || i == 2), (float)(i > 1)}, {0, 0, 1}};
    if (count >= 3) draw(fan, (uint32_t)count, FAN, 3 * (uint32_t)(count - 2), texture);
}

void screen_polygon(const BolideVec2 *corners, int count, uint32_t color) { draw_fan(corners, count, color, PLAIN); }

void screen_line(BolideVec2 from, BolideVec2 to, float width, uint32_t color) {
    const float scale = width / 2 / hypotf(to.x - from.x, to.y - from.y), x = (to.x - from.x) * scale, y = (to.y - from.y) * scale;
    const BolideVec2 corners[] = {{from.x - x / 2 - y, from.y - y / 2 + x}, {to.x + x / 2 - y, to.y + y / 2 + x},
                                  {to.x + x / 2 + y, to.y + y / 2 - x}, {from.x - x / 2 + y, from.y - y / 2 - x}};
    if (isfinite(scale)) draw_fan(corners, 4, color, PLAIN);
}

void screen_glow(BolideVec2 centre, float radius, uint32_t color) {
    const float left = centre.x - radius, right = centre.x + radius, top = centre.y - radius, bottom = centre.y + radius;
    const BolideVec2 corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    if (right > 0 && left < WIDTH && bottom > 0 && top < HEIGHT) draw_fan(corners, 4, color, GLOW);
}

/* False if a screenshot was asked for and could not be written. */
bool screen_show(const char *screenshot) {
    if (hidden) return true;
    SDL_SetRenderTarget(renderer, NULL);
    SDL_RenderCopy(renderer, canvas, NULL, NULL);
    SDL_Surface *picture = screenshot ? SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_BGR24) : NULL;
    const bool saved = picture && SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_BGR24, picture->pixels, picture->pitch) == 0 &&
                       SDL_SaveBMP(picture, screenshot) == 0;
    if (screenshot && !saved) fprintf(stderr, "%s could not be written: %s\n", screenshot, SDL_GetError());
    SDL_FreeSurface(picture);
    SDL_RenderPresent(renderer);
    return saved || !screenshot;
}

void screen_close(void) {
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
