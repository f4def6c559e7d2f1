#include "common/program.h"
#include "draw.h"
#include "state.h"

static void *create(const options *chosen) {
    return arena_create(&(arena_settings){.players = chosen->players,
                                          .food = chosen->bodies,
                                          .threads = chosen->threads,
                                          .seed = chosen->seed});
}

static void destroy(void *game) {
    arena_destroy(game);
}

static void tick(void *game, const input *human) {
    if (human) {
        player *first = ((arena *)game)->players;
        vec way = square_length(human->move) > 0 ? human->move : human->pointer;
        first->human = true;
        first->target = along(first->centre, way, reach_of(first).y);
        first->split = human->split;
        first->eject = human->eject;
    }
    arena_tick(game);
}

static void draw(const void *game, canvas *to) {
    arena_draw(game, to);
}

static void report(const void *game, double frames) {
    const arena_totals *totals = arena_get_totals(game);
    printf("food eaten a frame: %.0f\n", (double)totals->food_eaten / frames);
    printf("seen a frame: %.0f\n", (double)totals->seen / frames);
    printf("cells eaten: %.0f\n", (double)totals->cells_eaten);
    printf("splits: %.0f\n", (double)totals->splits);
    printf("deaths: %.0f\n", (double)totals->deaths);
}

static uint64_t hash(const void *game) {
    return arena_hash(game);
}

int main(int argc, char **argv) {
    const options defaults = {
        .bodies = 100000, .players = 1000, .frames = 300, .seed = 1, .zoom = 100};
    const program about = {"arena", "pieces of food", defaults, TICK_RATE, create, destroy, tick,
                           draw,    report,           hash};
    return run_program(&about, argc, argv);
}
