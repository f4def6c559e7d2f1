/* Strips are as high as a cell that holds a few dozen items where most items are: thinner strips
 * would repeat more items, and thicker ones would lengthen the sweep. Everything comes from medians
 * and counts, so that neither an outlier nor a huge item can spoil it. */
#include "plan.h"

#include "../core/numbers.h"

#include <math.h>

enum {
    FEW_ITEMS = 32, /* Medians are taken over this many; and so few make one group. */
    MOST_SAMPLES = 2048,
    LEAST_CROWDING = 18,      /* Items in a cell. */
    CELLS_A_TILE = 6,         /* As an exponent. The strides below need at least this. */
    MOST_MIXED_CROWDING = 16, /* Boxes that each one overlaps. */
    CLUSTER_HALVINGS = 3,
    MANY_TILES = 512, /* Past this the scatter slows, so tiles get longer first. */
    MOST_TILES = 1 << 15,
    LEAST_EXPONENT = -149,
    MOST_ALIASES = 8 * LEAST_CROWDING, /* Far-away items that share a cell of the line. */
    CROP_CELLS = 1 << 18               /* Within so many, floats are much finer than a cell. */
};

/* A factor for the scale that no round number is a multiple of. The product then rounds, which can
 * make an item three times as long, so it is below a third. */
#define SKEW 0.31830988618379067

typedef struct sampled {
    float centre[MAX_AXES], length[MAX_AXES];
    uint32_t layer;
} sampled;

typedef struct cell_count {
    uint32_t cell, count;
} cell_count;

typedef struct sample {
    uint32_t axes;
    size_t count;
    sampled *items;
    double weight; /* The items that each one stands for. */
    size_t cell_slots;
    cell_count *cells;
    int least_exponent[MAX_AXES]; /* Of a cell that typical items fit in. */
    float longest[MAX_AXES];      /* Of those items: twice the median. */
} sample;

static swath_status draw_sample(frame_context *frame, const item_columns *items, sample *drawn) {
    const item_layout *layout = &items->layout;
    /* Enough that a few dozen pairs of them share a cell. */
    const size_t count = items->count <= FEW_ITEMS
                             ? items->count
                             : size_min((size_t)(1.5 * sqrt((double)items->count)), MOST_SAMPLES);
    size_t cells = (size_t)4 << exponent_above((double)count);
    TRY(ARRAY_RESERVE(frame->memory, &frame->sample,
                      count * sizeof(sampled) + cells * sizeof(cell_count)));
    *drawn = (sample){.axes = layout->axes,
                      .count = count,
                      .items = frame->sample.raw.data,
                      .weight = (double)items->count / (double)count,
                      .cell_slots = cells};
    drawn->cells = (cell_count *)(drawn->items + count);

    for (size_t k = 0; k < count; k++) {
        size_t at = count == items->count ? k : sample_position(k, items->count);
        float pad = layout->pad == NO_WORD
                        ? 0
                        : word_to_float(items->column[layout->pad][at]) * (1 + layout->growth);
        sampled *item = &drawn->items[k];
        *item = (sampled){.layer = tag_layer(items->column[layout->tag][at])};
        for (uint32_t axis = 0; axis < layout->axes; axis++) {
            float low = word_to_float(items->column[layout->low + axis][at]) - pad;
            float high = word_to_float(items->column[layout->high + axis][at]) + pad;
            item->centre[axis] = (low + high) / 2;
            item->length[axis] = high - low;
        }
    }
    return SWATH_OK;
}

/* The layers of the most common class. */
static uint32_t common_class(const sample *drawn, const uint32_t classes[SWATH_LAYERS]) {
    uint32_t votes[SWATH_LAYERS] = {0}, winner = lowest_bit(classes[drawn->items[0].layer]);
    for (size_t k = 0; k < size_min(drawn->count, FEW_ITEMS); k++) {
        const uint32_t first = lowest_bit(classes[drawn->items[k].layer]);
        if (++votes[first] > votes[winner]) winner = first;
    }
    return classes[winner];
}

static void keep_layers(sample *drawn, uint32_t layers) {
    size_t kept = 0;
    for (size_t k = 0; k < drawn->count; k++) {
        drawn->items[kept] = drawn->items[k];
        kept += layers >> drawn->items[kept].layer & 1;
    }
    drawn->count = kept;
}

