/* The fuzzer's sequences of calls without libFuzzer: the files given, and some seeded bytes. */
#include "../support/random.h"
#include "player.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_BYTES = 1 << 16, SEEDED_INPUTS = 200, SEEDED_BYTES = 1000 };

static uint8_t bytes[MOST_BYTES];

static void files_break_no_invariant(void **state) {
    char **paths = *state;
    assert_non_null(*paths);
    for (; *paths; paths++) {
        print_message("%s\n", *paths);
        FILE *file = fopen(*paths, "rb");
        assert_non_null(file);
        const size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        assert_between(size, 1, sizeof bytes - 1);
        play_calls(bytes, size);
    }
}

static void seeded_bytes_break_no_invariant(void **state) {
    (void)state;
    generator random = {1};
    size_t contacts = 0;
    for (int round = 0; round < SEEDED_INPUTS; round++) {
        for (size_t i = 0; i < SEEDED_BYTES; i++) bytes[i] = (uint8_t)random_bits(&random);
        contacts += play_calls(bytes, SEEDED_BYTES);
    }
    assert_true(contacts > SEEDED_INPUTS);
}

/* Few random inputs are 2D and ask for rigid bodies. */
static void seeded_rigid_bodies_break_no_invariant(void **state) {
    (void)state;
    enum { RIGID_2D = 128 | 32 | 16 };
    generator random = {2};
    size_t contacts = 0;
    for (int round = 0; round < SEEDED_INPUTS; round++) {
        for (size_t i = 0; i < SEEDED_BYTES; i++)
            bytes[i] = (uint8_t)random_below(&random, round % 2 ? 256 : 248);
        bytes[0] = (uint8_t)(RIGID_2D + 2 * (round / 2 % 8));
        contacts += play_calls(bytes, SEEDED_BYTES);
    }
    assert_true(contacts > SEEDED_INPUTS);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(files_break_no_invariant, argv + 1),
        cmocka_unit_test(seeded_bytes_break_no_invariant),
        cmocka_unit_test(seeded_rigid_bodies_break_no_invariant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
