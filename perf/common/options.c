#include "common/options.h"

#include "common/support.h"

#include <inttypes.h>
#include <string.h>

/* A piece of a word from the command line. */
typedef struct piece {
    const char *start;
    int length;
} piece;

static piece piece_before(const char *text, const char *stops) {
    return (piece){text, (int)strcspn(text, stops)};
}

static bool piece_is(piece p, const char *word) {
    return strlen(word) == (size_t)p.length && !strncmp(p.start, word, (size_t)p.length);
}

/* Takes the next item of a list; `*rest` is NULL after the last. */
static piece take_item(const char **rest) {
    piece item = piece_before(*rest, ",");
    *rest = item.start[item.length] ? item.start + item.length + 1 : NULL;
    return item;
}

static size_t count_settings(const settings *s) {
    size_t count = 0;
    while (count < MAX_OPTIONS && s->items[count].option) count++;
    return count;
}

void settings_add(settings *s, const option *flag, const char *value) {
    size_t count = count_settings(s);
    if (count == MAX_OPTIONS) quit(EXIT_FAULT, "no room for %s", flag->name);
    s->items[count] = (setting){flag, value};
}

static setting *find_setting(settings *s, piece name) {
    for (size_t i = 0; i < count_settings(s); i++)
        if (piece_is(name, s->items[i].option->name)) return &s->items[i];
    quit(EXIT_USAGE, "unknown option '%.*s'; see --help", name.length, name.start);
}

void settings_parse(settings *s, int count, char *const *words) {
    for (int i = 0; i < count; i++) {
        piece name = piece_before(words[i], "=");
        setting *found = find_setting(s, name);
        if (name.start[name.length])
            found->value = name.start + name.length + 1;
        else if (i + 1 < count && strncmp(words[i + 1], "--", 2) != 0)
            found->value = words[++i];
        else
            quit(EXIT_USAGE, "%s needs a value", words[i]);
    }
}

void settings_print_help(const settings *s) {
    for (size_t i = 0; i < count_settings(s); i++) {
        const setting *item = &s->items[i];
        printf("  %s %s", item->option->name, item->option->placeholder);
        if (item->value) printf("  (default: %s)", item->value);
        for (const char *line = item->option->help; *line; line += *line == '\n') {
            piece text = piece_before(line, "\n");
            printf("\n      %.*s", text.length, text.start);
            line += text.length;
        }
        putchar('\n');
    }
}

const char *option_text(const settings *s, const option *flag) {
    for (size_t i = 0; i < count_settings(s); i++)
        if (s->items[i].option == flag) return s->items[i].value;
    quit(EXIT_FAULT, "this command does not declare %s", flag->name);
}

bool option_is(const settings *s, const option *flag, const char *word) {
    const char *text = option_text(s, flag);
    return text && !strcmp(text, word);
}

static uint64_t read_number(piece text, const option *flag, uint64_t least, uint64_t most) {
    uint64_t value = 0;
    bool valid = text.length > 0;
    for (int i = 0; valid && i < text.length; i++) {
        uint64_t digit = (uint64_t)(text.start[i] - '0');
        valid = digit <= 9 && value <= (UINT64_MAX - digit) / 10;
        value = value * 10 + digit;
    }
    if (!valid || value < least || value > most)
        quit(EXIT_USAGE, "%s: '%.*s' is not a whole number from %" PRIu64 " to %" PRIu64,
             flag->name, text.length, text.start, least, most);
    return value;
}

uint64_t option_number(const settings *s, const option *flag, uint64_t least, uint64_t most) {
    return read_number(piece_before(option_text(s, flag), ""), flag, least, most);
}

void list_add(number_list *list, uint32_t value) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == value) return;
    if (list->count == MAX_LIST) quit(EXIT_USAGE, "a list holds at most %d values", MAX_LIST);
    list->items[list->count++] = value;
}

number_list option_numbers(const settings *s, const option *flag, uint32_t least, uint32_t most,
                           uint32_t all) {
    number_list list = {0};
    for (const char *rest = option_text(s, flag); rest;) {
        piece item = take_item(&rest);
        if (all && piece_is(item, "all"))
            list_add(&list, all);
        else
            list_add(&list, (uint32_t)read_number(item, flag, least, most));
    }
    return list;
}

static uint32_t read_choice(piece text, const option *flag, const char *const *names) {
    char known[512] = "";
    for (uint32_t i = 0; names[i]; i++) {
        if (piece_is(text, names[i])) return i;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", names[i]);
    }
    quit(EXIT_USAGE, "%s: '%.*s' is not one of %s", flag->name, text.length, text.start, known);
}

uint32_t option_choice(const settings *s, const option *flag, const char *const *names) {
    return read_choice(piece_before(option_text(s, flag), ""), flag, names);
}

number_list option_choices(const settings *s, const option *flag, const char *const *names,
                           size_t all_count) {
    number_list list = {0};
    for (const char *rest = option_text(s, flag); rest;) {
        piece item = take_item(&rest);
        if (piece_is(item, "all"))
            for (uint32_t i = 0; i < all_count; i++) list_add(&list, i);
        else
            list_add(&list, read_choice(item, flag, names));
    }
    return list;
}
