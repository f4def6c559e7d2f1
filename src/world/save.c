/* The entry points that save and hash a world. One walk over the state measures, writes or hashes,
 * so the three cannot disagree. It leaves out what is empty or default, so that equal states give
 * equal bytes whatever memory they hold. */
#include "../core/checksum.h"
#include "rules.h"
#include "snapshot_format.h"

enum { SAVE_SLICE = 256 };

typedef enum save_mode { SAVE_MEASURE, SAVE_WRITE, SAVE_HASH } save_mode;

typedef struct saver {
    save_mode mode;
    uint8_t *bytes;
    size_t size;
    checksum sum;
} saver;

/* `words` holds 32-bit numbers of any type. */
static void save_words(saver *out, const void *words, size_t count) {
    if (out->mode == SAVE_MEASURE) {
        out->size += count * sizeof(uint32_t);
        return;
    }
    for (size_t first = 0; first < count; first += SAVE_SLICE) {
        const size_t size = size_min(SAVE_SLICE, count - first) * sizeof(uint32_t);
        const void *slice = (const uint32_t *)words + first;
        uint32_t swapped[SAVE_SLICE];
        if (is_big_endian()) {
            for (size_t at = 0; at < size; at += sizeof(uint32_t))
                swapped[at / sizeof(uint32_t)] = little_endian(member_word(slice, at));
            slice = swapped;
        }
        if (out->mode == SAVE_WRITE) memcpy(out->bytes + out->size, slice, size);
        checksum_add(&out->sum, slice, size);
        out->size += size;
    }
}

static void save_word(saver *out, uint32_t word) {
    save_words(out, &word, 1);
}

static void save_wide(saver *out, uint64_t wide) {
    save_words(out, (const uint32_t[]){(uint32_t)wide, (uint32_t)(wide >> 32)}, 2);
}

static void start_section(saver *out, uint32_t tag, size_t words) {
    save_word(out, tag);
    save_wide(out, (uint64_t)words * sizeof(uint32_t));
}

/* Gives the words of `count` elements from `first` on. */
typedef void slice_maker(const void *from, size_t first, size_t count, uint32_t *words);

/* For elements of `width` words that the state does not hold as they are saved. */
static void save_made(saver *out, slice_maker *make, const void *from, size_t count, size_t width) {
    const size_t step = SAVE_SLICE / width;
    uint32_t words[SAVE_SLICE];
    for (size_t first = 0; first < count; first += step) {
        const size_t taken = size_min(step, count - first);
        if (out->mode != SAVE_MEASURE) make(from, first, taken, words);
        save_words(out, words, taken * width);
    }
}

static void save_physics(saver *out, const physics *settings) {
    start_section(out, SECTION_PHYSICS, 1 + PHYSICS_WORDS);
    save_word(out, PHYSICS_WORDS);
    for (size_t k = 0; k < PHYSICS_WORDS; k++)
        save_word(out, member_word(settings, physics_record[k]));
}

/* False for the default rule. */
static bool make_rule_record(const rule_table *rules, uint32_t a, uint32_t b,
                             uint32_t words[RULE_WORDS]) {
    const rule_terms plain = default_rule_terms();
    bool differs = false;
    words[0] = a, words[1] = b;
    for (size_t k = 0; k < RULE_WORDS - 2; k++) {
        words[2 + k] = member_word(&rules->pair[a][b].by_owner[k % 2], terms_record[k / 2]);
        differs |= words[2 + k] != member_word(&plain, terms_record[k / 2]);
    }
    return differs;
}

static void save_rules(saver *out, const rule_table *rules) {
    uint32_t words[RULE_WORDS];
    size_t count = 0;
    for (uint32_t a = 0; a < SWATH_LAYERS; a++)
        for (uint32_t b = a; b < SWATH_LAYERS; b++) count += make_rule_record(rules, a, b, words);
    if (count == 0) return;
    start_section(out, SECTION_RULES, 1 + count * RULE_WORDS);
    save_word(out, RULE_WORDS);
    for (uint32_t a = 0; a < SWATH_LAYERS; a++)
        for (uint32_t b = a; b < SWATH_LAYERS; b++)
            if (make_rule_record(rules, a, b, words)) save_words(out, words, RULE_WORDS);
}

