/* Any hulls, one pair at a time, with their corners, faces or edges across the lanes. Ties go to
 * the first in a hull's own order, so the width of a vector changes nothing. */
#ifndef KERNELS_NARROW_HULL_SAT_H
#define KERNELS_NARROW_HULL_SAT_H

#include "pairs_3d.h"

/* The gap of one pair. Its normal is the same in every lane. */
typedef struct pair_gap {
    float width, error;
    vvec3 normal;
} pair_gap;

typedef struct vedge {
    vvec3 start, along, left, right;
} vedge;

INLINE vvec3 v3_element(const float *const columns[3], uint32_t place) {
    return v3_make(vf_splat(columns[0][place]), vf_splat(columns[1][place]),
                   vf_splat(columns[2][place]));
}

INLINE float vf_first(vfloat a) {
    return vf_lane(&a, 0);
}

/* `at` is in words. */
INLINE void gather_edges(const hull_tables *shape, const uint32_t *at, vedge *edges) {
    vfloat words[12];
    UNROLL
    for (int k = 0; k < 12; k += 4) vf_gather4((const void *)(shape->edges + k), at, words + k);
    edges->start = v3_make(words[0], words[1], words[2]);
    edges->along = v3_make(words[3], words[4], words[5]);
    edges->left = v3_make(words[6], words[7], words[8]);
    edges->right = v3_make(words[9], words[10], words[11]);
}

/* How far a hull reaches along a direction, in each lane for some of its corners. */
INLINE vfloat project_corners(const hull_tables *shape, vvec3 direction) {
    vfloat most = v3_dot(v3_load(shape->corner, 0), direction);
    for (uint32_t first = LANES; first < shape->corner_count; first += LANES)
        most = vf_max(most, v3_dot(v3_load(shape->corner, first), direction));
    return most;
}

INLINE vfloat height_over_faces(const hull_tables *shape, uint32_t first, vvec3 point) {
    return vf_sub(v3_dot(v3_load(shape->normal, first), point), vf_load(shape->offset + first));
}

/* Writes a point's height over each face, and returns the greatest. */
INLINE float face_heights(const hull_tables *shape, vvec3 point, float *heights) {
    vfloat most = vf_splat(-FLT_MAX);
    for (uint32_t first = 0; first < shape->face_count; first += LANES) {
        vfloat height = height_over_faces(shape, first, point);
        vf_store(heights + first, height);
        most = vf_max(most, height);
    }
    return vf_greatest(most);
}

INLINE uint32_t count_faces_under(const hull_tables *shape, vvec3 point, float height) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < shape->face_count; first += LANES) {
        vmask under = vf_less(vf_splat(height), height_over_faces(shape, first, point));
        count += count_bits(vm_bits(under) & live_lanes(shape->face_count - first));
    }
    return count;
}

/* Replaces `gap` with the one from the nearest edge to a point, if that is wider. */
static void nearest_edge_gap(const hull_tables *shape, const vvec3 *point, pair_gap *gap) {
    float closeness = -FLT_MAX;
    vvec3 direction = v3_axis(0);
    for (uint32_t first = 0; first < shape->edge_count; first += LANES) {
        uint32_t at[LANES];
        vint numbers = vi_add(vi_lane_numbers(), vi_splat((int32_t)first));
        vi_store(at, vi_mul(numbers, vi_splat(HULL_EDGE_WORDS)));
        vedge edges;
        vfloat length[4];
        gather_edges(shape, at, &edges);
        vf_gather4((const void *)(shape->edges + HULL_EDGE_LENGTH), at, length);
        vvec3 from_start = v3_sub(*point, edges.start);
        vfloat place = vf_clamp(v3_dot(from_start, edges.along), vf_zero(), length[0]);
        vvec3 offset = v3_sub(from_start, v3_scale(edges.along, place));
        vfloat near = vf_negate(v3_dot(offset, offset));
        if (!vm_bits(vf_less(vf_splat(closeness), near))) continue;
        closeness = vf_greatest(near);
        vmask inside = vm_and(vf_less(vf_zero(), place), vf_less(place, length[0]));
        offset = v3_select(inside, v3_reject(offset, edges.along), offset);
        direction = v3_broadcast(&offset, vf_find_lane(near, closeness));
    }
    vfloat length = v3_length(direction);
    if (vf_first(length) < 0x1p-62f) return;
    vvec3 normal = v3_unit(direction, length);
    float width = vf_first(v3_dot(normal, *point)) - vf_greatest(project_corners(shape, normal));
    float distance = vf_first(vf_sqrt(vf_splat(-closeness)));
    if (width > gap->width) *gap = (pair_gap){width, distance - width, normal};
}

