/* A projection of swath_detect and swath_step onto more cores than this machine may have. */
#include "commands/command.h"

#include "check/trial.h"
#include "commands/calls.h"
#include "commands/shared.h"
#include "common/schedule.h"
#include "common/statistics.h"
#include "common/support.h"
#include "common/system.h"
#include "contestants/runner.h"

#include <stdlib.h>

static const option workers_option = {"--workers", "N", "the workers to project onto"};

/* Seconds by frame, and the last frame's schedule. */
typedef struct projection {
    uint32_t workers;
    size_t frames;
    double *one_thread, *whole, *serial, *projected; /* `whole` is `serial` and all the tasks */
    schedule schedule;
} projection;

static double time_detect(const runner *r) {
    double start = now_seconds();
    must(swath_detect(r->world));
    return now_seconds() - start;
}

static double time_step(swath_world *world) {
    double start = now_seconds();
    must(swath_step(world, SIEGE_DT));
    return now_seconds() - start;
}

static swath_options shared_options(projection *p) {
    return (swath_options){
        .threads = p->workers, .user = &p->schedule, .parallel_for = schedule_tasks};
}

static void log_frame(projection *p, size_t at, double one_thread, double whole) {
    p->one_thread[at] = one_thread;
    p->whole[at] = whole;
    p->serial[at] = whole - p->schedule.task_seconds;
    p->projected[at] = p->serial[at] + p->schedule.span_seconds;
}

/* The yardstick is a world of its own with one thread, so the cost of splitting work counts. */
static void measure_detect(projection *p, trial *t) {
    runner alone = runner_create(&t->scene, (swath_options){.threads = 1});
    runner shared = runner_create(&t->scene, shared_options(p));
    for (size_t frame = 0; frame < WARM_UP_FRAMES + p->frames; frame++) {
        trial_advance(t);
        runner_update(&alone, &t->playback);
        double one_thread = time_detect(&alone);
        runner_update(&shared, &t->playback);
        p->schedule = (schedule){.clock = now_seconds};
        double whole = time_detect(&shared);
        if (frame < WARM_UP_FRAMES) continue;
        log_frame(p, frame - WARM_UP_FRAMES, one_thread, whole);
        trial_run_grid(t);
        trial_check(t, "swath", runner_answer(&alone), 0);
        trial_check(t, "swath through parallel_for", runner_answer(&shared), 0);
    }
    runner_destroy(&alone);
    runner_destroy(&shared);
}

static void measure_step(projection *p, packed_siege *packed) {
    swath_world *alone = packed_copy(packed, (swath_options){.threads = 1});
    swath_world *shared = packed_copy(packed, shared_options(p));
    for (size_t frame = 0; frame < WARM_UP_FRAMES + p->frames; frame++) {
        show_progress("siege of %u: frame %zu", (unsigned)packed->crowd.count, frame + 1);
        siege_steer(&packed->crowd);
        packed_set_velocities(packed, alone);
        double one_thread = time_step(alone);
        packed_set_velocities(packed, shared);
        p->schedule = (schedule){.clock = now_seconds};
        double whole = time_step(shared);
        if (frame >= WARM_UP_FRAMES) log_frame(p, frame - WARM_UP_FRAMES, one_thread, whole);
        packed_check(packed, shared);
        if (world_hash(alone) != world_hash(shared))
            quit(EXIT_FAULT,
                 "wrong answer from swath in the packed siege: the workers changed the hash");
    }
    swath_destroy(alone);
    swath_destroy(shared);
}

static void report_projection(table *t, const projection *p) {
    table_count(t, "workers", p->workers);
    table_count(t, "parallel_calls", p->schedule.calls);
    table_count(t, "tasks", p->schedule.tasks);
    table_number(t, "one_thread_ms", 1e3 * median(p->one_thread, p->frames), 4);
    table_number(t, "serial_ms", 1e3 * median(p->serial, p->frames), 4);
    table_number(t, "projected_ms", 1e3 * median(p->projected, p->frames), 4);
    table_number(t, "projected_speedup", median_ratio(p->one_thread, p->projected, p->frames), 3);
    table_number(t, "serial_percent", 100 * median_ratio(p->serial, p->whole, p->frames), 2);
    table_number(t, "projected_serial_percent",
                 100 * median_ratio(p->serial, p->projected, p->frames), 1);
}

static void project_detect(report *out, projection *p, scene_recipe recipe) {
    trial *played = trial_create(recipe);
    measure_detect(p, played);
    table *t =
        report_table(out, "projection",
                     "A projection, not a measurement: swath_detect's tasks, timed one by one and "
                     "laid onto workers.\n"
                     "It leaves out shared memory bandwidth and the cost of waking threads.");
    start_scene_row(t, &recipe);
    report_projection(t, p);
    trial_destroy(played);
}

static void project_step(report *out, projection *p, siege crowd, size_t packing_steps) {
    siege_tighten(&crowd);
    packed_siege packed = packed_create(crowd, packing_steps);
    measure_step(p, &packed);
    table *t = report_table(out, "step_projection",
                            "A projection, not a measurement: swath_step on the packed siege");
    start_siege_row(t, &packed);
    report_projection(t, p);
    packed_destroy(&packed);
}

static void run_project(const settings *s, report *out) {
    workloads w = read_workloads(s);
    timed_calls calls = read_calls(s);
    projection p = {.schedule.clock = now_seconds,
                    .workers = (uint32_t)option_number(s, &workers_option, 1, SWATH_MAX_THREADS),
                    .frames = (size_t)option_number(s, &frames_option, 1, MAX_FRAMES)};
    p.one_thread = allocate(4 * p.frames, sizeof(double));
    p.whole = p.one_thread + p.frames;
    p.serial = p.whole + p.frames;
    p.projected = p.serial + p.frames;
    for (size_t i = 0; calls.detect && i < w.count; i++)
        project_detect(out, &p, workload_at(&w, i));
    for (size_t i = 0; calls.step && i < w.sizes.count; i++)
        project_step(out, &p, siege_create(w.sizes.items[i], (uint32_t)w.seed),
                     calls.packing_steps);
    free(p.one_thread);
}

const command project_command = {.name = "project",
                                 .summary =
                                     "project the speed-up on more cores, by timing each task",
                                 .defaults = {{{&scenes_option, "uniform,horde,clusters,cross"},
                                               {&variant_option, "plain"},
                                               {&bodies_option, "1000000"},
                                               {&calls_option, "all"},
                                               {&packing_option, "120"},
                                               {&workers_option, "16"},
                                               {&frames_option, "9"},
                                               {&seed_option, "1"}}},
                                 .tables = {"projection", "step_projection"},
                                 .run = run_project};
