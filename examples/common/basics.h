/* What the rules of the games need: errors, memory, random numbers, a hash and a little geometry.
 * Only + - * / and square roots are used, since they round alike everywhere; sinf does not. */
#ifndef EXAMPLES_BASICS_H
#define EXAMPLES_BASICS_H

#include <swath/swath.h>

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline _Noreturn void quit(const char *what, const char *why) {
    (void)fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

/* These games give up on an error. A failed call changes nothing, so yours could carry on. */
static inline void check(swath_status status) {
    if (status != SWATH_OK) quit(swath_status_text(status), swath_last_error());
}

static inline void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) quit("out of memory", "try fewer bodies");
    return memory;
}

/* Returns the array with room for `needed` items. New room is zeroed. */
static inline void *grown(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) return items;
    void *larger = zeroed(2 * needed, size);
    if (items) memcpy(larger, items, *capacity * size);
    free(items);
    *capacity = 2 * needed;
    return larger;
}

/* The finaliser of SplitMix64, by Steele, Lea and Flood. */
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    return scramble(hash + 0x9e3779b97f4a7c15U) ^ word;
}

static inline uint64_t hash_floats(uint64_t hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        hash = hash_word(hash, bits);
    }
    return hash;
}

/* Draw one number to a statement: C does not say in which order arguments are evaluated. */
static inline float random_between(uint64_t *state, float low, float high) {
    *state += 0x9e3779b97f4a7c15U;
    return low + (high - low) * ((float)(scramble(*state) >> 40) / 16777216.0f);
}

static inline bool one_in(uint64_t *state, float times) {
    return random_between(state, 0, times) < 1;
}

typedef struct vec {
    float x, y;
} vec;

static inline vec minus(vec a, vec b) {
    return (vec){a.x - b.x, a.y - b.y};
}

static inline vec scaled(vec v, float factor) {
    return (vec){v.x * factor, v.y * factor};
}

static inline vec along(vec from, vec direction, float distance) {
    return (vec){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline float square_length(vec v) {
    return v.x * v.x + v.y * v.y;
}

static inline float length(vec v) {
    return sqrtf(square_length(v));
}

/* A vector without a direction gives +x. */
static inline vec unit(vec v) {
    float size = length(v);
    return size > 1e-9f ? scaled(v, 1 / size) : (vec){1, 0};
}

static inline float clamped(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static inline vec random_in_square(uint64_t *state, float half_side) {
    float x = random_between(state, -half_side, half_side);
    return (vec){x, random_between(state, -half_side, half_side)};
}

static inline vec random_direction(uint64_t *state) {
    for (;;) {
        vec v = random_in_square(state, 1);
        if (square_length(v) <= 1) return unit(v);
    }
}

#endif
