/* One game that makes every kind of call, played while each request for memory fails in turn.
 * To run some cases alone: test_out_of_memory NAME_PATTERN */
#include "support/heap.h"
#include "support/inquiry.h"
#include "support/jobs.h"
#include "support/snapshots.h"
#include "support/state_digest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCHES = 4, SHAPES = 3, MANY_CORNERS = 260 };

typedef struct setting {
    uint32_t dimensions, threads;
    size_t count;
} setting;

typedef struct game {
    setting setting;
    const body *cast;
    heap counts;
    int garbage; /* What fresh memory is filled with. */
    bool in_parallel;
    size_t parallel_runs, requests_in_parallel;

    swath_world *world;
    swath_shape shapes[SHAPES];
    swath_id *ids;
    swath_joint *joints;
    size_t added;
    const swath_pieces *pieces;
    const swath_pairs *pairs;
    const swath_tuning *tuning;
    swath_query *query;
    const swath_hits *hits;
    saved_world saved;
} game;

static void *allocate(void *user, size_t size, size_t alignment) {
    game *g = user;
    g->requests_in_parallel += g->in_parallel;
    void *memory = heap_options(&g->counts).allocate(&g->counts, size, alignment);
    return memory ? memset(memory, g->garbage, size) : NULL;
}

static void release(void *user, void *memory, size_t size) {
    game *g = user;
    g->requests_in_parallel += g->in_parallel;
    heap_options(&g->counts).release(&g->counts, memory, size);
}

static void share_out(void *user, uint32_t count, uint32_t workers, swath_task *task,
                      void *context) {
    game *g = user;
    g->in_parallel = true;
    g->parallel_runs++;
    run_on_threads(NULL, count, workers, task, context);
    g->in_parallel = false;
}

static swath_status create(game *g) {
    return swath_create(SWATH_ARGS(swath_options, .dimensions = g->setting.dimensions,
                                   .threads = g->setting.threads, .user = g,
                                   .parallel_for = share_out, .allocate = allocate,
                                   .release = release),
                        &g->world);
}

static swath_status add_shape(game *g) {
    static const float flat[] = {0, 0, 0.5F, 0, 0.7F, 0.3F, 0.5F, 0.6F, 0, 0.6F, -0.2F, 0.3F};
    static const float deep[] = {0, 0, 0,    0.6F, 0,    0,    0,    0.6F,  0,
                                 0, 0, 0.6F, 0.5F, 0.5F, 0.5F, 0.4F, -0.2F, 0.4F};
    size_t number = 0;
    while (g->shapes[number]) number++;
    return swath_add_shape(g->world, 2 + 2 * number, g->setting.dimensions == 2 ? flat : deep,
                           &g->shapes[number]);
}

/* A disc, or a cone on it, with its centre as a point that adds no corner. */
static swath_status add_large_shape(game *g) {
    const size_t axes = g->setting.dimensions;
    float points[3 * (MANY_CORNERS + 2)] = {0};
    for (size_t i = 0; i < MANY_CORNERS; i++) {
        points[axes * i] = (float)cos(6.283185307179586 * (double)i / MANY_CORNERS);
        points[axes * i + 1] = (float)sin(6.283185307179586 * (double)i / MANY_CORNERS);
    }
    points[COUNT_OF(points) - 1] = 1;
    swath_shape shape;
    return swath_add_shape(g->world, axes == 2 ? MANY_CORNERS : MANY_CORNERS + 2, points, &shape);
}

/* An L, and the second time one with a hole. */
static swath_status add_concave(game *g) {
    static const size_t sizes[] = {6, 3};
    static const float rings[] = {0, 0, 9, 0, 9, 4, 4, 4, 4, 9, 0, 9, 1, 1, 3, 1, 1, 3};
    if (g->setting.dimensions == 3) return SWATH_OK;
    return swath_add_concave(g->world, g->pieces ? 2 : 1, sizes, rings, &g->pieces);
}

static swath_status set_rules(game *g) {
    const uint32_t all = SWATH_REPORT | SWATH_SEPARATE | SWATH_CONTAINMENT | SWATH_POINTS |
                         SWATH_EVENTS | SWATH_SWEPT;
    assert_ok(
        swath_set_physics(g->world, SWATH_ARGS(swath_physics, .gravity_y = -9, .iterations = 2)));
    assert_ok(swath_set_rule(g->world, 0, 0,
                             SWATH_ARGS(swath_rule, .restitution = 0.25F, .friction = 0.5F)));
    assert_ok(swath_set_rule(g->world, 1, 1, SWATH_ARGS(swath_rule, .actions = SWATH_IGNORE)));
    return swath_set_rule(
        g->world, 0, 1,
        SWATH_ARGS(swath_rule, .actions = all, .same_owner = SWATH_EVENTS, .restitution = 0.5F));
}

