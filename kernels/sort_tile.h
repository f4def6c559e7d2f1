/* The radix sort's lower digit: one counting pass puts a tile's entries in key order. */
#ifndef KERNELS_SORT_TILE_H
#define KERNELS_SORT_TILE_H

#include "compress.h"
#include "tile_data.h"

enum { KEYS_AT_ONCE = 256 };

INLINE size_t load_keys(const tile *piece, const uint32_t *records, uint32_t words, size_t first,
                        uint32_t *keys) {
    const size_t count = piece->count - first < KEYS_AT_ONCE ? piece->count - first : KEYS_AT_ONCE;
    const uint32_t *record = records + piece->first + first * words, shift = piece->key_shift;
    size_t i = 0;
    for (; i + AHEAD <= count; i += AHEAD) {
        UNROLL
        for (size_t k = 0; k < AHEAD; k++, record += words) keys[i + k] = *record;
    }
    for (; i < count; i++, record += words) keys[i] = *record;
    for (i = 0; i < count; i += LANES)
        vi_store(keys + i,
                 vi_shift_right(vi_and(vi_load(keys + i), vi_splat(TILE_LAST)), (int)shift));
    return count;
}

INLINE void order_by_key(const tile *piece, const uint32_t *records, uint32_t words,
                         const sorted_columns *out) {
    const uint32_t key_count = tile_keys(piece);
    uint32_t *start = out->key_start, *sorted = out->record, keys[KEYS_AT_ONCE] = {0};
    /* Counted two places on, so that the second pass leaves each key's start in its own place. */
    memset(start, 0, (key_count + 2) * sizeof *start);
    for (size_t first = 0; first < piece->count; first += KEYS_AT_ONCE)
        tally_keys(keys, load_keys(piece, records, words, first, keys), start + 2);
    uint32_t total = 0, at = piece->first;
    UNROLL
    for (size_t key = 2; key < key_count + 2; key++) start[key] = total += start[key];

    for (size_t first = 0; first < piece->count; first += KEYS_AT_ONCE) {
        size_t count = load_keys(piece, records, words, first, keys), i = 0;
        keys_to_places(keys, count, start + 1, 1);
        for (; i + AHEAD <= count; i += AHEAD) {
            uint32_t ahead[AHEAD];
            UNROLL
            for (size_t k = 0; k < AHEAD; k++) ahead[k] = keys[i + k];
            UNROLL
            for (size_t k = 0; k < AHEAD; k++, at += words) sorted[ahead[k]] = at;
        }
        for (; i < count; i++, at += words) sorted[keys[i]] = at;
    }
    vi_fill_block(sorted + piece->count, piece->first);
}

/* Returns the width of the widest entry. */
INLINE uint32_t unpack_headers(size_t count, const uint32_t *records, sorted_columns out,
                               uint32_t axes) {
    vint widest = vi_splat(0);
    for (size_t i = 0; i < count; i += LANES) {
        vfloat header[4];
        vf_gather4(records, out.record + i, header);
        UNROLL
        for (uint32_t k = 0; k < axes; k++) {
            const vint word = vf_bits(header[k]), last = vi_splat(k ? ROW_LAST : TILE_LAST);
            vint low = vi_and(word, last),
                 high = vi_and(vi_shift_right(word, k ? ROW_BITS : 16), last);
            vi_store_shorts(out.low[k] + i, low);
            vi_store_shorts(out.high[k] + i, high);
            if (k)
                vi_store_shorts(out.row[k] + i,
                                vi_and(vi_shift_right(word, 16), vi_splat(INT16_MAX)));
            else
                widest = vi_max(widest, vi_sub(high, low));
        }
    }
    return (uint32_t)-vf_least(vf_negate(vi_to_float(widest)));
}

static void sort_tile(tile *piece, const uint32_t *records, const item_layout *layout,
                      const sorted_columns *out) {
    order_by_key(piece, records, record_words(layout), out);
    piece->widest = layout->axes == 2 ? unpack_headers(piece->count, records, *out, 2)
                                      : unpack_headers(piece->count, records, *out, 3);
    /* A block of entries that are inside out, and so meet nothing, ends the tile. */
    for (uint32_t k = 0; k < layout->axes; k++) {
        memset(out->high[k] + piece->count, 0, BLOCK * sizeof(int16_t));
        for (uint32_t i = 0; i < BLOCK; i++) out->low[k][piece->count + i] = TILE_LAST;
    }
}

#endif
