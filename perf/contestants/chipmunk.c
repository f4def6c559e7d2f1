/* Chipmunk2D as an expert uses it for detection alone: a spatial index and cpShapesCollide, with no
 * space, solver or arbiters. Its tree and its spatial hash each win on some scenes, so both race.
 */
#include "contestants/contestant.h"

#include "common/support.h"
#include "contestants/chipmunk.h"

#include <stdlib.h>

typedef struct detector {
    const scene *scene;
    chipmunk_body *bodies;
    cpSpatialIndex *moving, *still;
    contact *contacts;
    size_t contact_count, contact_capacity;
} detector;

static cpCollisionID collide(void *first, void *second, cpCollisionID id, void *state) {
    detector *d = state;
    const chipmunk_body *a = first, *b = second;
    if ((a->layer & b->layer) || !cpBBIntersects(a->bounds, b->bounds)) return id;
    if (a->is_polygon && !b->is_polygon) { /* the order in which Chipmunk2D works */
        a = second;
        b = first;
    }
    cpContactPointSet set = cpShapesCollide(a->shape, b->shape);
    if (!set.count) return id;
    cpFloat gap = cpfmin(set.points[0].distance, set.points[set.count - 1].distance);
    if (d->contact_count == d->contact_capacity)
        d->contacts =
            reserve(d->contacts, &d->contact_capacity, d->contact_count + 1, sizeof(contact));
    d->contacts[d->contact_count++] =
        (contact){(uint32_t)(a - d->bodies), (uint32_t)(b - d->bodies), (float)set.normal.x,
                  (float)set.normal.y, (float)cpfmax(-gap, 0)};
    return id;
}

static void run_frame(void *state, const playback *p) {
    detector *d = state;
    const uint32_t *movers = d->scene->movers;
    for (uint32_t mover = 0; mover < d->scene->mover_count; mover++)
        chipmunk_place(&d->bodies[movers[mover]], p->poses[mover]);
    /* A jump says nothing about where the body goes next. */
    for (uint32_t i = 0; i < p->reborn_count; i++) d->bodies[movers[p->reborn[i]]].step = cpvzero;
    d->contact_count = 0;
    cpSpatialIndexReindexQuery(d->moving, collide, d);
}

/* The tree never balances itself, so bodies go in out of order, by steps of a large prime. */
static detector *fill(const scene *s, cpSpatialIndex *moving, cpSpatialIndex *still) {
    detector *d = allocate(1, sizeof *d);
    *d = (detector){.scene = s,
                    .bodies = allocate(s->count, sizeof(chipmunk_body)),
                    .moving = moving,
                    .still = still};
    for (uint32_t i = 0; i < s->count; i++) d->bodies[i] = chipmunk_body_of(s, i);
    for (uint64_t i = 0; i < s->count; i++) {
        uint32_t number = (uint32_t)(i * 2654435761U % s->count);
        cpSpatialIndexInsert(s->bodies[number].is_static ? still : moving, &d->bodies[number],
                             number);
    }
    return d;
}

static void *tree_create(const scene *s) {
    cpSpatialIndex *still = cpBBTreeNew(chipmunk_bounds_of, NULL),
                   *moving = cpBBTreeNew(chipmunk_bounds_of, still);
    cpBBTreeSetVelocityFunc(moving, chipmunk_velocity_of);
    return fill(s, moving, still);
}

/* Cells are twice a typical mover's width. Long walls would fill too many, so scenes that have
 * them keep their statics in a tree. */
static void *hash_create(const scene *s) {
    double total = 0, largest_static = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        double width = 2 * scene_reach(&s->bodies[i]);
        if (s->bodies[i].is_static)
            largest_static = cpfmax(largest_static, width);
        else
            total += width;
    }
    double cell = s->mover_count ? 2 * total / s->mover_count : s->unit;
    cpSpatialIndex *still =
        largest_static > 8 * cell || s->mover_count == s->count
            ? cpBBTreeNew(chipmunk_bounds_of, NULL)
            : cpSpaceHashNew(cell, 4 * (int)(s->count - s->mover_count), chipmunk_bounds_of, NULL);
    return fill(s, cpSpaceHashNew(cell, 4 * (int)s->mover_count + 1, chipmunk_bounds_of, still),
                still);
}

static answer last_answer(void *state) {
    const detector *d = state;
    return (answer){d->contacts, d->contact_count};
}

static void destroy(void *state) {
    detector *d = state;
    cpSpatialIndexFree(d->still);
    cpSpatialIndexFree(d->moving);
    for (uint32_t i = 0; i < d->scene->count; i++) cpShapeFree(d->bodies[i].shape);
    free(d->bodies);
    free(d->contacts);
    free(d);
}

/* Its shapes are open: two that just touch are no contact. */
#define TOLERANCE 1e-4F

const contestant chipmunk_tree_rival = {"chipmunk-tree", 1000000,     TOLERANCE, tree_create,
                                        run_frame,       last_answer, destroy};
/* On larger scenes the tree is the faster. */
const contestant chipmunk_hash_rival = {"chipmunk-hash", 50000,       TOLERANCE, hash_create,
                                        run_frame,       last_answer, destroy};
