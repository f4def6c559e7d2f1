/* What the 3D narrow phase knows of a vector of pairs. All is seen from the frame of body a. */
#ifndef KERNELS_NARROW_PAIRS_3D_H
#define KERNELS_NARROW_PAIRS_3D_H

#include "hull_data.h"
#include "vec3_lanes.h"

/* The box round a core, in the core's own frame. For a segment, `half` runs along it. */
typedef struct core_box {
    vvec3 centre, half;
    vfloat reach;
    vint shape;
} core_box;

typedef struct vpair3 {
    core_box a, b; /* A sphere has no box, and no turn. */
    vmat3 turn;    /* b's rotation. */
    vvec3 shift;   /* b's position. */
    vfloat radii, margin;
    vfloat slack; /* More than the rounding error in any gap. */
} vpair3;

/* The gap between two cores along a normal from a to b, which never overstates their signed
 * distance, and the most by which it may understate it. */
typedef struct vgap {
    vfloat width, error;
    vvec3 normal;
} vgap;

/* The error of a gap that is only a bound. */
#define UNKNOWN_ERROR FLT_MAX

/* A result stands if its error is within this share of the slack. */
#define MAX_ERROR_SHARE 0.25f

/* An edge pair must beat a face by this share of the slack, so that rounding does not tilt the
 * normal of a body that lies flat. */
#define FACE_BIAS 0.0625f

INLINE void keep_wider_gap(vgap *best, vfloat width, vvec3 normal) {
    best->normal = v3_select(vf_less(best->width, width), normal, best->normal);
    best->width = vf_max(best->width, width);
}

INLINE void select_gaps(vgap *gaps, vmask mask, const vgap *instead) {
    gaps->width = vf_select(mask, instead->width, gaps->width);
    gaps->error = vf_select(mask, instead->error, gaps->error);
    gaps->normal = v3_select(mask, instead->normal, gaps->normal);
}

/* The widest gap over faces and edge pairs is the signed distance only if the cores overlap. */
INLINE vfloat error_unless_overlapping(vfloat width, vfloat slack) {
    return vf_select(vf_less(vf_add(width, slack), vf_zero()), vf_zero(), vf_splat(UNKNOWN_ERROR));
}

/* From the centre of a's box to that of b's. */
INLINE vvec3 between_centres(const vpair3 *pairs) {
    return v3_sub(v3_add(pairs->shift, m3_apply(&pairs->turn, pairs->b.centre)), pairs->a.centre);
}

#endif
