#include "turning.h"

#include "../geometry/vec3.h"

/* A turning body's angle loses whole turns past this, before it loses precision. */
#define LONG_ANGLE 1024.0
#define FULL_TURN 6.283185307179586

enum { TURN_SLICE = 256 };

static float without_whole_turns(double angle) {
    return (float)(fabs(angle) > LONG_ANGLE ? fmod(angle, FULL_TURN) : angle);
}

turn turn_of(const scene *bodies, uint32_t ref, float dt) {
    turn turning = {{0}, 0, 0};
    const outline *core =
        scene_has_spin(bodies) && ref_table(ref) == MOVERS ? body_core(bodies, ref) : NULL;
    if (!core) return turning;
    for (uint32_t k = 0; k < MAX_AXES; k++)
        turning.spin[k] = (double)scene_float(bodies, ref, COLUMN_SPIN + k) * dt;
    const double square = dot3(turning.spin, turning.spin);
    for (size_t i = 0; square > 0 && i < core->count; i++) {
        double corner[MAX_AXES] = {0};
        for (uint32_t axis = 0; axis < size_min(bodies->axes, MAX_AXES); axis++)
            corner[axis] = core->vertices[i * bodies->axes + axis];
        turning.reach = real_max(turning.reach, dot3(corner, corner));
    }
    turning.reach = sqrt(turning.reach);
    turning.most = sqrt(square) * turning.reach;
    return turning;
}

/* Multiplies q on the left by a turn about `spin`, given half its angle, and keeps q a unit. */
static void turn_quaternion(const double spin[MAX_AXES], float cosine, float sine, float q[4]) {
    const double scale = sine / sqrt(dot3(spin, spin));
    double product[4] = {0, 0, 0, (double)cosine * q[3]}, square = 0;
    for (int k = 0; k < 3; k++) {
        const int next = (k + 1) % 3, last = (k + 2) % 3;
        product[k] = (double)cosine * q[k] +
                     scale * (spin[k] * q[3] + (spin[next] * q[last] - spin[last] * q[next]));
        product[3] -= scale * spin[k] * q[k];
    }
    for (int k = 0; k < 4; k++) square += product[k] * product[k];
    const double length = sqrt(square);
    for (int k = 0; k < 4; k++) q[k] = (float)(product[k] / length);
}

void turn_solid(const kernels *table, uint32_t axes, const turn *turning, double fraction,
                solid *body) {
    if (turning->most == 0 || fraction == 0) return;
    const double angle =
        axes == 2 ? turning->spin[2] : sqrt(dot3(turning->spin, turning->spin)) / 2;
    float angles[BLOCK] = {without_whole_turns(angle * fraction)}, cosine[BLOCK], sine[BLOCK];
    table->cosines_and_sines(angles, 1, cosine, sine);
    if (axes == 3) {
        turn_quaternion(turning->spin, cosine[0], sine[0], body->rotation);
        return;
    }
    const double x = body->rotation[0], y = body->rotation[1];
    body->rotation[0] = (float)(x * cosine[0] - y * sine[0]);
    body->rotation[1] = (float)(x * sine[0] + y * cosine[0]);
}

/* How far a turn moves a point of the solid along a normal. */
static double turn_along(const solid *body, const turn *turning, const swath_point *point,
                         const double normal[MAX_AXES]) {
    const vec3 lever =
        vec3_sub((vec3){point->x, point->y, point->z}, vec3_from_doubles(body->position));
    return vec3_dot(vec3_cross(vec3_from_doubles(turning->spin), lever), vec3_from_doubles(normal));
}

double turns_closing(const geometry *exact, const solid *a, const turn *of_a, const solid *b,
                     const turn *of_b, const separation *between) {
    const double most = of_a->most + of_b->most;
    if (most == 0) return 0;
    swath_point points[SWATH_CONTACT_POINTS];
    const uint32_t count = exact->contact_points(a, b, between, points);
    double closing = -most;
    for (uint32_t i = 0; i < count; i++)
        closing = real_max(closing, turn_along(a, of_a, &points[i], between->normal) -
                                        turn_along(b, of_b, &points[i], between->normal));
    return real_min(closing, most);
}

static void turn_angles(const kernels *table, const body_table *movers, float dt,
                        const word_array next[COLUMN_COUNT], size_t first, size_t count) {
    const float *spin = table_floats(movers, COLUMN_SPIN + 2) + first,
                *angle = table_floats(movers, COLUMN_ANGLE) + first;
    float *turned = (float *)next[COLUMN_ANGLE].raw.data + first;
    for (size_t i = 0; i < count; i++)
        turned[i] = spin[i] == 0 ? angle[i] : without_whole_turns(angle[i] + (double)spin[i] * dt);
    table->cosines_and_sines(turned, count, (float *)next[COLUMN_ROTATION].raw.data + first,
                             (float *)next[COLUMN_ROTATION + 1].raw.data + first);
}

static void turn_quaternions(const kernels *table, const body_table *movers, float dt,
                             const word_array next[COLUMN_COUNT], size_t first, size_t count) {
    float half_angles[TURN_SLICE] = {0}, cosines[TURN_SLICE], sines[TURN_SLICE];
    double spins[TURN_SLICE][MAX_AXES];
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < MAX_AXES; k++)
            spins[i][k] = table_floats(movers, COLUMN_SPIN + k)[first + i];
        half_angles[i] = without_whole_turns(sqrt(dot3(spins[i], spins[i])) * dt / 2);
    }
    table->cosines_and_sines(half_angles, count, cosines, sines);
    for (size_t i = 0; i < count; i++) {
        float q[4];
        for (uint32_t k = 0; k < 4; k++)
            q[k] = table_floats(movers, COLUMN_ROTATION + k)[first + i];
        if (half_angles[i] != 0) turn_quaternion(spins[i], cosines[i], sines[i], q);
        for (uint32_t k = 0; k < 4; k++)
            ((float *)next[COLUMN_ROTATION + k].raw.data)[first + i] = q[k];
    }
}

void turn_movers(const kernels *table, const scene *bodies, float dt,
                 const word_array next[COLUMN_COUNT], size_t first, size_t end) {
    for (; first < end; first += TURN_SLICE)
        (bodies->axes == 2 ? turn_angles : turn_quaternions)(
            table, &bodies->table[MOVERS], dt, next, first, size_min(TURN_SLICE, end - first));
}
