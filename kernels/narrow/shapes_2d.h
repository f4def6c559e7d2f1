/* Bounds and separating-axis tests for 2D shapes of up to eight corners. Each lane holds a pair,
 * so a vector of pairs is projected on a vector of axes at once.
 *
 * A short polygon repeats its last corner. The edges between repeats have no length, so their gaps
 * are NaN, which loses every comparison below. */
#ifndef KERNELS_NARROW_SHAPES_2D_H
#define KERNELS_NARROW_SHAPES_2D_H

#include "spheres.h"

#include <float.h>

/* Also a rotation, as its cosine and sine. */
typedef struct vpoint {
    vfloat x, y;
} vpoint;

typedef struct vpolygon {
    int count;                          /* Even, and enough for every lane. */
    vpoint corner[POLYGON_CORNERS + 1]; /* The first comes again at the end. */
    vfloat size;                        /* Its largest coordinate. */
} vpolygon;

INLINE vpoint point_sub(vpoint a, vpoint b) {
    return (vpoint){vf_sub(a.x, b.x), vf_sub(a.y, b.y)};
}

INLINE vfloat point_dot(vpoint a, vpoint b) {
    return vf_dot2(a.x, b.x, a.y, b.y);
}

INLINE vfloat point_cross(vpoint a, vpoint b) {
    return vf_cross2(a.x, b.y, a.y, b.x);
}

INLINE vpoint point_turn(vpoint p, vpoint by) {
    return (vpoint){vf_cross2(by.x, p.x, by.y, p.y), vf_dot2(by.y, p.x, by.x, p.y)};
}

INLINE vpoint point_turn_back(vpoint p, vpoint by) {
    return (vpoint){point_dot(by, p), point_cross(by, p)};
}

INLINE vpoint point_select(vmask mask, vpoint yes, vpoint no) {
    return (vpoint){vf_select(mask, yes.x, no.x), vf_select(mask, yes.y, no.y)};
}

INLINE vpoint point_negate(vpoint p) {
    return (vpoint){vf_negate(p.x), vf_negate(p.y)};
}

INLINE vfloat point_size(vpoint p) {
    return vf_max(vf_abs(p.x), vf_abs(p.y));
}

INLINE vpoint point_divide(vpoint p, vfloat by) {
    return (vpoint){vf_div(p.x, by), vf_div(p.y, by)};
}

INLINE vpoint point_unit(vpoint p) {
    return point_divide(p, vf_sqrt(point_dot(p, p)));
}

INLINE vpoint outward_normal(vpoint edge) {
    return (vpoint){edge.y, vf_negate(edge.x)};
}

INLINE void load_polygons(const shape_line *lines, vint shape, vpolygon *polygon) {
    uint32_t at[LANES];
    vi_store(at, vi_shift_left(vi_shift_right(shape, SHAPE_SLOT_SHIFT), 4));
    vint last = vi_and(shape, vi_splat(POLYGON_LAST_CORNER));
    int count = 2;
    UNROLL
    for (int enough = 1; enough < POLYGON_LAST_CORNER; enough += 2)
        count += vm_bits(vi_less(vi_splat(enough), last)) ? 2 : 0;

    vfloat size = vf_zero();
    for (int k = 0; k < count; k += 2) {
        vfloat quad[4];
        vf_gather4(lines->words + (ptrdiff_t)2 * k, at, quad);
        polygon->corner[k] = (vpoint){quad[0], quad[1]};
        polygon->corner[k + 1] = (vpoint){quad[2], quad[3]};
        size = vf_max(size,
                      vf_max(point_size(polygon->corner[k]), point_size(polygon->corner[k + 1])));
    }
    polygon->corner[count] = polygon->corner[0];
    polygon->count = count;
    polygon->size = size;
}

INLINE void scale_polygons(vpolygon *polygon, vfloat scale) {
    for (int k = 0; k <= polygon->count; k++)
        polygon->corner[k] =
            (vpoint){vf_mul(polygon->corner[k].x, scale), vf_mul(polygon->corner[k].y, scale)};
    polygon->size = vf_mul(polygon->size, scale);
}

