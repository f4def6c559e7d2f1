/* The entry points that read back a world's shapes, rules and physics. */
#include "arguments.h"
#include "state.h"

/* Unlike shape_is_live, this accepts a removed shape that a body still has. NULL if it is gone. */
static const outline *find_outline(const swath_world *world, swath_shape shape) {
    const uint32_t slot = (uint32_t)shape;
    if (slot >= world->state.shapes.slot_count) return NULL;
    if (world->state.shapes.slots.data[slot].generation != shape >> 32) return NULL;
    return world->state.bodies.outlines.data[slot];
}

swath_status swath_get_shape(const swath_world *world, swath_shape shape, size_t capacity,
                             float *vertices, size_t *count) {
    static const float origin[MAX_AXES] = {0};
    static const outline point = {.count = 1, .vertices = origin};
    REQUIRE(world);
    REQUIRE(count);
    const outline *core = shape ? find_outline(world, shape) : &point;
    if (!core) return FAIL(SWATH_STALE_ID, "shape: the outline is gone, or not of this world");
    if (vertices && capacity < core->count)
        return FAIL(SWATH_LIMIT_EXCEEDED, "shape: a capacity of %zu cannot hold its %u corners",
                    capacity, core->count);
    if (vertices)
        memcpy(vertices, core->vertices, sizeof *vertices * core->count * world->state.bodies.axes);
    *count = core->count;
    return SWATH_OK;
}

/* To swath_set_rule, no actions would mean the default. */
static uint32_t public_actions(const rule_terms *terms) {
    return terms->actions ? terms->actions : SWATH_IGNORE;
}

swath_status swath_get_rule(const swath_world *world, uint32_t layer_a, uint32_t layer_b,
                            swath_rule *rule) {
    REQUIRE(world);
    TRY(check_layers(layer_a, layer_b));
    size_t shared_size;
    TRY(check_struct_size("rule", rule, SIZE_UP_TO(swath_rule, same_owner), sizeof *rule,
                          &shared_size));
    const struct rule *both = &world->state.bodies.rules.pair[layer_a][layer_b];
    const rule_terms *others = &both->by_owner[0], *own = &both->by_owner[1];
    swath_rule ours = {.actions = public_actions(others),
                       .restitution = others->restitution,
                       .softness = others->softness,
                       .friction = others->friction};
    if (both->minds_owners) {
        ours.same_owner = public_actions(own);
        ours.same_owner_restitution = own->restitution;
        ours.same_owner_softness = own->softness;
        ours.same_owner_friction = own->friction;
    }
    write_struct(rule, &ours, shared_size);
    return SWATH_OK;
}

swath_status swath_get_physics(const swath_world *world, swath_physics *physics) {
    REQUIRE(world);
    size_t shared_size;
    TRY(check_struct_size("physics", physics, SIZE_UP_TO(swath_physics, iterations),
                          sizeof *physics, &shared_size));
    const struct physics *settings = &world->state.settings;
    const swath_physics ours = {.gravity_x = settings->gravity[0],
                                .gravity_y = settings->gravity[1],
                                .gravity_z = settings->gravity[2],
                                .iterations = settings->iterations};
    write_struct(physics, &ours, shared_size);
    return SWATH_OK;
}
