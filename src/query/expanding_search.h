/* Nearest bodies and casts go in rounds. Each round takes the hits whose measure lies in a window
 * that starts where the last one ended, so no body is taken twice, and a query that has enough
 * after a round needs no more. One that goes far through empty space ends in the trees instead, if
 * there are any. The hits are the same either way. */
#ifndef QUERY_EXPANDING_SEARCH_H
#define QUERY_EXPANDING_SEARCH_H

#include "query_batch.h"

typedef struct round_rules {
    /* Sets a query's next window and the box that holds it; a step of HUGE_VAL asks for all the
     * rest. Returns about how many records' worth of time will go on empty space. */
    double (*next_window)(query_batch *batch, uint32_t query, box *probe);
    candidate_test *test;
    /* No body within the bounds has a lower measure. */
    float (*least_measure)(const query_batch *batch, uint32_t query, const box *bounds);
} round_rules;

/* Runs the active queries to their ends. */
INTERNAL void run_rounds(query_batch *batch, const round_rules *rules);

/* Counts time that trees would have saved. Returns false if the batch should give up for them. */
INTERNAL bool note_waste(query_batch *batch, size_t records);

/* Adds a hit if it lies in the query's window, and may be among those that are kept. */
static inline bool offer_hit(query_batch *batch, uint32_t query, float measure, uint32_t index,
                             const uint32_t *item) {
    query_progress *state = &batch->state[query];
    const uint64_t key = hit_key(query, measure, index);
    if (measure <= state->from || measure > state->until || key > state->last_key) return true;
    /* Nothing is wanted past the worst of any run of as many hits as are kept. */
    state->worst_key = key > state->worst_key ? key : state->worst_key;
    if (++state->run == batch->shared.most) {
        state->last_key = state->worst_key;
        state->end = hit_measure(&(hit){.key = state->last_key});
        state->worst_key = state->run = 0;
    }
    return query_batch_add(batch, query, key, item);
}

/* The end of a window that would reach `goal`. It is always past the last one. */
static inline float window_end(const query_progress *state, double goal) {
    if (goal >= state->end) return state->end;
    if ((float)goal > state->from) return (float)goal;
    return word_to_float(float_to_word(state->from) + 1);
}

#endif
