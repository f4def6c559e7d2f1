#include "class_runs.h"

#include "../core/numbers.h"

enum { CLASS_SAMPLES = 32, LEAST_SPLIT_ITEMS = 64 };

static bool has_main_class(const item_columns *items, const uint8_t keys[SWATH_LAYERS]) {
    uint32_t votes[SWATH_LAYERS] = {0};
    for (size_t k = 0; k < CLASS_SAMPLES; k++)
        if (++votes[keys[tag_layer(
                items->column[items->layout.tag][sample_position(k, items->count)])]] >
            CLASS_SAMPLES / 2)
            return true;
    return false;
}

swath_status split_classes(frame_context *frame, const item_columns *items,
                           const uint32_t classes[SWATH_LAYERS], class_runs *runs) {
    const size_t count = items->count, pitch = column_pitch(count), words = items->layout.words;
    *runs = (class_runs){*items, 1, {0, (uint32_t)count}, {items->layers}};
    uint8_t key_of[SWATH_LAYERS];
    for (uint32_t layer = 0; layer < SWATH_LAYERS; layer++)
        key_of[layer] = (uint8_t)lowest_bit(classes[layer]);
    if (count < LEAST_SPLIT_ITEMS || has_main_class(items, key_of)) return SWATH_OK;

    TRY(ARRAY_RESERVE(frame->memory, &frame->by_class, (words + 1) * pitch));
    uint32_t *keys = frame->by_class.data, *order = keys + words * pitch,
             cursors[SWATH_LAYERS] = {0};
    const uint32_t *tags = items->column[items->layout.tag];
    for (size_t i = 0; i < count; i++) keys[i] = key_of[tag_layer(tags[i])];
    frame->kernels->count_keys(keys, count, cursors);
    runs->count = 0;
    for (uint32_t key = 0; key < SWATH_LAYERS; key++) {
        if (cursors[key] == 0) continue;
        runs->layers[runs->count] = classes[key] & items->layers;
        runs->start[runs->count + 1] = runs->start[runs->count] + cursors[key];
        cursors[key] = runs->start[runs->count++];
    }
    frame->kernels->order_by_keys(keys, count, cursors, 0, order);
    for (size_t word = 0; word < words; word++) {
        uint32_t *to = frame->by_class.data + word * pitch;
        const uint32_t *from = items->column[word];
        for (size_t i = 0; i < count; i++) to[i] = from[order[i]];
        memset(to + count, 0, BLOCK * sizeof *to);
        runs->items.column[word] = to;
    }
    return SWATH_OK;
}

item_columns class_run(const class_runs *runs, size_t number) {
    item_columns run = runs->items;
    run.count = runs->start[number + 1] - runs->start[number];
    run.layers = runs->layers[number];
    for (size_t word = 0; runs->start[number] && word < run.layout.words; word++)
        run.column[word] += runs->start[number];
    return run;
}
