/* What the hand-written rivals share: their bodies, and a narrow phase that is inlined into each.
 * They trust their input. */
#ifndef PERF_BASELINE_H
#define PERF_BASELINE_H

#include "common/support.h"
#include "contestants/build_name.h"
#include "contestants/contestant.h"

#include <math.h>

typedef struct vec {
    float x, y;
} vec;

typedef struct polygon {
    int count;
    vec vertex[SCENE_MAX_VERTICES], normal[SCENE_MAX_VERTICES];
} polygon;

typedef struct box {
    vec low, high;
} box;

typedef struct item {
    box bounds;
    vec centre;
    float radius;
    uint32_t id : 31, layer : 1;
    int polygon; /* -1 for a circle */
} item;

/* The first member of each baseline's state. */
typedef struct baseline {
    item *movers, *statics;
    uint32_t mover_count, static_count;
    polygon *local, *placed;
    contact *contacts;
    size_t contact_count, contact_capacity;
} baseline;

baseline baseline_create(const scene *s);
void baseline_destroy(baseline *base);
answer baseline_answer(void *state);

/* Unlike fminf and fmaxf, each is one instruction. */
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline box box_around(box a, box b) {
    return (box){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                 {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline bool boxes_meet(const box *a, const box *b) {
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y);
}

static inline box bounds_of(const item *items, uint32_t count) {
    box all = count ? items->bounds : (box){{0, 0}, {0, 0}};
    for (const item *it = items; it < items + count; it++) all = box_around(all, it->bounds);
    return all;
}

static inline void add_contact(baseline *base, const item *a, const item *b, vec normal,
                               float depth) {
    if (base->contact_count == base->contact_capacity)
        base->contacts = reserve(base->contacts, &base->contact_capacity, base->contact_count + 1,
                                 sizeof *base->contacts);
    base->contacts[base->contact_count++] = (contact){a->id, b->id, normal.x, normal.y, depth};
}

static inline float ahead(vec point, vec from, vec direction) {
    return direction.x * (point.x - from.x) + direction.y * (point.y - from.y);
}

static inline void collide_points(baseline *base, const item *a, vec at, const item *b,
                                  float reach) {
    vec d = {b->centre.x - at.x, b->centre.y - at.y};
    float squared = d.x * d.x + d.y * d.y;
    if (squared > reach * reach) return;
    float distance = sqrtf(squared), scale = distance > 0 ? 1 / distance : 0;
    add_contact(base, a, b, (vec){distance > 0 ? d.x * scale : 1, d.y * scale}, reach - distance);
}

static inline bool overlap_on_edges(const polygon *p, const polygon *q, float sign, float *gap,
                                    vec *normal) {
    for (int i = 0; i < p->count; i++) {
        float least = 1e30F;
        for (int j = 0; j < q->count; j++)
            least = lesser(least, ahead(q->vertex[j], p->vertex[i], p->normal[i]));
        if (least > 0) return false;
        if (least > *gap) {
            *gap = least;
            *normal = (vec){sign * p->normal[i].x, sign * p->normal[i].y};
        }
    }
    return true;
}

static inline void collide_polygon_circle(baseline *base, const item *a, const item *b) {
    const polygon *p = &base->placed[a->polygon];
    float gap = -1e30F;
    int edge = 0;
    for (int i = 0; i < p->count; i++) {
        float distance = ahead(b->centre, p->vertex[i], p->normal[i]);
        if (distance > gap) {
            gap = distance;
            edge = i;
        }
    }
    if (gap > b->radius) return;
    vec from = p->vertex[edge], to = p->vertex[edge + 1 == p->count ? 0 : edge + 1];
    vec along = {to.x - from.x, to.y - from.y};
    if (gap > 0 && ahead(b->centre, from, along) < 0)
        collide_points(base, a, from, b, b->radius);
    else if (gap > 0 && ahead(b->centre, to, along) > 0)
        collide_points(base, a, to, b, b->radius);
    else
        add_contact(base, a, b, p->normal[edge], b->radius - gap);
}

static inline void collide(baseline *base, const item *a, const item *b) {
    if (a->layer & b->layer) return;
    if (a->polygon < 0 && b->polygon < 0) {
        collide_points(base, a, a->centre, b, a->radius + b->radius);
    } else if (a->polygon < 0 || b->polygon < 0) {
        collide_polygon_circle(base, a->polygon < 0 ? b : a, a->polygon < 0 ? a : b);
    } else {
        const polygon *p = &base->placed[a->polygon], *q = &base->placed[b->polygon];
        float gap = -1e30F;
        vec normal = {1, 0};
        if (overlap_on_edges(p, q, 1, &gap, &normal) && overlap_on_edges(q, p, -1, &gap, &normal))
            add_contact(base, a, b, normal, -gap);
    }
}

static inline void collide_with_run(baseline *base, const item *a, const item *first,
                                    const item *end) {
    for (const item *b = first; b < end; b++)
        if (boxes_meet(&a->bounds, &b->bounds)) collide(base, a, b);
}

static inline void place(baseline *base, item *it, scene_pose pose) {
    it->centre = (vec){pose.x, pose.y};
    it->bounds = (box){{pose.x - it->radius, pose.y - it->radius},
                       {pose.x + it->radius, pose.y + it->radius}};
    if (it->polygon < 0) return;
    const polygon *local = &base->local[it->polygon];
    polygon *placed = &base->placed[it->polygon];
    float s = sinf(pose.angle), c = cosf(pose.angle);
    box bounds = it->bounds;
    placed->count = local->count;
    for (int i = 0; i < local->count; i++) {
        vec v = local->vertex[i], n = local->normal[i];
        vec p = placed->vertex[i] = (vec){c * v.x - s * v.y + pose.x, s * v.x + c * v.y + pose.y};
        placed->normal[i] = (vec){c * n.x - s * n.y, s * n.x + c * n.y};
        bounds = box_around(bounds, (box){p, p});
    }
    it->bounds = bounds;
}

/* A baseline keeps nothing about a mover between frames, so a respawn is just a move. */
static inline void begin_frame(baseline *base, const playback *p) {
    const scene_pose *poses = p->poses;
    base->contact_count = 0;
    for (size_t i = 0, count = base->mover_count; i < count; i++)
        place(base, &base->movers[i], poses[i]);
}

#endif
