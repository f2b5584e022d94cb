/* Bolide's sample game: the options and the frame loop. `cargo xtask play` builds and starts it. */
#include "game.h"
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: play [LEVEL.xml] [--saves FOLDER] [--frames N] [--screenshot FILE.bmp]\n"
    "  --saves       where changes to rocks are kept; by default in your user's data folder\n"
    "  --frames      plays N frames of a fixed script and exits; it saves only with --saves\n"
    "  --screenshot  writes the last frame\n";

typedef struct { const char *level, *saves, *screenshot; int frames; } Options;

static bool read_options(char **word, Options *options) {
    for (; *word; word++) {
        char *rest;
        if (strncmp(*word, "-", 1) != 0) options->level = *word;
        else if (!word[1]) return false;
        else if (!strcmp(*word, "--saves")) options->saves = *++word;
        else if (!strcmp(*word, "--screenshot")) options->screenshot = *++word;
        else if (strcmp(*word, "--frames") != 0) return false;
        else if ((options->frames = (int)strtol(*++word, &rest, 10)) < 1 || *rest) return false;
    }
    return true;
}

static void play_space(const Input *input, double time) {
    if (level_reload_if_saved()) {
        debris_forget();
        rocks_start();
        ship_start();
    }
    screen_clear(RGBA(5, 7, 16, 255));
    if (!field) return;
    ship_update(input);
    mining_update(input, time);
    tracers_update(input, time);
    debris_update(input->seconds);
    rocks_update();

    sky_draw();
    rocks_draw(time);
    debris_draw();
    mining_draw(time);
    tracers_draw();
    ship_draw();
}

int main(int count, char **words) {
    Options options = {"levels/solar-system.xml", NULL, NULL, 0};
    if (count < 1 || !read_options(words + 1, &options)) return fputs(USAGE, stderr), 2;
    if (bolide_version() < BOLIDE_VERSION) return fputs("The Bolide library is older than its header.\n", stderr), 1;

    const bool scripted = options.frames > 0;
    mining.reports = scripted;
    screen_open(!scripted);
    char *own_saves = options.saves || scripted ? NULL : SDL_GetPrefPath("Bolide", "Sample");
    level_open(options.level, options.saves ? options.saves : own_saves);

    bool in_space = true, last = false, shown = true;
    double time = 0, library_seconds = 0;
    for (int frame = 0; !last; frame++) {
        const Input player = input_read(), input = scripted ? script_read(frame) : player;
        last = player.quit || frame + 1 == options.frames;
        screen_hide(scripted && frame % 30 != 0 && !last); /* A machine that runs the script may have no GPU. */
        in_space ^= input.other_scene;
        time += input.seconds;
        if (in_space) {
            play_space(&input, time);
        } else {
            grenades_update(&input);
            grenades_draw();
        }
        if (frame % 120 == 0 || last) level_save();
        library_seconds += (call_take_seconds() - library_seconds) * 0.1;
        hud_draw(in_space, input.cursor, library_seconds);
        shown = screen_show(last ? options.screenshot : NULL);
    }
    printf("view: %.0f metres\nrocks: %u seen, %u resolved, %u dots\n", ship.view_width, rock_counts.seen,
           rock_counts.resolved, rock_counts.dots);

    rocks_stop();
    bolide_field_free(field);
    SDL_free(own_saves);
    screen_close();
    return shown && !(scripted && level_error[0]) ? 0 : 1;
}
