/* The rules, and where everything starts. */
#include "yard.h"

static const float HORDE_FRONT = 58, ENEMY_SPACING = 0.6f;

enum { MOST_SCENERY = 200 };

static float friction_between(uint32_t a, uint32_t b) {
    if (a == ENEMY || b == ENEMY) return 0; /* They flow over what is in their way. */
    return a == WHEEL || b == WHEEL ? 1.2f : 0.6f;
}

static void set_rules(swath_world *world) {
    check(swath_set_physics(world, SWATH_ARGS(swath_physics, .gravity_y = -10)));
    for (uint32_t a = 0; a < KINDS; a++)
        for (uint32_t b = a; b < KINDS; b++)
            check(swath_set_rule(world, a, b,
                                 SWATH_ARGS(swath_rule, .actions = SWATH_SEPARATE,
                                            .friction = friction_between(a, b))));
}

static size_t add_wall(yard *game, float left, float low, float right, float high) {
    return yard_add(game, (thing){.kind = WALL,
                                  .motion = SWATH_STATIC,
                                  .shape = yard_box(game, left, low, right, high)});
}

static void add_land(yard *game) {
    const float thick = 30, left = YARD_LEFT - thick, right = game->right + thick;
    const float low = -DITCH_DEPTH - thick;
    add_wall(game, left, 0, YARD_LEFT, YARD_HEIGHT);
    add_wall(game, game->right, 0, right, YARD_HEIGHT);
    add_wall(game, left, YARD_HEIGHT, right, YARD_HEIGHT + thick);
    add_wall(game, -DITCH_EDGE, low, DITCH_EDGE, -DITCH_DEPTH);
    const size_t left_bank = add_wall(game, left, low, -DITCH_EDGE, 0);
    yard_add_bridge(game, left_bank, add_wall(game, DITCH_EDGE, low, right, 0));
}

static void add_crate(yard *game, swath_shape box, vec at) {
    yard_add(game, (thing){.kind = CRATE,
                           .at = at,
                           .shape = box,
                           .mass = random_between(&game->random, 0.8f, 1.2f),
                           .flags = SWATH_TURNS | SWATH_SLEEPS});
}

static void add_pyramid(yard *game, swath_shape box, float left, int base) {
    for (int row = 0; row < base; row++)
        for (int i = 0; i < base - row; i++)
            add_crate(game, box,
                      (vec){left + 1.1f * ((float)i + 0.5f * (float)row), (float)row + 0.5f});
}

static void add_goods(yard *game, vec cart) {
    const swath_shape box = yard_box(game, -0.5f, -0.5f, 0.5f, 0.5f);
    add_pyramid(game, box, -35, 9);
    add_pyramid(game, box, 17, 4);
    for (int row = 0; row < 7; row++) add_crate(game, box, (vec){-23, (float)row + 0.5f});
    for (int i = -1; i <= 1; i++) {
        add_crate(game, box, (vec){cart.x + 1.1f * (float)i, cart.y + 0.7f});
        yard_add(game, (thing){.kind = BARREL,
                               .at = {-39 + 1.3f * (float)i, 0.6f},
                               .radius = 0.6f,
                               .flags = SWATH_TURNS | SWATH_SLEEPS});
    }
}

/* They neither turn nor sleep, so among themselves they cost what any crowd does. */
static void add_horde(yard *game, uint32_t enemies, uint32_t rows) {
    game->first_enemy = game->count;
    for (uint32_t i = 0; i < enemies; i++) {
        const uint32_t column = i / rows, row = i % rows;
        const float x = HORDE_FRONT + ENEMY_SPACING * (float)column;
        thing enemy = {.kind = ENEMY, .mass = 1, .max_acceleration = 6};
        enemy.at = (vec){x + random_between(&game->random, -0.1f, 0.1f),
                         ENEMY_SPACING * ((float)row + 0.5f)};
        enemy.radius = random_between(&game->random, 0.2f, 0.28f);
        yard_add(game, enemy);
    }
}

yard *yard_create(uint32_t enemies, uint64_t seed, uint32_t threads) {
    const uint32_t rows = enemies < 32000 ? 8 + enemies / 1000 : 40;
    const size_t most = (size_t)MOST_SCENERY + enemies;
    const vec cart = {-16, 1.25f};
    yard *game = zeroed(1, sizeof *game);
    game->things = zeroed(most, sizeof *game->things);
    game->ids = zeroed(most, sizeof *game->ids);
    game->asleep = zeroed(most, sizeof *game->asleep);
    game->random = seed;
    game->right = HORDE_FRONT + ENEMY_SPACING * (float)enemies / (float)rows + 2;
    check(swath_create(SWATH_ARGS(swath_options, .threads = threads), &game->world));
    set_rules(game->world);
    add_land(game);
    yard_add_cart(game, cart);
    add_goods(game, cart);
    add_horde(game, enemies, rows);
    return game;
}

void yard_destroy(yard *game) {
    swath_destroy(game->world);
    free(game->things);
    free(game->ids);
    free(game->asleep);
    free(game);
}
