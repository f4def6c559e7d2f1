/* The entry point that times a world on several thread counts. */
#include "arguments.h"
#include "frame.h"
#include "wake.h"

enum { DEFAULT_FRAMES = 15, MOST_FRAMES = 1000, WARM_UP_FRAMES = 2 };

static swath_status read_tune_options(const thread_pool *team, const swath_tune_options *input,
                                      swath_tune_options *options) {
    *options = (swath_tune_options){0};
    if (input)
        TRY(read_struct("options", input, SIZE_UP_TO(swath_tune_options, period), options,
                        sizeof *options));
    if (options->frames > MOST_FRAMES)
        return FAIL(SWATH_INVALID_ARGUMENT, "options: frames is %u, and may be at most %d",
                    options->frames, MOST_FRAMES);
    if (!(options->period >= 0 && options->period <= 1))
        return FAIL(SWATH_INVALID_ARGUMENT, "options: period is %g, and must be from 0 to 1",
                    options->period);
    if (!(options->dt >= 0 && options->dt <= SWATH_MAX_VALUE))
        return FAIL(SWATH_INVALID_ARGUMENT, "options: dt is %g, and must be from 0 to %g",
                    options->dt, SWATH_MAX_VALUE);
    if (options->frames == 0) options->frames = DEFAULT_FRAMES;
    if (options->period == 0) options->period = 1.0 / 60;
    if (options->max_threads == 0) options->max_threads = threads_default_count(team);
    return check_threads("options: max_threads", options->max_threads);
}

/* The median of some frames that start `period` apart. */
static swath_status time_frames(swath_world *world, float dt, uint32_t frames, double period,
                                double *median) {
    TRY(ARRAY_RESERVE(&world->memory, &world->scratch.frame_times, frames));
    keyed *times = world->scratch.frame_times.data;
    double start = clock_seconds();
    for (uint32_t frame = 0; frame < frames; frame++) {
        clock_sleep(start + period - clock_seconds());
        start = clock_seconds();
        frame_plan plan;
        const swath_status status = plan_frame(world, dt > 0 ? &dt : NULL, &plan);
        undo_waking(world);
        TRY(status);
        times[frame].key = (uint64_t)((clock_seconds() - start) * 1e9) + 1;
    }
    insertion_sort(times, frames);
    uint64_t nanoseconds = times[frames / 2].key;
    *median = (double)nanoseconds * 1e-9;
    return SWATH_OK;
}

static swath_status try_threads(swath_world *world, const swath_tune_options *options,
                                uint32_t threads, thread_trials *trials) {
    const float dt = (float)options->dt;
    size_t at = trials->view.count++;
    trials->threads[at] = threads;
    threads_set_count(&world->scratch.frame.team, threads);
    TRY(time_frames(world, dt, WARM_UP_FRAMES, 0, &trials->seconds[at]));
    TRY(time_frames(world, dt, options->frames, 0, &trials->seconds[at]));
    double cpu = clock_cpu_seconds();
    TRY(time_frames(world, dt, options->frames, options->period, &trials->paced_seconds[at]));
    trials->paced_cpu_seconds[at] = (clock_cpu_seconds() - cpu) / options->frames;
    return SWATH_OK;
}

/* 1, 2, 3, 4, 6, 8, 12... */
static uint32_t next_thread_count(uint32_t threads) {
    return threads & (threads - 1) ? threads / 3 * 4 : threads + (threads + 1) / 2;
}

static uint32_t recommend_threads(const thread_trials *trials) {
    double best = trials->paced_seconds[0];
    for (size_t i = 1; i < trials->view.count; i++) best = real_min(best, trials->paced_seconds[i]);
    size_t fewest = 0;
    while (trials->paced_seconds[fewest] > 1.1 * best) fewest++;
    return trials->threads[fewest];
}

static swath_status tune(swath_world *world, const swath_tune_options *input) {
    swath_tune_options options;
    TRY(read_tune_options(&world->scratch.frame.team, input, &options));
    thread_trials trials = {0};
    for (uint32_t threads = 1; threads < options.max_threads; threads = next_thread_count(threads))
        TRY(try_threads(world, &options, threads, &trials));
    TRY(try_threads(world, &options, options.max_threads, &trials));

    thread_trials *kept = &world->results.trials;
    *kept = trials;
    kept->view =
        (swath_tuning){trials.view.count,   kept->threads,           kept->seconds,
                       kept->paced_seconds, kept->paced_cpu_seconds, recommend_threads(&trials)};
    return SWATH_OK;
}

swath_status swath_tune(swath_world *world, const swath_tune_options *options,
                        const swath_tuning **tuning) {
    REQUIRE(world);
    REQUIRE(tuning);
    const thread_pool team = world->scratch.frame.team;
    world_enter(world);
    swath_status status = world_leave(world, tune(world, options));
    world->scratch.frame.team = team;
    if (status == SWATH_OK) *tuning = &world->results.trials.view;
    return status;
}
