#include "sheaf.h"

static bool probe_active(sheaf *work, candidate_test *test, size_t first, size_t count) {
    const standing_search wanted = {count, work->probes + first, work->shared.layers, test, work};
    work->probing = work->active + first;
    work->mark = work->hit_count;
    for (uint32_t t = MOVERS; t <= STATICS; t++)
        if (!standing_probe(&work->shared.map->table[t], work->shared.kernels, &wanted, work->at))
            return false;
    return true;
}

/* Takes back what the last probe found. */
static void undo_probe(sheaf *work, size_t first, size_t count) {
    bool undone[SHEAF] = {false};
    for (size_t i = first; i < first + count; i++) {
        progress *state = &work->state[work->active[i]];
        work->wanted -= size_min(state->held, work->shared.most) -
                        size_min(state->held_before, work->shared.most);
        state->held = state->held_before;
        state->seen = 0;
        undone[work->active[i]] = true;
    }
    size_t kept = work->mark;
    for (size_t i = work->mark; i < work->hit_count; i++) {
        const hit found = work->hits[i];
        work->hits[kept] = found;
        kept += !undone[hit_query(&found)] ||
                hit_measure(&found) <= work->state[hit_query(&found)].from;
    }
    work->hit_count = kept;
}

void sheaf_probe(sheaf *work, candidate_test *test, bool keep) {
    /* One query can stop a probe only for all, so then each goes again by itself. */
    if (work->active_count > 1) {
        if (probe_active(work, test, 0, work->active_count) || sheaf_is_past_limit(work)) return;
        undo_probe(work, 0, work->active_count);
    }
    for (size_t i = 0; i < work->active_count && !sheaf_is_past_limit(work); i++) {
        if (probe_active(work, test, i, 1) || keep || sheaf_is_past_limit(work)) continue;
        undo_probe(work, i, 1);
        work->state[work->active[i]].gave_up = true;
    }
}

void sheaf_end_round(sheaf *work) {
    size_t kept = 0;
    for (size_t i = 0; i < work->active_count; i++) {
        const uint32_t query = work->active[i];
        progress *state = &work->state[query];
        if (!state->gave_up) state->from = state->until;
        state->held_before = state->held;
        work->active[kept] = query;
        kept += (state->held < work->shared.most) & (state->from < state->end);
    }
    work->active_count = sheaf_is_past_limit(work) ? 0 : kept;
}

void sheaf_make_room(sheaf *work) {
    work->overflowed |= work->wanted > work->room / 2;
    work->mark = 0;
    work->hit_count = work->overflowed ? 0
                                       : hits_sort(work->hits, work->spare, work->hit_count,
                                                   work->count, work->shared.most);
    /* A query that has enough wants nothing past the last that it keeps. */
    for (size_t i = 0, run = 0; i < work->hit_count; i++) {
        const hit *found = &work->hits[i];
        progress *state = &work->state[hit_query(found)];
        run = i && hit_query(found) == hit_query(found - 1) ? run + 1 : 1;
        if (run == work->shared.most) state->end = (float)real_min(state->end, hit_measure(found));
    }
}
