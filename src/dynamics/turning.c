#include "turning.h"

enum { TURN_SLICE = 256 };

static vec3 centre_of_mass(const scene *bodies, uint32_t ref) {
    return (vec3){scene_float(bodies, ref, COLUMN_CENTRE),
                  scene_float(bodies, ref, COLUMN_CENTRE + 1), 0};
}

static vec3 pivot_in_own_frame(const scene *bodies, uint32_t ref, uint32_t pivot_ref) {
    if (pivot_ref == ref) return centre_of_mass(bodies, ref);
    const solid body = scene_solid(bodies, ref), pivot = scene_solid(bodies, pivot_ref);
    const mat3 frame = rotation_matrix(bodies->axes, body.rotation),
               of_pivot = rotation_matrix(bodies->axes, pivot.rotation);
    return mat3_apply_inverse(
        &frame,
        vec3_add(vec3_sub(vec3_from_doubles(pivot.position), vec3_from_doubles(body.position)),
                 mat3_apply(&of_pivot, centre_of_mass(bodies, pivot_ref))));
}

turn turn_by(const scene *bodies, uint32_t ref, vec3 radians) {
    const part_node *node = part_find(&bodies->parts, scene_index(bodies, ref));
    turn turning = {
        .pivot = pivot_in_own_frame(bodies, ref, node ? scene_ref(bodies, node->pivot) : ref)};
    turning.reach = vec3_length(turning.pivot) + body_measures(bodies, ref).reach;
    set_turn(&turning, radians);
    return turning;
}

turn turn_of(const scene *bodies, uint32_t ref, float dt) {
    if (!scene_has_spin(bodies) || ref_table(ref) == STATICS) return (turn){0};
    const part_node *node = part_find(&bodies->parts, scene_index(bodies, ref));
    const vec3 radians =
        vec3_scale(node ? vec3_from_floats(node->spin) : body_vector(bodies, ref, COLUMN_SPIN), dt);
    return vec3_dot(radians, radians) > 0 ? turn_by(bodies, ref, radians) : (turn){0};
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

/* A body's travel is that of its centre of mass, round which its position swings. */
static void swing_positions(const body_table *movers, const word_array next[COLUMN_COUNT],
                            size_t first, size_t end) {
    const float *centre_x = table_floats(movers, COLUMN_CENTRE),
                *centre_y = table_floats(movers, COLUMN_CENTRE + 1),
                *cosines = table_floats(movers, COLUMN_ROTATION),
                *sines = table_floats(movers, COLUMN_ROTATION + 1),
                *next_cosines = next[COLUMN_ROTATION].raw.data,
                *next_sines = next[COLUMN_ROTATION + 1].raw.data;
    float *x = next[COLUMN_POSITION].raw.data, *y = next[COLUMN_POSITION + 1].raw.data;
    for (size_t row = first; row < end; row++) {
        const float cosine = cosines[row] - next_cosines[row], sine = sines[row] - next_sines[row];
        x[row] += cosine * centre_x[row] - sine * centre_y[row];
        y[row] += sine * centre_x[row] + cosine * centre_y[row];
    }
}

static void turn_angles(const kernels *table, const scene *bodies,
                        const word_array next[COLUMN_COUNT], size_t first, size_t end) {
    const float *angle = table_floats(&bodies->table[MOVERS], COLUMN_ANGLE);
    float *turned = next[COLUMN_ANGLE].raw.data;
    for (size_t row = first; row < end; row++)
        turned[row] =
            turned[row] == 0 ? angle[row] : without_whole_turns((double)angle[row] + turned[row]);
    table->cosines_and_sines(turned + first, end - first,
                             (float *)next[COLUMN_ROTATION].raw.data + first,
                             (float *)next[COLUMN_ROTATION + 1].raw.data + first);
    if (scene_has(bodies, COLUMN_CENTRE)) swing_positions(&bodies->table[MOVERS], next, first, end);
}

static void turn_quaternions(const kernels *table, const body_table *movers, float dt,
                             const word_array next[COLUMN_COUNT], size_t first, size_t count) {
    float half_angles[TURN_SLICE] = {0}, cosines[TURN_SLICE], sines[TURN_SLICE];
    double spins[TURN_SLICE][MAX_AXES];
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < MAX_AXES; k++)
            spins[i][k] = word_to_float(next[COLUMN_SPIN + k].data[first + i]);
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
    if (bodies->axes == 2) turn_angles(table, bodies, next, first, end);
    for (; bodies->axes == 3 && first < end; first += TURN_SLICE)
        turn_quaternions(table, &bodies->table[MOVERS], dt, next, first,
                         size_min(TURN_SLICE, end - first));
}
