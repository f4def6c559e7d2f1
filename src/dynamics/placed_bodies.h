/* Tells which rows are wide, and gathers what those need of their bodies. */
#ifndef DYNAMICS_PLACED_BODIES_H
#define DYNAMICS_PLACED_BODIES_H

#include "solver_state.h"

/* Sets the plan's `kinds`, and `frictions`, `slot_axes` and `any_friction`. */
INTERNAL swath_status classify_constraints(solving *job);

/* Fills in `placed`, with the velocities as they are now. */
INTERNAL void place_bodies(const solving *job);

/* Whether gravity or steering, and not a velocity that is set outright, is what presses it on. */
INTERNAL bool is_forced(const step_context *step, uint32_t ref);

#endif
