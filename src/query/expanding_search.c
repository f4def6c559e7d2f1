#include "expanding_search.h"

#include <math.h>

/* Returns the time that the round will waste. */
static size_t open_round(query_batch *batch, const round_rules *rules) {
    const double entries = (double)batch->shared.occupied.entries;
    double waste = 0;
    size_t kept = 0;
    for (size_t i = 0; i < batch->active_count; i++) {
        const uint32_t query = batch->active[i];
        query_progress *state = &batch->state[query];
        double cost = rules->next_window(batch, query, &batch->probes[kept]);
        if (batch->shared.trees_only || (cost > 0 && batch->shared.has_trees)) {
            finish_in_trees(batch, &rules->search, &batch->active[i]);
            continue;
        }
        state->waste += cost;
        /* One look at every body is now cheaper than going on. */
        if (state->waste > entries) {
            state->step = HUGE_VAL;
            rules->next_window(batch, query, &batch->probes[kept]);
            cost = entries;
        }
        waste += cost;
        batch->active[kept++] = query;
    }
    batch->active_count = kept;
    return (size_t)real_min(waste, 0x1p28);
}

static void close_round(query_batch *batch) {
    size_t kept = 0;
    for (size_t i = 0; i < batch->active_count; i++) {
        const uint32_t query = batch->active[i];
        query_progress *state = &batch->state[query];
        state->from = state->until;
        batch->active[kept] = query;
        kept += state->hit_count < batch->shared.most && state->from < state->end;
    }
    batch->active_count = kept;
}

void run_rounds(query_batch *batch, const round_rules *rules) {
    for (; batch->active_count; close_round(batch)) {
        if (!note_waste(batch, open_round(batch, rules)) || query_batch_is_past_limit(batch) ||
            !query_batch_probe(batch, rules->search.test, 0, batch->active_count))
            return;
    }
}
