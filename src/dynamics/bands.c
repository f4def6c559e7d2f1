#include "bands.h"

#include <math.h>

enum { SAMPLES_A_BAND = 16, KEYS = NO_BAND + 1, TALLY_PITCH = 80, CHUNKS_A_BANDER = 4, RUN = 8 };

typedef struct banding banding;
typedef void band_finder(const banding *job, size_t first, size_t end, uint8_t *bands);

struct banding {
    band_plan *plan;
    const scene *bodies;
    const motion *moves;
    const list *contacts;
    uint32_t axis;
    float borders[MOST_BANDS]; /* Where each band begins; infinite for those not in use. */
    /* The counting sort under way. */
    banded *into;
    band_finder *find;
    size_t count, chunk_length;
};

/* Bands should be several bodies thick, or many contacts would span them. */
static uint32_t band_count_for(size_t movers, uint32_t axes) {
    uint32_t count = 1;
    for (; count < MOST_BANDS; count++) {
        size_t side = (size_t)(count + 1) * (axes == 2 ? 8 : 4);
        if (side * side * (axes == 2 ? 1 : side) > movers || (size_t)count * 512 > movers) break;
    }
    return count;
}

/* Picks the axis on which the middle half of a sample is widest, and cuts it by that sample. */
static swath_status choose_borders(banding *job, frame_context *frame) {
    const body_table *movers = &job->bodies->table[MOVERS];
    const size_t bands = job->plan->count, samples = bands * SAMPLES_A_BAND;
    TRY(ARRAY_RESERVE(frame->memory, &frame->sample, samples * sizeof(keyed)));
    keyed *sample = frame->sample.raw.data;
    double widest = -1;
    for (size_t band = 0; band < MOST_BANDS; band++) job->borders[band] = INFINITY;
    for (uint32_t axis = 0; bands > 1 && axis < job->bodies->axes; axis++) {
        for (size_t k = 0; k < samples; k++)
            sample[k] =
                (keyed){.key = float_to_key(table_floats(
                            movers, COLUMN_POSITION + axis)[sample_position(k, movers->count)])};
        TRY(frame_sort(frame, sample, samples));
        double width = (double)key_to_float((uint32_t)sample[samples * 3 / 4].key) -
                       key_to_float((uint32_t)sample[samples / 4].key);
        /* A round crowd must not change its axis by chance: last step's impulses are filed by band.
         */
        if (width <= 1.25 * widest) continue;
        widest = width;
        job->axis = axis;
        for (size_t band = 1; band < bands; band++)
            job->borders[band] = key_to_float((uint32_t)sample[band * SAMPLES_A_BAND].key);
    }
    return SWATH_OK;
}

static void find_mover_bands(const banding *job, size_t first, size_t end, uint8_t *bands) {
    const float *positions = table_floats(&job->bodies->table[MOVERS], COLUMN_POSITION + job->axis);
    const uint32_t longest_step = (uint32_t)power_of_two(exponent_above(job->plan->count)) / 2;
    for (; first < end; first += RUN) {
        /* Several searches side by side, since each step of one waits for the last. */
        uint32_t found[RUN] = {0};
        float sought[RUN];
        for (size_t k = 0; k < RUN; k++) sought[k] = positions[size_min(first + k, end - 1)];
        for (uint32_t step = longest_step; step; step /= 2)
            for (size_t k = 0; k < RUN; k++)
                found[k] += (uint32_t)(sought[k] >= job->borders[found[k] + step]) * step;
        for (size_t k = 0; k < RUN; k++) bands[first + k] = (uint8_t)found[k];
    }
}

static void find_contact_bands(const banding *job, size_t first, size_t end, uint8_t *bands) {
    const uint32_t *a = list_words(job->contacts, CONTACT_A),
                   *b = list_words(job->contacts, CONTACT_B);
    const list_group *groups = job->contacts->groups.data;
    const solver_body *bodies = band_body(job->plan, 0);
    const uint32_t parity = job->plan->parity;
    memset(bands + first, NO_BAND, end - first);
    for (const list_group *group = groups; group < groups + job->contacts->group_count; group++) {
        const rule *both = layer_pair_rule(&job->bodies->rules, group->key);
        if (!(rule_actions(both) & SWATH_SEPARATE)) continue;
        const size_t from = size_max(first, group->first), to = size_min(end, group->end);
        for (size_t i = from; i < to; i++) {
            const solver_body *body_a = bodies + a[i], *body_b = bodies + b[i];
            if (is_pushed(body_a) || is_pushed(body_b))
                bands[i] = (uint8_t)contact_band(body_a, body_b, parity);
        }
        for (size_t i = from; both->minds_owners && i < to; i++)
            if (!(scene_terms(job->bodies, both, a[i], b[i])->actions & SWATH_SEPARATE))
                bands[i] = NO_BAND;
    }
}

static void tally_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const banding *job = context;
    size_t first = chunk * job->chunk_length, end = size_min(first + job->chunk_length, job->count);
    uint32_t *tally = memset((uint32_t *)job->plan->tallies.data + (size_t)chunk * TALLY_PITCH, 0,
                             KEYS * sizeof *tally);
    uint8_t *bands = job->into->bands.data;
    job->find(job, first, end, bands);
    for (; first + RUN <= end; first += RUN) {
        uint8_t ahead[RUN]; /* Loaded before any store: see kernels/vector/compress.h. */
        memcpy(ahead, bands + first, sizeof ahead);
        for (size_t k = 0; k < RUN; k++) tally[ahead[k]]++;
    }
    for (; first < end; first++) tally[bands[first]]++;
}

