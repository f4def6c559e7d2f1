/* The arena's life and its tick. */
#include "state.h"

static void aim_view(const arena *game, player *viewer, const blob *cells) {
    vec moment = {0, 0};
    viewer->mass = 0;
    for (const blob *cell = cells; cell < cells + MAX_CELLS; cell++) {
        if (!cell->alive) continue;
        moment = along(moment, cell->at, cell->mass);
        viewer->mass += cell->mass;
    }
    if (viewer->cells == 0) return; /* The dead watch the place where they died. */
    viewer->centre = scaled(moment, 1 / viewer->mass);
    float half_height = clamped(26 + 1.5f * sqrtf(viewer->mass), 0, game->half_side);
    /* In whole 256ths, so that the view's corners are exact, and both finders have the same. */
    viewer->zoom = floorf(half_height / VIEW_HALF_HEIGHT * 256) / 256;
}

static void publish_views(arena *game) {
    for (size_t p = 0; p < game->player_count; p++)
        aim_view(game, &game->players[p], &game->blobs[p * MAX_CELLS]);
    game->finder->find_views(game->finder_state, game);
    for (size_t p = 0; p < game->player_count; p++)
        game->totals.seen += game->players[p].seen_count;
    while (game->change_count) game->blobs[game->changes[--game->change_count]].changed = false;
}

void arena_tick(arena *game) {
    arena_steer_bots(game);
    game->finder->find_meetings(game->finder_state, game);
    arena_settle_meetings(game);
    arena_move(game);
    arena_respawn(game);
    publish_views(game);
    game->tick++;
}

/* Starts as if the game had been going for a while: most players are small, and a few are big. */
static void populate(arena *game) {
    for (uint32_t p = 0; p < game->player_count; p++) {
        float luck = random_between(&game->random, 0, 1);
        vec at = random_in_square(&game->random, game->half_side);
        arena_place(game, p * MAX_CELLS, at, (vec){0, 0}, 10 + 300 * luck * luck * luck);
        game->players[p].target = at;
    }
    for (uint32_t slot = game->first[VIRUS]; slot < game->first[KINDS]; slot++) {
        game->blobs[slot].changed = true;
        game->changes[game->change_count++] = slot;
    }
    arena_respawn(game);
}

arena *arena_create(const arena_settings *settings) {
    arena *game = zeroed(1, sizeof *game);
    uint32_t players = settings->players;
    const uint32_t slots[KINDS] = {[CELL] = players * MAX_CELLS,
                                   [EJECTED] = players * EJECTED_PER_PLAYER,
                                   [VIRUS] = players / 2 + 1,
                                   [FOOD] = settings->food};
    for (uint32_t kind = 0; kind < KINDS; kind++)
        game->first[kind + 1] = game->first[kind] + slots[kind];
    game->blobs = zeroed(game->first[KINDS], sizeof *game->blobs);
    game->changes = zeroed(game->first[KINDS], sizeof *game->changes);
    for (uint32_t kind = 0; kind < KINDS; kind++)
        for (uint32_t i = 0; i < slots[kind]; i++) game->blobs[game->first[kind] + i].kind = kind;

    game->players = zeroed(players, sizeof *game->players);
    game->player_count = players;
    game->random = settings->seed;
    game->half_side = 30 + sqrtf(8 * (float)settings->food + 400 * (float)players);
    game->finder = settings->all_pairs ? &arena_on_all_pairs : &arena_on_swath;
    game->finder_state = game->finder->create(game, settings->threads);
    populate(game);
    publish_views(game);
    return game;
}

void arena_destroy(arena *game) {
    if (!game) return;
    game->finder->destroy(game->finder_state);
    for (size_t p = 0; p < game->player_count; p++) free(game->players[p].seen);
    free(game->players);
    free(game->blobs);
    free(game->changes);
    free(game->meetings);
    free(game);
}

uint64_t arena_hash(const arena *game) {
    uint64_t hash = hash_word(game->totals.seen, game->random);
    for (uint32_t slot = 0; slot < game->first[KINDS]; slot++) {
        const blob *b = &game->blobs[slot];
        const float values[] = {b->at.x, b->at.y, b->drift.x, b->drift.y, b->mass};
        if (b->alive) hash = hash_floats(hash_word(hash, slot), values, COUNT_OF(values));
    }
    for (const player *p = game->players; p < game->players + game->player_count; p++) {
        uint64_t view = 0; /* A sum, because a view has no order. */
        for (size_t i = 0; i < p->seen_count; i++) view += scramble(p->seen[i] + 1);
        hash = hash_word(hash, view);
    }
    return hash;
}

const arena_totals *arena_get_totals(const arena *game) {
    return &game->totals;
}
