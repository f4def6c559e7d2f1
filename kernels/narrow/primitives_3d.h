/* Boxes, segments and spheres, one pair to a lane. */
#ifndef KERNELS_NARROW_PRIMITIVES_3D_H
#define KERNELS_NARROW_PRIMITIVES_3D_H

#include "pairs_3d.h"

INLINE void box_point_gap(const vpair3 *pairs, vgap *gaps) {
    vvec3 point = v3_sub(pairs->shift, pairs->a.centre);
    vvec3 beyond = v3_sub(v3_abs(point), v3_abs(pairs->a.half)), outside;
    *gaps = (vgap){beyond.at[0], vf_zero(), v3_axis(0)};
    UNROLL
    for (int k = 0; k < 3; k++) {
        if (k > 0) keep_wider_gap(gaps, beyond.at[k], v3_axis(k));
        outside.at[k] = vf_max(beyond.at[k], vf_zero());
    }
    vfloat distance = v3_length(outside);
    vgap apart = {distance, vf_zero(), v3_unit(outside, distance)};
    select_gaps(gaps, vf_less(vf_splat(0x1p-62f), distance), &apart);
    UNROLL
    for (int k = 0; k < 3; k++) gaps->normal.at[k] = v3_with_sign(gaps->normal, point.at[k]).at[k];
}

/* Two boxes, with `between` from a's centre to b's. */
typedef struct box_pair {
    vvec3 half_a, half_b, between;
    const vmat3 *turn;
} box_pair;

INLINE void box_face_gaps(const box_pair *boxes, vgap *gaps) {
    const vvec3 *axis = boxes->turn->axis;
    const vmat3 spans = {{v3_abs(axis[0]), v3_abs(axis[1]), v3_abs(axis[2])}};
    vvec3 of_a =
        v3_sub(v3_sub(v3_abs(boxes->between), boxes->half_a), m3_apply(&spans, boxes->half_b));
    vvec3 of_b =
        v3_sub(v3_sub(v3_abs(m3_apply_inverse(boxes->turn, boxes->between)), boxes->half_b),
               m3_apply_inverse(&spans, boxes->half_a));
    gaps->width = of_a.at[0];
    gaps->normal = v3_axis(0);
    UNROLL
    for (int k = 1; k < 3; k++) keep_wider_gap(gaps, of_a.at[k], v3_axis(k));
    UNROLL
    for (int k = 0; k < 3; k++) keep_wider_gap(gaps, of_b.at[k], axis[k]);
}

/* The size of the projection of `a` on the cross product of axis i with `edge`. */
INLINE vfloat project_across_edges(int i, const vvec3 *edge, const vvec3 *a) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    return vf_abs(vf_cross2(edge->at[j], a->at[k], edge->at[k], a->at[j]));
}

/* Tries a's edges along axis i with b's along its axis n. The usual shortcut for b's projection
 * loses its digits as the edges near parallel; here every term shrinks with the cross product. */
INLINE void box_edge_gap(const box_pair *boxes, int i, int n, vgap *gaps) {
    const vvec3 *axis = boxes->turn->axis, *edge = &axis[n];
    int j = (i + 1) % 3, k = (i + 2) % 3, p = (n + 1) % 3, q = (n + 2) % 3;
    vfloat of_a =
        vf_dot2(boxes->half_a.at[j], vf_abs(edge->at[k]), boxes->half_a.at[k], vf_abs(edge->at[j]));
    vfloat of_b = vf_dot2(boxes->half_b.at[p], project_across_edges(i, edge, &axis[p]),
                          boxes->half_b.at[q], project_across_edges(i, edge, &axis[q]));
    vfloat room = vf_sub(project_across_edges(i, edge, &boxes->between), vf_add(of_a, of_b));
    vfloat sine = vf_sqrt(vf_dot2(edge->at[j], edge->at[j], edge->at[k], edge->at[k]));
    const vfloat parallel = vf_splat(0x1p-30f);
    vfloat width = vf_select(vf_less(parallel, sine), vf_div(room, vf_max(sine, parallel)),
                             vf_splat(-FLT_MAX));
    vvec3 normal;
    normal.at[i] = vf_zero();
    normal.at[j] = vf_negate(edge->at[k]);
    normal.at[k] = edge->at[j];
    keep_wider_gap(gaps, width, normal);
}

