#include "write_bodies.h"

#include "../dynamics/mass.h"
#include "shapes.h"

static bool is_all_default(const swath_world *world, const input_column *column, size_t count) {
    uint32_t plain = world->state.bodies.defaults[column->number];
    for (size_t i = 0; i < count; i++) {
        if (column->info->kind == KIND_SHAPE ? input_shape(column, i) != 0
                                             : input_word(column, i) != plain)
            return false;
    }
    return true;
}

static bool any_may_sleep(const input_bodies *input) {
    const input_column *flags = input_find(input, COLUMN_FLAGS);
    for (size_t i = 0; flags && i < input->count; i++)
        if (input_word(flags, i) & SWATH_SLEEPS) return true;
    return false;
}

column_mask columns_needed(const swath_world *world, const input_bodies *input) {
    column_mask needed = 0;
    for (size_t c = 0; c < input->column_count; c++) {
        const column_mask bit = COLUMN_BITS(input->column[c].number, 1);
        if (!(world->state.bodies.columns & bit) &&
            !is_all_default(world, &input->column[c], input->count))
            needed |= bit;
    }
    return any_may_sleep(input) ? needed | COLUMN_BITS(COLUMN_REST_TIME, 1) : needed;
}

typedef struct writing {
    swath_world *world;
    const input_bodies *input;
    const selection *chosen;
    bool may_disturb; /* What it writes may concern a sleeper. */
} writing;

/* Four at a time, so that no load waits for the address of a store. */
static void scatter_words(uint32_t *column, const uint32_t *refs, const uint32_t *values,
                          size_t count) {
    size_t i = 0;
    for (size_t ahead = 0; ahead < count; ahead++) PREFETCH(column + ref_row(refs[ahead]));
    for (; i + 4 <= count; i += 4) {
        const uint32_t rows[4] = {ref_row(refs[i]), ref_row(refs[i + 1]), ref_row(refs[i + 2]),
                                  ref_row(refs[i + 3])};
        uint32_t words[4];
        memcpy(words, values + i, sizeof words);
        for (int k = 0; k < 4; k++) column[rows[k]] = words[k];
    }
    for (; i < count; i++) memcpy(column + ref_row(refs[i]), values + i, sizeof *column);
}

static void disturb_changed(const writing *job, uint32_t column, const void *values, size_t first,
                            size_t count) {
    const scene *bodies = &job->world->state.bodies;
    const column_kind kind = column_properties(column)->kind;
    for (size_t i = 0; kind != KIND_USER_DATA && i < count; i++) {
        const uint32_t ref = chosen_ref(job->chosen, first + i),
                       old = scene_word(bodies, ref, column);
        uint32_t word;
        memcpy(&word, (const uint32_t *)values + i, sizeof word);
        if (kind == KIND_WORD || kind == KIND_CHOICE ? word == old
                                                     : word_to_float(word) == word_to_float(old))
            continue;
        if (column == COLUMN_MOTION)
            sleep_disturb(&job->world->state.sleep, bodies, scene_index(bodies, ref));
        else
            store_disturb(job->world, ref);
    }
}

