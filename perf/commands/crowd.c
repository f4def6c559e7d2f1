/* Times swath_step on the siege, and measures how well the crowd is kept apart. */
#include "commands/command.h"

#include "commands/shared.h"
#include "common/chart.h"
#include "common/roster.h"
#include "common/statistics.h"
#include "common/support.h"
#include "common/system.h"
#include "crowd/siege.h"

#include <stdlib.h>
#include <string.h>

enum { TIMED_STEPS = 100, MOST_FOR_STANDARD_RIVALS = 20000 };

static const option steps_option = {
    "--steps", "N", "steps of 1/60 s; the last 100 are timed, and 900 settle 10000"};
static const option rivals_option = {
    "--rivals", "NAME", "all: Box2D, if built in; standard: only up to 20000 bodies; or none"};
enum { ALL_RIVALS, STANDARD_RIVALS, NO_RIVALS };
static const char *const rival_choices[] = {"all", "standard", "none", NULL};

static const siege_engine *const rivals[] = {
#ifdef PERF_BOX2D
    &box2d_siege,
#endif
#ifdef PERF_BOX2D3
    &box2d3_siege,
#endif
    NULL};

typedef struct camp {
    siege crowd;
    void *engine;
    size_t most_inside;
    double total_jitter;
} camp;

static void enter(roster *r, const siege_engine *engine, uint32_t threads, siege crowd) {
    camp *c = allocate(1, sizeof *c);
    c->crowd = crowd;
    c->engine = engine->create(&c->crowd, threads);
    roster_add(r, engine->name, threads, engine, c);
}

static void leave(const entrant *e) {
    const siege_engine *engine = e->method;
    camp *c = e->state;
    engine->destroy(c->engine);
    siege_destroy(&c->crowd);
    free(c);
}

static void take_step(const roster *r, entrant *e, size_t step, size_t first_timed) {
    const siege_engine *engine = e->method;
    camp *c = e->state;
    siege_steer(&c->crowd);
    double start = now_seconds();
    engine->step(c->engine, &c->crowd);
    double seconds = now_seconds() - start;
    size_t inside = siege_count_inside(&c->crowd);
    if (inside > c->most_inside) c->most_inside = inside;
    if (step < first_timed) return;
    e->seconds[step - first_timed] = seconds;
    c->total_jitter += siege_jitter(&c->crowd);
    if (engine->world) roster_log_phases(r, e, step - first_timed, engine->world(c->engine));
}

static bool stand_alike(const siege *a, const siege *b) {
    size_t size = a->count * sizeof *a->x;
    return !memcmp(a->x, b->x, size) && !memcmp(a->y, b->y, size);
}

/* A step has no one right answer, so each engine is held to what it promises. */
static const char *find_fault(const roster *r, const entrant *e) {
    const siege_engine *engine = e->method;
    camp *c = e->state;
    const camp *first = r->items[0].state;
    const char *fault = siege_check_positions(&c->crowd);
    if (fault || !engine->world) return fault;
    if (c->most_inside) return "a body passed through a wall";
    if (c == first)
        return siege_check_contacts(&c->crowd, swath_get_contacts(engine->world(c->engine)));
    return stand_alike(&c->crowd, &first->crowd) ? NULL : "the thread count changed a position";
}

static void play(roster *r, uint32_t bodies, size_t steps) {
    size_t first_timed = steps - r->frames;
    for (size_t step = 0; step < steps; step++) {
        show_progress("siege of %u: step %zu of %zu", (unsigned)bodies, step + 1, steps);
        for (size_t turn = 0; turn < r->count; turn++)
            take_step(r, roster_turn(r, step, turn), step, first_timed);
        for (size_t i = 0; step >= first_timed && i < r->count; i++) {
            const char *fault = find_fault(r, &r->items[i]);
            if (fault)
                quit(EXIT_FAULT, "wrong answer from %s in step %zu of the siege: %s",
                     r->items[i].name, step, fault);
        }
    }
}

