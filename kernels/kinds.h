/* Splits a batch of pairs so that no narrow-phase kernel branches on shape. */
#ifndef KERNELS_KINDS_H
#define KERNELS_KINDS_H

#include "compress.h"

/* Says which of a vector of records have a shape, and starts fetching those shapes. */
INLINE uint32_t find_shaped(const uint32_t *tags, const uint32_t *at, const shape_line *lines) {
    vfloat words[4];
    vf_gather4(tags, at, words);
    vmask shaped = vi_has(vf_bits(words[0]), TAG_SHAPED);
    if (lines) {
        uint32_t slots[LANES];
        vi_store(slots, vi_shift_right(vf_bits(vf_keep(shaped, words[1])), SHAPE_SLOT_SHIFT));
        UNROLL
        for (int lane = 0; lane < LANES; lane++) FETCH_SOON(lines + slots[lane]);
    }
    return vm_bits(shaped);
}

static void sort_by_kind(const pair_batch *pairs, uint32_t axes, const shape_line *lines,
                         pair_batch of_kind[PAIR_KINDS]) {
    uint64_t marks[PAIR_KINDS][BATCH_MARKS];
    for (size_t i = 0; i < pairs->count; i += LANES) {
        uint32_t live = live_lanes(pairs->count - i);
        uint32_t a = find_shaped(pairs->records_a + record_tag(axes), pairs->a + i, lines);
        uint32_t b = find_shaped(pairs->records_b + record_tag(axes), pairs->b + i, lines);
        mark_rows(marks[BALL_BALL], i, live & ~a & ~b);
        mark_rows(marks[SHAPE_BALL], i, live & a & ~b);
        mark_rows(marks[BALL_SHAPE], i, live & ~a & b);
        mark_rows(marks[SHAPE_SHAPE], i, live & a & b);
    }
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        pair_batch *some = &of_kind[kind];
        bool flip = kind == BALL_SHAPE;
        some->records_a = flip ? pairs->records_b : pairs->records_a;
        some->records_b = flip ? pairs->records_a : pairs->records_b;
        some->count =
            compress_rows(marks[kind], pairs->count, 2, (const void *const[]){pairs->a, pairs->b},
                          (void *const[]){flip ? some->b : some->a, flip ? some->a : some->b});
    }
}

#endif
