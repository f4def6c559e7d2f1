#include "narrow.h"

#include "../geometry/solid.h"
#include "bounds.h"
#include "margin.h"

typedef struct narrowing {
    const kernels *kernels;
    const scene *bodies;
    const pair_origin *origin;
    bool has_margin, flipped; /* Flipped: the batch's a is of the origin's side b. */
} narrowing;

static float margin_of(const narrowing *job, const pair_batch *pairs, size_t i) {
    const uint32_t *a = pairs->records_a + pairs->a[i], *b = pairs->records_b + pairs->b[i];
    return pair_margin(job->bodies, job->origin, job->flipped ? b : a, job->flipped ? a : b);
}

static void settle_unsure(const narrowing *job, const pair_batch *unsure, contact_batch *contacts) {
    const scene *bodies = job->bodies;
    const uint32_t tag = record_tag(bodies->axes);
    for (size_t i = 0; i < unsure->count; i++) {
        const uint32_t *a = unsure->records_a + unsure->a[i], *b = unsure->records_b + unsure->b[i];
        const uint32_t *lower = a[tag] < b[tag] ? a : b, *higher = a[tag] < b[tag] ? b : a;
        solid first = record_solid(bodies, lower), second = record_solid(bodies, higher);
        separation between = solids_separate(bodies->exact, &first, &second);
        if (between.distance > (job->has_margin ? margin_of(job, unsure, i) : 0)) continue;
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
    if (job->has_margin)
        batch.sphere_margin = batch.b_is_static ? MARGIN_TO_STATIC : MARGIN_TO_MOVER;
    if (job->has_margin && kind != SPHERE_SPHERE) {
        for (size_t i = 0; i < pairs->count; i++) own->margins[i] = margin_of(job, pairs, i);
        memset(own->margins + pairs->count, 0, BLOCK * sizeof *own->margins);
        batch.margins = own->margins;
    }
    if (kind != SPHERE_SPHERE && scene_has(job->bodies, COLUMN_SCALE)) {
        batch.scales[0] =
            list_scales(job->bodies, pairs->records_a, pairs->a, pairs->count, own->scales[0]);
        if (kind == SHAPE_SHAPE)
            batch.scales[1] =
                list_scales(job->bodies, pairs->records_b, pairs->b, pairs->count, own->scales[1]);
    }
    for_kind[kind](&batch);
    job->kernels->pack_results(&batch, axes, &own->unsure);
    settle_unsure(job, &own->unsure, &own->contacts);
}

void narrow_phase(const kernels *table, const scene *bodies, worker_scratch *own,
                  const pair_origin *origin) {
    narrowing job = {table, bodies, origin, origin->layout_a->growth > 0, false};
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
        job.flipped = kind == SPHERE_SHAPE;
        test_pairs(&job, own, kind, &own->of_kind[kind]);
    }
}
