/* Saving, restoring and hashing worlds. */
#include "support/inquiry.h"
#include "support/jobs.h"
#include "support/snapshots.h"
#include "support/state_digest.h"
#include "support/verify.h"

#include <math.h>
#include <stdlib.h>

#define DT (1.0F / 60)

static swath_world *new_world(uint32_t dimensions) {
    swath_world *world = NULL;
    assert_ok(swath_create(SWATH_ARGS(swath_options, .dimensions = dimensions), &world));
    return world;
}

static void restore(swath_world *world, saved_world saved) {
    assert_ok(swath_restore(world, saved.size, saved.bytes));
}

static swath_id add_one(swath_world *world, uint32_t dimensions, body one) {
    one = body_completed(one);
    const swath_bodies columns = body_view(&one, dimensions, COLUMN_ALL);
    swath_id id = 0;
    assert_ok(swath_add_bodies(world, 1, &columns, &id));
    return id;
}

/* Zero if the index has no body. */
static swath_id random_id(const swath_world *world, generator *random) {
    const uint32_t index = random_below(random, swath_index_limit(world));
    swath_id id = 0;
    assert_ok(swath_get_ids(world, 1, &index, &id));
    return id;
}

/* Removes and moves bodies, and adds one with a new shape, which is a wall or a bullet. */
static uint64_t change_some(swath_world *world, const scene *cast, generator *random) {
    const uint32_t dimensions = cast->model->dimensions;
    scene drawn = *cast;
    drawn.random.state = random_bits(random);
    body one = scene_body(&drawn);
    swath_id id = random_id(world, random);
    if (id) assert_ok(swath_remove_bodies(world, 1, &id));
    id = random_id(world, random);
    const swath_bodies moved = body_view(&one, dimensions, COLUMN_POSITION | COLUMN_MOTION);
    if (id) assert_ok(swath_set_bodies(world, 1, &id, &moved));

    one = scene_body(&drawn);
    const float length = (float)random_between(random, 0.5, 3);
    assert_ok(swath_add_shape(world, 2, (const float[]){0, 0, length, 1, 0, 1}, &one.shape));
    one.motion = random_chance(random, 0.5) ? SWATH_STATIC : SWATH_DYNAMIC;
    one.layer = 1;
    one.velocity[1] = -90;
    id = add_one(world, dimensions, one);
    assert_ok(swath_remove_shape(world, one.shape));
    if (random_chance(random, 0.3)) assert_ok(swath_remove_bodies(world, 1, &id));
    return id ^ one.shape << 7;
}

/* Plays a history that the seed decides, and digests all that a game sees of it. */
static uint64_t play(swath_world *world, const scene *cast, uint64_t seed, int frames) {
    generator random = {seed};
    scene drawn = *cast;
    swath_query *query = NULL;
    assert_ok(swath_create_query(world, &query));
    uint64_t digest = 0;
    for (int frame = 0; frame < frames; frame++) {
        drawn.random.state = random_bits(&random);
        const inquiry asked = inquiry_draw(&drawn, BY_BOX, 20);
        inquiry unfiltered = asked;
        unfiltered.filter = (swath_filter){.struct_size = sizeof(swath_filter)};
        const swath_hits *hits = NULL;
        assert_ok(inquiry_run(&unfiltered, world, query, &hits));
        digest = digest_hits(digest, hits, asked.count);
        inquiry_free(&asked);

        assert_ok(frame % 5 == 4 ? swath_detect(world) : swath_step(world, DT));
        const uint64_t seen[] = {digest_state(world, cast->model->dimensions),
                                 change_some(world, cast, &random)};
        digest = digest_bytes(digest, seen, sizeof seen);
    }
    swath_destroy_query(query);
    return digest;
}

static scene start_game(const recipe *wanted, int frames) {
    const scene cast = scene_create(wanted, 5, SWATH_ARGS(swath_options, .threads = 1));
    swath_world *world = cast.model->world;
    const uint32_t solid = SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS;
    assert_ok(swath_set_physics(world, SWATH_ARGS(swath_physics, .gravity_y = -10)));
    assert_ok(swath_set_rule(world, 0, 0, SWATH_ARGS(swath_rule, .actions = solid)));
    assert_ok(swath_set_rule(world, 0, 1, SWATH_ARGS(swath_rule, .actions = solid | SWATH_SWEPT)));
    play(world, &cast, 1, frames);
    assert_true(swath_get_contacts(world)->count > wanted->count / 20);
    return cast;
}

