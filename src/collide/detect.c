#include "detect.h"

#include "bounds.h"
#include "margin.h"
#include "narrow.h"

/* Pairs that are near and do not touch count against max_contacts only past so many. */
enum { NEAR_PAIRS_A_MOVER = 16 };

typedef struct detection {
    const kernels *kernels;
    const scene *bodies;
    collector *into;
} detection;

static bool consume_candidates(void *context, worker_scratch *own, const pair_origin *origin) {
    const detection *job = context;
    narrow_phase(job->kernels, job->bodies, own, origin);
    return file_contacts(job->into, job->kernels, job->bodies, own, origin);
}

static swath_status sweep_for_contacts(detector *finder, const frame_inputs *in, bool margin) {
    frame_context *frame = in->frame;
    const scene *bodies = in->bodies;
    search wanted = {.frame = frame,
                     .moving = &finder->movers,
                     .fixed = in->statics,
                     .meets = bodies->rules.meets,
                     .shapes = bodies,
                     .consume = consume_candidates,
                     .context = &(detection){frame->kernels, bodies, &finder->found},
                     .into = &finder->found,
                     .columns = CONTACT_NORMAL + bodies->axes,
                     .limit = in->max_contacts,
                     .allowance = margin ? NEAR_PAIRS_A_MOVER * bodies->table[MOVERS].count : 0,
                     .noun = "contacts"};
    TRY(search_pairs(&wanted));
    finder->candidates = wanted.candidates;
    return SWATH_OK;
}

swath_status detect_contacts(detector *finder, const frame_inputs *in, bool margin,
                             list **contacts) {
    frame_context *frame = in->frame;
    const scene *bodies = in->bodies;
    stopwatch *watch = in->watch;
    TRY(tile_cache_refresh(in->statics, frame, bodies, STATICS, bodies->rules.classes));
    stopwatch_lap(watch, PHASE_STATICS);

    item_columns movers;
    TRY(bound_bodies(frame, bodies, MOVERS, NULL, 0, &movers));
    if (margin) grow_boxes(frame, bodies, &movers);
    stopwatch_lap(watch, PHASE_BOUNDS);

    TRY(tile_set_partition(&finder->movers, frame, &movers, bodies->rules.classes,
                           bodies->rules.meets));
    stopwatch_lap(watch, PHASE_PARTITION);

    TRY(sweep_for_contacts(finder, in, margin));
    stopwatch_lap(watch, PHASE_SWEEP);

    TRY(collector_join(&finder->found, frame, contacts));
    TRY(order_static_contacts(&finder->order, frame, bodies, *contacts));
    stopwatch_lap(watch, PHASE_JOIN);
    return SWATH_OK;
}
