/* The radix sort's top digit: items are counted, then scattered as records, by tile. */
#ifndef KERNELS_BROAD_PARTITION_H
#define KERNELS_BROAD_PARTITION_H

#include "../layers.h"
#include "../vector/compress.h"
#include "tile_data.h"

#include <float.h>

enum { STEP_MASK = (1 << 30) - 1 };

typedef struct vbox {
    vfloat low[MAX_AXES], high[MAX_AXES];
} vbox;

/* Leaves the floor of `steps` the same modulo 2^30, and brings it into an integer's range. */
INLINE vfloat wrap_steps(vfloat steps, float second_factor) {
    /* Every float past 2^60 is a multiple of 2^30. */
    steps = vf_clamp(vf_mul(steps, vf_splat(second_factor)), vf_splat(-0x1p60f), vf_splat(0x1p60f));
    vfloat laps = vi_to_float(vf_truncate(vf_mul(steps, vf_splat(0x1p-30f))));
    return vf_sub(steps, vf_mul(laps, vf_splat(0x1p30f)));
}

/* What a run needs of its job, copied so that stores cannot be thought to change it. */
typedef struct run_source {
    const uint32_t *low[MAX_AXES], *high[MAX_AXES], *pad, *tag;
    bool mixed_layers, cropped;
    float near_steps, pad_factor;
    tiling plan;
} run_source;

INLINE run_source run_source_of(const partition_job *job, uint32_t axes) {
    const item_columns *items = job->items;
    const item_layout *layout = &items->layout;
    run_source source = {.pad = layout->pad == NO_WORD ? NULL : items->column[layout->pad],
                         .tag = items->column[layout->tag],
                         .pad_factor = 1 + layout->growth,
                         .mixed_layers = (items->layers & ~job->plan->layers) != 0,
                         .cropped = job->plan->cropped,
                         .near_steps = near_steps(job->plan),
                         .plan = *job->plan};
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        source.low[k] = items->column[layout->low + source.plan.axis[k]];
        source.high[k] = items->column[layout->high + source.plan.axis[k]];
    }
    return source;
}

/* Loads a vector of boxes, and says which of them belong to the group. */
INLINE vmask load_members(const run_source *source, size_t at, vmask live, bool all_fit,
                          vbox *boxes, uint32_t axes) {
    vfloat pad = source->pad ? vf_mul(vf_load(source->pad + at), vf_splat(source->pad_factor))
                             : vf_zero(),
           most = vf_zero();
    vmask belongs = live;
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        boxes->low[k] = vf_sub(vf_load(source->low[k] + at), pad);
        boxes->high[k] = vf_add(vf_load(source->high[k] + at), pad);
        vfloat length = vf_sub(boxes->high[k], boxes->low[k]);
        belongs = vm_and(belongs, vf_at_most(length, vf_splat(source->plan.longest[k])));
        most = vf_max(most, length);
    }
    if (all_fit) return live;
    belongs = vm_and(belongs, vf_at_most(vf_splat(source->plan.shortest), most));
    if (source->mixed_layers)
        belongs = vm_and(belongs, in_layers(vi_load(source->tag + at), source->plan.layers));
    if (!source->cropped) return belongs;
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        belongs = vm_and(belongs, vf_at_most(vf_splat(source->plan.crop_low[k]), boxes->low[k]));
        belongs = vm_and(belongs, vf_at_most(boxes->low[k], vf_splat(source->plan.crop_high[k])));
    }
    return belongs;
}

/* A home entry must not start at zero, which means "began earlier". */
INLINE vint avoid_zero(vint low, int32_t last) {
    return vi_max(low, vi_or(vi_and(low, vi_splat(~last)), vi_splat(1)));
}

/* Where the strip or tile begins that holds an entry's high bound. */
INLINE vint last_start(vint high, uint32_t k) {
    return vi_and(high, vi_splat(k ? ~STRIP_LAST : ~TILE_LAST));
}