static void replays_to_the_bit(void **state) {
    const recipe *wanted = *state;
    const int frames = wanted->count > 1000 ? 2 : 12;
    const scene cast = start_game(wanted, frames);
    swath_world *world = cast.model->world;
    const saved_world saved = save_world(world);
    const uint64_t hash = hash_of(world), future = play(world, &cast, 2, frames);
    assert_int_not_equal(hash_of(world), hash);

    /* From the same history, then from another in which other statics and shapes changed. */
    for (int round = 0; round < 2; round++) {
        restore(world, saved);
        assert_int_equal(hash_of(world), hash);
        assert_int_equal(play(world, &cast, 2, frames), future);
        restore(world, saved);
        if (round == 0) assert_int_not_equal(play(world, &cast, 3, frames), future);
    }
    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        if (!isa_runs(isa)) continue;
        swath_world *other = NULL;
        assert_ok(
            swath_create(SWATH_ARGS(swath_options, .dimensions = cast.model->dimensions, .isa = isa,
                                    .threads = 2 + isa % 3, .parallel_for = run_on_threads),
                         &other));
        restore(other, saved);
        assert_saves_as(other, saved);
        assert_int_equal(stats_of(other).isa, isa);
        assert_int_equal(stats_of(other).shapes, stats_of(world).shapes);
        assert_int_equal(play(other, &cast, 2, frames), future);
        swath_destroy(other);
    }
    free(saved.bytes);
    model_destroy(cast.model);
}

/* Neither history is the other's past, so indices and shape slots stand for different things. */
static void jumps_between_histories(void **state) {
    const scene cast = start_game(*state, 2);
    swath_world *world = cast.model->world;
    saved_world saves[12] = {save_world(world)};
    generator random = {9};
    for (size_t count = 1; count < COUNT_OF(saves); count++) {
        const saved_world from = saves[random_below(&random, count)];
        swath_world *fresh = new_world(cast.model->dimensions);
        restore(fresh, from);
        restore(world, from);
        if (count % 4 == 0) assert_ok(swath_trim(world));
        assert_int_equal(play(world, &cast, count, 3), play(fresh, &cast, count, 3));
        saves[count] = save_world(world);
        swath_destroy(fresh);
    }
    for (size_t i = 0; i < COUNT_OF(saves); i++) free(saves[i].bytes);
    model_destroy(cast.model);
}

static void damage_is_refused_and_changes_nothing(void **state) {
    const scene cast = start_game(*state, 3);
    const uint32_t dimensions = cast.model->dimensions;
    swath_world *world = cast.model->world, *other = new_world(5 - dimensions);
    const saved_world saved = save_world(world);
    assert_ok(swath_step(world, DT));
    const uint64_t before = digest_state(world, dimensions);
    generator random = {3};
    for (size_t k = 0; k < 300; k++) {
        const size_t at = k < 64   ? k
                          : k < 80 ? saved.size + 63 - k
                                   : random_below(&random, saved.size);
        saved.bytes[at] ^= (uint8_t)(1 << k % 8);
        assert_refused(swath_restore(world, saved.size, saved.bytes), SWATH_INVALID_ARGUMENT,
                       "snapshot");
        saved.bytes[at] ^= (uint8_t)(1 << k % 8);
        assert_refused(swath_restore(world, at, saved.bytes), SWATH_INVALID_ARGUMENT, "snapshot");
    }
    assert_refused(swath_restore(other, saved.size, saved.bytes), SWATH_INVALID_ARGUMENT,
                   "dimensions");
    assert_int_equal(digest_state(world, dimensions), before);

    restore(world, saved);
    assert_int_equal(swath_get_contacts(world)->count + stats_of(world).contacts, 0);
    assert_int_equal(swath_get_begin_events(world)->count + swath_get_end_events(world)->count, 0);
    assert_int_equal(swath_get_impacts(world)->count, 0);
    swath_destroy(other);
    free(saved.bytes);
    model_destroy(cast.model);
}