static void polygon_bounds(const bounds_job *job) {
    for (size_t i = 0; i < job->count; i += LANES) {
        vint shape = vi_load(job->shape + i);
        vpolygon polygon;
        load_polygons(job->lines, shape, &polygon);
        if (job->scale) scale_polygons(&polygon, vf_load(job->scale + i));
        vpoint rotation = {vf_load(job->rotation[0] + i), vf_load(job->rotation[1] + i)};
        vpoint first = point_turn(polygon.corner[0], rotation);
        vfloat low[2] = {first.x, first.y}, high[2] = {first.x, first.y};
        for (int k = 1; k < polygon.count; k++) {
            vpoint corner = point_turn(polygon.corner[k], rotation);
            low[0] = vf_min(low[0], corner.x), high[0] = vf_max(high[0], corner.x);
            low[1] = vf_min(low[1], corner.y), high[1] = vf_max(high[1], corner.y);
        }
        UNROLL
        for (int axis = 0; axis < 2; axis++) {
            /* Covers the rounding here, and again when the radius is added. */
            vfloat position = vf_load(job->position[axis] + i);
            vfloat pad =
                vf_keep(vi_less(vi_splat(0), shape), vf_dot2(vf_abs(position), vf_splat(0x1p-23f),
                                                             polygon.size, vf_splat(0x1p-20f)));
            vf_store(job->low[axis] + i, vf_add(position, vf_sub(low[axis], pad)));
            vf_store(job->high[axis] + i, vf_add(position, vf_add(high[axis], pad)));
        }
    }
}

typedef struct vbody2 {
    vpoint position, rotation;
    vfloat radius;
    vint tag, shape;
    vpolygon polygon;
} vbody2;

/* Smaller scales could take the squares of short edges out of single precision. */
#define LEAST_KERNEL_SCALE 0x1p-10f

INLINE void load_bodies(const narrow_job *job, int side, size_t first, vbody2 *body) {
    const uint32_t *records = side ? job->pairs->records_b : job->pairs->records_a,
                   *at = (side ? job->pairs->b : job->pairs->a) + first;
    vsphere sphere = load_spheres(records, at, 2);
    vfloat words[4];
    vf_gather4(records + record_shape(2), at, words);
    body->position = (vpoint){sphere.centre[0], sphere.centre[1]};
    body->radius = sphere.radius;
    body->tag = sphere.tag;
    body->shape = vf_bits(words[0]);
    body->rotation = (vpoint){words[1], words[2]};
    load_polygons(job->lines, body->shape, &body->polygon);
    if (!job->scales[side]) return;
    const vfloat scale = vf_load(job->scales[side] + first);
    scale_polygons(&body->polygon, scale);
    body->shape = vi_select(vf_less(scale, vf_splat(LEAST_KERNEL_SCALE)),
                            vi_or(body->shape, vi_splat(POLYGON_MINUTE)), body->shape);
}

/* The edge of a polygon that has some points farthest outside it. */
typedef struct best_face {
    vfloat gap;
    vpoint edge;
} best_face;

INLINE best_face find_best_face_of(const vpolygon *polygon, const vpoint *points, int count) {
    /* Each gap times its edge's length, and the signed square of the gap, which ranks the edges
     * without a square root. */
    vfloat scaled[POLYGON_CORNERS], rank[POLYGON_CORNERS];
    vpoint edges[POLYGON_CORNERS];
    for (int k = 0; k < polygon->count; k++) {
        vpoint edge = edges[k] = point_sub(polygon->corner[k + 1], polygon->corner[k]);
        vfloat least[2] = {point_cross(points[0], edge), point_cross(points[count > 1], edge)};
        UNROLL
        for (int j = 2; j < count; j++)
            least[j % 2] = vf_min(least[j % 2], point_cross(points[j], edge));
        scaled[k] = vf_sub(vf_min(least[0], least[1]), point_cross(polygon->corner[k], edge));
        rank[k] = vf_mul(vf_div(scaled[k], point_dot(edge, edge)), vf_abs(scaled[k]));
    }
    vfloat best_rank = vf_splat(-FLT_MAX);
    best_face best = {vf_zero(), {vf_zero(), vf_splat(1)}};
    for (int k = 0; k < polygon->count; k++) {
        vmask better = vf_less(best_rank, rank[k]);
        best.edge = point_select(better, edges[k], best.edge);
        best.gap = vf_select(better, scaled[k], best.gap);
        best_rank = vf_max(rank[k], best_rank);
    }
    /* Dividing last keeps a touch between whole numbers exact. */
    best.gap = vf_div(best.gap, vf_sqrt(point_dot(best.edge, best.edge)));
    return best;
}

