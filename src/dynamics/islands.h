/* Islands: the sets of dynamic bodies that pairs join. A wall joins nothing, so what happens in one
 * island never depends on another that is far away. */
#ifndef DYNAMICS_ISLANDS_H
#define DYNAMICS_ISLANDS_H

#include "step_context.h"

#define NO_ISLAND UINT32_MAX

/* Ranks that push each other are solved one after another, to this depth. */
enum { ISLAND_LEVELS = 8 };

/* What the solver knows of a body, by index. */
typedef struct body_node {
    union {
        uint32_t parent; /* While islands are found. */
        uint32_t block;
    };
    union {
        uint32_t island; /* Of a root. */
        uint32_t slot;
    };
} body_node;

typedef struct island {
    uint32_t bodies, level; /* Whatever pushes it has a lower level. */
    uint32_t block, number; /* Its first block, and its number among that one's islands. */
} island;

typedef struct island_set {
    ARRAY(body_node) nodes;
    ARRAY(island) islands;
    word_array of_row; /* NO_ISLAND for a mover that has no pair to solve. */
    word_array ranks;  /* By index, if bodies have any. */
    word_array walls;  /* The pairs that have one. */
    size_t count, wall_count;
} island_set;

/* Also gives each pair its role. */
INTERNAL swath_status find_islands(island_set *set, const step_context *step);

/* The index of the body that a wall touches, of the one that it so moves, and of the one that moves
 * the wall. */
static inline uint32_t pushed_body(const step_context *step, size_t pair) {
    return list_words(step->pairs,
                      step->roles[pair] & ROLE_WALL_IS_B ? CONTACT_A : CONTACT_B)[pair];
}

static inline uint32_t pushed_root(const step_context *step, size_t pair) {
    return step->solved[!(step->roles[pair] & ROLE_WALL_IS_B)][pair];
}

static inline uint32_t wall_root(const step_context *step, size_t pair) {
    return step->solved[(step->roles[pair] & ROLE_WALL_IS_B) != 0][pair];
}

#endif
