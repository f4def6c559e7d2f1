/* Each pair of pieces forbids a convex set of moves, an obstacle. The shortest move that none
 * forbids is the nearest point of an obstacle's rim, or a point where two rims cross. An obstacle's
 * rim is worked out only once it has forbidden the shortest move so far. */
#include "penetration.h"

#include "array.h"

#include <string.h>

static const vec2 origin = {0, 0};

typedef struct obstacle {
    const convex *a, *b;
} obstacle;

/* A segment, or an arc of the search's radius that runs counter-clockwise. */
typedef struct curve {
    vec2 from, to, centre;
    bool is_arc;
} curve;

typedef struct search {
    const figure *a, *b;
    double radius, slack;
    double limit; /* Longer moves are left out. */
    vec2 *room;
    obstacle *obstacles; /* The first `traced_count` have their rims in `curves`. */
    size_t traced_count;
    curve *curves;
    vec2 *moves; /* Yet to be tried. */
    size_t obstacle_count, obstacle_capacity, curve_count, curve_capacity, move_count,
        move_capacity;
    bool is_out_of_memory;
} search;

static void add_move(search *s, vec2 move) {
    if (!(vec2_length(move) <= s->limit)) return;
    vec2 *moves = array_grow(s->moves, &s->move_capacity, s->move_count + 1, sizeof *moves);
    if (moves)
        (s->moves = moves)[s->move_count++] = move;
    else
        s->is_out_of_memory = true;
}

/* For a point on the curve's line or circle. */
static bool is_on_curve(const search *s, const curve *c, vec2 point) {
    const vec2 chord = vec2_sub(c->to, c->from), offset = vec2_sub(point, c->from);
    const double slack = s->slack * vec2_length(chord), along = vec2_dot(chord, offset);
    return along >= -slack && along <= vec2_dot(chord, chord) + slack &&
           (!c->is_arc || vec2_cross(chord, offset) <= slack);
}

static void add_if_on_both(search *s, const curve *c, const curve *d, vec2 point) {
    if (is_on_curve(s, c, point) && is_on_curve(s, d, point)) add_move(s, point);
}

/* Two circles of one radius cross on the line midway between them. */
static void add_crossings(search *s, const curve *c, const curve *d) {
    const curve *first = c->is_arc ? d : c, *second = c->is_arc ? c : d;
    vec2 start = first->from, run = vec2_sub(first->to, first->from);
    if (first->is_arc) {
        const vec2 between = vec2_sub(second->centre, first->centre);
        start = vec2_step(first->centre, between, 0.5);
        run = (vec2){-between.y, between.x};
    }
    if (!second->is_arc) {
        const vec2 other = vec2_sub(second->to, second->from);
        const double turn = vec2_cross(run, other);
        if (turn != 0)
            add_if_on_both(
                s, c, d,
                vec2_step(start, run, vec2_cross(vec2_sub(second->from, start), other) / turn));
        return;
    }
    const double length = vec2_length(run);
    if (length == 0) return;
    const vec2 offset = vec2_sub(second->centre, start);
    const double along = vec2_dot(run, offset) / length, aside = vec2_cross(run, offset) / length,
                 square = s->radius * s->radius - aside * aside;
    for (int side = -1; square >= 0 && side <= 1; side += 2)
        add_if_on_both(s, c, d, vec2_step(start, run, (along + side * sqrt(square)) / length));
}

static vec2 nearest_on_curve(const search *s, const curve *c) {
    if (!c->is_arc) return nearest_on_segment(c->from, c->to, origin);
    const double distance = vec2_length(c->centre);
    const vec2 nearest =
        distance > 0 ? vec2_step(c->centre, c->centre, -s->radius / distance) : c->from;
    if (is_on_curve(s, c, nearest)) return nearest;
    return vec2_length(c->from) < vec2_length(c->to) ? c->from : c->to;
}

/* The first `earlier` curves are those of other obstacles. */
static void add_curve(search *s, curve c, size_t earlier) {
    const vec2 nearest = nearest_on_curve(s, &c);
    if (vec2_length(nearest) > s->limit) return;
    add_move(s, nearest);
    for (size_t i = 0; i < earlier; i++) add_crossings(s, &c, &s->curves[i]);
    curve *curves = array_grow(s->curves, &s->curve_capacity, s->curve_count + 1, sizeof *curves);
    if (curves)
        (s->curves = curves)[s->curve_count++] = c;
    else
        s->is_out_of_memory = true;
}

static vec2 outward_offset(const search *s, const convex *core, size_t edge) {
    const vec2 run = vec2_sub(convex_corner(core, edge + 1), convex_corner(core, edge));
    const double length = vec2_length(run);
    return length > 0 ? vec2_step(origin, (vec2){run.y, -run.x}, s->radius / length) : origin;
}

static bool forbids(const search *s, const convex *core, vec2 move) {
    return convex_distance(core, move) < s->radius - s->slack;
}

static void trace_obstacle(search *s, size_t number) {
    const obstacle traced = s->obstacles[number];
    s->obstacles[number] = s->obstacles[s->traced_count];
    s->obstacles[s->traced_count++] = traced;
    const convex core = convex_difference(traced.a, traced.b, s->room);
    size_t kept = 0;
    for (size_t i = 0; i < s->move_count; i++)
        if (!forbids(s, &core, s->moves[i])) s->moves[kept++] = s->moves[i];
    s->move_count = kept;

    const size_t earlier = s->curve_count;
    for (size_t i = 0; i < core.count; i++) {
        const vec2 offset = outward_offset(s, &core, i), corner = convex_corner(&core, i + 1),
                   end = vec2_step(corner, offset, 1),
                   next = vec2_step(corner, outward_offset(s, &core, i + 1), 1);
        add_curve(s, (curve){.from = vec2_step(core.corners[i], offset, 1), .to = end}, earlier);
        if (vec2_length(vec2_sub(next, end)) > s->slack)
            add_curve(s, (curve){end, next, corner, true}, earlier);
    }
}

