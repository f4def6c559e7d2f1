/* A scene's frames, as the arrays that a game would hold. Making them is never timed. */
#ifndef PERF_PLAYBACK_H
#define PERF_PLAYBACK_H

#include "scenes/scenes.h"

typedef struct playback {
    const struct scene *scene;
    int frame;
    /* The movers' poses, twice: each contestant reads the layout that suits it. */
    scene_pose *poses;
    float *x, *y, *angle;
    /* The movers that are removed and added anew before this frame, in rising order. */
    uint32_t reborn_count, *reborn;
    float *reborn_radius;
} playback;

/* Starts before frame 1. */
playback playback_create(const scene *s);
void playback_advance(playback *p);
void playback_destroy(playback *p);

#endif
