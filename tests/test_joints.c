/* Joints in motion, against closed forms. */
#include "support/rigid.h"

#include <math.h>

static swath_id add_post(stage s) {
    return ADD(s, .motion = SWATH_STATIC);
}

/* The mean time between upward crossings of a joint's coordinate through `middle`. */
static double period_of(stage s, void **state, swath_joint id, double middle, int swings) {
    double time = 0, first = 0, last = read_joint(s, id).coordinate - middle;
    for (int seen = 0; time < 60;) {
        const double dt = pace_step(s, state), now = read_joint(s, id).coordinate - middle;
        time += dt;
        if (last < 0 && now >= 0) {
            const double crossing = time - dt * now / (now - last);
            if (seen == 0) first = crossing;
            if (seen++ == swings) return (crossing - first) / swings;
        }
        last = now;
    }
    return NAN;
}

/* A bar two metres long from the origin, at this angle from hanging. */
static swath_id add_bar(stage s, float m, float angle) {
    return TURNING(s, .shape = stage_box(s, m / 10, m, 0), .angle = angle, .mass = 2,
                   .position = {m * sinf(angle), -m * cosf(angle)});
}

static void a_pendulum_has_its_period(void **state) {
    const float m = pace_of(state)->metre;
    const stage s = rigid_open(state, 0);
    const swath_id post = add_post(s), bar = add_bar(s, m, 0.1F);
    const swath_joint pin = JOIN(s, post, bar, .anchor_b_y = F(m));
    assert_near(period_of(s, state, pin, 0, 3),
                2 * PI * sqrt((1 + 1.01 / 3) / 10) * (1 + 0.01 / 16), 0.005);
    stage_close(s);
}

static void a_wide_swing_keeps_its_energy(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t kind = SWATH_PIN; kind <= SWATH_DISTANCE; kind++) {
        const stage s = rigid_open(state, 0);
        const swath_id post = add_post(s),
                       bob = kind == SWATH_PIN
                                 ? add_bar(s, m, (float)PI / 2)
                                 : ADD(s, .radius = m / 10, .mass = 2, .position = {m});
        JOIN(s, post, bob, .kind = &kind, .anchor_b_y = F(kind == SWATH_PIN ? m : 0));
        double highest = -1;
        for (double time = 0; time < 3;) {
            time += pace_step(s, state);
            const rigid_state now = rigid_get(s, bob);
            assert_near(hypot(now.x, now.y) / m, 1, 0.01);
            if (time > 1.8) highest = fmax(highest, now.y / m);
        }
        /* After a swing there and back, as a share of its fall. */
        assert_near(highest, 0, 0.1 * 60 / fmin(pace_of(state)->rate, 60));
        stage_close(s);
    }
}

/* A weightless disc on a joint whose coordinate starts at 2. */
typedef struct rig {
    stage s;
    swath_id disc;
    swath_joint id;
    double unit, inertia; /* Of the coordinate. */
} rig;

static rig open_rig(void **state, uint32_t kind) {
    const float m = pace_of(state)->metre;
    const bool hinges = kind == SWATH_PIN || kind == SWATH_WELD;
    const stage s = stage_open(state);
    const swath_id post = add_post(s),
                   disc = TURNING(s, .radius = m, .mass = 4, .angle = hinges ? 2 : 0,
                                  .position = {hinges ? 0 : 1.2F * m, hinges ? 0 : 1.6F * m});
    return (rig){s, disc, JOIN(s, post, disc, .kind = &kind, .axis_x = F(3), .axis_y = F(4)),
                 hinges ? 1 : m, hinges ? 2 * m * m : 4};
}

static double coordinate_of(const rig *r) {
    return read_joint(r->s, r->id).coordinate / r->unit;
}

