#include "selection.h"

#include "../core/atomic.h"
#include "shapes.h"

enum { FETCH_AHEAD = 48 };

/* Copying a body takes about this share of the time that a frame spends on it. */
static uint32_t copy_workers(const swath_world *world, size_t count) {
    return threads_for_work(&world->frame.team, count / 4);
}

swath_status check_ids(const swath_world *world, size_t count, const swath_id *ids) {
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count) store_prefetch_place(&world->bodies, ids[i + FETCH_AHEAD]);
        if (store_find(&world->bodies, ids[i]) == NO_REF)
            return FAIL(SWATH_STALE_ID,
                        "body %zu: id is stale: it was removed, or is not of this world", i);
    }
    return SWATH_OK;
}

typedef struct survey {
    const swath_world *world;
    const swath_id *ids;
    const swath_id *run; /* The stored ids that they would be, as a run; or NULL. */
    const input_bodies *values;
    uint32_t *refs;
    size_t off_run, invalid, stale, statics; /* Shared counts of the pieces that have any. */
} survey;

static survey open_survey(const swath_world *world, size_t count, const swath_id *ids,
                          size_t *first_row) {
    const body_table *movers = &world->bodies.table[MOVERS];
    uint32_t ref = store_find(&world->bodies, ids[0]);
    *first_row = ref >> 1;
    bool fits = (ref & 1) == MOVERS && *first_row + count <= movers->count;
    return (survey){.world = world,
                    .ids = ids,
                    .run = fits ? (const swath_id *)movers->ids.data + *first_row : NULL,
                    .off_run = !fits};
}

static void survey_values(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    survey *job = context;
    if (job->run &&
        memcmp(job->ids + first, job->run + first, (end - first) * sizeof *job->ids) != 0)
        shared_add(&job->off_run, 1);
    if (job->values && !input_is_valid(job->world, job->values, first, end))
        shared_add(&job->invalid, 1);
}

static void survey_refs(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    survey *job = context;
    const swath_id *ids = job->ids;
    uint32_t *refs = job->refs, all = 0;
    const body_place *places = job->world->bodies.places.data;
    const size_t index_limit = job->world->bodies.index_limit;
    for (size_t i = first; i < end; i++) {
        if (i + FETCH_AHEAD < end) store_prefetch_place(&job->world->bodies, ids[i + FETCH_AHEAD]);
        uint32_t ref = find_ref(places, index_limit, ids[i]);
        if (refs) refs[i] = ref;
        all |= ref;
    }
    /* Only NO_REF has its top bit set. */
    shared_add(&job->stale, all >> 31);
    shared_add(&job->statics, all & 1);
}

swath_status select_and_check(swath_world *world, const swath_id *ids, const input_bodies *input,
                              selection *chosen) {
    const uint32_t workers = copy_workers(world, input->count);
    *chosen = (selection){0};
    survey job = open_survey(world, input->count, ids, &chosen->first_row);
    job.values = input;
    threads_split(&world->frame.team, workers, input->count, SLICE, survey_values, &job);
    if (job.invalid) return input_check(world, input);
    if (!job.off_run) return SWATH_OK;

    TRY(buffer_reserve(&world->memory, &world->refs, input->count, sizeof(uint32_t)));
    chosen->refs = job.refs = world->refs.data;
    threads_split(&world->frame.team, workers, input->count, SLICE, survey_refs, &job);
    chosen->has_statics = job.statics != 0;
    return job.stale ? check_ids(world, input->count, ids) : SWATH_OK;
}

static bool is_all_default(const swath_world *world, const input_column *column, size_t count) {
    uint32_t plain = column_default(world->bodies.axes, column->field->column);
    for (size_t i = 0; i < count; i++) {
        if (column->field->kind == FIELD_SHAPE ? input_shape(column, i) != 0
                                               : input_word(column, i) != plain)
            return false;
    }
    return true;
}

uint32_t columns_needed(const swath_world *world, const input_bodies *input) {
    uint32_t needed = 0;
    for (const input_column *column = input->column; column < input->column + input->column_count;
         column++) {
        uint32_t bit = 1u << column->field->column;
        if (world->bodies.columns & bit || is_all_default(world, column, input->count)) continue;
        needed |= bit;
        if (column->field->kind == FIELD_ANGLE || column->field->kind == FIELD_QUATERNION)
            needed |= ((1u << rotation_words(world->bodies.axes)) - 1) << COLUMN_ROTATION;
    }
    return needed;
}

typedef struct writing {
    swath_world *world;
    const input_bodies *input;
    const selection *chosen;
} writing;

/* Four at a time, so that no load waits for the address of a store. */
static void scatter_words(uint32_t *column, const uint32_t *refs, const uint32_t *values,
                          size_t count) {
    size_t i = 0;
    for (size_t ahead = 0; ahead < count; ahead++) PREFETCH(column + (refs[ahead] >> 1));
    for (; i + 4 <= count; i += 4) {
        const uint32_t rows[4] = {refs[i] >> 1, refs[i + 1] >> 1, refs[i + 2] >> 1,
                                  refs[i + 3] >> 1};
        uint32_t words[4];
        memcpy(words, values + i, sizeof words);
        for (int k = 0; k < 4; k++) column[rows[k]] = words[k];
    }
    for (; i < count; i++) memcpy(column + (refs[i] >> 1), values + i, sizeof *column);
}

