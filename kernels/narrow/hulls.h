/* The 3D shape kernels: hull_bounds, hull_sphere and hull_hull. Every pair is first tested as
 * boxes, which settles boxes and rules out many other pairs. */
#ifndef KERNELS_NARROW_HULLS_H
#define KERNELS_NARROW_HULLS_H

#include "hulls_bounds.h"
#include "hulls_general.h"
#include "hulls_simple.h"
#include "results.h"

typedef struct hull_bodies {
    vvec3 position, spin; /* The quaternion is `spin` and `w`. */
    vfloat radius, w;
    vint tag;
} hull_bodies;

INLINE void hull_gather_spheres(const uint32_t *records, const uint32_t *at, hull_bodies *bodies) {
    vfloat words[4];
    vf_gather4(records, at, words);
    bodies->position = v3_make(words[0], words[1], words[2]);
    bodies->radius = words[3];
    vf_gather4(records + record_tag(3) - 3, at, words);
    bodies->tag = vf_bits(words[3]);
}

INLINE void hull_gather_shaped(const narrow_job *job, const uint32_t *records, const uint32_t *at,
                               hull_bodies *bodies, hull_box *box) {
    hull_gather_spheres(records, at, bodies);
    vfloat words[4];
    vf_gather4(records + record_rotation(3), at, words);
    bodies->spin = v3_make(words[0], words[1], words[2]);
    bodies->w = words[3];
    vf_gather4(records + record_tag(3), at, words);
    bodies->tag = vf_bits(words[0]);
    box->shape = vf_bits(words[1]);

    hull_span span;
    hull_gather_spans(job->lines, box->shape, &span);
    box->centre = v3_scale(v3_add(span.from, span.to), vf_splat(0.5f));
    box->half = v3_scale(v3_sub(span.to, span.from), vf_splat(0.5f));
    box->reach = span.reach;
}

/* Fills in what does not depend on b's rotation. `frame` gets a's. */
INLINE void hull_relate(const hull_bodies *a, const hull_bodies *b, vfloat reaches, vmat3 *frame,
                        hull_pairs *pairs) {
    m3_from_quaternion(frame, a->spin, a->w);
    pairs->shift = m3_undo(frame, v3_sub(b->position, a->position));
    pairs->radii = vf_add(a->radius, b->radius);
    /* Pairs so tiny that their squares would underflow get more slack than any depth. */
    vfloat size = vf_add(reaches, pairs->radii);
    pairs->slack = vf_select(vf_less(size, vf_splat(0x1p-36f)), vf_splat(0x1p-34f),
                             vf_mul(size, vf_splat(0x1p-19f)));
}

/* b's rotation, seen from a. */
INLINE void hull_relative_turn(const hull_bodies *a, const hull_bodies *b, vmat3 *turn) {
    vvec3 spin = v3_sub(v3_sub(v3_scale(b->spin, a->w), v3_scale(a->spin, b->w)),
                        v3_cross(a->spin, b->spin));
    m3_from_quaternion(turn, spin, vf_add(vf_mul(a->w, b->w), v3_dot(a->spin, b->spin)));
}

/* A pair is apart if it has a gap wider than this. */
INLINE vfloat hull_enough(const hull_pairs *pairs) {
    return vf_add(pairs->radii, pairs->slack);
}

/* For the lanes that are `general`, widens the gap to that between the spheres round the cores, and
 * returns those that may still touch. */
INLINE uint32_t hull_shortlist(const hull_pairs *pairs, vfloat reaches, vmask general,
                               hull_gaps *gaps) {
    vfloat widest = vf_max(gaps->width, vf_sub(v3_length(pairs->shift), reaches));
    gaps->width = vf_select(general, widest, gaps->width);
    return vm_bits(vm_and(general, vf_at_most(widest, hull_enough(pairs))));
}

INLINE const hull_tables *hull_tables_of(const narrow_job *job, const hull_box *box,
                                         uint32_t lane) {
    uint32_t shapes[LANES];
    vi_store(shapes, box->shape);
    const void *tables;
    memcpy((void *)&tables, job->lines[shapes[lane] >> SHAPE_SLOT_SHIFT].words + HULL_LINE_TABLES,
           sizeof tables);
    return tables;
}

INLINE void hull_put_gap(hull_gaps *gaps, uint32_t lane, const hull_gap *gap) {
    vf_set_lane(&gaps->width, lane, gap->width);
    vf_set_lane(&gaps->doubt, lane, gap->doubt);
    UNROLL
    for (int k = 0; k < 3; k++)
        vf_set_lane(&gaps->normal.at[k], lane, hull_scalar(gap->normal.at[k]));
}

static void hull_settle_spheres(const narrow_job *job, const hull_pairs *pairs, uint32_t lanes,
                                hull_gaps *gaps) {
    const vfloat enough = hull_enough(pairs);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_lane(lanes);
        vvec3 point = v3_spread(&pairs->shift, lane);
        hull_gap gap;
        hull_general_point(hull_tables_of(job, &pairs->a, lane), &point, vf_lane(&enough, lane),
                           vf_lane(&pairs->slack, lane), &gap);
        hull_put_gap(gaps, lane, &gap);
    }
}

