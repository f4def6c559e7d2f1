/* Checks that every entry point shares. */
#ifndef WORLD_ARGUMENTS_H
#define WORLD_ARGUMENTS_H

#include "../core/error.h"
#include "../core/float_mode.h"

#include <float.h>

/* Returns from the function if `pointer` is NULL. */
#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer)) return FAIL(SWATH_INVALID_ARGUMENT, "%s is NULL", #pointer);               \
    } while (0)

/* Gives the caller back its floating-point mode, and passes a status on. */
static inline swath_status leave_with(float_mode caller, swath_status status) {
    float_mode_leave(caller);
    return status;
}

/* The size of a struct whose last member was `member` when it was first published. */
#define SIZE_UP_TO(type, member) (offsetof(type, member) + sizeof(((type *)0)->member))

/* Checks the struct_size of a struct that the library will fill, and gives how much to write. */
INTERNAL swath_status check_struct_size(const char *name, const void *input, size_t oldest_size,
                                        size_t our_size, size_t *shared_size);

/* Copies a struct that the caller filled, with zeros for the members that its header lacked. */
INTERNAL swath_status read_struct(const char *name, const void *input, size_t oldest_size,
                                  void *copy, size_t our_size);

/* Fills all but the struct_size of a struct that check_struct_size has passed. */
INTERNAL void write_struct(void *input, const void *ours, size_t shared_size);

/* The values that a number may have. Below `low`, it is too small for a limit unless negative. */
typedef struct value_range {
    float low, high;
} value_range;

#define ANY_VALUE                                                                                  \
    { -SWATH_MAX_VALUE, SWATH_MAX_VALUE }
#define NOT_NEGATIVE                                                                               \
    { 0, SWATH_MAX_VALUE }
#define ANY_FINITE                                                                                 \
    { -FLT_MAX, FLT_MAX }
#define NO_POSITION SIZE_MAX

/* Fails with a message such as "body 17: radius is negative (-2)". */
INTERNAL swath_status check_value(const char *element, size_t position, const char *name,
                                  float value, value_range range);

INTERNAL swath_status check_layers(uint32_t layer_a, uint32_t layer_b);
INTERNAL swath_status check_threads(const char *name, uint32_t threads);

/* For `count` elements, `stride` bytes apart, of which the widest takes `width`. */
INTERNAL swath_status check_stride(const char *name, size_t count, size_t stride, size_t width);

#endif
