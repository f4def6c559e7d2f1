/* Orders one band's contacts into rows, so that neighbours can share a vector. */
#ifndef DYNAMICS_COLOURS_H
#define DYNAMICS_COLOURS_H

#include "solver.h"

/* A body is marked by its own band, by the band before it, and by the wide one. */
enum { MARKS_A_BODY = 3 };

/* Fills in the band's `colour_start` and `contact`, and links each body's wall rows into a ring.
 * The marks must be zero. Bands may be coloured at the same time. */
INTERNAL void colour_band(const solving *job, uint32_t band);

#endif