static void save_shapes(saver *out, const shape_pool *pool, const scene *bodies) {
    outline *const *outlines = bodies->outlines.data;
    size_t words = 0;
    for (size_t slot = 1; slot < pool->slot_count; slot++)
        words += SLOT_WORDS + (outlines[slot] ? outlines[slot]->count * bodies->axes : 0);
    if (words) start_section(out, SECTION_SHAPES, words);
    for (size_t slot = 1; slot < pool->slot_count; slot++) {
        const outline *core = outlines[slot];
        const uint32_t head[SLOT_WORDS] = {[SLOT_GENERATION] = pool->slots.data[slot].generation,
                                           [SLOT_HAS_HANDLE] = pool->slots.data[slot].has_handle,
                                           [SLOT_CORNERS] = core ? core->count : 0};
        save_words(out, head, SLOT_WORDS);
        if (core) save_words(out, core->vertices, (size_t)core->count * bodies->axes);
    }
}

static void save_free_slots(saver *out, const shape_pool *pool) {
    size_t count = 0;
    for (uint32_t slot = pool->first_free; slot; slot = pool->slots.data[slot].next_free) count++;
    if (count) start_section(out, SECTION_FREE_SLOTS, count);
    for (uint32_t slot = pool->first_free; slot; slot = pool->slots.data[slot].next_free)
        save_word(out, slot);
}

static void make_generations(const void *from, size_t first, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i++) words[i] = ((const body_place *)from)[first + i].generation;
}

static void save_indices(saver *out, const index_pool *pool, const scene *bodies) {
    if (bodies->index_limit) start_section(out, SECTION_GENERATIONS, bodies->index_limit);
    save_made(out, make_generations, bodies->places.data, bodies->index_limit, 1);
    if (pool->free_count) start_section(out, SECTION_FREE, pool->free_count);
    save_words(out, pool->free.data, pool->free_count);
    if (pool->waiting_count == 0) return;
    start_section(out, SECTION_WAITING, 1 + pool->waiting_count);
    save_word(out, (uint32_t)pool->waited_once);
    save_words(out, pool->waiting.data, pool->waiting_count);
}

static void make_indices(const void *from, size_t first, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i++) words[i] = tag_index(((const uint32_t *)from)[first + i]);
}

static void make_layers(const void *from, size_t first, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i++) words[i] = tag_layer(((const uint32_t *)from)[first + i]);
}

static void make_slots(const void *from, size_t first, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i++)
        words[i] = ((const uint32_t *)from)[first + i] >> SHAPE_SLOT_SHIFT;
}

static bool column_has_values(const scene *bodies, const body_table *rows, uint32_t column) {
    if (column_properties(column)->kind == KIND_LAYER) return rows->on_layer[0] != rows->count;
    const uint32_t *words = table_words(rows, column), plain = bodies->defaults[column];
    uint32_t differs = 0;
    for (size_t first = 0; words && !differs && first < rows->count; first += SAVE_SLICE) {
        const size_t end = size_min(first + SAVE_SLICE, rows->count);
        for (size_t row = first; row < end; row++) differs |= words[row] ^ plain;
    }
    return differs != 0;
}

static void save_table(saver *out, const scene *bodies, uint32_t table) {
    const body_table *rows = &bodies->table[table];
    if (rows->count == 0) return;
    start_section(out, SECTION_ROWS, 1 + rows->count);
    save_word(out, table);
    save_made(out, make_indices, table_words(rows, COLUMN_TAG), rows->count, 1);
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        const column_info *info = column_properties(column);
        if (out->mode == SAVE_HASH && info->kind == KIND_USER_DATA) continue;
        if (!column_is_saved(column, bodies->axes) || !column_has_values(bodies, rows, column))
            continue;
        start_section(out, SECTION_COLUMN, 2 + rows->count);
        save_word(out, table);
        save_word(out, info->saved_as);
        if (info->kind == KIND_LAYER || info->kind == KIND_SHAPE)
            save_made(out, info->kind == KIND_LAYER ? make_layers : make_slots,
                      table_words(rows, column), rows->count, 1);
        else
            save_words(out, table_words(rows, column), rows->count);
    }
}

