/* The guide's recipes, as printed there, do what it says. */
#include "../support/assertions.h"

#include <math.h>
#include <stdbool.h>
#include <swath/swath.h>

/* What the recipes take from the guide's program. */
enum { BULLET, AURA, ENEMY, WALL, LAYERS };
static swath_world *world;
static swath_query *query;

static void check(swath_status status) {
    if (status != SWATH_OK) fail_msg("%s", swath_last_error());
}

static void set_rule(uint32_t a, uint32_t b, uint32_t actions) {
    check(swath_set_rule(world, a, b, SWATH_ARGS(swath_rule, .actions = actions)));
}

#include "recipes.h"

#define assert_near(value, wanted, slack)                                                          \
    if (!(fabsf((value) - (wanted)) <= (slack))) fail_msg("%s is %g", #value, (double)(value))

static const float DT = 1.0f / 60, RADIUS = 0.5f;

static swath_id hero;
static int hero_stands;
static float hero_x, hero_y;

static int set_up(void **state) {
    (void)state;
    hero_stands = 0;
    return swath_create(NULL, &world) || swath_create_query(world, &query);
}

static int tear_down(void **state) {
    (void)state;
    swath_destroy_query(query);
    swath_destroy(world);
    return 0;
}

static swath_shape add_box(float x, float y) {
    swath_shape shape;
    check(swath_add_shape(world, 4, (const float[]){-x, -y, x, -y, x, y, -x, y}, &shape));
    return shape;
}

static swath_id add(uint32_t layer, uint32_t motion, swath_shape shape, float x, float y) {
    const float radius = shape ? 0 : RADIUS;
    swath_id id;
    check(swath_add_bodies(world, 1,
                           SWATH_ARGS(swath_bodies, .x = &x, .y = &y, .shape = &shape,
                                      .radius = &radius, .layer = &layer, .motion = &motion),
                           &id));
    return id;
}

/* Tiles whose top is at y = 0, and a wall of them whose face is at x = 10. */
static void add_tiles(void) {
    const swath_shape tile = add_box(0.5f, 0.5f);
    for (int i = -20; i < 20; i++) {
        add(WALL, SWATH_STATIC, tile, (float)i + 0.5f, -0.5f);
        if (i >= 0) add(WALL, SWATH_STATIC, tile, 10.5f, (float)i + 0.5f);
    }
}

/* It rises from the origin to (4, height), and is level from there on. */
static void add_ramp(float height) {
    swath_shape ramp;
    check(swath_add_shape(world, 4, (const float[]){0, 0, 10, 0, 10, height, 4, height}, &ramp));
    add(WALL, SWATH_STATIC, ramp, 0, 0);
}

static swath_id add_one_way(uint32_t motion, float top) {
    const swath_id id = add(WALL, motion, add_box(2, 0.1f), 0, top - 0.1f);
    const uint32_t flags = SWATH_ONE_WAY;
    check(swath_set_bodies(world, 1, &id, SWATH_ARGS(swath_bodies, .flags = &flags)));
    return id;
}

static void step(void) {
    check(swath_step(world, DT));
    check(swath_get_bodies(world, 1, &hero,
                           SWATH_ARGS(swath_bodies_out, .x = &hero_x, .y = &hero_y)));
}

static void walk_for(int frames, float stick_x, float stick_y) {
    for (int frame = 0; frame < frames; frame++) {
        walk(hero, stick_x, stick_y);
        step();
    }
}

/* Returns in how many of the frames it stood. */
static int run_for(int frames, float speed, bool jump) {
    int stood = 0;
    for (int frame = 0; frame < frames; frame++) {
        hero_stands = run(hero, hero_stands, speed, jump, DT);
        stood += hero_stands;
        step();
    }
    return stood;
}

static void drop_hero(float x, float y) {
    check(swath_set_physics(world, SWATH_ARGS(swath_physics, .gravity_y = -30)));
    hero = add(PLAYER, SWATH_DYNAMIC, 0, x, y);
    run_for(60, 0, false);
    assert_true(hero_stands);
}

static void a_walker_slides_along_tiles(void **state) {
    (void)state;
    add_tiles();
    hero = add_walker(-10, 1);
    walk_for(30, 1, -1);
    const float from = hero_x;
    walk_for(60, 1, -1);
    assert_near(hero_x - from, 6 / sqrtf(2), 0.05f);
    assert_near(hero_y, RADIUS, 0.03f);
}

static void a_walker_brings_its_blade(void **state) {
    (void)state;
    hero = add_walker(0, 0);
    const swath_id near = add(ENEMY, SWATH_STATIC, 0, 12, 2.8f);
    add(ENEMY, SWATH_STATIC, 0, 12, -4);
    walk_for(120, 1, 0);
    walk_for(10, 0, 0);
    size_t hits = 0;
    for (int frame = 0; frame < 126; frame++) { /* Two turns. */
        step();
        const swath_impacts *impacts = swath_get_impacts(world);
        for (size_t i = 0; i < impacts->count; i++, hits++)
            assert_int_equal(impacts->a[i], SWATH_INDEX(near));
    }
    assert_int_equal(hits, 2);
}

static void a_runner_crosses_seams_and_cannot_climb_a_wall(void **state) {
    (void)state;
    add_tiles();
    drop_hero(0, 2);
    assert_int_equal(run_for(60, 6, false), 60);
    assert_near(hero_x, 6, 0.01f);
    assert_int_equal(run_for(60, 6, false), 60);
    assert_near(hero_x, 10 - RADIUS, 0.03f);
    float highest = 0;
    for (int frame = 0; frame < 120; frame++) {
        run_for(1, 6, true);
        highest = fmaxf(highest, hero_y - RADIUS);
    }
    assert_near(highest, 12.0f * 12 / (2 * 30), 0.25f);
}

static void a_runner_stands_on_a_slope_and_keeps_to_it(void **state) {
    (void)state;
    add_tiles();
    add_ramp(3);
    drop_hero(2, 3);
    const float from = hero_x;
    assert_int_equal(run_for(300, 0, false), 300);
    assert_near(hero_x, from, 0.01f);
    assert_near(0.8f * hero_y - 0.6f * hero_x, RADIUS, 0.01f);
    assert_int_equal(run_for(60, 6, false), 60);
    assert_near(hero_y, 3 + RADIUS, 0.01f);
    assert_int_equal(run_for(120, -6, false), 120);
    assert_near(hero_y, RADIUS, 0.01f);
    assert_int_equal(run_for(120, 6, false), 120);
    assert_near(hero_y, 3 + RADIUS, 0.01f);
}

static void a_steep_slope_is_no_ground(void **state) {
    (void)state;
    add_tiles();
    add_ramp(8);
    drop_hero(-2, 1);
    for (int frame = 0; frame < 180; frame++) {
        run_for(1, 6, false);
        assert_true(hero_y < 1.5f);
    }
}

static void a_runner_jumps_up_through_a_platform_and_lands(void **state) {
    (void)state;
    add_tiles();
    add_one_way(SWATH_STATIC, 1.5f);
    add_one_way(SWATH_STATIC, 4.1f); /* Its feet do not quite clear this one. */
    drop_hero(0, RADIUS);
    for (int jump = 0; jump < 2; jump++) {
        run_for(1, 0, true);
        assert_int_equal(run_for(25, 0, false), 0);
        run_for(60, 0, false);
        assert_true(hero_stands);
        assert_near(hero_y, 1.5f + RADIUS, 0.01f);
    }
}

static void a_runner_rides_a_platform(void **state) {
    (void)state;
    const swath_id platform = add_one_way(SWATH_KINEMATIC, 0);
    drop_hero(1, 1);
    const float velocities[][2] = {{3, 0}, {-2, 4}, {1, -5}, {0, 0}};
    for (int leg = 0; leg < 4; leg++) {
        const float *v = velocities[leg];
        check(swath_set_bodies(world, 1, &platform,
                               SWATH_ARGS(swath_bodies, .velocity_x = v, .velocity_y = v + 1)));
        assert_int_equal(run_for(60, 0, false), 60);
        float x, y;
        check(
            swath_get_bodies(world, 1, &platform, SWATH_ARGS(swath_bodies_out, .x = &x, .y = &y)));
        assert_near(hero_x - x, 1, 0.01f);
        assert_near(hero_y - y, 0.1f + RADIUS, 0.01f);
    }
}

enum { MOST_BODIES = 16 };
static int sees[MOST_BODIES][MOST_BODIES], reports;

static void note(uint32_t view, uint32_t enemy, int entered) {
    assert_int_not_equal(sees[view][enemy], entered);
    sees[view][enemy] = entered;
    reports++;
}

static int watch_for(int frames, float stick_x) {
    reports = 0;
    for (int frame = 0; frame < frames; frame++) {
        walk_for(1, stick_x, 0);
        report_views(note);
    }
    return reports;
}

static void views_follow_zoom_and_lose_the_dead(void **state) {
    (void)state;
    const swath_shape box = add_box(8, 5);
    hero = add_walker(0, 0);
    const swath_id view = add_view(hero, box), other = add_view(add_walker(20, 0), box);
    const swath_id enemy = add(ENEMY, SWATH_DYNAMIC, 0, 13, 4);
    const int *mine = &sees[SWATH_INDEX(view)][SWATH_INDEX(enemy)];
    const int *theirs = &sees[SWATH_INDEX(other)][SWATH_INDEX(enemy)];
    assert_true(watch_for(2, 0) == 1 && !*mine && *theirs);
    assert_true(watch_for(60, 1) == 1 && *mine);
    zoom(view, 2);
    assert_int_equal(watch_for(10, 0), 0);
    zoom(view, 0.5f);
    assert_true(watch_for(1, 0) == 1 && !*mine);
    zoom(view, 1);
    assert_true(watch_for(1, 0) == 1 && *mine);
    check(swath_remove_bodies(world, 1, &enemy));
    assert_true(watch_for(1, 0) == 2 && !*mine && !*theirs);
}

#define RECIPE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RECIPE_TEST(a_walker_slides_along_tiles),
        RECIPE_TEST(a_walker_brings_its_blade),
        RECIPE_TEST(a_runner_crosses_seams_and_cannot_climb_a_wall),
        RECIPE_TEST(a_runner_stands_on_a_slope_and_keeps_to_it),
        RECIPE_TEST(a_steep_slope_is_no_ground),
        RECIPE_TEST(a_runner_jumps_up_through_a_platform_and_lands),
        RECIPE_TEST(a_runner_rides_a_platform),
        RECIPE_TEST(views_follow_zoom_and_lose_the_dead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
