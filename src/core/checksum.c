#include "checksum.h"

#include "little_endian.h"
#include "numbers.h"

#define CHECKSUM_PRIME_1 UINT64_C(0x9E3779B185EBCA87)
#define CHECKSUM_PRIME_2 UINT64_C(0xC2B2AE3D27D4EB4F)
#define CHECKSUM_PRIME_3 UINT64_C(0x165667B19E3779F9)
#define CHECKSUM_PRIME_4 UINT64_C(0x85EBCA77C2B2AE63)
#define CHECKSUM_PRIME_5 UINT64_C(0x27D4EB2F165667C5)

static uint64_t rotate_left64(uint64_t bits, int by) {
    return bits << by | bits >> (64 - by);
}

static uint64_t checksum_round(uint64_t lane, uint64_t input) {
    return rotate_left64(lane + input * CHECKSUM_PRIME_2, 31) * CHECKSUM_PRIME_1;
}

/* The lanes are copied out, since `bytes` might alias them. */
static void checksum_stripes(checksum *sum, const uint8_t *bytes, size_t count) {
    uint64_t a = sum->lanes[0], b = sum->lanes[1], c = sum->lanes[2], d = sum->lanes[3];
    for (; count; count--, bytes += CHECKSUM_STRIPE) {
        a = checksum_round(a, load_le64(bytes));
        b = checksum_round(b, load_le64(bytes + 8));
        c = checksum_round(c, load_le64(bytes + 16));
        d = checksum_round(d, load_le64(bytes + 24));
    }
    sum->lanes[0] = a, sum->lanes[1] = b, sum->lanes[2] = c, sum->lanes[3] = d;
}

checksum checksum_start(void) {
    return (checksum){
        .lanes = {CHECKSUM_PRIME_1 + CHECKSUM_PRIME_2, CHECKSUM_PRIME_2, 0, 0 - CHECKSUM_PRIME_1}};
}

void checksum_add(checksum *sum, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    const size_t held = (size_t)(sum->length % CHECKSUM_STRIPE);
    sum->length += size;
    if (held) {
        const size_t taken = size_min(size, CHECKSUM_STRIPE - held);
        memcpy(sum->held + held, at, taken);
        if (held + taken < CHECKSUM_STRIPE) return;
        checksum_stripes(sum, sum->held, 1);
        at += taken, size -= taken;
    }
    const size_t rest = size % CHECKSUM_STRIPE;
    checksum_stripes(sum, at, size / CHECKSUM_STRIPE);
    memcpy(sum->held, at + (size - rest), rest);
}

static uint64_t checksum_merge(const uint64_t lanes[CHECKSUM_LANES]) {
    uint64_t value = rotate_left64(lanes[0], 1) + rotate_left64(lanes[1], 7) +
                     rotate_left64(lanes[2], 12) + rotate_left64(lanes[3], 18);
    for (int k = 0; k < CHECKSUM_LANES; k++)
        value = (value ^ checksum_round(0, lanes[k])) * CHECKSUM_PRIME_1 + CHECKSUM_PRIME_4;
    return value;
}

uint64_t checksum_value(const checksum *sum) {
    uint64_t value = sum->length < CHECKSUM_STRIPE ? CHECKSUM_PRIME_5 : checksum_merge(sum->lanes);
    value += sum->length;
    const uint8_t *at = sum->held, *end = at + sum->length % CHECKSUM_STRIPE;
    for (; end - at >= 8; at += 8)
        value = rotate_left64(value ^ checksum_round(0, load_le64(at)), 27) * CHECKSUM_PRIME_1 +
                CHECKSUM_PRIME_4;
    for (; end - at >= 4; at += 4)
        value = rotate_left64(value ^ load_le32(at) * CHECKSUM_PRIME_1, 23) * CHECKSUM_PRIME_2 +
                CHECKSUM_PRIME_3;
    for (; at < end; at++)
        value = rotate_left64(value ^ *at * CHECKSUM_PRIME_5, 11) * CHECKSUM_PRIME_1;
    value = (value ^ value >> 33) * CHECKSUM_PRIME_2;
    value = (value ^ value >> 29) * CHECKSUM_PRIME_3;
    return value ^ value >> 32;
}
