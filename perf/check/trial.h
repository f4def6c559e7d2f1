/* A scene being played, with the grid's answer to each frame, against which others are checked. */
#ifndef PERF_TRIAL_H
#define PERF_TRIAL_H

#include "check/judge.h"

/* Frames that let buffers grow and caches fill before timing starts. */
enum { WARM_UP_FRAMES = 4 };

typedef struct trial {
    scene scene;
    playback playback;
    judge judge;
    const contestant *grid;
    void *grid_state;
} trial;

trial *trial_create(scene_recipe recipe);
void trial_destroy(trial *t);

/* Makes the next frame's poses, and shows progress. */
void trial_advance(trial *t);

/* Runs the grid on this frame, once, before any check of it. Returns the seconds that it took. */
double trial_run_grid(trial *t);

/* Quits with EXIT_FAULT on a wrong answer to this frame. */
void trial_check(trial *t, const char *name, answer given, float tolerance);

#endif
