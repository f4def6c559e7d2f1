/* What makes a game a program: flags, the loop, a report, a picture and a window. */
#ifndef EXAMPLES_PROGRAM_H
#define EXAMPLES_PROGRAM_H

#include "canvas.h"

typedef struct options {
    uint32_t bodies, players, frames, threads, seed, zoom;
    const char *picture;
    bool window;
} options;

typedef struct input {
    vec move;    /* Arrow keys or WASD: -1, 0 or 1 each way. */
    vec pointer; /* From the middle of the window, in half heights; y points up. */
    bool split, eject;
} input;

typedef struct program {
    const char *name;
    const char *bodies_are; /* For the usage text. */
    options defaults;       /* Without `players` there is no such flag. */
    uint32_t tick_rate;
    void *(*create)(const options *chosen);
    void (*destroy)(void *game);
    void (*tick)(void *game, const input *human); /* With NULL, a bot plays. */
    void (*draw)(const void *game, canvas *to);
    void (*report)(const void *game, double frames); /* Prints lines of "name: value". */
    uint64_t (*hash)(const void *game);
} program;

int run_program(const program *about, int argc, char **argv);

/* options.c. Exits with 2 on bad usage, and with 0 after --help. */
options read_options(const program *about, int argc, char **argv);

/* picture.c. Built only with libpng. */
void write_picture(const canvas *from, const char *path);

/* window.c. Built only with SDL2. */
typedef struct window window;
window *open_window(const char *title, uint32_t tick_rate);
void close_window(window *w);
/* Shows the canvas, waits for the next tick, and reads the keys. False once the player quits. */
bool update_window(window *w, canvas *view, input *human);

#endif
