/* A floating-point mode like a game's, only worse: denormals flushed, and rounding upwards. */
#ifndef TESTS_ODD_MODE_H
#define TESTS_ODD_MODE_H

#include <fenv.h>
#include <float.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

/* Returns the mode to give back to fesetenv. */
static inline fenv_t odd_mode_enter(void) {
    fenv_t before;
    fegetenv(&before);
    fesetround(FE_UPWARD);
#if defined(__SSE2__) || defined(_M_X64)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__) && defined(__GNUC__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1U << 24));
#endif
    return before;
}

/* Found by arithmetic, as fegetround may read another unit's register. */
static inline bool rounds_upwards(void) {
    volatile float one = 1, sum = one + FLT_EPSILON / 8;
    return sum > one;
}

static inline bool flushes_denormals(void) {
    volatile float least = FLT_MIN, half = least / 2;
    return half == 0;
}

#endif
