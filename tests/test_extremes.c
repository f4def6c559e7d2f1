/* Hard inputs: the answers for sampled bodies against brute force, and the growth of work and
 * memory. To run larger worlds and see their costs: test_extremes BODIES [NAME_PATTERN] */
#include "support/hard_scenes.h"
#include "support/pair_set.h"
#include "support/reference.h"
#include "support/verify.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SAMPLES = 16,
    NEAREST = 3,
    /* What a world may cost. Work that grew with the square of its bodies would be far beyond. */
    CANDIDATES_AN_ITEM = 3,
    STRANGERS_A_BODY = 200, /* The plan lets each meet about 144, as judged from a sample. */
    FIXED_BYTES = 4 << 20,
    BYTES_A_BODY = 1200,
    BYTES_AN_OVERLAP = 400
};

static size_t body_count = 10000;
static bool shows_costs;

typedef struct bounds {
    float low[3], high[3];
} bounds;

typedef struct trial {
    const hard_scene *scene;
    uint32_t dimensions;
    char name[64];
    model *model;
    bounds *boxes; /* By index. */
    clock_t started;
} trial;

static void begin_timing(trial *t) {
    t->started = clock();
}

static void end_timing(const trial *t, const char *what) {
    if (shows_costs)
        print_message(" %s %.3f s", what, (double)(clock() - t->started) / CLOCKS_PER_SEC);
}

static size_t sample_index(size_t k, size_t count) {
    generator random = {k};
    return k < 2 ? k : random_below(&random, count);
}

/* No body of a hard scene is turned. */
static bounds bounds_of(const model *m, const body *b) {
    const outline *shape = model_outline(m, b->shape);
    bounds box = {{0}, {0}};
    for (uint32_t axis = 0; axis < m->dimensions; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < shape->count; i++) {
            low = fmin(low, shape->vertices[i * m->dimensions + axis]);
            high = fmax(high, shape->vertices[i * m->dimensions + axis]);
        }
        box.low[axis] = (float)(b->position[axis] + low - b->radius);
        box.high[axis] = (float)(b->position[axis] + high + b->radius);
    }
    return box;
}

static bool bounds_overlap(const bounds *a, const bounds *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a->low[axis] > b->high[axis] || b->low[axis] > a->high[axis]) return false;
    return true;
}

static swath_boxes columns_of(const bounds *boxes, uint32_t dimensions) {
    const bool deep = dimensions == 3;
    return (swath_boxes){sizeof(swath_boxes),
                         sizeof *boxes,
                         &boxes->low[0],
                         &boxes->low[1],
                         deep ? &boxes->low[2] : NULL,
                         &boxes->high[0],
                         &boxes->high[1],
                         deep ? &boxes->high[2] : NULL};
}

static void check_costs(const trial *t) {
    const swath_stats stats = stats_of(t->model->world);
    const size_t overlaps = (size_t)(t->scene->overlaps * (double)body_count);
    if (shows_costs)
        print_message(" (%zu contacts, %zu candidates, %zu bytes)\n", stats.contacts,
                      stats.candidates, stats.memory);
    const size_t strangers = t->scene->heaps_up ? STRANGERS_A_BODY * body_count : 0;
    assert_between(stats.candidates, 0, CANDIDATES_AN_ITEM * (body_count + overlaps) + strangers);
    assert_between(stats.memory, 1,
                   FIXED_BYTES + BYTES_A_BODY * body_count + BYTES_AN_OVERLAP * overlaps);
}

/* Whether two bodies touch must be `found`, unless rounding decides. */
static void check_verdict(const trial *t, size_t a, size_t b, bool found) {
    const model *m = t->model;
    if (!bounds_overlap(&t->boxes[a], &t->boxes[b]) && !found) return;
    const figure first = figure_place(m, &m->bodies[a]), second = figure_place(m, &m->bodies[b]);
    const double depth = reference_depth(&first, &second), slack = reference_slack(&first, &second);
    figure_free(&first);
    figure_free(&second);
    if (found ? depth < -slack : depth >= slack)
        fail_pair(m, &m->bodies[a], &m->bodies[b], NULL, found ? "they are apart" : "they touch");
}

