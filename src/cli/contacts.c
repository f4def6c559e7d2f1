#include "contacts.h"

#include "join.h"

#include <stdlib.h>

static uint32_t with_details(uint32_t actions, uint32_t details) {
    return actions & SWATH_REPORT ? actions | details : actions;
}

static bool set_rule(swath_world *world, uint32_t a, uint32_t b, swath_rule rule, uint32_t details,
                     problem *why) {
    rule.actions = with_details(rule.actions, details);
    rule.same_owner = with_details(rule.same_owner, details);
    return succeeded(swath_set_rule(world, a, b, &rule), why);
}

/* Adds `details` to every rule that reports, the default one too. */
static bool set_rules(swath_world *world, const scene *input, uint32_t details, problem *why) {
    const swath_rule usual = {.struct_size = sizeof usual, .actions = SCENE_DEFAULT_ACTIONS};
    for (uint32_t a = 0; a < SWATH_LAYERS; a++)
        for (uint32_t b = a; b < SWATH_LAYERS; b++)
            if (!set_rule(world, a, b, usual, details, why)) return false;
    for (size_t i = 0; i < input->rule_count; i++) {
        const scene_rule *given = &input->rules[i];
        if (!set_rule(world, given->layers[0], given->layers[1], given->rule, details, why))
            return problem_prepend(why, "rule %zu: ", i);
    }
    return true;
}

static uint32_t reported(uint32_t actions) {
    return actions && actions != SWATH_IGNORE ? actions | SWATH_REPORT : actions;
}

/* A game seldom lists the pairs that it only separates, and nobody can edit a snapshot's rules to
 * see them. So every rule reports, unless it ignores. */
static bool report_saved_rules(swath_world *world, uint32_t details, problem *why) {
    for (uint32_t a = 0; a < SWATH_LAYERS; a++)
        for (uint32_t b = a; b < SWATH_LAYERS; b++) {
            swath_rule rule = {.struct_size = sizeof rule};
            if (!succeeded(swath_get_rule(world, a, b, &rule), why)) return false;
            rule.actions = reported(rule.actions);
            rule.same_owner = reported(rule.same_owner);
            if (!set_rule(world, a, b, rule, details, why)) return false;
        }
    return true;
}

/* A snapshot has no list of pieces. */
static uint32_t number_of(const piece_list *pieces, uint32_t index) {
    return pieces->items ? pieces->items[index].body.number : index;
}

/* The library puts the lower layer first, and the tool the body with the lower number. */
static contact in_file_order(const swath_contacts *found, const piece_list *pieces, size_t i) {
    const uint32_t a = number_of(pieces, found->a[i]), b = number_of(pieces, found->b[i]);
    const bool flip = a > b;
    const float sign = flip ? -1.0f : 1.0f;
    contact result = {
        .a = flip ? b : a,
        .b = flip ? a : b,
        .place = i,
        .depth = found->depth[i],
        .normal = {sign * found->normal_x[i], sign * found->normal_y[i],
                   found->normal_z ? sign * found->normal_z[i] : 0},
        .a_in_b = found->containment[i] & (flip ? SWATH_B_IN_A : SWATH_A_IN_B),
        .b_in_a = found->containment[i] & (flip ? SWATH_A_IN_B : SWATH_B_IN_A),
    };
    if (found->point_count) {
        result.point_count = found->point_count[i];
        result.points = &found->points[i * SWATH_CONTACT_POINTS];
    }
    return result;
}

/* Among the pieces of one pair the deepest comes first, and the library's order breaks ties. */
static int compare_pairs(const void *left, const void *right) {
    const contact *p = left, *q = right;
    if (p->a != q->a) return p->a < q->a ? -1 : 1;
    if (p->b != q->b) return p->b < q->b ? -1 : 1;
    if (p->depth != q->depth) return p->depth > q->depth ? -1 : 1;
    return (p->place > q->place) - (p->place < q->place);
}

static bool list_contacts(swath_world *world, const piece_list *pieces, contact_list *list,
                          problem *why) {
    if (!succeeded(swath_detect(world), why)) return false;
    const swath_contacts *found = swath_get_contacts(world);
    if (found->count == 0) return true;
    list->items = calloc(found->count, sizeof *list->items);
    if (!list->items) return problem_set(why, "out of memory");
    list->count = found->count;
    for (size_t i = 0; i < found->count; i++) list->items[i] = in_file_order(found, pieces, i);
    qsort(list->items, list->count, sizeof *list->items, compare_pairs);
    return true;
}

bool contact_list_find(const scene *input, const contact_search *search, contact_list *out,
                       problem *why) {
    *out = (contact_list){0};
    const uint32_t details = SWATH_CONTAINMENT | (search->all_points ? SWATH_POINTS : 0);
    piece_list pieces = {0};
    if (input->world)
        return report_saved_rules(input->world, details, why) &&
               list_contacts(input->world, &pieces, out, why);
    const swath_options options = {.struct_size = sizeof options,
                                   .dimensions = input->dimensions,
                                   .threads = search->threads,
                                   .isa = search->isa};
    const bool found =
        succeeded(swath_create(&options, &out->world), why) &&
        set_rules(out->world, input, details, why) && add_pieces(out->world, input, &pieces, why) &&
        list_contacts(out->world, &pieces, out, why) && join_contacts(input, &pieces, out, why);
    free(pieces.items);
    if (!found) contact_list_free(out);
    return found;
}

void contact_list_free(contact_list *list) {
    free(list->items);
    free(list->joined_points);
    swath_destroy(list->world);
    *list = (contact_list){0};
}
