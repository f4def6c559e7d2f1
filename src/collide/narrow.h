/* The narrow phase: from a batch of candidates to a batch of contacts. */
#ifndef COLLIDE_NARROW_H
#define COLLIDE_NARROW_H

#include "search.h"

/* Tests `own->pairs`, and leaves those that touch, or are within the margin of grown boxes, in
 * `own->contacts`. */
INTERNAL void narrow_phase(const kernels *table, const scene *bodies, worker_scratch *own,
                           const pair_origin *origin);

#endif
