/* The entry points that add, change, read and remove joints. A call builds and checks all its
 * joints in scratch memory first, so that nothing is ever half done. */
#include "../dynamics/joint_frame.h"
#include "joint_columns.h"
#include "snapshot_format.h"
#include "store.h"

static swath_status require_2d_for_joints(const swath_world *world) {
    if (world->state.bodies.axes == 2) return SWATH_OK;
    return FAIL(SWATH_UNSUPPORTED, "joints: they are for 2D, and the world is 3D");
}

static swath_status check_joint_ids(const joint_table *joints, size_t count,
                                    const swath_joint *ids) {
    REQUIRE(ids);
    for (size_t i = 0; i < count; i++)
        if (joint_find(joints, ids[i]) == NO_JOINT)
            return FAIL(SWATH_STALE_ID,
                        "joint %zu: id is stale: it was removed or broke, or is not of this world",
                        i);
    return SWATH_OK;
}

static swath_id joined_id(const scene *bodies, const joint *of, uint32_t side) {
    return store_id(bodies, scene_ref(bodies, of->body[side]));
}

static swath_status read_joined_bodies(const scene *bodies, const input_joints *input, size_t i,
                                       joint *into) {
    for (uint32_t side = 0; side < 2; side++) {
        if (!joints_have(input, JOINT_BODY + side))
            return FAIL(SWATH_INVALID_ARGUMENT, "joint %zu: %c is NULL", i, "ab"[side]);
        const swath_id id = input_wide(&input->column[JOINT_BODY + side], i);
        if (store_find(bodies, id) == NO_REF)
            return FAIL(SWATH_STALE_ID,
                        "joint %zu: %c is stale: it was removed, or is not of this world", i,
                        "ab"[side]);
        into->body[side] = SWATH_INDEX(id);
    }
    if (!of_one_whole(&bodies->parts, into->body[0], into->body[1])) return SWATH_OK;
    return FAIL(SWATH_INVALID_ARGUMENT, "joint %zu: a and b are %s", i,
                into->body[0] == into->body[1] ? "the same body" : "of one whole");
}

/* Takes the given words over those that the joint has. */
static swath_status read_joint_values(const input_joints *input, size_t i, joint *into) {
    read_joint_words(input, i, into);
    TRY(check_joint_values(into, i));
    /* A unit axis is kept, so that reading it and setting it is no change. */
    if (has_unit_axis(into)) return SWATH_OK;
    const point2 axis = point2_unit((point2){into->axis[0], into->axis[1]});
    into->axis[0] = (float)axis.x;
    into->axis[1] = (float)axis.y;
    return SWATH_OK;
}

static void take_defaults_from_pose(const scene *bodies, const input_joints *input, joint *made) {
    const joint_frame frame = joint_frame_of(bodies, made);
    if (!joints_have(input, JOINT_ANGLE)) made->angle = (float)frame.angle;
    const float coordinate = (float)joint_coordinate(made, &frame);
    if (!joints_have(input, JOINT_SPRING_REST)) made->spring_rest = coordinate;
    if (made->kind == SWATH_DISTANCE && !joints_have(input, JOINT_LOWER) &&
        !joints_have(input, JOINT_UPPER) && made->spring_frequency == 0 &&
        made->max_motor_force == 0)
        made->lower = made->upper = coordinate;
}

static swath_status make_joint(const scene *bodies, const input_joints *input, size_t i,
                               joint *made) {
    const bool is_distance = joints_have(input, JOINT_KIND) &&
                             input_word(&input->column[JOINT_KIND], i) == SWATH_DISTANCE;
    *made = (joint){.axis = {joints_have(input, JOINT_AXIS + 1) ? 0 : 1, 0},
                    .lower = is_distance ? 0 : -SWATH_MAX_VALUE,
                    .upper = SWATH_MAX_VALUE};
    TRY(read_joined_bodies(bodies, input, i, made));
    TRY(read_joint_values(input, i, made));
    take_defaults_from_pose(bodies, input, made);
    /* Two bodies may be further apart than any value may be. */
    return check_joint_values(made, i);
}

static void wake_joined_bodies(swath_world *world, const joint *changed) {
    for (int side = 0; side < 2; side++) wake_body(world, changed->body[side]);
}

static swath_status add_joints(swath_world *world, const input_joints *input, swath_joint *ids) {
    joint_table *joints = &world->state.bodies.joints;
    TRY(ARRAY_RESERVE(&world->memory, &world->scratch.joints, input->count));
    joint *made = world->scratch.joints.data;
    size_t index_limit = 0;
    for (size_t i = 0; i < input->count; i++) {
        TRY(make_joint(&world->state.bodies, input, i, &made[i]));
        index_limit = size_max(index_limit, joint_index_limit(&made[i]));
    }
    TRY(joint_reserve(joints, &world->memory, joints->count + input->count,
                      joints->slot_count + input->count, index_limit));
    for (size_t i = 0; i < input->count; i++) {
        const swath_joint id = joint_append(joints, &made[i]);
        wake_joined_bodies(world, &made[i]);
        if (ids) ids[i] = id;
    }
    return SWATH_OK;
}

