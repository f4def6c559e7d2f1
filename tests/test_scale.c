/* A scaled body against its twin in a second world, whose shape was scaled beforehand. Vertices and
 * scales have so few bits that their products are exact. */
#include "support/heap.h"
#include "support/inquiry.h"
#include "support/snapshots.h"
#include "support/solids.h"
#include "support/stage.h"
#include "support/state_digest.h"
#include "support/verify.h"

#include <math.h>
#include <stdlib.h>

enum { POINT, SEGMENT, BOX, TRIANGLE, GENERAL, ROUND, LARGE, FORMS };
enum { MOST_CORNERS = 300, CROWD = 60, QUERIES = 150 };

typedef struct form {
    size_t count;
    float vertices[3 * MOST_CORNERS];
    swath_shape handle; /* In the scaled world. */
} form;

/* One body, as each world has it. */
typedef struct twin {
    body scaled, plain;
    float scale;
    uint32_t form;
} twin;

typedef struct twins {
    uint32_t dimensions;
    heap counts;
    swath_world *scaled;
    model *plain;
    generator random;
    float unit; /* About the size of a body. */
    form forms[FORMS];
    twin bodies[CROWD];
    swath_id ids[CROWD]; /* The same in both worlds. */
} twins;

/* Each is off its origin, so that a scale moves it too. */
static void fill_form(uint32_t dimensions, uint32_t kind, float size, form *made) {
    const size_t counts[] = {1, 2, (size_t)1 << dimensions, 3, 7, 24, MOST_CORNERS};
    float *at = made->vertices;
    made->count = counts[kind];
    if (dimensions == 3) fill_globe(made->count, at);
    for (size_t i = 0; i < made->count; i++, at += dimensions) {
        const double angle = 6.283185307179586 * (double)i / (double)made->count + 0.3;
        if (dimensions == 2) at[0] = (float)cos(angle), at[1] = (float)sin(angle);
        for (uint32_t axis = 0; axis < dimensions; axis++) {
            if (kind == BOX) at[axis] = (i ^ i >> 1) >> axis & 1 ? 0.75F : -0.5F;
            at[axis] = (roundf(at[axis] * 0x1p17F) * 0x1p-17F + 0.125F * (float)(axis + 1)) * size;
        }
    }
}

/* Scales are about `zoom`, a power of two, as is `unit`. */
static twins *open_twins(void **state, float unit, float zoom) {
    twins *t = zeroed(1, sizeof *t);
    t->dimensions = *(const uint32_t *)*state;
    t->random.state = t->dimensions;
    t->unit = unit;
    swath_options options = heap_options(&t->counts);
    options.dimensions = t->dimensions;
    options.threads = 1;
    assert_ok(swath_create(&options, &t->scaled));
    t->plain = model_create(SWATH_ARGS(swath_options, .dimensions = t->dimensions, .threads = 1));
    const uint32_t actions = SWATH_REPORT | SWATH_SEPARATE | SWATH_POINTS | SWATH_CONTAINMENT;
    model_set_rule(t->plain, 0, 0, actions, 0);
    assert_ok(swath_set_rule(t->scaled, 0, 0, &t->plain->rules[0][0]));
    for (uint32_t kind = 0; kind < FORMS; kind++) {
        form *made = &t->forms[kind];
        fill_form(t->dimensions, kind, unit / zoom, made);
        assert_ok(swath_add_shape(t->scaled, made->count, made->vertices, &made->handle));
    }
    return t;
}

static void close_twins(twins *t) {
    swath_destroy(t->scaled);
    model_destroy(t->plain);
    free(t);
}

static void give_scale(twins *t, twin *one, float scale) {
    one->scale = scale;
    one->plain = one->scaled;
    if (one->form == FORMS) return;
    form made = t->forms[one->form];
    for (size_t i = 0; i < made.count * t->dimensions; i++) made.vertices[i] *= scale;
    one->plain.shape = model_add_shape(t->plain, made.count, made.vertices);
}

static float draw_scale(twins *t, float zoom) {
    return zoom * (float)random_integer(&t->random, 1, 20) / 8;
}

