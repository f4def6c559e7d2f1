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
    mat3 turn;   /* b's rotation. */
    vec3 shift;  /* b's position. */
    double size; /* Of the lengths involved, and so of their rounding errors. */
} pair3;

/* The room between two cores along a unit normal from a to b; negative if there is none. Their
 * signed distance is the widest gap of all, so no gap overstates it. */
typedef struct gap3 {
    double width;
    vec3 normal;
} gap3;

typedef struct closest3 {
    gap3 gap;
    bool settled;    /* The cores are apart, and the gap is their distance. */
    vec3 on_a, on_b; /* The nearest points found. */
} closest3;

/* For cores that are apart. It needs only their corners. */
INTERNAL closest3 pair3_nearest(const pair3 *pair);

/* For cores that touch or overlap. */
INTERNAL gap3 pair3_widest_gap(const pair3 *pair);

/* For a box and a point, wherever it is. */
INTERNAL gap3 pair3_box_point(const hull *box, vec3 point);

/* For two boxes. If they are apart, it gives the first gap that shows so. */
INTERNAL gap3 pair3_box_box(const pair3 *pair);

/* The core of a sphere. */
static inline const hull *pair3_point(void) {
    static const vec3 origin = {0, 0, 0};
    static const hull point = {.corner_count = 1, .corners = &origin};
    return &point;
}

static inline const hull *pair3_core(const solid *body) {
    return body->core ? body->core->hull : pair3_point();
}

static inline mat3 pair3_rotation(const solid *body) {
    return body->core ? mat3_from_quaternion(body->rotation) : mat3_identity();
}

/* `frame` is a's rotation. */
static inline pair3 pair3_relate(const solid *a, const solid *b, const mat3 *frame) {
    mat3 turn = pair3_rotation(b);
    vec3 offset = vec3_sub(vec3_from_doubles(b->position), vec3_from_doubles(a->position));
    pair3 pair = {.a = pair3_core(a), .b = pair3_core(b), .shift = mat3_undo(frame, offset)};
    pair.turn =
        (mat3){mat3_undo(frame, turn.x), mat3_undo(frame, turn.y), mat3_undo(frame, turn.z)};
    pair.size = pair.a->reach + pair.b->reach + vec3_length(offset);
    return pair;
}

static inline void pair3_keep_wider(const pair3 *pair, gap3 *best, double width, vec3 normal) {
    if (width > best->width + pair->size * TIE_3D) *best = (gap3){width, normal};
}

/* Takes a point from b's frame to a's. */
static inline vec3 pair3_place(const pair3 *pair, vec3 point) {
    return vec3_add(mat3_apply(&pair->turn, point), pair->shift);
}

/* The corner of b that lies farthest against a direction. */
static inline vec3 pair3_lowest_of_b(const pair3 *pair, vec3 direction) {
    return pair3_place(pair, hull_support(pair->b, mat3_undo(&pair->turn, vec3_negate(direction))));
}

#endif
