/* No call takes as much stack as docs/building.md allows it. */
#include "../support/assertions.h"
#include "hash/state.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { ALLOWED = 32 * 1024, STACK = 1024 * 1024, PAINT = 0xA5 };

typedef struct trial {
    swath_options options;
    uintptr_t top;
} trial;

/* Shapes with so many corners take the slowest paths. */
static void meet_round_shapes(const swath_options *options, int count) {
    float *corners = must_allocate((size_t)count, sizeof(float[3])), *next = corners;
    for (int i = 0; i < count; i++) {
        const int along = options->dimensions == 2 ? i - count / 2 : i / 2 - count / 4;
        *next++ = (float)along / 64;
        *next++ = (float)(along * along) / 4096;
        if (options->dimensions == 3) *next++ = (float)(i % 2);
    }
    swath_world *world = NULL;
    swath_shape shape[2];
    const swath_tuning *tuning = NULL;
    const float x[] = {0, 0.1f}, z[] = {0, 0.9f};
    const uint32_t all = SWATH_REPORT | SWATH_SEPARATE | SWATH_POINTS | SWATH_CONTAINMENT;
    must(swath_create(options, &world));
    must(swath_set_rule(world, 0, 0, SWATH_ARGS(swath_rule, .actions = all)));
    for (int i = 0; i < 2; i++) must(swath_add_shape(world, (size_t)count, corners, &shape[i]));
    must(swath_add_bodies(
        world, 2,
        SWATH_ARGS(swath_bodies, .x = x, .shape = shape, .z = options->dimensions == 3 ? z : NULL),
        NULL));
    must(swath_step(world, 0.01f));
    must(swath_tune(world,
                    SWATH_ARGS(swath_tune_options, .max_threads = 1, .frames = 1, .period = 1e-6),
                    &tuning));
    size_t size = 0;
    must(swath_save(world, 0, NULL, &size));
    void *saved = must_allocate(size, 1);
    must(swath_save(world, size, saved, &size));
    swath_destroy(world);
    must(swath_create(options, &world));
    must(swath_restore(world, size, saved));
    swath_destroy(world);
    free(saved);
    free(corners);
}

/* One island that is cut in slabs, with a body of higher rank that steers into it. */
static void push_a_dense_crowd(const swath_options *options) {
    enum { SIDE = 72, COUNT = SIDE * SIDE };
    placed *bodies = must_allocate(COUNT, sizeof *bodies);
    for (int i = 0; i < COUNT; i++) {
        const int row = i / SIDE;
        bodies[i] = (placed){.at = {(float)(i % SIDE), (float)row}, .radius = 0.55f};
    }
    bodies->rank = 1;
    bodies->target[0] = bodies->max_acceleration = 100;
    swath_world *world = NULL;
    must(swath_create(options, &world));
    must(swath_add_bodies(
        world, COUNT,
        SWATH_ARGS(swath_bodies, .stride = sizeof *bodies, .x = &bodies->at[0], .y = &bodies->at[1],
                   .radius = &bodies->radius, .target_velocity_x = &bodies->target[0],
                   .max_acceleration = &bodies->max_acceleration, .rank = &bodies->rank),
        NULL));
    for (int step = 0; step < 2; step++) must(swath_step(world, 0.01f));
    swath_destroy(world);
    free(bodies);
}

static void *make_every_call(void *argument) {
    trial *own = argument;
    own->top = (uintptr_t)__builtin_frame_address(0);
    (void)state_of_run(&own->options);
    meet_round_shapes(&own->options, 256);
    meet_round_shapes(&own->options, 512);
    push_a_dense_crowd(&own->options);
    return NULL;
}

static size_t stack_taken(uint32_t dimensions, uint32_t isa) {
    trial own = {*SWATH_ARGS(swath_options, .dimensions = dimensions, .isa = isa, .threads = 1), 0};
    unsigned char *stack = memset(must_allocate(STACK, 1), PAINT, STACK);
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK), 0);
    assert_int_equal(pthread_create(&thread, &attributes, make_every_call, &own), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(pthread_attr_destroy(&attributes), 0);
    size_t untouched = 0;
    while (stack[untouched] == PAINT) untouched++;
    const size_t taken = own.top - (uintptr_t)(stack + untouched);
    free(stack);
    return taken;
}

static void every_call_fits_a_fiber(void **unused) {
    (void)unused;
    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        for (uint32_t dimensions = 2; isa_runs(isa) && dimensions <= 3; dimensions++) {
            const size_t taken = stack_taken(dimensions, isa);
            print_message("%s, %uD: %zu bytes\n", swath_isa_name(isa), dimensions, taken);
            assert_between(taken, 1024, ALLOWED - 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_call_fits_a_fiber)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
