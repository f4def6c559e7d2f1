#include "reference.h"

#include <math.h>
#include <stdlib.h>

static double length_of(vector v) {
    return sqrt(vector_dot(v, v));
}

/* The farthest that a figure reaches from its position along a unit direction. */
static double reach(const figure *f, vector direction) {
    double most = -INFINITY;
    for (size_t i = 0; i < f->count; i++) most = fmax(most, vector_dot(f->core[i], direction));
    return most + f->radius;
}

static vector opposite(vector v) {
    return vector_minus((vector){{0}}, v);
}

figure figure_place(const model *m, const body *placed) {
    const outline *shape = model_outline(m, placed->shape);
    figure f = {.space = m->dimensions == 2 ? &space_2d : &space_3d,
                .count = shape->count,
                .radius = placed->radius};
    f.core = zeroed(f.count, sizeof *f.core);
    for (size_t i = 0; i < f.count; i++) {
        vector local = {{0}};
        for (size_t axis = 0; axis < m->dimensions; axis++)
            local.at[axis] = shape->vertices[i * m->dimensions + axis];
        f.core[i] = f.space->turn(placed, local);
        f.size = fmax(f.size, length_of(local) + f.radius);
    }
    for (size_t axis = 0; axis < m->dimensions; axis++) {
        vector along = {{0}};
        along.at[axis] = 1;
        f.position.at[axis] = placed->position[axis];
        f.low.at[axis] = f.position.at[axis] - reach(&f, opposite(along)) - 4 * ROUNDING * f.size;
        f.high.at[axis] = f.position.at[axis] + reach(&f, along) + 4 * ROUNDING * f.size;
    }
    return f;
}

void figure_free(const figure *f) {
    free(f->core);
}

double reference_slack(const figure *a, const figure *b) {
    return ROUNDING * fmax(a->size + b->size, length_of(vector_minus(a->position, b->position)));
}

bool reference_far_apart(const figure *a, const figure *b) {
    /* Which side a figure lies on is too random to branch on. */
    for (int axis = 0; axis < 3; axis++)
        if ((a->low.at[axis] > b->high.at[axis]) | (b->low.at[axis] > a->high.at[axis]))
            return true;
    return false;
}

double reference_depth(const figure *a, const figure *b) {
    const double distance = a->space->core_distance(a->core, a->count, b->core, b->count,
                                                    vector_minus(b->position, a->position));
    return a->radius + b->radius - distance;
}

double reference_depth_along(const figure *a, const figure *b, vector direction) {
    return reach(a, direction) + reach(b, opposite(direction)) -
           vector_dot(vector_minus(b->position, a->position), direction);
}

double reference_room(const figure *inner, const figure *outer) {
    const vector offset = vector_minus(inner->position, outer->position);
    double worst = -INFINITY;
    for (size_t i = 0; i < inner->count; i++) {
        const vector corner = vector_step(offset, inner->core[i], 1);
        worst = fmax(worst, outer->space->hull_distance(outer->core, outer->count, corner));
    }
    return outer->radius - inner->radius - worst;
}

double reference_distance(const figure *f, vector point) {
    return f->space->hull_distance(f->core, f->count, vector_minus(point, f->position)) - f->radius;
}