static size_t batch_of(const game *g) {
    return g->setting.count / BATCHES;
}

static swath_status add_batch(game *g, uint32_t sets) {
    const swath_bodies columns = body_view(g->cast + g->added, g->setting.dimensions, sets);
    const swath_status status =
        swath_add_bodies(g->world, batch_of(g), &columns, g->ids + g->added);
    if (status == SWATH_OK) g->added += batch_of(g);
    return status;
}

static swath_status add_balls(game *g) {
    return add_batch(g, COLUMN_POSITION | COLUMN_RADIUS);
}

static swath_status add_all_kinds(game *g) {
    return add_batch(g, COLUMN_WHOLE & ~(uint32_t)COLUMN_SHAPE);
}

/* The first batch gains columns, and some of its bodies become static. */
static swath_status alter(game *g) {
    const swath_bodies columns =
        body_view(g->cast, g->setting.dimensions, COLUMN_WHOLE & ~(uint32_t)COLUMN_SHAPE);
    return swath_set_bodies(g->world, batch_of(g), g->ids, &columns);
}

static swath_status give_shapes(game *g) {
    const size_t count = batch_of(g) / 2;
    swath_shape *shapes = zeroed(count, sizeof *shapes);
    float *rates = zeroed(count, sizeof *rates);
    for (size_t i = 0; i < count; i++) shapes[i] = g->shapes[i % SHAPES], rates[i] = (float)(i % 4);
    swath_bodies columns = {.struct_size = sizeof columns, .shape = shapes, .damping = rates};
    *(g->setting.dimensions == 2 ? &columns.angular_velocity : &columns.angular_velocity_y) = rates;
    const swath_status status = swath_set_bodies(g->world, count, g->ids, &columns);
    free(shapes);
    free(rates);
    return status;
}

static swath_status give_scales(game *g) {
    const size_t count = batch_of(g) / 2;
    float *scales = zeroed(count, sizeof *scales);
    for (size_t i = 0; i < count; i++) scales[i] = (float)(2 + i % 5) / 4;
    const swath_status status =
        swath_set_bodies(g->world, count, g->ids, SWATH_ARGS(swath_bodies, .scale = scales));
    free(scales);
    return status;
}

/* Chains of four, of mixed motions. remove_some takes the roots of some. */
static swath_status attach(game *g) {
    const size_t count = batch_of(g) / 4 + batch_of(g) / 8;
    const swath_id *parents = g->ids + batch_of(g) / 2;
    return swath_attach(g->world, count, parents + batch_of(g) / 8, parents);
}

static swath_status detach(game *g) {
    const swath_id none[4] = {0};
    return swath_attach(g->world, COUNT_OF(none), g->ids + batch_of(g) * 3 / 4, none);
}

/* The second batch becomes one island away from the rest, which in a large game is cut in slabs.
 * One in every row runs into the next body, and bounces. */
static swath_status pack_tightly(game *g) {
    enum { ROW = 20 };
    const size_t count = batch_of(g);
    body *packed = zeroed(count, sizeof *packed);
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / ROW;
        packed[i] = (body){.position = {(float)(500 + row), (float)(i % ROW)},
                           .radius = 0.51F,
                           .velocity = {0, i % ROW ? 0 : 9}};
    }
    const swath_bodies columns = body_view(packed, g->setting.dimensions,
                                           COLUMN_POSITION | COLUMN_RADIUS | COLUMN_LAYER |
                                               COLUMN_MOTION | COLUMN_VELOCITY | COLUMN_RANK);
    const swath_status status = swath_set_bodies(g->world, count, g->ids + count, &columns);
    free(packed);
    return status;
}

/* Away from the rest, a bullet that will strike a ball in the next step. */
static swath_status fire(game *g) {
    const body two[] = {{.position = {-500}, .radius = 0.1F, .layer = 1, .velocity = {300}},
                        {.position = {-497}, .radius = 0.5F}};
    const swath_bodies columns =
        body_view(two, g->setting.dimensions,
                  COLUMN_POSITION | COLUMN_RADIUS | COLUMN_LAYER | COLUMN_OWNER | COLUMN_MOTION |
                      COLUMN_VELOCITY | COLUMN_RANK);
    return swath_set_bodies(g->world, 2, g->ids + g->added - 2, &columns);
}