static void sort_few(float *values, size_t count) {
    for (size_t i = 1; i < count; i++) {
        /* Passing every value on to the front leaves no branch to mispredict. */
        float moving = values[i];
        for (size_t at = i; at > 0; at--) {
            float before = values[at - 1];
            values[at] = before > moving ? before : moving;
            moving = before < moving ? before : moving;
        }
        values[0] = moving;
    }
}

static float largest_of(const float *values, size_t count) {
    float largest = 0;
    for (size_t k = 0; k < count; k++) largest = values[k] > largest ? values[k] : largest;
    return largest;
}

/* Most crowds are of one size, and need no sort. */
static float median_of(float *values, size_t count) {
    size_t alike = 0;
    for (size_t k = 0; k < count; k++) alike += values[k] == values[0];
    if (2 * alike > count) return values[0];
    sort_few(values, count);
    return values[count / 2];
}

static float longest_side(const sampled *item) {
    return (float)real_max(real_max(item->length[0], item->length[1]), item->length[2]);
}

typedef struct few_items {
    size_t count;
    sampled items[FEW_ITEMS];
} few_items;

/* Sets the least cell on an axis, drops the items that are too long for it, and returns the length
 * that it allows. At least one item stays. */
static float fit_axis(sample *drawn, few_items *fitting, uint32_t axis, bool take_all) {
    float lengths[FEW_ITEMS] = {0};
    const size_t count = fitting->count;
    for (size_t k = 0; k < count; k++) lengths[k] = fitting->items[k].length[axis];
    const float longest = take_all ? largest_of(lengths, count) : 2 * median_of(lengths, count);
    drawn->longest[axis] = longest;
    int exponent = exponent_above(1.02 * longest);
    drawn->least_exponent[axis] = exponent > LEAST_EXPONENT ? exponent : LEAST_EXPONENT;
    fitting->count = 0;
    for (size_t k = 0; k < count; k++) {
        fitting->items[fitting->count] = fitting->items[k];
        fitting->count += fitting->items[fitting->count].length[axis] <= longest;
    }
    return longest;
}

static float median_size(const few_items *fitting) {
    float sizes[FEW_ITEMS] = {0};
    for (size_t k = 0; k < fitting->count; k++) sizes[k] = longest_side(&fitting->items[k]);
    return median_of(sizes, fitting->count);
}

/* Sets the least cell on each axis, and returns the length below which items would crowd it. */
static float fit_typical_items(sample *drawn, bool take_all) {
    few_items fitting;
    fitting.count = size_min(drawn->count, FEW_ITEMS);
    memcpy(fitting.items, drawn->items, fitting.count * sizeof *fitting.items);
    double widest, typical;
    /* Dropping huge items can leave tiny ones in the majority, in a cell sized for the huge. A
     * round that drops nothing ends with `widest` at most twice `typical`. */
    do {
        widest = 0;
        for (uint32_t axis = 0; axis < drawn->axes; axis++)
            widest = real_max(widest, fit_axis(drawn, &fitting, axis, take_all));
        if (take_all) return 0;
        typical = median_size(&fitting);
    } while (widest > 8 * typical);
    return (float)typical / 16;
}

typedef struct spread {
    float median;
    double width, variance; /* Of the centres, with the outer eighths pulled in. */
} spread;

static spread spread_along(const sample *drawn, uint32_t axis) {
    float centres[FEW_ITEMS] = {0};
    size_t count = size_min(drawn->count, FEW_ITEMS);
    for (size_t k = 0; k < count; k++) centres[k] = drawn->items[k].centre[axis];
    sort_few(centres, count);
    double low = centres[count / 8], high = centres[count - 1 - count / 8], sum = 0, squares = 0;
    for (size_t k = 0; k < count; k++) {
        double offset = real_clamp(centres[k], low, high) - low;
        sum += offset;
        squares += offset * offset;
    }
    return (spread){centres[count / 2], high - low, squares - sum * sum / (double)count};
}

static int cell_exponent(const sample *drawn, uint32_t axis, int exponent) {
    return exponent > drawn->least_exponent[axis] ? exponent : drawn->least_exponent[axis];
}

