#include "program.h"

#include <inttypes.h>
#include <time.h>

static double now(void) {
#ifdef _WIN32
    return (double)clock() / CLOCKS_PER_SEC; /* Wall time there. MinGW lacks timespec_get. */
#else
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
#endif
}

typedef struct run {
    const program *about;
    void *game;
    canvas *view;
    uint32_t frames;
    double seconds; /* In ticks alone: drawing is not counted. */
} run;

static void tick(run *r, const input *human) {
    double start = now();
    r->about->tick(r->game, human);
    r->seconds += now() - start;
    r->frames++;
}

static void play_in_window(run *r, uint32_t frames) {
#ifdef HAVE_SDL2
    window *w = open_window(r->about->name, r->about->tick_rate);
    input human = {0};
    do {
        tick(r, &human);
        r->about->draw(r->game, r->view);
    } while (r->frames < frames && update_window(w, r->view, &human));
    close_window(w);
#else
    (void)frames;
    quit(r->about->name, "--window needs SDL2, which this build did not find");
#endif
}

int run_program(const program *about, int argc, char **argv) {
    options chosen = read_options(about, argc, argv);
#ifndef HAVE_PNG
    if (chosen.picture) quit(about->name, "--picture needs libpng, which this build did not find");
#endif
    run r = {.about = about, .game = about->create(&chosen), .view = zeroed(1, sizeof(canvas))};
    r.view->zoom = (float)chosen.zoom / 100;
    if (chosen.window)
        play_in_window(&r, chosen.frames);
    else
        while (r.frames < chosen.frames) tick(&r, NULL);

    printf("frames: %u\n", r.frames);
    about->report(r.game, r.frames);
    printf("time a frame: %.2f ms\n", 1000 * r.seconds / r.frames);
    printf("hash: %016" PRIx64 "\n", about->hash(r.game));
#ifdef HAVE_PNG
    if (chosen.picture) {
        about->draw(r.game, r.view);
        write_picture(r.view, chosen.picture);
        printf("picture: %s\n", chosen.picture);
    }
#endif
    about->destroy(r.game);
    free(r.view);
    if (fflush(stdout) != 0 || ferror(stdout)) quit(about->name, "cannot write the report");
    return 0;
}
