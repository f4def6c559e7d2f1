/* Exact tests on a placed circle or polygon, in double precision, for checks. */
#ifndef PERF_FIGURE_H
#define PERF_FIGURE_H

#include "queries/batch.h"

typedef struct figure {
    double x, y, radius;
    int count; /* zero for a circle */
    double corners[SCENE_MAX_VERTICES][2], normals[SCENE_MAX_VERTICES][2];
} figure;

figure figure_of(const playback *p, uint32_t body);

/* From the query's place to the surface; zero from within. */
double figure_distance(const figure *f, const query *q);

/* Positive if it is clear of the query's box, and negative if they overlap. */
double figure_gap_to_box(const figure *f, const query *q);

/* The fraction at which the query's ray meets the figure grown by `growth`, or HUGE_VAL. */
double figure_entry(const figure *f, const query *q, double growth);

#endif
