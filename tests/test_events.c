/* Begin and end events. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 150, INDICES = 2 * COUNT, LAYERS = 3 };

/* Balls under churn, and what a brute force says of them. Layer 2 has no events with itself, and
 * only layer 0 keeps its bodies apart. */
typedef struct churn {
    stage s;
    generator random;
    swath_id ids[INDICES]; /* Zero where there is no body. */
    body now[INDICES];
    bool open[INDICES][INDICES];
    bool pushed[INDICES][INDICES]; /* Whether the pair passed momentum in the last frame. */
} churn;

static void spawn(churn *c) {
    body added = {.layer = random_below(&c->random, LAYERS)};
    added.radius = (float)random_between(&c->random, 0.3, 0.9);
    for (uint32_t axis = 0; axis < c->s.dimensions; axis++) {
        added.position[axis] = (float)random_between(&c->random, 0, c->s.dimensions == 2 ? 16 : 7);
        added.velocity[axis] = (float)random_between(&c->random, -3, 3);
    }
    const swath_id id = stage_add(c->s, added);
    c->ids[SWATH_INDEX(id)] = id;
}

static void change_some(churn *c) {
    for (int i = 0; i < 8; i++) {
        swath_id *id = &c->ids[random_below(&c->random, COUNT)];
        const float radius = (float)random_between(&c->random, 0.3, 0.9);
        if (!*id) continue;
        assert_ok(swath_set_bodies(c->s.world, 1, id, SWATH_ARGS(swath_bodies, .radius = &radius)));
        if (i % 2) continue;
        assert_ok(swath_remove_bodies(c->s.world, 1, id));
        *id = 0;
        spawn(c);
    }
    for (int i = 0; i < INDICES; i++)
        if (c->ids[i]) c->now[i] = stage_get(c->s, c->ids[i]);
}

static void apply_events(churn *c, uint32_t list, const swath_events *events) {
    size_t next = 0;
    for (uint32_t slot = 0; slot < LAYERS * LAYERS; slot++) {
        const uint32_t low = slot / LAYERS, high = slot % LAYERS;
        swath_range range;
        if (low > high) continue;
        assert_ok(swath_get_range(c->s.world, list, high, low, &range));
        assert_int_equal(range.first, next);
        for (; next < range.end; next++) {
            const uint32_t a = events->a[next], b = events->b[next];
            assert_true(c->now[a].layer == low && c->now[b].layer == high);
            assert_true(next == range.first ||
                        events->a[next - 1] * INDICES + events->b[next - 1] < a * INDICES + b);
            assert_int_equal(events->flags[next],
                             (c->ids[a] ? 0 : SWATH_A_REMOVED) | (c->ids[b] ? 0 : SWATH_B_REMOVED));
            bool *open = a < b ? &c->open[a][b] : &c->open[b][a];
            assert_int_equal(*open, list == SWATH_END_EVENTS);
            *open = !*open;
        }
    }
    assert_int_equal(next, events->count);
}

/* Returns how many of the pairs were apart, and have events. */
static size_t note_pushes(churn *c) {
    const swath_contacts *contacts = swath_get_contacts(c->s.world);
    size_t apart = 0;
    memset(c->pushed, 0, sizeof c->pushed);
    for (size_t i = 0; i < contacts->count; i++) {
        const body *a = &c->now[contacts->a[i]], *b = &c->now[contacts->b[i]];
        const double depth = a->radius + b->radius - distance_between(a, b);
        const bool pushed = contacts->impulse && contacts->impulse[i] > 0;
        assert_near(contacts->depth[i], pushed ? fmax(depth, 0) : depth, 1e-4);
        if (!pushed) continue;
        assert_true(a->layer == b->layer && a->layer != 1);
        c->pushed[contacts->a[i]][contacts->b[i]] = true;
        apart += a->layer == 0 && depth < -1e-4;
    }
    return apart;
}

static void check_pair(const churn *c, int a, int b, bool was_open) {
    const body *first = &c->now[a], *second = &c->now[b];
    if (!c->ids[a] || !c->ids[b] || first->layer + second->layer == 4) {
        assert_false(c->open[a][b]);
        return;
    }
    double gap = distance_between(first, second) - first->radius - second->radius;
    if (was_open && first->layer + second->layer == 0)
        gap -= 2 * fminf(first->radius, second->radius) / 20;
    if (c->pushed[a][b])
        assert_true(c->open[a][b]);
    else if (fabs(gap) > 1e-4)
        assert_int_equal(c->open[a][b], gap < 0);
}

static void events_are_the_difference_of_successive_contact_sets(void **state) {
    churn *c = zeroed(2, sizeof *c), *before = c + 1;
    c->s = stage_open(state);
    for (uint32_t a = 0; a < LAYERS - 1; a++)
        for (uint32_t b = a; b < LAYERS; b++)
            SET_RULE(c->s, a, b,
                     .actions =
                         SWATH_EVENTS | (b ? 0 : SWATH_SEPARATE) | (a || !b ? SWATH_REPORT : 0));
    for (int i = 0; i < COUNT; i++) spawn(c);
    size_t ended = 0, blows = 0;
    for (int frame = 0; frame < 100; frame++) {
        change_some(c);
        *before = *c;
        assert_ok(frame % 5 ? swath_step(c->s.world, TICK) : swath_detect(c->s.world));
        apply_events(c, SWATH_END_EVENTS, swath_get_end_events(c->s.world));
        apply_events(c, SWATH_BEGIN_EVENTS, swath_get_begin_events(c->s.world));
        blows += note_pushes(c);
        ended += swath_get_end_events(c->s.world)->count;
        for (int a = 0; a < INDICES; a++)
            for (int b = a + 1; b < INDICES; b++) check_pair(c, a, b, before->open[a][b]);
    }
    assert_true(ended > 500 && blows > 10);
    stage_close(c->s);
    free(c);
}

