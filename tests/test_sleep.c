/* Sleep: when bodies fall asleep, what wakes them, and what must not. */
#include "support/snapshots.h"
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SETTLING = 120, HEIGHT = 5, SOLID = SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS };
enum { SENSOR_LAYER = 1, BULLET_LAYER = 2 };

/* Two stacks of crates, at x = 0 and x = 10, each on a floor of its own. */
typedef struct yard {
    stage s;
    swath_shape crate;
    swath_id floor, near[HEIGHT], far[HEIGHT];
} yard;

static bool sleeps(stage s, swath_id id) {
    uint8_t asleep = 2;
    assert_ok(swath_get_asleep(s.world, 1, &id, &asleep));
    assert_between(asleep, 0, 1);
    return asleep;
}

static size_t sleepers(stage s) {
    return stats_of(s.world).sleeping_bodies;
}

static yard build_yard(void **state, uint32_t flags, uint32_t floor_motion) {
    const stage s = stage_open(state);
    yard y = {.s = s, .crate = stage_box(s, 0.5F, 0.5F, 0.5F)};
    const swath_shape slab = stage_box(s, 4, 1, 4);
    stage_set_gravity(s, 0, -10);
    SET_RULE(s, 0, 0, .actions = SOLID, .friction = 0.6F);
    SET_RULE(s, 0, SENSOR_LAYER, .actions = SWATH_REPORT | SWATH_EVENTS);
    SET_RULE(s, 0, BULLET_LAYER, .actions = SWATH_SEPARATE | SWATH_SWEPT);
    y.floor = ADD(s, .shape = slab, .position = {0, -1}, .motion = floor_motion);
    stage_wall(s, slab, 10, -1, 0);
    if (s.dimensions == 2) flags |= SWATH_TURNS;
    for (int i = 0; i < HEIGHT; i++) {
        y.near[i] = ADD(s, .shape = y.crate, .position = {0, 0.5F + (float)i}, .flags = flags);
        y.far[i] = ADD(s, .shape = y.crate, .position = {10, 0.5F + (float)i}, .flags = flags);
    }
    stage_run(s, SETTLING);
    assert_int_equal(sleepers(s), flags & SWATH_SLEEPS ? 2 * HEIGHT : 0);
    return y;
}

static yard sleeping_yard(void **state) {
    return build_yard(state, SWATH_SLEEPS, SWATH_STATIC);
}

static void assert_only_near_woke(const yard *y) {
    for (int i = 0; i < HEIGHT; i++) assert_true(sleeps(y->s, y->far[i]));
    assert_false(sleeps(y->s, y->near[0]));
    assert_int_equal(sleepers(y->s), HEIGHT);
}

static size_t event_count(stage s) {
    return swath_get_begin_events(s.world)->count + swath_get_end_events(s.world)->count;
}

static void sleepers_change_nothing(void **state) {
    const yard y = sleeping_yard(state);
    const uint64_t hash = hash_of(y.s.world);
    stage_run(y.s, 5);
    assert_ok(swath_detect(y.s.world));
    assert_int_equal(hash_of(y.s.world), hash);
    assert_int_equal(swath_get_contacts(y.s.world)->count, 0);
    assert_int_equal(stats_of(y.s.world).static_bodies, 2);
    assert_int_equal(stats_of(y.s.world).candidates, 0);
    const body top = stage_get(y.s, y.near[HEIGHT - 1]);
    assert_int_equal(top.motion, SWATH_DYNAMIC);
    assert_near(length_of(top.velocity), 0, 0);
    assert_near(top.position[1], HEIGHT - 0.5, 0.05);

    swath_query *query;
    const swath_hits *hits;
    assert_ok(swath_create_query(y.s.world, &query));
    assert_ok(swath_query_shapes(y.s.world, query, 1,
                                 SWATH_ARGS(swath_bodies, .y = &top.position[1]), NULL, &hits));
    assert_int_equal(hits->count, 1);
    assert_int_equal(hits->body[0], SWATH_INDEX(y.near[HEIGHT - 1]));
    swath_destroy_query(query);
    stage_close(y.s);
}

