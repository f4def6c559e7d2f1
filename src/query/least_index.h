/* The lowest body index under each node of a tree. Ties between hits go to the lower index, so a
 * search that has enough hits can pass over most of the nodes that tie with them. */
#ifndef QUERY_LEAST_INDEX_H
#define QUERY_LEAST_INDEX_H

#include "../collide/tile_cache.h"
#include "tree.h"

typedef struct least_indices {
    word_array of_node; /* Stale bodies do not count, and a node with no others has NO_BODY. */
    word_array parent;  /* Of each node. A root is its own. */
    word_array leaf;    /* Of each index in the bulk tiles; zero for the others. */
    size_t changes_seen;
} least_indices;

/* `tiles` is one of the cache's two sets, and `tree` is built over it. */
INTERNAL swath_status least_indices_build(least_indices *least, heap *memory, const box_tree *tree,
                                          const tile_cache *cache, const tile_set *tiles);

/* Takes out the bodies that have gone stale in the bulk tiles since it was last called. Otherwise
 * every search would visit the lowest of them in vain. */
INTERNAL void least_indices_update(least_indices *least, const box_tree *tree,
                                   const tile_cache *cache);

#endif
