#include "common/program.h"
#include "draw.h"

static void *create(const options *chosen) {
    return horde_create(chosen->bodies, chosen->seed, chosen->threads);
}

static void destroy(void *game) {
    horde_destroy(game);
}

static void tick(void *game, const input *human) {
    horde_tick(game, human ? human->move : horde_bot(game));
}

static void draw(const void *game, canvas *to) {
    horde_draw(game, to);
}

static void report(const void *state, double frames) {
    const horde *game = state;
    printf("enemies: %u\n", game->enemies);
    printf("contacts a frame: %.0f\n", (double)game->totals.contacts / frames);
    printf("kills a frame: %.0f\n", (double)game->totals.kills / frames);
    printf("spawns a frame: %.0f\n", (double)game->totals.spawns / frames);
    printf("aura hits: %.0f\n", (double)game->totals.aura_hits);
    printf("blade hits: %.0f\n", (double)game->totals.blade_hits);
    printf("gems: %.0f\n", (double)game->totals.gems);
    printf("deaths: %.0f\n", (double)game->totals.player_deaths);
}

static uint64_t hash(const void *game) {
    return horde_hash(game);
}

int main(int argc, char **argv) {
    const options defaults = {.bodies = 10000, .frames = 300, .seed = 1, .zoom = 100};
    const program about = {"horde", "enemies", defaults, TICK_RATE, create,
                           destroy, tick,      draw,     report,    hash};
    return run_program(&about, argc, argv);
}
