/* The bodies that a call names. */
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

/* For a const world: checks the ids, and finds out whether they are a run. */
INTERNAL swath_status select_to_read(const swath_world *world, size_t count, const swath_id *ids,
                                     bool *is_run, size_t *first_row);

/* Copying a body takes about this share of the time that a frame spends on it. */
static inline uint32_t copy_workers(const swath_world *world, size_t count) {
    return threads_for_work(&world->scratch.frame.team, count / 4);
}

#endif
