/* Shapes and bodies. */
#ifndef SWATH_BODIES_H
#define SWATH_BODIES_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A convex outline that any number of bodies can share. Zero is the point at the origin.
 * A handle belongs to its world: in another it may name some other shape. */
typedef uint64_t swath_shape;

/** `vertices` holds `count` points of 2 or 3 floats each, relative to the body's position; there
 * must be at least one, and two make a segment.
 * In 2D they go round a convex polygon, either way. Repeated and collinear vertices are fine; a
 * concave or self-crossing ring is SWATH_INVALID_ARGUMENT. Up to 8 corners are the fast case.
 * In 3D the shape is their convex hull. */
SWATH_API swath_status swath_add_shape(swath_world *world, size_t count, const float *vertices,
                                       swath_shape *shape);

/** Owned by the world, until the next swath_add_concave that succeeds. */
typedef struct swath_pieces {
    size_t count;
    const swath_shape *shapes;
} swath_pieces;

/** 2D. Adds convex shapes that together cover exactly a polygon. Its first ring is the outside and
 * the others are holes, each wound either way; `vertices` holds the rings one after another, with 2
 * floats a vertex, and `ring_sizes` the number of vertices in each.
 * The pieces are ordinary shapes, each to be removed by itself. They do not overlap, and have 3 to
 * 8 corners, all of them vertices of the input. Repeated, closing and collinear vertices are fine,
 * and rings may touch at points.
 * SWATH_INVALID_ARGUMENT names a ring that has no area, that crosses or runs along itself or
 * another, or that is a hole outside the first ring or inside another hole. Failure adds no shape,
 * and leaves `*pieces` and the previous pieces as they were. */
SWATH_API swath_status swath_add_concave(swath_world *world, size_t ring_count,
                                         const size_t *ring_sizes, const float *vertices,
                                         const swath_pieces **pieces);

/** The handle is stale from now on; the outline lives until the last body that has it goes.
 * For such a body swath_get_bodies gives the stale handle. Removing shape zero does nothing. */
SWATH_API swath_status swath_remove_shape(swath_world *world, swath_shape shape);

/** Writes a shape's corners, as swath_add_shape takes them, and sets `*count` to their number. With
 * `vertices` NULL it only sets `*count`. `capacity` is in corners: SWATH_MAX_VERTICES is always
 * enough, and too few is SWATH_LIMIT_EXCEEDED. Points that added no corner are left out. In 2D the
 * rest run counter-clockwise, from any of them; in 3D they have no order. Shape zero has one
 * corner, at the origin. The stale handle of a removed shape works here for as long as a body has
 * it. */
SWATH_API swath_status swath_get_shape(const swath_world *world, swath_shape shape, size_t capacity,
                                       float *vertices, size_t *count);

/** Names one body for good: once it is removed, its id is SWATH_STALE_ID. Never zero.
 * An id belongs to its world: in another it may name some other body. */
typedef uint64_t swath_id;

/** A body's index: a small number, fixed for its life, by which results name it and by which the
 * caller can keep its own arrays. A new world hands out 0, 1, 2, ... A removed body's index is
 * free after two more frames, and free indices are used before new ones. */
#define SWATH_INDEX(id) ((uint32_t)(id))

enum {
    SWATH_DYNAMIC = 0,   /**< Moves by its velocity and is pushed. */
    SWATH_KINEMATIC = 1, /**< Moves by its velocity, pushes, and is never pushed. */
    /** No step moves or turns it: its velocities move only its surface, as a conveyor's. Two of
       them are never a pair. */
    SWATH_STATIC = 2
};

enum {
    /** A static or kinematic body that stops only what comes from its own +y side. */
    SWATH_ONE_WAY = 1 << 0,
    /** Contacts and joints turn a dynamic body, about its centre of mass, whose velocity its
     * columns give. SWATH_UNSUPPORTED in 3D. */
    SWATH_TURNS = 1 << 1,
    /** At rest a dynamic body sleeps, and costs next to nothing until it is touched, loses its
     * support, or is set to a new value. Pairs of sleepers are not listed, and their events stay
     * open. */
    SWATH_SLEEPS = 1 << 2
};

/** Columns of body properties. A NULL column keeps its value, or its default in a new body, which
 * is zero unless stated. Every value must be finite. A column that belongs to the other number of
 * dimensions is SWATH_INVALID_ARGUMENT. So is a `stride` smaller than a column's values. */
