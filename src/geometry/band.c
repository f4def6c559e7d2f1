#include "band.h"

#include "../core/numbers.h"
#include "hull.h"

#include <math.h>

enum { MOST_BAND_FACES = 12 };

static vec3 band_normal(uint32_t axes, const solid *body, size_t face) {
    const outline *core = body->core;
    if (axes == 3) {
        const mat3 turn = mat3_from_quaternion(body->rotation);
        return mat3_apply(&turn, core->hull->faces[face].normal);
    }
    const float *from = core->vertices + 2 * face,
                *to = core->vertices + 2 * ((face + 1) % core->count);
    const double x = (double)to[1] - from[1], y = (double)from[0] - to[0],
                 length = sqrt(x * x + y * y);
    return (vec3){(body->rotation[0] * x - body->rotation[1] * y) / length,
                  (body->rotation[1] * x + body->rotation[0] * y) / length, 0};
}

bool solid_band(uint32_t axes, const solid *body, double pad, band *found) {
    if (!body->core || body->core->count < axes) return false;
    const size_t faces = axes == 3 ? body->core->hull->face_count : body->core->count;
    if (faces == 0 || faces > MOST_BAND_FACES) return false;
    const double origin[MAX_AXES] = {0};
    for (size_t face = 0; face < faces; face++) {
        const vec3 normal = band_normal(axes, body, face);
        band tried = {{normal.x, normal.y, normal.z}, 0, 0};
        tried.high = solid_height(axes, body, origin, tried.normal);
        tried.low =
            -solid_height(axes, body, origin, (const double[]){-normal.x, -normal.y, -normal.z});
        if (face == 0 || tried.high - tried.low < found->high - found->low) *found = tried;
    }
    double reach = body->core->extent + body->radius;
    for (uint32_t axis = 0; axis < axes && axis < MAX_AXES; axis++)
        reach += fabs(body->position[axis]) + fabsf(body->core->vertices[axis]);
    found->low -= pad + 0x1p-17 * reach;
    found->high += pad + 0x1p-17 * reach;
    return true;
}