INLINE bool is_large_hull(const hull_tables *shape) {
    return shape->corner_count > HULL_MAX_CORNERS;
}

/* A gap that leaves its pair to the exact geometry. */
INLINE void leave_undecided(pair_gap *gap) {
    *gap = (pair_gap){0, UNKNOWN_ERROR, v3_axis(0)};
}

/* It stops once a gap is wider than `max_gap`. */
static void hull_point_gap(const hull_tables *shape, const vvec3 *point, float max_gap, float slack,
                           pair_gap *gap) {
    if (is_large_hull(shape)) {
        leave_undecided(gap);
        return;
    }
    float heights[HULL_MAX_FACES];
    gap->width = face_heights(shape, *point, heights);
    gap->normal = v3_element(shape->normal, find_first_equal(heights, gap->width));
    gap->error = 0;
    if (gap->width > max_gap || gap->width < -slack) return;
    vvec3 foot = v3_sub(*point, v3_scale(gap->normal, vf_splat(gap->width)));
    if (count_faces_under(shape, foot, -slack) == 1) return;
    gap->error = UNKNOWN_ERROR;
    nearest_edge_gap(shape, point, gap);
}

/* One of two hulls, with the other seen from its frame. */
typedef struct hull_view {
    const hull_tables *shape;
    float width;   /* The widest gap at one of its faces. */
    uint32_t face; /* That face. */
    float other[3][HULL_MAX_CORNERS];
    uint32_t edge_count;
    uint32_t edges[HULL_MAX_EDGES + BLOCK]; /* Those that might do better, in words. */
} hull_view;

_Static_assert(2 * sizeof(hull_view) <= NARROW_SCRATCH_WORDS * sizeof(uint32_t), "two views fit");

INLINE void store_other_corners(hull_view *view, uint32_t first, vvec3 corners) {
    UNROLL
    for (int k = 0; k < 3; k++) vf_store(view->other[k] + first, corners.at[k]);
}

/* Projects the other hull's `corners` on every face normal, two vectors of them at a time. */
static void test_faces(hull_view *view, uint32_t corners) {
    const hull_tables *shape = view->shape;
    const float *const other[3] = {view->other[0], view->other[1], view->other[2]};
    const uint32_t stride = LANES <= BLOCK / 2 ? 2 * LANES : LANES;
    float widths[HULL_MAX_FACES];
    vfloat widest = vf_splat(-FLT_MAX);
    for (uint32_t first = 0; first < shape->face_count; first += stride) {
        uint32_t second = first + stride - LANES;
        vvec3 normals = v3_load(shape->normal, first), more = v3_load(shape->normal, second);
        vfloat lowest = vf_splat(FLT_MAX), more_lowest = lowest;
        for (uint32_t i = 0; i < corners; i++) {
            vvec3 corner = v3_element(other, i);
            lowest = vf_min(lowest, v3_dot(normals, corner));
            if (stride > LANES) more_lowest = vf_min(more_lowest, v3_dot(more, corner));
        }
        lowest = vf_sub(lowest, vf_load(shape->offset + first));
        more_lowest =
            stride > LANES ? vf_sub(more_lowest, vf_load(shape->offset + second)) : lowest;
        vf_store(widths + first, lowest);
        vf_store(widths + second, more_lowest);
        widest = vf_max(widest, vf_max(lowest, more_lowest));
    }
    view->width = vf_greatest(widest);
    view->face = find_first_equal(widths, view->width);
}

