/* How a narrow-phase kernel hands over what it found for a vector of pairs. */
#ifndef KERNELS_VERDICT_H
#define KERNELS_VERDICT_H

#include "body_data.h"
#include "vector/vector.h"

typedef struct verdict {
    vmask touching, unsure; /* A lane that is both counts as unsure. */
    vint tag_a, tag_b;
    vfloat normal[MAX_AXES], depth; /* From a to b. */
} verdict;

/* Appends the verdicts on the pairs from `first` on, each with its lower tag first. */
INLINE void deliver(const narrow_job *job, size_t first, const verdict *found, uint32_t axes) {
    const pair_batch *pairs = job->pairs;
    uint32_t live = live_lanes(pairs->count - first);
    uint32_t unsure = vm_bits(found->unsure) & live;
    if (unsure) {
        pair_batch *later = job->unsure;
        vi_compress(later->a + later->count, vi_load(pairs->a + first), unsure);
        vi_compress(later->b + later->count, vi_load(pairs->b + first), unsure);
        later->count += count_bits(unsure);
    }

    touch_batch *touches = job->touches;
    uint32_t touching = vm_bits(found->touching) & live & ~unsure;
    size_t at = touches->count;
    vint flip = vi_and(vi_sub(found->tag_b, found->tag_a), vi_splat(INT32_MIN));
    vi_compress(touches->a + at, vi_min(found->tag_a, found->tag_b), touching);
    vi_compress(touches->b + at, vi_max(found->tag_a, found->tag_b), touching);
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        vfloat normal = vf_from_bits(vi_xor(vf_bits(found->normal[axis]), flip));
        /* Adding zero turns -0 into +0. */
        vf_compress(touches->normal[axis] + at, vf_add(normal, vf_zero()), touching);
    }
    vf_compress(touches->depth + at, vf_add(found->depth, vf_zero()), touching);
    touches->count = at + count_bits(touching);
}

#endif
