#include "solids.h"

#include <math.h>

void fill_globe(size_t count, float *points) {
    for (size_t i = 0; i < count; i++) {
        const double height = (2 * (double)i + 1) / (double)count - 1, angle = 2.39996 * (double)i;
        points[3 * i] = (float)(sqrt(1 - height * height) * cos(angle));
        points[3 * i + 1] = (float)(sqrt(1 - height * height) * sin(angle));
        points[3 * i + 2] = (float)height;
    }
}

void fill_drum(size_t sides, double upper_radius, float *points) {
    for (size_t i = 0; i < 2 * sides; i++) {
        const double angle =
            6.283185307179586 * (double)(i < sides ? i : i - sides) / (double)sides;
        const double radius = i < sides ? 0.75 : upper_radius;
        points[3 * i] = (float)(radius * cos(angle));
        points[3 * i + 1] = i < sides ? -0.5F : 0.5F;
        points[3 * i + 2] = (float)(radius * sin(angle));
    }
}
