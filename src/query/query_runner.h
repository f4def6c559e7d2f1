/* Answers the queries of one call, on as many threads as pay, and keeps the results. */
#ifndef QUERY_QUERY_RUNNER_H
#define QUERY_QUERY_RUNNER_H

#include "../collide/collector.h"
#include "query_batch.h"

typedef enum query_kind { QUERY_BOXES, QUERY_SHAPES, QUERY_NEAREST, QUERY_CASTS } query_kind;

typedef struct query_request {
    query_kind kind;
    size_t count;
    uint32_t layers, most; /* `most` hits are kept for each query. */
    size_t limit;          /* On the hits of them all. */
    bool entering;         /* SWATH_ENTERING. */
    /* Fills in up to QUERY_BATCH queries from `first` on. Tasks call it. */
    void (*load)(const void *context, size_t first, size_t count, query_inputs *inputs);
    const void *context;
} query_request;

/* All zeros but for the frame context's memory is one that has answered nothing. */
typedef struct query_runner {
    frame_context frame;
    ARRAY(query_batch) batches;
    ARRAY(hit) hits;
    size_t hit_room; /* For each worker. */
    collector found;
    word_array next_first, first;
    list rows;
    swath_hits view;
} query_runner;

/* It works with the kernels and threads of `like`. Failure leaves
 * `view` and what it points to as they were. */
INTERNAL swath_status answer_queries(query_runner *runner, query_index *cache,
                                     const frame_context *like, const scene *bodies,
                                     const query_request *wanted);

#endif
