#include "store.h"

#include "columns.h"
#include "shapes.h"

enum { PREFETCH_AHEAD = 16 };

static void fill_defaults(const swath_world *world, const body_table *table, uint32_t column,
                          size_t first, size_t end) {
    uint32_t *words = table_words(table, column), value = world->state.bodies.defaults[column];
    for (size_t row = first; row < end; row++) words[row] = value;
}

swath_status store_reserve_rows(swath_world *world, column_mask columns,
                                const size_t more[TABLE_COUNT]) {
    columns = columns_closure(world->state.bodies.axes, columns | world->state.bodies.columns);
    if (columns == world->state.bodies.columns && !more[MOVERS] && !more[STATICS]) return SWATH_OK;

    for (uint32_t t = 0; t < TABLE_COUNT; t++) {
        body_table *table = &world->state.bodies.table[t];
        size_t rows = table->count + more[t];
        TRY(ARRAY_EXTEND(&world->memory, &table->ids, rows));
        for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
            /* A column may have data from a call that failed later; it must keep up all the same.
             */
            bool had_data = table->column[column].data != NULL;
            if (!had_data && !(columns >> column & 1)) continue;
            TRY(ARRAY_EXTEND(&world->memory, &table->column[column], rows));
            if (!had_data) fill_defaults(world, table, column, 0, table->count);
        }
    }
    world->state.bodies.columns = columns;
    return SWATH_OK;
}

swath_status store_reserve_indices(swath_world *world, size_t count) {
    size_t limit =
        world->state.bodies.index_limit + count - size_min(count, world->state.indices.free_count);
    if (limit > SWATH_MAX_BODIES)
        return FAIL(SWATH_LIMIT_EXCEEDED, "bodies: %zu more would pass the limit of %d indices",
                    count, SWATH_MAX_BODIES);
    if (world->state.sleep.asleep)
        TRY(sleep_reserve_indices(&world->state.sleep, &world->memory, limit));
    return ARRAY_EXTEND(&world->memory, &world->state.bodies.places, limit);
}

swath_status store_reserve_removals(swath_world *world, size_t count) {
    index_pool *pool = &world->state.indices;
    TRY(ARRAY_EXTEND(&world->memory, &pool->waiting, pool->waiting_count + count));
    return ARRAY_EXTEND(&world->memory, &pool->free,
                        pool->free_count + pool->waiting_count + count);
}

static body_place *place_of(const swath_world *world, uint32_t index) {
    return world->state.bodies.places.data + index;
}

void store_note_change(swath_world *world, uint32_t ref) {
    if (ref_table(ref) == MOVERS && !world->caches.queries.table[MOVERS].built) return;
    uint32_t index = SWATH_INDEX(store_id(&world->state.bodies, ref));
    tile_cache_note(&world->caches.queries.table[ref_table(ref)], index);
    if (ref_table(ref) == MOVERS) return;
    tile_cache_note(&world->caches.statics, index);
}

void store_disturb(swath_world *world, uint32_t ref) {
    const scene *bodies = &world->state.bodies;
    if (world->state.sleep.asleep && !is_awake_dynamic(bodies, ref))
        sleep_disturb(&world->state.sleep, bodies, scene_index(bodies, ref));
}

void wake_body(swath_world *world, uint32_t index) {
    scene_put(&world->state.bodies, scene_ref(&world->state.bodies, index), COLUMN_REST_TIME, 0);
    sleep_wake(&world->state.sleep, index);
}

