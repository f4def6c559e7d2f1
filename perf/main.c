/* swath-perf: chooses a subcommand, reads its flags, and writes its report. */
#include "commands/command.h"
#include "commands/shared.h"
#include "common/support.h"

#include <string.h>

/* The first is the default. */
static const command *const commands[] = {
    &race_command,  &tune_command,  &project_command, &crowd_command,     &queries_command,
#ifdef PERF_ARENA
    &arena_command,
#endif
    &rigid_command, &space_command, &pairs_command,   &snapshots_command, &cliffs_command};

static const char *const format_names[] = {
    [FORMAT_TABLE] = "table", [FORMAT_CSV] = "csv", [FORMAT_JSON] = "json", NULL};
static const option format_option = {"--format", "NAME", "table, csv or json"};
static const option table_option = {
    "--table", "NAME", "write this table alone; CSV holds one, by default the first below"};

static const command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strcmp(name, commands[i]->name)) return commands[i];
    quit(EXIT_USAGE, "unknown command '%s'; see --help", name);
}

static bool asks_for_help(int count, char *const *words) {
    for (int i = 0; i < count; i++)
        if (!strcmp(words[i], "--help") || !strcmp(words[i], "-h")) return true;
    return false;
}

static void print_help(const command *c, const settings *s) {
    puts("Usage: swath-perf [COMMAND] [OPTION VALUE]...\n\nCommands, each with its own --help:");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        printf("  %-9s %s\n", commands[i]->name, commands[i]->summary);
    printf("\nOptions of %s; a LIST has commas between its values:\n", c->name);
    settings_print_help(s);
    fputs("\nTables: ", stdout);
    for (size_t i = 0; i < COUNT_OF(c->tables) && c->tables[i]; i++) printf("%s, ", c->tables[i]);
    puts("machine\n\nExits with 1 on a wrong answer or another fault, and with 2 on bad usage.");
}

/* NULL stands for all of them. */
static const char *choose_table(const command *c, const settings *s, report_format format) {
    if (!option_text(s, &table_option)) return format == FORMAT_CSV ? c->tables[0] : NULL;
    const char *names[COUNT_OF(c->tables) + 2] = {"machine"};
    for (size_t i = 0; i < COUNT_OF(c->tables); i++) names[i + 1] = c->tables[i];
    return names[option_choice(s, &table_option, names)];
}

static void run(const command *c, const settings *s) {
    report_format format = (report_format)option_choice(s, &format_option, format_names);
    const char *only = choose_table(c, s, format);
    report out = {0};
    report_machine(&out);
    c->run(s, &out);
    clear_progress();
    report_write(&out, format, only, stdout);
    report_free(&out);
}

int main(int argc, char **argv) {
    bool is_named = argc > 1 && argv[1][0] != '-';
    const command *c = is_named ? find_command(argv[1]) : commands[0];
    int skipped = is_named ? 2 : 1;
    settings s = c->defaults;
    settings_add(&s, &format_option, "table");
    settings_add(&s, &table_option, NULL);
    if (asks_for_help(argc - skipped, argv + skipped)) {
        print_help(c, &s);
    } else {
        settings_parse(&s, argc - skipped, argv + skipped);
        run(c, &s);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) quit(EXIT_FAULT, "cannot write to standard output");
    return 0;
}
