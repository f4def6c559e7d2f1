/* libFuzzer's way into the tool: bytes, to a scene, to contacts, to every form of output.
 *
 *     CC=clang CFLAGS=-fsanitize=fuzzer-no-link,address,undefined cmake -B build-fuzz
 *     cmake --build build-fuzz --target fuzz_scene
 *     mkdir build-fuzz/corpus && build-fuzz/bin/fuzz_scene build-fuzz/corpus tests/cases */
#include "output.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *sink = fopen("/dev/null", "wb");
    if (!sink) abort();
    const contact_search search = {.threads = 1, .all_points = true};
    scene input;
    contact_list contacts;
    problem why;
    if (scene_parse((const char *)data, size, &input, &why) &&
        contact_list_find(&input, &search, &contacts, &why)) {
        write_table(sink, &input, &contacts);
        write_json(sink, &input, &contacts);
        write_svg(sink, &input, &contacts);
        contact_list_free(&contacts);
    } else {
        print_visibly(sink, why.text);
    }
    scene_free(&input);
    fclose(sink);
    return 0;
}
