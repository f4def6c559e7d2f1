/* Checks and restores a snapshot's parts. */
#include "../dynamics/part_poses.h"
#include "restore.h"

/* Further than any two positions are apart. */
#define LONGEST_OFFSET (4 * SWATH_MAX_VALUE)

static bool has_valid_pose(uint32_t axes, const part_node *part) {
    const float *q = part->rotation;
    for (int axis = 0; axis < MAX_AXES; axis++)
        if (!(fabsf(part->offset[axis]) <= LONGEST_OFFSET)) return false;
    if (axes == 3) return is_unit_quaternion(q);
    return fabsf(q[0]) <= LONG_ANGLE && part->offset[2] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0;
}

static swath_status stage_part(swath_world *world, const snapshot *saved, size_t i) {
    part_table *parts = &world->scratch.restoring.parts;
    part_node read = {.first_part = NO_BODY};
    for (size_t k = 0; k < PART_WORDS; k++)
        set_member_word(&read, part_record[k], record_word(&saved->parts, i, k));
    const uint32_t own = staged_motion(world, saved, read.index),
                   above = staged_motion(world, saved, read.parent);
    /* A part that is new here is above no other, so there can be no loop. */
    if (own == UINT32_MAX || above == UINT32_MAX || read.index == read.parent ||
        part_find(parts, read.index))
        return FAIL(SWATH_INVALID_ARGUMENT, "part %zu: body %u cannot be attached to body %u", i,
                    read.index, read.parent);
    if (read.own_motion > SWATH_STATIC ||
        (own != above && (above != SWATH_STATIC || own != SWATH_KINEMATIC)))
        return FAIL(SWATH_INVALID_ARGUMENT, "part %zu: its motion does not suit its parent's", i);
    if (!has_valid_pose(saved->axes, &read))
        return FAIL(SWATH_INVALID_ARGUMENT, "part %zu: its pose is out of range", i);
    part_node *parent = part_open(parts, read.parent), *part = part_open(parts, read.index);
    *part = read;
    part->root = parent->root;
    part_link(parts, part, parent);
    return SWATH_OK;
}

swath_status stage_parts(swath_world *world, const snapshot *saved) {
    part_table *parts = &world->scratch.restoring.parts;
    for (; parts->count; parts->count--)
        parts->numbers.data[parts->nodes.data[parts->count - 1].index] = 0;
    if (saved->parts.count == 0) return SWATH_OK;
    TRY(part_reserve(parts, &world->memory, 2 * saved->parts.count, saved->generations.count));
    for (size_t i = 0; i < saved->parts.count; i++) TRY(stage_part(world, saved, i));
    return SWATH_OK;
}

void commit_parts(swath_world *world) {
    part_table *parts = &world->state.bodies.parts, *staged = &world->scratch.restoring.parts;
    const size_t count = staged->count;
    ARRAY_SWAP(&world->memory, &parts->nodes, &staged->nodes);
    ARRAY_SWAP(&world->memory, &parts->numbers, &staged->numbers);
    ARRAY_SWAP(&world->memory, &parts->moving, &staged->moving);
    staged->count = parts->count;
    parts->count = count;
    parts->is_measured = false;
    /* Staging put each after its parent. */
    for (size_t k = 0; k < count; k++) sum_spins(&world->state.bodies, &parts->nodes.data[k]);
}
