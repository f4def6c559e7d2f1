/* A small world that is changed, detected, stepped, queried and rolled back at random, against
 * brute force on every frame. SWATH_TEST_FRAMES in the environment sets the length, and shows the
 * memory held. */
#include "support/inquiry.h"
#include "support/pair_set.h"
#include "support/reference.h"
#include "support/snapshots.h"
#include "support/state_digest.h"
#include "support/verify.h"

#include <math.h>
#include <stdlib.h>

enum { BODIES = 30, MOST_INDICES = 8 * BODIES, DEFAULT_FRAMES = 1000, QUERIES = 3 };

typedef struct game {
    scene scene;
    swath_query *query;
    swath_world *twin; /* It is restored now and then, and keeps its caches in between. */
    generator saves;
    figure figures[MOST_INDICES];          /* Where the bodies stood as the frame began. */
    bool open[MOST_INDICES][MOST_INDICES]; /* Pairs that have begun and not ended, both ways. */
    size_t contacts, blows, begins, ends, impacts, hits;
} game;

static void change_a_rule(scene *s) {
    static const uint32_t layers[] = {0, SWATH_LAYERS - 1};
    const uint32_t a = random_below(&s->random, 2), b = random_below(&s->random, 2);
    const uint32_t actions =
        random_below(&s->random, 64) & ~(uint32_t)(SWATH_CONTAINMENT | SWATH_POINTS);
    const uint32_t same_owner = random_chance(&s->random, 0.3) ? SWATH_EVENTS : 0;
    model_set_rule(s->model, layers[a], layers[b], actions, same_owner);
}

static void change_the_world(scene *s) {
    if (random_chance(&s->random, 0.3)) scene_churn(s);
    if (random_chance(&s->random, 0.3)) change_a_rule(s);
    swath_shape passing;
    assert_ok(swath_add_shape(s->model->world, 2, (const float[]){0, 0, 0, 1, 1, 1}, &passing));
    assert_ok(swath_remove_shape(s->model->world, passing));
}

/* Positive if two figures surely touch, negative if they surely do not. */
static int verdict_of(const figure *a, const figure *b) {
    if (reference_far_apart(a, b)) return -1;
    const double depth = reference_depth(a, b), slack = reference_slack(a, b);
    return (depth >= slack) - (depth < -slack);
}

static void check_queries(game *g, inquiry_kind kind) {
    const model *m = g->scene.model;
    const inquiry asked = inquiry_draw(&g->scene, kind, QUERIES);
    const swath_hits *hits;
    assert_ok(inquiry_run(&asked, m->world, g->query, &hits));
    for (size_t q = 0; q < QUERIES; q++) {
        const figure place = figure_place(m, &asked.shapes[q]);
        bool found[MOST_INDICES] = {0};
        for (size_t h = hits->first[q]; h < hits->first[q + 1]; h++) found[hits->body[h]] = true;
        for (size_t i = 0; i < m->index_limit; i++) {
            const bool hidden =
                !m->ids[i] || (asked.filter.skip && asked.filter.skip[q] == m->ids[i]) ||
                (asked.filter.layers && !(asked.filter.layers >> m->bodies[i].layer & 1));
            assert_int_not_equal(hidden ? -1 : verdict_of(&place, &g->figures[i]),
                                 found[i] ? -1 : 1);
        }
        figure_free(&place);
    }
    g->hits += hits->count;
    inquiry_free(&asked);
}

static void follow_events(game *g, const swath_events *events, bool opens) {
    const swath_id *ids = g->scene.model->ids;
    for (size_t i = 0; i < events->count; i++) {
        const uint32_t a = events->a[i], b = events->b[i];
        assert_int_equal(g->open[a][b], !opens);
        assert_int_equal(events->flags[i],
                         (ids[a] ? 0 : SWATH_A_REMOVED) | (ids[b] ? 0 : SWATH_B_REMOVED));
        g->open[a][b] = g->open[b][a] = opens;
    }
    *(opens ? &g->begins : &g->ends) += events->count;
}

static bool has_either_way(const pair_set *set, size_t a, size_t b) {
    return pair_set_has(set, a, b) || pair_set_has(set, b, a);
}

