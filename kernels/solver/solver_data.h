/* How motion and the contact solver look to the kernels. */
#ifndef KERNELS_SOLVER_SOLVER_DATA_H
#define KERNELS_SOLVER_SOLVER_DATA_H

#include "../body_data.h"

/* Steering, gravity and damping for a run of movers. A NULL column has its default. */
typedef struct accelerate_job {
    size_t count;
    uint32_t axes;
    float dt, gain[MAX_AXES]; /* Gravity times dt. */
    const uint32_t *motion;
    const float *damping, *gravity_scale, *max_acceleration;
    const float *velocity[MAX_AXES], *target_velocity[MAX_AXES];
    float *next_velocity[MAX_AXES], *travel[MAX_AXES];
    const float *angular_damping, *spin[MAX_AXES];
    float *next_spin[MAX_AXES], *turn; /* The turn is the third spin times dt. */
} accelerate_job;

/* Picks, of up to BATCH movers, those on `always_layers`, and those on `fast_layers` that travel
 * further than a share of their radius plus any extra room, less what rounding can move them. */
typedef struct fast_job {
    size_t count;
    uint32_t axes, always_layers, fast_layers;
    float safe_share;
    const uint32_t *tags;
    const float *radius, *extra_room, *position[MAX_AXES], *travel[MAX_AXES];
} fast_job;

/* In the solver a body has a slot of whole quads: what the contacts add to its velocity, then how
 * far they push it. A 2D world with wide rows has slots of three axes too. */
static inline uint32_t slot_words(uint32_t axes) {
    return axes == 2 ? 4 : 8;
}

static inline uint32_t slot_push(uint32_t axes) {
    return slot_words(axes) / 2;
}

/* Until the passes start, a second array of slots describes the bodies: the velocity, and then
 * these. The size is negative for a body that forces drive. A wall's slot is all zeros. */
static inline uint32_t slot_inverse_mass(uint32_t axes) {
    return axes;
}

static inline uint32_t slot_size(uint32_t axes) {
    return axes + 1;
}

/* In a row's `pair`: forces drive it, so its impulse grows with dt. */
#define ROW_FORCED 0x80000000u

/* The rows of contacts between bodies that do not turn. An impulse is measured in the speed at
 * which it parts the two. */
typedef struct contact_rows {
    uint32_t *a, *b; /* Words into the slots. a is the heavier. */
    uint32_t *pair;
    float *normal[MAX_AXES];
    float *share;            /* Of a change in parting speed, that a takes. */
    float *mass;             /* Reduced: it turns an impulse into momentum. */
    float *firmness;         /* 1 / (1 + compliance). */
    float *target;           /* The least parting speed that the impulses should add. */
    float *push;             /* The least that the pushes should part the two. */
    float *impulse, *before; /* Now, and as of the pass before. */
} contact_rows;

/* Of any kept impulse, so that its products are finite. */
#define MOST_KEPT 1e12f

/* More holds no better, and could overflow. */
#define MOST_FRICTION 1e4f

/* Further columns of the same rows, where any has friction. The vectors lie across the normal. */
typedef struct friction_rows {
    float *coefficient;
    float *target[MAX_AXES], *impulse[MAX_AXES], *before[MAX_AXES];
    float *work; /* The impulse times the speed that its last pass left. */
} friction_rows;

/* The numbers that set rows up; dynamics/rows.c explains them. Lengths are shares of a size. */
typedef struct row_tuning {
    float dt, per_dt, tick, per_tick, force_scale;
    float slop, rate, unloaded_rate, most_push, bias_share;
    float compliance, pusher_compliance, soft_slop, soft_rate;
} row_tuning;

/* Takes rows with a, b, pair and normal, with the depth in `push` and the kept impulse in
 * `impulse`, and fills in the rest. The rows are followed by empty ones up to a whole block. */
typedef struct fill_job {
    const contact_rows *rows;
    size_t first, end;
    uint32_t axes;
    const uint32_t *bodies;
    row_tuning tuning;
} fill_job;

/* fill_rows gives the sum of the rows' loads in these parts of one: integers add in any order. */
enum { LOAD_PARTS = 4 };

typedef enum pass_kind {
    PASS_WARM_START, /* Applies the impulses as they are. */
    PASS_VELOCITY,
    PASS_VELOCITY_AND_PUSH,
    PASS_AIM /* Of joints, for a substep. */
} pass_kind;

/* Rows `first` up to `end`, of which no two share a body unless `in_turn`. */
typedef struct relax_job {
    const contact_rows *rows;
    const friction_rows *friction; /* May be NULL. */
    size_t first, end;
    bool in_turn;
    bool returns; /* With `in_turn`: it goes back over rows that this pass has just visited. */
    pass_kind kind;
    uint32_t axes;
    float momentum;
    uint32_t *slots;
    uint32_t anchor; /* A slot that stays all zeros, for spare lanes and for walls. */
} relax_job;

/* Sums over rows, weighted by momentum. `change` is of the impulse in the last pass. */
typedef struct row_sums {
    double target, give, impulse, change;
} row_sums;

#endif
