#include "band.h"

#include "../core/numbers.h"
#include "faces.h"

#include <math.h>

bool solid_band(uint32_t axes, const solid *body, double pad, band *found) {
    const size_t faces = solid_face_count(axes, body);
    if (faces == 0 || faces > MOST_NEAR_FACES) return false;
    const double origin[MAX_AXES] = {0};
    face_list all;
    list_near_faces(axes, body, body->position, HUGE_VAL, &all);
    for (size_t face = 0; face < all.count; face++) {
        band tried;
        const double *normal = tried.normal;
        vec3_to_doubles(all.normals[face], tried.normal);
        tried.high = solid_height(axes, body, origin, normal);
        tried.low =
            -solid_height(axes, body, origin, (const double[]){-normal[0], -normal[1], -normal[2]});
        if (face == 0 || tried.high - tried.low < found->high - found->low) *found = tried;
    }
    double reach = body->scale * body->core->extent + body->radius;
    for (uint32_t axis = 0; axis < axes && axis < MAX_AXES; axis++)
        reach += fabs(body->position[axis]) + body->scale * fabsf(body->core->vertices[axis]);
    found->low -= pad + 0x1p-17 * reach;
    found->high += pad + 0x1p-17 * reach;
    return true;
}
