/* The tiles that queries search. They are apart from a frame's, so that no query changes what a
 * frame finds, and are built only once something asks. */
#ifndef QUERY_QUERY_INDEX_H
#define QUERY_QUERY_INDEX_H

#include "../collide/tile_cache.h"
#include "../core/lock.h"
#include "tree.h"

/* For each table of bodies, the bulk tiles and then the recent ones. */
enum { QUERY_INDEX_SETS = 4 };

/* All zeros but for the frame context's memory is an query index that has yet to be built. */
typedef struct query_index {
    tile_cache table[2];
    box_tree trees[QUERY_INDEX_SETS];
    size_t waste; /* Shared: the time that trees would have saved, in records looked at. */
    frame_context frame;
    lock guard;
} query_index;

/* The lie of the land on some layers. It only steers a search, and holds every body there. */
typedef struct body_extent {
    size_t entries;
    box bounds;
    double spacing;     /* A guess at how far apart most bodies are; positive. */
    item_layout shaped; /* Of the records that have a shape. */
} body_extent;

static inline const tile_set *query_index_tiles(const query_index *map, size_t set) {
    return set % 2 ? &map->table[set / 2].recent : &map->table[set / 2].bulk;
}

/* Brings the tiles up to date with the kernels and threads of `like`. Several threads may
 * call it at once, and read the tiles when it has succeeded. `treeless` gets the number of entries
 * that have no tree; the trees may be read only if that is zero. */
INTERNAL swath_status query_index_refresh(query_index *map, const frame_context *like,
                                          const scene *bodies, size_t *treeless);

/* Builds the trees that an up-to-date query index lacks. Several threads may call it at once. */
INTERNAL swath_status query_index_plant(query_index *map, const float_mode *caller);

INTERNAL body_extent query_index_survey(const query_index *map, uint32_t layers);

/* Lends a frame context the kernels and threads of another, but not its memory. */
static inline void frame_share_threads(frame_context *frame, const frame_context *like) {
    frame->kernels = like->kernels;
    frame->team.threads = like->team.threads;
    frame->team.user = like->team.user;
    frame->team.parallel_for = like->team.parallel_for;
}

#endif