INLINE uint32_t find_crossing(vint low, vint high, uint32_t k) {
    return vm_bits(vi_less(low, last_start(high, k)));
}

INLINE void store_steps(const run_source *source, const vbox *steps, bool wraps, entry_run *run,
                        size_t i, uint32_t axes) {
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        vint low =
            vf_floor(wraps ? wrap_steps(steps->low[k], source->plan.factor[k][1]) : steps->low[k]);
        vint high = vf_floor(wraps ? wrap_steps(steps->high[k], source->plan.factor[k][1])
                                   : steps->high[k]);
        if (wraps) high = vi_add(low, vi_and(vi_sub(high, low), vi_splat(STEP_MASK)));
        if (k) {
            low = vi_add(low, vi_splat((int32_t)source->plan.offset[k]));
            high = vi_add(high, vi_splat((int32_t)source->plan.offset[k]));
            low = avoid_zero(low, STRIP_LAST);
        }
        if (k == 1) mark_rows(run->crossing, i, find_crossing(low, high, k));
        vi_store(run->low[k] + i, low);
        vi_store(run->high[k] + i, high);
    }
}

/* Gives each item of the run its home entry, in steps. Those that do not belong become points. */
INLINE void open_run(const run_source *source, size_t first, size_t count, bool all_fit,
                     entry_run *run, vbox *bounds, uint32_t axes) {
    for (size_t i = 0; i < count; i += LANES) {
        vint item = vi_add(vi_lane_numbers(), vi_splat((int32_t)i));
        vbox boxes;
        vmask belongs = load_members(source, first + i, vi_less(item, vi_splat((int32_t)count)),
                                     all_fit, &boxes, axes);
        vfloat farthest = vf_zero();
        UNROLL
        for (uint32_t k = 0; k < axes; k++) {
            if (bounds) {
                bounds->low[k] =
                    vf_min(bounds->low[k], vf_select(belongs, boxes.low[k], vf_splat(FLT_MAX)));
                bounds->high[k] =
                    vf_max(bounds->high[k], vf_select(belongs, boxes.high[k], vf_splat(-FLT_MAX)));
            }
            vfloat factor = vf_splat(source->plan.factor[k][0]);
            boxes.low[k] = vf_mul(all_fit ? boxes.low[k] : vf_keep(belongs, boxes.low[k]), factor);
            boxes.high[k] =
                vf_mul(all_fit ? boxes.high[k] : vf_keep(belongs, boxes.high[k]), factor);
            farthest = vf_max(farthest, vf_abs(boxes.low[k]));
        }
        if (!all_fit && vm_bits(vf_at_most(vf_splat(source->near_steps), farthest)))
            store_steps(source, &boxes, true, run, i, axes);
        else
            store_steps(source, &boxes, false, run, i, axes);
        vi_store(run->item + i, all_fit ? item : vi_select(belongs, item, vi_splat(-1)));
    }
}

/* Appends a second entry for each that is marked as crossing into the next strip or tile. */
INLINE size_t split_entries(entry_run *run, size_t count, uint32_t cut, uint32_t axes) {
    const void *from[2 * MAX_AXES];
    void *to[2 * MAX_AXES];
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        uint32_t *other = k == cut ? run->item : run->low[k];
        from[k] = run->high[k], to[k] = run->high[k] + count;
        from[axes + k] = other, to[axes + k] = other + count;
    }
    size_t total = count + compress_rows(run->crossing, count, 2 * axes, from, to);
    for (size_t i = count; i < total; i += LANES)
        vi_store(run->low[cut] + i, last_start(vi_load(run->high[cut] + i), cut));
    return total;
}

INLINE void store_tiles(const tiling *plan, entry_run *run, size_t i, vint low, bool all_fit) {
    const vint rest = vi_splat((int32_t)plan->tile_count);
    vint number = vi_and(vi_shift_right(low, TILE_BITS), vi_sub(rest, vi_splat(1)));
    vi_store(run->tile + i,
             all_fit ? number
                     : vi_select(vi_less(vi_load(run->item + i), vi_splat(0)), rest, number));
}