static void hull_settle_hulls(const narrow_job *job, const hull_pairs *pairs, uint32_t lanes,
                              hull_gaps *gaps) {
    const vfloat enough = hull_enough(pairs);
    const vvec3 between = hull_between_centres(pairs);
    const vvec3 toward = v3_unit(between, v3_length(between));
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_set_lane(lanes);
        hull_duel duel;
        duel.a = hull_tables_of(job, &pairs->a, lane);
        duel.b = hull_tables_of(job, &pairs->b, lane);
        UNROLL
        for (int k = 0; k < 3; k++) duel.turn.axis[k] = v3_spread(&pairs->turn.axis[k], lane);
        duel.shift = v3_spread(&pairs->shift, lane);
        duel.enough = vf_lane(&enough, lane);
        duel.slack = vf_lane(&pairs->slack, lane);
        /* The line between the centres parts most hulls that can be parted. */
        hull_gap gap = {0, HULL_UNKNOWN, v3_spread(&toward, lane)};
        gap.width = hull_width_along(&duel, gap.normal);
        if (gap.width <= duel.enough && duel.a->face_count && duel.b->face_count)
            hull_general_pair(&duel, job->scratch, &gap);
        hull_put_gap(gaps, lane, &gap);
    }
}

INLINE void hull_deliver(const narrow_job *job, size_t first, const hull_pairs *pairs,
                         const hull_gaps *gaps, const vmat3 *frame, narrow_result *found) {
    found->depth = vf_sub(pairs->radii, gaps->width);
    vmask trusted = vf_at_most(gaps->doubt, vf_mul(pairs->slack, vf_splat(HULL_TRUSTED)));
    found->touching = vm_and(trusted, vf_less(pairs->slack, found->depth));
    found->unsure = vm_but_not(vf_at_most(gaps->width, hull_enough(pairs)), found->touching);
    vvec3 normal = m3_apply(frame, gaps->normal);
    UNROLL
    for (int k = 0; k < 3; k++) found->normal[k] = normal.at[k];
    deliver(job, first, found, 3);
}

static void hull_sphere(const narrow_job *job) {
    const pair_batch *batch = job->pairs;
    for (size_t first = 0; first < batch->count; first += LANES) {
        hull_bodies a, b;
        hull_pairs pairs;
        vmat3 frame;
        hull_gather_shaped(job, batch->records_a, batch->a + first, &a, &pairs.a);
        hull_gather_spheres(batch->records_b, batch->b + first, &b);
        hull_relate(&a, &b, pairs.a.reach, &frame, &pairs);

        hull_gaps gaps, of_segments;
        hull_box_point(&pairs, &gaps);
        vmask segments = vi_has(pairs.a.shape, HULL_SEGMENT);
        if (vm_bits(segments)) {
            hull_segment_point(&pairs, &of_segments);
            hull_select_gaps(&gaps, segments, &of_segments);
        }
        vint traits = vi_and(pairs.a.shape, vi_splat(HULL_BOX | HULL_SEGMENT));
        vmask general = vi_equal(traits, vi_splat(0));
        if (vm_bits(general)) {
            uint32_t lanes = hull_shortlist(&pairs, pairs.a.reach, general, &gaps);
            hull_settle_spheres(job, &pairs, lanes & live_lanes(batch->count - first), &gaps);
        }
        narrow_result found;
        found.tag_a = a.tag;
        found.tag_b = b.tag;
        hull_deliver(job, first, &pairs, &gaps, &frame, &found);
    }
}

static void hull_hull(const narrow_job *job) {
    const pair_batch *batch = job->pairs;
    for (size_t first = 0; first < batch->count; first += LANES) {
        hull_bodies a, b;
        hull_pairs pairs;
        vmat3 frame;
        hull_gather_shaped(job, batch->records_a, batch->a + first, &a, &pairs.a);
        hull_gather_shaped(job, batch->records_b, batch->b + first, &b, &pairs.b);
        vfloat reaches = vf_add(pairs.a.reach, pairs.b.reach);
        hull_relate(&a, &b, reaches, &frame, &pairs);
        hull_relative_turn(&a, &b, &pairs.turn);

        vint traits =
            vi_and(vi_and(pairs.a.shape, pairs.b.shape), vi_splat(HULL_BOX | HULL_SEGMENT));
        vmask segments = vi_has(traits, HULL_SEGMENT), general = vi_equal(traits, vi_splat(0));
        hull_gaps gaps = {vf_zero(), vf_zero(), v3_axis(0)}, of_segments;
        if (vm_bits(segments) != ALL_LANES) hull_box_box(&pairs, &gaps);
        if (vm_bits(segments)) {
            hull_segment_segment(&pairs, &of_segments);
            hull_select_gaps(&gaps, segments, &of_segments);
        }
        if (vm_bits(general)) {
            uint32_t lanes = hull_shortlist(&pairs, reaches, general, &gaps);
            hull_settle_hulls(job, &pairs, lanes & live_lanes(batch->count - first), &gaps);
        }
        narrow_result found;
        found.tag_a = a.tag;
        found.tag_b = b.tag;
        hull_deliver(job, first, &pairs, &gaps, &frame, &found);
    }
}

#endif
