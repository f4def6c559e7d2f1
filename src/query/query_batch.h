/* One worker's batch of queries, which probe the tiles together. */
#ifndef QUERY_QUERY_BATCH_H
#define QUERY_QUERY_BATCH_H

#include "../geometry/advance.h"
#include "hits.h"
#include "query_index.h"

/* What a batch's queries ask. A kind of query reads only the members that it needs. */
typedef struct query_inputs {
    box boxes[QUERY_BATCH];
    solid shapes[QUERY_BATCH];
    double travel[QUERY_BATCH][MAX_AXES];
    uint32_t skip[QUERY_BATCH]; /* An index, or NO_BODY. */
} query_inputs;

/* Where one query has got to. */
typedef struct query_progress {
    float from, until;              /* This round takes measures above `from`, up to `until`. */
    float end;                      /* Nothing past this is wanted. */
    uint32_t hit_count, candidates; /* Hits so far, and candidates in this round. */
    uint32_t run;                   /* Hits since `last_key` was set. */
    uint64_t worst_key;             /* Of those. */
    uint64_t last_key;              /* No hit past this will be kept. */
    double step, start, least_step, waste;
} query_progress;

enum { MOST_FOOTHOLDS = 6 };

/* The plane of a wall that a cast rests on at its start. */
typedef struct foothold {
    double normal[MAX_AXES], height; /* The height is from the cast's position. */
    uint32_t index;
    bool is_entered; /* The cast heads into it. */
} foothold;

typedef struct footing {
    uint32_t count;
    foothold holds[MOST_FOOTHOLDS];
} footing;

/* The earliest touch that a cast has found, so that describing it needs no second advance. */
typedef struct earliest_touch {
    const uint32_t *item; /* Or NULL. */
    approach found;
} earliest_touch;

/* What all the batches of a call share. */
typedef struct query_context {
    query_index *cache;
    const scene *bodies;
    const kernels *kernels;
    body_extent occupied;
    uint32_t layers, most; /* These three are as in the request. */
    size_t limit;
    bool asks_boxes, entering, has_trees, trees_only;
    size_t tree_cost; /* The query index's `waste` at which trees are worth building. */
} query_context;

typedef struct query_batch {
    query_context shared;
    worker_scratch *scratch;
    worker_scratch *wall_scratch; /* Only for casts: for a probe within a probe. */
    size_t count;
    query_inputs inputs;
    query_progress state[QUERY_BATCH];

    size_t active_count; /* The queries of this round, and where each looks. */
    uint32_t active[QUERY_BATCH];
    box probes[QUERY_BATCH];
    const uint32_t *probing; /* The query of each box of the probe under way. */

    hit *hits, *spare;
    size_t hit_count, room;
    size_t wanted;    /* The hits that will be kept, whether or not there is room. */
    bool overflowed;  /* From then on hits are only counted. */
    bool wants_trees; /* It has given up until there are some. */

    earliest_touch earliest[QUERY_BATCH]; /* Only for casts. */
    footing footings[QUERY_BATCH];        /* Only with SWATH_ENTERING. */
    char apart[CACHE_LINE];
} query_batch;

static inline bool query_skips(const query_batch *batch, uint32_t query, uint32_t index) {
    const uint32_t skipped = batch->inputs.skip[query];
    return skipped != NO_BODY && of_one_whole(&batch->shared.bodies->parts, skipped, index);
}

typedef bool candidate_test(void *context, uint32_t box_number, const uint32_t *item);

/* Starts a query that takes measures from zero to `end`. */
static inline query_progress query_progress_open(float end) {
    return (query_progress){.from = -1, .until = end, .end = end, .last_key = UINT64_MAX};
}

/* Probes some of the active queries' boxes. `test` gets the batch; false stops them all. */
INTERNAL bool query_batch_probe(query_batch *batch, candidate_test *test, size_t first,
                                size_t count);

/* Drops hits that cannot be kept, and notes an overflow if that frees too little. */
INTERNAL void query_batch_make_room(query_batch *batch);

static inline bool query_batch_is_past_limit(const query_batch *batch) {
    return batch->wanted > batch->shared.limit;
}

/* Returns false once the limit is passed. */
static inline bool query_batch_add(query_batch *batch, uint32_t query, uint64_t key,
                                   const uint32_t *item) {
    batch->wanted += batch->state[query].hit_count++ < batch->shared.most;
    if (batch->hit_count == batch->room) query_batch_make_room(batch);
    batch->hits[batch->hit_count++] = (hit){key, item};
    return !query_batch_is_past_limit(batch);
}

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

/* From a record's position to a point. */
static inline void item_offset(const uint32_t *item, uint32_t axes, const double point[MAX_AXES],
                               double offset[MAX_AXES]) {
    offset[0] = point[0] - word_to_float(item[0]);
    offset[1] = point[1] - word_to_float(item[1]);
    offset[2] = point[2] - (axes == 3 ? word_to_float(item[2]) : 0);
}

static inline double item_radius(const uint32_t *item, uint32_t axes) {
    return word_to_float(item[record_radius(axes)]);
}

/* The kinds of query. Each leaves a batch's hits in no order. */
INTERNAL void find_in_boxes(query_batch *batch);
INTERNAL void find_in_shapes(query_batch *batch);
INTERNAL void find_nearest(query_batch *batch);
INTERNAL void find_casts(query_batch *batch);

/* Where one of find_casts' hits touches, and the body's normal there. */
INTERNAL void describe_cast(query_batch *batch, const hit *found, double point[MAX_AXES],
                            double normal[MAX_AXES]);

#endif
