#include "bounds.h"

/* The table's column for a word of a record, up to the last of its rotation. */
static uint32_t column_of_word(uint32_t axes, uint32_t word) {
    if (word < axes) return COLUMN_POSITION + word;
    if (word == record_radius(axes)) return COLUMN_RADIUS;
    if (word == record_tag(axes)) return COLUMN_TAG;
    return word == record_shape(axes) ? COLUMN_SHAPE
                                      : COLUMN_ROTATION + word - record_rotation(axes);
}

/* Returns how many of the bodies were in the table. */
static size_t gather_rows(const scene *bodies, uint32_t table, const uint32_t *indices,
                          size_t index_count, uint32_t words, uint32_t *columns, size_t pitch) {
    size_t count = 0;
    for (size_t i = 0; i < index_count; i++) {
        /* A restore can take an index back. */
        uint32_t ref = indices[i] < bodies->index_limit ? scene_ref(bodies, indices[i]) : NO_REF;
        if (ref == NO_REF || ref_table(ref) != table) continue;
        for (uint32_t word = 0; word < words; word++)
            columns[word * pitch + count] =
                scene_word(bodies, ref, column_of_word(bodies->axes, word));
        count++;
    }
    for (uint32_t word = 0; word < words; word++)
        memset(columns + word * pitch + count, 0, BLOCK * sizeof *columns);
    return count;
}

static const float *gather_scales(const scene *bodies, const item_columns *items, float *scales) {
    const uint32_t *tags = items->column[items->layout.tag];
    for (size_t i = 0; i < items->count; i++)
        scales[i] = scene_float(bodies, scene_ref(bodies, tag_index(tags[i])), COLUMN_SCALE);
    memset(scales + items->count, 0, BLOCK * sizeof *scales);
    return scales;
}

typedef struct bounding {
    const shape_kernels *kernels;
    const shape_line *lines;
    const item_columns *items;
    const float *scales;
    float *boxes;
    size_t pitch;
} bounding;

static void bound_range(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const bounding *work = context;
    const uint32_t axes = work->items->layout.axes, *const *column = work->items->column;
    bounds_job job = {
        .count = end - first, .lines = work->lines, .shape = column[record_shape(axes)] + first};
    job.scale = work->scales ? work->scales + first : NULL;
    for (uint32_t axis = 0; axis < axes; axis++) {
        job.position[axis] = (const float *)column[axis] + first;
        job.low[axis] = work->boxes + axis * work->pitch + first;
        job.high[axis] = work->boxes + (axes + axis) * work->pitch + first;
    }
    for (uint32_t k = 0; k < rotation_words(axes); k++)
        job.rotation[k] = (const float *)column[record_rotation(axes) + k] + first;
    work->kernels->bounds(&job);
}

swath_status bound_bodies(frame_context *frame, const scene *bodies, uint32_t table,
                          const uint32_t *indices, size_t index_count, item_columns *items) {
    const body_table *rows = &bodies->table[table];
    *items = (item_columns){.count = indices ? index_count : rows->count,
                            .layout = body_layout(bodies->axes, rows->shaped != 0),
                            .layers = table_layers(rows)};
    if (items->count == 0) return SWATH_OK;

    const uint32_t stored = rows->shaped ? items->layout.low : items->layout.words;
    const uint32_t borrowed = indices ? 0 : stored;
    const size_t pitch = column_pitch(items->count);
    const size_t own_words = (items->layout.words - borrowed) * pitch;
    TRY(ARRAY_RESERVE(frame->memory, &frame->columns, own_words + (indices ? pitch : 0)));
    uint32_t *scratch = frame->columns.data;
    for (uint32_t word = 0; word < items->layout.words; word++)
        items->column[word] = word < borrowed
                                  ? table_words(rows, column_of_word(bodies->axes, word))
                                  : scratch + (word - borrowed) * pitch;
    if (indices)
        items->count = gather_rows(bodies, table, indices, index_count, stored, scratch, pitch);

    if (rows->shaped) {
        const float *scales = table_floats(rows, COLUMN_SCALE);
        if (scales && indices) scales = gather_scales(bodies, items, (float *)scratch + own_words);
        bounding work = {&frame->kernels->shapes[bodies->axes - 2],
                         bodies->lines.data,
                         items,
                         scales,
                         (float *)scratch + (stored - borrowed) * pitch,
                         pitch};
        threads_split(&frame->team, threads_for_work(&frame->team, items->count), items->count,
                      BLOCK, bound_range, &work);
    }
    return SWATH_OK;
}
