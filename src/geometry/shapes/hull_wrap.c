/* Gift wrapping, after Chand and Kapur, a whole face at a time. Its tests are exact, so no set of
 * points can make it contradict itself. */
#include "hull_wrap.h"

#include "../distance/pair_3d.h"
#include "hull_exact.h"

#include <string.h>

/* In a crowd, a point adds no corner if it sticks out by less than this share of the crowd's
 * width, which is what rounding does to points on a slanted face. */
#define HULL_ROUGHNESS 0x1p-22

/* False if the point is there already, or there is no room. */
static bool hull_take_point(hull_draft *draft, vec3 point) {
    uint32_t count = draft->point_count, at = 0;
    while (at < count && vec3_precedes(draft->points[at], point)) at++;
    if (count == HULL_MAX_POINTS) return false;
    if (at < count && !vec3_precedes(point, draft->points[at])) return false;
    memmove(draft->points + at + 1, draft->points + at, (count - at) * sizeof(vec3));
    draft->points[at] = point;
    draft->point_count++;
    return true;
}

/* Ties go to the last in order, which is a corner. */
static vec3 hull_farthest_point(size_t count, const float *points, vec3 direction) {
    vec3 best = vec3_from_floats(points);
    for (size_t i = 1; i < count; i++) {
        vec3 point = vec3_from_floats(points + 3 * i);
        double lead = vec3_dot(vec3_sub(point, best), direction);
        if (lead > 0 || (lead == 0 && vec3_precedes(best, point))) best = point;
    }
    return best;
}

/* Takes from a crowd only what its hull needs: while a point is outside the hull of those taken,
 * the farthest one in that direction joins them (Clarkson). False if they are too many. */
static bool hull_sift(hull_draft *draft, size_t count, const float *points) {
    static const vec3 directions[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                      {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    vec3 low = vec3_from_floats(points), high = low;
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        vec3 extreme = hull_farthest_point(count, points, directions[i]);
        hull_take_point(draft, extreme);
        low = vec3_min(low, extreme);
        high = vec3_max(high, extreme);
    }
    hull taken = {.corners = draft->points};
    pair3 pair = {.a = &taken, .b = pair3_point(), .turn = mat3_identity()};
    pair.size = vec3_length(vec3_sub(high, low));
    for (size_t i = 0; i < count;) {
        taken.corner_count = draft->point_count;
        pair.shift = vec3_from_floats(points + 3 * i);
        gap3 outside = pair3_nearest(&pair).gap;
        if (outside.width <= pair.size * HULL_ROUGHNESS) {
            i++;
        } else if (!hull_take_point(draft, hull_farthest_point(count, points, outside.normal))) {
            return false;
        }
    }
    return true;
}

static bool hull_in_line(vec3 a, vec3 b, vec3 c) {
    vec3 normal = hull_exact_normal(a, b, c);
    return normal.x == 0 && normal.y == 0 && normal.z == 0;
}

/* Turns the plane through a, b and c about the first two, until no point is in front of it. The
 * line through them must only graze the hull. Returns the third point of that plane. */
static vec3 hull_pivot(const hull_draft *draft, vec3 a, vec3 b, vec3 c) {
    for (uint32_t i = 0; i < draft->point_count; i++)
        if (hull_exact_side(a, b, c, draft->points[i]) > 0) c = draft->points[i];
    return c;
}

static bool hull_mark_corner(hull_draft *draft, uint32_t point) {
    if (draft->corner_of[point]) return true;
    if (draft->corner_count == HULL_MAX_CORNERS) return false;
    draft->corners[draft->corner_count++] = draft->points[point];
    draft->corner_of[point] = (uint16_t)draft->corner_count;
    return true;
}

/* The corner that follows `from` round the face that `members` lie in. */
static uint16_t hull_next_corner(const hull_draft *draft, const uint16_t *members, uint32_t count,
                                 uint16_t from, vec3 normal) {
    const vec3 *points = draft->points;
    uint16_t to = from;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t other = members[i];
        /* The two vectors are parallel, so the terms of this product share a sign. */
        double turn = vec3_dot(hull_exact_normal(points[from], points[to], points[other]), normal);
        /* Points on a line are numbered in order along it. */
        bool farther = to == from || (to > from ? other > to : other < to);
        if (turn < 0 || (turn == 0 && farther)) to = other;
    }
    return to;
}

