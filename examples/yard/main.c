#include "common/program.h"
#include "draw.h"

static void *create(const options *chosen) {
    return yard_create(chosen->bodies, chosen->seed, chosen->threads);
}

static void destroy(void *game) {
    yard_destroy(game);
}

static void tick(void *game, const input *human) {
    yard_tick(game, human ? human->move : yard_bot(game));
}

static void draw(const void *game, canvas *to) {
    yard_draw(game, to);
}

static void report(const void *state, double frames) {
    (void)frames;
    const yard *game = state;
    printf("enemies: %.0f\n", (double)(game->count - game->first_enemy));
    printf("past the ditch: %.0f\n", (double)yard_count_invaders(game));
    printf("bridge: %s\n", game->is_broken ? "broken" : "whole");
    printf("asleep: %.0f\n", (double)yard_count_sleepers(game));
    printf("cart at: %.1f\n", (double)game->things[game->cart].at.x);
}

static uint64_t hash(const void *game) {
    return yard_hash(game);
}

int main(int argc, char **argv) {
    const options defaults = {.bodies = 2000, .frames = 1500, .seed = 1, .zoom = 100};
    const program about = {"yard",  "enemies", defaults, TICK_RATE, create,
                           destroy, tick,      draw,     report,    hash};
    return run_program(&about, argc, argv);
}
