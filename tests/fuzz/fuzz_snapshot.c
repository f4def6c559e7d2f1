/* libFuzzer's way into the reader of snapshots. It repairs the length and the checksum, so that the
 * checks behind them are reached, and plays on in whatever world is accepted.
 *
 *     CC=clang CFLAGS=-fsanitize=fuzzer-no-link,address,undefined cmake -B build-fuzz
 *     cmake --build build-fuzz --target fuzz_snapshot
 *     mkdir build-fuzz/saves && build-fuzz/bin/fuzz_snapshot build-fuzz/saves tests/snapshots */
#define _POSIX_C_SOURCE 200809L

#include "../support/heap.h"
#include "../support/snapshots.h"
#include "../support/state_digest.h"
#include "invariants.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_BYTES = 32, DIMENSIONS_AT = 12 };

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    /* Outside a test, cmocka would otherwise exit without its message. */
    return setenv("CMOCKA_TEST_ABORT", "1", 1);
}

static swath_world *create_world(heap *counts, uint32_t dimensions) {
    swath_options options = heap_options(counts);
    options.dimensions = dimensions;
    options.threads = 1;
    options.max_contacts = 1000;
    swath_world *world = NULL;
    assert_ok(swath_create(&options, &world));
    return world;
}

/* Gives a restore a shape, bodies, sorted tiles and results to replace. */
static void fill_world(swath_world *world) {
    swath_shape shapes[8] = {0};
    const uint32_t motions[8] = {0, 0, SWATH_STATIC, SWATH_STATIC, SWATH_STATIC, SWATH_STATIC};
    assert_ok(swath_add_shape(world, 2, (const float[]){0, 0, 1, 1, 0, 1}, &shapes[2]));
    assert_ok(swath_add_bodies(world, 8,
                               SWATH_ARGS(swath_bodies, .shape = shapes, .motion = motions), NULL));
    assert_ok(swath_detect(world));
}

static uint64_t play_on(swath_world *world, uint32_t dimensions) {
    swath_shape shape = 0;
    assert_ok(swath_add_shape(world, 1, (const float[]){1, 2, 3}, &shape));
    for (int frame = 0; frame < 3; frame++) {
        const float dt = frame == 1 ? 0 : 1.0F / 60;
        const swath_status status = frame == 1 ? swath_detect(world) : swath_step(world, dt);
        if (status == SWATH_OK)
            check_frame_is_sane(world, dimensions, dt);
        else
            assert_int_equal(status, SWATH_LIMIT_EXCEEDED);
        assert_ok(swath_add_bodies(world, 1, SWATH_ARGS(swath_bodies, .shape = &shape), NULL));
    }
    return digest_state(world, dimensions);
}

static void check_accepted(swath_world *world, heap *counts, uint32_t dimensions) {
    swath_world *copy = create_world(counts, dimensions);
    const saved_world saved = save_world(world);
    assert_ok(swath_restore(copy, saved.size, saved.bytes));
    assert_saves_as(copy, saved);
    assert_int_equal(play_on(world, dimensions), play_on(copy, dimensions));
    const saved_world later = save_world(world);
    assert_ok(swath_restore(copy, later.size, later.bytes));
    swath_destroy(copy);
    free(saved.bytes);
    free(later.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < LEAST_BYTES) return 0;
    const saved_world file = {memcpy(zeroed(size, 1), data, size), size};
    seal_snapshot(file);
    const uint32_t dimensions = 2 + data[DIMENSIONS_AT] % 2;
    heap counts = {0};
    swath_world *world = create_world(&counts, dimensions);
    fill_world(world);
    const uint64_t before = digest_state(world, dimensions);
    const size_t held = counts.bytes;

    const swath_status status = swath_restore(world, size, file.bytes);
    assert_between(counts.bytes, 1, held + 200000 + 200 * size);
    if (status == SWATH_OK) {
        check_accepted(world, &counts, dimensions);
    } else {
        assert_true(status == SWATH_INVALID_ARGUMENT || status == SWATH_UNSUPPORTED);
        assert_int_equal(digest_state(world, dimensions), before);
    }
    swath_destroy(world);
    assert_int_equal(counts.bytes, 0);
    free(file.bytes);
    return 0;
}
