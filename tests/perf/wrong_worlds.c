/* `cliffs`, `tune`, `project` and `rigid`, built to set no rules, to remove no bodies and to get a
 * new hash each time. Given one of those commands and its flags, this must not finish. */
#include "commands/command.h"

#include <string.h>
#include <swath/swath.h>

/* The build renames these three, here and in their callers. */
swath_status swath_set_rule(swath_world *world, uint32_t layer_a, uint32_t layer_b,
                            const swath_rule *rule) {
    (void)world;
    (void)layer_a;
    (void)layer_b;
    (void)rule;
    return SWATH_OK;
}

swath_status swath_remove_bodies(swath_world *world, size_t count, const swath_id *ids) {
    (void)world;
    (void)count;
    (void)ids;
    return SWATH_OK;
}

swath_status swath_get_hash(const swath_world *world, uint64_t *hash) {
    static uint64_t calls;
    (void)world;
    *hash = calls++;
    return SWATH_OK;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    const command *c = &cliffs_command;
    if (!strcmp(argv[1], tune_command.name)) c = &tune_command;
    if (!strcmp(argv[1], project_command.name)) c = &project_command;
    if (!strcmp(argv[1], rigid_command.name)) c = &rigid_command;
    settings s = c->defaults;
    settings_parse(&s, argc - 2, argv + 2);
    report out = {0};
    c->run(&s, &out);
    report_free(&out);
    return 0;
}