void store_append(swath_world *world, uint32_t table, size_t count) {
    body_table *rows = &world->state.bodies.table[table];
    index_pool *pool = &world->state.indices;
    const size_t first = rows->count, reused = size_min(count, pool->free_count);
    for (uint32_t column = 0; column < COLUMN_COUNT; column++)
        if (rows->column[column].data) fill_defaults(world, rows, column, first, first + count);
    ASSERT(first + count <= ARRAY_ROOM(&rows->ids));
    rows->count += count;
    rows->on_layer[0] += count;
    pool->free_count -= reused;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = i < reused ? pool->free.data[pool->free_count + i]
                                    : (uint32_t)world->state.bodies.index_limit++;
        if (i + PREFETCH_AHEAD < reused)
            PREFETCH(place_of(world, pool->free.data[pool->free_count + i + PREFETCH_AHEAD]));
        body_place *place = place_of(world, index);
        *place = (body_place){place->generation + 1, make_ref(table, first + i)};
        rows->ids.data[first + i] = (swath_id)place->generation << 32 | index;
        table_words(rows, COLUMN_TAG)[first + i] = tag_make(0, index);
        store_note_change(world, place->ref);
    }
}

/* Copies a body into a row, which from then on is where it is. */
static void move_row(swath_world *world, uint32_t from, uint32_t to) {
    const body_table *source = &world->state.bodies.table[ref_table(from)],
                     *target = &world->state.bodies.table[ref_table(to)];
    for (column_mask columns = world->state.bodies.columns; columns; columns &= columns - 1)
        table_words(target, lowest_bit64(columns))[ref_row(to)] =
            table_words(source, lowest_bit64(columns))[ref_row(from)];
    swath_id id = store_id(&world->state.bodies, from);
    target->ids.data[ref_row(to)] = id;
    place_of(world, SWATH_INDEX(id))->ref = to;
}

/* Fills a row with the table's last. */
static void vacate_row(swath_world *world, uint32_t ref) {
    ASSERT(ref_row(ref) < world->state.bodies.table[ref_table(ref)].count);
    body_table *rows = &world->state.bodies.table[ref_table(ref)];
    uint32_t tag = table_words(rows, COLUMN_TAG)[ref_row(ref)],
             last = make_ref(ref_table(ref), --rows->count);
    rows->on_layer[tag_layer(tag)]--;
    rows->shaped -= tag & TAG_SHAPED;
    store_note_change(world, ref);
    if (ref != last) move_row(world, last, ref);
    /* Kernels read past the last row, and must find no shape there that has since been freed. */
    if (rows->column[COLUMN_SHAPE].data) table_words(rows, COLUMN_SHAPE)[ref_row(last)] = 0;
}

/* Starts fetching what will be needed to remove a body, PREFETCH_AHEAD removals from now. */
static void prefetch_removal(const swath_world *world, swath_id id) {
    uint32_t ref = store_find(&world->state.bodies, id);
    if (ref == NO_REF) return;
    const body_table *rows = &world->state.bodies.table[ref_table(ref)];
    PREFETCH(rows->ids.data + ref_row(ref));
    if (rows->count > PREFETCH_AHEAD)
        PREFETCH(place_of(
            world, SWATH_INDEX(store_id(&world->state.bodies,
                                        make_ref(ref_table(ref), rows->count - PREFETCH_AHEAD)))));
    for (column_mask columns = world->state.bodies.columns; columns; columns &= columns - 1)
        PREFETCH(table_words(rows, lowest_bit64(columns)) + ref_row(ref));
}

static void remove_body(swath_world *world, uint32_t ref) {
    uint32_t index = SWATH_INDEX(store_id(&world->state.bodies, ref));
    joint_table *joints = &world->state.bodies.joints;
    store_disturb(world, ref);
    if (island_of_sleeper(&world->state.sleep, index)) sleep_leave(&world->state.sleep, index);
    if (joint_count_of(joints, index)) joint_remove_all_of(joints, index);
    shape_drop(world, scene_word(&world->state.bodies, ref, COLUMN_SHAPE));
    vacate_row(world, ref);
    body_place *place = place_of(world, index);
    place->ref = NO_REF;
    /* An index that has run out of generations is retired, so no id comes twice. */
    if (place->generation < UINT32_MAX)
        world->state.indices.waiting.data[world->state.indices.waiting_count++] = index;
}

void store_remove(swath_world *world, size_t count, const swath_id *ids) {
    for (size_t i = 0; i < count; i++) {
        const size_t soon = i + PREFETCH_AHEAD, later = soon + PREFETCH_AHEAD;
        if (later < count) store_prefetch_place(&world->state.bodies, ids[later]);
        if (soon < count) prefetch_removal(world, ids[soon]);
        uint32_t ref = store_find(&world->state.bodies, ids[i]);
        if (ref != NO_REF) remove_body(world, ref);
    }
}

