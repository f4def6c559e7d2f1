/* How bodies move, and how they answer contacts. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

static void gravity_and_damping_act_on_dynamic_bodies_alone(void **state) {
    const stage s = stage_open(state);
    const float damping = 3;
    swath_id ids[3];
    for (uint32_t motion = 0; motion < 3; motion++) {
        ids[motion] =
            ADD(s, .position = {0, 100 * (float)motion}, .velocity = {6}, .motion = motion);
        assert_ok(swath_set_bodies(s.world, 1, &ids[motion],
                                   SWATH_ARGS(swath_bodies, .damping = &damping)));
    }
    stage_set_gravity(s, 0, -10);
    double velocity[2] = {6, 0}, position[2] = {0, 0};
    for (int step = 0; step < 60; step++) {
        velocity[1] -= 10 * TICK;
        for (int axis = 0; axis < 2; axis++) {
            velocity[axis] /= 1 + damping * TICK;
            position[axis] += velocity[axis] * TICK;
        }
    }
    stage_run(s, 60);
    for (int axis = 0; axis < 2; axis++) {
        assert_near(stage_get(s, ids[SWATH_DYNAMIC]).velocity[axis], velocity[axis], 1e-4);
        assert_near(stage_get(s, ids[SWATH_DYNAMIC]).position[axis], position[axis], 1e-4);
    }
    assert_near(stage_get(s, ids[SWATH_KINEMATIC]).position[0], 6, 1e-4);
    assert_near(stage_get(s, ids[SWATH_KINEMATIC]).position[1], 100, 0);
    assert_near(stage_get(s, ids[SWATH_STATIC]).position[0], 0, 0);
    stage_close(s);
}

static void a_spinning_bar_turns_into_contact(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .actions = SWATH_REPORT);
    const swath_id bar = ADD(s, .shape = stage_box(s, 2, 0.1F, 0.1F));
    ADD(s, .position = {1.5F * cosf(1), 1.5F * sinf(1)}, .radius = 0.1F);
    const float spin = 1;
    assert_ok(swath_set_bodies(s.world, 1, &bar,
                               s.dimensions == 2
                                   ? SWATH_ARGS(swath_bodies, .angular_velocity = &spin)
                                   : SWATH_ARGS(swath_bodies, .angular_velocity_z = &spin)));
    stage_run(s, 30);
    assert_int_equal(swath_get_contacts(s.world)->count, 0);
    stage_run(s, 30);
    assert_int_equal(swath_get_contacts(s.world)->count, 1);
    const body turned = stage_get(s, bar);
    assert_near(s.dimensions == 2 ? turned.angle
                                  : 2 * atan2f(turned.rotation[2], turned.rotation[3]),
                1, 1e-4);
    stage_close(s);
}

static void momentum_is_kept_and_energy_is_not_made(void **state) {
    enum { COUNT = 300 };
    for (int bounce = 0; bounce <= 2; bounce++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, 0, .restitution = 0.45F * (float)bounce);
        const swath_shape box = stage_box(s, 0.4F, 0.3F, 0.3F);
        generator random = {5};
        swath_id ids[COUNT];
        double momentum[3] = {0}, energy = 0;
        for (int i = 0; i < COUNT; i++) {
            body added = {.shape = i % 3 ? 0 : box, .radius = i % 3 ? 0.5F : 0};
            added.mass = (float)random_between(&random, 0.2, 5);
            for (uint32_t axis = 0; axis < s.dimensions; axis++) {
                added.position[axis] =
                    (float)random_between(&random, -1, 1) * (s.dimensions == 2 ? 14.0F : 6.0F);
                added.velocity[axis] = (float)random_between(&random, -2, 3) - added.position[axis];
                momentum[axis] += (double)added.mass * added.velocity[axis];
            }
            energy += added.mass * pow(length_of(added.velocity), 2);
            ids[i] = stage_add(s, added);
        }
        stage_run(s, 120);
        for (int i = 0; i < COUNT; i++) {
            const body now = stage_get(s, ids[i]);
            for (int axis = 0; axis < 3; axis++)
                momentum[axis] -= (double)now.mass * now.velocity[axis];
            energy -= now.mass * pow(length_of(now.velocity), 2);
        }
        for (int axis = 0; axis < 3; axis++) assert_near(momentum[axis], 0, 0.02);
        assert_true(energy > 0);
        stage_close(s);
    }
}

static void check_bounce(void **state, float speed, float restitution, uint32_t motion) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | (speed > 20 ? SWATH_SWEPT : 0),
             .restitution = restitution);
    const swath_id a = ADD(s, .position = {-1 - 2.3F * speed * TICK}, .radius = 0.5F,
                           .velocity = {speed}, .mass = 2);
    const swath_id b = ADD(s, .radius = 0.5F, .motion = motion, .mass = 6);
    stage_run(s, 10);
    const double share = motion == SWATH_DYNAMIC ? 0.75 : 1, change = speed * (1.0 + restitution);
    assert_near(stage_get(s, a).velocity[0], speed - change * share, 1e-3 * speed);
    assert_near(stage_get(s, b).velocity[0], change * (1 - share), 1e-3 * speed);
    stage_close(s);
}

static void bounces_are_as_restitution_says(void **state) {
    static const float speeds[] = {0.05F, 1, 15, 25, 400, 1e5F};
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        for (int quarters = 0; quarters <= 4; quarters++)
            for (uint32_t motion = 0; motion < 3; motion++)
                check_bounce(state, speeds[i], (float)quarters / 4, motion);
}

static void a_dropped_ball_rises_as_restitution_says_and_comes_to_rest(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .restitution = 0.7F);
    stage_set_gravity(s, 0, -10);
    stage_wall(s, stage_box(s, 5, 1, 5), 0, -1, 0);
    const swath_id ball = ADD(s, .position = {0, 10.5F}, .radius = 0.5F);
    stage_run(s, 100);
    float top = 0;
    for (int step = 0; step < 800; step++) {
        stage_run(s, 1);
        top = fmaxf(top, stage_get(s, ball).position[1] - 0.5F);
    }
    assert_near(top, 4.9, 0.25);
    assert_near(stage_get(s, ball).velocity[1], 0, 1e-4);
    assert_near(stage_get(s, ball).position[1], 0.48, 0.021);
    stage_close(s);
}

static void a_body_that_is_pressed_on_still_bounces_when_struck(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .restitution = 1);
    const swath_id a = ADD(s, .position = {-0.99F}, .radius = 0.5F);
    const swath_id b = ADD(s, .radius = 0.5F, .motion = SWATH_STATIC);
    stage_set_gravity(s, 1, 0);
    stage_run(s, 10);
    stage_set_velocity(s, a, 5, 0);
    stage_run(s, 1);
    assert_near(stage_get(s, a).velocity[0], -5, 0.05);
    assert_near(stage_get(s, b).position[0], 0, 0);
    stage_close(s);
}

static void overlap_is_shared_out_by_mass(void **state) {
    static const float masses[] = {1, 3, 1000, SWATH_MAX_MASS};
    for (size_t i = 0; i < COUNT_OF(masses); i++) {
        const stage s = stage_open(state);
        const swath_id light = ADD(s, .position = {0.5F}, .radius = 0.5F);
        const swath_id heavy = ADD(s, .radius = 0.5F, .mass = masses[i]);
        stage_run(s, 60);
        const body a = stage_get(s, light), b = stage_get(s, heavy);
        assert_near(distance_between(&a, &b), 0.985, 0.015);
        assert_near(a.position[0] - 0.5 + (double)b.position[0] * masses[i], 0, 1e-3);
        assert_near(length_of(a.velocity), 0, 0);
        stage_close(s);
    }
}

static void a_kinematic_body_pushes_and_is_not_pushed(void **state) {
    const stage s = stage_open(state);
    /* A blow needs this many to pass down the row at once. */
    assert_ok(swath_set_physics(s.world, SWATH_ARGS(swath_physics, .iterations = 100)));
    const swath_id plough =
        ADD(s, .shape = stage_box(s, 0.5F, 2, 2), .velocity = {3}, .motion = SWATH_KINEMATIC);
    swath_id last = 0;
    for (int i = 0; i < 5; i++)
        last = ADD(s, .position = {2 + (float)i}, .radius = 0.5F, .mass = 9);
    stage_run(s, 120);
    assert_near(stage_get(s, plough).position[0], 6, 1e-4);
    assert_near(stage_get(s, last).velocity[0], 3, 0.01);
    assert_near(stage_get(s, last).position[0], 11, 0.2);
    stage_close(s);
}

