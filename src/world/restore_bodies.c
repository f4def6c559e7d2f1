/* Writes a checked snapshot's bodies over the world's. Only the rows that differ are noted as
 * changed, so that a rollback keeps the sorted tiles of the others. */
#include "input.h"
#include "restore.h"
#include "store.h"
#include "wholes.h"

static column_mask columns_for_sleep(const snapshot *saved) {
    for (const saved_table *table = saved->table; table < saved->table + TABLE_COUNT; table++)
        for (size_t row = 0; row < table->column[COLUMN_FLAGS].count; row++)
            if (span_word(table->column[COLUMN_FLAGS], row) & SWATH_SLEEPS)
                return COLUMN_BITS(COLUMN_REST_TIME, 1);
    return 0;
}

swath_status reserve_bodies(swath_world *world, const snapshot *saved) {
    index_pool *pool = &world->state.indices;
    size_t more[TABLE_COUNT];
    for (uint32_t t = 0; t < TABLE_COUNT; t++) {
        const size_t wanted = saved->table[t].indices.count;
        more[t] = wanted - size_min(wanted, world->state.bodies.table[t].count);
    }
    TRY(store_reserve_rows(world,
                           saved->columns | columns_for_sleep(saved) |
                               (saved->parts.count ? columns_for_parts(&world->state.bodies) : 0),
                           more));
    TRY(ARRAY_EXTEND(&world->memory, &world->state.bodies.places, saved->generations.count));
    TRY(ARRAY_EXTEND(&world->memory, &pool->waiting, saved->waiting.count));
    return ARRAY_EXTEND(&world->memory, &pool->free, saved->free.count + saved->waiting.count);
}

static void span_copy(word_span span, uint32_t *words) {
    for (size_t i = 0; i < span.count; i++) words[i] = span_word(span, i);
}

static void commit_ids(swath_world *world, uint32_t table, word_span indices) {
    const body_place *places = world->scratch.restoring.places.data;
    body_table *rows = &world->state.bodies.table[table];
    for (size_t row = indices.count; row < rows->count; row++) {
        store_note_change(world, make_ref(table, row));
        /* Kernels read past the last row, and must find no shape there that has been freed. */
        if (table_words(rows, COLUMN_SHAPE)) table_words(rows, COLUMN_SHAPE)[row] = 0;
    }
    for (size_t row = 0; row < indices.count; row++) {
        const uint32_t index = span_word(indices, row);
        const bool is_other = row >= rows->count || SWATH_INDEX(rows->ids.data[row]) != index;
        if (is_other && row < rows->count) store_note_change(world, make_ref(table, row));
        rows->ids.data[row] = (swath_id)places[index].generation << 32 | index;
        if (is_other) store_note_change(world, make_ref(table, row));
    }
    rows->count = indices.count;
}

/* Some rows of one table. */
typedef struct restored_slice {
    swath_world *world;
    const saved_table *saved;
    uint32_t table;
    size_t first, count;
} restored_slice;

static void load_slice(const restored_slice *slice, uint32_t column, uint32_t *words) {
    const word_span values = slice->saved->column[column];
    const uint32_t plain = slice->world->state.bodies.defaults[column];
    const size_t count = slice->count;
    if (values.bytes)
        span_copy(span_part(values, slice->first, count), words);
    else
        for (size_t i = 0; i < count; i++) words[i] = plain;
}

static void store_slice(const restored_slice *slice, uint32_t column, const void *words) {
    uint32_t *stored = table_words(&slice->world->state.bodies.table[slice->table], column);
    if (!stored) return;
    stored += slice->first;
    if (memcmp(stored, words, slice->count * sizeof *stored) == 0) return;
    const bool has_tiles =
        slice->table == STATICS || slice->world->caches.queries.table[slice->table].built;
    for (size_t i = 0; has_tiles && column_properties(column)->in_tiles && i < slice->count; i++)
        if (stored[i] != member_word(words, i * sizeof *stored))
            store_note_change(slice->world, make_ref(slice->table, slice->first + i));
    memcpy(stored, words, slice->count * sizeof *stored);
}

