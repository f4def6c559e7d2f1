#include "space/umpire.h"

#include "common/support.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { PAIRS_A_MISTAKE = 1000 };
static const char missing[] = "missing", apart[] = "they do not touch";

void touch_list_grow(touch_list *list) {
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
}

static uint64_t key_of(const touch *t) {
    return (uint64_t)t->a << 32 | t->b;
}

static int by_key(const void *left, const void *right) {
    return (key_of(left) > key_of(right)) - (key_of(left) < key_of(right));
}

void touch_list_sort(touch_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        touch t = list->items[i];
        if (t.a > t.b)
            list->items[i] = (touch){t.b, t.a, {-t.normal[0], -t.normal[1], -t.normal[2]}, t.depth};
    }
    if (list->count) qsort(list->items, list->count, sizeof *list->items, by_key);
}

/* A body's corners, and every direction of an edge. A sphere has one corner. */
typedef struct cloud {
    int corner_count, edge_count;
    double corners[HULL_CORNERS][3], edges[HULL_EDGES][3], radius;
} cloud;

static cloud cloud_of(const solid_scene *s, uint32_t body) {
    const solid_pose *pose = &s->poses[body];
    const hull *h = s->form == FORM_HULL ? &s->hulls[s->bodies[body].outline] : NULL;
    float local[HULL_CORNERS][3] = {{0}};
    cloud c = {.corner_count = 1, .radius = s->bodies[body].half[0]};
    if (s->form != FORM_SPHERE)
        c = (cloud){.corner_count = solid_corners(s, body, local),
                    .edge_count = h ? HULL_EDGES : 3};
    for (int i = 0; i < c.corner_count; i++) {
        solid_rotate(pose, local[i], c.corners[i]);
        for (int axis = 0; axis < 3; axis++) c.corners[i][axis] += pose->position[axis];
    }
    for (int i = 0; i < c.edge_count; i++) {
        float run[3];
        for (int axis = 0; axis < 3; axis++)
            run[axis] = h ? local[h->edges[i].to][axis] - local[h->edges[i].from][axis]
                          : (float)(axis == i);
        solid_rotate(pose, run, c.edges[i]);
    }
    return c;
}

static double furthest(const cloud *c, const double *way, double sign) {
    double most = -HUGE_VAL;
    for (const double(*p)[3] = c->corners; p < c->corners + c->corner_count; p++) {
        double along = sign * ((*p)[0] * way[0] + (*p)[1] * way[1] + (*p)[2] * way[2]);
        if (along > most) most = along;
    }
    return most;
}

/* How far b must move along `sign * way` to be clear of a. */
static double depth_along(const cloud *a, const cloud *b, const double *way, double sign) {
    double length = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    if (length < 1e-12) return HUGE_VAL;
    return (furthest(a, way, sign) + furthest(b, way, -sign)) / length + a->radius + b->radius;
}

/* Every face normal is across two edges, so this tries the way across any two of either body. */
static double true_depth(const cloud *a, const cloud *b) {
    const double *from = a->corners[0], *to = b->corners[0];
    double offset[3] = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    double least = fmin(depth_along(a, b, offset, 1), depth_along(a, b, (double[]){1, 0, 0}, 1));
    int count = a->edge_count;
    for (int i = 0; i < 2 * count; i++) {
        for (int j = 0; j < i; j++) {
            const double *p = (i < count ? a : b)->edges[i % count];
            const double *q = (j < count ? a : b)->edges[j % count];
            double across[3] = {p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2],
                                p[0] * q[1] - p[1] * q[0]};
            least = fmin(least, fmin(depth_along(a, b, across, 1), depth_along(a, b, across, -1)));
        }
    }
    return least;
}

static double rounding_at(const solid_scene *s, uint32_t body) {
    const float *at = s->poses[body].position;
    return 1e-4 * s->unit +
           4 * FLT_EPSILON * fmaxf(fabsf(at[0]), fmaxf(fabsf(at[1]), fabsf(at[2])));
}

static bool agree(const touch *p, const touch *q, float unit) {
    float squared = 0;
    for (int i = 0; i < 3; i++)
        squared += (p->normal[i] - q->normal[i]) * (p->normal[i] - q->normal[i]);
    return squared < 1e-6F && fabsf(p->depth - q->depth) <= 1e-4F * unit;
}

