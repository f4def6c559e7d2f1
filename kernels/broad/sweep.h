/* Sweep and prune within one sorted tile. Each block of 16 entries is compared with the 16 that
 * are 1, 2, 3... places on, until no lane can reach. */
#ifndef KERNELS_BROAD_SWEEP_H
#define KERNELS_BROAD_SWEEP_H

#include "../vector/compress.h"
#include "tile_data.h"

typedef struct entry_block {
    vblock low[MAX_AXES], high[MAX_AXES];
    vblock partner_low[MAX_AXES]; /* 1 where the entry began earlier, so its partner must not. */
} entry_block;

INLINE void entry_block_set(entry_block *block, uint32_t k, vblock low, vblock high) {
    block->low[k] = low;
    block->high[k] = high;
    block->partner_low[k] = vb_sub(vb_splat(1), vb_min(low, vb_splat(1)));
}

/* Negative in each lane that is not a pair with the entry in its lane from `at` on. */
INLINE vblock block_misses(const entry_block *block, const sorted_columns *sorted, size_t at,
                           uint32_t axes) {
    vblock misses = vb_splat(0);
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        vblock low = vb_load(sorted->low[k] + at), high = vb_load(sorted->high[k] + at);
        vblock apart = vb_or(vb_sub(block->high[k], low), vb_sub(high, block->low[k]));
        misses = vb_or(misses, vb_or(apart, vb_sub(low, block->partner_low[k])));
    }
    return misses;
}

/* Packs the words of a block whose bit is set, and returns how many they are. */
INLINE size_t compress_block(uint32_t *to, const uint32_t *from, uint32_t bits) {
    size_t count = 0;
    UNROLL
    for (int lane = 0; lane < BLOCK; lane += LANES) {
        uint32_t some = bits >> lane & ALL_LANES;
        vi_compress(to + count, vi_load(from + lane), some);
        count += count_bits(some);
    }
    return count;
}

/* Drains the sink if `*count` has filled it. False means stop. */
INLINE bool drain_if_full(pair_sink *sink, size_t *count) {
    if (*count < BATCH) return true;
    sink->batch->count = *count;
    *count = 0;
    return sink->drain(sink);
}

/* Blocks that have been compared, and whose hits have yet to be moved: see compress.h. */
enum { HIT_QUEUE = 256, HITS_AHEAD = 4 };

typedef struct hit_queue {
    uint32_t hits[HIT_QUEUE + BLOCK], own[HIT_QUEUE + BLOCK], other[HIT_QUEUE + BLOCK];
} hit_queue;

INLINE size_t drop_empty_blocks(hit_queue *queue, size_t queued) {
    row_mark marks[HIT_QUEUE / LANES];
    for (size_t i = 0; i < queued; i += LANES)
        mark_rows(marks, i, vm_bits(vi_less(vi_splat(0), vi_load(queue->hits + i))));
    void *const columns[] = {queue->hits, queue->own, queue->other};
    return compress_rows(marks, queued, 3, (const void *const *)columns, columns);
}

/* `other` is always a place in `record`; `own` is one too, or else a label. */
INLINE bool emit_pairs(hit_queue *queue, size_t queued, const uint32_t *record, bool own_is_label,
                       pair_sink *sink) {
    queued = drop_empty_blocks(queue, queued);
    for (size_t i = queued; i < queued + HITS_AHEAD; i++)
        queue->hits[i] = 0, queue->own[i] = queue->other[i] = 0;
    pair_batch *batch = sink->batch;
    size_t count = batch->count;
    for (size_t i = 0; i < queued; i += HITS_AHEAD) {
        uint32_t hits[HITS_AHEAD];
        UNROLL
        for (size_t k = 0; k < HITS_AHEAD; k++) hits[k] = queue->hits[i + k];
        UNROLL
        for (size_t k = 0; k < HITS_AHEAD; k++) {
            if (own_is_label)
                vi_fill_block(batch->a + count, queue->own[i + k]);
            else
                compress_block(batch->a + count, record + queue->own[i + k], hits[k]);
            count += compress_block(batch->b + count, record + queue->other[i + k], hits[k]);
        }
        if (!drain_if_full(sink, &count)) return false;
    }
    batch->count = count;
    return true;
}

static bool emit_sweep_pairs(hit_queue *queue, size_t queued, const uint32_t *record,
                             pair_sink *sink) {
    return emit_pairs(queue, queued, record, false, sink);
}

INLINE bool sweep_tile_in(const tile *piece, const sorted_columns sorted, pair_sink *sink,
                          uint32_t axes) {
    const size_t entries = piece->count;
    const vblock within_key = vb_splat((int16_t)((1 << piece->key_shift) - 1));
    hit_queue queue;
    size_t queued = 0;
    for (size_t first = 0; first < entries; first += BLOCK) {
        entry_block block;
        UNROLL
        for (uint32_t k = 0; k < axes; k++)
            entry_block_set(&block, k, vb_load(sorted.low[k] + first),
                            vb_load(sorted.high[k] + first));
        /* The order is by key alone, so only a later key proves that nothing further can meet. */
        const vblock reach = vb_or(block.high[0], within_key);
        /* Two steps at a time; the padding allows one too many. */
        for (size_t other = first + 1; other < entries; other += 2) {
            if (vb_all_negative(vb_sub(reach, vb_load(sorted.low[0] + other)))) break;
            UNROLL
            for (size_t step = 0; step < 2; step++, queued++) {
                queue.hits[queued] =
                    vb_signs(block_misses(&block, &sorted, other + step, axes)) ^ UINT16_MAX;
                queue.own[queued] = (uint32_t)first;
                queue.other[queued] = (uint32_t)(other + step);
            }
            if (queued < HIT_QUEUE) continue;
            if (!emit_sweep_pairs(&queue, queued, sorted.record, sink)) return false;
            queued = 0;
        }
    }
    return emit_sweep_pairs(&queue, queued, sorted.record, sink);
}

static bool sweep_tile(const tile *piece, const sorted_columns *sorted, uint32_t axes,
                       pair_sink *sink) {
    return axes == 2 ? sweep_tile_in(piece, *sorted, sink, 2)
                     : sweep_tile_in(piece, *sorted, sink, 3);
}

#endif
