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

static swath_status sort_pairs(order_scratch *scratch, frame_context *frame, const uint32_t *a,
                               const uint32_t *b, size_t count) {
    uint32_t least = UINT32_MAX, most = 0, shift = 0;
    for (size_t i = 0; i < count; i++) {
        least = a[i] + b[i] < least ? a[i] + b[i] : least;
        most = a[i] + b[i] > most ? a[i] + b[i] : most;
    }
    while ((most - least) >> shift > 2 * count) shift++;
    const size_t buckets = ((most - least) >> shift) + 1;
    TRY(ARRAY_RESERVE(frame->memory, &scratch->keys, count));
    TRY(ARRAY_RESERVE(frame->memory, &scratch->buckets, 2 * count + 2));
    uint32_t *next = memset(scratch->buckets.data, 0, buckets * sizeof *next), total = 0,
             fullest = 0;
    for (size_t i = 0; i < count; i++) next[(a[i] + b[i] - least) >> shift]++;
    for (size_t k = 0; k < buckets; k++) {
        const uint32_t some = next[k];
        fullest = some > fullest ? some : fullest;
        next[k] = total;
        total += some;
    }
    keyed *keys = scratch->keys.data;
    for (size_t i = 0; i < count; i++)
        keys[next[(a[i] + b[i] - least) >> shift]++] =
            (keyed){.key = (uint64_t)(a[i] + b[i]) << 32 | a[i], .value = (uint32_t)i};
    for (size_t k = 0, first = 0; fullest > FULL_BUCKET && k < buckets; first = next[k++])
        if (next[k] - first > FULL_BUCKET) TRY(frame_sort(frame, keys + first, next[k] - first));
    insertion_sort(keys, count);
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
        TRY(ARRAY_RESERVE(frame->memory, &scratch->column, count));
        const keyed *keys = scratch->keys.data;
        for (uint32_t c = 0; c < CONTACT_NORMAL + bodies->axes; c++) {
            uint32_t *words = list_words(contacts, c) + first;
            const uint32_t *old = memcpy(scratch->column.data, words, count * sizeof *words);
            for (size_t i = 0; i < count; i++) words[i] = old[keys[i].value];
        }
    }
    return SWATH_OK;
}
