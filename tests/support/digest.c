#include "digest.h"

#include <string.h>

/* The shift brings high bits down, or two flipped sign bits would cancel. */
static uint64_t mix(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * 0x9e3779b97f4a7c15U;
    return digest ^ (digest >> 29);
}

/* A word at a time, since sanitizers charge by the read. */
uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    const uint8_t *from = bytes;
    size_t i = 0;
    for (uint64_t word; i + sizeof word <= size; i += sizeof word) {
        memcpy(&word, from + i, sizeof word);
        digest = mix(digest, word);
    }
    for (; i < size; i++) digest = mix(digest, from[i]);
    return digest;
}

uint64_t digest_contacts(uint64_t digest, const swath_world *world) {
    const swath_contacts *c = swath_get_contacts(world);
    const uint64_t count = c->count;
    const void *const columns[] = {c->a, c->b, c->normal_x, c->normal_y, c->normal_z, c->depth};
    digest = digest_bytes(digest, &count, sizeof count);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (columns[i]) digest = digest_bytes(digest, columns[i], c->count * sizeof(float));
    if (c->containment) digest = digest_bytes(digest, c->containment, c->count);
    if (!c->point_count) return digest;
    for (size_t i = 0; i < c->count; i++)
        digest = digest_bytes(digest, &c->points[i * SWATH_CONTACT_POINTS],
                              c->point_count[i] * sizeof *c->points);
    return digest_bytes(digest, c->point_count, c->count);
}