static void order_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const banding *job = context;
    size_t first = chunk * job->chunk_length, end = size_min(first + job->chunk_length, job->count);
    uint32_t *next = (uint32_t *)job->plan->tallies.data + (size_t)chunk * TALLY_PITCH,
             *order = job->into->order.data;
    const uint8_t *bands = job->into->bands.data;
    for (; first + RUN <= end; first += RUN) {
        uint8_t ahead[RUN];
        uint32_t places[RUN];
        memcpy(ahead, bands + first, sizeof ahead);
        for (size_t k = 0; k < RUN; k++) places[k] = next[ahead[k]]++;
        for (size_t k = 0; k < RUN; k++) order[places[k]] = (uint32_t)(first + k);
    }
    for (; first < end; first++) order[next[bands[first]]++] = (uint32_t)first;
}

/* A stable counting sort by band. */
static swath_status sort_into_bands(banding *job, frame_context *frame, banded *into, size_t count,
                                    band_finder *find) {
    const uint32_t workers = threads_for_work(&frame->team, count);
    job->into = into, job->find = find, job->count = count;
    job->chunk_length = round_up(count / ((size_t)workers * CHUNKS_A_BANDER) + 1, CACHE_LINE);
    const size_t chunks = divide_up(count, job->chunk_length);
    TRY(buffer_reserve(frame->memory, &into->bands, count, 1));
    TRY(buffer_reserve(frame->memory, &into->order, count, sizeof(uint32_t)));
    TRY(buffer_reserve(frame->memory, &job->plan->tallies, chunks * TALLY_PITCH, sizeof(uint32_t)));
    threads_run(&frame->team, workers, chunks, tally_chunk, job);
    uint32_t total = 0, *tallies = job->plan->tallies.data;
    for (size_t band = 0; band < KEYS; band++) {
        into->start[band] = total;
        for (size_t chunk = 0; chunk < chunks; chunk++) {
            uint32_t tally = tallies[chunk * TALLY_PITCH + band];
            tallies[chunk * TALLY_PITCH + band] = total;
            total += tally;
        }
    }
    into->start[KEYS] = total;
    threads_run(&frame->team, workers, chunks, order_chunk, job);
    return SWATH_OK;
}

static void seat_band(void *context, uint32_t band, uint32_t worker) {
    (void)worker;
    const banding *job = context;
    const band_plan *plan = job->plan;
    const uint32_t axes = job->bodies->axes, words = solver_words(axes),
                   *rows = plan->movers.order.data;
    const size_t first = plan->movers.start[band], end = plan->movers.start[band + 1];
    float *state = (float *)plan->states.data + (first + (size_t)band * ANCHOR_SLOTS) * words;
    memset(state, 0, (end - first + ANCHOR_SLOTS) * words * sizeof *state);
    state += (size_t)ANCHOR_SLOTS * words;
    for (size_t i = first; i < end; i++, state += words)
        for (uint32_t axis = 0; axis < axes; axis++)
            state[axis] = motion_velocity(job->moves, axis)[rows[i]];
}

static void describe_movers(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const banding *job = context;
    const band_plan *plan = job->plan;
    const uint32_t *tags = table_words(&job->bodies->table[MOVERS], COLUMN_TAG);
    const uint8_t *bands = plan->movers.bands.data;
    /* The sort left each band's cursor at the end of this chunk's rows, so walk back. */
    uint32_t *next = (uint32_t *)plan->tallies.data + (size_t)chunk * TALLY_PITCH;
    const size_t first = chunk * job->chunk_length;
    for (size_t row = size_min(first + job->chunk_length, job->count); row-- > first;) {
        solver_body *body = (solver_body *)plan->bodies.data + tag_index(tags[row]);
        uint32_t ref = make_ref(MOVERS, row), band = bands[row];
        body->slot = --next[band] + (band + 1) * ANCHOR_SLOTS;
        body->inverse_mass = inverse_mass(job->bodies, ref);
        body->size = body_size(job->bodies, ref);
        body->band[plan->parity] = (uint8_t)band;
    }
}

swath_status plan_bands(band_plan *plan, frame_context *frame, const scene *bodies,
                        const motion *moves, const list *contacts) {
    const size_t movers = bodies->table[MOVERS].count;
    const uint32_t workers = threads_for_work(&frame->team, movers);
    banding job = {.plan = plan, .bodies = bodies, .moves = moves, .contacts = contacts};
    plan->count = band_count_for(movers, bodies->axes);
    TRY(choose_borders(&job, frame));
    TRY(sort_into_bands(&job, frame, &plan->movers, movers, find_mover_bands));
    TRY(buffer_extend(frame->memory, &plan->bodies, bodies->index_limit, sizeof(solver_body)));
    memset(plan->bodies.data, 0, bodies->index_limit * sizeof(solver_body));
    TRY(buffer_reserve(frame->memory, &plan->states, band_slots(plan) * solver_words(bodies->axes),
                       sizeof(float)));
    threads_run(&frame->team, workers, divide_up(movers, job.chunk_length), describe_movers, &job);
    threads_run(&frame->team, workers, BAND_COUNT, seat_band, &job);
    return sort_into_bands(&job, frame, &plan->contacts, contacts->count, find_contact_bands);
}
