#include "pair_table.h"

#include "../core/numbers.h"

enum { LINKS_AT_ONCE = 256 };

void pair_table_swap(heap *memory, pair_table *a, pair_table *b) {
    const size_t count = a->count;
    const bool has_extras = a->has_extras;
    ARRAY_SWAP(memory, &a->entries, &b->entries);
    ARRAY_SWAP(memory, &a->extras, &b->extras);
    a->count = b->count, a->has_extras = b->has_extras;
    b->count = count, b->has_extras = has_extras;
}

/* So sparse that most searches end at their first entry. */
static size_t heads_for(size_t entries) {
    return entries + entries / 2 + 1;
}

swath_status pair_lookup_reserve(pair_lookup *lookup, heap *memory, size_t room) {
    lookup->built = false;
    TRY(ARRAY_RESERVE(memory, &lookup->heads, heads_for(room)));
    return ARRAY_RESERVE(memory, &lookup->next, room);
}

void pair_lookup_link(pair_lookup *lookup, const pair_table *table, size_t more) {
    lookup->head_count = heads_for(table->count + more);
    memset(lookup->heads.data, 0, lookup->head_count * sizeof *lookup->heads.data);
    const pair_entry *entries = table->entries.data;
    uint32_t *next = lookup->next.data;
    size_t open_count = 0;
    /* In two loops, so that no store waits for a hash: see kernels/vector/compress.h. */
    for (size_t first = 0; first < table->count; first += LINKS_AT_ONCE) {
        const size_t count = size_min(LINKS_AT_ONCE, table->count - first);
        uint32_t *heads[LINKS_AT_ONCE];
        for (size_t i = 0; i < count; i++) {
            heads[i] = pair_head(lookup, entries[first + i].a, entries[first + i].b);
            PREFETCH(heads[i]);
            open_count += (entries[first + i].flags & PAIR_OPEN) != 0;
        }
        for (size_t i = 0; i < count; i++) {
            next[first + i] = *heads[i];
            *heads[i] = (uint32_t)(first + i + 1);
        }
    }
    lookup->open_count = open_count;
    lookup->built = true;
}

/* Each round looks at one more link of the chains that have not ended. So no branch is
 * mispredicted, and many cache misses overlap. */
void pair_find_many(const pair_table *table, const pair_lookup *lookup, const uint32_t *a,
                    const uint32_t *b, size_t count, uint32_t *found) {
    ASSERT(count <= PAIRS_AT_ONCE && (table->count == 0 || lookup->built));
    memset(found, 0, count * sizeof *found);
    if (table->count == 0) return;
    const pair_entry *entries = table->entries.data;
    const uint32_t *next = lookup->next.data;
    uint32_t links[PAIRS_AT_ONCE], sought[PAIRS_AT_ONCE];
    size_t left = 0;
    for (size_t i = 0; i < count; i++) links[i] = *pair_head(lookup, a[i], b[i]);
    for (size_t i = 0; i < count; i++) {
        const uint32_t link = links[i];
        PREFETCH(entries + link);
        PREFETCH(next + link);
        links[left] = link, sought[left] = (uint32_t)i;
        left += link != 0;
    }
    while (left) {
        const size_t round = left;
        left = 0;
        for (size_t k = 0; k < round; k++) {
            const uint32_t i = sought[k], link = next[links[k] - 1];
            const pair_entry *entry = &entries[links[k] - 1];
            const uint32_t misses = ((entry->a ^ a[i]) | (entry->b ^ b[i])) != 0;
            found[i] = links[k] & (misses - 1);
            links[left] = link, sought[left] = i;
            left += misses & (link != 0);
        }
    }
}

pair_entry *pair_add(pair_table *table, pair_lookup *lookup, uint32_t a, uint32_t b) {
    uint32_t *head = pair_head(lookup, a, b);
    ASSERT(table->count < ARRAY_ROOM(&table->entries) && table->count < ARRAY_ROOM(&lookup->next));
    lookup->next.data[table->count] = *head;
    if (table->has_extras) table->extras.data[table->count] = (pair_extras){{0}};
    pair_entry *entry = &table->entries.data[table->count++];
    *head = (uint32_t)table->count;
    *entry = (pair_entry){.a = a, .b = b};
    return entry;
}
