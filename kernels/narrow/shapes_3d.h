/* The 3D shape kernels: hull_bounds, hull_sphere and hull_hull. Every pair is first tested as
 * boxes, which is exact for boxes and rules out many other pairs. */
#ifndef KERNELS_NARROW_SHAPES_3D_H
#define KERNELS_NARROW_SHAPES_3D_H

#include "bounds_3d.h"
#include "hull_sat.h"
#include "primitives_3d.h"
#include "results.h"

typedef struct vbody3 {
    vvec3 position, spin; /* The quaternion is `spin` and `w`. */
    vfloat radius, w;
    vint tag;
} vbody3;

INLINE void gather_spheres(const uint32_t *records, const uint32_t *at, vbody3 *bodies) {
    vfloat words[4];
    vf_gather4(records, at, words);
    bodies->position = v3_make(words[0], words[1], words[2]);
    bodies->radius = words[3];
    vf_gather4(records + record_tag(3) - 3, at, words);
    bodies->tag = vf_bits(words[3]);
}

INLINE void gather_shaped_bodies(const narrow_job *job, int side, size_t first, vbody3 *bodies,
                                 core_box *core) {
    const uint32_t *records = side ? job->pairs->records_b : job->pairs->records_a,
                   *at = (side ? job->pairs->b : job->pairs->a) + first;
    gather_spheres(records, at, bodies);
    vfloat words[4];
    vf_gather4(records + record_rotation(3), at, words);
    bodies->spin = v3_make(words[0], words[1], words[2]);
    bodies->w = words[3];
    vf_gather4(records + record_tag(3), at, words);
    bodies->tag = vf_bits(words[0]);
    core->shape = vf_bits(words[1]);

    box_diagonal diagonal;
    gather_diagonals(job->lines, core->shape, job->scales[side], first, &diagonal);
    core->centre = v3_scale(v3_add(diagonal.from, diagonal.to), vf_splat(0.5f));
    core->half = v3_scale(v3_sub(diagonal.to, diagonal.from), vf_splat(0.5f));
    core->reach = diagonal.reach;
}

/* Fills in what does not depend on b's rotation. `frame` gets a's. */
INLINE void relate_bodies(const vbody3 *a, const vbody3 *b, vfloat reaches, vmat3 *frame,
                          vpair3 *pairs) {
    m3_from_quaternion(frame, a->spin, a->w);
    pairs->shift = m3_apply_inverse(frame, v3_sub(b->position, a->position));
    pairs->radii = vf_add(a->radius, b->radius);
    /* Pairs so tiny that their squares would underflow get more slack than any depth. */
    vfloat size = vf_add(reaches, pairs->radii);
    pairs->slack = vf_select(vf_less(size, vf_splat(0x1p-36f)), vf_splat(0x1p-34f),
                             vf_mul(size, vf_splat(0x1p-19f)));
}

/* b's rotation, seen from a. */
INLINE void relative_rotation(const vbody3 *a, const vbody3 *b, vmat3 *turn) {
    vvec3 spin = v3_sub(v3_sub(v3_scale(b->spin, a->w), v3_scale(a->spin, b->w)),
                        v3_cross(a->spin, b->spin));
    m3_from_quaternion(turn, spin, vf_add(vf_mul(a->w, b->w), v3_dot(a->spin, b->spin)));
}

/* A pair is of no interest if it has a gap wider than this. */
INLINE vfloat max_kept_gap(const vpair3 *pairs) {
    return vf_add(vf_add(pairs->radii, pairs->slack), pairs->margin);
}

/* For the lanes that are `general`, widens the gap to that between the spheres round the cores, and
 * returns those that may still touch. */
INLINE uint32_t cull_by_bounding_spheres(const vpair3 *pairs, vfloat reaches, vmask general,
                                         vgap *gaps) {
    vfloat widest = vf_max(gaps->width, vf_sub(v3_length(pairs->shift), reaches));
    gaps->width = vf_select(general, widest, gaps->width);
    return vm_bits(vm_and(general, vf_at_most(widest, max_kept_gap(pairs))));
}

