#include "rigid/soundness.h"

#include <math.h>

static double mean_of(const rigid_scene *s, double sum) {
    return sum / (double)(s->count - s->wall_count);
}

static double sag(const rigid_scene *s, const rigid_state *bodies) {
    return (double)s->bodies[s->count - 1].y - bodies[s->count - 1].y;
}

static double speed(const rigid_scene *s, const rigid_state *bodies) {
    double sum = 0;
    for (size_t i = s->wall_count; i < s->count; i++)
        sum += hypotf(bodies[i].velocity_x, bodies[i].velocity_y);
    return mean_of(s, sum);
}

static double escaped(const rigid_scene *s, const rigid_state *bodies) {
    const double angle = (double)DRUM_SPIN * RIGID_DT * (double)s->steps;
    const double cosine = cos(angle), sine = sin(angle);
    double count = 0;
    for (const rigid_state *b = bodies + s->wall_count; b < bodies + s->count; b++)
        count += !(fabs(cosine * b->x + sine * b->y) < s->half_width &&
                   fabs(cosine * b->y - sine * b->x) < s->half_width);
    return count;
}

static double height(const rigid_scene *s, const rigid_state *bodies) {
    double sum = 0;
    for (size_t i = s->wall_count; i < s->count; i++) sum += bodies[i].y;
    return mean_of(s, sum);
}

/* The first hanging row is left out, as its knots have walls above them. */
static double stretch(const rigid_scene *s, const rigid_state *bodies) {
    const size_t first = s->wall_count + s->columns;
    double sum = 0;
    for (size_t i = first; i < s->count; i++) {
        const rigid_state *own = &bodies[i], *above = own - s->columns;
        sum += fabs(hypotf(own->x - above->x, own->y - above->y) / hypot(NET_SLANT, 1) - 1);
    }
    return sum / (double)(s->count - first);
}

static double moving(const rigid_scene *s, const rigid_state *bodies) {
    double count = 0;
    for (size_t i = s->wall_count; i < s->count; i++)
        count += bodies[i].velocity_x != 0 || bodies[i].velocity_y != 0;
    return count;
}

const rigid_measure rigid_measures[] = {
    {RIGID_PYRAMID, "sag", sag, 0.75, false, 3},    {RIGID_PYRAMID, "speed", speed, 0.01, false, 4},
    {RIGID_DRUM, "escaped", escaped, 0, false, 0},  {RIGID_RUBBLE, "height", height, 10.7, true, 2},
    {RIGID_RUBBLE, "speed", speed, 0.02, false, 4}, {RIGID_NET, "stretch", stretch, 0.01, false, 4},
    {RIGID_ASLEEP, "sag", sag, 0.75, false, 3},     {RIGID_ASLEEP, "moving", moving, 0, false, 0}};

const rigid_measure *rigid_find_fault(const rigid_scene *s, const rigid_state *bodies) {
    for (const rigid_measure *m = rigid_measures; m < rigid_measures + RIGID_MEASURES; m++) {
        if (m->scene != s->kind) continue;
        const double value = m->take(s, bodies);
        if (!(m->is_floor ? value >= m->limit : value <= m->limit)) return m;
    }
    return NULL;
}
