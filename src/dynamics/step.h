/* The phases that a step adds to a frame. */
#ifndef DYNAMICS_STEP_H
#define DYNAMICS_STEP_H

#include "../collide/detect.h"
#include "events.h"
#include "solver.h"
#include "swept.h"

enum { DEFAULT_ITERATIONS = 12, MOST_ITERATIONS = 1000 };

typedef struct stepper {
    motion moves;
    solver contacts;
    buffer sunk;
    sweeper fast;
} stepper;

/* Works out a step from the contacts that were just found, and changes no body. */
INTERNAL swath_status plan_step(stepper *state, const frame_inputs *in, const physics *settings,
                                float dt, frame_pairs *pairs);

#endif
