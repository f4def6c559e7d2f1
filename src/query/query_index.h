/* The tiles that queries search. They are apart from a frame's, so that no query changes what a
 * frame finds, and are built only once something asks. */
#ifndef QUERY_QUERY_INDEX_H
#define QUERY_QUERY_INDEX_H

#include "../collide/tile_cache.h"
#include "../core/lock.h"
#include "least_index.h"

/* For each table of bodies, the bulk tiles and then the recent ones. */
enum { QUERY_INDEX_SETS = 4 };

/* All zeros but for the frame context's memory is a query index that has yet to be built. */
typedef struct query_index {
    tile_cache table[2];
    box_tree trees[QUERY_INDEX_SETS];
    least_indices least[QUERY_INDEX_SETS]; /* Up to date for each tree that is built. */
    size_t waste; /* Shared: the time that trees would have saved, in records looked at. */
    frame_context frame;
    lock guard;
} query_index;

/* Where the bodies on some layers are. The bounds hold them all; it never changes a result. */
typedef struct body_extent {
    size_t entries;
    box bounds;
    double spacing;     /* A guess at how far apart most bodies are; positive. */
    item_layout shaped; /* Of the records that have a shape. */
} body_extent;

static inline const tile_set *query_index_tiles(const query_index *cache, size_t set) {
    return set % 2 ? &cache->table[set / 2].recent : &cache->table[set / 2].bulk;
}

/* Brings the tiles up to date with the kernels and threads of `like`. Several threads may
 * call it at once, and read the tiles when it has succeeded. `without_trees` gets the number of
 * entries that have no tree; the trees may be read only if that is zero. */
INTERNAL swath_status query_index_refresh(query_index *cache, const frame_context *like,
                                          const scene *bodies, size_t *without_trees);

/* Builds the trees that an up-to-date query index lacks. Several threads may call it at once. */
INTERNAL swath_status query_index_build_trees(query_index *cache, const float_mode *caller);

INTERNAL body_extent query_index_extent(const query_index *cache, uint32_t layers);

/* Lends a frame context the kernels and threads of another, but not its memory. */
static inline void frame_share_threads(frame_context *frame, const frame_context *like) {
    frame->kernels = like->kernels;
    frame->team.threads = like->team.threads;
    frame->team.user = like->team.user;
    frame->team.parallel_for = like->team.parallel_for;
}

#endif
