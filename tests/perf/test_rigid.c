/* The scenes of rigid bodies have their sizes, and each measure finds its fault. */
#include "rigid/soundness.h"

#include "common/support.h"

#include "../support/assertions.h"

#include <math.h>
#include <stdlib.h>

static void scenes_have_their_sizes(void **state) {
    (void)state;
    const size_t bodies[RIGID_SCENES] = {5050, 4096, 20000, 10000, 9900};
    for (uint32_t kind = 0; kind < RIGID_SCENES; kind++) {
        rigid_scene s = rigid_scene_create(kind, 100, 1);
        assert_int_equal(s.count - s.wall_count, bodies[kind]);
        assert_int_equal(s.pin_count, kind == RIGID_NET ? 19900 : 0);
        rigid_scene_destroy(&s);
    }
}

/* Every body starts at rest, with its place times `scale`, and then has `change` added. */
static const char *fault_of(uint32_t kind, float scale, rigid_state change) {
    rigid_scene s = rigid_scene_create(kind, 10, 1);
    rigid_state *bodies = allocate(s.count, sizeof *bodies);
    for (size_t i = 0; i < s.count; i++) {
        bodies[i] = change;
        bodies[i].x += s.bodies[i].x * scale;
        bodies[i].y += s.bodies[i].y * scale;
    }
    const rigid_measure *fault = rigid_find_fault(&s, bodies);
    free(bodies);
    rigid_scene_destroy(&s);
    return fault ? fault->name : "none";
}

static void each_limit_is_where_it_is_said_to_be(void **state) {
    (void)state;
    const struct {
        uint32_t kind;
        const char *fault;
        float scale[2];
        rigid_state change[2]; /* Just within the limit, and just past it. */
    } cases[] = {{RIGID_PYRAMID, "sag", {1, 1}, {{.y = -0.74F}, {.y = -0.76F}}},
                 {RIGID_PYRAMID, "sag", {1, 1}, {{.y = 0}, {.y = NAN}}},
                 {RIGID_PYRAMID, "speed", {1, 1}, {{.velocity_x = 0.009F}, {.velocity_x = 0.011F}}},
                 /* The drum is 10 across, and has turned by 2 radians: 5 / sin 2 is 5.499. */
                 {RIGID_DRUM, "escaped", {0, 0}, {{.x = 5.49F}, {.x = 5.51F}}},
                 {RIGID_RUBBLE, "height", {0, 0}, {{.y = 10.71F}, {.y = 10.69F}}},
                 {RIGID_RUBBLE, "speed", {1, 1}, {{.velocity_y = 0.019F}, {.velocity_y = 0.021F}}},
                 {RIGID_NET, "stretch", {1.009F, 1.011F}, {{.x = 0}, {.x = 0}}},
                 {RIGID_NET, "stretch", {0.991F, 0.989F}, {{.x = 0}, {.x = 0}}},
                 {RIGID_ASLEEP, "moving", {1, 1}, {{.velocity_y = 0}, {.velocity_y = 1e-6F}}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t past = 0; past < 2; past++)
            assert_string_equal(
                fault_of(cases[i].kind, cases[i].scale[past], cases[i].change[past]),
                past ? cases[i].fault : "none");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(scenes_have_their_sizes),
                                       cmocka_unit_test(each_limit_is_where_it_is_said_to_be)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
