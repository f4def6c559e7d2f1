/* Times the example arena's tick on Swath against the same rules on all pairs. */
#include "commands/command.h"

#include "arena/arena.h"
#include "check/trial.h"
#include "commands/shared.h"
#include "common/roster.h"
#include "common/support.h"
#include "common/system.h"

#include <inttypes.h>

enum { MOST_PLAYERS = 100000, MOST_FOOD = 10000000 };

static const option players_option = {"--players", "N", "bots, each with up to 16 cells"};
static const option food_option = {"--food", "N", "pellets on the map"};

static void enter(roster *r, arena_settings game, uint32_t threads) {
    game.threads = threads;
    game.all_pairs = threads == 0;
    roster_add(r, threads ? "swath" : "all-pairs", threads, NULL, arena_create(&game));
}

/* The last entrant is the all-pairs version. */
static void check_tick(const roster *r, size_t tick) {
    uint64_t expected = arena_hash(r->items[r->count - 1].state);
    for (size_t i = 0; i + 1 < r->count; i++)
        if (arena_hash(r->items[i].state) != expected)
            quit(EXIT_FAULT, "wrong answer from swath in tick %zu: the all-pairs arena differs",
                 tick);
}

static void play(roster *r) {
    for (size_t tick = 0; tick < WARM_UP_FRAMES + r->frames; tick++) {
        show_progress("arena: tick %zu of %zu", tick + 1, WARM_UP_FRAMES + r->frames);
        for (size_t turn = 0; turn < r->count; turn++) {
            entrant *e = roster_turn(r, tick, turn);
            double start = now_seconds();
            arena_tick(e->state);
            if (tick >= WARM_UP_FRAMES) e->seconds[tick - WARM_UP_FRAMES] = now_seconds() - start;
        }
        check_tick(r, tick);
    }
}

static void run_arena(const settings *s, report *out) {
    arena_settings game = {.players = (uint32_t)option_number(s, &players_option, 1, MOST_PLAYERS),
                           .food = (uint32_t)option_number(s, &food_option, 0, MOST_FOOD),
                           .seed = option_number(s, &seed_option, 0, UINT64_MAX)};
    number_list threads = read_threads(s);
    roster r = {.frames = (size_t)option_number(s, &frames_option, 1, MAX_FRAMES)};
    for (size_t i = 0; i < threads.count; i++) enter(&r, game, threads.items[i]);
    enter(&r, game, 0);
    play(&r);
    table *t = report_table(out, "ticks", "The arena's whole tick; the hashes agreed after each");
    for (const entrant *e = r.items; e < r.items + r.count; e++) {
        char hash[17];
        snprintf(hash, sizeof hash, "%016" PRIx64, arena_hash(e->state));
        table_row(t);
        table_count(t, "players", game.players);
        table_count(t, "food", game.food);
        roster_report_times(&r, e, t);
        table_text(t, "hash", hash);
        arena_destroy(e->state);
    }
    roster_free(&r);
}

const command arena_command = {.name = "arena",
                               .summary = "time the example arena against its all-pairs version",
                               .defaults = {{{&players_option, "1000"},
                                             {&food_option, "100000"},
                                             {&threads_option, "1"},
                                             {&frames_option, "30"},
                                             {&seed_option, "1"}}},
                               .tables = {"ticks"},
                               .run = run_arena};
