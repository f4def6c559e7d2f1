#include "continuous.h"

#include "strike.h"

/* A body that is caught between two others could take blows without end. Once they have cost it
 * MOST_EFFORT it halts for the rest of the step, and the solver has it next time. A blow that
 * hardly moves it costs little, so that a heavy body can plough through many. */
enum { MOST_EFFORT = 1024, HARD_BLOW = 16, STUCK_BLOW = 64 };
#define LIGHT_SHARE 0.05

typedef struct following {
    encounter_sink sink; /* First, so that its `drain` can find the rest. */
    continuous_scratch *scratch;
    const step_context *step;
    meeting_log *log;
    size_t path_count;
    bool has_swept_movers;
    swath_status status; /* Of what a callback did. */
    const path *deflected;
} following;

/* NULL for a body that is still on its first path. */
static path *later_path(const following *job, uint32_t ref) {
    const uint32_t link = job->path_count && ref_table(ref) == MOVERS
                              ? job->scratch->path_links.data[ref_row(ref)]
                              : 0;
    return link ? &job->scratch->paths.data[link - 1] : NULL;
}

static path path_of(const following *job, uint32_t index) {
    const uint32_t ref = scene_ref(job->step->bodies, index);
    const path *later = later_path(job, ref);
    return later ? *later : first_path(job->step, ref);
}

static uint32_t version_of(const following *job, uint32_t index) {
    const path *later =
        job->path_count ? later_path(job, scene_ref(job->step->bodies, index)) : NULL;
    return later ? later->version : 0;
}

static swath_status store_path(following *job, const path *way) {
    continuous_scratch *scratch = job->scratch;
    heap *memory = job->step->frame->memory;
    if (job->path_count == 0) {
        const size_t movers = job->step->bodies->table[MOVERS].count;
        TRY(ARRAY_RESERVE(memory, &scratch->path_links, movers));
        memset(scratch->path_links.data, 0, movers * sizeof *scratch->path_links.data);
    }
    uint32_t *link = &scratch->path_links.data[ref_row(way->ref)];
    TRY(ARRAY_EXTEND(memory, &scratch->paths, job->path_count + 1));
    if (*link == 0) *link = (uint32_t)++job->path_count;
    scratch->paths.data[*link - 1] = *way;
    return SWATH_OK;
}

static swath_status log_encounter(const following *job, const encounter *met, const path ways[2],
                                  double blow) {
    const solid a = path_pose(job->step, &ways[0], met->time),
                b = path_pose(job->step, &ways[1], met->time);
    return log_meeting(job->log, job->step,
                       (meeting){met->body[0],
                                 met->body[1],
                                 met->time,
                                 {met->normal[0], met->normal[1], met->normal[2]},
                                 .blow = (float)blow},
                       &a, &b);
}

static swath_status take_touch(const following *job, const encounter *met) {
    return log_encounter(job, met,
                         (const path[]){path_of(job, met->body[0]), path_of(job, met->body[1])}, 0);
}

/* Takes the columns of a contact list. Nothing can come before a touch at the very start. */
static swath_status queue_encounters(following *job, const uint32_t *const columns[],
                                     size_t count) {
    for (size_t i = 0; i < count; i++) {
        encounter met = {.body = {columns[CONTACT_A][i] & ~ENCOUNTER_FLAGS, columns[CONTACT_B][i]},
                         .flags = columns[CONTACT_A][i] & ENCOUNTER_FLAGS};
        memcpy(&met.time, columns[CONTACT_DEPTH] + i, sizeof met.time);
        for (uint32_t axis = 0; axis < size_min(job->step->bodies->axes, MAX_AXES); axis++)
            memcpy(&met.normal[axis], columns[CONTACT_NORMAL + axis] + i, sizeof(float));
        for (int side = 0; side < 2; side++) met.version[side] = version_of(job, met.body[side]);
        TRY(met.time == 0 && !met.flags && job->path_count == 0
                ? take_touch(job, &met)
                : queue_push(&job->scratch->queue, job->step->frame->memory, &met));
    }
    return SWATH_OK;
}

static bool drain_to_queue(encounter_sink *sink) {
    following *job = (following *)sink;
    const contact_batch *batch = sink->batch;
    const uint32_t *const columns[] = {batch->a,
                                       batch->b,
                                       (const uint32_t *)batch->depth,
                                       (const uint32_t *)batch->normal[0],
                                       (const uint32_t *)batch->normal[1],
                                       (const uint32_t *)batch->normal[2]};
    job->status = queue_encounters(job, columns, batch->count);
    return job->status == SWATH_OK;
}

static bool meet_mover(following *job, uint32_t index, uint32_t version) {
    if (index == job->deflected->index || version_of(job, index) != version) return true;
    const path other = path_of(job, index);
    return find_mover_encounters(job->step, job->deflected, &other, job->deflected->from,
                                 &job->sink);
}

