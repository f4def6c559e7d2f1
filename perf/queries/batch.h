/* Batches of queries on a 2D scene, and the contestants that answer them. */
#ifndef PERF_BATCH_H
#define PERF_BATCH_H

#include "scenes/playback.h"

#define NEAREST_RANGE 10.0F
#define SPAWN_RADIUS 0.5F

typedef enum query_kind {
    QUERY_BOXES,   /* every body whose shape touches the box */
    QUERY_RAYS,    /* the first body on the way */
    QUERY_NEAREST, /* the body whose surface is nearest, within NEAREST_RANGE */
    QUERY_SPAWNS,  /* one by one: add a circle at the place, and then ask as QUERY_BOXES does */
    QUERY_KINDS
} query_kind;

/* Each query has a place that no body covers, a box about it, and a ray from it. */
typedef struct query {
    float x, y, travel_x, travel_y, range;
    float min_x, min_y, max_x, max_y;
} query;

typedef struct batch {
    query_kind kind;
    uint32_t count;
    query *queries;
} batch;

/* A body goes by its number in the scene; the circle that query q adds, by the scene's count + q.
 */
typedef struct hit {
    uint32_t query, body;
    float value; /* a ray's fraction, or the distance to the nearest */
} hit;

/* In the order of the queries. Starts as {0}. */
typedef struct hit_list {
    hit *hits;
    size_t count, capacity;
} hit_list;

void hit_list_grow(hit_list *list);

static inline void hit_list_add(hit_list *list, uint32_t query_number, uint32_t body, float value) {
    if (list->count == list->capacity) hit_list_grow(list);
    hit *added = &list->hits[list->count++];
    added->query = query_number;
    added->body = body;
    added->value = value;
}

/* The scene has no static bodies, and none that respawn. */
typedef struct seeker {
    const char *name;
    uint32_t kinds; /* a bit for each query_kind that it answers */
    void *(*create)(const scene *s, uint32_t threads);
    void (*move)(void *state, const playback *p);
    void (*ask)(void *state, const batch *b, hit_list *out);
    /* Not timed, and may be NULL: removes what was spawned, and lists hits that `ask` did not. */
    void (*finish)(void *state, const batch *b, hit_list *out);
    void (*destroy)(void *state);
} seeker;

extern const seeker swath_seeker, box2d_seeker, box2d_stretched_seeker;
extern const seeker chipmunk_tree_seeker, chipmunk_stretched_seeker, chipmunk_hash_seeker;

#endif
