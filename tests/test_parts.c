/* Bodies that are attached to others. */
#include "support/random.h"
#include "support/snapshots.h"
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>

static void attach(stage s, swath_id part, swath_id parent) {
    assert_ok(swath_attach(s.world, 1, &part, &parent));
}

static swath_id parent_of(stage s, swath_id part) {
    swath_id parent;
    assert_ok(swath_get_parents(s.world, 1, &part, &parent));
    return parent;
}

static void set_spin(stage s, swath_id id, float spin) {
    if (s.dimensions == 2)
        SET_BODY(s, id, .angular_velocity = &spin);
    else
        SET_BODY(s, id, .angular_velocity_z = &spin);
}

static void set_angle(stage s, swath_id id, float angle) {
    const float zero = 0, z = sinf(angle / 2), w = cosf(angle / 2);
    if (s.dimensions == 2)
        SET_BODY(s, id, .angle = &angle);
    else
        SET_BODY(s, id, .qx = &zero, .qy = &zero, .qz = &z, .qw = &w);
}

static void assert_at(stage s, swath_id id, double x, double y, double slack) {
    assert_near(stage_get(s, id).position[0], x, slack);
    assert_near(stage_get(s, id).position[1], y, slack);
}

static void feet_hold_the_trunk_up(void **state) {
    for (int power = 0; power < 12; power += 2) {
        const stage s = stage_open(state);
        stage_set_gravity(s, 0, -10);
        stage_block(s, 0, -0.05F, 10, 0.05F);
        const swath_id trunk = ADD(s, .position = {0, 3}, .shape = stage_box(s, 0.9F, 0.6F, 1),
                                   .velocity = {0, -(float)(1 << power)}),
                       round = ADD(s, .position = {-0.6F, 2.2F}, .radius = 0.3F),
                       square = ADD(s, .position = {0.6F, 2.2F},
                                    .shape = stage_box(s, 0.3F, 0.3F, 0.3F));
        attach(s, round, trunk);
        attach(s, square, trunk);
        stage_run(s, 120);
        assert_at(s, trunk, 0, 1.1, 0.01);
        assert_near(stage_get(s, trunk).position[1] - stage_get(s, round).position[1], 0.8, 1e-6);
        assert_near(stage_get(s, square).velocity[1], 0, 1e-3);
        assert_int_equal(swath_get_contacts(s.world)->count, 2);
        stage_close(s);
    }
}

static void a_blow_on_a_part_moves_the_whole_mass(void **state) {
    for (int variant = 0; variant < 4; variant++) {
        const stage s = stage_open(state);
        const float speed = variant & 1 ? 300.0F : 2.0F, restitution = variant & 2 ? 1.0F : 0.0F;
        SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | (variant & 1 ? SWATH_SWEPT : 0),
                 .restitution = restitution);
        const swath_id trunk = ADD(s, .position = {0, 5}, .radius = 1, .mass = 2),
                       shield = ADD(s, .radius = 0.5F, .mass = 5),
                       ball = ADD(s, .position = {-2}, .radius = 0.5F, .velocity = {speed});
        attach(s, shield, trunk);
        stage_run(s, 60);
        const double whole = speed * (1 + restitution) / 8;
        assert_near(stage_get(s, trunk).velocity[0], whole, 0.02 * whole);
        assert_near(stage_get(s, shield).velocity[0], stage_get(s, trunk).velocity[0], 0);
        assert_near(stage_get(s, ball).velocity[0] + 7 * stage_get(s, trunk).velocity[0], speed,
                    1e-4 * speed);
        stage_close(s);
    }
}

static void poses_are_in_world_coordinates(void **state) {
    const stage s = stage_open(state);
    const swath_id ids[] = {ADD(s, .position = {1, 1}), ADD(s, .position = {3, 1}),
                            ADD(s, .position = {3, 2})};
    attach(s, ids[2], ids[1]);
    attach(s, ids[1], ids[0]);
    assert_at(s, ids[2], 3, 2, 0);
    set_angle(s, ids[0], 1.5707963F);
    assert_at(s, ids[1], 1, 3, 1e-5);
    assert_at(s, ids[2], 0, 3, 1e-5);
    SET_BODY(s, ids[1], .y = &(float){5});
    SET_BODY(s, ids[0], .x = &(float){11});
    assert_at(s, ids[1], 11, 5, 1e-5);
    assert_at(s, ids[2], 10, 5, 1e-5);
    /* Listed with its parent, in either order, a part goes where it is told. */
    assert_ok(swath_set_bodies(s.world, 2, (swath_id[]){ids[2], ids[0]},
                               SWATH_ARGS(swath_bodies, .x = (float[]){7, 21})));
    stage_run(s, 3);
    assert_at(s, ids[1], 21, 5, 1e-5);
    assert_at(s, ids[2], 7, 5, 1e-5);
    stage_close(s);
}

