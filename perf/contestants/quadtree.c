/* A quadtree at its best: flat arrays, each body in the one leaf that holds its centre, node bounds
 * fitted to the bodies, and the tree walked against itself instead of queried body by body. The
 * movers' tree is rebuilt each frame, and the statics' tree is kept. */
#include "contestants/baseline.h"

#include <stdlib.h>

enum { LEAF_SIZE = 24, MAX_DEPTH = 40 };

typedef struct node {
    box bounds;
    uint32_t first, end; /* items */
    uint32_t first_child, end_child;
} node;

typedef struct spot {
    float at[2];
    uint32_t item;
} spot;

typedef struct tree {
    const item *source;
    item *items; /* in leaf order */
    spot *spots;
    node *nodes;
    uint32_t node_count;
    size_t node_capacity;
} tree;

typedef struct quadtree {
    baseline base;
    tree moving, still;
} quadtree;

/* Moves the spots below `middle` to the front, without a branch, and returns where they end. */
static uint32_t split(spot *spots, uint32_t first, uint32_t end, int axis, float middle) {
    for (uint32_t i = first; i < end; i++) {
        spot s = spots[i];
        bool below = spots[i].at[axis] < middle;
        spots[i] = spots[first];
        spots[first] = s;
        first += below;
    }
    return first;
}

static void fill_leaf(tree *t, node *leaf) {
    for (uint32_t i = leaf->first; i < leaf->end; i++) t->items[i] = t->source[t->spots[i].item];
    leaf->bounds = bounds_of(t->items + leaf->first, leaf->end - leaf->first);
}

/* Completes a node whose square has this centre and half width. */
static void grow(tree *t, uint32_t at, vec centre, float half, int depth) {
    node n = t->nodes[at];
    if (n.end - n.first <= LEAF_SIZE || depth == MAX_DEPTH) {
        fill_leaf(t, &t->nodes[at]);
        return;
    }
    uint32_t middle = split(t->spots, n.first, n.end, 1, centre.y);
    const uint32_t cuts[] = {n.first, split(t->spots, n.first, middle, 0, centre.x), middle,
                             split(t->spots, middle, n.end, 0, centre.x), n.end};
    t->nodes = reserve(t->nodes, &t->node_capacity, t->node_count + 4, sizeof *t->nodes);
    n.first_child = n.end_child = t->node_count;
    for (int q = 0; q < 4; q++)
        if (cuts[q] < cuts[q + 1])
            t->nodes[t->node_count++] = (node){.first = cuts[q], .end = cuts[q + 1]};
    n.bounds = (box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    half /= 2;
    for (int q = 0; q < 4; q++) {
        if (cuts[q] == cuts[q + 1]) continue;
        vec inner = {centre.x + (q & 1 ? half : -half), centre.y + (q & 2 ? half : -half)};
        grow(t, n.end_child, inner, half, depth + 1);
        n.bounds = box_around(n.bounds, t->nodes[n.end_child++].bounds);
    }
    t->nodes[at] = n;
}

static void build(tree *t, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        t->spots[i] = (spot){{t->source[i].centre.x, t->source[i].centre.y}, i};
    box all = bounds_of(t->source, count);
    t->nodes = reserve(t->nodes, &t->node_capacity, 1, sizeof *t->nodes);
    t->nodes[0] = (node){.end = count};
    t->node_count = 1;
    grow(t, 0, (vec){(all.low.x + all.high.x) / 2, (all.low.y + all.high.y) / 2},
         greater(all.high.x - all.low.x, all.high.y - all.low.y) / 2, 0);
}

static bool is_leaf(const node *n) {
    return n->first_child == n->end_child;
}

static float girth(const node *n) {
    return n->bounds.high.x - n->bounds.low.x + n->bounds.high.y - n->bounds.low.y;
}

/* Opens the larger node, until both are leaves. */
static void collide_nodes(baseline *base, const tree *ta, const node *a, const tree *tb,
                          const node *b) {
    if (!boxes_meet(&a->bounds, &b->bounds)) return;
    if (!is_leaf(a) && (is_leaf(b) || girth(a) > girth(b))) {
        for (uint32_t child = a->first_child; child < a->end_child; child++)
            collide_nodes(base, ta, &ta->nodes[child], tb, b);
    } else if (!is_leaf(b)) {
        for (uint32_t child = b->first_child; child < b->end_child; child++)
            collide_nodes(base, ta, a, tb, &tb->nodes[child]);
    } else {
        for (const item *it = ta->items + a->first; it < ta->items + a->end; it++)
            if (boxes_meet(&it->bounds, &b->bounds))
                collide_with_run(base, it, tb->items + b->first, tb->items + b->end);
    }
}

static void collide_within(baseline *base, const tree *t, const node *n) {
    if (is_leaf(n))
        for (const item *it = t->items + n->first; it < t->items + n->end; it++)
            collide_with_run(base, it, it + 1, t->items + n->end);
    for (uint32_t child = n->first_child; child < n->end_child; child++) {
        collide_within(base, t, &t->nodes[child]);
        for (uint32_t other = n->first_child; other < child; other++)
            collide_nodes(base, t, &t->nodes[child], t, &t->nodes[other]);
    }
}

static void quadtree_frame(void *state, const playback *p) {
    quadtree *q = state;
    begin_frame(&q->base, p);
    build(&q->moving, q->base.mover_count);
    collide_within(&q->base, &q->moving, q->moving.nodes);
    collide_nodes(&q->base, &q->moving, q->moving.nodes, &q->still, q->still.nodes);
}

static tree tree_create(const item *source, uint32_t count) {
    return (tree){.source = source,
                  .items = allocate(count, sizeof(item)),
                  .spots = allocate(count, sizeof(spot))};
}

static void tree_destroy(tree *t) {
    free(t->items);
    free(t->spots);
    free(t->nodes);
}

static void *quadtree_create(const scene *s) {
    quadtree *q = allocate(1, sizeof *q);
    q->base = baseline_create(s);
    q->moving = tree_create(q->base.movers, q->base.mover_count);
    q->still = tree_create(q->base.statics, q->base.static_count);
    build(&q->still, q->base.static_count);
    return q;
}

static void quadtree_destroy(void *state) {
    quadtree *q = state;
    baseline_destroy(&q->base);
    tree_destroy(&q->moving);
    tree_destroy(&q->still);
    free(q);
}

const contestant IN_THIS_BUILD(quadtree) = {
    "quadtree", 1000000, 0, quadtree_create, quadtree_frame, baseline_answer, quadtree_destroy};
