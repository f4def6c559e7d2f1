/* The two halves of a frame on their own, for engines that want one of them. */
#ifndef SWATH_PAIRS_H
#define SWATH_PAIRS_H

#include "bodies.h"
#include "frames.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Columns of closed, axis-aligned boxes. Every column of the world's dimensions is needed, and no
 * minimum may exceed its maximum. */
typedef struct swath_boxes {
    size_t struct_size;
    size_t stride; /**< Bytes from one box to the next in every column. Default: packed. */
    const float *min_x, *min_y, *min_z;
    const float *max_x, *max_y, *max_z;
} swath_boxes;

/** Pairs of positions in the caller's arrays, each once, in an order that depends only on them.
 * With a count of zero, the arrays may be NULL. */
typedef struct swath_pairs {
    size_t count;
    const uint32_t *a, *b;
} swath_pairs;

/** The broad phase alone: finds the boxes that overlap or touch. With `b` NULL and `count_b` zero
 * the boxes of `a` are paired with each other, the lower position first; otherwise each pair has
 * a position in `a`, then one in `b`.
 *
 * The world lends its dimensions, threads, memory and `max_contacts`; its bodies and contacts play
 * no part. It owns `*pairs`, until the next swath_find_pairs on it that succeeds. */
SWATH_API swath_status swath_find_pairs(swath_world *world, size_t count_a, const swath_boxes *a,
                                        size_t count_b, const swath_boxes *b,
                                        const swath_pairs **pairs);

/** What swath_test_pair finds. The caller sets `struct_size`; the rest is as in swath_contacts. */
typedef struct swath_touch {
    size_t struct_size;
    uint32_t touching; /**< 1 or 0. */
    /** For two that are apart: minus the distance between them, along a normal from a to b. */
    float depth;
    float normal_x, normal_y, normal_z;
    uint32_t containment; /**< This and the points need no rule; both are zero for two apart. */
    size_t point_count;
    swath_point points[SWATH_CONTACT_POINTS];
} swath_touch;

/** The narrow phase alone: tests two placed shapes that need not be bodies of the world. Each is
 * the first entry of its columns, of which position, rotation, radius, shape and scale matter. */
SWATH_API swath_status swath_test_pair(const swath_world *world, const swath_bodies *a,
                                       const swath_bodies *b, swath_touch *touch);

#ifdef __cplusplus
}
#endif

#endif
