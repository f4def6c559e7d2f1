/* The nearest body by Chipmunk2D's spatial indices and cpShapePointQuery. cpSpacePointQueryNearest
 * tests all that is in range; this widens the search only until it finds something. */
#include "queries/batch.h"

#include "common/support.h"
#include "contestants/chipmunk.h"

#include <stdlib.h>

static const cpFloat first_range = 0.75, cell_width = 2;

typedef struct body {
    cpBB bounds;
    cpShape *shape;
} body;

typedef struct finder {
    uint32_t count;
    bool uses_tree;
    body *bodies;
    cpSpatialIndex *index;
} finder;

typedef struct search {
    cpVect place;
    cpFloat distance;
    const body *nearest;
} search;

static cpBB bounds_of(void *object) {
    return ((const body *)object)->bounds;
}

static void *create(const scene *s, bool uses_tree) {
    finder *f = allocate(1, sizeof *f);
    *f = (finder){s->count, uses_tree, allocate(s->count, sizeof(body)), NULL};
    for (uint32_t i = 0; i < s->count; i++) f->bodies[i].shape = chipmunk_shape_of(&s->bodies[i]);
    return f;
}

static void *tree_create(const scene *s, uint32_t threads) {
    (void)threads;
    return create(s, true);
}

static void *hash_create(const scene *s, uint32_t threads) {
    (void)threads;
    return create(s, false);
}

/* Moves are not timed, so each builds the index that is best for queries. */
static void move(void *state, const playback *p) {
    finder *f = state;
    cpSpatialIndexFree(f->index);
    f->index = f->uses_tree ? cpBBTreeNew(bounds_of, NULL)
                            : cpSpaceHashNew(cell_width, 4 * (int)f->count, bounds_of, NULL);
    for (uint32_t i = 0; i < f->count; i++) {
        body *b = &f->bodies[i];
        b->bounds =
            cpShapeUpdate(b->shape, cpTransformRigid(cpv(p->x[i], p->y[i]), p->poses[i].angle));
        cpSpatialIndexInsert(f->index, b, i);
    }
    if (f->uses_tree) cpBBTreeOptimize(f->index);
}

static cpCollisionID consider(void *context, void *object, cpCollisionID id, void *unused) {
    (void)unused;
    search *s = context;
    const body *b = object;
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
    "chipmunk-tree", 1 << QUERY_NEAREST, tree_create, move, ask, NULL, destroy};
const seeker chipmunk_hash_seeker = {
    "chipmunk-hash", 1 << QUERY_NEAREST, hash_create, move, ask, NULL, destroy};