/* Moves each entry along the line to where its strip lies. */
INLINE void lay_strips(const tiling *plan, entry_run *run, size_t count, bool all_fit,
                       uint32_t axes) {
    for (size_t i = 0; i < count; i += LANES) {
        vint low = vi_load(run->low[0] + i), length = vi_sub(vi_load(run->high[0] + i), low);
        UNROLL
        for (uint32_t k = 1; k < axes; k++) {
            vint strip = vi_shift_right(vi_load(run->low[k] + i), STRIP_BITS);
            low = vi_add(low, vi_mul(strip, vi_splat((int32_t)plan->stride[k])));
        }
        low = vi_and(low, vi_splat(STEP_MASK));
        vint high = vi_add(low, length);
        low = avoid_zero(low, TILE_LAST);
        mark_rows(run->crossing, i, find_crossing(low, high, 0));
        store_tiles(plan, run, i, low, all_fit);
        vi_store(run->low[0] + i, low);
        vi_store(run->high[0] + i, high);
    }
}

/* Fills the run with the entries of `count` items, and returns how many those are. */
INLINE size_t find_entries(const run_source *source, size_t first, size_t count, bool all_fit,
                           entry_run *run, vbox *bounds, uint32_t axes) {
    open_run(source, first, count, all_fit, run, bounds, axes);
    count = split_entries(run, count, 1, axes);
    if (axes == 3) {
        for (size_t i = 0; i < count; i += LANES)
            mark_rows(run->crossing, i,
                      find_crossing(vi_load(run->low[2] + i), vi_load(run->high[2] + i), 2));
        count = split_entries(run, count, 2, axes);
    }
    lay_strips(&source->plan, run, count, all_fit, axes);
    const size_t total = split_entries(run, count, 0, axes);
    for (size_t i = count; i < total; i += LANES)
        store_tiles(&source->plan, run, i, vi_load(run->low[0] + i), true);
    return total;
}

INLINE size_t run_length(const partition_job *job, size_t first) {
    return job->end - first < RUN_ITEMS ? job->end - first : RUN_ITEMS;
}

INLINE void count_entries_in(const partition_job *job, uint32_t axes) {
    const run_source source = run_source_of(job, axes);
    entry_run *run = job->run;
    uint32_t *counts = job->cursors;
    vbox bounds;
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        bounds.low[k] = vf_splat(FLT_MAX);
        bounds.high[k] = vf_splat(-FLT_MAX);
    }
    for (size_t first = job->first; first < job->end; first += RUN_ITEMS) {
        size_t entries =
            find_entries(&source, first, run_length(job, first), false, run, &bounds, axes);
        tally_keys(run->tile, entries, counts);
    }
    UNROLL
    for (uint32_t k = 0; k < axes; k++) {
        job->bounds->low[source.plan.axis[k]] = vf_least(bounds.low[k]);
        job->bounds->high[source.plan.axis[k]] = -vf_least(vf_negate(bounds.high[k]));
    }
}

/* Turns the entries' bounds into header words, in place of their low bounds. The sweep axis has
 * low and high in 16 bits each; the others have them in 8 bits each, below the strip. */
INLINE void pack_headers(entry_run *run, size_t count, uint32_t axes) {
    for (size_t i = 0; i < count; i += LANES) {
        UNROLL
        for (uint32_t k = 0; k < axes; k++) {
            const vint last = vi_splat(k ? STRIP_LAST : TILE_LAST);
            vint low = vi_load(run->low[k] + i), inside = vi_and(low, last),
                 start = vi_xor(low, inside);
            vint high = vi_clamp(vi_sub(vi_load(run->high[k] + i), start), vi_splat(1), last);
            vint word = vi_or(inside, vi_shift_left(high, k ? STRIP_BITS : 16));
            vi_store(run->low[k] + i,
                     k ? vi_or(word, vi_shift_left(start, 16 - STRIP_BITS)) : word);
        }
    }
}

