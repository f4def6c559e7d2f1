/* Items sorted by class. Each group of tiles takes a pass over the items that are left, so many
 * classes of like numbers are first put apart. */
#ifndef COLLIDE_CLASS_RUNS_H
#define COLLIDE_CLASS_RUNS_H

#include "frame_context.h"

typedef struct class_runs {
    item_columns items;
    size_t count;
    uint32_t start[SWATH_LAYERS + 1], layers[SWATH_LAYERS];
} class_runs;

/* Where one class has most of the items, they stay as they are, in one run. */
INTERNAL swath_status split_classes(frame_context *frame, const item_columns *items,
                                    const uint32_t classes[SWATH_LAYERS], class_runs *runs);

INTERNAL item_columns class_run(const class_runs *runs, size_t number);

#endif