static void arguments_are_checked(void **state) {
    swath_world *world = ((model *)*state)->world;
    model_add_circle(*state, 1, 2, 3);
    const saved_world saved = save_world(world);
    uint8_t *room = zeroed(saved.size + 1, 1);
    size_t size = 0;
    uint64_t hash = 0;
    assert_refused(swath_save(world, saved.size - 1, room, &size), SWATH_LIMIT_EXCEEDED,
                   "capacity");
    assert_int_equal(size, saved.size);
    assert_int_equal(room[0], 0);
    assert_ok(swath_save(world, size, room + 1, &size));
    assert_ok(swath_restore(world, size, room + 1));
    assert_saves_as(world, saved);

    assert_refused(swath_save(NULL, 0, NULL, &size), SWATH_INVALID_ARGUMENT, "world");
    assert_refused(swath_save(world, size, room, NULL), SWATH_INVALID_ARGUMENT, "size");
    assert_refused(swath_restore(NULL, size, room), SWATH_INVALID_ARGUMENT, "world");
    assert_refused(swath_restore(world, size, NULL), SWATH_INVALID_ARGUMENT, "bytes");
    assert_refused(swath_get_hash(NULL, &hash), SWATH_INVALID_ARGUMENT, "world");
    assert_refused(swath_get_hash(world, NULL), SWATH_INVALID_ARGUMENT, "hash");
    assert_refused(swath_trim(NULL), SWATH_INVALID_ARGUMENT, "world");
    free(room);
    free(saved.bytes);
}

static void user_data_is_saved_and_not_hashed(void **state) {
    model *m = *state;
    const swath_id ids[] = {model_add_one(m, (body){.radius = 1}),
                            model_add_one(m, (body){.motion = SWATH_STATIC})};
    const uint64_t hash = hash_of(m->world), given[] = {0x0123456789ABCDEFU, UINT64_MAX};
    const saved_world without = save_world(m->world);
    assert_ok(swath_set_bodies(m->world, 2, ids, SWATH_ARGS(swath_bodies, .user_data = given)));
    assert_int_equal(hash_of(m->world), hash);
    const saved_world with = save_world(m->world);

    uint64_t found[2];
    swath_world *other = new_world(m->dimensions);
    restore(other, with);
    assert_ok(swath_get_bodies(other, 2, ids, SWATH_ARGS(swath_bodies_out, .user_data = found)));
    assert_memory_equal(found, given, sizeof given);
    restore(other, without);
    assert_ok(swath_get_bodies(other, 2, ids, SWATH_ARGS(swath_bodies_out, .user_data = found)));
    assert_int_equal(found[0] | found[1], 0);
    swath_destroy(other);
    free(with.bytes);
    free(without.bytes);
}

static void every_column_comes_back(void **state) {
    const scene cast = scene_create(*state, 6, NULL);
    model *m = cast.model;
    const saved_world saved = save_world(m->world);
    swath_destroy(m->world);
    m->world = new_world(m->dimensions);
    restore(m->world, saved);
    verify_bodies(m);
    free(saved.bytes);
    model_destroy(m);
}

/* Each change moves the hash, and undoing it gives the first bytes again, though the world then has
 * memory for the column. */
static void the_hash_follows_values_and_not_memory(void **state) {
    model *m = *state;
    swath_world *world = m->world;
    swath_id id = 0;
    assert_ok(swath_add_bodies(world, 1, SWATH_ARGS(swath_bodies, .x = NULL), &id));
    const body plain = body_default();
    const body odd = {.shape = model_add_shape(m, 1, (const float[]){1, 2, 3}),
                      .position = {1, 1, 1},
                      .angle = 1,
                      .rotation = {1, 0, 0, 1},
                      .radius = 1,
                      .layer = 1,
                      .owner = 1,
                      .motion = SWATH_STATIC,
                      .velocity = {1, 1, 1},
                      .mass = 2,
                      .target_velocity = {1, 1, 1},
                      .max_acceleration = 1,
                      .gravity_scale = 0,
                      .rank = UINT32_MAX,
                      .flags = SWATH_ONE_WAY};
    const saved_world first = save_world(world);
    const uint64_t hash = hash_of(world);
    for (uint32_t set = 1; set < COLUMN_WHOLE; set *= 2) {
        const swath_bodies change = body_view(&odd, m->dimensions, set),
                           undo = body_view(&plain, m->dimensions, set);
        assert_ok(swath_set_bodies(world, 1, &id, &change));
        assert_int_not_equal(hash_of(world), hash);
        assert_ok(swath_set_bodies(world, 1, &id, &undo));
        assert_saves_as(world, first);
    }
    assert_ok(swath_set_rule(world, 3, 2, SWATH_ARGS(swath_rule, .softness = 0.5F)));
    assert_int_not_equal(hash_of(world), hash);
    assert_ok(swath_set_rule(world, 2, 3, SWATH_ARGS(swath_rule, .softness = 0)));
    assert_ok(swath_set_physics(world, SWATH_ARGS(swath_physics, .iterations = 999)));
    assert_int_not_equal(hash_of(world), hash);
    assert_ok(swath_set_physics(world, SWATH_ARGS(swath_physics, .iterations = 0)));
    assert_int_equal(hash_of(world), hash);
    free(first.bytes);
}

