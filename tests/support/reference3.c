#include "reference3.h"

#include "testing.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct triple {
    double x, y, z;
} triple;

typedef struct line {
    triple start, run;
} line;

/* A core's points, and every line between two of them that might be an edge. */
typedef struct cloud {
    size_t count, line_count;
    triple *points;
    line *lines;
} cloud;

typedef struct search {
    const cloud *a, *b;
    double widest;
} search;

/* a + b * factor */
static triple plus(triple a, triple b, double factor) {
    return (triple){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static triple minus(triple a, triple b) {
    return plus(a, b, -1);
}

static double dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* a * b - c * d, without cancellation (Kahan). */
static double determinant(double a, double b, double c, double d) {
    double product = c * d;
    return fma(a, b, -product) - fma(c, d, -product);
}

static triple cross(triple a, triple b) {
    return (triple){determinant(a.y, b.z, a.z, b.y), determinant(a.z, b.x, a.x, b.z),
                    determinant(a.x, b.y, a.y, b.x)};
}

static void release(const cloud *core) {
    free(core->points);
    free(core->lines);
}

static void project(const cloud *core, triple direction, double *low, double *high) {
    *low = *high = dot(core->points[0], direction);
    for (size_t i = 1; i < core->count; i++) {
        double along = dot(core->points[i], direction);
        if (along < *low) *low = along;
        if (along > *high) *high = along;
    }
}

/* Tries a direction both ways. */
static void try_direction(search *state, triple direction) {
    double length = sqrt(dot(direction, direction)), low_a, high_a, low_b, high_b;
    if (length < 0x1p-500) return;
    project(state->a, direction, &low_a, &high_a);
    project(state->b, direction, &low_b, &high_b);
    state->widest = fmax(state->widest, fmax(low_b - high_a, low_a - high_b) / length);
}

/* Whether points lie clearly on both sides of a plane. */
static bool cuts(const cloud *core, triple through, triple normal) {
    bool above = false, below = false;
    for (size_t i = 0; i < core->count && !(above && below); i++) {
        triple offset = minus(core->points[i], through);
        double height = dot(offset, normal);
        if (height * height <= dot(offset, offset) * dot(normal, normal) * 0x1p-60) continue;
        above |= height > 0;
        below |= height < 0;
    }
    return above && below;
}

/* Tries each plane through three points that does not cut the core, and notes the lines in it. */
static void try_planes(search *state, cloud *core) {
    core->lines = zeroed(core->count * core->count, sizeof(line));
    for (size_t i = 0; i < core->count; i++) {
        for (size_t j = 0; j < i; j++) {
            line side = {core->points[i], minus(core->points[j], core->points[i])};
            bool outer = false, alone = true;
            for (size_t k = 0; k < core->count; k++) {
                triple normal = cross(side.run, minus(core->points[k], side.start));
                if (dot(normal, normal) == 0) continue;
                alone = false;
                if (cuts(core, side.start, normal)) continue;
                outer = true;
                if (k < j) try_direction(state, normal);
            }
            if (outer || alone) core->lines[core->line_count++] = side;
        }
    }
}

/* Tries the way from each line to each point, and two ways across the line for points on it. */
static void try_lines(search *state, const cloud *lined, const cloud *other) {
    for (size_t i = 0; i < lined->line_count; i++) {
        line side = lined->lines[i];
        try_direction(state, cross(side.run, (triple){1, 0, 0}));
        try_direction(state, cross(side.run, (triple){0, 1, 0}));
        for (size_t j = 0; j < other->count; j++)
            try_direction(state,
                          cross(side.run, cross(side.run, minus(other->points[j], side.start))));
    }
}

static double core_distance(cloud *a, cloud *b) {
    search state = {a, b, -HUGE_VAL};
    try_direction(&state, (triple){1, 0, 0});
    try_planes(&state, a);
    try_planes(&state, b);
    try_lines(&state, a, b);
    try_lines(&state, b, a);
    for (size_t i = 0; i < a->line_count; i++)
        for (size_t j = 0; j < b->line_count; j++)
            try_direction(&state, cross(a->lines[i].run, b->lines[j].run));
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; j < b->count; j++)
            try_direction(&state, minus(a->points[i], b->points[j]));
    return state.widest;
}

static cloud copy_of(size_t count, const double *points) {
    cloud copy = {.count = count, .points = zeroed(count, sizeof(triple))};
    for (size_t i = 0; i < count; i++)
        copy.points[i] = (triple){points[3 * i], points[3 * i + 1], points[3 * i + 2]};
    return copy;
}

double reference3_core_distance(size_t count_a, const double *a, size_t count_b, const double *b) {
    cloud core_a = copy_of(count_a, a), core_b = copy_of(count_b, b);
    double distance = core_distance(&core_a, &core_b);
    release(&core_a);
    release(&core_b);
    return distance;
}
