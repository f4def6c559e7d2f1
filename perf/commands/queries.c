/* Times batches of queries, both on bodies at rest and together with a move of every body. */
#include "commands/command.h"

#include "commands/shared.h"
#include "common/roster.h"
#include "common/statistics.h"
#include "common/support.h"
#include "common/system.h"
#include "queries/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP_ROUNDS = 1, MOST_QUERIES = 1000000, QUERIES_A_SPAWN = 10 };

static const char *const fields[] = {"uniform", "horde", "polygons", NULL};
static const option fields_option = {"--scenes", "LIST", "uniform, horde, polygons, or all"};
static const option queries_option = {"--queries", "N", "in a batch; a tenth as many are spawns"};

static const seeker *const rivals[] = {
#ifdef PERF_BOX2D
    &box2d_seeker,
    &box2d_stretched_seeker,
#endif
#ifdef PERF_CHIPMUNK
    &chipmunk_tree_seeker,
    &chipmunk_stretched_seeker,
    &chipmunk_hash_seeker,
#endif
    NULL};

static const char *const batch_names[QUERY_KINDS] = {[QUERY_BOXES] = "boxes",
                                                     [QUERY_RAYS] = "rays",
                                                     [QUERY_NEAREST] = "nearest",
                                                     [QUERY_SPAWNS] = "spawn-and-box"};

/* A frame's timings. Swath rebuilds its index only when asked, so only the total of the move and
 * the first batch compares between contestants. The second batch finds all at rest. */
enum { MOVE, FIRST_BATCH, TOTAL, SECOND_BATCH, TIMINGS };

/* Each kind of query has its own contestants, so that no kind pays for an index that another uses.
 * They have the same positions in every roster. */
typedef struct contest {
    const scene *scene;
    query_kind kind;
    uint32_t queries;
    roster rosters[TIMINGS];
    survey survey;
    hit_list answer;
    size_t hits;
} contest;

static void enter(contest *c, const seeker *method, uint32_t threads) {
    if (!(method->kinds >> c->kind & 1)) return;
    void *state = method->create(c->scene, threads);
    for (size_t timing = 0; timing < TIMINGS; timing++)
        roster_add(&c->rosters[timing], method->name, threads, method, state);
}

static void note_time(contest *c, size_t timing, size_t position, size_t round, double seconds) {
    if (round < WARM_UP_ROUNDS) return;
    c->rosters[timing].items[position].seconds[round - WARM_UP_ROUNDS] = seconds;
}

static double time_move(const contest *c, const entrant *e) {
    double start = now_seconds();
    ((const seeker *)e->method)->move(e->state, c->survey.playback);
    return now_seconds() - start;
}

static double time_batch(contest *c, const entrant *e) {
    const seeker *method = e->method;
    c->answer.count = 0;
    double start = now_seconds();
    method->ask(e->state, &c->survey.batch, &c->answer);
    double seconds = now_seconds() - start;
    if (method->finish) method->finish(e->state, &c->survey.batch, &c->answer);
    const char *fault = survey_find_fault(&c->survey, &c->answer);
    if (fault)
        quit(EXIT_FAULT, "wrong answer from %s to %s in frame %d of %s: %s", e->name,
             batch_names[c->kind], c->survey.playback->frame, scene_names[c->scene->recipe.kind],
             fault);
    if (e->threads) c->hits = c->answer.count;
    return seconds;
}

static void move_and_ask(contest *c, size_t round) {
    roster *r = &c->rosters[TOTAL];
    survey_draw(&c->survey, c->kind, c->queries);
    for (size_t turn = 0; turn < r->count; turn++) {
        const entrant *e = roster_turn(r, round, turn);
        size_t position = (size_t)(e - r->items);
        double moving = time_move(c, e);
        double asking = time_batch(c, e);
        note_time(c, MOVE, position, round, moving);
        note_time(c, FIRST_BATCH, position, round, asking);
        note_time(c, TOTAL, position, round, moving + asking);
    }
}

