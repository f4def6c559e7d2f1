/* Bodies that contacts turn: the laws of motion, walls, and the other features of a level. */
#include "support/random.h"
#include "support/rigid.h"

#include <math.h>

static void a_free_body_turns_about_its_centre_of_mass(void **state) {
    const stage s = stage_open(state);
    const swath_id rod = TURNING(s, .shape = stage_segment(s, 2, 1, 4, 1), .radius = 0.2F,
                                 .velocity = {1}),
                   damped = TURNING(s, .radius = 1, .position = {0, 20}, .angular_damping = 2);
    SET_BODY(s, rod, .angular_velocity = F(7));
    SET_BODY(s, damped, .angular_velocity = F(7));
    double time = 0, spin = 7;
    while (time < 1) {
        const double dt = pace_step(s, state);
        time += dt, spin /= 1 + 2 * dt;
    }
    assert_near(rigid_get(s, rod).x, 3 + time, 1e-3);
    assert_near(rigid_get(s, rod).y, 1, 1e-3);
    assert_near(rigid_get(s, rod).angle, 7 * time, 1e-3);
    assert_near(rigid_get(s, damped).spin, spin, 1e-4);
    stage_close(s);
}

static void a_ball_strikes_a_bar_off_centre(void **state) {
    const float m = pace_of(state)->metre;
    for (uint32_t variant = 0; variant < 8; variant++) {
        const float bounce = variant & 1 ? 1.0F : 0, speed = (variant & 4 ? 100.0F : 3.0F) * m;
        const stage s = stage_open(state);
        SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | (variant & 6 ? SWATH_SWEPT : 0),
                 .restitution = bounce);
        const swath_id bar = TURNING(s, .shape = stage_box(s, m / 4, 2 * m, 0), .mass = 3),
                       ball = ADD(s, .radius = m / 4, .position = {-1.33F * m, m},
                                  .velocity = {speed}, .flags = variant & 2 ? SWATH_TURNS : 0);
        for (int step = 0; step < 200 && rigid_get(s, bar).vx == 0; step++) pace_step(s, state);
        if (!(variant & 4)) pace_step(s, state);
        const double inertia = 4 + 1.0 / 16, blow = (1 + bounce) / (1 + 1.0 / 3 + 1 / inertia);
        assert_near(rigid_get(s, ball).vx / speed, 1 - blow, 0.02);
        assert_near(rigid_get(s, bar).vx / speed, blow / 3, 0.01);
        assert_near(rigid_get(s, bar).spin * m / speed, -blow / inertia, 0.01);
        stage_close(s);
    }
}

static swath_id add_piece(stage s, generator *random, float x, float speed) {
    const uint32_t kind = random_below(random, 4);
    body piece = {.position = {x, (float)random_between(random, -0.3, 0.3)},
                  .velocity = {speed},
                  .flags = SWATH_TURNS};
    piece.mass = (float)random_between(random, 1, 4);
    piece.shape = kind == 0   ? 0
                  : kind == 1 ? stage_segment(s, -0.6F, 0, 0.6F, 0)
                              : stage_box(s, 0.7F, 0.4F, 0);
    piece.radius = kind < 2 ? 0.4F : 0;
    const swath_id id = stage_add(s, piece);
    if (kind == 3) {
        const swath_id part = ADD(s, .radius = 0.4F, .position = {x + 0.8F, piece.position[1]});
        assert_ok(swath_attach(s.world, 1, &part, &id));
    }
    const double angle = random_between(random, -3, 3), spin = random_between(random, -2, 2);
    SET_BODY(s, id, .angle = F(angle), .angular_velocity = F(spin));
    return id;
}

/* Angular momentum is measured against what the two have at a lever of one. Unless it is swept, a
 * blow has its levers from the start of its step, which are off by up to the step's travel. */
static void check_free_collisions(void **state, uint32_t actions, float speed, float bounce,
                                  float friction) {
    generator random = {3};
    const double lever_error =
        actions & SWATH_SWEPT || bounce == 0
            ? 0.02
            : 2 * speed * (1 + pace_of(state)->jitter) / pace_of(state)->rate;
    int met = 0;
    for (int round = 0; round < 60; round++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, 0, .actions = actions, .restitution = bounce, .friction = friction);
        swath_id ids[2];
        for (int k = 0; k < 2; k++) ids[k] = add_piece(s, &random, k ? 2 : -2, k ? -speed : speed);
        const momenta before = rigid_momenta(s, ids, 2);
        const double scale = speed * (rigid_get(s, ids[0]).mass + rigid_get(s, ids[1]).mass);
        pace_run(s, state, 4 / speed);
        const momenta after = rigid_momenta(s, ids, 2);
        met += fabs(rigid_get(s, ids[0]).vx - speed) > 0.01 * speed;
        assert_near((after.x - before.x) / scale, 0, 1e-5);
        assert_near((after.y - before.y) / scale, 0, 1e-5);
        assert_near((after.angular - before.angular) / scale, 0, lever_error);
        assert_near(fmax(after.energy / before.energy, 1), 1, 0.01);
        if (bounce == 1 && friction == 0) assert_near(after.energy / before.energy, 1, 0.05);
        stage_close(s);
    }
    assert_between(met, 50, 60);
}

