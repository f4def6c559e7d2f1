/* How a frame wakes islands. It moves their bodies and pairs back before it works on them, so the
 * frame must end with commit_waking or undo_waking. */
#ifndef WORLD_WAKE_H
#define WORLD_WAKE_H

#include "state.h"

/* Starts a frame: moves the islands that calls woke, or that a changed wall concerns. */
INTERNAL swath_status wake_marked_islands(swath_world *world);

/* These two find the islands that a step must wake: from the pairs within its margin, and once it
 * has been worked out. They return whether there are any. */
INTERNAL bool find_approached_islands(swath_world *world, const list *near, float dt);
INTERNAL bool find_pushed_islands(swath_world *world, const frame_pairs *pairs);

/* Moves the islands that were found. The frame must then be worked out again. */
INTERNAL swath_status wake_found_islands(swath_world *world);

INTERNAL void commit_waking(swath_world *world);
INTERNAL void undo_waking(swath_world *world);

#endif
