/* Bodies as items for the broad phase. */
#ifndef COLLIDE_BOUNDS_H
#define COLLIDE_BOUNDS_H

#include "frame_context.h"
#include "scene.h"

/* Describes a whole table, or those of the bodies in `indices` that are in it. Spheres are their
 * own bounds; if any body has a shape, boxes are computed for all. The columns last until the table
 * changes or the frame context does this again. */
INTERNAL swath_status bound_bodies(frame_context *frame, const scene *bodies, uint32_t table,
                                   const uint32_t *indices, size_t index_count,
                                   item_columns *items);

static inline item_layout body_layout(uint32_t axes, bool shaped) {
    item_layout layout = {.axes = axes,
                          .words = record_shape(axes),
                          .pad = record_radius(axes),
                          .tag = record_tag(axes)};
    if (shaped) {
        layout.low = record_rotation(axes) + rotation_words(axes);
        layout.high = layout.low + axes;
        layout.words = layout.high + axes;
    }
    return layout;
}

static inline bool layout_has_shapes(const item_layout *layout) {
    return layout->words > record_shape(layout->axes);
}

#endif
