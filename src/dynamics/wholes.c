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
    const motion *moves;
    float dt;
    void (*visit)(const struct whole_job *job, part_node *part);
} whole_job;

static void visit_wholes(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const whole_job *job = context;
    const part_table *parts = &job->bodies->parts;
    for (size_t k = first; k < end; k++) {
        const part_node *root = part_at(parts, parts->moving.data[k]);
        for (part_node *part = part_after(parts, root, root); part;
             part = part_after(parts, root, part))
            if (ref_table(scene_ref(job->bodies, part->index)) == MOVERS) job->visit(job, part);
    }
}

/* Each part that is a mover, after its parent. */
static void visit_moving_parts(const frame_context *frame, whole_job job) {
    const part_table *parts = &job.bodies->parts;
    if (parts->moving_count)
        threads_split(&frame->team, threads_for_work(&frame->team, 2 * parts->count),
                      parts->moving_count, 1, visit_wholes, &job);
}

static void follow_root(const whole_job *job, part_node *part) {
    const scene *bodies = job->bodies;
    const uint32_t ref = scene_ref(bodies, part->index), root = scene_ref(bodies, part->root);
    const bool is_dynamic = scene_word(bodies, ref, COLUMN_MOTION) == SWATH_DYNAMIC;
    for (uint32_t axis = 0; axis < MAX_AXES && axis < bodies->axes; axis++) {
        float *velocity = motion_velocity(job->moves, axis),
              *travel = motion_travel(job->moves, axis);
        velocity[ref_row(ref)] = is_dynamic ? velocity[ref_row(root)]
                                            : scene_float(bodies, scene_ref(bodies, part->pivot),
                                                          COLUMN_VELOCITY + axis);
        travel[ref_row(ref)] =
            (ref_table(root) == MOVERS ? travel[ref_row(root)] : 0) + part->drift[axis];
    }
}

/* A part that is its own pivot is carried along an arc by its parent's turn, and takes the chord.
 */
static void start_part(const whole_job *job, part_node *part) {
    const scene *bodies = job->bodies;
    const part_node *parent = part_at(&bodies->parts, part->parent);
    const bool is_carried =
        parent->parent != NO_BODY && ref_table(scene_ref(bodies, parent->index)) == MOVERS;
    vec3 drift = is_carried ? vec3_from_floats(parent->drift) : (vec3){0, 0, 0};
    const vec3 radians = vec3_scale(vec3_from_floats(parent->spin), job->dt);
    if (part->pivot == part->index && vec3_dot(radians, radians) > 0) {
        float rotation[4] = {bodies->axes == 2, 0, 0, 1};
        turn_rotation(job->kernels, bodies->axes, radians, rotation);
        const mat3 turned = rotation_matrix(bodies->axes, rotation);
        const vec3 lever =
            vec3_sub(body_vector(bodies, scene_ref(bodies, part->index), COLUMN_POSITION),
                     body_vector(bodies, scene_ref(bodies, parent->pivot), COLUMN_POSITION));
        drift = vec3_add(drift, vec3_sub(mat3_apply(&turned, lever), lever));
    }
    vec3_to_floats(drift, part->drift);
    follow_root(job, part);
}

void start_parts(const step_context *step) {
    visit_moving_parts(step->frame, (whole_job){step->bodies, step->frame->kernels, step->moves,
                                                step->moves->dt, start_part});
}

void follow_roots(const step_context *step) {
    visit_moving_parts(step->frame, (whole_job){step->bodies, NULL, step->moves, 0, follow_root});
}

swath_status map_pairs_to_roots(step_context *step, word_array *roots) {
    const scene *bodies = step->bodies;
    const size_t count = step->pairs->count;
    if (bodies->parts.moving_count) TRY(ARRAY_RESERVE(step->frame->memory, roots, 2 * count));
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t *indices = list_words(step->pairs, CONTACT_A + side);
        step->solved[side] = indices;
        if (!bodies->parts.moving_count) continue;
        uint32_t *mapped = memcpy(roots->data + side * count, indices, count * sizeof *indices);
        for (size_t i = 0; i < count; i++)
            if (part_find(&bodies->parts, indices[i]))
                mapped[i] = scene_index(bodies, moved_by(bodies, scene_ref(bodies, indices[i])));
        step->solved[side] = mapped;
    }
    return SWATH_OK;
}

static void carry_part(const whole_job *job, part_node *part) {
    turn_part(job->kernels, job->bodies, part, job->dt);
    place_part(job->kernels, job->bodies, part, 0);
    pass_velocity_down(job->bodies, part);
}

void carry_parts(const frame_context *frame, const scene *bodies, float dt) {
    if (dt > 0)
        visit_moving_parts(frame, (whole_job){bodies, frame->kernels, NULL, dt, carry_part});
}
