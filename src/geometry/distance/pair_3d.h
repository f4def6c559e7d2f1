/* Pairs of convex cores in 3D. */
#ifndef GEOMETRY_DISTANCE_PAIR_3D_H
#define GEOMETRY_DISTANCE_PAIR_3D_H

#include "../hull.h"

/* The share of a pair's size by which an axis must beat those before it, so that rounding does
 * not break a tie. */
#define TIE_3D 0x1p-50

/* Two cores, seen from the frame of a. */
typedef struct pair3 {
    const hull *a, *b;
    double scale_a, scale_b; /* They multiply the hulls' corners and offsets. */
    mat3 turn;               /* b's rotation. */
    vec3 shift;              /* b's position. */
    double size;             /* Of the lengths involved, and so of their rounding errors. */
} pair3;

/* The gap between two cores along a unit normal from a to b; negative if they overlap. Their
 * signed distance is the widest gap of all, so no gap overstates it. */
typedef struct gap3 {
    double width;
    vec3 normal;
} gap3;

typedef struct closest3 {
    gap3 gap;
    bool converged;  /* The cores are apart, and the gap is their distance. */
    vec3 on_a, on_b; /* The nearest points found. */
} closest3;

/* For cores that are apart. It needs only their corners. */
INTERNAL closest3 pair3_closest_points(const pair3 *pair);

/* For cores that touch or overlap. */
INTERNAL gap3 pair3_widest_gap(const pair3 *pair);

/* The same, if either hull is large. */
INTERNAL gap3 pair3_search_widest_gap(const pair3 *pair);

/* For a box and a point, wherever it is. */
INTERNAL gap3 pair3_box_point(const pair3 *pair);

/* For two boxes. If they are apart, it gives the first gap that shows so. */
INTERNAL gap3 pair3_box_box(const pair3 *pair);

/* The core of a sphere. */
static inline const hull *point_hull(void) {
    static const vec3 origin = {0, 0, 0};
    static const hull point = {.corner_count = 1, .corners = &origin};
    return &point;
}

static inline const hull *solid_hull(const solid *body) {
    return body->core ? body->core->hull : point_hull();
}

static inline mat3 solid_rotation(const solid *body) {
    return body->core ? mat3_from_quaternion(body->rotation) : mat3_identity();
}

/* `frame` is a's rotation. */
static inline pair3 pair3_relate(const solid *a, const solid *b, const mat3 *frame) {
    mat3 turn = solid_rotation(b);
    vec3 offset = vec3_sub(vec3_from_doubles(b->position), vec3_from_doubles(a->position));
    pair3 pair = {.a = solid_hull(a),
                  .b = solid_hull(b),
                  .scale_a = a->scale,
                  .scale_b = b->scale,
                  .shift = mat3_apply_inverse(frame, offset)};
    pair.turn = (mat3){mat3_apply_inverse(frame, turn.x), mat3_apply_inverse(frame, turn.y),
                       mat3_apply_inverse(frame, turn.z)};
    pair.size = pair.a->reach * a->scale + pair.b->reach * b->scale + vec3_length(offset);
    return pair;
}

static inline void pair3_keep_wider(const pair3 *pair, gap3 *best, double width, vec3 normal) {
    if (width > best->width + pair->size * TIE_3D) *best = (gap3){width, normal};
}

/* Takes a point of b's hull to a's frame. */
static inline vec3 pair3_place(const pair3 *pair, vec3 point) {
    return vec3_add(mat3_apply(&pair->turn, vec3_scale(point, pair->scale_b)), pair->shift);
}

static inline vec3 pair3_corner_of_a(const pair3 *pair, uint32_t number) {
    return vec3_scale(pair->a->corners[number], pair->scale_a);
}

/* The corner of a that lies farthest in a direction. */
static inline vec3 pair3_highest_of_a(const pair3 *pair, vec3 direction) {
    return vec3_scale(hull_support(pair->a, direction), pair->scale_a);
}

/* The corner of b that lies farthest against a direction. */
static inline vec3 pair3_lowest_of_b(const pair3 *pair, vec3 direction) {
    return pair3_place(
        pair, hull_support(pair->b, mat3_apply_inverse(&pair->turn, vec3_negate(direction))));
}

#endif
