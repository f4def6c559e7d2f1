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

/* In double precision, as Swath decides the close cases. */
static bool touches_view(const blob *b, vec centre, vec reach) {
    double x = fabs((double)b->at.x - centre.x) - reach.x;
    if (x > b->radius) return false;
    double y = fabs((double)b->at.y - centre.y) - reach.y;
    return (x > 0 ? x * x : 0) + (y > 0 ? y * y : 0) <= (double)b->radius * b->radius;
}

static void find_views(void *self, arena *game) {
    (void)self;
    for (player *viewer = game->players; viewer < game->players + game->player_count; viewer++) {
        const vec centre = viewer->centre, reach = reach_of(viewer);
        viewer->seen_count = 0;
        for (uint32_t slot = 0; slot < game->first[KINDS]; slot++)
            if (game->blobs[slot].alive && touches_view(&game->blobs[slot], centre, reach))
                enter_view(viewer, slot);
    }
}

const finder arena_on_all_pairs = {create, free, find_meetings, find_views};
