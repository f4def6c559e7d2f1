/* The narrow phase: from a batch of candidates to a batch of contacts. */
#ifndef COLLIDE_NARROW_H
#define COLLIDE_NARROW_H

#include "search.h"

/* Tests `at->pairs`, and leaves those that touch in `at->touches`. */
INTERNAL void narrow_phase(const kernels *table, const scene *bodies, bench *at,
                           const pair_origin *origin);

#endif
