/* The broad phase: finds the pairs of records whose boxes may overlap, and hands them on in batches
 * while their tile is in cache. A group that meets itself is swept; of two groups that meet each
 * other, the cheaper probes the other's tiles. */
#ifndef COLLIDE_SEARCH_H
#define COLLIDE_SEARCH_H

#include "collector.h"
#include "tile_cache.h"

/* Where a batch of pairs comes from. */
typedef struct pair_origin {
    row_source source; /* For collector_add. */
    const item_layout *layout_a, *layout_b;
    uint32_t layers_a, layers_b; /* Those that may occur. */
    bool b_is_static;
} pair_origin;

/* Takes `own->pairs`, whose BLOCK entries past the count name records too. Every pair that overlaps
 * comes once, so an exact test must weed out the others. False stops the task. */
typedef bool pair_consumer(void *context, worker_scratch *own, const pair_origin *origin);

typedef struct search {
    frame_context *frame;
    tile_set *moving;        /* Partitioned, and not yet sorted. */
    const tile_cache *fixed; /* May be NULL. Its items do not meet each other. */
    const uint32_t *meets;   /* For each layer, the layers that it meets. */
    const scene *shapes;     /* If the items are its bodies; else NULL. */
    pair_consumer *consume;
    void *context;
    collector *into;
    uint32_t columns;
    size_t limit, allowance; /* As in a collection. */
    const char *noun;
    size_t candidates; /* Set by the search. */
} search;

/* Fills `into` with what the consumer adds to it. In a pair with the fixed set, a is the mover; the
 * order of such pairs depends on the history of that cache. */
INTERNAL swath_status search_pairs(search *wanted);

/* Makes the entries past the count of a batch that is not empty safe to load. */
static inline void pad_pairs(pair_batch *pairs) {
    for (size_t i = pairs->count; i < pairs->count + BLOCK; i++) {
        pairs->a[i] = pairs->a[0];
        pairs->b[i] = pairs->b[0];
    }
}

#endif
