#include "blocks.h"

enum {
    TINY_ISLAND = 12,
    SMALL_ISLAND = 64,
    /* An island is cut into slabs if it has this many bodies, and this share of all. */
    SLABBED_BODIES = 4096,
    MOST_SLABBED = 16,
    MOST_SLABS = 64,
    SLAB_BINS = 512,
    SLAB_SAMPLES = 1024,
    CHUNKS_A_SORTER = 2
};

/* How one island is cut: across the axis on which it is longest, into equal numbers of bodies. */
typedef struct slab_plan {
    box bounds;
    uint32_t axis, first_block, samples;
    float scale;
    uint16_t bins[SLAB_BINS]; /* Counts of samples, and then slabs. */
} slab_plan;

static swath_status add_blocks(block_plan *plan, heap *memory, block_kind kind, const island *from,
                               uint32_t slabs) {
    const uint32_t first = (uint32_t)plan->count;
    plan->count += slabs + 1;
    TRY(ARRAY_EXTEND(memory, &plan->blocks, plan->count));
    for (size_t k = first; k < plan->count; k++)
        plan->blocks.data[k] = (block){.kind = slabs && k + 1 == plan->count ? BLOCK_SPANS : kind,
                                       .level = from->level,
                                       .island_bodies = from->bodies,
                                       .first_slab = first,
                                       .slab_count = slabs};
    return SWATH_OK;
}

/* Slabs should be several bodies thick, or many pairs would span them. */
static uint32_t slabs_for(uint32_t bodies, uint32_t axes) {
    uint32_t count = 2;
    for (; count < MOST_SLABS; count += 2) {
        const size_t side = (size_t)(count + 2) * (axes == 2 ? 10 : 4);
        if (side * side * (axes == 2 ? 1 : side) > bodies) break;
    }
    /* Half of them run at a time, and two threads should get as many each. */
    return count > 4 ? count - count % 4 : count;
}

/* An island in slabs gets the number of its slab_plan. Returns how many there are. */
static swath_status assign_islands(block_plan *plan, const step_context *step,
                                   const island_set *set, uint32_t *slabbed) {
    heap *memory = step->frame->memory;
    const size_t least_slabbed =
        size_max(SLABBED_BODIES, step->bodies->table[MOVERS].count / MOST_SLABBED + 1);
    struct {
        uint32_t block, room;
    } open[ISLAND_LEVELS][BLOCK_WHOLE + 1] = {{{0, 0}}};
    for (island *each = set->islands.data; each < set->islands.data + set->count; each++) {
        if (each->bodies >= least_slabbed) {
            each->block = (uint32_t)plan->count;
            each->number = (*slabbed)++;
            TRY(add_blocks(plan, memory, BLOCK_SLAB, each,
                           slabs_for(each->bodies, step->bodies->axes)));
            TRY(ARRAY_EXTEND(memory, &plan->slabs, *slabbed));
            plan->slabs.data[each->number] = (slab_plan){
                .first_block = each->block,
                .bounds = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}}};
            continue;
        }
        const block_kind kind = each->bodies <= TINY_ISLAND    ? BLOCK_TINY
                                : each->bodies <= SMALL_ISLAND ? BLOCK_SMALL
                                                               : BLOCK_WHOLE;
        if (open[each->level][kind].room < each->bodies) {
            open[each->level][kind].block = (uint32_t)plan->count;
            open[each->level][kind].room = kind == BLOCK_WHOLE ? each->bodies : BATCH_BODIES;
            TRY(add_blocks(plan, memory, kind, each, 0));
        }
        open[each->level][kind].room -= each->bodies;
        each->block = open[each->level][kind].block;
        each->number = plan->blocks.data[each->block].island_count++;
    }
    return SWATH_OK;
}

/* NULL for a mover whose island is not in slabs. */
static slab_plan *slabs_of(const block_plan *plan, const island_set *set, size_t row) {
    if (set->of_row.data[row] == NO_ISLAND) return NULL;
    const island *own = &set->islands.data[set->of_row.data[row]];
    return plan->blocks.data[own->block].slab_count ? &plan->slabs.data[own->number] : NULL;
}

static size_t bin_of(const slab_plan *slabs, const body_table *movers, size_t row) {
    const float place = (table_floats(movers, COLUMN_POSITION + slabs->axis)[row] -
                         slabs->bounds.low[slabs->axis]) *
                        slabs->scale;
    const float above = place > 0 ? place : 0;
    return (size_t)(int32_t)(above < SLAB_BINS - 1 ? above : SLAB_BINS - 1);
}

