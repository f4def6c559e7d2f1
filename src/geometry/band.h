/* A tighter bound than a box for a long, thin shape that lies slantwise. */
#ifndef GEOMETRY_BAND_H
#define GEOMETRY_BAND_H

#include "../../kernels/broad/tile_data.h"
#include "solid.h"

/* The thinnest band along a face, widened by `pad` and by more than rounding. Since its normal is a
 * face's, no test by separating axes finds a smaller gap than it does. False for a shape with no
 * face or with many. */
INTERNAL bool solid_band(uint32_t axes, const solid *body, double pad, band *found);

static inline bool band_meets_box(const band *within, const box *bounds) {
    double least = 0, most = 0;
    for (int axis = 0; axis < MAX_AXES; axis++) {
        const double from = within->normal[axis] * bounds->low[axis],
                     until = within->normal[axis] * bounds->high[axis];
        least += from < until ? from : until;
        most += from < until ? until : from;
    }
    return least <= within->high && most >= within->low;
}

#endif
