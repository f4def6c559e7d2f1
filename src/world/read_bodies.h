/* Copies bodies into a call's columns. */
#ifndef WORLD_READ_BODIES_H
#define WORLD_READ_BODIES_H

#include "input.h"

/* Fills the caller's columns, or nothing if an id is stale. */
INTERNAL swath_status read_bodies(const swath_world *world, const swath_id *ids,
                                  const input_bodies *out);

#endif
