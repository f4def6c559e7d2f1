/* What the 3D narrow phase knows of a vector of pairs. All is seen from the frame of body a. */
#ifndef KERNELS_NARROW_HULLS_PAIRS_H
#define KERNELS_NARROW_HULLS_PAIRS_H

#include "hull_data.h"
#include "hulls_vector.h"

/* The box round a core, in the core's own frame. For a segment, `half` runs along it. */
typedef struct hull_box {
    vvec3 centre, half;
    vfloat reach;
    vint shape;
} hull_box;

typedef struct hull_pairs {
    hull_box a, b; /* A sphere has no box, and no turn. */
    vmat3 turn;    /* b's rotation. */
    vvec3 shift;   /* b's position. */
    vfloat radii;
    vfloat slack; /* More than the rounding error in any gap. */
} hull_pairs;

/* The room between two cores along a normal from a to b, which never overstates their signed
 * distance, and how much more than it that distance may be. */
typedef struct hull_gaps {
    vfloat width, doubt;
    vvec3 normal;
} hull_gaps;

/* The doubt of a gap that is only a bound. */
#define HULL_UNKNOWN FLT_MAX

/* A result stands if its doubt is within this share of the slack. */
#define HULL_TRUSTED 0.25f

/* An edge pair must beat a face by this share of the slack, so that rounding does not tilt the
 * normal of a body that lies flat. */
#define HULL_FACE_BIAS 0.0625f

INLINE void hull_keep_wider(hull_gaps *best, vfloat width, vvec3 normal) {
    best->normal = v3_select(vf_less(best->width, width), normal, best->normal);
    best->width = vf_max(best->width, width);
}

INLINE void hull_select_gaps(hull_gaps *gaps, vmask mask, const hull_gaps *instead) {
    gaps->width = vf_select(mask, instead->width, gaps->width);
    gaps->doubt = vf_select(mask, instead->doubt, gaps->doubt);
    gaps->normal = v3_select(mask, instead->normal, gaps->normal);
}

/* The widest gap over faces and edge pairs is the signed distance only if the cores overlap. */
INLINE vfloat hull_doubt_unless_sunk(vfloat width, vfloat slack) {
    return vf_select(vf_less(vf_add(width, slack), vf_zero()), vf_zero(), vf_splat(HULL_UNKNOWN));
}

/* From the centre of a's box to that of b's. */
INLINE vvec3 hull_between_centres(const hull_pairs *pairs) {
    return v3_sub(v3_add(pairs->shift, m3_apply(&pairs->turn, pairs->b.centre)), pairs->a.centre);
}

#endif