static void expect_events(stage s, size_t begins, size_t ends) {
    stage_run(s, 1);
    assert_int_equal(swath_get_begin_events(s.world)->count, begins);
    assert_int_equal(swath_get_end_events(s.world)->count, ends);
}

static void a_blow_across_a_gap_has_events_though_it_is_not_listed(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | SWATH_EVENTS, .restitution = 1);
    ADD(s, .radius = 0.5F, .velocity = {24});
    ADD(s, .radius = 0.5F, .position = {1.05F});
    expect_events(s, 1, 0);
    assert_int_equal(swath_get_contacts(s.world)->count, 0);
    expect_events(s, 0, 1);
    stage_close(s);
}

static void resting_contacts_do_not_flicker(void **state) {
    for (int way = 0; way < 6; way++) {
        const stage s = stage_open(state);
        SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | SWATH_EVENTS | (way & 1 ? SWATH_SWEPT : 0));
        stage_set_gravity(s, 0, -10);
        stage_wall(s, stage_box(s, 5, (float)(way % 2), 5), 0, -(float)(way % 2), 0);
        const swath_shape shape = way / 2 ? stage_box(s, 0.5F, 0.5F, 0.5F) : 0;
        for (int i = 0; i < 5; i++)
            ADD(s, .position = {0, 0.5F + (float)i}, .shape = shape, .radius = shape ? 0 : 0.5F,
                .mass = way / 2 == 2 ? (float)(1 + 2 * i) : 1);
        expect_events(s, 5, 0);
        for (int step = 0; step < 200; step++) expect_events(s, 0, 0);
        stage_close(s);
    }
}

static void a_point_that_lands_on_a_floor_begins_once(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .actions = SWATH_SEPARATE | SWATH_EVENTS | SWATH_SWEPT);
    stage_set_gravity(s, 0, -10);
    stage_wall(s, stage_box(s, 5, 1, 5), 0, -1, 0);
    ADD(s, .position = {1, 1});
    size_t begun = 0;
    for (int step = 0; step < 100; step++) {
        stage_run(s, 1);
        begun += swath_get_begin_events(s.world)->count;
        assert_int_equal(swath_get_end_events(s.world)->count, 0);
    }
    assert_int_equal(begun, 1);
    stage_close(s);
}

static void a_pair_ends_with_its_layer_its_rule_or_its_bodies(void **state) {
    const stage s = stage_open(state);
    SET_RULE(s, 0, 0, .actions = SWATH_EVENTS);
    SET_RULE(s, 0, 1, .actions = SWATH_EVENTS);
    const swath_id ids[] = {ADD(s, .radius = 1), ADD(s, .radius = 1)};
    expect_events(s, 1, 0);
    assert_ok(swath_set_bodies(s.world, 1, ids, SWATH_ARGS(swath_bodies, .layer = &(uint32_t){1})));
    expect_events(s, 1, 1);
    SET_RULE(s, 0, 1, .actions = SWATH_REPORT);
    expect_events(s, 0, 1);
    SET_RULE(s, 0, 1, .actions = SWATH_EVENTS);
    expect_events(s, 1, 0);
    assert_ok(swath_remove_bodies(s.world, 2, ids));
    expect_events(s, 0, 1);
    assert_int_equal(swath_get_end_events(s.world)->flags[0], SWATH_A_REMOVED | SWATH_B_REMOVED);
    assert_int_equal(SWATH_INDEX(ADD(s, .radius = 1)), 2);
    expect_events(s, 0, 0);
    stage_close(s);
}

static void a_range_holds_the_contacts_of_one_layer_pair(void **state) {
    const stage s = stage_open(state);
    for (uint32_t i = 0; i < 6; i++) ADD(s, .radius = 1, .layer = i % 2 ? 31 : 4);
    stage_run(s, 1);
    swath_range range;
    assert_ok(swath_get_range(s.world, SWATH_CONTACTS, 31, 4, &range));
    assert_int_equal(range.end - range.first, 9);
    for (size_t i = range.first; i < range.end; i++) {
        assert_int_equal(swath_get_contacts(s.world)->a[i] % 2, 0);
        assert_int_equal(swath_get_contacts(s.world)->b[i] % 2, 1);
    }
    assert_ok(swath_get_range(s.world, SWATH_CONTACTS, 0, 4, &range));
    assert_int_equal(range.first, range.end);
    assert_refused(swath_get_range(s.world, 3, 0, 0, &range), SWATH_INVALID_ARGUMENT, "list");
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(events_are_the_difference_of_successive_contact_sets),
        IN_2D_AND_3D(a_blow_across_a_gap_has_events_though_it_is_not_listed),
        IN_2D_AND_3D(resting_contacts_do_not_flicker),
        IN_2D_AND_3D(a_point_that_lands_on_a_floor_begins_once),
        IN_2D_AND_3D(a_pair_ends_with_its_layer_its_rule_or_its_bodies),
        IN_2D_AND_3D(a_range_holds_the_contacts_of_one_layer_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
