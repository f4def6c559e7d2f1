/* From the pairs that the solver had to the contacts that a step lists. */
#ifndef KERNELS_SOLVER_KEEP_CONTACTS_H
#define KERNELS_SOLVER_KEEP_CONTACTS_H

#include "../vector/compress.h"

/* Each batch goes through a buffer, since a packed vector runs past its last row, and the columns
 * may be packed onto themselves. */
static size_t keep_contacts(void *const to[], const void *const from[], uint32_t columns,
                            size_t count) {
    size_t total = 0;
    for (size_t first = 0; first < count; first += BATCH) {
        const size_t length = count - first < BATCH ? count - first : BATCH;
        const float *depth = (const float *)from[0] + first,
                    *impulse = (const float *)from[1] + first;
        row_mark marks[BATCH_MARKS];
        for (size_t i = 0; i < length; i += LANES)
            mark_rows(marks, i,
                      vm_bits(vm_or(vf_at_most(vf_zero(), vf_load(depth + i)),
                                    vf_less(vf_zero(), vf_load(impulse + i)))));
        size_t kept = 0;
        for (uint32_t c = 0; c < columns; c++) {
            uint32_t packed[BATCH_ROOM];
            kept = compress_rows(marks, length, 1,
                                 (const void *const[]){(const uint32_t *)from[c] + first},
                                 (void *const[]){packed});
            for (size_t i = 0; c == 0 && i < kept; i += LANES)
                vf_store(packed + i, vf_max(vf_load(packed + i), vf_zero()));
            memcpy((uint32_t *)to[c] + total, packed, kept * sizeof *packed);
        }
        total += kept;
    }
    return total;
}

#endif
