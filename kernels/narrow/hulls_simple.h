/* Boxes, segments and spheres, one pair to a lane. */
#ifndef KERNELS_NARROW_HULLS_SIMPLE_H
#define KERNELS_NARROW_HULLS_SIMPLE_H

#include "hulls_pairs.h"

INLINE void hull_box_point(const hull_pairs *pairs, hull_gaps *gaps) {
    vvec3 point = v3_sub(pairs->shift, pairs->a.centre);
    vvec3 beyond = v3_sub(v3_abs(point), v3_abs(pairs->a.half)), outside;
    *gaps = (hull_gaps){beyond.at[0], vf_zero(), v3_axis(0)};
    UNROLL
    for (int k = 0; k < 3; k++) {
        if (k > 0) hull_keep_wider(gaps, beyond.at[k], v3_axis(k));
        outside.at[k] = vf_max(beyond.at[k], vf_zero());
    }
    vfloat distance = v3_length(outside);
    hull_gaps apart = {distance, vf_zero(), v3_unit(outside, distance)};
    hull_select_gaps(gaps, vf_less(vf_splat(0x1p-62f), distance), &apart);
    UNROLL
    for (int k = 0; k < 3; k++) gaps->normal.at[k] = v3_with_sign(gaps->normal, point.at[k]).at[k];
}

/* Two boxes, with `between` from a's centre to b's. */
typedef struct hull_box_pair {
    vvec3 half_a, half_b, between;
    const vmat3 *turn;
} hull_box_pair;

INLINE void hull_box_faces(const hull_box_pair *boxes, hull_gaps *gaps) {
    const vvec3 *axis = boxes->turn->axis;
    const vmat3 spans = {{v3_abs(axis[0]), v3_abs(axis[1]), v3_abs(axis[2])}};
    vvec3 of_a =
        v3_sub(v3_sub(v3_abs(boxes->between), boxes->half_a), m3_apply(&spans, boxes->half_b));
    vvec3 of_b = v3_sub(v3_sub(v3_abs(m3_undo(boxes->turn, boxes->between)), boxes->half_b),
                        m3_undo(&spans, boxes->half_a));
    gaps->width = of_a.at[0];
    gaps->normal = v3_axis(0);
    UNROLL
    for (int k = 1; k < 3; k++) hull_keep_wider(gaps, of_a.at[k], v3_axis(k));
    UNROLL
    for (int k = 0; k < 3; k++) hull_keep_wider(gaps, of_b.at[k], axis[k]);
}

/* The size of the projection of `a` on the cross product of axis i with `edge`. */
INLINE vfloat hull_across_edges(int i, const vvec3 *edge, const vvec3 *a) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    return vf_abs(vf_cross2(edge->at[j], a->at[k], edge->at[k], a->at[j]));
}

/* Tries a's edges along axis i with b's along its axis n. The usual shortcut for b's projection
 * loses its digits as the edges near parallel; here every term shrinks with the cross product. */
INLINE void hull_box_edges(const hull_box_pair *boxes, int i, int n, hull_gaps *gaps) {
    const vvec3 *axis = boxes->turn->axis, *edge = &axis[n];
    int j = (i + 1) % 3, k = (i + 2) % 3, p = (n + 1) % 3, q = (n + 2) % 3;
    vfloat of_a =
        vf_dot2(boxes->half_a.at[j], vf_abs(edge->at[k]), boxes->half_a.at[k], vf_abs(edge->at[j]));
    vfloat of_b = vf_dot2(boxes->half_b.at[p], hull_across_edges(i, edge, &axis[p]),
                          boxes->half_b.at[q], hull_across_edges(i, edge, &axis[q]));
    vfloat room = vf_sub(hull_across_edges(i, edge, &boxes->between), vf_add(of_a, of_b));
    vfloat sine = vf_sqrt(vf_dot2(edge->at[j], edge->at[j], edge->at[k], edge->at[k]));
    const vfloat parallel = vf_splat(0x1p-30f);
    vfloat width = vf_select(vf_less(parallel, sine), vf_div(room, vf_max(sine, parallel)),
                             vf_splat(-FLT_MAX));
    vvec3 normal;
    normal.at[i] = vf_zero();
    normal.at[j] = vf_negate(edge->at[k]);
    normal.at[k] = edge->at[j];
    hull_keep_wider(gaps, width, normal);
}

