/* The corners of some regular 3D shapes, as three floats each. */
#ifndef TESTS_SOLIDS_H
#define TESTS_SOLIDS_H

#include <stddef.h>

/* Points spread evenly over the unit sphere, every one a corner. */
void fill_globe(size_t count, float *points);

/* Two rings of `sides` points about the y axis, 1 apart. The lower has a radius of 0.75. */
void fill_drum(size_t sides, double upper_radius, float *points);

#endif
