/* Keeps apart the bodies that touch or are about to, by changing their velocities and their travel.
 */
#ifndef DYNAMICS_SOLVER_H
#define DYNAMICS_SOLVER_H

#include "solver_state.h"

/* Also adds to `impulses`, and sets `kept` for the next step. */
INTERNAL swath_status solve_islands(solver *state, const step_context *step, island_set *islands);

#endif
