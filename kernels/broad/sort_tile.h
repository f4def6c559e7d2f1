/* The radix sort's lower digit: one counting pass puts a tile's entries in key order. */
#ifndef KERNELS_BROAD_SORT_TILE_H
#define KERNELS_BROAD_SORT_TILE_H

#include "../vector/compress.h"
#include "tile_data.h"

INLINE void load_keys(const uint32_t *record, uint32_t words, size_t count, uint32_t shift,
                      uint32_t *keys) {
    UNROLL
    for (size_t i = 0; i < count; i++, record += words) keys[i] = *record;
    for (size_t i = 0; i < count; i += LANES)
        vi_store(keys + i,
                 vi_shift_right(vi_and(vi_load(keys + i), vi_splat(TILE_LAST)), (int)shift));
}

INLINE void order_by_key(const sort_job *job, const sorted_columns *out) {
    const tile piece = *job->piece;
    const uint32_t words = record_words(job->layout), key_count = tile_keys(&piece),
                   key_bits = TILE_BITS - piece.key_shift;
    uint32_t *start = out->key_start, *sorted = out->record, *ranks = job->ranks;
    load_keys(job->records + piece.first, words, piece.count, piece.key_shift, ranks);
    /* A key's counter holds the key below its count, so one pass gives each entry both its key and
     * its rank among those with that key. */
    for (uint32_t key = 0; key < key_count; key += LANES)
        vi_store(start + 1 + key, vi_add(vi_lane_numbers(), vi_splat((int32_t)key)));
    keys_to_places(ranks, piece.count, start + 1, key_count);
    uint32_t total = start[0] = 0, at = piece.first;
    UNROLL
    for (size_t key = 1; key <= key_count; key++) start[key] = total += start[key] >> key_bits;

    size_t i = 0;
    for (; i + 4 <= piece.count; i += 4) {
        uint32_t places[4];
        UNROLL
        for (size_t k = 0; k < 4; k++)
            places[k] = start[ranks[i + k] & (key_count - 1)] + (ranks[i + k] >> key_bits);
        UNROLL
        for (size_t k = 0; k < 4; k++, at += words) sorted[places[k]] = at;
    }
    for (; i < piece.count; i++, at += words)
        sorted[start[ranks[i] & (key_count - 1)] + (ranks[i] >> key_bits)] = at;
    vi_fill_block(sorted + piece.count, piece.first);
}

/* Only tiles that are kept need their strips, and the greatest entry width, which it returns. */
INLINE uint32_t unpack_headers(size_t count, const uint32_t *records, sorted_columns out, bool kept,
                               uint32_t axes) {
    vint widest = vi_splat(0);
    for (size_t i = 0; i < count; i += LANES) {
        vfloat header[4];
        vf_gather4(records, out.record + i, header);
        UNROLL
        for (uint32_t k = 0; k < axes; k++) {
            const vint word = vf_bits(header[k]), last = vi_splat(k ? STRIP_LAST : TILE_LAST);
            vint low = vi_and(word, last),
                 high = vi_and(vi_shift_right(word, k ? STRIP_BITS : 16), last);
            vi_store_shorts(out.low[k] + i, low);
            vi_store_shorts(out.high[k] + i, high);
            if (!kept) continue;
            if (k)
                vi_store_shorts(out.strip[k] + i,
                                vi_and(vi_shift_right(word, 16), vi_splat(INT16_MAX)));
            else
                widest = vi_max(widest, vi_sub(high, low));
        }
    }
    return (uint32_t)-vf_least(vf_negate(vi_to_float(widest)));
}

static void sort_tile(const sort_job *job, const sorted_columns *out) {
    tile *piece = job->piece;
    order_by_key(job, out);
    piece->widest = job->layout->axes == 2
                        ? unpack_headers(piece->count, job->records, *out, job->kept, 2)
                        : unpack_headers(piece->count, job->records, *out, job->kept, 3);
    /* A block of entries that are inside out, and so meet nothing, ends the tile. */
    for (uint32_t k = 0; k < job->layout->axes; k++) {
        memset(out->high[k] + piece->count, 0, BLOCK * sizeof(int16_t));
        for (uint32_t i = 0; i < BLOCK; i++) out->low[k][piece->count + i] = TILE_LAST;
    }
}

#endif
