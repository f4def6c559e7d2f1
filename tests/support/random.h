/* Seeded random numbers (SplitMix64). Draw at most one in an expression: C leaves the order of
 * arguments and initialisers open, and a seed should mean the same under every compiler. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct generator {
    uint64_t state;
} generator;

static inline uint64_t random_bits(generator *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline uint32_t random_below(generator *random, size_t limit) {
    return (uint32_t)((random_bits(random) >> 32) * limit >> 32);
}

/* Both ends are included. */
static inline int random_integer(generator *random, int low, int high) {
    return low + (int)random_below(random, (size_t)(high - low) + 1);
}

static inline double random_between(generator *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

static inline bool random_chance(generator *random, double share) {
    return random_between(random, 0, 1) < share;
}

#endif