static swath_status remove_some(game *g) {
    return swath_remove_bodies(g->world, batch_of(g) / 4, g->ids + batch_of(g) / 3);
}

static swath_status remove_shape(game *g) {
    return swath_remove_shape(g->world, g->shapes[1]);
}

static swath_status detect(game *g) {
    return swath_detect(g->world);
}

static swath_status step(game *g) {
    return swath_step(g->world, 1.0F / 60);
}

/* Passes the call a small box at each position of the cast. */
static swath_status with_boxes(game *g, swath_status (*call)(game *, const swath_boxes *)) {
    float(*ends)[6] = zeroed(g->setting.count, sizeof *ends);
    for (size_t i = 0; i < g->setting.count; i++)
        for (size_t k = 0; k < 6; k++) ends[i][k] = g->cast[i].position[k % 3] + (k < 3 ? 0 : 0.8F);
    swath_boxes boxes = {sizeof boxes, sizeof *ends, *ends,     *ends + 1,
                         NULL,         *ends + 3,    *ends + 4, NULL};
    if (g->setting.dimensions == 3) boxes.min_z = *ends + 2, boxes.max_z = *ends + 5;
    const swath_status status = call(g, &boxes);
    free(ends);
    return status;
}

static swath_status pair_within(game *g, const swath_boxes *boxes) {
    return swath_find_pairs(g->world, batch_of(g), boxes, 0, NULL, &g->pairs);
}

static swath_status pair_between(game *g, const swath_boxes *boxes) {
    return swath_find_pairs(g->world, g->setting.count, boxes, batch_of(g), boxes, &g->pairs);
}

static swath_status find_pairs(game *g) {
    return with_boxes(g, g->pairs ? pair_between : pair_within);
}

static swath_status tune_with(game *g, double dt) {
    return swath_tune(g->world,
                      SWATH_ARGS(swath_tune_options, .max_threads = g->added > batch_of(g) ? 3 : 1,
                                 .frames = 1, .period = 1e-6, .dt = dt),
                      &g->tuning);
}

static swath_status tune(game *g) {
    return tune_with(g, 0);
}

/* The script trims after it, so that the real step must ask for its memory too. */
static swath_status tune_steps(game *g) {
    return tune_with(g, 1.0 / 60);
}

static swath_status create_query(game *g) {
    return swath_create_query(g->world, &g->query);
}

static swath_status ask_boxes(game *g, const swath_boxes *boxes) {
    return swath_query_boxes(g->world, g->query, batch_of(g), boxes, NULL, &g->hits);
}

static swath_status query_boxes(game *g) {
    return with_boxes(g, ask_boxes);
}

static swath_bodies askers(const game *g, uint32_t sets) {
    return body_view(g->cast, g->setting.dimensions, COLUMN_POSITION | COLUMN_RADIUS | sets);
}

static swath_status query_shapes(game *g) {
    const swath_bodies shapes = askers(g, 0);
    return swath_query_shapes(g->world, g->query, batch_of(g), &shapes, NULL, &g->hits);
}

static swath_status query_nearest(game *g) {
    const swath_bodies places = askers(g, 0);
    return swath_query_nearest(g->world, g->query, batch_of(g), &places, NULL, &g->hits);
}

static swath_status query_casts(game *g) {
    const swath_bodies shapes = askers(g, COLUMN_VELOCITY);
    const swath_filter filter = {sizeof filter, 0, 6, g->ids, SWATH_ENTERING};
    return swath_query_casts(g->world, g->query, batch_of(g), &shapes, &filter, &g->hits);
}

static swath_status save(game *g) {
    g->saved = save_world(g->world);
    return SWATH_OK;
}

static swath_status restore(game *g) {
    return swath_restore(g->world, g->saved.size, g->saved.bytes);
}

/* After this and a trim, a restore needs memory for everything. */
static swath_status restore_empty(game *g) {
    swath_world *empty = NULL;
    assert_ok(swath_create(SWATH_ARGS(swath_options, .dimensions = g->setting.dimensions), &empty));
    const saved_world saved = save_world(empty);
    const swath_status status = swath_restore(g->world, saved.size, saved.bytes);
    swath_destroy(empty);
    free(saved.bytes);
    return status;
}

