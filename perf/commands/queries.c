/* Times batches of queries on a scene that moves between them. */
#include "commands/command.h"

#include "commands/shared.h"
#include "common/roster.h"
#include "common/statistics.h"
#include "common/support.h"
#include "common/system.h"
#include "queries/survey.h"

#include <stdlib.h>
#include <string.h>

enum { WARM_UP_ROUNDS = 1, MOST_QUERIES = 1000000, QUERIES_A_SPAWN = 10 };

static const char *const fields[] = {"uniform", "horde", "polygons", NULL};
static const option fields_option = {"--scenes", "LIST", "uniform, horde, polygons, or all"};
static const option queries_option = {"--queries", "N", "in a batch; a tenth as many are spawns"};

static const seeker *const rivals[] = {
#ifdef PERF_BOX2D
    &box2d_seeker,
#endif
#ifdef PERF_CHIPMUNK
    &chipmunk_tree_seeker, &chipmunk_hash_seeker,
#endif
    NULL};

/* A frame's batches, in order. The first pays for any work that the move left undone. */
enum { FIRST_BOXES, BOXES, RAYS, NEAREST, SPAWNS, JOBS };
static const struct {
    const char *name;
    query_kind kind;
} jobs[JOBS] = {[FIRST_BOXES] = {"boxes-after-move", QUERY_BOXES},
                [BOXES] = {"boxes", QUERY_BOXES},
                [RAYS] = {"rays", QUERY_RAYS},
                [NEAREST] = {"nearest", QUERY_NEAREST},
                [SPAWNS] = {"spawn-and-box", QUERY_SPAWNS}};

/* Swath's entrants have the same positions in every roster. */
typedef struct contest {
    scene scene;
    uint32_t queries;
    roster moves, rosters[JOBS];
    size_t hits[JOBS];
} contest;

static void enter(contest *c, const seeker *method, uint32_t threads) {
    void *state = method->create(&c->scene, threads);
    roster_add(&c->moves, method->name, threads, method, state);
    for (size_t job = 0; job < JOBS; job++)
        if (method->kinds >> jobs[job].kind & 1)
            roster_add(&c->rosters[job], method->name, threads, method, state);
}

static uint32_t batch_size(const contest *c, size_t job) {
    return job == SPAWNS ? (c->queries + QUERIES_A_SPAWN - 1) / QUERIES_A_SPAWN : c->queries;
}

static void note_time(entrant *e, size_t round, double start) {
    if (round >= WARM_UP_ROUNDS) e->seconds[round - WARM_UP_ROUNDS] = now_seconds() - start;
}

static void run_job(contest *c, survey *s, size_t job, size_t round, hit_list *answer) {
    survey_draw(s, jobs[job].kind, batch_size(c, job));
    for (size_t turn = 0; turn < c->rosters[job].count; turn++) {
        entrant *e = roster_turn(&c->rosters[job], round, turn);
        const seeker *method = e->method;
        answer->count = 0;
        double start = now_seconds();
        method->ask(e->state, &s->batch, answer);
        note_time(e, round, start);
        if (method->finish) method->finish(e->state, &s->batch, answer);
        const char *fault = survey_find_fault(s, answer);
        if (fault)
            quit(EXIT_FAULT, "wrong answer from %s to %s in frame %d of %s: %s", e->name,
                 jobs[job].name, s->playback->frame, scene_names[c->scene.recipe.kind], fault);
        if (e->threads) c->hits[job] = answer->count;
    }
}

static void play(contest *c) {
    playback p = playback_create(&c->scene);
    survey s = survey_create(&p, c->queries);
    hit_list answer = {0};
    for (size_t round = 0; round < WARM_UP_ROUNDS + c->moves.frames; round++) {
        playback_advance(&p);
        show_progress("queries on %s: frame %d", scene_names[c->scene.recipe.kind], p.frame);
        for (size_t turn = 0; turn < c->moves.count; turn++) {
            entrant *e = roster_turn(&c->moves, round, turn);
            double start = now_seconds();
            ((const seeker *)e->method)->move(e->state, &p);
            note_time(e, round, start);
        }
        for (size_t job = 0; job < JOBS; job++) run_job(c, &s, job, round, &answer);
    }
    free(answer.hits);
    survey_destroy(&s);
    playback_destroy(&p);
}

