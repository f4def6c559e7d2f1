#include "constraints.h"

static void map_to_roots(const scene *bodies, uint32_t *indices, size_t count) {
    for (size_t i = 0; bodies->parts.moving_count && i < count; i++)
        if (part_find(&bodies->parts, indices[i]))
            indices[i] = scene_index(bodies, moved_by(bodies, scene_ref(bodies, indices[i])));
}

swath_status list_constraints(constraint_scratch *scratch, step_context *step) {
    const scene *bodies = step->bodies;
    const size_t pairs = step->pairs->count, count = pairs + bodies->joints.count;
    const bool copies = bodies->parts.moving_count || bodies->joints.count;
    step->constraint_count = count;
    TRY(ARRAY_RESERVE(step->frame->memory, &scratch->roles, count));
    step->roles = scratch->roles.data;
    if (copies) TRY(ARRAY_RESERVE(step->frame->memory, &scratch->roots, 2 * count));
    for (uint32_t side = 0; side < 2; side++) {
        step->solved[side] = list_words(step->pairs, CONTACT_A + side);
        if (!copies) continue;
        uint32_t *indices = scratch->roots.data + side * count;
        if (pairs) memcpy(indices, step->solved[side], pairs * sizeof *indices);
        for (size_t k = 0; k < bodies->joints.count; k++)
            indices[pairs + k] = bodies->joints.rows.data[k].body[side];
        map_to_roots(bodies, indices, count);
        step->solved[side] = indices;
    }
    return SWATH_OK;
}

swath_status clear_joint_loads(constraint_scratch *scratch, step_context *step) {
    const size_t count = step->bodies->joints.count;
    if (count == 0) return SWATH_OK;
    TRY(ARRAY_RESERVE(step->frame->memory, &scratch->loads, count));
    step->loads = memset(scratch->loads.data, 0, count * sizeof *step->loads);
    return SWATH_OK;
}
