/* Passes over plain columns. */
#ifndef KERNELS_COLUMNS_H
#define KERNELS_COLUMNS_H

#include "body_data.h"
#include "vector/compress.h"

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

/* Past this, single precision cannot take whole quarter turns off an angle. */
#define WIDE_ANGLE 4096.0f

static vfloat drop_whole_turns(const float *angles) {
    const double turn = 6.283185307179586;
    float reduced[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        double angle = angles[lane];
        bool wide = angle > WIDE_ANGLE || angle < -WIDE_ANGLE;
        reduced[lane] = (float)(wide ? angle - turn * (double)(int64_t)(angle / turn) : angle);
    }
    return vf_load(reduced);
}

INLINE vfloat quadratic(vfloat x, float squared, float linear, float constant) {
    return vf_add(vf_mul(vf_add(vf_mul(vf_splat(squared), x), vf_splat(linear)), x),
                  vf_splat(constant));
}

/* Our own, since C libraries disagree in the last bit. The reduction is Cody and Waite's, and the
 * coefficients are those of the Cephes library. The padding of `angles` must be finite. */
static void cosines_and_sines(const float *angles, size_t count, float *cosines, float *sines) {
    for (size_t i = 0; i < count; i += LANES) {
        vfloat angle = vf_load(angles + i);
        if (vm_bits(vf_less(vf_splat(WIDE_ANGLE), vf_abs(angle))))
            angle = drop_whole_turns(angles + i);
        /* Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the low bits. */
        vfloat shifted = vf_add(vf_mul(angle, vf_splat(0.63661977f)), vf_splat(0x1.8p23f));
        vfloat quarters = vf_sub(shifted, vf_splat(0x1.8p23f));
        vfloat x = vf_sub(angle, vf_mul(quarters, vf_splat(1.5703125f)));
        x = vf_sub(x, vf_mul(quarters, vf_splat(4.837512969970703125e-4f)));
        x = vf_sub(x, vf_mul(quarters, vf_splat(7.54978995489188216e-8f)));

        vfloat square = vf_mul(x, x);
        vfloat odd = quadratic(square, -1.9515295891e-4f, 8.3321608736e-3f, -1.6666654611e-1f);
        vfloat even =
            quadratic(square, 2.443315711809948e-5f, -1.388731625493765e-3f, 4.166664568298827e-2f);
        vfloat sine = vf_add(vf_mul(vf_mul(odd, square), x), x);
        vfloat cosine =
            vf_add(vf_mul(vf_sub(vf_mul(even, square), vf_splat(0.5f)), square), vf_splat(1));

        vint quadrant = vf_bits(shifted);
        vmask quarter = vi_has(quadrant, 1), half = vi_has(quadrant, 2);
        vfloat turned_cosine = vf_select(quarter, vf_negate(sine), cosine);
        vfloat turned_sine = vf_select(quarter, cosine, sine);
        vf_store(cosines + i, vf_select(half, vf_negate(turned_cosine), turned_cosine));
        vf_store(sines + i, vf_select(half, vf_negate(turned_sine), turned_sine));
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
