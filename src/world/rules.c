#include "rules.h"

#include "arguments.h"

enum {
    DEFAULT_ACTIONS = SWATH_REPORT | SWATH_SEPARATE,
    DETAIL_ACTIONS = SWATH_CONTAINMENT | SWATH_POINTS,
    KNOWN_ACTIONS = DEFAULT_ACTIONS | DETAIL_ACTIONS | SWATH_EVENTS | SWATH_SWEPT | SWATH_IGNORE
};

void summarise_rules(rule_table *rules) {
    rules->asked = 0;
    rules->has_friction = false;
    for (uint32_t a = 0; a < SWATH_LAYERS; a++) {
        rules->meets[a] = rules->separates[a] = rules->swept[a] = 0;
        for (uint32_t b = 0; b < SWATH_LAYERS; b++) {
            uint32_t actions = rule_actions(&rules->pair[a][b]);
            rules->meets[a] |= (uint32_t)(actions != 0) << b;
            rules->separates[a] |= (uint32_t)((actions & SWATH_SEPARATE) != 0) << b;
            rules->swept[a] |= (uint32_t)((actions & SWATH_SWEPT) != 0) << b;
            rules->asked |= actions;
            rules->has_friction |= rule_has_friction(&rules->pair[a][b]);
        }
    }
    classify_layers(rules->meets, rules->classes);
}

rule_terms default_rule_terms(void) {
    return (rule_terms){.actions = DEFAULT_ACTIONS};
}

void rules_open(rule_table *rules) {
    const rule_terms plain = default_rule_terms();
    for (uint32_t a = 0; a < SWATH_LAYERS; a++)
        for (uint32_t b = 0; b < SWATH_LAYERS; b++)
            rules->pair[a][b] = (rule){{plain, plain}, false};
    summarise_rules(rules);
}

static swath_status read_actions(const char *name, uint32_t input, uint32_t *actions) {
    if (input & ~(uint32_t)KNOWN_ACTIONS)
        return FAIL(SWATH_UNSUPPORTED, "rule: %s has bits that this version does not know (0x%x)",
                    name, input & ~(uint32_t)KNOWN_ACTIONS);
    if (input & SWATH_IGNORE && input != SWATH_IGNORE)
        return FAIL(SWATH_INVALID_ARGUMENT, "rule: %s has SWATH_IGNORE, which must stand alone",
                    name);
    if (input & DETAIL_ACTIONS && !(input & SWATH_REPORT))
        return FAIL(SWATH_INVALID_ARGUMENT,
                    "rule: %s asks for containment or points without SWATH_REPORT", name);
    *actions = input & ~(uint32_t)SWATH_IGNORE;
    return SWATH_OK;
}

static swath_status check_shares(const swath_rule *input) {
    const value_range share = {0, 1};
    TRY(check_value("rule", NO_POSITION, "restitution", input->restitution, share));
    TRY(check_value("rule", NO_POSITION, "softness", input->softness, share));
    TRY(check_value("rule", NO_POSITION, "same_owner_restitution", input->same_owner_restitution,
                    share));
    TRY(check_value("rule", NO_POSITION, "same_owner_softness", input->same_owner_softness, share));
    TRY(check_value("rule", NO_POSITION, "friction", input->friction, (value_range)NOT_NEGATIVE));
    TRY(check_value("rule", NO_POSITION, "same_owner_friction", input->same_owner_friction,
                    (value_range)NOT_NEGATIVE));
    if (!input->same_owner && input->same_owner_friction > 0)
        return FAIL(SWATH_INVALID_ARGUMENT, "rule: same_owner_friction needs same_owner");
    if (!input->same_owner && (input->same_owner_restitution > 0 || input->same_owner_softness > 0))
        return FAIL(SWATH_INVALID_ARGUMENT,
                    "rule: same_owner_restitution and same_owner_softness need same_owner");
    return SWATH_OK;
}

static bool same_terms(const rule_terms *a, const rule_terms *b) {
    return a->actions == b->actions && a->restitution == b->restitution &&
           a->softness == b->softness && a->friction == b->friction;
}

static swath_status read_rule(const swath_rule *input, rule *read) {
    swath_rule copy;
    TRY(read_struct("rule", input, SIZE_UP_TO(swath_rule, same_owner), &copy, sizeof copy));
    TRY(check_shares(&copy));
    rule_terms others = {0, copy.restitution, copy.softness, copy.friction},
               own = {0, copy.same_owner_restitution, copy.same_owner_softness,
                      copy.same_owner_friction};
    TRY(read_actions("actions", copy.actions ? copy.actions : DEFAULT_ACTIONS, &others.actions));
    if (copy.same_owner)
        TRY(read_actions("same_owner", copy.same_owner, &own.actions));
    else
        own = others;
    *read = (rule){{others, own}, !same_terms(&own, &others)};
    return SWATH_OK;
}

swath_status rule_from_terms(const rule_terms by_owner[2], rule *made) {
    const rule_terms others = by_owner[0], own = by_owner[1];
    return read_rule(
        SWATH_ARGS(swath_rule, .actions = others.actions ? others.actions : SWATH_IGNORE,
                   .same_owner = own.actions ? own.actions : SWATH_IGNORE,
                   .restitution = others.restitution, .softness = others.softness,
                   .same_owner_restitution = own.restitution, .same_owner_softness = own.softness,
                   .friction = others.friction, .same_owner_friction = own.friction),
        made);
}

swath_status swath_set_rule(swath_world *world, uint32_t layer_a, uint32_t layer_b,
                            const swath_rule *rule) {
    REQUIRE(world);
    TRY(check_layers(layer_a, layer_b));
    struct rule read = {0};
    world_enter(world);
    TRY(world_leave(world, read_rule(rule, &read)));

    rule_table *rules = &world->state.bodies.rules;
    const rule_terms *old = rules->pair[layer_a][layer_b].by_owner;
    if (!same_terms(&old[0], &read.by_owner[0]) || !same_terms(&old[1], &read.by_owner[1]))
        sleep_wake_layers(&world->state.sleep, &world->state.bodies, 1u << layer_a | 1u << layer_b);
    rules->pair[layer_a][layer_b] = rules->pair[layer_b][layer_a] = read;
    summarise_rules(rules);
    tile_cache_note_classes(&world->caches.statics, rules->classes);
    return SWATH_OK;
}
