/* Sorted tiles of a table of bodies that are kept while few of them change. A changed body is
 * marked stale in the settled tiles, and goes into a small set that alone is sorted again. */
#ifndef COLLIDE_STANDING_H
#define COLLIDE_STANDING_H

#include "scene.h"
#include "tile_set.h"

/* All zeros is a set that has yet to be built. */
typedef struct standing_set {
    tile_set settled, recent;
    bool built, recent_built;
    buffer stale;   /* A bit for each index below `index_room`. */
    buffer changed; /* The indices whose bit is set; at most `changed_room`. */
    size_t changed_count, changed_room, index_room;
    size_t spent; /* Bodies sorted into `recent` since `settled` was built. */
} standing_set;

/* Notes that a body was added, changed or removed. It needs no memory, so it cannot fail. */
INTERNAL void standing_note(standing_set *set, uint32_t index);

/* Notes that everything may have changed. */
static inline void standing_discard(standing_set *set) {
    set->built = false;
}

/* Brings the tiles up to date. After a failure it may be called again. */
INTERNAL swath_status standing_refresh(standing_set *set, workshop *shop, const scene *bodies,
                                       uint32_t table, const uint32_t classes[SWATH_LAYERS]);

/* Which bodies are settled decides the order of contacts, and so the bits of a step. A call that
 * must leave no trace remembers the set before it refreshes it, and rewinds it after. */
typedef struct standing_mark {
    bool built, recent_built;
    size_t spent;
} standing_mark;

INTERNAL standing_mark standing_remember(const standing_set *set);
INTERNAL void standing_rewind(standing_set *set, standing_mark mark);

/* Drops the pairs whose record in `settled` is stale: record a if `on_a`, or else b. */
INTERNAL void standing_drop_stale(const standing_set *set, pair_batch *pairs, bool on_a);

/* `found` gets each body on `layers` whose box overlaps one of the boxes, once for each,
 * with that box's number; `item` is its record past the header. False stops the search. */
typedef struct standing_search {
    size_t count;
    const box *boxes;
    uint32_t layers;
    bool (*found)(void *context, uint32_t box_number, const uint32_t *item);
    void *context;
    const scene *shapes; /* If not NULL, the bodies' outlines are fetched ahead of `found`. */
} standing_search;

/* The set must be up to date.  Returns false if the search was stopped. */
INTERNAL bool standing_probe(const standing_set *set, const kernels *table,
                             const standing_search *wanted, bench *at);

INTERNAL void standing_release(standing_set *set, heap *memory);

#endif
