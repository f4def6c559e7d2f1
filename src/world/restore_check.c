/* Checks a snapshot's indices, bodies and pairs against all that the rest of the library takes for
 * granted, in time linear in their number. */
#include "../geometry/rotation.h"
#include "input.h"
#include "restore.h"

static swath_status claim_index(body_place *places, size_t limit, uint32_t index, uint32_t ref) {
    if (index >= limit || places[index].ref != NO_REF)
        return FAIL(SWATH_INVALID_ARGUMENT, "index %u is out of range, or is used twice", index);
    places[index].ref = ref;
    return SWATH_OK;
}

static swath_status claim_unused(body_place *places, size_t limit, word_span indices, int use) {
    for (size_t i = 0; i < indices.count; i++) {
        const uint32_t index = span_word(indices, i);
        TRY(claim_index(places, limit, index, (uint32_t)use));
        if (places[index].generation == UINT32_MAX)
            return FAIL(SWATH_INVALID_ARGUMENT, "index %u has no generation left", index);
    }
    return SWATH_OK;
}

/* Each index is a body's, free or waiting, or else has run out of generations. */
static swath_status stage_places(swath_world *world, const snapshot *saved) {
    const size_t limit = saved->generations.count;
    if (limit > SWATH_MAX_BODIES)
        return FAIL(SWATH_INVALID_ARGUMENT, "it has more than %d indices", SWATH_MAX_BODIES);
    if (saved->waited_once > saved->waiting.count)
        return FAIL(SWATH_INVALID_ARGUMENT, "more indices have waited than are waiting");
    TRY(ARRAY_RESERVE(&world->memory, &world->scratch.restoring.places, limit));
    body_place *places = world->scratch.restoring.places.data;
    for (size_t index = 0; index < limit; index++)
        places[index] = (body_place){span_word(saved->generations, index), NO_REF};
    for (uint32_t table = 0; table < TABLE_COUNT; table++) {
        const word_span indices = saved->table[table].indices;
        for (size_t row = 0; row < indices.count; row++)
            TRY(claim_index(places, limit, span_word(indices, row), make_ref(table, row)));
    }
    TRY(claim_unused(places, limit, saved->free, STAGED_FREE));
    TRY(claim_unused(places, limit, saved->waiting, STAGED_WAITING));
    for (size_t index = 0; index < limit; index++) {
        if (places[index].generation == 0)
            return FAIL(SWATH_INVALID_ARGUMENT, "index %zu has generation zero", index);
        if (places[index].ref == NO_REF && places[index].generation < UINT32_MAX)
            return FAIL(SWATH_INVALID_ARGUMENT, "index %zu is neither used nor free", index);
    }
    return SWATH_OK;
}

static swath_status check_saved_floats(const saved_table *table, uint32_t column,
                                       const char *name) {
    const word_span values = table->column[column];
    const value_range range = column_properties(column)->range;
    uint32_t valid = 1;
    for (size_t row = 0; row < values.count; row++) {
        const float value = word_to_float(span_word(values, row));
        valid &= (uint32_t)(range.low <= value) & (uint32_t)(value <= range.high);
    }
    for (size_t row = 0; !valid && row < values.count; row++)
        TRY(check_value("body", span_word(table->indices, row), name,
                        word_to_float(span_word(values, row)), range));
    return SWATH_OK;
}

static swath_status check_saved_words(const saved_table *table, uint32_t column, const char *name) {
    const word_span values = table->column[column];
    const double most = column_properties(column)->range.high;
    for (size_t row = 0; row < values.count; row++)
        if (span_word(values, row) > most)
            return FAIL(SWATH_INVALID_ARGUMENT, "body %u: %s is out of range (%u)",
                        span_word(table->indices, row), name, span_word(values, row));
    return SWATH_OK;
}

static swath_status count_shape_users(restore_scratch *stage, const saved_table *table,
                                      uint32_t column) {
    for (size_t row = 0; row < table->column[column].count; row++) {
        const uint32_t number = span_word(table->column[column], row);
        if (number == 0) continue;
        if (number >= stage->slot_count || stage->slots.data[number].corners == 0)
            return FAIL(SWATH_INVALID_ARGUMENT, "body %u: shape slot %u holds no shape",
                        span_word(table->indices, row), number);
        stage->slots.data[number].slot.users++;
    }
    return SWATH_OK;
}

