/* Turns one block's pairs into the solver's rows. */
#ifndef DYNAMICS_ROWS_H
#define DYNAMICS_ROWS_H

#include "solver_state.h"

/* The block must have been coloured, and the bodies that it reaches described. */
INTERNAL void fill_block(const solving *job, block *own);

#endif
