#include "plain_solver.h"

#include <math.h>

static double value_or(const float *column, size_t i, double otherwise) {
    return column ? column[i] : otherwise;
}

void plain_accelerate(const accelerate_job *job, size_t i) {
    double change[MAX_AXES] = {0}, distance = 0;
    for (uint32_t k = 0; k < job->axes; k++) {
        change[k] = value_or(job->target_velocity[k], i, 0) - job->velocity[k][i];
        distance = hypot(distance, change[k]);
    }
    const double most = value_or(job->max_acceleration, i, 0) * job->dt;
    const double share = distance > most ? most / distance : 1;
    for (uint32_t k = 0; k < job->axes; k++) {
        double next = job->velocity[k][i];
        if (!job->motion || job->motion[i] == 0) {
            next += share * change[k] + value_or(job->gravity_scale, i, 1) * job->gain[k];
            next /= 1 + value_or(job->damping, i, 0) * job->dt;
        }
        job->next_velocity[k][i] = (float)next;
        job->travel[k][i] = (float)(next * job->dt);
    }
}

bool plain_is_fast(const fast_job *job, size_t i, uint32_t layer) {
    double travel = 0, room = job->safe_share * job->radius[i] + value_or(job->extra_room, i, 0);
    for (uint32_t k = 0; k < job->axes; k++) {
        travel = hypot(travel, job->travel[k][i]);
        room -= ldexp(fabsf(job->position[k][i]), -21);
    }
    return job->always_layers >> layer & 1 || (job->fast_layers >> layer & 1 && travel >= room);
}

static double parting(const contact_rows *rows, size_t i, const float *slots, uint32_t axes) {
    double sum = 0;
    for (uint32_t k = 0; k < axes; k++)
        sum += rows->normal[k][i] * ((double)slots[rows->b[i] + k] - slots[rows->a[i] + k]);
    return sum;
}

static void weigh_row(const contact_rows *rows, size_t i, const float *bodies, uint32_t axes) {
    const float *inverse = bodies + slot_inverse_mass(axes);
    const uint32_t a = rows->a[i], b = rows->b[i];
    if (inverse[b] < inverse[a]) {
        rows->a[i] = b;
        rows->b[i] = a;
        for (uint32_t k = 0; k < axes; k++) rows->normal[k][i] *= -1;
    }
    const double sum = (double)inverse[a] + inverse[b];
    rows->mass[i] = sum > 0 ? (float)(1 / sum) : 0;
    rows->share[i] = inverse[rows->a[i]] * rows->mass[i];
}

/* The smaller of those that have a size. */
static double size_of_pair(double a, double b, double depth) {
    if (a > 0 && b > 0) return fmin(a, b);
    return a + b > 0 ? a + b : fabs(depth);
}

double plain_fill_row(const contact_rows *rows, size_t i, const float *bodies, uint32_t axes,
                      const row_tuning *tuning) {
    const double size_a = bodies[rows->a[i] + slot_size(axes)];
    const double size_b = bodies[rows->b[i] + slot_size(axes)];
    const double depth = rows->push[i], kept = rows->impulse[i], gap = fmax(-depth, 0);
    const double size = size_of_pair(fabs(size_a), fabs(size_b), depth);
    const bool forced = signbit(size_a) || signbit(size_b);
    const double scale = forced ? tuning->force_scale : 1;
    const double borne = kept * fmax(scale, 1);
    const double load = fmin(borne * tuning->tick / size, 1000);
    const double compliance = tuning->compliance / sqrt(1 + load);
    const double excess = depth - tuning->slop * size;
    const double rate = tuning->rate + tuning->unloaded_rate / (1 + 64 * load);
    const double speed = fmin(rate * (excess + gap), tuning->most_push * size) * tuning->per_tick;
    const double bias = fmin(speed, compliance > 0 ? borne * tuning->bias_share : 0);
    const double arriving = gap > 0 ? 0.05 * fmin(parting(rows, i, bodies, axes), 0) : 0;
    const double target = (compliance > 0 ? bias : fmax(bias, arriving)) - gap * tuning->per_dt;

    weigh_row(rows, i, bodies, axes);
    rows->firmness[i] = (float)(1 / (1 + compliance / fmin(scale, 1)));
    rows->target[i] = (float)(target - parting(rows, i, bodies, axes));
    rows->push[i] = (float)(excess > 0 ? (speed - bias) * tuning->dt : excess);
    rows->impulse[i] = rows->before[i] = (float)(kept * scale);
    if (forced) rows->pair[i] |= ROW_FORCED;
    return load;
}

static void part(const contact_rows *rows, size_t i, float *slots, uint32_t axes, double by) {
    for (uint32_t k = 0; k < axes; k++) {
        slots[rows->a[i] + k] -= (float)(rows->normal[k][i] * by * rows->share[i]);
        slots[rows->b[i] + k] += (float)(rows->normal[k][i] * by * (1 - rows->share[i]));
    }
}

void plain_relax_row(const relax_job *job, size_t i, float *slots) {
    const contact_rows *rows = job->rows;
    const uint32_t axes = job->axes;
    const double now = rows->impulse[i];
    if (job->kind == PASS_WARM_START) {
        part(rows, i, slots, axes, now);
        return;
    }
    const double ahead = now + job->momentum * (now - rows->before[i]);
    const double wanted = ahead + rows->target[i] - parting(rows, i, slots, axes);
    rows->before[i] = (float)now;
    rows->impulse[i] = (float)fmax(wanted * rows->firmness[i], 0);
    part(rows, i, slots, axes, rows->impulse[i] - ahead);
    if (job->kind != PASS_VELOCITY_AND_PUSH) return;
    float *pushes = slots + slot_push(axes);
    part(rows, i, pushes, axes, fmax(rows->push[i] - parting(rows, i, pushes, axes), 0));
}
