#include "rigid.h"

#include <math.h>

double pace_step(stage s, void **state) {
    static const float swings[] = {0.3F, -1, 1, 0.6F, -0.2F, -0.9F, 0.2F};
    pace *own = *state;
    const float dt = (1 + own->jitter * swings[own->steps++ % COUNT_OF(swings)]) / own->rate;
    assert_ok(swath_step(s.world, dt));
    return dt;
}

double pace_run(stage s, void **state, double seconds) {
    double time = 0;
    while (time < seconds - 1e-4) time += pace_step(s, state);
    return time;
}

stage rigid_open(void **state, float friction) {
    const stage s = stage_open(state);
    stage_set_gravity(s, 0, -10 * pace_of(state)->metre);
    SET_RULE(s, 0, 0, .friction = friction);
    return s;
}

swath_id rigid_ground(stage s, float half_length, double angle) {
    const float depth = half_length / 16;
    return stage_wall(s, stage_box(s, half_length, depth, half_length), depth * (float)sin(angle),
                      -depth * (float)cos(angle), (float)angle);
}

rigid_state rigid_get(stage s, swath_id root) {
    float x = 0, y = 0, spin = 0, mass = 0, inertia = 0;
    const body own = stage_get(s, root);
    assert_ok(swath_get_bodies(s.world, 1, &root,
                               SWATH_ARGS(swath_bodies_out, .angular_velocity = &spin)));
    assert_ok(swath_get_masses(s.world, 1, &root,
                               SWATH_ARGS(swath_masses_out, .mass = &mass, .centre_x = &x,
                                          .centre_y = &y, .inertia = &inertia)));
    return (rigid_state){x, y, own.velocity[0], own.velocity[1], own.angle, spin, mass, inertia};
}

momenta rigid_momenta(stage s, const swath_id *roots, size_t count) {
    momenta sum = {0};
    for (size_t i = 0; i < count; i++) {
        const rigid_state r = rigid_get(s, roots[i]);
        sum.x += r.mass * r.vx;
        sum.y += r.mass * r.vy;
        sum.angular += r.inertia * r.spin + r.mass * (r.x * r.vy - r.y * r.vx);
        sum.energy += (r.mass * (r.vx * r.vx + r.vy * r.vy) + r.inertia * r.spin * r.spin) / 2;
    }
    return sum;
}

swath_joint join(stage s, const swath_joints *columns) {
    swath_joint id = 0;
    assert_ok(swath_add_joints(s.world, 1, columns, &id));
    return id;
}

joint_reading read_joint(stage s, swath_joint id) {
    joint_reading r = {0};
    assert_ok(
        swath_get_joints(s.world, 1, &id,
                         SWATH_ARGS(swath_joints_out, .force_x = &r.force_x, .force_y = &r.force_y,
                                    .torque = &r.torque, .coordinate = &r.coordinate)));
    return r;
}
