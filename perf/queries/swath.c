/* Swath's queries: a whole batch in one call. */
#include "queries/batch.h"

#include "common/support.h"
#include "contestants/runner.h"

#include <stdlib.h>

enum { MOST_HITS = 1 << 28 };

typedef struct finder {
    runner runner;
    swath_query *query;
    const swath_hits *hits;
    swath_id *spawned;
    size_t spawned_capacity;
} finder;

static void *create(const scene *s, uint32_t threads) {
    finder *f = allocate(1, sizeof *f);
    f->runner = runner_create(s, (swath_options){.threads = threads, .max_contacts = MOST_HITS});
    must(swath_create_query(f->runner.world, &f->query));
    return f;
}

static void move(void *state, const playback *p) {
    runner_update(&((finder *)state)->runner, p);
}

static void ask_boxes(finder *f, size_t count, const query *q) {
    must(swath_query_boxes(f->runner.world, f->query, count,
                           SWATH_ARGS(swath_boxes, .stride = sizeof *q, .min_x = &q->min_x,
                                      .min_y = &q->min_y, .max_x = &q->max_x, .max_y = &q->max_y),
                           NULL, &f->hits));
}

static void spawn_and_ask(finder *f, const batch *b, hit_list *out) {
    const float radius = SPAWN_RADIUS;
    f->spawned = reserve(f->spawned, &f->spawned_capacity, b->count, sizeof *f->spawned);
    for (uint32_t i = 0; i < b->count; i++) {
        const query *q = &b->queries[i];
        must(swath_add_bodies(f->runner.world, 1,
                              SWATH_ARGS(swath_bodies, .x = &q->x, .y = &q->y, .radius = &radius),
                              &f->spawned[i]));
        ask_boxes(f, 1, q);
        for (size_t at = 0; at < f->hits->count; at++) hit_list_add(out, i, f->hits->body[at], 0);
    }
}

static void ask(void *state, const batch *b, hit_list *out) {
    finder *f = state;
    const query *q = b->queries;
    const swath_filter *one_hit = SWATH_ARGS(swath_filter, .max_hits = 1);
    swath_bodies places = {
        .struct_size = sizeof places, .stride = sizeof *q, .x = &q->x, .y = &q->y};
    if (b->kind == QUERY_BOXES) {
        ask_boxes(f, b->count, q);
    } else if (b->kind == QUERY_RAYS) {
        places.velocity_x = &q->travel_x;
        places.velocity_y = &q->travel_y;
        must(swath_query_casts(f->runner.world, f->query, b->count, &places, one_hit, &f->hits));
    } else if (b->kind == QUERY_NEAREST) {
        places.radius = &q->range;
        must(swath_query_nearest(f->runner.world, f->query, b->count, &places, one_hit, &f->hits));
    } else {
        spawn_and_ask(f, b, out);
    }
}

static void remove_spawns(finder *f, uint32_t count) {
    runner *r = &f->runner;
    r->number_at = reserve(r->number_at, &r->number_capacity, swath_index_limit(r->world),
                           sizeof *r->number_at);
    for (uint32_t i = 0; i < count; i++)
        r->number_at[SWATH_INDEX(f->spawned[i])] = r->scene->count + i;
    must(swath_remove_bodies(r->world, count, f->spawned));
}

static void list_hits(const swath_hits *hits, uint32_t queries, hit_list *out) {
    const float *values = hits->fraction ? hits->fraction : hits->distance;
    for (uint32_t i = 0; i < queries; i++)
        for (uint32_t at = hits->first[i]; at < hits->first[i + 1]; at++)
            hit_list_add(out, i, hits->body[at], values ? values[at] : 0);
}

static void finish(void *state, const batch *b, hit_list *out) {
    finder *f = state;
    if (b->kind == QUERY_SPAWNS)
        remove_spawns(f, b->count);
    else
        list_hits(f->hits, b->count, out);
    for (size_t i = 0; i < out->count; i++)
        out->hits[i].body = f->runner.number_at[out->hits[i].body];
}

static void destroy(void *state) {
    finder *f = state;
    swath_destroy_query(f->query);
    runner_destroy(&f->runner);
    free(f->spawned);
    free(f);
}

const seeker swath_seeker = {"swath", (1 << QUERY_KINDS) - 1, create, move, ask, finish, destroy};
