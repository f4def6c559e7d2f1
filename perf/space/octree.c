/* An octree in flat arrays, rebuilt each frame, with bounds fitted to its bodies, and walked
 * against itself. A node is not cut across a short side, so flat and tall worlds suit it too. */
#include "space/detector.h"

#include "common/support.h"
#include "contestants/build_name.h"
#include "space/narrow.h"

#include <stdlib.h>
#include <string.h>

enum { LEAF_SIZE = 32, OCTANTS = 8 };

typedef struct entry {
    solid_box bounds;
    uint32_t body;
} entry;

typedef struct node {
    solid_box bounds;
    uint32_t first, count; /* its children, or for a leaf its entries */
    bool is_leaf;
} node;

typedef struct octree {
    const solid_scene *scene;
    bool wants_contacts;
    touch_list *out;
    entry *entries[2]; /* each level sorts from one into the other */
    /* The leaves' entries, in columns. */
    float *low[3], *high[3];
    uint32_t *bodies;
    node *nodes;
    uint32_t node_count;
    placed *placed;
    hull_columns hulls[HULL_OUTLINES];
} octree;

static const solid_box nothing = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static void include(solid_box *whole, const solid_box *part) {
    for (int axis = 0; axis < 3; axis++) {
        whole->low[axis] = lesser(whole->low[axis], part->low[axis]);
        whole->high[axis] = greater(whole->high[axis], part->high[axis]);
    }
}

static bool overlap(const solid_box *a, const solid_box *b) {
    int all = 1;
    for (int i = 0; i < 3; i++) all &= (a->low[i] <= b->high[i]) & (b->low[i] <= a->high[i]);
    return all;
}

static uint32_t octant_of(const entry *e, const float cuts[3]) {
    uint32_t octant = 0;
    for (int axis = 0; axis < 3; axis++)
        octant |= (uint32_t)(e->bounds.low[axis] + e->bounds.high[axis] > cuts[axis]) << axis;
    return octant;
}

/* Twice the coordinate of each cut. */
static void choose_cuts(const solid_box *b, float cuts[3]) {
    float longest = 0;
    for (int i = 0; i < 3; i++) longest = greater(longest, b->high[i] - b->low[i]);
    for (int i = 0; i < 3; i++)
        cuts[i] = b->high[i] - b->low[i] > 0.7F * longest ? b->low[i] + b->high[i] : FLT_MAX;
}

static void fill_leaf(octree *t, node *n, const entry *entries) {
    n->is_leaf = true;
    for (uint32_t i = n->first; i < n->first + n->count; i++) {
        t->bodies[i] = entries[i].body;
        for (int axis = 0; axis < 3; axis++) {
            t->low[axis][i] = entries[i].bounds.low[axis];
            t->high[axis][i] = entries[i].bounds.high[axis];
        }
    }
}

/* Sorts a node's entries into children. Fails if they would all go to one. */
static bool split(octree *t, node *n, const entry *from, entry *to) {
    float cuts[3];
    choose_cuts(&n->bounds, cuts);
    uint32_t counts[OCTANTS] = {0}, next = n->first, end = n->first + n->count;
    for (uint32_t i = next; i < end; i++) counts[octant_of(&from[i], cuts)]++;
    if (counts[octant_of(&from[next], cuts)] == n->count) return false;
    node children[OCTANTS];
    for (int octant = 0; octant < OCTANTS; next += counts[octant++])
        children[octant] = (node){.bounds = nothing, .first = next};
    for (uint32_t i = n->first; i < end; i++) {
        node *child = &children[octant_of(&from[i], cuts)];
        to[child->first + child->count++] = from[i];
        include(&child->bounds, &from[i].bounds);
    }
    n->first = t->node_count;
    for (int octant = 0; octant < OCTANTS; octant++)
        if (counts[octant]) t->nodes[t->node_count++] = children[octant];
    n->count = t->node_count - n->first;
    return true;
}

