#include "store.h"

#include "shapes.h"

enum { PREFETCH_AHEAD = 16 };

static void fill_defaults(const swath_world *world, const body_table *table, uint32_t column,
                          size_t first, size_t end) {
    uint32_t *words = table_words(table, column),
             value = column_default(world->bodies.axes, column);
    for (size_t row = first; row < end; row++) words[row] = value;
}

swath_status store_reserve_rows(swath_world *world, uint32_t columns, const size_t more[2]) {
    const uint32_t axes = world->bodies.axes;
    columns |= world->bodies.columns | ((1u << axes) - 1) << COLUMN_POSITION | 1u << COLUMN_RADIUS |
               1u << COLUMN_TAG;
    /* What turns needs all of its spin, and something to turn. */
    if (columns >> COLUMN_SPIN) columns |= axes == 2 ? 1u << COLUMN_ANGLE : 7u << COLUMN_SPIN;
    if (columns & (1u << COLUMN_SHAPE | 1u << COLUMN_ROTATION | 7u << COLUMN_SPIN))
        columns |= ((1u << rotation_words(axes)) - 1) << COLUMN_ROTATION;
    if (columns == world->bodies.columns && !more[MOVERS] && !more[STATICS]) return SWATH_OK;

    for (uint32_t t = MOVERS; t <= STATICS; t++) {
        body_table *table = &world->bodies.table[t];
        size_t rows = table->count + more[t];
        TRY(buffer_extend(&world->memory, &table->ids, rows, sizeof(swath_id)));
        for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
            /* A column may have data from a call that failed later; it must keep up all the same.
             */
            bool had_data = table->column[column].data != NULL;
            if (!had_data && !(columns >> column & 1)) continue;
            TRY(buffer_extend(&world->memory, &table->column[column], rows, sizeof(uint32_t)));
            if (!had_data) fill_defaults(world, table, column, 0, table->count);
        }
    }
    world->bodies.columns = columns;
    return SWATH_OK;
}

swath_status store_reserve_indices(swath_world *world, size_t count) {
    size_t limit = world->bodies.index_limit + count - size_min(count, world->indices.free_count);
    if (limit > SWATH_MAX_BODIES)
        return FAIL(SWATH_LIMIT_EXCEEDED, "bodies: %zu more would pass the limit of %d indices",
                    count, SWATH_MAX_BODIES);
    return buffer_extend(&world->memory, &world->bodies.places, limit, sizeof(body_place));
}

swath_status store_reserve_removals(swath_world *world, size_t count) {
    index_pool *pool = &world->indices;
    TRY(buffer_extend(&world->memory, &pool->waiting, pool->waiting_count + count,
                      sizeof(uint32_t)));
    return buffer_extend(&world->memory, &pool->free,
                         pool->free_count + pool->waiting_count + count, sizeof(uint32_t));
}

static body_place *place_of(const swath_world *world, uint32_t index) {
    return (body_place *)world->bodies.places.data + index;
}

void store_note_change(swath_world *world, uint32_t ref) {
    if ((ref & 1) == MOVERS && !world->map.table[MOVERS].built) return;
    uint32_t index = SWATH_INDEX(store_id(&world->bodies, ref));
    tile_cache_note(&world->map.table[ref & 1], index);
    if ((ref & 1) == MOVERS) return;
    tile_cache_note(&world->finder.statics, index);
    bands_forget(&world->dynamics.contacts.bands, index);
}

void store_append(swath_world *world, uint32_t table, size_t count) {
    body_table *rows = &world->bodies.table[table];
    index_pool *pool = &world->indices;
    const size_t first = rows->count, reused = size_min(count, pool->free_count);
    for (uint32_t column = 0; column < COLUMN_COUNT; column++)
        if (rows->column[column].data) fill_defaults(world, rows, column, first, first + count);
    rows->count += count;
    rows->on_layer[0] += count;
    pool->free_count -= reused;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = i < reused ? ((const uint32_t *)pool->free.data)[pool->free_count + i]
                                    : (uint32_t)world->bodies.index_limit++;
        if (i + PREFETCH_AHEAD < reused)
            PREFETCH(place_of(
                world, ((const uint32_t *)pool->free.data)[pool->free_count + i + PREFETCH_AHEAD]));
        body_place *place = place_of(world, index);
        *place = (body_place){place->generation + 1, make_ref(table, first + i)};
        ((swath_id *)rows->ids.data)[first + i] = (swath_id)place->generation << 32 | index;
        table_words(rows, COLUMN_TAG)[first + i] = tag_make(0, index);
        store_note_change(world, place->ref);
    }
}

/* Copies a body into a row, which from then on is where it is. */
static void move_row(swath_world *world, uint32_t from, uint32_t to) {
    const body_table *source = &world->bodies.table[from & 1],
                     *target = &world->bodies.table[to & 1];
    for (uint32_t columns = world->bodies.columns; columns; columns &= columns - 1)
        table_words(target, lowest_bit(columns))[to >> 1] =
            table_words(source, lowest_bit(columns))[from >> 1];
    swath_id id = store_id(&world->bodies, from);
    ((swath_id *)target->ids.data)[to >> 1] = id;
    place_of(world, SWATH_INDEX(id))->ref = to;
}

