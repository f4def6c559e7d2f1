/* Points and directions in the plane. */
#ifndef GEOMETRY_POINT2_H
#define GEOMETRY_POINT2_H

#include <math.h>

typedef struct point2 {
    double x, y;
} point2;

static inline point2 point2_add(point2 a, point2 b) {
    return (point2){a.x + b.x, a.y + b.y};
}

static inline point2 point2_sub(point2 a, point2 b) {
    return (point2){a.x - b.x, a.y - b.y};
}

static inline point2 point2_scale(point2 a, double factor) {
    return (point2){a.x * factor, a.y * factor};
}

static inline double point2_dot(point2 a, point2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double point2_cross(point2 a, point2 b) {
    return a.x * b.y - a.y * b.x;
}

/* `by` is a cosine and a sine. */
static inline point2 point2_turn(point2 a, point2 by) {
    return (point2){by.x * a.x - by.y * a.y, by.y * a.x + by.x * a.y};
}

static inline point2 point2_turn_back(point2 a, point2 by) {
    return (point2){point2_dot(by, a), point2_cross(by, a)};
}

static inline double point2_length(point2 a) {
    return sqrt(point2_dot(a, a));
}

static inline point2 point2_unit(point2 a) {
    double length = point2_length(a);
    return (point2){a.x / length, a.y / length};
}

/* Points out of a counter-clockwise ring. */
static inline point2 point2_outward(point2 edge) {
    return (point2){edge.y, -edge.x};
}

#endif
