#include "narrow.h"

#include "../geometry/solid.h"
#include "bounds.h"

static void settle_unsure(const scene *bodies, const pair_batch *unsure, touch_batch *touches) {
    const uint32_t tag = record_tag(bodies->axes);
    for (size_t i = 0; i < unsure->count; i++) {
        const uint32_t *a = unsure->records_a + unsure->a[i], *b = unsure->records_b + unsure->b[i];
        const uint32_t *lower = a[tag] < b[tag] ? a : b, *higher = a[tag] < b[tag] ? b : a;
        solid first = record_solid(bodies, lower), second = record_solid(bodies, higher);
        separation between = solids_separate(bodies->space, &first, &second);
        if (between.distance > 0) continue;
        size_t at = touches->count++;
        touches->a[at] = lower[tag];
        touches->b[at] = higher[tag];
        touches->depth[at] = (float)(0 - between.distance);
        for (uint32_t axis = 0; axis < bodies->axes; axis++)
            touches->normal[axis][at] = (float)between.normal[axis] + 0.0f;
    }
}

static void test_pairs(const kernels *table, const scene *bodies, bench *at, narrow_kernel *kernel,
                       const pair_batch *pairs) {
    pair_marks marks;
    const narrow_job job = {pairs, bodies->lines.data, &at->touches, &marks, at->narrow};
    kernel(&job);
    table->pack_verdicts(&job, bodies->axes, &at->unsure);
    settle_unsure(bodies, &at->unsure, &at->touches);
}

void narrow_phase(const kernels *table, const scene *bodies, bench *at, const pair_origin *origin) {
    narrow_kernel *balls = table->ball_ball[bodies->axes - 2];
    at->touches.count = 0;
    if (!layout_has_shapes(origin->layout_a) && !layout_has_shapes(origin->layout_b)) {
        test_pairs(table, bodies, at, balls, &at->pairs);
        return;
    }
    const shape_kernels *shapes = &table->shapes[bodies->axes - 2];
    narrow_kernel *const for_kind[PAIR_KINDS] = {balls, shapes->shape_ball, shapes->shape_ball,
                                                 shapes->shape_shape};
    table->sort_by_kind(&at->pairs, bodies->axes,
                        scene_has_many_shapes(bodies) ? bodies->lines.data : NULL, at->of_kind,
                        at->narrow);
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        if (at->of_kind[kind].count == 0) continue;
        pad_pairs(&at->of_kind[kind]);
        test_pairs(table, bodies, at, for_kind[kind], &at->of_kind[kind]);
    }
}
