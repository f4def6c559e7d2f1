/* The arena on Swath against all pairs, and then the rules that the two share. */
#include "arena/state.h"

#include "../support/assertions.h"

static arena_totals play_both(arena_settings settings, int ticks) {
    arena *fast = arena_create(&settings);
    settings.all_pairs = true;
    arena *plain = arena_create(&settings);
    for (int tick = 0; tick < ticks; tick++) {
        arena_tick(fast);
        arena_tick(plain);
        if (arena_hash(fast) != arena_hash(plain)) fail_msg("they differ at tick %d", tick);
    }
    arena_totals totals = *arena_get_totals(fast);
    assert_memory_equal(&totals, arena_get_totals(plain), sizeof totals);
    arena_destroy(fast);
    arena_destroy(plain);
    return totals;
}

static void ticks_equal_all_pairs(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 2; seed++) {
        arena_totals t = play_both(
            (arena_settings){.players = 40, .food = 1500, .threads = seed, .seed = seed}, 400);
        assert_true(t.food_eaten && t.ejected_eaten && t.cells_eaten && t.viruses_hit);
        assert_true(t.splits && t.ejections && t.separations && t.deaths);
        assert_true(t.contested && t.seen);
    }
}

static void full_size_ticks_equal_all_pairs(void **state) {
    (void)state;
    assert_true(play_both((arena_settings){.players = 1000, .food = 100000}, 1).food_eaten > 0);
}

/* Two human players, with nothing on the field. */
static arena *empty_arena(void) {
    arena *game = arena_create(&(arena_settings){.players = 2, .food = 1, .all_pairs = true});
    for (uint32_t slot = 0; slot < game->first[KINDS]; slot++) game->blobs[slot].alive = false;
    for (int p = 0; p < 2; p++) {
        free(game->players[p].seen);
        game->players[p] = (player){.human = true};
    }
    return game;
}

static void put(arena *game, uint32_t slot, float x, float mass) {
    arena_place(game, slot, (vec){x, 0}, (vec){0, 0}, mass);
}

/* What one tick does to a cell at the origin and one other thing, which is not its own. */
static arena_totals meet(float cell_mass, uint32_t kind, float x, float mass) {
    arena *game = empty_arena();
    put(game, 0, 0, cell_mass);
    put(game, kind == CELL ? MAX_CELLS : game->first[kind], x, mass);
    arena_tick(game);
    arena_totals totals = game->totals;
    arena_destroy(game);
    return totals;
}

static void each_rule_has_its_threshold(void **state) {
    (void)state;
    assert_int_equal(meet(49, FOOD, 6.9f, 1).food_eaten, 1);
    assert_int_equal(meet(49, FOOD, 7.1f, 1).food_eaten, 0);
    assert_int_equal(meet(49, EJECTED, 6.9f, 4).ejected_eaten, 1);
    assert_int_equal(meet(49, EJECTED, 7.1f, 4).ejected_eaten, 0);

    assert_true(meet(121, VIRUS, 10.9f, 100).splits > 0);
    assert_int_equal(meet(121, VIRUS, 11.1f, 100).splits, 0);
    assert_int_equal(meet(100, VIRUS, 0, 100).splits, 0);

    assert_int_equal(meet(49, CELL, 3.9f, 11).deaths, 1);
    assert_int_equal(meet(49, CELL, 4.1f, 11).cells_eaten, 0);
    assert_int_equal(meet(49, CELL, 0, 10).cells_eaten, 0);
    assert_int_equal(meet(49, CELL, 0, 44).cells_eaten, 1);
    assert_int_equal(meet(49, CELL, 0, 45).cells_eaten, 0);
}

static void nothing_is_eaten_twice(void **state) {
    (void)state;
    arena *game = empty_arena();
    put(game, 0, -3, 24);
    put(game, MAX_CELLS, 3, 24);
    put(game, game->first[FOOD], 0, 1);
    arena_tick(game);
    assert_true(game->blobs[0].mass == 25 && game->blobs[0].radius == 5);
    assert_true(game->blobs[MAX_CELLS].mass == 24);
    arena_destroy(game);
}

static void siblings_part_and_a_player_dies_with_the_last(void **state) {
    (void)state;
    arena *game = empty_arena();
    put(game, 0, 0, 64);
    put(game, 1, 0, 16);
    arena_tick(game);
    assert_int_equal(game->players[0].cells, 2);
    assert_true(length(minus(game->blobs[0].at, game->blobs[1].at)) > 9);

    for (uint32_t slot = 2; slot--;) {
        assert_int_equal(game->totals.deaths, 0);
        put(game, MAX_CELLS + slot, game->blobs[slot].at.x, 90);
        arena_tick(game);
        assert_int_equal(game->players[0].cells, slot);
    }
    assert_int_equal(game->totals.deaths, 1);
    arena_destroy(game);
}

static void splitting_stops_at_sixteen_cells(void **state) {
    (void)state;
    arena *game = empty_arena();
    put(game, 0, 0, 2000);
    for (uint32_t tick = 1; tick <= 6; tick++) {
        game->players[0].split = true;
        arena_tick(game);
        assert_int_equal(game->players[0].cells, tick < 4 ? 1U << tick : 16);
    }
    arena_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_equal_all_pairs),
        cmocka_unit_test(full_size_ticks_equal_all_pairs),
        cmocka_unit_test(each_rule_has_its_threshold),
        cmocka_unit_test(nothing_is_eaten_twice),
        cmocka_unit_test(siblings_part_and_a_player_dies_with_the_last),
        cmocka_unit_test(splitting_stops_at_sixteen_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
