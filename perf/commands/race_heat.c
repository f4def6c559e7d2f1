#include "commands/race_heat.h"

#include "check/trial.h"
#include "common/statistics.h"
#include "common/support.h"
#include "common/system.h"
#include "contestants/runner.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_FRAMES = 3 };

/* An entry while it runs. Its samples count the warm-up frames too. */
typedef struct lane {
    const entry *entry;
    runner swath;
    void *rival_state;
    bool is_grid, is_running;
    double *seconds;       /* by frame; NAN where it did not run */
    double *phase_seconds; /* by phase, then by frame; phase 0 is the update */
    double spent;
    size_t frames_run, contacts, warm_allocations;
} lane;

typedef struct heat {
    const race *race;
    trial *trial;
    lane *lanes;
    size_t frames; /* with the warm-up */
    bool has_grid;
} heat;

static void open_lane(heat *h, lane *l, const entry *e) {
    const scene *s = &h->trial->scene;
    *l = (lane){.entry = e,
                .is_grid = e->rival == h->trial->grid,
                .is_running = s->count <= e->most_bodies,
                .seconds = allocate(h->frames, sizeof(double))};
    for (size_t frame = 0; frame < h->frames; frame++) l->seconds[frame] = NAN;
    if (!e->rival) {
        l->swath = runner_create(s, (swath_options){.threads = e->threads, .isa = e->isa});
        l->phase_seconds = allocate(MAX_PHASES * h->frames, sizeof(double));
    } else if (l->is_grid) {
        h->has_grid = true;
    } else if (l->is_running) {
        l->rival_state = e->rival->create(s);
    }
}

static void close_lane(lane *l) {
    if (!l->entry->rival)
        runner_destroy(&l->swath);
    else if (l->rival_state)
        l->entry->rival->destroy(l->rival_state);
    free(l->seconds);
    free(l->phase_seconds);
}

static double time_swath(const heat *h, lane *l, size_t frame) {
    double start = now_seconds();
    runner_update(&l->swath, &h->trial->playback);
    double updated = now_seconds();
    must(swath_detect(l->swath.world));
    double end = now_seconds();
    swath_stats stats = stats_of(l->swath.world);
    l->phase_seconds[frame] = updated - start;
    for (size_t phase = 1; phase <= stats.phase_count && phase < MAX_PHASES; phase++)
        l->phase_seconds[phase * h->frames + frame] = stats.phase_seconds[phase - 1];
    if (frame < WARM_UP_FRAMES) l->warm_allocations = stats.allocations;
    return end - start;
}

static double time_frame(const heat *h, lane *l, size_t frame) {
    if (!l->entry->rival) return time_swath(h, l, frame);
    if (l->is_grid) return trial_run_grid(h->trial);
    double start = now_seconds();
    l->entry->rival->run_frame(l->rival_state, &h->trial->playback);
    return now_seconds() - start;
}

/* The grid's answer is the expected one: Swath's, which shares no code with it, is its check. */
static void check_frame(const heat *h, lane *l) {
    const contestant *rival = l->entry->rival;
    answer given = rival ? rival->last_answer(l->is_grid ? h->trial->grid_state : l->rival_state)
                         : runner_answer(&l->swath);
    if (!l->is_grid)
        trial_check(h->trial, entry_name(l->entry), given, rival ? rival->tolerance : 0);
    if (l->frames_run == WARM_UP_FRAMES + 1) l->contacts = given.count;
}

static bool must_retire(const heat *h, const lane *l) {
    return l->entry->rival && !l->is_grid && l->spent >= h->race->budget &&
           l->frames_run >= WARM_UP_FRAMES + LEAST_FRAMES;
}

/* Another lane starts each frame, so that none always finds the poses in the cache. */
static void run_frame(const heat *h, size_t frame) {
    size_t count = h->race->entry_count;
    trial_advance(h->trial);
    for (size_t turn = 0; turn < count; turn++) {
        lane *l = &h->lanes[(frame + turn) % count];
        if (!l->is_running) continue;
        l->seconds[frame] = time_frame(h, l, frame);
        l->spent += l->seconds[frame];
        l->frames_run++;
    }
    if (frame < WARM_UP_FRAMES) return;
    if (!h->has_grid) trial_run_grid(h->trial);
    for (lane *l = h->lanes; l < h->lanes + count; l++) {
        if (l->is_running) check_frame(h, l);
        if (must_retire(h, l)) l->is_running = false;
    }
}

static void sum_up_swath(const heat *h, const lane *l, result *out) {
    swath_stats stats = stats_of(l->swath.world);
    out->bytes = (double)stats.memory;
    out->allocations = (double)(stats.allocations - l->warm_allocations);
    for (size_t phase = 0; phase <= stats.phase_count && phase < MAX_PHASES; phase++) {
        snprintf(out->phase_names[phase], sizeof out->phase_names[phase], "%s",
                 phase ? stats.phase_names[phase - 1] : "update");
        out->phase_medians[phase] =
            median(l->phase_seconds + phase * h->frames + WARM_UP_FRAMES, h->race->frames);
        out->phase_count++;
    }
}

static void sum_up(const heat *h, const lane *l, result *out) {
    size_t frames = h->race->frames;
    *out = (result){.frames = l->frames_run ? l->frames_run - WARM_UP_FRAMES : 0,
                    .contacts = l->contacts,
                    .median = median(l->seconds + WARM_UP_FRAMES, frames),
                    .p99 = percentile(l->seconds + WARM_UP_FRAMES, frames, 99),
                    .bytes = NAN,
                    .allocations = NAN};
    for (int ratio = 0; ratio < RATIOS; ratio++) {
        int slower = l->entry->slower[ratio], faster = l->entry->faster[ratio];
        out->ratios[ratio] = slower == faster
                                 ? NAN
                                 : median_ratio(h->lanes[slower].seconds + WARM_UP_FRAMES,
                                                h->lanes[faster].seconds + WARM_UP_FRAMES, frames);
    }
    if (!l->entry->rival) sum_up_swath(h, l, out);
}

void race_run_heat(race *r, size_t workload) {
    heat h = {.race = r,
              .trial = trial_create(workload_at(&r->workloads, workload)),
              .lanes = allocate(r->entry_count, sizeof(lane)),
              .frames = WARM_UP_FRAMES + r->frames};
    for (size_t i = 0; i < r->entry_count; i++) open_lane(&h, &h.lanes[i], &r->entries[i]);
    for (size_t frame = 0; frame < h.frames; frame++) run_frame(&h, frame);
    for (size_t i = 0; i < r->entry_count; i++) sum_up(&h, &h.lanes[i], result_of(r, workload, i));
    for (size_t i = 0; i < r->entry_count; i++) close_lane(&h.lanes[i]);
    free(h.lanes);
    trial_destroy(h.trial);
}