/* A constant count keeps the points in registers. */
static best_face find_best_face(const vpolygon *polygon, const vpoint *points, int count) {
    switch (count) {
    case 2: return find_best_face_of(polygon, points, 2);
    case 4: return find_best_face_of(polygon, points, 4);
    case 6: return find_best_face_of(polygon, points, 6);
    default: return find_best_face_of(polygon, points, POLYGON_CORNERS);
    }
}

/* The shortest offset from a polygon's boundary to any of some points outside it. */
typedef struct closest_offset {
    vfloat square;
    vpoint direction;
} closest_offset;

INLINE closest_offset find_closest_offset(const vpolygon *polygon, const vpoint *points,
                                          int count) {
    vfloat best = vf_splat(FLT_MAX);
    vpoint best_edge = {vf_zero(), vf_zero()}, best_offset = best_edge;
    for (int k = 0; k < polygon->count; k++) {
        vpoint edge = point_sub(polygon->corner[k + 1], polygon->corner[k]);
        vfloat length_square = point_dot(edge, edge), inverse = vf_div(vf_splat(1), length_square);
        for (int j = 0; j < count; j++) {
            /* In the edge's own frame, the offset to a point beside it is exactly its normal. Here
             * it is also scaled by the edge's length. */
            vpoint offset = point_turn_back(point_sub(points[j], polygon->corner[k]), edge);
            offset.x = vf_sub(offset.x, vf_clamp(offset.x, vf_zero(), length_square));
            vfloat square =
                vf_dot2(vf_mul(offset.x, inverse), offset.x, vf_mul(offset.y, inverse), offset.y);
            vmask nearer = vf_less(square, best);
            best_edge = point_select(nearer, edge, best_edge);
            best_offset = point_select(nearer, offset, best_offset);
            best = vf_min(square, best);
        }
    }
    vfloat length = vf_sqrt(point_dot(best_edge, best_edge));
    best_offset = point_divide(best_offset, length);
    return (closest_offset){point_dot(best_offset, best_offset),
                            point_turn(point_unit(best_offset), point_divide(best_edge, length))};
}

/* What the face axes say of a pair. */
typedef struct face_separation {
    vfloat gap;    /* Between the cores, across the best face of either. */
    vpoint normal; /* Of that face, from a to b. */
    vfloat reach;  /* The two radii. */
    vfloat slack;  /* How wrong rounding can make a gap. */
    vint traits;   /* Of both shapes. */
} face_separation;

/* Where the cores are apart but the radii may bridge them, faces are not all the axes. */
INLINE vmask needs_closest_offset(const face_separation *pair) {
    return vm_and(vf_less(pair->slack, pair->gap),
                  vf_at_most(pair->gap, vf_add(pair->reach, pair->slack)));
}

INLINE void classify_pairs(const face_separation *pair, closest_offset offset, vfloat margin,
                           narrow_result *found) {
    vmask bridged = needs_closest_offset(pair);
    vpoint normal = point_select(bridged, offset.direction, pair->normal);
    found->normal[0] = normal.x;
    found->normal[1] = normal.y;
    found->depth = vf_sub(pair->reach, vf_select(bridged, vf_sqrt(offset.square), pair->gap));
    found->touching = vf_at_most(vf_zero(), found->depth);

    vmask close = vf_at_most(vf_negate(pair->slack), found->depth);
    vmask cores_touch = vf_at_most(vf_abs(pair->gap), pair->slack);
    vmask face_misleads = vm_or(vf_less(vf_zero(), pair->gap), vi_has(pair->traits, POLYGON_SHARP));
    vmask unsure = vm_or(vm_but_not(close, found->touching), vm_and(cores_touch, face_misleads));
    unsure = vm_or(unsure, vm_and(bridged, vf_less(offset.square, vf_splat(LEAST_SQUARE))));
    /* Near a face's end, the offsets from face and corner are equally short but not parallel. */
    vmask tied = vf_at_most(vf_sqrt(offset.square), vf_add(pair->gap, pair->slack));
    vmask askew =
        vf_less(vf_splat(ROUNDING_SHARE), vf_abs(point_cross(offset.direction, pair->normal)));
    unsure = vm_or(unsure, vm_and(bridged, vm_and(tied, askew)));
    const vint minute = vi_splat(POLYGON_MINUTE);
    unsure = vm_or(unsure, vi_equal(vi_and(pair->traits, minute), minute));
    found->unsure = vm_or(unsure, vm_and(close, vi_has(pair->traits, POLYGON_ENCLOSED)));
    found->touching = vf_at_most(vf_negate(margin), found->depth);
}

