/* What the kernels of wide rows share. */
#ifndef KERNELS_SOLVER_WIDE_LANES_H
#define KERNELS_SOLVER_WIDE_LANES_H

#include "../vector/vector.h"
#include "wide_data.h"

/* `row` is where a vector of rows has its first field. */
INLINE vfloat wide_load(const uint32_t *row, int field) {
    return vf_load(row + (ptrdiff_t)field * BLOCK);
}

INLINE void wide_store(uint32_t *row, int field, vfloat value) {
    vf_store(row + (ptrdiff_t)field * BLOCK, value);
}

/* A vector of rows in a pass, with one quad of each of their slots. */
typedef struct vwide {
    uint32_t *row;
    bool is_masked; /* Only the `live` lanes count. */
    vmask live;
    const uint32_t *at_a, *at_b;
    vfloat a[4], b[4];
} vwide;

INLINE void load_slots(vwide *own, const uint32_t *slots) {
    vf_gather4(slots, own->at_a, own->a);
    vf_gather4(slots, own->at_b, own->b);
}

INLINE void store_slots(const vwide *own, uint32_t *slots) {
    vf_scatter4(slots, own->at_a, own->a);
    vf_scatter4(slots, own->at_b, own->b);
}

INLINE vfloat only_live(const vwide *own, vfloat value) {
    return own->is_masked ? vf_keep(own->live, value) : value;
}

INLINE void store_live(const vwide *own, int field, vfloat value) {
    wide_store(own->row, field,
               own->is_masked ? vf_select(own->live, value, wide_load(own->row, field)) : value);
}

/* Gives b an impulse and a turn, and takes an impulse and a turn from a. */
INLINE void give_impulses(vwide *own, vfloat x, vfloat y, vfloat turn_a, vfloat turn_b) {
    const vfloat share_a = only_live(own, wide_load(own->row, WIDE_SHARE_A)),
                 share_b = only_live(own, wide_load(own->row, WIDE_SHARE_B));
    own->a[0] = vf_sub(own->a[0], vf_mul(x, share_a));
    own->a[1] = vf_sub(own->a[1], vf_mul(y, share_a));
    own->a[2] = vf_sub(own->a[2], vf_mul(turn_a, share_a));
    own->b[0] = vf_add(own->b[0], vf_mul(x, share_b));
    own->b[1] = vf_add(own->b[1], vf_mul(y, share_b));
    own->b[2] = vf_add(own->b[2], vf_mul(turn_b, share_b));
}

/* Returns the extrapolated impulse, which the slots already hold. */
INLINE vfloat advance_impulse(const vwide *own, int k, const wide_job *job) {
    const vfloat now = wide_load(own->row, WIDE_IMPULSE + k),
                 before = wide_load(own->row, WIDE_BEFORE + k);
    if (!job->returns) store_live(own, WIDE_BEFORE + k, now);
    return vf_add(now, vf_mul(vf_splat(job->momentum), vf_sub(now, before)));
}

/* The rows from `first` on; or with `is_masked`, that row alone. `room` is for its slots. */
INLINE void open_lanes(const wide_job *job, size_t first, bool is_masked, uint32_t room[2][LANES],
                       vwide *own) {
    own->row = wide_words(job->rows, first - first % LANES, 0);
    own->is_masked = is_masked;
    own->live = vi_equal(vi_lane_numbers(), vi_splat((int32_t)(first % LANES)));
    own->at_a = own->row + (ptrdiff_t)WIDE_A * BLOCK,
    own->at_b = own->row + (ptrdiff_t)WIDE_B * BLOCK;
    if (!is_masked) return;
    vi_store(room[0], vi_select(own->live, vi_load(own->at_a), vi_splat((int32_t)job->anchor)));
    vi_store(room[1], vi_select(own->live, vi_load(own->at_b), vi_splat((int32_t)job->anchor)));
    own->at_a = room[0], own->at_b = room[1];
}

/* The row whose turn is the i-th. */
INLINE size_t row_in_turn(const wide_job *job, size_t i) {
    return job->returns ? job->first + (job->end - 1 - i) : i;
}

/* Whether the last pass changed no row's impulses by more than a share of them. */
static bool wide_rows_have_settled(wide_rows rows, size_t first, size_t end, float share) {
    for (size_t i = first; i < end; i += LANES) {
        const uint32_t *row = wide_words(rows, i, 0);
        vfloat size = vf_zero(), change = vf_zero();
        UNROLL
        for (int k = 0; k < 3; k++) {
            const vfloat now = wide_load(row, WIDE_IMPULSE + k);
            size = vf_add(size, vf_abs(now));
            change = vf_add(change, vf_abs(vf_sub(now, wide_load(row, WIDE_BEFORE + k))));
        }
        if (vm_bits(vf_less(vf_mul(size, vf_splat(share)), change))) return false;
    }
    return true;
}

#endif
