/* A 2D body as convex pieces in the scene's coordinates, and what can be said of two such. */
#ifndef CLI_FIGURE_H
#define CLI_FIGURE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct vec2 {
    double x, y;
} vec2;

/* A point, a segment, or a convex ring that runs counter-clockwise. */
typedef struct convex {
    const vec2 *corners;
    size_t count;
    vec2 low, high;
} convex;

typedef struct figure {
    convex *pieces;
    size_t piece_count;
    convex *edges; /* Of a concave body's rings. */
    size_t edge_count;
    double radius;
    double rounding; /* How far 32-bit floats may have moved a corner. */
} figure;

/* a + b * factor */
static inline vec2 vec2_step(vec2 a, vec2 b, double factor) {
    return (vec2){a.x + b.x * factor, a.y + b.y * factor};
}

static inline vec2 vec2_sub(vec2 a, vec2 b) {
    return vec2_step(a, b, -1);
}

static inline double vec2_dot(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(vec2 a) {
    return sqrt(vec2_dot(a, a));
}

/* `index` wraps round. */
static inline vec2 convex_corner(const convex *ring, size_t index) {
    return ring->corners[index % ring->count];
}

convex convex_of(const vec2 *corners, size_t count);
vec2 nearest_on_segment(vec2 from, vec2 to, vec2 point);

/* Negative inside. */
double convex_distance(const convex *ring, vec2 point);

/* Whether the bounds of `a`, and of `b` when moved, are within `reach` on both axes. */
bool bounds_are_near(const convex *a, const convex *b, vec2 move, double reach);

/* The Minkowski difference: the moves of `b` at which it meets `a`. `room` takes the corners, of
 * which there are as many as both have. */
convex convex_difference(const convex *a, const convex *b, vec2 *room);

/* Enough room for the difference of any two pieces or edges. */
size_t difference_room(const figure *a, const figure *b);

/* Whether `inner` lies in a concave figure, rim included. */
bool figure_contains(const figure *outer, const figure *inner, vec2 *room);

#endif
