#include "radix.h"

#include "numbers.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW_KEYS = 48 };

typedef struct radix_pass {
    const keyed *from;
    keyed *to;
    size_t count, chunk_length;
    size_t (*places)[DIGITS]; /* For each chunk: counts at first, then where each digit goes. */
    uint32_t shift;
} radix_pass;

void insertion_sort(keyed *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        keyed moving = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].key > moving.key; at--) entries[at] = entries[at - 1];
        entries[at] = moving;
    }
}

static void count_digits(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const radix_pass pass = *(const radix_pass *)context;
    size_t *counts = memset(pass.places[chunk], 0, sizeof *pass.places);
    size_t first = chunk * pass.chunk_length, end = size_min(first + pass.chunk_length, pass.count);
    for (size_t i = first; i < end; i++) counts[pass.from[i].key >> pass.shift & (DIGITS - 1)]++;
}

static void counts_to_places(size_t (*places)[DIGITS], size_t chunks) {
    size_t total = 0;
    for (size_t digit = 0; digit < DIGITS; digit++) {
        for (size_t chunk = 0; chunk < chunks; chunk++) {
            size_t count = places[chunk][digit];
            places[chunk][digit] = total;
            total += count;
        }
    }
}

static void scatter_digits(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const radix_pass pass = *(const radix_pass *)context;
    size_t *places = pass.places[chunk];
    size_t first = chunk * pass.chunk_length, end = size_min(first + pass.chunk_length, pass.count);
    for (size_t i = first; i < end; i++)
        pass.to[places[pass.from[i].key >> pass.shift & (DIGITS - 1)]++] = pass.from[i];
}

/* The bits in which keys differ; none if they are in order already. */
static uint64_t unsorted_bits(const keyed *entries, size_t count) {
    uint64_t differing = 0;
    bool in_order = true;
    for (size_t i = 1; i < count; i++) {
        differing |= entries[i].key ^ entries[0].key;
        in_order &= entries[i - 1].key <= entries[i].key;
    }
    return in_order ? 0 : differing;
}

swath_status radix_sort(heap *memory, const thread_pool *team, keyed *entries, size_t count,
                        keyed_array *scratch) {
    uint32_t chunks = threads_for_work(team, count / 4);
    radix_pass pass = {.count = count, .chunk_length = divide_up(count, chunks)};
    /* Reserved even if not needed, so that a settled scene does not allocate when it first is. */
    size_t table_entries = chunks * sizeof *pass.places / sizeof *entries;
    TRY(ARRAY_RESERVE(memory, scratch, table_entries + count));
    if (count <= FEW_KEYS) {
        insertion_sort(entries, count);
        return SWATH_OK;
    }

    pass.places = scratch->raw.data;
    keyed *sorted = entries, *spare = scratch->data + table_entries;
    uint64_t differing = unsorted_bits(entries, count);
    while (pass.shift < 64) {
        if (!(differing >> pass.shift & 1)) {
            pass.shift++;
            continue;
        }
        pass.from = sorted;
        pass.to = spare;
        threads_run(team, chunks, chunks, count_digits, &pass);
        counts_to_places(pass.places, chunks);
        threads_run(team, chunks, chunks, scatter_digits, &pass);
        spare = sorted;
        sorted = pass.to;
        pass.shift += DIGIT_BITS;
    }
    if (sorted != entries) memcpy(entries, sorted, count * sizeof *entries);
    return SWATH_OK;
}