static void collisions_keep_momentum(void **state) {
    check_free_collisions(state, SWATH_SEPARATE, 2, 0, 0.5F);
}

static void rough_bounces_add_no_energy(void **state) {
    check_free_collisions(state, SWATH_SEPARATE, 2, 1, 0.5F);
}

static void elastic_collisions_keep_energy(void **state) {
    check_free_collisions(state, SWATH_SEPARATE, 2, 1, 0);
}

static void swept_collisions_keep_momentum_and_energy(void **state) {
    check_free_collisions(state, SWATH_SEPARATE | SWATH_SWEPT, 90, 1, 0);
    check_free_collisions(state, SWATH_SEPARATE | SWATH_SWEPT, 90, 0.3F, 0.5F);
}

static void a_box_that_lands_flat_bounces_straight(void **state) {
    const float m = pace_of(state)->metre;
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .restitution = 0.8F, .friction = 0.5F);
    rigid_ground(s, 20 * m, 0);
    const swath_id box = TURNING(s, .shape = stage_box(s, m, m / 2, 0), .position = {0, 1.4F * m},
                                 .velocity = {0, -5 * m});
    pace_run(s, state, 0.5);
    assert_near(rigid_get(s, box).vy / m, 4, 0.04);
    assert_near(rigid_get(s, box).spin, 0, 0.04);
    stage_close(s);
}

static void no_speed_or_spin_passes_a_thin_wall(void **state) {
    generator random = {8};
    for (int round = 0; round < 300; round++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, 0, .restitution = round & 1 ? 0.7F : 0, .friction = round & 2 ? 0.6F : 0);
        for (int side = 0; side < 4; side++)
            stage_wall(s, stage_segment(s, 4, -5, 4, 5), 0, 0, (float)(side * PI / 2));
        const swath_id id = round % 3 ? add_piece(s, &random, 0, 0)
                                      : TURNING(s, .shape = stage_box(s, 1.5F, 0.03F, 0));
        const double speed = pow(10, random_between(&random, 0, 4)),
                     heading = random_between(&random, 0, 2 * PI),
                     spin = pow(10, random_between(&random, 0, 3.5));
        SET_BODY(s, id, .velocity_x = F(speed * cos(heading)),
                 .velocity_y = F(speed * sin(heading)), .angular_velocity = F(spin));
        const double energy = rigid_momenta(s, &id, 1).energy;
        for (int step = 0; step < 30; step++) {
            pace_step(s, state);
            const rigid_state now = rigid_get(s, id);
            if (!(fmax(fabs(now.x), fabs(now.y)) < 4) ||
                rigid_momenta(s, &id, 1).energy > 1.02 * energy)
                fail_msg(
                    "round %d, step %d: at %g, %g with %g times the energy (speed %g, spin %g)",
                    round, step, now.x, now.y, rigid_momenta(s, &id, 1).energy / energy, speed,
                    spin);
        }
        stage_close(s);
    }
}

static void a_whole_tips_by_its_centre_of_mass(void **state) {
    const float m = pace_of(state)->metre;
    for (int tips = 0; tips < 2; tips++) {
        const stage s = rigid_open(state, 0.8F);
        rigid_ground(s, 20 * m, 0);
        const swath_id root =
                           TURNING(s, .shape = stage_box(s, m, m / 2, 0), .position = {0, m / 2}),
                       weight = ADD(s, .radius = m / 2, .position = {3 * m, m},
                                    .mass = tips ? 0.56F : 0.44F);
        assert_ok(swath_attach(s.world, 1, &weight, &root));
        pace_run(s, state, 3);
        /* It turns about the box's corner until the weight is on the ground. */
        assert_near(rigid_get(s, root).angle, tips ? asin(0.5 / sqrt(5)) - atan(0.5) : 0, 0.01);
        stage_close(s);
    }
}

static void a_mixed_stack_stands_and_bears_its_weight(void **state) {
    const float m = pace_of(state)->metre;
    const stage s = rigid_open(state, 0.6F);
    const swath_id ground = rigid_ground(s, 20 * m, 0);
    swath_id top = 0;
    for (uint32_t k = 0; k < 6; k++)
        top = ADD(s, .shape = stage_box(s, m / 2, m / 2, 0), .flags = k % 3 == 1 ? 0 : SWATH_TURNS,
                  .position = {k % 2 ? 0.1F * m : 0, ((float)k + 0.5F) * m});
    pace_run(s, state, 4);
    const double dt = pace_step(s, state);
    assert_near(rigid_get(s, top).x / m, 0.1, 0.02);
    assert_near(rigid_get(s, top).y / m, 5.5, 0.06);
    const swath_contacts *contacts = swath_get_contacts(s.world);
    double borne = 0;
    for (size_t i = 0; i < contacts->count; i++)
        if (contacts->a[i] == SWATH_INDEX(ground) || contacts->b[i] == SWATH_INDEX(ground))
            borne += contacts->impulse[i];
    assert_near(borne / dt / m, 60, 0.6);
    stage_close(s);
}

