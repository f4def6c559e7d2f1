#include "turning.h"

enum { TURN_SLICE = 256 };

static vec3 pivot_in_own_frame(const scene *bodies, uint32_t ref, uint32_t pivot) {
    const solid body = scene_solid(bodies, ref);
    const mat3 frame = rotation_matrix(bodies->axes, body.rotation);
    return mat3_apply_inverse(
        &frame, vec3_sub(body_vector(bodies, scene_ref(bodies, pivot), COLUMN_POSITION),
                         vec3_from_doubles(body.position)));
}

turn turn_of(const scene *bodies, uint32_t ref, float dt) {
    turn turning = {0};
    if (!scene_has_spin(bodies) || ref_table(ref) == STATICS) return turning;
    const part_node *node = part_find(&bodies->parts, scene_index(bodies, ref));
    const vec3 spin =
        vec3_scale(node ? vec3_from_floats(node->spin) : body_vector(bodies, ref, COLUMN_SPIN), dt);
    if (vec3_dot(spin, spin) == 0) return turning;
    if (node && node->pivot != node->index)
        turning.pivot = pivot_in_own_frame(bodies, ref, node->pivot);
    turning.reach = vec3_length(turning.pivot) + body_measures(bodies, ref).reach;
    turning.most = vec3_length(spin) * turning.reach;
    if (turning.most > 0) vec3_to_doubles(spin, turning.spin);
    return turning;
}

/* Multiplies q on the left by a turn about `spin`, given half its angle. */
static void turn_quaternion(vec3 spin, float cosine, float sine, float q[4]) {
    const vec3 axis = vec3_scale(spin, sine / vec3_length(spin));
    quaternion_product((const double[]){axis.x, axis.y, axis.z, cosine}, q, q);
}

void turn_rotation(const kernels *table, uint32_t axes, vec3 radians, float rotation[4]) {
    const double angle = axes == 2 ? radians.z : vec3_length(radians) / 2;
    if (angle == 0) return;
    float angles[BLOCK] = {without_whole_turns(angle)}, cosine[BLOCK], sine[BLOCK];
    table->cosines_and_sines(angles, 1, cosine, sine);
    if (axes == 3) {
        turn_quaternion(radians, cosine[0], sine[0], rotation);
        return;
    }
    const double x = rotation[0], y = rotation[1];
    rotation[0] = (float)(x * cosine[0] - y * sine[0]);
    rotation[1] = (float)(x * sine[0] + y * cosine[0]);
}

vec3 turn_pivot(uint32_t axes, const turn *turning, const solid *body) {
    const vec3 position = vec3_from_doubles(body->position);
    if (vec3_dot(turning->pivot, turning->pivot) == 0) return position;
    const mat3 frame = rotation_matrix(axes, body->rotation);
    return vec3_add(position, mat3_apply(&frame, turning->pivot));
}

void turn_solid(const kernels *table, uint32_t axes, const turn *turning, double fraction,
                solid *body) {
    if (turning->most == 0 || fraction == 0) return;
    const vec3 pivot = turn_pivot(axes, turning, body);
    turn_rotation(table, axes, vec3_scale(vec3_from_doubles(turning->spin), fraction),
                  body->rotation);
    const vec3 back = vec3_sub(pivot, turn_pivot(axes, turning, body));
    vec3_to_doubles(vec3_add(vec3_from_doubles(body->position), back), body->position);
}

/* How far a turn moves a point of the solid along a normal. */
static double turn_along(uint32_t axes, const solid *body, const turn *turning,
                         const swath_point *point, const double normal[MAX_AXES]) {
    const vec3 lever =
        vec3_sub((vec3){point->x, point->y, point->z}, turn_pivot(axes, turning, body));
    return vec3_dot(vec3_cross(vec3_from_doubles(turning->spin), lever), vec3_from_doubles(normal));
}

double turns_closing(const geometry *exact, const solid *a, const turn *of_a, const solid *b,
                     const turn *of_b, const separation *between) {
    const double most = of_a->most + of_b->most;
    if (most == 0) return 0;
    swath_point points[SWATH_CONTACT_POINTS];
    const uint32_t count = exact->contact_points(a, b, between, points);
    double closing = -most;
    for (uint32_t i = 0; i < count; i++)
        closing =
            real_max(closing, turn_along(exact->axes, a, of_a, &points[i], between->normal) -
                                  turn_along(exact->axes, b, of_b, &points[i], between->normal));
    return real_min(closing, most);
}

static void turn_angles(const kernels *table, const body_table *movers, float dt,
                        const word_array next[COLUMN_COUNT], size_t first, size_t count) {
    const float *spin = table_floats(movers, COLUMN_SPIN + 2) + first,
                *angle = table_floats(movers, COLUMN_ANGLE) + first;
    float *turned = (float *)next[COLUMN_ANGLE].raw.data + first;
    for (size_t i = 0; i < count; i++)
        turned[i] = spin[i] == 0 ? angle[i] : without_whole_turns(angle[i] + (double)spin[i] * dt);
    table->cosines_and_sines(turned, count, (float *)next[COLUMN_ROTATION].raw.data + first,
                             (float *)next[COLUMN_ROTATION + 1].raw.data + first);
}

static void turn_quaternions(const kernels *table, const body_table *movers, float dt,
                             const word_array next[COLUMN_COUNT], size_t first, size_t count) {
    float half_angles[TURN_SLICE] = {0}, cosines[TURN_SLICE], sines[TURN_SLICE];
    double spins[TURN_SLICE][MAX_AXES];
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < MAX_AXES; k++)
            spins[i][k] = table_floats(movers, COLUMN_SPIN + k)[first + i];
        half_angles[i] = without_whole_turns(sqrt(dot3(spins[i], spins[i])) * dt / 2);
    }
    table->cosines_and_sines(half_angles, count, cosines, sines);
    for (size_t i = 0; i < count; i++) {
        float q[4];
        for (uint32_t k = 0; k < 4; k++)
            q[k] = table_floats(movers, COLUMN_ROTATION + k)[first + i];
        if (half_angles[i] != 0)
            turn_quaternion(vec3_from_doubles(spins[i]), cosines[i], sines[i], q);
        for (uint32_t k = 0; k < 4; k++)
            ((float *)next[COLUMN_ROTATION + k].raw.data)[first + i] = q[k];
    }
}

void turn_movers(const kernels *table, const scene *bodies, float dt,
                 const word_array next[COLUMN_COUNT], size_t first, size_t end) {
    for (; first < end; first += TURN_SLICE)
        (bodies->axes == 2 ? turn_angles : turn_quaternions)(
            table, &bodies->table[MOVERS], dt, next, first, size_min(TURN_SLICE, end - first));
}