typedef struct swath_bodies {
    size_t struct_size;
    size_t stride; /**< Bytes from one body to the next in every column. Default: packed. */
    const float *x, *y, *z;
    const float *angle; /**< 2D: radians, counter-clockwise about the position. */
    /** 3D: a rotation quaternion, normalised on entry; all four or none. Default: no rotation. */
    const float *qx, *qy, *qz, *qw;
    const float *radius; /**< Not negative. */
    const swath_shape *shape;
    const uint32_t *layer;  /**< 0 to 31; see swath_set_rule. */
    const uint32_t *owner;  /**< Bodies with the same non-zero owner follow `same_owner`. */
    const uint32_t *motion; /**< SWATH_DYNAMIC, SWATH_KINEMATIC or SWATH_STATIC. */
    const float *velocity_x, *velocity_y, *velocity_z;
    const float *mass; /**< Positive. Default: 1. */
    /** Not negative. Each step divides a dynamic body's velocity by 1 + damping * dt. */
    const float *damping;
    /** Radians a second, in 3D about the world's axes; contacts change it only with SWATH_TURNS. A
     * body that it turns past 1024 radians has whole turns taken off its angle. */
    const float *angular_velocity; /**< 2D: counter-clockwise. */
    const float *angular_velocity_x, *angular_velocity_y, *angular_velocity_z; /**< 3D. */
    const uint64_t *user_data; /**< The caller's own; saved, and left out of the hash. */
    /** Steering: a dynamic body's velocity moves towards this one, by at most `max_acceleration` a
     * second. It acts as a force, so walls and crowds resist it, and knock-back wears off. */
    const float *target_velocity_x, *target_velocity_y, *target_velocity_z;
    const float *max_acceleration; /**< Not negative. Zero: no steering. */
    const float *gravity_scale;    /**< Default: 1. */
    /** A dynamic body pushes those of lower rank and is not pushed by them. Walls stop all. */
    const uint32_t *rank;
    /** Positive; multiplies the shape's vertices, not the radius. Default: 1. One that takes a
     * corner further than SWATH_MAX_VALUE from the position is SWATH_LIMIT_EXCEEDED. */
    const float *scale;
    const uint32_t *flags; /**< Any of SWATH_ONE_WAY, SWATH_TURNS and SWATH_SLEEPS. */
    /** 2D, about the centre of mass. Not negative. Zero: from the shape and the mass. */
    const float *inertia;
    const float *angular_damping; /**< As `damping`, for the angular velocity. */
    /** Not negative. Multiplies the rule's friction, so that ice needs no layer. Default: 1. */
    const float *grip;
} swath_bodies;

/** Where swath_get_bodies writes. Its members mean what those of swath_bodies do. */
typedef struct swath_bodies_out {
    size_t struct_size;
    size_t stride;
    float *x, *y, *z;
    float *angle;
    float *qx, *qy, *qz, *qw;
    float *radius;
    swath_shape *shape;
    uint32_t *layer, *owner, *motion;
    float *velocity_x, *velocity_y, *velocity_z;
    float *mass;
    float *damping;
    float *angular_velocity;
    float *angular_velocity_x, *angular_velocity_y, *angular_velocity_z;
    uint64_t *user_data;
    float *target_velocity_x, *target_velocity_y, *target_velocity_z;
    float *max_acceleration;
    float *gravity_scale;
    uint32_t *rank;
    float *scale;
    uint32_t *flags;
    float *inertia, *angular_damping, *grip;
} swath_bodies_out;

/** Adds `count` bodies, and writes their ids in the same order. `ids` is always packed, and here
 * it may be NULL. In this call and those below, a count of zero needs no arrays. */
SWATH_API swath_status swath_add_bodies(swath_world *world, size_t count,
                                        const swath_bodies *bodies, swath_id *ids);

/** Writes the columns that are not NULL. If an id is listed more than once, its last entry wins. */
SWATH_API swath_status swath_set_bodies(swath_world *world, size_t count, const swath_id *ids,
                                        const swath_bodies *bodies);

/** Fills the columns of `out` that are not NULL. */
SWATH_API swath_status swath_get_bodies(const swath_world *world, size_t count, const swath_id *ids,
                                        const swath_bodies_out *out);

/** Removes the bodies and their parts, which may be listed too. An id may be listed more than once:
 * two bullets often kill the same enemy. One that an earlier
 * call removed is SWATH_STALE_ID, and then none is removed. */
SWATH_API swath_status swath_remove_bodies(swath_world *world, size_t count, const swath_id *ids);

/** Makes each part follow its parent, keeping the pose that it now has relative to it. A zero
 * parent detaches, and the part goes on as it was moving. If a part is listed twice, its last entry
 * wins.
 *
 * A part keeps its id, layer, shape and events. Its mass adds to the whole, what pushes it pushes
 * the whole, and parts of one whole never meet each other. Poses are always in world coordinates:
 * setting a part's moves it on its parent, and setting the parent's carries its parts along.
 * A part's angular velocity turns it on its parent, as a sword. Its velocity and motion follow from
 * its parent's; the motion that it had, or is set to, returns when it is detached. The whole's
 * steering, gravity, damping and rank are those of the body at its top.
 *
 * A loop is SWATH_INVALID_ARGUMENT. */
SWATH_API swath_status swath_attach(swath_world *world, size_t count, const swath_id *parts,
                                    const swath_id *parents);

/** Writes each body's parent, or zero if it has none. */
SWATH_API swath_status swath_get_parents(const swath_world *world, size_t count,
                                         const swath_id *ids, swath_id *parents);

/** Writes 1 for each body that sleeps, and 0 for the others. A call that changes a sleeper wakes it
 * at once; one that changes a body that it touches does so in the next frame. */
SWATH_API swath_status swath_get_asleep(const swath_world *world, size_t count, const swath_id *ids,
                                        uint8_t *asleep);

/** Turns indices into ids; an index without a body gives zero. */
SWATH_API swath_status swath_get_ids(const swath_world *world, size_t count,
                                     const uint32_t *indices, swath_id *ids);

/** Every index handed out so far is below this. Zero for a NULL world. */
SWATH_API size_t swath_index_limit(const swath_world *world);

#ifdef __cplusplus
}
#endif

#endif
