/* Sorted tiles of a table of bodies that are kept while few of them change. A changed body is
 * marked stale in the bulk tiles, and goes into a small set that alone is sorted again. */
#ifndef COLLIDE_TILE_CACHE_H
#define COLLIDE_TILE_CACHE_H

#include "scene.h"
#include "tile_set.h"

/* All zeros is a set that has yet to be built. */
typedef struct tile_cache {
    tile_set bulk, recent;
    bool built, recent_built;
    byte_array stale;   /* A bit for each index below `index_room`. */
    word_array changed; /* The indices whose bit is set; at most `changed_room`. */
    size_t changed_count, changed_room, index_room;
    size_t spent; /* Bodies sorted into `recent` since `bulk` was built. */
} tile_cache;

/* Whether a body has changed since `bulk` was built. */
static inline bool tile_cache_is_stale(const tile_cache *set, uint32_t index) {
    ASSERT(index < set->index_room);
    return set->stale.data[index / 8] >> index % 8 & 1;
}

/* Notes that a body was added, changed or removed. It needs no memory, so it cannot fail. */
INTERNAL void tile_cache_note(tile_cache *set, uint32_t index);

/* Notes that everything may have changed. */
static inline void tile_cache_discard(tile_cache *set) {
    set->built = false;
}

/* Notes new classes. Groups that are finer than those can stay. */
INTERNAL void tile_cache_note_classes(tile_cache *set, const uint32_t classes[SWATH_LAYERS]);

/* Brings the tiles up to date. After a failure it may be called again. */
INTERNAL swath_status tile_cache_refresh(tile_cache *set, frame_context *frame, const scene *bodies,
                                         uint32_t table, const uint32_t classes[SWATH_LAYERS]);

/* Drops the pairs whose record in `bulk` is stale: record a if `on_a`, or else b. */
INTERNAL void tile_cache_drop_stale(const tile_cache *set, pair_batch *pairs, bool on_a);

/* `found` gets each body on `layers` whose box overlaps one of the boxes, once for each,
 * with that box's number; `item` is its record past the header. False stops the search. */
typedef struct tile_cache_search {
    size_t count;
    const box *boxes;
    uint32_t layers;
    bool (*found)(void *context, uint32_t box_number, const uint32_t *item);
    void *context;
    const scene *shapes; /* If not NULL, the bodies' outlines are fetched ahead of `found`. */
} tile_cache_search;

/* The set must be up to date. Returns false if the search was stopped. */
INTERNAL bool tile_cache_probe(const tile_cache *set, const kernels *table,
                               const tile_cache_search *wanted, worker_scratch *own);

#endif
