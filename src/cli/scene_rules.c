/* Reads "rules". A new action is a row of action_names, and a new member a row of rule_fields. */
#include "fields.h"
#include "scene_parts.h"

#include <stdlib.h>

static const struct {
    const char *name;
    uint32_t action;
} action_names[] = {
    {"report", SWATH_REPORT}, {"separate", SWATH_SEPARATE}, {"containment", SWATH_CONTAINMENT},
    {"points", SWATH_POINTS}, {"ignore", SWATH_IGNORE},
};

static bool add_action(const json_t *name, uint32_t *actions, problem *why) {
    for (size_t i = 0; json_is_string(name) && i < COUNT_OF(action_names); i++) {
        if (!name_matches(json_string_value(name), action_names[i].name)) continue;
        *actions |= action_names[i].action;
        return true;
    }
    problem choices = {""};
    for (size_t i = 0; i < COUNT_OF(action_names); i++)
        append_choice(&choices, action_names[i].name);
    wrong_value(name, choices.text, why);
    return problem_prepend(why, "has an action that ");
}

static bool check_actions(uint32_t actions, problem *why) {
    /* To the library no actions means the default, which is not what an empty list suggests. */
    if (actions == 0) return problem_set(why, "is empty; write \"ignore\" for no action");
    if ((actions & SWATH_IGNORE) && actions != SWATH_IGNORE)
        return problem_set(why, "has \"ignore\", which must stand alone");
    if ((actions & (SWATH_CONTAINMENT | SWATH_POINTS)) && !(actions & SWATH_REPORT))
        return problem_set(why, "needs \"report\" beside \"containment\" or \"points\"");
    return true;
}

/* One name, or an array of them. */
static bool read_actions(json_t *value, void *target, problem *why) {
    uint32_t actions = 0;
    if (!json_is_array(value) && !add_action(value, &actions, why)) return false;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!add_action(json_array_get(value, i), &actions, why)) return false;
    *(uint32_t *)target = actions;
    return check_actions(actions, why);
}

static bool read_layer_pair(json_t *value, void *target, problem *why) {
    if (json_array_size(value) != 2) return wrong_value(value, "an array of 2 layers", why);
    uint32_t written[2];
    for (size_t i = 0; i < 2; i++)
        if (!read_layer(json_array_get(value, i), &written[i], why))
            return problem_prepend(why, "has a layer that ");
    uint32_t *layers = target;
    const size_t lower = written[1] < written[0];
    layers[0] = written[lower];
    layers[1] = written[1 - lower];
    return true;
}

enum { LAYERS, ACTIONS, SAME_OWNER };

static const field rule_fields[] = {
    [LAYERS] = {"layers", read_layer_pair, offsetof(scene_rule, layers)},
    [ACTIONS] = {"actions", read_actions, offsetof(scene_rule, rule.actions)},
    [SAME_OWNER] = {"same_owner", read_actions, offsetof(scene_rule, rule.same_owner)},
};

static const form rule_form = {"rule", rule_fields, COUNT_OF(rule_fields), FIELD_BIT(LAYERS),
                               ALL_FIELDS};

static bool read_rule(json_t *object, scene *out, problem *why) {
    scene_rule next = {.rule = {.struct_size = sizeof next.rule, .actions = SCENE_DEFAULT_ACTIONS}};
    if (!read_form(object, &rule_form, &next, why)) return false;
    for (size_t i = 0; i < out->rule_count; i++) {
        const uint32_t *taken = out->rules[i].layers;
        if (taken[0] == next.layers[0] && taken[1] == next.layers[1])
            return problem_set(why, "layers %u and %u already have rule %zu", (unsigned)taken[0],
                               (unsigned)taken[1], i);
    }
    out->rules[out->rule_count++] = next;
    return true;
}

bool scene_read_rules(const json_t *array, scene *out, problem *why) {
    const size_t count = json_array_size(array);
    if (count == 0) return true;
    out->rules = calloc(count, sizeof *out->rules);
    if (!out->rules) return problem_set(why, "out of memory");
    for (size_t i = 0; i < count; i++)
        if (!read_rule(json_array_get(array, i), out, why))
            return problem_prepend(why, "rule %zu: ", i);
    return true;
}