/* A form of FORMS is a sphere, which no scale changes. */
static twin draw_twin(twins *t, double reach, float zoom) {
    twin one = {.scaled = body_default(), .form = random_below(&t->random, FORMS + 1)};
    body *b = &one.scaled;
    const bool turned = random_chance(&t->random, 0.7);
    for (uint32_t axis = 0; axis < 3 && axis < t->dimensions; axis++) {
        b->position[axis] = t->unit * (float)random_between(&t->random, -reach, reach);
        b->velocity[axis] = t->unit * (float)random_between(&t->random, -6, 6);
        if (turned) b->angle = b->rotation[axis] = (float)random_between(&t->random, -2, 2);
    }
    if (one.form < FORMS) b->shape = t->forms[one.form].handle;
    if (one.form == FORMS || random_chance(&t->random, 0.4))
        b->radius = t->unit * (float)random_between(&t->random, 0.05, 0.6);
    give_scale(t, &one, draw_scale(t, zoom));
    return one;
}

static swath_bodies columns_of(const twins *t, const twin *first, bool scaled, uint32_t sets) {
    swath_bodies columns = body_view(scaled ? &first->scaled : &first->plain, t->dimensions, sets);
    columns.stride = sizeof *first;
    columns.scale = scaled ? &first->scale : NULL;
    return columns;
}

static swath_world *world_of(const twins *t, bool scaled) {
    return scaled ? t->scaled : t->plain->world;
}

static void add_twins(twins *t, size_t count) {
    for (int scaled = 0; scaled < 2; scaled++) {
        const swath_bodies columns = columns_of(t, t->bodies, scaled, COLUMN_ALL);
        assert_ok(swath_add_bodies(world_of(t, scaled), count, &columns, t->ids));
    }
}

static void add_crowd(twins *t, float zoom) {
    for (size_t i = 0; i < CROWD; i++) {
        twin *one = &t->bodies[i];
        *one = draw_twin(t, t->dimensions == 2 ? 9 : 4, zoom);
        one->plain.motion = one->scaled.motion = i % 2 ? SWATH_STATIC : SWATH_DYNAMIC;
    }
    add_twins(t, CROWD);
}

static void rescale_crowd(twins *t, float zoom) {
    for (size_t i = 0; i < CROWD; i++) give_scale(t, &t->bodies[i], draw_scale(t, zoom));
    for (int scaled = 0; scaled < 2; scaled++) {
        const swath_bodies columns = columns_of(t, t->bodies, scaled, scaled ? 0 : COLUMN_SHAPE);
        assert_ok(swath_set_bodies(world_of(t, scaled), CROWD, t->ids, &columns));
    }
}

/* The reference is too slow for many corners, so there the twin alone decides. */
static void check_touch(const twins *t, const twin *a, const twin *b, const swath_touch *found,
                        const swath_touch *wanted) {
    assert_int_equal(found->touching, wanted->touching);
    assert_near(found->depth, wanted->depth, 2e-5 * t->unit);
    assert_int_equal(found->containment, wanted->containment);
    if (a->form % FORMS < ROUND && b->form % FORMS < ROUND) {
        verify_touch(t->plain, &a->plain, &b->plain, found, SWATH_CONTAINMENT | SWATH_POINTS);
        return;
    }
    assert_near(found->normal_x * wanted->normal_x + found->normal_y * wanted->normal_y +
                    found->normal_z * wanted->normal_z,
                1, 1e-5);
    assert_int_equal(found->point_count, wanted->point_count);
    for (const swath_point *p = found->points; p < found->points + found->point_count; p++) {
        double nearest = INFINITY;
        for (const swath_point *q = wanted->points; q < wanted->points + found->point_count; q++)
            nearest = fmin(nearest, length_of((float[]){p->x - q->x, p->y - q->y, p->z - q->z}));
        assert_near(nearest, 0, 1e-3 * t->unit);
    }
}

static void check_pairs(twins *t, float zoom, size_t count) {
    size_t touching = 0, contained = 0;
    for (size_t i = 0; i < count; i++) {
        const twin a = draw_twin(t, 1, zoom), b = draw_twin(t, 1, zoom);
        swath_touch touches[2];
        for (int scaled = 0; scaled < 2; scaled++) {
            const swath_bodies first = columns_of(t, &a, scaled, COLUMN_ALL),
                               second = columns_of(t, &b, scaled, COLUMN_ALL);
            touches[scaled] = (swath_touch){.struct_size = sizeof *touches};
            assert_ok(swath_test_pair(world_of(t, scaled), &first, &second, &touches[scaled]));
        }
        check_touch(t, &a, &b, &touches[1], &touches[0]);
        touching += touches[1].touching;
        contained += touches[1].containment != 0;
    }
    assert_between(touching, count / 5, count - count / 10);
    assert_true(contained > count / 100);
}

