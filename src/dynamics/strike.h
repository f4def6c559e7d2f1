/* A blow of the continuous pass: what it does to two bodies, and to their paths. */
#ifndef DYNAMICS_STRIKE_H
#define DYNAMICS_STRIKE_H

#include "encounter_queue.h"
#include "levers.h"
#include "path.h"

typedef struct strike_effect {
    double impulse, depth;
    /* The changes in the paths. They are more than those in the velocities where pushes or a turn
     * that no contact can slow close the paths too. */
    pair_rates rates;
    vec3 pivot[2];
} strike_effect;

/* Changes the velocities. `yields` is how readily each path gives way. */
INTERNAL strike_effect strike(const step_context *step, const encounter *met, const path ways[2],
                              const double yields[2]);

#endif