static void the_same_values_do_not_wake(void **state) {
    const yard y = sleeping_yard(state);
    const swath_id ids[] = {y.floor, y.near[2]};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        const body same = stage_get(y.s, ids[i]);
        const swath_bodies columns = body_view(&same, y.s.dimensions, COLUMN_WHOLE);
        assert_ok(swath_set_bodies(y.s.world, 1, &ids[i], &columns));
        SET_BODY(y.s, ids[i], .user_data = &(uint64_t){7}, .velocity_x = &(float){-0.0F});
    }
    stage_set_gravity(y.s, 0, -10);
    SET_RULE(y.s, 0, 0, .actions = SOLID, .friction = 0.6F);
    SET_RULE(y.s, 5, 6, .actions = SWATH_IGNORE);
    assert_ok(swath_attach(y.s.world, 1, y.near, &(swath_id){0}));
    stage_wall(y.s, y.crate, 2, 2, 0);
    stage_run(y.s, 1);
    assert_int_equal(sleepers(y.s), 2 * HEIGHT);
    stage_close(y.s);
}

/* Each pair begins once, and the stack bears its weight from the first step on. */
static void a_stack_wakes_as_it_was(void **state) {
    const yard y = sleeping_yard(state);
    const body before = stage_get(y.s, y.near[HEIGHT - 1]);
    assert_ok(
        swath_set_physics(y.s.world, SWATH_ARGS(swath_physics, .gravity_y = -10, .iterations = 1)));
    SET_BODY(y.s, y.near[1], .owner = &(uint32_t){3});
    assert_only_near_woke(&y);
    assert_ok(swath_detect(y.s.world));
    for (int step = 0; step < SETTLING; step++) {
        assert_int_equal(event_count(y.s), 0);
        stage_run(y.s, 1);
        if (step == 0) assert_int_equal(swath_get_contacts(y.s.world)->count, HEIGHT);
        const body now = stage_get(y.s, y.near[HEIGHT - 1]);
        assert_near(distance_between(&now, &before), 0, 0.002);
    }
    assert_int_equal(sleepers(y.s), 2 * HEIGHT);
    stage_close(y.s);
}

static void losing_support_wakes(void **state) {
    for (uint32_t way = 0; way < 12; way++) {
        const yard y = build_yard(state, SWATH_SLEEPS, way % 2 ? SWATH_STATIC : SWATH_KINEMATIC);
        switch (way / 2) {
        case 0: assert_ok(swath_remove_bodies(y.s.world, 1, &y.floor)); break;
        case 1: SET_BODY(y.s, y.floor, .y = &(float){-50}); break;
        case 2: SET_BODY(y.s, y.floor, .layer = &(uint32_t){SENSOR_LAYER}); break;
        case 3: SET_BODY(y.s, y.floor, .motion = &(uint32_t){SWATH_DYNAMIC}); break;
        case 4:
            SET_BODY(y.s, y.floor, .motion = &(uint32_t){SWATH_KINEMATIC},
                     .velocity_y = &(float){-9});
            break;
        default: {
            const swath_id handle = ADD(y.s, .position = {-30}, .motion = SWATH_STATIC);
            assert_ok(swath_attach(y.s.world, 1, &y.floor, &handle));
            stage_run(y.s, SETTLING);
            assert_int_equal(sleepers(y.s), 2 * HEIGHT);
            SET_BODY(y.s, handle, .y = &(float){-50});
        }
        }
        stage_run(y.s, 1);
        assert_only_near_woke(&y);
        if (way < 2) assert_int_equal(swath_get_end_events(y.s.world)->count, 1);
        stage_run(y.s, 29);
        assert_near(stage_get(y.s, y.near[HEIGHT - 1]).velocity[1], -5, 0.2);
        stage_close(y.s);
    }
}

static void removing_a_sleeper_ends_its_pairs(void **state) {
    const yard y = sleeping_yard(state);
    assert_ok(swath_remove_bodies(y.s.world, 1, &y.near[2]));
    assert_only_near_woke(&y);
    assert_refused(swath_get_asleep(y.s.world, 1, &y.near[2], &(uint8_t){0}), SWATH_STALE_ID,
                   "stale");
    stage_run(y.s, 1);
    assert_int_equal(swath_get_end_events(y.s.world)->count, 2);
    stage_run(y.s, 2 * SETTLING);
    assert_near(stage_get(y.s, y.near[HEIGHT - 1]).position[1], HEIGHT - 1.5, 0.05);
    stage_close(y.s);
}