void store_transfer(swath_world *world, uint32_t ref, uint32_t table) {
    body_table *target = &world->state.bodies.table[table];
    uint32_t tag = scene_word(&world->state.bodies, ref, COLUMN_TAG),
             to = make_ref(table, target->count++);
    target->on_layer[tag_layer(tag)]++;
    target->shaped += tag & TAG_SHAPED;
    move_row(world, ref, to);
    vacate_row(world, ref);
    store_note_change(world, to);
    if (part_find(&world->state.bodies.parts, tag_index(tag)))
        world->state.bodies.parts.is_measured = false;
}

void store_transfer_back(swath_world *world, uint32_t table, uint32_t ref) {
    scene *bodies = &world->state.bodies;
    const uint32_t end = make_ref(ref_table(ref), bodies->table[ref_table(ref)].count),
                   left = make_ref(table, bodies->table[table].count - 1),
                   shape = scene_word(bodies, left, COLUMN_SHAPE);
    store_transfer(world, left, ref_table(ref));
    if (end == ref) return;
    /* The row that it has just left serves to swap it with the body that took its place. */
    move_row(world, end, left);
    move_row(world, ref, end);
    move_row(world, left, ref);
    if (shape) table_words(&bodies->table[table], COLUMN_SHAPE)[ref_row(left)] = 0;
}

void store_set_motion(swath_world *world, uint32_t ref, uint32_t motion) {
    uint32_t *motions = table_words(&world->state.bodies.table[ref_table(ref)], COLUMN_MOTION);
    const uint32_t index = scene_index(&world->state.bodies, ref);
    if (motions) motions[ref_row(ref)] = motion;
    if (island_of_sleeper(&world->state.sleep, index)) {
        if (motion == SWATH_DYNAMIC) return;
        sleep_leave(&world->state.sleep, index);
        store_disturb(world, ref);
    }
    if (table_of_motion(motion) != ref_table(ref))
        store_transfer(world, ref, table_of_motion(motion));
}

void store_set_layer(swath_world *world, uint32_t ref, uint32_t layer) {
    body_table *rows = &world->state.bodies.table[ref_table(ref)];
    uint32_t *tag = table_words(rows, COLUMN_TAG) + ref_row(ref);
    if (layer == tag_layer(*tag)) return;
    rows->on_layer[tag_layer(*tag)]--;
    rows->on_layer[layer]++;
    *tag = tag_make(layer, tag_index(*tag)) | (*tag & TAG_SHAPED);
    store_note_change(world, ref);
    store_disturb(world, ref);
}

void store_set_shape(swath_world *world, uint32_t ref, uint32_t word) {
    body_table *rows = &world->state.bodies.table[ref_table(ref)];
    uint32_t old = scene_word(&world->state.bodies, ref, COLUMN_SHAPE),
             *tag = table_words(rows, COLUMN_TAG) + ref_row(ref);
    if (word == old) return;
    shape_retain(world, word);
    shape_drop(world, old);
    table_words(rows, COLUMN_SHAPE)[ref_row(ref)] = word;
    rows->shaped = rows->shaped + (word != 0) - (old != 0);
    *tag = (*tag & ~(uint32_t)TAG_SHAPED) | (word != 0);
    store_note_change(world, ref);
    store_disturb(world, ref);
}

void store_age_indices(swath_world *world) {
    index_pool *pool = &world->state.indices;
    uint32_t *waiting = pool->waiting.data;
    if (pool->waited_once) {
        memcpy(pool->free.data + pool->free_count, waiting, pool->waited_once * sizeof *waiting);
        pool->free_count += pool->waited_once;
        pool->waiting_count -= pool->waited_once;
        memmove(waiting, waiting + pool->waited_once, pool->waiting_count * sizeof *waiting);
    }
    pool->waited_once = pool->waiting_count;
}
