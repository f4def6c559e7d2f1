/* Each contact's impulse, carried over to the next step: without that, a crowd many bodies deep
 * could not hold its own pressure. Each band has a hash table of its own, which stays in cache. */
#ifndef DYNAMICS_IMPULSES_H
#define DYNAMICS_IMPULSES_H

#include "bands.h"

typedef struct kept_impulse {
    uint32_t a, b; /* Indices. */
    uint32_t next; /* In its chain. */
    float impulse; /* As in a row: a relative speed. */
} kept_impulse;

typedef struct impulse_tables {
    buffer entries; /* Entry zero ends every chain; then one for each row. */
    buffer heads;
    size_t start[BAND_COUNT + 1]; /* Of each band's heads. It has one even if it has no rows. */
    bool filled;
    float dt;
} impulse_tables;

static inline kept_impulse *impulses_by_row(const impulse_tables *tables) {
    return (kept_impulse *)tables->entries.data + 1;
}

INTERNAL swath_status impulses_reserve(impulse_tables *tables, heap *memory, const band_plan *plan);

/* Makes a band's table from the entries of its rows, whose bodies must be filled in. */
INTERNAL void impulses_link(const impulse_tables *tables, uint32_t band, size_t first, size_t end);

/* Finds what each pair had in the last step, or zero. */
INTERNAL void impulses_recall(const impulse_tables *last, const band_plan *plan, float dt,
                              const kept_impulse *pairs, size_t count, float *impulses);

#endif
