/* The vector vocabulary at 128 bits: SSE2, NEON, and the portable build. */
#ifndef KERNELS_VECTOR128_H
#define KERNELS_VECTOR128_H

#include <simde/x86/sse4.1.h>

enum { LANES = 4 };

typedef simde__m128 vfloat, vmask;
typedef simde__m128i vint;

INLINE vfloat vf_load(const void *from) {
    return simde_mm_loadu_ps(from);
}

INLINE void vf_store(void *to, vfloat a) {
    simde_mm_storeu_ps(to, a);
}

INLINE vfloat vf_splat(float value) {
    return simde_mm_set1_ps(value);
}

#if defined(__arm__) || defined(_M_ARM)
#include "lanewise.h"
#else

INLINE vfloat vf_add(vfloat a, vfloat b) {
    return simde_mm_add_ps(a, b);
}

INLINE vfloat vf_sub(vfloat a, vfloat b) {
    return simde_mm_sub_ps(a, b);
}

INLINE vfloat vf_mul(vfloat a, vfloat b) {
    return simde_mm_mul_ps(a, b);
}

INLINE vfloat vf_div(vfloat a, vfloat b) {
    return simde_mm_div_ps(a, b);
}

INLINE vfloat vf_min(vfloat a, vfloat b) {
    return simde_mm_min_ps(a, b);
}

INLINE vfloat vf_max(vfloat a, vfloat b) {
    return simde_mm_max_ps(a, b);
}

INLINE vfloat vf_sqrt(vfloat a) {
    return simde_mm_sqrt_ps(a);
}

INLINE vmask vf_less(vfloat a, vfloat b) {
    return simde_mm_cmplt_ps(a, b);
}

INLINE vmask vf_at_most(vfloat a, vfloat b) {
    return simde_mm_cmple_ps(a, b);
}

INLINE vmask vf_equal(vfloat a, vfloat b) {
    return simde_mm_cmpeq_ps(a, b);
}

#endif

INLINE vint vf_bits(vfloat a) {
    return simde_mm_castps_si128(a);
}

INLINE vfloat vf_from_bits(vint a) {
    return simde_mm_castsi128_ps(a);
}

INLINE vint vi_load(const void *from) {
    return simde_mm_loadu_si128(from);
}

INLINE void vi_store(void *to, vint a) {
    simde_mm_storeu_si128(to, a);
}

INLINE vint vi_splat(int32_t value) {
    return simde_mm_set1_epi32(value);
}

INLINE vint vi_add(vint a, vint b) {
    return simde_mm_add_epi32(a, b);
}

INLINE vint vi_sub(vint a, vint b) {
    return simde_mm_sub_epi32(a, b);
}

INLINE vint vi_mul(vint a, vint b) {
    return simde_mm_mullo_epi32(a, b);
}

INLINE vint vi_and(vint a, vint b) {
    return simde_mm_and_si128(a, b);
}

INLINE vint vi_or(vint a, vint b) {
    return simde_mm_or_si128(a, b);
}

INLINE vint vi_xor(vint a, vint b) {
    return simde_mm_xor_si128(a, b);
}

INLINE vint vi_min(vint a, vint b) {
    return simde_mm_min_epi32(a, b);
}

INLINE vint vi_max(vint a, vint b) {
    return simde_mm_max_epi32(a, b);
}

INLINE vint vi_shift_left(vint a, int count) {
    return simde_mm_sll_epi32(a, simde_mm_cvtsi32_si128(count));
}

/* Fills with zeros. */
INLINE vint vi_shift_right(vint a, int count) {
    return simde_mm_srl_epi32(a, simde_mm_cvtsi32_si128(count));
}

INLINE vmask vi_less(vint a, vint b) {
    return vf_from_bits(simde_mm_cmpgt_epi32(b, a));
}

INLINE vmask vi_equal(vint a, vint b) {
    return vf_from_bits(simde_mm_cmpeq_epi32(a, b));
}

INLINE vmask vm_and(vmask a, vmask b) {
    return simde_mm_and_ps(a, b);
}

INLINE vmask vm_or(vmask a, vmask b) {
    return simde_mm_or_ps(a, b);
}

INLINE vmask vm_but_not(vmask a, vmask b) {
    return simde_mm_andnot_ps(b, a);
}

INLINE uint32_t vm_bits(vmask a) {
    return (uint32_t)simde_mm_movemask_ps(a);
}

/* Zero where the mask says no. */
INLINE vfloat vf_keep(vmask mask, vfloat a) {
    return simde_mm_and_ps(mask, a);
}

INLINE vfloat vf_select(vmask mask, vfloat yes, vfloat no) {
    return simde_mm_or_ps(simde_mm_and_ps(mask, yes), simde_mm_andnot_ps(mask, no));
}