/* In 3D, points on a lattice, many of them within faces and edges. In 2D, points so nearly in line,
 * and of such different sizes, that double precision cannot tell which way they turn. */
static size_t draw_awkward_shape(generator *random, uint32_t dimensions, float *vertices) {
    const size_t count = 3 + random_below(random, 30);
    for (size_t i = 0; dimensions == 3 && i < 3 * count; i++)
        vertices[i] = (float)random_integer(random, -2, 2) * (i % 3 ? 0.375F : 0.625F);
    for (size_t i = 0; dimensions == 2 && i < count; i++) {
        const float x = ldexpf((float)random_integer(random, 1 << 20, 1 << 21), 2 * (int)i - 84);
        vertices[2 * i] = x;
        vertices[2 * i + 1] = 3 * x;
    }
    return count;
}

static void shapes_are_rebuilt_exactly(void **state) {
    const uint32_t dimensions = ((model *)*state)->dimensions;
    swath_world *world = ((model *)*state)->world, *other = new_world(dimensions);
    generator random = {4};
    assert_ok(swath_set_rule(world, 0, 0,
                             SWATH_ARGS(swath_rule, .actions = SWATH_REPORT | SWATH_POINTS)));
    for (int i = 0; i < 400; i++) {
        float vertices[3 * 33];
        body one = {.position = {(float)(i - i % 4) * 2}, .radius = i % 2 ? 0 : 0.1F};
        const size_t count = draw_awkward_shape(&random, dimensions, vertices);
        assert_ok(swath_add_shape(world, count, vertices, &one.shape));
        if (i % 4 == 0) one.rotation[0] = one.rotation[3] = one.angle = 1;
        add_one(world, dimensions, one);
    }
    const saved_world saved = save_world(world);
    restore(other, saved);
    assert_saves_as(other, saved);
    assert_ok(swath_detect(world));
    assert_ok(swath_detect(other));
    assert_true(swath_get_contacts(world)->count > 400);
    assert_int_equal(digest_state(other, dimensions), digest_state(world, dimensions));
    swath_destroy(other);
    free(saved.bytes);
}

/* The two worlds' columns are the same, word for word. Only the first wall reaches the ball. */
static void a_wall_whose_outline_alone_differs_is_sorted_again(void **state) {
    const uint32_t dimensions = ((model *)*state)->dimensions;
    swath_world *const worlds[] = {new_world(dimensions), ((model *)*state)->world};
    for (size_t w = 0; w < COUNT_OF(worlds); w++) {
        float ends[6] = {0};
        ends[dimensions] = w ? 1 : 20;
        body wall = {.motion = SWATH_STATIC};
        assert_ok(swath_add_shape(worlds[w], 2, ends, &wall.shape));
        add_one(worlds[w], dimensions, wall);
        add_one(worlds[w], dimensions, (body){.position = {15}, .radius = 1});
        assert_ok(swath_detect(worlds[w]));
        assert_int_equal(swath_get_contacts(worlds[w])->count, !w);
    }
    const saved_world saved = save_world(worlds[0]);
    restore(worlds[1], saved);
    assert_ok(swath_detect(worlds[1]));
    assert_int_equal(swath_get_contacts(worlds[1])->count, 1);
    swath_destroy(worlds[0]);
    free(saved.bytes);
}

static void a_settled_rollback_allocates_nothing(void **state) {
    const scene cast = start_game(*state, 3);
    swath_world *world = cast.model->world;
    const saved_world saved = save_world(world);
    size_t settled = 0;
    for (int round = 0; round < 10; round++) {
        if (round == 6) settled = stats_of(world).allocations;
        restore(world, saved);
        for (int frame = 0; frame < 2; frame++) assert_ok(swath_step(world, DT));
        free(save_world(world).bytes);
    }
    assert_int_equal(stats_of(world).allocations, settled);
    free(saved.bytes);
    model_destroy(cast.model);
}

/* A trim leaves sorted tiles alone and takes the scratch, so a sort of all shows as new memory. */
static size_t memory_for_frame_and_query(swath_world *world, swath_query *query) {
    const swath_hits *hits = NULL;
    assert_ok(swath_trim(world));
    const size_t before = stats_of(world).memory;
    assert_ok(swath_detect(world));
    assert_ok(
        swath_query_shapes(world, query, 1, SWATH_ARGS(swath_bodies, .x = NULL), NULL, &hits));
    return stats_of(world).memory - before;
}

