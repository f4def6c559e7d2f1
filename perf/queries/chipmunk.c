/* The nearest body by Chipmunk2D's spatial indices and cpShapePointQuery. cpSpacePointQueryNearest
 * tests all that is in range; this widens the search only until it finds something. */
#include "queries/batch.h"

#include "common/support.h"
#include "contestants/chipmunk.h"
#include "contestants/contestant.h"

#include <stdlib.h>

static const cpFloat first_range = 0.75, cell_width = 2;

typedef struct finder {
    uint32_t count;
    chipmunk_body *bodies;
    cpSpatialIndex *index;
} finder;

typedef struct search {
    cpVect place;
    cpFloat distance;
    const chipmunk_body *nearest;
} search;

static void place_all(const finder *f, const playback *p) {
    for (uint32_t i = 0; i < f->count; i++) chipmunk_place(&f->bodies[i], p->poses[i]);
}

static void insert_all(const finder *f) {
    for (uint32_t i = 0; i < f->count; i++) cpSpatialIndexInsert(f->index, &f->bodies[i], i);
}

static finder *create(const scene *s, cpSpatialIndex *index) {
    finder *f = allocate(1, sizeof *f);
    *f = (finder){s->count, allocate(s->count, sizeof(chipmunk_body)), index};
    for (uint32_t i = 0; i < s->count; i++) f->bodies[i] = chipmunk_body_of(s, i);
    return f;
}

static void *tree_create(const scene *s, uint32_t threads) {
    (void)threads;
    return create(s, NULL);
}

static void *stretched_create(const scene *s, uint32_t threads) {
    (void)threads;
    finder *f = create(s, cpBBTreeNew(chipmunk_bounds_of, NULL));
    cpBBTreeSetVelocityFunc(f->index, chipmunk_velocity_of);
    insert_all(f);
    cpBBTreeOptimize(f->index);
    return f;
}

static void *hash_create(const scene *s, uint32_t threads) {
    (void)threads;
    finder *f = create(s, cpSpaceHashNew(cell_width, 4 * (int)s->count, chipmunk_bounds_of, NULL));
    insert_all(f);
    return f;
}

/* The tree that is best for queries, and dearest to keep. */
static void rebuild(void *state, const playback *p) {
    finder *f = state;
    place_all(f, p);
    cpSpatialIndexFree(f->index);
    f->index = cpBBTreeNew(chipmunk_bounds_of, NULL);
    insert_all(f);
    cpBBTreeOptimize(f->index);
}

static void reindex(void *state, const playback *p) {
    const finder *f = state;
    place_all(f, p);
    cpSpatialIndexReindex(f->index);
}

static cpCollisionID consider(void *context, void *object, cpCollisionID id, void *unused) {
    (void)unused;
    search *s = context;
    const chipmunk_body *b = object;
    if (cpvdistsq(cpBBClampVect(b->bounds, s->place), s->place) > s->distance * s->distance)
        return id;
    cpPointQueryInfo info;
    cpFloat distance = cpShapePointQuery(b->shape, s->place, &info);
    if (distance <= s->distance) *s = (search){s->place, distance, b};
    return id;
}

static search find_nearest(const finder *f, const query *q) {
    cpFloat range = first_range;
    for (;;) {
        search s = {cpv(q->x, q->y), cpfmin(range, q->range), NULL};
        cpSpatialIndexQuery(f->index, &s, cpBBNewForCircle(s.place, s.distance), consider, NULL);
        if (s.nearest || range >= q->range) return s;
        range *= 2;
    }
}

static void ask(void *state, const batch *b, hit_list *out) {
    const finder *f = state;
    for (uint32_t i = 0; i < b->count; i++) {
        search s = find_nearest(f, &b->queries[i]);
        if (s.nearest) hit_list_add(out, i, (uint32_t)(s.nearest - f->bodies), (float)s.distance);
    }
}

static void destroy(void *state) {
    finder *f = state;
    cpSpatialIndexFree(f->index);
    for (uint32_t i = 0; i < f->count; i++) cpShapeFree(f->bodies[i].shape);
    free(f->bodies);
    free(f);
}

const seeker chipmunk_tree_seeker = {
    "chipmunk-tree", 1 << QUERY_NEAREST, tree_create, rebuild, ask, NULL, destroy};
const seeker chipmunk_stretched_seeker = {
    "chipmunk-stretched", 1 << QUERY_NEAREST, stretched_create, reindex, ask, NULL, destroy};
const seeker chipmunk_hash_seeker = {
    "chipmunk-hash", 1 << QUERY_NEAREST, hash_create, reindex, ask, NULL, destroy};