static swath_status trim(game *g) {
    return swath_trim(g->world);
}

static swath_status (*const script[])(game *) = {
    create,        create_query, add_balls,  detect,        tune_steps,  trim,        step,
    query_shapes,  tune,         find_pairs, add_shape,     add_shape,   add_shape,   add_concave,
    set_rules,     alter,        step,       give_shapes,   give_scales, attach,      query_nearest,
    add_all_kinds, detect,       step,       detach,        remove_some, query_boxes, remove_shape,
    add_concave,   step,         find_pairs, add_all_kinds, step,        tune,        add_all_kinds,
    query_casts,   pack_tightly, step,       detect,        fire,        save,        restore_empty,
    trim,          restore,      tune_steps, trim,          step};

static uint64_t digest_game(const game *g) {
    if (!g->world) return 0;
    uint64_t digest = digest_pair_list(digest_state(g->world, g->setting.dimensions), g->pairs);
    digest = digest_bytes(digest, g->ids, g->setting.count * sizeof *g->ids);
    digest = digest_bytes(digest, g->shapes, sizeof g->shapes);
    if (g->pieces)
        digest = digest_bytes(digest, g->pieces->shapes, g->pieces->count * sizeof(swath_shape));
    if (g->tuning)
        digest = digest_bytes(digest, g->tuning->threads, g->tuning->count * sizeof(uint32_t));
    return g->hits ? digest_hits(digest, g->hits, batch_of(g)) : digest;
}

/* What a game that never runs short sees after each call, and how many requests it has made. */
typedef struct record {
    setting setting;
    body *cast;
    uint64_t digests[1 + COUNT_OF(script)];
    size_t requests;
} record;

static game start_game(const record *known, int garbage) {
    return (game){.setting = known->setting,
                  .cast = known->cast,
                  .garbage = garbage,
                  .ids = zeroed(known->setting.count, sizeof(swath_id))};
}

static void end_game(game *g) {
    swath_destroy(g->world);
    swath_destroy_query(g->query);
    assert_int_equal(g->counts.bytes, 0);
    assert_int_equal(g->requests_in_parallel, 0);
    free(g->ids);
    free(g->saved.bytes);
}

static body *draw_cast(setting wanted) {
    const recipe mixed = {.count = wanted.count,
                          .dimensions = wanted.dimensions,
                          .shapes = CIRCLES,
                          .layers = 2,
                          .statics = 0.2,
                          .strays = 0.01,
                          .driven = true};
    scene s = scene_create(&mixed, 7, NULL);
    body *cast = zeroed(wanted.count, sizeof *cast);
    for (size_t i = 0; i < wanted.count; i++) {
        cast[i] = scene_body(&s);
        cast[i].layer = cast[i].layer != 0;
        if (wanted.dimensions == 2 && i % 32 == 1) cast[i].flags |= SWATH_TURNS;
        cast[i].velocity[0] *= i % 8 ? 1 : 40;
    }
    model_destroy(s.model);
    return cast;
}

/* Whether the last step had a swept blow, and a contact that only its momentum made. */
static bool saw_blows(const swath_world *world) {
    const swath_contacts *contacts = swath_get_contacts(world);
    const swath_impacts *impacts = swath_get_impacts(world);
    bool apart = false, swept = false;
    for (size_t i = 0; i < contacts->count; i++)
        apart |= contacts->depth[i] == 0 && contacts->impulse[i] > 0;
    for (size_t i = 0; i < impacts->count; i++)
        swept |= impacts->time[i] > 0 && impacts->impulse[i] > 0;
    return apart && swept;
}

static record record_game(setting wanted) {
    record known = {.setting = wanted, .cast = draw_cast(wanted)};
    game g = start_game(&known, 0);
    for (size_t call = 0; call < COUNT_OF(script); call++) {
        assert_ok(script[call](&g));
        known.digests[call + 1] = digest_game(&g);
    }
    assert_true(swath_get_begin_events(g.world)->count && saw_blows(g.world));
    assert_true(wanted.threads == 1 || g.parallel_runs > 0);
    known.requests = g.counts.requests;
    end_game(&g);
    return known;
}

