/* A long game of random calls among sleepers. A twin on another instruction set gets the same
 * calls, and is restored, trimmed and tuned at random moments, and made to fail steps. */
#include "support/heap.h"
#include "support/random.h"
#include "support/snapshots.h"
#include "support/stage.h"

#include <stdlib.h>

enum { BODIES = 40, MOST_INDICES = 4 * BODIES, FRAMES = 4000, LAYERS = 3, KINDS_OF_CALL = 11 };

typedef struct player {
    stage s;
    heap counts;
    generator random;
    swath_shape crate;
    swath_id ids[BODIES];
    swath_joint joint;
} player;

static swath_id add_any_body(player *p) {
    static const uint32_t motions[] = {SWATH_STATIC, SWATH_KINEMATIC, SWATH_DYNAMIC};
    body b = {.flags = SWATH_SLEEPS, .angular_damping = 3};
    b.position[0] = (float)random_between(&p->random, -20, 20);
    b.position[1] = (float)random_between(&p->random, 0.5, 2);
    b.layer = random_below(&p->random, LAYERS);
    const uint32_t kind = random_below(&p->random, 12);
    b.motion = motions[kind < 2 ? kind : 2];
    b.rank = kind == 2;
    if (p->s.dimensions == 2 && kind % 2) b.flags |= SWATH_TURNS;
    if (kind % 3)
        b.shape = p->crate;
    else
        b.radius = 0.5F;
    return stage_add(p->s, b);
}

static void open_player(player *p, void **state, uint32_t isa) {
    swath_options options = heap_options(&p->counts);
    options.isa = isa;
    const stage s = p->s = stage_open_with(state, options);
    p->random.state = 5;
    p->crate = stage_box(s, 0.5F, 0.4F, 0.5F);
    stage_set_gravity(s, 0, -10);
    stage_block(s, 0, -1, 500, 1);
    for (uint32_t a = 0; a < LAYERS; a++) {
        for (uint32_t b = a; b < LAYERS; b++)
            SET_RULE(s, a, b, .friction = 0.6F,
                     .actions = SWATH_REPORT | SWATH_EVENTS | (b == 2 ? 0 : SWATH_SEPARATE) |
                                (a == 1 ? SWATH_SWEPT : 0));
        SET_RULE(s, a, WALL_LAYER, .friction = 0.8F, .actions = SWATH_SEPARATE | SWATH_EVENTS);
    }
    for (int i = 0; i < BODIES; i++) p->ids[i] = add_any_body(p);
}

static void replace_removed_bodies(player *p) {
    for (int i = 0; i < BODIES; i++)
        if (swath_get_asleep(p->s.world, 1, &p->ids[i], &(uint8_t){0}) == SWATH_STALE_ID)
            p->ids[i] = add_any_body(p);
}

/* Some are refused, such as a loop of parts or a stale joint. */
static swath_status make_any_call(player *p) {
    swath_world *world = p->s.world;
    const swath_id *a = &p->ids[random_below(&p->random, BODIES)];
    const swath_id *b = &p->ids[random_below(&p->random, BODIES)];
    const float value = (float)random_between(&p->random, -8, 8);
    const uint32_t choice = random_below(&p->random, 3);
    switch (random_below(&p->random, KINDS_OF_CALL)) {
    case 0: return swath_set_bodies(world, 1, a, SWATH_ARGS(swath_bodies, .x = &value));
    case 1: return swath_set_bodies(world, 1, a, SWATH_ARGS(swath_bodies, .velocity_x = &value));
    case 2: return swath_set_bodies(world, 1, a, SWATH_ARGS(swath_bodies, .motion = &choice));
    case 3: return swath_set_bodies(world, 1, a, SWATH_ARGS(swath_bodies, .layer = &choice));
    case 4: return swath_attach(world, 1, a, b);
    case 5: return swath_attach(world, 1, a, &(swath_id){0});
    case 6:
        return swath_add_joints(world, 1,
                                SWATH_ARGS(swath_joints, .a = a, .b = b,
                                           .kind = &(uint32_t){SWATH_DISTANCE},
                                           .breaking_force = &(float){60}),
                                &p->joint);
    case 7: return swath_remove_joints(world, 1, &p->joint);
    default: return swath_remove_bodies(world, 1, a);
    }
}

