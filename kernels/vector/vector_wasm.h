/* The vector vocabulary for WebAssembly. SIMDe spells some of SSE2's operations out lane by lane
 * there, and SSE2 lacks others that WebAssembly has. vector128.h says what each must do. */
#ifndef KERNELS_VECTOR_WASM_H
#define KERNELS_VECTOR_WASM_H

#include <wasm_simd128.h>

enum { LANES = 4 };

typedef v128_t vfloat, vmask, vint;

INLINE vfloat vf_load(const void *from) {
    return wasm_v128_load(from);
}

INLINE void vf_store(void *to, vfloat a) {
    wasm_v128_store(to, a);
}

INLINE vfloat vf_splat(float value) {
    return wasm_f32x4_splat(value);
}

INLINE vfloat vf_add(vfloat a, vfloat b) {
    return wasm_f32x4_add(a, b);
}

INLINE vfloat vf_sub(vfloat a, vfloat b) {
    return wasm_f32x4_sub(a, b);
}

INLINE vfloat vf_mul(vfloat a, vfloat b) {
    return wasm_f32x4_mul(a, b);
}

INLINE vfloat vf_div(vfloat a, vfloat b) {
    return wasm_f32x4_div(a, b);
}

/* With the operands swapped, this and the next pick the same zero as SSE2 does. */
INLINE vfloat vf_min(vfloat a, vfloat b) {
    return wasm_f32x4_pmin(b, a);
}

INLINE vfloat vf_max(vfloat a, vfloat b) {
    return wasm_f32x4_pmax(b, a);
}

INLINE vfloat vf_sqrt(vfloat a) {
    return wasm_f32x4_sqrt(a);
}

INLINE vmask vf_at_most(vfloat a, vfloat b) {
    return wasm_f32x4_le(a, b);
}

INLINE vmask vf_less(vfloat a, vfloat b) {
    return wasm_f32x4_lt(a, b);
}

INLINE vmask vf_equal(vfloat a, vfloat b) {
    return wasm_f32x4_eq(a, b);
}

INLINE vint vi_load(const void *from) {
    return wasm_v128_load(from);
}

INLINE void vi_store(void *to, vint a) {
    wasm_v128_store(to, a);
}

INLINE vint vi_splat(int32_t value) {
    return wasm_i32x4_splat(value);
}

INLINE vint vi_add(vint a, vint b) {
    return wasm_i32x4_add(a, b);
}

INLINE vint vi_sub(vint a, vint b) {
    return wasm_i32x4_sub(a, b);
}

INLINE vint vi_mul(vint a, vint b) {
    return wasm_i32x4_mul(a, b);
}

INLINE vint vi_min(vint a, vint b) {
    return wasm_i32x4_min(a, b);
}

INLINE vint vi_max(vint a, vint b) {
    return wasm_i32x4_max(a, b);
}

INLINE vint vi_and(vint a, vint b) {
    return wasm_v128_and(a, b);
}

INLINE vint vi_or(vint a, vint b) {
    return wasm_v128_or(a, b);
}

INLINE vint vi_xor(vint a, vint b) {
    return wasm_v128_xor(a, b);
}

INLINE vmask vi_less(vint a, vint b) {
    return wasm_i32x4_lt(a, b);
}

INLINE vmask vi_equal(vint a, vint b) {
    return wasm_i32x4_eq(a, b);
}

/* `count` is below 32, here and in the next. */
INLINE vint vi_shift_left(vint a, int count) {
    return wasm_i32x4_shl(a, (uint32_t)count);
}

INLINE vint vi_shift_right(vint a, int count) {
    return wasm_u32x4_shr(a, (uint32_t)count);
}

INLINE vint vf_bits(vfloat a) {
    return a;
}

INLINE vfloat vf_from_bits(vint a) {
    return a;
}

INLINE vmask vm_and(vmask a, vmask b) {
    return wasm_v128_and(a, b);
}

INLINE vmask vm_or(vmask a, vmask b) {
    return wasm_v128_or(a, b);
}

INLINE vmask vm_but_not(vmask a, vmask b) {
    return wasm_v128_andnot(a, b);
}

