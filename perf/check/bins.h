/* A plain hashed grid of points, with which checks avoid trying all pairs. It is never timed. */
#ifndef PERF_BINS_H
#define PERF_BINS_H

#include <stddef.h>
#include <stdint.h>

typedef struct region {
    double min_x, min_y, max_x, max_y;
} region;

/* Starts as {.width = the width of a cell}. */
typedef struct bins {
    double width;
    const float *x, *y;
    uint32_t *head, *next; /* chains by slot: one more than a point's number, or zero */
    uint32_t *found;
    size_t slots, head_capacity, next_capacity, found_capacity;
} bins;

/* The points must be finite, and stay as they are while they are searched. */
void bins_fill(bins *b, size_t count, const float *x, const float *y);

/* Lists the points within `margin` of the region on both axes in `found`, and counts them. */
size_t bins_find(bins *b, region r, double margin);

void bins_destroy(bins *b);

static inline region region_at(double x, double y) {
    region point = {x, y, x, y};
    return point;
}

#endif
