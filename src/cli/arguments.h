/* The command line. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "problem.h"

#include <stdint.h>

typedef enum command { COMMAND_CONTACTS, COMMAND_DRAW, COMMAND_HELP, COMMAND_VERSION } command;

typedef struct arguments {
    command command;
    const char *input, *output; /* Paths, or "-" for the standard stream. */
    bool json;
    uint32_t isa, threads; /* As in swath_options. */
} arguments;

extern const char arguments_help[];

/* `words` leaves out the program's name. */
bool arguments_parse(size_t count, const char *const *words, arguments *out, problem *why);

#endif
