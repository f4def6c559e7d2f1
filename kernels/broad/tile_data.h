/* How the broad phase looks to the kernels.
 *
 * Space is cut into strips across the sweep axis. The strips are laid along one line, each a fixed
 * stride after the last, and the line wraps round; so there is no world size, and empty space
 * costs nothing. A tile is a piece of that line. Far-apart items may lie side by side on it,
 * which gives the narrow phase a few more pairs to reject and is otherwise harmless.
 *
 * An item has an entry in each strip and tile that it crosses, with its box there in small
 * integers. A low bound of zero means "began earlier", and two entries that both began earlier on
 * some axis are not a pair, so each pair is found once. */
#ifndef KERNELS_BROAD_TILE_DATA_H
#define KERNELS_BROAD_TILE_DATA_H

#include "../body_data.h"

#include <stdbool.h>

enum {
    TILE_BITS = 15, /* A tile is 2^15 steps long... */
    STRIP_BITS = 8, /* ...and a strip 2^8 steps high. */
    TILE_LAST = (1 << TILE_BITS) - 1,
    STRIP_LAST = (1 << STRIP_BITS) - 1,
    MAX_ITEM_WORDS = 16,
    NO_WORD = MAX_ITEM_WORDS
};

/* Where things are among an item's words. Its box is low - pad to high + pad, where the pad is
 * its word times 1 + growth. */
typedef struct item_layout {
    uint32_t axes, words;
    uint32_t low, high, pad, tag; /* `pad` may be NO_WORD. */
    float growth;
} item_layout;

/* An item that is only a box: its low corner, its high corner and its tag. */
static inline item_layout box_layout(uint32_t axes) {
    return (item_layout){
        .axes = axes, .words = 2 * axes + 1, .high = axes, .pad = NO_WORD, .tag = 2 * axes};
}

/* A record is a header of one word an axis, then the item's words. */
static inline uint32_t record_words(const item_layout *layout) {
    return layout->axes + layout->words;
}

typedef struct item_columns {
    size_t count;
    item_layout layout;
    uint32_t layers; /* A bit for each layer that may occur. */
    const uint32_t *column[MAX_ITEM_WORDS];
} item_columns;

/* How one group of items is tiled. The arrays are in the order of `axis`: the sweep axis first. */
typedef struct tiling {
    uint32_t axis[MAX_AXES];
    /* Steps in a unit of length: a power of two, unless that would alias items on the line. Two
     * factors for the kernels, of which the second is 1 unless a float cannot hold the scale. */
    double scale[MAX_AXES];
    float factor[MAX_AXES][2];
    uint32_t offset[MAX_AXES]; /* Steps added, so that a flat world lies within one strip. */
    uint32_t stride[MAX_AXES]; /* Steps along the line from one strip to the next. */
    uint32_t tile_count;       /* A power of two. */
    /* An item belongs to the group if it has one of these layers, is nowhere longer than `longest`
     * and somewhere at least `shortest`. */
    uint32_t layers;
    float longest[MAX_AXES], shortest;
    bool cropped; /* Then its low corner must also lie between these. */
    float crop_low[MAX_AXES], crop_high[MAX_AXES];
} tiling;

/* Below this, steps need neither their second factor nor wrapping. */
static inline float near_steps(const tiling *plan) {
    return plan->factor[0][1] > 1 || plan->factor[1][1] > 1 || plan->factor[2][1] > 1 ? 0 : 0x1p29f;
}

/* Rounds as the partition does, but offset so that steps are never negative. */
static inline uint64_t steps_at(float coordinate, const float factor[2]) {
    float steps = coordinate * factor[0] * factor[1];
    steps = steps > -0x1p60f ? steps : -0x1p60f;
    steps = steps < 0x1p60f ? steps : 0x1p60f;
    int64_t whole = (int64_t)steps;
    return (uint64_t)(whole - ((float)whole > steps) + ((int64_t)1 << 61));
}

typedef struct box {
    float low[MAX_AXES], high[MAX_AXES];
} box;

/* Items are partitioned a run at a time, which fixes the order of records on any thread count. */
enum { RUN_ITEMS = 256, RUN_ROOM = (RUN_ITEMS << MAX_AXES) + BLOCK };

#define NO_ITEM UINT32_MAX

/* The entries of a run: first one for each item, then the extra ones of items that cross. */
typedef struct entry_run {
    uint32_t low[MAX_AXES][RUN_ROOM], high[MAX_AXES][RUN_ROOM];
    uint32_t item[RUN_ROOM]; /* Its place in the run, or NO_ITEM if it does not belong. */
    uint32_t tile[RUN_ROOM];
    row_mark crossing[RUN_ROOM / 4];
    uint32_t boxes[2][MAX_AXES][RUN_ITEMS + BLOCK]; /* A probe's, as columns. */
} entry_run;

typedef struct partition_job {
    const item_columns *items;
    const tiling *plan;
    size_t first, end; /* `first` is a multiple of RUN_ITEMS. */
    entry_run *run;
    /* One for each tile, and a last one for the items that do not belong. Counting adds one for
     * each entry; scattering takes each as the word at which the tile's next record goes. */
    uint32_t *cursors;
    box *bounds; /* Counting sets it to enclose the items that belong. */
    uint32_t *records;
    bool all_fit; /* For scattering: every item belongs, and is within near_steps of the origin. */
} partition_job;