/* Returns whether the call met the failing request, and if so checks that it changed nothing. */
static bool call_fails(game *g, const record *known, size_t call) {
    const size_t requests = g->counts.requests, failing = g->counts.failing_request;
    const swath_status status = script[call](g);
    if (requests >= failing || g->counts.requests < failing) {
        assert_ok(status);
        return false;
    }
    assert_refused(status, SWATH_OUT_OF_MEMORY, "memory");
    if (digest_game(g) != known->digests[call])
        fail_msg("call %zu changed something, though its request %zu failed", call,
                 failing - requests);
    return true;
}

static void check_same_as_known(const game *g, const record *known, size_t call) {
    if (digest_game(g) != known->digests[call + 1])
        fail_msg("call %zu differs after request %zu failed", call, g->counts.failing_request);
}

/* A whole game for each request, in which that one alone fails. */
static void fail_one_request_a_game(void **state) {
    const record known = record_game(*(const setting *)*state);
    for (size_t request = 1; request <= known.requests; request++) {
        game g = start_game(&known, (int)(request * 37 % 256));
        g.counts.failing_request = request;
        size_t call = 0;
        while (!call_fails(&g, &known, call)) assert_true(++call < COUNT_OF(script));
        for (const size_t failed = call; call < COUNT_OF(script); call++) {
            assert_ok(script[call](&g));
            if (call == failed || call + 1 == COUNT_OF(script))
                check_same_as_known(&g, &known, call);
        }
        end_game(&g);
    }
    free(known.cast);
}

/* One game, which is quick enough for worlds that keep threads busy. Each try at a call gets as far
 * as the request after the last one that failed. */
static void fail_every_request_of_a_game(void **state) {
    const record known = record_game(*(const setting *)*state);
    game g = start_game(&known, 0xff);
    size_t failures = 0;
    for (size_t call = 0; call < COUNT_OF(script); call++) {
        for (size_t granted = 0;; failures++) {
            const size_t held = g.counts.bytes;
            g.counts.failing_request = g.counts.requests + granted + 1;
            if (!call_fails(&g, &known, call)) break;
            /* A call that kept what it got does not ask for it again. */
            granted = g.counts.bytes > held ? 1 : granted + 1;
        }
        g.counts.failing_request = 0;
        check_same_as_known(&g, &known, call);
    }
    assert_true(failures >= known.requests * 9 / 10);
    end_game(&g);
    free(known.cast);
}

static void fail_every_request_of(game *g, swath_status (*call)(game *), size_t least_requests) {
    for (size_t granted = 0;; granted++) {
        assert_ok(swath_trim(g->world));
        const uint64_t before = hash_of(g->world);
        g->counts.failing_request = g->counts.requests + granted + 1;
        const swath_status status = call(g);
        const bool was_met = g->counts.requests >= g->counts.failing_request;
        g->counts.failing_request = 0;
        if (!was_met) {
            assert_ok(status);
            assert_true(granted >= least_requests);
            return;
        }
        assert_refused(status, SWATH_OUT_OF_MEMORY, "memory");
        assert_int_equal(hash_of(g->world), before);
    }
}

/* Apart from the game, since building one for each of its requests would be slow. */
static void fail_every_request_of_a_large_shape(void **state) {
    game g = start_game(&(record){.setting = *(const setting *)*state}, 0xff);
    assert_ok(create(&g));
    fail_every_request_of(&g, add_large_shape, 3);
    assert_ok(save(&g));
    assert_ok(restore_empty(&g));
    fail_every_request_of(&g, restore, 3);
    assert_saves_as(g.world, g.saved);
    end_game(&g);
}

static swath_status add_chain(game *g) {
    return swath_add_joints(g->world, g->added - 1,
                            SWATH_ARGS(swath_joints, .a = g->ids, .b = g->ids + 1), g->joints);
}

static swath_status limit_chain(game *g) {
    const swath_joints columns = {
        .struct_size = sizeof columns, .stride = sizeof(body), .upper = &g->cast->radius};
    return swath_set_joints(g->world, g->added - 1, g->joints, &columns);
}

static swath_status strike_all(game *g) {
    const body *b = g->cast;
    return swath_apply_impulses(
        g->world, g->added, g->ids,
        SWATH_ARGS(swath_impulses, .stride = sizeof *b, .x = &b->radius, .angular = &b->mass));
}