INLINE const hull_tables *hull_tables_of(const narrow_job *job, const core_box *core,
                                         uint32_t lane) {
    uint32_t shapes[LANES];
    vi_store(shapes, core->shape);
    const void *tables;
    memcpy((void *)&tables, job->lines[shapes[lane] >> SHAPE_SLOT_SHIFT].words + HULL_LINE_TABLES,
           sizeof tables);
    return tables;
}

INLINE void set_gap_lane(vgap *gaps, uint32_t lane, const pair_gap *gap, float scale) {
    vf_set_lane(&gaps->width, lane, gap->width * scale);
    vf_set_lane(&gaps->error, lane,
                gap->error < UNKNOWN_ERROR ? gap->error * scale : UNKNOWN_ERROR);
    UNROLL
    for (int k = 0; k < 3; k++) vf_set_lane(&gaps->normal.at[k], lane, vf_first(gap->normal.at[k]));
}

INLINE float scale_of_pair(const narrow_job *job, int side, size_t pair) {
    return job->scales[side] ? job->scales[side][pair] : 1;
}

/* The tables are not scaled, so here and below each pair is tested in the units of a's. */
static void test_hulls_with_spheres(const narrow_job *job, size_t first, const vpair3 *pairs,
                                    uint32_t lanes, vgap *gaps) {
    const vfloat max_gap = max_kept_gap(pairs);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_lane(lanes);
        const float scale = scale_of_pair(job, 0, first + lane), shrink = 1 / scale;
        vvec3 point = v3_scale(v3_broadcast(&pairs->shift, lane), vf_splat(shrink));
        pair_gap gap;
        hull_point_gap(hull_tables_of(job, &pairs->a, lane), &point,
                       vf_lane(&max_gap, lane) * shrink, vf_lane(&pairs->slack, lane) * shrink,
                       &gap);
        set_gap_lane(gaps, lane, &gap, scale);
    }
}

static void test_hulls_with_hulls(const narrow_job *job, size_t first, const vpair3 *pairs,
                                  uint32_t lanes, vgap *gaps) {
    const vfloat max_gap = max_kept_gap(pairs);
    const vvec3 between = between_centres(pairs);
    const vvec3 toward = v3_unit(between, v3_length(between));
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_lane(lanes);
        const float scale = scale_of_pair(job, 0, first + lane), shrink = 1 / scale,
                    ratio = scale_of_pair(job, 1, first + lane) / scale;
        hull_pair pair;
        pair.a = hull_tables_of(job, &pairs->a, lane);
        pair.b = hull_tables_of(job, &pairs->b, lane);
        UNROLL
        for (int k = 0; k < 3; k++)
            pair.turn.axis[k] = v3_scale(v3_broadcast(&pairs->turn.axis[k], lane), vf_splat(ratio));
        pair.shift = v3_scale(v3_broadcast(&pairs->shift, lane), vf_splat(shrink));
        pair.max_gap = vf_lane(&max_gap, lane) * shrink;
        pair.slack = vf_lane(&pairs->slack, lane) * shrink;
        /* The line between the centres parts most hulls that can be parted. */
        pair_gap gap = {0, UNKNOWN_ERROR, v3_broadcast(&toward, lane)};
        gap.width = gap_along(&pair, gap.normal);
        /* The full test needs `turn` to be a rotation. Without it, the pair is unsure. */
        if (gap.width <= pair.max_gap && ratio == 1 && pair.a->face_count && pair.b->face_count)
            hull_hull_gap(&pair, job->scratch, &gap);
        set_gap_lane(gaps, lane, &gap, scale);
    }
}

