/* The one table through which the library reaches its kernels. table.c is compiled once for each
 * instruction set, and every copy gives the same bits. */
#ifndef KERNELS_KERNELS_H
#define KERNELS_KERNELS_H

#include "body_data.h"
#include "broad/tile_data.h"
#include "solver/wide_data.h"

typedef struct kernels {
    bool (*all_within)(const float *values, size_t count, float low, float high);
    bool (*all_in_order)(const float *low, const float *high, size_t count, float limit);
    void (*cosines_and_sines)(const float *angles, size_t count, float *cosines, float *sines);
    void (*copy_words)(uint32_t *to, const uint32_t *from, size_t count);
    /* A counting sort. The first adds one to each key's counter. The second takes the counters as
     * cursors, writes each key's number, from `first` on, to its place, and spoils the keys. */
    void (*count_keys)(const uint32_t *keys, size_t count, uint32_t *counters);
    void (*order_by_keys)(uint32_t *keys, size_t count, uint32_t *cursors, uint32_t first,
                          uint32_t *order);
    void (*tags_to_indices)(uint32_t *tags, size_t count);

    void (*count_entries)(const partition_job *job);
    void (*scatter_entries)(const partition_job *job);
    void (*sort_tile)(const sort_job *job, const sorted_columns *out);
    /* Both return false if the sink stopped them, and may leave a last batch in it. */
    bool (*sweep_tile)(const tile *piece, const sorted_columns *sorted, uint32_t axes,
                       pair_sink *sink);
    bool (*probe_tiles)(const probe_job *job, pair_sink *sink);

    void (*box_box)(const pair_batch *pairs, contact_batch *contacts, uint32_t axes);
    /* `lines` is only for prefetching, and may be NULL. */
    void (*sort_by_kind)(const pair_batch *pairs, uint32_t axes, const shape_line *lines,
                         pair_batch of_kind[PAIR_KINDS], void *scratch);
    void (*find_margins)(const margin_job *job);
    void (*pack_results)(const narrow_job *job, uint32_t axes, pair_batch *unsure);
    /* By the number of axes, less two. */
    narrow_kernel *sphere_sphere[2];
    shape_kernels shapes[2];

    void (*accelerate)(const accelerate_job *job);
    void (*add_columns)(const float *a, const float *b, size_t count, float *sum);
    size_t (*list_fast)(const fast_job *job, uint32_t *numbers);
    uint64_t (*fill_rows)(const fill_job *job);
    void (*relax_rows)(const relax_job *job);
    void (*extrapolate_slots)(float *slots, float *before, size_t words, float momentum,
                              uint32_t axes);
    row_sums (*measure_rows)(const contact_rows *rows, size_t first, size_t end);
    void (*scale_iterates)(float *now, float *before, size_t count, float gain);
    bool (*rows_have_settled)(const contact_rows *rows, size_t first, size_t end,
                              const float *scales, float share);
    void (*fill_manifolds)(const manifold_job *job);
    /* It adds `carry` times the last change, and multiplies a forced row's by `scale`. */
    void (*keep_manifolds)(const uint32_t *group, float carry, float scale, kept_manifolds *kept);
    void (*relax_wide_rows[WIDE_KINDS])(const wide_job *job);
    row_sums (*measure_manifolds)(wide_rows rows, size_t first, size_t end);
    bool (*wide_rows_have_settled)(wide_rows rows, size_t first, size_t end, float share);
    /* Packs the rows that touch or have an impulse, whose depth becomes zero if they are apart. The
     * columns are depth, impulse, and others up to `columns`. Returns how many are left. */
    size_t (*keep_contacts)(void *const to[], const void *const from[], uint32_t columns,
                            size_t count);
} kernels;

/* These are the only internal names that a linker sees. */
const kernels *swath_kernels_portable(void);
const kernels *swath_kernels_sse2(void);
const kernels *swath_kernels_avx2(void);
const kernels *swath_kernels_avx512(void);
const kernels *swath_kernels_neon(void);

#endif
