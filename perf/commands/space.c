/* Times the 3D scenes: whole frames, and the broad phase alone. */
#include "commands/command.h"

#include "commands/shared.h"
#include "common/roster.h"
#include "common/statistics.h"
#include "common/support.h"
#include "common/system.h"
#include "space/umpire.h"

#include <stdlib.h>

enum { WARM_UP_ROUNDS = 3 };

static const option solids_option = {"--scenes", "LIST",
                                     "terdiman, swarm, tumbling, hulls, plane, stack, or all"};

/* What is timed, and who takes part beside the octree. */
typedef struct discipline {
    bool finds_contacts;
    const char *title, *found;
    const detector *swath, *peer;
    const detector *swath_as_peer; /* Swath doing the peer's work, where that is more */
} discipline;

static const discipline whole_frames = {.finds_contacts = true,
                                        .title =
                                            "Whole 3D frames, each rival beside the Swath that "
                                            "finds the same; every timed answer was checked",
                                        .found = "contacts",
#ifdef PERF_BULLET
                                        .peer = &bullet_contact_detector,
#endif
                                        .swath_as_peer = &swath_point_detector,
                                        .swath = &swath_contact_detector};

static const discipline broad_phase = {
    .title = "The 3D broad phase alone, from boxes to pairs; every timed answer was checked",
    .found = "pairs",
#ifdef PERF_CGAL
    .peer = &cgal_pair_detector,
#endif
    .swath = &swath_pair_detector};

typedef struct heat {
    const discipline *discipline;
    solid_scene *scene;
    roster roster;
    size_t octree; /* a position in the roster */
    touch_list answers[MAX_ENTRANTS];
    size_t first_counts[MAX_ENTRANTS], wrong_pairs[MAX_ENTRANTS];
} heat;

static entrant *enter(heat *h, const detector *method, uint32_t threads) {
    return roster_add(&h->roster, method->name, threads, method, method->create(h->scene, threads));
}

static void enter_peer(heat *h, uint32_t threads) {
    const discipline *d = h->discipline;
    size_t baseline = d->swath_as_peer ? h->roster.count : 0;
    if (d->swath_as_peer) enter(h, d->swath_as_peer, threads)->baseline = baseline;
    enter(h, d->peer, 0)->baseline = baseline;
}

static bool finds_points(const heat *h, const entrant *e) {
    return h->roster.items[e->baseline].method == &swath_point_detector;
}

/* Frames before 0 warm up. */
static void take_turn(heat *h, entrant *e, int frame) {
    const detector *method = e->method;
    touch_list *answer = &h->answers[e - h->roster.items];
    answer->count = 0;
    double start = now_seconds();
    method->run_frame(e->state, h->scene, answer);
    double seconds = now_seconds() - start;
    if (method->finish) method->finish(e->state, answer);
    if (frame < 0) return;
    e->seconds[frame] = seconds;
    if (method->world) roster_log_phases(&h->roster, e, (size_t)frame, method->world(e->state));
    touch_list_sort(answer);
}

static void check_frame(heat *h, int frame) {
    umpire u = {.scene = h->scene, .judges_contacts = h->discipline->finds_contacts};
    for (size_t i = 0; i < h->roster.count; i++) {
        const entrant *e = &h->roster.items[i];
        const detector *method = e->method;
        const char *fault =
            umpire_find_fault(&u, &h->answers[h->octree], &h->answers[i], method->tolerance);
        if (!fault && method->world && finds_points(h, e))
            fault = umpire_check_points(h->scene, swath_get_contacts(method->world(e->state)));
        if (fault)
            quit(EXIT_FAULT, "wrong answer from %s in frame %d of %s: %s", method->name, frame,
                 h->scene->name, fault);
        h->wrong_pairs[i] += u.wrong_pairs;
        if (frame == 0) h->first_counts[i] = h->answers[i].count;
    }
}

