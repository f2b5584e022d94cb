/* What --frames plays, at 30 frames a second: mining, a fight, a probe, the whole solar system, and then grenades. */
#include "game.h"

#define MINING_FRAMES 180

/* Flies up to the nearest large rock, digs three shafts into it, and zooms out again. */
static void mine(int frame, Input *input) {
    static BolideRock rock;
    double distance;
    if (frame == 1 && field) TRY(bolide_field_nearest_rock(field, &ship.position, 1e4, 130, &rock, &distance));
    if (rock.radius == 0) return;
    const BolideVec2 ahead = from_ship((BolidePoint){rock.x, rock.y});
    const float view = (float)ship.view_width, aim = atan2f(ahead.y, ahead.x) + 0.17f * (float)((frame - 60) / 30 - 1);
    input->zoom = frame >= 20 && frame < 30 ? -0.1f : frame >= 150 && frame < 160 ? 0.1f : 0;
    input->move = (BolideVec2){SDL_clamp(5 * (ahead.x - 1.5f * rock.radius) / view, -1, 1), SDL_clamp(5 * ahead.y / view, -1, 1)};
    input->cursor = (BolideVec2){WIDTH / 2 + 300 * cosf(aim), HEIGHT / 2 - 300 * sinf(aim)};
    input->mine = frame >= 60 && frame < 150;
}

Input script_read(int frame) {
    Input input = {0};
    input.seconds = 1.0f / 30;
    if (frame < MINING_FRAMES) return mine(frame, &input), input;
    frame -= MINING_FRAMES;
    if (frame < 90) {
        const float sweep = 0.43f * (float)frame;
        input.move = (BolideVec2){0.25f, 0.08f};
        input.cursor = (BolideVec2){WIDTH / 2 + 470 * cosf(sweep), HEIGHT / 2 + 240 * sinf(sweep)};
        input.fire = frame >= 5;
    } else if (frame < 150) {
        input.zoom = frame < 100 ? 0.24f : 0;
        input.cursor = (BolideVec2){WIDTH / 2 + 420, HEIGHT / 2 - 60};
        input.probe = frame == 135;
    } else if (frame < 240) {
        input.zoom = 0.4f;
    } else {
        input.other_scene = frame == 240;
        input.move.x = frame < 246 ? 1 : 0;
        input.fire = frame == 250;
    }
    return input;
}
