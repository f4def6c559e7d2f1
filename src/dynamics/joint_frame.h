/* Where a joint is in the world, from the present poses of its two bodies. */
#ifndef DYNAMICS_JOINT_FRAME_H
#define DYNAMICS_JOINT_FRAME_H

#include "../collide/scene.h"
#include "../geometry/point2.h"
#include "../geometry/rotation.h"

/* Vectors are along the world's axes. */
typedef struct joint_frame {
    point2 arm[2];    /* From each body's position to its anchor. */
    point2 anchor[2]; /* The position and the arm together. */
    point2 apart;     /* From a's anchor to b's. */
    point2 axis;      /* A slider's. */
    double angle;     /* b's less a's, with whatever whole turns the two have. */
} joint_frame;

static inline joint_frame joint_frame_of(const scene *bodies, const joint *of) {
    joint_frame frame;
    point2 rotation[2];
    double angle[2];
    for (int side = 0; side < 2; side++) {
        const uint32_t ref = scene_ref(bodies, of->body[side]);
        rotation[side] = (point2){scene_float(bodies, ref, COLUMN_ROTATION),
                                  scene_float(bodies, ref, COLUMN_ROTATION + 1)};
        angle[side] = scene_float(bodies, ref, COLUMN_ANGLE);
        const point2 arm =
            point2_turn((point2){of->anchor[side][0], of->anchor[side][1]}, rotation[side]);
        frame.arm[side] = arm;
        frame.anchor[side] = (point2){scene_float(bodies, ref, COLUMN_POSITION) + arm.x,
                                      scene_float(bodies, ref, COLUMN_POSITION + 1) + arm.y};
    }
    frame.apart = point2_sub(frame.anchor[1], frame.anchor[0]);
    frame.axis = point2_turn((point2){of->axis[0], of->axis[1]}, rotation[0]);
    frame.angle = angle[1] - angle[0];
    return frame;
}

/* Adds the whole turns that bring an angle nearest to `wanted`, since bodies lose theirs. */
static inline double angle_nearest_to(double angle, double wanted) {
    return angle - FULL_TURN * floor((angle - wanted) / FULL_TURN + 0.5);
}

/* What the joint's limits, motor and spring act on. */
static inline double joint_coordinate(const joint *of, const joint_frame *frame) {
    const double lower = of->lower, upper = of->upper;
    switch (of->kind) {
    case SWATH_DISTANCE: return point2_length(frame->apart);
    case SWATH_SLIDER: return point2_dot(frame->apart, frame->axis);
    case SWATH_WELD: return angle_nearest_to(frame->angle, of->angle);
    default:
        return upper - lower < FULL_TURN ? angle_nearest_to(frame->angle, (lower + upper) / 2)
                                         : frame->angle;
    }
}

#endif
