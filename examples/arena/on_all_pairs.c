/* Finds the arena's neighbours without Swath, by trying every pair: the reference for tests, and
 * the baseline for timing. */
#include "state.h"

static void *create(const arena *game, uint32_t threads) {
    (void)game;
    (void)threads;
    return NULL;
}

static void find_meetings(void *self, arena *game) {
    (void)self;
    const blob *blobs = game->blobs;
    uint32_t slots = game->first[KINDS];
    for (uint32_t c = game->first[CELL]; c < game->first[CELL + 1]; c++) {
        const blob cell = blobs[c];
        if (!cell.alive) continue;
        for (uint32_t other = 0; other < slots; other++) {
            float reach = cell.radius + blobs[other].radius;
            bool near = square_length(minus(blobs[other].at, cell.at)) <= reach * reach;
            if (near && blobs[other].alive && other != c) arena_meet(game, c, other);
        }
    }
}

static void find_views(void *self, arena *game) {
    (void)self;
    for (uint32_t p = 0; p < game->player_count; p++)
        for (uint32_t slot = 0; slot < game->first[KINDS]; slot++)
            if (game->blobs[slot].alive) arena_see(game, &game->players[p], slot);
}

const finder arena_on_all_pairs = {create, free, find_meetings, find_views};
