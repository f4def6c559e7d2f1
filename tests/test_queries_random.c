/* Every kind of query against brute force, in seeded worlds that change and step. */
#include "support/inquiry.h"
#include "support/reference.h"

#include <math.h>
#include <stdlib.h>

static const recipe recipes[] = {
    {.name = "circles", .count = 3000, .shapes = CIRCLES},
    {.name = "every shape", .count = 600, .layers = 4, .statics = 0.3},
    {.name = "all layers", .count = 600, .shapes = SMALL_SHAPES, .layers = SWATH_LAYERS},
    {.name = "giants and strays", .count = 500, .giants = 0.01, .strays = 0.02, .statics = 0.5},
    {.name = "many sizes", .count = 500, .size_decades = 4, .statics = 0.2},
    {.name = "clusters", .count = 3000, .shapes = CIRCLES, .layout = CLUSTERS, .layers = 2},
    {.name = "a ring", .count = 1000, .shapes = CIRCLES, .layout = RING},
    {.name = "a lattice", .count = 600, .shapes = BOXES, .layout = LATTICE, .statics = 0.5},
    {.name = "one spot", .count = 700, .shapes = CIRCLES, .layout = ONE_SPOT},
    {.name = "microns", .count = 400, .scale = 1e-6, .statics = 0.3},
    {.name = "far away", .count = 400, .origin = {1e5, -3e4}, .statics = 0.3},
    {.name = "spheres", .dimensions = 3, .count = 2000, .shapes = CIRCLES, .layers = 3},
    {.name = "hulls", .dimensions = 3, .count = 150, .shapes = SMALL_SHAPES, .statics = 0.3},
    {.name = "cuboids", .dimensions = 3, .count = 150, .shapes = BOXES, .layout = LATTICE},
    {.name = "flat", .dimensions = 3, .count = 1000, .shapes = CIRCLES, .layout = FLAT},
};

static vector vector_of(const float parts[3]) {
    return (vector){{parts[0], parts[1], parts[2]}};
}

static double norm(vector v) {
    return sqrt(vector_dot(v, v));
}

