/* The phases that a step adds to a frame. */
#ifndef DYNAMICS_STEP_H
#define DYNAMICS_STEP_H

#include "../collide/detect.h"
#include "solver.h"
#include "swept.h"

enum { DEFAULT_ITERATIONS = 12, MOST_ITERATIONS = 1000 };

typedef struct stepper {
    physics settings;
    motion moves;
    solver contacts;
    buffer sunk;
    sweeper fast;
} stepper;

/* Works out a step from the contacts that `finder` has just found, and changes no body. */
INTERNAL swath_status plan_step(stepper *state, frame_context *frame, const scene *bodies,
                                const detector *finder, const list *contacts, float dt,
                                stopwatch *watch);

/* A frame has succeeded. If it was a step, this moves the bodies. */
INTERNAL void stepper_commit(stepper *state, scene *bodies, bool stepped);

INTERNAL void stepper_release(stepper *state, heap *memory);

#endif
