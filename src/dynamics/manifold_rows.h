/* The rows of contacts in which a body turns. */
#ifndef DYNAMICS_MANIFOLD_ROWS_H
#define DYNAMICS_MANIFOLD_ROWS_H

#include "solver_state.h"

/* The block must have been coloured, and the bodies placed. */
INTERNAL void fill_manifolds_of(const solving *job, block *own);

/* Adds to the pairs' impulses, and sets what they keep for the next step. */
INTERNAL void keep_manifolds_of(const solving *job, const block *own);

#endif