static void check_pair(const game *g, size_t a, size_t b, bool listed, bool struck, bool stepped) {
    const model *m = g->scene.model;
    const uint32_t actions =
        m->ids[a] && m->ids[b] ? model_actions(m, &m->bodies[a], &m->bodies[b]) : SWATH_IGNORE;
    const figure *first = &g->figures[a], *second = &g->figures[b];
    const int verdict = actions == SWATH_IGNORE ? -1 : verdict_of(first, second);
    const bool swept = stepped && actions & SWATH_SWEPT;
    /* Nothing shows whether a pair that is never listed passed momentum. */
    const bool unseen_blow =
        stepped && (actions & (SWATH_SEPARATE | SWATH_REPORT)) == SWATH_SEPARATE &&
        (m->bodies[a].motion == SWATH_DYNAMIC || m->bodies[b].motion == SWATH_DYNAMIC);
    if (actions & SWATH_REPORT && verdict > 0) assert_true(listed);
    assert_true(swept || !struck);
    if (!(actions & SWATH_EVENTS)) {
        assert_false(g->open[a][b]);
    } else if (verdict > 0 || listed || struck) {
        assert_true(g->open[a][b]);
    } else if (verdict < 0 && g->open[a][b] && !swept && !unseen_blow) {
        /* Only a resting pair outlasts its contact. */
        assert_true(actions & SWATH_SEPARATE);
        assert_true(-reference_depth(first, second) <= fmin(first->size, second->size) / 10 + 0.01);
    }
}

static void check_frame(game *g, bool stepped) {
    const model *m = g->scene.model;
    const swath_contacts *contacts = swath_get_contacts(m->world);
    const swath_impacts *impacts = swath_get_impacts(m->world);
    const pair_set listed = pair_set_of(contacts->count, contacts->a, contacts->b);
    const pair_set struck = pair_set_of(impacts->count, impacts->a, impacts->b);
    for (size_t i = 0; i < contacts->count; i++) {
        verify_contact(m, contacts, i);
        g->blows += contact_is_blow(m, contacts, i);
    }
    follow_events(g, swath_get_end_events(m->world), false);
    follow_events(g, swath_get_begin_events(m->world), true);
    for (size_t a = 0; a < m->index_limit; a++)
        for (size_t b = 0; b < a; b++)
            check_pair(g, a, b, has_either_way(&listed, a, b), has_either_way(&struck, a, b),
                       stepped);
    for (size_t i = 0; i < impacts->count; i++) {
        const body *a = &m->bodies[impacts->a[i]], *b = &m->bodies[impacts->b[i]];
        assert_true(impacts->layer_a[i] == a->layer && impacts->layer_b[i] == b->layer);
        if (!(model_actions(m, a, b) & SWATH_SEPARATE)) assert_near(impacts->impulse[i], 0, 0);
    }
    g->contacts += contacts->count;
    g->impacts += impacts->count;
    free(listed.keys);
    free(struck.keys);
}

/* A step may change nothing but the positions of movers and the velocities of dynamic bodies. */
static void follow_step(model *m) {
    for (size_t i = 0; i < m->index_limit; i++) {
        if (!m->ids[i] || m->bodies[i].motion == SWATH_STATIC) continue;
        body now = body_default();
        const swath_bodies_out out = body_view_out(&now, m->dimensions);
        assert_ok(swath_get_bodies(m->world, 1, &m->ids[i], &out));
        body_copy(&m->bodies[i], &now, m->dimensions,
                  COLUMN_POSITION | (now.motion == SWATH_DYNAMIC ? COLUMN_VELOCITY : 0));
    }
    verify_bodies(m);
}

/* The world and a restored twin go on alike. Then the world is rolled back, and the rest of the
 * game shows whether it lost anything. */
