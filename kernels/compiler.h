/* What the kernels need from a compiler beyond C11. */
#ifndef KERNELS_COMPILER_H
#define KERNELS_COMPILER_H

#include <stdint.h>

/* Kernels take the number of dimensions as an argument, and count on inlining and unrolling to
 * turn it into straight code. */
#if defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")
#define FETCH_SOON(address) __builtin_prefetch(address)
#else
#define INLINE static __forceinline
#define UNROLL
#define FETCH_SOON(address) ((void)(address))
#endif

/* `bits` is below 2^16. */
INLINE uint32_t count_bits(uint32_t bits) {
#if defined(__POPCNT__)
    return (uint32_t)__builtin_popcount(bits);
#else
    const uint64_t in_nibble = 0x4332322132212110u;
    uint32_t count = 0;
    UNROLL
    for (uint32_t shift = 0; shift < 16; shift += 4)
        count += (uint32_t)(in_nibble >> ((bits >> shift & 15) * 4)) & 7;
    return count;
#endif
}

#endif