static void put_slice(const writing *job, uint32_t column, const void *values, size_t first,
                      size_t count) {
    const body_table *tables = job->world->bodies.table;
    uint32_t *movers = table_words(&tables[MOVERS], column);
    if (!(job->world->bodies.columns >> column & 1)) return;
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
        uint32_t *stored = table_words(&tables[refs[i] & 1], column) + (refs[i] >> 1),
                 old = *stored;
        memcpy(stored, (const uint32_t *)values + i, sizeof *stored);
        /* A static body that is set to where it is has not changed. */
        if (*stored != old && column < COLUMN_ANGLE) store_note_change(job->world, refs[i]);
    }
}

/* Writes a column that needs no bookkeeping. */
static void write_plain(const writing *job, const input_column *column, size_t first, size_t end) {
    const field *target = column->field;
    const bool rotates = target->kind == FIELD_ANGLE || target->column == COLUMN_ROTATION;
    if (target->kind == FIELD_LAYER || target->kind == FIELD_SHAPE) return;
    for (; first < end; first += SLICE) {
        size_t count = size_min(SLICE, end - first);
        rotation_slice room;
        if (target->kind != FIELD_QUATERNION)
            put_slice(job, target->column, input_slice(column, first, count, room[0]), first,
                      count);
        if (!rotates) continue;
        input_rotations(job->world->frame.kernels, column, first, count, room);
        for (uint32_t k = 0; k < rotation_words(job->world->bodies.axes); k++)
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
    tile_cache *movers = &world->map.table[MOVERS];
    bool moves = false;
    for (size_t c = 0; c < input->column_count; c++)
        moves |= input->column[c].field->column <= COLUMN_ANGLE;
    if (!moves || chosen->has_statics) return;
    if (input->count > movers->changed_room) tile_cache_discard(movers);
    for (size_t i = 0; movers->built && i < input->count; i++)
        store_note_change(world, chosen_ref(chosen, i));
}

void write_bodies(swath_world *world, const input_bodies *input, const selection *chosen) {
    note_movers(world, input, chosen);
    writing job = {world, input, chosen};
    uint32_t workers = chosen->has_statics ? 1 : copy_workers(world, input->count);
    if (chosen->refs)
        threads_run(&world->frame.team, workers, input->column_count, write_column, &job);
    else
        threads_split(&world->frame.team, workers, input->count, SLICE, write_rows, &job);

    const input_column *layer = input_find(input, FIELD_LAYER),
                       *shape = input_find(input, FIELD_SHAPE);
    for (size_t i = 0; layer && i < input->count; i++)
        store_set_layer(world, chosen_ref(chosen, i), input_word(layer, i));
    for (size_t i = 0; shape && i < input->count; i++)
        store_set_shape(world, chosen_ref(chosen, i), shape_word(world, input_shape(shape, i)));
}

typedef struct reading {
    const swath_world *world;
    const swath_id *ids;
    const input_bodies *out;
    bool is_run;
    size_t first_row;
} reading;

static void read_slice(const swath_world *world, const input_column *column, const uint32_t *refs,
                       size_t first, size_t count) {
    char *to = column->data + first * column->stride;
    for (size_t i = 0; i < count; i++, to += column->stride) {
        uint32_t word = scene_word(&world->bodies, refs[i], column->field->column);
        if (column->field->kind == FIELD_LAYER) word = tag_layer(word);
        if (column->field->kind == FIELD_SHAPE)
            memcpy(to, &(swath_shape){shape_handle(world, word)}, sizeof(swath_shape));
        else
            memcpy(to, &word, sizeof word);
    }
}

static void read_rows(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const reading *job = context;
    const scene *bodies = &job->world->bodies;
    for (; first < end; first += SLICE) {
        uint32_t refs[SLICE];
        size_t count = size_min(SLICE, end - first), found = 0;
        for (const input_column *column = job->out->column;
             column < job->out->column + job->out->column_count; column++) {
            const uint32_t *words = table_words(&bodies->table[MOVERS], column->field->column);
            if (job->is_run && words && column->stride == sizeof *words &&
                column->field->kind != FIELD_LAYER) {
                memcpy(column->data + first * sizeof *words, words + job->first_row + first,
                       count * sizeof *words);
                continue;
            }
            for (; found < count; found++)
                refs[found] = store_find(bodies, job->ids[first + found]);
            read_slice(job->world, column, refs, first, count);
        }
    }
}

swath_status read_bodies(const swath_world *world, const swath_id *ids, const input_bodies *out) {
    const uint32_t workers = copy_workers(world, out->count);
    reading job = {.world = world, .ids = ids, .out = out};
    survey check = open_survey(world, out->count, ids, &job.first_row);
    if (check.run)
        threads_split(&world->frame.team, workers, out->count, SLICE, survey_values, &check);
    job.is_run = !check.off_run;
    if (!job.is_run)
        threads_split(&world->frame.team, workers, out->count, SLICE, survey_refs, &check);
    if (check.stale) return check_ids(world, out->count, ids);
    threads_split(&world->frame.team, workers, out->count, SLICE, read_rows, &job);
    return SWATH_OK;
}