static void gravity_rules_and_new_walls_wake(void **state) {
    const yard y = sleeping_yard(state);
    stage_set_gravity(y.s, 0, -9);
    assert_int_equal(sleepers(y.s), 0);
    stage_run(y.s, SETTLING);
    assert_int_equal(sleepers(y.s), 2 * HEIGHT);
    SET_RULE(y.s, 0, 0, .actions = SOLID, .friction = 0.5F);
    assert_int_equal(sleepers(y.s), 0);
    stage_run(y.s, SETTLING);
    stage_wall(y.s, y.crate, 0.9F, 2.5F, 0);
    stage_run(y.s, 1);
    assert_only_near_woke(&y);
    stage_close(y.s);
}

/* A slow ball, a swept bullet and a kinematic ram, against a twin that never sleeps. Each comes
 * within the margin of a sleeper, which is that of a static body, before it touches. */
static void a_blow_is_as_on_a_body_that_is_awake(void **state) {
    static const body strikers[] = {
        {.position = {-1.5F, 4.8F}, .radius = 0.3F, .velocity = {6}},
        {.position = {-9, 4.5F},
         .radius = 0.05F,
         .velocity = {400},
         .mass = 0.02F,
         .layer = BULLET_LAYER},
        {.position = {-1.48F, 4.5F}, .radius = 0.3F, .velocity = {5}, .motion = SWATH_KINEMATIC}};
    for (size_t k = 0; k < COUNT_OF(strikers); k++) {
        const yard y[] = {sleeping_yard(state), build_yard(state, 0, SWATH_STATIC)};
        body struck[2];
        for (int w = 0; w < 2; w++) {
            const swath_id striker = stage_add(y[w].s, strikers[k]);
            stage_run(y[w].s, k == 1 ? 2 : 12);
            struck[w] = stage_get(y[w].s, y[w].near[HEIGHT - 1]);
            assert_true(stage_get(y[w].s, striker).position[0] < struck[w].position[0]);
        }
        assert_false(sleeps(y[0].s, y[0].near[0]));
        assert_true(struck[1].velocity[0] > 1);
        assert_near(struck[0].velocity[0], struck[1].velocity[0], 0.02);
        assert_near(distance_between(&struck[0], &struck[1]), 0, 0.005);
        stage_close(y[0].s);
        stage_close(y[1].s);
    }
}

/* Each ball is an island, and the blow wakes one after another within a step. */
static void a_blow_runs_through_a_row_of_islands(void **state) {
    enum { BALLS = 50 };
    float speeds[2];
    for (uint32_t w = 0; w < 2; w++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | SWATH_SWEPT, .restitution = 1);
        swath_id last = 0;
        for (int i = 0; i < BALLS; i++)
            last = ADD(s, .position = {1.25F * (float)i}, .radius = 0.5F,
                       .flags = w ? SWATH_SLEEPS : 0);
        stage_run(s, 40);
        assert_int_equal(sleepers(s), w * BALLS);
        ADD(s, .position = {-1.25F}, .radius = 0.5F, .velocity = {900});
        stage_run(s, 1);
        speeds[w] = stage_get(s, last).velocity[0];
        stage_close(s);
    }
    assert_near(speeds[0], 900, 1);
    assert_near(speeds[1], speeds[0], 0.01);
}

static void sensors_report_and_do_not_wake(void **state) {
    const yard y = sleeping_yard(state);
    const swath_id sensor = ADD(y.s, .position = {0, 2.5F}, .radius = 0.1F, .layer = SENSOR_LAYER,
                                .motion = SWATH_KINEMATIC);
    stage_run(y.s, 1);
    assert_int_equal(swath_get_contacts(y.s.world)->count, 1);
    assert_int_equal(swath_get_begin_events(y.s.world)->count, 1);
    SET_BODY(y.s, y.near[0], .owner = &(uint32_t){1});
    stage_run(y.s, SETTLING);
    SET_BODY(y.s, sensor, .x = &(float){3});
    stage_run(y.s, 1);
    assert_int_equal(swath_get_end_events(y.s.world)->count, 1);
    ADD(y.s, .position = {0.6F, 2.5F}, .radius = 0.2F);
    assert_ok(swath_detect(y.s.world));
    assert_int_equal(swath_get_contacts(y.s.world)->count, 1);
    assert_int_equal(sleepers(y.s), 2 * HEIGHT);
    stage_run(y.s, 1);
    assert_only_near_woke(&y);
    stage_close(y.s);
}