static void build(octree *t, node *n, int side) {
    if (n->count > LEAF_SIZE && split(t, n, t->entries[side], t->entries[!side]))
        for (uint32_t i = 0; i < n->count; i++) build(t, &t->nodes[n->first + i], !side);
    else
        fill_leaf(t, n, t->entries[side]);
}

static void collide(const octree *t, uint32_t a, uint32_t b) {
    const solid_scene *s = t->scene;
    if (!t->wants_contacts) {
        touch_list_add(t->out, a, b);
        return;
    }
    const placed *p = &t->placed[a], *q = &t->placed[b];
    way_out way;
    if (s->form == FORM_SPHERE)
        way = collide_spheres(vec3_minus(q->centre, p->centre), p->half[0] + q->half[0]);
    else if (s->form == FORM_BOX)
        way = collide_boxes(p, q, s->spins);
    else
        way = collide_hulls(p, q, s->hulls, t->hulls);
    if (way.depth < 0) return;
    *touch_list_add(t->out, a, b) =
        (touch){a, b, {way.normal.x, way.normal.y, way.normal.z}, way.depth};
}

/* Bit i: the box overlaps entry `first + i`. The columns are padded, so that this vectorises. */
static uint32_t scan(const octree *t, const solid_box *b, size_t first, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < LEAF_SIZE; i++) {
        uint32_t all = i < count;
        for (int axis = 0; axis < 3; axis++)
            all &= (uint32_t)(t->low[axis][first + i] <= b->high[axis]) &
                   (uint32_t)(b->low[axis] <= t->high[axis][first + i]);
        found |= all << i;
    }
    return found;
}

static uint32_t take_lowest_bit(uint32_t *bits) {
    uint32_t lowest = *bits & (0 - *bits), pattern = 0;
    *bits ^= lowest;
    float power = (float)lowest;
    memcpy(&pattern, &power, sizeof pattern);
    return (pattern >> 23) - 127;
}

static void pair_entry(const octree *t, uint32_t at, uint32_t first, uint32_t end) {
    solid_box b = {{t->low[0][at], t->low[1][at], t->low[2][at]},
                   {t->high[0][at], t->high[1][at], t->high[2][at]}};
    for (; first < end; first += LEAF_SIZE)
        for (uint32_t found = scan(t, &b, first, end - first); found;)
            collide(t, t->bodies[at], t->bodies[first + take_lowest_bit(&found)]);
}

static void pair_leaves(const octree *t, const node *a, const node *b) {
    uint32_t end = a->first + a->count;
    for (uint32_t first = a->first; first < end; first += LEAF_SIZE)
        for (uint32_t near = scan(t, &b->bounds, first, end - first); near;)
            pair_entry(t, first + take_lowest_bit(&near), b->first, b->first + b->count);
}

static float girth(const solid_box *b) {
    return b->high[0] - b->low[0] + b->high[1] - b->low[1] + b->high[2] - b->low[2];
}

static void pair_nodes(const octree *t, const node *a, const node *b) {
    if (a->is_leaf && b->is_leaf) {
        pair_leaves(t, a, b);
        return;
    }
    bool opens_a = b->is_leaf || (!a->is_leaf && girth(&a->bounds) > girth(&b->bounds));
    const node *parent = opens_a ? a : b, *other = opens_a ? b : a;
    for (uint32_t i = parent->first; i < parent->first + parent->count; i++)
        if (overlap(&t->nodes[i].bounds, &other->bounds)) pair_nodes(t, &t->nodes[i], other);
}

static void pair_within(const octree *t, const node *n) {
    uint32_t end = n->first + n->count;
    for (uint32_t i = n->first; i < end; i++) {
        if (n->is_leaf) {
            pair_entry(t, i, i + 1, end);
            continue;
        }
        pair_within(t, &t->nodes[i]);
        for (uint32_t j = n->first; j < i; j++)
            if (overlap(&t->nodes[i].bounds, &t->nodes[j].bounds))
                pair_nodes(t, &t->nodes[i], &t->nodes[j]);
    }
}