static void fail_every_request_of_joints(void **state) {
    const setting wanted = *(const setting *)*state;
    body *cast = draw_cast(wanted);
    for (size_t i = 0; i < wanted.count; i++) cast[i].flags = i % 3 ? SWATH_TURNS : 0;
    game g = start_game(&(record){.setting = wanted, .cast = cast}, 0xff);
    g.joints = zeroed(wanted.count, sizeof *g.joints);
    assert_ok(create(&g));
    for (int batch = 0; batch < BATCHES; batch++)
        assert_ok(add_batch(&g, COLUMN_POSITION | COLUMN_RADIUS | COLUMN_RANK));
    assert_ok(set_rules(&g));
    fail_every_request_of(&g, strike_all, 1);
    fail_every_request_of(&g, add_chain, 3);
    fail_every_request_of(&g, limit_chain, 1);
    fail_every_request_of(&g, step, 3);
    assert_ok(save(&g));
    assert_ok(restore_empty(&g));
    fail_every_request_of(&g, restore, 3);
    assert_saves_as(g.world, g.saved);
    assert_int_equal(stats_of(g.world).joints, g.added - 1);
    free(g.joints);
    free(cast);
    end_game(&g);
}

static swath_status long_step(game *g) {
    return swath_step(g->world, 1);
}

/* One that moves, on each of the first sleepers. */
static swath_status add_intruders(game *g) {
    static const float x[] = {0.5F, 3.5F, 6.5F}, radius[] = {1, 1, 1};
    static const uint32_t motion[] = {SWATH_DYNAMIC, SWATH_STATIC, SWATH_DYNAMIC};
    return swath_add_bodies(g->world, COUNT_OF(x),
                            SWATH_ARGS(swath_bodies, .x = x, .radius = radius, .motion = motion),
                            NULL);
}

static void fail_every_request_of_sleep(void **state) {
    const setting wanted = *(const setting *)*state;
    body *cast = zeroed(wanted.count, sizeof *cast);
    for (size_t i = 0; i < wanted.count; i++) {
        const size_t column = i / 2;
        cast[i] = (body){
            .position = {3 * (float)column, (float)(i % 2)}, .radius = 0.5F, .flags = SWATH_SLEEPS};
    }
    game g = start_game(&(record){.setting = wanted, .cast = cast}, 0xff);
    assert_ok(create(&g));
    assert_ok(swath_set_rule(g.world, 0, 0,
                             SWATH_ARGS(swath_rule, .actions = SWATH_SEPARATE | SWATH_EVENTS)));
    for (int batch = 0; batch < BATCHES; batch++)
        assert_ok(add_batch(&g, COLUMN_POSITION | COLUMN_RADIUS | COLUMN_RANK));
    fail_every_request_of(&g, long_step, 10);
    assert_int_equal(stats_of(g.world).sleeping_bodies, wanted.count);
    fail_every_request_of(&g, add_intruders, 1);
    assert_ok(remove_some(&g));
    assert_ok(save(&g));
    assert_ok(restore_empty(&g));
    fail_every_request_of(&g, restore, 5);
    assert_saves_as(g.world, g.saved);
    const size_t asleep = stats_of(g.world).sleeping_bodies;
    fail_every_request_of(&g, step, 10);
    assert_int_equal(stats_of(g.world).sleeping_bodies, asleep - 6);
    const uint64_t hash = hash_of(g.world);
    assert_ok(restore(&g));
    assert_ok(step(&g));
    assert_int_equal(hash_of(g.world), hash);
    free(cast);
    end_game(&g);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    static setting flat = {2, 1, 400}, deep = {3, 1, 400};
    static setting flat_threads = {2, 3, 24000}, deep_threads = {3, 3, 24000};
    const struct CMUnitTest tests[] = {
        {"one request a game, 2D", fail_one_request_a_game, NULL, NULL, &flat},
        {"one request a game, 3D", fail_one_request_a_game, NULL, NULL, &deep},
        {"a large shape, 2D", fail_every_request_of_a_large_shape, NULL, NULL, &flat},
        {"a large shape, 3D", fail_every_request_of_a_large_shape, NULL, NULL, &deep},
        {"joints", fail_every_request_of_joints, NULL, NULL, &flat},
        {"sleep, 2D", fail_every_request_of_sleep, NULL, NULL, &flat},
        {"sleep, 3D", fail_every_request_of_sleep, NULL, NULL, &deep},
        {"every request, 2D, on threads", fail_every_request_of_a_game, NULL, NULL, &flat_threads},
        {"every request, 3D, on threads", fail_every_request_of_a_game, NULL, NULL, &deep_threads},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
