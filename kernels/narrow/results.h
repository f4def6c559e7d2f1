/* How a narrow-phase kernel stores its results. */
#ifndef KERNELS_NARROW_RESULTS_H
#define KERNELS_NARROW_RESULTS_H

#include "../vector/compress.h"

typedef struct narrow_result {
    vmask touching, unsure; /* A lane that is both counts as unsure. */
    vint tag_a, tag_b;
    vfloat normal[MAX_AXES], depth; /* From a to b. */
} narrow_result;

INLINE vfloat load_margins(const narrow_job *job, size_t first) {
    return job->margins ? vf_load(job->margins + first) : vf_zero();
}

/* Stores the results on the pairs from `first` on, each with its lower tag first. A kernel must
 * store every vector, in order. */
INLINE void store_results(const narrow_job *job, size_t first, const narrow_result *found,
                          uint32_t axes) {
    contact_batch *contacts = job->contacts;
    const size_t at = contacts->count + first;
    uint32_t unsure = vm_bits(found->unsure);
    mark_rows(job->marks->unsure, first, unsure);
    mark_rows(job->marks->touching, first, vm_bits(found->touching) & ~unsure);

    vint flip = vi_and(vi_sub(found->tag_b, found->tag_a), vi_splat(INT32_MIN));
    vi_store(contacts->a + at, vi_min(found->tag_a, found->tag_b));
    vi_store(contacts->b + at, vi_max(found->tag_a, found->tag_b));
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) {
        vfloat normal = vf_from_bits(vi_xor(vf_bits(found->normal[axis]), flip));
        /* Adding zero turns -0 into +0. */
        vf_store(contacts->normal[axis] + at, vf_add(normal, vf_zero()));
    }
    vf_store(contacts->depth + at, vf_add(found->depth, vf_zero()));
}

static void pack_results(const narrow_job *job, uint32_t axes, pair_batch *unsure) {
    const pair_batch *pairs = job->pairs;
    unsure->records_a = pairs->records_a;
    unsure->records_b = pairs->records_b;
    unsure->count = compress_rows(job->marks->unsure, pairs->count, 2,
                                  (const void *const[]){pairs->a, pairs->b},
                                  (void *const[]){unsure->a, unsure->b});

    contact_batch *contacts = job->contacts;
    const size_t at = contacts->count;
    void *const columns[] = {contacts->a + at,         contacts->b + at,
                             contacts->depth + at,     contacts->normal[0] + at,
                             contacts->normal[1] + at, contacts->normal[2] + at};
    const void *const *from = (const void *const *)columns;
    contacts->count += axes == 2
                           ? compress_rows(job->marks->touching, pairs->count, 5, from, columns)
                           : compress_rows(job->marks->touching, pairs->count, 6, from, columns);
}

#endif
