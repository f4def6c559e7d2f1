#include "read_bodies.h"

#include "selection.h"
#include "shapes.h"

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
    const size_t stride = column->stride;
    uint32_t words[SLICE];
    for (size_t i = 0; i < count; i++)
        words[i] = scene_word(&world->state.bodies, refs[i], column->number);
    for (size_t i = 0; column->info->kind == KIND_LAYER && i < count; i++)
        words[i] = tag_layer(words[i]);
    if (column->info->kind == KIND_SHAPE)
        for (size_t i = 0; i < count; i++)
            memcpy(to + i * stride, &(swath_shape){shape_handle(world, words[i])},
                   sizeof(swath_shape));
    else
        for (size_t i = 0; i < count; i++) memcpy(to + i * stride, words + i, sizeof *words);
}

static void read_rows(void *context, size_t first, size_t end, uint32_t worker) {
    (void)worker;
    const reading *job = context;
    const scene *bodies = &job->world->state.bodies;
    for (; first < end; first += SLICE) {
        uint32_t refs[SLICE];
        size_t count = size_min(SLICE, end - first), found = 0;
        for (const input_column *column = job->out->column;
             column < job->out->column + job->out->column_count; column++) {
            const uint32_t *words = table_words(&bodies->table[MOVERS], column->number);
            if (job->is_run && words && column->stride == sizeof *words &&
                column->info->kind != KIND_LAYER) {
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
    TRY(select_to_read(world, out->count, ids, &job.is_run, &job.first_row));
    threads_split(&world->scratch.frame.team, workers, out->count, SLICE, read_rows, &job);
    return SWATH_OK;
}