/* One that is traced already, or else the one that the move lies deepest in. SIZE_MAX if none. */
static size_t find_obstacle(const search *s, vec2 move) {
    size_t found = SIZE_MAX;
    double least = s->radius - s->slack;
    for (size_t i = 0; i < s->obstacle_count; i++) {
        const obstacle *next = &s->obstacles[i];
        if (!bounds_are_near(next->a, next->b, move, s->radius)) continue;
        const convex core = convex_difference(next->a, next->b, s->room);
        if (i < s->traced_count && forbids(s, &core, move)) return i;
        const double distance = convex_distance(&core, move);
        if (distance < least) least = distance, found = i;
    }
    return found;
}

static void list_obstacles(search *s) {
    s->obstacle_count = 0;
    for (size_t i = 0; i < s->a->piece_count; i++) {
        for (size_t j = 0; j < s->b->piece_count && !s->is_out_of_memory; j++) {
            const obstacle next = {&s->a->pieces[i], &s->b->pieces[j]};
            if (!bounds_are_near(next.a, next.b, origin, s->radius + s->limit)) continue;
            obstacle *all =
                array_grow(s->obstacles, &s->obstacle_capacity, s->obstacle_count + 1, sizeof *all);
            if (all)
                (s->obstacles = all)[s->obstacle_count++] = next;
            else
                s->is_out_of_memory = true;
        }
    }
}

static vec2 take_shortest_move(search *s) {
    size_t shortest = 0;
    for (size_t i = 1; i < s->move_count; i++)
        if (vec2_dot(s->moves[i], s->moves[i]) < vec2_dot(s->moves[shortest], s->moves[shortest]))
            shortest = i;
    const vec2 move = s->moves[shortest];
    s->moves[shortest] = s->moves[--s->move_count];
    return move;
}

static bool find_free_move(search *s, double limit, vec2 *move) {
    s->limit = limit;
    s->traced_count = s->curve_count = s->move_count = 0;
    list_obstacles(s);
    add_move(s, origin);
    while (s->move_count && !s->is_out_of_memory) {
        *move = take_shortest_move(s);
        const size_t in_the_way = find_obstacle(s, *move);
        if (in_the_way == SIZE_MAX) return true;
        if (in_the_way >= s->traced_count) trace_obstacle(s, in_the_way);
    }
    return false;
}

enum { WIDENED_CORNERS = 6 };

typedef struct widened {
    figure whole;
    convex piece;
    vec2 corners[WIDENED_CORNERS];
} widened;

/* A body with no width would pass along a seam. A segment keeps its ends, which may fit tightly. */
static const figure *with_width(const figure *body, double skin, widened *room) {
    if (body->pieces->count > 2 || body->radius >= skin) return body;
    room->whole = *body;
    const vec2 from = body->pieces->corners[0], to = convex_corner(body->pieces, 1),
               run = vec2_sub(to, from);
    if (vec2_length(run) <= 16 * skin) {
        room->whole.radius = skin;
        return &room->whole;
    }
    const double share = skin / vec2_length(run);
    const vec2 left = {-run.y, run.x}, after = vec2_step(from, run, 4 * share),
               before = vec2_step(to, run, -4 * share);
    const vec2 corners[] = {from, vec2_step(after, left, -share), vec2_step(before, left, -share),
                            to,   vec2_step(before, left, share), vec2_step(after, left, share)};
    room->piece = convex_of(memcpy(room->corners, corners, sizeof corners), WIDENED_CORNERS);
    room->whole.pieces = &room->piece;
    return &room->whole;
}

static void find_way_out(search *s, double skin, penetration *found) {
    vec2 move = origin;
    double limit = 1.25 * found->depth + 16 * skin;
    while (!find_free_move(s, limit, &move) && !s->is_out_of_memory && isfinite(limit))
        limit *= 1.5;
    /* Within rounding, the depth of the deepest pieces stands. */
    if (vec2_length(move) > found->depth + 2 * skin) found->depth = vec2_length(move);
    if (vec2_length(move) == 0) {
        /* They only touch. A slight overlap shows which way is out, unless the fit is tight. */
        s->radius += skin;
        if (!find_free_move(s, 16 * skin, &move)) return;
    }
    if (vec2_length(move) > 0) found->normal = vec2_step(origin, move, 1 / vec2_length(move));
}

bool find_penetration(const figure *a, const figure *b, penetration *found) {
    const double slack = fmax(a->rounding, b->rounding), skin = 2 * slack;
    widened wide_a, wide_b;
    search s = {
        .a = with_width(a, skin, &wide_a), .b = with_width(b, skin, &wide_b), .slack = slack};
    s.radius = s.a->radius + s.b->radius;
    s.room = calloc(difference_room(s.a, s.b), sizeof *s.room);
    if (!s.room) return false;
    find_way_out(&s, skin, found);
    free(s.room);
    free(s.obstacles);
    free(s.curves);
    free(s.moves);
    return !s.is_out_of_memory;
}
