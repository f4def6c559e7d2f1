#include "check/referee.h"

#include <float.h>
#include <math.h>

typedef struct point {
    double x, y;
} point;

/* A circle has one corner. */
typedef struct figure {
    int count;
    point corners[SCENE_MAX_VERTICES];
    double radius, magnitude;
} figure;

static figure place_figure(const scene *s, uint32_t number, int frame) {
    const scene_body *body = &s->bodies[number];
    scene_pose pose = scene_pose_at(s, number, frame);
    figure f = {.count = body->vertex_count ? body->vertex_count : 1, .radius = body->radius};
    double angle = pose.angle, sine = sin(angle), cosine = cos(angle);
    for (int i = 0; i < f.count; i++) {
        double x = body->vertices[i][0], y = body->vertices[i][1];
        point p = {pose.x + cosine * x - sine * y, pose.y + sine * x + cosine * y};
        f.corners[i] = p;
        f.magnitude = fmax(f.magnitude, fmax(fabs(p.x), fabs(p.y)) + f.radius);
    }
    return f;
}

static double farthest(const figure *f, double x, double y) {
    double most = -INFINITY;
    for (int i = 0; i < f->count; i++) most = fmax(most, f->corners[i].x * x + f->corners[i].y * y);
    return most + f->radius;
}

/* How far b must move in this direction to clear a. Any direction serves for a zero one. */
static double overlap_along(const figure *a, const figure *b, double x, double y) {
    double length = hypot(x, y);
    point unit = length > 0 ? (point){x / length, y / length} : (point){1, 0};
    return farthest(a, unit.x, unit.y) + farthest(b, -unit.x, -unit.y);
}

/* The least overlap along a's edge normals, and from its corners to b's first, a circle's centre.
 */
static double least_overlap(const figure *a, const figure *b) {
    double least = INFINITY;
    for (int i = 0; i < a->count; i++) {
        point from = a->corners[i], to = a->corners[(i + 1) % a->count], other = b->corners[0];
        least = fmin(least, overlap_along(a, b, to.y - from.y, from.x - to.x));
        least = fmin(least, overlap_along(a, b, other.x - from.x, other.y - from.y));
    }
    return least;
}

ruling referee_rule(const scene *s, int frame, const contact *claim) {
    figure one = place_figure(s, claim->a, frame), other = place_figure(s, claim->b, frame);
    double rounding = 1e-4 * s->unit + 4 * FLT_EPSILON * fmax(one.magnitude, other.magnitude);
    return (ruling){fmin(least_overlap(&one, &other), least_overlap(&other, &one)),
                    overlap_along(&one, &other, claim->normal_x, claim->normal_y),
                    s->is_exact ? 0 : rounding};
}
