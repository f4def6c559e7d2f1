/* The code of docs/rigid-bodies.md, as printed there, does what the page says. */
#include "../support/assertions.h"

#include <math.h>
#include <swath/swath.h>

static swath_world *world;

static void check(swath_status status) {
    if (status != SWATH_OK) fail_msg("%s", swath_last_error());
}

#include "rigid_recipes.h"

typedef struct reading {
    float x, y, angle, speed, spin;
    uint8_t asleep;
} reading;

static swath_id ground;
static swath_shape crate;

static void expect_near(float value, float wanted, float slack) {
    if (!(fabsf(value - wanted) <= slack)) fail_msg("%g is not %g", (double)value, (double)wanted);
}

static swath_shape add_box(float x, float y) {
    swath_shape shape;
    check(swath_add_shape(world, 4, (const float[]){-x, -y, x, -y, x, y, -x, y}, &shape));
    return shape;
}

static swath_id add_static(swath_shape shape, float y) {
    const uint32_t motion = SWATH_STATIC;
    swath_id id;
    check(swath_add_bodies(
        world, 1, SWATH_ARGS(swath_bodies, .y = &y, .shape = &shape, .motion = &motion), &id));
    return id;
}

static int set_up(void **state) {
    (void)state;
    check(swath_create(NULL, &world));
    set_up_physics();
    ground = add_static(add_box(100, 1), -1);
    crate = add_box(0.5f, 0.5f);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    swath_destroy(world);
    return 0;
}

static reading after(int steps, swath_id body) {
    for (int i = 0; i < steps; i++) check(swath_step(world, 1.0f / 60));
    reading r;
    check(swath_get_bodies(world, 1, &body,
                           SWATH_ARGS(swath_bodies_out, .x = &r.x, .y = &r.y, .angle = &r.angle,
                                      .velocity_x = &r.speed, .angular_velocity = &r.spin)));
    check(swath_get_asleep(world, 1, &body, &r.asleep));
    return r;
}

static void a_crate_slides_to_a_stop_and_sleeps(void **state) {
    (void)state;
    const swath_id box = add_rigid(crate, 0, 0, 0.5f);
    kick(box, 0, 0.5f, 6);
    const reading end = after(120, box);
    expect_near(end.x, 6 * 6 / (2 * 0.6f * 10), 0.1f);
    assert_true(end.asleep);
}

static void a_high_kick_topples_a_post(void **state) {
    (void)state;
    const swath_id post = add_rigid(add_box(0.2f, 1), 0, 0, 1);
    kick(post, 0, 2, 1);
    expect_near(after(0, post).spin, -3 / (0.2f * 0.2f + 1), 1e-4f);
    expect_near(after(240, post).angle, -1.5708f, 0.01f);
}

static void a_conveyor_wakes_and_carries_a_crate(void **state) {
    (void)state;
    const swath_id box = add_rigid(crate, 0, 0, 0.5f);
    assert_true(after(60, box).asleep);
    run_conveyor(ground, 2);
    expect_near(after(60, box).speed, 2, 0.01f);
    expect_near(after(0, ground).x, 0, 0);
}

static void a_cart_drives_and_brakes(void **state) {
    (void)state;
    const swath_id cart = add_rigid(add_box(1.5f, 0.1f), 0, 0, 0.7f);
    const swath_joint axles[] = {add_axle(cart, add_rigid(0, 0.5f, -1, 0.5f), -1, -0.2f),
                                 add_axle(cart, add_rigid(0, 0.5f, 1, 0.5f), 1, -0.2f)};
    for (int i = 0; i < 2; i++) drive(axles[i], -6);
    expect_near(after(120, cart).speed, 3, 0.05f);
    for (int i = 0; i < 2; i++) drive(axles[i], 0);
    assert_true(after(120, cart).asleep);
}

static void a_rope_holds_a_weight_and_snaps_under_more(void **state) {
    (void)state;
    const swath_id hook = add_static(0, 10), load = add_rigid(crate, 0, 0, 7);
    const swath_joint rope = hang(hook, load, 3, 20);
    for (int i = 0; i < 60; i++) {
        expect_near(after(1, load).y, 7, 0.02f);
        assert_false(has_snapped(rope));
    }
    check(swath_set_bodies(world, 1, &load, SWATH_ARGS(swath_bodies, .mass = &(const float){3})));
    after(1, load);
    assert_true(has_snapped(rope));
    expect_near(after(120, load).y, 0.5f, 0.05f);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_crate_slides_to_a_stop_and_sleeps), TEST(a_high_kick_topples_a_post),
        TEST(a_conveyor_wakes_and_carries_a_crate), TEST(a_cart_drives_and_brakes),
        TEST(a_rope_holds_a_weight_and_snaps_under_more)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
