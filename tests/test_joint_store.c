/* Joints as data: adding, reading, changing, removing and saving them, and the pairs they exclude.
 */
#include "support/random.h"
#include "support/rigid.h"
#include "support/snapshots.h"

#include <math.h>
#include <stdlib.h>

/* Every column, for calls with a stride. */
typedef struct record {
    swath_id a, b;
    uint32_t kind, flags;
    float anchor_a_x, anchor_a_y, anchor_b_x, anchor_b_y, lower, upper, axis_x, axis_y, angle;
    float motor_speed, max_motor_force, spring_frequency, spring_damping, spring_rest;
    float breaking_force, breaking_torque, force_x, force_y, torque, coordinate;
} record;

#define COLUMNS_OF(r)                                                                              \
    sizeof *(r), &(r)->kind, &(r)->a, &(r)->b, &(r)->anchor_a_x, &(r)->anchor_a_y,                 \
        &(r)->anchor_b_x, &(r)->anchor_b_y, &(r)->lower, &(r)->upper, &(r)->axis_x, &(r)->axis_y,  \
        &(r)->angle, &(r)->motor_speed, &(r)->max_motor_force, &(r)->spring_frequency,             \
        &(r)->spring_damping, &(r)->spring_rest, &(r)->breaking_force, &(r)->breaking_torque,      \
        &(r)->flags

static swath_joints view_of(const record *r) {
    return (swath_joints){sizeof(swath_joints), COLUMNS_OF(r)};
}

static swath_status get_into(stage s, size_t count, const swath_joint *ids, record *r) {
    const swath_joints_out out = {sizeof out,  COLUMNS_OF(r), &r->force_x,
                                  &r->force_y, &r->torque,    &r->coordinate};
    return swath_get_joints(s.world, count, ids, &out);
}

static record get(stage s, swath_joint id) {
    record found = {0};
    assert_ok(get_into(s, 1, &id, &found));
    return found;
}

static record sample(swath_id a, swath_id b) {
    return (record){a,
                    b,
                    SWATH_SLIDER,
                    SWATH_JOINED_MEET,
                    1,
                    2,
                    3,
                    4,
                    5,
                    6,
                    0,
                    -1,
                    7,
                    8,
                    9,
                    10,
                    11,
                    12,
                    13,
                    14,
                    0,
                    0,
                    0,
                    -2};
}

static void every_column_comes_back(void **state) {
    const stage s = stage_open(state);
    const swath_id a = ADD(s, .motion = SWATH_STATIC), b = ADD(s, .motion = SWATH_KINEMATIC);
    record given[2] = {sample(a, b), sample(b, a)}, found[2];
    given[1].breaking_torque = 1e30F;
    const swath_joints columns = view_of(given);
    swath_joint ids[2];
    assert_ok(swath_add_joints(s.world, 2, &columns, ids));
    assert_ok(get_into(s, 2, ids, found));
    assert_memory_equal(found, given, sizeof given);
    assert_int_equal(stats_of(s.world).joints, 2);

    assert_ok(swath_set_joints(s.world, 3, (const swath_joint[]){ids[0], ids[1], ids[0]},
                               JOINTS(.axis_x = (const float[]){9, 3, 0.75F})));
    assert_near(get(s, ids[0]).axis_x, 0.6, 1e-7);
    assert_near(get(s, ids[0]).axis_y, -0.8, 1e-7);
    assert_near(get(s, ids[1]).motor_speed, 8, 0);

    const uint64_t hash = hash_of(s.world);
    const swath_joints again = view_of(found);
    assert_ok(get_into(s, 2, ids, found));
    assert_ok(swath_set_joints(s.world, 2, ids, &again));
    assert_int_equal(hash_of(s.world), hash);
    stage_close(s);
}

static void check_range(record found, double lower, double upper) {
    assert_near(found.lower, lower, 1e-5);
    assert_near(found.upper, upper, 1e-5);
}

