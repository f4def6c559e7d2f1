/* Contacts come in one order, however a job system deals out the tasks, and however their share
 * among the layer pairs shifts from frame to frame. */
#include "support/digest.h"
#include "support/jobs.h"
#include "support/model.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 260, COUNT = SIDE * SIDE, WORKERS = 3 };

/* Every body touches its four neighbours, and with the larger radius its diagonal ones too. */
typedef struct frame {
    size_t on_layer_0, on_layer_2; /* The first and the last rows; the rest are on layer 1. */
    bool diagonals;
} frame;

static const frame frames[] = {{SIDE, 0, false}, {SIDE, 0, false}, {0, 0, false},   {0, 0, false},
                               {1, 1, false},    {90, 10, false},  {80, 0, false},  {80, 0, true},
                               {20, 200, true},  {0, 220, true},   {90, 90, false}, {90, 90, false},
                               {SIDE, 0, true}};

static void run_in_turn(void *user, uint32_t count, uint32_t workers, swath_task *task,
                        void *context) {
    (void)user;
    for (uint32_t index = 0; index < count; index++) task(context, index, index % workers);
}

/* Each worker's task ends before those that were started ahead of it. */
static void run_overtaking(void *user, uint32_t count, uint32_t workers, swath_task *task,
                           void *context) {
    (void)user;
    for (uint32_t first = 0; first < count; first += workers)
        for (uint32_t worker = workers; worker-- > 0;)
            if (first + worker < count) task(context, first + worker, worker);
}

static void run_with_a_straggler(void *user, uint32_t count, uint32_t workers, swath_task *task,
                                 void *context) {
    (void)user;
    for (uint32_t index = 0; index < count; index++)
        if (index != count / 4) task(context, index, 1 + index % (workers - 1));
    task(context, count / 4, 0);
}

static void lay_out(const frame *wanted, body *bodies) {
    for (size_t i = 0; i < COUNT; i++) {
        const size_t row = i / SIDE;
        bodies[i] = (body){.position = {(float)(i % SIDE), (float)row},
                           .radius = wanted->diagonals ? 0.75F : 0.625F,
                           .layer = row < wanted->on_layer_0           ? 0
                                    : row >= SIDE - wanted->on_layer_2 ? 2
                                                                       : 1};
    }
}

/* Each pair of neighbours comes once, in the range of its layers, with its own depth and normal. */
static void check_contacts(const model *m, const frame *wanted) {
    const swath_contacts *found = swath_get_contacts(m->world);
    assert_int_equal(found->count, 2 * (SIDE - 1) * (SIDE + (wanted->diagonals ? SIDE - 1 : 0)));
    uint16_t *seen = zeroed(COUNT, sizeof *seen);
    for (size_t i = 0; i < found->count; i++) {
        assert_true(found->a[i] < found->b[i] && found->b[i] < COUNT);
        const body *a = &m->bodies[found->a[i]], *b = &m->bodies[found->b[i]];
        const double x = b->position[0] - a->position[0], y = b->position[1] - a->position[1],
                     distance = hypot(x, y);
        assert_true(distance < 2 * a->radius);
        assert_true(fabs(found->depth[i] + distance - 2 * a->radius) < 1e-5);
        assert_true(fabs(found->normal_x[i] * x + found->normal_y[i] * y - distance) < 1e-5);
        const uint16_t direction = (uint16_t)(1U << (int)(3 * y + x));
        assert_false(seen[found->a[i]] & direction);
        seen[found->a[i]] |= direction;

        swath_range range;
        assert_ok(swath_get_range(m->world, SWATH_CONTACTS, a->layer, b->layer, &range));
        assert_true(range.first <= i && i < range.end);
    }
    free(seen);
}

static uint64_t play(const swath_options *options) {
    const uint32_t sets = COLUMN_POSITION | COLUMN_RADIUS | COLUMN_LAYER;
    model *m = model_create(options);
    body *bodies = zeroed(COUNT, sizeof *bodies);
    swath_id *ids = zeroed(COUNT, sizeof *ids);
    lay_out(&frames[0], bodies);
    model_add(m, COUNT, bodies, sets, ids);
    uint64_t digest = 0;
    for (size_t f = 0; f < COUNT_OF(frames); f++) {
        lay_out(&frames[f], bodies);
        model_set(m, COUNT, ids, bodies, sets);
        assert_ok(swath_detect(m->world));
        check_contacts(m, &frames[f]);
        digest = digest_contacts(digest, m->world);
    }
    free(ids);
    free(bodies);
    model_destroy(m);
    return digest;
}

static void every_schedule_gives_the_same_contacts(void **state) {
    (void)state;
    const swath_options schedules[] = {{.parallel_for = run_in_turn},
                                       {.parallel_for = run_overtaking},
                                       {.parallel_for = run_with_a_straggler},
                                       {.parallel_for = run_backwards},
                                       {.parallel_for = run_on_threads}};
    const uint64_t wanted = play(SWATH_ARGS(swath_options, .threads = 1));
    for (size_t i = 0; i < COUNT_OF(schedules); i++)
        assert_int_equal(play(SWATH_ARGS(swath_options, .threads = WORKERS,
                                         .parallel_for = schedules[i].parallel_for)),
                         wanted);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_schedule_gives_the_same_contacts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
