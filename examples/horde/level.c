/* What there is in the game, what happens when it meets, and where it starts. */
#include "horde.h"

// clang-format off
const kind horde_kinds[KINDS] = {
    /*          layer         motion           radius mass  speed health       lifetime */
    [PLAYER] = {PLAYER_LAYER, SWATH_DYNAMIC,   0.9f,  1,    9,    FULL_HEALTH, 0,   1, {{0, 0}}},
    [AURA]   = {AURA_LAYER,   SWATH_KINEMATIC, 7,     1,    0,    1,           0,   1, {{0, 0}}},
    [BULLET] = {BULLET_LAYER, SWATH_KINEMATIC, 0.5f,  1,    90,   20,          40,  1, {{0, 0}}},
    [GEM]    = {GEM_LAYER,    SWATH_KINEMATIC, 0,     1,    0,    1,           240, 4,
                {{0.3f, 0}, {0, 0.45f}, {-0.3f, 0}, {0, -0.45f}}},
    [BLOB]   = {ENEMY_LAYER,  SWATH_DYNAMIC,   0.5f,  1,    4,    1,           0,   1, {{0, 0}}},
    [BAT]    = {ENEMY_LAYER,  SWATH_DYNAMIC,   0,     0.7f, 6,    1,           0,   3,
                {{0.65f, 0}, {-0.35f, 0.55f}, {-0.35f, -0.55f}}},
    [CRATE]  = {ENEMY_LAYER,  SWATH_DYNAMIC,   0,     1.5f, 3.5f, 2,           0,   4,
                {{0.43f, 0.43f}, {-0.43f, 0.43f}, {-0.43f, -0.43f}, {0.43f, -0.43f}}},
    [WORM]   = {ENEMY_LAYER,  SWATH_DYNAMIC,   0.3f,  1,    5,    1,           0,   2,
                {{-0.35f, 0}, {0.35f, 0}}},
    [BRUTE]  = {ENEMY_LAYER,  SWATH_DYNAMIC,   0,     4,    3,    12,          0,   6,
                {{1, 0}, {0.5f, 0.87f}, {-0.5f, 0.87f}, {-1, 0}, {-0.5f, -0.87f}, {0.5f, -0.87f}}},
    [SLAB]   = {WALL_LAYER,   SWATH_STATIC,    0,     1,    0,    1,           0,   4,
                {{4, 1.2f}, {-4, 1.2f}, {-4, -1.2f}, {4, -1.2f}}},
    [FENCE]  = {WALL_LAYER,   SWATH_STATIC,    0.5f,  1,    0,    1,           0,   2,
                {{-5, 0}, {5, 0}}},
    [PILLAR] = {WALL_LAYER,   SWATH_STATIC,    2.5f,  1,    0,    1,           0,   1, {{0, 0}}},
};
// clang-format on

static const float SAFE_DISTANCE = 12, SPAWN_DISTANCE = 55, ENEMY_SPACING = 1.3f, WALL_SPACING = 26;

enum { BATCH = 1024 };

static void set_rules(swath_world *world) {
    static const uint32_t actions[LAYERS][LAYERS] = {
        [PLAYER_LAYER][ENEMY_LAYER] = SWATH_SEPARATE | SWATH_REPORT,
        [PLAYER_LAYER][WALL_LAYER] = SWATH_SEPARATE,
        [AURA_LAYER][ENEMY_LAYER] = SWATH_EVENTS,
        [AURA_LAYER][GEM_LAYER] = SWATH_REPORT,
        [BULLET_LAYER][ENEMY_LAYER] = SWATH_SWEPT,
        [BULLET_LAYER][WALL_LAYER] = SWATH_SWEPT,
        [ENEMY_LAYER][ENEMY_LAYER] = SWATH_SEPARATE,
        [ENEMY_LAYER][WALL_LAYER] = SWATH_SEPARATE,
    };
    for (uint32_t a = 0; a < LAYERS; a++)
        for (uint32_t b = a; b < LAYERS; b++) {
            uint32_t chosen = actions[a][b] ? actions[a][b] : SWATH_IGNORE;
            check(swath_set_rule(world, a, b, SWATH_ARGS(swath_rule, .actions = chosen)));
        }
}

static thing make_one_of(horde *game, const uint32_t *kinds, size_t count, vec at) {
    thing made =
        horde_make(game, kinds[(size_t)random_between(&game->random, 0, (float)count)], at);
    made.angle = random_between(&game->random, -3, 3);
    return made;
}

