/* 64-bit fingerprints, for showing that bytes are the same. */
#ifndef TESTS_DIGEST_H
#define TESTS_DIGEST_H

#include "testing.h"

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size);

/* Every array of the last frame's contacts, in order. */
uint64_t digest_contacts(uint64_t digest, const swath_world *world);

#endif
