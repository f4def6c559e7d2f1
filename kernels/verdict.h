/* How a narrow-phase kernel hands over what it found. */
#ifndef KERNELS_VERDICT_H
#define KERNELS_VERDICT_H

#include "compress.h"

typedef struct verdict {
    vmask touching, unsure; /* A lane that is both counts as unsure. */
    vint tag_a, tag_b;
    vfloat normal[MAX_AXES], depth; /* From a to b. */
} verdict;

/* Notes the verdicts on the pairs from `first` on, each with its lower tag first. A kernel must
 * deliver every vector, in order. */
INLINE void deliver(const narrow_job *job, size_t first, const verdict *found, uint32_t axes) {
    touch_batch *touches = job->touches;
    const size_t at = touches->count + first;
    uint32_t unsure = vm_bits(found->unsure);
    mark_rows(job->marks->unsure, first, unsure);
    mark_rows(job->marks->touching, first, vm_bits(found->touching) & ~unsure);

    vint flip = vi_and(vi_sub(found->tag_b, found->tag_a), vi_splat(INT32_MIN));
    vi_store(touches->a + at, vi_min(found->tag_a, found->tag_b));
    vi_store(touches->b + at, vi_max(found->tag_a, found->tag_b));
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        vfloat normal = vf_from_bits(vi_xor(vf_bits(found->normal[axis]), flip));
        /* Adding zero turns -0 into +0. */
        vf_store(touches->normal[axis] + at, vf_add(normal, vf_zero()));
    }
    vf_store(touches->depth + at, vf_add(found->depth, vf_zero()));
}

static void pack_verdicts(const narrow_job *job, uint32_t axes, pair_batch *unsure) {
    const pair_batch *pairs = job->pairs;
    unsure->records_a = pairs->records_a;
    unsure->records_b = pairs->records_b;
    unsure->count = compress_rows(job->marks->unsure, pairs->count, 2,
                                  (const void *const[]){pairs->a, pairs->b},
                                  (void *const[]){unsure->a, unsure->b});

    touch_batch *touches = job->touches;
    const size_t at = touches->count;
    void *const columns[] = {touches->a + at,         touches->b + at,
                             touches->depth + at,     touches->normal[0] + at,
                             touches->normal[1] + at, touches->normal[2] + at};
    const void *const *from = (const void *const *)columns;
    touches->count += axes == 2
                          ? compress_rows(job->marks->touching, pairs->count, 5, from, columns)
                          : compress_rows(job->marks->touching, pairs->count, 6, from, columns);
}

#endif
