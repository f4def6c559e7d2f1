/* A balanced tree of boxes over a hull's corners or normals. Its shape follows from the count of
 * items alone, so it holds no links. */
#ifndef GEOMETRY_HULL_TREE_H
#define GEOMETRY_HULL_TREE_H

#include "../core/internal.h"
#include "vec3.h"

/* The depth is enough for as many items as 16 bits can number. */
enum { HULL_TREE_LEAF = 8, HULL_TREE_DEPTH = 16 };

typedef struct box3 {
    vec3 low, high;
} box3;

typedef struct hull_tree {
    const box3 *boxes; /* By node. The root is 1, and the children of n are 2n and 2n + 1. */
    const uint16_t *items;
} hull_tree;

/* It holds `items` from `first` up to `end`. */
typedef struct box_node {
    uint32_t number, first, end;
} box_node;

static inline box_node box_node_root(uint32_t count) {
    return (box_node){1, 0, count};
}

static inline bool box_node_is_leaf(box_node node) {
    return node.end - node.first <= HULL_TREE_LEAF;
}

static inline box_node box_node_child(box_node node, bool second) {
    const uint32_t middle = (node.first + node.end) / 2;
    return (box_node){2 * node.number + second, second ? middle : node.first,
                      second ? node.end : middle};
}

/* Rounding keeps order, so vec3_dot gives no more for any point in the box. */
static inline double box3_reach(const box3 *region, vec3 direction) {
    const vec3 low = {region->low.x * direction.x, region->low.y * direction.y,
                      region->low.z * direction.z},
               high = {region->high.x * direction.x, region->high.y * direction.y,
                       region->high.z * direction.z},
               most = vec3_max(low, high);
    return most.x + most.y + most.z;
}

INTERNAL size_t hull_tree_bytes(uint32_t count);

/* Builds a tree in `memory`, of hull_tree_bytes, over the boxes of `count` > 0 items. */
INTERNAL hull_tree hull_tree_build(void *memory, uint32_t count, const box3 *of_item);

/* The number of a point that lies farthest in a direction, given the tree of those points. */
INTERNAL uint32_t hull_tree_farthest(const hull_tree *tree, uint32_t count, const vec3 *points,
                                     vec3 direction);

#endif
