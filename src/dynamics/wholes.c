#include "wholes.h"

#include "part_poses.h"

/* Returns whether it has a mover. */
static bool measure_whole(const scene *bodies, part_node *root) {
    double mass = 0, size = 0;
    bool moves = false;
    for (const part_node *node = root; node; node = part_after(&bodies->parts, root, node)) {
        const uint32_t ref = scene_ref(bodies, node->index);
        const float own = body_size(bodies, ref);
        mass += scene_float(bodies, ref, COLUMN_MASS);
        size = own > 0 && (size == 0 || own < size) ? own : size;
        moves |= ref_table(ref) == MOVERS;
    }
    root->mass = (float)real_min(mass, SWATH_MAX_MASS);
    root->size = (float)size;
    return moves;
}

void measure_wholes(scene *bodies) {
    part_table *parts = &bodies->parts;
    if (parts->is_measured) return;
    parts->moving_count = 0;
    for (size_t k = 0; k < parts->count; k++) {
        part_node *node = &parts->nodes.data[k];
        if (node->parent == NO_BODY && measure_whole(bodies, node))
            parts->moving.data[parts->moving_count++] = node->index;
    }
    parts->is_measured = true;
}

typedef struct whole_job {
    const scene *bodies;
    const kernels *kernels;
    const step_context *step;
    float dt;
    void (*visit)(const struct whole_job *job, part_node *root);
} whole_job;

static void visit_wholes(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const whole_job *job = context;
    const part_table *parts = &job->bodies->parts;
    for (size_t k = first; k < end; k++) job->visit(job, part_at(parts, parts->moving.data[k]));
}

static void visit_moving_wholes(const frame_context *frame, whole_job job) {
    const part_table *parts = &job.bodies->parts;
    if (parts->moving_count)
        threads_split(&frame->team, threads_for_work(&frame->team, 2 * parts->count),
                      parts->moving_count, 1, visit_wholes, &job);
}

/* The next part that is a mover, after its parent. */
static part_node *next_moving_part(const scene *bodies, const part_node *root,
                                   const part_node *node) {
    part_node *part = part_after(&bodies->parts, root, node);
    while (part && ref_table(scene_ref(bodies, part->index)) != MOVERS)
        part = part_after(&bodies->parts, root, part);
    return part;
}

/* A part that is its own pivot is carried along an arc by its parent's turn, and takes the chord.
 */
static void find_drift(const step_context *step, part_node *part) {
    const scene *bodies = step->bodies;
    const part_node *parent = part_at(&bodies->parts, part->parent);
    const uint32_t above = scene_ref(bodies, parent->index);
    vec3 drift = parent->parent != NO_BODY && ref_table(above) == MOVERS
                     ? vec3_from_floats(parent->drift)
                     : (vec3){0, 0, 0};
    if (part->pivot == part->index) {
        const turn turning = step_turn(step, above);
        const solid pose = scene_solid(bodies, above);
        float rotation[4] = {bodies->axes == 2 ? 1.0f : 0.0f, 0, 0, 1};
        turn_rotation(step->frame->kernels, bodies->axes, vec3_from_doubles(turning.spin),
                      rotation);
        const mat3 turned = rotation_matrix(bodies->axes, rotation);
        const vec3 lever =
            vec3_sub(body_vector(bodies, scene_ref(bodies, part->index), COLUMN_POSITION),
                     turn_pivot(bodies->axes, &turning, &pose));
        drift = vec3_add(drift, vec3_sub(mat3_apply(&turned, lever), lever));
    }
    vec3_to_floats(drift, part->drift);
}

static void follow_root(const whole_job *job, part_node *root) {
    const scene *bodies = job->bodies;
    const uint32_t top = scene_ref(bodies, root->index);
    const bool is_dynamic = scene_word(bodies, top, COLUMN_MOTION) == SWATH_DYNAMIC;
    for (part_node *part = root; (part = next_moving_part(bodies, root, part));) {
        const size_t row = ref_row(scene_ref(bodies, part->index));
        find_drift(job->step, part);
        for (uint32_t axis = 0; axis < MAX_AXES && axis < bodies->axes; axis++) {
            float *velocity = motion_velocity(job->step->moves, axis),
                  *travel = motion_travel(job->step->moves, axis);
            velocity[row] = is_dynamic ? velocity[ref_row(top)]
                                       : scene_float(bodies, scene_ref(bodies, part->pivot),
                                                     COLUMN_VELOCITY + axis);
            travel[row] = (ref_table(top) == MOVERS ? travel[ref_row(top)] : 0) + part->drift[axis];
        }
        /* Damping is the root's alone. */
        for (uint32_t k = bodies->axes == 2 ? 2 : 0; scene_has_spin(bodies) && k < MAX_AXES; k++)
            motion_spin(job->step->moves, k)[row] =
                scene_float(bodies, make_ref(MOVERS, row), COLUMN_SPIN + k);
    }
}

void follow_roots(const step_context *step) {
    visit_moving_wholes(step->frame,
                        (whole_job){.bodies = step->bodies, .step = step, .visit = follow_root});
}

static void carry_whole(const whole_job *job, part_node *root) {
    const scene *bodies = job->bodies;
    sum_spins(bodies, root);
    for (part_node *part = root; (part = next_moving_part(bodies, root, part));) {
        turn_part(job->kernels, bodies, part, job->dt);
        place_part(job->kernels, bodies, part, 0);
        sum_spins(bodies, part);
    }
    pass_velocities_down(bodies, root);
}

void carry_parts(const frame_context *frame, const scene *bodies, float dt) {
    if (dt > 0)
        visit_moving_wholes(frame, (whole_job){bodies, frame->kernels, NULL, dt, carry_whole});
}