static bool meet_first_path(void *context, uint32_t number, const uint32_t *item) {
    (void)number;
    following *job = context;
    return meet_mover(job, tag_index(item[job->scratch->finder.paths.bulk.layout.tag]), 0);
}

static bool meet_later_path(void *context, const grid_entry *entry) {
    return meet_mover(context, entry->index, entry->version);
}

static swath_status follow_new_path(following *job, const path *way) {
    const step_context *step = job->step;
    worker_scratch *own = frame_worker(step->frame, 0);
    const uint32_t swept = job->has_swept_movers
                               ? step->bodies->rules.swept[scene_layer(step->bodies, way->index)]
                               : 0;
    const box bounds = path_box(step, way, way->from, true);
    job->deflected = way;
    const bool finished =
        find_static_encounters(step, way, 1, way->from, own, &job->sink) &&
        (!swept || (tile_cache_probe(
                        &job->scratch->finder.paths, step->frame->kernels,
                        &(tile_cache_search){1, &bounds, swept, meet_first_path, job, NULL}, own) &&
                    grid_search(&job->scratch->grid, &bounds, meet_later_path, job))) &&
        drain_encounters(&job->sink);
    if (!finished) return job->status;
    return swept ? grid_add(&job->scratch->grid, step->frame->memory, &bounds, way->index,
                            way->version)
                 : SWATH_OK;
}

/* What a blow does to each path of one of its two wholes. */
typedef struct deflection {
    const encounter *met;
    vec3 change, pivot; /* In the rate of the struck body's pivot, and where that is. */
    double spin;        /* The change in its turn. */
    uint32_t effort;
    bool turns;
} deflection;

static void halt(const step_context *step, path *way, const deflection *blow) {
    memset(way->rate, 0, sizeof way->rate);
    if (blow->turns) set_turn(&way->turning, (vec3){0, 0, 0});
    if (!(blow->met->flags & ENCOUNTER_CRUSHED)) return;
    /* Rounding must get no chance to take it further. */
    way->body = scene_solid(step->bodies, way->ref);
    turn_solid(step->frame->kernels, step->bodies->axes, &way->turning, way->from, &way->body);
    memset(way->gone, 0, sizeof way->gone);
    way->turned = 0;
}

static void deflect(const step_context *step, path *way, const deflection *blow) {
    const double time = blow->met->time;
    way->body = path_pose(step, way, time);
    for (int axis = 0; axis < MAX_AXES; axis++)
        way->gone[axis] += way->rate[axis] * (time - way->from);
    way->turned += way->turning.spin[2] * (time - way->from);
    way->from = time;
    way->version++;
    way->effort += blow->effort;
    way->halted = way->effort >= MOST_EFFORT;
    vec3 rate = vec3_add(vec3_from_doubles(way->rate), blow->change);
    if (blow->spin != 0) {
        const vec3 spin = {0, 0, blow->spin};
        rate = vec3_add(rate, vec3_cross(spin, vec3_sub(turn_pivot(2, &way->turning, &way->body),
                                                        blow->pivot)));
        set_turn(&way->turning, vec3_add(vec3_from_doubles(way->turning.spin), spin));
    }
    vec3_to_doubles(rate, way->rate);
    if (way->halted) halt(step, way, blow);
}

static swath_status deflect_whole(following *job, const path *struck, const deflection *blow) {
    const part_table *parts = &job->step->bodies->parts;
    for (uint32_t index = part_root(parts, struck->index); index != NO_BODY;
         index = next_in_whole(parts, index)) {
        path way = index == struck->index ? *struck : path_of(job, index);
        deflect(job->step, &way, blow);
        TRY(store_path(job, &way));
    }
    return SWATH_OK;
}

static swath_status follow_whole(following *job, uint32_t struck) {
    const part_table *parts = &job->step->bodies->parts;
    for (uint32_t index = part_root(parts, struck); index != NO_BODY;
         index = next_in_whole(parts, index)) {
        const path way = path_of(job, index);
        TRY(follow_new_path(job, &way));
    }
    return SWATH_OK;
}

static swath_status take_blow(following *job, const encounter *met) {
    const step_context *step = job->step;
    path ways[] = {path_of(job, met->body[0]), path_of(job, met->body[1])};
    double inverse[2];
    inverse_masses(step->bodies, ways[0].ref, ways[1].ref, inverse);
    /* A halted body stands like a wall, though it still takes its share of the momentum. */
    const double yields[] = {ways[0].halted ? 0 : inverse[0], ways[1].halted ? 0 : inverse[1]};
    if (yields[0] + yields[1] == 0) return log_encounter(job, met, ways, 0);

    const strike_effect effect = strike(step, met, ways, yields);
    TRY(log_encounter(job, met, ways, effect.impulse));
    for (int side = 0; side < 2; side++) {
        if (yields[side] == 0) continue;
        float *sunk = ref_table(ways[!side].ref) == STATICS ? &ways[side].sunk.in_statics
                                                            : &ways[side].sunk.in_pushers;
        if (inverse[!side] == 0) *sunk = (float)real_max(*sunk, effect.depth);
        const double share = yields[side] / (yields[0] + yields[1]);
        TRY(deflect_whole(job, &ways[side],
                          &(deflection){met, vec3_from_doubles(effect.rates.linear[side]),
                                        effect.pivot[side], effect.rates.spin[side],
                                        share < LIGHT_SHARE            ? 1
                                        : met->time == ways[side].from ? STUCK_BLOW
                                                                       : HARD_BLOW,
                                        body_turns(step->bodies, ways[side].ref)}));
    }
    for (int side = 0; side < 2; side++)
        if (yields[side] > 0) TRY(follow_whole(job, ways[side].index));
    return SWATH_OK;
}

