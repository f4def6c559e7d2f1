#include "snapshot_sections.h"

#include "../core/checksum.h"

static uint64_t span_wide(word_span span, size_t i) {
    return (uint64_t)span_word(span, i + 1) << 32 | span_word(span, i);
}

/* The checksum comes before the version, so that damage is never taken for a newer format. */
static swath_status check_envelope(uint32_t axes, const uint8_t *bytes, size_t size) {
    const word_span all = {bytes, size / sizeof(uint32_t)};
    if (all.count < HEADER_WORDS + TRAILER_WORDS)
        return FAIL(SWATH_INVALID_ARGUMENT, "%zu bytes are too few to be one", size);
    if (span_word(all, HEADER_MAGIC) != SNAPSHOT_MAGIC ||
        span_word(all, HEADER_MAGIC + 1) != SNAPSHOT_MAGIC_2)
        return FAIL(SWATH_INVALID_ARGUMENT, "the bytes do not start with SWTHSNAP");
    if (span_wide(all, HEADER_SIZE) != size || size % sizeof(uint32_t))
        return FAIL(SWATH_INVALID_ARGUMENT, "cut or damaged: it has %zu bytes, and says %llu", size,
                    (unsigned long long)span_wide(all, HEADER_SIZE));
    checksum sum = checksum_start();
    checksum_add(&sum, bytes, size - sizeof(uint32_t[TRAILER_WORDS]));
    if (checksum_value(&sum) != span_wide(all, all.count - TRAILER_WORDS))
        return FAIL(SWATH_INVALID_ARGUMENT, "damaged: the checksum is wrong");

    const uint32_t version = span_word(all, HEADER_VERSION);
    if (version == 0) return FAIL(SWATH_INVALID_ARGUMENT, "there is no format version 0");
    if (version > SNAPSHOT_VERSION)
        return FAIL(SWATH_UNSUPPORTED, "its format is version %u, and this library reads up to %d",
                    version, SNAPSHOT_VERSION);
    if (span_word(all, HEADER_DIMENSIONS) != axes)
        return FAIL(SWATH_INVALID_ARGUMENT, "it has %u dimensions, and the world has %u",
                    span_word(all, HEADER_DIMENSIONS), axes);
    return SWATH_OK;
}

/* A section as it is taken apart. */
typedef struct section {
    char name[5];
    word_span rest;
} section;

static swath_status section_word(section *from, uint32_t *word) {
    if (from->rest.count == 0)
        return FAIL(SWATH_INVALID_ARGUMENT, "section %s is too short", from->name);
    *word = span_word(from->rest, 0);
    from->rest = span_part(from->rest, 1, from->rest.count - 1);
    return SWATH_OK;
}

static swath_status section_rest(const section *from, word_span *into) {
    if (into->bytes) return FAIL(SWATH_INVALID_ARGUMENT, "section %s comes twice", from->name);
    *into = from->rest;
    return SWATH_OK;
}

/* `first_width` is that of format version 1, and `our_width` that of this library. */
static swath_status section_records(section *from, size_t first_width, size_t our_width,
                                    record_span *into) {
    uint32_t width;
    TRY(section_word(from, &width));
    if (width < first_width || from->rest.count % width)
        return FAIL(SWATH_INVALID_ARGUMENT, "section %s cannot hold records of %u words",
                    from->name, width);
    if (width > our_width)
        return FAIL(SWATH_UNSUPPORTED, "section %s has members that this version does not know",
                    from->name);
    into->width = width;
    into->count = from->rest.count / width;
    return section_rest(from, &into->words);
}

static swath_status section_table(section *from, snapshot *saved, saved_table **table) {
    uint32_t number;
    TRY(section_word(from, &number));
    if (number >= TABLE_COUNT)
        return FAIL(SWATH_UNSUPPORTED, "table %u is not known to this version", number);
    *table = &saved->table[number];
    return SWATH_OK;
}

