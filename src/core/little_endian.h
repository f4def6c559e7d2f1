/* Numbers as little-endian bytes, at any alignment. */
#ifndef CORE_LITTLE_ENDIAN_H
#define CORE_LITTLE_ENDIAN_H

#include "internal.h"

#include <string.h>

static inline bool is_big_endian(void) {
    const uint32_t one = 1;
    return *(const char *)&one == 0;
}

/* Converts either way. */
static inline uint32_t little_endian(uint32_t word) {
    if (!is_big_endian()) return word;
    return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

static inline uint32_t load_le32(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return little_endian(word);
}

static inline uint64_t load_le64(const uint8_t *bytes) {
    uint64_t wide;
    memcpy(&wide, bytes, sizeof wide);
    return is_big_endian() ? (uint64_t)load_le32(bytes + 4) << 32 | load_le32(bytes) : wide;
}

#endif