INLINE void store_gaps(const narrow_job *job, size_t first, const vpair3 *pairs, const vgap *gaps,
                       const vmat3 *frame, narrow_result *found) {
    found->depth = vf_sub(pairs->radii, gaps->width);
    vmask accurate = vf_at_most(gaps->error, vf_mul(pairs->slack, vf_splat(MAX_ERROR_SHARE)));
    found->touching = vm_and(accurate, vf_less(pairs->slack, found->depth));
    const vmask may_touch = vf_at_most(gaps->width, vf_add(pairs->radii, pairs->slack));
    found->unsure = vm_but_not(may_touch, found->touching);
    /* Even a gap that is only a bound gives a plane that parts the two. */
    found->touching = vf_at_most(gaps->width, max_kept_gap(pairs));
    vvec3 normal = m3_apply(frame, gaps->normal);
    UNROLL
    for (int k = 0; k < 3; k++) found->normal[k] = normal.at[k];
    store_results(job, first, found, 3);
}

static void hull_sphere(const narrow_job *job) {
    const pair_batch *batch = job->pairs;
    for (size_t first = 0; first < batch->count; first += LANES) {
        vbody3 a, b;
        vpair3 pairs;
        vmat3 frame;
        gather_shaped_bodies(job, 0, first, &a, &pairs.a);
        gather_spheres(batch->records_b, batch->b + first, &b);
        relate_bodies(&a, &b, pairs.a.reach, &frame, &pairs);
        pairs.margin = load_margins(job, first);

        vgap gaps, of_segments;
        box_point_gap(&pairs, &gaps);
        vmask segments = vi_has(pairs.a.shape, HULL_SEGMENT);
        if (vm_bits(segments)) {
            segment_point_gap(&pairs, &of_segments);
            select_gaps(&gaps, segments, &of_segments);
        }
        vint traits = vi_and(pairs.a.shape, vi_splat(HULL_BOX | HULL_SEGMENT));
        vmask general = vi_equal(traits, vi_splat(0));
        if (vm_bits(general)) {
            uint32_t lanes = cull_by_bounding_spheres(&pairs, pairs.a.reach, general, &gaps);
            test_hulls_with_spheres(job, first, &pairs, lanes & live_lanes(batch->count - first),
                                    &gaps);
        }
        narrow_result found;
        found.tag_a = a.tag;
        found.tag_b = b.tag;
        store_gaps(job, first, &pairs, &gaps, &frame, &found);
    }
}

static void hull_hull(const narrow_job *job) {
    const pair_batch *batch = job->pairs;
    for (size_t first = 0; first < batch->count; first += LANES) {
        vbody3 a, b;
        vpair3 pairs;
        vmat3 frame;
        gather_shaped_bodies(job, 0, first, &a, &pairs.a);
        gather_shaped_bodies(job, 1, first, &b, &pairs.b);
        vfloat reaches = vf_add(pairs.a.reach, pairs.b.reach);
        relate_bodies(&a, &b, reaches, &frame, &pairs);
        pairs.margin = load_margins(job, first);
        relative_rotation(&a, &b, &pairs.turn);

        vint traits =
            vi_and(vi_and(pairs.a.shape, pairs.b.shape), vi_splat(HULL_BOX | HULL_SEGMENT));
        vmask segments = vi_has(traits, HULL_SEGMENT), general = vi_equal(traits, vi_splat(0));
        vgap gaps = {vf_zero(), vf_zero(), v3_axis(0)}, of_segments;
        if (vm_bits(segments) != ALL_LANES) box_box_gap(&pairs, &gaps);
        if (vm_bits(segments)) {
            segment_segment_gap(&pairs, &of_segments);
            select_gaps(&gaps, segments, &of_segments);
        }
        if (vm_bits(general)) {
            uint32_t lanes = cull_by_bounding_spheres(&pairs, reaches, general, &gaps);
            test_hulls_with_hulls(job, first, &pairs, lanes & live_lanes(batch->count - first),
                                  &gaps);
        }
        narrow_result found;
        found.tag_a = a.tag;
        found.tag_b = b.tag;
        store_gaps(job, first, &pairs, &gaps, &frame, &found);
    }
}

#endif
