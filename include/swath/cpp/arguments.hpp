// The structs that the caller fills. Their members mean what those of the C structs do.
#ifndef SWATH_CPP_ARGUMENTS_HPP
#define SWATH_CPP_ARGUMENTS_HPP

#include "../swath.h"
#include "column.hpp"

namespace swath {

/** A C struct with its `struct_size` set, and the rest zero. */
template <class C> struct sized : C {
    sized() : C() {
        this->struct_size = sizeof(C);
    }
};

using options = sized<swath_options>;
using physics = sized<swath_physics>;
using rule = sized<swath_rule>;
using stats = sized<swath_stats>;
using touch = sized<swath_touch>;
using tune_options = sized<swath_tune_options>;

struct filter : sized<swath_filter> {
    column<const swath_id> skip;
};

// clang-format off
#define SWATH_BODY_COLUMNS(X) \
    X(x) X(y) X(z) X(angle) X(qx) X(qy) X(qz) X(qw) X(radius) X(shape) X(layer) X(owner) X(motion) \
    X(velocity_x) X(velocity_y) X(velocity_z) X(mass) X(damping) X(angular_velocity) \
    X(angular_velocity_x) X(angular_velocity_y) X(angular_velocity_z) X(user_data) \
    X(target_velocity_x) X(target_velocity_y) X(target_velocity_z) X(max_acceleration) \
    X(gravity_scale) X(rank) X(scale) X(flags) X(inertia) X(angular_damping) X(grip)
#define SWATH_JOINT_COLUMNS(X) \
    X(kind) X(a) X(b) X(anchor_a_x) X(anchor_a_y) X(anchor_b_x) X(anchor_b_y) X(lower) X(upper) \
    X(axis_x) X(axis_y) X(angle) X(motor_speed) X(max_motor_force) X(spring_frequency) \
    X(spring_damping) X(spring_rest) X(breaking_force) X(breaking_torque) X(flags)
#define SWATH_JOINT_OUT_COLUMNS(X) \
    SWATH_JOINT_COLUMNS(X) X(force_x) X(force_y) X(torque) X(coordinate)
#define SWATH_IMPULSE_COLUMNS(X) X(x) X(y) X(z) X(point_x) X(point_y) X(angular)
#define SWATH_MASS_COLUMNS(X) X(mass) X(centre_x) X(centre_y) X(inertia)
#define SWATH_BOX_COLUMNS(X) X(min_x) X(min_y) X(min_z) X(max_x) X(max_y) X(max_z)
// clang-format on

// Each member takes its type from the C struct, and a list that lacks one does not compile.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that are being declared.
#define SWATH_DECLARE(name) column<std::remove_pointer_t<decltype(c_type::name)>> name{};
#define SWATH_VISIT(name) visit(name, c.name, #name ": its length differs from the other arrays'");
#define SWATH_ADD_SIZE(name) +sizeof(void *)
#define SWATH_COLUMNS(type, LIST)                                                                  \
    struct type {                                                                                  \
        using c_type = swath_##type;                                                               \
        LIST(SWATH_DECLARE)                                                                        \
        template <class Visit> void for_each_column(c_type &c, Visit visit) const {                \
            LIST(SWATH_VISIT)                                                                      \
        }                                                                                          \
    };                                                                                             \
    static_assert(sizeof(swath_##type) == 2 * sizeof(size_t) LIST(SWATH_ADD_SIZE),                 \
                  #LIST " lacks a member of swath_" #type)
// NOLINTEND(bugprone-macro-parentheses)

SWATH_COLUMNS(bodies, SWATH_BODY_COLUMNS);
SWATH_COLUMNS(bodies_out, SWATH_BODY_COLUMNS);
SWATH_COLUMNS(joints, SWATH_JOINT_COLUMNS);
SWATH_COLUMNS(joints_out, SWATH_JOINT_OUT_COLUMNS);
SWATH_COLUMNS(impulses, SWATH_IMPULSE_COLUMNS);
SWATH_COLUMNS(masses_out, SWATH_MASS_COLUMNS);
SWATH_COLUMNS(boxes, SWATH_BOX_COLUMNS);

#undef SWATH_BODY_COLUMNS
#undef SWATH_JOINT_COLUMNS
#undef SWATH_JOINT_OUT_COLUMNS
#undef SWATH_IMPULSE_COLUMNS
#undef SWATH_MASS_COLUMNS
#undef SWATH_BOX_COLUMNS
#undef SWATH_DECLARE
#undef SWATH_VISIT
#undef SWATH_ADD_SIZE
#undef SWATH_COLUMNS

} // namespace swath

#endif
