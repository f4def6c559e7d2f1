#include "encounters.h"

#include "../collide/bounds.h"

enum { LONG_WALL = 8 };

bool drain_encounters(encounter_sink *sink) {
    const bool go_on = sink->batch->count == 0 || sink->drain(sink);
    sink->batch->count = 0;
    return go_on;
}

/* The time is rounded down, so that a blow is never late. */
static bool add_encounter(encounter_sink *sink, uint32_t a, uint32_t b, uint32_t flags,
                          const impact_time *found) {
    contact_batch *batch = sink->batch;
    const size_t at = batch->count++;
    const float time = (float)found->time;
    batch->a[at] = a | flags | (found->crushed ? ENCOUNTER_CRUSHED : 0);
    batch->b[at] = b;
    batch->depth[at] = time > found->time ? word_to_float(float_to_word(time) - 1) : time;
    for (int axis = 0; axis < MAX_AXES; axis++)
        batch->normal[axis][at] = (float)found->normal[axis] + 0.0f;
    return batch->count < BATCH || drain_encounters(sink);
}

static uint32_t tag_of(const step_context *step, const path *way) {
    return scene_word(step->bodies, way->ref, COLUMN_TAG);
}

/* With the lower tag first, as in a contact. */
static path_pair pair_in_order(const step_context *step, const path *a, const path *b, double now) {
    return tag_of(step, a) < tag_of(step, b) ? pair_paths(step, a, b, now)
                                             : pair_paths(step, b, a, now);
}

bool find_mover_encounters(const step_context *step, const path *a, const path *b, double now,
                           encounter_sink *sink) {
    const rule_terms *terms = terms_between(step->bodies, a->index, b->index);
    if (!(terms->actions & SWATH_SWEPT)) return true;
    const path_pair pair = pair_in_order(step, a, b, now);
    const uint32_t first = pair.way[0]->index, second = pair.way[1]->index;
    impact_time touch, blow;
    const bool blows = terms->actions & SWATH_SEPARATE && find_blow(&pair, terms, &blow);
    if (blows && !add_encounter(sink, first, second, ENCOUNTER_BLOW, &blow)) return false;
    if (!find_touch(&pair, &touch) ||
        (blows && touch.time >= blow.time && pair.start.distance >= 0))
        return true;
    return add_encounter(sink, first, second, 0, &touch);
}

typedef struct first_blow {
    bool found;
    uint32_t a, b, wall;
    impact_time when;
} first_blow;

typedef struct static_probe {
    const step_context *step;
    const path *ways;
    double now;
    encounter_sink *sink;
    box start[MOST_PROBED_PATHS];
    first_blow first[MOST_PROBED_PATHS];
    const box *whole; /* Of each path. */
} static_probe;

/* The box of a long, slanting wall holds many paths that are nowhere near it. */
static bool misses_band(const static_probe *job, const box *way, const box *wall,
                        const uint32_t *item) {
    const scene *bodies = job->step->bodies;
    int long_sides = 0;
    for (int axis = 0; axis < MAX_AXES; axis++)
        long_sides +=
            wall->high[axis] - wall->low[axis] > LONG_WALL * (way->high[axis] - way->low[axis]);
    const uint32_t tag = item[record_tag(bodies->axes)];
    if (long_sides < 2 || !(tag & TAG_SHAPED)) return false;
    wall_band *kept = &job->sink->bands[tag_index(tag) % KEPT_BANDS];
    if (kept->tag != tag) {
        const solid body = record_solid(bodies, item);
        kept->tag = tag;
        kept->exists = solid_band(bodies->axes, &body, 0, &kept->within);
    }
    return kept->exists && !band_meets_box(&kept->within, way);
}

static bool meet_static(void *context, uint32_t number, const uint32_t *item) {
    static_probe *job = context;
    const scene *bodies = job->step->bodies;
    const path *way = &job->ways[number];
    const uint32_t tag = item[record_tag(bodies->axes)];
    const item_layout layout = body_layout(bodies->axes, tag & TAG_SHAPED);
    const box bounds = item_box(&layout, item);
    if (misses_band(job, &job->whole[number], &bounds, item)) return true;
    const rule_terms *terms =
        scene_terms(bodies, &bodies->rules.pair[tag_layer(tag_of(job->step, way))][tag_layer(tag)],
                    way->index, tag_index(tag));
    if (!(terms->actions & (SWATH_SEPARATE | SWATH_SWEPT))) return true;
    double travel[MAX_AXES];
    path_travel(way, job->now, travel);
    if (!box_may_reach(&job->start[number], travel, &bounds, bodies->axes)) return true;

    const path wall = wall_path(bodies, item);
    /* A sleeper takes no blow: a touch wakes it, and the step is worked out again. */
    const bool stops = terms->actions & SWATH_SEPARATE && !is_sleeper(bodies, wall.ref);
    if (!stops && !(terms->actions & SWATH_SWEPT)) return true;
    const path_pair pair = pair_in_order(job->step, way, &wall, job->now);
    first_blow *first = &job->first[number];
    impact_time found;
    /* Ties go by index, since the order of the probe depends on the history of the tiles. */
    if (stops && !way->halted && find_blow(&pair, terms, &found) &&
        (!first->found || found.time < first->when.time ||
         (found.time == first->when.time && wall.index < first->wall)))
        *first = (first_blow){true, pair.way[0]->index, pair.way[1]->index, wall.index, found};
    return !(terms->actions & SWATH_SWEPT) || !find_touch(&pair, &found) ||
           add_encounter(job->sink, pair.way[0]->index, pair.way[1]->index, 0, &found);
}

bool find_static_encounters(const step_context *step, const path *ways, size_t count, double now,
                            worker_scratch *own, encounter_sink *sink) {
    const rule_table *rules = &step->bodies->rules;
    static_probe job;
    job.step = step, job.ways = ways, job.now = now, job.sink = sink, job.whole = own->boxes;
    uint32_t layers = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t layer = tag_layer(tag_of(step, &ways[i]));
        layers |= rules->separates[layer] | rules->swept[layer];
        job.start[i] = path_box(step, &ways[i], now, false);
        job.first[i].found = false;
        own->boxes[i] = path_box(step, &ways[i], now, true);
    }
    if (!tile_cache_probe(step->statics, step->frame->kernels,
                          &(tile_cache_search){count, own->boxes, layers, meet_static, &job, NULL},
                          own))
        return false;
    for (const first_blow *first = job.first; first < job.first + count; first++)
        if (first->found && !add_encounter(sink, first->a, first->b, ENCOUNTER_BLOW, &first->when))
            return false;
    return true;
}