static void an_orbit_never_slips(void **state) {
    const stage s = stage_open(state);
    const swath_id player = ADD(s, .radius = 1, .velocity = {0.5F}), hub = ADD(s, .radius = 0),
                   blade = ADD(s, .position = {3}, .radius = 0.5F);
    attach(s, hub, player);
    attach(s, blade, hub);
    set_spin(s, hub, 2);
    stage_run(s, 600);
    const body centre = stage_get(s, player), tip = stage_get(s, blade);
    assert_at(s, blade, centre.position[0] + 3 * cos(20), 3 * sin(20), 5e-3);
    assert_near(distance_between(&centre, &tip), 3, 1e-5);
    assert_near(tip.velocity[0], 0.5 - 6 * sin(20), 0.01);
    attach(s, blade, 0);
    stage_run(s, 60);
    assert_at(s, blade, tip.position[0] + tip.velocity[0], tip.position[1] + tip.velocity[1], 1e-3);
    stage_close(s);
}

/* Half a turn in one step: the chord would pass through the middle, far from the target. */
static void a_swept_part_hits_what_lies_on_its_arc(void **state) {
    for (uint32_t motion = SWATH_DYNAMIC; motion <= SWATH_STATIC; motion++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, 1, .actions = SWATH_SWEPT);
        const swath_id base = ADD(s, .motion = motion, .layer = 2), hub = ADD(s, .layer = 2),
                       blade = ADD(s, .position = {5}, .radius = 0.25F),
                       on_arc = ADD(s, .position = {0, 5}, .radius = 0.25F, .layer = 1);
        ADD(s, .position = {2}, .radius = 0.25F, .layer = 1);
        attach(s, hub, base);
        attach(s, blade, hub);
        set_spin(s, hub, 3.1415927F * 60);
        stage_run(s, 1);
        const swath_impacts *impacts = swath_get_impacts(s.world);
        assert_int_equal(impacts->count, 1);
        assert_int_equal(impacts->b[0], SWATH_INDEX(on_arc));
        assert_near(impacts->time[0] * 60, 0.5 - 2 * asin(0.05) / 3.1415927, 0.005);
        assert_at(s, blade, -5, 0, 1e-4);
        stage_close(s);
    }
}

static void parts_of_one_whole_never_meet(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .actions = SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS | SWATH_SWEPT);
    const swath_id a = ADD(s, .radius = 1), b = ADD(s, .position = {1}, .radius = 1);
    assert_ok(swath_detect(s.world));
    attach(s, b, a);
    stage_run(s, 1);
    assert_int_equal(swath_get_end_events(s.world)->count, 1);
    assert_int_equal(swath_get_contacts(s.world)->count + swath_get_impacts(s.world)->count, 0);
    assert_at(s, b, 1, 0, 0);

    swath_query *query;
    const swath_hits *hits;
    assert_ok(swath_create_query(s.world, &query));
    assert_ok(swath_query_shapes(s.world, query, 1, SWATH_ARGS(swath_bodies, .radius = &(float){3}),
                                 SWATH_ARGS(swath_filter, .skip = &a), &hits));
    assert_int_equal(hits->count, 0);
    swath_destroy_query(query);
    attach(s, b, 0);
    stage_run(s, 1);
    assert_int_equal(swath_get_begin_events(s.world)->count, 1);
    stage_close(s);
}

static void a_part_has_its_parents_motion_until_it_is_detached(void **state) {
    const stage s = stage_open(state);
    stage_set_gravity(s, 0, -10);
    const swath_id wall = ADD(s, .motion = SWATH_STATIC),
                   brick = ADD(s, .position = {2}, .radius = 0.5F);
    attach(s, brick, wall);
    stage_run(s, 10);
    assert_int_equal(stats_of(s.world).static_bodies, 2);
    SET_BODY(s, wall, .motion = &(uint32_t){SWATH_KINEMATIC}, .velocity_x = &(float){6});
    stage_run(s, 10);
    assert_at(s, brick, 3, 0, 1e-5);
    assert_int_equal(stage_get(s, brick).motion, SWATH_KINEMATIC);
    attach(s, brick, 0);
    stage_run(s, 60);
    assert_near(stage_get(s, brick).velocity[1], -10, 1e-3);
    stage_close(s);
}