static void check_contacts(const trial *t) {
    const model *m = t->model;
    const swath_contacts *contacts = swath_get_contacts(m->world);
    for (size_t k = 0; k < SAMPLES; k++) {
        const size_t own = sample_index(k, body_count);
        uint8_t *listed = zeroed(body_count, 1);
        for (size_t i = 0; i < contacts->count; i++) {
            if (contacts->a[i] != own && contacts->b[i] != own) continue;
            const size_t other = contacts->a[i] == own ? contacts->b[i] : contacts->a[i];
            listed[other]++;
            verify_contact(m, contacts, i);
        }
        for (size_t other = 0; other < body_count; other++) {
            const bool meet = other != own &&
                              model_actions(m, &m->bodies[own], &m->bodies[other]) != SWATH_IGNORE;
            if (listed[other] > meet) fail_msg("%zu and %zu are listed too often", own, other);
            if (meet && !listed[other]) check_verdict(t, own, other, false);
        }
        free(listed);
    }
}

static void try_detect(trial *t) {
    begin_timing(t);
    assert_ok(swath_detect(t->model->world));
    end_timing(t, "detect");
    assert_null(swath_get_contacts(t->model->world)->impulse);
    check_costs(t);
    check_contacts(t);
}

/* Whether a body can ask about its own place without meeting a pile or its fellow walls. */
static bool is_loose(const trial *t, size_t index) {
    const body *b = &t->model->bodies[index];
    return !(t->scene->piled_layers >> b->layer & 1) && b->motion != SWATH_STATIC;
}

/* With `b` NULL, the boxes of `a` meet each other. */
static void try_pairs_of(trial *t, size_t count_a, const bounds *a, size_t count_b,
                         const bounds *b) {
    const swath_boxes set_a = columns_of(a, t->dimensions);
    const swath_boxes set_b = columns_of(b ? b : a, t->dimensions);
    const swath_pairs *pairs;
    begin_timing(t);
    assert_ok(
        swath_find_pairs(t->model->world, count_a, &set_a, count_b, b ? &set_b : NULL, &pairs));
    end_timing(t, b ? "two sets" : "pairs");
    for (size_t k = 0; k < SAMPLES; k++) {
        const size_t own = sample_index(k, count_a);
        size_t wanted = 0, found = 0;
        for (size_t other = b ? 0 : own + 1; other < (b ? count_b : count_a); other++)
            wanted += bounds_overlap(&a[own], b ? &b[other] : &a[other]);
        for (size_t i = 0; i < pairs->count; i++) {
            if (pairs->a[i] != own) continue;
            assert_true(bounds_overlap(&a[own], &(b ? b : a)[pairs->b[i]]));
            found++;
        }
        assert_int_equal(found, wanted);
    }
}

static void try_pairs(trial *t) {
    bounds *loose = zeroed(body_count, sizeof *loose);
    size_t count = 0;
    for (size_t i = 0; i < body_count; i++)
        if (is_loose(t, i)) loose[count++] = t->boxes[i];
    try_pairs_of(t, count, loose, 0, NULL);
    try_pairs_of(t, count, loose, body_count, t->boxes);
    free(loose);
}

static void check_touched(const trial *t, const swath_hits *hits, const swath_filter *filter) {
    for (size_t k = 0; k < SAMPLES; k++) {
        const size_t own = sample_index(k, body_count);
        uint32_t hit = hits->first[own];
        for (size_t other = 0; other < body_count; other++) {
            const bool found = hit < hits->first[own + 1] && hits->body[hit] == other;
            hit += found;
            if (other != own && filter->layers >> t->model->bodies[other].layer & 1)
                check_verdict(t, own, other, found);
        }
        assert_int_equal(hit, hits->first[own + 1]);
    }
}

/* Every body asks about its own place. A limit on the hits must spare a query the rest. */
static void try_queries(trial *t) {
    const swath_world *world = t->model->world;
    swath_query *query;
    const swath_hits *hits;
    assert_ok(swath_create_query(world, &query));
    const uint32_t placed = COLUMN_POSITION | COLUMN_RADIUS;
    body *askers = zeroed(body_count, sizeof *askers);
    for (size_t i = 0; i < body_count; i++) {
        askers[i] = t->model->bodies[i];
        askers[i].velocity[i % t->dimensions] = 16 * askers[i].radius;
    }
    swath_filter filter = {sizeof filter, ~t->scene->piled_layers, 0, t->model->ids, 0};

    swath_bodies columns = body_view(askers, t->dimensions, placed | COLUMN_SHAPE);
    begin_timing(t);
    assert_ok(swath_query_shapes(world, query, body_count, &columns, &filter, &hits));
    end_timing(t, "shapes");
    check_touched(t, hits, &filter);

    filter.max_hits = 1;
    filter.skip = NULL;
    columns = body_view(askers, t->dimensions, placed | COLUMN_VELOCITY);
    begin_timing(t);
    assert_ok(swath_query_casts(world, query, body_count, &columns, &filter, &hits));
    end_timing(t, "casts");
    for (size_t i = 0; i < body_count; i++)
        if (is_loose(t, i)) assert_true(hits->fraction[hits->first[i]] == 0);

    filter.max_hits = NEAREST;
    for (size_t i = 0; i < body_count; i++) askers[i].radius = SWATH_MAX_VALUE;
    columns = body_view(askers, t->dimensions, placed);
    begin_timing(t);
    assert_ok(swath_query_nearest(world, query, body_count, &columns, &filter, &hits));
    end_timing(t, "nearest");
    for (size_t i = 0; i < body_count; i++)
        if (is_loose(t, i)) assert_true(hits->distance[hits->first[i]] == 0);

    filter = (swath_filter){.struct_size = sizeof filter, .max_hits = 1};
    const swath_boxes boxes = columns_of(t->boxes, t->dimensions);
    begin_timing(t);
    assert_ok(swath_query_boxes(world, query, body_count, &boxes, &filter, &hits));
    end_timing(t, "boxes");
    assert_int_equal(hits->count, body_count);
    free(askers);
    swath_destroy_query(query);
}

