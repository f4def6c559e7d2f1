#include "tool.h"

#include "arguments.h"
#include "document.h"
#include "output.h"
#include "snapshot.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

static const char *input_name(const arguments *asked) {
    return is_standard(asked->input) ? "standard input" : asked->input;
}

/* `subject` may be NULL. */
static int complain(const tool_streams *streams, const char *subject, const problem *why) {
    fputs("swath: ", streams->errors);
    if (subject) {
        print_visibly(streams->errors, subject);
        fputs(": ", streams->errors);
    }
    print_visibly(streams->errors, why->text);
    fputc('\n', streams->errors);
    return TOOL_FAILED;
}

static int cannot_write(const tool_streams *streams, const char *path) {
    problem why;
    problem_set(&why, "cannot write: %s", strerror(errno));
    return complain(streams, is_standard(path) ? "standard output" : path, &why);
}

/* A full disk may show only when the last bytes leave the buffer. */
static int finish_output(const tool_streams *streams, FILE *stream, const char *path) {
    const bool failed_earlier = ferror(stream);
    const bool failed_now = (is_standard(path) ? fflush(stream) : fclose(stream)) != 0;
    return failed_earlier || failed_now ? cannot_write(streams, path) : TOOL_DONE;
}

static bool parse_input(const arguments *asked, const char *bytes, size_t size, scene *out,
                        problem *why) {
    if (is_snapshot(bytes, size))
        return snapshot_parse(bytes, size, asked->isa, asked->threads, out, why);
    return scene_parse(bytes, size, out, why);
}

static bool load_scene(const arguments *asked, FILE *standard, scene *out, problem *why) {
    FILE *stream = is_standard(asked->input) ? standard : fopen(asked->input, "rb");
    if (!stream) return problem_set(why, "cannot read: %s", strerror(errno));
    size_t size;
    char *bytes = document_read(stream, &size, why);
    if (stream != standard) fclose(stream);
    const bool loaded = bytes && parse_input(asked, bytes, size, out, why);
    free(bytes);
    return loaded;
}

/* The output is opened last, so that a bad scene leaves an older picture alone. */
static int show_contacts(const arguments *asked, const scene *input, const tool_streams *streams) {
    const bool draw = asked->command == COMMAND_DRAW;
    const contact_search search = {
        .isa = asked->isa, .threads = asked->threads, .all_points = draw};
    contact_list contacts;
    problem why;
    if (!contact_list_find(input, &search, &contacts, &why))
        return complain(streams, input_name(asked), &why);

    contact_writer *writer = draw ? write_svg : asked->json ? write_json : write_table;
    FILE *stream = is_standard(asked->output) ? streams->out : fopen(asked->output, "wb");
    if (stream) writer(stream, input, &contacts);
    const int status = stream ? finish_output(streams, stream, asked->output)
                              : cannot_write(streams, asked->output);
    contact_list_free(&contacts);
    return status;
}

/* Tried ahead of the file, which would otherwise get the blame. */
static bool check_isa(uint32_t isa, problem *why) {
    swath_world *world = NULL;
    const swath_status status = swath_create(SWATH_ARGS(swath_options, .isa = isa), &world);
    swath_destroy(world);
    return status == SWATH_OK || problem_set(why, "%s", swath_last_error());
}

static int run_on_scene(const arguments *asked, const tool_streams *streams) {
    problem why;
    if (!check_isa(asked->isa, &why)) return complain(streams, NULL, &why);
    scene input = {0};
    if (!load_scene(asked, streams->in, &input, &why))
        return complain(streams, input_name(asked), &why);
    const int status = show_contacts(asked, &input, streams);
    scene_free(&input);
    return status;
}

int tool_run(size_t count, const char *const *words, const tool_streams *streams) {
    arguments asked;
    problem why;
    if (!arguments_parse(count, words, &asked, &why)) {
        complain(streams, NULL, &why);
        fputs("Try 'swath --help'.\n", streams->errors);
        return TOOL_BAD_USAGE;
    }
    switch (asked.command) {
    case COMMAND_HELP: fputs(arguments_help, streams->out); break;
    case COMMAND_VERSION: fprintf(streams->out, "swath %s\n", swath_version()); break;
    default: return run_on_scene(&asked, streams);
    }
    return finish_output(streams, streams->out, "-");
}