/* How far two balls that walk into each other end up sunk. */
static double squash(void **state, float softness, uint32_t second_owner) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .same_owner = SWATH_SEPARATE, .same_owner_softness = softness);
    const swath_id left = ADD(s, .position = {-0.5F}, .radius = 0.5F, .owner = 1);
    const swath_id right = ADD(s, .position = {0.5F}, .radius = 0.5F, .owner = second_owner);
    for (int step = 0; step < 200; step++) {
        stage_set_velocity(s, left, 0.25F, 0);
        stage_set_velocity(s, right, -0.25F, 0);
        stage_run(s, 1);
    }
    const double depth = 1 - (stage_get(s, right).position[0] - stage_get(s, left).position[0]);
    stage_close(s);
    return depth;
}

static void cells_of_one_owner_squash_and_enemies_do_not(void **state) {
    assert_near(squash(state, 0.9F, 2), 0.01, 0.015);
    assert_near(squash(state, 0, 1), 0.01, 0.015);
    assert_near(squash(state, 0.5F, 1), 0.06, 0.02);
    assert_near(squash(state, 0.9F, 1), 0.4, 0.1);
    assert_near(squash(state, 1, 1), 200 * 0.5 * TICK, 1e-3);
}

static void a_stack_rests_and_each_contact_bears_the_weight_above(void **state) {
    enum { HEIGHT = 10 };
    for (int kind = 0; kind < 4; kind++) {
        const stage s = stage_open(state);
        const bool boxes = kind & 1;
        SET_RULE(s, 0, 0, .restitution = kind & 2 ? 0.5F : 0);
        stage_set_gravity(s, 0, -10);
        stage_wall(s, stage_box(s, 5, 1, 5), 0, -1, 0);
        const swath_shape shape = boxes ? stage_box(s, 0.5F, 0.5F, 0.5F) : 0;
        swath_id top = 0;
        for (int i = 0; i < HEIGHT; i++)
            top = ADD(s, .position = {0, 0.5F + (float)i}, .shape = shape,
                      .radius = boxes ? 0 : 0.5F, .mass = 2);
        stage_run(s, 400);
        assert_near(length_of(stage_get(s, top).velocity), 0, 1e-3);
        assert_near(stage_get(s, top).position[1], HEIGHT - 0.5, 0.05);
        const swath_contacts *found = swath_get_contacts(s.world);
        assert_int_equal(found->count, HEIGHT);
        for (size_t i = 0; i < found->count; i++)
            assert_near(found->impulse[i], (HEIGHT - found->a[i]) * 2.0 * 10 * TICK, 0.01);
        stage_close(s);
    }
}

