/* The shape is its core, a rectangle on each edge and a sector at each corner. */
#include "moments.h"

#include "../core/numbers.h"
#include "ring.h"

/* About the first corner, so that a shape far from its position loses no digits. */
typedef struct moments {
    double area, second;
    point2 first;
} moments;

/* `own` is the piece's second moment about its own centre. */
static void add_piece(moments *sum, double area, point2 centre, double own) {
    sum->area += area;
    sum->first.x += area * centre.x, sum->first.y += area * centre.y;
    sum->second += own + area * point2_dot(centre, centre);
}

/* From 0 to pi, between unit vectors. C libraries disagree in the last bit, so it is halved until a
 * short series is exact. */
static double angle_between(point2 from, point2 to) {
    enum { HALVINGS = 4 };
    const double chord = point2_length(point2_sub(to, from)),
                 across = point2_length((point2){to.x + from.x, to.y + from.y});
    double tangent = chord / (across + sqrt(across * across + chord * chord));
    for (int k = 0; k < HALVINGS; k++) tangent /= 1 + sqrt(1 + tangent * tangent);
    const double square = tangent * tangent;
    return (4 << HALVINGS) * tangent * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square / 7)));
}

static void add_sector(moments *sum, point2 corner, point2 before, point2 after, double radius) {
    const double area = angle_between(before, after) * radius * radius / 2;
    const point2 lean = point2_scale(point2_sub(before, after), radius * radius * radius / 3);
    add_piece(sum, area, corner, area * radius * radius / 2 + 2 * point2_dot(corner, lean));
    sum->first.x += lean.x, sum->first.y += lean.y;
}

static void add_rim(moments *sum, point2 from, point2 edge, point2 last_edge, double radius) {
    const double length = point2_length(edge), area = length * radius;
    const point2 along = point2_unit(edge), out = point2_outward(along);
    add_piece(
        sum, area,
        (point2){from.x + (edge.x + out.x * radius) / 2, from.y + (edge.y + out.y * radius) / 2},
        area * (length * length + radius * radius) / 12);
    add_sector(sum, from, point2_unit(last_edge), along, radius);
}

mass_spread outline_spread(const outline *core, double scale, double radius) {
    const point2 origin =
        core ? point2_scale(ring_corner(core->vertices, 0), scale) : (point2){0, 0};
    if (!core || core->count == 1) return (mass_spread){origin, radius * radius / 2};
    moments sum = {0};
    point2 last_edge = point2_scale(ring_run(core->vertices, core->count, core->count - 1), scale);
    for (uint32_t i = 0; i < core->count; i++) {
        const point2 from = point2_sub(point2_scale(ring_corner(core->vertices, i), scale), origin),
                     edge = point2_scale(ring_run(core->vertices, core->count, i), scale),
                     to = {from.x + edge.x, from.y + edge.y};
        const double area = core->count > 2 ? point2_cross(from, edge) / 2 : 0;
        add_piece(&sum, area, (point2){(from.x + to.x) / 3, (from.y + to.y) / 3},
                  area * (point2_dot(from, from) + point2_dot(to, to) + point2_dot(edge, edge)) /
                      36);
        if (radius > 0) add_rim(&sum, from, edge, last_edge, radius);
        last_edge = edge;
    }
    if (!(sum.area > 0))
        return (mass_spread){{origin.x - last_edge.x / 2, origin.y - last_edge.y / 2},
                             point2_dot(last_edge, last_edge) / 12};
    const point2 centre = point2_scale(sum.first, 1 / sum.area);
    return (mass_spread){{origin.x + centre.x, origin.y + centre.y},
                         real_max(sum.second / sum.area - point2_dot(centre, centre), 0)};
}