INLINE void hull_box_box(const hull_pairs *pairs, hull_gaps *gaps) {
    const hull_box_pair boxes = {v3_abs(pairs->a.half), v3_abs(pairs->b.half),
                                 hull_between_centres(pairs), &pairs->turn};
    hull_box_faces(&boxes, gaps);
    hull_gaps edges = {vf_splat(-FLT_MAX), vf_zero(), v3_axis(0)};
    UNROLL
    for (int i = 0; i < 3; i++) {
        UNROLL
        for (int n = 0; n < 3; n++) hull_box_edges(&boxes, i, n, &edges);
    }
    edges.normal = v3_unit(edges.normal, v3_length(edges.normal));
    vfloat to_beat = vf_add(gaps->width, vf_mul(pairs->slack, vf_splat(HULL_FACE_BIAS)));
    gaps->doubt = vf_zero();
    hull_select_gaps(gaps, vf_less(to_beat, edges.width), &edges);
    gaps->normal = v3_with_sign(gaps->normal, v3_dot(gaps->normal, boxes.between));
    gaps->doubt = hull_doubt_unless_sunk(gaps->width, pairs->slack);
}

/* A segment about its middle. */
typedef struct hull_rod {
    vvec3 half, along;
    vfloat reach;
} hull_rod;

INLINE hull_rod hull_make_rod(vvec3 half) {
    vfloat reach = v3_length(half);
    return (hull_rod){half, v3_unit(half, reach), reach};
}

/* The place on a rod that is nearest to a place on its line. */
INLINE vfloat hull_on_rod(const hull_rod *rod, vfloat place) {
    return vf_clamp(place, vf_negate(rod->reach), rod->reach);
}

INLINE vmask hull_inside_rod(const hull_rod *rod, vfloat place) {
    return vf_less(vf_abs(place), rod->reach);
}

/* The gap along `direction` from a's segment to the point at `between` from its middle. */
INLINE void hull_rod_gaps(const hull_pairs *pairs, vvec3 between, vvec3 direction,
                          hull_gaps *gaps) {
    vfloat length = v3_length(direction);
    gaps->normal = v3_unit(direction, length);
    gaps->width =
        vf_sub(v3_dot(gaps->normal, between), vf_abs(v3_dot(gaps->normal, pairs->a.half)));
    gaps->doubt = vf_select(vf_less(pairs->slack, length), vf_zero(), vf_splat(HULL_UNKNOWN));
}

/* `offset` joins a point of each core, so their distance is no more than its length. */
INLINE void hull_doubt_up_to(hull_gaps *gaps, vvec3 offset) {
    gaps->doubt = vf_max(gaps->doubt, vf_sub(v3_length(offset), gaps->width));
}

INLINE void hull_segment_point(const hull_pairs *pairs, hull_gaps *gaps) {
    hull_rod rod = hull_make_rod(pairs->a.half);
    vvec3 between = v3_sub(pairs->shift, pairs->a.centre);
    vfloat place = hull_on_rod(&rod, v3_dot(between, rod.along));
    vvec3 offset = v3_sub(between, v3_scale(rod.along, place));
    /* Rounding tilts a short offset, so it is squared to the rod again. */
    vvec3 direction =
        v3_select(hull_inside_rod(&rod, place), v3_square_to(offset, rod.along), offset);
    hull_rod_gaps(pairs, between, direction, gaps);
    hull_doubt_up_to(gaps, offset);
}

INLINE void hull_segment_segment(const hull_pairs *pairs, hull_gaps *gaps) {
    hull_rod a = hull_make_rod(pairs->a.half);
    hull_rod b = hull_make_rod(m3_apply(&pairs->turn, pairs->b.half));
    vvec3 between = hull_between_centres(pairs);
    /* Seen along a, b's line passes nearest where it is square to the line of sight. */
    vvec3 slant = v3_square_to(b.along, a.along);
    vfloat sine2 = vf_max(v3_dot(slant, slant), vf_splat(0x1p-44f));
    vfloat lead = v3_dot(slant, v3_square_to(between, a.along));
    vfloat on_b = hull_on_rod(&b, vf_div(vf_negate(lead), sine2));
    vfloat on_a = hull_on_rod(&a, v3_dot(v3_add(between, v3_scale(b.along, on_b)), a.along));
    vvec3 from_a = v3_sub(between, v3_scale(a.along, on_a));
    on_b = hull_on_rod(&b, vf_negate(v3_dot(from_a, b.along)));
    vvec3 offset = v3_add(from_a, v3_scale(b.along, on_b));

    vmask inside_a = hull_inside_rod(&a, on_a);
    vvec3 direction = v3_select(inside_a, v3_square_to(offset, a.along), offset);
    vmask crossing = vm_and(inside_a, vf_less(vf_splat(0x1p-16f), sine2));
    vvec3 rest_of_b = v3_select(crossing, v3_unit(slant, vf_sqrt(sine2)), b.along);
    direction = v3_select(hull_inside_rod(&b, on_b), v3_square_to(direction, rest_of_b), direction);
    hull_rod_gaps(pairs, between, direction, gaps);
    gaps->width = vf_sub(gaps->width, vf_abs(v3_dot(gaps->normal, b.half)));
    hull_doubt_up_to(gaps, offset);
}

#endif
