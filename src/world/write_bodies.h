/* Copies a call's columns into the bodies that it names. */
#ifndef WORLD_WRITE_BODIES_H
#define WORLD_WRITE_BODIES_H

#include "selection.h"

/* A bit for each column that these values need data in. */
INTERNAL column_mask columns_needed(const swath_world *world, const input_bodies *input);

/* Writes the values, in columns that have been reserved. It moves no body to another table. */
INTERNAL void write_bodies(swath_world *world, const input_bodies *input, const selection *chosen);

#endif