static uint64_t mix_in(uint64_t hash, uint64_t bits) {
    hash = (hash ^ bits ^ bits >> 29) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 32;
}

/* Counts an item into its cell, and returns how many were there before. */
static uint32_t count_into_cell(const sample *drawn, uint64_t hash) {
    size_t at = (size_t)(hash >> 44) & (drawn->cell_slots - 1);
    while (drawn->cells[at].count && drawn->cells[at].cell != (uint32_t)hash)
        at = (at + 1) & (drawn->cell_slots - 1);
    drawn->cells[at].cell = (uint32_t)hash;
    return drawn->cells[at].count++;
}

/* How many others share a cell with an item, on average, given the cells in a unit of length. */
static double crowding_at(const sample *drawn, const double scale[MAX_AXES]) {
    memset(drawn->cells, 0, drawn->cell_slots * sizeof *drawn->cells);
    size_t pairs = 0;
    for (size_t k = 0; k < drawn->count; k++) {
        uint64_t hash = 0;
        for (uint32_t axis = 0; axis < drawn->axes; axis++) {
            /* Adding this rounds to a whole cell. */
            double cell = drawn->items[k].centre[axis] * scale[axis] + 0x1.8p52;
            uint64_t bits;
            memcpy(&bits, &cell, sizeof bits);
            hash = mix_in(hash, bits);
        }
        pairs += count_into_cell(drawn, hash);
    }
    return 2 * (double)pairs / (double)drawn->count * drawn->weight;
}

static double crowding_of(const sample *drawn, int exponent) {
    double scale[MAX_AXES] = {0};
    for (uint32_t axis = 0; axis < drawn->axes; axis++)
        scale[axis] = power_of_two(-cell_exponent(drawn, axis, exponent));
    return crowding_at(drawn, scale);
}

/* Many classes that meet each other, such as teams, are quicker to sweep as one than to probe in
 * pairs. But not if they lie in piles, whose ignored pairs would all be tested. */
static bool may_mix_classes(sample *drawn, uint32_t common, const uint32_t *meets) {
    const size_t few = size_min(drawn->count, FEW_ITEMS);
    size_t in_common = 0, meeting = 0;
    for (size_t k = 0; k < few; k++) {
        in_common += common >> drawn->items[k].layer & 1;
        meeting += meets[drawn->items[k].layer] >> drawn->items[(k + few / 2) % few].layer & 1;
    }
    if (4 * in_common > 3 * few || 8 * meeting < few) return false;
    fit_typical_items(drawn, false);
    double scale[MAX_AXES] = {0};
    for (uint32_t axis = 0; axis < drawn->axes; axis++)
        scale[axis] = 1 / (drawn->longest[axis] + 0x1p-200);
    return crowding_at(drawn, scale) <= MOST_MIXED_CROWDING;
}

/* The cell that would suit the items if they were spread evenly. */
static int first_guess(const sample *drawn, const spread spreads[MAX_AXES]) {
    int sum = 0, used = 0;
    for (uint32_t axis = 0; axis < drawn->axes; axis++) {
        int exponent = exponent_above(spreads[axis].width);
        if (exponent <= drawn->least_exponent[axis]) continue;
        sum += exponent;
        used++;
    }
    sum -= exponent_above((double)drawn->count * drawn->weight / (4 * LEAST_CROWDING));
    return used ? (int)floor((double)sum / used) : LEAST_EXPONENT;
}