static void put_slice(const writing *job, uint32_t column, const void *values, size_t first,
                      size_t count) {
    const body_table *tables = job->world->state.bodies.table;
    uint32_t *movers = table_words(&tables[MOVERS], column);
    if (!(job->world->state.bodies.columns >> column & 1)) return;
    if (job->may_disturb) disturb_changed(job, column, values, first, count);
    if (!job->chosen->refs) {
        memcpy(movers + job->chosen->first_row + first, values, count * sizeof *movers);
        return;
    }
    const uint32_t *refs = job->chosen->refs + first;
    if (!job->chosen->has_statics) {
        scatter_words(movers, refs, values, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t *stored = table_words(&tables[ref_table(refs[i])], column) + ref_row(refs[i]),
                 old = *stored;
        memcpy(stored, (const uint32_t *)values + i, sizeof *stored);
        /* A static body that is set to where it is has not changed. */
        if (*stored != old && column_properties(column)->in_tiles)
            store_note_change(job->world, refs[i]);
    }
}

/* Writes a column that needs no bookkeeping. */
static void write_plain(const writing *job, const input_column *column, size_t first, size_t end) {
    const column_info *target = column->info;
    const bool rotates = target->kind == KIND_ANGLE || column->number == COLUMN_ROTATION;
    if (target->kind == KIND_LAYER || target->kind == KIND_SHAPE) return;
    for (; first < end; first += SLICE) {
        size_t count = size_min(SLICE, end - first);
        rotation_slice room;
        if (target->kind != KIND_ROTATION)
            put_slice(job, column->number, input_slice(column, first, count, room[0]), first,
                      count);
        if (!rotates) continue;
        input_rotations(job->world->scratch.frame.kernels, column, first, count, room);
        for (uint32_t k = 0; k < rotation_words(job->world->state.bodies.axes); k++)
            put_slice(job, COLUMN_ROTATION + k, room[k], first, count);
    }
}

static void write_rows(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const writing *job = context;
    for (size_t c = 0; c < job->input->column_count; c++)
        write_plain(job, &job->input->column[c], first, end);
}

/* An id may come twice, and its last entry wins, so only whole columns can be shared out. */
static void write_column(void *context, uint32_t column, uint32_t worker) {
    (void)worker;
    const writing *job = context;
    write_plain(job, &job->input->column[column], 0, job->input->count);
}

/* Tells queries of movers that are about to move, turn or grow. Where static bodies are among them,
 * put_slice does. */
static void note_movers(swath_world *world, const input_bodies *input, const selection *chosen) {
    tile_cache *movers = &world->caches.queries.table[MOVERS];
    bool moves = false;
    for (size_t c = 0; c < input->column_count; c++) moves |= input->column[c].info->in_tiles;
    if (!moves || chosen->has_statics) return;
    if (input->count > movers->changed_room) tile_cache_discard(movers);
    for (size_t i = 0; movers->built && i < input->count; i++)
        store_note_change(world, chosen_ref(chosen, i));
}

static void forget_inertias(const scene *bodies, const input_bodies *input,
                            const selection *chosen) {
    const column_mask weighed = COLUMN_BITS(COLUMN_RADIUS, 1) | COLUMN_BITS(COLUMN_SHAPE, 1) |
                                COLUMN_BITS(COLUMN_SCALE, 1) | COLUMN_BITS(COLUMN_MASS, 1) |
                                COLUMN_BITS(COLUMN_INERTIA, 1) | COLUMN_BITS(COLUMN_FLAGS, 1) |
                                COLUMN_BITS(COLUMN_MOTION, 1);
    if (!(input->given & weighed) || !scene_has(bodies, COLUMN_INVERSE_GYRATION)) return;
    for (size_t i = 0; i < input->count; i++)
        scene_put(bodies, chosen_ref(chosen, i), COLUMN_INVERSE_GYRATION, UNWEIGHED);
}

static bool may_disturb_sleepers(const swath_world *world, const input_bodies *input,
                                 const selection *chosen) {
    if (!world->state.sleep.asleep) return false;
    if (input->given & COLUMN_BITS(COLUMN_MOTION, 1)) return true;
    for (size_t i = 0; i < input->count; i++)
        if (!is_awake_dynamic(&world->state.bodies, chosen_ref(chosen, i))) return true;
    return false;
}

void write_bodies(swath_world *world, const input_bodies *input, const selection *chosen) {
    note_movers(world, input, chosen);
    forget_inertias(&world->state.bodies, input, chosen);
    writing job = {world, input, chosen, may_disturb_sleepers(world, input, chosen)};
    uint32_t workers =
        chosen->has_statics || job.may_disturb ? 1 : copy_workers(world, input->count);
    if (chosen->refs)
        threads_run(&world->scratch.frame.team, workers, input->column_count, write_column, &job);
    else
        threads_split(&world->scratch.frame.team, workers, input->count, SLICE, write_rows, &job);

    const input_column *layer = input_find(input, COLUMN_TAG),
                       *shape = input_find(input, COLUMN_SHAPE);
    const input_column *flags = input_find(input, COLUMN_FLAGS);
    for (size_t i = 0; flags && i < input->count; i++)
        world->state.bodies.flags_seen |= input_word(flags, i);
    for (size_t i = 0; layer && i < input->count; i++)
        store_set_layer(world, chosen_ref(chosen, i), input_word(layer, i));
    for (size_t i = 0; shape && i < input->count; i++)
        store_set_shape(world, chosen_ref(chosen, i), shape_word(world, input_shape(shape, i)));
}
