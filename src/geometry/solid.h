/* Geometry that is the same in any number of dimensions. Unused coordinates are zero. */
#ifndef GEOMETRY_SOLID_H
#define GEOMETRY_SOLID_H

#include "../../kernels/broad/tile_data.h"
#include "geometry.h"

static inline double dot3(const double a[MAX_AXES], const double b[MAX_AXES]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* As the table's `separate`, with a short cut for two spheres. */
INTERNAL separation solids_separate(const geometry *exact, const solid *a, const solid *b);

/* The middle of where two solids touch. */
INTERNAL void mean_contact_point(const geometry *exact, const solid *body, const solid *mover,
                                 const separation *between, double point[MAX_AXES]);

/* A box that holds the solid, grown by `pad`, all along its travel. */
INTERNAL box solid_swept_box(const geometry *exact, const solid *body,
                             const double travel[MAX_AXES], double pad);

/* How far the solid reaches from `origin` in a direction of unit length. */
INTERNAL double solid_height(uint32_t axes, const solid *body, const double origin[MAX_AXES],
                             const double direction[MAX_AXES]);

/* How far `mover` must go in such a direction to be wholly past `body`. */
INTERNAL double solids_depth_along(uint32_t axes, const solid *body, const solid *mover,
                                   const double way[MAX_AXES]);

/* SWATH_A_IN_B and SWATH_B_IN_A. */
INTERNAL uint8_t solids_containment(const geometry *exact, const solid *a, const solid *b);

#endif