/* The other hull's corner that is deepest under the best face. */
INLINE vvec3 deepest_corner(const hull_view *view, uint32_t corners) {
    const float *const other[3] = {view->other[0], view->other[1], view->other[2]};
    vvec3 normal = v3_element(view->shape->normal, view->face);
    float depths[HULL_MAX_CORNERS];
    vfloat deepest = vf_splat(-FLT_MAX);
    for (uint32_t first = 0; first < corners; first += LANES) {
        vfloat depth = vf_negate(v3_dot(v3_load(other, first), normal));
        vf_store(depths + first, depth);
        deepest = vf_max(deepest, depth);
    }
    return v3_element(other, find_first_equal(depths, vf_greatest(deepest)));
}

/* If a point of the other hull is no higher than `to_beat` <= 0 over both faces of an edge, no
 * direction between their normals has a wider gap. That rules out most edges. */
static void list_candidate_edges(hull_view *view, uint32_t corners, float to_beat) {
    const hull_tables *shape = view->shape;
    float heights[HULL_MAX_FACES];
    face_heights(shape, deepest_corner(view, corners), heights);
    uint32_t count = 0;
    for (uint32_t first = 0; first < shape->face_count; first += LANES) {
        uint32_t open = vm_bits(vf_less(vf_splat(to_beat), vf_load(heights + first)));
        for (open &= live_lanes(shape->face_count - first); open; open &= open - 1) {
            uint32_t face = first + lowest_set_lane(open), end = shape->first_side[face + 1];
            for (uint32_t i = shape->first_side[face]; i < end; i++) {
                hull_side side = shape->sides[i];
                bool listed = (side.face_beyond < face) & (heights[side.face_beyond] > to_beat);
                view->edges[count] = (uint32_t)side.edge * HULL_EDGE_WORDS;
                count += !listed;
            }
        }
    }
    view->edge_count = count;
    if (count) vi_store(view->edges + count, vi_splat((int32_t)view->edges[0]));
}

/* Tries an edge of a with those of b whose arcs cross its own on the Gauss map. A crossing within
 * rounding of an arc's end is left to the face there, and so are parallel edges. */
INLINE void test_edge(const float *edge, const vedge *of_b, vgap *best) {
    vvec3 along = v3_splat(edge + HULL_EDGE_ALONG);
    vfloat left_a = v3_dot(of_b->along, v3_splat(edge + HULL_EDGE_LEFT));
    vfloat right_a = v3_dot(of_b->along, v3_splat(edge + HULL_EDGE_RIGHT));
    vfloat left_b = v3_dot(along, of_b->left), right_b = v3_dot(along, of_b->right);
    vfloat forward = vf_min(vf_min(left_a, left_b), vf_negate(vf_max(right_a, right_b)));
    vfloat backward = vf_min(vf_min(right_a, right_b), vf_negate(vf_max(left_a, left_b)));
    vmask crossing = vf_less(vf_splat(0x1p-22f), vf_max(forward, backward));
    if (!vm_bits(crossing)) return;
    /* Making the edges perpendicular first keeps the axis perpendicular to both. */
    vvec3 axis = v3_cross(along, v3_reject(of_b->along, along));
    vfloat scale = vf_div(vf_splat(1), vf_max(v3_length(axis), vf_splat(0x1p-62f)));
    vvec3 normal = v3_with_sign(v3_scale(axis, scale), left_a);
    vfloat width = v3_dot(normal, v3_sub(of_b->start, v3_splat(edge + HULL_EDGE_START)));
    keep_wider_gap(best, vf_select(crossing, width, best->width), normal);
}