static void defaults_come_from_the_pose(void **state) {
    const stage s = stage_open(state);
    const swath_id a = ADD(s, .position = {1, 0}, .angle = (float)(PI / 2)),
                   b = ADD(s, .position = {4, 6}, .angle = 2);
    SET_BODY(s, a, .scale = F(3));
    const uint32_t *distance = U(SWATH_DISTANCE);
    /* Its anchor on a is at (1, 2). */
    check_range(get(s, JOIN(s, a, b, .kind = distance, .anchor_a_x = F(2))), 5, 5);
    check_range(get(s, JOIN(s, a, b, .kind = distance, .upper = F(9))), 0, 9);
    check_range(get(s, JOIN(s, a, b, .kind = distance, .lower = F(2))), 2, SWATH_MAX_VALUE);
    check_range(get(s, JOIN(s, a, b, .kind = distance, .max_motor_force = F(1))), 0,
                SWATH_MAX_VALUE);
    const record spring = get(s, JOIN(s, a, b, .kind = distance, .spring_frequency = F(1)));
    check_range(spring, 0, SWATH_MAX_VALUE);
    assert_near(spring.spring_rest, sqrt(45), 1e-5);

    const record pin = get(s, JOIN(s, a, b, .kind = NULL));
    check_range(pin, -SWATH_MAX_VALUE, SWATH_MAX_VALUE);
    assert_near(pin.angle, 2 - PI / 2, 1e-6);
    assert_near(pin.spring_rest, 2 - PI / 2, 1e-6);
    assert_near(get(s, JOIN(s, a, b, .kind = U(SWATH_SLIDER))).coordinate, 6, 1e-5);
    assert_near(get(s, JOIN(s, a, b, .kind = U(SWATH_SLIDER), .axis_y = F(5))).coordinate, -3,
                1e-5);
    stage_close(s);
}

static void a_limited_angle_ignores_whole_turns(void **state) {
    const stage s = stage_open(state);
    const swath_id a = ADD(s, .angle = 0), b = ADD(s, .angle = 0);
    const swath_joint loose = JOIN(s, a, b, .kind = NULL),
                      limited = JOIN(s, a, b, .lower = F(3), .upper = F(5)),
                      weld = JOIN(s, a, b, .kind = U(SWATH_WELD));
    SET_BODY(s, b, .angle = F(-100));
    assert_near(get(s, loose).coordinate, -100, 0);
    assert_near(get(s, limited).coordinate, 34 * PI - 100, 1e-5);
    assert_near(get(s, weld).coordinate, 32 * PI - 100, 1e-5);
    stage_close(s);
}

/* The second of two entries is bad. */
#define REFUSE(member, value, call, status, phrases)                                               \
    do {                                                                                           \
        given[1] = given[0];                                                                       \
        given[1].member = (value);                                                                 \
        assert_refused(call, status, "joint 1," phrases);                                          \
        assert_int_equal(hash_of(s.world), hash);                                                  \
    } while (0)
#define ADDING swath_add_joints(s.world, 2, &columns, NULL)
#define SETTING swath_set_joints(s.world, 2, ids, &columns)
#define BAD SWATH_INVALID_ARGUMENT

