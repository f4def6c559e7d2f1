/* Cosines and sines. */
#ifndef KERNELS_VECTOR_SINE_H
#define KERNELS_VECTOR_SINE_H

#include "vector.h"

/* Past this, single precision cannot take whole quarter turns off an angle. */
#define WIDE_ANGLE 4096.0f

static vfloat drop_whole_turns(vfloat angles) {
    const double turn = 6.283185307179586;
    float reduced[LANES];
    vf_store(reduced, angles);
    for (int lane = 0; lane < LANES; lane++) {
        double angle = reduced[lane];
        bool wide =
            (angle > WIDE_ANGLE && angle < 0x1p62) || (angle < -WIDE_ANGLE && angle > -0x1p62);
        reduced[lane] = (float)(wide ? angle - turn * (double)(int64_t)(angle / turn) : angle);
    }
    return vf_load(reduced);
}

INLINE vfloat quadratic(vfloat x, float squared, float linear, float constant) {
    return vf_add(vf_mul(vf_add(vf_mul(vf_splat(squared), x), vf_splat(linear)), x),
                  vf_splat(constant));
}

/* Our own, since C libraries disagree in the last bit. The reduction is Cody and Waite's, and the
 * coefficients are those of the Cephes library. */
INLINE void vf_cosine_and_sine(vfloat angle, vfloat *cosines, vfloat *sines) {
    if (vm_bits(vf_less(vf_splat(WIDE_ANGLE), vf_abs(angle)))) angle = drop_whole_turns(angle);
    /* Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the low bits. */
    vfloat shifted = vf_add(vf_mul(angle, vf_splat(0.63661977f)), vf_splat(0x1.8p23f));
    vfloat quarters = vf_sub(shifted, vf_splat(0x1.8p23f));
    vfloat x = vf_sub(angle, vf_mul(quarters, vf_splat(1.5703125f)));
    x = vf_sub(x, vf_mul(quarters, vf_splat(4.837512969970703125e-4f)));
    x = vf_sub(x, vf_mul(quarters, vf_splat(7.54978995489188216e-8f)));

    vfloat square = vf_mul(x, x);
    vfloat odd = quadratic(square, -1.9515295891e-4f, 8.3321608736e-3f, -1.6666654611e-1f);
    vfloat even =
        quadratic(square, 2.443315711809948e-5f, -1.388731625493765e-3f, 4.166664568298827e-2f);
    vfloat sine = vf_add(vf_mul(vf_mul(odd, square), x), x);
    vfloat cosine =
        vf_add(vf_mul(vf_sub(vf_mul(even, square), vf_splat(0.5f)), square), vf_splat(1));

    vint quadrant = vf_bits(shifted);
    vmask quarter = vi_has(quadrant, 1), half = vi_has(quadrant, 2);
    vfloat turned_cosine = vf_select(quarter, vf_negate(sine), cosine);
    vfloat turned_sine = vf_select(quarter, cosine, sine);
    *cosines = vf_select(half, vf_negate(turned_cosine), turned_cosine);
    *sines = vf_select(half, vf_negate(turned_sine), turned_sine);
}

#endif
