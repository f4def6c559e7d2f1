/* Times what a rollback costs: in a crowd, and above a large level that does not change. */
#include "commands/command.h"

#include "check/trial.h"
#include "commands/shared.h"
#include "common/statistics.h"
#include "common/support.h"
#include "common/system.h"
#include "crowd/siege.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TILES = 30000000, WALKERS = 1000 };

static const option steps_option = {"--steps", "N",
                                    "steps of 1/60 s that settle the crowd before it is timed"};
static const option tiles_option = {"--tiles", "N", "static boxes in the level"};

/* REPLAY is the step after a restore, and SORT the first step above tiles that are not sorted. */
enum { SAVE, HASH, STEP, RESTORE, REPLAY, SORT, TIMINGS };

typedef struct snapshot {
    void *bytes;
    size_t size, capacity;
} snapshot;

/* A world that is rolled back once in each frame. */
typedef struct rollback {
    const char *name;
    swath_world *world;
    siege *crowd; /* NULL for the level */
    void *engine;
    snapshot saved;
    size_t frames;   /* without the warm-up */
    double *seconds; /* by timing, then by frame */
} rollback;

static double *samples_of(const rollback *r, size_t timing) {
    return r->seconds + timing * r->frames;
}

static void log_since(const rollback *r, size_t timing, size_t frame, double start) {
    double seconds = now_seconds() - start;
    if (frame >= WARM_UP_FRAMES) samples_of(r, timing)[frame - WARM_UP_FRAMES] = seconds;
}

static void save(const swath_world *world, snapshot *s) {
    must(swath_save(world, 0, NULL, &s->size));
    s->bytes = reserve(s->bytes, &s->capacity, s->size, 1);
    must(swath_save(world, s->capacity, s->bytes, &s->size));
}

static void restore(swath_world *world, const snapshot *s) {
    must(swath_restore(world, s->size, s->bytes));
}

static uint64_t hash_of(const swath_world *world) {
    uint64_t hash = 0;
    must(swath_get_hash(world, &hash));
    return hash;
}

static void time_step(const rollback *r, size_t timing, size_t frame) {
    double start = now_seconds();
    if (r->crowd)
        swath_siege.step(r->engine, r->crowd);
    else
        must(swath_step(r->world, SIEGE_DT));
    log_since(r, timing, frame, start);
}

static void check_replay(const rollback *r, size_t frame, uint64_t expected) {
    if (hash_of(r->world) != expected)
        quit(EXIT_FAULT, "wrong answer from swath in frame %zu of the %s: the replay differs",
             frame, r->name);
}

/* Leaves the world one step on, and returns its hash. */
static uint64_t time_rollback(rollback *r, size_t frame) {
    show_progress("%s: rollback %zu of %zu", r->name, frame + 1, WARM_UP_FRAMES + r->frames);
    if (r->crowd) siege_steer(r->crowd);
    double start = now_seconds();
    save(r->world, &r->saved);
    log_since(r, SAVE, frame, start);
    time_step(r, STEP, frame);

    start = now_seconds();
    uint64_t expected = hash_of(r->world);
    log_since(r, HASH, frame, start);

    start = now_seconds();
    restore(r->world, &r->saved);
    log_since(r, RESTORE, frame, start);
    time_step(r, REPLAY, frame);
    check_replay(r, frame, expected);
    return expected;
}

static void report_time(table *t, const char *column, const rollback *r, size_t timing) {
    table_number(t, column, 1e3 * median(samples_of(r, timing), r->frames), 4);
}

static void report_ratio(table *t, const char *column, const rollback *r, size_t above,
                         size_t below) {
    table_number(t, column, median_ratio(samples_of(r, above), samples_of(r, below), r->frames), 3);
}

static void report_crowd(report *out, const rollback *r, uint32_t threads) {
    table *t = report_table(out, "crowd", "Rollback in the siege; every replay had the same hash");
    table_row(t);
    table_count(t, "bodies", r->crowd->count);
    table_count(t, "threads", threads);
    table_count(t, "bytes", r->saved.size);
    report_time(t, "step_ms", r, STEP);
    report_time(t, "save_ms", r, SAVE);
    report_time(t, "restore_ms", r, RESTORE);
    report_time(t, "hash_ms", r, HASH);
    report_ratio(t, "save_per_step", r, SAVE, STEP);
    report_ratio(t, "restore_per_step", r, RESTORE, STEP);
    report_ratio(t, "hash_per_step", r, HASH, STEP);
    report_ratio(t, "replay_per_step", r, REPLAY, STEP);
}

/* The crowd settles once, on all threads, and each thread count then takes its turn with it. */
static void time_crowd(report *out, rollback *r, siege crowd, size_t steps,
                       const number_list *threads) {
    r->name = "siege";
    r->crowd = &crowd;
    r->engine = swath_siege.create(&crowd, 0);
    r->world = swath_siege.world(r->engine);
    for (size_t step = 0; step < steps; step++) {
        show_progress("siege of %u: step %zu of %zu", (unsigned)crowd.count, step + 1, steps);
        siege_steer(&crowd);
        swath_siege.step(r->engine, &crowd);
    }
    for (size_t i = 0; i < threads->count; i++) {
        must(swath_set_threads(r->world, threads->items[i]));
        for (size_t frame = 0; frame < WARM_UP_FRAMES + r->frames; frame++) time_rollback(r, frame);
        report_crowd(out, r, threads->items[i]);
    }
    swath_siege.destroy(r->engine);
    siege_destroy(&crowd);
    r->crowd = NULL;
}

