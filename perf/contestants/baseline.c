#include "contestants/baseline.h"

#include <stdlib.h>

static polygon outline_of(const scene_body *body) {
    polygon p = {.count = body->vertex_count};
    for (int i = 0; i < p.count; i++) {
        const float *a = body->vertices[i], *b = body->vertices[(i + 1) % p.count];
        float length = hypotf(b[0] - a[0], b[1] - a[1]);
        p.vertex[i] = (vec){a[0], a[1]};
        p.normal[i] = (vec){(b[1] - a[1]) / length, (a[0] - b[0]) / length};
    }
    return p;
}

baseline baseline_create(const scene *s) {
    baseline base = {.movers = allocate(s->mover_count, sizeof(item)),
                     .statics = allocate(s->count - s->mover_count, sizeof(item)),
                     .local = allocate(s->count, sizeof(polygon)),
                     .placed = allocate(s->count, sizeof(polygon))};
    int polygon_count = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        const scene_body *body = &s->bodies[i];
        item *it =
            body->is_static ? &base.statics[base.static_count++] : &base.movers[base.mover_count++];
        *it = (item){.radius = body->radius,
                     .id = i & INT32_MAX,
                     .layer = body->layer & 1,
                     .polygon = body->vertex_count ? polygon_count++ : -1};
        if (body->vertex_count) base.local[it->polygon] = outline_of(body);
        place(&base, it, scene_pose_at(s, i, 0));
    }
    return base;
}

void baseline_destroy(baseline *base) {
    free(base->movers);
    free(base->statics);
    free(base->local);
    free(base->placed);
    free(base->contacts);
}

answer baseline_answer(void *state) {
    const baseline *base = state;
    return (answer){base->contacts, base->contact_count};
}