/* One pair of hulls. Its vectors are the same in every lane. */
typedef struct hull_pair {
    const hull_tables *a, *b;
    vmat3 turn;
    vvec3 shift;
    float max_gap, slack; /* The search stops once a gap is wider than `max_gap`. */
} hull_pair;

INLINE float gap_along(const hull_pair *pair, vvec3 normal) {
    vvec3 backward = v3_scale(m3_apply_inverse(&pair->turn, normal), vf_splat(-1));
    return vf_first(v3_dot(normal, pair->shift)) - vf_greatest(project_corners(pair->a, normal)) -
           vf_greatest(project_corners(pair->b, backward));
}

static void test_edge_pairs(const hull_pair *pair, const hull_view *a, const hull_view *b,
                            pair_gap *gap) {
    const float to_beat = gap->width + pair->slack * FACE_BIAS;
    float claimed = to_beat;
    for (uint32_t first = 0; first < b->edge_count; first += LANES) {
        vedge edges;
        gather_edges(pair->b, b->edges + first, &edges);
        edges.start = v3_add(m3_apply(&pair->turn, edges.start), pair->shift);
        edges.along = m3_apply(&pair->turn, edges.along);
        edges.left = m3_apply(&pair->turn, edges.left);
        edges.right = m3_apply(&pair->turn, edges.right);
        vgap best = {vf_splat(claimed), vf_zero(), v3_axis(0)};
        for (uint32_t i = 0; i < a->edge_count; i++)
            test_edge(pair->a->edges + a->edges[i], &edges, &best);
        if (!vm_bits(vf_less(vf_splat(claimed), best.width))) continue;
        claimed = vf_greatest(best.width);
        vvec3 normals = best.normal;
        gap->normal = v3_broadcast(&normals, vf_find_lane(best.width, claimed));
    }
    if (claimed == to_beat) return;
    /* Rounding can let through edges that are not the outermost, so the corners decide. */
    gap->width = gap_along(pair, gap->normal);
    gap->error = claimed - gap->width;
}

/* The separating axis test, after Gregorius. Neither hull may be a point. */
static void hull_hull_gap(const hull_pair *pair, hull_view views[2], pair_gap *gap) {
    if (is_large_hull(pair->a) || is_large_hull(pair->b)) {
        leave_undecided(gap);
        return;
    }
    hull_view *a = views, *b = views + 1;
    a->shape = pair->a;
    b->shape = pair->b;
    gap->error = UNKNOWN_ERROR;
    for (uint32_t first = 0; first < pair->b->corner_count; first += LANES) {
        vvec3 turned = m3_apply(&pair->turn, v3_load(pair->b->corner, first));
        store_other_corners(a, first, v3_add(turned, pair->shift));
    }
    test_faces(a, pair->b->corner_count);
    gap->width = a->width;
    gap->normal = v3_element(pair->a->normal, a->face);
    if (gap->width > pair->max_gap) return;

    for (uint32_t first = 0; first < pair->a->corner_count; first += LANES) {
        vvec3 shifted = v3_sub(v3_load(pair->a->corner, first), pair->shift);
        store_other_corners(b, first, m3_apply_inverse(&pair->turn, shifted));
    }
    test_faces(b, pair->a->corner_count);
    if (b->width > a->width) {
        vvec3 outward = m3_apply(&pair->turn, v3_element(pair->b->normal, b->face));
        gap->width = b->width;
        gap->normal = v3_scale(outward, vf_splat(-1));
    }
    if (gap->width > pair->max_gap) return;

    float to_beat = gap->width < 0 ? gap->width : 0;
    list_candidate_edges(a, pair->b->corner_count, to_beat);
    list_candidate_edges(b, pair->a->corner_count, to_beat);
    gap->error = 0;
    test_edge_pairs(pair, a, b, gap);
    if (gap->width >= -pair->slack) gap->error = UNKNOWN_ERROR;
}

#endif