static void choose_slab_axis(slab_plan *slabs, uint32_t axes) {
    float longest = 0;
    for (uint32_t axis = 0; axis < size_min(axes, MAX_AXES); axis++) {
        const float length = slabs->bounds.high[axis] - slabs->bounds.low[axis];
        /* A round crowd must not change its axis by chance, which would shake it. */
        if (length > 1.25f * longest) longest = length, slabs->axis = axis;
    }
    slabs->scale = SLAB_BINS / (longest + 0x1p-100f);
}

static void cut_slabs(const block_plan *plan, const scene *bodies, const island_set *set,
                      uint32_t slabbed) {
    const body_table *movers = &bodies->table[MOVERS];
    for (size_t k = 0; k < SLAB_SAMPLES; k++) {
        const size_t row = sample_position(k, movers->count);
        slab_plan *slabs = slabs_of(plan, set, row);
        for (uint32_t axis = 0; slabs && axis < size_min(bodies->axes, MAX_AXES); axis++) {
            const float place = table_floats(movers, COLUMN_POSITION + axis)[row];
            slabs->bounds.low[axis] =
                place < slabs->bounds.low[axis] ? place : slabs->bounds.low[axis];
            slabs->bounds.high[axis] =
                place > slabs->bounds.high[axis] ? place : slabs->bounds.high[axis];
        }
    }
    for (uint32_t k = 0; k < slabbed; k++) choose_slab_axis(&plan->slabs.data[k], bodies->axes);
    for (size_t k = 0; k < SLAB_SAMPLES; k++) {
        const size_t row = sample_position(k, movers->count);
        slab_plan *slabs = slabs_of(plan, set, row);
        if (slabs) slabs->bins[bin_of(slabs, movers, row)]++, slabs->samples++;
    }
    for (slab_plan *slabs = plan->slabs.data; slabs < plan->slabs.data + slabbed; slabs++) {
        const uint32_t count = plan->blocks.data[slabs->first_block].slab_count;
        for (uint32_t bin = 0, below = 0, slab = 0; bin < SLAB_BINS; bin++) {
            below += slabs->bins[bin];
            slabs->bins[bin] = (uint16_t)slab;
            slab += slab + 1 < count && below * count > (slab + 1) * slabs->samples;
        }
    }
}

/* A mover with no island gets a key past the last block. */
static void key_movers(const block_plan *plan, const body_table *movers, const island_set *set,
                       uint32_t *keys) {
    const uint32_t *of_row = set->of_row.data;
    for (size_t row = 0; row < movers->count;) {
        const uint32_t number = of_row[row], first_block = number == NO_ISLAND
                                                               ? (uint32_t)plan->count
                                                               : set->islands.data[number].block;
        const slab_plan *slabs = slabs_of(plan, set, row);
        if (!slabs) keys[row++] = first_block;
        for (; slabs && row < movers->count && of_row[row] == number; row++)
            keys[row] = first_block + slabs->bins[bin_of(slabs, movers, row)];
    }
}

swath_status plan_blocks(block_plan *plan, const step_context *step, const island_set *islands) {
    heap *memory = step->frame->memory;
    const body_table *movers = &step->bodies->table[MOVERS];
    uint32_t slabbed = 0;
    plan->count = plan->slot_count = 0;
    TRY(assign_islands(plan, step, islands, &slabbed));
    if (slabbed) cut_slabs(plan, step->bodies, islands, slabbed);

    TRY(ARRAY_RESERVE(memory, &plan->tallies, plan->count + 1));
    TRY(ARRAY_RESERVE(memory, &plan->movers, movers->count + plan->count * 2 * ANCHOR_SLOTS));
    uint32_t *cursors = memset(plan->tallies.data, 0, (plan->count + 1) * sizeof *cursors);
    TRY(ARRAY_RESERVE(memory, &step->frame->columns, movers->count));
    uint32_t *keys = step->frame->columns.data;
    key_movers(plan, movers, islands, keys);
    step->frame->kernels->count_keys(keys, movers->count, cursors);
    for (size_t k = 0; k < plan->count; k++) {
        block *own = &plan->blocks.data[k];
        own->body_count = cursors[k];
        own->first_slot = (uint32_t)plan->slot_count;
        cursors[k] = own->first_slot + ANCHOR_SLOTS;
        plan->slot_count += block_slots(own);
    }
    cursors[plan->count] = (uint32_t)plan->slot_count;
    step->frame->kernels->order_by_keys(keys, movers->count, cursors, 0, plan->movers.data);
    return SWATH_OK;
}

