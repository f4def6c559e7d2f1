/* The flags and columns that several commands share. */
#ifndef PERF_SHARED_H
#define PERF_SHARED_H

#include "common/options.h"
#include "common/report.h"
#include "scenes/scenes.h"

extern const option scenes_option, variant_option, bodies_option, seed_option, frames_option,
    isa_option, threads_option, charts_option, peers_option;

enum { MAX_FRAMES = 100000 };

/* Every combination of --variant, --bodies and --scenes; the last of them varies fastest. */
typedef struct workloads {
    number_list variants, sizes, kinds;
    uint64_t seed;
    size_t count;
} workloads;

workloads read_workloads(const settings *s);
scene_recipe workload_at(const workloads *w, size_t position);

number_list read_sizes(const settings *s);
number_list read_threads(const settings *s);

/* Whether other libraries take part. */
bool read_peers(const settings *s);

/* SWATH_ISA_ values that this CPU has, with "best" resolved. */
number_list read_isas(const settings *s);

/* Makes the folder of --charts, if there is one, and returns it or NULL. */
const char *read_chart_folder(const settings *s);

/* The machine, as the subtitle of a chart of times. */
void write_chart_subtitle(char *text, size_t size);

/* Starts a row with the columns scene, variant and bodies. */
void start_scene_row(table *t, const scene_recipe *recipe);

/* Adds the table "machine". */
void report_machine(report *out);

#endif
