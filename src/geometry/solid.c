#include "solid.h"

#include "../core/numbers.h"
#include "hull.h"

#include <math.h>

separation solids_separate(const geometry *exact, const solid *a, const solid *b) {
    if (a->core || b->core) return exact->separate(a, b);
    double offset[MAX_AXES];
    for (int axis = 0; axis < MAX_AXES; axis++)
        offset[axis] = b->position[axis] - a->position[axis];
    double length = sqrt(dot3(offset, offset));
    separation between = {length - (a->radius + b->radius), {1, 0, 0}};
    for (int axis = 0; length > 0 && axis < MAX_AXES; axis++)
        between.normal[axis] = offset[axis] / length;
    return between;
}

static bool solid_contains(const geometry *exact, const solid *outer, const solid *inner) {
    if (outer->core || inner->core) return exact->contains(outer, inner);
    double offset[MAX_AXES], room = outer->radius - inner->radius;
    for (int axis = 0; axis < MAX_AXES; axis++)
        offset[axis] = inner->position[axis] - outer->position[axis];
    return room >= 0 && dot3(offset, offset) <= room * room;
}

uint8_t solids_containment(const geometry *exact, const solid *a, const solid *b) {
    return (uint8_t)((solid_contains(exact, b, a) ? SWATH_A_IN_B : 0) |
                     (solid_contains(exact, a, b) ? SWATH_B_IN_A : 0));
}

void mean_contact_point(const geometry *exact, const solid *body, const solid *mover,
                        const separation *between, double point[MAX_AXES]) {
    swath_point points[SWATH_CONTACT_POINTS];
    const uint32_t count = exact->contact_points(body, mover, between, points);
    point[0] = point[1] = point[2] = 0;
    for (uint32_t i = 0; i < count; i++) {
        point[0] += (double)points[i].x / count;
        point[1] += (double)points[i].y / count;
        point[2] += (double)points[i].z / count;
    }
}

box solid_swept_box(const geometry *exact, const solid *body, const double travel[MAX_AXES],
                    double pad) {
    double low[MAX_AXES], high[MAX_AXES];
    if (body->core) exact->core_bounds(body, low, high);
    box bounds = {{0}, {0}};
    /* Rounding keeps order, so boxes that meet in truth still do. */
    for (uint32_t axis = 0; axis < exact->axes; axis++) {
        bounds.low[axis] = (float)((body->core ? low : body->position)[axis] -
                                   (body->radius + pad) + real_min(travel[axis], 0));
        bounds.high[axis] = (float)((body->core ? high : body->position)[axis] +
                                    (body->radius + pad) + real_max(travel[axis], 0));
    }
    return bounds;
}

static double core_height(uint32_t axes, const solid *body, vec3 direction) {
    if (axes == 3) {
        const mat3 turn = mat3_from_quaternion(body->rotation);
        const vec3 local = mat3_apply_inverse(&turn, direction);
        return vec3_dot(hull_support(body->core->hull, local), local);
    }
    const double x = body->rotation[0] * direction.x + body->rotation[1] * direction.y,
                 y = body->rotation[0] * direction.y - body->rotation[1] * direction.x;
    const float *vertices = body->core->vertices;
    double height = -DBL_MAX;
    for (size_t i = 0; i < body->core->count; i++)
        height = real_max(height, x * vertices[2 * i] + y * vertices[2 * i + 1]);
    return height;
}

double solid_height(uint32_t axes, const solid *body, const double origin[MAX_AXES],
                    const double direction[MAX_AXES]) {
    const vec3 along = vec3_from_doubles(direction),
               offset = vec3_sub(vec3_from_doubles(body->position), vec3_from_doubles(origin));
    return vec3_dot(offset, along) + body->radius +
           (body->core ? body->scale * core_height(axes, body, along) : 0);
}

double solids_depth_along(uint32_t axes, const solid *body, const solid *mover,
                          const double way[MAX_AXES]) {
    return solid_height(axes, body, mover->position, way) +
           solid_height(axes, mover, mover->position, (const double[]){-way[0], -way[1], -way[2]});
}
