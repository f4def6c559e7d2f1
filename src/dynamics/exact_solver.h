/* Passes take about as long as a light body's mass goes into a heavy one's to carry a load through
 * it, and the square of a chain's length to go down it. Small islands of these kinds are finished
 * by conjugate gradients in double precision, which neither slows. */
#ifndef DYNAMICS_EXACT_SOLVER_H
#define DYNAMICS_EXACT_SOLVER_H

#include "solver_state.h"

/* For a batch that has had its passes, and no push yet. */
INTERNAL void solve_hard_islands(const solving *job, const block *own);

#endif
