/* Float arithmetic for 32-bit ARM, one lane at a time. Its NEON only estimates quotients and roots,
 * and flushes denormals; its scalar unit is exact. A part of vector128.h. */
#ifndef KERNELS_LANEWISE_H
#define KERNELS_LANEWISE_H

#include <math.h>

#define LANEWISE(name, type, result)                                                               \
    INLINE vfloat name(vfloat left, vfloat right) {                                                \
        float lefts[LANES], rights[LANES];                                                         \
        type results[LANES];                                                                       \
        vf_store(lefts, left);                                                                     \
        vf_store(rights, right);                                                                   \
        for (int lane = 0; lane < LANES; lane++) {                                                 \
            const float a = lefts[lane], b = rights[lane];                                         \
            results[lane] = (result);                                                              \
        }                                                                                          \
        return vf_load(results);                                                                   \
    }

LANEWISE(vf_add, float, a + b)
LANEWISE(vf_sub, float, a - b)
LANEWISE(vf_mul, float, (a) * (b))
LANEWISE(vf_div, float, a / b)
LANEWISE(vf_min, float, a < b ? a : b)
LANEWISE(vf_max, float, a > b ? a : b)
LANEWISE(vf_less, int32_t, -(a < b))
LANEWISE(vf_at_most, int32_t, -(a <= b))
LANEWISE(vf_equal, int32_t, -(a == b))

INLINE vfloat vf_sqrt(vfloat a) {
    float lanes[LANES];
    vf_store(lanes, a);
    for (int lane = 0; lane < LANES; lane++) lanes[lane] = sqrtf(lanes[lane]);
    return vf_load(lanes);
}

#endif
