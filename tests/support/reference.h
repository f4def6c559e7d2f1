/* Geometry in double precision, slow and plain. Two bodies meet when the origin is within their
 * summed radii of the Minkowski difference of their cores, so no separating axis is searched for.
 */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "model.h"

/* "Within rounding" is this share of the lengths involved: 64 roundings of a float. */
#define ROUNDING 0x1p-18

typedef struct vector {
    double at[3];
} vector;

/* The part of the reference that depends on the number of dimensions. */
typedef struct space {
    vector (*turn)(const body *by, vector point);
    /* From `point` to the rim of the convex hull of `cloud`; negative inside. */
    double (*hull_distance)(const vector *cloud, size_t count, vector point);
    /* Between two convex hulls, with b moved by `offset`; negative if they overlap. */
    double (*core_distance)(const vector *a, size_t count_a, const vector *b, size_t count_b,
                            vector offset);
} space;

extern const space space_2d, space_3d;

/* A placed body. */
typedef struct figure {
    const space *space;
    vector position;
    size_t count;
    vector *core; /* Turned, and relative to the position. */
    double radius;
    double size;      /* The farthest that it reaches from its position. */
    vector low, high; /* Bounds, in world coordinates. */
} figure;

figure figure_place(const model *m, const body *placed);
void figure_free(const figure *f);

/* The error allowed in a pair's lengths. It does not grow with their distance from the origin. */
double reference_slack(const figure *a, const figure *b);

/* A quick test: true means that the two are further apart than any rounding. */
bool reference_far_apart(const figure *a, const figure *b);

/* The shortest move that leaves the two just touching; negative if they are apart. */
double reference_depth(const figure *a, const figure *b);

/* How far b must move along a unit direction for a plane across it to part the two. */
double reference_depth_along(const figure *a, const figure *b, vector direction);

/* How far `inner` could grow and still lie in `outer`; negative if it sticks out. */
double reference_room(const figure *inner, const figure *outer);

/* From a point in world coordinates to the surface; negative inside. */
double reference_distance(const figure *f, vector point);

static inline double vector_dot(vector a, vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

/* a + b * factor */
static inline vector vector_step(vector a, vector b, double factor) {
    for (int i = 0; i < 3; i++) a.at[i] += b.at[i] * factor;
    return a;
}

static inline vector vector_minus(vector a, vector b) {
    return vector_step(a, b, -1);
}

#endif
