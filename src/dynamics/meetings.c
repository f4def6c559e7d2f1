#include "meetings.h"

static float pair_radii(const scene *bodies, uint32_t a, uint32_t b) {
    return scene_float(bodies, scene_ref(bodies, a), COLUMN_RADIUS) +
           scene_float(bodies, scene_ref(bodies, b), COLUMN_RADIUS);
}

/* A pair that met in the last step is still in touch if it began this one as good as touching, or
 * apart only because its radii are less than they were. */
static bool stayed_in_touch(const step_context *step, const meeting *met) {
    const scene *bodies = step->bodies;
    const pair_entry *before = pair_find(step->last, step->lookup, met->a, met->b);
    if (!before || !(before->flags & PAIR_MET)) return false;
    if (met->time == 0) return true;
    const uint32_t ref[] = {scene_ref(bodies, met->a), scene_ref(bodies, met->b)};
    const solid a = scene_solid(bodies, ref[0]), b = scene_solid(bodies, ref[1]);
    double speed = 0;
    for (uint32_t axis = 0; axis < bodies->axes; axis++)
        for (int side = 0; side < 2; side++)
            speed += ref_table(ref[side]) == MOVERS
                         ? fabsf(scene_float(bodies, ref[side], COLUMN_VELOCITY + axis))
                         : 0;
    const double shrunk = real_max((double)before->radii - pair_radii(bodies, met->a, met->b), 0);
    return solids_separate(bodies->exact, &a, &b).distance <=
           resting_gap(bodies, ref[0], ref[1], &a, &b) + shrunk +
               2 * position_noise(a.position, speed * step->moves->dt);
}

/* The middle of where two solids touch. */
static void find_point(const geometry *exact, const solid *a, const solid *b, meeting *met) {
    const separation between = {0, {met->normal[0], met->normal[1], met->normal[2]}};
    if (!a->core || !b->core) {
        const solid *round = a->core ? b : a, *other = a->core ? a : b;
        const double gap = solids_separate(exact, round, other).distance,
                     reach = (round == a ? 1 : -1) * (round->radius + gap / 2);
        for (int axis = 0; axis < MAX_AXES; axis++)
            met->point[axis] = (float)(round->position[axis] + between.normal[axis] * reach);
        return;
    }
    double point[MAX_AXES];
    mean_contact_point(exact, a, b, &between, point);
    for (int axis = 0; axis < MAX_AXES; axis++) met->point[axis] = (float)point[axis];
}

swath_status log_meeting(meeting_log *log, const step_context *step, meeting met, const solid *a,
                         const solid *b) {
    const uint32_t actions = terms_between(step->bodies, met.a, met.b)->actions;
    if (!(actions & SWATH_SWEPT) && met.blow == 0) return SWATH_OK;
    met.is_new = actions & SWATH_SWEPT && !stayed_in_touch(step, &met);
    if (met.is_new || (met.blow > 0 && actions & SWATH_POINTS))
        find_point(step->bodies->exact, a, b, &met);
    TRY(ARRAY_EXTEND(step->frame->memory, &log->meetings, log->count + 1));
    log->meetings.data[log->count++] = met;
    return SWATH_OK;
}

static uint32_t meeting_group(const scene *bodies, const meeting *met) {
    return layer_pair(scene_layer(bodies, met->a), scene_layer(bodies, met->b)) +
           (terms_between(bodies, met->a, met->b)->actions & SWATH_REPORT ? 0 : GROUP_UNLISTED);
}

/* Takes the meetings of one pair, and leaves its whole impulse in the first one's `solved`. If that
 * is an impact, it is listed by time at the front of `order`, which has been read. */
