/* A subcommand. To add one, define it in a file of its own, declare it here, and list it in
 * main.c. */
#ifndef PERF_COMMAND_H
#define PERF_COMMAND_H

#include "common/options.h"
#include "common/report.h"

typedef struct command {
    const char *name, *summary;
    settings defaults;     /* --format and --table are added to these */
    const char *tables[8]; /* the names of those that `run` adds, the main one first */
    /* Reads all of its flags first, so that bad usage is refused at once. */
    void (*run)(const settings *s, report *out);
} command;

extern const command race_command, tune_command, project_command, crowd_command, queries_command,
    arena_command, rigid_command, space_command, pairs_command, snapshots_command, cliffs_command;

#endif
