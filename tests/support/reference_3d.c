/* Space: figures, handed to the brute force of reference3.h. */
#include "reference.h"
#include "reference3.h"

#include <stdlib.h>

static vector cross(vector a, vector b) {
    vector product;
    for (int i = 0; i < 3; i++)
        product.at[i] =
            a.at[(i + 1) % 3] * b.at[(i + 2) % 3] - a.at[(i + 2) % 3] * b.at[(i + 1) % 3];
    return product;
}

/* The quaternion may have any length. */
static vector turn(const body *by, vector point) {
    const body whole = body_completed(*by);
    const vector axis = {{whole.rotation[0], whole.rotation[1], whole.rotation[2]}};
    const double w = whole.rotation[3];
    const vector swing = cross(axis, vector_step(cross(axis, point), point, w));
    return vector_step(point, swing, 2 / (vector_dot(axis, axis) + w * w));
}

static double core_distance(const vector *a, size_t count_a, const vector *b, size_t count_b,
                            vector offset) {
    double *first = zeroed(3 * (count_a + count_b), sizeof *first), *second = first + 3 * count_a;
    for (size_t i = 0; i < 3 * count_a; i++) first[i] = a[i / 3].at[i % 3];
    for (size_t i = 0; i < 3 * count_b; i++) second[i] = b[i / 3].at[i % 3] + offset.at[i % 3];
    const double distance = reference3_core_distance(count_a, first, count_b, second);
    free(first);
    return distance;
}

static double hull_distance(const vector *cloud, size_t count, vector point) {
    return core_distance(cloud, count, &(vector){{0}}, 1, point);
}

const space space_3d = {turn, hull_distance, core_distance};
