/* The hits of one batch of queries, and their order. */
#ifndef QUERY_HITS_H
#define QUERY_HITS_H

#include "../../kernels/broad/tile_data.h"
#include "../core/numbers.h"

/* Queries are answered a batch at a time, however many threads there are. */
enum { QUERY_BATCH = RUN_ITEMS };

/* A key is a query's number in its batch, then its measure, then the body's index. A measure is a
 * distance or a fraction: never negative, so it sorts as its bits do. */
enum { HIT_MEASURE_SHIFT = TAG_LAYER_SHIFT - TAG_INDEX_SHIFT, HIT_QUERY_SHIFT = 56 };

typedef struct hit {
    uint64_t key;
    const uint32_t *item; /* The body's record, past its header. */
} hit;

static inline uint64_t hit_key(uint32_t query, float measure, uint32_t index) {
    ASSERT(query < QUERY_BATCH && float_to_word(measure) <= INT32_MAX);
    ASSERT(index >> HIT_MEASURE_SHIFT == 0);
    return (uint64_t)query << HIT_QUERY_SHIFT |
           (uint64_t)float_to_word(measure) << HIT_MEASURE_SHIFT | index;
}

static inline uint32_t hit_query(const hit *found) {
    return (uint32_t)(found->key >> HIT_QUERY_SHIFT);
}

static inline float hit_measure(const hit *found) {
    return word_to_float((uint32_t)(found->key >> HIT_MEASURE_SHIFT) & INT32_MAX);
}

static inline uint32_t hit_index(const hit *found) {
    return (uint32_t)found->key & ((1u << HIT_MEASURE_SHIFT) - 1);
}

/* Sorts the hits of `queries` queries, keeps the first `most` of each, and returns how many that
 * is. No two keys may be equal, and `spare` has room for them all. */
INTERNAL size_t hits_sort(hit *hits, hit *spare, size_t count, size_t queries, uint32_t most);

/* A max-heap of hits by key. */
INTERNAL void hits_make_heap(hit *hits, size_t count);
INTERNAL void hits_replace_greatest(hit *hits, size_t count, hit lower);

#endif
