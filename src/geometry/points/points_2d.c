/* Where two solids touch in 2D. */
#include "../distance/pair_2d.h"
#include "points.h"

/* The edge or corner that a polygon shows in a direction. x runs across the contact's normal and y
 * along it, and `from` has the lower x. */
typedef struct facing_edge {
    point2 from, to;
} facing_edge;

static facing_edge find_facing_edge(const poly2 *shape, point2 normal, double sign) {
    point2 direction = point2_scale(normal, sign);
    const uint32_t tip = poly2_support(shape, direction);
    uint32_t beside = shape->count > 1 ? poly2_next(shape, tip) : tip;
    if (shape->count > 2) {
        point2 after = poly2_edge(shape, tip),
               before = poly2_edge(shape, poly2_previous(shape, tip));
        if (fabs(point2_dot(before, normal)) * point2_length(after) <
            fabs(point2_dot(after, normal)) * point2_length(before))
            beside = poly2_previous(shape, tip);
    }
    const point2 from = poly2_corner(shape, tip), to = poly2_corner(shape, beside);
    point2 p = {point2_cross(normal, from), point2_dot(normal, from)};
    point2 q = {point2_cross(normal, to), point2_dot(normal, to)};
    /* An edge seen nearly end on is only its tip. */
    if (fabs(q.x - p.x) <= 0x1p-10 * fabs(q.y - p.y)) q = p;
    return p.x <= q.x ? (facing_edge){p, q} : (facing_edge){q, p};
}

static double facing_edge_height(facing_edge face, double x) {
    if (x <= face.from.x) return face.from.y;
    if (x >= face.to.x) return face.to.y;
    return face.from.y + (face.to.y - face.from.y) * (x - face.from.x) / (face.to.x - face.from.x);
}

/* How far an edge of that `height` at x reaches once rounded, upwards if `up` is 1 and downwards if
 * it is -1. Where it slopes, that is by more than the radius. */
static double rounded_height(facing_edge face, double x, double height, double radius, double up) {
    if (radius == 0) return height;
    const point2 run = point2_sub(face.to, face.from);
    const double nearest = real_clamp(run.x > 0 ? x + up * radius * run.y / point2_length(run) : x,
                                      face.from.x, face.to.x);
    return facing_edge_height(face, nearest) +
           up * sqrt(real_max(radius * radius - (x - nearest) * (x - nearest), 0));
}

/* Clips the two facing edges to each other, and keeps the ends at which the solids overlap. */
uint32_t contact_points_2d(const solid *a, const solid *b, const separation *between,
                           swath_point points[SWATH_CONTACT_POINTS]) {
    poly2 poly_a, poly_b;
    poly2_place(a, a->position, &poly_a);
    poly2_place(b, a->position, &poly_b);
    point2 normal = point2_unit((point2){between->normal[0], between->normal[1]});
    facing_edge face_a = find_facing_edge(&poly_a, normal, 1),
                face_b = find_facing_edge(&poly_b, normal, -1);
    double ends[2] = {real_max(face_a.from.x, face_b.from.x), real_min(face_a.to.x, face_b.to.x)};
    /* The normal may come from single precision. */
    double slack = 0x1p-21 * (poly_a.size + poly_b.size), depths[2];
    bool one_place = ends[1] - ends[0] <= slack;
    if (one_place && poly_a.count == 1)
        ends[0] = face_a.from.x;
    else if (one_place && poly_b.count == 1)
        ends[0] = face_b.from.x;
    else if (one_place)
        ends[0] = (ends[0] + ends[1]) / 2;

    /* The deeper end is where the tips are. A steep edge would magnify the normal's rounding. */
    double tops[2] = {0}, bottoms[2] = {0};
    for (int end = 0; end < 2 && !one_place; end++) {
        tops[end] = facing_edge_height(face_a, ends[end]);
        bottoms[end] = facing_edge_height(face_b, ends[end]);
    }
    const int deeper = tops[1] - bottoms[1] > tops[0] - bottoms[0];

    for (int end = 0; end < (one_place ? 1 : 2); end++) {
        const double top = end == deeper
                               ? real_max(face_a.from.y, face_a.to.y) + a->radius
                               : rounded_height(face_a, ends[end], tops[end], a->radius, 1),
                     bottom = end == deeper
                                  ? real_min(face_b.from.y, face_b.to.y) - b->radius
                                  : rounded_height(face_b, ends[end], bottoms[end], b->radius, -1);
        double middle = (top + bottom) / 2;
        depths[end] = top - bottom;
        points[end] =
            (swath_point){(float)(a->position[0] + (middle * normal.x - ends[end] * normal.y)),
                          (float)(a->position[1] + (middle * normal.y + ends[end] * normal.x)), 0,
                          (float)real_clamp(depths[end], 0, real_max(-between->distance, 0))};
    }
    if (one_place) return 1;
    if (depths[0] >= -slack && depths[1] >= -slack) return 2;
    if (depths[1] > depths[0]) points[0] = points[1];
    return 1;
}
