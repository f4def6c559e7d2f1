#include "boxes.h"

static const char *box_column_name(uint32_t side, uint32_t axis) {
    static const char *const names[] = {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"};
    return names[side * MAX_AXES + axis];
}

swath_status boxes_open(input_boxes *boxes, uint32_t axes, const char *name, const char *element,
                        const swath_boxes *columns, size_t count) {
    *boxes = (input_boxes){.element = element, .count = count, .axes = axes};
    if (count == 0 && !columns) return SWATH_OK;
    swath_boxes copy;
    TRY(read_struct(name, columns, SIZE_UP_TO(swath_boxes, max_z), &copy, sizeof copy));
    TRY(check_stride(name, count, copy.stride, sizeof(float)));
    const float *const input[2][MAX_AXES] = {{copy.min_x, copy.min_y, copy.min_z},
                                             {copy.max_x, copy.max_y, copy.max_z}};
    for (uint32_t side = 0; side < 2; side++) {
        if (axes == 2 && input[side][2])
            return FAIL(SWATH_INVALID_ARGUMENT, "%s: %s is a 3D column, and the world is 2D", name,
                        box_column_name(side, 2));
        for (uint32_t axis = 0; axis < size_min(axes, MAX_AXES); axis++) {
            if (count && !input[side][axis])
                return FAIL(SWATH_INVALID_ARGUMENT, "%s: %s is NULL", name,
                            box_column_name(side, axis));
            boxes->column[side * axes + axis] =
                (input_column){.data = (char *)input[side][axis],
                               .stride = copy.stride ? copy.stride : sizeof(float)};
        }
    }
    return SWATH_OK;
}

bool boxes_are_valid(const kernels *table, const input_boxes *boxes, size_t first, size_t end) {
    for (; first < end; first += SLICE) {
        size_t count = size_min(SLICE, end - first);
        for (uint32_t axis = 0; axis < boxes->axes; axis++) {
            float room[2][SLICE];
            const float *low = input_slice(&boxes->column[axis], first, count, room[0]);
            const float *high =
                input_slice(&boxes->column[boxes->axes + axis], first, count, room[1]);
            if (!table->all_in_order(low, high, count, SWATH_MAX_VALUE)) return false;
        }
    }
    return true;
}

swath_status boxes_check(const input_boxes *boxes) {
    for (size_t i = 0; i < boxes->count; i++) {
        for (uint32_t axis = 0; axis < size_min(boxes->axes, MAX_AXES); axis++) {
            float low = word_to_float(input_word(&boxes->column[axis], i));
            float high = word_to_float(input_word(&boxes->column[boxes->axes + axis], i));
            TRY(check_value(boxes->element, i, box_column_name(0, axis), low,
                            (value_range)ANY_VALUE));
            TRY(check_value(boxes->element, i, box_column_name(1, axis), high,
                            (value_range)ANY_VALUE));
            if (low > high)
                return FAIL(SWATH_INVALID_ARGUMENT, "%s %zu: %s (%g) exceeds %s (%g)",
                            boxes->element, i, box_column_name(0, axis), low,
                            box_column_name(1, axis), high);
        }
    }
    return SWATH_OK;
}