static void ask_at_rest(contest *c, size_t round) {
    roster *r = &c->rosters[SECOND_BATCH];
    survey_draw(&c->survey, c->kind, c->queries);
    for (size_t turn = 0; turn < r->count; turn++) {
        const entrant *e = roster_turn(r, round, turn);
        note_time(c, SECOND_BATCH, (size_t)(e - r->items), round, time_batch(c, e));
    }
}

static void play(contest *c) {
    playback p = playback_create(c->scene);
    c->survey = survey_create(&p, c->queries);
    for (size_t round = 0; round < WARM_UP_ROUNDS + c->rosters[TOTAL].frames; round++) {
        playback_advance(&p);
        show_progress("%s on %s: frame %d", batch_names[c->kind],
                      scene_names[c->scene->recipe.kind], p.frame);
        move_and_ask(c, round);
        ask_at_rest(c, round);
    }
    free(c->answer.hits);
    survey_destroy(&c->survey);
    playback_destroy(&p);
}

static void report_moving(table *t, const contest *c, size_t position) {
    static const char *const columns[] = {
        [MOVE] = "move_ms", [FIRST_BATCH] = "first_batch_ms", [TOTAL] = "total_ms"};
    const roster *totals = &c->rosters[TOTAL];
    const entrant *e = &totals->items[position];
    for (size_t timing = 0; timing < COUNT_OF(columns); timing++)
        table_number(t, columns[timing],
                     1e3 * median(c->rosters[timing].items[position].seconds, totals->frames), 4);
    double lead = median_ratio(e->seconds, totals->items[0].seconds, totals->frames);
    table_number(t, "total_lead", e->threads ? NAN : lead, 3);
}

static void report_entrant(report *out, const contest *c, size_t position) {
    const roster *at_rest = &c->rosters[SECOND_BATCH];
    table *t = report_table(out, "batches",
                            "A batch of queries at rest, and in total with a move of every body; "
                            "every timed answer was checked");
    table_row(t);
    table_text(t, "scene", scene_names[c->scene->recipe.kind]);
    table_count(t, "bodies", c->scene->count);
    table_text(t, "batch", batch_names[c->kind]);
    table_count(t, "queries", c->queries);
    table_count(t, "hits", c->hits);
    roster_report_times(at_rest, &at_rest->items[position], t);
    report_moving(t, c, position);
}

static uint32_t read_batch_size(const settings *s, query_kind kind) {
    uint32_t queries = (uint32_t)option_number(s, &queries_option, 1, MOST_QUERIES);
    return kind == QUERY_SPAWNS ? (queries + QUERIES_A_SPAWN - 1) / QUERIES_A_SPAWN : queries;
}

static void hold_contest(const settings *s, const scene *field, query_kind kind, report *out) {
    number_list threads = read_threads(s);
    bool has_rivals = read_peers(s);
    size_t frames = (size_t)option_number(s, &frames_option, 1, MAX_FRAMES);
    contest *c = allocate(1, sizeof *c);
    c->scene = field;
    c->kind = kind;
    c->queries = read_batch_size(s, kind);
    for (size_t timing = 0; timing < TIMINGS; timing++) c->rosters[timing].frames = frames;
    for (size_t i = 0; i < threads.count; i++) enter(c, &swath_seeker, threads.items[i]);
    for (size_t i = 0; has_rivals && rivals[i]; i++) enter(c, rivals[i], 0);
    play(c);
    for (size_t i = 0; i < c->rosters[TOTAL].count; i++) {
        const entrant *e = &c->rosters[TOTAL].items[i];
        report_entrant(out, c, i);
        ((const seeker *)e->method)->destroy(e->state);
    }
    for (size_t timing = 0; timing < TIMINGS; timing++) roster_free(&c->rosters[timing]);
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
            scene field = scene_create(recipe);
            for (int kind = 0; kind < QUERY_KINDS; kind++)
                hold_contest(s, &field, (query_kind)kind, out);
            scene_destroy(&field);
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
                                 .tables = {"batches"},
                                 .run = run_queries};
