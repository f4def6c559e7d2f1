#include "friction_rows.h"

#include "blow.h"

/* 1 if the row has its bodies in the pair's order, or else -1. */
static float row_order(const solving *job, size_t row, size_t pair) {
    return word_slot(job, job->state->rows.b[row]) ==
                       job->islands->nodes.data[job->step->solved[1][pair]].slot &&
                   !(job->step->roles[pair] & ROLE_WALL_IS_B)
               ? 1.0f
               : -1.0f;
}

/* Of the row's b, as its a sees it. */
static vec3 row_sliding(const solving *job, size_t row, size_t pair, float order) {
    const step_context *step = job->step;
    if (step->roles[pair] == ROLE_BODIES) {
        const float *a = job->state->before.data + job->state->rows.a[row],
                    *b = job->state->before.data + job->state->rows.b[row];
        return (vec3){b[0] - a[0], b[1] - a[1], step->bodies->axes == 3 ? b[2] - a[2] : 0};
    }
    const near_pair near = near_pair_at(step, pair);
    return vec3_scale(sliding_velocity(step, near.ref, NULL, &near.between), order);
}

static void fill_friction_row(const solving *job, size_t row, size_t pair, float coefficient) {
    const contact_rows *rows = &job->state->rows;
    const friction_rows *friction = &job->state->friction;
    float *const *extras = job->step->extras;
    const float order = row_order(job, row, pair);
    const vec3 normal = {rows->normal[0][row], rows->normal[1][row],
                         job->slot_axes == 3 ? rows->normal[2][row] : 0},
               kept = vec3_reject((vec3){extras[0][pair], extras[1][pair],
                                         job->step->bodies->axes == 3 ? extras[2][pair] : 0},
                                  normal);
    const double most = (double)coefficient * rows->impulse[row], length = vec3_length(kept),
                 scale = real_min(rows->pair[row] & ROW_FORCED ? job->step->force_scale : 1,
                                  length > 0 ? most / length : 0);
    float impulse[MAX_AXES], target[MAX_AXES];
    vec3_to_floats(vec3_scale(kept, order * scale), impulse);
    vec3_to_floats(vec3_negate(vec3_reject(row_sliding(job, row, pair, order), normal)), target);
    friction->coefficient[row] = coefficient;
    for (uint32_t axis = 0; axis < MAX_AXES && axis < job->slot_axes; axis++) {
        friction->impulse[axis][row] = friction->before[axis][row] = impulse[axis];
        friction->target[axis][row] = target[axis];
    }
}

static void clear_friction(const solving *job, const block *own) {
    const friction_rows *friction = &job->state->friction;
    const size_t first = own->colour_start[0], bytes = (own->row_count + BLOCK) * sizeof(float);
    memset(friction->coefficient + first, 0, bytes);
    memset(friction->work + first, 0, bytes);
    for (uint32_t axis = 0; axis < MAX_AXES && axis < job->slot_axes; axis++) {
        memset(friction->impulse[axis] + first, 0, bytes);
        memset(friction->before[axis] + first, 0, bytes);
        memset(friction->target[axis] + first, 0, bytes);
    }
}

void fill_friction(const solving *job, block *own) {
    const step_context *step = job->step;
    const bool any_grips = scene_has(step->bodies, COLUMN_GRIP);
    for (size_t row = own->colour_start[0]; row < own->colour_start[COLOURS]; row++) {
        const size_t pair = job->state->rows.pair[row] & ~ROW_FORCED;
        const float of_rule = job->state->frictions.data[pair];
        if (of_rule == 0) continue;
        if (!own->has_friction) clear_friction(job, own);
        own->has_friction = true;
        fill_friction_row(
            job, row, pair,
            any_grips ? friction_between(step->bodies, near_pair_at(step, pair).ref, of_rule)
                      : (float)real_min(of_rule, MOST_FRICTION));
    }
}

void keep_friction(const solving *job, const block *own) {
    const friction_rows *friction = &job->state->friction;
    const float scales[] = {1, 1 / job->step->force_scale};
    for (size_t row = own->colour_start[0]; row < own->colour_start[COLOURS]; row++) {
        const uint32_t marked = job->state->rows.pair[row], pair = marked & ~ROW_FORCED;
        const float scale =
            own->has_friction ? scales[marked >> 31] * row_order(job, row, pair) : 0;
        for (uint32_t axis = 0; axis < EXTRA_WORDS; axis++)
            job->step->extras[axis][pair] =
                own->has_friction && axis < job->slot_axes
                    ? carried_impulse(friction->impulse[axis][row], friction->before[axis][row],
                                      scale, CARRY) +
                          0.0f
                    : 0;
    }
}
