/* The entry points that make, describe and free a world. */
#include "../core/atomic.h"
#include "../core/isa.h"
#include "columns.h"
#include "rules.h"
#include "shapes.h"
#include "store.h"

#define DIGITS_OF(number) #number
#define VERSION_TEXT(major, minor, patch) DIGITS_OF(major) "." DIGITS_OF(minor) "." DIGITS_OF(patch)

enum { DEFAULT_MAX_CONTACTS = 1 << 25, MOST_CONTACTS = 1 << 30 };

const char *swath_version(void) {
    return VERSION_TEXT(SWATH_VERSION_MAJOR, SWATH_VERSION_MINOR, SWATH_VERSION_PATCH);
}

static swath_status read_options(const swath_options *input, swath_options *options) {
    *options = (swath_options){0};
    if (input)
        TRY(read_struct("options", input, SIZE_UP_TO(swath_options, release), options,
                        sizeof *options));
    if (options->dimensions == 0) options->dimensions = 2;
    if (options->dimensions != 2 && options->dimensions != 3)
        return FAIL(SWATH_INVALID_ARGUMENT, "options: dimensions is %u, and must be 2 or 3",
                    options->dimensions);
    if (!options->allocate != !options->release)
        return FAIL(SWATH_INVALID_ARGUMENT, "options: give both allocate and release, or neither");
    options->max_contacts = options->max_contacts ? size_min(options->max_contacts, MOST_CONTACTS)
                                                  : DEFAULT_MAX_CONTACTS;
    return check_threads("options: threads", options->threads);
}

swath_status swath_create(const swath_options *options, swath_world **world) {
    REQUIRE(world);
    swath_options chosen;
    const kernels *table;
    TRY(read_options(options, &chosen));
    TRY(isa_choose(&chosen.isa, &table));
    heap memory = {.user = chosen.user, .allocate = chosen.allocate, .release = chosen.release};
    swath_world *made = heap_allocate(&memory, sizeof *made);
    if (!made) return SWATH_OUT_OF_MEMORY;

    memset(made, 0, sizeof *made);
    made->memory = memory;
    made->isa = chosen.isa;
    made->scratch.frame =
        (frame_context){.memory = &made->memory,
                        .kernels = table,
                        .team = {.user = chosen.user, .parallel_for = chosen.parallel_for}};
    made->caches.queries.frame.memory = &made->memory;
    threads_set_count(&made->scratch.frame.team, chosen.threads);
    made->state.bodies.axes = chosen.dimensions;
    made->state.bodies.exact = chosen.dimensions == 2 ? geometry_2d() : geometry_3d();
    made->max_contacts = chosen.max_contacts;
    columns_open(&made->state.bodies);
    rules_open(&made->state.bodies.rules);
    made->state.settings.iterations = DEFAULT_ITERATIONS;
    swath_status status = shapes_open(made);
    if (status == SWATH_OK)
        *world = made;
    else
        swath_destroy(made);
    return status;
}

void swath_destroy(swath_world *world) {
    if (!world) return;
    heap *memory = &world->memory;
    shapes_close(world);
    heap_release_within(memory, world, sizeof *world);
    heap last = *memory;
    heap_release(&last, world, sizeof *world);
}

swath_status swath_set_threads(swath_world *world, uint32_t threads) {
    REQUIRE(world);
    TRY(check_threads("threads", threads));
    threads_set_count(&world->scratch.frame.team, threads);
    return SWATH_OK;
}

swath_status swath_get_stats(const swath_world *world, swath_stats *stats) {
    static const char *const phase_names[PHASE_COUNT] = {
        "statics", "bounds",  "partition", "sweep",      "join",    "motion",
        "pairs",   "islands", "solve",     "continuous", "details", "events"};
    REQUIRE(world);
    size_t size;
    TRY(check_struct_size("stats", stats, SIZE_UP_TO(swath_stats, phase_seconds), sizeof *stats,
                          &size));
    const body_table *tables = world->state.bodies.table;
    swath_stats ours = {.isa = world->isa,
                        .threads = world->scratch.frame.team.threads,
                        .bodies = tables[MOVERS].count + tables[STATICS].count,
                        .static_bodies = tables[STATICS].count - world->state.sleep.sleepers,
                        .shapes = world->state.shapes.live,
                        .memory = shared_load(&world->memory.bytes),
                        .allocations = shared_load(&world->memory.allocations),
                        .contacts = world->results.last.contacts.count,
                        .candidates = world->results.last.candidates,
                        .phase_count = PHASE_COUNT,
                        .phase_names = phase_names,
                        .phase_seconds = world->results.last.time.seconds,
                        .joints = world->state.bodies.joints.count,
                        .sleeping_bodies = world->state.sleep.asleep};
    write_struct(stats, &ours, size);
    return SWATH_OK;
}
