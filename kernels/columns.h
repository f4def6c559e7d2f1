/* Passes over plain columns. */
#ifndef KERNELS_COLUMNS_H
#define KERNELS_COLUMNS_H

#include "body_data.h"
#include "vector/compress.h"
#include "vector/sine.h"

/* The column is the caller's, so this reads nothing past its end. */
static bool all_within(const float *values, size_t count, float low, float high) {
    const vfloat least = vf_splat(low), most = vf_splat(high);
    vmask within = vf_equal(least, least);
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        vfloat value = vf_load(values + i);
        within = vm_and(within, vm_and(vf_at_most(least, value), vf_at_most(value, most)));
    }
    for (; i < count; i++)
        if (!(low <= values[i] && values[i] <= high)) return false;
    return vm_bits(within) == ALL_LANES;
}

/* Whether -limit <= low <= high <= limit throughout. It too reads nothing past the end. */
static bool all_in_order(const float *low, const float *high, size_t count, float limit) {
    uint32_t in_order = ALL_LANES;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        in_order &= vm_bits(vf_at_most(vf_load(low + i), vf_load(high + i)));
    for (; i < count; i++)
        if (low[i] > high[i]) return false;
    return in_order == ALL_LANES && all_within(low, count, -limit, limit) &&
           all_within(high, count, -limit, limit);
}

/* The padding of `angles` must be finite. */
static void cosines_and_sines(const float *angles, size_t count, float *cosines, float *sines) {
    for (size_t i = 0; i < count; i += LANES) {
        vfloat cosine, sine;
        vf_cosine_and_sine(vf_load(angles + i), &cosine, &sine);
        vf_store(cosines + i, cosine);
        vf_store(sines + i, sine);
    }
}

/* Faster than memcpy at a few thousand bytes, where that uses slow string instructions. */
static void copy_words(uint32_t *to, const uint32_t *from, size_t count) {
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK) {
        PREFETCH(to + i + 256);
        UNROLL
        for (size_t lane = 0; lane < BLOCK; lane += LANES)
            vi_store(to + i + lane, vi_load(from + i + lane));
    }
    memcpy(to + i, from + i, (count - i) * sizeof *to);
}

static void count_keys(const uint32_t *keys, size_t count, uint32_t *counters) {
    tally_keys(keys, count, counters);
}

static void order_by_keys(uint32_t *keys, size_t count, uint32_t *cursors, uint32_t first,
                          uint32_t *order) {
    keys_to_places(keys, count, cursors, 1);
    size_t i = 0;
    for (; i + AHEAD <= count; i += AHEAD) {
        uint32_t places[AHEAD];
        UNROLL
        for (size_t k = 0; k < AHEAD; k++) places[k] = keys[i + k];
        UNROLL
        for (size_t k = 0; k < AHEAD; k++) order[places[k]] = first + (uint32_t)(i + k);
    }
    for (; i < count; i++) order[keys[i]] = first + (uint32_t)i;
}

static void tags_to_indices(uint32_t *tags, size_t count) {
    const vint index_bits = vi_splat((1 << TAG_LAYER_SHIFT) - 1);
    for (size_t i = 0; i < count; i += LANES)
        vi_store(tags + i, vi_shift_right(vi_and(vi_load(tags + i), index_bits), TAG_INDEX_SHIFT));
}

#endif