/* Adds the face that holds `members`, the first of which is a corner. */
static bool hull_add_rim(hull_draft *draft, const uint16_t *members, uint32_t count, vec3 normal) {
    uint16_t face = (uint16_t)draft->face_count++, from = members[0];
    draft->faces[face] = (hull_face){normal, vec3_dot(normal, draft->points[from])};
    do {
        uint16_t to = hull_next_corner(draft, members, count, from, normal);
        if (!hull_mark_corner(draft, from)) return false;
        draft->arrows[draft->side_count++] = (hull_arrow){from, to, face};
        from = to;
    } while (from != members[0]);
    draft->first_side[face + 1] = (uint16_t)draft->side_count;
    return true;
}

/* Adds the face in the plane of three points that go counter-clockwise seen from outside. */
static bool hull_add_face(hull_draft *draft, vec3 a, vec3 b, vec3 c) {
    uint16_t members[HULL_MAX_POINTS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->point_count; i++)
        if (hull_exact_side(a, b, c, draft->points[i]) == 0) members[count++] = (uint16_t)i;
    return hull_add_rim(draft, members, count, vec3_unit(hull_exact_normal(a, b, c)));
}

/* Turns an upright plane about the first point until it meets a face or an edge. `aside` is not
 * in line with the first and last points. */
static bool hull_add_first_face(hull_draft *draft, vec3 aside) {
    vec3 first = draft->points[0], last = draft->points[draft->point_count - 1];
    vec3 upright = {first.x, first.y, first.z == 0 ? 1 : 0};
    vec3 second = hull_pivot(draft, first, upright, last);
    for (uint32_t i = 0; i < draft->point_count; i++) {
        vec3 point = draft->points[i];
        if (hull_exact_side(first, upright, second, point) == 0 &&
            !hull_in_line(first, second, point))
            return hull_add_face(draft, first, upright, second);
    }
    vec3 start = hull_in_line(first, second, last) ? aside : last;
    return hull_add_face(draft, first, second, hull_pivot(draft, first, second, start));
}

/* The side that runs the other way in another face, or `side_count` if there is none yet. */
static uint32_t hull_twin(const hull_draft *draft, hull_arrow arrow) {
    uint32_t side = 0;
    for (; side < draft->side_count; side++) {
        hull_arrow other = draft->arrows[side];
        if (other.from == arrow.to && other.to == arrow.from && other.face != arrow.face) break;
    }
    return side;
}

static bool hull_add_other_faces(hull_draft *draft) {
    for (uint32_t side = 0; side < draft->side_count; side++) {
        hull_arrow arrow = draft->arrows[side];
        if (hull_twin(draft, arrow) < draft->side_count) continue;
        bool is_last = side + 1 == draft->first_side[arrow.face + 1];
        hull_arrow next = draft->arrows[is_last ? draft->first_side[arrow.face] : side + 1];
        vec3 a = draft->points[arrow.to], b = draft->points[arrow.from];
        if (!hull_add_face(draft, a, b, hull_pivot(draft, a, b, draft->points[next.to])))
            return false;
    }
    return true;
}

static bool hull_add_faces(hull_draft *draft) {
    const uint16_t ends[] = {0, (uint16_t)(draft->point_count - 1)};
    if (ends[1] == 0) return hull_mark_corner(draft, 0);
    vec3 first = draft->points[0], last = draft->points[ends[1]];
    for (uint32_t i = 1; i < ends[1]; i++)
        if (!hull_in_line(first, last, draft->points[i]))
            return hull_add_first_face(draft, draft->points[i]) && hull_add_other_faces(draft);
    vec3 normal = vec3_across(vec3_sub(last, first));
    return hull_add_rim(draft, ends, 2, normal) &&
           hull_add_rim(draft, ends, 2, vec3_negate(normal));
}

static void hull_join_sides(hull_draft *draft) {
    for (uint32_t side = 0; side < draft->side_count; side++) {
        hull_arrow arrow = draft->arrows[side];
        if (arrow.from > arrow.to) continue;
        uint32_t twin = hull_twin(draft, arrow);
        uint16_t edge = (uint16_t)draft->edge_count++, beyond = draft->arrows[twin].face;
        draft->edges[edge] =
            (hull_edge){(uint16_t)(draft->corner_of[arrow.from] - 1),
                        (uint16_t)(draft->corner_of[arrow.to] - 1), arrow.face, beyond};
        draft->sides[side] = (hull_side){edge, beyond};
        draft->sides[twin] = (hull_side){edge, arrow.face};
    }
}

bool hull_wrap(hull_draft *draft, size_t count, const float *points) {
    if (count <= HULL_MAX_CORNERS) {
        for (size_t i = 0; i < count; i++) hull_take_point(draft, vec3_from_floats(points + 3 * i));
    } else if (!hull_sift(draft, count, points)) {
        return false;
    }
    if (!hull_add_faces(draft)) return false;
    hull_join_sides(draft);
    return true;
}