static swath_status stage_column(swath_world *world, const saved_table *table, uint32_t column) {
    const column_info *info = column_properties(column);
    const char *name = info->member[world->state.bodies.axes - 2].name;
    if (!name) name = "a value";
    switch (info->kind) {
    case KIND_USER_DATA: return SWATH_OK;
    case KIND_WORD: return info->range.high > 0 ? check_saved_words(table, column, name) : SWATH_OK;
    case KIND_CHOICE:
    case KIND_LAYER: return check_saved_words(table, column, name);
    case KIND_SHAPE: return count_shape_users(&world->scratch.restoring, table, column);
    default: return check_saved_floats(table, column, name);
    }
}

static swath_status check_saved_rotations(const scene *bodies, const saved_table *table) {
    for (size_t row = 0; row < table->indices.count; row++) {
        float rotation[4];
        for (uint32_t k = 0; k < 4; k++)
            rotation[k] = word_to_float(saved_word(bodies, table, COLUMN_ROTATION + k, row));
        if (!is_unit_quaternion(rotation))
            return FAIL(SWATH_INVALID_ARGUMENT, "body %u: the rotation is not of unit length",
                        span_word(table->indices, row));
    }
    return SWATH_OK;
}

swath_status stage_bodies(swath_world *world, const snapshot *saved) {
    const scene *bodies = &world->state.bodies;
    TRY(stage_places(world, saved));
    for (uint32_t t = 0; t < TABLE_COUNT; t++) {
        const saved_table *table = &saved->table[t];
        for (uint32_t column = 0; column < COLUMN_COUNT; column++)
            TRY(stage_column(world, table, column));
        for (size_t row = 0; saved->axes == 3 && row < table->column[COLUMN_FLAGS].count; row++)
            TRY(check_flags_in_3d(span_word(table->indices, row),
                                  span_word(table->column[COLUMN_FLAGS], row)));
        if (saved->columns & COLUMN_BITS(COLUMN_ROTATION, 4))
            TRY(check_saved_rotations(bodies, table));
        /* stage_sleep checks the dynamic bodies among the statics. */
        for (size_t row = 0; row < table->indices.count; row++)
            if (saved_word(bodies, table, COLUMN_MOTION, row) ==
                (t == MOVERS ? SWATH_STATIC : SWATH_KINEMATIC))
                return FAIL(SWATH_INVALID_ARGUMENT, "body %u: its motion does not suit table %u",
                            span_word(table->indices, row), t);
    }
    return SWATH_OK;
}

swath_status check_saved_scales(const swath_world *world, const snapshot *saved) {
    const scene *bodies = &world->state.bodies;
    for (const saved_table *table = saved->table; table < saved->table + TABLE_COUNT; table++)
        for (size_t row = 0; row < table->column[COLUMN_SCALE].count; row++)
            TRY(check_scaled_reach(
                "body", span_word(table->indices, row),
                world->scratch.restoring.slots.data[saved_word(bodies, table, COLUMN_SHAPE, row)]
                    .measures.reach,
                word_to_float(span_word(table->column[COLUMN_SCALE], row))));
    return SWATH_OK;
}

