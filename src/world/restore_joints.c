/* Checks and restores a snapshot's joints. */
#include "joint_columns.h"
#include "restore.h"

static joint saved_joint(const snapshot *saved, size_t row) {
    joint read = {0};
    for (size_t k = 0; k < JOINT_WORDS; k++)
        set_member_word(&read, joint_record[k], record_word(&saved->joints, row, k));
    return read;
}

/* Two bodies of one whole are fine: they may have been attached after they were joined. */
static swath_status check_saved_joint(const swath_world *world, const snapshot *saved,
                                      const joint *read, size_t row) {
    if (!joint_is_known(read))
        return FAIL(SWATH_UNSUPPORTED,
                    "joint %zu: it has a kind or flags that this version does not know", row);
    if (read->body[0] == read->body[1] || staged_ref(world, saved, read->body[0]) == NO_REF ||
        staged_ref(world, saved, read->body[1]) == NO_REF)
        return FAIL(SWATH_INVALID_ARGUMENT, "joint %zu: indices %u and %u are not two bodies", row,
                    read->body[0], read->body[1]);
    TRY(check_joint_values(read, row));
    if (!has_unit_axis(read))
        return FAIL(SWATH_INVALID_ARGUMENT, "joint %zu: the axis is not of unit length", row);
    for (int k = 0; k < 3; k++)
        TRY(check_value("joint", row, "the solver's memory", read->load.kept[k],
                        (value_range)ANY_FINITE));
    return SWATH_OK;
}

static swath_status stage_joint_ids(joint_table *joints, word_span words) {
    const size_t count = words.count / 2;
    for (size_t slot = 0; slot < count; slot++) joints->slots.data[slot].row = NO_JOINT;
    for (size_t row = 0; row < count; row++) {
        const uint32_t slot = span_word(words, 2 * row), generation = span_word(words, 2 * row + 1);
        if (slot >= count || joints->slots.data[slot].row != NO_JOINT || generation == 0)
            return FAIL(SWATH_INVALID_ARGUMENT,
                        "joint id %zu: its slot is out of range or used twice, or its generation "
                        "is zero",
                        row);
        joints->slots.data[slot].row = (uint32_t)row;
        joints->ids.data[row] = (swath_joint)generation << 32 | slot;
    }
    joints->slot_count = count;
    return SWATH_OK;
}

swath_status stage_joints(swath_world *world, const snapshot *saved) {
    joint_table *joints = &world->scratch.restoring.joints;
    const size_t count = saved->joints.count, slots = saved->joint_ids.count / 2;
    joint_clear(joints);
    if (saved->joint_ids.count % 2 || slots < count)
        return FAIL(SWATH_INVALID_ARGUMENT, "section JIDS does not hold an id for each joint");
    if (slots == 0) return SWATH_OK;
    if (saved->axes != 2) return FAIL(SWATH_UNSUPPORTED, "it has joints in 3D");
    TRY(joint_reserve(joints, &world->memory, count, slots, saved->generations.count));
    TRY(stage_joint_ids(joints, saved->joint_ids));
    for (size_t row = 0; row < count; row++) {
        const joint read = saved_joint(saved, row);
        TRY(check_saved_joint(world, saved, &read, row));
        joint_place(joints, &read);
    }
    return SWATH_OK;
}

void commit_joints(swath_world *world) {
    joint_table *joints = &world->state.bodies.joints, *staged = &world->scratch.restoring.joints;
    joint_clear(joints);
    ARRAY_SWAP(&world->memory, &joints->rows, &staged->rows);
    ARRAY_SWAP(&world->memory, &joints->ids, &staged->ids);
    ARRAY_SWAP(&world->memory, &joints->slots, &staged->slots);
    ARRAY_SWAP(&world->memory, &joints->lists, &staged->lists);
    ARRAY_SWAP(&world->memory, &joints->leaving, &staged->leaving);
    joints->count = staged->count;
    joints->slot_count = staged->slot_count;
    staged->count = staged->slot_count = 0;
}
