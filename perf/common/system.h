/* All that differs between operating systems and compilers. */
#ifndef PERF_SYSTEM_H
#define PERF_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/* Monotonic wall time. */
double now_seconds(void);

bool errors_go_to_terminal(void);

/* Succeeds if the folder is there afterwards; otherwise errno says why not. */
bool make_folder(const char *path);

void describe_cpu(char *text, size_t size);
const char *describe_compiler(void);

#endif
