/* Fingerprints of all that a caller can see. */
#ifndef TESTS_STATE_DIGEST_H
#define TESTS_STATE_DIGEST_H

#include "digest.h"

/* The hash, every body, the counts in the stats, and all the last frame's lists. */
uint64_t digest_state(const swath_world *world, uint32_t dimensions);

/* `pairs` may be NULL. */
uint64_t digest_pair_list(uint64_t digest, const swath_pairs *pairs);

#endif
