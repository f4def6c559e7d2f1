/* A list of pairs, for look-up. */
#ifndef TESTS_PAIR_SET_H
#define TESTS_PAIR_SET_H

#include "testing.h"

typedef struct pair_set {
    size_t count;
    uint64_t *keys; /* For free(). */
} pair_set;

/* Fails the test if a pair is listed twice. (a, b) and (b, a) are different pairs. */
pair_set pair_set_of(size_t count, const uint32_t *a, const uint32_t *b);
bool pair_set_has(const pair_set *set, size_t a, size_t b);

#endif
