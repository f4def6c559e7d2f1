/* cmocka, after the headers that it needs, and alike in all its versions. */
#ifndef TESTS_ASSERTIONS_H
#define TESTS_ASSERTIONS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* cmocka 2 deprecates its first name for this, and cmocka 1 lacks the second. */
#ifdef assert_uint_in_range
#define assert_between(value, low, high)                                                           \
    assert_uint_in_range((uintmax_t)(value), (uintmax_t)(low), (uintmax_t)(high))
#else
#define assert_between assert_in_range
#endif

#endif
