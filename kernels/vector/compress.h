/* Keeping some rows of some columns, in two passes: first mark, then move.
 *
 * Many CPUs, and most virtual machines, let no load pass a store whose address is still unknown. A
 * loop that tests a vector and stores at a running count therefore runs one vector at a time. For
 * the same reason, loops that store through indices load eight indices before the first store. */
#ifndef KERNELS_VECTOR_COMPRESS_H
#define KERNELS_VECTOR_COMPRESS_H

#include "../body_data.h"
#include "vector.h"

enum { AHEAD = 8 };

/* Marks the vector of rows at `first`. */
INLINE void mark_rows(row_mark *marks, size_t first, uint32_t lanes) {
    marks[first / LANES] = (row_mark)lanes;
}

INLINE size_t compress_vector(size_t first, uint32_t lanes, size_t kept, uint32_t columns,
                              const void *const from[], void *const to[]) {
    UNROLL
    for (uint32_t c = 0; c < columns; c++)
        vi_compress((uint32_t *)to[c] + kept, vi_load((const uint32_t *)from[c] + first), lanes);
    return kept + count_bits(lanes);
}

/* Packs the marked rows below `count`, and returns how many they are. Columns may be packed onto
 * themselves, and a vector may be written past the last row. */
INLINE size_t compress_rows(const row_mark *marks, size_t count, uint32_t columns,
                            const void *const from[], void *const to[]) {
    size_t kept = 0, i = 0;
    for (; i + (size_t)4 * LANES <= count; i += (size_t)4 * LANES, marks += 4) {
        const uint32_t lanes[4] = {marks[0], marks[1], marks[2], marks[3]};
        if (!(lanes[0] | lanes[1] | lanes[2] | lanes[3])) continue;
        UNROLL
        for (size_t k = 0; k < 4; k++)
            kept = compress_vector(i + k * LANES, lanes[k], kept, columns, from, to);
    }
    for (; i < count; i += LANES, marks++)
        kept = compress_vector(i, *marks & live_lanes(count - i), kept, columns, from, to);
    return kept;
}

/* Bodies that were added in rows come in runs of one key, and each update of its counter would
 * wait for the last. */
INLINE bool is_one_key(const uint32_t keys[AHEAD]) {
    if (keys[0] != keys[AHEAD - 1]) return false;
    uint32_t differing = 0;
    UNROLL
    for (size_t k = 1; k < AHEAD - 1; k++) differing |= keys[k] ^ keys[0];
    return differing == 0;
}

/* Adds one to the counter of each key. */
INLINE void tally_keys(const uint32_t *keys, size_t count, uint32_t *counters) {
    size_t i = 0;
    for (; i + AHEAD <= count; i += AHEAD) {
        uint32_t ahead[AHEAD];
        UNROLL
        for (size_t k = 0; k < AHEAD; k++) ahead[k] = keys[i + k];
        if (is_one_key(ahead)) {
            counters[ahead[0]] += AHEAD;
            continue;
        }
        UNROLL
        for (size_t k = 0; k < AHEAD; k++) counters[ahead[k]]++;
    }
    for (; i < count; i++) counters[keys[i]]++;
}

/* Replaces each key by its cursor, which then moves on by `step`. */
INLINE void keys_to_places(uint32_t *keys, size_t count, uint32_t *cursors, uint32_t step) {
    size_t i = 0;
    for (; i + AHEAD <= count; i += AHEAD) {
        uint32_t ahead[AHEAD];
        UNROLL
        for (size_t k = 0; k < AHEAD; k++) ahead[k] = keys[i + k];
        if (is_one_key(ahead)) {
            const uint32_t first = (cursors[ahead[0]] += AHEAD * step) - AHEAD * step;
            UNROLL
            for (uint32_t k = 0; k < AHEAD; k++) keys[i + k] = first + k * step;
            continue;
        }
        UNROLL
        for (size_t k = 0; k < AHEAD; k++) keys[i + k] = (cursors[ahead[k]] += step) - step;
    }
    for (; i < count; i++) keys[i] = (cursors[keys[i]] += step) - step;
}

#endif