static void make_pair_records(const void *from, size_t first, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < PAIR_WORDS; k++)
            *words++ = member_word((const pair_entry *)from + first + i, pair_record[k]);
}

static void make_long_pair_records(const void *from, size_t first, size_t count, uint32_t *words) {
    const pair_table *pairs = from;
    for (size_t i = first; i < first + count; i++, words += LONG_PAIR_WORDS) {
        make_pair_records(pairs->entries.data, i, 1, words);
        memcpy(words + PAIR_WORDS, &pairs->extras.data[i], sizeof(pair_extras));
    }
}

static bool any_pair_has_extras(const pair_table *pairs) {
    for (size_t i = 0; pairs->has_extras && i < pairs->count * EXTRA_WORDS; i++)
        if (member_word(pairs->extras.data, i * sizeof(float))) return true;
    return false;
}

static void save_pairs(saver *out, const pair_table *pairs) {
    if (pairs->count == 0) return;
    const uint32_t width = any_pair_has_extras(pairs) ? LONG_PAIR_WORDS : PAIR_WORDS;
    start_section(out, SECTION_PAIRS, 1 + pairs->count * width);
    save_word(out, width);
    if (width == PAIR_WORDS)
        save_made(out, make_pair_records, pairs->entries.data, pairs->count, width);
    else
        save_made(out, make_long_pair_records, pairs, pairs->count, width);
}

static void save_parts(saver *out, const part_table *parts) {
    size_t count = 0;
    for (size_t k = 0; k < parts->count; k++) count += parts->nodes.data[k].parent != NO_BODY;
    if (count == 0) return;
    start_section(out, SECTION_PARTS, 1 + count * PART_WORDS);
    save_word(out, PART_WORDS);
    for (uint32_t index = 0; count; index++) {
        const part_node *root = part_find(parts, index);
        if (!root || root->parent != NO_BODY) continue;
        for (const part_node *part = part_after(parts, root, root); part;
             part = part_after(parts, root, part), count--) {
            uint32_t words[PART_WORDS];
            for (size_t k = 0; k < PART_WORDS; k++) words[k] = member_word(part, part_record[k]);
            save_words(out, words, PART_WORDS);
        }
    }
}

static void make_joint_ids(const void *from, size_t first, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i++) {
        const swath_joint id = ((const swath_joint *)from)[first + i];
        *words++ = (uint32_t)id;
        *words++ = (uint32_t)(id >> 32);
    }
}

static void make_joint_records(const void *from, size_t first, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < JOINT_WORDS; k++)
            *words++ = member_word((const joint *)from + first + i, joint_record[k]);
}

static void save_joints(saver *out, const joint_table *joints) {
    if (joints->slot_count) start_section(out, SECTION_JOINT_IDS, 2 * joints->slot_count);
    save_made(out, make_joint_ids, joints->ids.data, joints->slot_count, 2);
    if (joints->count == 0) return;
    start_section(out, SECTION_JOINTS, 1 + joints->count * JOINT_WORDS);
    save_word(out, JOINT_WORDS);
    save_made(out, make_joint_records, joints->rows.data, joints->count, JOINT_WORDS);
}

static void save_island_record(saver *out, const sleep_set *set, const sleeping_island *of) {
    uint32_t words[ISLE_WORDS] = {[ISLE_WOKEN] = of->is_woken, [ISLE_PAIRS] = of->pair_count};
    for (size_t k = 0; k < of->member_count; k++)
        words[ISLE_MEMBERS] += island_member(set, of, k) != NO_BODY;
    save_words(out, words, ISLE_WORDS);
}

static void save_island_members(saver *out, const sleep_set *set, const sleeping_island *of) {
    for (size_t k = 0; k < of->member_count; k++)
        if (island_member(set, of, k) != NO_BODY) save_word(out, island_member(set, of, k));
}