static void bad_joints_change_nothing(void **state) {
    const stage s = stage_open(state);
    const swath_id a = ADD(s, .radius = 1), b = ADD(s, .radius = 1), part = ADD(s, .radius = 1),
                   gone = ADD(s, .radius = 1);
    assert_ok(swath_attach(s.world, 1, &part, &a));
    assert_ok(swath_remove_bodies(s.world, 1, &gone));
    record given[2] = {sample(a, b), sample(a, b)};
    given[0].kind = given[1].kind = SWATH_DISTANCE;
    const swath_joints columns = view_of(given);
    swath_joint ids[2];
    assert_ok(swath_add_joints(s.world, 2, &columns, ids));
    given[0].motor_speed = 77;
    const uint64_t hash = hash_of(s.world);

    REFUSE(a, gone, ADDING, SWATH_STALE_ID, "a is stale");
    REFUSE(b, 0, ADDING, SWATH_STALE_ID, "b is stale");
    REFUSE(b, a, ADDING, BAD, "same body");
    REFUSE(b, part, ADDING, BAD, "one whole");
    REFUSE(kind, 4, ADDING, BAD, "kind");
    REFUSE(kind, SWATH_PIN, SETTING, BAD, "kind cannot change");
    REFUSE(a, part, SETTING, BAD, "a cannot change");
    for (int sets = 0; sets < 2; sets++) {
#define REFUSE_VALUE(member, value, phrases)                                                       \
    REFUSE(member, value, sets ? SETTING : ADDING, BAD, phrases)
        REFUSE_VALUE(flags, 2, "flags");
        REFUSE_VALUE(anchor_b_y, NAN, "anchor_b_y,not finite");
        REFUSE_VALUE(axis_x, INFINITY, "axis_x,not finite");
        REFUSE_VALUE(axis_y, 0, "axis is zero");
        REFUSE_VALUE(lower, 7, "lower,above upper");
        REFUSE_VALUE(lower, -1, "lower,negative");
        REFUSE_VALUE(max_motor_force, -1, "max_motor_force,negative");
        REFUSE_VALUE(spring_frequency, -1, "spring_frequency,negative");
        REFUSE_VALUE(spring_damping, -1, "spring_damping,negative");
        REFUSE_VALUE(breaking_force, -1, "breaking_force,negative");
        REFUSE_VALUE(breaking_torque, -1, "breaking_torque,negative");
    }
    assert_refused(swath_add_joints(s.world, 1, JOINTS(.a = &a), NULL), BAD, "joint 0,b is NULL");
    assert_refused(swath_add_joints(s.world, 1, JOINTS(.stride = 4, .a = &a, .b = &b), NULL), BAD,
                   "stride");
    assert_refused(swath_set_joints(s.world, 1, ids, JOINTS(.upper = F(1))), BAD, "above upper");
    ids[1] = 0;
    assert_refused(SETTING, SWATH_STALE_ID, "joint 1");
    assert_refused(swath_remove_joints(s.world, 2, ids), SWATH_STALE_ID, "joint 1");
    assert_int_equal(hash_of(s.world), hash);
    stage_close(s);
}

static void joints_and_turning_are_for_2d(void **state) {
    (void)state;
    const stage s = stage_open(&(void *){&(uint32_t){3}});
    const swath_id a = ADD(s, .flags = SWATH_SLEEPS), b = ADD(s, .radius = 1);
    const uint64_t hash = hash_of(s.world);
    const swath_bodies *turns = SWATH_ARGS(swath_bodies, .flags = U(SWATH_TURNS));
    assert_refused(swath_add_joints(s.world, 1, JOINTS(.a = &a, .b = &b), NULL), SWATH_UNSUPPORTED,
                   "3D");
    assert_refused(swath_add_bodies(s.world, 1, turns, NULL), SWATH_UNSUPPORTED, "body 0,TURNS");
    assert_refused(swath_set_bodies(s.world, 1, &a, turns), SWATH_UNSUPPORTED, "body 0,TURNS");
    assert_int_equal(hash_of(s.world), hash);
    stage_close(s);
}

static size_t contacts_now(stage s) {
    assert_ok(swath_detect(s.world));
    return swath_get_contacts(s.world)->count;
}

static void joined_bodies_meet_only_if_all_their_joints_say_so(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .actions = SWATH_REPORT | SWATH_EVENTS);
    const swath_id a = ADD(s, .radius = 1), b = ADD(s, .radius = 1, .motion = SWATH_STATIC);
    const swath_joint first = JOIN(s, a, b, .flags = U(SWATH_JOINED_MEET));
    assert_int_equal(contacts_now(s), 1);
    const swath_joint second = JOIN(s, b, a, .flags = NULL);
    assert_int_equal(contacts_now(s), 0);
    assert_int_equal(swath_get_end_events(s.world)->count, 1);
    assert_ok(swath_remove_joints(s.world, 2, (const swath_joint[]){second, second}));
    assert_int_equal(contacts_now(s), 1);
    assert_int_equal(swath_get_begin_events(s.world)->count, 1);
    assert_ok(swath_set_joints(s.world, 1, &first, JOINTS(.flags = U(0))));
    assert_int_equal(contacts_now(s), 0);
    stage_close(s);
}