static void commit_tags_and_shapes(const restored_slice *slice) {
    const staged_slot *slots = slice->world->scratch.restoring.slots.data;
    body_table *rows = &slice->world->state.bodies.table[slice->table];
    uint32_t tags[SLICE], shapes[SLICE];
    load_slice(slice, COLUMN_TAG, tags);
    load_slice(slice, COLUMN_SHAPE, shapes);
    for (size_t i = 0; i < slice->count; i++) {
        rows->on_layer[tags[i]]++;
        tags[i] = tag_make(tags[i], SWATH_INDEX(rows->ids.data[slice->first + i]));
        if (shapes[i] == 0) continue;
        const staged_slot *staged = &slots[shapes[i]];
        /* The same shape word may stand for another outline now. */
        if (staged->is_new)
            store_note_change(slice->world, make_ref(slice->table, slice->first + i));
        shapes[i] = shapes[i] << SHAPE_SLOT_SHIFT | staged->core->traits;
        tags[i] |= TAG_SHAPED;
        rows->shaped++;
    }
    store_slice(slice, COLUMN_TAG, tags);
    store_slice(slice, COLUMN_SHAPE, shapes);
}

static void commit_rotations_2d(const restored_slice *slice) {
    uint32_t words[SLICE];
    float angles[SLICE + BLOCK] = {0}, cosines[SLICE + BLOCK], sines[SLICE + BLOCK];
    load_slice(slice, COLUMN_ANGLE, words);
    memcpy(angles, words, slice->count * sizeof *words);
    slice->world->scratch.frame.kernels->cosines_and_sines(angles, slice->count, cosines, sines);
    store_slice(slice, COLUMN_ROTATION, cosines);
    store_slice(slice, COLUMN_ROTATION + 1, sines);
}

static void commit_slice(const restored_slice *slice) {
    const scene *bodies = &slice->world->state.bodies;
    const bool has_angles = slice->saved->column[COLUMN_ANGLE].bytes != NULL;
    commit_tags_and_shapes(slice);
    if (has_angles) commit_rotations_2d(slice);
    for (column_mask columns = bodies->columns; columns; columns &= columns - 1) {
        const uint32_t column = lowest_bit64(columns);
        const column_kind kind = column_properties(column)->kind;
        if (kind == KIND_LAYER || kind == KIND_SHAPE || (kind == KIND_ROTATION && has_angles))
            continue;
        uint32_t words[SLICE];
        load_slice(slice, column, words);
        store_slice(slice, column, words);
        for (size_t i = 0; column == COLUMN_FLAGS && i < slice->count; i++)
            slice->world->state.bodies.flags_seen |= words[i];
    }
}

static void commit_indices(swath_world *world, const snapshot *saved) {
    scene *bodies = &world->state.bodies;
    index_pool *pool = &world->state.indices;
    body_place *places = bodies->places.data;
    const size_t limit = saved->generations.count;
    memcpy(places, world->scratch.restoring.places.data, limit * sizeof *places);
    /* An index that is handed out anew starts from generation zero. */
    for (size_t index = limit; index < bodies->index_limit; index++)
        places[index] = (body_place){0, NO_REF};
    bodies->index_limit = limit;
    pool->free_count = saved->free.count;
    pool->waiting_count = saved->waiting.count;
    pool->waited_once = saved->waited_once;
    span_copy(saved->free, pool->free.data);
    span_copy(saved->waiting, pool->waiting.data);
    for (size_t i = 0; i < pool->free_count; i++) places[pool->free.data[i]].ref = NO_REF;
    for (size_t i = 0; i < pool->waiting_count; i++) places[pool->waiting.data[i]].ref = NO_REF;
}

void commit_bodies(swath_world *world, const snapshot *saved) {
    for (uint32_t t = 0; t < TABLE_COUNT; t++) {
        body_table *rows = &world->state.bodies.table[t];
        commit_ids(world, t, saved->table[t].indices);
        rows->shaped = 0;
        memset(rows->on_layer, 0, sizeof rows->on_layer);
        for (size_t first = 0; first < rows->count; first += SLICE)
            commit_slice(&(restored_slice){world, &saved->table[t], t, first,
                                           size_min(SLICE, rows->count - first)});
    }
    commit_indices(world, saved);
}
