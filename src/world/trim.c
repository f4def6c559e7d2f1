/* The entry point that gives memory back. */
#include "arguments.h"
#include "state.h"

/* Several times what a cache takes when it is built anew. */
enum { CACHE_BASE_BYTES = 128 << 10, CACHE_BYTES_A_BODY = 512, CACHE_BYTES_A_PAIR = 64 };

static void release_and_zero(heap *memory, void *owner, size_t size) {
    heap_release_within(memory, owner, size);
    memset(owner, 0, size);
}

static void trim_scratch(swath_world *world) {
    heap *memory = &world->memory;
    frame_context *frame = &world->scratch.frame, *of_queries = &world->caches.queries.frame;
    const frame_context kept = {.memory = memory, .kernels = frame->kernels, .team = frame->team};
    release_and_zero(memory, &world->scratch, sizeof world->scratch);
    *frame = kept;
    release_and_zero(memory, of_queries, sizeof *of_queries);
    of_queries->memory = memory;
}

static bool drop_if_oversized(heap *memory, void *cache, size_t size, size_t count, size_t each) {
    const size_t held = heap_bytes_within(memory, cache, size);
    if (held <= CACHE_BASE_BYTES || (held - CACHE_BASE_BYTES) / each <= count) return false;
    release_and_zero(memory, cache, size);
    return true;
}

static void trim_caches(swath_world *world) {
    heap *memory = &world->memory;
    world_caches *caches = &world->caches;
    const body_table *tables = world->state.bodies.table;
    drop_if_oversized(memory, &caches->pairs, sizeof caches->pairs, world->state.pairs.count,
                      CACHE_BYTES_A_PAIR);
    drop_if_oversized(memory, &caches->statics, sizeof caches->statics, tables[STATICS].count,
                      CACHE_BYTES_A_BODY);
    if (drop_if_oversized(memory, &caches->queries, sizeof caches->queries,
                          tables[MOVERS].count + tables[STATICS].count, CACHE_BYTES_A_BODY))
        caches->queries.frame.memory = memory;
}

/* True if the list had no rows and much memory, and so was released. */
static bool release_empty_list(heap *memory, list *rows) {
    if (rows->count || heap_bytes_within(memory, rows, sizeof *rows) <= CACHE_BASE_BYTES)
        return false;
    release_and_zero(memory, rows, sizeof *rows);
    return true;
}

/* Results cannot move, so this releases only those that the caller has no element of. */
static void trim_results(heap *memory, frame_results *last) {
    swath_contacts *view = &last->view;
    if (release_empty_list(memory, &last->contacts)) *view = (swath_contacts){0};
    if (release_empty_list(memory, &last->begins)) last->begin_view = (swath_events){0};
    if (release_empty_list(memory, &last->ends)) last->end_view = (swath_events){0};
    if (release_empty_list(memory, &last->impacts.rows)) {
        release_and_zero(memory, &last->impacts, sizeof last->impacts);
        last->impact_view = (swath_impacts){0};
    }
    if (last->broken_view.count == 0) {
        release_and_zero(memory, &last->broken, sizeof last->broken);
        last->broken_view = (swath_broken_joints){0};
    }
    if (!view->impulse) buffer_release(memory, &last->impulses.raw);
    if (!view->containment) buffer_release(memory, &last->details.containment.raw);
    if (!view->point_count) buffer_release(memory, &last->details.point_count.raw);
    if (!view->points) buffer_release(memory, &last->details.points.raw);
}

static swath_status trim_shapes(swath_world *world) {
    scene *bodies = &world->state.bodies;
    const size_t count = world->state.shapes.slot_count, room = ARRAY_ROOM(&bodies->lines);
    TRY(ARRAY_SHRINK(&world->memory, &bodies->measures, count));
    TRY(ARRAY_SHRINK(&world->memory, &bodies->lines, count));
    if (ARRAY_ROOM(&bodies->lines) < room) {
        /* Stale records may name slots that a restore took away. */
        tile_cache_discard(&world->caches.statics);
        for (uint32_t t = 0; t < TABLE_COUNT; t++)
            tile_cache_discard(&world->caches.queries.table[t]);
    }
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the elements are pointers. */
    TRY(ARRAY_SHRINK(&world->memory, &bodies->outlines, count));
    return ARRAY_SHRINK(&world->memory, &world->state.shapes.slots, count);
}

static swath_status trim_parts(heap *memory, part_table *parts) {
    size_t limit = 0;
    for (size_t k = 0; k < parts->count; k++)
        limit = size_max(limit, parts->nodes.data[k].index + (size_t)1);
    TRY(ARRAY_SHRINK(memory, &parts->numbers, limit));
    TRY(ARRAY_SHRINK(memory, &parts->moving, parts->count));
    return ARRAY_SHRINK(memory, &parts->nodes, parts->count);
}

static swath_status trim_joints(heap *memory, joint_table *joints) {
    size_t limit = 0;
    for (size_t row = 0; row < joints->count; row++)
        limit = size_max(limit, joint_index_limit(&joints->rows.data[row]));
    TRY(ARRAY_SHRINK(memory, &joints->lists, limit));
    TRY(ARRAY_SHRINK(memory, &joints->ids, joints->slot_count));
    TRY(ARRAY_SHRINK(memory, &joints->slots, joints->slot_count));
    TRY(ARRAY_SHRINK(memory, &joints->leaving, joints->count));
    return ARRAY_SHRINK(memory, &joints->rows, joints->count);
}

static swath_status trim_sleep(heap *memory, sleep_set *set, size_t index_limit) {
    sleep_compact(set);
    const size_t limit = set->island_count || set->changed_count ? index_limit : 0;
    TRY(ARRAY_SHRINK(memory, &set->islands, set->island_count));
    TRY(ARRAY_SHRINK(memory, &set->members, set->member_count));
    TRY(ARRAY_SHRINK(memory, &set->pairs, set->pair_count));
    TRY(ARRAY_SHRINK(memory, &set->changed, limit));
    return ARRAY_SHRINK(memory, &set->nodes, limit);
}

static swath_status trim_state(swath_world *world) {
    heap *memory = &world->memory;
    world_state *state = &world->state;
    index_pool *pool = &state->indices;
    TRY(ARRAY_SHRINK(memory, &state->pairs.entries, state->pairs.count));
    TRY(ARRAY_SHRINK(memory, &state->pairs.extras,
                     state->pairs.has_extras ? state->pairs.count : 0));
    for (uint32_t t = 0; t < TABLE_COUNT; t++) {
        body_table *rows = &state->bodies.table[t];
        TRY(ARRAY_SHRINK(memory, &rows->ids, rows->count));
        for (uint32_t column = 0; column < COLUMN_COUNT; column++)
            TRY(ARRAY_SHRINK(memory, &rows->column[column], rows->count));
    }
    TRY(ARRAY_SHRINK(memory, &state->bodies.places, state->bodies.index_limit));
    TRY(ARRAY_SHRINK(memory, &pool->waiting, pool->waiting_count));
    TRY(ARRAY_SHRINK(memory, &pool->free, pool->free_count + pool->waiting_count));
    TRY(trim_parts(memory, &state->bodies.parts));
    TRY(trim_joints(memory, &state->bodies.joints));
    TRY(trim_sleep(memory, &state->sleep, state->bodies.index_limit));
    return trim_shapes(world);
}

swath_status swath_trim(swath_world *world) {
    REQUIRE(world);
    world_enter(world);
    trim_scratch(world);
    trim_caches(world);
    trim_results(&world->memory, &world->results.last);
    return world_leave(world, trim_state(world));
}