/* Finds a small cell that is crowded enough, and returns its exponent. */
static int search_cell(const sample *drawn, int guess, double *crowding) {
    double widest = 0;
    int low = drawn->least_exponent[0];
    for (uint32_t axis = 0; axis < drawn->axes; axis++) {
        low = low < drawn->least_exponent[axis] ? low : drawn->least_exponent[axis];
        for (size_t k = 0; k < drawn->count; k++)
            widest = real_max(
                widest, fabs((double)drawn->items[k].centre[axis] - drawn->items[0].centre[axis]));
    }
    int high = exponent_above(widest) > low ? exponent_above(widest) : low;
    double coincident = 0;
    *crowding = LEAST_CROWDING;
    for (int attempt = 0; low < high; attempt++) {
        int exponent = attempt < 3 ? (int)real_clamp(guess, low, high - 1) : low + (high - low) / 2;
        double found = crowding_of(drawn, exponent);
        /* No cell parts items on one spot, so they must not shrink it. */
        if (coincident == 0 && found > 16 * LEAST_CROWDING)
            coincident = crowding_at(drawn, (const double[]){0x1p200, 0x1p200, 0x1p200}) + 0x1p-20;
        found -= coincident;
        int doublings = exponent_above(real_max(found, 1) / LEAST_CROWDING) - 1,
            axes = (int)drawn->axes;
        if (doublings < 0) {
            low = exponent + 1;
            guess = exponent + (axes - 1 - doublings) / axes;
            continue;
        }
        *crowding = found;
        high = exponent;
        guess = exponent - doublings / axes;
        if (doublings >= axes) continue;
        /* Small clusters that lie far apart are as crowded in far smaller cells. */
        if (exponent - CLUSTER_HALVINGS < low ||
            crowding_of(drawn, exponent - CLUSTER_HALVINGS) - coincident < LEAST_CROWDING)
            break;
        guess = (low + high) / 2 < exponent - CLUSTER_HALVINGS ? (low + high) / 2
                                                               : exponent - CLUSTER_HALVINGS;
    }
    return high;
}

/* The line is about four times as long as the strips that lie along it, so few of them overlap. */
static int count_tiles(const sample *drawn, double crowding, tiling *plan) {
    double cells = (double)drawn->count * drawn->weight / real_min(crowding, 8 * LEAST_CROWDING);
    int length = CELLS_A_TILE, tiles = exponent_above(real_max(3 * cells / (1 << length), 1));
    if (1 << tiles > MANY_TILES) length++, tiles--;
    plan->tile_count = (uint32_t)size_min((size_t)1 << tiles, MOST_TILES);

    /* The golden ratio spreads strips evenly, as the plastic ratio's powers do in 3D. Neither
     * brings strips within two of each other closer than a twentieth of the line, so entries that
     * overlap both on the line and in truth are in the same strip. */
    static const double shares[2][MAX_AXES] = {{0, 0.3819660113}, {0, 0.7548776662, 0.5698402910}};
    for (uint32_t k = 1; k < drawn->axes; k++)
        plan->stride[k] = (uint32_t)(shares[drawn->axes - 2][k] * plan->tile_count *
                                         (1 << (TILE_BITS - STRIP_BITS)) +
                                     0.5)
                          << STRIP_BITS;
    return length;
}

static void order_axes(const spread spreads[MAX_AXES], uint32_t axes, tiling *plan) {
    uint32_t sweep = 0;
    for (uint32_t axis = 1; axis < axes; axis++)
        if (spreads[axis].variance > spreads[sweep].variance) sweep = axis;
    for (uint32_t k = 0; k < axes; k++) plan->axis[k] = (sweep + k) % axes;
}

static void set_scales(const sample *drawn, const spread spreads[MAX_AXES], int exponent,
                       int tile_length, double skew, tiling *plan) {
    for (uint32_t k = 0; k < drawn->axes; k++) {
        int cell = cell_exponent(drawn, plan->axis[k], exponent);
        int steps = (k ? STRIP_BITS : TILE_BITS - tile_length) - cell;
        plan->scale[k] = skew * power_of_two(steps);
        plan->factor[k][0] = (float)(skew * power_of_two(steps < 100 ? steps : 100));
        plan->factor[k][1] = (float)power_of_two(steps < 100 ? 0 : steps - 100);
        /* So no item crosses more than one strip's edge, even after rounding. */
        plan->longest[k] = (float)(0.99 * power_of_two(cell));
        if (k)
            plan->offset[k] = (uint32_t)(STRIP_LAST / 2 -
                                         steps_at(spreads[plan->axis[k]].median, plan->factor[k])) &
                              STRIP_LAST;
    }
}

static bool fits_group(const sampled *item, const tiling *plan, uint32_t axes) {
    bool fits = longest_side(item) >= plan->shortest;
    for (uint32_t k = 0; k < axes; k++) fits &= item->length[plan->axis[k]] <= plan->longest[k];
    return fits;
}