INLINE uint32_t vm_bits(vmask a) {
    return (uint32_t)wasm_i32x4_bitmask(a);
}

INLINE vfloat vf_keep(vmask mask, vfloat a) {
    return wasm_v128_and(mask, a);
}

INLINE vfloat vf_select(vmask mask, vfloat yes, vfloat no) {
    return wasm_v128_bitselect(yes, no, mask);
}

INLINE vint vf_truncate(vfloat a) {
    return wasm_i32x4_trunc_sat_f32x4(a);
}

INLINE vfloat vi_to_float(vint a) {
    return wasm_f32x4_convert_i32x4(a);
}

INLINE vint vf_floor(vfloat a) {
    return vf_truncate(wasm_f32x4_floor(a));
}

INLINE void vf_transpose(const vfloat in[4], vfloat out[4]) {
    vfloat low01 = wasm_i32x4_shuffle(in[0], in[1], 0, 4, 1, 5);
    vfloat high01 = wasm_i32x4_shuffle(in[0], in[1], 2, 6, 3, 7);
    vfloat low23 = wasm_i32x4_shuffle(in[2], in[3], 0, 4, 1, 5);
    vfloat high23 = wasm_i32x4_shuffle(in[2], in[3], 2, 6, 3, 7);
    out[0] = wasm_i64x2_shuffle(low01, low23, 0, 2);
    out[1] = wasm_i64x2_shuffle(low01, low23, 1, 3);
    out[2] = wasm_i64x2_shuffle(high01, high23, 0, 2);
    out[3] = wasm_i64x2_shuffle(high01, high23, 1, 3);
}

INLINE vfloat vf_load_quads(const uint32_t *base, const uint32_t *at) {
    return vf_load(base + at[0]);
}

INLINE void vf_store_quads(uint32_t *base, const uint32_t *at, vfloat quads) {
    vf_store(base + at[0], quads);
}

INLINE void vi_compress(void *to, vint a, uint32_t bits) {
    /* The places of each lane's four bytes. */
    enum { L0 = 0x03020100, L1 = 0x07060504, L2 = 0x0B0A0908, L3 = 0x0F0E0D0C };
    static const int32_t sources[16][LANES] = {
        {L0},     {L0},         {L1},         {L0, L1},        {L2},     {L0, L2},
        {L1, L2}, {L0, L1, L2}, {L3},         {L0, L3},        {L1, L3}, {L0, L1, L3},
        {L2, L3}, {L0, L2, L3}, {L1, L2, L3}, {L0, L1, L2, L3}};
    vi_store(to, wasm_i8x16_swizzle(a, vi_load(sources[bits])));
}

typedef struct vblock {
    v128_t low, high;
} vblock;

INLINE vblock vb_load(const int16_t *from) {
    return (vblock){vi_load(from), vi_load(from + 8)};
}

INLINE vblock vb_splat(int16_t value) {
    return (vblock){wasm_i16x8_splat(value), wasm_i16x8_splat(value)};
}

INLINE vblock vb_or(vblock a, vblock b) {
    return (vblock){vi_or(a.low, b.low), vi_or(a.high, b.high)};
}

INLINE vblock vb_xor(vblock a, vblock b) {
    return (vblock){vi_xor(a.low, b.low), vi_xor(a.high, b.high)};
}

INLINE vblock vb_min(vblock a, vblock b) {
    return (vblock){wasm_i16x8_min(a.low, b.low), wasm_i16x8_min(a.high, b.high)};
}

INLINE vblock vb_sub(vblock a, vblock b) {
    return (vblock){wasm_i16x8_sub(a.low, b.low), wasm_i16x8_sub(a.high, b.high)};
}

INLINE uint32_t vb_signs(vblock a) {
    return (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(a.low, a.high));
}

INLINE bool vb_all_negative(vblock a) {
    return (wasm_i8x16_bitmask(vi_and(a.low, a.high)) & 0xAAAA) == 0xAAAA;
}

INLINE void vi_store_shorts(int16_t *to, vint a) {
    v128_t packed = wasm_i16x8_narrow_i32x4(a, a);
    memcpy(to, &packed, LANES * sizeof *to);
}

#endif