swath_status swath_add_joints(swath_world *world, size_t count, const swath_joints *joints,
                              swath_joint *ids) {
    REQUIRE(world);
    if (count == 0 && !joints) return SWATH_OK;
    input_joints input;
    TRY(open_joints_in(&input, joints, count));
    if (count == 0) return SWATH_OK;
    TRY(require_2d_for_joints(world));
    world_enter(world);
    return world_leave(world, add_joints(world, &input, ids));
}

static bool same_anchors_and_axis(const joint *a, const joint *b) {
    bool same = true;
    for (int k = 0; k < 2; k++)
        same &= a->anchor[0][k] == b->anchor[0][k] && a->anchor[1][k] == b->anchor[1][k] &&
                a->axis[k] == b->axis[k];
    return same;
}

static swath_status change_joint(const scene *bodies, const input_joints *input, size_t i,
                                 const joint *old, joint *made) {
    for (uint32_t side = 0; side < 2; side++)
        if (joints_have(input, JOINT_BODY + side) &&
            input_wide(&input->column[JOINT_BODY + side], i) != joined_id(bodies, old, side))
            return FAIL(SWATH_INVALID_ARGUMENT, "joint %zu: %c cannot change", i, "ab"[side]);
    if (joints_have(input, JOINT_KIND) && input_word(&input->column[JOINT_KIND], i) != old->kind)
        return FAIL(SWATH_INVALID_ARGUMENT, "joint %zu: kind cannot change", i);
    *made = *old;
    TRY(read_joint_values(input, i, made));
    if (!same_anchors_and_axis(old, made)) memset(made->load.kept, 0, sizeof made->load.kept);
    return SWATH_OK;
}

static bool same_settings(const joint *a, const joint *b) {
    bool same = a->flags == b->flags;
    for (size_t at = offsetof(joint, anchor); at < offsetof(joint, load); at += sizeof(float))
        same &= word_to_float(member_word(a, at)) == word_to_float(member_word(b, at));
    return same;
}

static swath_status set_joints(swath_world *world, const swath_joint *ids,
                               const input_joints *input) {
    joint_table *joints = &world->state.bodies.joints;
    TRY(check_joint_ids(joints, input->count, ids));
    TRY(ARRAY_RESERVE(&world->memory, &world->scratch.joints, input->count));
    joint *made = world->scratch.joints.data, *rows = joints->rows.data;
    for (size_t i = 0; i < input->count; i++)
        TRY(change_joint(&world->state.bodies, input, i, &rows[joint_find(joints, ids[i])],
                         &made[i]));
    for (size_t i = 0; i < input->count; i++) {
        joint *row = &rows[joint_find(joints, ids[i])];
        if (!same_settings(row, &made[i])) wake_joined_bodies(world, row);
        *row = made[i];
    }
    return SWATH_OK;
}

swath_status swath_set_joints(swath_world *world, size_t count, const swath_joint *ids,
                              const swath_joints *joints) {
    REQUIRE(world);
    if (count == 0 && !joints) return SWATH_OK;
    input_joints input;
    TRY(open_joints_in(&input, joints, count));
    if (count == 0) return SWATH_OK;
    TRY(require_2d_for_joints(world));
    world_enter(world);
    return world_leave(world, set_joints(world, ids, &input));
}

static void get_joint(const scene *bodies, const joint *from, const input_joints *out, size_t i) {
    write_joint_words(out, i, from);
    for (uint32_t side = 0; side < 2; side++)
        if (joints_have(out, JOINT_BODY + side))
            input_put(&out->column[JOINT_BODY + side], i,
                      &(swath_id){joined_id(bodies, from, side)}, sizeof(swath_id));
    if (!joints_have(out, JOINT_COORDINATE)) return;
    const joint_frame frame = joint_frame_of(bodies, from);
    input_put(&out->column[JOINT_COORDINATE], i, &(float){(float)joint_coordinate(from, &frame)},
              sizeof(float));
}

swath_status swath_get_joints(const swath_world *world, size_t count, const swath_joint *ids,
                              const swath_joints_out *out) {
    REQUIRE(world);
    if (count == 0 && !out) return SWATH_OK;
    input_joints columns;
    TRY(open_joints_out(&columns, out, count));
    if (count == 0) return SWATH_OK;
    TRY(require_2d_for_joints(world));
    const joint_table *joints = &world->state.bodies.joints;
    TRY(check_joint_ids(joints, count, ids));
    const float_mode caller = float_mode_enter();
    for (size_t i = 0; i < count; i++)
        get_joint(&world->state.bodies, &joints->rows.data[joint_find(joints, ids[i])], &columns,
                  i);
    return leave_with(caller, SWATH_OK);
}

swath_status swath_remove_joints(swath_world *world, size_t count, const swath_joint *ids) {
    REQUIRE(world);
    if (count == 0) return SWATH_OK;
    TRY(require_2d_for_joints(world));
    TRY(check_stride("ids", count, 0, 0));
    joint_table *joints = &world->state.bodies.joints;
    TRY(check_joint_ids(joints, count, ids));
    for (size_t i = 0; i < count; i++)
        wake_joined_bodies(world, &joints->rows.data[joint_find(joints, ids[i])]);
    joint_remove_ids(joints, count, ids);
    return SWATH_OK;
}

const swath_broken_joints *swath_get_broken_joints(const swath_world *world) {
    return world ? &world->results.last.broken_view : NULL;
}
