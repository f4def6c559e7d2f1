#include "commands/shared.h"

#include "common/support.h"
#include "common/system.h"
#include "contestants/runner.h"

#include <errno.h>
#include <string.h>

enum { LEAST_BODIES = 100, MOST_BODIES = 30000000 };

const option scenes_option = {
    "--scenes", "LIST",
    "standard: uniform, horde, arena, clusters, cross, calm, polygons, pile, churn;\n"
    "all: those and ring, column, lattice, bullets; or any of them by name"};
const option variant_option = {"--variant", "LIST", "plain, turned, pixels, far, or all"};
const option bodies_option = {"--bodies", "LIST", "scene sizes, from 100 to 30000000"};
const option seed_option = {"--seed", "N", "another seed gives other scenes of the same kind"};
const option frames_option = {"--frames", "N", "timed frames"};
const option isa_option = {"--isa", "LIST",
                           "best, portable, sse2, avx2, avx512, neon, or all that this CPU has"};
const option threads_option = {"--threads", "LIST",
                               "Swath's thread counts; all is the CPUs that this process may use"};
const option charts_option = {"--charts", "DIR", "write SVG charts into this folder"};
const option peers_option = {"--rivals", "NAME",
                             "all: the other libraries that are built in; or none"};

static size_t count_names(const char *const *names) {
    size_t count = 0;
    while (names[count]) count++;
    return count;
}

number_list read_sizes(const settings *s) {
    return option_numbers(s, &bodies_option, LEAST_BODIES, MOST_BODIES, 0);
}

workloads read_workloads(const settings *s) {
    workloads w = {.variants = option_choices(s, &variant_option, variant_names, VARIANTS),
                   .sizes = read_sizes(s),
                   .seed = option_number(s, &seed_option, 0, UINT64_MAX)};
    if (option_is(s, &scenes_option, "standard"))
        for (uint32_t kind = 0; kind < STANDARD_SCENES; kind++) list_add(&w.kinds, kind);
    else
        w.kinds = option_choices(s, &scenes_option, scene_names, count_names(scene_names));
    w.count = w.variants.count * w.sizes.count * w.kinds.count;
    return w;
}

scene_recipe workload_at(const workloads *w, size_t position) {
    size_t group = position / w->kinds.count;
    return (scene_recipe){.kind = w->kinds.items[position % w->kinds.count],
                          .variant = w->variants.items[group / w->sizes.count],
                          .count = w->sizes.items[group % w->sizes.count],
                          .seed = w->seed};
}

/* What a world with default options would use; all zero if this CPU lacks the instruction set. */
static swath_stats probe(uint32_t isa) {
    swath_world *world = NULL;
    swath_status status = swath_create(SWATH_ARGS(swath_options, .isa = isa), &world);
    if (status == SWATH_UNSUPPORTED) return (swath_stats){0};
    must(status);
    swath_stats stats = stats_of(world);
    swath_destroy(world);
    return (swath_stats){.isa = stats.isa, .threads = stats.threads};
}

number_list read_threads(const settings *s) {
    return option_numbers(s, &threads_option, 1, SWATH_MAX_THREADS, probe(SWATH_ISA_BEST).threads);
}

bool read_peers(const settings *s) {
    static const char *const choices[] = {"all", "none", NULL};
    return option_choice(s, &peers_option, choices) == 0;
}

number_list read_isas(const settings *s) {
    const char *names[MAX_LIST + 1] = {0};
    for (uint32_t isa = 0; isa < MAX_LIST; isa++) names[isa] = swath_isa_name(isa);
    number_list asked = option_choices(s, &isa_option, names, count_names(names)), found = {0};
    bool wants_all = option_is(s, &isa_option, "all");
    for (size_t i = wants_all ? SWATH_ISA_PORTABLE : 0; i < asked.count; i++) {
        uint32_t isa = probe(asked.items[i]).isa;
        if (isa)
            list_add(&found, isa);
        else if (!wants_all)
            quit(EXIT_USAGE, "--isa: this CPU or build lacks %s", names[asked.items[i]]);
    }
    return found;
}

const char *read_chart_folder(const settings *s) {
    const char *folder = option_text(s, &charts_option);
    if (folder && !make_folder(folder))
        quit(EXIT_USAGE, "--charts: cannot make the folder '%s': %s", folder, strerror(errno));
    return folder;
}

void write_chart_subtitle(char *text, size_t size) {
    char cpu[128];
    describe_cpu(cpu, sizeof cpu);
    snprintf(text, size, "%s, %s; lower is better", cpu, describe_compiler());
}

void start_scene_row(table *t, const scene_recipe *recipe) {
    table_row(t);
    table_text(t, "scene", scene_names[recipe->kind]);
    table_text(t, "variant", variant_names[recipe->variant]);
    table_count(t, "bodies", recipe->count);
}

void report_machine(report *out) {
    char cpu[128];
    describe_cpu(cpu, sizeof cpu);
    swath_stats defaults = probe(SWATH_ISA_BEST);
    table *t = report_table(out, "machine", "Machine");
    t->is_record = true;
    table_row(t);
    table_text(t, "cpu", cpu);
    table_count(t, "cpus", defaults.threads);
    table_text(t, "best_isa", swath_isa_name(defaults.isa));
    table_text(t, "compiler", describe_compiler());
    table_text(t, "swath", swath_version());
}
