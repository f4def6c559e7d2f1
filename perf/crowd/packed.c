#include "crowd/packed.h"

#include "common/support.h"

#include <math.h>
#include <stdlib.h>

/* The crowd is packed once a spell brings it in by under a fiftieth of what a body would walk. */
enum { SPELL_STEPS = 30 };
static const double least_advance = 0.03;

/* The innermost bodies stay where they are, clear of the pen. The area beyond them shrinks. */
void siege_tighten(siege *s) {
    const float share = 0.68F, inner = s->x[0] * s->x[0] + s->y[0] * s->y[0];
    for (uint32_t i = 0; i < s->count; i++) {
        float square = s->x[i] * s->x[i] + s->y[i] * s->y[i];
        float scale = sqrtf((inner + share * (square - inner)) / square);
        s->x[i] *= scale;
        s->y[i] *= scale;
    }
}

static void close_in(packed_siege *p, size_t most_steps) {
    double radius = siege_measure(&p->crowd).mean_radius;
    while (p->steps < most_steps) {
        show_progress("packing a siege of %u: step %zu", (unsigned)p->crowd.count, p->steps + 1);
        siege_steer(&p->crowd);
        swath_siege.step(p->engine, &p->crowd);
        if (++p->steps % SPELL_STEPS) continue;
        double before = radius;
        radius = siege_measure(&p->crowd).mean_radius;
        if (fabs(before - radius) < least_advance) return;
    }
}

packed_siege packed_create(siege crowd, size_t most_steps) {
    packed_siege p = {.crowd = crowd,
                      .engine = swath_siege.create(&crowd, 0),
                      .ids = allocate(crowd.count, sizeof(swath_id))};
    p.world = swath_siege.world(p.engine);
    for (uint32_t i = 0; i < crowd.count; i++) must(swath_get_ids(p.world, 1, &i, &p.ids[i]));
    close_in(&p, most_steps);
    return p;
}

void packed_destroy(packed_siege *p) {
    swath_siege.destroy(p->engine);
    siege_destroy(&p->crowd);
    free(p->ids);
}

swath_world *packed_copy(const packed_siege *p, swath_options options) {
    size_t size = 0;
    must(swath_save(p->world, 0, NULL, &size));
    void *bytes = allocate(size, 1);
    must(swath_save(p->world, size, bytes, &size));
    swath_world *copy = NULL;
    options.struct_size = sizeof options;
    must(swath_create(&options, &copy));
    must(swath_restore(copy, size, bytes));
    free(bytes);
    return copy;
}

void packed_set_velocities(const packed_siege *p, swath_world *world) {
    const siege *s = &p->crowd;
    must(swath_set_bodies(
        world, s->count, p->ids,
        SWATH_ARGS(swath_bodies, .velocity_x = s->velocity_x, .velocity_y = s->velocity_y)));
}

void packed_check(packed_siege *p, const swath_world *world) {
    siege *s = &p->crowd;
    must(swath_get_bodies(world, s->count, p->ids,
                          SWATH_ARGS(swath_bodies_out, .x = s->x, .y = s->y)));
    const char *fault = siege_check_positions(s);
    if (!fault && siege_count_inside(s)) fault = "a body passed through a wall";
    if (!fault) fault = siege_check_contacts(s, swath_get_contacts(world));
    if (fault) quit(EXIT_FAULT, "wrong answer from swath in the packed siege: %s", fault);
}

uint64_t world_hash(const swath_world *world) {
    uint64_t hash = 0;
    must(swath_get_hash(world, &hash));
    return hash;
}
