#include "figure.h"

static const vec2 origin = {0, 0};

convex convex_of(const vec2 *corners, size_t count) {
    convex ring = {corners, count, {HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (size_t i = 0; i < count; i++) {
        ring.low = (vec2){fmin(ring.low.x, corners[i].x), fmin(ring.low.y, corners[i].y)};
        ring.high = (vec2){fmax(ring.high.x, corners[i].x), fmax(ring.high.y, corners[i].y)};
    }
    return ring;
}

static vec2 edge_of(const convex *ring, size_t index) {
    return vec2_sub(convex_corner(ring, index + 1), convex_corner(ring, index));
}

vec2 nearest_on_segment(vec2 from, vec2 to, vec2 point) {
    const vec2 run = vec2_sub(to, from);
    const double along = vec2_dot(vec2_sub(point, from), run), square = vec2_dot(run, run);
    return along <= 0 ? from : along >= square ? to : vec2_step(from, run, along / square);
}

double convex_distance(const convex *ring, vec2 point) {
    double distance = HUGE_VAL;
    size_t crossings = 0;
    for (size_t i = 0; i < ring->count; i++) {
        const vec2 from = ring->corners[i], to = convex_corner(ring, i + 1);
        distance =
            fmin(distance, vec2_length(vec2_sub(nearest_on_segment(from, to, point), point)));
        /* Parity, since rounding can give a very short edge any direction. */
        crossings += (from.y > point.y) != (to.y > point.y) &&
                     (vec2_cross(vec2_sub(to, from), vec2_sub(point, from)) > 0) == (to.y > from.y);
    }
    return crossings % 2 ? -distance : distance;
}

bool bounds_are_near(const convex *a, const convex *b, vec2 move, double reach) {
    return b->low.x + move.x - a->high.x <= reach && a->low.x - b->high.x - move.x <= reach &&
           b->low.y + move.y - a->high.y <= reach && a->low.y - b->high.y - move.y <= reach;
}

static double edge_angle(const convex *ring, size_t index, double sign) {
    const vec2 edge = edge_of(ring, index);
    return atan2(sign * edge.y, sign * edge.x);
}

static size_t first_by_angle(const convex *ring, double sign) {
    size_t first = 0;
    for (size_t i = 1; i < ring->count; i++)
        if (edge_angle(ring, i, sign) < edge_angle(ring, first, sign)) first = i;
    return first;
}

/* Merges the two rings' edges by their direction. */
convex convex_difference(const convex *a, const convex *b, vec2 *room) {
    size_t i = first_by_angle(a, 1), j = first_by_angle(b, -1), count = 0;
    const size_t end_i = i + (a->count > 1 ? a->count : 0),
                 end_j = j + (b->count > 1 ? b->count : 0);
    do {
        room[count++] = vec2_sub(convex_corner(a, i), convex_corner(b, j));
        if (j == end_j || (i < end_i && edge_angle(a, i, 1) <= edge_angle(b, j, -1)))
            i++;
        else
            j++;
    } while (i < end_i || j < end_j);
    return convex_of(room, count);
}

static size_t most_corners(const figure *body) {
    size_t most = 2;
    for (size_t i = 0; i < body->piece_count; i++)
        if (body->pieces[i].count > most) most = body->pieces[i].count;
    return most;
}

size_t difference_room(const figure *a, const figure *b) {
    return most_corners(a) + most_corners(b);
}

/* The share of a segment up to which a piece covers it, from `start` on. Negative if it does not
 * cover that point. */
static double covered_until(const convex *piece, vec2 from, vec2 to, double start, double slack) {
    double until = 1;
    for (size_t i = 0; i < piece->count; i++) {
        const vec2 edge = edge_of(piece, i);
        const double inside = vec2_cross(edge, vec2_sub(from, piece->corners[i])) +
                              slack * vec2_length(edge),
                     slope = vec2_cross(edge, vec2_sub(to, from));
        if (inside + slope * start < 0) return -1;
        if (slope < 0) until = fmin(until, -inside / slope);
    }
    return until;
}

static bool covers_segment(const figure *outer, vec2 from, vec2 to, double slack) {
    const vec2 ends[] = {from, to};
    const convex segment = convex_of(ends, 2);
    for (double covered = 0; covered < 1;) {
        double until = covered;
        for (size_t i = 0; i < outer->piece_count; i++)
            if (bounds_are_near(&outer->pieces[i], &segment, origin, slack))
                until = fmax(until, covered_until(&outer->pieces[i], from, to, covered, slack));
        if (until == covered) return false;
        covered = until;
    }
    return true;
}

/* A piece that no edge enters is wholly on one side of the rim. */
static bool covers_piece(const figure *outer, const convex *piece, double radius, double slack,
                         vec2 *room) {
    for (size_t i = 0; i < outer->edge_count; i++) {
        if (!bounds_are_near(&outer->edges[i], piece, origin, radius)) continue;
        const convex meeting = convex_difference(&outer->edges[i], piece, room);
        if (convex_distance(&meeting, origin) < radius - slack) return false;
    }
    if (piece->count < 3)
        return covers_segment(outer, piece->corners[0], convex_corner(piece, 1), slack);
    vec2 middle = origin;
    for (size_t i = 0; i < piece->count; i++)
        middle = vec2_step(middle, piece->corners[i], 1 / (double)piece->count);
    return covers_segment(outer, middle, middle, slack);
}

bool figure_contains(const figure *outer, const figure *inner, vec2 *room) {
    const double slack = fmax(outer->rounding, inner->rounding);
    for (size_t i = 0; i < inner->piece_count; i++)
        if (!covers_piece(outer, &inner->pieces[i], inner->radius, slack, room)) return false;
    return true;
}
