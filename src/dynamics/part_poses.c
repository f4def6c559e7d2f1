#include "part_poses.h"

#include "mass.h"

void fix_part(const scene *bodies, part_node *part) {
    const uint32_t ref = scene_ref(bodies, part->index), above = scene_ref(bodies, part->parent);
    const solid own = scene_solid(bodies, ref), parent = scene_solid(bodies, above);
    const mat3 frame = rotation_matrix(bodies->axes, parent.rotation);
    vec3_to_floats(mat3_apply_inverse(&frame, vec3_sub(vec3_from_doubles(own.position),
                                                       vec3_from_doubles(parent.position))),
                   part->offset);
    const float *q = parent.rotation;
    if (bodies->axes == 3)
        quaternion_product((const double[]){-q[0], -q[1], -q[2], q[3]}, own.rotation,
                           part->rotation);
    else
        part->rotation[0] = without_whole_turns((double)scene_float(bodies, ref, COLUMN_ANGLE) -
                                                scene_float(bodies, above, COLUMN_ANGLE));
}

static float within_limits(double value) {
    return (float)real_clamp(value, -SWATH_MAX_VALUE, SWATH_MAX_VALUE) + 0.0f;
}

/* Returns whether the column is kept, and has another value. */
static bool put_unless_kept(const scene *bodies, uint32_t ref, uint32_t column, float value,
                            column_mask kept) {
    if (kept >> column & 1) return scene_float(bodies, ref, column) != value;
    scene_put(bodies, ref, column, value + 0.0f);
    return false;
}

static bool place_angle(const kernels *table, const scene *bodies, uint32_t ref, float angle,
                        column_mask kept) {
    if (kept >> COLUMN_ANGLE & 1 || scene_float(bodies, ref, COLUMN_ANGLE) == angle)
        return scene_float(bodies, ref, COLUMN_ANGLE) != angle;
    float angles[BLOCK] = {angle}, cosine[BLOCK], sine[BLOCK];
    table->cosines_and_sines(angles, 1, cosine, sine);
    scene_put(bodies, ref, COLUMN_ANGLE, angle);
    scene_put(bodies, ref, COLUMN_ROTATION, cosine[0]);
    scene_put(bodies, ref, COLUMN_ROTATION + 1, sine[0]);
    return false;
}

bool place_part(const kernels *table, const scene *bodies, const part_node *part,
                column_mask kept) {
    const uint32_t ref = scene_ref(bodies, part->index), above = scene_ref(bodies, part->parent);
    const solid parent = scene_solid(bodies, above);
    const mat3 frame = rotation_matrix(bodies->axes, parent.rotation);
    double offset[MAX_AXES];
    vec3_to_doubles(mat3_apply(&frame, vec3_from_floats(part->offset)), offset);
    bool differs = false;
    for (uint32_t axis = 0; axis < MAX_AXES && axis < bodies->axes; axis++)
        differs |= put_unless_kept(bodies, ref, COLUMN_POSITION + axis,
                                   within_limits(parent.position[axis] + offset[axis]), kept);
    if (bodies->axes == 2)
        return place_angle(table, bodies, ref,
                           within_limits((double)scene_float(bodies, above, COLUMN_ANGLE) +
                                         part->rotation[0]),
                           kept) ||
               differs;
    const float *q = parent.rotation;
    float rotation[4];
    quaternion_product((const double[]){q[0], q[1], q[2], q[3]}, part->rotation, rotation);
    for (uint32_t k = 0; k < 4; k++)
        differs |= put_unless_kept(bodies, ref, COLUMN_ROTATION + k, rotation[k], kept);
    return differs;
}

void sum_spins(const scene *bodies, part_node *node) {
    const uint32_t ref = scene_ref(bodies, node->index);
    const part_node *parent = part_find(&bodies->parts, node->parent);
    const vec3 own = is_static_body(bodies, ref) ? (vec3){0, 0, 0}
                                                 : body_vector(bodies, ref, COLUMN_SPIN),
               above = parent ? vec3_from_floats(parent->spin) : (vec3){0, 0, 0};
    node->pivot = vec3_dot(own, own) > 0 || !parent ? node->index : parent->pivot;
    vec3_to_floats(vec3_add(above, own), node->spin);
}

/* A root's velocity is that of the point at `centre` from its position. */
static void pass_velocity_down(const scene *bodies, const part_node *part, vec3 centre) {
    const uint32_t ref = scene_ref(bodies, part->index), above = scene_ref(bodies, part->parent);
    vec3 lever = vec3_sub(body_vector(bodies, ref, COLUMN_POSITION),
                          body_vector(bodies, above, COLUMN_POSITION));
    if (part->parent == part->root) lever = vec3_sub(lever, centre);
    double velocity[MAX_AXES] = {0};
    if (!is_static_body(bodies, above))
        vec3_to_doubles(
            vec3_add(
                body_vector(bodies, above, COLUMN_VELOCITY),
                vec3_cross(vec3_from_floats(part_at(&bodies->parts, part->parent)->spin), lever)),
            velocity);
    for (uint32_t axis = 0; axis < MAX_AXES && axis < bodies->axes; axis++)
        scene_put(bodies, ref, COLUMN_VELOCITY + axis, within_limits(velocity[axis]));
}

void pass_velocities_down(const scene *bodies, const part_node *top) {
    const uint32_t root = scene_ref(bodies, top->root);
    const point2 centre =
        asks_to_turn(bodies, root) && scene_float(bodies, root, COLUMN_SPIN + 2) != 0
            ? weigh_whole(bodies, root).of_mass.centre
            : (point2){0, 0};
    for (const part_node *node = top; node; node = part_after(&bodies->parts, top, node))
        if (node->parent != NO_BODY)
            pass_velocity_down(bodies, node, (vec3){centre.x, centre.y, 0});
}

void turn_part(const kernels *table, const scene *bodies, part_node *part, float dt) {
    const vec3 radians =
        vec3_scale(body_vector(bodies, scene_ref(bodies, part->index), COLUMN_SPIN), dt);
    if (vec3_dot(radians, radians) == 0) return;
    if (bodies->axes == 2) {
        part->rotation[0] = without_whole_turns(part->rotation[0] + radians.z);
        return;
    }
    const mat3 frame =
        mat3_from_quaternion(scene_solid(bodies, scene_ref(bodies, part->parent)).rotation);
    turn_rotation(table, 3, mat3_apply_inverse(&frame, radians), part->rotation);
}
