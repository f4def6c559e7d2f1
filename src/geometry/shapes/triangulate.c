/* One sweep from left to right both triangulates, after Hertel and Mehlhorn, and looks for
 * crossings, after Shamos and Hoey. Of two points with the same x, the lower counts as left. */
#include "triangulate.h"

#include "../../core/numbers.h"
#include "polygon.h"

static bool same_point2(point2 a, point2 b) {
    return a.x == b.x && a.y == b.y;
}

/* Returns how many vertices are left once repeats are dropped. */
static size_t ring_read(const float *vertices, size_t size, point2 *ring) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        /* The sum gives both zeros one key. */
        const point2 at = {vertices[2 * i] + 0.0F, vertices[2 * i + 1] + 0.0F};
        if (count == 0 || !same_point2(at, ring[count - 1])) ring[count++] = at;
    }
    return count - (count > 1 && same_point2(ring[0], ring[count - 1]));
}

static uint64_t ring_point_key(point2 at) {
    return (uint64_t)float_to_key((float)at.x) << 32 | float_to_key((float)at.y);
}

/* Drops the vertices that a ring runs straight through. Returns zero if it lies on one line. */
static size_t ring_keep_corners(point2 *ring, size_t count) {
    const point2 first = ring[0];
    point2 before = ring[count - 1];
    size_t kept = 0;
    bool turns = false;
    for (size_t i = 0; i < count; i++) {
        const point2 at = ring[i], after = i + 1 < count ? ring[i + 1] : first;
        const bool bends = polygon_turn(before, at, after) != 0;
        if (bends || point2_dot(point2_sub(at, before), point2_sub(after, at)) < 0)
            ring[kept++] = at;
        turns |= bends;
        before = at;
    }
    return turns ? kept : 0;
}

static swath_status mesh_add_ring(triangulation *mesh, uint32_t ring, size_t size,
                                  const float *vertices) {
    const uint32_t first = mesh->edge_count;
    point2 *corners = mesh->corners.data + first;
    const size_t distinct = ring_read(vertices, size, corners);
    if (distinct < 3)
        return FAIL(SWATH_INVALID_ARGUMENT, "ring %u has fewer than 3 distinct vertices", ring);
    const uint32_t count = (uint32_t)ring_keep_corners(corners, distinct);
    if (count == 0) return FAIL(SWATH_INVALID_ARGUMENT, "ring %u has no area", ring);
    for (uint32_t i = 0; i < count; i++) {
        mesh->edges.data[first + i] =
            (ring_edge){.ring = ring, .previous = first + (i ? i : count) - 1};
        mesh->keys.data[first + i] = (keyed){.key = ring_point_key(corners[i]), .value = first + i};
    }
    mesh->windings.data[ring] = 0;
    mesh->edge_count += count;
    return SWATH_OK;
}

/* Gives the corners on one spot one point, which their sorted keys keep as `extra`. */
static void mesh_number_points(triangulation *mesh) {
    keyed *keys = mesh->keys.data;
    ring_edge *edges = mesh->edges.data;
    for (uint32_t i = 0, point = 0; i < mesh->edge_count; i++) {
        point += i && keys[i].key != keys[i - 1].key;
        mesh->points.data[point] = mesh->corners.data[keys[i].value];
        ring_edge *leaving = &edges[keys[i].value];
        keys[i].extra = leaving->left = edges[leaving->previous].right = point;
    }
    for (uint32_t i = 0; i < mesh->edge_count; i++) {
        const uint32_t from = edges[i].left, to = edges[i].right;
        edges[i].runs_right = from < to;
        if (from > to) edges[i].left = to, edges[i].right = from;
    }
}

static int mesh_turn(const triangulation *mesh, uint32_t a, uint32_t b, uint32_t c) {
    if (c == a || c == b) return 0;
    return polygon_turn(mesh->points.data[a], mesh->points.data[b], mesh->points.data[c]);
}

static uint32_t chain_add_link(triangulation *mesh, uint32_t point, uint32_t down, uint32_t up) {
    chain_link *links = mesh->links.data;
    const uint32_t link = mesh->link_count++;
    ASSERT(link < 4 * mesh->edge_count);
    links[link] = (chain_link){point, down, up};
    if (down != NO_LINK) links[down].up = link;
    if (up != NO_LINK) links[up].down = link;
    return link;
}