static void start_row(table *t, const contest *c) {
    table_row(t);
    table_text(t, "scene", scene_names[c->scene.recipe.kind]);
    table_count(t, "bodies", c->scene.count);
}

static void report_batches(report *out, const contest *c, size_t job) {
    table *t = report_table(out, "batches", "Batches of queries; every timed answer was checked");
    const roster *r = &c->rosters[job];
    for (size_t i = 0; i < r->count; i++) {
        start_row(t, c);
        table_text(t, "batch", jobs[job].name);
        table_count(t, "queries", batch_size(c, job));
        table_count(t, "hits", c->hits[job]);
        roster_report_times(r, &r->items[i], t);
    }
}

static void report_refresh(report *out, const contest *c, size_t position) {
    size_t frames = c->moves.frames;
    double first = median(c->rosters[FIRST_BOXES].items[position].seconds, frames);
    table *t = report_table(out, "refresh",
                            "Swath's move of every body, and its first batch of boxes after that");
    start_row(t, c);
    table_count(t, "threads", c->moves.items[position].threads);
    table_number(t, "update_ms", 1e3 * median(c->moves.items[position].seconds, frames), 4);
    table_number(t, "first_batch_ms", 1e3 * first, 4);
}

static void hold_contest(const settings *s, scene_recipe recipe, report *out) {
    number_list threads = read_threads(s);
    bool has_rivals = read_peers(s);
    contest *c = allocate(1, sizeof *c);
    c->queries = (uint32_t)option_number(s, &queries_option, 1, MOST_QUERIES);
    c->moves.frames = (size_t)option_number(s, &frames_option, 1, MAX_FRAMES);
    for (size_t job = 0; job < JOBS; job++) c->rosters[job].frames = c->moves.frames;
    c->scene = scene_create(recipe);
    for (size_t i = 0; i < threads.count; i++) enter(c, &swath_seeker, threads.items[i]);
    for (size_t i = 0; has_rivals && rivals[i]; i++) enter(c, rivals[i], 0);
    play(c);
    for (size_t job = BOXES; job < JOBS; job++) report_batches(out, c, job);
    for (size_t i = 0; i < threads.count; i++) report_refresh(out, c, i);
    for (const entrant *e = c->moves.items; e < c->moves.items + c->moves.count; e++)
        ((const seeker *)e->method)->destroy(e->state);
    for (size_t job = 0; job < JOBS; job++) roster_free(&c->rosters[job]);
    roster_free(&c->moves);
    scene_destroy(&c->scene);
    free(c);
}

static void run_queries(const settings *s, report *out) {
    number_list sizes = read_sizes(s);
    number_list chosen = option_choices(s, &fields_option, fields, COUNT_OF(fields) - 1);
    uint64_t seed = option_number(s, &seed_option, 0, UINT64_MAX);
    for (size_t size = 0; size < sizes.count; size++) {
        for (size_t i = 0; i < chosen.count; i++) {
            scene_recipe recipe = {.count = sizes.items[size], .seed = seed};
            while (strcmp(scene_names[recipe.kind], fields[chosen.items[i]]) != 0) recipe.kind++;
            hold_contest(s, recipe, out);
        }
    }
}

const command queries_command = {.name = "queries",
                                 .summary = "time batches of box, ray and nearest-body queries",
                                 .defaults = {{{&fields_option, "uniform,horde"},
                                               {&bodies_option, "100000"},
                                               {&queries_option, "10000"},
                                               {&threads_option, "1"},
                                               {&peers_option, "all"},
                                               {&frames_option, "9"},
                                               {&seed_option, "1"}}},
                                 .tables = {"batches", "refresh"},
                                 .run = run_queries};
