/* Whether an axis-aligned box, which may be flat, touches a solid that has a core. */
#ifndef QUERY_BOX_SOLID_H
#define QUERY_BOX_SOLID_H

#include "../geometry/solid.h"

/* `body_bounds` holds the solid. */
INTERNAL bool box_touches(const geometry *exact, const box *region, const solid *body,
                          const box *body_bounds);

#endif
