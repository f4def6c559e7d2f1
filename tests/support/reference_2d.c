/* The plane: a monotone-chain hull, and the distance to its nearest edge. */
#include "reference.h"

#include <math.h>
#include <stdlib.h>

static vector turn(const body *by, vector point) {
    const double c = cos((double)by->angle), s = sin((double)by->angle);
    return (vector){{c * point.at[0] - s * point.at[1], s * point.at[0] + c * point.at[1]}};
}

static int by_x_then_y(const void *left, const void *right) {
    const double *a = ((const vector *)left)->at, *b = ((const vector *)right)->at;
    const int axis = a[0] == b[0];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

static bool turns_left(vector from, vector corner, vector to) {
    const vector a = vector_minus(corner, from), b = vector_minus(to, from);
    return a.at[0] * b.at[1] > a.at[1] * b.at[0];
}

/* Writes a closed ring, whose last point is its first, and returns its length. */
static size_t wrap(const vector *sorted, size_t count, vector *ring) {
    size_t length = 0, kept = 1;
    for (size_t step = 0; step < 2 * count; step++) {
        if (step == count) kept = length;
        const vector next = sorted[step < count ? step : 2 * count - 1 - step];
        while (length > kept && !turns_left(ring[length - 2], ring[length - 1], next)) length--;
        ring[length++] = next;
    }
    return length;
}

/* From the origin. */
static double edge_distance(vector from, vector to) {
    const vector edge = vector_minus(to, from);
    const double square = vector_dot(edge, edge);
    const double share = square > 0 ? fmin(fmax(-vector_dot(from, edge) / square, 0), 1) : 0;
    const vector nearest = vector_step(from, edge, share);
    return sqrt(vector_dot(nearest, nearest));
}

static bool crosses_positive_x(vector from, vector to) {
    if ((from.at[1] > 0) == (to.at[1] > 0)) return false;
    const double share = from.at[1] / (from.at[1] - to.at[1]);
    return from.at[0] + share * (to.at[0] - from.at[0]) > 0;
}

/* Counting crossings, unlike testing each edge's side, is not misled by a very short edge. */
static double hull_distance(const vector *cloud, size_t count, vector point) {
    vector *sorted = zeroed(3 * count, sizeof *sorted), *ring = sorted + count;
    for (size_t i = 0; i < count; i++) sorted[i] = vector_minus(cloud[i], point);
    qsort(sorted, count, sizeof *sorted, by_x_then_y);
    const size_t length = wrap(sorted, count, ring);

    double least = INFINITY;
    bool inside = false;
    for (size_t i = 0; i + 1 < length; i++) {
        least = fmin(least, edge_distance(ring[i], ring[i + 1]));
        inside ^= crosses_positive_x(ring[i], ring[i + 1]);
    }
    free(sorted);
    return inside ? -least : least;
}

static double core_distance(const vector *a, size_t count_a, const vector *b, size_t count_b,
                            vector offset) {
    vector *difference = zeroed(count_a * count_b, sizeof *difference);
    for (size_t i = 0; i < count_a; i++)
        for (size_t j = 0; j < count_b; j++) difference[i * count_b + j] = vector_minus(a[i], b[j]);
    const double distance = hull_distance(difference, count_a * count_b, offset);
    free(difference);
    return distance;
}

const space space_2d = {turn, hull_distance, core_distance};
