/* The bounds of placed 3D shapes. */
#ifndef KERNELS_NARROW_BOUNDS_3D_H
#define KERNELS_NARROW_BOUNDS_3D_H

#include "hull_data.h"
#include "vec3_lanes.h"

/* What the lines of some shapes say of their boxes. */
typedef struct box_diagonal {
    vvec3 from, to;
    vfloat reach;
} box_diagonal;

/* `scales` is NULL for ones. */
INLINE void gather_diagonals(const shape_line *lines, vint shapes, const float *scales,
                             size_t first, box_diagonal *diagonal) {
    uint32_t at[LANES];
    vi_store(at, vi_mul(vi_shift_right(shapes, SHAPE_SLOT_SHIFT), vi_splat(SHAPE_LINE_WORDS)));
    const uint32_t *words = (const void *)lines;
    vfloat from[4], to[4];
    vf_gather4(words + HULL_LINE_FROM, at, from);
    vf_gather4(words + HULL_LINE_TO, at, to);
    diagonal->from = v3_make(from[0], from[1], from[2]);
    diagonal->to = v3_make(to[0], to[1], to[2]);
    diagonal->reach = from[HULL_LINE_REACH];
    if (!scales) return;
    const vfloat scale = vf_load(scales + first);
    diagonal->from = v3_scale(diagonal->from, scale);
    diagonal->to = v3_scale(diagonal->to, scale);
    /* Rounding must not shorten it. */
    diagonal->reach = vf_mul(diagonal->reach, vf_select(vf_equal(scale, vf_splat(1)), scale,
                                                        vf_mul(scale, vf_splat(1 + 0x1p-22f))));
}

/* a + b, moved at least a unit in the last place towards the sign of `way` unless it is exact. */
INLINE vfloat add_rounding_outward(vfloat a, vfloat b, float way) {
    vfloat sum = vf_add(a, b);
    vmask exact = vm_and(vf_equal(vf_sub(sum, a), b), vf_equal(vf_sub(sum, b), a));
    return vf_select(exact, sum, vf_add(sum, vf_mul(vf_abs(sum), vf_splat(way * 0x1p-23f))));
}

/* Bounds the shape's turned box, and cuts that down to its reach, which suits round shapes. */
static void hull_bounds(const bounds_job *job) {
    for (size_t first = 0; first < job->count; first += LANES) {
        box_diagonal diagonal;
        gather_diagonals(job->lines, vi_load(job->shape + first), job->scale, first, &diagonal);
        vvec3 spin = v3_load(job->rotation, first), size = v3_abs(spin);
        vmat3 turn;
        m3_from_quaternion(&turn, spin, vf_load(job->rotation[3] + first));
        vmask unturned = vf_equal(vf_add(vf_add(size.at[0], size.at[1]), size.at[2]), vf_zero());
        if (job->scale)
            unturned = vm_and(unturned, vf_equal(vf_load(job->scale + first), vf_splat(1)));
        vfloat margin = vf_select(unturned, vf_zero(), vf_mul(diagonal.reach, vf_splat(0x1p-19f)));
        UNROLL
        for (int axis = 0; axis < 3; axis++) {
            vfloat low = vf_negate(margin), high = margin;
            UNROLL
            for (int k = 0; k < 3; k++) {
                vfloat from = vf_mul(turn.axis[k].at[axis], diagonal.from.at[k]);
                vfloat to = vf_mul(turn.axis[k].at[axis], diagonal.to.at[k]);
                low = vf_add(low, vf_min(from, to));
                high = vf_add(high, vf_max(from, to));
            }
            low = vf_max(low, vf_negate(diagonal.reach));
            high = vf_min(high, diagonal.reach);
            vfloat position = vf_load(job->position[axis] + first);
            vf_store(job->low[axis] + first, add_rounding_outward(position, low, -1));
            vf_store(job->high[axis] + first, add_rounding_outward(position, high, 1));
        }
    }
}

#endif