static void roll_back(game *g) {
    const model *m = g->scene.model;
    swath_world *const worlds[] = {m->world, g->twin};
    const saved_world saved = save_world(m->world);
    const uint64_t hash = hash_of(m->world);
    assert_ok(swath_restore(g->twin, saved.size, saved.bytes));
    assert_int_equal(hash_of(g->twin), hash);
    for (int frames = random_integer(&g->saves, 1, 4); frames > 0; frames--) {
        const swath_id victim = m->ids[random_below(&g->saves, m->index_limit)];
        const uint32_t motion = random_below(&g->saves, 3);
        for (size_t w = 0; w < COUNT_OF(worlds); w++) {
            assert_ok(swath_step(worlds[w], 1.0F / 60));
            assert_ok(
                swath_add_bodies(worlds[w], 1, SWATH_ARGS(swath_bodies, .motion = &motion), NULL));
            if (victim && frames == 2) assert_ok(swath_remove_bodies(worlds[w], 1, &victim));
        }
        assert_int_equal(hash_of(g->twin), hash_of(m->world));
        assert_int_equal(digest_state(g->twin, m->dimensions),
                         digest_state(m->world, m->dimensions));
    }
    assert_ok(swath_restore(m->world, saved.size, saved.bytes));
    assert_int_equal(hash_of(m->world), hash);
    free(saved.bytes);
}

static void play_frame(game *g) {
    scene *s = &g->scene;
    model *m = s->model;
    change_the_world(s);
    if (random_chance(&g->saves, 0.1)) roll_back(g);
    assert_between(m->index_limit, 1, MOST_INDICES);
    for (size_t i = 0; i < m->index_limit; i++)
        g->figures[i] = m->ids[i] ? figure_place(m, &m->bodies[i]) : (figure){0};
    if (random_chance(&s->random, 0.3))
        check_queries(g, random_chance(&s->random, 0.5) ? BY_SHAPE : BY_DISTANCE);
    const bool stepped = random_chance(&s->random, 0.8);
    if (stepped)
        assert_ok(swath_step(m->world, random_chance(&s->random, 0.1) ? 0.5F : 1.0F / 60));
    else
        verify_detect(m);
    check_frame(g, stepped);
    if (stepped) follow_step(m);
    for (size_t i = 0; i < m->index_limit; i++) figure_free(&g->figures[i]);
}

static void play(void **state) {
    const char *wanted = getenv("SWATH_TEST_FRAMES");
    const size_t frames = wanted ? strtoul(wanted, NULL, 10) : DEFAULT_FRAMES;
    assert_true(frames >= DEFAULT_FRAMES);
    game *g = zeroed(1, sizeof *g);
    g->scene = scene_create(*state, 11, SWATH_ARGS(swath_options, .threads = 1));
    const swath_world *world = g->scene.model->world;
    assert_ok(swath_create_query(world, &g->query));
    assert_ok(swath_create(SWATH_ARGS(swath_options, .dimensions = g->scene.model->dimensions,
                                      .isa = SWATH_ISA_PORTABLE),
                           &g->twin));
    size_t halfway = 0;
    for (size_t frame = 1; frame <= frames; frame++) {
        play_frame(g);
        if (frame == frames / 2) halfway = stats_of(world).memory;
        if (wanted && frame % (frames / 10) == 0)
            print_message("frame %zu: %zu bytes\n", frame, stats_of(world).memory);
    }
    assert_between(stats_of(world).memory, 1, halfway + halfway / 10);
    const size_t seen[] = {g->contacts, g->begins, g->ends, g->impacts, g->hits};
    for (size_t i = 0; i < COUNT_OF(seen); i++) assert_between(seen[i], frames / 10 + 1, SIZE_MAX);
    assert_true(g->blows > frames / 100);
    swath_destroy(g->twin);
    swath_destroy_query(g->query);
    model_destroy(g->scene.model);
    free(g);
}

int main(void) {
    static const recipe recipes[] = {
        {.name = "2D",
         .count = BODIES,
         .shapes = SMALL_SHAPES,
         .layers = 2,
         .statics = 0.3,
         .driven = true},
        {.name = "3D",
         .dimensions = 3,
         .count = BODIES,
         .shapes = CIRCLES,
         .layers = 2,
         .statics = 0.3,
         .driven = true},
    };
    const struct CMUnitTest tests[] = {recipe_test(&recipes[0], play),
                                       recipe_test(&recipes[1], play)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
