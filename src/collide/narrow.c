#include "narrow.h"

#include "../geometry/solid.h"
#include "bounds.h"

static void settle_unsure(const scene *bodies, const pair_batch *unsure, contact_batch *contacts) {
    const uint32_t tag = record_tag(bodies->axes);
    for (size_t i = 0; i < unsure->count; i++) {
        const uint32_t *a = unsure->records_a + unsure->a[i], *b = unsure->records_b + unsure->b[i];
        const uint32_t *lower = a[tag] < b[tag] ? a : b, *higher = a[tag] < b[tag] ? b : a;
        solid first = record_solid(bodies, lower), second = record_solid(bodies, higher);
        separation between = solids_separate(bodies->exact, &first, &second);
        if (between.distance > 0) continue;
        size_t at = contacts->count++;
        contacts->a[at] = lower[tag];
        contacts->b[at] = higher[tag];
        contacts->depth[at] = (float)(0 - between.distance);
        for (uint32_t axis = 0; axis < bodies->axes; axis++)
            contacts->normal[axis][at] = (float)between.normal[axis] + 0.0f;
    }
}

static void test_pairs(const kernels *table, const scene *bodies, worker_scratch *own,
                       narrow_kernel *kernel, const pair_batch *pairs) {
    pair_marks marks;
    const narrow_job job = {pairs, bodies->lines.data, &own->contacts, &marks, own->narrow};
    kernel(&job);
    table->pack_results(&job, bodies->axes, &own->unsure);
    settle_unsure(bodies, &own->unsure, &own->contacts);
}

void narrow_phase(const kernels *table, const scene *bodies, worker_scratch *own,
                  const pair_origin *origin) {
    narrow_kernel *spheres = table->sphere_sphere[bodies->axes - 2];
    own->contacts.count = 0;
    if (!layout_has_shapes(origin->layout_a) && !layout_has_shapes(origin->layout_b)) {
        test_pairs(table, bodies, own, spheres, &own->pairs);
        return;
    }
    const shape_kernels *shapes = &table->shapes[bodies->axes - 2];
    narrow_kernel *const for_kind[PAIR_KINDS] = {spheres, shapes->shape_sphere,
                                                 shapes->shape_sphere, shapes->shape_shape};
    table->sort_by_kind(&own->pairs, bodies->axes,
                        scene_has_many_shapes(bodies) ? bodies->lines.data : NULL, own->of_kind,
                        own->narrow);
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        if (own->of_kind[kind].count == 0) continue;
        pad_pairs(&own->of_kind[kind]);
        test_pairs(table, bodies, own, for_kind[kind], &own->of_kind[kind]);
    }
}
