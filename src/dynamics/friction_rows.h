/* Friction between bodies that do not turn: further columns of the lean rows. */
#ifndef DYNAMICS_FRICTION_ROWS_H
#define DYNAMICS_FRICTION_ROWS_H

#include "solver_state.h"

/* The rest of the rows must have been filled. Sets `has_friction`. */
INTERNAL void fill_friction(const solving *job, block *own);

/* Sets the pairs' extras, for the next step. */
INTERNAL void keep_friction(const solving *job, const block *own);

#endif
