#include "common/roster.h"

#include "common/statistics.h"
#include "common/support.h"
#include "contestants/runner.h"

#include <math.h>
#include <stdlib.h>

static double *unmeasured(size_t count) {
    double *samples = allocate(count, sizeof *samples);
    for (size_t i = 0; i < count; i++) samples[i] = NAN;
    return samples;
}

entrant *roster_add(roster *r, const char *name, uint32_t threads, const void *method,
                    void *state) {
    if (r->count == MAX_ENTRANTS) quit(EXIT_FAULT, "no room for %s", name);
    entrant *e = &r->items[r->count++];
    *e = (entrant){.name = name,
                   .threads = threads,
                   .method = method,
                   .state = state,
                   .seconds = unmeasured(r->frames)};
    return e;
}

void roster_free(roster *r) {
    for (entrant *e = r->items; e < r->items + r->count; e++) {
        free(e->seconds);
        for (size_t phase = 0; phase < e->phase_count; phase++) {
            free(e->phase_columns[phase]);
            free(e->phase_seconds[phase]);
        }
    }
    r->count = 0;
}

entrant *roster_turn(roster *r, size_t round, size_t turn) {
    return &r->items[(round + turn) % r->count];
}

static double *phase_log(const roster *r, entrant *e, size_t phase, const char *name) {
    if (phase < e->phase_count) return e->phase_seconds[phase];
    if (phase == MAX_LOGGED_PHASES) quit(EXIT_FAULT, "no room for the phase %s", name);
    char column[64];
    snprintf(column, sizeof column, "%s_ms", name);
    e->phase_count++;
    e->phase_columns[phase] = copy_text(column);
    return e->phase_seconds[phase] = unmeasured(r->frames);
}

void roster_log_phases(const roster *r, entrant *e, size_t frame, const swath_world *world) {
    swath_stats stats = stats_of(world);
    double *update = &phase_log(r, e, 0, "update")[frame];
    *update = e->seconds[frame];
    for (size_t phase = 0; phase < stats.phase_count; phase++) {
        phase_log(r, e, phase + 1, stats.phase_names[phase])[frame] = stats.phase_seconds[phase];
        *update -= stats.phase_seconds[phase];
    }
}

void roster_report_times(const roster *r, const entrant *e, table *t) {
    const double *first = r->items[e->baseline].seconds;
    table_text(t, "contestant", e->name);
    table_count(t, "threads", e->threads ? e->threads : 1);
    table_number(t, "median_ms", 1e3 * median(e->seconds, r->frames), 4);
    table_number(t, "p99_ms", 1e3 * percentile(e->seconds, r->frames, 99), 4);
    table_number(t, "thread_speedup", e->threads ? median_ratio(first, e->seconds, r->frames) : NAN,
                 3);
    table_number(t, "swath_lead", e->threads ? NAN : median_ratio(e->seconds, first, r->frames), 3);
}

void roster_report_phases(const roster *r, const entrant *e, table *t) {
    table_count(t, "threads", e->threads);
    for (size_t phase = 0; phase < e->phase_count; phase++)
        table_number(t, e->phase_columns[phase], 1e3 * median(e->phase_seconds[phase], r->frames),
                     4);
}
