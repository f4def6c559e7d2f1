#include "encounter_queue.h"

static bool comes_before(const encounter *a, const encounter *b) {
    if (a->time != b->time) return a->time < b->time;
    if (a->body[0] != b->body[0]) return a->body[0] < b->body[0];
    return a->body[1] != b->body[1] ? a->body[1] < b->body[1] : a->flags < b->flags;
}

static void sift_in(encounter_queue *queue, encounter added) {
    encounter *entries = queue->entries.data;
    size_t at = queue->count++;
    for (; at && comes_before(&added, &entries[(at - 1) / 2]); at = (at - 1) / 2)
        entries[at] = entries[(at - 1) / 2];
    entries[at] = added;
}

swath_status queue_push(encounter_queue *queue, heap *memory, const encounter *added) {
    TRY(ARRAY_EXTEND(memory, &queue->entries, queue->count + 1));
    sift_in(queue, *added);
    return SWATH_OK;
}

void queue_filter(encounter_queue *queue, encounter_test *keeps, const void *context) {
    const size_t count = queue->count;
    queue->count = 0;
    for (size_t i = 0; i < count; i++)
        if (keeps(context, &queue->entries.data[i])) sift_in(queue, queue->entries.data[i]);
}

encounter queue_pop(encounter_queue *queue) {
    ASSERT(queue->count > 0);
    encounter *entries = queue->entries.data;
    const encounter first = entries[0], last = entries[--queue->count];
    size_t at = 0;
    for (size_t child = 1; child < queue->count; at = child, child = 2 * child + 1) {
        child += child + 1 < queue->count && comes_before(&entries[child + 1], &entries[child]);
        if (!comes_before(&entries[child], &last)) break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return first;
}
