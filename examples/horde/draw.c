#include "draw.h"

static const colour COLOURS[KINDS] = {
    [PLAYER] = 0xffffff, [AURA] = 0xc840c8ff, [BULLET] = 0x30ffe9a0, [GEM] = 0x4dffc3,
    [BLOB] = 0xb8385a,   [BAT] = 0xf08a4b,    [CRATE] = 0x7a4fc0,    [WORM] = 0xe0608a,
    [BRUTE] = 0xffc247,  [TILE] = 0x6f7f9f,   [FENCE] = 0x93a4c3,    [PILLAR] = 0x93a4c3,
    [ROOM] = 0xb9c6de,   [BLADE] = 0x9fe8ff};

static void draw_piece(const horde *game, canvas *to, const thing *t) {
    vec corners[MAX_CORNERS];
    size_t count;
    check(swath_get_shape(game->world, t->shape, MAX_CORNERS, (float *)corners, &count));
    /* Half a pixel more, or the smoothing of their edges would show where the pieces meet. */
    draw_body(to, t->at, t->angle, corners, count, 0.5f / to->scale, COLOURS[t->kind]);
}

static void draw_thing(const horde *game, canvas *to, const thing *t) {
    const kind *k = &horde_kinds[t->kind];
    if (t->kind == BULLET)
        draw_line(to, t->at, along(t->at, t->velocity, -0.01f), 0.1f, COLOURS[BULLET]);
    else if (t->kind == ROOM)
        draw_piece(game, to, t);
    else
        draw_body(to, t->at, t->angle, k->corners, k->corner_count, t->radius, COLOURS[t->kind]);
}

void horde_draw(const horde *game, canvas *to) {
    static const uint32_t bottom_up[] = {AURA_LAYER,   GEM_LAYER,   ENEMY_LAYER, WALL_LAYER,
                                         BULLET_LAYER, BLADE_LAYER, PLAYER_LAYER};
    const thing *player = player_of(game);
    canvas_begin(to, player->at, 40, 0x12141f, 0x1c2031);
    float sight = CANVAS_WIDTH / to->scale / 2 + 15;
    for (size_t i = 0; i < COUNT_OF(bottom_up); i++)
        for (const thing *t = game->things; t < game->things + game->count; t++)
            if (t->layer == bottom_up[i] && fabsf(t->at.x - player->at.x) < sight &&
                fabsf(t->at.y - player->at.y) < sight)
                draw_thing(game, to, t);
    const kind *spark = &horde_kinds[BULLET];
    for (size_t i = 0; i < game->spark_count; i++)
        draw_body(to, game->sparks[i], 0, spark->corners, spark->corner_count, 0.2f,
                  COLOURS[BULLET]);
    draw_gauge(to, (float)player->health / FULL_HEALTH, COLOURS[GEM]);
}
