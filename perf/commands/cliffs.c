/* Looks for cliffs: ordinary worlds that cost much more than a twin that does the same work. */
#include "commands/command.h"

#include "check/trial.h"
#include "cliffs/worlds.h"
#include "commands/shared.h"
#include "common/statistics.h"
#include "common/support.h"
#include "common/system.h"

#include <math.h>
#include <stdlib.h>

/* In more frames, bodies would slide off the smallest floor. */
enum { MOST_FRAMES = 1000 };
/* A world with rare work is timed for this many times the frames. */
enum { RARE_WORK_FACTOR = 20 };
enum { WORLD, TWIN, SIDES };

/* The two may solve their contacts in another order. */
static const float depth_tolerance = 1e-3F;

static const option worlds_option = {
    "--worlds", "LIST",
    "teams, layers, rules, floor, toggle, clusters, bullets, walls, swept-walls, giants, "
    "tiles, edits; or all"};

typedef struct overlap {
    uint64_t pair;
    float depth;
} overlap;

typedef struct side {
    cliff_world world;
    double *seconds; /* by timed frame */
    overlap *overlaps;
    size_t overlap_count, overlap_capacity;
} side;

static int by_pair(const void *a, const void *b) {
    uint64_t left = ((const overlap *)a)->pair, right = ((const overlap *)b)->pair;
    return (left > right) - (left < right);
}

/* Layers decide the order of contacts, and of the two bodies in each, so both are sorted. Those of
 * depth 0 may be the solver's doing, and are left out. */
static void list_overlaps(side *s) {
    const swath_contacts *contacts = swath_get_contacts(s->world.world);
    const swath_range unmatched = s->world.unmatched;
    s->overlaps = reserve(s->overlaps, &s->overlap_capacity, contacts->count, sizeof(overlap));
    s->overlap_count = 0;
    for (size_t i = 0; i < contacts->count; i++) {
        if (contacts->depth[i] == 0 || (i >= unmatched.first && i < unmatched.end)) continue;
        uint64_t a = contacts->a[i], b = contacts->b[i];
        s->overlaps[s->overlap_count++] =
            (overlap){a < b ? a << 32 | b : b << 32 | a, contacts->depth[i]};
    }
    qsort(s->overlaps, s->overlap_count, sizeof(overlap), by_pair);
}

static bool have_same_contacts(side *a, side *b) {
    list_overlaps(a);
    list_overlaps(b);
    if (a->overlap_count != b->overlap_count) return false;
    for (size_t i = 0; i < a->overlap_count; i++)
        if (a->overlaps[i].pair != b->overlaps[i].pair ||
            !(fabsf(a->overlaps[i].depth - b->overlaps[i].depth) <= depth_tolerance))
            return false;
    return true;
}

static void time_frame(const cliff *c, side *s, size_t frame) {
    if (c->rewinds) cliff_rewind(&s->world);
    double start = now_seconds();
    c->run(&s->world, frame);
    if (frame >= WARM_UP_FRAMES) s->seconds[frame - WARM_UP_FRAMES] = now_seconds() - start;
}

/* NULL if the frame's answers are right. */
static const char *find_fault(const cliff *c, side sides[SIDES]) {
    for (size_t i = 0; i < SIDES; i++) {
        const char *fault = sides[i].world.dungeon ? dungeon_check(sides[i].world.dungeon) : NULL;
        if (fault) return fault;
    }
    if (c->has_same_contacts && !have_same_contacts(&sides[WORLD], &sides[TWIN]))
        return "its twin has other contacts";
    return NULL;
}

static double total_seconds(const side *s, size_t frames) {
    double total = 0;
    for (size_t frame = 0; frame < frames; frame++) total += s->seconds[frame];
    return total;
}

static void play(const cliff *c, side sides[SIDES], size_t frames) {
    for (size_t frame = 0; frame < WARM_UP_FRAMES + frames; frame++) {
        show_progress("%s: frame %zu of %zu", c->name, frame + 1, WARM_UP_FRAMES + frames);
        /* Each starts two frames in turn, so the order is not tied to a rule that alternates. */
        for (size_t turn = 0; turn < SIDES; turn++)
            time_frame(c, &sides[(frame / 2 + turn) % SIDES], frame);
        const char *fault = find_fault(c, sides);
        if (fault)
            quit(EXIT_FAULT, "wrong answer from swath in frame %zu of %s: %s", frame, c->name,
                 fault);
    }
}

static void report_cliff(report *out, const cliff *c, const side sides[SIDES], size_t frames) {
    const side *world = &sides[WORLD], *twin = &sides[TWIN];
    table *t =
        report_table(out, "cliffs", "Worlds against twins that do the same work, on one thread");
    table_row(t);
    table_text(t, "world", c->name);
    table_text(t, "twin", c->twin);
    table_count(t, "size", world->world.size);
    table_count(t, "bodies", world->world.count);
    table_count(t, "contacts", swath_get_contacts(world->world.world)->count);
    table_count(t, "twin_contacts", swath_get_contacts(twin->world.world)->count);
    table_number(t, "median_ms", 1e3 * median(world->seconds, frames), 4);
    table_number(t, "twin_ms", 1e3 * median(twin->seconds, frames), 4);
    table_number(t, "ratio", median_ratio(world->seconds, twin->seconds, frames), 3);
    table_number(t, "mean_ratio", total_seconds(world, frames) / total_seconds(twin, frames), 3);
}

static void time_cliff(report *out, const cliff *c, uint32_t size, uint64_t seed, size_t frames) {
    if (c->has_rare_work) frames *= RARE_WORK_FACTOR;
    side sides[SIDES];
    for (size_t i = 0; i < SIDES; i++)
        sides[i] = (side){.world = cliff_create(c, i == TWIN, size, seed),
                          .seconds = allocate(frames, sizeof(double))};
    play(c, sides, frames);
    report_cliff(out, c, sides, frames);
    for (size_t i = 0; i < SIDES; i++) {
        cliff_destroy(&sides[i].world);
        free(sides[i].seconds);
        free(sides[i].overlaps);
    }
}

static void run_cliffs(const settings *s, report *out) {
    const char *names[CLIFFS + 1] = {0};
    for (size_t i = 0; i < CLIFFS; i++) names[i] = cliffs[i].name;
    number_list worlds = option_choices(s, &worlds_option, names, CLIFFS), sizes = read_sizes(s);
    size_t frames = (size_t)option_number(s, &frames_option, 1, MOST_FRAMES);
    uint64_t seed = option_number(s, &seed_option, 0, UINT64_MAX);
    for (size_t size = 0; size < sizes.count; size++)
        for (size_t i = 0; i < worlds.count; i++)
            time_cliff(out, &cliffs[worlds.items[i]], sizes.items[size], seed, frames);
}

const command cliffs_command = {.name = "cliffs",
                                .summary =
                                    "time ordinary worlds against twins that do the same work",
                                .defaults = {{{&worlds_option, "all"},
                                              {&bodies_option, "100000"},
                                              {&frames_option, "21"},
                                              {&seed_option, "1"}}},
                                .tables = {"cliffs"},
                                .run = run_cliffs};
