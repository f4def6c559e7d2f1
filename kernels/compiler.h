/* What the kernels and the library need from a compiler beyond C11. */
#ifndef KERNELS_COMPILER_H
#define KERNELS_COMPILER_H

#include <stdint.h>

/* Before Visual Studio 2022, /fp:precise fuses a multiply with an add. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PLAIN_INLINE
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define PLAIN_INLINE
#endif
#endif

/* Kernels take the number of dimensions as an argument, and count on inlining and unrolling to
 * turn it into straight code. With a sanitizer, or emulated vectors, that takes minutes to compile.
 */
#if defined(__GNUC__) && defined(PLAIN_INLINE)
#define INLINE static inline __attribute__((unused))
#define UNROLL
#elif defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")
#else
#define INLINE static __forceinline
#define UNROLL
#endif

/* A hint that `address` will be read soon. It never faults. */
#if defined(__GNUC__) || defined(__clang__)
/* Without the asm, gcc deletes calls to a function that does nothing but prefetch. */
#define PREFETCH(address)                                                                          \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#elif defined(_MSC_VER) && (defined(_M_X64) || defined(_M_IX86))
#include <intrin.h>
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#elif defined(_MSC_VER) && defined(_M_ARM64)
#include <intrin.h>
#define PREFETCH(address) __prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* `bits` is below 2^16. */
INLINE uint32_t count_bits(uint32_t bits) {
#if defined(__POPCNT__) || defined(__wasm__)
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
