/* Small arithmetic that is the same on every platform. */
#ifndef CORE_NUMBERS_H
#define CORE_NUMBERS_H

#include "internal.h"

#include <float.h>
#include <string.h>

_Static_assert(FLT_EVAL_METHOD == 0, "x87 arithmetic gives other bits: use -msse2 -mfpmath=sse");

static inline size_t size_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t divide_up(size_t count, size_t unit) {
    return (count + unit - 1) / unit;
}

static inline size_t round_up(size_t count, size_t unit) {
    return divide_up(count, unit) * unit;
}

/* Unlike fmin and fmax, these treat signed zeros alike everywhere. */
static inline double real_min(double a, double b) {
    return a < b ? a : b;
}

static inline double real_max(double a, double b) {
    return a > b ? a : b;
}

static inline double real_clamp(double value, double low, double high) {
    return real_min(real_max(value, low), high);
}

static inline float word_to_float(uint32_t word) {
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static inline uint32_t float_to_word(float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

/* The number of the lowest bit that is set. */
static inline uint32_t lowest_bit(uint32_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(bits);
#else
    return (float_to_word((float)(bits & (0 - bits))) >> 23) - 127;
#endif
}

static inline uint32_t lowest_bit64(uint64_t bits) {
    return (uint32_t)bits ? lowest_bit((uint32_t)bits) : 32 + lowest_bit((uint32_t)(bits >> 32));
}

/* A word that sorts as the float does, with -0 as +0. */
static inline uint32_t float_to_key(float value) {
    uint32_t word = float_to_word(value + 0.0f);
    return word >> 31 ? ~word : word | 0x80000000u;
}

static inline float key_to_float(uint32_t key) {
    return word_to_float(key >> 31 ? key & 0x7FFFFFFFu : ~key);
}

static inline double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The least exponent whose power of two is at least `value`; far below any float's for zero. */
static inline int exponent_above(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (int)(((bits << 1 >> 1) + ((uint64_t)1 << 52) - 1) >> 52) - 1023;
}

/* SplitMix64's finaliser. */
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return bits ^ (bits >> 31);
}

/* The k-th position of a fixed, evenly random sample of `count` things. */
static inline size_t sample_position(size_t k, size_t count) {
    return (size_t)((scramble((k + 1) * (uint64_t)0x9E3779B97F4A7C15u) >> 32) * count >> 32);
}

#endif