typedef struct block_sort {
    const block_plan *plan;
    const step_context *step;
    const body_node *nodes;
    uint32_t *keys, *order;
    size_t chunk_length, pitch;
} block_sort;

/* Those that the solver does not have get a key past the last block. */
static void tally_pairs(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const block_sort job = *(const block_sort *)context;
    const uint32_t *a = job.step->solved[0], *b = job.step->solved[1];
    const uint8_t *roles = job.step->roles;
    const size_t first = chunk * job.chunk_length,
                 end = size_min(first + job.chunk_length, job.step->constraint_count);
    for (size_t i = first; i < end; i++) {
        if (roles[i] != ROLE_BODIES) {
            job.keys[i] = roles[i] == ROLE_NONE ? (uint32_t)job.plan->count
                                                : job.nodes[pushed_root(job.step, i)].block;
            continue;
        }
        const uint32_t of_a = job.nodes[a[i]].block, of_b = job.nodes[b[i]].block,
                       low = of_a < of_b ? of_a : of_b;
        const block *own = &job.plan->blocks.data[low];
        job.keys[i] = of_a + of_b - 2 * low > 1 ? own->first_slab + own->slab_count : low;
    }
    for (size_t i = first; job.plan->kinds && i < end; i++)
        job.keys[i] = job.keys[i] * ROW_KINDS + job.plan->kinds[i];
    uint32_t *tally =
        memset(job.plan->tallies.data + chunk * job.pitch, 0, job.pitch * sizeof *tally);
    job.step->frame->kernels->count_keys(job.keys + first, end - first, tally);
}

static void order_pairs(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const block_sort job = *(const block_sort *)context;
    const size_t first = chunk * job.chunk_length,
                 end = size_min(first + job.chunk_length, job.step->constraint_count);
    job.step->frame->kernels->order_by_keys(job.keys + first, end - first,
                                            job.plan->tallies.data + chunk * job.pitch,
                                            (uint32_t)first, job.order);
}

/* Wide rows get room for the worst way to fall into colours. */
static void place_rows(block_plan *plan, size_t number, size_t kind, uint32_t first,
                       uint32_t count) {
    if (kind == LEAN_ROW) {
        plan->blocks.data[number].colour_start[0] = first;
        plan->blocks.data[number].row_count = count;
        return;
    }
    size_t *used = &plan->wide_rows[kind - FIRST_WIDE_ROW];
    wide_set *set = &plan->wide.data[number * WIDE_KINDS + kind - FIRST_WIDE_ROW];
    set->first_listed = first, set->count = count, set->colour_start[0] = (uint32_t)*used;
    *used += round_up(count + (BLOCK - 1) * size_min(count, COLOURS), BLOCK);
}

swath_status sort_pairs_into_blocks(block_plan *plan, const step_context *step,
                                    const island_set *islands, uint32_t *keys, uint32_t *order) {
    const thread_pool *team = &step->frame->team;
    const uint32_t workers = threads_for_work(team, step->constraint_count);
    const size_t kinds = plan->kinds ? ROW_KINDS : 1;
    const size_t chunks = workers == 1 ? 1 : (size_t)workers * CHUNKS_A_SORTER;
    block_sort job = {plan,
                      step,
                      islands->nodes.data,
                      NULL,
                      NULL,
                      divide_up(step->constraint_count, chunks),
                      column_pitch((plan->count + 1) * kinds)};
    job.keys = keys, job.order = order;
    const size_t used = divide_up(step->constraint_count, job.chunk_length);
    TRY(ARRAY_RESERVE(step->frame->memory, &plan->tallies, chunks * job.pitch));
    if (plan->kinds) TRY(ARRAY_RESERVE(step->frame->memory, &plan->wide, plan->count * WIDE_KINDS));
    memset(plan->wide_rows, 0, sizeof plan->wide_rows);
    threads_run(team, workers, used, tally_pairs, &job);
    uint32_t row = 0;
    for (size_t k = 0; k < (plan->count + 1) * kinds; k++) {
        const uint32_t first = row;
        for (size_t chunk = 0; chunk < used; chunk++) {
            const uint32_t some = plan->tallies.data[chunk * job.pitch + k];
            plan->tallies.data[chunk * job.pitch + k] = row;
            row += some;
        }
        if (k / kinds == plan->count) continue;
        place_rows(plan, k / kinds, k % kinds, first, row - first);
        row = (uint32_t)round_up(row, BLOCK) + BLOCK;
    }
    threads_run(team, workers, used, order_pairs, &job);
    return SWATH_OK;
}