static solid_box hull_bounds(const hull_columns *h, const placed *p) {
    solid_box box = nothing;
    for (int i = 0; i < HULL_CORNERS; i++) {
        vec3 v = vec3_plus(from_basis(&p->basis, corner_of(h, i)), p->centre);
        include(&box, &(solid_box){{v.x, v.y, v.z}, {v.x, v.y, v.z}});
    }
    return box;
}

static solid_box place_body(octree *t, uint32_t body) {
    const solid_scene *s = t->scene;
    placed *p = &t->placed[body];
    vec3 c = p->centre = vec3_of(s->poses[body].position), reach = vec3_of(p->half);
    if (s->spins) {
        p->basis = basis_of(s->poses[body].rotation);
        if (s->form == FORM_HULL) return hull_bounds(&t->hulls[p->outline], p);
        reach = (vec3){box_reach(p, (vec3){1, 0, 0}), box_reach(p, (vec3){0, 1, 0}),
                       box_reach(p, (vec3){0, 0, 1})};
    }
    return (solid_box){{c.x - reach.x, c.y - reach.y, c.z - reach.z},
                       {c.x + reach.x, c.y + reach.y, c.z + reach.z}};
}

static void run_frame(void *state, const solid_scene *s, touch_list *out) {
    octree *t = state;
    t->out = out;
    t->node_count = 1;
    t->nodes[0] = (node){.bounds = nothing, .count = s->count};
    for (uint32_t i = 0; i < s->count; i++) {
        t->entries[0][i] = (entry){t->wants_contacts ? place_body(t, i) : s->bounds[i], i};
        include(&t->nodes->bounds, &t->entries[0][i].bounds);
    }
    build(t, t->nodes, 0);
    pair_within(t, t->nodes);
}

static void *create_for_pairs(const solid_scene *s, uint32_t threads) {
    (void)threads;
    octree *t = allocate(1, sizeof *t);
    t->scene = s;
    for (int side = 0; side < 2; side++) t->entries[side] = allocate(s->count, sizeof(entry));
    for (int axis = 0; axis < 3; axis++) {
        t->low[axis] = allocate(s->count + LEAF_SIZE, sizeof(float));
        t->high[axis] = allocate(s->count + LEAF_SIZE, sizeof(float));
    }
    t->bodies = allocate(s->count, sizeof *t->bodies);
    t->nodes = allocate(s->count, 2 * sizeof *t->nodes);
    return t;
}

static void copy_hull(hull_columns *to, const hull *from) {
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < HULL_CORNERS; i++) to->corners[axis][i] = from->corners[i][axis];
        for (int i = 0; i < HULL_FACES; i++) to->normals[axis][i] = from->normals[i][axis];
    }
    memcpy(to->offsets, from->offsets, sizeof to->offsets);
}

static void *create_for_contacts(const solid_scene *s, uint32_t threads) {
    octree *t = create_for_pairs(s, threads);
    t->wants_contacts = true;
    t->placed = allocate(s->count, sizeof *t->placed);
    for (uint32_t i = 0; i < s->count; i++) {
        t->placed[i].basis = basis_of(s->poses[i].rotation);
        t->placed[i].outline = s->bodies[i].outline;
        memcpy(t->placed[i].half, s->bodies[i].half, sizeof t->placed->half);
    }
    for (int i = 0; i < HULL_OUTLINES; i++) copy_hull(&t->hulls[i], &s->hulls[i]);
    return t;
}

static void destroy(void *state) {
    octree *t = state;
    for (int side = 0; side < 2; side++) free(t->entries[side]);
    for (int axis = 0; axis < 3; axis++) {
        free(t->low[axis]);
        free(t->high[axis]);
    }
    free(t->bodies);
    free(t->nodes);
    free(t->placed);
    free(t);
}

const octree_build IN_THIS_BUILD(octree) = {
    .contacts = {"octree", 0, create_for_contacts, run_frame, NULL, NULL, destroy},
    .pairs = {"octree", 0, create_for_pairs, run_frame, NULL, NULL, destroy}};
