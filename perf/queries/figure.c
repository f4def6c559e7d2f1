#include "queries/figure.h"

#include <math.h>

static double length(double x, double y) {
    return sqrt(x * x + y * y);
}

figure figure_of(const playback *p, uint32_t body) {
    const scene_body *source = &p->scene->bodies[body];
    figure f = {.x = p->x[body], .y = p->y[body], .radius = source->radius};
    if (!source->vertex_count) return f;
    f.count = source->vertex_count;
    double angle = p->poses[body].angle, cosine = cos(angle), sine = sin(angle);
    for (int i = 0; i < f.count; i++) {
        f.corners[i][0] = f.x + cosine * source->vertices[i][0] - sine * source->vertices[i][1];
        f.corners[i][1] = f.y + sine * source->vertices[i][0] + cosine * source->vertices[i][1];
    }
    for (int i = 0; i < f.count; i++) {
        const double *from = f.corners[i], *to = f.corners[(i + 1) % f.count];
        double side = length(to[0] - from[0], to[1] - from[1]);
        f.normals[i][0] = (to[1] - from[1]) / side;
        f.normals[i][1] = (from[0] - to[0]) / side;
    }
    return f;
}

static double height_over_side(const figure *f, int side, double x, double y) {
    return f->normals[side][0] * (x - f->corners[side][0]) +
           f->normals[side][1] * (y - f->corners[side][1]);
}

double figure_distance(const figure *f, const query *q) {
    if (!f->count) return fmax(length(q->x - f->x, q->y - f->y) - f->radius, 0);
    double nearest = HUGE_VAL;
    bool is_outside = false;
    for (int i = 0; i < f->count; i++) {
        const double *from = f->corners[i], *to = f->corners[(i + 1) % f->count];
        double run_x = to[0] - from[0], run_y = to[1] - from[1];
        double x = q->x - from[0], y = q->y - from[1];
        double along = fmin(fmax((x * run_x + y * run_y) / (run_x * run_x + run_y * run_y), 0), 1);
        nearest = fmin(nearest, length(x - along * run_x, y - along * run_y));
        is_outside |= height_over_side(f, i, q->x, q->y) > 0;
    }
    return is_outside ? nearest : 0;
}

double figure_gap_to_box(const figure *f, const query *q) {
    if (!f->count)
        return length(fmax(fmax(q->min_x - f->x, f->x - q->max_x), 0),
                      fmax(fmax(q->min_y - f->y, f->y - q->max_y), 0)) -
               f->radius;
    double gap = -HUGE_VAL, low_x = HUGE_VAL, low_y = HUGE_VAL, high_x = gap, high_y = gap;
    for (int i = 0; i < f->count; i++) {
        gap = fmax(gap, height_over_side(f, i, f->normals[i][0] > 0 ? q->min_x : q->max_x,
                                         f->normals[i][1] > 0 ? q->min_y : q->max_y));
        low_x = fmin(low_x, f->corners[i][0]);
        low_y = fmin(low_y, f->corners[i][1]);
        high_x = fmax(high_x, f->corners[i][0]);
        high_y = fmax(high_y, f->corners[i][1]);
    }
    return fmax(gap, fmax(fmax(low_x - q->max_x, q->min_x - high_x),
                          fmax(low_y - q->max_y, q->min_y - high_y)));
}

static double circle_entry(const figure *f, const query *q, double radius) {
    double travel = length(q->travel_x, q->travel_y), x = f->x - q->x, y = f->y - q->y;
    double along = (x * q->travel_x + y * q->travel_y) / travel;
    double aside = (x * q->travel_y - y * q->travel_x) / travel;
    if (fabs(aside) > radius) return HUGE_VAL;
    double half_chord = sqrt(radius * radius - aside * aside);
    return along + half_chord < 0 ? HUGE_VAL : fmax(along - half_chord, 0) / travel;
}

double figure_entry(const figure *f, const query *q, double growth) {
    if (!f->count) return circle_entry(f, q, f->radius + growth);
    double entry = 0, leaving = HUGE_VAL;
    for (int i = 0; i < f->count; i++) {
        double height = height_over_side(f, i, q->x, q->y) - growth;
        double fall = -(f->normals[i][0] * q->travel_x + f->normals[i][1] * q->travel_y);
        if (fall > 0)
            entry = fmax(entry, height / fall);
        else if (height > 0)
            return HUGE_VAL;
        else if (fall < 0)
            leaving = fmin(leaving, height / fall);
    }
    return entry <= leaving ? entry : HUGE_VAL;
}
