/* Gift wrapping, after Chand and Kapur, a whole face at a time. Its tests are exact, so no set of
 * points can make it contradict itself. */
#include "gift_wrap.h"

#include "../distance/pair_3d.h"
#include "predicates.h"

#include <string.h>

/* In a large cloud, a point adds no corner if it sticks out by less than this share of the cloud's
 * width, which is what rounding does to points on a slanted face. */
#define HULL_ROUGHNESS 0x1p-22

/* False if the point is there already, or there is no room. */
static bool draft_add_point(hull_draft *draft, vec3 point) {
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
static vec3 farthest_input_point(size_t count, const float *points, vec3 direction) {
    vec3 best = vec3_from_floats(points);
    for (size_t i = 1; i < count; i++) {
        vec3 point = vec3_from_floats(points + 3 * i);
        double lead = vec3_dot(vec3_sub(point, best), direction);
        if (lead > 0 || (lead == 0 && vec3_precedes(best, point))) best = point;
    }
    return best;
}

/* Takes from a large cloud only what its hull needs: while a point is outside the hull of those
 * taken, the farthest one in that direction joins them (Clarkson). False if they are too many. */
static bool select_hull_points(hull_draft *draft, size_t count, const float *points) {
    static const vec3 directions[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                      {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    vec3 low = vec3_from_floats(points), high = low;
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        vec3 extreme = farthest_input_point(count, points, directions[i]);
        draft_add_point(draft, extreme);
        low = vec3_min(low, extreme);
        high = vec3_max(high, extreme);
    }
    hull taken = {.corners = draft->points};
    pair3 pair = {.a = &taken, .b = point_hull(), .scale_a = 1, .turn = mat3_identity()};
    pair.size = vec3_length(vec3_sub(high, low));
    for (size_t i = 0; i < count;) {
        taken.corner_count = draft->point_count;
        pair.shift = vec3_from_floats(points + 3 * i);
        gap3 outside = pair3_closest_points(&pair).gap;
        if (outside.width <= pair.size * HULL_ROUGHNESS) {
            i++;
        } else if (!draft_add_point(draft, farthest_input_point(count, points, outside.normal))) {
            return false;
        }
    }
    return true;
}

static bool are_collinear(vec3 a, vec3 b, vec3 c) {
    vec3 normal = exact_normal(a, b, c);
    return normal.x == 0 && normal.y == 0 && normal.z == 0;
}

/* Turns the plane through a, b and c about the first two, until no point is in front of it. The
 * line through them must only graze the hull. Returns the third point of that plane. */
static vec3 pivot_plane(const hull_draft *draft, vec3 a, vec3 b, vec3 c) {
    for (uint32_t i = 0; i < draft->point_count; i++)
        if (exact_side(a, b, c, draft->points[i]) > 0) c = draft->points[i];
    return c;
}

static bool draft_mark_corner(hull_draft *draft, uint32_t point) {
    if (draft->corner_of[point]) return true;
    if (draft->corner_count == HULL_MAX_CORNERS) return false;
    draft->corners[draft->corner_count++] = draft->points[point];
    draft->corner_of[point] = (uint16_t)draft->corner_count;
    return true;
}

/* The corner that follows `from` round the face that `members` lie in. */
static uint16_t next_face_corner(const hull_draft *draft, const uint16_t *members, uint32_t count,
                                 uint16_t from, vec3 normal) {
    const vec3 *points = draft->points;
    uint16_t to = from;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t other = members[i];
        /* The two vectors are parallel, so the terms of this product share a sign. */
        double turn = vec3_dot(exact_normal(points[from], points[to], points[other]), normal);
        /* Points on a line are numbered in order along it. */
        bool farther = to == from || (to > from ? other > to : other < to);
        if (turn < 0 || (turn == 0 && farther)) to = other;
    }
    return to;
}

/* Adds the face that holds `members`, the first of which is a corner. */
static bool draft_add_boundary(hull_draft *draft, const uint16_t *members, uint32_t count,
                               vec3 normal) {
    uint16_t face = (uint16_t)draft->face_count++, from = members[0];
    draft->faces[face] = (hull_face){normal, vec3_dot(normal, draft->points[from])};
    do {
        uint16_t to = next_face_corner(draft, members, count, from, normal);
        if (!draft_mark_corner(draft, from)) return false;
        draft->half_edges[draft->side_count++] = (half_edge){from, to, face};
        from = to;
    } while (from != members[0]);
    draft->first_side[face + 1] = (uint16_t)draft->side_count;
    return true;
}

/* Adds the face in the plane of three points that go counter-clockwise seen from outside. */
static bool draft_add_face(hull_draft *draft, vec3 a, vec3 b, vec3 c) {
    uint16_t members[HULL_MAX_POINTS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->point_count; i++)
        if (exact_side(a, b, c, draft->points[i]) == 0) members[count++] = (uint16_t)i;
    return draft_add_boundary(draft, members, count, vec3_unit(exact_normal(a, b, c)));
}

/* Turns an upright plane about the first point until it meets a face or an edge. `aside` is not
 * in line with the first and last points. */
static bool draft_add_first_face(hull_draft *draft, vec3 aside) {
    vec3 first = draft->points[0], last = draft->points[draft->point_count - 1];
    vec3 upright = {first.x, first.y, first.z == 0 ? 1 : 0};
    vec3 second = pivot_plane(draft, first, upright, last);
    for (uint32_t i = 0; i < draft->point_count; i++) {
        vec3 point = draft->points[i];
        if (exact_side(first, upright, second, point) == 0 && !are_collinear(first, second, point))
            return draft_add_face(draft, first, upright, second);
    }
    vec3 start = are_collinear(first, second, last) ? aside : last;
    return draft_add_face(draft, first, second, pivot_plane(draft, first, second, start));
}

/* The side that runs the other way in another face, or `side_count` if there is none yet. */
static uint32_t find_twin(const hull_draft *draft, half_edge half) {
    uint32_t side = 0;
    for (; side < draft->side_count; side++) {
        half_edge other = draft->half_edges[side];
        if (other.from == half.to && other.to == half.from && other.face != half.face) break;
    }
    return side;
}

static bool draft_add_other_faces(hull_draft *draft) {
    for (uint32_t side = 0; side < draft->side_count; side++) {
        half_edge half = draft->half_edges[side];
        if (find_twin(draft, half) < draft->side_count) continue;
        bool is_last = side + 1 == draft->first_side[half.face + 1];
        half_edge next = draft->half_edges[is_last ? draft->first_side[half.face] : side + 1];
        vec3 a = draft->points[half.to], b = draft->points[half.from];
        if (!draft_add_face(draft, a, b, pivot_plane(draft, a, b, draft->points[next.to])))
            return false;
    }
    return true;
}

static bool draft_add_faces(hull_draft *draft) {
    const uint16_t ends[] = {0, (uint16_t)(draft->point_count - 1)};
    if (ends[1] == 0) return draft_mark_corner(draft, 0);
    vec3 first = draft->points[0], last = draft->points[ends[1]];
    for (uint32_t i = 1; i < ends[1]; i++)
        if (!are_collinear(first, last, draft->points[i]))
            return draft_add_first_face(draft, draft->points[i]) && draft_add_other_faces(draft);
    vec3 normal = vec3_across(vec3_sub(last, first));
    return draft_add_boundary(draft, ends, 2, normal) &&
           draft_add_boundary(draft, ends, 2, vec3_negate(normal));
}

static void draft_join_half_edges(hull_draft *draft) {
    for (uint32_t side = 0; side < draft->side_count; side++) {
        half_edge half = draft->half_edges[side];
        if (half.from > half.to) continue;
        uint32_t twin = find_twin(draft, half);
        uint16_t edge = (uint16_t)draft->edge_count++, beyond = draft->half_edges[twin].face;
        draft->edges[edge] =
            (hull_edge){(uint16_t)(draft->corner_of[half.from] - 1),
                        (uint16_t)(draft->corner_of[half.to] - 1), half.face, beyond};
        draft->sides[side] = (hull_side){edge, beyond};
        draft->sides[twin] = (hull_side){edge, half.face};
    }
}

/* Keeps only the points that are corners, and forgets the faces. */
static void draft_keep_corners(hull_draft *draft) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < draft->point_count; i++) {
        if (draft->corner_of[i]) draft->points[kept++] = draft->points[i];
        draft->corner_of[i] = 0;
    }
    draft->point_count = kept;
    draft->corner_count = draft->face_count = draft->side_count = 0;
}

bool gift_wrap(hull_draft *draft, size_t count, const float *points) {
    if (count <= HULL_MAX_CORNERS) {
        for (size_t i = 0; i < count; i++) draft_add_point(draft, vec3_from_floats(points + 3 * i));
    } else if (!select_hull_points(draft, count, points)) {
        return false;
    }
    if (!draft_add_faces(draft)) return false;
    /* Other points sway the order of the faces and the rounding of their normals. A snapshot holds
     * the corners alone, so the hull must follow from those. */
    if (draft->corner_count < draft->point_count) {
        draft_keep_corners(draft);
        if (!draft_add_faces(draft)) return false;
    }
    draft_join_half_edges(draft);
    return true;
}
