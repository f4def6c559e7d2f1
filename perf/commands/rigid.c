/* Times swath_step on stacks, heaps and joints, and measures how soundly they stand. */
#include "commands/command.h"

#include "commands/shared.h"
#include "common/roster.h"
#include "common/support.h"
#include "common/system.h"
#include "rigid/soundness.h"

#include <stdlib.h>
#include <string.h>

enum { AWAKE_STEPS = 10, ASLEEP_STEPS = 100 };

static const option kinds_option = {"--scenes", "LIST",
                                    "pyramid, drum, rubble, net, asleep, or all"};
static const option size_option = {"--size", "N", "the scenes' width in per cent, from 10 to 100"};

static const rigid_engine *const rivals[] = {
#ifdef PERF_BOX2D
    &box2d_rigid,
#endif
#ifdef PERF_BOX2D3
    &box2d3_rigid,
#endif
    NULL};

static void enter(roster *r, const rigid_engine *engine, uint32_t threads, const rigid_scene *s) {
    roster_add(r, engine->name, threads, engine, engine->create(s, threads));
}

static void play(roster *r, const rigid_scene *s) {
    for (size_t step = 0; step < s->steps; step++) {
        show_progress("%s: step %zu of %zu", rigid_scene_names[s->kind], step + 1, s->steps);
        for (size_t turn = 0; turn < r->count; turn++) {
            entrant *e = roster_turn(r, step, turn);
            const rigid_engine *engine = e->method;
            const double start = now_seconds();
            engine->step(e->state);
            e->seconds[step] = now_seconds() - start;
            if (engine->world) roster_log_phases(r, e, step, engine->world(e->state));
        }
    }
}

static rigid_state *read_bodies(const entrant *e, const rigid_scene *s) {
    const rigid_engine *engine = e->method;
    rigid_state *bodies = allocate(s->count, sizeof *bodies);
    engine->read(e->state, bodies);
    return bodies;
}

/* Only Swath is held to the limits. A rival's figures are reported, sound or not. */
static void check_swath(const rigid_scene *s, const rigid_state *bodies, const rigid_state *first) {
    const char *name = rigid_scene_names[s->kind];
    const rigid_measure *fault = rigid_find_fault(s, bodies);
    if (fault)
        quit(EXIT_FAULT, "wrong answer from swath in %s: %s is %g, and must be at %s %g", name,
             fault->name, fault->take(s, bodies), fault->is_floor ? "least" : "most", fault->limit);
    if (memcmp(bodies, first, s->count * sizeof *bodies) != 0)
        quit(EXIT_FAULT, "wrong answer from swath in %s: the thread count changed a body", name);
}

static double mean_ms(const double *seconds, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += seconds[i];
    return 1e3 * sum / (double)count;
}

static table *start_row(table *t, const rigid_scene *s) {
    table_row(t);
    table_text(t, "scene", rigid_scene_names[s->kind]);
    table_count(t, "bodies", s->count - s->wall_count);
    return t;
}

static table *start_contestant_row(table *t, const rigid_scene *s, const entrant *e) {
    table_text(start_row(t, s), "contestant", e->name);
    table_count(t, "threads", e->threads ? e->threads : 1);
    return t;
}

static void report_steps(report *out, const roster *r, const entrant *e, const rigid_scene *s) {
    table *t = start_row(report_table(out, "steps", "Rigid bodies: a step's time"), s);
    const double mean = mean_ms(e->seconds, s->steps);
    roster_report_times(r, e, t);
    table_number(t, "mean_ms", mean, 4);
    table_number(t, "mean_ratio", mean / mean_ms(r->items[0].seconds, s->steps), 3);
}

static void report_sleep(report *out, const entrant *e, const rigid_scene *s) {
    table *t = start_contestant_row(report_table(out, "sleep", "A step, awake and asleep"), s, e);
    const double awake = mean_ms(e->seconds, AWAKE_STEPS);
    const double asleep = mean_ms(e->seconds + s->steps - ASLEEP_STEPS, ASLEEP_STEPS);
    table_number(t, "awake_ms", awake, 4);
    table_number(t, "asleep_ms", asleep, 4);
    table_number(t, "asleep_percent", 100 * asleep / awake, 3);
}

static void report_soundness(report *out, const entrant *e, const rigid_scene *s,
                             const rigid_state *bodies) {
    table *t = start_contestant_row(report_table(out, "soundness", "How the bodies end up"), s, e);
    table_text(t, "sound", rigid_find_fault(s, bodies) ? "no" : "yes");
    for (const rigid_measure *m = rigid_measures; m < rigid_measures + RIGID_MEASURES; m++)
        if (m->scene == s->kind) table_number(t, m->name, m->take(s, bodies), m->decimals);
}

static void judge(report *out, const roster *r, const rigid_scene *s) {
    rigid_state *first = NULL;
    for (const entrant *e = r->items; e < r->items + r->count; e++) {
        rigid_state *bodies = read_bodies(e, s);
        if (!first) first = bodies;
        if (e->threads) check_swath(s, bodies, first);
        if (s->sleeps)
            report_sleep(out, e, s);
        else
            report_steps(out, r, e, s);
        report_soundness(out, e, s, bodies);
        if (e->threads && !s->sleeps)
            roster_report_phases(
                r, e, start_row(report_table(out, "phases", "Swath's median time by phase"), s));
        if (bodies != first) free(bodies);
    }
    free(first);
}

static void run_rigid(const settings *s, report *out) {
    const number_list kinds = option_choices(s, &kinds_option, rigid_scene_names, RIGID_SCENES);
    const number_list threads = read_threads(s);
    const uint32_t percent = (uint32_t)option_number(s, &size_option, 10, 100);
    const uint64_t seed = option_number(s, &seed_option, 0, UINT64_MAX);
    const bool has_rivals = read_peers(s);
    for (size_t k = 0; k < kinds.count; k++) {
        rigid_scene scene = rigid_scene_create(kinds.items[k], percent, seed);
        roster r = {.frames = scene.steps};
        for (size_t i = 0; i < threads.count; i++)
            enter(&r, &swath_rigid, threads.items[i], &scene);
        for (size_t i = 0; has_rivals && rivals[i]; i++) enter(&r, rivals[i], 0, &scene);
        play(&r, &scene);
        judge(out, &r, &scene);
        for (size_t i = 0; i < r.count; i++)
            ((const rigid_engine *)r.items[i].method)->destroy(r.items[i].state);
        roster_free(&r);
        rigid_scene_destroy(&scene);
    }
}

const command rigid_command = {.name = "rigid",
                               .summary = "time swath_step on stacks, heaps, joints and sleepers",
                               .defaults = {{{&kinds_option, "all"},
                                             {&size_option, "100"},
                                             {&threads_option, "1,all"},
                                             {&peers_option, "all"},
                                             {&seed_option, "1"}}},
                               .tables = {"steps", "soundness", "phases", "sleep"},
                               .run = run_rigid};