INLINE void box_box_gap(const vpair3 *pairs, vgap *gaps) {
    const box_pair boxes = {v3_abs(pairs->a.half), v3_abs(pairs->b.half), between_centres(pairs),
                            &pairs->turn};
    box_face_gaps(&boxes, gaps);
    vgap edges = {vf_splat(-FLT_MAX), vf_zero(), v3_axis(0)};
    UNROLL
    for (int i = 0; i < 3; i++) {
        UNROLL
        for (int n = 0; n < 3; n++) box_edge_gap(&boxes, i, n, &edges);
    }
    edges.normal = v3_unit(edges.normal, v3_length(edges.normal));
    vfloat to_beat = vf_add(gaps->width, vf_mul(pairs->slack, vf_splat(FACE_BIAS)));
    gaps->error = vf_zero();
    select_gaps(gaps, vf_less(to_beat, edges.width), &edges);
    gaps->normal = v3_with_sign(gaps->normal, v3_dot(gaps->normal, boxes.between));
    gaps->error = error_unless_overlapping(gaps->width, pairs->slack);
}

/* A segment about its middle. */
typedef struct vsegment {
    vvec3 half, along;
    vfloat reach;
} vsegment;

INLINE vsegment make_segment(vvec3 half) {
    vfloat reach = v3_length(half);
    return (vsegment){half, v3_unit(half, reach), reach};
}

/* `place` is measured along the line, from the middle. */
INLINE vfloat clamp_to_segment(const vsegment *segment, vfloat place) {
    return vf_clamp(place, vf_negate(segment->reach), segment->reach);
}

INLINE vmask inside_segment(const vsegment *segment, vfloat place) {
    return vf_less(vf_abs(place), segment->reach);
}

/* The gap along `direction` from a's segment to the point at `between` from its middle. */
INLINE void segment_gap_along(const vpair3 *pairs, vvec3 between, vvec3 direction, vgap *gaps) {
    vfloat length = v3_length(direction);
    gaps->normal = v3_unit(direction, length);
    gaps->width =
        vf_sub(v3_dot(gaps->normal, between), vf_abs(v3_dot(gaps->normal, pairs->a.half)));
    gaps->error = vf_select(vf_less(pairs->slack, length), vf_zero(), vf_splat(UNKNOWN_ERROR));
}

/* `offset` joins a point of each core, so their distance is no more than its length. */
INLINE void bound_error(vgap *gaps, vvec3 offset) {
    gaps->error = vf_max(gaps->error, vf_sub(v3_length(offset), gaps->width));
}

INLINE void segment_point_gap(const vpair3 *pairs, vgap *gaps) {
    vsegment segment = make_segment(pairs->a.half);
    vvec3 between = v3_sub(pairs->shift, pairs->a.centre);
    vfloat place = clamp_to_segment(&segment, v3_dot(between, segment.along));
    vvec3 offset = v3_sub(between, v3_scale(segment.along, place));
    /* Rounding tilts a short offset, so it is made perpendicular again. */
    vvec3 direction =
        v3_select(inside_segment(&segment, place), v3_reject(offset, segment.along), offset);
    segment_gap_along(pairs, between, direction, gaps);
    bound_error(gaps, offset);
}

INLINE void segment_segment_gap(const vpair3 *pairs, vgap *gaps) {
    vsegment a = make_segment(pairs->a.half);
    vsegment b = make_segment(m3_apply(&pairs->turn, pairs->b.half));
    vvec3 between = between_centres(pairs);
    /* Seen along a, b's line passes nearest where it is perpendicular to the line of sight. */
    vvec3 slant = v3_reject(b.along, a.along);
    vfloat sine2 = vf_max(v3_dot(slant, slant), vf_splat(0x1p-44f));
    vfloat lead = v3_dot(slant, v3_reject(between, a.along));
    vfloat on_b = clamp_to_segment(&b, vf_div(vf_negate(lead), sine2));
    vfloat on_a = clamp_to_segment(&a, v3_dot(v3_add(between, v3_scale(b.along, on_b)), a.along));
    vvec3 from_a = v3_sub(between, v3_scale(a.along, on_a));
    on_b = clamp_to_segment(&b, vf_negate(v3_dot(from_a, b.along)));
    vvec3 offset = v3_add(from_a, v3_scale(b.along, on_b));

    vmask inside_a = inside_segment(&a, on_a);
    vvec3 direction = v3_select(inside_a, v3_reject(offset, a.along), offset);
    vmask crossing = vm_and(inside_a, vf_less(vf_splat(0x1p-16f), sine2));
    vvec3 rest_of_b = v3_select(crossing, v3_unit(slant, vf_sqrt(sine2)), b.along);
    direction = v3_select(inside_segment(&b, on_b), v3_reject(direction, rest_of_b), direction);
    segment_gap_along(pairs, between, direction, gaps);
    gaps->width = vf_sub(gaps->width, vf_abs(v3_dot(gaps->normal, b.half)));
    bound_error(gaps, offset);
}

#endif