/* On a rope that stays slack, a body passes through the wall or the ball that it is tied to. */
static void a_step_lets_joined_bodies_pass(void **state) {
    for (uint32_t variant = 0; variant < 8; variant++) {
        const stage s = stage_open(state);
        const float speed = variant & 4 ? 600 : 6;
        SET_RULE(s, 0, 0,
                 .actions = SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS |
                            (variant & 1 ? SWATH_SWEPT : 0));
        const swath_id a = ADD(s, .position = {-3, 0}, .radius = 0.5F, .velocity = {speed, 0}),
                       b = ADD(s, .shape = stage_box(s, 1, 1, 0),
                               .motion = variant & 2 ? SWATH_STATIC : SWATH_DYNAMIC);
        JOIN(s, a, b, .kind = U(SWATH_DISTANCE), .upper = F(1000));
        for (int step = 0; step < 60; step++) {
            stage_run(s, 1);
            assert_int_equal(swath_get_contacts(s.world)->count +
                                 swath_get_impacts(s.world)->count +
                                 swath_get_begin_events(s.world)->count +
                                 swath_get_broken_joints(s.world)->count,
                             0);
        }
        assert_near(stage_get(s, a).position[0], speed - 3, 1e-2);
        stage_close(s);
    }
}

static void removing_a_whole_removes_the_joints_of_its_parts(void **state) {
    const stage s = stage_open(state);
    const swath_id root = ADD(s, .radius = 1), part = ADD(s, .radius = 1), a = ADD(s, .radius = 1),
                   b = ADD(s, .radius = 1);
    const swath_joint lost = JOIN(s, a, part, .kind = NULL), kept = JOIN(s, a, b, .kind = NULL);
    JOIN(s, root, part, .kind = NULL);
    assert_ok(swath_attach(s.world, 1, &part, &root));
    const saved_world saved = save_world(s.world);
    assert_ok(swath_restore(s.world, saved.size, saved.bytes));
    free(saved.bytes);
    assert_ok(swath_remove_bodies(s.world, 1, &root));
    assert_int_equal(stats_of(s.world).joints, 1);
    assert_int_equal(get(s, kept).b, b);
    assert_refused(swath_remove_joints(s.world, 1, &lost), SWATH_STALE_ID, "stale");
    stage_close(s);
}

enum { CAST = 12, ROUNDS = 1500 };

/* Every joint ever made. All the bodies overlap. */
typedef struct ledger {
    swath_id bodies[CAST];
    size_t count;
    swath_joint ids[ROUNDS];
    uint32_t ends[ROUNDS][2], flags[ROUNDS];
    bool is_live[ROUNDS];
} ledger;

static void play_round(stage s, ledger *known, generator random) {
    const uint32_t choice = random_below(&random, 10), a = random_below(&random, CAST);
    const uint32_t b = (a + 1 + random_below(&random, CAST - 1)) % CAST;
    if (choice < 7) {
        const size_t k = known->count++;
        known->flags[k] = choice < 3 ? SWATH_JOINED_MEET : 0;
        known->ids[k] = JOIN(s, known->bodies[a], known->bodies[b], .flags = &known->flags[k]);
        known->ends[k][0] = a, known->ends[k][1] = b, known->is_live[k] = true;
    } else if (choice < 9 && known->count) {
        const size_t k = known->count - 1 - random_below(&random, 30) % known->count;
        assert_int_equal(swath_remove_joints(s.world, 1, &known->ids[k]),
                         known->is_live[k] ? SWATH_OK : SWATH_STALE_ID);
        known->is_live[k] = false;
    } else {
        assert_ok(swath_remove_bodies(s.world, 1, &known->bodies[a]));
        known->bodies[a] = ADD(s, .radius = 1);
        for (size_t k = 0; k < known->count; k++)
            known->is_live[k] &= known->ends[k][0] != a && known->ends[k][1] != a;
    }
}