static void trouble_the_twin(player *twin, const player *first, generator *random, bool steps) {
    swath_world *world = twin->s.world;
    if (random_chance(random, 0.1)) {
        const saved_world saved = save_world(first->s.world);
        assert_ok(swath_step(world, TICK));
        assert_ok(swath_restore(world, saved.size, saved.bytes));
        assert_saves_as(world, saved);
        free(saved.bytes);
    }
    const swath_tuning *tuning;
    if (random_chance(random, 0.05))
        assert_ok(swath_tune(world,
                             SWATH_ARGS(swath_tune_options, .max_threads = 1, .frames = 1,
                                        .period = 1e-9, .dt = TICK),
                             &tuning));
    if (random_chance(random, 0.3)) {
        assert_ok(swath_trim(world));
        twin->counts.failing_request = twin->counts.requests + 1 + random_below(random, 80);
    }
    const swath_status status = steps ? swath_step(world, TICK) : swath_detect(world);
    twin->counts.failing_request = 0;
    if (status == SWATH_OK) return;
    assert_int_equal(status, SWATH_OUT_OF_MEMORY);
    assert_int_equal(hash_of(world), hash_of(first->s.world));
    assert_ok(steps ? swath_step(world, TICK) : swath_detect(world));
}

static void follow_events(bool (*open)[MOST_INDICES], const swath_events *events, bool opens) {
    for (size_t i = 0; i < events->count; i++) {
        const uint32_t a = events->a[i], b = events->b[i];
        assert_true(a < MOST_INDICES && b < MOST_INDICES && open[a][b] != opens);
        open[a][b] = open[b][a] = opens;
    }
}

/* What sleeps through the next step must not fall if all are woken for it. */
static void check_sleepers_rest(const player *p, stage probe) {
    uint8_t asleep[BODIES];
    const saved_world saved = save_world(p->s.world);
    assert_ok(swath_restore(probe.world, saved.size, saved.bytes));
    stage_run(probe, 1);
    assert_ok(swath_get_asleep(probe.world, BODIES, p->ids, asleep));
    size_t count = 0;
    for (int i = 0; i < BODIES; i++) count += asleep[i];
    assert_int_equal(stats_of(probe.world).sleeping_bodies, count);

    assert_ok(swath_restore(probe.world, saved.size, saved.bytes));
    free(saved.bytes);
    stage_set_gravity(probe, 0, -10.001F);
    stage_run(probe, 1);
    for (int i = 0; i < BODIES; i++)
        if (asleep[i]) assert_true(stage_get(probe, p->ids[i]).velocity[1] > -0.15F);
}

static void play(void **state) {
    player *players = zeroed(2, sizeof *players), *first = &players[0];
    bool(*open)[MOST_INDICES] = zeroed(MOST_INDICES, sizeof *open);
    open_player(first, state, SWATH_ISA_BEST);
    open_player(&players[1], state, SWATH_ISA_PORTABLE);
    const stage probe = stage_open(state);
    generator random = {9};
    size_t slept = 0, wakings = 0, asleep = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int calls = random_chance(&random, 0.06) ? 3 : 0; calls > 0; calls--) {
            assert_int_equal(make_any_call(first), make_any_call(&players[1]));
            for (int w = 0; w < 2; w++) replace_removed_bodies(&players[w]);
        }
        const bool steps = random_chance(&random, 0.9);
        trouble_the_twin(&players[1], first, &random, steps);
        assert_ok(steps ? swath_step(first->s.world, TICK) : swath_detect(first->s.world));
        assert_int_equal(stage_digest(players[1].s), stage_digest(first->s));
        assert_int_equal(hash_of(players[1].s.world), hash_of(first->s.world));
        follow_events(open, swath_get_end_events(first->s.world), false);
        follow_events(open, swath_get_begin_events(first->s.world), true);
        if (frame % 3 == 0) check_sleepers_rest(first, probe);
        wakings += stats_of(first->s.world).sleeping_bodies < asleep;
        slept += asleep = stats_of(first->s.world).sleeping_bodies;
    }
    assert_between(slept, FRAMES * BODIES / 5, SIZE_MAX);
    assert_between(wakings, FRAMES / 40, SIZE_MAX);
    for (int w = 0; w < 2; w++) stage_close(players[w].s);
    stage_close(probe);
    free(open);
    free(players);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_2D_AND_3D(play)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
