#include "program.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

struct window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    double period, due; /* Milliseconds. */
};

window *open_window(const char *title, uint32_t tick_rate) {
    window *w = zeroed(1, sizeof *w);
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(CANVAS_WIDTH, CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE, &w->frame,
                                    &w->renderer))
        quit("cannot open a window", SDL_GetError());
    /* Without a display SDL falls back on a window that nobody could see, or close. */
    if (!strcmp(SDL_GetCurrentVideoDriver(), "offscreen") && !SDL_getenv("SDL_VIDEODRIVER"))
        quit("cannot open a window", "there is no display");
    w->texture = SDL_CreateTexture(w->renderer, SDL_PIXELFORMAT_RGB24, SDL_TEXTUREACCESS_STREAMING,
                                   CANVAS_WIDTH, CANVAS_HEIGHT);
    if (!w->texture) quit("cannot open a window", SDL_GetError());
    SDL_SetWindowTitle(w->frame, title);
    SDL_RenderSetLogicalSize(w->renderer, CANVAS_WIDTH, CANVAS_HEIGHT);
    w->period = 1000.0 / tick_rate;
    return w;
}

void close_window(window *w) {
    SDL_DestroyRenderer(w->renderer);
    SDL_DestroyWindow(w->frame);
    SDL_Quit();
    free(w);
}

static float held(SDL_Scancode key, SDL_Scancode other_key) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return keys[key] || keys[other_key] ? 1.0f : 0.0f;
}

static bool read_input(canvas *view, input *human) {
    human->split = human->eject = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
        if (key == SDLK_SPACE && !event.key.repeat) human->split = true;
        if (key == SDLK_e) human->eject = true;
        if (event.type == SDL_MOUSEWHEEL)
            view->zoom = clamped(view->zoom * powf(1.2f, (float)event.wheel.y), 0.05f, 10);
        if (event.type == SDL_MOUSEMOTION) {
            vec offset = {(float)event.motion.x - CANVAS_WIDTH / 2.0f,
                          CANVAS_HEIGHT / 2.0f - (float)event.motion.y};
            human->pointer = scaled(offset, 2.0f / CANVAS_HEIGHT);
        }
    }
    human->move.x =
        held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
    human->move.y = held(SDL_SCANCODE_UP, SDL_SCANCODE_W) - held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S);
    return true;
}

bool update_window(window *w, canvas *view, input *human) {
    SDL_UpdateTexture(w->texture, NULL, view->rgb, (int)sizeof view->rgb[0]);
    SDL_RenderClear(w->renderer);
    SDL_RenderCopy(w->renderer, w->texture, NULL, NULL);
    SDL_RenderPresent(w->renderer);

    /* A machine that cannot keep up plays slowly, and does not try to catch up. */
    double time = SDL_GetTicks();
    if (w->due > time) SDL_Delay((Uint32)(w->due - time));
    w->due = (w->due > time ? w->due : time) + w->period;
    return read_input(view, human);
}
