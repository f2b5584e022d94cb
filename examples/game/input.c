/* The keyboard and the mouse. */
#include "game.h"

static float axis(SDL_Scancode more, SDL_Scancode also_more, SDL_Scancode less, SDL_Scancode also_less) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (float)((held[more] | held[also_more]) - (held[less] | held[also_less]));
}

Input input_read(void) {
    static Uint64 last_frame;
    static BolideVec2 cursor = {WIDTH / 2, HEIGHT / 4};
    const Uint64 now = SDL_GetPerformanceCounter();
    Input input = {0};
    input.seconds = SDL_min((float)(now - last_frame) / (float)SDL_GetPerformanceFrequency(), 0.1f);
    last_frame = now;

    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Scancode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
        input.quit |= event.type == SDL_QUIT || key == SDL_SCANCODE_ESCAPE;
        input.other_scene |= key == SDL_SCANCODE_TAB;
        input.probe |= key == SDL_SCANCODE_P;
        input.fire |= key == SDL_SCANCODE_SPACE || (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT);
        if (event.type == SDL_MOUSEWHEEL) input.zoom -= 0.4f * (float)event.wheel.y;
        if (event.type == SDL_MOUSEMOTION) cursor = (BolideVec2){(float)event.motion.x, (float)event.motion.y};
    }
    input.cursor = cursor;
    input.fire |= SDL_GetKeyboardState(NULL)[SDL_SCANCODE_SPACE] || (SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK);
    input.mine = SDL_GetKeyboardState(NULL)[SDL_SCANCODE_M] || (SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_RMASK);
    input.zoom += 4 * input.seconds * axis(SDL_SCANCODE_Q, SDL_SCANCODE_MINUS, SDL_SCANCODE_E, SDL_SCANCODE_EQUALS);
    input.move.x = axis(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, SDL_SCANCODE_A, SDL_SCANCODE_LEFT);
    input.move.y = axis(SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_SCANCODE_S, SDL_SCANCODE_DOWN);
    return input;
}
