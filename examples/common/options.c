#include "program.h"

static void print_usage(FILE *to, const program *about) {
    const options *usual = &about->defaults;
    fprintf(to, "Usage: %s [OPTION]...\n", about->name);
    fprintf(to, "  --bodies N      %s (default %u)\n", about->bodies_are, usual->bodies);
    if (usual->players) fprintf(to, "  --players N     players (default %u)\n", usual->players);
    fprintf(to,
            "  --frames N      frames to run (default %u; in a window, until it is closed)\n"
            "  --threads N     the most threads to use (default 0: all CPUs)\n"
            "  --seed N        which game to play (default %u)\n"
            "  --picture FILE  write the last frame as a PNG\n"
            "  --zoom N        of the picture or window, in per cent (default %u)\n"
            "  --window        play it yourself\n"
            "  --help          show this\n",
            usual->frames, usual->seed, usual->zoom);
}

static _Noreturn void refuse(const program *about, const char *flag, const char *why) {
    fprintf(stderr, "%s: %s %s\n", about->name, flag, why);
    print_usage(stderr, about);
    exit(2);
}

static uint32_t read_number(const program *about, const char *flag, const char *text, uint32_t low,
                            uint32_t high) {
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (*text >= '0' && *text <= '9' && !*end && value >= low && value <= high)
        return (uint32_t)value;
    char why[128];
    snprintf(why, sizeof why, "needs a whole number from %u to %u, not \"%.40s\"", low, high, text);
    refuse(about, flag, why);
}

options read_options(const program *about, int argc, char **argv) {
    options chosen = about->defaults;
    chosen.frames = 0;
    for (int i = 1; i < argc; i++) {
        const char *flag = argv[i];
        if (!strcmp(flag, "--help") || !strcmp(flag, "-h")) {
            print_usage(stdout, about);
            exit(0);
        }
        if (!strcmp(flag, "--window")) {
            chosen.window = true;
            continue;
        }
        const char *value = ++i < argc ? argv[i] : "";
        if (!strcmp(flag, "--bodies"))
            chosen.bodies = read_number(about, flag, value, 0, 10000000);
        else if (!strcmp(flag, "--players") && chosen.players)
            chosen.players = read_number(about, flag, value, 1, 100000);
        else if (!strcmp(flag, "--frames"))
            chosen.frames = read_number(about, flag, value, 1, UINT32_MAX);
        else if (!strcmp(flag, "--threads"))
            chosen.threads = read_number(about, flag, value, 0, SWATH_MAX_THREADS);
        else if (!strcmp(flag, "--seed"))
            chosen.seed = read_number(about, flag, value, 0, UINT32_MAX);
        else if (!strcmp(flag, "--zoom"))
            chosen.zoom = read_number(about, flag, value, 5, 1000);
        else if (strcmp(flag, "--picture") != 0)
            refuse(about, flag, "is not an option");
        else if (!*value || !strncmp(value, "--", 2))
            refuse(about, flag, "needs a file name");
        else
            chosen.picture = value;
    }
    if (!chosen.frames) chosen.frames = chosen.window ? UINT32_MAX : about->defaults.frames;
    return chosen;
}
