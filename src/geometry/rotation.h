/* Rotations, in 2D and 3D. */
#ifndef GEOMETRY_ROTATION_H
#define GEOMETRY_ROTATION_H

#include "vec3.h"

#include <stdbool.h>
#include <stdint.h>

/* A turning body's angle loses whole turns past this, before it loses precision. */
#define LONG_ANGLE 1024.0
#define FULL_TURN 6.283185307179586

static inline float without_whole_turns(double angle) {
    return (float)(fabs(angle) > LONG_ANGLE ? fmod(angle, FULL_TURN) : angle);
}

/* `rotation` is as in a solid. */
static inline mat3 rotation_matrix(uint32_t axes, const float rotation[4]) {
    if (axes == 3) return mat3_from_quaternion(rotation);
    const double cosine = rotation[0], sine = rotation[1];
    return (mat3){{cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, 1}};
}

/* Within a few times what rounding leaves. */
static inline bool is_unit_quaternion(const float q[4]) {
    double square = 0;
    for (int k = 0; k < 4; k++) square += (double)q[k] * q[k];
    return fabs(square - 1) <= 0x1p-20;
}

/* The unit quaternion that turns by `second` and then by `first`. It may replace `second`. */
static inline void quaternion_product(const double first[4], const float second[4], float out[4]) {
    double product[4] = {0, 0, 0, first[3] * second[3]}, square = 0;
    for (int k = 0; k < 3; k++) {
        const int next = (k + 1) % 3, last = (k + 2) % 3;
        product[k] =
            first[3] * second[k] +
            (first[k] * second[3] + (first[next] * second[last] - first[last] * second[next]));
        product[3] -= first[k] * second[k];
    }
    for (int k = 0; k < 4; k++) square += product[k] * product[k];
    const double length = sqrt(square);
    for (int k = 0; k < 4; k++) out[k] = (float)(product[k] / length);
}

#endif