static void play(heat *h) {
    for (size_t round = 0; round < WARM_UP_ROUNDS + h->roster.frames; round++) {
        int frame = (int)round - WARM_UP_ROUNDS;
        show_progress("%s of %u: frame %zu", h->scene->name, (unsigned)h->scene->count, round + 1);
        solid_scene_go_to(h->scene, frame);
        for (size_t turn = 0; turn < h->roster.count; turn++)
            take_turn(h, roster_turn(&h->roster, round, turn), frame);
        if (frame >= 0) check_frame(h, frame);
    }
}

static table *start_row(report *out, const char *name, const char *title, const heat *h) {
    table *t = report_table(out, name, title);
    table_row(t);
    table_text(t, "scene", h->scene->name);
    table_count(t, "bodies", h->scene->count);
    return t;
}

static void report_entrant(report *out, const heat *h, size_t position) {
    const entrant *e = &h->roster.items[position];
    table *t = start_row(out, "frames", h->discipline->title, h);
    roster_report_times(&h->roster, e, t);
    if (h->discipline->finds_contacts)
        table_text(t, "finds", finds_points(h, e) ? "normal+depth+points" : "normal+depth");
    table_count(t, h->discipline->found, h->first_counts[position]);
    if (h->discipline->finds_contacts) table_count(t, "wrong_pairs", h->wrong_pairs[position]);
    table_number(t, "ns_per_body", 1e9 * median(e->seconds, h->roster.frames) / h->scene->count, 2);
    if (!e->phase_count) return;
    t = start_row(out, "phases", "Swath's median time by phase", h);
    table_text(t, "contestant", e->name);
    roster_report_phases(&h->roster, e, t);
}

static void end_heat(heat *h, report *out) {
    for (size_t i = 0; i < h->roster.count; i++) {
        const entrant *e = &h->roster.items[i];
        report_entrant(out, h, i);
        ((const detector *)e->method)->destroy(e->state);
        free(h->answers[i].items);
    }
    roster_free(&h->roster);
    solid_scene_destroy(h->scene);
}

static void run_heats(const discipline *d, const settings *s, report *out) {
    size_t scene_count = 0;
    while (solid_scene_names[scene_count]) scene_count++;
    number_list kinds = option_choices(s, &solids_option, solid_scene_names, scene_count);
    number_list sizes = read_sizes(s), threads = read_threads(s);
    size_t frames = (size_t)option_number(s, &frames_option, 1, MAX_FRAMES);
    uint64_t seed = option_number(s, &seed_option, 0, UINT64_MAX);
    bool has_peer = read_peers(s) && d->peer;
    for (size_t at = 0; at < sizes.count * kinds.count; at++) {
        heat h = {.discipline = d, .roster.frames = frames, .octree = threads.count};
        h.scene =
            solid_scene_create(kinds.items[at % kinds.count], sizes.items[at / kinds.count], seed);
        solid_scene_go_to(h.scene, -WARM_UP_ROUNDS);
        for (size_t i = 0; i < threads.count; i++) enter(&h, d->swath, threads.items[i]);
        enter(&h, d->finds_contacts ? &best_octree()->contacts : &best_octree()->pairs, 0);
        if (has_peer) enter_peer(&h, threads.items[0]);
        play(&h);
        end_heat(&h, out);
    }
}

static void run_space(const settings *s, report *out) {
    run_heats(&whole_frames, s, out);
}

static void run_pairs(const settings *s, report *out) {
    run_heats(&broad_phase, s, out);
}

const command space_command = {.name = "space",
                               .summary = "time whole frames of the 3D scenes",
                               .defaults = {{{&solids_option, "all"},
                                             {&bodies_option, "100000"},
                                             {&threads_option, "1"},
                                             {&peers_option, "all"},
                                             {&frames_option, "5"},
                                             {&seed_option, "1"}}},
                               .tables = {"frames", "phases"},
                               .run = run_space};

const command pairs_command = {.name = "pairs",
                               .summary = "time the broad phase alone on the 3D scenes",
                               .defaults = {{{&solids_option, "all"},
                                             {&bodies_option, "100000"},
                                             {&threads_option, "1"},
                                             {&peers_option, "all"},
                                             {&frames_option, "9"},
                                             {&seed_option, "1"}}},
                               .tables = {"frames"},
                               .run = run_pairs};