static void impulses_are_momentum_and_only_where_rules_separate(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .restitution = 0.5F);
    SET_RULE(s, 0, 1, .actions = SWATH_REPORT);
    ADD(s, .radius = 0.5F, .velocity = {4}, .mass = 2);
    const swath_id struck = ADD(s, .position = {1}, .radius = 0.5F, .mass = 6);
    ADD(s, .position = {-0.5F}, .radius = 0.5F, .layer = 1, .velocity = {9});
    stage_run(s, 1);
    const swath_contacts *found = swath_get_contacts(s.world);
    assert_int_equal(found->count, 2);
    assert_near(found->impulse[0], 9, 1e-5);
    assert_near(found->impulse[1], 0, 0);
    assert_near(stage_get(s, struck).velocity[0], 1.5, 1e-6);
    assert_ok(swath_detect(s.world));
    assert_null(swath_get_contacts(s.world)->impulse);
    stage_close(s);
}

static void a_resting_body_whose_mass_changes_stays_at_rest(void **state) {
    const stage s = stage_open(state);
    stage_set_gravity(s, 0, -10);
    stage_wall(s, stage_box(s, 5, 1, 5), 0, -1, 0);
    const swath_id ids[] = {ADD(s, .position = {0, 0.49F}, .radius = 0.5F, .mass = 1e12F),
                            ADD(s, .position = {0, 1.48F}, .radius = 0.5F, .mass = 1e12F)};
    stage_run(s, 30);
    const float masses[] = {1e-12F, 1e-12F};
    assert_ok(swath_set_bodies(s.world, 2, ids, SWATH_ARGS(swath_bodies, .mass = masses)));
    stage_run(s, 1);
    assert_near(stage_get(s, ids[1]).velocity[1], 0, 0.01);
    stage_close(s);
}

