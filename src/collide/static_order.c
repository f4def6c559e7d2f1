/* The order is by the sum of the two indices, then by a. Sums spread evenly even where one body is
 * in every contact, so one pass into buckets all but sorts them. */
#include "static_order.h"

enum { FULL_BUCKET = 32 };

static size_t first_static(const scene *bodies, const list *contacts, list_group group) {
    const uint32_t *a = list_words(contacts, CONTACT_A), *b = list_words(contacts, CONTACT_B);
    while (group.first < group.end) {
        const size_t middle = (group.first + group.end) / 2;
        if (ref_table(scene_ref(bodies, a[middle])) == MOVERS &&
            ref_table(scene_ref(bodies, b[middle])) == MOVERS)
            group.first = middle + 1;
        else
            group.end = middle;
    }
    return group.first;
}

static uint64_t order_key(const uint32_t *a, const uint32_t *b, uint32_t i) {
    return (uint64_t)(a[i] + b[i]) << 32 | a[i];
}

static swath_status sort_full_bucket(order_scratch *scratch, frame_context *frame,
                                     const uint32_t *a, const uint32_t *b, uint32_t *order,
                                     size_t count) {
    TRY(ARRAY_RESERVE(frame->memory, &scratch->keys, count));
    keyed *keys = scratch->keys.data;
    for (size_t i = 0; i < count; i++)
        keys[i] = (keyed){.key = order_key(a, b, order[i]), .value = order[i]};
    TRY(frame_sort(frame, keys, count));
    for (size_t i = 0; i < count; i++) order[i] = keys[i].value;
    return SWATH_OK;
}

/* An insertion sort, for an order that is nearly right. Most entries move one place or none, and
 * that takes no branch. */
static void finish_order(const uint32_t *a, const uint32_t *b, uint32_t *order, size_t count) {
    uint32_t top = order[0];
    uint64_t top_key = order_key(a, b, top), placed_key = 0;
    for (size_t i = 1; i < count; i++) {
        const uint32_t next = order[i];
        const uint64_t key = order_key(a, b, next), swap = 0 - (uint64_t)(key < top_key),
                       keys = (key ^ top_key) & swap, lower_key = top_key ^ keys;
        const uint32_t entries = (next ^ top) & (uint32_t)swap, lower = top ^ entries;
        top = next ^ entries, top_key = key ^ keys;
        if (lower_key >= placed_key) {
            order[i - 1] = lower, placed_key = lower_key;
            continue;
        }
        size_t at = i - 1;
        for (; at > 0 && order_key(a, b, order[at - 1]) > lower_key; at--)
            order[at] = order[at - 1];
        order[at] = lower;
    }
    order[count - 1] = top;
}

static swath_status sort_pairs(order_scratch *scratch, frame_context *frame, const uint32_t *a,
                               const uint32_t *b, size_t count) {
    TRY(ARRAY_RESERVE(frame->memory, &scratch->column, count));
    TRY(ARRAY_RESERVE(frame->memory, &scratch->order, count));
    TRY(ARRAY_RESERVE(frame->memory, &scratch->buckets, 2 * count + 2));
    uint32_t least = UINT32_MAX, most = 0, shift = 0, *keys = scratch->column.data,
             *order = scratch->order.data;
    for (size_t i = 0; i < count; i++) {
        least = a[i] + b[i] < least ? a[i] + b[i] : least;
        most = a[i] + b[i] > most ? a[i] + b[i] : most;
    }
    while ((most - least) >> shift > 2 * count) shift++;
    for (size_t i = 0; i < count; i++) keys[i] = (a[i] + b[i] - least) >> shift;

    const size_t buckets = ((most - least) >> shift) + 1;
    uint32_t *next = memset(scratch->buckets.data, 0, buckets * sizeof *next), total = 0, any = 0;
    frame->kernels->count_keys(keys, count, next);
    for (size_t k = 0; k < buckets; k++) {
        const uint32_t some = next[k];
        any |= some;
        next[k] = total;
        total += some;
    }
    frame->kernels->order_by_keys(keys, count, next, 0, order);
    for (size_t k = 0, first = 0; any >= FULL_BUCKET && k < buckets; first = next[k++])
        if (next[k] - first >= FULL_BUCKET)
            TRY(sort_full_bucket(scratch, frame, a, b, order + first, next[k] - first));
    finish_order(a, b, order, count);
    return SWATH_OK;
}

swath_status order_static_contacts(order_scratch *scratch, frame_context *frame,
                                   const scene *bodies, list *contacts) {
    for (size_t g = 0; bodies->table[STATICS].count && g < contacts->group_count; g++) {
        const size_t first = first_static(bodies, contacts, contacts->groups.data[g]),
                     count = contacts->groups.data[g].end - first;
        if (count < 2) continue;
        TRY(sort_pairs(scratch, frame, list_words(contacts, CONTACT_A) + first,
                       list_words(contacts, CONTACT_B) + first, count));
        const uint32_t *order = scratch->order.data;
        for (uint32_t c = 0; c < CONTACT_NORMAL + bodies->axes; c++) {
            uint32_t *words = list_words(contacts, c) + first;
            const uint32_t *old = memcpy(scratch->column.data, words, count * sizeof *words);
            for (size_t i = 0; i < count; i++) words[i] = old[order[i]];
        }
    }
    return SWATH_OK;
}
