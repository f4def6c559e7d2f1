/* Vectors and rotations in 3D, in double precision. */
#ifndef GEOMETRY_VEC3_H
#define GEOMETRY_VEC3_H

#include <math.h>

typedef struct vec3 {
    double x, y, z;
} vec3;

/* A rotation, as the images of the three axes. */
typedef struct mat3 {
    vec3 x, y, z;
} mat3;

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(vec3 a, double factor) {
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline vec3 vec3_negate(vec3 a) {
    return (vec3){-a.x, -a.y, -a.z};
}

/* a + b * factor */
static inline vec3 vec3_step(vec3 a, vec3 b, double factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline vec3 vec3_min(vec3 a, vec3 b) {
    return (vec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline vec3 vec3_max(vec3 a, vec3 b) {
    return (vec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline vec3 vec3_abs(vec3 a) {
    return (vec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

static inline double vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The part of `a` that lies across a unit vector. */
static inline vec3 vec3_reject(vec3 a, vec3 unit) {
    return vec3_step(a, unit, -vec3_dot(a, unit));
}

static inline double vec3_length(vec3 a) {
    return sqrt(vec3_dot(a, a));
}

/* `a` must not be zero. Dividing keeps a vector along an axis exact. */
static inline vec3 vec3_unit(vec3 a) {
    double length = vec3_length(a);
    return (vec3){a.x / length, a.y / length, a.z / length};
}

/* Some unit vector at a right angle to `a`, which must not be zero. */
static inline vec3 vec3_across(vec3 a) {
    return vec3_unit(fabs(a.x) > fabs(a.z) ? (vec3){-a.y, a.x, 0} : (vec3){0, -a.z, a.y});
}

/* By x, then y, then z. */
static inline int vec3_precedes(vec3 a, vec3 b) {
    if (a.x != b.x) return a.x < b.x;
    return a.y != b.y ? a.y < b.y : a.z < b.z;
}

static inline vec3 vec3_from_floats(const float *from) {
    return (vec3){from[0], from[1], from[2]};
}

static inline vec3 vec3_from_doubles(const double *from) {
    return (vec3){from[0], from[1], from[2]};
}

static inline void vec3_to_floats(vec3 a, float *to) {
    to[0] = (float)a.x;
    to[1] = (float)a.y;
    to[2] = (float)a.z;
}

/* Adding zero turns -0 into +0. */
static inline void vec3_to_doubles(vec3 a, double *to) {
    to[0] = a.x + 0.0;
    to[1] = a.y + 0.0;
    to[2] = a.z + 0.0;
}

static inline mat3 mat3_identity(void) {
    return (mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

static inline vec3 mat3_apply(const mat3 *turn, vec3 a) {
    return vec3_step(vec3_step(vec3_scale(turn->x, a.x), turn->y, a.y), turn->z, a.z);
}

static inline vec3 mat3_apply_inverse(const mat3 *turn, vec3 a) {
    return (vec3){vec3_dot(turn->x, a), vec3_dot(turn->y, a), vec3_dot(turn->z, a)};
}

/* The quaternion's length is divided out, since floats make it one only within rounding. */
static inline mat3 mat3_from_quaternion(const float q[4]) {
    double x = q[0], y = q[1], z = q[2], w = q[3];
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (mat3){{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                  {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                  {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
}

#endif