static void bad_parents_change_nothing(void **state) {
    const stage s = stage_open(state);
    const swath_id a = ADD(s, .radius = 1), b = ADD(s, .radius = 1), c = ADD(s, .radius = 1),
                   gone = ADD(s, .radius = 1);
    assert_ok(swath_remove_bodies(s.world, 1, &gone));
    attach(s, b, a);
    const uint64_t hash = hash_of(s.world);
    assert_refused(swath_attach(s.world, 1, &c, &c), SWATH_INVALID_ARGUMENT, "body 0,loop");
    assert_refused(swath_attach(s.world, 2, (swath_id[]){c, a}, (swath_id[]){b, c}),
                   SWATH_INVALID_ARGUMENT, "loop");
    assert_refused(swath_attach(s.world, 2, (swath_id[]){c, a}, (swath_id[]){b, gone}),
                   SWATH_STALE_ID, "body 1,parent");
    assert_int_equal(hash_of(s.world), hash);
    /* Only the outcome counts: this would be a loop halfway. */
    assert_ok(swath_attach(s.world, 2, (swath_id[]){a, b}, (swath_id[]){b, 0}));
    assert_int_equal(parent_of(s, a), b);
    assert_int_equal(parent_of(s, b), 0);
    stage_close(s);
}

static void removing_a_body_removes_its_parts(void **state) {
    enum { LINKS = 20000 };
    const stage s = stage_open(state);
    swath_id *ids = zeroed(LINKS, sizeof *ids);
    assert_ok(swath_add_bodies(s.world, LINKS, SWATH_ARGS(swath_bodies, .stride = 0), ids));
    assert_ok(swath_attach(s.world, LINKS - 1, ids + 1, ids));
    assert_ok(swath_remove_bodies(s.world, 3, (swath_id[]){ids[50], ids[10], ids[99]}));
    assert_int_equal(stats_of(s.world).bodies, 10);
    assert_refused(swath_remove_bodies(s.world, 1, &ids[11]), SWATH_STALE_ID, "stale");
    assert_int_equal(parent_of(s, ids[9]), ids[8]);
    free(ids);
    stage_close(s);
}

static void change_at_random(stage s, generator *random, const swath_id *ids, size_t count) {
    const swath_id one = ids[random_below(random, count)], other = ids[random_below(random, count)];
    const float value = (float)random_between(random, -3, 3);
    switch (random_below(random, 6)) {
    case 0: set_spin(s, one, value); break;
    case 1: set_angle(s, one, value); break;
    case 2: SET_BODY(s, one, .motion = &(uint32_t){random_below(random, 3)}); break;
    case 3: attach(s, one, 0); break;
    default: (void)swath_attach(s.world, 1, &one, &other);
    }
    stage_run(s, 1);
}

static void wholes_go_on_alike_from_a_snapshot(void **state) {
    enum { BODIES = 24 };
    const stage s = stage_open(state), copy = stage_open(state);
    generator random = {7};
    swath_id ids[BODIES];
    stage_set_gravity(s, 0, -1);
    stage_block(s, 0, -2, 100, 1);
    for (int i = 0; i < BODIES; i++)
        ids[i] =
            ADD(s, .position = {(float)(i % 6), (float)(i - i % 6) / 6}, .radius = 0.3F,
                .shape = i % 2 ? stage_box(s, 0.2F, 0.1F, 0.1F) : 0, .mass = 1 + 0.1F * (float)i);
    for (int round = 0; round < 40; round++) {
        const saved_world saved = save_world(s.world);
        assert_ok(swath_restore(copy.world, saved.size, saved.bytes));
        assert_saves_as(copy.world, saved);
        free(saved.bytes);
        generator same = random;
        for (int k = 0; k < 8; k++) change_at_random(s, &random, ids, BODIES);
        for (int k = 0; k < 8; k++) change_at_random(copy, &same, ids, BODIES);
        assert_int_equal(hash_of(copy.world), hash_of(s.world));
        if (round % 4 == 0) assert_ok(swath_trim(copy.world));
    }
    stage_close(s);
    stage_close(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(feet_hold_the_trunk_up),
        IN_2D_AND_3D(a_blow_on_a_part_moves_the_whole_mass),
        IN_2D_AND_3D(poses_are_in_world_coordinates),
        IN_2D_AND_3D(an_orbit_never_slips),
        IN_2D_AND_3D(a_swept_part_hits_what_lies_on_its_arc),
        IN_2D_AND_3D(parts_of_one_whole_never_meet),
        IN_2D_AND_3D(a_part_has_its_parents_motion_until_it_is_detached),
        IN_2D(bad_parents_change_nothing),
        IN_2D(removing_a_body_removes_its_parts),
        IN_2D_AND_3D(wholes_go_on_alike_from_a_snapshot)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
