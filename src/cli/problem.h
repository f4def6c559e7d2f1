/* Why something failed, built up from the cause outwards: `body 3: "radius" is negative`. */
#ifndef CLI_PROBLEM_H
#define CLI_PROBLEM_H

#include <stdbool.h>
#include <stdio.h>
#include <swath/base.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PROBLEM_FORMAT __attribute__((format(printf, 2, 3)))
#else
#define PROBLEM_FORMAT
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct problem {
    char text[1024];
} problem;

/* These return false, so that a caller can fail in one statement. */
bool problem_set(problem *why, const char *format, ...) PROBLEM_FORMAT;
bool problem_prepend(problem *why, const char *format, ...) PROBLEM_FORMAT;
bool problem_append(problem *why, const char *format, ...) PROBLEM_FORMAT;

/* Takes the library's message if its call failed. */
bool succeeded(swath_status status, problem *why);

/* Grows a text that starts empty into "one of a, b, c". */
void append_choice(problem *choices, const char *name);

/* Writes text that came from outside. Whatever a terminal would obey or hide is spelt out. */
void print_visibly(FILE *stream, const char *text);

#endif
