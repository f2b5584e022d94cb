/* The keys, the figures and any error, over the scene. */
#include "game.h"

#define BRIGHT RGBA(232, 240, 255, 255)
#define DIM RGBA(120, 150, 200, 255)

static const char *const SPACE_KEYS[] = {"WASD", "FLY", "WHEEL, Q, E", "ZOOM", "CLICK", "FIRE", "RIGHT CLICK", "MINE", "P", "PROBE", "TAB", "GRENADES", "ESC", "QUIT", NULL};
static const char *const YARD_KEYS[] = {"WASD", "LOOK", "WHEEL, Q, E", "THROW SPEED", "CLICK", "THROW", "TAB", "SPACE FLIGHT", "ESC", "QUIT", NULL};

static void draw_band(float top, float bottom, uint32_t color) {
    const BolideVec2 corners[] = {{0, top}, {WIDTH, top}, {WIDTH, bottom}, {0, bottom}};
    screen_polygon(corners, 4, color);
}

/* Returns where the next one starts. */
static float draw_pair(float x, float y, const char *bright, const char *dim) {
    return text_draw(text_draw(x, y, 10, BRIGHT, bright) + 8, y, 10, DIM, dim) + 34;
}

static float draw_figure(float x, const char *format, double value, const char *label) {
    char figure[40];
    SDL_snprintf(figure, sizeof figure, format, value);
    return draw_pair(x, 22, figure, label);
}

static void draw_error(void) {
    char line[120];
    float top = 34;
    for (const char *rest = level_error; *rest; top += 26) {
        const bool too_long = SDL_strlcpy(line, rest, sizeof line) >= sizeof line;
        if (too_long && SDL_strrchr(line, ' ')) SDL_strrchr(line, ' ')[1] = 0;
        rest += SDL_strlen(line);
        draw_band(top, top + 26, RGBA(130, 20, 30, 235));
        text_draw(20, top + 18, 11, BRIGHT, line);
    }
}

static void draw_ore(void) {
    char figure[40];
    SDL_snprintf(figure, sizeof figure, "%.1f T", mining.in_hold);
    draw_band(34, 60, RGBA(4, 6, 14, 190));
    const float x = draw_pair(20, 49, figure, "OF ORE IN THE HOLD");
    SDL_snprintf(figure, sizeof figure, "%.1f T", mining.in_rock);
    if (mining.is_biting) draw_pair(x, 49, figure, "LEFT IN THIS ROCK");
}

/* For a level's designer. The coordinates are in units that a level file takes. */
static void draw_cursor(BolideVec2 cursor) {
    const BolidePoint place = under_cursor(cursor);
    const bool in_au = ship.view_width > 0.01 * AU;
    char figure[80];
    double density;
    if (!field || TRY(bolide_field_density(field, &place, &density))) return;
    SDL_snprintf(figure, sizeof figure, in_au ? "X %.4f AU  Y %.4f AU" : "X %.0f M  Y %.0f M", place.x / (in_au ? AU : 1), place.y / (in_au ? AU : 1));
    draw_band(HEIGHT - 60, HEIGHT - 34, RGBA(4, 6, 14, 190));
    const float x = draw_pair(20, HEIGHT - 39, figure, "AT THE CURSOR");
    SDL_snprintf(figure, sizeof figure, "%.3f", density);
    draw_pair(x, HEIGHT - 39, figure, "DENSITY THERE");
}

void hud_draw(bool in_space, BolideVec2 cursor, double library_seconds) {
    draw_band(0, 34, RGBA(4, 6, 14, 190));
    draw_band(HEIGHT - 34, HEIGHT, RGBA(4, 6, 14, 190));
    float x = draw_figure(text_draw(20, 24, 14, RGBA(255, 190, 100, 255), "BOLIDE") + 40, "%.2f MS", 1e3 * library_seconds, "A FRAME IN THE LIBRARY");
    if (in_space) {
        const bool in_au = ship.view_width > 0.01 * AU;
        x = draw_figure(x, "%.0f", rock_counts.seen, "ROCKS IN SENSOR RANGE");
        x = draw_figure(x, in_au ? "%.2f AU" : "%.2f KM", ship.view_width / (in_au ? AU : 1e3), "ACROSS");
        draw_figure(x, "%.2f AU", hypot(ship.position.x, ship.position.y) / AU, "FROM THE ORIGIN");
        if (mining.in_hold > 0) draw_ore();
        draw_cursor(cursor);
    }
    x = 20;
    for (const char *const *key = in_space ? SPACE_KEYS : YARD_KEYS; *key; key += 2) x = draw_pair(x, HEIGHT - 12, key[0], key[1]);
    if (level_error[0]) draw_error();
}
