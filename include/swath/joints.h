/* Joints between 2D bodies. */
#ifndef SWATH_JOINTS_H
#define SWATH_JOINTS_H

#include "bodies.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t swath_joint; /**< Never zero, never reused. */

/** Each kind has one coordinate, on which its limits, motor and spring act. */
enum {
    SWATH_PIN = 0,      /**< The anchors stay together. It is b's angle less a's. */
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
    const float *anchor_a_x, *anchor_a_y, *anchor_b_x,
        *anchor_b_y; /**< In each body's own frame. */
    /** The range of the coordinate. Default: free, from -SWATH_MAX_VALUE to SWATH_MAX_VALUE. But a
     * distance with no spring and no motor keeps the length that it has when added. */
    const float *lower, *upper;
    const float *axis_x,
        *axis_y; /**< Of a slider, in a's frame; normalised on entry. Default: +x. */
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

#ifdef __cplusplus
}
#endif

#endif
