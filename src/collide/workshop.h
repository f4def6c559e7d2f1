/* What one call at a time works with: kernels, threads, and scratch memory that is kept between
 * calls so that a settled scene allocates nothing. */
#ifndef COLLIDE_WORKSHOP_H
#define COLLIDE_WORKSHOP_H

#include "../../kernels/kernels.h"
#include "../core/radix.h"

/* One worker's scratch. */
typedef struct bench {
    pair_batch pairs;
    entry_run run;
    pair_batch of_kind[PAIR_KINDS], unsure;
    touch_batch touches;
    union {
        uint32_t narrow[NARROW_SCRATCH_WORDS];
        touch_batch regrouped; /* Once the narrow phase is over. */
    };
    box boxes[RUN_ITEMS]; /* Of a probe. */
    uint32_t labels[RUN_ITEMS];
    uint16_t slots[BATCH_ROOM];
    size_t candidates;
    char apart[CACHE_LINE]; /* From the next worker's. */
} bench;

enum {
    SCRATCH_BENCHES,
    SCRATCH_ITEMS,   /* Columns that a table of bodies does not hold itself. */
    SCRATCH_REST,    /* The columns of items that no group has taken yet. */
    SCRATCH_SAMPLE,  /* For a plan. */
    SCRATCH_CURSORS, /* For a partition. */
    SCRATCH_SORTED,  /* For each worker, room to sort one tile. */
    SCRATCH_TASKS,
    SCRATCH_RADIX,
    SCRATCH_COUNT
};

typedef struct workshop {
    heap *memory;
    const kernels *kernels;
    crew team;
    buffer scratch[SCRATCH_COUNT];
} workshop;

static inline swath_status workshop_reserve(workshop *shop, int which, size_t count,
                                            size_t element) {
    return buffer_reserve(shop->memory, &shop->scratch[which], count, element);
}

static inline swath_status workshop_hire(workshop *shop, uint32_t workers) {
    return workshop_reserve(shop, SCRATCH_BENCHES, workers, sizeof(bench));
}

static inline bench *workshop_bench(const workshop *shop, uint32_t worker) {
    return (bench *)shop->scratch[SCRATCH_BENCHES].data + worker;
}

static inline swath_status workshop_sort(workshop *shop, keyed *entries, size_t count) {
    return radix_sort(shop->memory, &shop->team, entries, count, &shop->scratch[SCRATCH_RADIX]);
}

static inline void workshop_release(workshop *shop) {
    buffers_release(shop->memory, shop->scratch, SCRATCH_COUNT);
}

/* Words from one column to the next in a block of several: padded, and an odd number of cache
 * lines so that the columns do not share cache sets. */
static inline size_t column_pitch(size_t count) {
    return ((count / BLOCK + 2) | 1) * BLOCK;
}

#endif
