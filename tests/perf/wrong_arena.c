/* The arena command on a stand-in game, whose all-pairs version goes astray in the last tick. It
 * must not finish. */
#include "arena/arena.h"
#include "check/trial.h"
#include "commands/command.h"

struct arena {
    bool all_pairs;
    uint64_t ticks;
};

enum { LAST_TICK = WARM_UP_FRAMES + 3 };

static arena games[2];

arena *arena_create(const arena_settings *settings) {
    games[settings->all_pairs].all_pairs = settings->all_pairs;
    return &games[settings->all_pairs];
}

void arena_destroy(arena *game) {
    game->ticks = 0;
}

void arena_tick(arena *game) {
    game->ticks++;
}

uint64_t arena_hash(const arena *game) {
    return game->all_pairs && game->ticks == LAST_TICK;
}

int main(void) {
    char frames[] = "--frames=3";
    settings s = arena_command.defaults;
    settings_parse(&s, 1, (char *[]){frames});
    report out = {0};
    arena_command.run(&s, &out);
    return 0;
}
