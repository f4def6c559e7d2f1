#include "pair_set.h"

#include <stdlib.h>

static int by_key(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

pair_set pair_set_of(size_t count, const uint32_t *a, const uint32_t *b) {
    const pair_set set = {count, zeroed(count, sizeof *set.keys)};
    for (size_t i = 0; i < count; i++) set.keys[i] = (uint64_t)a[i] << 32 | b[i];
    qsort(set.keys, count, sizeof *set.keys, by_key);
    for (size_t i = 1; i < count; i++)
        if (set.keys[i] == set.keys[i - 1])
            fail_msg("(%u, %u) is listed twice", (unsigned)(set.keys[i] >> 32),
                     (unsigned)set.keys[i]);
    return set;
}

bool pair_set_has(const pair_set *set, size_t a, size_t b) {
    const uint64_t key = (uint64_t)a << 32 | b;
    return bsearch(&key, set->keys, set->count, sizeof key, by_key) != NULL;
}
