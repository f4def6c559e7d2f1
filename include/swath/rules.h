/* Rules: what happens when bodies of two layers meet. */
#ifndef SWATH_RULES_H
#define SWATH_RULES_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A frame pays only for what its rules ask. */
enum {
    SWATH_REPORT = 1 << 0,      /**< List the contact. */
    SWATH_SEPARATE = 1 << 1,    /**< swath_step pushes the two apart. */
    SWATH_CONTAINMENT = 1 << 2, /**< With SWATH_REPORT: say whether one lies wholly in the other. */
    SWATH_POINTS = 1 << 3,      /**< With SWATH_REPORT: say where they touch. */
    SWATH_EVENTS = 1 << 4,      /**< Say when the pair begins to touch, and when it ends. */
    /** swath_step tests the two all along their way, turning included, and lists an impact when
     * they meet. With SWATH_SEPARATE they strike each other there, and go on with their new
     * velocities for the rest of the step; without it they pass through each other. */
    SWATH_SWEPT = 1 << 5,
    SWATH_IGNORE = 1 << 30 /**< Alone: the two are never tested. */
};

typedef struct swath_rule {
    size_t struct_size;
    uint32_t actions;    /**< Default: SWATH_REPORT | SWATH_SEPARATE. */
    uint32_t same_owner; /**< The actions for two of one non-zero owner. Default: `actions`. */
    /** From 0 to 1: the share of their closing speed with which two that separate bounce apart. */
    float restitution;
    /** From 0, rigid, to 1, no resistance: the share of the response that is left out in each
     * sixtieth of a second, so that bodies squash under pressure, alike at any `dt`. Against a
     * static body it is always 0. */
    float softness;
    /** Replace the two above where `same_owner` is given, and must be zero where it is not. */
    float same_owner_restitution, same_owner_softness;
    /** Coulomb's coefficient, times the `grip` of both bodies, whether or not they turn. Not
     * negative. The second replaces the first as the two above do. */
    float friction, same_owner_friction;
} swath_rule;

/** Replaces the whole rule for the two layers, in either order. Until then a pair of layers has
 * the default rule. An action that this library does not know is SWATH_UNSUPPORTED. SWATH_IGNORE
 * with another action, or containment or points without SWATH_REPORT, is SWATH_INVALID_ARGUMENT. */
SWATH_API swath_status swath_set_rule(swath_world *world, uint32_t layer_a, uint32_t layer_b,
                                      const swath_rule *rule);

/** Fills in the rule for the two layers, in either order; the caller sets `struct_size`. `actions`
 * is never zero. The `same_owner` members are zero unless such pairs are treated differently.
 * Passing the result to swath_set_rule changes nothing. */
SWATH_API swath_status swath_get_rule(const swath_world *world, uint32_t layer_a, uint32_t layer_b,
                                      swath_rule *rule);

#ifdef __cplusplus
}
#endif

#endif
