/* Thread counts, back to back and paced like a game, through swath_tune. */
#include "commands/command.h"

#include "check/trial.h"
#include "commands/calls.h"
#include "commands/shared.h"
#include "common/support.h"
#include "contestants/runner.h"

enum { MOST_FRAMES = 1000, MOST_RATE = 10000 };

static const option max_threads_option = {
    "--max-threads", "N",
    "the most threads to try; by default, the CPUs that this process may use"};
static const option rate_option = {"--rate", "HZ", "paced frames a second"};

static void run_checked_frame(trial *t, runner *r) {
    trial_advance(t);
    runner_update(r, &t->playback);
    must(swath_detect(r->world));
    trial_run_grid(t);
    trial_check(t, "swath", runner_answer(r), 0);
}

static void report_trial(table *t, const swath_tuning *tuning, size_t i, double period) {
    table_count(t, "threads", tuning->threads[i]);
    table_number(t, "median_ms", 1e3 * tuning->seconds[i], 4);
    table_number(t, "speedup", tuning->seconds[0] / tuning->seconds[i], 3);
    table_number(t, "paced_ms", 1e3 * tuning->paced_seconds[i], 4);
    table_number(t, "paced_speedup", tuning->paced_seconds[0] / tuning->paced_seconds[i], 3);
    table_number(t, "paced_cpu_ms", 1e3 * tuning->paced_cpu_seconds[i], 4);
    double frame = tuning->paced_seconds[i] > period ? tuning->paced_seconds[i] : period;
    table_number(t, "paced_cpu_percent", 100 * tuning->paced_cpu_seconds[i] / frame, 1);
}

static void report_tuning(report *out, const scene_recipe *recipe, const swath_tuning *tuning,
                          double period) {
    table *t = report_table(
        out, "threads", "swath_detect back to back and paced; paced_cpu_percent is of one core");
    for (size_t i = 0; i < tuning->count; i++) {
        start_scene_row(t, recipe);
        report_trial(t, tuning, i, period);
    }
    t = report_table(out, "recommended",
                     "Recommended: the fewest threads within a tenth of the best paced frame");
    start_scene_row(t, recipe);
    table_count(t, "threads", tuning->recommended);
}

static void tune_workload(scene_recipe recipe, const swath_tune_options *options, report *out) {
    trial *t = trial_create(recipe);
    runner r = runner_create(&t->scene, (swath_options){0});
    run_checked_frame(t, &r);
    const swath_tuning *tuning = NULL;
    must(swath_tune(r.world, options, &tuning));
    report_tuning(out, &recipe, tuning, options->period);
    /* swath_tune keeps its answers to itself, so each count gets a frame that can be checked. */
    for (size_t i = 0; i < tuning->count; i++) {
        must(swath_set_threads(r.world, tuning->threads[i]));
        run_checked_frame(t, &r);
    }
    runner_destroy(&r);
    trial_destroy(t);
}

static void report_step_tuning(report *out, const packed_siege *p, const swath_tuning *tuning,
                               double period) {
    table *t =
        report_table(out, "step_threads", "swath_step on the packed siege, back to back and paced");
    for (size_t i = 0; i < tuning->count; i++) {
        start_siege_row(t, p);
        report_trial(t, tuning, i, period);
    }
    t = report_table(out, "step_recommended", "Recommended for swath_step");
    start_siege_row(t, p);
    table_count(t, "threads", tuning->recommended);
}

static void steer(packed_siege *p) {
    siege_steer(&p->crowd);
    packed_set_velocities(p, p->world);
}

static void tune_siege(packed_siege p, swath_tune_options options, report *out) {
    show_progress("tuning a siege of %u", (unsigned)p.crowd.count);
    /* The last step stopped the crowd, which must press on in those that are timed. */
    steer(&p);
    uint64_t hash = world_hash(p.world);
    const swath_tuning *tuning = NULL;
    options.dt = SIEGE_DT;
    must(swath_tune(p.world, &options, &tuning));
    if (world_hash(p.world) != hash)
        quit(EXIT_FAULT, "wrong answer from swath in the packed siege: tuning changed the hash");
    report_step_tuning(out, &p, tuning, options.period);
    for (size_t i = 0; i < tuning->count; i++) {
        must(swath_set_threads(p.world, tuning->threads[i]));
        must(swath_step(p.world, SIEGE_DT));
        packed_check(&p, p.world);
        steer(&p);
    }
    packed_destroy(&p);
}

static void run_tune(const settings *s, report *out) {
    workloads w = read_workloads(s);
    timed_calls calls = read_calls(s);
    swath_tune_options options = {
        .struct_size = sizeof options,
        .frames = (uint32_t)option_number(s, &frames_option, 1, MOST_FRAMES),
        .period = 1 / (double)option_number(s, &rate_option, 1, MOST_RATE)};
    if (option_text(s, &max_threads_option))
        options.max_threads = (uint32_t)option_number(s, &max_threads_option, 1, SWATH_MAX_THREADS);
    for (size_t i = 0; calls.detect && i < w.count; i++)
        tune_workload(workload_at(&w, i), &options, out);
    for (size_t i = 0; calls.step && i < w.sizes.count; i++) {
        siege crowd = siege_create(w.sizes.items[i], (uint32_t)w.seed);
        tune_siege(packed_create(crowd, calls.packing_steps), options, out);
    }
}

const command tune_command = {
    .name = "tune",
    .summary = "try thread counts, back to back and paced, and recommend one",
    .defaults = {{{&scenes_option, "horde"},
                  {&variant_option, "plain"},
                  {&bodies_option, "10000,100000"},
                  {&calls_option, "all"},
                  {&packing_option, "3000"},
                  {&max_threads_option, NULL},
                  {&rate_option, "60"},
                  {&frames_option, "31"},
                  {&seed_option, "1"}}},
    .tables = {"threads", "recommended", "step_threads", "step_recommended"},
    .run = run_tune};