/* `a` must fit in an int32_t. */
INLINE vint vf_truncate(vfloat a) {
    return simde_mm_cvttps_epi32(a);
}

INLINE vfloat vi_to_float(vint a) {
    return simde_mm_cvtepi32_ps(a);
}

/* `a` must fit in an int32_t. SSE2 cannot round down, so this mends a truncation that went up. */
INLINE vint vf_floor(vfloat a) {
    vint whole = vf_truncate(a);
    return vi_add(whole, vf_bits(vf_less(a, vi_to_float(whole))));
}

/* Transposes four vectors within each group of four lanes. */
INLINE void vf_transpose(const vfloat in[4], vfloat out[4]) {
    vfloat low01 = simde_mm_unpacklo_ps(in[0], in[1]), high01 = simde_mm_unpackhi_ps(in[0], in[1]);
    vfloat low23 = simde_mm_unpacklo_ps(in[2], in[3]), high23 = simde_mm_unpackhi_ps(in[2], in[3]);
    out[0] = simde_mm_shuffle_ps(low01, low23, 0x44);
    out[1] = simde_mm_shuffle_ps(low01, low23, 0xEE);
    out[2] = simde_mm_shuffle_ps(high01, high23, 0x44);
    out[3] = simde_mm_shuffle_ps(high01, high23, 0xEE);
}

/* The four words at base + at[0], in the first group of four lanes. Wider vectors take their next
 * groups from at[4], at[8] and at[12]. */
INLINE vfloat vf_load_quads(const uint32_t *base, const uint32_t *at) {
    return vf_load(base + at[0]);
}

INLINE void vf_store_quads(uint32_t *base, const uint32_t *at, vfloat quads) {
    vf_store(base + at[0], quads);
}

/* Packs the lanes whose bit is set at `to`, in order, and may write all LANES places. */
INLINE void vi_compress(void *to, vint a, uint32_t bits) {
    /* SSE2 has no shuffle by a variable. So some lanes take the next one's value, and then some
     * take the value two on. */
    static const uint8_t takers[16][2] = {{0, 0}, {0, 0}, {1, 0}, {0, 0}, {0, 1}, {2, 0},
                                          {3, 0}, {0, 0}, {4, 1}, {0, 2}, {1, 2}, {4, 0},
                                          {0, 3}, {6, 0}, {7, 0}, {0, 0}};
    static const int32_t masks[8][LANES] = {{0, 0, 0, 0},   {-1, 0, 0, 0},  {0, -1, 0, 0},
                                            {-1, -1, 0, 0}, {0, 0, -1, 0},  {-1, 0, -1, 0},
                                            {0, -1, -1, 0}, {-1, -1, -1, 0}};
    vfloat packed = vf_from_bits(a);
    packed =
        vf_select(vf_load(masks[takers[bits][0]]), vf_from_bits(simde_mm_srli_si128(a, 4)), packed);
    packed = vf_select(vf_load(masks[takers[bits][1]]), simde_mm_movehl_ps(packed, packed), packed);
    vf_store(to, packed);
}

typedef struct vblock {
    simde__m128i low, high;
} vblock;

INLINE vblock vb_load(const int16_t *from) {
    return (vblock){vi_load(from), vi_load(from + 8)};
}

INLINE vblock vb_splat(int16_t value) {
    return (vblock){simde_mm_set1_epi16(value), simde_mm_set1_epi16(value)};
}

INLINE vblock vb_or(vblock a, vblock b) {
    return (vblock){vi_or(a.low, b.low), vi_or(a.high, b.high)};
}

INLINE vblock vb_xor(vblock a, vblock b) {
    return (vblock){vi_xor(a.low, b.low), vi_xor(a.high, b.high)};
}

INLINE vblock vb_min(vblock a, vblock b) {
    return (vblock){simde_mm_min_epi16(a.low, b.low), simde_mm_min_epi16(a.high, b.high)};
}

INLINE vblock vb_sub(vblock a, vblock b) {
    return (vblock){simde_mm_sub_epi16(a.low, b.low), simde_mm_sub_epi16(a.high, b.high)};
}

/* A bit for each lane that is negative. */
INLINE uint32_t vb_signs(vblock a) {
    return (uint32_t)simde_mm_movemask_epi8(simde_mm_packs_epi16(a.low, a.high));
}

INLINE bool vb_all_negative(vblock a) {
    return (simde_mm_movemask_epi8(vi_and(a.low, a.high)) & 0xAAAA) == 0xAAAA;
}

/* Stores the low 16 bits of each lane, which must be below 2^15. */
INLINE void vi_store_shorts(int16_t *to, vint a) {
    simde__m128i packed = simde_mm_packs_epi32(a, a);
    memcpy(to, &packed, LANES * sizeof *to);
}

#endif
