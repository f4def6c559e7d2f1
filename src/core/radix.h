/* A stable, parallel radix sort of 64-bit keys, for results and pair lists. Bodies have a radix
 * sort of their own, whose digits are a tile and a place in it: see collide/tile_set.h. */
#ifndef CORE_RADIX_H
#define CORE_RADIX_H

#include "heap.h"
#include "thread_pool.h"

typedef struct keyed {
    uint64_t key;
    uint32_t value, extra; /* Carried along. */
} keyed;

typedef ARRAY(keyed) keyed_array;

/* Takes no memory, and time that grows with the square of `count`. */
INTERNAL void insertion_sort(keyed *entries, size_t count);

/* Sorts by rising key. Failure to grow `scratch` leaves the entries as they were. */
INTERNAL swath_status radix_sort(heap *memory, const thread_pool *team, keyed *entries,
                                 size_t count, keyed_array *scratch);

#endif