swath_status read_saved_pair(const swath_world *world, const snapshot *saved,
                             const record_span *records, size_t i, pair_entry *pair) {
    const body_place *places = world->scratch.restoring.places.data;
    const size_t limit = saved->generations.count;
    for (size_t k = 0; k < PAIR_WORDS; k++)
        set_member_word(pair, pair_record[k], record_word(records, i, k));
    if (pair->a >= limit || pair->b >= limit || pair->a == pair->b ||
        places[pair->a].ref == (uint32_t)STAGED_FREE ||
        places[pair->b].ref == (uint32_t)STAGED_FREE)
        return FAIL(SWATH_INVALID_ARGUMENT, "pair %zu: indices %u and %u are not two bodies", i,
                    pair->a, pair->b);
    if (pair->flags & ~(uint32_t)(PAIR_LAYERS | PAIR_OPEN | PAIR_MET))
        return FAIL(SWATH_UNSUPPORTED, "pair %zu: it has flags that this version does not know", i);
    const uint32_t layers = pair->flags & PAIR_LAYERS;
    if (layers / SWATH_LAYERS > layers % SWATH_LAYERS || (layers && !(pair->flags & PAIR_OPEN)))
        return FAIL(SWATH_INVALID_ARGUMENT, "pair %zu: its layers are impossible", i);
    if (!(pair->impulse >= 0 && pair->impulse <= FLT_MAX && pair->radii >= 0 &&
          pair->radii <= 2 * SWATH_MAX_VALUE))
        return FAIL(SWATH_INVALID_ARGUMENT, "pair %zu: its impulse or radii are out of range", i);
    return SWATH_OK;
}

/* By a counting sort on a: a snapshot could be made to fill one chain of a hash table. */
static swath_status check_pairs_differ(swath_world *world, const pair_table *pairs, size_t limit) {
    restore_scratch *stage = &world->scratch.restoring;
    TRY(ARRAY_RESERVE(&world->memory, &stage->by_index, limit + 1));
    TRY(ARRAY_RESERVE(&world->memory, &stage->sorted_pairs, pairs->count));
    const pair_entry *entries = pairs->entries.data;
    uint64_t *sorted = stage->sorted_pairs.data;
    uint32_t *starts = stage->by_index.data;
    memset(starts, 0, (limit + 1) * sizeof *starts);
    for (size_t i = 0; i < pairs->count; i++) starts[entries[i].a + 1]++;
    for (size_t index = 1; index < limit; index++) starts[index] += starts[index - 1];
    for (size_t i = 0; i < pairs->count; i++)
        sorted[starts[entries[i].a]++] = (uint64_t)entries[i].a << 32 | entries[i].b;

    uint32_t *last_a = memset(starts, 0xFF, limit * sizeof *starts);
    for (size_t i = 0; i < pairs->count; i++) {
        const uint32_t a = (uint32_t)(sorted[i] >> 32), b = (uint32_t)sorted[i];
        if (last_a[b] == a)
            return FAIL(SWATH_INVALID_ARGUMENT, "the pair of %u and %u comes twice", a, b);
        last_a[b] = a;
    }
    return SWATH_OK;
}

swath_status read_saved_extras(const record_span *records, size_t i, pair_extras *extras) {
    for (size_t k = 0; k < EXTRA_WORDS; k++) {
        extras->word[k] = word_to_float(record_word(records, i, PAIR_WORDS + k));
        if (!(fabsf(extras->word[k]) <= MOST_KEPT))
            return FAIL(SWATH_INVALID_ARGUMENT, "pair %zu: its friction is out of range", i);
    }
    return SWATH_OK;
}

static swath_status stage_extras(heap *memory, const record_span *records, pair_table *pairs) {
    pairs->has_extras = records->width > PAIR_WORDS;
    if (pairs->has_extras) TRY(ARRAY_RESERVE(memory, &pairs->extras, records->count));
    for (size_t i = 0; pairs->has_extras && i < records->count; i++)
        TRY(read_saved_extras(records, i, &pairs->extras.data[i]));
    return SWATH_OK;
}

swath_status stage_pairs(swath_world *world, const snapshot *saved) {
    const record_span records = saved->pairs;
    const size_t limit = saved->generations.count;
    pair_table *pairs = &world->scratch.restoring.pairs;
    if (records.count > UINT32_MAX / 2)
        return FAIL(SWATH_INVALID_ARGUMENT, "it has more pairs than a world can");
    TRY(ARRAY_RESERVE(&world->memory, &pairs->entries, records.count));
    pairs->count = records.count;
    for (size_t i = 0; i < records.count; i++)
        TRY(read_saved_pair(world, saved, &records, i, &pairs->entries.data[i]));
    TRY(stage_extras(&world->memory, &records, pairs));
    return records.count ? check_pairs_differ(world, pairs, limit) : SWATH_OK;
}
