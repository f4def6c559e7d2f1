/* Joints between 2D bodies. */
#ifndef SWATH_JOINTS_H
#define SWATH_JOINTS_H

#include "bodies.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Names one joint for good: once it is removed or broken, its id is SWATH_STALE_ID. Never zero. */
typedef uint64_t swath_joint;

/** Each kind has one coordinate, on which its limits, motor and spring act. */
enum {
    /** The anchors stay together. It is b's angle less a's; if the range is under a full turn, with
     * the whole turns that bring it nearest to the middle of that. */
    SWATH_PIN = 0,
    SWATH_DISTANCE = 1, /**< It is the length from anchor to anchor. */
    /** b's anchor stays on the line through a's along the axis, and the two turn together. It is
     * the travel from a's anchor to b's. */
    SWATH_SLIDER = 2,
    SWATH_WELD = 3 /**< A pin that keeps its `angle`, or with a spring bends about that. */
};

enum { SWATH_JOINED_MEET = 1 << 0 /**< The two bodies meet as if they were not joined. */ };

/** Columns of joints. A NULL column keeps its value, or its default in a new joint, which is zero
 * unless stated. Every value must be finite. */
typedef struct swath_joints {
    size_t struct_size;
    size_t stride;
    const uint32_t *kind;
    const swath_id *a, *b;
    /** In each body's own frame, from its position. Its scale does not move them. */
    const float *anchor_a_x, *anchor_a_y, *anchor_b_x, *anchor_b_y;
    /** The range of the coordinate. Default: free, from -SWATH_MAX_VALUE to SWATH_MAX_VALUE.
     * A distance's is not negative and starts from zero, so `upper` alone makes a rope; with
     * neither, no spring and no motor, it keeps the length that it has when added. */
    const float *lower, *upper;
    /** Of a slider, in a's frame. Not zero; normalised on entry. Default, with neither: +x. */
    const float *axis_x, *axis_y;
    /** b's angle less a's, which a slider or a weld keeps. Default: as it is when added. */
    const float *angle;
    /** A motor drives the coordinate at this speed, with at most this force or torque. Zero: none.
     */
    const float *motor_speed, *max_motor_force;
    /** A spring, in swings a second and as a share of critical damping. Frequency zero: none. */
    const float *spring_frequency, *spring_damping;
    const float *spring_rest; /**< Default: the coordinate as it is when added. */
    /** A step removes a joint that bore more than either. Zero: it never does. */
    const float *breaking_force, *breaking_torque;
    const uint32_t *flags; /**< Zero, or SWATH_JOINED_MEET. */
} swath_joints;

/** Where swath_get_joints writes. Its first members mean what those of swath_joints do. */
typedef struct swath_joints_out {
    size_t struct_size;
    size_t stride;
    uint32_t *kind;
    swath_id *a, *b;
    float *anchor_a_x, *anchor_a_y, *anchor_b_x, *anchor_b_y;
    float *lower, *upper;
    float *axis_x, *axis_y;
    float *angle;
    float *motor_speed, *max_motor_force;
    float *spring_frequency, *spring_damping;
    float *spring_rest;
    float *breaking_force, *breaking_torque;
    uint32_t *flags;
    /** What the joint put on b in the last step. The torque is about b's anchor. */
    float *force_x, *force_y, *torque;
    float *coordinate; /**< As the bodies are now. */
} swath_joints_out;

/** Adds `count` joints, and writes their ids in the same order. `ids` is always packed, and here it
 * may be NULL. `a` and `b` are needed: two bodies of any motion, but not of one whole. The two then
 * have no contact, impact or event with each other, unless all their joints have SWATH_JOINED_MEET.
 * A joint on a whole's root keeps its parts from meeting the other body too.
 * Removing a body removes its joints.
 *
 * No force, torque, frequency, damping or length may be negative, nor `lower` above `upper`.
 * In a 3D world, this call and the next three are SWATH_UNSUPPORTED. */
SWATH_API swath_status swath_add_joints(swath_world *world, size_t count,
                                        const swath_joints *joints, swath_joint *ids);

/** Writes the columns that are not NULL. `kind`, `a` and `b` may only be given as they are. If an
 * id is listed more than once, its last entry wins. */
SWATH_API swath_status swath_set_joints(swath_world *world, size_t count, const swath_joint *ids,
                                        const swath_joints *joints);

/** Fills the columns of `out` that are not NULL. */
SWATH_API swath_status swath_get_joints(const swath_world *world, size_t count,
                                        const swath_joint *ids, const swath_joints_out *out);

/** An id may be listed more than once. One that is gone is SWATH_STALE_ID, and then none is
 * removed. */
SWATH_API swath_status swath_remove_joints(swath_world *world, size_t count,
                                           const swath_joint *ids);

typedef struct swath_broken_joints {
    size_t count;
    const swath_joint *ids; /**< Stale by now. */
    const uint32_t *a, *b;  /**< The indices of their bodies. */
} swath_broken_joints;

/** The joints that broke in the last frame; none after swath_detect or swath_restore. The world
 * owns the list, which lasts as contacts do. NULL for a NULL world. */
SWATH_API const swath_broken_joints *swath_get_broken_joints(const swath_world *world);

#ifdef __cplusplus
}
#endif

#endif