static void sum_pair(meeting_log *log, const scene *bodies, const keyed *order, size_t count,
                     size_t *new_count) {
    meeting *first = &log->meetings.data[order->value];
    struck_pair struck = {.a = first->a, .b = first->b, .group = order->extra};
    float blows = 0, solved = 0;
    for (size_t k = 0; k < count; k++) {
        const meeting *met = &log->meetings.data[order[k].value];
        if (blows == 0) memcpy(struck.point, met->point, sizeof struck.point);
        for (int axis = 0; axis < MAX_AXES; axis++)
            struck.impulse[axis] += met->blow * met->normal[axis];
        blows += met->blow, solved += met->solved;
    }
    first->solved = solved + blows;
    if (blows > 0) log->struck.data[log->struck_count++] = struck;
    if (terms_between(bodies, first->a, first->b)->actions & SWATH_SWEPT)
        log->met.data[log->met_count++] =
            (pair_entry){first->a, first->b, struck.group % GROUP_UNLISTED, 0,
                         pair_radii(bodies, first->a, first->b)};
    if (first->is_new)
        log->order.data[(*new_count)++] =
            (keyed){.key = float_to_word(first->time), .value = order->value};
}

static swath_status list_impacts(meeting_log *log, const step_context *step, size_t count) {
    heap *memory = step->frame->memory;
    impact_list *impacts = &log->impacts;
    const uint32_t axes = step->bodies->axes;
    TRY(frame_sort(step->frame, log->order.data, count));
    TRY(list_reserve(&impacts->rows, memory, IMPACT_NORMAL + axes, count, 0));
    TRY(list_reserve(&impacts->points, memory, axes, count, 0));
    for (int side = 0; side < 2; side++) TRY(ARRAY_RESERVE(memory, &impacts->layers[side], count));
    impacts->rows.count = impacts->points.count = count;
    for (size_t i = 0; i < count; i++) {
        const meeting *met = &log->meetings.data[log->order.data[i].value];
        list_words(&impacts->rows, IMPACT_A)[i] = met->a;
        list_words(&impacts->rows, IMPACT_B)[i] = met->b;
        list_floats(&impacts->rows, IMPACT_TIME)[i] = met->time * step->moves->dt;
        list_floats(&impacts->rows, IMPACT_IMPULSE)[i] = met->solved;
        impacts->layers[0].data[i] = (uint8_t)scene_layer(step->bodies, met->a);
        impacts->layers[1].data[i] = (uint8_t)scene_layer(step->bodies, met->b);
        for (uint32_t axis = 0; axis < size_min(axes, MAX_AXES); axis++) {
            list_floats(&impacts->rows, IMPACT_NORMAL + axis)[i] = met->normal[axis];
            list_floats(&impacts->points, axis)[i] = met->point[axis];
        }
    }
    return SWATH_OK;
}

swath_status sum_meetings(meeting_log *log, const step_context *step) {
    heap *memory = step->frame->memory;
    size_t new_count = log->struck_count = log->met_count = 0;
    list_clear(&log->impacts.rows);
    if (log->count == 0) return SWATH_OK;
    TRY(ARRAY_RESERVE(memory, &log->order, log->count));
    size_t blows = 0;
    for (size_t i = 0; i < log->count; i++) blows += log->meetings.data[i].blow > 0;
    TRY(ARRAY_RESERVE(memory, &log->struck, blows));
    TRY(ARRAY_RESERVE(memory, &log->met, log->count));
    keyed *order = log->order.data;
    for (size_t i = 0; i < log->count; i++) {
        const meeting *met = &log->meetings.data[i];
        const uint32_t group = meeting_group(step->bodies, met);
        order[i] = (keyed){pair_key(group, met->a, met->b), (uint32_t)i, group};
    }
    TRY(frame_sort(step->frame, order, log->count));
    for (size_t first = 0, end = 0; first < log->count; first = end) {
        while (end < log->count && order[end].key == order[first].key) end++;
        sum_pair(log, step->bodies, order + first, end - first, &new_count);
    }
    if (log->met_count > step->max_contacts)
        return FAIL(SWATH_LIMIT_EXCEEDED, "too many impacts: more than max_contacts (%zu)",
                    step->max_contacts);
    return list_impacts(log, step, new_count);
}
