#include "joint_columns.h"

#include "snapshot_format.h"

typedef struct joint_column {
    column_member member; /* In swath_joints_out, and so in swath_joints if that has it. */
    size_t stored;        /* Where it is in a joint. */
    value_range range;
} joint_column;

#define STORED_AS(name, member) {#name, offsetof(swath_joints_out, name)}, offsetof(joint, member)
#define STORED(name) STORED_AS(name, name)
#define ANY_FORCE                                                                                  \
    { 0, SWATH_MAX_MASS *SWATH_MAX_VALUE *SWATH_MAX_VALUE }

static const joint_column joint_column_table[JOINT_COLUMNS] = {
    [JOINT_BODY] = {.member = {"a", offsetof(swath_joints_out, a)}},
    [JOINT_BODY + 1] = {.member = {"b", offsetof(swath_joints_out, b)}},
    [JOINT_KIND] = {STORED(kind), {0, 0}},
    [JOINT_FLAGS] = {STORED(flags), {0, 0}},
    [JOINT_ANCHOR] = {STORED_AS(anchor_a_x, anchor[0][0]), ANY_VALUE},
    [JOINT_ANCHOR + 1] = {STORED_AS(anchor_a_y, anchor[0][1]), ANY_VALUE},
    [JOINT_ANCHOR + 2] = {STORED_AS(anchor_b_x, anchor[1][0]), ANY_VALUE},
    [JOINT_ANCHOR + 3] = {STORED_AS(anchor_b_y, anchor[1][1]), ANY_VALUE},
    [JOINT_AXIS] = {STORED_AS(axis_x, axis[0]), ANY_FINITE},
    [JOINT_AXIS + 1] = {STORED_AS(axis_y, axis[1]), ANY_FINITE},
    [JOINT_ANGLE] = {STORED(angle), ANY_VALUE},
    [JOINT_LOWER] = {STORED(lower), ANY_VALUE},
    [JOINT_UPPER] = {STORED(upper), ANY_VALUE},
    [JOINT_MOTOR_SPEED] = {STORED(motor_speed), ANY_VALUE},
    [JOINT_MAX_MOTOR_FORCE] = {STORED(max_motor_force), ANY_FORCE},
    [JOINT_SPRING_FREQUENCY] = {STORED(spring_frequency), NOT_NEGATIVE},
    [JOINT_SPRING_DAMPING] = {STORED(spring_damping), NOT_NEGATIVE},
    [JOINT_SPRING_REST] = {STORED(spring_rest), ANY_VALUE},
    [JOINT_BREAKING_FORCE] = {STORED(breaking_force), ANY_FORCE},
    [JOINT_BREAKING_TORQUE] = {STORED(breaking_torque), ANY_FORCE},
    [JOINT_FORCE] = {STORED_AS(force_x, load.force[0]), ANY_FINITE},
    [JOINT_FORCE + 1] = {STORED_AS(force_y, load.force[1]), ANY_FINITE},
    [JOINT_TORQUE] = {STORED_AS(torque, load.torque), ANY_FINITE},
    [JOINT_COORDINATE] = {.member = {"coordinate", offsetof(swath_joints_out, coordinate)}},
};

_Static_assert(sizeof(swath_joints) == offsetof(swath_joints_out, force_x),
               "the two share their first fields");

static swath_status find_joint_columns(input_joints *input, const char *name,
                                       const swath_joints_out *copy, size_t count) {
    TRY(check_stride(name, count, copy->stride,
                     copy->a || copy->b ? sizeof(swath_id) : sizeof(float)));
    input->count = count;
    for (uint32_t c = 0; c < JOINT_COLUMNS; c++) {
        const size_t width = c < JOINT_KIND ? sizeof(swath_id) : sizeof(float);
        input->column[c] = (input_column){.data = input_member(copy, joint_column_table[c].member),
                                          .stride = copy->stride ? copy->stride : width};
    }
    return SWATH_OK;
}

swath_status open_joints_in(input_joints *input, const swath_joints *columns, size_t count) {
    swath_joints_out copy = {0};
    TRY(read_struct("joints", columns, SIZE_UP_TO(swath_joints, upper), &copy, sizeof *columns));
    return find_joint_columns(input, "joints", &copy, count);
}

swath_status open_joints_out(input_joints *out, const swath_joints_out *columns, size_t count) {
    swath_joints_out copy;
    TRY(read_struct("out", columns, SIZE_UP_TO(swath_joints_out, upper), &copy, sizeof copy));
    return find_joint_columns(out, "out", &copy, count);
}

void read_joint_words(const input_joints *input, size_t i, joint *into) {
    for (uint32_t c = JOINT_KIND; c < JOINT_FORCE; c++)
        if (joints_have(input, c))
            set_member_word(into, joint_column_table[c].stored, input_word(&input->column[c], i));
}

void write_joint_words(const input_joints *out, size_t i, const joint *from) {
    for (uint32_t c = JOINT_KIND; c < JOINT_COORDINATE; c++)
        input_put(&out->column[c], i, (const char *)from + joint_column_table[c].stored,
                  sizeof(uint32_t));
}

static swath_status check_joint_float(const joint *checked, size_t position, uint32_t column) {
    const joint_column *info = &joint_column_table[column];
    const bool is_length =
        checked->kind == SWATH_DISTANCE &&
        (column == JOINT_LOWER || column == JOINT_UPPER || column == JOINT_SPRING_REST);
    return check_value("joint", position, info->member.name,
                       word_to_float(member_word(checked, info->stored)),
                       is_length ? (value_range)NOT_NEGATIVE : info->range);
}

swath_status check_joint_values(const joint *checked, size_t position) {
    if (!joint_is_known(checked))
        return FAIL(SWATH_INVALID_ARGUMENT, "joint %zu: %s (%u)", position,
                    checked->kind > SWATH_WELD ? "kind is unknown" : "flags has an unknown bit",
                    checked->kind > SWATH_WELD ? checked->kind : checked->flags);
    for (uint32_t c = JOINT_ANCHOR; c < JOINT_COORDINATE; c++)
        TRY(check_joint_float(checked, position, c));
    if (checked->lower > checked->upper)
        return FAIL(SWATH_INVALID_ARGUMENT, "joint %zu: lower (%g) is above upper (%g)", position,
                    checked->lower, checked->upper);
    if (checked->axis[0] == 0 && checked->axis[1] == 0)
        return FAIL(SWATH_INVALID_ARGUMENT, "joint %zu: the axis is zero", position);
    return SWATH_OK;
}
