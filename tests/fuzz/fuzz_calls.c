/* libFuzzer's way into the library: bytes, to a sequence of calls.
 *
 *     CC=clang CFLAGS=-fsanitize=fuzzer-no-link,address,undefined cmake -B build-fuzz
 *     cmake --build build-fuzz --target fuzz_calls
 *     mkdir build-fuzz/found && build-fuzz/bin/fuzz_calls build-fuzz/found tests/fuzz/corpus
 *
 * An input that showed a fault belongs in corpus/, which the test fuzz_replay plays. */
#define _POSIX_C_SOURCE 200809L

#include "player.h"

#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    /* Outside a test, cmocka would otherwise exit without its message. */
    return setenv("CMOCKA_TEST_ABORT", "1", 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    play_calls(data, size);
    return 0;
}
