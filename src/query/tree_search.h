/* One query's branch-and-bound search of the trees, and when they are worth building. */
#ifndef QUERY_TREE_SEARCH_H
#define QUERY_TREE_SEARCH_H

#include "query_batch.h"

typedef struct search_rules {
    candidate_test *test;
    /* No body within the bounds has a lower measure. */
    float (*least_measure)(const query_batch *batch, uint32_t query, const box *bounds);
    bool needs_overlap; /* `test` gets only bodies whose box overlaps `probes[query]`. */
} search_rules;

/* Offers `test` every body that could still be among the query's hits. */
INTERNAL void finish_in_trees(query_batch *batch, const search_rules *rules, const uint32_t *query);

/* Counts time that trees would have saved. Returns false if the batch should give up for them. */
INTERNAL bool note_waste(query_batch *batch, size_t records);

#endif
