/* The exact test of two axis-aligned boxes, for callers who want only the broad phase. */
#ifndef KERNELS_NARROW_BOX_OVERLAP_H
#define KERNELS_NARROW_BOX_OVERLAP_H

#include "../vector/compress.h"

/* The records have box_layout. */
INLINE void box_box_in(const pair_batch *pairs, contact_batch *contacts, uint32_t axes) {
    row_mark marks[BATCH_MARKS];
    for (size_t i = 0; i < pairs->count; i += LANES) {
        vfloat a[8], b[8];
        UNROLL
        for (size_t word = 0; word < 8; word += 4) {
            vf_gather4(pairs->records_a + word, pairs->a + i, a + word);
            vf_gather4(pairs->records_b + word, pairs->b + i, b + word);
        }
        uint32_t meet = ALL_LANES;
        UNROLL
        for (uint32_t axis = 0; axis < axes; axis++)
            meet &= vm_bits(
                vm_and(vf_at_most(a[axis], b[axes + axis]), vf_at_most(b[axis], a[axes + axis])));
        vint tag_a = vf_bits(a[axes + axes]), tag_b = vf_bits(b[axes + axes]);
        vi_store(contacts->a + i, vi_min(tag_a, tag_b));
        vi_store(contacts->b + i, vi_max(tag_a, tag_b));
        mark_rows(marks, i, meet);
    }
    contacts->count =
        compress_rows(marks, pairs->count, 2, (const void *const[]){contacts->a, contacts->b},
                      (void *const[]){contacts->a, contacts->b});
}

static void box_box(const pair_batch *pairs, contact_batch *contacts, uint32_t axes) {
    if (axes == 2)
        box_box_in(pairs, contacts, 2);
    else
        box_box_in(pairs, contacts, 3);
}

#endif
