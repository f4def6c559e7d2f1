/* Runs the tool inside the test's process, so that tests also work under emulators. */
#ifndef TESTS_CLI_HARNESS_H
#define TESTS_CLI_HARNESS_H

#include "../support/assertions.h"

#include "problem.h"

#include <jansson.h>

/* A command line, after the program's name. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct outcome {
    int status;
    char out[1 << 16], errors[1 << 13];
} outcome;

/* These return the same storage each time. `input` is the standard input. */
const outcome *run_on_bytes(const char *const *words, const char *input, size_t size);

/* Here ' stands for ", which keeps scenes readable in C. */
const outcome *run_on_scene(const char *const *words, const char *input);

/* With a stream of the caller's as standard output. */
const outcome *run_into(const char *const *words, FILE *out);

void write_file(const char *path, const char *text);
const char *read_file(const char *path);

/* In both, ' stands for " again. */
void assert_contains(const char *text, const char *part);
void assert_prints(const outcome *result, const char *expected);

/* The status, a message with `part` in it, and no output. */
void assert_refused(const outcome *result, int status, const char *part);

size_t count_occurrences(const char *text, const char *part);

#endif
