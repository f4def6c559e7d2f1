#include "check/judge.h"

#include "check/referee.h"
#include "common/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint64_t pair_key(const contact *c) {
    return c->a < c->b ? (uint64_t)c->a << 32 | c->b : (uint64_t)c->b << 32 | c->a;
}

/* The pair's slot, or the empty one where it would go. */
static uint32_t *find_slot(const judge *j, const contact *c) {
    uint64_t key = pair_key(c);
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15U >> 32) & j->slot_mask;
    while (j->slots[at] && pair_key(&j->expected.contacts[j->slots[at] - 1]) != key)
        at = (at + 1) & j->slot_mask;
    return &j->slots[at];
}

void judge_expect(judge *j, int frame, answer expected) {
    size_t size = 16;
    while (size < 2 * expected.count) size *= 2;
    j->frame = frame;
    j->expected = expected;
    j->slot_mask = size - 1;
    j->slots = reserve(j->slots, &j->slot_capacity, size, sizeof *j->slots);
    j->seen = reserve(j->seen, &j->seen_capacity, expected.count, sizeof *j->seen);
    memset(j->slots, 0, size * sizeof *j->slots);
    for (uint32_t i = 0; i < expected.count; i++) {
        uint32_t *slot = find_slot(j, &expected.contacts[i]);
        if (*slot) quit(EXIT_FAULT, "wrong answer: the grid lists a pair twice in frame %d", frame);
        *slot = i + 1;
    }
}

static const char *describe(judge *j, const contact *c, const char *what) {
    snprintf(j->fault, sizeof j->fault, "bodies %u and %u (depth %g): %s", (unsigned)c->a,
             (unsigned)c->b, c->depth, what);
    return j->fault;
}

static bool may_be_pair(const scene *s, const contact *c) {
    if (c->a >= s->count || c->b >= s->count || c->a == c->b) return false;
    const scene_body *a = &s->bodies[c->a], *b = &s->bodies[c->b];
    return !(a->is_static && b->is_static) && !(a->layer & b->layer);
}

static bool is_well_formed(const contact *c) {
    return c->depth >= 0 &&
           fabsf(c->normal_x * c->normal_x + c->normal_y * c->normal_y - 1) < 2e-4F;
}

static bool agree(const contact *given, const contact *expected, float unit) {
    float cosine = given->normal_x * expected->normal_x + given->normal_y * expected->normal_y;
    return fabsf(given->depth - expected->depth) <= 1e-4F * unit &&
           (given->a == expected->a ? cosine : -cosine) > 0.9999F;
}

/* Rules on a contact that differs from the expected one, or that has none. */
static const char *settle(const judge *j, const contact *c, bool is_expected, double allowance) {
    if (!may_be_pair(j->scene, c)) return "they cannot be a pair";
    ruling truth = referee_rule(j->scene, j->frame, c);
    double slack = truth.rounding + allowance;
    if (truth.depth < -slack) return "they do not touch";
    if (fabs(c->depth - truth.depth) > slack) return "wrong depth";
    if (truth.along_normal - truth.depth > 2 * slack) return "wrong normal";
    return !is_expected && truth.depth >= slack ? "the grid misses them" : NULL;
}

static const char *judge_contact(judge *j, const contact *c, double allowance) {
    if (!is_well_formed(c)) return "the depth is negative or the normal is no unit vector";
    uint32_t found = *find_slot(j, c);
    if (!found) {
        j->extras = reserve(j->extras, &j->extra_capacity, j->extra_count + 1, sizeof *j->extras);
        j->extras[j->extra_count++] = *c;
        return settle(j, c, false, allowance);
    }
    if (j->seen[found - 1]) return "listed twice";
    j->seen[found - 1] = 1;
    if (agree(c, &j->expected.contacts[found - 1], j->scene->unit)) return NULL;
    return settle(j, c, true, allowance);
}

static int by_pair(const void *left, const void *right) {
    uint64_t p = pair_key(left), q = pair_key(right);
    return (p > q) - (p < q);
}

static const char *find_repeated_extra(judge *j) {
    if (j->extra_count) qsort(j->extras, j->extra_count, sizeof *j->extras, by_pair);
    for (size_t i = 1; i < j->extra_count; i++)
        if (!by_pair(&j->extras[i - 1], &j->extras[i]))
            return describe(j, &j->extras[i], "listed twice");
    return NULL;
}

static const char *find_missing(judge *j, double allowance) {
    for (size_t i = 0; i < j->expected.count; i++) {
        if (j->seen[i]) continue;
        const contact *c = &j->expected.contacts[i];
        ruling truth = referee_rule(j->scene, j->frame, c);
        if (truth.depth >= truth.rounding + allowance) return describe(j, c, "missing");
        if (truth.depth < -truth.rounding) return describe(j, c, "the grid invents them");
    }
    return NULL;
}

const char *judge_find_fault(judge *j, answer given, float tolerance) {
    double allowance = (double)tolerance * j->scene->unit;
    memset(j->seen, 0, j->expected.count);
    j->extra_count = 0;
    for (size_t i = 0; i < given.count; i++) {
        const char *fault = judge_contact(j, &given.contacts[i], allowance);
        if (fault) return describe(j, &given.contacts[i], fault);
    }
    const char *fault = find_repeated_extra(j);
    return fault ? fault : find_missing(j, allowance);
}

void judge_destroy(judge *j) {
    free(j->slots);
    free(j->seen);
    free(j->extras);
}
