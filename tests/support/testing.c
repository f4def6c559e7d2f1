#include "testing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool holds_phrases(const char *message, const char *phrases) {
    while (*phrases) {
        char phrase[64];
        const size_t length = strcspn(phrases, ",");
        (void)snprintf(phrase, sizeof phrase, "%.*s", (int)length, phrases);
        if (!strstr(message, phrase)) return false;
        phrases += length + (phrases[length] == ',');
    }
    return true;
}

void check_status(swath_status got, swath_status wanted, const char *phrases, const char *file,
                  int line) {
    const char *message = got == SWATH_OK ? "" : swath_last_error();
    if (got == wanted && (got == SWATH_OK || *message) && holds_phrases(message, phrases)) return;
    print_error("got %s \"%s\"; wanted %s \"%s\"\n", swath_status_text(got), message,
                swath_status_text(wanted), phrases);
    _fail(file, line);
}

void check_near(double value, double wanted, double slack, const char *file, int line) {
    if (fabs(value - wanted) <= slack) return;
    print_error("%.9g is not within %g of %.9g\n", value, slack, wanted);
    _fail(file, line);
}

void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) abort();
    return memory;
}

void *grown(void *array, size_t old_count, size_t new_count, size_t size) {
    void *larger = zeroed(new_count, size);
    if (array) memcpy(larger, array, old_count * size);
    free(array);
    return larger;
}

swath_stats stats_of(const swath_world *world) {
    swath_stats stats = {.struct_size = sizeof stats};
    assert_ok(swath_get_stats(world, &stats));
    return stats;
}

bool isa_runs(uint32_t isa) {
    swath_world *world = NULL;
    const swath_status status = swath_create(SWATH_ARGS(swath_options, .isa = isa), &world);
    swath_destroy(world);
    assert_true(status == SWATH_OK || status == SWATH_UNSUPPORTED);
    return status == SWATH_OK;
}
