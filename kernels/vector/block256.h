/* What the 256- and 512-bit vocabularies share: a block fills one 256-bit register. */
#ifndef KERNELS_BLOCK256_H
#define KERNELS_BLOCK256_H

#include <simde/x86/avx2.h>

typedef simde__m256i vblock;

INLINE simde__m128 quad_load(const void *from) {
    return simde_mm_loadu_ps(from);
}

INLINE void quad_store(void *to, simde__m128 quad) {
    simde_mm_storeu_ps(to, quad);
}

INLINE simde__m128i pack_shorts(simde__m256i a) {
    return simde_mm_packs_epi32(simde_mm256_castsi256_si128(a),
                                simde_mm256_extracti128_si256(a, 1));
}

INLINE vblock vb_load(const int16_t *from) {
    return simde_mm256_loadu_si256(from);
}

INLINE vblock vb_splat(int16_t value) {
    return simde_mm256_set1_epi16(value);
}

INLINE vblock vb_or(vblock a, vblock b) {
    return simde_mm256_or_si256(a, b);
}

INLINE vblock vb_xor(vblock a, vblock b) {
    return simde_mm256_xor_si256(a, b);
}

INLINE vblock vb_min(vblock a, vblock b) {
    return simde_mm256_min_epi16(a, b);
}

INLINE vblock vb_sub(vblock a, vblock b) {
    return simde_mm256_sub_epi16(a, b);
}

INLINE bool vb_all_negative(vblock a) {
    return (~(uint32_t)simde_mm256_movemask_epi8(a) & 0xAAAAAAAAu) == 0;
}

INLINE uint32_t vb_signs(vblock a) {
    simde__m128i low = simde_mm256_castsi256_si128(a), high = simde_mm256_extracti128_si256(a, 1);
    return (uint32_t)simde_mm_movemask_epi8(simde_mm_packs_epi16(low, high));
}

#endif
