/* Contact points, as the geometry table's `contact_points` gives them. */
#ifndef GEOMETRY_POINTS_POINTS_H
#define GEOMETRY_POINTS_POINTS_H

#include "../geometry.h"

INTERNAL uint32_t contact_points_2d(const solid *a, const solid *b, const separation *between,
                                    swath_point points[SWATH_CONTACT_POINTS]);
INTERNAL uint32_t contact_points_3d(const solid *a, const solid *b, const separation *between,
                                    swath_point points[SWATH_CONTACT_POINTS]);

#endif