static void check_ledger(stage s, const ledger *known) {
    bool excluded[CAST][CAST] = {{false}};
    size_t live = 0, pairs = CAST * (CAST - 1) / 2;
    for (size_t k = 0; k < known->count; k++) {
        record found = {0};
        assert_int_equal(get_into(s, 1, &known->ids[k], &found),
                         known->is_live[k] ? SWATH_OK : SWATH_STALE_ID);
        if (!known->is_live[k]) continue;
        const uint32_t a = known->ends[k][0], b = known->ends[k][1];
        assert_true(found.a == known->bodies[a] && found.b == known->bodies[b]);
        live++;
        if (known->flags[k] || excluded[a][b]) continue;
        excluded[a][b] = excluded[b][a] = true;
        pairs--;
    }
    assert_int_equal(stats_of(s.world).joints, live);
    assert_int_equal(contacts_now(s), pairs);
}

static void a_restored_world_goes_on_alike(void **state) {
    const stage s[2] = {stage_open(state), stage_open(state)};
    ledger *known = zeroed(2, sizeof *known);
    for (size_t i = 0; i < (size_t)2 * CAST; i++)
        known[i % 2].bodies[i / 2] = ADD(s[i % 2], .radius = 1);
    generator random = {15};
    for (int round = 1; round <= ROUNDS; round++) {
        const generator draws = {random_bits(&random)};
        for (int w = 0; w < 2; w++) play_round(s[w], &known[w], draws);
        if (round % 25) continue;
        for (int w = 0; w < 2; w++) check_ledger(s[w], &known[w]);
        const saved_world saved = save_world(s[0].world);
        assert_saves_as(s[1].world, saved);
        JOIN(s[1], known->bodies[0], known->bodies[1], .kind = NULL);
        assert_true(hash_of(s[1].world) != hash_of(s[0].world));
        assert_ok(swath_restore(s[1].world, saved.size, saved.bytes));
        if (round % 100 == 0) assert_ok(swath_trim(s[1].world));
        free(saved.bytes);
    }
    free(known);
    for (int w = 0; w < 2; w++) stage_close(s[w]);
}

static void a_hub_loses_its_joints_and_trim_their_memory(void **state) {
    enum { SPOKES = 50000 };
    const stage s = stage_open(state);
    const swath_id hub = ADD(s, .radius = SPOKES);
    for (int i = 0; i < SPOKES; i++) {
        const swath_id spoke = ADD(s, .position = {(float)i, 0}, .motion = SWATH_STATIC);
        if (i) JOIN(s, hub, spoke, .kind = NULL);
    }
    assert_int_equal(contacts_now(s), 1);
    assert_ok(swath_trim(s.world));
    const size_t held = stats_of(s.world).memory;
    assert_ok(swath_remove_bodies(s.world, 1, &hub));
    assert_int_equal(stats_of(s.world).joints, 0);
    assert_ok(swath_trim(s.world));
    assert_between(stats_of(s.world).memory, 1, held - (size_t)100 * SPOKES);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_2D(every_column_comes_back),
                                       IN_2D(defaults_come_from_the_pose),
                                       IN_2D(a_limited_angle_ignores_whole_turns),
                                       IN_2D(bad_joints_change_nothing),
                                       cmocka_unit_test(joints_and_turning_are_for_2d),
                                       IN_2D(joined_bodies_meet_only_if_all_their_joints_say_so),
                                       IN_2D(a_step_lets_joined_bodies_pass),
                                       IN_2D(removing_a_whole_removes_the_joints_of_its_parts),
                                       IN_2D(a_restored_world_goes_on_alike),
                                       IN_2D(a_hub_loses_its_joints_and_trim_their_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
