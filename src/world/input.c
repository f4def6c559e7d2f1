#include "input.h"

#include "shapes.h"

#include <float.h>
#include <math.h>

#define MEMBER(name) #name, offsetof(swath_bodies, name)
#define ANY_FINITE                                                                                 \
    { -FLT_MAX, FLT_MAX }

static const field fields[] = {
    {MEMBER(x), FIELD_FLOAT, COLUMN_POSITION, 0, ANY_VALUE},
    {MEMBER(y), FIELD_FLOAT, COLUMN_POSITION + 1, 0, ANY_VALUE},
    {MEMBER(z), FIELD_FLOAT, COLUMN_POSITION + 2, 3, ANY_VALUE},
    {MEMBER(angle), FIELD_ANGLE, COLUMN_ANGLE, 2, ANY_VALUE},
    {MEMBER(qx), FIELD_QUATERNION, COLUMN_ROTATION, 3, ANY_FINITE},
    {MEMBER(qy), FIELD_QUATERNION, COLUMN_ROTATION + 1, 3, ANY_FINITE},
    {MEMBER(qz), FIELD_QUATERNION, COLUMN_ROTATION + 2, 3, ANY_FINITE},
    {MEMBER(qw), FIELD_QUATERNION, COLUMN_ROTATION + 3, 3, ANY_FINITE},
    {MEMBER(radius), FIELD_FLOAT, COLUMN_RADIUS, 0, NOT_NEGATIVE},
    {MEMBER(shape), FIELD_SHAPE, COLUMN_SHAPE, 0, {0, 0}},
    {MEMBER(layer), FIELD_LAYER, COLUMN_TAG, 0, {0, SWATH_LAYERS - 1}},
    {MEMBER(owner), FIELD_WORD, COLUMN_OWNER, 0, {0, 0}},
    {MEMBER(motion), FIELD_MOTION, COLUMN_MOTION, 0, {0, SWATH_STATIC}},
    {MEMBER(velocity_x), FIELD_FLOAT, COLUMN_VELOCITY, 0, ANY_VALUE},
    {MEMBER(velocity_y), FIELD_FLOAT, COLUMN_VELOCITY + 1, 0, ANY_VALUE},
    {MEMBER(velocity_z), FIELD_FLOAT, COLUMN_VELOCITY + 2, 3, ANY_VALUE},
    {MEMBER(mass), FIELD_FLOAT, COLUMN_MASS, 0, {1 / SWATH_MAX_MASS, SWATH_MAX_MASS}},
    {MEMBER(damping), FIELD_FLOAT, COLUMN_DAMPING, 0, NOT_NEGATIVE},
    {MEMBER(angular_velocity), FIELD_FLOAT, COLUMN_SPIN + 2, 2, ANY_VALUE},
    {MEMBER(angular_velocity_x), FIELD_FLOAT, COLUMN_SPIN, 3, ANY_VALUE},
    {MEMBER(angular_velocity_y), FIELD_FLOAT, COLUMN_SPIN + 1, 3, ANY_VALUE},
    {MEMBER(angular_velocity_z), FIELD_FLOAT, COLUMN_SPIN + 2, 3, ANY_VALUE},
};

_Static_assert(sizeof fields / sizeof *fields <= MOST_FIELDS, "a call can give every field");
_Static_assert(sizeof(swath_bodies) == sizeof(swath_bodies_out), "the two share their fields");

swath_status input_open(input_bodies *input, uint32_t axes, const char *name, const void *columns,
                        size_t count) {
    swath_bodies copy;
    TRY(read_struct(name, columns, SIZE_UP_TO(swath_bodies, mass), &copy, sizeof copy));
    TRY(check_stride(name, count, copy.stride, copy.shape ? sizeof(swath_shape) : sizeof(float)));
    input->element = "body";
    input->count = count;
    input->column_count = 0;
    for (const field *each = fields; each < fields + sizeof fields / sizeof *fields; each++) {
        char *data;
        memcpy(&data, (const char *)&copy + each->offset, sizeof data);
        if (!data) continue;
        if (each->axes && each->axes != axes)
            return FAIL(SWATH_INVALID_ARGUMENT, "%s: %s is a %uD column, and the world is %uD",
                        name, each->name, each->axes, axes);
        size_t packed = each->kind == FIELD_SHAPE ? sizeof(swath_shape) : sizeof(float);
        input->column[input->column_count++] =
            (input_column){each, data, copy.stride ? copy.stride : packed};
    }
    if ((copy.qx || copy.qy || copy.qz || copy.qw) && !(copy.qx && copy.qy && copy.qz && copy.qw))
        return FAIL(SWATH_INVALID_ARGUMENT, "%s: a quaternion needs all of qx, qy, qz and qw",
                    name);
    return SWATH_OK;
}

const input_column *input_find(const input_bodies *input, field_kind kind) {
    for (size_t c = 0; c < input->column_count; c++)
        if (input->column[c].field->kind == kind) return &input->column[c];
    return NULL;
}

const void *input_slice(const input_column *column, size_t first, size_t count, void *room) {
    if (column->stride == sizeof(uint32_t)) return column->data + first * sizeof(uint32_t);
    for (size_t i = 0; i < count; i++)
        memcpy((char *)room + i * sizeof(uint32_t), column->data + (first + i) * column->stride,
               sizeof(uint32_t));
    return room;
}