static figure box_figure(const model *m, const region *area) {
    figure f = {.space = m->dimensions == 2 ? &space_2d : &space_3d,
                .position = vector_of(area->low),
                .count = (size_t)1 << m->dimensions,
                .low = vector_of(area->low),
                .high = vector_of(area->high)};
    f.core = zeroed(f.count, sizeof *f.core);
    f.size = norm(vector_minus(f.high, f.low));
    for (size_t i = 0; i < f.count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            f.core[i].at[axis] = i >> axis & 1 ? f.high.at[axis] - f.low.at[axis] : 0;
    return f;
}

/* All that a figure covers on its way. */
static figure swept_figure(const figure *start, vector travel, double fraction) {
    figure f = *start;
    f.count *= 2;
    f.core = zeroed(f.count, sizeof *f.core);
    for (size_t i = 0; i < f.count; i++)
        f.core[i] = vector_step(start->core[i / 2], travel, i % 2 ? fraction : 0);
    for (size_t axis = 0; axis < 3; axis++) {
        f.low.at[axis] += fmin(travel.at[axis] * fraction, 0);
        f.high.at[axis] += fmax(travel.at[axis] * fraction, 0);
    }
    return f;
}

static void check_cast(const figure *start, vector travel, const figure *struck,
                       const swath_hits *hits, size_t h) {
    const double fraction = hits->fraction[h], slack = reference_slack(start, struck);
    const vector point = {{hits->point_x[h], hits->point_y[h],
                           hits->point_z ? hits->point_z[h] : 0}},
                 normal = {{hits->normal_x[h], hits->normal_y[h],
                            hits->normal_z ? hits->normal_z[h] : 0}};
    assert_near(fraction, 0.5, 0.5);
    assert_near(norm(normal), 1, 1e-6);
    figure arrived = *start;
    arrived.position = vector_step(start->position, travel, fraction);
    assert_true(reference_depth(struck, &arrived) >= -slack);
    if (fraction == 0) return;

    const figure way = swept_figure(start, travel, fraction);
    assert_true(reference_depth(struck, &way) <= slack);
    figure_free(&way);
    assert_near(reference_depth_along(struck, &arrived, normal), 0, slack);
    assert_near(reference_distance(struck, point), 0, slack + 0x1p-22 * norm(point));
    assert_near(reference_distance(&arrived, point), 0, slack + 0x1p-22 * norm(point));
}

static const float *measures_of(const swath_hits *hits) {
    return hits->distance ? hits->distance : hits->fraction;
}

/* Returns, by index, each body's hit plus one. */
static size_t *check_order(const model *m, const swath_hits *hits, size_t q) {
    const float *measure = measures_of(hits);
    size_t *hit_of = zeroed(m->index_limit, sizeof *hit_of);
    for (size_t h = hits->first[q]; h < hits->first[q + 1]; h++) {
        assert_true(hits->body[h] < m->index_limit && !hit_of[hits->body[h]]);
        hit_of[hits->body[h]] = h + 1;
        if (h == hits->first[q]) continue;
        assert_true(measure && measure[h - 1] != measure[h] ? measure[h - 1] < measure[h]
                                                            : hits->body[h - 1] < hits->body[h]);
    }
    return hit_of;
}

static bool may_find(const model *m, const inquiry *asked, size_t q, size_t index) {
    const swath_filter *filter = &asked->filter;
    return m->ids[index] && !(filter->skip && filter->skip[q] == m->ids[index]) &&
           (!filter->layers || filter->layers >> m->bodies[index].layer & 1);
}

static void check_query(const model *m, const figure *bodies, const inquiry *asked,
                        const swath_hits *hits, size_t q) {
    const figure start = asked->kind == BY_BOX ? box_figure(m, &asked->boxes[q])
                                               : figure_place(m, &asked->shapes[q]);
    const vector travel = vector_of(asked->shapes[q].velocity);
    const figure whole = asked->kind == BY_CAST ? swept_figure(&start, travel, 1) : start;
    size_t *hit_of = check_order(m, hits, q);
    for (size_t index = 0; index < m->index_limit; index++) {
        const figure *other = &bodies[index];
        if (!may_find(m, asked, q, index) || reference_far_apart(&whole, other)) {
            assert_int_equal(hit_of[index], 0);
            continue;
        }
        const double depth = reference_depth(other, &whole), slack = reference_slack(&start, other);
        assert_true(hit_of[index] ? depth >= -slack : depth <= slack);
        if (hit_of[index] && asked->kind == BY_DISTANCE)
            assert_near(hits->distance[hit_of[index] - 1],
                        fmax(reference_distance(other, start.position), 0), slack);
        if (hit_of[index] && asked->kind == BY_CAST)
            check_cast(&start, travel, other, hits, hit_of[index] - 1);
    }
    free(hit_of);
    if (asked->kind == BY_CAST) figure_free(&whole);
    figure_free(&start);
}

/* With a cap, the hits are the first of all. */
static void check_capped(const swath_hits *some, const swath_hits *all, size_t q, uint32_t cap) {
    const uint32_t found = all->first[q + 1] - all->first[q];
    assert_int_equal(some->first[q + 1] - some->first[q], found < cap ? found : cap);
    for (size_t h = some->first[q], at = all->first[q]; h < some->first[q + 1]; h++, at++) {
        assert_int_equal(some->body[h], all->body[at]);
        if (measures_of(all)) assert_true(measures_of(some)[h] == measures_of(all)[at]);
    }
}

static size_t check_kind(scene *s, swath_query *const queries[2], const figure *bodies,
                         inquiry_kind kind) {
    static const uint32_t caps[] = {1, 2, 7, 60};
    inquiry asked = inquiry_draw(s, kind, random_chance(&s->random, 0.2) ? 1 : 20);
    const swath_hits *all, *some;
    assert_ok(inquiry_run(&asked, s->model->world, queries[0], &all));
    assert_int_equal(all->first[0], 0);
    assert_int_equal(all->first[asked.count], all->count);
    for (size_t q = 0; q < asked.count; q++) check_query(s->model, bodies, &asked, all, q);
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        asked.filter.max_hits = caps[i];
        assert_ok(inquiry_run(&asked, s->model->world, queries[1], &some));
        for (size_t q = 0; q < asked.count; q++) check_capped(some, all, q, caps[i]);
    }
    inquiry_free(&asked);
    return all->count;
}

