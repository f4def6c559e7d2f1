/* Pairs of convex cores in 3D. */
#ifndef GEOMETRY_SPACE_H
#define GEOMETRY_SPACE_H

#include "hull.h"

/* The share of a pair's size by which an axis must beat those before it, so that rounding does
 * not break a tie. */
#define SPACE_TIE 0x1p-50

/* Two cores, seen from the frame of a. */
typedef struct space_pair {
    const hull *a, *b;
    mat3 turn;   /* b's rotation. */
    vec3 shift;  /* b's position. */
    double size; /* Of the lengths involved, and so of their rounding errors. */
} space_pair;

/* The room between two cores along a unit normal from a to b; negative if there is none. Their
 * signed distance is the widest gap of all, so no gap overstates it. */
typedef struct space_gap {
    double width;
    vec3 normal;
} space_gap;

typedef struct space_approach {
    space_gap gap;
    bool settled;    /* The cores are apart, and the gap is their distance. */
    vec3 on_a, on_b; /* The nearest points found. */
} space_approach;

/* For cores that are apart. It needs only their corners. */
INTERNAL space_approach space_nearest(const space_pair *pair);

/* For cores that touch or overlap. */
INTERNAL space_gap space_widest_gap(const space_pair *pair);

/* For a box and a point, wherever it is. */
INTERNAL space_gap space_box_point(const hull *box, vec3 point);

/* For two boxes. If they are apart, it gives the first gap that shows so. */
INTERNAL space_gap space_box_box(const space_pair *pair);

INTERNAL uint32_t space_touch_points(const solid *a, const solid *b, const separation *between,
                                     swath_point points[SWATH_CONTACT_POINTS]);

/* The core of a ball. */
static inline const hull *space_point(void) {
    static const vec3 origin = {0, 0, 0};
    static const hull point = {.corner_count = 1, .corners = &origin};
    return &point;
}

static inline const hull *space_core(const solid *body) {
    return body->core ? body->core->hull : space_point();
}

static inline mat3 space_rotation(const solid *body) {
    return body->core ? mat3_from_quaternion(body->rotation) : mat3_identity();
}

/* `frame` is a's rotation. */
static inline space_pair space_relate(const solid *a, const solid *b, const mat3 *frame) {
    mat3 turn = space_rotation(b);
    vec3 offset = vec3_sub(vec3_from_doubles(b->position), vec3_from_doubles(a->position));
    space_pair pair = {.a = space_core(a), .b = space_core(b), .shift = mat3_undo(frame, offset)};
    pair.turn =
        (mat3){mat3_undo(frame, turn.x), mat3_undo(frame, turn.y), mat3_undo(frame, turn.z)};
    pair.size = pair.a->reach + pair.b->reach + vec3_length(offset);
    return pair;
}

static inline void space_keep_wider(const space_pair *pair, space_gap *best, double width,
                                    vec3 normal) {
    if (width > best->width + pair->size * SPACE_TIE) *best = (space_gap){width, normal};
}

/* Takes a point from b's frame to a's. */
static inline vec3 space_place(const space_pair *pair, vec3 point) {
    return vec3_add(mat3_apply(&pair->turn, point), pair->shift);
}

/* The corner of b that lies farthest against a direction. */
static inline vec3 space_lowest_of_b(const space_pair *pair, vec3 direction) {
    return space_place(pair, hull_support(pair->b, mat3_undo(&pair->turn, vec3_negate(direction))));
}

#endif
