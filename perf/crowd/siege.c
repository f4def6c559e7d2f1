#include "crowd/siege.h"

#include "common/statistics.h"
#include "common/support.h"

#include <math.h>
#include <stdlib.h>

#define PEN 4.0F
#define WALL 0.125F

enum { COLUMNS = 6 };
static const float speed = 3;
static const double rounding = 1e-4;

const siege_wall siege_walls[SIEGE_WALLS] = {{-PEN, 0, WALL, PEN + WALL},
                                             {0, -PEN, PEN + WALL, WALL},
                                             {PEN, 0, WALL, PEN + WALL},
                                             {0, PEN, PEN + WALL, WALL}};

siege siege_create(uint32_t count, uint32_t seed) {
    siege s = {.count = count, .x = allocate(count, COLUMNS * sizeof(float)), .bins.width = 1};
    s.y = s.x + count;
    s.old_x = s.y + count;
    s.old_y = s.old_x + count;
    s.velocity_x = s.old_y + count;
    s.velocity_y = s.velocity_x + count;
    for (uint32_t i = 0; i < count; i++) { /* a sunflower spiral */
        double distance = sqrt(49 + 0.4 * i), bearing = 2.399963 * i + seed;
        s.x[i] = (float)(distance * cos(bearing));
        s.y[i] = (float)(distance * sin(bearing));
    }
    return s;
}

void siege_destroy(siege *s) {
    free(s->x);
    bins_destroy(&s->bins);
}

void siege_steer(siege *s) {
    for (uint32_t i = 0; i < s->count; i++) {
        float scale = -speed / (hypotf(s->x[i], s->y[i]) + 1e-6F);
        s->velocity_x[i] = s->x[i] * scale;
        s->velocity_y[i] = s->y[i] * scale;
        s->old_x[i] = s->x[i];
        s->old_y[i] = s->y[i];
    }
}

static double overlap_of(const bins *b, uint32_t i, uint32_t j) {
    double dx = (double)b->x[i] - b->x[j], dy = (double)b->y[i] - b->y[j];
    return 1 - sqrt(dx * dx + dy * dy);
}

typedef struct overlaps {
    size_t count, deep;
    double total;
    uint64_t digest;
} overlaps;

static void note_overlap(overlaps *o, const bins *b, uint32_t i, uint32_t j, double least) {
    double overlap = overlap_of(b, i, j);
    if (overlap <= least) return;
    o->count++;
    o->deep += overlap > 0.5;
    o->total += overlap;
    o->digest += (i + UINT64_C(1)) * (j + UINT64_C(1));
}

static overlaps find_overlaps(siege *s, const float *x, const float *y, double least) {
    overlaps o = {0};
    bins_fill(&s->bins, s->count, x, y);
    for (uint32_t i = 0; i < s->count; i++)
        for (size_t near = bins_find(&s->bins, region_at(x[i], y[i]), 1); near--;)
            if (s->bins.found[near] < i) note_overlap(&o, &s->bins, i, s->bins.found[near], least);
    return o;
}

siege_quality siege_measure(siege *s) {
    overlaps o = find_overlaps(s, s->x, s->y, 0);
    double radii = 0;
    for (uint32_t i = 0; i < s->count; i++) radii += hypotf(s->x[i], s->y[i]);
    return (siege_quality){o.count ? o.total / (double)o.count : 0, o.deep, radii / s->count};
}

size_t siege_count_inside(const siege *s) {
    size_t inside = 0;
    for (uint32_t i = 0; i < s->count; i++)
        inside += fabsf(s->x[i]) <= PEN && fabsf(s->y[i]) <= PEN;
    return inside;
}

double siege_jitter(const siege *s) {
    double moved = 0;
    for (uint32_t i = 0; i < s->count; i++)
        moved += hypotf(s->x[i] - s->old_x[i], s->y[i] - s->old_y[i]);
    return moved / s->count / (speed * SIEGE_DT);
}

const char *siege_check_positions(const siege *s) {
    return is_measured(siege_jitter(s)) ? NULL : "a position is not finite";
}

const char *siege_check_contacts(siege *s, const swath_contacts *contacts) {
    overlaps expected = find_overlaps(s, s->old_x, s->old_y, rounding), listed = {0};
    for (size_t i = 0; i < contacts->count; i++) {
        uint32_t a = contacts->a[i], b = contacts->b[i];
        if (a >= s->count || b >= s->count) continue;
        double overlap = overlap_of(&s->bins, a, b);
        /* Two that were apart are a contact only if they passed momentum during the step. */
        bool is_blow = contacts->impulse && contacts->impulse[i] > 0 && contacts->depth[i] == 0;
        if (!(fabs((is_blow ? fmax(overlap, 0) : overlap) - contacts->depth[i]) <= rounding))
            return "a contact has the wrong depth";
        note_overlap(&listed, &s->bins, a, b, rounding);
    }
    bool agree = listed.count == expected.count && listed.digest == expected.digest;
    return agree ? NULL : "the contacts are not the pairs that overlap";
}
