#ifndef HORDE_DRAW_H
#define HORDE_DRAW_H

#include "common/canvas.h"
#include "horde.h"

void horde_draw(const horde *game, canvas *to);

#endif
