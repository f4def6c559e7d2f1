#include "arguments.h"

#include <swath/swath.h>

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char arguments_help[] =
    "Finds the contacts among the bodies of a scene, or of a snapshot from swath_save.\n"
    "\n"
    "Usage:\n"
    "  swath contacts FILE [--json]   list the contacts, as a table or as JSON\n"
    "  swath draw FILE -o OUT.svg     draw the bodies, contacts and normals\n"
    "  swath --help | --version\n"
    "\n"
    "Options of both commands, which never change the result:\n"
    "  --isa NAME    best (the default), portable, sse2, avx2, avx512 or neon\n"
    "  --threads N   the most threads to use; by default, one for each CPU\n"
    "\n"
    "A FILE of - is standard input, and -o - is standard output. A scene is JSON:\n"
    "  {\"bodies\": [{\"shape\": \"circle\", \"x\": 0, \"y\": 0, \"radius\": 1},\n"
    "              {\"shape\": \"box\", \"x\": 1.5, \"y\": 0, \"width\": 2, \"height\": 1}]}\n"
    "\n"
    "Exit status: 0 done, 1 a bad file or another failure, 2 bad usage.\n";

static const char *const command_names[] = {
    [COMMAND_CONTACTS] = "contacts", [COMMAND_DRAW] = "draw"};

static bool take_isa(const char *value, arguments *out, problem *why) {
    problem choices = {""};
    for (out->isa = 0; swath_isa_name(out->isa); out->isa++) {
        if (strcmp(value, swath_isa_name(out->isa)) == 0) return true;
        append_choice(&choices, swath_isa_name(out->isa));
    }
    return problem_set(why, "--isa must be %s, not \"%.60s\"", choices.text, value);
}

static bool take_threads(const char *value, arguments *out, problem *why) {
    char *end;
    const long count = strtol(value, &end, 10);
    if (*end || count < 1 || count > SWATH_MAX_THREADS)
        return problem_set(why, "--threads must be a whole number from 1 to %d, not \"%.60s\"",
                           SWATH_MAX_THREADS, value);
    out->threads = (uint32_t)count;
    return true;
}

static bool take_json(const char *value, arguments *out, problem *why) {
    out->json = true;
    return !value || problem_set(why, "--json takes no value");
}

static bool take_output(const char *value, arguments *out, problem *why) {
    out->output = value;
    return *value || problem_set(why, "-o needs a value");
}

enum { FOR_CONTACTS = 1 << COMMAND_CONTACTS, FOR_DRAW = 1 << COMMAND_DRAW };

typedef struct option {
    const char *name;
    unsigned commands;
    bool needs_value;
    bool (*take)(const char *value, arguments *out, problem *why);
} option;

static const option options[] = {
    {"--json", FOR_CONTACTS, false, take_json},
    {"-o", FOR_DRAW, true, take_output},
    {"--isa", FOR_CONTACTS | FOR_DRAW, true, take_isa},
    {"--threads", FOR_CONTACTS | FOR_DRAW, true, take_threads},
};

typedef struct cursor {
    const char *const *next, *const *end;
} cursor;

/* A value follows an equals sign, or is the next word. */
static bool take_option(const char *word, cursor *rest, arguments *out, problem *why) {
    const size_t length = strcspn(word, "=");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const option *known = &options[i];
        if (strlen(known->name) != length || strncmp(word, known->name, length) != 0) continue;
        if (!(known->commands >> out->command & 1))
            return problem_set(why, "%s has no option %s", command_names[out->command],
                               known->name);
        if (word[length]) return known->take(word + length + 1, out, why);
        if (!known->needs_value) return known->take(NULL, out, why);
        if (rest->next == rest->end) return problem_set(why, "%s needs a value", known->name);
        return known->take(*rest->next++, out, why);
    }
    return problem_set(why, "unknown option \"%.60s\"", word);
}

static bool take_command(const char *word, arguments *out, problem *why) {
    problem choices = {""};
    for (size_t i = 0; i < COUNT_OF(command_names); i++) {
        out->command = (command)i;
        if (strcmp(word, command_names[i]) == 0) return true;
        append_choice(&choices, command_names[i]);
    }
    return problem_set(why, "the command must be %s, not \"%.60s\"", choices.text, word);
}

static bool take_words(cursor rest, arguments *out, problem *why) {
    bool only_files = false;
    while (rest.next < rest.end) {
        const char *word = *rest.next++;
        if (only_files || word[0] != '-' || word[1] == '\0') {
            if (out->input)
                return problem_set(why, "one FILE only, but \"%.60s\" is a second", word);
            out->input = word;
        } else if (strcmp(word, "--") == 0) {
            only_files = true;
        } else if (!take_option(word, &rest, out, why)) {
            return false;
        }
    }
    return true;
}

static bool has_flag(size_t count, const char *const *words, const char *flag) {
    for (size_t i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], flag) == 0) return true;
    return false;
}

static bool check_paths(const arguments *asked, problem *why) {
    if (strcmp(asked->input, "-") == 0 || strcmp(asked->output, "-") == 0) return true;
    struct stat in, out;
    /* Windows gives every file the number zero. */
    const bool same = strcmp(asked->input, asked->output) == 0 ||
                      (stat(asked->input, &in) == 0 && stat(asked->output, &out) == 0 &&
                       in.st_ino != 0 && in.st_ino == out.st_ino && in.st_dev == out.st_dev);
    return !same || problem_set(why, "-o names the scene itself, which would be lost");
}

bool arguments_parse(size_t count, const char *const *words, arguments *out, problem *why) {
    *out = (arguments){.command = COMMAND_HELP};
    if (has_flag(count, words, "--help") || has_flag(count, words, "-h")) return true;
    out->command = COMMAND_VERSION;
    if (has_flag(count, words, "--version")) return true;

    if (count == 0) return problem_set(why, "a command is needed");
    if (!take_command(words[0], out, why)) return false;
    if (!take_words((cursor){words + 1, words + count}, out, why)) return false;
    if (!out->input) return problem_set(why, "%s needs a FILE, or - for standard input", words[0]);
    if (out->command == COMMAND_CONTACTS) out->output = "-";
    if (!out->output) return problem_set(why, "draw needs -o OUT.svg");
    return check_paths(out, why);
}
