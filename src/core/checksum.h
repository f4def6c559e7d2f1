/* A 64-bit checksum of bytes that come in pieces. It is XXH64, by Yann Collet, with seed zero. */
#ifndef CORE_CHECKSUM_H
#define CORE_CHECKSUM_H

#include "internal.h"

enum { CHECKSUM_LANES = 4, CHECKSUM_STRIPE = 8 * CHECKSUM_LANES };

typedef struct checksum {
    uint64_t lanes[CHECKSUM_LANES], length;
    uint8_t held[CHECKSUM_STRIPE]; /* The bytes past the last whole stripe. */
} checksum;

INTERNAL checksum checksum_start(void);
INTERNAL void checksum_add(checksum *sum, const void *bytes, size_t size);
INTERNAL uint64_t checksum_value(const checksum *sum);

#endif
