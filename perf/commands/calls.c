#include "commands/calls.h"

#include "commands/shared.h"

const option calls_option = {"--calls", "NAME",
                             "detect: on the scenes; step: on the packed siege; or all"};
const option packing_option = {"--steps", "N",
                               "the most steps of 1/60 s that pack the siege before it is timed"};

timed_calls read_calls(const settings *s) {
    enum { DETECT, STEP, ALL };
    static const char *const names[] = {[DETECT] = "detect", [STEP] = "step", [ALL] = "all", NULL};
    uint32_t choice = option_choice(s, &calls_option, names);
    return (timed_calls){.detect = choice != STEP,
                         .step = choice != DETECT,
                         .packing_steps = (size_t)option_number(s, &packing_option, 1, MAX_FRAMES)};
}

void start_siege_row(table *t, const packed_siege *p) {
    table_row(t);
    table_count(t, "bodies", p->crowd.count);
    table_count(t, "steps", p->steps);
    table_count(t, "contacts", swath_get_contacts(p->world)->count);
}
