/* The floating-point mode in which Swath computes, whatever the calling thread has chosen: round to
 * nearest, denormals kept, and no traps. Games often flush denormals, and workers may not. */
#ifndef SWATH_CORE_FLOAT_MODE_H
#define SWATH_CORE_FLOAT_MODE_H

#include "internal.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

/* Keeps loads and stores, and so the arithmetic between them, on their own side of a change. */
static inline void float_mode_barrier(void) {
#if defined(_MSC_VER) && !defined(__clang__)
    _ReadWriteBarrier();
#else
    __asm__ volatile("" ::: "memory");
#endif
}

/* Each target says how to read and write its control register, which bits matter, and what they
 * must be. Sticky exception flags do not matter. */
#if defined(__wasm__)

/* WebAssembly has one mode, even where Emscripten offers SSE's names. */
enum { FLOAT_MODE_BITS = 0, FLOAT_MODE_WANTED = 0 };

static inline uint32_t float_mode_read(void) {
    return 0;
}

static inline void float_mode_write(uint32_t control) {
    (void)control;
}

#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)

#include <xmmintrin.h>

/* MXCSR: denormals-are-zero, six trap masks, rounding and flush-to-zero. */
enum { FLOAT_MODE_BITS = 0xffc0, FLOAT_MODE_WANTED = 0x1f80 };

static inline uint32_t float_mode_read(void) {
    return _mm_getcsr();
}

static inline void float_mode_write(uint32_t control) {
    _mm_setcsr(control);
}

#elif defined(__aarch64__) || defined(_M_ARM64)

/* FPCR: alternative handling, trap enables, rounding, flush-to-zero and default NaN. */
enum { FLOAT_MODE_BITS = 0x03c09f07, FLOAT_MODE_WANTED = 0 };

static inline uint32_t float_mode_read(void) {
    uint64_t control;
#if defined(_MSC_VER) && !defined(__clang__)
    control = (uint64_t)_ReadStatusReg(ARM64_FPCR);
#else
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
#endif
    return (uint32_t)control;
}

static inline void float_mode_write(uint32_t control) {
#if defined(_MSC_VER) && !defined(__clang__)
    _WriteStatusReg(ARM64_FPCR, control);
#else
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)control));
#endif
}

#elif defined(__arm__) && defined(__ARM_FP)

/* FPSCR: trap enables, rounding, flush-to-zero and default NaN. */
enum { FLOAT_MODE_BITS = 0x03c09f00, FLOAT_MODE_WANTED = 0 };

static inline uint32_t float_mode_read(void) {
    uint32_t control;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(control));
    return control;
}

static inline void float_mode_write(uint32_t control) {
    __asm__ volatile("vmsr fpscr, %0" : : "r"(control));
}

#else

#include <fenv.h>

/* Standard C reaches only the rounding. */
enum { FLOAT_MODE_BITS = -1, FLOAT_MODE_WANTED = FE_TONEAREST };

static inline uint32_t float_mode_read(void) {
    return (uint32_t)fegetround();
}

static inline void float_mode_write(uint32_t control) {
    (void)fesetround((int)control);
}

#endif

typedef struct float_mode {
    uint32_t control;
} float_mode;

/* Returns the mode from before. */
static inline float_mode float_mode_switch(float_mode wanted) {
    const uint32_t bits = (uint32_t)FLOAT_MODE_BITS, before = float_mode_read();
    float_mode_barrier();
    /* Writing the register is slow, and seldom needed. */
    if ((before ^ wanted.control) & bits)
        float_mode_write((before & ~bits) | (wanted.control & bits));
    float_mode_barrier();
    return (float_mode){before};
}

/* Sets Swath's mode, and returns the caller's. */
static inline float_mode float_mode_enter(void) {
    return float_mode_switch((float_mode){FLOAT_MODE_WANTED});
}

static inline void float_mode_leave(float_mode mode) {
    (void)float_mode_switch(mode);
}

/* Before code that is not Swath's runs within a call: gives the thread the caller's mode, or keeps
 * the one that it has if `caller` is NULL. Pass the result to float_mode_leave afterwards, which
 * also undoes any change that the code made. */
static inline float_mode float_mode_yield(const float_mode *caller) {
    return caller ? float_mode_switch(*caller) : (float_mode){float_mode_read()};
}

#endif
