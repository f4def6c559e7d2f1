/* The vector vocabulary at 512 bits: AVX-512. vector128.h says what each word means.
 * It also compiles with SIMDE_NO_NATIVE, so that a CPU without AVX-512 can test it. */
#ifndef KERNELS_VECTOR512_H
#define KERNELS_VECTOR512_H

#include "block256.h"

/* One by one, since some packages of SIMDe lack avx512.h. */
#include <simde/x86/avx512/add.h>
#include <simde/x86/avx512/and.h>
#include <simde/x86/avx512/blend.h>
#include <simde/x86/avx512/cast.h>
#include <simde/x86/avx512/cmp.h>
#include <simde/x86/avx512/cmpeq.h>
#include <simde/x86/avx512/cmpgt.h>
#include <simde/x86/avx512/div.h>
#include <simde/x86/avx512/extract.h>
#include <simde/x86/avx512/insert.h>
#include <simde/x86/avx512/loadu.h>
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/mov.h>
#include <simde/x86/avx512/mul.h>
#include <simde/x86/avx512/mullo.h>
#include <simde/x86/avx512/or.h>
#include <simde/x86/avx512/set1.h>
#include <simde/x86/avx512/sll.h>
#include <simde/x86/avx512/sqrt.h>
#include <simde/x86/avx512/srl.h>
#include <simde/x86/avx512/storeu.h>
#include <simde/x86/avx512/sub.h>
#include <simde/x86/avx512/xor.h>

enum { LANES = 16 };

typedef simde__m512 vfloat;
typedef simde__m512i vint;
typedef simde__mmask16 vmask;

INLINE vfloat vf_load(const void *from) {
    return simde_mm512_loadu_ps(from);
}

INLINE void vf_store(void *to, vfloat a) {
    simde_mm512_storeu_ps(to, a);
}

INLINE vfloat vf_splat(float value) {
    return simde_mm512_set1_ps(value);
}

INLINE vfloat vf_add(vfloat a, vfloat b) {
    return simde_mm512_add_ps(a, b);
}

INLINE vfloat vf_sub(vfloat a, vfloat b) {
    return simde_mm512_sub_ps(a, b);
}

INLINE vfloat vf_mul(vfloat a, vfloat b) {
    return simde_mm512_mul_ps(a, b);
}

INLINE vfloat vf_div(vfloat a, vfloat b) {
    return simde_mm512_div_ps(a, b);
}

INLINE vfloat vf_min(vfloat a, vfloat b) {
    return simde_mm512_min_ps(a, b);
}

INLINE vfloat vf_max(vfloat a, vfloat b) {
    return simde_mm512_max_ps(a, b);
}

INLINE vfloat vf_sqrt(vfloat a) {
    return simde_mm512_sqrt_ps(a);
}

INLINE vint vf_bits(vfloat a) {
    return simde_mm512_castps_si512(a);
}

INLINE vfloat vf_from_bits(vint a) {
    return simde_mm512_castsi512_ps(a);
}

INLINE vint vi_load(const void *from) {
    return simde_mm512_loadu_si512(from);
}

INLINE void vi_store(void *to, vint a) {
    simde_mm512_storeu_si512(to, a);
}

INLINE vint vi_splat(int32_t value) {
    return simde_mm512_set1_epi32(value);
}

INLINE vint vi_add(vint a, vint b) {
    return simde_mm512_add_epi32(a, b);
}

INLINE vint vi_sub(vint a, vint b) {
    return simde_mm512_sub_epi32(a, b);
}

INLINE vint vi_mul(vint a, vint b) {
    return simde_mm512_mullo_epi32(a, b);
}

INLINE vint vi_and(vint a, vint b) {
    return simde_mm512_and_si512(a, b);
}

INLINE vint vi_or(vint a, vint b) {
    return simde_mm512_or_si512(a, b);
}

INLINE vint vi_xor(vint a, vint b) {
    return simde_mm512_xor_si512(a, b);
}

INLINE vint vi_min(vint a, vint b) {
    return simde_mm512_min_epi32(a, b);
}

INLINE vint vi_max(vint a, vint b) {
    return simde_mm512_max_epi32(a, b);
}

INLINE vint vi_shift_left(vint a, int count) {
    return simde_mm512_sll_epi32(a, simde_mm_cvtsi32_si128(count));
}

/* Fills with zeros. */
INLINE vint vi_shift_right(vint a, int count) {
    return simde_mm512_srl_epi32(a, simde_mm_cvtsi32_si128(count));
}

INLINE vmask vf_less(vfloat a, vfloat b) {
    return simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_LT_OQ);
}

INLINE vmask vf_at_most(vfloat a, vfloat b) {
    return simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_LE_OQ);
}

