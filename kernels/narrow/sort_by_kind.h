/* Splits a batch of pairs so that no narrow-phase kernel branches on shape. */
#ifndef KERNELS_NARROW_SORT_BY_KIND_H
#define KERNELS_NARROW_SORT_BY_KIND_H

#include "../vector/compress.h"

/* The shape words of a vector of records; zero for spheres. Starts fetching the shapes. */
INLINE vint load_shape_words(const uint32_t *tags, const uint32_t *at, const shape_line *lines) {
    vfloat words[4];
    vf_gather4(tags, at, words);
    vint shapes = vf_bits(vf_keep(vi_has(vf_bits(words[0]), TAG_SHAPED), words[1]));
    if (lines) {
        uint32_t slots[LANES];
        vi_store(slots, vi_shift_right(shapes, SHAPE_SLOT_SHIFT));
        UNROLL
        for (int lane = 0; lane < LANES; lane++) PREFETCH(lines + slots[lane]);
    }
    return shapes;
}

enum { COST_CLASSES = 16 };

/* The two traits that best tell what a test of a shape costs: in 2D, half its corners. */
INLINE vint cost_class(vint shapes, uint32_t axes) {
    return vi_and(vi_shift_right(shapes, axes == 2), vi_splat(3));
}

/* A vector of pairs costs as much as its costliest lane, so like shapes are put side by side. */
INLINE void order_by_cost(pair_batch *pairs, uint32_t *classes, uint32_t *spare) {
    uint32_t next[COST_CLASSES] = {0}, *a = spare, *b = spare + BATCH_ROOM;
    const size_t count = pairs->count;
    tally_keys(classes, count, next);
    if (count == 0 || next[classes[0]] == count) return;
    for (uint32_t k = 0, total = 0; k < COST_CLASSES; k++) {
        uint32_t some = next[k];
        next[k] = total;
        total += some;
    }
    keys_to_places(classes, count, next, 1);
    memcpy(a, pairs->a, count * sizeof *a);
    memcpy(b, pairs->b, count * sizeof *b);
    for (size_t i = 0; i < count; i++) pairs->a[classes[i]] = a[i], pairs->b[classes[i]] = b[i];
}

static void sort_by_kind(const pair_batch *pairs, uint32_t axes, const shape_line *lines,
                         pair_batch of_kind[PAIR_KINDS], void *scratch) {
    row_mark marks[PAIR_KINDS][BATCH_MARKS];
    uint32_t *classes = scratch;
    const uint32_t *tags_a = pairs->records_a + record_tag(axes),
                   *tags_b = pairs->records_b + record_tag(axes);
    const size_t count = pairs->count;
    for (size_t i = 0; i < count; i += LANES) {
        vint shape_a = load_shape_words(tags_a, pairs->a + i, lines),
             shape_b = load_shape_words(tags_b, pairs->b + i, lines);
        uint32_t a = vm_bits(vi_less(vi_splat(0), shape_a)),
                 b = vm_bits(vi_less(vi_splat(0), shape_b));
        mark_rows(marks[SPHERE_SPHERE], i, (a | b) ^ ALL_LANES);
        mark_rows(marks[SHAPE_SPHERE], i, a & ~b);
        mark_rows(marks[SPHERE_SHAPE], i, b & ~a);
        mark_rows(marks[SHAPE_SHAPE], i, a & b);
        vi_store(classes + i,
                 vi_or(vi_shift_left(cost_class(shape_a, axes), 2), cost_class(shape_b, axes)));
    }
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        pair_batch *some = &of_kind[kind];
        bool flip = kind == SPHERE_SHAPE;
        some->records_a = flip ? pairs->records_b : pairs->records_a;
        some->records_b = flip ? pairs->records_a : pairs->records_b;
        some->count =
            compress_rows(marks[kind], count, 2, (const void *const[]){pairs->a, pairs->b},
                          (void *const[]){flip ? some->b : some->a, flip ? some->a : some->b});
    }
    compress_rows(marks[SHAPE_SHAPE], count, 1, (const void *const[]){classes},
                  (void *const[]){classes});
    order_by_cost(&of_kind[SHAPE_SHAPE], classes, classes + BATCH_ROOM);
}

#endif
