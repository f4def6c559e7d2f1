#include "body.h"

#include <stdlib.h>
#include <string.h>

#define COLUMN(name, member, type, set, only_dimensions)                                           \
    {                                                                                              \
#name, offsetof(body, member), offsetof(swath_bodies, name),                               \
            offsetof(swath_bodies_out, name), sizeof(type), set, only_dimensions                   \
    }

const column body_columns[] = {
    COLUMN(x, position[0], float, COLUMN_POSITION, 0),
    COLUMN(y, position[1], float, COLUMN_POSITION, 0),
    COLUMN(z, position[2], float, COLUMN_POSITION, 3),
    COLUMN(angle, angle, float, COLUMN_TURN, 2),
    COLUMN(qx, rotation[0], float, COLUMN_TURN, 3),
    COLUMN(qy, rotation[1], float, COLUMN_TURN, 3),
    COLUMN(qz, rotation[2], float, COLUMN_TURN, 3),
    COLUMN(qw, rotation[3], float, COLUMN_TURN, 3),
    COLUMN(radius, radius, float, COLUMN_RADIUS, 0),
    COLUMN(shape, shape, swath_shape, COLUMN_SHAPE, 0),
    COLUMN(layer, layer, uint32_t, COLUMN_LAYER, 0),
    COLUMN(owner, owner, uint32_t, COLUMN_OWNER, 0),
    COLUMN(motion, motion, uint32_t, COLUMN_MOTION, 0),
    COLUMN(velocity_x, velocity[0], float, COLUMN_VELOCITY, 0),
    COLUMN(velocity_y, velocity[1], float, COLUMN_VELOCITY, 0),
    COLUMN(velocity_z, velocity[2], float, COLUMN_VELOCITY, 3),
    COLUMN(mass, mass, float, COLUMN_MASS, 0),
    COLUMN(target_velocity_x, target_velocity[0], float, COLUMN_STEERING, 0),
    COLUMN(target_velocity_y, target_velocity[1], float, COLUMN_STEERING, 0),
    COLUMN(target_velocity_z, target_velocity[2], float, COLUMN_STEERING, 3),
    COLUMN(max_acceleration, max_acceleration, float, COLUMN_STEERING, 0),
    COLUMN(gravity_scale, gravity_scale, float, COLUMN_GRAVITY_SCALE, 0),
    COLUMN(rank, rank, uint32_t, COLUMN_RANK, 0),
    COLUMN(flags, flags, uint32_t, COLUMN_RANK, 0),
    COLUMN(inertia, inertia, float, COLUMN_MASS, 2),
    COLUMN(angular_damping, angular_damping, float, COLUMN_MASS, 0),
    COLUMN(grip, grip, float, COLUMN_GRAVITY_SCALE, 0),
};
const size_t body_column_count = COUNT_OF(body_columns);

bool column_is_in(const column *entry, uint32_t dimensions, uint32_t sets) {
    return (entry->set & sets) && (!entry->only_dimensions || entry->only_dimensions == dimensions);
}

bool column_holds_floats(const column *entry) {
    return !(entry->set &
             (COLUMN_SHAPE | COLUMN_LAYER | COLUMN_OWNER | COLUMN_MOTION | COLUMN_RANK));
}

void column_point(const column *entry, swath_bodies *columns, const void *values) {
    memcpy((char *)columns + entry->in_columns, &values, sizeof values);
}

body body_default(void) {
    return (body){.rotation = {0, 0, 0, 1}, .mass = 1, .gravity_scale = 1, .grip = 1};
}

body body_completed(body partial) {
    float *q = partial.rotation;
    if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0) q[3] = 1;
    if (partial.mass == 0) partial.mass = 1;
    return partial;
}

void body_copy(body *to, const body *from, uint32_t dimensions, uint32_t sets) {
    for (const column *c = body_columns; c < body_columns + body_column_count; c++)
        if (column_is_in(c, dimensions, sets))
            memcpy((char *)to + c->in_body, (const char *)from + c->in_body, c->size);
}

swath_bodies body_view(const body *bodies, uint32_t dimensions, uint32_t sets) {
    swath_bodies view = {.struct_size = sizeof view, .stride = sizeof(body)};
    for (const column *c = body_columns; c < body_columns + body_column_count; c++)
        if (column_is_in(c, dimensions, sets))
            column_point(c, &view, (const char *)bodies + c->in_body);
    return view;
}

swath_bodies_out body_view_out(body *bodies, uint32_t dimensions) {
    swath_bodies_out view = {.struct_size = sizeof view, .stride = sizeof(body)};
    for (const column *c = body_columns; c < body_columns + body_column_count; c++) {
        char *values = (char *)bodies + c->in_body;
        if (column_is_in(c, dimensions, COLUMN_WHOLE))
            memcpy((char *)&view + c->in_out, &values, sizeof values);
    }
    return view;
}

swath_bodies body_pack(const body *bodies, size_t count, uint32_t dimensions, uint32_t sets) {
    swath_bodies packed = {.struct_size = sizeof packed};
    for (const column *c = body_columns; count && c < body_columns + body_column_count; c++) {
        if (!column_is_in(c, dimensions, sets)) continue;
        char *values = zeroed(count, c->size);
        for (size_t i = 0; i < count; i++)
            memcpy(values + i * c->size, (const char *)&bodies[i] + c->in_body, c->size);
        column_point(c, &packed, values);
    }
    return packed;
}

void body_free_packed(const swath_bodies *columns) {
    for (const column *c = body_columns; c < body_columns + body_column_count; c++) {
        void *values;
        memcpy(&values, (const char *)columns + c->in_columns, sizeof values);
        free(values);
    }
}