static void report_entrant(report *out, const roster *r, const entrant *e, size_t steps) {
    camp *c = e->state;
    siege_quality quality = siege_measure(&c->crowd);
    table *t = report_table(out, "steps", "The siege: a step's time, and how the crowd ends up");
    table_row(t);
    table_count(t, "bodies", c->crowd.count);
    table_count(t, "steps", steps);
    roster_report_times(r, e, t);
    table_number(t, "mean_overlap", quality.mean_overlap, 3);
    table_count(t, "deep", quality.deep);
    table_count(t, "inside_pen", c->most_inside);
    table_number(t, "jitter", c->total_jitter / (double)r->frames, 3);
    table_number(t, "mean_radius", quality.mean_radius, 1);
    if (!e->threads) return;
    t = report_table(out, "phases", "Swath's median time by phase");
    table_row(t);
    table_count(t, "bodies", c->crowd.count);
    roster_report_phases(r, e, t);
}

/* An entrant has the same position at every size, and its line has that position too. */
static void plot_size(chart *c, const roster *r, size_t size) {
    for (size_t i = 0; i < r->count; i++) {
        const entrant *e = &r->items[i];
        char name[64];
        snprintf(name, sizeof name, "%s, %u thread%s", e->name,
                 e->threads ? (unsigned)e->threads : 1, e->threads > 1 ? "s" : "");
        double *y = i < c->line_count ? c->lines[i].y : chart_add_line(c, name);
        y[size] = 1e3 * median(e->seconds, r->frames);
    }
}

static void save_chart(chart times, const char *folder, size_t steps) {
    char title[64], machine[256];
    snprintf(title, sizeof title, "The siege, after %zu steps", steps);
    write_chart_subtitle(machine, sizeof machine);
    times.title = title;
    times.subtitle = machine;
    chart_save(&times, folder, "crowd");
}

static void run_crowd(const settings *s, report *out) {
    number_list sizes = read_sizes(s), threads = read_threads(s);
    size_t steps = (size_t)option_number(s, &steps_option, 1, MAX_FRAMES);
    uint32_t seed = (uint32_t)option_number(s, &seed_option, 0, UINT32_MAX);
    uint32_t choice = option_choice(s, &rivals_option, rival_choices);
    const char *folder = read_chart_folder(s);
    chart times = {.x_label = "bodies", .y_label = "median step, ms", .x = sizes};
    for (size_t size = 0; size < sizes.count; size++) {
        uint32_t bodies = sizes.items[size];
        bool has_rivals = choice == ALL_RIVALS ||
                          (choice == STANDARD_RIVALS && bodies <= MOST_FOR_STANDARD_RIVALS);
        roster r = {.frames = steps < TIMED_STEPS ? steps : TIMED_STEPS};
        for (size_t i = 0; i < threads.count; i++)
            enter(&r, &swath_siege, threads.items[i], siege_create(bodies, seed));
        for (size_t i = 0; has_rivals && rivals[i]; i++)
            enter(&r, rivals[i], 0, siege_create(bodies, seed));
        play(&r, bodies, steps);
        if (folder) plot_size(&times, &r, size);
        for (size_t i = 0; i < r.count; i++) {
            report_entrant(out, &r, &r.items[i], steps);
            leave(&r.items[i]);
        }
        roster_free(&r);
    }
    if (folder) save_chart(times, folder, steps);
}

const command crowd_command = {.name = "crowd",
                               .summary = "time swath_step on a crowd that besieges a pen",
                               .defaults = {{{&bodies_option, "10000,100000"},
                                             {&steps_option, "300"},
                                             {&threads_option, "1,all"},
                                             {&rivals_option, "standard"},
                                             {&seed_option, "0"},
                                             {&charts_option, NULL}}},
                               .tables = {"steps", "phases"},
                               .run = run_crowd};