typedef struct tile {
    uint32_t first, count;     /* The word of its first record, and how many it has. */
    uint32_t key_shift;        /* An entry's sort key is its low bound, shifted down by this. */
    uint32_t widest;           /* Of its entries, along the sweep axis. */
    size_t sorted_at, keys_at; /* Its place in sorted_columns, if it is kept for probes. */
} tile;

static inline uint32_t tile_keys(const tile *piece) {
    return 1u << (TILE_BITS - piece->key_shift);
}

/* Entries in key order. Each tile needs room for SORTED_PADDING more than it has. */
enum { SORTED_PADDING = 2 * BLOCK };
typedef struct sorted_columns {
    int16_t *low[MAX_AXES], *high[MAX_AXES];
    int16_t *strip[MAX_AXES]; /* The true strip, which tells a probe from its aliases. Not [0]. */
    uint32_t *record;
    uint32_t *key_start; /* The first entry with each key; a tile has tile_keys + 1. */
} sorted_columns;

static inline sorted_columns sorted_columns_of(sorted_columns all, const tile *piece,
                                               uint32_t axes) {
    for (uint32_t k = 0; k < axes; k++) {
        all.low[k] += piece->sorted_at;
        all.high[k] += piece->sorted_at;
        if (k) all.strip[k] += piece->sorted_at;
    }
    all.record += piece->sorted_at;
    all.key_start += piece->keys_at;
    return all;
}

typedef struct sort_job {
    tile *piece; /* Its count times its keys must be below 2^32; it has at least 16 keys. */
    const uint32_t *records;
    const item_layout *layout;
    bool kept;
    uint32_t *ranks; /* Scratch: a word for each entry. */
} sort_job;

/* Where a sweep or a probe puts its pairs. `drain` empties the batch; false stops the kernel. */
typedef struct pair_sink {
    pair_batch *batch;
    bool (*drain)(struct pair_sink *sink);
} pair_sink;

/* A group of tiles that were kept in sorted order. */
typedef struct probe_target {
    const item_layout *layout;
    const tiling *plan;
    const tile *tiles;
    const uint32_t *records;
    sorted_columns sorted;
    box bounds;
    size_t entries;
} probe_target;

/* The space between two parallel planes: from `low` to `high` along a normal. */
typedef struct band {
    double normal[MAX_AXES], low, high;
} band;

/* The most steps along the sweep axis for which a band can meet the entries of one strip. */
static inline double band_steps(const tiling *plan, const band *within, uint32_t axes) {
    double width = within->high - within->low;
    for (uint32_t k = 1; k < axes && k < MAX_AXES; k++) {
        const double slope = within->normal[plan->axis[k]];
        width += (slope < 0 ? -slope : slope) * (3 << STRIP_BITS) / plan->scale[k];
    }
    const double slope = within->normal[plan->axis[0]];
    return 8 + 1.01 * width * plan->scale[0] / ((slope < 0 ? -slope : slope) + 0x1p-100);
}

/* Finds a band that holds the item with a label, or returns false. */
typedef bool band_finder(const void *context, uint32_t label, band *found);

/* Pairs each box, under its label, with the records that may overlap it. Every record that does
 * overlap comes once; others may come too, some more than once. */
typedef struct probe_job {
    const probe_target *target;
    size_t count;
    const box *boxes;
    const uint32_t *labels; /* NULL to label each by its number. */
    entry_run *run;
    uint32_t part, parts; /* Jobs with the same boxes and each part share the work of huge boxes. */
    /* May be NULL. Records outside the band of a long box need not come. */
    band_finder *find_band;
    const void *context;
} probe_job;

/* `item` is a record past its header. */
static inline box item_box(const item_layout *layout, const uint32_t *item) {
    union {
        uint32_t word;
        float value;
    } low, high, pad = {layout->pad == NO_WORD ? 0 : item[layout->pad]};
    pad.value *= 1 + layout->growth;
    box bounds = {{0}, {0}};
    for (uint32_t axis = 0; axis < layout->axes; axis++) {
        low.word = item[layout->low + axis];
        high.word = item[layout->high + axis];
        bounds.low[axis] = low.value - pad.value;
        bounds.high[axis] = high.value + pad.value;
    }
    return bounds;
}

static inline bool boxes_overlap(const box *a, const box *b, uint32_t axes) {
    bool apart = false;
    for (uint32_t axis = 0; axis < axes; axis++)
        apart |= (a->low[axis] > b->high[axis]) | (b->low[axis] > a->high[axis]);
    return !apart;
}

/* Whether this is the one record of its item that did not begin earlier. */
static inline bool record_is_home(const uint32_t *record, uint32_t axes) {
    bool home = (record[0] & TILE_LAST) != 0;
    for (uint32_t k = 1; k < axes; k++) home &= (record[k] & STRIP_LAST) != 0;
    return home;
}

#endif