static void a_higher_rank_is_neither_slowed_nor_turned(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .friction = 0.5F);
    const swath_shape box = stage_box(s, 0.5F, 1, 0);
    const swath_id high = TURNING(s, .shape = box, .velocity = {2}, .rank = 1),
                   low = TURNING(s, .shape = box, .position = {1.5F, 1.5F}, .mass = 50);
    pace_run(s, state, 1);
    assert_near(rigid_get(s, high).vx, 2, 1e-5);
    assert_near(rigid_get(s, high).spin, 0, 1e-5);
    assert_true(rigid_get(s, low).vx > 0.5 && rigid_get(s, low).spin > 0.5);
    stage_close(s);
}

static double soft_sag(void **state, uint32_t flags) {
    const stage s = rigid_open(state, 0);
    SET_RULE(s, 1, 1, .softness = 0.8F);
    rigid_ground(s, 20, 0);
    ADD(s, .shape = stage_box(s, 2, 0.5F, 0), .position = {0, 0.5F}, .layer = 1, .flags = flags);
    const swath_id top = ADD(s, .shape = stage_box(s, 1, 0.5F, 0), .position = {0, 1.5F},
                             .layer = 1, .flags = flags);
    pace_run(s, state, 4);
    const rigid_state end = rigid_get(s, top);
    assert_near(end.angle, 0, 0.01);
    stage_close(s);
    return 1.5 - end.y;
}

static void a_soft_rule_squashes_turning_bodies_alike(void **state) {
    const double plain = soft_sag(state, 0);
    assert_true(plain > 0.01);
    assert_near(soft_sag(state, SWATH_TURNS) / plain, 1, 0.25);
}

static void a_spinning_box_rises_through_a_platform_and_lands(void **state) {
    const float m = pace_of(state)->metre;
    for (int spin = 0; spin < 8; spin++) {
        const stage s = rigid_open(state, 0.6F);
        ADD(s, .shape = stage_box(s, 20 * m, m / 10, 0), .motion = SWATH_STATIC,
            .flags = SWATH_ONE_WAY);
        const swath_id box = TURNING(s, .shape = stage_box(s, m / 2, m / 2, 0),
                                     .position = {0, -2 * m}, .velocity = {0, 10 * m});
        SET_BODY(s, box, .angular_velocity = F(spin));
        const double time = pace_run(s, state, 1);
        assert_near(rigid_get(s, box).vy / m, 10 - 10 * time, 1e-3);
        assert_near(rigid_get(s, box).spin, spin, 1e-5);
        pace_run(s, state, 4);
        assert_near(rigid_get(s, box).y / m, 0.6, 0.02);
        stage_close(s);
    }
}

static void seams_of_tiles_catch_nothing(void **state) {
    const float m = pace_of(state)->metre;
    for (int is_disc = 0; is_disc < 2; is_disc++) {
        const stage s = rigid_open(state, is_disc ? 0.6F : 0);
        const swath_shape tile = stage_box(s, m / 2, m / 2, 0);
        for (int k = -2; k < 30; k++) stage_wall(s, tile, (float)k * m, -m / 2, 0);
        const swath_id id = TURNING(s, .shape = is_disc ? 0 : tile, .radius = is_disc ? m / 2 : 0,
                                    .position = {0, 0.497F * m}, .velocity = {7 * m});
        SET_BODY(s, id, .angular_velocity = F(is_disc ? -14 : 0));
        for (double time = 0; time < 3;) {
            time += pace_step(s, state);
            assert_near(rigid_get(s, id).y / m, 0.5, 0.01);
        }
        assert_near(rigid_get(s, id).vx / m, 7, 0.05);
        assert_near(rigid_get(s, id).spin, is_disc ? -14 : 0, 0.1);
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_EVERY_PACE(a_free_body_turns_about_its_centre_of_mass),
        AT_EVERY_PACE(a_ball_strikes_a_bar_off_centre),
        AT_EVERY_PACE(collisions_keep_momentum),
        AT_EVERY_PACE(rough_bounces_add_no_energy),
        AT_EVERY_PACE(elastic_collisions_keep_energy),
        AT_EVERY_PACE(swept_collisions_keep_momentum_and_energy),
        AT_EVERY_PACE(a_box_that_lands_flat_bounces_straight),
        AT_EVERY_PACE(no_speed_or_spin_passes_a_thin_wall),
        AT_EVERY_PACE(a_whole_tips_by_its_centre_of_mass),
        AT_EVERY_PACE(a_mixed_stack_stands_and_bears_its_weight),
        AT_EVERY_PACE(a_higher_rank_is_neither_slowed_nor_turned),
        AT_PACE(a_soft_rule_squashes_turning_bodies_alike, "", 2, 60, 1, 0),
        AT_EVERY_PACE(a_spinning_box_rises_through_a_platform_and_lands),
        AT_EVERY_PACE(seams_of_tiles_catch_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
