/* The vector vocabulary at 256 bits: AVX2. vector128.h says what each word means. */
#ifndef KERNELS_VECTOR256_H
#define KERNELS_VECTOR256_H

#include "block256.h"
#include "set_lanes.h"

enum { LANES = 8 };

typedef simde__m256 vfloat, vmask;
typedef simde__m256i vint;

INLINE vfloat vf_load(const void *from) {
    return simde_mm256_loadu_ps(from);
}

INLINE void vf_store(void *to, vfloat a) {
    simde_mm256_storeu_ps(to, a);
}

INLINE vfloat vf_splat(float value) {
    return simde_mm256_set1_ps(value);
}

INLINE vfloat vf_add(vfloat a, vfloat b) {
    return simde_mm256_add_ps(a, b);
}

INLINE vfloat vf_sub(vfloat a, vfloat b) {
    return simde_mm256_sub_ps(a, b);
}

INLINE vfloat vf_mul(vfloat a, vfloat b) {
    return simde_mm256_mul_ps(a, b);
}

INLINE vfloat vf_div(vfloat a, vfloat b) {
    return simde_mm256_div_ps(a, b);
}

INLINE vfloat vf_min(vfloat a, vfloat b) {
    return simde_mm256_min_ps(a, b);
}

INLINE vfloat vf_max(vfloat a, vfloat b) {
    return simde_mm256_max_ps(a, b);
}

INLINE vfloat vf_sqrt(vfloat a) {
    return simde_mm256_sqrt_ps(a);
}

INLINE vint vf_bits(vfloat a) {
    return simde_mm256_castps_si256(a);
}

INLINE vfloat vf_from_bits(vint a) {
    return simde_mm256_castsi256_ps(a);
}

INLINE vint vi_load(const void *from) {
    return simde_mm256_loadu_si256(from);
}

INLINE void vi_store(void *to, vint a) {
    simde_mm256_storeu_si256(to, a);
}

INLINE vint vi_splat(int32_t value) {
    return simde_mm256_set1_epi32(value);
}

INLINE vint vi_add(vint a, vint b) {
    return simde_mm256_add_epi32(a, b);
}

INLINE vint vi_sub(vint a, vint b) {
    return simde_mm256_sub_epi32(a, b);
}

INLINE vint vi_mul(vint a, vint b) {
    return simde_mm256_mullo_epi32(a, b);
}

INLINE vint vi_and(vint a, vint b) {
    return simde_mm256_and_si256(a, b);
}

INLINE vint vi_or(vint a, vint b) {
    return simde_mm256_or_si256(a, b);
}

INLINE vint vi_xor(vint a, vint b) {
    return simde_mm256_xor_si256(a, b);
}

INLINE vint vi_min(vint a, vint b) {
    return simde_mm256_min_epi32(a, b);
}

INLINE vint vi_max(vint a, vint b) {
    return simde_mm256_max_epi32(a, b);
}

INLINE vint vi_shift_left(vint a, int count) {
    return simde_mm256_sll_epi32(a, simde_mm_cvtsi32_si128(count));
}

/* Fills with zeros. */
INLINE vint vi_shift_right(vint a, int count) {
    return simde_mm256_srl_epi32(a, simde_mm_cvtsi32_si128(count));
}

INLINE vmask vf_less(vfloat a, vfloat b) {
    return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ);
}

INLINE vmask vf_at_most(vfloat a, vfloat b) {
    return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LE_OQ);
}

INLINE vmask vf_equal(vfloat a, vfloat b) {
    return simde_mm256_cmp_ps(a, b, SIMDE_CMP_EQ_OQ);
}

INLINE vmask vi_less(vint a, vint b) {
    return vf_from_bits(simde_mm256_cmpgt_epi32(b, a));
}

INLINE vmask vi_equal(vint a, vint b) {
    return vf_from_bits(simde_mm256_cmpeq_epi32(a, b));
}

INLINE vmask vm_and(vmask a, vmask b) {
    return simde_mm256_and_ps(a, b);
}

INLINE vmask vm_or(vmask a, vmask b) {
    return simde_mm256_or_ps(a, b);
}

INLINE vmask vm_but_not(vmask a, vmask b) {
    return simde_mm256_andnot_ps(b, a);
}

INLINE uint32_t vm_bits(vmask a) {
    return (uint32_t)simde_mm256_movemask_ps(a);
}

INLINE vfloat vf_keep(vmask mask, vfloat a) {
    return simde_mm256_and_ps(mask, a);
}

INLINE vfloat vf_select(vmask mask, vfloat yes, vfloat no) {
    return simde_mm256_blendv_ps(no, yes, mask);
}

/* `a` must fit in an int32_t. */
INLINE vint vf_truncate(vfloat a) {
    return simde_mm256_cvttps_epi32(a);
}

INLINE vfloat vi_to_float(vint a) {
    return simde_mm256_cvtepi32_ps(a);
}

INLINE vint vf_floor(vfloat a) {
    return vf_truncate(simde_mm256_floor_ps(a));
}

/* Transposes four vectors within each group of four lanes. */
INLINE void vf_transpose(const vfloat in[4], vfloat out[4]) {
    vfloat low01 = simde_mm256_unpacklo_ps(in[0], in[1]),
           high01 = simde_mm256_unpackhi_ps(in[0], in[1]);
    vfloat low23 = simde_mm256_unpacklo_ps(in[2], in[3]),
           high23 = simde_mm256_unpackhi_ps(in[2], in[3]);
    out[0] = simde_mm256_shuffle_ps(low01, low23, 0x44);
    out[1] = simde_mm256_shuffle_ps(low01, low23, 0xEE);
    out[2] = simde_mm256_shuffle_ps(high01, high23, 0x44);
    out[3] = simde_mm256_shuffle_ps(high01, high23, 0xEE);
}

INLINE vfloat vf_load_quads(const uint32_t *base, const uint32_t *at) {
    vfloat low = simde_mm256_castps128_ps256(quad_load(base + at[0]));
    return simde_mm256_insertf128_ps(low, quad_load(base + at[4]), 1);
}

INLINE void vf_store_quads(uint32_t *base, const uint32_t *at, vfloat quads) {
    quad_store(base + at[0], simde_mm256_castps256_ps128(quads));
    quad_store(base + at[4], simde_mm256_extractf128_ps(quads, 1));
}

INLINE void vi_compress(void *to, vint a, uint32_t bits) {
    const vint digit_shifts = simde_mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
    vint order = simde_mm256_srlv_epi32(vi_splat(set_lanes[bits]), digit_shifts);
    vi_store(to, simde_mm256_permutevar8x32_epi32(a, order));
}

INLINE void vi_store_shorts(int16_t *to, vint a) {
    simde_mm_storeu_si128((void *)to, pack_shorts(a));
}

#endif
