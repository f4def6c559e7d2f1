/* How far apart the bodies of each pair may be, and still be kept. */
#ifndef KERNELS_NARROW_MARGINS_H
#define KERNELS_NARROW_MARGINS_H

#include "../broad/tile_data.h"
#include "../vector/vector.h"

/* As shape_size. */
INLINE vfloat load_sizes(const margin_job *job, const margin_side *side, size_t first) {
    vfloat words[4], core[4];
    vf_gather4(side->records + record_radius(side->layout->axes), side->at + first, words);
    if (!side->has_shapes) return words[0];
    uint32_t at[LANES];
    vi_store(at,
             vi_mul(vi_shift_right(vf_bits(words[2]), SHAPE_SLOT_SHIFT), vi_splat(MEASURES_WORDS)));
    vf_gather4(job->measures, at, core);
    const vfloat scale = side->scales ? vf_load(side->scales + first) : vf_splat(1),
                 thickness = vf_add(words[0], vf_mul(core[0], scale));
    return vf_select(vf_less(vf_zero(), thickness), thickness, vf_mul(core[1], scale));
}

/* As item_box. */
INLINE void load_item_boxes(const margin_side *side, size_t first, uint32_t axes, vfloat low[4],
                            vfloat high[4]) {
    const item_layout *layout = side->layout;
    vfloat words[4];
    vf_gather4(side->records + layout->pad, side->at + first, words);
    vf_gather4(side->records + layout->low, side->at + first, low);
    vf_gather4(side->records + layout->high, side->at + first, high);
    const vfloat pad = vf_mul(words[0], vf_splat(1 + layout->growth));
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++)
        low[axis] = vf_sub(low[axis], pad), high[axis] = vf_add(high[axis], pad);
}

/* A gap along one axis can be far less than the distance, and whether a pair with boxes apart is
 * offered at all depends on the history of the statics' tiles. So such a pair has no margin. */
INLINE void margins_to_statics(const margin_job *job, uint32_t axes) {
    for (size_t i = 0; i < job->count; i += LANES) {
        vfloat low[2][4], high[2][4];
        load_item_boxes(&job->side[0], i, axes, low[0], high[0]);
        load_item_boxes(&job->side[1], i, axes, low[1], high[1]);
        vfloat margin = vf_mul(vf_splat(job->share), load_sizes(job, &job->side[0], i));
        UNROLL
        for (uint32_t axis = 0; axis < axes; axis++)
            margin = vf_keep(vm_and(vf_at_most(low[0][axis], high[1][axis]),
                                    vf_at_most(low[1][axis], high[0][axis])),
                             margin);
        vf_store(job->margins + i, margin);
    }
}

static void find_margins(const margin_job *job) {
    if (!job->second_is_static) {
        for (size_t i = 0; i < job->count; i += LANES)
            vf_store(job->margins + i,
                     vf_mul(vf_splat(job->share), vf_min(load_sizes(job, &job->side[0], i),
                                                         load_sizes(job, &job->side[1], i))));
    } else if (job->side[0].layout->axes == 2) {
        margins_to_statics(job, 2);
    } else {
        margins_to_statics(job, 3);
    }
}

#endif
