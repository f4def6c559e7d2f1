/* A world's frames, and the settings of its steps. */
#ifndef WORLD_FRAME_H
#define WORLD_FRAME_H

#include "state.h"

typedef struct frame_plan {
    stopwatch watch;
    list *contacts;
    frame_pairs pairs;
} frame_plan;

/* Works a frame out in scratch memory, and changes no result. Of the state it changes only what
 * undo_waking restores, which must follow unless the frame is committed. `dt` is NULL for one that
 * only detects. */
INTERNAL swath_status plan_frame(swath_world *world, const float *dt, frame_plan *plan);

/* As swath_set_physics, within a call that has entered the world. */
INTERNAL swath_status set_physics(swath_world *world, const swath_physics *input);

#endif