/* Adds the triangle between a point and two links, if the point sees them from the right. */
static bool chain_clip(triangulation *mesh, uint32_t point, uint32_t lower, uint32_t upper) {
    if (lower == NO_LINK || upper == NO_LINK) return false;
    const uint32_t triangle[] = {mesh->links.data[upper].point, mesh->links.data[lower].point,
                                 point};
    if (mesh_turn(mesh, triangle[0], triangle[1], point) <= 0) return false;
    ASSERT(mesh->triangle_count < 2 * (size_t)mesh->edge_count);
    memcpy(mesh->triangles.data + 3 * mesh->triangle_count++, triangle, sizeof triangle);
    return true;
}

static void chain_extend_top(triangulation *mesh, sweep_chain *chain, uint32_t point) {
    const chain_link *links = mesh->links.data;
    uint32_t end = chain->top;
    while (chain_clip(mesh, point, links[end].down, end)) end = links[end].down;
    chain->top = chain->rightmost = chain_add_link(mesh, point, end, NO_LINK);
}

static void chain_extend_bottom(triangulation *mesh, sweep_chain *chain, uint32_t point) {
    const chain_link *links = mesh->links.data;
    uint32_t end = chain->bottom;
    while (chain_clip(mesh, point, end, links[end].up)) end = links[end].up;
    chain->bottom = chain->rightmost = chain_add_link(mesh, point, NO_LINK, end);
}

/* Cuts at the rightmost link, which any point to come can see. Returns the upper part. */
static sweep_chain chain_split(triangulation *mesh, sweep_chain *chain) {
    const chain_link cut = mesh->links.data[chain->rightmost];
    const uint32_t copy = chain_add_link(mesh, cut.point, NO_LINK, cut.up);
    const sweep_chain upper = {copy, cut.up == NO_LINK ? copy : chain->top, copy};
    chain->top = chain->rightmost;
    mesh->links.data[chain->top].up = NO_LINK;
    return upper;
}

/* The lower chain ends at the point where the upper starts. */
static void chain_join(triangulation *mesh, sweep_chain *lower, sweep_chain upper) {
    chain_link *links = mesh->links.data;
    const uint32_t second = links[upper.bottom].up;
    links[lower->top].up = second;
    links[second].down = lower->top;
    lower->top = upper.top;
}

/* Positive if the point is above the edge's line. */
static int mesh_side(const triangulation *mesh, const ring_edge *edge, uint32_t point) {
    return mesh_turn(mesh, edge->left, edge->right, point);
}

