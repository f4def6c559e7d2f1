/* Pairs of bodies as sorted keys, for comparing one frame's pairs with the last's. */
#ifndef DYNAMICS_PAIR_SET_H
#define DYNAMICS_PAIR_SET_H

#include "../collide/frame_context.h"

enum { KEY_BITS = TAG_LAYER_SHIFT - TAG_INDEX_SHIFT };

typedef struct pair_set {
    buffer entries; /* Of `keyed`. */
    size_t count;
} pair_set;

/* Sorts by layer pair, then by a, then by b. */
static inline uint64_t pair_key(uint32_t slot, uint32_t a, uint32_t b) {
    return ((uint64_t)slot << KEY_BITS | a) << KEY_BITS | b;
}

static inline uint32_t key_layers(uint64_t key) {
    return (uint32_t)(key >> 2 * KEY_BITS);
}

static inline uint32_t key_a(uint64_t key) {
    return (uint32_t)(key >> KEY_BITS) & ((1u << KEY_BITS) - 1);
}

static inline uint32_t key_b(uint64_t key) {
    return (uint32_t)key & ((1u << KEY_BITS) - 1);
}

static inline keyed *pair_entries(const pair_set *set) {
    return set->entries.data;
}

static inline swath_status pair_set_reset(pair_set *set, heap *memory, size_t room) {
    set->count = 0;
    return buffer_reserve(memory, &set->entries, room, sizeof(keyed));
}

static inline void pair_set_append(pair_set *set, uint64_t key, uint32_t value) {
    pair_entries(set)[set->count++] = (keyed){.key = key, .value = value};
}

#endif
