/* The columns of swath_boxes. */
#ifndef WORLD_BOXES_H
#define WORLD_BOXES_H

#include "input.h"

typedef struct input_boxes {
    const char *element; /* What messages call a box. */
    size_t count;
    uint32_t axes;
    input_column column[2 * MAX_AXES]; /* The minimums, then the maximums. */
} input_boxes;

/* `name` is the argument's, for messages. With a count of zero, `columns` may be NULL. */
INTERNAL swath_status boxes_open(input_boxes *boxes, uint32_t axes, const char *name,
                                 const char *element, const swath_boxes *columns, size_t count);

/* Whether these boxes are all valid. Tasks may call it. */
INTERNAL bool boxes_are_valid(const kernels *table, const input_boxes *boxes, size_t first,
                              size_t end);

/* Fails on the first box that is not valid. */
INTERNAL swath_status boxes_check(const input_boxes *boxes);

#endif