static bool rests_in_touch(const step_context *step, size_t i) {
    if (step->kept[i] == UNSOLVED || !met_last_step(step, i)) return false;
    const near_pair pair = near_pair_at(step, i);
    return pair.between.distance <= RESTING_GAP * pair_size(step->bodies, pair.ref[0], pair.ref[1]);
}

/* A swept pair that the solver parted has met, even if its paths never touch. So has one that met
 * before, and is still the solver's. */
static swath_status log_solved_pairs(const following *job) {
    const step_context *step = job->step;
    for (size_t g = 0; step->bodies->rules.asked & SWATH_SWEPT && g < step->pairs->group_count;
         g++) {
        const list_group *group = &step->pairs->groups.data[g];
        if (!(rule_actions(layer_pair_rule(&step->bodies->rules, group->key)) & SWATH_SWEPT))
            continue;
        for (size_t i = group->first; i < group->end; i++) {
            if (!(step->impulses[i] > 0) && !rests_in_touch(step, i)) continue;
            const near_pair pair = near_pair_at(step, i);
            const solid a = scene_solid(step->bodies, pair.ref[0]),
                        b = scene_solid(step->bodies, pair.ref[1]);
            meeting met = {.a = list_words(step->pairs, CONTACT_A)[i],
                           .b = list_words(step->pairs, CONTACT_B)[i],
                           .solved = step->impulses[i]};
            for (int axis = 0; axis < MAX_AXES; axis++)
                met.normal[axis] = (float)pair.between.normal[axis];
            TRY(log_meeting(job->log, step, met, &a, &b));
        }
    }
    return SWATH_OK;
}

static void write_travels(const following *job) {
    const step_context *step = job->step;
    for (const path *way = job->scratch->paths.data;
         job->path_count && way < job->scratch->paths.data + job->path_count; way++) {
        const double rest = 1 - way->from;
        for (uint32_t axis = 0; axis < MAX_AXES && axis < step->bodies->axes; axis++)
            motion_travel(step->moves, axis)[ref_row(way->ref)] =
                (float)(way->gone[axis] + way->rate[axis] * rest);
        if (body_turns(step->bodies, way->ref))
            motion_turn(step->moves)[ref_row(way->ref)] =
                (float)(way->turned + way->turning.spin[2] * rest);
    }
}

static bool is_current(const void *context, const encounter *met) {
    return met->version[0] == version_of(context, met->body[0]) &&
           met->version[1] == version_of(context, met->body[1]);
}

static swath_status take_encounters(following *job) {
    encounter_queue *queue = &job->scratch->queue;
    for (size_t current = queue->count; queue->count;) {
        /* Each blow on a body in a crowd outdates many, which would pile up. */
        if (queue->count > 2 * current) {
            queue_filter(queue, is_current, job);
            current = queue->count;
            continue;
        }
        const encounter met = queue_pop(queue);
        if (!is_current(job, &met)) continue;
        /* A step of no time moves nothing, and changes no velocity. */
        TRY(met.flags & ENCOUNTER_BLOW && job->step->moves->dt > 0 ? take_blow(job, &met)
                                                                   : take_touch(job, &met));
    }
    return SWATH_OK;
}

swath_status follow_paths(continuous_scratch *scratch, const step_context *step, meeting_log *log) {
    list *found[2];
    TRY(find_first_encounters(&scratch->finder, step, found));
    following job = {
        .scratch = scratch, .step = step, .log = log, .has_swept_movers = found[1] != NULL};
    log->count = scratch->queue.count = 0;
    grid_clear(&scratch->grid, step->bodies->axes);
    TRY(log_solved_pairs(&job));
    for (int k = 0; k < 2; k++)
        if (found[k])
            TRY(queue_encounters(&job, (const uint32_t *const *)found[k]->words, found[k]->count));
    if (scratch->queue.count == 0) return SWATH_OK;

    job.sink =
        (encounter_sink){.batch = &frame_worker(step->frame, 0)->contacts, .drain = drain_to_queue};
    job.sink.batch->count = 0;
    TRY(take_encounters(&job));
    write_travels(&job);
    return SWATH_OK;
}