static void check_contacts(twins *t) {
    assert_ok(swath_detect(t->scaled));
    assert_ok(swath_detect(t->plain->world));
    const swath_contacts *found = swath_get_contacts(t->scaled),
                         *wanted = swath_get_contacts(t->plain->world);
    assert_int_equal(found->count, wanted->count);
    assert_true(found->count > CROWD / 3);
    for (size_t i = 0; i < found->count; i++) {
        size_t k = 0;
        while (wanted->a[k] != found->a[i] || wanted->b[k] != found->b[i])
            assert_true(++k < wanted->count);
        const swath_touch own = contact_at(found, i), other = contact_at(wanted, k);
        check_touch(t, &t->bodies[found->a[i]], &t->bodies[found->b[i]], &own, &other);
    }
}

static const swath_hits *ask(const twins *t, bool scaled, swath_query *query, inquiry_kind kind,
                             const twin *askers) {
    const swath_world *world = world_of(t, scaled);
    const swath_hits *hits = NULL;
    const swath_bodies shapes = columns_of(t, askers, scaled, COLUMN_ALL),
                       places = columns_of(t, askers, false, COLUMN_POSITION | COLUMN_RADIUS);
    region boxes[QUERIES];
    for (size_t q = 0; q < QUERIES; q++)
        for (size_t axis = 0; axis < 3; axis++) {
            const body *b = &askers[q].plain;
            boxes[q].low[axis] = b->position[axis];
            boxes[q].high[axis] = b->position[axis] + fabsf(b->velocity[axis]) / 4;
        }
    const inquiry by_box = {BY_BOX, t->dimensions, QUERIES, boxes,
                            .filter = {.struct_size = sizeof(swath_filter)}};
    assert_ok(kind == BY_BOX     ? inquiry_run(&by_box, world, query, &hits)
              : kind == BY_SHAPE ? swath_query_shapes(world, query, QUERIES, &shapes, NULL, &hits)
              : kind == BY_CAST  ? swath_query_casts(world, query, QUERIES, &shapes, NULL, &hits)
                                : swath_query_nearest(world, query, QUERIES, &places, NULL, &hits));
    return hits;
}

static void check_column(const float *found, const float *wanted, size_t count, double slack) {
    for (size_t i = 0; wanted && i < count; i++) assert_near(found[i], wanted[i], slack);
}

static void check_queries(twins *t, float zoom) {
    twin *askers = zeroed(QUERIES, sizeof *askers);
    for (size_t q = 0; q < QUERIES; q++)
        askers[q] = draw_twin(t, t->dimensions == 2 ? 10 : 5, zoom);
    swath_query *queries[2];
    for (int scaled = 0; scaled < 2; scaled++)
        assert_ok(swath_create_query(world_of(t, scaled), &queries[scaled]));
    for (inquiry_kind kind = 0; kind < INQUIRY_KINDS; kind++) {
        const swath_hits *wanted = ask(t, false, queries[0], kind, askers),
                         *found = ask(t, true, queries[1], kind, askers);
        const size_t count = wanted->count;
        assert_true(count > QUERIES / 10);
        assert_memory_equal(found->first, wanted->first, (QUERIES + 1) * sizeof *found->first);
        assert_memory_equal(found->body, wanted->body, count * sizeof *found->body);
        check_column(found->distance, wanted->distance, count, 1e-5 * t->unit);
        check_column(found->fraction, wanted->fraction, count, 1e-5);
        check_column(found->point_x, wanted->point_x, count, 1e-3 * t->unit);
        check_column(found->point_y, wanted->point_y, count, 1e-3 * t->unit);
        check_column(found->point_z, wanted->point_z, count, 1e-3 * t->unit);
        check_column(found->normal_x, wanted->normal_x, count, 1e-3);
        check_column(found->normal_y, wanted->normal_y, count, 1e-3);
        check_column(found->normal_z, wanted->normal_z, count, 1e-3);
    }
    for (int scaled = 0; scaled < 2; scaled++) swath_destroy_query(queries[scaled]);
    free(askers);
}