/* Fills a row with the table's last. */
static void vacate_row(swath_world *world, uint32_t ref) {
    body_table *rows = &world->bodies.table[ref & 1];
    uint32_t tag = table_words(rows, COLUMN_TAG)[ref >> 1], last = make_ref(ref & 1, --rows->count);
    rows->on_layer[tag_layer(tag)]--;
    rows->shaped -= tag & TAG_SHAPED;
    store_note_change(world, ref);
    if (ref != last) move_row(world, last, ref);
    /* Kernels read past the last row, and must find no shape there that has since been freed. */
    if (rows->column[COLUMN_SHAPE].data) table_words(rows, COLUMN_SHAPE)[last >> 1] = 0;
}

/* Starts fetching what will be needed to remove a body, PREFETCH_AHEAD removals from now. */
static void prefetch_removal(const swath_world *world, swath_id id) {
    uint32_t ref = store_find(&world->bodies, id);
    if (ref == NO_REF) return;
    const body_table *rows = &world->bodies.table[ref & 1];
    PREFETCH((const swath_id *)rows->ids.data + (ref >> 1));
    if (rows->count > PREFETCH_AHEAD)
        PREFETCH(place_of(world,
                          SWATH_INDEX(store_id(&world->bodies,
                                               make_ref(ref & 1, rows->count - PREFETCH_AHEAD)))));
    for (uint32_t columns = world->bodies.columns; columns; columns &= columns - 1)
        PREFETCH(table_words(rows, lowest_bit(columns)) + (ref >> 1));
}

static void remove_body(swath_world *world, uint32_t ref) {
    uint32_t index = SWATH_INDEX(store_id(&world->bodies, ref));
    shape_drop(world, scene_word(&world->bodies, ref, COLUMN_SHAPE));
    vacate_row(world, ref);
    body_place *place = place_of(world, index);
    place->ref = NO_REF;
    /* An index that has run out of generations is retired, so no id comes twice. */
    if (place->generation < UINT32_MAX)
        ((uint32_t *)world->indices.waiting.data)[world->indices.waiting_count++] = index;
}

void store_remove(swath_world *world, size_t count, const swath_id *ids) {
    for (size_t i = 0; i < count; i++) {
        const size_t soon = i + PREFETCH_AHEAD, later = soon + PREFETCH_AHEAD;
        if (later < count) store_prefetch_place(&world->bodies, ids[later]);
        if (soon < count) prefetch_removal(world, ids[soon]);
        uint32_t ref = store_find(&world->bodies, ids[i]);
        if (ref != NO_REF) remove_body(world, ref);
    }
}

void store_transfer(swath_world *world, uint32_t ref) {
    body_table *target = &world->bodies.table[~ref & 1];
    uint32_t tag = scene_word(&world->bodies, ref, COLUMN_TAG),
             to = make_ref(~ref & 1, target->count++);
    target->on_layer[tag_layer(tag)]++;
    target->shaped += tag & TAG_SHAPED;
    move_row(world, ref, to);
    vacate_row(world, ref);
    store_note_change(world, to);
}

void store_set_layer(swath_world *world, uint32_t ref, uint32_t layer) {
    body_table *rows = &world->bodies.table[ref & 1];
    uint32_t *tag = table_words(rows, COLUMN_TAG) + (ref >> 1);
    if (layer == tag_layer(*tag)) return;
    rows->on_layer[tag_layer(*tag)]--;
    rows->on_layer[layer]++;
    *tag = tag_make(layer, tag_index(*tag)) | (*tag & TAG_SHAPED);
    store_note_change(world, ref);
}

void store_set_shape(swath_world *world, uint32_t ref, uint32_t word) {
    body_table *rows = &world->bodies.table[ref & 1];
    uint32_t old = scene_word(&world->bodies, ref, COLUMN_SHAPE),
             *tag = table_words(rows, COLUMN_TAG) + (ref >> 1);
    if (word == old) return;
    shape_retain(world, word);
    shape_drop(world, old);
    table_words(rows, COLUMN_SHAPE)[ref >> 1] = word;
    rows->shaped = rows->shaped + (word != 0) - (old != 0);
    *tag = (*tag & ~(uint32_t)TAG_SHAPED) | (word != 0);
    store_note_change(world, ref);
}

void store_age_indices(swath_world *world) {
    index_pool *pool = &world->indices;
    uint32_t *waiting = pool->waiting.data;
    if (pool->waited_once) {
        memcpy((uint32_t *)pool->free.data + pool->free_count, waiting,
               pool->waited_once * sizeof *waiting);
        pool->free_count += pool->waited_once;
        pool->waiting_count -= pool->waited_once;
        memmove(waiting, waiting + pool->waited_once, pool->waiting_count * sizeof *waiting);
    }
    pool->waited_once = pool->waiting_count;
}

void store_close(swath_world *world) {
    for (uint32_t t = MOVERS; t <= STATICS; t++) {
        buffers_release(&world->memory, world->bodies.table[t].column, COLUMN_COUNT);
        buffer_release(&world->memory, &world->bodies.table[t].ids);
    }
    buffer_release(&world->memory, &world->bodies.places);
    buffer_release(&world->memory, &world->indices.free);
    buffer_release(&world->memory, &world->indices.waiting);
    buffer_release(&world->memory, &world->refs);
}
