#include "selection.h"

#include "../core/atomic.h"

enum { FETCH_AHEAD = 48 };

swath_status check_ids(const swath_world *world, size_t count, const swath_id *ids) {
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count)
            store_prefetch_place(&world->state.bodies, ids[i + FETCH_AHEAD]);
        if (store_find(&world->state.bodies, ids[i]) == NO_REF)
            return FAIL(SWATH_STALE_ID,
                        "body %zu: id is stale: it was removed, or is not of this world", i);
    }
    return SWATH_OK;
}

typedef struct id_lookup {
    const swath_world *world;
    const swath_id *ids;
    const swath_id *run; /* The stored ids that they would be, as a run; or NULL. */
    const input_bodies *values;
    uint32_t *refs;
    size_t off_run, invalid, stale, statics; /* Shared counts of the pieces that have any. */
} id_lookup;

static id_lookup open_lookup(const swath_world *world, size_t count, const swath_id *ids,
                             size_t *first_row) {
    const body_table *movers = &world->state.bodies.table[MOVERS];
    uint32_t ref = store_find(&world->state.bodies, ids[0]);
    *first_row = ref_row(ref);
    bool fits = ref_table(ref) == MOVERS && *first_row + count <= movers->count;
    return (id_lookup){.world = world,
                       .ids = ids,
                       .run = fits ? movers->ids.data + *first_row : NULL,
                       .off_run = !fits};
}

static void check_values(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    id_lookup *job = context;
    if (job->run &&
        memcmp(job->ids + first, job->run + first, (end - first) * sizeof *job->ids) != 0)
        shared_add(&job->off_run, 1);
    if (job->values && !input_is_valid(job->world, job->values, first, end))
        shared_add(&job->invalid, 1);
}

static void find_refs(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    id_lookup *job = context;
    const swath_id *ids = job->ids;
    uint32_t *refs = job->refs, all = 0;
    const body_place *places = job->world->state.bodies.places.data;
    const size_t index_limit = job->world->state.bodies.index_limit;
    for (size_t i = first; i < end; i++) {
        if (i + FETCH_AHEAD < end)
            store_prefetch_place(&job->world->state.bodies, ids[i + FETCH_AHEAD]);
        uint32_t ref = find_ref(places, index_limit, ids[i]);
        if (refs) refs[i] = ref;
        all |= ref;
    }
    /* Only NO_REF has its top bit set. */
    shared_add(&job->stale, all >> 31);
    shared_add(&job->statics, ref_table(all) != MOVERS);
}

swath_status select_and_check(swath_world *world, const swath_id *ids, const input_bodies *input,
                              selection *chosen) {
    const uint32_t workers = copy_workers(world, input->count);
    *chosen = (selection){0};
    id_lookup job = open_lookup(world, input->count, ids, &chosen->first_row);
    job.values = input;
    threads_split(&world->scratch.frame.team, workers, input->count, SLICE, check_values, &job);
    if (job.invalid) return input_check(world, input);
    if (!job.off_run) return SWATH_OK;

    TRY(ARRAY_RESERVE(&world->memory, &world->scratch.refs, input->count));
    chosen->refs = job.refs = world->scratch.refs.data;
    threads_split(&world->scratch.frame.team, workers, input->count, SLICE, find_refs, &job);
    chosen->has_statics = job.statics != 0;
    return job.stale ? check_ids(world, input->count, ids) : SWATH_OK;
}

swath_status select_to_read(const swath_world *world, size_t count, const swath_id *ids,
                            bool *is_run, size_t *first_row) {
    const thread_pool *team = &world->scratch.frame.team;
    const uint32_t workers = copy_workers(world, count);
    id_lookup job = open_lookup(world, count, ids, first_row);
    if (job.run) threads_split(team, workers, count, SLICE, check_values, &job);
    *is_run = !job.off_run;
    if (!*is_run) threads_split(team, workers, count, SLICE, find_refs, &job);
    return job.stale ? check_ids(world, count, ids) : SWATH_OK;
}
