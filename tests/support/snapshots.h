/* Snapshots in memory, and a checksum written apart from the library's. */
#ifndef TESTS_SNAPSHOTS_H
#define TESTS_SNAPSHOTS_H

#include "testing.h"

typedef struct saved_world {
    uint8_t *bytes; /* For free(). Exactly `size` long, so that a sanitizer sees any overrun. */
    size_t size;
} saved_world;

saved_world save_world(const swath_world *world);
uint64_t hash_of(const swath_world *world);

/* The world must save to these very bytes. */
void assert_saves_as(const swath_world *world, saved_world wanted);

uint64_t reference_xxh64(const uint8_t *bytes, size_t size);

/* Writes the right length and checksum into a snapshot of at least 32 bytes. */
void seal_snapshot(saved_world saved);

#endif
