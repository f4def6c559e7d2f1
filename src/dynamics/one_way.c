#include "one_way.h"

#include "../geometry/vec3.h"

/* From the columns, since a sphere's solid has no rotation. */
static vec3 own_up(const scene *bodies, uint32_t ref) {
    float rotation[4] = {0};
    for (uint32_t k = 0; k < 4 && k < rotation_words(bodies->axes); k++)
        rotation[k] = scene_float(bodies, ref, COLUMN_ROTATION + k);
    if (bodies->axes == 2) return (vec3){-rotation[1], rotation[0], 0};
    return mat3_from_quaternion(rotation).y;
}

bool passes_one_way(const scene *bodies, const uint32_t ref[2], const double normal[MAX_AXES],
                    double depth, float dt) {
    if (!(bodies->flags_seen & SWATH_ONE_WAY)) return false;
    const int side = is_one_way(bodies, ref[1]);
    if (!side && !is_one_way(bodies, ref[0])) return false;
    const vec3 out = vec3_scale(vec3_from_doubles(normal), side ? -1 : 1);
    if (vec3_dot(out, own_up(bodies, ref[side])) < ONE_WAY_COSINE) return true;

    /* Nothing stops a body at a moving wall within a step, unless their rule is swept. */
    double closing[MAX_AXES] = {0};
    for (uint32_t axis = 0;
         ref_table(ref[side]) == MOVERS && axis < MAX_AXES && axis < bodies->axes; axis++)
        closing[axis] = (double)scene_float(bodies, ref[side], COLUMN_VELOCITY + axis) -
                        scene_float(bodies, ref[!side], COLUMN_VELOCITY + axis);
    const solid body = scene_solid(bodies, ref[!side]);
    return depth > ONE_WAY_DEPTH * solid_thickness(&body) + position_noise(body.position, 0) +
                       real_max(vec3_dot(out, vec3_from_doubles(closing)), 0) * dt;
}