/* The crowding of the group's cells on the line or, if not `wrapped`, in truth. Also finds an item
 * in the fullest of them. */
static double crowding_on_line(const sample *drawn, const tiling *plan, int tile_length,
                               bool wrapped, const sampled **fullest) {
    memset(drawn->cells, 0, drawn->cell_slots * sizeof *drawn->cells);
    const uint64_t mask = wrapped ? ((uint64_t)plan->tile_count << TILE_BITS) - 1 : UINT64_MAX;
    size_t pairs = 0, most = 0;
    for (const sampled *item = drawn->items; item < drawn->items + drawn->count; item++) {
        if (!fits_group(item, plan, drawn->axes)) continue;
        uint64_t place = steps_at(item->centre[plan->axis[0]], plan->factor[0]), hash = 0;
        for (uint32_t k = 1; k < drawn->axes; k++) {
            uint64_t strip =
                (steps_at(item->centre[plan->axis[k]], plan->factor[k]) + plan->offset[k]) >>
                STRIP_BITS;
            place += strip * plan->stride[k];
            if (!wrapped) hash = mix_in(hash, strip);
        }
        size_t others =
            count_into_cell(drawn, mix_in(hash, (place & mask) >> (TILE_BITS - tile_length)));
        if (others >= most) most = others, *fullest = item;
        pairs += others;
    }
    return 2 * (double)pairs / (double)drawn->count * drawn->weight;
}

/* Items that are whole lengths of the line apart alias to one spot of it, as sparse ones on round
 * coordinates do when dense ones have chosen the cell. If many do, returns a dense one. */
static const sampled *find_aliasing(const sample *drawn, const tiling *plan, int tile_length,
                                    double most_aliases) {
    if ((double)drawn->count * drawn->weight <= most_aliases) return NULL;
    const sampled *dense = NULL;
    double aliases = crowding_on_line(drawn, plan, tile_length, true, &dense);
    if (aliases > most_aliases)
        aliases -= crowding_on_line(drawn, plan, tile_length, false, &dense);
    return aliases > most_aliases ? dense : NULL;
}

/* Leaves all that is far from one item to later groups. */
static void crop_round(const sampled *item, uint32_t axes, tiling *plan) {
    plan->cropped = true;
    for (uint32_t k = 0; k < axes; k++) {
        const float reach = CROP_CELLS * plan->longest[k];
        plan->crop_low[k] = item->centre[plan->axis[k]] - reach;
        plan->crop_high[k] = item->centre[plan->axis[k]] + reach;
    }
}

swath_status plan_group(frame_context *frame, const item_columns *items,
                        const uint32_t classes[SWATH_LAYERS], const uint32_t *meets, tiling *plan) {
    sample drawn;
    TRY(draw_sample(frame, items, &drawn));
    const uint32_t common = common_class(&drawn, classes);
    const bool mixes = meets && items->layers & ~common && may_mix_classes(&drawn, common, meets);
    *plan = (tiling){.layers = mixes ? items->layers : common & items->layers};
    if (plan->layers != items->layers) keep_layers(&drawn, plan->layers);
    plan->shortest = fit_typical_items(&drawn, items->count <= FEW_ITEMS);

    spread spreads[MAX_AXES] = {{0}};
    for (uint32_t axis = 0; axis < drawn.axes; axis++) spreads[axis] = spread_along(&drawn, axis);
    order_axes(spreads, drawn.axes, plan);
    double crowding;
    int exponent = search_cell(&drawn, first_guess(&drawn, spreads), &crowding);
    int tile_length = count_tiles(&drawn, crowding, plan);

    set_scales(&drawn, spreads, exponent, tile_length, 1, plan);
    if (!find_aliasing(&drawn, plan, tile_length, MOST_ALIASES)) return SWATH_OK;

    /* A skewed scale spreads them, unless floats are coarser than cells that far out. */
    set_scales(&drawn, spreads, exponent - 2, tile_length, SKEW, plan);
    const sampled *dense = find_aliasing(&drawn, plan, tile_length, 2 * MOST_ALIASES);
    if (dense) crop_round(dense, drawn.axes, plan);
    return SWATH_OK;
}
