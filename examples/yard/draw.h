#ifndef YARD_DRAW_H
#define YARD_DRAW_H

#include "common/canvas.h"
#include "yard.h"

void yard_draw(const yard *game, canvas *to);

#endif
