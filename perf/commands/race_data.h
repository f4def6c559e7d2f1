/* A race's entries and their results. */
#ifndef PERF_RACE_DATA_H
#define PERF_RACE_DATA_H

#include "commands/shared.h"
#include "contestants/contestant.h"

enum { MAX_PHASES = 24 };

/* Each is how many times faster one entry is than another. */
enum { VS_GRID, ISA_SPEEDUP, THREAD_SPEEDUP, SWATH_LEAD, RATIOS };

/* A rival, or Swath with one instruction set and thread count. */
typedef struct entry {
    const contestant *rival; /* NULL for Swath */
    uint32_t isa, threads;
    uint32_t most_bodies; /* it sits out larger scenes */
    /* For each ratio, the entries whose times are divided; the same twice where it has none. */
    int slower[RATIOS], faster[RATIOS];
} entry;

/* An entry's figures on one workload. Those that it lacks are NAN. */
typedef struct result {
    size_t frames; /* zero if it sat out */
    size_t contacts;
    double median, p99, ratios[RATIOS], bytes, allocations;
    size_t phase_count;
    char phase_names[MAX_PHASES][32];
    double phase_medians[MAX_PHASES];
} result;

typedef struct race {
    workloads workloads;
    number_list isas, threads;
    size_t frames;
    double budget;  /* seconds */
    entry *entries; /* Swath's first, by instruction set and then by thread count */
    size_t entry_count;
    result *results; /* by workload, then by entry */
} race;

static inline result *result_of(const race *r, size_t workload, size_t position) {
    return &r->results[workload * r->entry_count + position];
}

static inline const char *entry_name(const entry *e) {
    return e->rival ? e->rival->name : "swath";
}

#endif