static void check_spawn(void **state, bool boxes, float scale) {
    enum { COUNT = 200 };
    const stage s = stage_open(state);
    const swath_shape shape = boxes ? stage_box(s, scale / 2, scale / 2, scale / 2) : 0;
    swath_id ids[COUNT];
    body before[COUNT];
    for (int i = 0; i < COUNT; i++) {
        ids[i] =
            ADD(s, .position = {3 * scale, scale}, .shape = shape, .radius = boxes ? 0 : scale / 2);
        before[i] = stage_get(s, ids[i]);
    }
    const body spot = before[0];
    for (int step = 0; step < 240; step++) {
        stage_run(s, 1);
        for (int i = 0; i < COUNT; i++) {
            const body now = stage_get(s, ids[i]);
            assert_near(length_of(now.velocity), 0, 0);
            assert_near(distance_between(&now, &before[i]) / scale, 0, 1.5);
            assert_near(distance_between(&now, &spot) / scale, 0, 15);
            before[i] = now;
        }
    }
    const swath_contacts *found = swath_get_contacts(s.world);
    for (size_t i = 0; i < found->count; i++) assert_near(found->depth[i] / scale, 0, 0.05);
    stage_close(s);
}

static void balls_on_one_spot_spread_out_calmly(void **state) {
    check_spawn(state, false, 1);
    check_spawn(state, false, 32);
}

static void boxes_on_one_spot_spread_out_calmly(void **state) {
    check_spawn(state, true, 0.01F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(gravity_and_damping_act_on_dynamic_bodies_alone),
        IN_2D_AND_3D(a_spinning_bar_turns_into_contact),
        IN_2D_AND_3D(momentum_is_kept_and_energy_is_not_made),
        IN_2D_AND_3D(bounces_are_as_restitution_says),
        IN_2D_AND_3D(a_dropped_ball_rises_as_restitution_says_and_comes_to_rest),
        IN_2D_AND_3D(a_body_that_is_pressed_on_still_bounces_when_struck),
        IN_2D_AND_3D(overlap_is_shared_out_by_mass),
        IN_2D_AND_3D(a_kinematic_body_pushes_and_is_not_pushed),
        IN_2D_AND_3D(cells_of_one_owner_squash_and_enemies_do_not),
        IN_2D_AND_3D(a_stack_rests_and_each_contact_bears_the_weight_above),
        IN_2D_AND_3D(impulses_are_momentum_and_only_where_rules_separate),
        IN_2D_AND_3D(a_resting_body_whose_mass_changes_stays_at_rest),
        IN_2D_AND_3D(balls_on_one_spot_spread_out_calmly),
        IN_2D_AND_3D(boxes_on_one_spot_spread_out_calmly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
