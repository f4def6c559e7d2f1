/* Chooses the pairs that the solver gets, and what each starts from. */
#ifndef DYNAMICS_NEAR_PAIRS_H
#define DYNAMICS_NEAR_PAIRS_H

#include "step_context.h"

/* Sets `kept` and clears `impulses`. A pair that is apart may get another normal and gap. */
INTERNAL void recall_pairs(step_context *step);

#endif
