/* A projection of swath_detect onto more cores than this machine may have. */
#include "commands/command.h"

#include "check/trial.h"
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
    double *one_thread, *serial, *projected;
    schedule schedule;
} projection;

static double time_detect(const runner *r) {
    double start = now_seconds();
    must(swath_detect(r->world));
    return now_seconds() - start;
}

/* The yardstick is a world of its own with one thread, so the cost of splitting work counts. */
static void measure(projection *p, trial *t) {
    runner alone = runner_create(&t->scene, (swath_options){.threads = 1});
    runner shared = runner_create(&t->scene, (swath_options){.threads = p->workers,
                                                             .user = &p->schedule,
                                                             .parallel_for = schedule_tasks});
    for (size_t frame = 0; frame < WARM_UP_FRAMES + p->frames; frame++) {
        trial_advance(t);
        runner_update(&alone, &t->playback);
        double one_thread = time_detect(&alone);
        runner_update(&shared, &t->playback);
        p->schedule = (schedule){.clock = now_seconds};
        double whole = time_detect(&shared);
        if (frame < WARM_UP_FRAMES) continue;
        size_t at = frame - WARM_UP_FRAMES;
        p->one_thread[at] = one_thread;
        p->serial[at] = whole - p->schedule.task_seconds;
        p->projected[at] = p->serial[at] + p->schedule.span_seconds;
        trial_run_grid(t);
        trial_check(t, "swath", runner_answer(&alone), 0);
        trial_check(t, "swath through parallel_for", runner_answer(&shared), 0);
    }
    runner_destroy(&alone);
    runner_destroy(&shared);
}

static void report_projection(report *out, const scene_recipe *recipe, const projection *p) {
    table *t =
        report_table(out, "projection",
                     "A projection, not a measurement: swath_detect's tasks, timed one by one and "
                     "laid onto workers.\n"
                     "It leaves out shared memory bandwidth and the cost of waking threads.");
    start_scene_row(t, recipe);
    table_count(t, "workers", p->workers);
    table_count(t, "parallel_calls", p->schedule.calls);
    table_count(t, "tasks", p->schedule.tasks);
    table_number(t, "one_thread_ms", 1e3 * median(p->one_thread, p->frames), 4);
    table_number(t, "serial_ms", 1e3 * median(p->serial, p->frames), 4);
    table_number(t, "projected_ms", 1e3 * median(p->projected, p->frames), 4);
    table_number(t, "projected_speedup", median_ratio(p->one_thread, p->projected, p->frames), 3);
}

static void run_project(const settings *s, report *out) {
    workloads w = read_workloads(s);
    projection p = {.schedule.clock = now_seconds,
                    .workers = (uint32_t)option_number(s, &workers_option, 1, SWATH_MAX_THREADS),
                    .frames = (size_t)option_number(s, &frames_option, 1, MAX_FRAMES)};
    p.one_thread = allocate(3 * p.frames, sizeof(double));
    p.serial = p.one_thread + p.frames;
    p.projected = p.serial + p.frames;
    for (size_t i = 0; i < w.count; i++) {
        trial *t = trial_create(workload_at(&w, i));
        measure(&p, t);
        report_projection(out, &t->scene.recipe, &p);
        trial_destroy(t);
    }
    free(p.one_thread);
}

const command project_command = {.name = "project",
                                 .summary =
                                     "project the speed-up on more cores, by timing each task",
                                 .defaults = {{{&scenes_option, "uniform,horde,clusters,cross"},
                                               {&variant_option, "plain"},
                                               {&bodies_option, "1000000"},
                                               {&workers_option, "16"},
                                               {&frames_option, "9"},
                                               {&seed_option, "1"}}},
                                 .tables = {"projection"},
                                 .run = run_project};
