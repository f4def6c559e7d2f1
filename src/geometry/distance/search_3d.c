/* The separating axis test for large hulls, by branch and bound over the Gauss map. No gap along a
 * normal is wider than the normal's product with any offset from one hull to the other. So one
 * offset can rule out a whole box of normals, or an arc between two. */
#include "../../core/numbers.h"
#include "pair_3d.h"

enum { MOST_ARC_POINTS = 16 };

/* The search among the normals of a. */
typedef struct gap_search {
    const pair3 *pair;
    gap3 best;
} gap_search;

/* A normal on the arc of an edge, and the offset from the edge to b's lowest corner along it. */
typedef struct arc_point {
    vec3 normal, offset;
} arc_point;

/* A node of a tree of normals, with the offset that gives the gap along the middle of its box. */
typedef struct bounded_node {
    box_node node;
    vec3 offset;
} bounded_node;

/* Between two normals, a product that is positive at one of them can pass both. */
static bool may_widen(const gap_search *search, double bound) {
    return bound > real_min(search->best.width + search->pair->size * TIE_3D, 0);
}

static void search_face(gap_search *search, uint32_t number, vec3 offset) {
    const pair3 *pair = search->pair;
    const hull_face face = pair->a->faces[number];
    if (!may_widen(search, vec3_dot(face.normal, offset))) return;
    const double lowest = vec3_dot(face.normal, pair3_lowest_of_b(pair, face.normal));
    pair3_keep_wider(pair, &search->best, lowest - face.offset * pair->scale_a, face.normal);
}

static arc_point probe_arc(gap_search *search, vec3 start, vec3 normal) {
    const vec3 offset = vec3_sub(pair3_lowest_of_b(search->pair, normal), start);
    pair3_keep_wider(search->pair, &search->best, vec3_dot(normal, offset), normal);
    return (arc_point){normal, offset};
}

/* Probes the normal between two at which their corners are equally low, if it could do better.
 * True if a third corner is lower there, so that both parts of the arc are still open. */
static bool split_arc(gap_search *search, vec3 start, const arc_point *from, const arc_point *to,
                      arc_point *middle) {
    const double tie = search->pair->size * TIE_3D;
    const vec3 run = vec3_sub(to->offset, from->offset);
    const double rise = vec3_dot(from->normal, run), fall = -vec3_dot(to->normal, run);
    if (rise <= tie || fall <= tie) return false;
    const vec3 normal = vec3_unit(vec3_step(vec3_scale(from->normal, fall), to->normal, rise));
    const double bound = real_min(vec3_dot(normal, from->offset), vec3_dot(normal, to->offset));
    if (!may_widen(search, bound)) return false;
    *middle = probe_arc(search, start, normal);
    return vec3_dot(normal, middle->offset) < bound - tie;
}

/* Finds the edges of b whose arcs cross that of an edge of a. */
static void search_edge(gap_search *search, uint32_t number, vec3 offset) {
    const hull *own = search->pair->a;
    const hull_edge edge = own->edges[number];
    const vec3 left = own->faces[edge.left].normal, right = own->faces[edge.right].normal;
    const bool is_sharp = vec3_dot(left, right) < -0.5;
    if (!is_sharp && !may_widen(search, real_max(vec3_dot(left, offset), vec3_dot(right, offset))))
        return;
    const vec3 start = pair3_corner_of_a(search->pair, edge.from);
    arc_point from = probe_arc(search, start, left), ahead[MOST_ARC_POINTS], middle;
    uint32_t count = 0;
    ahead[count++] = probe_arc(search, start, right);
    if (is_sharp) ahead[count++] = probe_arc(search, start, hull_edge_outward(own, edge));
    while (count > 0) {
        if (!split_arc(search, start, &from, &ahead[count - 1], &middle))
            from = ahead[--count];
        else if (count < MOST_ARC_POINTS)
            ahead[count++] = middle;
        else /* The point that this replaces is found again. */
            ahead[count - 1] = middle;
    }
}