INLINE vmask vf_equal(vfloat a, vfloat b) {
    return simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_EQ_OQ);
}

INLINE vmask vi_less(vint a, vint b) {
    return simde_mm512_cmpgt_epi32_mask(b, a);
}

INLINE vmask vi_equal(vint a, vint b) {
    return simde_mm512_cmpeq_epi32_mask(a, b);
}

INLINE vmask vm_and(vmask a, vmask b) {
    return a & b;
}

INLINE vmask vm_or(vmask a, vmask b) {
    return a | b;
}

INLINE vmask vm_but_not(vmask a, vmask b) {
    return (vmask)(a & ~b);
}

INLINE uint32_t vm_bits(vmask a) {
    return a;
}

INLINE vfloat vf_keep(vmask mask, vfloat a) {
    return simde_mm512_maskz_mov_ps(mask, a);
}

INLINE vfloat vf_select(vmask mask, vfloat yes, vfloat no) {
    return simde_mm512_mask_blend_ps(mask, no, yes);
}

/* Not every version of SIMDe has these. */
#if defined(SIMDE_X86_AVX512F_NATIVE)
#define AVX512(name) _mm512_##name
#else
#include <simde/x86/avx512.h>
#define AVX512(name) simde_mm512_##name
#endif

/* Transposes four vectors within each group of four lanes. */
INLINE void vf_transpose(const vfloat in[4], vfloat out[4]) {
    vfloat low01 = AVX512(unpacklo_ps)(in[0], in[1]), high01 = AVX512(unpackhi_ps)(in[0], in[1]);
    vfloat low23 = AVX512(unpacklo_ps)(in[2], in[3]), high23 = AVX512(unpackhi_ps)(in[2], in[3]);
    out[0] = vf_from_bits(AVX512(unpacklo_epi64)(vf_bits(low01), vf_bits(low23)));
    out[1] = vf_from_bits(AVX512(unpackhi_epi64)(vf_bits(low01), vf_bits(low23)));
    out[2] = vf_from_bits(AVX512(unpacklo_epi64)(vf_bits(high01), vf_bits(high23)));
    out[3] = vf_from_bits(AVX512(unpackhi_epi64)(vf_bits(high01), vf_bits(high23)));
}

/* SIMDe has no 512-bit conversions. */
INLINE vint vf_truncate(vfloat a) {
#if defined(SIMDE_X86_AVX512F_NATIVE)
    return _mm512_cvttps_epi32(a);
#else
    float from[LANES];
    int32_t to[LANES];
    vf_store(from, a);
    for (int lane = 0; lane < LANES; lane++) to[lane] = (int32_t)from[lane];
    return vi_load(to);
#endif
}

INLINE vfloat vi_to_float(vint a) {
#if defined(SIMDE_X86_AVX512F_NATIVE)
    return _mm512_cvtepi32_ps(a);
#else
    int32_t from[LANES];
    float to[LANES];
    vi_store(from, a);
    for (int lane = 0; lane < LANES; lane++) to[lane] = (float)from[lane];
    return vf_load(to);
#endif
}

INLINE vint vf_floor(vfloat a) {
    vint whole = vf_truncate(a);
    return simde_mm512_mask_sub_epi32(whole, vf_less(a, vi_to_float(whole)), whole, vi_splat(1));
}

INLINE vfloat vf_load_quads(const uint32_t *base, const uint32_t *at) {
    vfloat quads = simde_mm512_castps128_ps512(quad_load(base + at[0]));
    quads = simde_mm512_insertf32x4(quads, quad_load(base + at[4]), 1);
    quads = simde_mm512_insertf32x4(quads, quad_load(base + at[8]), 2);
    return simde_mm512_insertf32x4(quads, quad_load(base + at[12]), 3);
}

INLINE void vf_store_quads(uint32_t *base, const uint32_t *at, vfloat quads) {
    quad_store(base + at[0], simde_mm512_castps512_ps128(quads));
    quad_store(base + at[4], simde_mm512_extractf32x4_ps(quads, 1));
    quad_store(base + at[8], simde_mm512_extractf32x4_ps(quads, 2));
    quad_store(base + at[12], simde_mm512_extractf32x4_ps(quads, 3));
}

/* Compresses in a register, since compressing to memory is microcoded on some CPUs. */
INLINE void vi_compress(void *to, vint a, uint32_t bits) {
    vi_store(to, AVX512(mask_compress_epi32)(a, (vmask)bits, a));
}

INLINE void vi_store_shorts(int16_t *to, vint a) {
    simde_mm_storeu_si128((void *)to, pack_shorts(simde_mm512_castsi512_si256(a)));
    simde_mm_storeu_si128((void *)(to + 8), pack_shorts(simde_mm512_extracti64x4_epi64(a, 1)));
}

#endif
