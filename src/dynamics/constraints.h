/* Turns one band's contacts into the solver's rows. */
#ifndef DYNAMICS_CONSTRAINTS_H
#define DYNAMICS_CONSTRAINTS_H

#include "solver.h"

/* A body is marked by its own band, by the band before it, and by the wide one. */
enum { MARKS_A_BODY = 3 };

/* The marks must be zero. Bands may be prepared at the same time. */
INTERNAL void prepare_band(const solving *job, uint32_t band);

/* A vector of padding parts one band's rows from the next's. */
static inline size_t band_first_row(const band_plan *plan, uint32_t band) {
    return plan->contacts.start[band] + (size_t)band * 2 * BLOCK;
}

#endif