static void unchanged_statics_are_not_sorted_again(void **state) {
    enum { SIDE = 500, TILES = SIDE * SIDE, A_SORT = 8 * TILES };
    swath_world *world = ((model *)*state)->world;
    const swath_shape square = model_add_box(*state, 0.5F, 0.5F);
    body *tiles = zeroed(TILES, sizeof *tiles);
    swath_id *ids = zeroed(TILES, sizeof *ids);
    for (int i = 0; i < TILES; i++) {
        const int row = i / SIDE;
        tiles[i] = (body){square, {(float)(i % SIDE), (float)row}, .motion = SWATH_STATIC};
    }
    const swath_bodies columns =
        body_view(tiles, 2, COLUMN_POSITION | COLUMN_SHAPE | COLUMN_MOTION);
    assert_ok(swath_add_bodies(world, TILES, &columns, ids));
    add_one(world, 2, (body){.position = {7, 0}, .radius = 0.2F});
    swath_query *query = NULL;
    assert_ok(swath_create_query(world, &query));
    assert_true(memory_for_frame_and_query(world, query) > A_SORT);
    const saved_world saved = save_world(world);

    for (int changes = 0; changes < 2; changes++) {
        if (changes) {
            assert_ok(swath_remove_bodies(world, 10, ids));
            assert_ok(swath_set_bodies(
                world, 1, ids + 900, SWATH_ARGS(swath_bodies, .x = &(float){7}, .y = &(float){0})));
            assert_ok(swath_set_rule(world, 0, 0, SWATH_ARGS(swath_rule, .softness = 0.5F)));
        }
        add_one(world, 2, (body){.radius = 0.2F});
        assert_ok(swath_step(world, DT));
        restore(world, saved);
        assert_true(memory_for_frame_and_query(world, query) < A_SORT);
        assert_int_equal(swath_get_contacts(world)->count, 1);
        assert_int_equal(swath_get_contacts(world)->a[0], 7);
    }
    /* Nor does a change in the layers that they meet. */
    assert_ok(swath_set_rule(world, 0, 1, SWATH_ARGS(swath_rule, .actions = SWATH_IGNORE)));
    assert_ok(swath_detect(world));
    restore(world, saved);
    assert_true(memory_for_frame_and_query(world, query) < A_SORT);
    swath_destroy_query(query);
    free(saved.bytes);
    free(ids);
    free(tiles);
}

#define GAME_TEST(test, number)                                                                    \
    { #test " " #number, test, NULL, NULL, &games[number] }

int main(void) {
    static recipe games[] = {
        {.dimensions = 2,
         .count = 600,
         .shapes = EVERY_SHAPE,
         .layers = 3,
         .statics = 0.4,
         .driven = true},
        {.dimensions = 3,
         .count = 400,
         .shapes = EVERY_SHAPE,
         .layers = 3,
         .statics = 0.4,
         .driven = true},
        {.dimensions = 2, .count = 24000, .shapes = CIRCLES, .statics = 0.1},
        {.dimensions = 3, .count = 24000, .shapes = CIRCLES, .statics = 0.1},
    };
    const struct CMUnitTest tests[] = {
        GAME_TEST(replays_to_the_bit, 0),
        GAME_TEST(replays_to_the_bit, 1),
        GAME_TEST(replays_to_the_bit, 2),
        GAME_TEST(replays_to_the_bit, 3),
        GAME_TEST(every_column_comes_back, 0),
        GAME_TEST(every_column_comes_back, 1),
        GAME_TEST(jumps_between_histories, 0),
        GAME_TEST(jumps_between_histories, 1),
        GAME_TEST(damage_is_refused_and_changes_nothing, 0),
        GAME_TEST(damage_is_refused_and_changes_nothing, 1),
        GAME_TEST(a_settled_rollback_allocates_nothing, 0),
        GAME_TEST(a_settled_rollback_allocates_nothing, 1),
        MODEL_TEST(arguments_are_checked),
        MODEL_TEST(user_data_is_saved_and_not_hashed),
        MODEL_TEST_3D(user_data_is_saved_and_not_hashed),
        MODEL_TEST(the_hash_follows_values_and_not_memory),
        MODEL_TEST_3D(the_hash_follows_values_and_not_memory),
        MODEL_TEST(shapes_are_rebuilt_exactly),
        MODEL_TEST_3D(shapes_are_rebuilt_exactly),
        MODEL_TEST(a_wall_whose_outline_alone_differs_is_sorted_again),
        MODEL_TEST_3D(a_wall_whose_outline_alone_differs_is_sorted_again),
        MODEL_TEST(unchanged_statics_are_not_sorted_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