static thing make_enemy(horde *game, vec at) {
    static const uint32_t mix[] = {BLOB, BLOB, BLOB, BLOB, BLOB, BAT, CRATE, WORM};
    if (one_in(&game->random, 100)) return horde_make(game, BRUTE, at);
    return make_one_of(game, mix, COUNT_OF(mix), at);
}

static void build_walls(horde *game) {
    static const uint32_t mix[] = {SLAB, SLAB, FENCE, PILLAR};
    int rows = 4 + (int)(sqrtf((float)game->wanted_enemies) / WALL_SPACING);
    for (int row = -rows; row < rows; row++)
        for (int column = -rows; column < rows; column++) {
            vec at = along(random_in_square(&game->random, 5),
                           (vec){(float)column + 0.5f, (float)row + 0.5f}, WALL_SPACING);
            thing wall = make_one_of(game, mix, COUNT_OF(mix), at);
            horde_add(game, &wall, 1);
        }
    game->wall_count = game->count;
}

/* Adds those of the enemies that stand on free ground, up to the number that is wanted. */
static void add_where_free(horde *game, thing *enemies, size_t count) {
    swath_bodies shapes = horde_columns(enemies);
    const swath_filter *anything_solid =
        SWATH_ARGS(swath_filter, .layers = 1U << ENEMY_LAYER | 1U << WALL_LAYER, .max_hits = 1);
    const swath_hits *hits;
    check(swath_query_shapes(game->world, game->query, count, &shapes, anything_solid, &hits));

    uint32_t kept = 0;
    for (size_t i = 0; i < count && game->enemies + kept < game->wanted_enemies; i++)
        if (hits->first[i] == hits->first[i + 1]) enemies[kept++] = enemies[i];
    horde_add(game, enemies, kept);
    game->enemies += kept;
}

/* The horde starts in a spiral round the player. */
static void muster(horde *game) {
    thing enemies[BATCH];
    vec direction = {1, 0};
    float distance = SAFE_DISTANCE;
    while (game->enemies < game->wanted_enemies) {
        for (size_t i = 0; i < BATCH; i++) {
            float turn = ENEMY_SPACING / distance;
            direction = unit(along(direction, (vec){-direction.y, direction.x}, turn));
            distance += ENEMY_SPACING * turn / 6.283f;
            enemies[i] = make_enemy(game, scaled(direction, distance));
        }
        add_where_free(game, enemies, BATCH);
    }
}

static void spawn_in_ring(horde *game, float inner, float outer) {
    uint32_t missing = game->wanted_enemies - game->enemies;
    if (missing == 0) return;
    thing enemies[BATCH];
    size_t tries = missing < BATCH / 5 ? 5 * missing : BATCH;
    for (size_t i = 0; i < tries; i++) {
        float distance = random_between(&game->random, inner, outer);
        vec at = along(player_of(game)->at, random_direction(&game->random), distance);
        enemies[i] = make_enemy(game, at);
    }
    add_where_free(game, enemies, tries);
}

/* New enemies rise near the player, in the gaps that the fallen have left. Those that find no room
 * there join at the back. */
void horde_reinforce(horde *game) {
    uint32_t before = game->enemies;
    float back = SPAWN_DISTANCE + 0.7f * sqrtf((float)game->wanted_enemies);
    spawn_in_ring(game, SAFE_DISTANCE, SPAWN_DISTANCE);
    spawn_in_ring(game, back, back + SPAWN_DISTANCE);
    game->totals.spawns += game->enemies - before;
}

horde *horde_create(uint32_t enemies, uint64_t seed, uint32_t threads) {
    horde *game = zeroed(1, sizeof *game);
    game->wanted_enemies = enemies;
    game->random = seed;
    check(swath_create(SWATH_ARGS(swath_options, .threads = threads), &game->world));
    check(swath_create_query(game->world, &game->query));
    set_rules(game->world);
    for (size_t k = 0; k < KINDS; k++) {
        const kind *of = &horde_kinds[k];
        /* A circle needs no shape: it is shape zero, a point, with a radius. */
        if (of->corner_count == 1) continue;
        check(swath_add_shape(game->world, of->corner_count, (const float *)of->corners,
                              &game->shapes[k]));
    }

    build_walls(game);
    const thing hero[] = {horde_make(game, PLAYER, (vec){0, 0}),
                          horde_make(game, AURA, (vec){0, 0})};
    horde_add(game, hero, COUNT_OF(hero));
    muster(game);
    return game;
}

void horde_destroy(horde *game) {
    swath_destroy_query(game->query);
    swath_destroy(game->world);
    free(game->things);
    free(game->ids);
    free(game->place_of_index);
    free(game);
}
