/* Rows, indices and ids of bodies. Nothing here checks input; only the reserving can fail. */
#ifndef WORLD_STORE_H
#define WORLD_STORE_H

#include "state.h"

/* NO_REF for an id that is stale. */
static inline uint32_t find_ref(const body_place *places, size_t index_limit, swath_id id) {
    if (SWATH_INDEX(id) >= index_limit) return NO_REF;
    return places[SWATH_INDEX(id)].generation == id >> 32 ? places[SWATH_INDEX(id)].ref : NO_REF;
}

static inline uint32_t store_find(const scene *bodies, swath_id id) {
    return find_ref(bodies->places.data, bodies->index_limit, id);
}

/* Starts fetching what store_find will read. */
static inline void store_prefetch_place(const scene *bodies, swath_id id) {
    if (SWATH_INDEX(id) < bodies->index_limit) PREFETCH(bodies->places.data + SWATH_INDEX(id));
}

static inline swath_id store_id(const scene *bodies, uint32_t ref) {
    return ((const swath_id *)bodies->table[ref_table(ref)].ids.data)[ref_row(ref)];
}

/* Gives data to `columns` too, and makes room in each table for `more` rows. */
INTERNAL swath_status store_reserve_rows(swath_world *world, column_mask columns,
                                         const size_t more[TABLE_COUNT]);
INTERNAL swath_status store_reserve_indices(swath_world *world, size_t count);
INTERNAL swath_status store_reserve_removals(swath_world *world, size_t count);

/* Appends bodies with default values. */
INTERNAL void store_append(swath_world *world, uint32_t table, size_t count);
/* Skips ids that are stale, as one that comes twice is. */
INTERNAL void store_remove(swath_world *world, size_t count, const swath_id *ids);

/* Moves a body to the end of the other table, which must have room. */
INTERNAL void store_transfer(swath_world *world, uint32_t ref, uint32_t table);
/* Undoes the last transfer to `table`, of the body that was at `ref`. */
INTERNAL void store_transfer_back(swath_world *world, uint32_t table, uint32_t ref);

/* It may move the body to another table. */
INTERNAL void store_set_motion(swath_world *world, uint32_t ref, uint32_t motion);
INTERNAL void store_set_layer(swath_world *world, uint32_t ref, uint32_t layer);
INTERNAL void store_set_shape(swath_world *world, uint32_t ref, uint32_t word);

/* Tells whatever keeps sorted tiles of this body that they are out of date. */
INTERNAL void store_note_change(swath_world *world, uint32_t ref);

/* Tells the sleepers that a body has a new value, or is being removed. */
INTERNAL void store_disturb(swath_world *world, uint32_t ref);

/* Wakes a body's island if it sleeps, and makes it wait for sleep anew. Its ref stays the same: a
 * sleeper is among the statics until the next frame. */
INTERNAL void wake_body(swath_world *world, uint32_t index);

/* A frame has succeeded. */
INTERNAL void store_age_indices(swath_world *world);

#endif
