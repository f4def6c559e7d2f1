/* Draws batches for a frame, and checks their answers in double precision. */
#ifndef PERF_SURVEY_H
#define PERF_SURVEY_H

#include "check/bins.h"
#include "queries/batch.h"

typedef struct survey {
    const playback *playback;
    double reach; /* of the largest body */
    uint64_t rng;
    bins bodies, spawns;
    float *spawn_x, *spawn_y;
    batch batch;
    char fault[120];
} survey;

/* The playback must outlive it. */
survey survey_create(const playback *p, uint32_t most_queries);
void survey_destroy(survey *s);

/* Replaces `batch` with new queries on the playback's present frame. */
void survey_draw(survey *s, query_kind kind, uint32_t count);

/* Describes the first fault in an answer to `batch`, or returns NULL. */
const char *survey_find_fault(survey *s, const hit_list *answer);

#endif
