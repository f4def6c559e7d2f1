/* Flags, each with one value: `--name VALUE` or `--name=VALUE`. Bad usage quits with EXIT_USAGE. */
#ifndef PERF_OPTIONS_H
#define PERF_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_OPTIONS = 16, MAX_LIST = 32 };

typedef struct option {
    const char *name, *placeholder, *help;
} option;

typedef struct setting {
    const option *option;
    const char *value; /* NULL: none */
} setting;

/* The flags that a command takes, with their values. The first with no option ends the list. */
typedef struct settings {
    setting items[MAX_OPTIONS];
} settings;

/* Values in the order given, each once. */
typedef struct number_list {
    size_t count;
    uint32_t items[MAX_LIST];
} number_list;

void settings_add(settings *s, const option *flag, const char *value);
void settings_parse(settings *s, int count, char *const *words);
void settings_print_help(const settings *s);

const char *option_text(const settings *s, const option *flag);
bool option_is(const settings *s, const option *flag, const char *word);
uint64_t option_number(const settings *s, const option *flag, uint64_t least, uint64_t most);

/* Numbers with commas between. Unless `all` is zero, the word "all" stands for it. */
number_list option_numbers(const settings *s, const option *flag, uint32_t least, uint32_t most,
                           uint32_t all);

/* Positions in `names`, which ends with NULL. For a list, "all" gives the first `all_count`. */
uint32_t option_choice(const settings *s, const option *flag, const char *const *names);
number_list option_choices(const settings *s, const option *flag, const char *const *names,
                           size_t all_count);

/* Does nothing if the value is there already. */
void list_add(number_list *list, uint32_t value);

#endif
