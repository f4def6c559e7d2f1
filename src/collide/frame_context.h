/* What one call at a time works with: kernels, threads, and scratch memory that is kept between
 * calls so that a settled scene allocates nothing. */
#ifndef COLLIDE_FRAME_CONTEXT_H
#define COLLIDE_FRAME_CONTEXT_H

#include "../../kernels/kernels.h"
#include "../core/radix.h"

/* One worker's scratch. */
typedef struct worker_scratch {
    pair_batch pairs;
    entry_run run;
    pair_batch of_kind[PAIR_KINDS], unsure;
    contact_batch contacts;
    union {
        uint32_t narrow[NARROW_SCRATCH_WORDS];
        contact_batch regrouped; /* Once the narrow phase is over. */
    };
    box boxes[RUN_ITEMS]; /* Of a probe. */
    uint32_t labels[RUN_ITEMS];
    float margins[BATCH_ROOM], scales[2][BATCH_ROOM];
    uint16_t groups[BATCH_ROOM];
    size_t candidates;
    char apart[CACHE_LINE]; /* From the next worker's. */
} worker_scratch;

typedef struct frame_context {
    heap *memory;
    const kernels *kernels;
    thread_pool team;
    ARRAY(worker_scratch) workers;
    word_array
        columns;     /* Of one phase: what a table of bodies does not hold, or the solver's rows. */
    word_array rest; /* The columns of items that no group has taken yet. */
    word_array by_class; /* The columns of items that are sorted by class. */
    byte_array sample;   /* For a plan. */
    word_array cursors;  /* For a partition. */
    byte_array sorted;   /* For each worker, room to sort one tile. */
    ARRAY(struct search_task) tasks;
    keyed_array radix;
} frame_context;

static inline swath_status frame_reserve_workers(frame_context *frame, uint32_t workers) {
    return ARRAY_RESERVE(frame->memory, &frame->workers, workers);
}

static inline worker_scratch *frame_worker(const frame_context *frame, uint32_t worker) {
    ASSERT(worker < ARRAY_ROOM(&frame->workers));
    return frame->workers.data + worker;
}

static inline swath_status frame_sort(frame_context *frame, keyed *entries, size_t count) {
    return radix_sort(frame->memory, &frame->team, entries, count, &frame->radix);
}

/* Words from one column to the next in a block of several: padded, and an odd number of cache
 * lines so that the columns do not share cache sets. */
static inline size_t column_pitch(size_t count) {
    return ((count / BLOCK + 2) | 1) * BLOCK;
}

#endif
