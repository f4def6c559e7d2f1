/* Nearest bodies and casts go in rounds. Each round takes the hits whose measure lies in a window
 * that starts where the last one ended, so no body is taken twice, and a query that has enough
 * after a round needs no more. One that goes far through empty space ends in the trees instead, if
 * there are any. The hits are the same either way. */
#ifndef QUERY_EXPANDING_SEARCH_H
#define QUERY_EXPANDING_SEARCH_H

#include "tree_search.h"

typedef struct round_rules {
    /* Sets a query's next window and the box that holds it; a step of HUGE_VAL asks for all the
     * rest. Returns about how many records' worth of time will go on empty space. */
    double (*next_window)(query_batch *batch, uint32_t query, box *probe);
    search_rules search;
} round_rules;

/* Runs the active queries to their ends. */
INTERNAL void run_rounds(query_batch *batch, const round_rules *rules);

/* The end of a window that would reach `goal`. It is always past the last one. */
static inline float window_end(const query_progress *state, double goal) {
    if (goal >= state->end) return state->end;
    if ((float)goal > state->from) return (float)goal;
    return word_to_float(float_to_word(state->from) + 1);
}

#endif
