/* The bounds of placed 3D shapes. */
#ifndef KERNELS_NARROW_HULLS_BOUNDS_H
#define KERNELS_NARROW_HULLS_BOUNDS_H

#include "hull_data.h"
#include "hulls_vector.h"

/* What the lines of some shapes say of their boxes. */
typedef struct hull_span {
    vvec3 from, to;
    vfloat reach;
} hull_span;

INLINE void hull_gather_spans(const shape_line *lines, vint shapes, hull_span *span) {
    uint32_t at[LANES];
    vi_store(at, vi_mul(vi_shift_right(shapes, SHAPE_SLOT_SHIFT), vi_splat(SHAPE_LINE_WORDS)));
    const uint32_t *words = (const void *)lines;
    vfloat from[4], to[4];
    vf_gather4(words + HULL_LINE_FROM, at, from);
    vf_gather4(words + HULL_LINE_TO, at, to);
    span->from = v3_make(from[0], from[1], from[2]);
    span->to = v3_make(to[0], to[1], to[2]);
    span->reach = from[HULL_LINE_REACH];
}

/* a + b, moved at least a unit in the last place towards the sign of `way` unless it is exact. */
INLINE vfloat hull_add_outward(vfloat a, vfloat b, float way) {
    vfloat sum = vf_add(a, b);
    vmask exact = vm_and(vf_equal(vf_sub(sum, a), b), vf_equal(vf_sub(sum, b), a));
    return vf_select(exact, sum, vf_add(sum, vf_mul(vf_abs(sum), vf_splat(way * 0x1p-23f))));
}

/* Bounds the shape's turned box, and cuts that down to its reach, which suits round shapes. */
static void hull_bounds(const bounds_job *job) {
    for (size_t first = 0; first < job->count; first += LANES) {
        hull_span span;
        hull_gather_spans(job->lines, vi_load(job->shape + first), &span);
        vvec3 spin = v3_load(job->rotation, first), size = v3_abs(spin);
        vmat3 turn;
        m3_from_quaternion(&turn, spin, vf_load(job->rotation[3] + first));
        vmask unturned = vf_equal(vf_add(vf_add(size.at[0], size.at[1]), size.at[2]), vf_zero());
        vfloat margin = vf_select(unturned, vf_zero(), vf_mul(span.reach, vf_splat(0x1p-19f)));
        UNROLL
        for (int axis = 0; axis < 3; axis++) {
            vfloat low = vf_negate(margin), high = margin;
            UNROLL
            for (int k = 0; k < 3; k++) {
                vfloat from = vf_mul(turn.axis[k].at[axis], span.from.at[k]);
                vfloat to = vf_mul(turn.axis[k].at[axis], span.to.at[k]);
                low = vf_add(low, vf_min(from, to));
                high = vf_add(high, vf_max(from, to));
            }
            low = vf_max(low, vf_negate(span.reach));
            high = vf_min(high, span.reach);
            vfloat position = vf_load(job->position[axis] + first);
            vf_store(job->low[axis] + first, hull_add_outward(position, low, -1));
            vf_store(job->high[axis] + first, hull_add_outward(position, high, 1));
        }
    }
}

#endif
