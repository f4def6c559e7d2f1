#include "selection.h"

#include "../core/atomic.h"
#include "shapes.h"

enum { FETCH_AHEAD = 48 };

/* Copying a body takes about this share of the time that a frame spends on it. */
static uint32_t copy_workers(const swath_world *world, size_t count) {
    return crew_workers(&world->shop.team, count / 4);
}

swath_status check_ids(const swath_world *world, size_t count, const swath_id *ids) {
    for (size_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count) store_prefetch_place(&world->bodies, ids[i + FETCH_AHEAD]);
        if (store_find(&world->bodies, ids[i]) == NO_SPOT)
            return FAIL(SWATH_STALE_ID,
                        "body %zu: id is stale: it was removed, or is not of this world", i);
    }
    return SWATH_OK;
}

typedef struct survey {
    const swath_world *world;
    const swath_id *ids;
    const swath_id *run; /* The stored ids that they would be, as a run; or NULL. */
    const given_bodies *values;
    uint32_t *spots;
    size_t off_run, invalid, stale, statics; /* Shared counts of the pieces that have any. */
} survey;

static survey open_survey(const swath_world *world, size_t count, const swath_id *ids,
                          size_t *first_row) {
    const body_table *movers = &world->bodies.table[MOVERS];
    uint32_t spot = store_find(&world->bodies, ids[0]);
    *first_row = spot >> 1;
    bool fits = (spot & 1) == MOVERS && *first_row + count <= movers->count;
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
    if (job->values && !given_is_valid(job->world, job->values, first, end))
        shared_add(&job->invalid, 1);
}

static void survey_spots(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    survey *job = context;
    const swath_id *ids = job->ids;
    uint32_t *spots = job->spots, all = 0;
    const body_place *places = job->world->bodies.places.data;
    const size_t index_limit = job->world->bodies.index_limit;
    for (size_t i = first; i < end; i++) {
        if (i + FETCH_AHEAD < end) store_prefetch_place(&job->world->bodies, ids[i + FETCH_AHEAD]);
        uint32_t spot = find_spot(places, index_limit, ids[i]);
        if (spots) spots[i] = spot;
        all |= spot;
    }
    /* Only NO_SPOT has its top bit set. */
    shared_add(&job->stale, all >> 31);
    shared_add(&job->statics, all & 1);
}

swath_status select_and_check(swath_world *world, const swath_id *ids, const given_bodies *given,
                              selection *chosen) {
    const uint32_t workers = copy_workers(world, given->count);
    *chosen = (selection){0};
    survey job = open_survey(world, given->count, ids, &chosen->first_row);
    job.values = given;
    crew_split(&world->shop.team, workers, given->count, SLICE, survey_values, &job);
    if (job.invalid) return given_check(world, given);
    if (!job.off_run) return SWATH_OK;

    TRY(buffer_reserve(&world->memory, &world->spots, given->count, sizeof(uint32_t)));
    chosen->spots = job.spots = world->spots.data;
    crew_split(&world->shop.team, workers, given->count, SLICE, survey_spots, &job);
    chosen->has_statics = job.statics != 0;
    return job.stale ? check_ids(world, given->count, ids) : SWATH_OK;
}

static bool is_all_default(const swath_world *world, const given_column *column, size_t count) {
    uint32_t plain = column_default(world->bodies.axes, column->field->column);
    for (size_t i = 0; i < count; i++) {
        if (column->field->kind == FIELD_SHAPE ? given_shape(column, i) != 0
                                               : given_word(column, i) != plain)
            return false;
    }
    return true;
}

uint32_t columns_needed(const swath_world *world, const given_bodies *given) {
    uint32_t needed = 0;
    for (const given_column *column = given->column; column < given->column + given->column_count;
         column++) {
        uint32_t bit = 1u << column->field->column;
        if (world->bodies.columns & bit || is_all_default(world, column, given->count)) continue;
        needed |= bit;
        if (column->field->kind == FIELD_ANGLE || column->field->kind == FIELD_QUATERNION)
            needed |= ((1u << rotation_words(world->bodies.axes)) - 1) << COLUMN_ROTATION;
    }
    return needed;
}

typedef struct writing {
    swath_world *world;
    const given_bodies *given;
    const selection *chosen;
} writing;

/* Four at a time, so that no load waits for the address of a store. */
static void scatter_words(uint32_t *column, const uint32_t *spots, const uint32_t *values,
                          size_t count) {
    size_t i = 0;
    for (size_t ahead = 0; ahead < count; ahead++) PREFETCH(column + (spots[ahead] >> 1));
    for (; i + 4 <= count; i += 4) {
        const uint32_t rows[4] = {spots[i] >> 1, spots[i + 1] >> 1, spots[i + 2] >> 1,
                                  spots[i + 3] >> 1};
        uint32_t words[4];
        memcpy(words, values + i, sizeof words);
        for (int k = 0; k < 4; k++) column[rows[k]] = words[k];
    }
    for (; i < count; i++) memcpy(column + (spots[i] >> 1), values + i, sizeof *column);
}

