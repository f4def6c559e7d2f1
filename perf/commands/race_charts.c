#include "commands/race_charts.h"

#include "commands/race_report.h"
#include "commands/shared.h"
#include "common/chart.h"
#include "common/support.h"

#include <swath/swath.h>

typedef struct gallery {
    const race *race;
    const char *folder;
    char machine[256];
    size_t first_workload; /* of the variant being drawn */
    const char *variant;
} gallery;

static size_t workload_of(const gallery *g, size_t size, size_t kind) {
    return g->first_workload + size * g->race->workloads.kinds.count + kind;
}

static double *add_entry_line(chart *c, const entry *e) {
    if (e->rival) return chart_add_line(c, e->rival->name);
    char name[64];
    snprintf(name, sizeof name, "swath %s, %u thread%s", swath_isa_name(e->isa),
             (unsigned)e->threads, e->threads == 1 ? "" : "s");
    return chart_add_line(c, name);
}

/* The kind after the last stands for the geomean. */
static void chart_bodies(const gallery *g, size_t kind) {
    const race *r = g->race;
    bool is_geomean = kind == r->workloads.kinds.count;
    const char *subject = is_geomean ? "geomean" : scene_names[r->workloads.kinds.items[kind]];
    char title[128], name[128];
    if (is_geomean)
        snprintf(title, sizeof title, "Geomean of %zu scenes (%s)", kind, g->variant);
    else
        snprintf(title, sizeof title, "Scene %s (%s)", subject, g->variant);
    snprintf(name, sizeof name, "bodies-%s-%s", subject, g->variant);
    chart c = {.title = title,
               .subtitle = g->machine,
               .x_label = "bodies",
               .y_label = "median frame, ms",
               .x = r->workloads.sizes};
    for (size_t i = 0; i < r->entry_count; i++) {
        double *y = NULL;
        for (size_t size = 0; size < c.x.count; size++) {
            size_t workload = workload_of(g, size, is_geomean ? 0 : kind);
            const result *figures = result_of(r, workload, i);
            if (!figures->frames) continue;
            if (!y) y = add_entry_line(&c, &r->entries[i]);
            y[size] = 1e3 * (is_geomean ? race_geomean_seconds(r, workload, i) : figures->median);
        }
    }
    chart_save(&c, g->folder, name);
}

static void chart_threads(const gallery *g, size_t size, size_t isa) {
    const race *r = g->race;
    unsigned bodies = r->workloads.sizes.items[size];
    const char *isa_name = swath_isa_name(r->isas.items[isa]);
    char title[128], name[128];
    snprintf(title, sizeof title, "Swath %s on %u bodies (%s)", isa_name, bodies, g->variant);
    snprintf(name, sizeof name, "threads-%u-%s-%s", bodies, isa_name, g->variant);
    chart c = {.title = title,
               .subtitle = g->machine,
               .x_label = "threads",
               .y_label = "median frame, ms",
               .x = r->threads};
    for (size_t kind = 0; kind < r->workloads.kinds.count; kind++) {
        double *y = chart_add_line(&c, scene_names[r->workloads.kinds.items[kind]]);
        for (size_t t = 0; t < c.x.count; t++)
            y[t] = 1e3 * result_of(r, workload_of(g, size, kind), isa * c.x.count + t)->median;
    }
    chart_save(&c, g->folder, name);
}

void race_save_charts(const race *r, const char *folder) {
    const workloads *w = &r->workloads;
    gallery g = {.race = r, .folder = folder};
    write_chart_subtitle(g.machine, sizeof g.machine);
    for (size_t variant = 0; variant < w->variants.count; variant++) {
        g.first_workload = variant * w->sizes.count * w->kinds.count;
        g.variant = variant_names[w->variants.items[variant]];
        for (size_t kind = 0; kind < w->kinds.count; kind++) chart_bodies(&g, kind);
        if (w->kinds.count > 1) chart_bodies(&g, w->kinds.count);
        for (size_t size = 0; size < w->sizes.count; size++)
            for (size_t isa = 0; isa < r->isas.count; isa++) chart_threads(&g, size, isa);
    }
}
