#include "commands/race_report.h"

#include "common/statistics.h"
#include "common/support.h"

static const char *const ratio_names[RATIOS] = {[VS_GRID] = "vs_grid",
                                                [ISA_SPEEDUP] = "isa_speedup",
                                                [THREAD_SPEEDUP] = "thread_speedup",
                                                [SWATH_LEAD] = "swath_lead"};

static void name_entry(table *t, const entry *e) {
    table_text(t, "contestant", entry_name(e));
    table_text(t, "isa", e->rival ? NULL : swath_isa_name(e->isa));
    table_count(t, "threads", e->threads);
}

static void add_frame_row(table *t, const scene_recipe *recipe, const entry *e, const result *r) {
    start_scene_row(t, recipe);
    name_entry(t, e);
    table_count(t, "frames", r->frames);
    table_count(t, "contacts", r->contacts);
    table_number(t, "median_ms", 1e3 * r->median, 4);
    table_number(t, "p99_ms", 1e3 * r->p99, 4);
    table_number(t, "ns_per_body", 1e9 * r->median / recipe->count, 2);
    table_number(t, ratio_names[VS_GRID], r->ratios[VS_GRID], 3);
    table_number(t, "bytes_per_body", r->bytes / recipe->count, 1);
    table_number(t, "allocations", r->allocations, 0);
}

static void add_phase_row(table *t, const scene_recipe *recipe, const entry *e, const result *r) {
    start_scene_row(t, recipe);
    table_text(t, "isa", swath_isa_name(e->isa));
    table_count(t, "threads", e->threads);
    for (size_t phase = 0; phase < r->phase_count; phase++) {
        char column[sizeof r->phase_names[0] + sizeof "_ms"];
        snprintf(column, sizeof column, "%s_ms", r->phase_names[phase]);
        table_number(t, column, 1e3 * r->phase_medians[phase], 4);
    }
}

double race_geomean_seconds(const race *r, size_t first_workload, size_t position) {
    double seconds[MAX_LIST] = {0};
    for (size_t i = 0; i < r->workloads.kinds.count; i++)
        seconds[i] = result_of(r, first_workload + i, position)->median;
    return geomean(seconds, r->workloads.kinds.count);
}

static void add_geomean_row(table *t, const race *r, size_t first_workload, size_t position) {
    scene_recipe recipe = workload_at(&r->workloads, first_workload);
    size_t scenes = r->workloads.kinds.count;
    table_row(t);
    table_text(t, "variant", variant_names[recipe.variant]);
    table_count(t, "bodies", recipe.count);
    name_entry(t, &r->entries[position]);
    table_count(t, "scenes", scenes);
    table_number(t, "ns_per_body",
                 1e9 * race_geomean_seconds(r, first_workload, position) / recipe.count, 2);
    for (int ratio = 0; ratio < RATIOS; ratio++) {
        double values[MAX_LIST] = {0};
        for (size_t i = 0; i < scenes; i++)
            values[i] = result_of(r, first_workload + i, position)->ratios[ratio];
        table_number(t, ratio_names[ratio], geomean(values, scenes), 3);
        if (ratio == VS_GRID) table_number(t, "worst_vs_grid", percentile(values, scenes, 0), 3);
    }
}

void race_report(const race *r, report *out) {
    table *frames = report_table(
        out, "frames", "Whole frames, from poses to contacts; every timed answer was checked");
    table *phases = report_table(out, "phases", "Swath's median time by phase");
    table *geomeans = report_table(out, "geomeans", "Geomeans over the scenes");
    for (size_t workload = 0; workload < r->workloads.count; workload++) {
        scene_recipe recipe = workload_at(&r->workloads, workload);
        for (size_t i = 0; i < r->entry_count; i++) {
            const result *figures = result_of(r, workload, i);
            if (!figures->frames) continue;
            add_frame_row(frames, &recipe, &r->entries[i], figures);
            if (!r->entries[i].rival) add_phase_row(phases, &recipe, &r->entries[i], figures);
            if (workload % r->workloads.kinds.count == 0) add_geomean_row(geomeans, r, workload, i);
        }
    }
}
