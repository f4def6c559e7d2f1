/* One worker's sheaf of queries, which probe the tiles together.
 *
 * Nearest bodies and casts go in rounds. Each round takes the hits whose measure lies in a window
 * that starts where the last one ended, so no body is taken twice, and a query that has enough
 * after a round needs no more. */
#ifndef QUERY_SHEAF_H
#define QUERY_SHEAF_H

#include "../geometry/solid.h"
#include "atlas.h"
#include "hits.h"

#define NO_BODY UINT32_MAX

/* What a sheaf's queries ask. A kind of query reads only the members that it needs. */
typedef struct questions {
    box boxes[SHEAF];
    solid shapes[SHEAF];
    double travel[SHEAF][MAX_AXES];
    uint32_t skip[SHEAF]; /* An index, or NO_BODY. */
} questions;

/* Where one query has got to. */
typedef struct progress {
    float from, until;          /* This round takes measures above `from`, up to `until`. */
    float end;                  /* Nothing past this is wanted. */
    uint32_t held, held_before; /* Hits so far, and at the start of the round. */
    uint32_t seen;              /* Candidates in this round. */
    uint32_t patience;          /* Seeing more than this gives the round up... */
    bool gave_up;
    double step, start, least_step;
} progress;

/* What all the sheaves of a call share. */
typedef struct quest {
    const atlas *map;
    const scene *bodies;
    const kernels *kernels;
    terrain land;
    uint32_t layers, most; /* `most` hits are kept for each query. */
    size_t limit;          /* On the hits of the whole call. */
} quest;

typedef struct sheaf {
    quest shared;
    bench *at;
    size_t count;
    questions asked;
    progress state[SHEAF];

    size_t active_count; /* The queries of this round, and where each looks. */
    uint32_t active[SHEAF];
    box probes[SHEAF];
    const uint32_t *probing; /* The query of each box of the probe under way. */

    hit *hits, *spare;
    size_t hit_count, room;
    size_t mark;     /* Hits before this are from before the probe under way. */
    size_t wanted;   /* The hits that will be kept, whether or not there is room. */
    bool overflowed; /* From then on hits are only counted. */
    char apart[CACHE_LINE];
} sheaf;

typedef bool candidate_test(void *context, uint32_t box_number, const uint32_t *item);

/* Starts a query that takes measures from zero to `end`. */
static inline progress progress_open(float end) {
    return (progress){.from = -1, .until = end, .end = end, .patience = UINT32_MAX};
}

/* Probes the active queries' boxes. `test` gets the sheaf, and returns false to give up the round
 * of the query that it was called for, or when the limit is passed. A query that gave up keeps its
 * hits if `keep`. */
INTERNAL void sheaf_probe(sheaf *work, candidate_test *test, bool keep);

/* Closes a round: the queries that want more stay active. */
INTERNAL void sheaf_end_round(sheaf *work);

/* Drops hits that cannot be kept, and notes an overflow if that frees too little. */
INTERNAL void sheaf_make_room(sheaf *work);

static inline bool sheaf_is_past_limit(const sheaf *work) {
    return work->wanted > work->shared.limit;
}

/* Returns false once the limit is passed. */
static inline bool sheaf_add(sheaf *work, uint32_t query, float measure, uint32_t index,
                             const uint32_t *item) {
    work->wanted += work->state[query].held++ < work->shared.most;
    if (work->hit_count == work->room) sheaf_make_room(work);
    work->hits[work->hit_count++] = (hit){hit_key(query, measure, index), item};
    return !sheaf_is_past_limit(work);
}

/* Adds a hit if it lies in the query's window. */
static inline bool sheaf_offer(sheaf *work, uint32_t query, float measure, uint32_t index,
                               const uint32_t *item) {
    progress *state = &work->state[query];
    if (work->shared.most == 1 && measure < state->end) state->end = measure;
    if (measure <= state->from || measure > state->until || measure > state->end) return true;
    return sheaf_add(work, query, measure, index, item);
}

/* The end of a window that would reach `goal`. It always gains ground. */
static inline float window_end(const progress *state, double goal) {
    if (goal >= state->end) return state->end;
    if ((float)goal > state->from) return (float)goal;
    return word_to_float(float_to_word(state->from) + 1);
}

/* A coordinate of a record's position. */
static inline double item_position(const uint32_t *item, uint32_t axes, uint32_t axis) {
    return axis < axes ? word_to_float(item[axis]) : 0;
}

/* From a record's position to a point. */
static inline void item_offset(const uint32_t *item, uint32_t axes, const double point[MAX_AXES],
                               double offset[MAX_AXES]) {
    offset[0] = point[0] - word_to_float(item[0]);
    offset[1] = point[1] - word_to_float(item[1]);
    offset[2] = point[2] - item_position(item, axes, 2);
}

static inline double item_radius(const uint32_t *item, uint32_t axes) {
    return word_to_float(item[record_radius(axes)]);
}

/* The kinds of query. Each leaves a sheaf's hits in no order. */
INTERNAL void find_in_boxes(sheaf *work);
INTERNAL void find_in_shapes(sheaf *work);
INTERNAL void find_nearest(sheaf *work);
INTERNAL void find_casts(sheaf *work);

/* Where one of find_casts' hits touches, and the body's normal there. */
INTERNAL void describe_cast(const sheaf *work, const hit *found, double point[MAX_AXES],
                            double normal[MAX_AXES]);

#endif