static void pairs_are_as_if_scaled_beforehand(void **state) {
    twins *t = open_twins(state, 1, 1);
    check_pairs(t, 1, 600);
    close_twins(t);
}

/* Half of the bodies are static, and no frame comes between a change and the queries. */
static void contacts_and_queries_follow_a_change_of_scale(void **state) {
    twins *t = open_twins(state, 1, 1);
    add_crowd(t, 1);
    for (int round = 0; round < 3; round++) {
        check_queries(t, 1);
        check_contacts(t);
        rescale_crowd(t, 1);
    }
    close_twins(t);
}

static void extreme_scales_are_as_exact(void **state) {
    static const float cases[][2] = {
        {1, 0x1p-26F}, {1, 0x1p28F}, {0x1p24F, 0x1p28F}, {0x1p-20F, 0x1p-26F}, {1, 0x1p-10F}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const float zoom = cases[i][1];
        twins *t = open_twins(state, cases[i][0], zoom);
        check_pairs(t, zoom, 150);
        add_crowd(t, zoom);
        check_contacts(t);
        check_queries(t, zoom);
        close_twins(t);
    }
}

/* Each lands on a scaled floor. Every other one would cross the floor in a step. */
static void steps_are_as_if_scaled_beforehand(void **state) {
    for (uint32_t round = 0; round < 40; round++) {
        const float zoom = round % 4 < 2 ? 0x1p-6F : 0x1p6F;
        twins *t = open_twins(state, 1, zoom);
        t->random.state = round;
        twin *mover = &t->bodies[0], *ground = &t->bodies[1];
        *mover = draw_twin(t, 1, zoom);
        mover->scaled.position[1] = 12;
        mover->scaled.velocity[1] = round % 2 ? -3000 : -30;
        give_scale(t, mover, mover->scale);
        *ground = (twin){.scaled = body_default(), .form = BOX};
        ground->scaled.shape = t->forms[BOX].handle;
        ground->scaled.motion = SWATH_STATIC;
        ground->scaled.position[1] = -48;
        ground->scaled.position[2] = -24;
        give_scale(t, ground, 48 * zoom);
        add_twins(t, 2);
        body landed[2];
        for (int scaled = 0; scaled < 2; scaled++) {
            const stage s = {world_of(t, scaled), t->dimensions};
            stage_set_gravity(s, 0, -10);
            stage_run(s, 40);
            landed[scaled] = stage_get(s, t->ids[0]);
        }
        assert_near(distance_between(&landed[0], &landed[1]), 0, 1e-3);
        assert_near(landed[1].velocity[1], 0, 0.2);
        close_twins(t);
    }
}

static void scaled_tiles_have_no_seams(void **state) {
    for (int power = -20; power <= 20; power += 10) {
        const stage s = stage_open(state);
        const float scale = ldexpf(1, power), half = 0.5F / scale;
        const swath_shape tile = stage_box(s, half, half, half);
        for (int i = 0; i < 12; i++) {
            const swath_id id = stage_wall(s, tile, (float)i, -0.5F, 0);
            SET_BODY(s, id, .scale = &scale);
        }
        swath_query *query = NULL;
        const swath_hits *hits = NULL;
        assert_ok(swath_create_query(s.world, &query));
        for (int seam = 1; seam < 22; seam++) {
            const float run = seam % 2 ? 2 : -2, x = (float)(seam >> 1) + 0.5F - run / 2;
            assert_ok(swath_query_casts(s.world, query, 1,
                                        SWATH_ARGS(swath_bodies, .x = &x, .y = &(float){1},
                                                   .velocity_x = &run, .velocity_y = &(float){-2}),
                                        NULL, &hits));
            assert_true(hits->count > 0);
            assert_near(hits->fraction[0], 0.5, 1e-6);
            assert_near(hits->normal_y[0], 1, 1e-6);
        }
        swath_destroy_query(query);
        const swath_id slider = ADD(s, .shape = tile, .position = {0, 0.499F}, .velocity = {5});
        SET_BODY(s, slider, .scale = &scale);
        stage_set_gravity(s, 0, -10);
        stage_run(s, 120);
        assert_near(stage_get(s, slider).position[0], 10, 1e-3);
        assert_near(stage_get(s, slider).position[1], 0.5, 0.01);
        stage_close(s);
    }
}

