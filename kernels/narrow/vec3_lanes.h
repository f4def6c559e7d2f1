/* Vectors and rotations in 3D, one to a lane, and searches across lanes. */
#ifndef KERNELS_NARROW_VEC3_LANES_H
#define KERNELS_NARROW_VEC3_LANES_H

#include "../vector/vector.h"

#include <float.h>

typedef struct vvec3 {
    vfloat at[3];
} vvec3;

/* A rotation, as the images of the three axes. */
typedef struct vmat3 {
    vvec3 axis[3];
} vmat3;

INLINE vvec3 v3_make(vfloat x, vfloat y, vfloat z) {
    return (vvec3){{x, y, z}};
}

INLINE vvec3 v3_splat(const float *from) {
    return v3_make(vf_splat(from[0]), vf_splat(from[1]), vf_splat(from[2]));
}

INLINE vvec3 v3_load(const float *const columns[3], size_t first) {
    return v3_make(vf_load(columns[0] + first), vf_load(columns[1] + first),
                   vf_load(columns[2] + first));
}

INLINE vvec3 v3_add(vvec3 a, vvec3 b) {
    return v3_make(vf_add(a.at[0], b.at[0]), vf_add(a.at[1], b.at[1]), vf_add(a.at[2], b.at[2]));
}

INLINE vvec3 v3_sub(vvec3 a, vvec3 b) {
    return v3_make(vf_sub(a.at[0], b.at[0]), vf_sub(a.at[1], b.at[1]), vf_sub(a.at[2], b.at[2]));
}

INLINE vvec3 v3_scale(vvec3 a, vfloat factor) {
    return v3_make(vf_mul(a.at[0], factor), vf_mul(a.at[1], factor), vf_mul(a.at[2], factor));
}

INLINE vvec3 v3_abs(vvec3 a) {
    return v3_make(vf_abs(a.at[0]), vf_abs(a.at[1]), vf_abs(a.at[2]));
}

INLINE vvec3 v3_select(vmask mask, vvec3 yes, vvec3 no) {
    return v3_make(vf_select(mask, yes.at[0], no.at[0]), vf_select(mask, yes.at[1], no.at[1]),
                   vf_select(mask, yes.at[2], no.at[2]));
}

/* Negates `a` where `sign` is negative. */
INLINE vvec3 v3_with_sign(vvec3 a, vfloat sign) {
    vint flip = vi_and(vf_bits(sign), vi_splat(INT32_MIN));
    UNROLL
    for (int k = 0; k < 3; k++) a.at[k] = vf_from_bits(vi_xor(vf_bits(a.at[k]), flip));
    return a;
}

INLINE vfloat v3_dot(vvec3 a, vvec3 b) {
    return vf_add(vf_dot2(a.at[0], b.at[0], a.at[1], b.at[1]), vf_mul(a.at[2], b.at[2]));
}

INLINE vvec3 v3_cross(vvec3 a, vvec3 b) {
    return v3_make(vf_cross2(a.at[1], b.at[2], a.at[2], b.at[1]),
                   vf_cross2(a.at[2], b.at[0], a.at[0], b.at[2]),
                   vf_cross2(a.at[0], b.at[1], a.at[1], b.at[0]));
}

/* The part of `a` that is perpendicular to `unit`. */
INLINE vvec3 v3_reject(vvec3 a, vvec3 unit) {
    return v3_sub(a, v3_scale(unit, v3_dot(a, unit)));
}

INLINE vfloat v3_length(vvec3 a) {
    return vf_sqrt(v3_dot(a, a));
}

/* `a` over its length. What is too short to be squared comes out shorter than one. */
INLINE vvec3 v3_unit(vvec3 a, vfloat length) {
    vfloat divisor = vf_max(length, vf_splat(0x1p-62f));
    return v3_make(vf_div(a.at[0], divisor), vf_div(a.at[1], divisor), vf_div(a.at[2], divisor));
}

INLINE vvec3 v3_axis(int k) {
    return v3_make(vf_splat((float)(k == 0)), vf_splat((float)(k == 1)), vf_splat((float)(k == 2)));
}

INLINE vvec3 m3_apply(const vmat3 *turn, vvec3 a) {
    return v3_add(v3_add(v3_scale(turn->axis[0], a.at[0]), v3_scale(turn->axis[1], a.at[1])),
                  v3_scale(turn->axis[2], a.at[2]));
}

INLINE vvec3 m3_apply_inverse(const vmat3 *turn, vvec3 a) {
    return v3_make(v3_dot(turn->axis[0], a), v3_dot(turn->axis[1], a), v3_dot(turn->axis[2], a));
}

/* The quaternion's length is divided out, since it is one only within rounding. */
INLINE void m3_from_quaternion(vmat3 *turn, vvec3 v, vfloat w) {
    vfloat length2 = vf_max(vf_add(v3_dot(v, v), vf_mul(w, w)), vf_splat(0.5f));
    vvec3 twice = v3_scale(v, vf_div(vf_splat(2), length2));
    UNROLL
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        vfloat shared = vf_mul(v.at[i], twice.at[j]), skew = vf_mul(w, twice.at[k]);
        turn->axis[i].at[i] =
            vf_sub(vf_splat(1), vf_dot2(v.at[j], twice.at[j], v.at[k], twice.at[k]));
        turn->axis[i].at[j] = vf_add(shared, skew);
        turn->axis[j].at[i] = vf_sub(shared, skew);
    }
}

INLINE float vf_lane(const vfloat *a, uint32_t lane) {
    float value;
    memcpy(&value, (const char *)a + lane * sizeof value, sizeof value);
    return value;
}

INLINE void vf_set_lane(vfloat *a, uint32_t lane, float value) {
    memcpy((char *)a + lane * sizeof value, &value, sizeof value);
}

/* One lane of `a`, in every lane. */
INLINE vvec3 v3_broadcast(const vvec3 *a, uint32_t lane) {
    return v3_make(vf_splat(vf_lane(&a->at[0], lane)), vf_splat(vf_lane(&a->at[1], lane)),
                   vf_splat(vf_lane(&a->at[2], lane)));
}

/* `bits` is not zero. */
INLINE uint32_t lowest_set_lane(uint32_t bits) {
    return count_bits(~bits & (bits - 1));
}

/* The greatest of all lanes, which does not depend on their order. Never -0. */
INLINE float vf_greatest(vfloat a) {
    const vfloat copies[4] = {a, a, a, a};
    vfloat spread[4];
    vf_transpose(copies, spread);
    vfloat groups = vf_max(vf_max(spread[0], spread[1]), vf_max(spread[2], spread[3]));
    float most = vf_lane(&groups, 0);
    UNROLL
    for (uint32_t lane = 4; lane < LANES; lane += 4)
        most = vf_lane(&groups, lane) > most ? vf_lane(&groups, lane) : most;
    return most + 0.0f;
}

/* The first lane that holds `value`, which one must. */
INLINE uint32_t vf_find_lane(vfloat a, float value) {
    return lowest_set_lane(vm_bits(vf_equal(a, vf_splat(value))));
}

/* The first place in an array that holds `value`, which one must. */
INLINE uint32_t find_first_equal(const float *values, float value) {
    for (uint32_t first = 0;; first += LANES) {
        uint32_t equal = vm_bits(vf_equal(vf_load(values + first), vf_splat(value)));
        if (equal) return first + lowest_set_lane(equal);
    }
}

#endif
