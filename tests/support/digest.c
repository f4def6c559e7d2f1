#include "digest.h"

/* FNV-1a. */
uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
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