static void polygon_circle(const narrow_job *job) {
    const pair_batch *pairs = job->pairs;
    for (size_t i = 0; i < pairs->count; i += LANES) {
        vbody2 a;
        load_bodies(job, 0, i, &a);
        vsphere b = load_spheres(pairs->records_b, pairs->b + i, 2);
        vpoint centre =
            point_turn_back(point_sub((vpoint){b.centre[0], b.centre[1]}, a.position), a.rotation);

        best_face face = find_best_face_of(&a.polygon, &centre, 1);
        face_separation pair = {.gap = face.gap,
                                .normal =
                                    point_turn(outward_normal(point_unit(face.edge)), a.rotation),
                                .reach = vf_add(a.radius, b.radius),
                                .traits = a.shape};
        pair.slack = vf_mul(vf_add(vf_add(a.polygon.size, point_size(centre)), pair.reach),
                            vf_splat(ROUNDING_SHARE));
        closest_offset offset = {vf_zero(), pair.normal};
        if (vm_bits(needs_closest_offset(&pair))) {
            offset = find_closest_offset(&a.polygon, &centre, 1);
            offset.direction = point_turn(offset.direction, a.rotation);
        }
        narrow_result found = {.tag_a = a.tag, .tag_b = b.tag};
        classify_pairs(&pair, offset, load_margins(job, i), &found);
        store_results(job, i, &found, 2);
    }
}

/* Places the corners of `body` in the frame of `viewer`. */
INLINE void view_corners(const vbody2 *body, const vbody2 *viewer, vpoint *corners) {
    vpoint origin = point_turn_back(point_sub(body->position, viewer->position), viewer->rotation);
    vpoint rotation = point_turn_back(body->rotation, viewer->rotation);
    for (int k = 0; k < body->polygon.count; k++) {
        vpoint corner = point_turn(body->polygon.corner[k], rotation);
        corners[k] = (vpoint){vf_add(origin.x, corner.x), vf_add(origin.y, corner.y)};
    }
}

static closest_offset closest_offset_between(const vbody2 *a, const vbody2 *b,
                                             const vpoint *a_from_b, const vpoint *b_from_a) {
    closest_offset from_a = find_closest_offset(&a->polygon, b_from_a, b->polygon.count);
    closest_offset from_b = find_closest_offset(&b->polygon, a_from_b, a->polygon.count);
    return (closest_offset){vf_min(from_b.square, from_a.square),
                            point_select(vf_less(from_b.square, from_a.square),
                                         point_negate(point_turn(from_b.direction, b->rotation)),
                                         point_turn(from_a.direction, a->rotation))};
}

static void polygon_polygon(const narrow_job *job) {
    const pair_batch *pairs = job->pairs;
    for (size_t i = 0; i < pairs->count; i += LANES) {
        vbody2 a, b;
        load_bodies(job, 0, i, &a);
        load_bodies(job, 1, i, &b);
        vpoint a_from_b[POLYGON_CORNERS], b_from_a[POLYGON_CORNERS];
        view_corners(&a, &b, a_from_b);
        view_corners(&b, &a, b_from_a);
        best_face of_a = find_best_face(&a.polygon, b_from_a, b.polygon.count);
        best_face of_b = find_best_face(&b.polygon, a_from_b, a.polygon.count);

        /* A tie goes to the lower tag, so that it does not matter which came first in the sweep. */
        vmask b_wins = vm_or(vf_less(of_a.gap, of_b.gap),
                             vm_and(vf_equal(of_a.gap, of_b.gap), vi_less(b.tag, a.tag)));
        vpoint edge = point_unit(point_select(b_wins, point_negate(of_b.edge), of_a.edge));
        face_separation pair = {.gap = vf_max(of_a.gap, of_b.gap),
                                .normal = point_turn(outward_normal(edge),
                                                     point_select(b_wins, b.rotation, a.rotation)),
                                .reach = vf_add(a.radius, b.radius),
                                .traits = vi_or(a.shape, b.shape)};
        pair.slack = vf_mul(vf_add(vf_add(a.polygon.size, b.polygon.size), pair.reach),
                            vf_splat(2 * ROUNDING_SHARE));
        closest_offset offset = {vf_zero(), pair.normal};
        if (vm_bits(needs_closest_offset(&pair)))
            offset = closest_offset_between(&a, &b, a_from_b, b_from_a);
        narrow_result found = {.tag_a = a.tag, .tag_b = b.tag};
        classify_pairs(&pair, offset, load_margins(job, i), &found);
        store_results(job, i, &found, 2);
    }
}

#endif
