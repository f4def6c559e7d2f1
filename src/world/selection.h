/* The bodies that a call names, and the copying of its columns to and from them. */
#ifndef WORLD_SELECTION_H
#define WORLD_SELECTION_H

#include "input.h"
#include "store.h"

/* A game usually lists its movers in the order in which they are stored. They are then a run of
 * rows, and columns are copied whole. */
typedef struct selection {
    const uint32_t *refs; /* NULL for a run of movers. */
    size_t first_row;
    bool has_statics;
} selection;

static inline uint32_t chosen_ref(const selection *chosen, size_t i) {
    return chosen->refs ? chosen->refs[i] : make_ref(MOVERS, chosen->first_row + i);
}

/* Checks the values, and finds the bodies. The spots last until the world's next selection. */
INTERNAL swath_status select_and_check(swath_world *world, const swath_id *ids,
                                       const input_bodies *input, selection *chosen);

/* Fails on the first id that is stale. */
INTERNAL swath_status check_ids(const swath_world *world, size_t count, const swath_id *ids);

/* A bit for each column that these values need data in. */
INTERNAL uint32_t columns_needed(const swath_world *world, const input_bodies *input);

/* Writes the values, in columns that have been reserved. It moves no body to another table. */
INTERNAL void write_bodies(swath_world *world, const input_bodies *input, const selection *chosen);

/* Fills the caller's columns, or nothing if an id is stale. */
INTERNAL swath_status read_bodies(const swath_world *world, const swath_id *ids,
                                  const input_bodies *out);

#endif