static void an_event_between_two_islands_stays_open(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .actions = SWATH_EVENTS);
    const swath_id ids[] = {ADD(s, .radius = 1, .flags = SWATH_SLEEPS),
                            ADD(s, .position = {1}, .radius = 1, .flags = SWATH_SLEEPS)};
    stage_run(s, 1);
    for (int step = 0; step < 150; step++) {
        if (step == 50 || step == 100) {
            assert_int_equal(sleepers(s), 2);
            SET_BODY(s, ids[step / 100], .mass = &(float){2});
            assert_int_equal(sleepers(s), 1);
        }
        stage_run(s, 1);
        assert_int_equal(event_count(s), 0);
    }
    assert_ok(swath_remove_bodies(s.world, 1, ids));
    stage_run(s, 1);
    assert_int_equal(swath_get_end_events(s.world)->count, 1);
    stage_close(s);
}

static void some_bodies_never_sleep(void **state) {
    const yard y = sleeping_yard(state);
    const stage s = y.s;
    ADD(s, .shape = y.crate, .position = {0, HEIGHT + 0.45F});
    ADD(s, .shape = y.crate, .position = {12, 0.5F}, .flags = SWATH_SLEEPS, .target_velocity = {1},
        .max_acceleration = 0.1F);
    ADD(s, .shape = y.crate, .position = {30, -0.5F}, .motion = SWATH_KINEMATIC,
        .velocity = {0.001F}, .flags = SWATH_SLEEPS);
    ADD(s, .shape = y.crate, .position = {30, 0.5F}, .flags = SWATH_SLEEPS);
    /* It falls by less than a tenth of its size a second. */
    ADD(s, .position = {9000, 0}, .radius = 1000, .flags = SWATH_SLEEPS);
    stage_run(s, 2 * SETTLING);
    assert_only_near_woke(&y);
    stage_close(s);
}

static void there_is_no_unit_of_length(void **state) {
    static const float sizes[] = {0x1p-10F, 1, 0x1p10F};
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        const stage s = stage_open(state);
        const float size = sizes[k];
        const swath_id slow =
            ADD(s, .radius = size, .velocity = {0.08F * size}, .flags = SWATH_SLEEPS);
        ADD(s, .position = {0, 9 * size}, .radius = size, .velocity = {0.12F * size},
            .flags = SWATH_SLEEPS);
        stage_run(s, 28);
        assert_int_equal(sleepers(s), 0);
        stage_run(s, 4);
        assert_true(sleepers(s) == 1 && sleeps(s, slow));
        stage_close(s);
    }
}

static void a_whole_sleeps_as_one(void **state) {
    const stage s = stage_open(state);
    const swath_id root = ADD(s, .radius = 1, .flags = SWATH_SLEEPS),
                   part = ADD(s, .position = {5}, .radius = 1);
    assert_ok(swath_attach(s.world, 1, &part, &root));
    stage_run(s, 40);
    assert_int_equal(sleepers(s), 2);
    stage_set_velocity(s, root, 0, 3);
    assert_false(sleeps(s, part));
    assert_near(stage_get(s, part).velocity[1], 3, 0);
    stage_run(s, 20);
    assert_near(stage_get(s, part).position[1], 1, 1e-4);
    stage_set_velocity(s, root, 0, 0);
    stage_run(s, 40);
    assert_int_equal(sleepers(s), 2);
    swath_bodies spin = {.struct_size = sizeof spin};
    *(s.dimensions == 2 ? &spin.angular_velocity : &spin.angular_velocity_z) = &(float){0.01F};
    assert_ok(swath_set_bodies(s.world, 1, &part, &spin));
    stage_run(s, 40);
    assert_int_equal(sleepers(s), 0);
    stage_close(s);
}

