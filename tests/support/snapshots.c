#include "snapshots.h"

#include <stdlib.h>

saved_world save_world(const swath_world *world) {
    saved_world saved = {0};
    size_t written = 0;
    assert_ok(swath_save(world, 0, NULL, &saved.size));
    saved.bytes = zeroed(saved.size, 1);
    assert_ok(swath_save(world, saved.size, saved.bytes, &written));
    assert_int_equal(written, saved.size);
    return saved;
}

uint64_t hash_of(const swath_world *world) {
    uint64_t hash = 0;
    assert_ok(swath_get_hash(world, &hash));
    return hash;
}

void assert_saves_as(const swath_world *world, saved_world wanted) {
    const saved_world found = save_world(world);
    assert_int_equal(found.size, wanted.size);
    assert_memory_equal(found.bytes, wanted.bytes, wanted.size);
    free(found.bytes);
}

static const uint64_t primes[] = {0x9E3779B185EBCA87U, 0xC2B2AE3D27D4EB4FU, 0x165667B19E3779F9U,
                                  0x85EBCA77C2B2AE63U, 0x27D4EB2F165667C5U};

static uint64_t rotated(uint64_t bits, int by) {
    return bits << by | bits >> (64 - by);
}

static uint64_t number_at(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    while (size-- > 0) number = number << 8 | bytes[size];
    return number;
}

static uint64_t stirred(uint64_t lane, uint64_t input) {
    return rotated(lane + input * primes[1], 31) * primes[0];
}

uint64_t reference_xxh64(const uint8_t *bytes, size_t size) {
    uint64_t lanes[] = {primes[0] + primes[1], primes[1], 0, 0 - primes[0]}, sum = primes[4];
    size_t at = 0;
    for (; at < size / 32 * 32; at += 8)
        lanes[at / 8 % 4] = stirred(lanes[at / 8 % 4], number_at(bytes + at, 8));
    if (at) {
        sum = rotated(lanes[0], 1) + rotated(lanes[1], 7) + rotated(lanes[2], 12) +
              rotated(lanes[3], 18);
        for (int k = 0; k < 4; k++) sum = (sum ^ stirred(0, lanes[k])) * primes[0] + primes[3];
    }
    sum += size;
    for (; at + 8 <= size; at += 8)
        sum = rotated(sum ^ stirred(0, number_at(bytes + at, 8)), 27) * primes[0] + primes[3];
    for (; at + 4 <= size; at += 4)
        sum = rotated(sum ^ number_at(bytes + at, 4) * primes[0], 23) * primes[1] + primes[2];
    for (; at < size; at++) sum = rotated(sum ^ bytes[at] * primes[4], 11) * primes[0];
    sum = (sum ^ sum >> 33) * primes[1];
    sum = (sum ^ sum >> 29) * primes[2];
    return sum ^ sum >> 32;
}

static void put_number(uint8_t *bytes, uint64_t number) {
    for (int k = 0; k < 8; k++) bytes[k] = (uint8_t)(number >> 8 * k);
}

void seal_snapshot(saved_world saved) {
    put_number(saved.bytes + 16, saved.size);
    put_number(saved.bytes + saved.size - 8, reference_xxh64(saved.bytes, saved.size - 8));
}
