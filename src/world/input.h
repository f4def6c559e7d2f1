/* The columns of swath_bodies that a call was given: how they are checked and read. */
#ifndef WORLD_INPUT_H
#define WORLD_INPUT_H

#include "columns.h"
#include "state.h"

enum { SLICE = 512 };

typedef struct input_column {
    const column_info *info;
    uint32_t number; /* COLUMN_... */
    char *data;
    size_t stride;
} input_column;

/* The columns of one call that are not NULL. */
typedef struct input_bodies {
    const char *element; /* What messages call an entry. */
    size_t count, column_count;
    column_mask given;
    input_column column[COLUMN_COUNT];
} input_bodies;

/* Takes a swath_bodies or a swath_bodies_out. `name` is the argument's, for messages. */
INTERNAL swath_status input_open(input_bodies *input, uint32_t axes, const char *name,
                                 const void *columns, size_t count);

/* The pointer that a struct of columns has for this member. */
INTERNAL char *input_member(const void *columns, column_member member);

/* NULL if the call does not have this column. */
INTERNAL const input_column *input_find(const input_bodies *input, uint32_t column);

static inline uint32_t input_word(const input_column *column, size_t i) {
    uint32_t word;
    memcpy(&word, column->data + i * column->stride, sizeof word);
    return word;
}

static inline uint64_t input_wide(const input_column *column, size_t i) {
    uint64_t wide;
    memcpy(&wide, column->data + i * column->stride, sizeof wide);
    return wide;
}

static inline swath_shape input_shape(const input_column *column, size_t i) {
    return input_wide(column, i);
}

/* Writes entry `i` of a column of output, unless that has no data. */
static inline void input_put(const input_column *column, size_t i, const void *value, size_t size) {
    if (column->data) memcpy(column->data + i * column->stride, value, size);
}

/* Up to SLICE values from `first` on, packed: the caller's own if they are, or else in `room`. */
INTERNAL const void *input_slice(const input_column *column, size_t first, size_t count,
                                 void *room);

/* Whether these entries are all valid. Tasks may call it. */
INTERNAL bool input_is_valid(const swath_world *world, const input_bodies *input, size_t first,
                             size_t end);

/* Fails on the first entry that is not valid. */
INTERNAL swath_status input_check(const swath_world *world, const input_bodies *input);

/* For valid entries: fails on the first whose scaled shape is past the limit. With `ids`, which
 * must not be stale, a column that the call lacks is the body's own. input_check does it without.
 */
INTERNAL swath_status input_check_scales(const swath_world *world, const input_bodies *input,
                                         const swath_id *ids);
INTERNAL swath_status check_scaled_reach(const char *element, size_t position, float reach,
                                         float scale);

/* For valid entries: fails on the first with a flag that this number of dimensions lacks. */
INTERNAL swath_status input_check_flags(uint32_t axes, const input_bodies *input);
INTERNAL swath_status check_flags_in_3d(size_t position, uint32_t flags);

/* Turns up to SLICE angles, or the quaternions whose qx is `column`, into a solid's rotations. */
typedef float rotation_slice[4][SLICE + BLOCK];
INTERNAL void input_rotations(const kernels *table, const input_column *column, size_t first,
                              size_t count, rotation_slice rotations);

/* The placed shapes of up to SLICE entries, which must be valid. */
INTERNAL void input_solids(const swath_world *world, const input_bodies *input, size_t first,
                           size_t count, solid *solids);

#endif