static void bad_scales_change_nothing(void **state) {
    static const float bad[] = {0, -0.0F, -1, NAN, INFINITY, 1e-10F, 2e9F};
    twins *t = open_twins(state, 4, 1);
    add_crowd(t, 1);
    const uint64_t before = digest_state(t->scaled, t->dimensions);
    const swath_shape shapes[] = {t->forms[BOX].handle, t->forms[BOX].handle};
    for (size_t i = 0; i <= COUNT_OF(bad); i++) {
        const float scales[] = {2, i < COUNT_OF(bad) ? bad[i] : SWATH_MAX_VALUE};
        const swath_bodies two = {.struct_size = sizeof two, .shape = shapes, .scale = scales},
                           last = {
                               .struct_size = sizeof last, .shape = shapes, .scale = scales + 1};
        const swath_status status = swath_add_bodies(t->scaled, 2, &two, NULL);
        assert_true(status == SWATH_LIMIT_EXCEEDED ||
                    (status == SWATH_INVALID_ARGUMENT && i < COUNT_OF(bad)));
        assert_refused(swath_set_bodies(t->scaled, 2, t->ids, &two), status, "body 1,scale");
        assert_refused(swath_test_pair(t->scaled, &two, &last,
                                       &(swath_touch){.struct_size = sizeof(swath_touch)}),
                       status, "scale");
        assert_int_equal(digest_state(t->scaled, t->dimensions), before);
    }
    close_twins(t);
}

static void zooming_a_view_allocates_nothing(void **state) {
    heap counts = {0};
    const stage s = stage_open_with(state, heap_options(&counts));
    SET_RULE(s, 0, 1, .actions = SWATH_EVENTS);
    const swath_id view =
        ADD(s, .shape = stage_box(s, 1, 1, 1), .layer = 1, .motion = SWATH_KINEMATIC);
    for (int i = 0; i < 20; i++) ADD(s, .position = {(float)i + 1, 0}, .radius = 0.25F);
    size_t requests = 0;
    for (int tick = 0; tick < 120; tick++) {
        const int phase = tick % 40, seen = phase <= 20 ? phase : 40 - phase;
        if (tick == 80) requests = counts.requests;
        SET_BODY(s, view, .scale = &(float){(float)seen + 0.5F});
        stage_run(s, 1);
        assert_int_equal(swath_get_begin_events(s.world)->count, phase > 0 && phase <= 20);
        assert_int_equal(swath_get_end_events(s.world)->count,
                         tick > 0 && (phase == 0 || phase > 20));
    }
    assert_int_equal(counts.requests, requests);
    stage_close(s);
}

static void scales_survive_a_snapshot(void **state) {
    twins *t = open_twins(state, 1, 1);
    add_crowd(t, 1);
    const stage own = {t->scaled, t->dimensions}, copy = stage_open(state);
    stage_run(own, 3);
    const saved_world saved = save_world(own.world);
    assert_ok(swath_restore(copy.world, saved.size, saved.bytes));
    float scales[CROWD];
    assert_ok(
        swath_get_bodies(copy.world, CROWD, t->ids, SWATH_ARGS(swath_bodies_out, .scale = scales)));
    for (size_t i = 0; i < CROWD; i++) assert_near(scales[i], t->bodies[i].scale, 0);
    stage_run(own, 5);
    stage_run(copy, 5);
    assert_int_equal(digest_state(copy.world, t->dimensions),
                     digest_state(own.world, t->dimensions));
    free(saved.bytes);
    stage_close(copy);
    close_twins(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(pairs_are_as_if_scaled_beforehand),
        IN_2D_AND_3D(contacts_and_queries_follow_a_change_of_scale),
        IN_2D_AND_3D(extreme_scales_are_as_exact),
        IN_2D_AND_3D(steps_are_as_if_scaled_beforehand),
        IN_2D_AND_3D(scaled_tiles_have_no_seams),
        IN_2D_AND_3D(bad_scales_change_nothing),
        IN_2D_AND_3D(zooming_a_view_allocates_nothing),
        IN_2D_AND_3D(scales_survive_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