/* Rules on a pair on which the lists differ. One of the two may be NULL. */
static const char *settle(const solid_scene *s, const touch *pair, bool is_expected,
                          const touch *given, float tolerance) {
    cloud a = cloud_of(s, pair->a), b = cloud_of(s, pair->b);
    double depth = true_depth(&a, &b), rounding = rounding_at(s, pair->a);
    double slack = rounding + tolerance * s->unit;
    if (!is_expected && depth > rounding) return "the octree misses them";
    if (is_expected && depth < -rounding) return "the octree invents them";
    if (!given) return depth > slack ? missing : NULL;
    if (depth < -slack) return apart;
    if (tolerance > 0) return NULL;
    if (!(fabs(given->depth - depth) <= slack)) return "wrong depth";
    double n[3] = {given->normal[0], given->normal[1], given->normal[2]};
    bool is_unit = fabs(n[0] * n[0] + n[1] * n[1] + n[2] * n[2] - 1) < 2e-4;
    return is_unit && depth_along(&a, &b, n, 1) - depth <= 2 * slack ? NULL : "wrong normal";
}

static const char *judge_pair(const umpire *u, const touch *pair, const touch *expected,
                              const touch *given, float tolerance) {
    if (pair->a == pair->b || pair->b >= u->scene->count) return "they cannot be a pair";
    if (expected && given &&
        (!u->judges_contacts || tolerance > 0 || agree(expected, given, u->scene->unit)))
        return NULL;
    if (!u->judges_contacts) return given ? "the octree does not list them" : missing;
    if (!given && expected->depth < tolerance * u->scene->unit) return NULL;
    return settle(u->scene, pair, expected, given, tolerance);
}

const char *umpire_find_fault(umpire *u, const touch_list *expected, const touch_list *given,
                              float tolerance) {
    const touch *last = NULL;
    u->wrong_pairs = 0;
    for (size_t i = 0, j = 0; i < expected->count || j < given->count;) {
        int order = i == expected->count ? 1
                    : j == given->count  ? -1
                                         : by_key(&expected->items[i], &given->items[j]);
        const touch *pair = order <= 0 ? &expected->items[i] : &given->items[j];
        const touch *wanted = order <= 0 ? &expected->items[i++] : NULL;
        const touch *got = order >= 0 ? &given->items[j++] : NULL;
        const char *fault = last && !by_key(last, pair)
                                ? "listed twice"
                                : judge_pair(u, pair, wanted, got, tolerance);
        last = pair;
        if (!fault) continue;
        bool is_mistake = tolerance > 0 && (fault == missing || fault == apart);
        if (is_mistake && ++u->wrong_pairs <= expected->count / PAIRS_A_MISTAKE) continue;
        snprintf(u->fault, sizeof u->fault, "bodies %u and %u: %s", (unsigned)pair->a,
                 (unsigned)pair->b, fault);
        return u->fault;
    }
    return NULL;
}

/* A point is midway between the surfaces, so it is within half its depth of each body's bounds. */
static bool lies_by(const solid_scene *s, uint32_t body, const swath_point *point) {
    const solid_box *bounds = &s->bounds[body];
    const double at[3] = {point->x, point->y, point->z};
    double slack = point->depth / 2 + rounding_at(s, body);
    for (int axis = 0; axis < 3; axis++)
        if (!(at[axis] >= bounds->low[axis] - slack && at[axis] <= bounds->high[axis] + slack))
            return false;
    return true;
}

const char *umpire_check_points(const solid_scene *s, const swath_contacts *contacts) {
    for (size_t i = 0; i < contacts->count; i++) {
        size_t count = contacts->point_count ? contacts->point_count[i] : 0;
        if (count == 0 || count > SWATH_CONTACT_POINTS) return "a wrong number of points";
        uint32_t a = contacts->a[i], b = contacts->b[i];
        const swath_point *points = &contacts->points[i * SWATH_CONTACT_POINTS];
        for (const swath_point *p = points; p < points + count; p++) {
            if (!(p->depth >= 0 && p->depth <= contacts->depth[i] + rounding_at(s, a)))
                return "a point has the wrong depth";
            if (!lies_by(s, a, p) || !lies_by(s, b, p)) return "a point is away from its bodies";
        }
    }
    return NULL;
}