/* Writes each item's first record, four words at a time; the last four may overlap the others. */
INLINE void write_home_records(const partition_job *job, size_t first, size_t count, uint32_t words,
                               uint32_t axes) {
    const uint32_t *place = job->run->tile;
    const uint32_t *columns[MAX_AXES + MAX_ITEM_WORDS];
    for (uint32_t word = 0; word < words; word++)
        columns[word] = word < axes ? job->run->low[word] : job->items->column[word - axes] + first;

    uint32_t *records = job->records;
    size_t whole = count / LANES * LANES;
    for (size_t i = 0; i < whole; i += LANES) {
        uint32_t at[LANES];
        UNROLL
        for (size_t lane = 0; lane < LANES; lane++) at[lane] = place[i + lane];
        for (uint32_t next = 0; next < words; next += 4) {
            uint32_t word = next + 4 <= words ? next : words - 4;
            vfloat quad[4];
            UNROLL
            for (uint32_t k = 0; k < 4; k++) quad[k] = vf_load(columns[word + k] + i);
            vf_scatter4(records + word, at, quad);
        }
    }
    for (size_t i = whole; i < count; i++)
        for (uint32_t word = 0; word < words; word++) records[place[i] + word] = columns[word][i];
}

INLINE void write_extra_records(const partition_job *job, size_t count, size_t entries,
                                uint32_t words, uint32_t axes) {
    const entry_run *run = job->run;
    uint32_t *records = job->records;
    const size_t quad = 4 * sizeof(uint32_t);
    for (size_t i = count; i < entries; i++) {
        uint32_t *record = records + run->tile[i];
        const uint32_t *home = records + run->tile[run->item[i]];
        for (uint32_t word = axes; word + 4 < words; word += 4)
            memcpy(record + word, home + word, quad);
        memcpy(record + words - 4, home + words - 4, quad);
        UNROLL
        for (uint32_t k = 0; k < axes; k++) record[k] = run->low[k][i];
    }
}

INLINE void write_records(const partition_job *job, size_t first, size_t count, size_t entries,
                          uint32_t words, uint32_t axes) {
    write_home_records(job, first, count, words, axes);
    write_extra_records(job, count, entries, words, axes);
}

INLINE void scatter_entries_in(const partition_job *job, uint32_t axes) {
    const run_source source = run_source_of(job, axes);
    const uint32_t words = record_words(&job->items->layout);
    entry_run *run = job->run;
    uint32_t *cursors = job->cursors;
    for (size_t first = job->first; first < job->end; first += RUN_ITEMS) {
        size_t count = run_length(job, first);
        size_t entries = job->all_fit ? find_entries(&source, first, count, true, run, NULL, axes)
                                      : find_entries(&source, first, count, false, run, NULL, axes);
        /* From here on `tile` holds each entry's place among the records. */
        keys_to_places(run->tile, entries, cursors, words);
        const uint32_t *ahead = job->records + words + BLOCK / 2;
        UNROLL
        for (size_t i = 0; i < entries; i++) PREFETCH(ahead + run->tile[i]);
        pack_headers(run, entries, axes);
        /* Spheres are worth a copy of the code that knows their size. */
        if (words == axes + record_shape(axes))
            write_records(job, first, count, entries, axes + record_shape(axes), axes);
        else
            write_records(job, first, count, entries, words, axes);
    }
}

static void count_entries(const partition_job *job) {
    if (job->items->layout.axes == 2)
        count_entries_in(job, 2);
    else
        count_entries_in(job, 3);
}

static void scatter_entries(const partition_job *job) {
    if (job->items->layout.axes == 2)
        scatter_entries_in(job, 2);
    else
        scatter_entries_in(job, 3);
}

#endif
