/* The vocabulary that every kernel is written in. VECTOR_BITS picks the header that defines it.
 *
 *   vfloat, vint   LANES floats, or 32-bit integers     vf_..., vi_...
 *   vmask          a yes or no for each lane            vm_...
 *   vblock         16 short integers, at every width    vb_...
 *
 * Only operations that round alike on every CPU belong here, and none may mix lanes in a way that
 * depends on LANES. Loads and stores need no alignment. */
#ifndef KERNELS_VECTOR_H
#define KERNELS_VECTOR_H

#include "../compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if VECTOR_BITS == 512
#include "vector512.h"
#elif VECTOR_BITS == 256
#include "vector256.h"
#elif defined(__wasm_simd128__)
#include "vector_wasm.h"
#else
#include "vector128.h"
#endif

enum { ALL_LANES = (1 << LANES) - 1 };

/* The bits of the lanes that hold data when `remaining` elements are left. */
INLINE uint32_t live_lanes(size_t remaining) {
    return remaining < LANES ? (1u << remaining) - 1 : ALL_LANES;
}

INLINE vint vi_lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(numbers);
}

INLINE vfloat vf_zero(void) {
    return vf_splat(0);
}

INLINE vfloat vf_abs(vfloat a) {
    return vf_from_bits(vi_and(vf_bits(a), vi_splat(INT32_MAX)));
}

/* Never gives -0. */
INLINE vfloat vf_negate(vfloat a) {
    return vf_sub(vf_zero(), a);
}

INLINE vfloat vf_clamp(vfloat a, vfloat low, vfloat high) {
    return vf_min(vf_max(a, low), high);
}

/* a * b + c * d */
INLINE vfloat vf_dot2(vfloat a, vfloat b, vfloat c, vfloat d) {
    return vf_add(vf_mul(a, b), vf_mul(c, d));
}

/* a * b - c * d */
INLINE vfloat vf_cross2(vfloat a, vfloat b, vfloat c, vfloat d) {
    return vf_sub(vf_mul(a, b), vf_mul(c, d));
}

INLINE vint vi_select(vmask mask, vint yes, vint no) {
    return vf_bits(vf_select(mask, vf_from_bits(yes), vf_from_bits(no)));
}

INLINE vint vi_clamp(vint a, vint low, vint high) {
    return vi_min(vi_max(a, low), high);
}

/* The least of all lanes, which is the same at every width. */
INLINE float vf_least(vfloat a) {
    float lanes[LANES];
    vf_store(lanes, a);
    for (int lane = 1; lane < LANES; lane++)
        if (lanes[lane] < lanes[0]) lanes[0] = lanes[lane];
    return lanes[0];
}

INLINE vmask vi_has(vint a, int32_t flags) {
    return vi_less(vi_splat(0), vi_and(a, vi_splat(flags)));
}

/* Sets 16 words. */
INLINE void vi_fill_block(uint32_t *to, uint32_t value) {
    UNROLL
    for (int i = 0; i < 16; i += LANES) vi_store(to + i, vi_splat((int32_t)value));
}

/* Lane n of out[k] is the word base[at[n] + k]. Faster than four gathers on every CPU. */
INLINE void vf_gather4(const uint32_t *base, const uint32_t at[LANES], vfloat out[4]) {
    vfloat quads[4];
    UNROLL
    for (int k = 0; k < 4; k++) quads[k] = vf_load_quads(base, at + k);
    vf_transpose(quads, out);
}

/* The reverse of vf_gather4. Lanes must not share a place, unless what lands there is not used. */
INLINE void vf_scatter4(uint32_t *base, const uint32_t at[LANES], const vfloat in[4]) {
    uint32_t places[LANES]; /* Loaded before any store: see compress.h. */
    UNROLL
    for (int lane = 0; lane < LANES; lane++) places[lane] = at[lane];
    vfloat quads[4];
    vf_transpose(in, quads);
    UNROLL
    for (int k = 0; k < 4; k++) vf_store_quads(base, places + k, quads[k]);
}

#endif