static void make_sleeping_pair_records(const void *from, size_t first, size_t count,
                                       uint32_t *words) {
    for (size_t i = first; i < first + count; i++, words += LONG_PAIR_WORDS) {
        const sleeping_pair *pair = (const sleeping_pair *)from + i;
        make_pair_records(&pair->entry, 0, 1, words);
        memcpy(words + PAIR_WORDS, &pair->extras, sizeof pair->extras);
    }
}

static void save_island_pairs(saver *out, const sleep_set *set, const sleeping_island *of) {
    save_made(out, make_sleeping_pair_records, set->pairs.data + of->first_pair, of->pair_count,
              LONG_PAIR_WORDS);
}

/* A section with something of each island. `width` is zero unless it holds records. */
static void save_by_island(saver *out, const sleep_set *set, uint32_t tag, uint32_t width,
                           void (*save)(saver *, const sleep_set *, const sleeping_island *)) {
    saver measure = {.mode = SAVE_MEASURE};
    for (size_t k = 0; k < set->island_count; k++)
        if (set->islands.data[k].stage != ISLAND_GONE) save(&measure, set, &set->islands.data[k]);
    if (measure.size == 0) return;
    start_section(out, tag, (width != 0) + measure.size / sizeof(uint32_t));
    if (width) save_word(out, width);
    for (size_t k = 0; k < set->island_count; k++)
        if (set->islands.data[k].stage != ISLAND_GONE) save(out, set, &set->islands.data[k]);
}

static void save_sleep(saver *out, const sleep_set *set) {
    save_by_island(out, set, SECTION_ISLANDS, ISLE_WORDS, save_island_record);
    save_by_island(out, set, SECTION_SLEEPERS, 0, save_island_members);
    save_by_island(out, set, SECTION_SLEEPING_PAIRS, LONG_PAIR_WORDS, save_island_pairs);
    if (set->changed_count) start_section(out, SECTION_CHANGED_WALLS, set->changed_count);
    save_words(out, set->changed.data, set->changed_count);
}

static void save_sections(saver *out, const world_state *state) {
    save_physics(out, &state->settings);
    save_rules(out, &state->bodies.rules);
    save_shapes(out, &state->shapes, &state->bodies);
    save_free_slots(out, &state->shapes);
    save_indices(out, &state->indices, &state->bodies);
    for (uint32_t table = 0; table < TABLE_COUNT; table++) save_table(out, &state->bodies, table);
    save_parts(out, &state->bodies.parts);
    save_joints(out, &state->bodies.joints);
    save_pairs(out, &state->pairs);
    save_sleep(out, &state->sleep);
}

swath_status swath_save(const swath_world *world, size_t capacity, void *bytes, size_t *size) {
    REQUIRE(world);
    REQUIRE(size);
    saver out = {.mode = SAVE_MEASURE, .size = sizeof(uint32_t[HEADER_WORDS + TRAILER_WORDS])};
    save_sections(&out, &world->state);
    const size_t length = *size = out.size;
    if (!bytes) return SWATH_OK;
    if (capacity < length)
        return FAIL(SWATH_LIMIT_EXCEEDED, "snapshot: it takes %zu bytes, and the capacity is %zu",
                    length, capacity);

    out = (saver){.mode = SAVE_WRITE, .bytes = bytes, .sum = checksum_start()};
    save_word(&out, SNAPSHOT_MAGIC);
    save_word(&out, SNAPSHOT_MAGIC_2);
    save_word(&out, SNAPSHOT_VERSION);
    save_word(&out, world->state.bodies.axes);
    save_wide(&out, length);
    save_sections(&out, &world->state);
    save_wide(&out, checksum_value(&out.sum));
    ASSERT(out.size == length);
    return SWATH_OK;
}

swath_status swath_get_hash(const swath_world *world, uint64_t *hash) {
    REQUIRE(world);
    REQUIRE(hash);
    saver out = {.mode = SAVE_HASH, .sum = checksum_start()};
    save_word(&out, world->state.bodies.axes);
    save_sections(&out, &world->state);
    *hash = checksum_value(&out.sum);
    return SWATH_OK;
}
