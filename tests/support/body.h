/* A body as one plain struct, and its translation to Swath's columns. */
#ifndef TESTS_BODY_H
#define TESTS_BODY_H

#include "testing.h"

typedef struct body {
    swath_shape shape;
    float position[3];
    float angle;
    float rotation[4];
    float radius;
    uint32_t layer, owner, motion;
    float velocity[3];
    float mass;
    float target_velocity[3], max_acceleration, gravity_scale;
    uint32_t rank, flags;
    float inertia, angular_damping, grip;
} body;

/* Sets of columns. */
enum {
    COLUMN_POSITION = 1 << 0,
    COLUMN_TURN = 1 << 1,
    COLUMN_RADIUS = 1 << 2,
    COLUMN_SHAPE = 1 << 3,
    COLUMN_LAYER = 1 << 4,
    COLUMN_OWNER = 1 << 5,
    COLUMN_MOTION = 1 << 6,
    COLUMN_VELOCITY = 1 << 7,
    COLUMN_MASS = 1 << 8, /* And the inertia and angular damping. */
    COLUMN_STEERING = 1 << 9,
    COLUMN_RANK = 1 << 10, /* And the flags. */
    /* All but the gravity scale, since a literal that leaves that at zero wants the default. */
    COLUMN_ALL = (1 << 11) - 1,
    COLUMN_GRAVITY_SCALE = 1 << 11, /* And the grip. */
    COLUMN_WHOLE = COLUMN_ALL | COLUMN_GRAVITY_SCALE,
    COLUMN_DRIVES = COLUMN_STEERING | COLUMN_RANK | COLUMN_GRAVITY_SCALE
};

typedef struct column {
    const char *name;
    size_t in_body, in_columns, in_out; /* Offsets in body, swath_bodies and swath_bodies_out. */
    size_t size;
    uint32_t set;
    uint32_t only_dimensions; /* Zero for a column that 2D and 3D share. */
} column;

extern const column body_columns[];
extern const size_t body_column_count;

bool column_is_in(const column *entry, uint32_t dimensions, uint32_t sets);
bool column_holds_floats(const column *entry);
void column_point(const column *entry, swath_bodies *columns, const void *values);

body body_default(void);

/* Gives a mass or a rotation that was left at zero its default. */
body body_completed(body partial);

void body_copy(body *to, const body *from, uint32_t dimensions, uint32_t sets);

/* Strided columns that point into `bodies`. */
swath_bodies body_view(const body *bodies, uint32_t dimensions, uint32_t sets);
swath_bodies_out body_view_out(body *bodies, uint32_t dimensions);

/* Packed copies, each in a block of its exact size, so that a sanitizer sees any overrun. */
swath_bodies body_pack(const body *bodies, size_t count, uint32_t dimensions, uint32_t sets);
void body_free_packed(const swath_bodies *columns);

#endif