static void motors_have_their_force_and_speed_and_limits_stop_them(void **state) {
    for (uint32_t kind = SWATH_PIN; kind <= SWATH_SLIDER; kind++)
        for (int sign = -1; sign <= 1; sign += 2) {
            const rig r = open_rig(state, kind);
            SET_JOINT(r.s, r.id, .lower = F(0.5 * r.unit), .upper = F(3.5 * r.unit),
                      .motor_speed = F(sign * r.unit),
                      .max_motor_force = F(2 * r.inertia * r.unit));
            double time = pace_run(r.s, state, 0.3);
            const rigid_state early = rigid_get(r.s, r.disc);
            assert_near(kind == SWATH_PIN ? early.spin : early.vy / 0.8 / r.unit, sign * 2 * time,
                        0.005);
            time += pace_run(r.s, state, 0.7);
            assert_near(coordinate_of(&r), 2 + sign * (time - 0.25), 0.01);
            pace_run(r.s, state, 2);
            assert_near(coordinate_of(&r), 2 + sign * 1.5, 0.005);
            stage_close(r.s);
        }
}

static rig open_spring(void **state, uint32_t kind, double damping) {
    const rig r = open_rig(state, kind);
    SET_JOINT(r.s, r.id, .lower = F(0), .upper = F(5 * r.unit), .spring_frequency = F(1),
              .spring_damping = F(damping), .spring_rest = F(1.5 * r.unit),
              .angle = kind == SWATH_WELD ? F(1.5) : NULL);
    return r;
}

static void springs_have_their_period_and_damping(void **state) {
    for (uint32_t kind = SWATH_PIN; kind <= SWATH_WELD; kind++) {
        rig r = open_spring(state, kind, 0);
        assert_near(period_of(r.s, state, r.id, 1.5 * r.unit, 3), 1, 0.005);
        stage_close(r.s);
        r = open_spring(state, kind, 0.3);
        const double decay = 0.3 * 2 * PI, swing = 2 * PI * sqrt(1 - 0.09);
        for (double time = 0; time < 2;) {
            time += pace_step(r.s, state);
            assert_near(coordinate_of(&r),
                        1.5 + 0.5 * exp(-decay * time) *
                                  (cos(swing * time) + decay / swing * sin(swing * time)),
                        0.015);
        }
        stage_close(r.s);
    }
}

static void a_rope_is_slack_until_it_is_taut(void **state) {
    const float m = pace_of(state)->metre;
    const stage s = rigid_open(state, 0);
    const swath_id post = add_post(s),
                   load = ADD(s, .radius = m / 4, .position = {0, -m}, .mass = 3);
    const swath_joint rope = JOIN(s, post, load, .kind = U(SWATH_DISTANCE), .upper = F(3 * m));
    const double time = pace_run(s, state, 0.5);
    assert_near(rigid_get(s, load).vy / m, -10 * time, 1e-3);
    assert_near(read_joint(s, rope).force_y / m, 0, 1e-3);
    pace_run(s, state, 1);
    assert_near(rigid_get(s, load).y / m, -3, 0.005);
    assert_near(read_joint(s, rope).force_y / m, 30, 0.1);
    stage_close(s);
}

/* A beam that sticks out, held by each motion of body, by a part, and in either order. */
static void welds_and_sliders_bear_force_and_torque(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t variant = 0; variant < 16; variant++) {
        const stage s = rigid_open(state, 0);
        const swath_id post = ADD(s, .motion = variant & 1 ? SWATH_KINEMATIC : SWATH_STATIC),
                       beam = TURNING(s, .shape = stage_box(s, m, m / 10, 0), .position = {m},
                                      .mass = 3),
                       held = variant & 8 ? ADD(s, .position = {m / 2}, .mass = 1e-6F) : beam;
        if (variant & 8) assert_ok(swath_attach(s.world, 1, &held, &beam));
        const uint32_t kind = variant & 2 ? SWATH_SLIDER : SWATH_WELD;
        const float anchor = variant & 8 ? -m / 2 : -m, sign = variant & 4 ? -1.0F : 1.0F;
        const swath_joint id = variant & 4
                                   ? JOIN(s, held, post, .kind = &kind, .anchor_a_x = &anchor)
                                   : JOIN(s, post, held, .kind = &kind, .anchor_b_x = &anchor);
        pace_run(s, state, 2);
        assert_near(rigid_get(s, beam).x / m, 1, 0.01);
        assert_near(rigid_get(s, beam).y / m, 0, 0.005);
        assert_near(read_joint(s, id).force_x / m, 0, 0.1);
        assert_near(read_joint(s, id).force_y / m, sign * 30, 0.1);
        assert_near(read_joint(s, id).torque / m / m, sign * 30, 0.2);
        stage_close(s);
    }
}

