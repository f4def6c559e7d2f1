/* Chooses, from a fixed sample, which items make the next group and how to tile them. */
#ifndef COLLIDE_PLAN_H
#define COLLIDE_PLAN_H

#include "frame_context.h"

/* `classes[layer]` has a bit for each layer that may share a group with it. The group takes at
 * least one item. With `meets`, a group that is to be swept may take all classes. */
INTERNAL swath_status plan_group(frame_context *frame, const item_columns *items,
                                 const uint32_t classes[SWATH_LAYERS], const uint32_t *meets,
                                 tiling *plan);

#endif