typedef void feature_search(gap_search *search, uint32_t number, vec3 offset);

static vec3 offset_along(const pair3 *pair, vec3 direction) {
    return vec3_sub(pair3_lowest_of_b(pair, direction), pair3_highest_of_a(pair, direction));
}

/* Appends the children that may hold a wider gap, the more promising one last. */
static uint32_t open_children(const gap_search *search, const hull_tree *tree, bounded_node parent,
                              bounded_node *children) {
    double bounds[2];
    uint32_t count = 0;
    for (int side = 0; side < 2; side++) {
        const box_node node = box_node_child(parent.node, side);
        const box3 *normals = &tree->boxes[node.number];
        if (!may_widen(search, box3_reach(normals, parent.offset))) continue;
        const vec3 offset = offset_along(search->pair, vec3_add(normals->low, normals->high));
        bounds[count] = box3_reach(normals, offset);
        children[count++] = (bounded_node){node, offset};
    }
    if (count == 2 && bounds[0] > bounds[1]) {
        const bounded_node first = children[0];
        children[0] = children[1];
        children[1] = first;
    }
    return count;
}

static void search_features(gap_search *search, const hull_tree *tree, uint32_t count,
                            feature_search *visit) {
    if (count == 0) return;
    const vec3 offset = offset_along(search->pair, search->best.normal);
    if (!tree->boxes) {
        for (uint32_t i = 0; i < count; i++) visit(search, i, offset);
        return;
    }
    bounded_node waiting[HULL_TREE_DEPTH];
    waiting[0] = (bounded_node){box_node_root(count), offset};
    for (uint32_t depth = 1; depth > 0;) {
        const bounded_node next = waiting[--depth];
        if (!may_widen(search, box3_reach(&tree->boxes[next.node.number], next.offset))) continue;
        if (!box_node_is_leaf(next.node))
            depth += open_children(search, tree, next, waiting + depth);
        else
            for (uint32_t i = next.node.first; i < next.node.end; i++)
                visit(search, tree->items[i], next.offset);
    }
}

/* The same gap, as the other hull of the pair sees it. */
static gap3 reversed_gap(const pair3 *pair, gap3 gap) {
    return (gap3){gap.width, vec3_negate(mat3_apply_inverse(&pair->turn, gap.normal))};
}

static pair3 reversed_pair(const pair3 *pair) {
    const mat3 *turn = &pair->turn;
    return (pair3){.a = pair->b,
                   .b = pair->a,
                   .scale_a = pair->scale_b,
                   .scale_b = pair->scale_a,
                   .turn = {{turn->x.x, turn->y.x, turn->z.x},
                            {turn->x.y, turn->y.y, turn->z.y},
                            {turn->x.z, turn->y.z, turn->z.z}},
                   .shift = vec3_negate(mat3_apply_inverse(turn, pair->shift)),
                   .size = pair->size};
}

/* Only one hull's arcs need searching, and few or short ones are soonest ruled out. */
static gap3 search_from_simpler(const pair3 *pair, const pair3 *reversed) {
    gap_search own = {pair, {-HUGE_VAL, {1, 0, 0}}};
    search_features(&own, &pair->a->face_tree, pair->a->face_count, search_face);
    gap_search other = {reversed, reversed_gap(pair, own.best)};
    search_features(&other, &pair->b->face_tree, pair->b->face_count, search_face);
    if (other.best.width > own.best.width) own.best = reversed_gap(reversed, other.best);
    search_features(&own, &pair->a->edge_tree, pair->a->edge_count, search_edge);
    return own.best;
}

gap3 pair3_search_widest_gap(const pair3 *pair) {
    const pair3 reversed = reversed_pair(pair);
    if (pair->a->arcs <= pair->b->arcs) return search_from_simpler(pair, &reversed);
    return reversed_gap(&reversed, search_from_simpler(&reversed, pair));
}
