/* Which bodies are parts of which. A whole is a root, which has no parent, with all the parts under
 * it. Bodies are named by index. */
#ifndef COLLIDE_PART_TABLE_H
#define COLLIDE_PART_TABLE_H

#include "../../kernels/body_data.h"
#include "../core/heap.h"

#define NO_BODY UINT32_MAX

/* A body that has a parent or parts. */
typedef struct part_node {
    uint32_t index, parent, root;
    uint32_t first_part;
    uint32_t next, previous; /* The parts of one parent are a ring, in the order of attaching. */
    uint32_t own_motion;     /* The one that it has once detached. */
    float offset[MAX_AXES];  /* In the parent's frame. */
    float rotation[4];       /* There too: an angle in 2D, a quaternion in 3D. */

    /* Derived from the bodies' columns. */
    uint32_t pivot;       /* It turns about this body: itself, or the nearest above that spins. */
    float spin[MAX_AXES]; /* Its own, and those of all above it. */
    /* Valid during a step. */
    float drift[MAX_AXES]; /* How much further than the root its pivot travels. */
    float mass, size;      /* Of a root: the whole's mass, and its least size that is not zero. */

    uint32_t proposed; /* Within a call: the parent that it is to have. */
    uint32_t mark;     /* Zero between calls. */
} part_node;

typedef struct part_table {
    size_t count;
    ARRAY(part_node) nodes; /* In no order that a result may depend on. */
    word_array numbers;     /* By index: one more than its node's number, or zero. */
    /* The roots of wholes that have a mover. It, `mass` and `size` are valid if `is_measured`. */
    word_array moving;
    size_t moving_count;
    bool is_measured;
} part_table;

/* NULL for a body that is alone. */
static inline part_node *part_find(const part_table *parts, uint32_t index) {
    const uint32_t link = index < ARRAY_ROOM(&parts->numbers) ? parts->numbers.data[index] : 0;
    return link ? &parts->nodes.data[link - 1] : NULL;
}

/* For a body that has a node. */
static inline part_node *part_at(const part_table *parts, uint32_t index) {
    ASSERT(part_find(parts, index));
    return &parts->nodes.data[parts->numbers.data[index] - 1];
}

static inline uint32_t part_root(const part_table *parts, uint32_t index) {
    const part_node *node = part_find(parts, index);
    return node ? node->root : index;
}

static inline bool of_one_whole(const part_table *parts, uint32_t a, uint32_t b) {
    return a == b || (parts->count && part_root(parts, a) == part_root(parts, b));
}

/* Walks `top` and all under it, each before its parts. NULL at the end. */
INTERNAL part_node *part_after(const part_table *parts, const part_node *top,
                               const part_node *node);

/* Walks a whole from its root, which may be a body that is alone. NO_BODY at the end. */
INTERNAL uint32_t next_in_whole(const part_table *parts, uint32_t index);

/* Makes room for `more` nodes, of bodies below `index_limit`. */
INTERNAL swath_status part_reserve(part_table *parts, heap *memory, size_t more,
                                   size_t index_limit);

/* Gives a body a node, unless it has one. */
INTERNAL part_node *part_open(part_table *parts, uint32_t index);

/* Takes away the node of a body that has neither parent nor parts, which moves another node. */
INTERNAL void part_close_if_alone(part_table *parts, uint32_t index);

/* These two leave `root` to the caller. */
INTERNAL void part_link(part_table *parts, part_node *part, part_node *parent);
INTERNAL void part_unlink(part_table *parts, part_node *part);

#endif
