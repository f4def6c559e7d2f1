#include "hits.h"

enum { FEW_HITS = 32, HIT_DIGITS = 256 };

_Static_assert((int)QUERY_BATCH <= HIT_DIGITS, "a query's number is the top digit of a key");

/* One pass of a radix sort. `ends` gets where each digit's hits end. */
static void scatter_hits(const hit *from, hit *to, size_t count, uint32_t shift, size_t digits,
                         size_t ends[HIT_DIGITS]) {
    memset(ends, 0, digits * sizeof *ends);
    for (size_t i = 0; i < count; i++) ends[from[i].key >> shift & (HIT_DIGITS - 1)]++;
    for (size_t digit = 0, start = 0; digit < digits; digit++) {
        size_t length = ends[digit];
        ends[digit] = start;
        start += length;
    }
    for (size_t i = 0; i < count; i++)
        to[ends[from[i].key >> shift & (HIT_DIGITS - 1)]++] = from[i];
}

/* Counting the keys below each one leaves no branch to mispredict. */
static void rank_hits(const hit *from, hit *to, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t rank = 0;
        for (size_t other = 0; other < count; other++) rank += from[other].key < from[i].key;
        to[rank] = from[i];
    }
}

static void sort_many_hits(hit *from, hit *to, size_t count) {
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++) varying |= from[i].key ^ from[0].key;
    hit *both[2] = {from, to};
    size_t ends[HIT_DIGITS], at = 0;
    for (uint32_t shift = 0; shift < HIT_QUERY_SHIFT; shift += 8) {
        if (!(varying >> shift & (HIT_DIGITS - 1))) continue;
        scatter_hits(both[at], both[at ^ 1], count, shift, HIT_DIGITS, ends);
        at ^= 1;
    }
    if (at == 0) memcpy(to, from, count * sizeof *to);
}

size_t hits_sort(hit *hits, hit *spare, size_t count, size_t queries, uint32_t most) {
    size_t ends[HIT_DIGITS], kept = 0;
    scatter_hits(hits, spare, count, HIT_QUERY_SHIFT, queries, ends);
    for (size_t query = 0, first = 0; query < queries; first = ends[query++]) {
        const size_t length = ends[query] - first;
        if (length <= FEW_HITS)
            rank_hits(spare + first, hits + kept, length);
        else
            sort_many_hits(spare + first, hits + kept, length);
        kept += size_min(length, most);
    }
    return kept;
}

static void sift_hit_down(hit *hits, size_t count, size_t at, hit sinking) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && hits[child + 1].key > hits[child].key;
        if (hits[child].key < sinking.key) break;
        hits[at] = hits[child];
    }
    hits[at] = sinking;
}

void hits_make_heap(hit *hits, size_t count) {
    for (size_t at = count / 2; at--;) sift_hit_down(hits, count, at, hits[at]);
}

void hits_replace_greatest(hit *hits, size_t count, hit lower) {
    ASSERT(lower.key < hits[0].key);
    sift_hit_down(hits, count, 0, lower);
}
