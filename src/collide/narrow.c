#include "narrow.h"

#include "../geometry/solid.h"
#include "bounds.h"

enum { BALL_BALL, SHAPE_BALL, BALL_SHAPE, SHAPE_SHAPE };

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

static void test_pairs(const scene *bodies, bench *at, narrow_kernel *kernel,
                       const pair_batch *pairs) {
    at->unsure.records_a = pairs->records_a;
    at->unsure.records_b = pairs->records_b;
    at->unsure.count = 0;
    kernel(&(narrow_job){pairs, bodies->lines.data, &at->touches, &at->unsure});
    settle_unsure(bodies, &at->unsure, &at->touches);
}

/* Splits the batch so that no kernel branches on shape, and starts fetching the shapes. A pair with
 * one shape gets it first. */
static void sort_by_kind(const scene *bodies, bench *at) {
    const pair_batch *pairs = &at->pairs;
    const shape_line *lines = bodies->lines.data;
    const uint32_t *tags_a = pairs->records_a + record_tag(bodies->axes),
                   *tags_b = pairs->records_b + record_tag(bodies->axes);
    uint32_t *to_a[PAIR_KINDS], *to_b[PAIR_KINDS];
    size_t counts[PAIR_KINDS] = {0};
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        pair_batch *some = &at->of_kind[kind];
        bool flip = kind == BALL_SHAPE;
        some->records_a = flip ? pairs->records_b : pairs->records_a;
        some->records_b = flip ? pairs->records_a : pairs->records_b;
        to_a[kind] = flip ? some->b : some->a;
        to_b[kind] = flip ? some->a : some->b;
    }
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t a = pairs->a[i], b = pairs->b[i];
        uint32_t shaped_a = tags_a[a] & TAG_SHAPED, shaped_b = tags_b[b] & TAG_SHAPED,
                 kind = shaped_a + 2 * shaped_b;
        /* The shape word follows the tag, where there is one. */
        PREFETCH(lines + (tags_a[a + shaped_a] * shaped_a >> SHAPE_SLOT_SHIFT));
        PREFETCH(lines + (tags_b[b + shaped_b] * shaped_b >> SHAPE_SLOT_SHIFT));
        to_a[kind][counts[kind]] = a;
        to_b[kind][counts[kind]++] = b;
    }
    for (int kind = 0; kind < PAIR_KINDS; kind++) at->of_kind[kind].count = counts[kind];
}

void narrow_phase(const kernels *table, const scene *bodies, bench *at, const pair_origin *origin) {
    narrow_kernel *balls = table->ball_ball[bodies->axes - 2];
    at->touches.count = 0;
    if (!layout_has_shapes(origin->layout_a) && !layout_has_shapes(origin->layout_b)) {
        test_pairs(bodies, at, balls, &at->pairs);
        return;
    }
    const shape_kernels *shapes = &table->shapes[bodies->axes - 2];
    narrow_kernel *const for_kind[PAIR_KINDS] = {balls, shapes->shape_ball, shapes->shape_ball,
                                                 shapes->shape_shape};
    sort_by_kind(bodies, at);
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        if (at->of_kind[kind].count == 0) continue;
        pad_pairs(&at->of_kind[kind]);
        test_pairs(bodies, at, for_kind[kind], &at->of_kind[kind]);
    }
}
