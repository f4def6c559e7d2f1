#include "margin.h"

#include "bounds.h"

typedef struct growing {
    const scene *bodies;
    const item_columns *items;
} growing;

static void grow_cores(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const growing *job = context;
    const item_layout *layout = &job->items->layout;
    const uint32_t *const *column = job->items->column;
    for (size_t i = first; i < end; i++) {
        const shape_measures core = body_measures(job->bodies, make_ref(MOVERS, i));
        const float radius = ((const float *)column[layout->pad])[i],
                    growth = MARGIN_GROWTH * (shape_size(core, radius) - radius);
        for (uint32_t axis = 0; axis < layout->axes; axis++) {
            ((float *)column[layout->low + axis])[i] -= growth;
            ((float *)column[layout->high + axis])[i] += growth;
        }
    }
}

void grow_boxes(const frame_context *frame, const scene *bodies, item_columns *items) {
    items->layout.growth = MARGIN_GROWTH;
    if (layout_has_shapes(&items->layout))
        threads_split(&frame->team, threads_for_work(&frame->team, items->count), items->count,
                      BLOCK, grow_cores, &(growing){bodies, items});
}
