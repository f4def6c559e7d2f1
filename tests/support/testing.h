/* cmocka, Swath, and the assertions that all tests share. */
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include "assertions.h"

#include <stdbool.h>
#include <swath/swath.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define assert_ok(call) check_status((call), SWATH_OK, "", __FILE__, __LINE__)

/* The call must fail with `status`, and its message hold each of the comma-separated `phrases`. */
#define assert_refused(call, status, phrases)                                                      \
    check_status((call), (status), (phrases), __FILE__, __LINE__)

/* Unlike cmocka's float assertion, this fails for NaN. */
#define assert_near(value, wanted, slack) check_near((value), (wanted), (slack), __FILE__, __LINE__)

void check_status(swath_status got, swath_status wanted, const char *phrases, const char *file,
                  int line);
void check_near(double value, double wanted, double slack, const char *file, int line);

/* Zeroed memory for free(); never NULL. */
void *zeroed(size_t count, size_t size);

/* Like realloc, with the new elements zeroed; never NULL. */
void *grown(void *array, size_t old_count, size_t new_count, size_t size);

swath_stats stats_of(const swath_world *world);

/* Whether a world can be made on this instruction set here. */
bool isa_runs(uint32_t isa);

#endif