static void check_kinds(scene *s, swath_query *const queries[2], size_t found[INQUIRY_KINDS]) {
    const model *m = s->model;
    figure *bodies = zeroed(m->index_limit, sizeof *bodies);
    for (size_t i = 0; i < m->index_limit; i++)
        if (m->ids[i]) bodies[i] = figure_place(m, &m->bodies[i]);
    for (inquiry_kind kind = 0; kind < INQUIRY_KINDS; kind++)
        found[kind] += check_kind(s, queries, bodies, kind);
    for (size_t i = 0; i < m->index_limit; i++) figure_free(&bodies[i]);
    free(bodies);
}

static void step_model(model *m, double scale) {
    assert_ok(swath_step(m->world, (float)scale));
    for (size_t i = 0; i < m->index_limit; i++) {
        const swath_bodies_out out = body_view_out(&m->bodies[i], m->dimensions);
        if (m->ids[i]) assert_ok(swath_get_bodies(m->world, 1, &m->ids[i], &out));
    }
}

/* Few enough changes that the tiles are patched rather than built again. */
static void change_a_few(scene *s) {
    model *m = s->model;
    for (int change = 0; change < 12; change++) {
        const body other = scene_body(s);
        const swath_id id = m->index_limit ? m->ids[random_below(&s->random, m->index_limit)] : 0;
        if (!id || change % 4 == 0)
            model_add_one(m, other);
        else if (change % 4 == 1)
            model_remove(m, 1, &id);
        else
            model_set(m, 1, &id, &other, 1u << random_below(&s->random, 7));
    }
}

/* A world with this many fetches its shapes ahead. */
static void add_many_shapes(model *m) {
    for (int i = 0; i < 1100; i++) model_add_shape(m, 2, (const float[]){0, 0, 1, 1, 2, 2});
}

static void play(const recipe *wanted, uint64_t seed, size_t found[INQUIRY_KINDS]) {
    scene s = scene_create(wanted, seed, NULL);
    swath_query *queries[2];
    for (int i = 0; i < 2; i++) assert_ok(swath_create_query(s.model->world, &queries[i]));
    for (int round = 0; round < 6; round++) {
        check_kinds(&s, queries, found);
        if (round == 1) add_many_shapes(s.model);
        if (round == 2)
            scene_churn(&s);
        else if (round == 3 && wanted->layout != ONE_SPOT)
            step_model(s.model, s.recipe.scale);
        else
            change_a_few(&s);
    }
    for (int i = 0; i < 2; i++) swath_destroy_query(queries[i]);
    model_destroy(s.model);
}

static void check_recipe(void **state) {
    recipe wanted = *(const recipe *)*state;
    const uint64_t seed = 500 + 10 * (uint64_t)((const recipe *)*state - recipes);
    size_t found[INQUIRY_KINDS] = {0};
    play(&wanted, seed, found);
    for (int kind = 0; kind < INQUIRY_KINDS; kind++) assert_true(found[kind] > 20);
    wanted.count = 0;
    play(&wanted, seed + 1, found);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(recipes)];
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        tests[i] = recipe_test(&recipes[i], check_recipe);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