static swath_status section_column(section *from, snapshot *saved) {
    saved_table *table;
    uint32_t number, column = 0;
    TRY(section_table(from, saved, &table));
    TRY(section_word(from, &number));
    while (column < COLUMN_COUNT &&
           !(column_properties(column)->saved_as == number && column_is_saved(column, saved->axes)))
        column++;
    if (column == COLUMN_COUNT)
        return FAIL(SWATH_UNSUPPORTED, "column %u is not known to this version in %uD", number,
                    saved->axes);
    if (!table->indices.bytes || from->rest.count != table->indices.count)
        return FAIL(SWATH_INVALID_ARGUMENT, "column %u has %zu values for %zu rows", number,
                    from->rest.count, table->indices.count);
    saved->columns |= COLUMN_BITS(column, 1);
    return section_rest(from, &table->column[column]);
}

static swath_status file_section(snapshot *saved, uint32_t tag, section *from) {
    saved_table *table;
    uint32_t waited_once;
    switch (tag) {
    case SECTION_PHYSICS: return section_records(from, 4, PHYSICS_WORDS, &saved->settings);
    case SECTION_RULES: return section_records(from, 8, RULE_WORDS, &saved->rules);
    case SECTION_PAIRS: return section_records(from, 5, LONG_PAIR_WORDS, &saved->pairs);
    case SECTION_PARTS: return section_records(from, 10, PART_WORDS, &saved->parts);
    case SECTION_JOINTS: return section_records(from, 26, JOINT_WORDS, &saved->joints);
    case SECTION_ISLANDS: return section_records(from, 3, ISLE_WORDS, &saved->islands);
    case SECTION_SLEEPING_PAIRS:
        return section_records(from, 8, LONG_PAIR_WORDS, &saved->sleeping_pairs);
    case SECTION_SLEEPERS: return section_rest(from, &saved->sleepers);
    case SECTION_CHANGED_WALLS: return section_rest(from, &saved->changed_walls);
    case SECTION_JOINT_IDS: return section_rest(from, &saved->joint_ids);
    case SECTION_SHAPES: return section_rest(from, &saved->shapes);
    case SECTION_FREE_SLOTS: return section_rest(from, &saved->free_slots);
    case SECTION_GENERATIONS: return section_rest(from, &saved->generations);
    case SECTION_FREE: return section_rest(from, &saved->free);
    case SECTION_WAITING:
        TRY(section_word(from, &waited_once));
        saved->waited_once = waited_once;
        return section_rest(from, &saved->waiting);
    case SECTION_ROWS:
        TRY(section_table(from, saved, &table));
        return section_rest(from, &table->indices);
    case SECTION_COLUMN: return section_column(from, saved);
    default: return FAIL(SWATH_UNSUPPORTED, "section %s is not known to this version", from->name);
    }
}

swath_status snapshot_open(snapshot *saved, uint32_t axes, const uint8_t *bytes, size_t size) {
    TRY(check_envelope(axes, bytes, size));
    *saved = (snapshot){.axes = axes};
    const word_span all = {bytes, size / sizeof(uint32_t) - TRAILER_WORDS};
    for (size_t at = HEADER_WORDS; at < all.count;) {
        if (all.count - at < SECTION_HEADER_WORDS)
            return FAIL(SWATH_INVALID_ARGUMENT, "it ends within a section's header");
        const uint32_t tag = span_word(all, at);
        const uint64_t length = span_wide(all, at + 1);
        at += SECTION_HEADER_WORDS;
        section found = {.name = "????"};
        for (int k = 0; k < 4; k++) {
            const uint32_t letter = tag >> 8 * k & 0xFF;
            if (letter >= ' ' && letter <= '~') found.name[k] = (char)letter;
        }
        if (length % sizeof(uint32_t) || length / sizeof(uint32_t) > all.count - at)
            return FAIL(SWATH_INVALID_ARGUMENT, "section %s cannot be %llu bytes long", found.name,
                        (unsigned long long)length);
        found.rest = span_part(all, at, (size_t)(length / sizeof(uint32_t)));
        at += found.rest.count;
        TRY(file_section(saved, tag, &found));
    }
    return SWATH_OK;
}
