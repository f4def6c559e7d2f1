/* Bodies as items for the broad phase. */
#ifndef COLLIDE_BOUNDS_H
#define COLLIDE_BOUNDS_H

#include "scene.h"
#include "workshop.h"

/* Describes a whole table, or those of the bodies in `indices` that are in it. Balls are their own
 * bounds; if any body has a shape, boxes are computed for all. The columns last until the table
 * changes or the workshop does this again. */
INTERNAL swath_status bound_bodies(workshop *shop, const scene *bodies, uint32_t table,
                                   const uint32_t *indices, size_t index_count,
                                   item_columns *items);

static inline bool layout_has_shapes(const item_layout *layout) {
    return layout->words > record_shape(layout->axes);
}

#endif
