/* The snapshots command, built to call a restore that restores nothing. It must not finish. */
#include "commands/command.h"

#include <swath/swath.h>

/* The build renames this, here and in the command. */
swath_status swath_restore(swath_world *world, size_t size, const void *bytes) {
    (void)world;
    (void)size;
    (void)bytes;
    return SWATH_OK;
}

int main(void) {
    char bodies[] = "--bodies=100", steps[] = "--steps=0", tiles[] = "--tiles=1000";
    settings s = snapshots_command.defaults;
    settings_parse(&s, 3, (char *[]){bodies, steps, tiles});
    report out = {0};
    snapshots_command.run(&s, &out);
    return 0;
}
