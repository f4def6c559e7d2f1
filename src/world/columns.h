/* The properties of each column of bodies. A new column is one row of the table in columns.c. */
#ifndef WORLD_COLUMNS_H
#define WORLD_COLUMNS_H

#include "../collide/scene.h"
#include "arguments.h"

typedef enum column_kind {
    KIND_FLOAT,
    KIND_WORD,
    KIND_ANGLE,
    KIND_ROTATION, /* In 3D, the four parts of a quaternion. In 2D, derived from the angle. */
    KIND_CHOICE,   /* A whole number within its range. */
    KIND_LAYER,
    KIND_SHAPE,
    KIND_USER_DATA /* One half of a 64-bit member. It is not hashed. */
} column_kind;

/* Where a column is in swath_bodies and swath_bodies_out alike. */
typedef struct column_member {
    const char *name; /* NULL if the caller has no such column. */
    size_t offset;
} column_member;

typedef struct column_info {
    uint32_t saved_as; /* Its number in snapshots, which never changes. */
    column_kind kind;
    column_member member[2]; /* In 2D, and in 3D. */
    value_range range;
    float initial[2];
    bool in_tiles;        /* A change to it outdates the body's sorted tiles. */
    column_mask needs[2]; /* The columns that must have data if it has. */
} column_info;

INTERNAL const column_info *column_properties(uint32_t column);

/* Sets the defaults of a scene that has its number of axes. */
INTERNAL void columns_open(scene *bodies);

/* These columns, those that every body has, and all that they need. */
INTERNAL column_mask columns_closure(uint32_t axes, column_mask columns);

#endif
