#ifndef ARENA_DRAW_H
#define ARENA_DRAW_H

#include "arena.h"
#include "common/canvas.h"

/* Shows the human's surroundings, or else those of the heaviest bot. */
void arena_draw(const arena *game, canvas *to);

#endif
