/* Turns one band's contacts into the solver's rows. */
#ifndef DYNAMICS_CONSTRAINTS_H
#define DYNAMICS_CONSTRAINTS_H

#include "solver.h"

/* The band must have been coloured. Bands may be filled at the same time. */
INTERNAL void fill_band(const solving *job, uint32_t band);

#endif
