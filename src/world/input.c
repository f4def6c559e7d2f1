#include "input.h"

#include "../core/little_endian.h"
#include "shapes.h"

#include <float.h>
#include <math.h>

_Static_assert(sizeof(swath_bodies) == sizeof(swath_bodies_out), "the two share their fields");

char *input_member(const void *columns, column_member member) {
    char *data = NULL;
    if (member.name) memcpy(&data, (const char *)columns + member.offset, sizeof data);
    return data;
}

swath_status input_open(input_bodies *input, uint32_t axes, const char *name, const void *columns,
                        size_t count) {
    swath_bodies copy;
    TRY(read_struct(name, columns, SIZE_UP_TO(swath_bodies, mass), &copy, sizeof copy));
    TRY(check_stride(name, count, copy.stride,
                     copy.shape || copy.user_data ? sizeof(uint64_t) : sizeof(float)));
    input->element = "body";
    input->count = count;
    input->column_count = 0;
    input->given = 0;
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        const column_info *info = column_properties(column);
        const column_member own = info->member[axes - 2], other = info->member[3 - axes];
        if (other.offset != own.offset && input_member(&copy, other))
            return FAIL(SWATH_INVALID_ARGUMENT, "%s: %s is a %uD column, and the world is %uD",
                        name, other.name, 5 - axes, axes);
        char *data = input_member(&copy, own);
        if (!data) continue;
        input->given |= COLUMN_BITS(column, 1);
        const bool wide = info->kind == KIND_SHAPE || info->kind == KIND_USER_DATA;
        if (info->kind == KIND_USER_DATA && (column != COLUMN_USER_DATA) != is_big_endian())
            data += sizeof(uint32_t);
        input->column[input->column_count++] = (input_column){info, column, data,
                                                              copy.stride ? copy.stride
                                                              : wide      ? sizeof(uint64_t)
                                                                          : sizeof(float)};
    }
    if ((copy.qx || copy.qy || copy.qz || copy.qw) && !(copy.qx && copy.qy && copy.qz && copy.qw))
        return FAIL(SWATH_INVALID_ARGUMENT, "%s: a quaternion needs all of qx, qy, qz and qw",
                    name);
    return SWATH_OK;
}

const input_column *input_find(const input_bodies *input, uint32_t column) {
    for (size_t c = 0; c < input->column_count; c++)
        if (input->column[c].number == column) return &input->column[c];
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
    return column->number == COLUMN_ROTATION;
}

static bool quaternion_is_zero(const input_column *qx, size_t i) {
    return !(input_word(qx + 3, i) << 1) &&
           !((input_word(qx, i) | input_word(qx + 1, i) | input_word(qx + 2, i)) << 1);
}

