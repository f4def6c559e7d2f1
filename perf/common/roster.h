/* Contestants that take turns on the same frames, with their times. */
#ifndef PERF_ROSTER_H
#define PERF_ROSTER_H

#include "common/options.h"
#include "common/report.h"

#include <swath/swath.h>

enum { MAX_ENTRANTS = MAX_LIST + 8, MAX_LOGGED_PHASES = 24 };

/* Every array of seconds goes by frame, and is NAN where nothing was timed. */
typedef struct entrant {
    const char *name;
    uint32_t threads;   /* Swath's; zero for a rival */
    const void *method; /* this and `state` are the command's own */
    void *state;
    size_t baseline; /* the position of the Swath that its ratios are taken against */
    double *seconds;
    size_t phase_count;
    char *phase_columns[MAX_LOGGED_PHASES];
    double *phase_seconds[MAX_LOGGED_PHASES];
} entrant;

/* Starts as {.frames = N}. The first entrant is Swath. */
typedef struct roster {
    size_t frames, count;
    entrant items[MAX_ENTRANTS];
} roster;

entrant *roster_add(roster *r, const char *name, uint32_t threads, const void *method, void *state);
void roster_free(roster *r);

/* Who has this turn of a round. Another starts each round. */
entrant *roster_turn(roster *r, size_t round, size_t turn);

/* Notes the phases of the world's last frame, and the rest of the entrant's time as "update". */
void roster_log_phases(const roster *r, entrant *e, size_t frame, const swath_world *world);

/* Each fills columns of the table's last row. */
void roster_report_times(const roster *r, const entrant *e, table *t);
void roster_report_phases(const roster *r, const entrant *e, table *t);

#endif
