/* A bounding-box tree over the records of a tile set. Tiles make a search pay for the space that it
 * covers, empty or not; a tree does not, but takes ten times as long to build. */
#ifndef QUERY_TREE_H
#define QUERY_TREE_H

#include "../collide/tile_set.h"

enum { TREE_LEAF = 16, TREE_DEPTH = 80 };

typedef struct tree_entry {
    float centre[MAX_AXES];
    uint32_t record;
} tree_entry;

/* A leaf has `count` entries from `first` on. Otherwise `count` is zero, and its children are the
 * nodes `first` and `first + 1`. */
typedef struct tree_node {
    box bounds;
    uint32_t first, count;
} tree_node;

/* Node g is the root of group g. */
typedef struct box_tree {
    ARRAY(tree_node) nodes;
    ARRAY(tree_entry) entries;
    size_t node_count;
    bool built;
} box_tree;

INTERNAL swath_status tree_build(box_tree *tree, heap *memory, const tile_set *tiles);

INTERNAL void widen_bounds(box *all, const box *some);

#endif