static void joints_keep_their_loads(void **state) {
    for (int way = 0; way < 4; way++) {
        const stage s = stage_open(state);
        stage_set_gravity(s, 0, -10);
        const swath_id ids[] = {ADD(s, .motion = SWATH_STATIC),
                                ADD(s, .position = {0, -2}, .radius = 0.5F, .flags = SWATH_SLEEPS),
                                ADD(s, .position = {0, -4}, .radius = 0.5F, .flags = SWATH_SLEEPS)};
        swath_joint joints[2];
        assert_ok(swath_add_joints(
            s.world, 2,
            SWATH_ARGS(swath_joints, .a = ids, .b = ids + 1, .anchor_b_y = (const float[]){2, 2}),
            joints));
        stage_run(s, SETTLING);
        ADD(s, .position = {50}, .radius = 1);
        assert_ok(swath_set_joints(s.world, 1, joints,
                                   SWATH_ARGS(swath_joints, .anchor_b_y = &(float){2})));
        stage_run(s, 2);
        assert_int_equal(sleepers(s), 2);
        float force = 0;
        assert_ok(
            swath_get_joints(s.world, 1, joints, SWATH_ARGS(swath_joints_out, .force_y = &force)));
        assert_near(force, 20, 0.2);
        if (way == 0) assert_ok(swath_remove_joints(s.world, 1, joints));
        if (way == 1) assert_ok(swath_remove_bodies(s.world, 1, ids));
        if (way == 2) SET_BODY(s, ids[0], .motion = &(uint32_t){SWATH_DYNAMIC});
        if (way == 3)
            assert_ok(swath_set_joints(s.world, 1, joints,
                                       SWATH_ARGS(swath_joints, .breaking_force = &(float){5})));
        assert_int_equal(sleepers(s), 0);
        stage_run(s, 60);
        assert_near(stage_get(s, ids[2]).velocity[1], -10, 0.4);
        stage_close(s);
    }
}

static uint8_t *section_words(saved_world saved, const char *tag) {
    for (size_t at = 0; at + 4 <= saved.size; at += 4)
        if (memcmp(saved.bytes + at, tag, 4) == 0) return saved.bytes + at + 12;
    fail_msg("there is no section %s", tag);
    return saved.bytes;
}

static void damaged_sections_are_refused(void **state) {
    const yard y = sleeping_yard(state);
    stage_wall(y.s, y.crate, 50, 0, 0);
    const uint32_t other = SWATH_INDEX(y.far[0]);
    const struct {
        const char *tag;
        uint32_t word, value;
        const char *phrase;
    } faults[] = {
        {"ISLE", 1, 2, "island 0"},           {"ISLE", 2, 0, "island 0"},
        {"ISLE", 2, 99, "island 0"},          {"ISLE", 3, 99, "island 0"},
        {"ISLE", 6, HEIGHT - 1, "no island"}, {"SLEP", 0, SWATH_INDEX(y.floor), "cannot sleep"},
        {"SLEP", 0, 999, "cannot sleep"},     {"SLEP", 1, SWATH_INDEX(y.near[0]), "twice"},
        {"SPAR", 1, 999, "not two bodies"},   {"SPAR", 1, other, "neither of its island"},
        {"SPAR", 4, 0xBF800000, "impulse"},   {"SPAR", 6, 0x7FC00000, "friction"},
        {"WALL", 0, 999, "changed wall"}};
    const uint64_t hash = hash_of(y.s.world);
    for (size_t k = 0; k < COUNT_OF(faults); k++) {
        const saved_world saved = save_world(y.s.world);
        uint8_t *word = section_words(saved, faults[k].tag) + (size_t)4 * faults[k].word;
        for (int b = 0; b < 4; b++) word[b] = (uint8_t)(faults[k].value >> 8 * b);
        seal_snapshot(saved);
        assert_refused(swath_restore(y.s.world, saved.size, saved.bytes), SWATH_INVALID_ARGUMENT,
                       faults[k].phrase);
        assert_int_equal(hash_of(y.s.world), hash);
        free(saved.bytes);
    }
    stage_close(y.s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(sleepers_change_nothing),
        IN_2D_AND_3D(the_same_values_do_not_wake),
        IN_2D_AND_3D(a_stack_wakes_as_it_was),
        IN_2D_AND_3D(losing_support_wakes),
        IN_2D_AND_3D(removing_a_sleeper_ends_its_pairs),
        IN_2D_AND_3D(gravity_rules_and_new_walls_wake),
        IN_2D_AND_3D(a_blow_is_as_on_a_body_that_is_awake),
        IN_2D_AND_3D(a_blow_runs_through_a_row_of_islands),
        IN_2D_AND_3D(sensors_report_and_do_not_wake),
        IN_2D_AND_3D(an_event_between_two_islands_stays_open),
        IN_2D_AND_3D(some_bodies_never_sleep),
        IN_2D_AND_3D(there_is_no_unit_of_length),
        IN_2D_AND_3D(a_whole_sleeps_as_one),
        IN_2D(joints_keep_their_loads),
        IN_2D_AND_3D(damaged_sections_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
