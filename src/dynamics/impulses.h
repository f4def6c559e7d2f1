/* Each contact's impulse, carried over to the next step: without that, a crowd many bodies deep
 * could not hold its own pressure. Each band has a hash table of its own, which stays in cache. */
#ifndef DYNAMICS_IMPULSES_H
#define DYNAMICS_IMPULSES_H

#include "bands.h"

typedef struct kept_impulse {
    uint32_t a, b;
    float impulse; /* Zero in a free place. */
} kept_impulse;

typedef struct impulse_tables {
    buffer places;
    size_t start[BAND_COUNT + 1];
    float dt;
} impulse_tables;

static inline swath_status impulses_reserve(impulse_tables *tables, heap *memory,
                                            const band_plan *plan) {
    TRY(buffer_reserve(memory, &tables->places, 2 * plan->contacts.start[BAND_COUNT],
                       sizeof(kept_impulse)));
    for (size_t band = 0; band <= BAND_COUNT; band++)
        tables->start[band] = 2 * plan->contacts.start[band];
    return SWATH_OK;
}

static inline void impulses_clear(const impulse_tables *tables, uint32_t band) {
    memset((kept_impulse *)tables->places.data + tables->start[band], 0,
           (tables->start[band + 1] - tables->start[band]) * sizeof(kept_impulse));
}

/* The pair's place, or the free one where it would go; NULL if the band has no table. */
static inline kept_impulse *impulse_place(const impulse_tables *tables, uint32_t band, uint32_t a,
                                          uint32_t b) {
    size_t size = tables->start[band + 1] - tables->start[band];
    if (size == 0) return NULL;
    kept_impulse *table = (kept_impulse *)tables->places.data + tables->start[band];
    size_t at =
        (size_t)((((uint64_t)a * 0x9E3779B97F4A7C15u ^ (uint64_t)b * 0xBF58476D1CE4E5B9u) >> 32) *
                     size >>
                 32);
    while (table[at].impulse != 0 && (table[at].a != a || table[at].b != b))
        at = at + 1 == size ? 0 : at + 1;
    return &table[at];
}

#endif
