/* The shapes of a world, by handle and by slot. */
#ifndef WORLD_SHAPES_H
#define WORLD_SHAPES_H

#include "state.h"

/* Sets up slot zero, the point. */
INTERNAL swath_status shapes_open(swath_world *world);
INTERNAL void shapes_close(swath_world *world);

/* Makes room for `count` slots. */
INTERNAL swath_status shapes_reserve(swath_world *world, size_t count);

/* After this succeeds, `count` shapes may be adopted, and the world then owns their outlines. */
INTERNAL swath_status shapes_make_room(swath_world *world, size_t count);
INTERNAL swath_shape shape_adopt(swath_world *world, const built_shape *built);

INTERNAL bool shape_is_live(const swath_world *world, swath_shape shape);
/* Of a handle that is live. */
INTERNAL uint32_t shape_word(const swath_world *world, swath_shape shape);
INTERNAL swath_shape shape_handle(const swath_world *world, uint32_t word);

/* A body takes a shape up, or lets go of it. */
INTERNAL void shape_retain(swath_world *world, uint32_t word);
INTERNAL void shape_drop(swath_world *world, uint32_t word);

#endif
