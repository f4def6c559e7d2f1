#include "arguments.h"

#include "../core/numbers.h"

#include <float.h>
#include <stdio.h>

/* No header will have a struct this large, so such a size is a mistake, and unsafe to read. */
enum { ABSURD_STRUCT_SIZE = 4096 };

swath_status check_struct_size(const char *name, const void *input, size_t oldest_size,
                               size_t our_size, size_t *shared_size) {
    if (!input) return FAIL(SWATH_INVALID_ARGUMENT, "%s is NULL", name);
    size_t size = *(const size_t *)input;
    if (size < oldest_size || size >= ABSURD_STRUCT_SIZE || size % sizeof(size_t))
        return FAIL(SWATH_INVALID_ARGUMENT,
                    "%s: struct_size is %zu; set it to the size of the struct (%zu)", name, size,
                    our_size);
    *shared_size = size_min(size, our_size);
    return SWATH_OK;
}

swath_status read_struct(const char *name, const void *input, size_t oldest_size, void *copy,
                         size_t our_size) {
    size_t shared_size;
    TRY(check_struct_size(name, input, oldest_size, our_size, &shared_size));
    for (size_t at = shared_size; at < *(const size_t *)input; at++) {
        if (((const unsigned char *)input)[at])
            return FAIL(SWATH_UNSUPPORTED,
                        "%s: struct_size is from a newer version, and a member that this one lacks "
                        "is set (byte %zu)",
                        name, at);
    }
    memcpy(copy, input, shared_size);
    memset((char *)copy + shared_size, 0, our_size - shared_size);
    return SWATH_OK;
}

void write_struct(void *input, const void *ours, size_t shared_size) {
    size_t size = *(const size_t *)input;
    memcpy((char *)input + sizeof size, (const char *)ours + sizeof size,
           shared_size - sizeof size);
    memset((char *)input + shared_size, 0, size - shared_size);
}

swath_status check_value(const char *element, size_t position, const char *name, float value,
                         value_range range) {
    if (range.low <= value && value <= range.high) return SWATH_OK;
    char where[64];
    if (position == NO_POSITION)
        (void)snprintf(where, sizeof where, "%s: %s", element, name);
    else
        (void)snprintf(where, sizeof where, "%s %zu: %s", element, position, name);

    if (!(-FLT_MAX <= value && value <= FLT_MAX))
        return FAIL(SWATH_INVALID_ARGUMENT, "%s is not finite (%s)", where,
                    value > 0 || value < 0 ? "infinity" : "NaN");
    if (range.low > 0 && value <= 0)
        return FAIL(SWATH_INVALID_ARGUMENT, "%s is not positive (%g)", where, value);
    if (range.low == 0 && value < 0)
        return FAIL(SWATH_INVALID_ARGUMENT, "%s is negative (%g)", where, value);
    if (range.high < SWATH_MAX_VALUE)
        return FAIL(SWATH_INVALID_ARGUMENT, "%s is above %g (%g)", where, range.high, value);
    return FAIL(SWATH_LIMIT_EXCEEDED, "%s is out of range (%g; the limits are %g to %g)", where,
                value, range.low, range.high);
}

swath_status check_layers(uint32_t layer_a, uint32_t layer_b) {
    if (layer_a < SWATH_LAYERS && layer_b < SWATH_LAYERS) return SWATH_OK;
    return FAIL(SWATH_INVALID_ARGUMENT, "layer %u is out of range (0 to %d)",
                layer_a < SWATH_LAYERS ? layer_b : layer_a, SWATH_LAYERS - 1);
}

swath_status check_stride(const char *name, size_t count, size_t stride, size_t width) {
    if (count > SWATH_MAX_BODIES)
        return FAIL(SWATH_LIMIT_EXCEEDED, "%s: a count of %zu is past the limit of %d", name, count,
                    SWATH_MAX_BODIES);
    if (stride && (stride < width || (count && stride > SIZE_MAX / 2 / count)))
        return FAIL(SWATH_INVALID_ARGUMENT, "%s: a stride of %zu cannot hold values of %zu bytes",
                    name, stride, width);
    return SWATH_OK;
}

swath_status check_threads(const char *name, uint32_t threads) {
    if (threads <= SWATH_MAX_THREADS) return SWATH_OK;
    return FAIL(SWATH_LIMIT_EXCEEDED, "%s is %u, past the limit of %d", name, threads,
                SWATH_MAX_THREADS);
}