static void ask_for_everything(model *m) {
    const uint32_t all = SWATH_REPORT | SWATH_SEPARATE | SWATH_EVENTS | SWATH_SWEPT;
    for (uint32_t a = 0; a < SWATH_LAYERS; a++)
        for (uint32_t b = a; b < SWATH_LAYERS; b++)
            if (m->rules[a][b].actions != SWATH_IGNORE) model_set_rule(m, a, b, all, 0);
}

/* A step finds the contacts where the bodies stood, so the model still describes them. */
static void try_step(trial *t, const char *what) {
    model *m = t->model;
    for (size_t i = 0; i < body_count; i++)
        m->bodies[i].velocity[i % t->dimensions] = 30 * m->bodies[i].radius;
    model_set(m, body_count, m->ids, m->bodies, COLUMN_POSITION | COLUMN_VELOCITY);
    begin_timing(t);
    assert_ok(swath_step(m->world, 1.0F / 60));
    end_timing(t, what);
    check_costs(t);
    check_contacts(t);

    body *moved = zeroed(body_count, sizeof *moved);
    const swath_bodies_out out = body_view_out(moved, t->dimensions);
    assert_ok(swath_get_bodies(m->world, body_count, m->ids, &out));
    for (size_t i = 0; i < body_count; i++)
        for (uint32_t axis = 0; axis < t->dimensions; axis++)
            assert_true(isfinite(moved[i].position[axis]) && isfinite(moved[i].velocity[axis]));
    free(moved);
}

static void try_scene(void **state) {
    trial *t = *state;
    model *m = t->model =
        model_create(SWATH_ARGS(swath_options, .dimensions = t->dimensions, .threads = 1));
    m->strided = true;
    hard_scene_fill(t->scene, m, body_count);
    t->boxes = zeroed(body_count, sizeof *t->boxes);
    for (size_t i = 0; i < body_count; i++) t->boxes[i] = bounds_of(m, &m->bodies[i]);
    try_detect(t);
    try_pairs(t);
    try_queries(t);
    try_step(t, "step");
    ask_for_everything(m);
    try_step(t, "swept step");
}

static int end_trial(void **state) {
    trial *t = *state;
    if (t->model) model_destroy(t->model);
    free(t->boxes);
    return 0;
}

int main(int argc, char **argv) {
    shows_costs = argc > 1;
    if (argc > 1) body_count = strtoul(argv[1], NULL, 10);
    if (argc > 2) cmocka_set_test_filter(argv[2]);
    if (body_count < 1000 || argc > 3) {
        fputs("usage: test_extremes [BODIES [NAME_PATTERN]], with at least 1000 bodies\n", stderr);
        return 2;
    }
    const size_t count = 2 * hard_scene_count;
    trial *trials = zeroed(count, sizeof *trials);
    struct CMUnitTest *tests = zeroed(count, sizeof *tests);
    for (size_t i = 0; i < count; i++) {
        trial *t = &trials[i];
        *t = (trial){.scene = &hard_scenes[i / 2], .dimensions = 2 + i % 2};
        (void)snprintf(t->name, sizeof t->name, "%s, %uD", t->scene->name, t->dimensions);
        tests[i] = (struct CMUnitTest){t->name, try_scene, NULL, end_trial, t};
    }
    const int failures = _cmocka_run_group_tests("extremes", tests, count, NULL, NULL);
    free(tests);
    free(trials);
    return failures != 0;
}