static void a_joint_breaks_past_its_force_or_torque(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t variant = 0; variant < 4; variant++) {
        const stage s = rigid_open(state, 0);
        const swath_id post = add_post(s), beam = TURNING(s, .shape = stage_box(s, m, m / 10, 0),
                                                          .position = {m}, .mass = 3);
        const double most = (variant & 1 ? 27.0 : 33.0) * m;
        const swath_joint id = JOIN(s, post, beam, .kind = U(SWATH_WELD), .anchor_b_x = F(-m),
                                    .breaking_force = F(variant & 2 ? 0 : most),
                                    .breaking_torque = F(variant & 2 ? most * m : 0));
        size_t count = 0;
        for (int step = 0; step < 200; step++) {
            pace_step(s, state);
            const swath_broken_joints *broken = swath_get_broken_joints(s.world);
            count += broken->count;
            if (broken->count)
                assert_true(broken->ids[0] == id && broken->a[0] == SWATH_INDEX(post) &&
                            broken->b[0] == SWATH_INDEX(beam));
        }
        assert_int_equal(count, variant & 1);
        assert_int_equal(stats_of(s.world).joints, 1 - count);
        assert_int_equal(rigid_get(s, beam).y < -m, count);
        stage_close(s);
    }
}

static void a_kinematic_body_carries_what_is_welded_to_it(void **state) {
    const float m = pace_of(state)->metre;
    const stage s = rigid_open(state, 0);
    const swath_id arm = ADD(s, .motion = SWATH_KINEMATIC, .velocity = {m}),
                   load = TURNING(s, .radius = m / 2, .position = {2 * m});
    SET_BODY(s, arm, .angular_velocity = F(1));
    JOIN(s, arm, load, .kind = U(SWATH_WELD), .anchor_a_x = F(2 * m));
    const double time = pace_run(s, state, 4);
    assert_near(rigid_get(s, load).x / m, time + 2 * cos(time), 0.01);
    assert_near(rigid_get(s, load).y / m, 2 * sin(time), 0.01);
    assert_near(rigid_get(s, load).angle, time, 0.01);
    stage_close(s);
}

static void a_body_that_does_not_turn_hangs_level(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t kind = SWATH_PIN; kind <= SWATH_WELD; kind++) {
        const stage s = rigid_open(state, 0);
        const swath_id post = add_post(s),
                       load = ADD(s, .radius = m / 2,
                                  .position = {m, kind == SWATH_DISTANCE ? -m : 0});
        const swath_joint id = JOIN(s, post, load, .kind = &kind, .anchor_b_x = F(-m));
        pace_run(s, state, 1);
        assert_near(rigid_get(s, load).angle, 0, 0);
        assert_near(rigid_get(s, load).x / m, 1, 0.002);
        assert_near(read_joint(s, id).force_y / m, 10, 0.05);
        stage_close(s);
    }
}

static void a_free_pair_keeps_its_momentum(void **state) {
    for (uint32_t kind = SWATH_PIN; kind <= SWATH_WELD; kind++) {
        const stage s = stage_open(state);
        const swath_shape bar = stage_box(s, 1, 0.2F, 0);
        const swath_id ids[] = {
            TURNING(s, .shape = bar, .position = {-1}, .velocity = {0, -1}),
            TURNING(s, .shape = bar, .position = {1}, .velocity = {1, 1}, .mass = 2)};
        JOIN(s, ids[0], ids[1], .kind = &kind, .anchor_a_x = F(kind == SWATH_DISTANCE ? 0.5 : 1),
             .anchor_b_x = F(-1));
        const momenta before = rigid_momenta(s, ids, 2);
        pace_run(s, state, 3);
        const momenta after = rigid_momenta(s, ids, 2);
        assert_near(after.x, before.x, 1e-3);
        assert_near(after.y, before.y, 1e-3);
        assert_near(after.angular / before.angular, 1, 0.03);
        assert_true(after.energy <= before.energy);
        stage_close(s);
    }
}

