/* Two-point manifolds, a pair to a lane. The narrow phase has found the normal, so each polygon's
 * edge that faces along it is clipped to the other's. In the frame of the contact, x runs along the
 * normal and y across it. */
#ifndef KERNELS_NARROW_MANIFOLDS_2D_H
#define KERNELS_NARROW_MANIFOLDS_2D_H

#include "shapes_2d.h"

/* In its polygon's frame and order, or in the frame of the contact with `from` at the lower y. */
typedef struct vface {
    vpoint from, to;
    vfloat number;
} vface;

/* The edge whose outward normal is nearest to a direction. It always holds the farthest corner. */
INLINE vface find_facing_edges(const vpolygon *polygon, vpoint direction) {
    vface best = {polygon->corner[0], polygon->corner[0], vf_zero()};
    vfloat best_rank = vf_splat(-FLT_MAX);
    for (int k = 0; k < polygon->count; k++) {
        const vpoint edge = point_sub(polygon->corner[k + 1], polygon->corner[k]);
        const vfloat along = point_cross(direction, edge),
                     rank = vf_mul(vf_div(along, point_dot(edge, edge)), vf_abs(along));
        const vmask better = vf_less(best_rank, rank);
        best.from = point_select(better, polygon->corner[k], best.from);
        best.to = point_select(better, polygon->corner[k + 1], best.to);
        best.number = vf_select(better, vf_splat((float)k), best.number);
        best_rank = vf_max(rank, best_rank);
    }
    return best;
}

/* `turn` has the body's scale in it. An edge that is seen nearly end on is only its tip. */
INLINE vface place_faces(vface face, vpoint turn, vpoint origin, int side) {
    vpoint from = point_turn(side ? face.to : face.from, turn),
           to = point_turn(side ? face.from : face.to, turn);
    from = (vpoint){vf_add(origin.x, from.x), vf_add(origin.y, from.y)};
    to = (vpoint){vf_add(origin.x, to.x), vf_add(origin.y, to.y)};
    const vpoint run = point_sub(to, from),
                 tip = point_select(side ? vf_less(to.x, from.x) : vf_less(from.x, to.x), to, from);
    const vmask is_steep = vf_at_most(run.y, vf_mul(vf_abs(run.x), vf_splat(0.25f)));
    return (vface){point_select(is_steep, tip, from), point_select(is_steep, tip, to), face.number};
}

typedef struct vmanifold {
    vmask has_two;
    vfloat across[2], depth[2];
    vfloat height;  /* Midway between the surfaces, at the deeper point. */
    vfloat feature; /* Zero for one point. */
} vmanifold;

INLINE void face_heights_at(const vface *face, const vfloat across[2], vfloat radius,
                            vfloat heights[2]) {
    const vpoint run = point_sub(face->to, face->from);
    const vfloat slope = vf_keep(vf_less(vf_zero(), run.y), vf_div(run.x, run.y));
    UNROLL
    for (int k = 0; k < 2; k++) {
        const vfloat along = vf_clamp(vf_sub(across[k], face->from.y), vf_zero(), run.y);
        heights[k] = vf_add(vf_add(face->from.x, vf_mul(slope, along)), radius);
    }
}

/* Points that are nearer than `least_span` are one. No point is deeper than the pair's `depth`. */
INLINE vmanifold clip_faces(const vface *a, const vface *b, vfloat radius_a, vfloat radius_b,
                            vfloat depth, vfloat least_span) {
    const vfloat low = vf_max(a->from.y, b->from.y), high = vf_min(a->to.y, b->to.y),
                 middle = vf_mul(vf_add(low, high), vf_splat(0.5f));
    vmanifold found;
    found.has_two = vf_less(least_span, vf_sub(high, low));
    found.across[0] = vf_select(found.has_two, low, middle);
    found.across[1] = vf_select(found.has_two, high, middle);
    vfloat tops[2], bottoms[2];
    face_heights_at(a, found.across, radius_a, tops);
    face_heights_at(b, found.across, vf_negate(radius_b), bottoms);
    const vfloat first = vf_sub(tops[0], bottoms[0]), second = vf_sub(tops[1], bottoms[1]),
                 shift = vf_min(vf_sub(depth, vf_max(first, second)), vf_zero());
    found.depth[0] = vf_select(found.has_two, vf_add(first, shift), depth);
    found.depth[1] = vf_add(second, shift);
    found.height = vf_mul(
        vf_select(vf_less(first, second), vf_add(tops[1], bottoms[1]), vf_add(tops[0], bottoms[0])),
        vf_splat(0.5f));
    found.feature = vf_keep(
        found.has_two,
        vf_add(vf_add(vf_mul(a->number, vf_splat(POLYGON_CORNERS)), b->number), vf_splat(1)));
    return found;
}

#endif