typedef struct level_body {
    swath_shape shape;
    float x, y, radius, velocity_x, velocity_y;
    uint32_t motion;
} level_body;

/* Unit boxes on a square grid with lanes between, and circles that brush along them. */
static void add_level(swath_world *world, size_t tiles) {
    static const float corners[] = {-0.5F, -0.5F, 0.5F, -0.5F, 0.5F, 0.5F, -0.5F, 0.5F};
    swath_shape box = 0;
    must(swath_add_shape(world, 4, corners, &box));
    size_t side = (size_t)ceil(sqrt((double)tiles));
    level_body *bodies = allocate(tiles + WALKERS, sizeof *bodies);
    for (size_t i = 0; i < tiles; i++) {
        size_t row = i / side;
        bodies[i] = (level_body){
            .shape = box, .x = 2 * (float)(i % side), .y = 2 * (float)row, .motion = SWATH_STATIC};
    }
    for (size_t i = 0; i < WALKERS; i++) {
        const level_body *tile = &bodies[(uint64_t)i * tiles / WALKERS];
        bodies[tiles + i] = (level_body){
            .x = tile->x, .y = tile->y + 0.9F, .radius = 0.4F, .velocity_x = 3, .velocity_y = -1};
    }
    must(swath_add_bodies(
        world, tiles + WALKERS,
        SWATH_ARGS(swath_bodies, .stride = sizeof *bodies, .x = &bodies->x, .y = &bodies->y,
                   .radius = &bodies->radius, .shape = &bodies->shape, .motion = &bodies->motion,
                   .velocity_x = &bodies->velocity_x, .velocity_y = &bodies->velocity_y),
        NULL));
    free(bodies);
}

static void report_level(report *out, const rollback *r, size_t tiles, uint32_t threads) {
    table *t = report_table(out, "level",
                            "Rollback above unchanged tiles; every replay had the same hash");
    table_row(t);
    table_count(t, "tiles", tiles);
    table_count(t, "threads", threads);
    table_count(t, "bytes", r->saved.size);
    report_time(t, "step_ms", r, STEP);
    report_time(t, "sorting_step_ms", r, SORT);
    report_time(t, "save_ms", r, SAVE);
    report_time(t, "restore_ms", r, RESTORE);
    report_time(t, "replay_ms", r, REPLAY);
    report_ratio(t, "replay_per_step", r, REPLAY, STEP);
    /* From here on, the samples are of the restore and its step together. */
    for (size_t i = 0; i < r->frames; i++) samples_of(r, RESTORE)[i] += samples_of(r, REPLAY)[i];
    report_ratio(t, "rollback_per_step", r, RESTORE, STEP);
    report_ratio(t, "rollback_per_sorting_step", r, RESTORE, SORT);
}

static void time_level(report *out, rollback *r, size_t tiles, uint32_t threads) {
    r->name = "level";
    must(swath_create(SWATH_ARGS(swath_options, .threads = threads), &r->world));
    snapshot empty = {0};
    save(r->world, &empty);
    add_level(r->world, tiles);
    for (size_t frame = 0; frame < WARM_UP_FRAMES + r->frames; frame++) {
        uint64_t expected = time_rollback(r, frame);
        /* After a frame without tiles, the world has no sorted ones to keep. */
        restore(r->world, &empty);
        must(swath_detect(r->world));
        restore(r->world, &r->saved);
        time_step(r, SORT, frame);
        check_replay(r, frame, expected);
    }
    report_level(out, r, tiles, threads);
    free(empty.bytes);
    swath_destroy(r->world);
}

static void run_snapshots(const settings *s, report *out) {
    number_list sizes = read_sizes(s), threads = read_threads(s);
    size_t steps = (size_t)option_number(s, &steps_option, 0, MAX_FRAMES);
    size_t tiles = (size_t)option_number(s, &tiles_option, WALKERS, MOST_TILES);
    uint32_t seed = (uint32_t)option_number(s, &seed_option, 0, UINT32_MAX);
    rollback r = {.frames = (size_t)option_number(s, &frames_option, 1, MAX_FRAMES)};
    r.seconds = allocate(TIMINGS * r.frames, sizeof *r.seconds);
    for (size_t i = 0; i < sizes.count; i++)
        time_crowd(out, &r, siege_create(sizes.items[i], seed), steps, &threads);
    for (size_t i = 0; i < threads.count; i++) time_level(out, &r, tiles, threads.items[i]);
    free(r.saved.bytes);
    free(r.seconds);
}

const command snapshots_command = {.name = "snapshots",
                                   .summary = "time saving, restoring and hashing beside a step",
                                   .defaults = {{{&bodies_option, "100000"},
                                                 {&steps_option, "900"},
                                                 {&tiles_option, "250000"},
                                                 {&threads_option, "1,all"},
                                                 {&frames_option, "21"},
                                                 {&seed_option, "0"}}},
                                   .tables = {"crowd", "level"},
                                   .run = run_snapshots};