/* How many of some edges, listed from the lowest, are below a point. */
static uint32_t mesh_count_below(const triangulation *mesh, const uint32_t *edges, uint32_t count,
                                 uint32_t point) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (mesh_side(mesh, &mesh->edges.data[edges[middle]], point) > 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static const ring_edge *mesh_active_edge(const triangulation *mesh, uint32_t place) {
    return &mesh->edges.data[mesh->active.data[place]];
}

static swath_status mesh_refuse(const triangulation *mesh, const ring_edge *a, const char *verb,
                                const ring_edge *b) {
    if (a->ring < b->ring) {
        const ring_edge *earlier = a;
        a = b, b = earlier;
    }
    const point2 from = mesh->points.data[a->left], to = mesh->points.data[a->right];
    if (a->ring == b->ring)
        return FAIL(SWATH_INVALID_ARGUMENT, "ring %u %s itself, between (%g, %g) and (%g, %g)",
                    a->ring, verb, from.x, from.y, to.x, to.y);
    return FAIL(SWATH_INVALID_ARGUMENT, "ring %u %s ring %u, between (%g, %g) and (%g, %g)",
                a->ring, verb, b->ring, from.x, from.y, to.x, to.y);
}

/* Checks an active edge against the one below. Edges that only touch are judged at that point. */
static swath_status mesh_check_crossing(const triangulation *mesh, uint32_t place) {
    if (place == 0 || place >= mesh->active_count) return SWATH_OK;
    const ring_edge *a = mesh_active_edge(mesh, place - 1), *b = mesh_active_edge(mesh, place);
    if (mesh_side(mesh, a, b->left) * mesh_side(mesh, a, b->right) < 0 &&
        mesh_side(mesh, b, a->left) * mesh_side(mesh, b, a->right) < 0)
        return mesh_refuse(mesh, a, "crosses", b);
    return SWATH_OK;
}

static swath_status mesh_add_starting(triangulation *mesh, uint32_t number) {
    const ring_edge *edges = mesh->edges.data, *edge = &edges[number];
    uint32_t *starting = mesh->starting.data;
    const uint32_t count = mesh->starting_count++;
    const uint32_t place = mesh_count_below(mesh, starting, count, edge->right);
    if (place < count && mesh_side(mesh, &edges[starting[place]], edge->right) == 0)
        return mesh_refuse(mesh, edge, "runs along", &edges[starting[place]]);
    memmove(starting + place + 1, starting + place, (count - place) * sizeof *starting);
    starting[place] = number;
    return SWATH_OK;
}

/* Where the sweep stops. */
typedef struct sweep_stop {
    uint32_t point;
    uint32_t first_key, end_key; /* The corners that are there. */
    uint32_t low, high;          /* The active edges that reach it. */
} sweep_stop;

static sweep_stop mesh_find_stop(const triangulation *mesh, uint32_t key) {
    sweep_stop at = {.point = mesh->keys.data[key].extra, .first_key = key, .end_key = key + 1};
    while (at.end_key < mesh->edge_count && mesh->keys.data[at.end_key].extra == at.point)
        at.end_key++;
    at.low = at.high = mesh_count_below(mesh, mesh->active.data, mesh->active_count, at.point);
    while (at.high < mesh->active_count &&
           mesh_side(mesh, mesh_active_edge(mesh, at.high), at.point) == 0)
        at.high++;
    return at;
}

/* An edge that passes through the point ends there and starts again. */
static swath_status mesh_list_starting(triangulation *mesh, const sweep_stop *at) {
    const ring_edge *edges = mesh->edges.data;
    mesh->starting_count = 0;
    for (uint32_t place = at->low; place < at->high; place++) {
        const ring_edge *edge = mesh_active_edge(mesh, place);
        if (edge->right == at->point) continue;
        if (mesh->starting_count)
            return mesh_refuse(mesh, edge, "crosses", &edges[mesh->starting.data[0]]);
        TRY(mesh_add_starting(mesh, mesh->active.data[place]));
    }
    for (uint32_t key = at->first_key; key < at->end_key; key++) {
        const uint32_t leaving = mesh->keys.data[key].value, arriving = edges[leaving].previous;
        if (edges[leaving].left == at->point) TRY(mesh_add_starting(mesh, leaving));
        if (edges[arriving].left == at->point) TRY(mesh_add_starting(mesh, arriving));
    }
    return SWATH_OK;
}

static swath_status mesh_refuse_hole(uint32_t ring, const ring_edge *below) {
    if (below && below->ring)
        return FAIL(SWATH_INVALID_ARGUMENT, "ring %u is a hole inside ring %u, or crosses it", ring,
                    below->ring);
    return FAIL(SWATH_INVALID_ARGUMENT, "ring %u is a hole outside ring 0, or crosses it", ring);
}

/* An edge is on the wrong side of the polygon: blames another ring at the point, if one is. */
static swath_status mesh_refuse_stop(const triangulation *mesh, const sweep_stop *at,
                                     const ring_edge *edge) {
    const ring_edge *other = edge;
    for (uint32_t i = 0; i < mesh->starting_count; i++) {
        const ring_edge *starting = &mesh->edges.data[mesh->starting.data[i]];
        if (starting->ring != edge->ring) other = starting;
    }
    for (uint32_t place = at->low; place < at->high; place++)
        if (mesh_active_edge(mesh, place)->ring != edge->ring)
            other = mesh_active_edge(mesh, place);
    return mesh_refuse(mesh, edge, "crosses", other);
}

/* Floors and ceilings must alternate. That finds stray holes, and rings that cross at a vertex. */
static swath_status mesh_check_sides(triangulation *mesh, const sweep_stop *at) {
    const ring_edge *below = at->low ? mesh_active_edge(mesh, at->low - 1) : NULL;
    for (uint32_t i = 0; i < mesh->starting_count; i++) {
        ring_edge *edge = &mesh->edges.data[mesh->starting.data[i]];
        int8_t *winding = &mesh->windings.data[edge->ring];
        /* The first edge that is met of a ring has the ring's inside above it. */
        const bool is_first = *winding == 0;
        if (is_first) *winding = edge->runs_right == (edge->ring == 0) ? 1 : -1;
        edge->is_floor = edge->runs_right == (*winding > 0);
        if (edge->is_floor == (below && below->is_floor))
            return is_first && edge->ring ? mesh_refuse_hole(edge->ring, below)
                                          : mesh_refuse_stop(mesh, at, edge);
        below = edge;
    }
    return SWATH_OK;
}

/* NULL unless the active edge is a floor. */
static sweep_chain *mesh_chain_at(const triangulation *mesh, uint32_t place) {
    if (!mesh_active_edge(mesh, place)->is_floor) return NULL;
    return &mesh->chains.data[mesh->active.data[place]];
}

/* Takes the point into the chains that reach it. Returns the one that goes on above it, if any. */
static sweep_chain mesh_reach_point(triangulation *mesh, const sweep_stop *at, sweep_chain *below) {
    sweep_chain above = {NO_LINK, NO_LINK, NO_LINK};
    if (below && at->low == at->high) {
        above = chain_split(mesh, below);
        chain_extend_bottom(mesh, &above, at->point);
    }
    if (below) chain_extend_top(mesh, below, at->point);
    for (uint32_t place = at->low; place < at->high; place++) {
        sweep_chain *chain = mesh_chain_at(mesh, place);
        if (!chain) continue;
        chain_extend_bottom(mesh, chain, at->point);
        if (place + 1 == at->high) above = *chain;
    }
    return above;
}

static void mesh_advance_chains(triangulation *mesh, const sweep_stop *at) {
    sweep_chain *below = at->low ? mesh_chain_at(mesh, at->low - 1) : NULL;
    const sweep_chain above = mesh_reach_point(mesh, at, below);
    if (below && mesh->starting_count == 0) chain_join(mesh, below, above);
    for (uint32_t i = 0; i < mesh->starting_count; i++) {
        const uint32_t edge = mesh->starting.data[i];
        if (!mesh->edges.data[edge].is_floor) continue;
        if (i + 1 == mesh->starting_count) {
            mesh->chains.data[edge] = above;
        } else {
            const uint32_t link = chain_add_link(mesh, at->point, NO_LINK, NO_LINK);
            mesh->chains.data[edge] = (sweep_chain){link, link, link};
        }
    }
}

static swath_status mesh_replace_active(triangulation *mesh, const sweep_stop *at) {
    uint32_t *active = mesh->active.data;
    const uint32_t end = at->low + mesh->starting_count, rest = mesh->active_count - at->high;
    if (end != at->high) memmove(active + end, active + at->high, rest * sizeof *active);
    memcpy(active + at->low, mesh->starting.data, mesh->starting_count * sizeof *active);
    mesh->active_count = end + rest;
    TRY(mesh_check_crossing(mesh, at->low));
    return mesh_check_crossing(mesh, end);
}

static swath_status mesh_reserve(heap *memory, triangulation *mesh, size_t rings, size_t total) {
    TRY(ARRAY_RESERVE(memory, &mesh->points, total));
    /* A plane graph has fewer than twice as many faces as points. */
    TRY(ARRAY_RESERVE(memory, &mesh->triangles, 6 * total));
    TRY(ARRAY_RESERVE(memory, &mesh->keys, total));
    TRY(ARRAY_RESERVE(memory, &mesh->corners, total));
    TRY(ARRAY_RESERVE(memory, &mesh->edges, total));
    TRY(ARRAY_RESERVE(memory, &mesh->chains, total));
    /* A link for each corner, one more if it touches an edge, and two for a split. */
    TRY(ARRAY_RESERVE(memory, &mesh->links, 4 * total));
    TRY(ARRAY_RESERVE(memory, &mesh->windings, rings));
    TRY(ARRAY_RESERVE(memory, &mesh->active, total));
    return ARRAY_RESERVE(memory, &mesh->starting, total);
}

swath_status triangulate(heap *memory, triangulation *mesh, size_t ring_count,
                         const size_t *ring_sizes, size_t total, const float *vertices) {
    TRY(mesh_reserve(memory, mesh, ring_count, total));
    mesh->triangle_count = mesh->edge_count = mesh->link_count = mesh->active_count = 0;
    for (uint32_t ring = 0; ring < ring_count; vertices += 2 * ring_sizes[ring++])
        TRY(mesh_add_ring(mesh, ring, ring_sizes[ring], vertices));
    TRY(radix_sort(memory, &(thread_pool){.threads = 1}, mesh->keys.data, mesh->edge_count,
                   &mesh->sort_scratch));
    mesh_number_points(mesh);
    for (uint32_t key = 0; key < mesh->edge_count;) {
        const sweep_stop at = mesh_find_stop(mesh, key);
        TRY(mesh_list_starting(mesh, &at));
        TRY(mesh_check_sides(mesh, &at));
        mesh_advance_chains(mesh, &at);
        TRY(mesh_replace_active(mesh, &at));
        key = at.end_key;
    }
    return SWATH_OK;
}