static bool slice_is_valid(const swath_world *world, const input_column *column, size_t first,
                           size_t count) {
    const value_range range = column->info->range;
    float room[SLICE];
    bool valid = true;
    switch (column->info->kind) {
    case KIND_WORD:
    case KIND_USER_DATA: return true;
    case KIND_CHOICE:
    case KIND_LAYER:
        for (size_t i = first; i < first + count; i++)
            valid &= input_word(column, i) <= (uint32_t)range.high;
        return valid;
    case KIND_SHAPE:
        for (size_t i = first; i < first + count; i++)
            valid &= shape_is_live(world, input_shape(column, i));
        return valid;
    default:
        for (size_t i = first; starts_quaternion(column) && i < first + count; i++)
            valid &= !quaternion_is_zero(column, i);
        return valid && world->scratch.frame.kernels->all_within(
                            input_slice(column, first, count, room), count, range.low, range.high);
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

static swath_status explain_fault(uint32_t axes, const char *element, const input_column *column,
                                  size_t i) {
    const column_info *bad = column->info;
    const char *name = bad->member[axes - 2].name;
    if (bad->kind == KIND_SHAPE)
        return FAIL(SWATH_STALE_ID, "%s %zu: shape is stale, or not of this world", element, i);
    if (bad->kind == KIND_LAYER || bad->kind == KIND_CHOICE)
        return FAIL(SWATH_INVALID_ARGUMENT, "%s %zu: %s is out of range (%u; it goes from 0 to %g)",
                    element, i, name, input_word(column, i), bad->range.high);
    TRY(check_value(element, i, name, word_to_float(input_word(column, i)), bad->range));
    return FAIL(SWATH_INVALID_ARGUMENT, "%s %zu: the rotation quaternion is zero", element, i);
}

swath_status check_scaled_reach(const char *element, size_t position, float reach, float scale) {
    if (scale <= 1 || (double)reach * scale <= SWATH_MAX_VALUE * (1 + 0x1p-20)) return SWATH_OK;
    return FAIL(SWATH_LIMIT_EXCEEDED, "%s %zu: a scale of %g takes its shape past the limit of %g",
                element, position, scale, SWATH_MAX_VALUE);
}

swath_status input_check_scales(const swath_world *world, const input_bodies *input,
                                const swath_id *ids) {
    const scene *bodies = &world->state.bodies;
    const input_column *scales = input_find(input, COLUMN_SCALE),
                       *shapes = input_find(input, COLUMN_SHAPE);
    if (!scales && !(shapes && ids && scene_has(bodies, COLUMN_SCALE))) return SWATH_OK;
    for (size_t i = 0; (shapes || ids) && i < input->count; i++) {
        const uint32_t ref = ids ? scene_ref(bodies, SWATH_INDEX(ids[i])) : NO_REF,
                       shape = shapes ? shape_word(world, input_shape(shapes, i))
                                      : scene_word(bodies, ref, COLUMN_SHAPE);
        TRY(check_scaled_reach(input->element, i, scaled_measures(bodies, shape, 1).reach,
                               scales ? word_to_float(input_word(scales, i))
                                      : scene_float(bodies, ref, COLUMN_SCALE)));
    }
    return SWATH_OK;
}

swath_status input_check_flags(uint32_t axes, const input_bodies *input) {
    const input_column *flags = axes == 3 ? input_find(input, COLUMN_FLAGS) : NULL;
    for (size_t i = 0; flags && i < input->count; i++)
        TRY(check_flags_in_3d(i, input_word(flags, i)));
    return SWATH_OK;
}

swath_status check_flags_in_3d(size_t position, uint32_t flags) {
    if (!(flags & SWATH_TURNS)) return SWATH_OK;
    return FAIL(SWATH_UNSUPPORTED, "body %zu: SWATH_TURNS is for 2D, and the world is 3D",
                position);
}

swath_status input_check(const swath_world *world, const input_bodies *input) {
    for (size_t first = 0; first < input->count; first += SLICE) {
        if (input_is_valid(world, input, first, size_min(first + SLICE, input->count))) continue;
        for (size_t i = first; i < input->count; i++) {
            for (size_t c = 0; c < input->column_count; c++)
                if (!slice_is_valid(world, &input->column[c], i, 1))
                    return explain_fault(world->state.bodies.axes, input->element,
                                         &input->column[c], i);
        }
    }
    return input_check_scales(world, input, NULL);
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
    if (column->info->kind == KIND_ROTATION) {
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
    const uint32_t axes = world->state.bodies.axes;
    solid plain = {.scale = 1};
    plain.rotation[axes == 2 ? 0 : 3] = 1;
    for (size_t i = 0; i < count; i++) solids[i] = plain;
    for (const input_column *column = input->column; column < input->column + input->column_count;
         column++) {
        const uint32_t target = column->number;
        if (column->info->kind == KIND_ANGLE || starts_quaternion(column)) {
            rotation_slice rotations;
            input_rotations(world->scratch.frame.kernels, column, first, count, rotations);
            for (size_t i = 0; i < count; i++)
                for (uint32_t k = 0; k < rotation_words(axes); k++)
                    solids[i].rotation[k] = rotations[k][i];
        }
        for (size_t i = 0; column->info->in_tiles && i < count; i++) {
            if (target == COLUMN_SHAPE)
                solids[i].core = scene_outline(&world->state.bodies,
                                               shape_word(world, input_shape(column, first + i)));
            else if (target == COLUMN_RADIUS)
                solids[i].radius = word_to_float(input_word(column, first + i));
            else if (target == COLUMN_SCALE)
                solids[i].scale = word_to_float(input_word(column, first + i));
            else if (target - COLUMN_POSITION < MAX_AXES)
                solids[i].position[target - COLUMN_POSITION] =
                    word_to_float(input_word(column, first + i));
        }
    }
}
