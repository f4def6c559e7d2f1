#include "impulses.h"

#include "../../kernels/compiler.h"

/* So sparse that most searches end at their first entry. */
enum { HEADS_A_ROW = 4, RECALLS_AT_ONCE = 128 };

swath_status impulses_reserve(impulse_tables *tables, heap *memory, const band_plan *plan) {
    for (size_t band = 0; band <= BAND_COUNT; band++)
        tables->start[band] = HEADS_A_ROW * plan->contacts.start[band] + band;
    TRY(buffer_reserve(memory, &tables->heads, tables->start[BAND_COUNT], sizeof(uint32_t)));
    TRY(buffer_reserve(memory, &tables->entries, band_first_row(plan, BAND_COUNT) + 1,
                       sizeof(kept_impulse)));
    *(kept_impulse *)tables->entries.data = (kept_impulse){0};
    for (size_t band = plan->count; band < WIDE_BAND; band++)
        ((uint32_t *)tables->heads.data)[tables->start[band]] = 0;
    tables->filled = true;
    return SWATH_OK;
}

static size_t head_of(const kept_impulse *pair, size_t heads) {
    const uint64_t mixed = ((uint64_t)pair->a << 32 | pair->b) * 0x9E3779B97F4A7C15u;
    return (size_t)((mixed >> 32) * heads >> 32);
}

void impulses_link(const impulse_tables *tables, uint32_t band, size_t first, size_t end) {
    const size_t count = tables->start[band + 1] - tables->start[band];
    uint32_t *heads = (uint32_t *)tables->heads.data + tables->start[band];
    kept_impulse *entries = impulses_by_row(tables);
    memset(heads, 0, count * sizeof *heads);
    /* In two loops, so that no store waits for a hash: see kernels/vector/compress.h. */
    for (size_t row = first; row < end; row++)
        entries[row].next = (uint32_t)head_of(&entries[row], count);
    for (size_t row = first; row < end; row++) {
        uint32_t *head = heads + entries[row].next;
        entries[row].next = *head;
        *head = (uint32_t)row + 1;
    }
}

static float search_chain(const kept_impulse *entries, uint32_t at, const kept_impulse *pair) {
    while (((entries[at].a ^ pair->a) | (entries[at].b ^ pair->b)) && at) at = entries[at].next;
    return entries[at].impulse;
}

void impulses_recall(const impulse_tables *last, const band_plan *plan, float dt,
                     const kept_impulse *pairs, size_t count, float *impulses) {
    if (!last->filled) {
        memset(impulses, 0, count * sizeof *impulses);
        return;
    }
    /* An impulse that held a weight up for a long step would throw it in a much shorter one. */
    const float scale = dt < last->dt / 2 ? dt / last->dt : 1;
    const solver_body *bodies = band_body(plan, 0);
    const kept_impulse *entries = last->entries.data;
    const uint32_t *heads = last->heads.data, parity = plan->parity ^ 1;
    /* In loops so short that many of their cache misses overlap. */
    for (size_t first = 0; first < count; first += RECALLS_AT_ONCE) {
        const size_t length = size_min(RECALLS_AT_ONCE, count - first);
        const kept_impulse *batch = pairs + first;
        uint32_t found[RECALLS_AT_ONCE];
        const uint32_t *head[RECALLS_AT_ONCE];
        for (size_t i = 0; i < length; i++) {
            const size_t *start =
                last->start + contact_band(bodies + batch[i].a, bodies + batch[i].b, parity);
            head[i] = heads + start[0] + head_of(batch + i, start[1] - start[0]);
            PREFETCH(head[i]);
        }
        for (size_t i = 0; i < length; i++) {
            found[i] = *head[i];
            PREFETCH(entries + found[i]);
        }
        for (size_t i = 0; i < length; i++)
            impulses[first + i] = search_chain(entries, found[i], batch + i) * scale;
    }
}
