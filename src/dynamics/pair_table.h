/* All that one frame remembers of a pair for the next. Pairs are named by index: each frame drops
 * those of removed bodies, and an index is not handed out again before one has. */
#ifndef DYNAMICS_PAIR_TABLE_H
#define DYNAMICS_PAIR_TABLE_H

#include "../../kernels/solver/solver_data.h"
#include "../core/heap.h"

#include <swath/base.h>

enum {
    PAIR_LAYERS = SWATH_LAYERS * SWATH_LAYERS - 1, /* A mask: its layer pair, if open. */
    PAIR_OPEN = PAIR_LAYERS + 1, /* It has had a begin event, and no end event yet. */
    PAIR_MET = PAIR_OPEN << 1    /* It is swept, and touched during the last step. */
};

typedef struct pair_entry {
    uint32_t a, b, flags;
    float impulse; /* Where the solver starts from. Never negative. */
    float radii;   /* If it met: their sum then, which tells shrinking from parting. */
} pair_entry;

/* What more a pair keeps. If a body turns: the part of the impulse that is at the second point, the
 * friction, and the feature. Otherwise the friction, as a vector. */
enum { EXTRA_WORDS = 3 };
typedef struct pair_extras {
    float word[EXTRA_WORDS];
} pair_extras;

/* No pair comes twice. */
typedef struct pair_table {
    size_t count;
    ARRAY(pair_entry) entries;
    ARRAY(pair_extras) extras; /* For each entry, if `has_extras`. Otherwise they count as zero. */
    bool has_extras;
} pair_table;

INTERNAL void pair_table_swap(heap *memory, pair_table *a, pair_table *b);

enum { INDEX_BITS = 25, INDEX_MASK = (1 << INDEX_BITS) - 1 };
_Static_assert(SWATH_MAX_BODIES <= 1 << INDEX_BITS, "a key holds two indices");

/* Sorts by group, then by a, then by b. */
static inline uint64_t pair_key(uint32_t group, uint32_t a, uint32_t b) {
    return ((uint64_t)group << INDEX_BITS | a) << INDEX_BITS | b;
}

/* Hash chains over a table. A link is one more than an entry's number, and zero ends a chain. */
typedef struct pair_lookup {
    bool built;
    size_t head_count, open_count;
    word_array heads, next;
} pair_lookup;

static inline uint32_t *pair_head(const pair_lookup *lookup, uint32_t a, uint32_t b) {
    return lookup->heads.data +
           ((((uint64_t)a << 32 | b) * 0x9E3779B97F4A7C15u >> 32) * lookup->head_count >> 32);
}

static inline pair_entry *pair_in_chain(const pair_table *table, const pair_lookup *lookup,
                                        uint32_t link, uint32_t a, uint32_t b) {
    for (; link; link = lookup->next.data[link - 1]) {
        pair_entry *entry = &table->entries.data[link - 1];
        if (((entry->a ^ a) | (entry->b ^ b)) == 0) return entry;
    }
    return NULL;
}

/* NULL if the table does not have the pair. */
static inline pair_entry *pair_find(const pair_table *table, const pair_lookup *lookup, uint32_t a,
                                    uint32_t b) {
    if (table->count == 0) return NULL;
    ASSERT(lookup->built);
    return pair_in_chain(table, lookup, *pair_head(lookup, a, b), a, b);
}

enum { PAIRS_AT_ONCE = 256 };

/* Gives the link of each of up to PAIRS_AT_ONCE pairs, or zero for one that the table lacks. */
INTERNAL void pair_find_many(const pair_table *table, const pair_lookup *lookup, const uint32_t *a,
                             const uint32_t *b, size_t count, uint32_t *found);

/* Makes room for the chains of up to `room` entries, and forgets those that it had. */
INTERNAL swath_status pair_lookup_reserve(pair_lookup *lookup, heap *memory, size_t room);

/* Makes the chains, which expect `more` entries. */
INTERNAL void pair_lookup_link(pair_lookup *lookup, const pair_table *table, size_t more);

static inline swath_status pair_lookup_build(pair_lookup *lookup, heap *memory,
                                             const pair_table *table, size_t more) {
    TRY(pair_lookup_reserve(lookup, memory, table->count + more));
    pair_lookup_link(lookup, table, more);
    return SWATH_OK;
}

/* Adds a pair that the table does not have, with all else zero. */
INTERNAL pair_entry *pair_add(pair_table *table, pair_lookup *lookup, uint32_t a, uint32_t b);

/* Finds the pair, or adds it. */
static inline pair_entry *pair_insert(pair_table *table, pair_lookup *lookup, uint32_t a,
                                      uint32_t b) {
    pair_entry *entry = pair_find(table, lookup, a, b);
    return entry ? entry : pair_add(table, lookup, a, b);
}

#endif
