#include "narrow.h"

#include "../geometry/solid.h"
#include "bounds.h"
#include "margin.h"

typedef struct narrowing {
    const kernels *kernels;
    const scene *bodies;
    const pair_origin *origin;
    bool has_margin;
} narrowing;

/* `margins` may be NULL for none. */
static void settle_unsure(const narrowing *job, const pair_batch *unsure, const float *margins,
                          contact_batch *contacts) {
    const scene *bodies = job->bodies;
    const uint32_t tag = record_tag(bodies->axes);
    for (size_t i = 0; i < unsure->count; i++) {
        const uint32_t *a = unsure->records_a + unsure->a[i], *b = unsure->records_b + unsure->b[i];
        const uint32_t *lower = a[tag] < b[tag] ? a : b, *higher = a[tag] < b[tag] ? b : a;
        solid first = record_solid(bodies, lower), second = record_solid(bodies, higher);
        separation between = solids_separate(bodies->exact, &first, &second);
        if (between.distance > (margins ? margins[i] : 0)) continue;
        /* A gap must not round to a touch. */
        if (between.distance > 0) between.distance = real_max(between.distance, FLT_MIN);
        size_t at = contacts->count++;
        contacts->a[at] = lower[tag];
        contacts->b[at] = higher[tag];
        contacts->depth[at] = (float)(0 - between.distance);
        for (uint32_t axis = 0; axis < bodies->axes; axis++)
            contacts->normal[axis][at] = (float)between.normal[axis] + 0.0f;
    }
}

static const float *list_scales(const scene *bodies, const uint32_t *records, const uint32_t *at,
                                size_t count, float *scales) {
    for (size_t i = 0; i < count + BLOCK; i++) scales[i] = record_scale(bodies, records + at[i]);
    return scales;
}

static void scale_pairs(const scene *bodies, worker_scratch *own, int kind, const pair_batch *pairs,
                        const float *scales[2]) {
    if (kind == SPHERE_SPHERE || !scene_has(bodies, COLUMN_SCALE)) return;
    scales[0] = list_scales(bodies, pairs->records_a, pairs->a, pairs->count, own->scales[0]);
    if (kind == SHAPE_SHAPE)
        scales[1] = list_scales(bodies, pairs->records_b, pairs->b, pairs->count, own->scales[1]);
}

static float margin_share(const pair_origin *origin) {
    return origin->b_is_static ? MARGIN_TO_STATIC : MARGIN_TO_MOVER;
}

static const float *list_margins(const narrowing *job, worker_scratch *own, int kind,
                                 const pair_batch *pairs, const float *const scales[2]) {
    _Static_assert(sizeof(shape_measures) == MEASURES_WORDS * sizeof(uint32_t), "as kernels read");
    const pair_origin *origin = job->origin;
    const bool flipped = kind == SPHERE_SHAPE; /* The batch's a is of the origin's side b. */
    margin_job batch = {.count = pairs->count,
                        .measures = job->bodies->measures.raw.data,
                        .share = margin_share(origin),
                        .second_is_static = origin->b_is_static,
                        .margins = own->margins};
    batch.side[flipped] =
        (margin_side){flipped ? origin->layout_b : origin->layout_a, pairs->records_a, pairs->a,
                      scales[0], kind != SPHERE_SPHERE};
    batch.side[!flipped] =
        (margin_side){flipped ? origin->layout_a : origin->layout_b, pairs->records_b, pairs->b,
                      scales[1], kind == SHAPE_SHAPE};
    job->kernels->find_margins(&batch);
    return own->margins;
}

static void test_pairs(const narrowing *job, worker_scratch *own, int kind,
                       const pair_batch *pairs) {
    const uint32_t axes = job->bodies->axes;
    const shape_kernels *shapes = &job->kernels->shapes[axes - 2];
    narrow_kernel *const for_kind[PAIR_KINDS] = {job->kernels->sphere_sphere[axes - 2],
                                                 shapes->shape_sphere, shapes->shape_sphere,
                                                 shapes->shape_shape};
    pair_marks marks;
    narrow_job batch = {.pairs = pairs,
                        .lines = job->bodies->lines.data,
                        .contacts = &own->contacts,
                        .marks = &marks,
                        .scratch = own->narrow,
                        .b_is_static = job->origin->b_is_static};
    scale_pairs(job->bodies, own, kind, pairs, batch.scales);
    if (job->has_margin) batch.sphere_margin = margin_share(job->origin);
    if (job->has_margin && kind != SPHERE_SPHERE)
        batch.margins = list_margins(job, own, kind, pairs, batch.scales);
    for_kind[kind](&batch);
    job->kernels->pack_results(&batch, axes, &own->unsure);
    if (job->has_margin && own->unsure.count) {
        pad_pairs(&own->unsure);
        scale_pairs(job->bodies, own, kind, &own->unsure, batch.scales);
        batch.margins = list_margins(job, own, kind, &own->unsure, batch.scales);
    }
    settle_unsure(job, &own->unsure, batch.margins, &own->contacts);
}

void narrow_phase(const kernels *table, const scene *bodies, worker_scratch *own,
                  const pair_origin *origin) {
    narrowing job = {table, bodies, origin, origin->layout_a->growth > 0};
    own->contacts.count = 0;
    if (!layout_has_shapes(origin->layout_a) && !layout_has_shapes(origin->layout_b)) {
        test_pairs(&job, own, SPHERE_SPHERE, &own->pairs);
        return;
    }
    table->sort_by_kind(&own->pairs, bodies->axes,
                        scene_has_many_shapes(bodies) ? bodies->lines.data : NULL, own->of_kind,
                        own->narrow);
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        if (own->of_kind[kind].count == 0) continue;
        pad_pairs(&own->of_kind[kind]);
        test_pairs(&job, own, kind, &own->of_kind[kind]);
    }
}
