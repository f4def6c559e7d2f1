/* Hits depend on a world's state, and not on how its query index came to be. */
#include "support/inquiry.h"

#include <stdlib.h>

enum { ROUNDS = 8, MOVED = 60, QUERIES = 40 };

static const recipe recipes[] = {
    {.count = 4000, .shapes = CIRCLES},
    {.count = 3000, .shapes = SMALL_SHAPES, .layers = 2, .statics = 0.3},
    {.count = 1500, .shapes = SMALL_SHAPES, .statics = 0.3, .dimensions = 3},
};

static void set_position(model *m, swath_id id, const body *to) {
    model_set(m, 1, &id, to, COLUMN_POSITION);
}

/* Moves some low indices, which capped queries favour, onto other bodies. */
static void move_in_both(scene *s, model *other, size_t round) {
    for (size_t i = round * MOVED; i < (round + 1) * MOVED; i += 2) {
        const body to = scene_body(s);
        set_position(s->model, s->model->ids[i], &to);
        set_position(other, other->ids[i], &to);
    }
}

/* Writes every position as it is, so that the next query sorts all afresh. */
static void rewrite_positions(model *m) {
    body *same = zeroed(m->index_limit, sizeof *same);
    for (size_t i = 0; i < m->index_limit; i++) same[i] = m->bodies[i];
    model_set(m, m->index_limit, m->ids, same, COLUMN_POSITION);
    free(same);
}

static uint64_t digest_answer(const model *m, const inquiry *asked) {
    swath_query *query;
    const swath_hits *hits;
    assert_ok(swath_create_query(m->world, &query));
    assert_ok(inquiry_run(asked, m->world, query, &hits));
    const uint64_t digest = digest_hits(0, hits, asked->count);
    swath_destroy_query(query);
    return digest;
}

/* One world keeps its tiles and trees through every change; the other starts afresh each time. */
static void equal_states_give_equal_hits(void **state) {
    (void)state;
    static const uint32_t caps[] = {1, 5, 300};
    for (const recipe *r = recipes; r < recipes + COUNT_OF(recipes); r++) {
        scene kept = scene_create(r, 11, NULL), fresh = scene_create(r, 11, NULL);
        for (size_t round = 0; round < ROUNDS; round++) {
            move_in_both(&kept, fresh.model, round);
            for (inquiry_kind kind = 0; kind < INQUIRY_KINDS; kind++) {
                inquiry asked = inquiry_draw(&kept, kind, QUERIES);
                asked.filter.max_hits = caps[round % COUNT_OF(caps)];
                rewrite_positions(fresh.model);
                assert_int_equal(digest_answer(kept.model, &asked),
                                 digest_answer(fresh.model, &asked));
                inquiry_free(&asked);
            }
        }
        model_destroy(kept.model);
        model_destroy(fresh.model);
    }
}

/* Enough queries that they earn trees, whose lowest indices then go stale. */
static void a_pile_gives_its_lowest_indices(void **state) {
    enum { PILE = 5000, BOXES = 300, CAP = 7, REMOVED = 45 };
    static const float zeros[BOXES];
    model *m = *state;
    body *pile = zeroed(PILE, sizeof *pile);
    swath_id *ids = zeroed(PILE, sizeof *ids);
    for (size_t i = 0; i < PILE; i++)
        pile[i] = (body){.position = {(float)(i * 37 % 101), (float)(i * 53 % 97)}, .radius = 200};
    model_add(m, PILE, pile, COLUMN_POSITION | COLUMN_RADIUS, ids);
    swath_query *query;
    assert_ok(swath_create_query(m->world, &query));
    const swath_boxes *boxes =
        SWATH_ARGS(swath_boxes, .min_x = zeros, .min_y = zeros, .max_x = zeros, .max_y = zeros);
    for (size_t round = 0; round < ROUNDS; round++) {
        const size_t count = round ? BOXES : 1, lowest = round * REMOVED;
        const swath_hits *hits;
        assert_ok(swath_query_boxes(m->world, query, count, boxes,
                                    SWATH_ARGS(swath_filter, .max_hits = CAP), &hits));
        assert_int_equal(hits->count, count * CAP);
        for (size_t h = 0; h < hits->count; h++) assert_int_equal(hits->body[h], lowest + h % CAP);
        model_remove(m, REMOVED, ids + lowest);
    }
    swath_destroy_query(query);
    free(ids);
    free(pile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_states_give_equal_hits),
        cmocka_unit_test_setup_teardown(a_pile_gives_its_lowest_indices, model_set_up,
                                        model_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
