/* The race: Swath and its rivals take turns on the same frames. */
#include "commands/command.h"

#include "commands/race_charts.h"
#include "commands/race_heat.h"
#include "commands/race_report.h"
#include "common/support.h"

#include <stdlib.h>

/* Beyond this the peers alone would take most of a minute. */
enum { STANDARD_PEER_BODIES = 20000 };

static const option rivals_option = {
    "--rivals", "LIST",
    "all, none, or some of grid, quadtree, sweep, all-pairs, and, where they were\n"
    "found at build time, box2d, chipmunk-tree, chipmunk-hash;\n"
    "standard: all, but those other libraries only up to 20000 bodies"};
static const option budget_option = {
    "--budget", "MS",
    "a rival other than the grid retires from a scene once it has had this much time\n"
    "and 3 timed frames"};

static number_list read_rivals(const settings *s) {
    if (option_is(s, &rivals_option, "none")) return (number_list){0};
    const char *names[MAX_LIST + 1] = {0};
    number_list all = {0};
    for (uint32_t i = 0; i < rival_count(); i++) {
        names[i] = rival_at(i)->name;
        list_add(&all, i);
    }
    if (option_is(s, &rivals_option, "standard")) return all;
    return option_choices(s, &rivals_option, names, all.count);
}

static void compare(entry *e, int ratio, int slower, int faster) {
    e->slower[ratio] = slower;
    e->faster[ratio] = faster;
}

static void add_swath_entries(race *r) {
    int thread_counts = (int)r->threads.count;
    for (int isa = 0; isa < (int)r->isas.count; isa++)
        for (int t = 0; t < thread_counts; t++) {
            int position = (int)r->entry_count++;
            entry *e = &r->entries[position];
            *e = (entry){.isa = r->isas.items[isa],
                         .threads = r->threads.items[t],
                         .most_bodies = UINT32_MAX};
            compare(e, ISA_SPEEDUP, t, position);
            compare(e, THREAD_SPEEDUP, isa * thread_counts, position);
        }
}

static void list_entries(race *r, const number_list *rivals, bool is_standard) {
    r->entries = allocate(r->isas.count * r->threads.count + rivals->count, sizeof *r->entries);
    add_swath_entries(r);
    for (size_t i = 0; i < rivals->count; i++) {
        int position = (int)r->entry_count++;
        const contestant *rival = rival_at(rivals->items[i]);
        bool is_capped = is_standard && rivals->items[i] >= BASELINES;
        r->entries[position] =
            (entry){.rival = rival,
                    .threads = 1,
                    .most_bodies = is_capped ? STANDARD_PEER_BODIES : rival->most_bodies};
        compare(&r->entries[position], SWATH_LEAD, position, 0);
    }
    for (int grid = 0; grid < (int)r->entry_count; grid++) {
        if (r->entries[grid].rival != rival_at(RIVAL_GRID)) continue;
        for (int i = 0; i < (int)r->entry_count; i++) compare(&r->entries[i], VS_GRID, grid, i);
    }
}

static void run_race(const settings *s, report *out) {
    race r = {.workloads = read_workloads(s),
              .isas = read_isas(s),
              .threads = read_threads(s),
              .frames = (size_t)option_number(s, &frames_option, 1, MAX_FRAMES),
              .budget = 1e-3 * (double)option_number(s, &budget_option, 0, UINT32_MAX)};
    number_list rivals = read_rivals(s);
    const char *chart_folder = read_chart_folder(s);
    list_entries(&r, &rivals, option_is(s, &rivals_option, "standard"));
    r.results = allocate(r.workloads.count * r.entry_count, sizeof *r.results);
    for (size_t workload = 0; workload < r.workloads.count; workload++) race_run_heat(&r, workload);
    race_report(&r, out);
    if (chart_folder) race_save_charts(&r, chart_folder);
    free(r.results);
    free(r.entries);
}

const command race_command = {
    .name = "race",
    .summary = "time whole frames beside other methods and libraries (the default)",
    .defaults = {{{&scenes_option, "standard"},
                  {&variant_option, "plain"},
                  {&bodies_option, "1000,10000,100000"},
                  {&isa_option, "best"},
                  {&threads_option, "1,all"},
                  {&rivals_option, "standard"},
                  {&frames_option, "21"},
                  {&budget_option, "200"},
                  {&seed_option, "1"},
                  {&charts_option, NULL}}},
    .tables = {"frames", "phases", "geomeans"},
    .run = run_race};
