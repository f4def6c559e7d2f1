/* Checks a snapshot's envelope, and finds its sections. Every count comes from a length that lies
 * within the bytes, so what a snapshot asks for is in proportion to its size. */
#ifndef WORLD_SNAPSHOT_SECTIONS_H
#define WORLD_SNAPSHOT_SECTIONS_H

#include "snapshot_format.h"

/* Words within the caller's bytes. All zeros is a section that the snapshot does not have. */
typedef struct word_span {
    const uint8_t *bytes;
    size_t count;
} word_span;

typedef struct record_span {
    word_span words;
    size_t count, width;
} record_span;

typedef struct saved_table {
    word_span indices, column[COLUMN_COUNT]; /* A column that is there has a word for each row. */
} saved_table;

typedef struct snapshot {
    uint32_t axes;
    record_span settings, rules, pairs, parts, joints, islands, sleeping_pairs;
    word_span shapes, free_slots, generations, free, waiting, joint_ids, sleepers, changed_walls;
    size_t waited_once;
    saved_table table[TABLE_COUNT];
    column_mask columns; /* Those that any table has. */
} snapshot;

static inline uint32_t span_word(word_span span, size_t i) {
    ASSERT(i < span.count);
    return load_le32(span.bytes + i * sizeof(uint32_t));
}

static inline word_span span_part(word_span span, size_t first, size_t count) {
    ASSERT(first + count <= span.count);
    return (word_span){span.bytes + first * sizeof(uint32_t), count};
}

/* Zero for a member that the writer's version did not have. */
static inline uint32_t record_word(const record_span *records, size_t i, size_t k) {
    return k < records->width ? span_word(records->words, i * records->width + k) : 0;
}

static inline uint32_t saved_word(const scene *bodies, const saved_table *table, uint32_t column,
                                  size_t row) {
    return table->column[column].bytes ? span_word(table->column[column], row)
                                       : bodies->defaults[column];
}

INTERNAL swath_status snapshot_open(snapshot *saved, uint32_t axes, const uint8_t *bytes,
                                    size_t size);

#endif