static bool starts_quaternion(const input_column *column) {
    return column->field->kind == FIELD_QUATERNION && column->field->column == COLUMN_ROTATION;
}

static bool quaternion_is_zero(const input_column *qx, size_t i) {
    return !(input_word(qx + 3, i) << 1) &&
           !((input_word(qx, i) | input_word(qx + 1, i) | input_word(qx + 2, i)) << 1);
}

static bool slice_is_valid(const swath_world *world, const input_column *column, size_t first,
                           size_t count) {
    const value_range range = column->field->range;
    float room[SLICE];
    bool valid = true;
    switch (column->field->kind) {
    case FIELD_WORD: return true;
    case FIELD_MOTION:
    case FIELD_LAYER:
        for (size_t i = first; i < first + count; i++)
            valid &= input_word(column, i) <= (uint32_t)range.high;
        return valid;
    case FIELD_SHAPE:
        for (size_t i = first; i < first + count; i++)
            valid &= shape_is_live(world, input_shape(column, i));
        return valid;
    default:
        for (size_t i = first; starts_quaternion(column) && i < first + count; i++)
            valid &= !quaternion_is_zero(column, i);
        return valid && world->frame.kernels->all_within(input_slice(column, first, count, room),
                                                         count, range.low, range.high);
    }
}

bool input_is_valid(const swath_world *world, const input_bodies *input, size_t first, size_t end) {
    for (; first < end; first += SLICE) {
        for (size_t c = 0; c < input->column_count; c++)
            if (!slice_is_valid(world, &input->column[c], first, size_min(SLICE, end - first)))
                return false;
    }
    return true;
}

static swath_status explain_fault(const char *element, const input_column *column, size_t i) {
    const field *bad = column->field;
    if (bad->kind == FIELD_SHAPE)
        return FAIL(SWATH_STALE_ID, "%s %zu: shape is stale, or not of this world", element, i);
    if (bad->kind == FIELD_LAYER || bad->kind == FIELD_MOTION)
        return FAIL(SWATH_INVALID_ARGUMENT, "%s %zu: %s is out of range (%u; it goes from 0 to %g)",
                    element, i, bad->name, input_word(column, i), bad->range.high);
    TRY(check_value(element, i, bad->name, word_to_float(input_word(column, i)), bad->range));
    return FAIL(SWATH_INVALID_ARGUMENT, "%s %zu: the rotation quaternion is zero", element, i);
}

swath_status input_check(const swath_world *world, const input_bodies *input) {
    for (size_t first = 0; first < input->count; first += SLICE) {
        if (input_is_valid(world, input, first, size_min(first + SLICE, input->count))) continue;
        for (size_t i = first; i < input->count; i++) {
            for (size_t c = 0; c < input->column_count; c++)
                if (!slice_is_valid(world, &input->column[c], i, 1))
                    return explain_fault(input->element, &input->column[c], i);
        }
    }
    return SWATH_OK;
}

static void normalise_quaternions(const input_column *qx, size_t first, size_t count,
                                  rotation_slice rotations) {
    for (size_t i = 0; i < count; i++) {
        double parts[4], square = 0;
        for (int k = 0; k < 4; k++) {
            parts[k] = word_to_float(input_word(qx + k, first + i));
            square += parts[k] * parts[k];
        }
        /* One that is unit within rounding is kept, so that reading it and setting it is no change.
         */
        double scale = fabs(square - 1) <= 0x1p-22 ? 1 : 1 / sqrt(square);
        for (int k = 0; k < 4; k++) rotations[k][i] = (float)(parts[k] * scale);
    }
}

void input_rotations(const kernels *table, const input_column *column, size_t first, size_t count,
                     rotation_slice rotations) {
    if (column->field->kind == FIELD_QUATERNION) {
        normalise_quaternions(column, first, count, rotations);
        return;
    }
    float *angles = rotations[2];
    memmove(angles, input_slice(column, first, count, angles), count * sizeof *angles);
    memset(angles + count, 0, BLOCK * sizeof *angles);
    table->cosines_and_sines(angles, count, rotations[0], rotations[1]);
}

void input_solids(const swath_world *world, const input_bodies *input, size_t first, size_t count,
                  solid *solids) {
    const uint32_t axes = world->bodies.axes;
    solid plain = {.core = NULL};
    plain.rotation[axes == 2 ? 0 : 3] = 1;
    for (size_t i = 0; i < count; i++) solids[i] = plain;
    for (const input_column *column = input->column; column < input->column + input->column_count;
         column++) {
        const uint32_t target = column->field->column;
        if (column->field->kind == FIELD_ANGLE || starts_quaternion(column)) {
            rotation_slice rotations;
            input_rotations(world->frame.kernels, column, first, count, rotations);
            for (size_t i = 0; i < count; i++)
                for (uint32_t k = 0; k < rotation_words(axes); k++)
                    solids[i].rotation[k] = rotations[k][i];
        }
        for (size_t i = 0; target <= COLUMN_SHAPE && i < count; i++) {
            if (target == COLUMN_SHAPE)
                solids[i].core = scene_outline(&world->bodies,
                                               shape_word(world, input_shape(column, first + i)));
            else if (target == COLUMN_RADIUS)
                solids[i].radius = word_to_float(input_word(column, first + i));
            else if (target < COLUMN_RADIUS)
                solids[i].position[target] = word_to_float(input_word(column, first + i));
        }
    }
}
