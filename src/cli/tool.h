/* The whole tool, apart from the process that it runs in. */
#ifndef CLI_TOOL_H
#define CLI_TOOL_H

#include <stdio.h>

enum { TOOL_DONE = 0, TOOL_FAILED = 1, TOOL_BAD_USAGE = 2 };

typedef struct tool_streams {
    FILE *in, *out, *errors;
} tool_streams;

/* Returns the exit status. `words` leaves out the program's name. */
int tool_run(size_t count, const char *const *words, const tool_streams *streams);

#endif