/* They hang from below its axle, so that its balance is stable. */
static void check_hub(void **state, int count, float mass) {
    const float m = pace_of(state)->metre, half = (float)count / 2;
    const stage s = rigid_open(state, 0);
    SET_RULE(s, 0, 0, .actions = SWATH_IGNORE);
    const swath_id post = add_post(s), hub = TURNING(s, .radius = m, .mass = mass);
    const swath_joint axle = JOIN(s, post, hub, .kind = NULL);
    swath_id loads[400];
    for (int k = 0; k < count; k++) {
        const float x = ((float)k + 0.5F - half) / half * m;
        loads[k] = ADD(s, .radius = m / 10, .position = {x, -2.5F * m});
        JOIN(s, hub, loads[k], .kind = U(SWATH_DISTANCE), .anchor_a_x = &x,
             .anchor_a_y = F(-m / 2));
    }
    pace_run(s, state, 3);
    for (int k = 0; k < count; k++) assert_near(rigid_get(s, loads[k]).y / m, -2.5, 0.02);
    /* A joint gives way by the square of the step, so uneven steps make the loads bob. */
    double impulse = 0, time = 0;
    while (time < 1) {
        const double dt = pace_run(s, state, 0.001);
        impulse += read_joint(s, axle).force_y * dt, time += dt;
    }
    assert_near(impulse / time / m / (count + (double)mass), 10, 0.03);
    stage_close(s);
}

static void a_hub_bears_many_joints(void **state) {
    check_hub(state, 12, 1);
    check_hub(state, 100, 20);
    check_hub(state, 400, 20);
}

/* The torque of its motors, less what spins the wheels up, drives it. */
static void a_cart_speeds_up_by_its_motors(void **state) {
    const float m = pace_of(state)->metre;
    const stage s = rigid_open(state, 1);
    rigid_ground(s, 40 * m, 0);
    const swath_id cart =
        TURNING(s, .shape = stage_box(s, 2 * m, m / 4, 0), .position = {0, m / 2}, .mass = 5);
    for (int side = -1; side <= 1; side += 2) {
        const swath_id wheel = TURNING(s, .radius = m / 2, .position = {(float)side * m, m / 2});
        JOIN(s, cart, wheel, .anchor_a_x = F((float)side * m), .motor_speed = F(-10),
             .max_motor_force = F(4 * m * m));
    }
    const double time = pace_run(s, state, 1.5);
    assert_near(rigid_get(s, cart).vx / m, 2 * time, 0.03);
    pace_run(s, state, 2);
    assert_near(rigid_get(s, cart).vx / m, 5, 0.03);
    assert_near(rigid_get(s, cart).y / m, 0.5, 0.01);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_EVERY_PACE(a_pendulum_has_its_period),
        AT_EVERY_PACE(a_wide_swing_keeps_its_energy),
        AT_EVERY_PACE(motors_have_their_force_and_speed_and_limits_stop_them),
        AT_EVERY_PACE(springs_have_their_period_and_damping),
        AT_EVERY_PACE(a_rope_is_slack_until_it_is_taut),
        AT_EVERY_PACE(welds_and_sliders_bear_force_and_torque),
        AT_EVERY_PACE(a_joint_breaks_past_its_force_or_torque),
        AT_EVERY_PACE(a_kinematic_body_carries_what_is_welded_to_it),
        AT_EVERY_PACE(a_body_that_does_not_turn_hangs_level),
        AT_EVERY_PACE(a_free_pair_keeps_its_momentum),
        AT_EVERY_PACE(a_hub_bears_many_joints),
        AT_EVERY_PACE(a_cart_speeds_up_by_its_motors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
