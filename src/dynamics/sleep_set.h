/* The islands that sleep. A sleeper is a dynamic body in the table of statics, so it has kept tiles
 * and no pairs with its like. A call only marks an island as woken, which cannot fail; the next
 * frame moves its bodies. */
#ifndef DYNAMICS_SLEEP_SET_H
#define DYNAMICS_SLEEP_SET_H

#include "../collide/scene.h"
#include "pair_table.h"

/* The two in the middle occur only within a frame. */
typedef enum island_stage { ISLAND_KEPT, ISLAND_DUE, ISLAND_MOVED, ISLAND_GONE } island_stage;

typedef struct sleeping_island {
    size_t first_member, first_pair;
    uint32_t member_count, pair_count;
    island_stage stage;
    bool is_woken; /* By a call. */
} sleeping_island;

/* A pair within an island, or between one of its bodies and a wall. */
typedef struct sleeping_pair {
    pair_entry entry;
    pair_extras extras;
} sleeping_pair;

typedef struct sleep_node {
    uint32_t island;  /* One more than its number, or zero. */
    bool has_changed; /* It is in `changed`. */
    bool may_support; /* False if no sleeping pair has it for a wall. No result depends on it. */
} sleep_node;

typedef struct sleep_set {
    /* In the order of falling asleep. Those that are gone stay until the set is compacted. */
    ARRAY(sleeping_island) islands;
    word_array members; /* One that has left a woken island stays listed. */
    ARRAY(sleeping_pair) pairs;
    size_t island_count, member_count, pair_count;
    size_t gone;     /* The members and pairs of islands that are gone. */
    size_t sleepers; /* Between frames: the dynamic bodies in the table of statics... */
    size_t asleep;   /* ...and those of them whose island is not woken. */
    bool has_woken;  /* Some island is. */
    /* While any is asleep, these two have room for every index. */
    ARRAY(sleep_node) nodes;
    word_array changed; /* The walls that were added, changed or removed since the last frame. */
    size_t changed_count;
} sleep_set;

/* NULL for a body that is in none. */
static inline sleeping_island *island_of_sleeper(const sleep_set *set, uint32_t index) {
    const uint32_t link = index < ARRAY_ROOM(&set->nodes) ? set->nodes.data[index].island : 0;
    return link ? &set->islands.data[link - 1] : NULL;
}

static inline bool is_asleep(const sleep_set *set, uint32_t index) {
    const sleeping_island *own = island_of_sleeper(set, index);
    return own && !own->is_woken;
}

/* Its k-th member, or NO_BODY if that has left. */
static inline uint32_t island_member(const sleep_set *set, const sleeping_island *of, size_t k) {
    const uint32_t index = set->members.data[of->first_member + k];
    return island_of_sleeper(set, index) == of ? index : NO_BODY;
}

INTERNAL swath_status sleep_reserve_indices(sleep_set *set, heap *memory, size_t index_limit);
/* Makes room for so many more of each. */
INTERNAL swath_status sleep_reserve(sleep_set *set, heap *memory, size_t islands, size_t members,
                                    size_t pairs);

INTERNAL void sleep_clear(sleep_set *set);

/* Does nothing for a body that does not sleep. */
INTERNAL void sleep_wake(sleep_set *set, uint32_t index);
INTERNAL void sleep_wake_layers(sleep_set *set, const scene *bodies, uint32_t layers);

/* For a body that is changing. It wakes, or else it counts as a changed wall, with its parts. */
INTERNAL void sleep_disturb(sleep_set *set, const scene *bodies, uint32_t index);

/* For a sleeper that is removed, or is no longer dynamic. */
INTERNAL void sleep_leave(sleep_set *set, uint32_t index);

/* For an island whose bodies are movers again. */
INTERNAL void sleep_drop(sleep_set *set, sleeping_island *moved);

/* Closes the gaps of the islands that are gone, and keeps the order of the rest. */
INTERNAL void sleep_compact(sleep_set *set);

#endif