static void put_slice(const writing *job, uint32_t column, const void *values, size_t first,
                      size_t count) {
    const body_table *tables = job->world->bodies.table;
    uint32_t *movers = table_words(&tables[MOVERS], column);
    if (!(job->world->bodies.columns >> column & 1)) return;
    if (!job->chosen->spots) {
        memcpy(movers + job->chosen->first_row + first, values, count * sizeof *movers);
        return;
    }
    const uint32_t *spots = job->chosen->spots + first;
    if (!job->chosen->has_statics) {
        scatter_words(movers, spots, values, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t *stored = table_words(&tables[spots[i] & 1], column) + (spots[i] >> 1),
                 old = *stored;
        memcpy(stored, (const uint32_t *)values + i, sizeof *stored);
        /* A static body that is set to where it is has not changed. */
        if (*stored != old && column < COLUMN_ANGLE) store_note_change(job->world, spots[i]);
    }
}

/* Writes a column that needs no bookkeeping. */
static void write_plain(const writing *job, const given_column *column, size_t first, size_t end) {
    const field *target = column->field;
    const bool rotates = target->kind == FIELD_ANGLE || target->column == COLUMN_ROTATION;
    if (target->kind == FIELD_LAYER || target->kind == FIELD_SHAPE) return;
    for (; first < end; first += SLICE) {
        size_t count = size_min(SLICE, end - first);
        rotation_slice room;
        if (target->kind != FIELD_QUATERNION)
            put_slice(job, target->column, given_slice(column, first, count, room[0]), first,
                      count);
        if (!rotates) continue;
        given_rotations(job->world->shop.kernels, column, first, count, room);
        for (uint32_t k = 0; k < rotation_words(job->world->bodies.axes); k++)
            put_slice(job, COLUMN_ROTATION + k, room[k], first, count);
    }
}

static void write_rows(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const writing *job = context;
    for (size_t c = 0; c < job->given->column_count; c++)
        write_plain(job, &job->given->column[c], first, end);
}

/* An id may come twice, and its last entry wins, so only whole columns can be shared out. */
static void write_column(void *context, uint32_t column, uint32_t worker) {
    (void)worker;
    const writing *job = context;
    write_plain(job, &job->given->column[column], 0, job->given->count);
}

/* Tells queries of movers that are about to move, turn or grow. Where static bodies are among them,
 * put_slice does. */
static void note_movers(swath_world *world, const given_bodies *given, const selection *chosen) {
    standing_set *movers = &world->map.table[MOVERS];
    bool moves = false;
    for (size_t c = 0; c < given->column_count; c++)
        moves |= given->column[c].field->column <= COLUMN_ANGLE;
    if (!moves || chosen->has_statics) return;
    if (given->count > movers->changed_room) standing_discard(movers);
    for (size_t i = 0; movers->built && i < given->count; i++)
        store_note_change(world, chosen_spot(chosen, i));
}

void write_bodies(swath_world *world, const given_bodies *given, const selection *chosen) {
    note_movers(world, given, chosen);
    writing job = {world, given, chosen};
    uint32_t workers = chosen->has_statics ? 1 : copy_workers(world, given->count);
    if (chosen->spots)
        crew_run(&world->shop.team, workers, given->column_count, write_column, &job);
    else
        crew_split(&world->shop.team, workers, given->count, SLICE, write_rows, &job);

    const given_column *layer = given_find(given, FIELD_LAYER),
                       *shape = given_find(given, FIELD_SHAPE);
    for (size_t i = 0; layer && i < given->count; i++)
        store_set_layer(world, chosen_spot(chosen, i), given_word(layer, i));
    for (size_t i = 0; shape && i < given->count; i++)
        store_set_shape(world, chosen_spot(chosen, i), shape_word(world, given_shape(shape, i)));
}

typedef struct reading {
    const swath_world *world;
    const swath_id *ids;
    const given_bodies *out;
    bool is_run;
    size_t first_row;
} reading;

static void read_slice(const swath_world *world, const given_column *column, const uint32_t *spots,
                       size_t first, size_t count) {
    char *to = column->data + first * column->stride;
    for (size_t i = 0; i < count; i++, to += column->stride) {
        uint32_t word = scene_word(&world->bodies, spots[i], column->field->column);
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
        uint32_t spots[SLICE];
        size_t count = size_min(SLICE, end - first), found = 0;
        for (const given_column *column = job->out->column;
             column < job->out->column + job->out->column_count; column++) {
            const uint32_t *words = table_words(&bodies->table[MOVERS], column->field->column);
            if (job->is_run && words && column->stride == sizeof *words &&
                column->field->kind != FIELD_LAYER) {
                memcpy(column->data + first * sizeof *words, words + job->first_row + first,
                       count * sizeof *words);
                continue;
            }
            for (; found < count; found++)
                spots[found] = store_find(bodies, job->ids[first + found]);
            read_slice(job->world, column, spots, first, count);
        }
    }
}

swath_status read_bodies(const swath_world *world, const swath_id *ids, const given_bodies *out) {
    const uint32_t workers = copy_workers(world, out->count);
    reading job = {.world = world, .ids = ids, .out = out};
    survey check = open_survey(world, out->count, ids, &job.first_row);
    if (check.run) crew_split(&world->shop.team, workers, out->count, SLICE, survey_values, &check);
    job.is_run = !check.off_run;
    if (!job.is_run)
        crew_split(&world->shop.team, workers, out->count, SLICE, survey_spots, &check);
    if (check.stale) return check_ids(world, out->count, ids);
    crew_split(&world->shop.team, workers, out->count, SLICE, read_rows, &job);
    return SWATH_OK;
}
