/* Shares the solver's work out. Space is cut across its longest axis into bands with about as many
 * movers each. A band has its own movers' contacts with each other, with the next band's, and with
 * what cannot move; so every second band can be solved at once. The few contacts that span more go
 * in a last band, which is solved alone. */
#ifndef DYNAMICS_BANDS_H
#define DYNAMICS_BANDS_H

#include "../collide/contacts.h"
#include "motion.h"

enum { MOST_BANDS = 64, WIDE_BAND = MOST_BANDS, BAND_COUNT, NO_BAND = BAND_COUNT };

/* What a contact needs to know of a body, by index, in one place. All zeros for a static one. */
typedef struct solver_body {
    uint32_t slot; /* Among the solver's bodies, where each band's lie together. */
    float inverse_mass, size;
    uint8_t band[2]; /* In even and in odd steps. */
} solver_body;

static inline bool is_pushed(const solver_body *body) {
    return float_to_word(body->inverse_mass) != 0;
}

/* Things in the order of their bands. */
typedef struct banded {
    buffer bands, order;
    size_t start[NO_BAND + 2];
} banded;

typedef struct band_plan {
    uint32_t count, parity;
    banded movers, contacts;
    buffer bodies, tallies;
    buffer states; /* For the kernel: solver_words for each slot. */
} band_plan;

static inline const solver_body *band_body(const band_plan *plan, uint32_t index) {
    return (const solver_body *)plan->bodies.data + index;
}

/* Each band's slots begin with its anchor, a cache line away from the band before. */
enum { ANCHOR_SLOTS = 8 };

static inline uint32_t band_anchor(const band_plan *plan, uint32_t band) {
    return (uint32_t)plan->movers.start[band] + band * ANCHOR_SLOTS + ANCHOR_SLOTS / 2;
}

static inline size_t band_slots(const band_plan *plan) {
    return plan->movers.start[NO_BAND] + (size_t)BAND_COUNT * ANCHOR_SLOTS;
}

/* A vector of padding parts one band's rows from the next's. */
static inline size_t band_first_row(const band_plan *plan, uint32_t band) {
    return plan->contacts.start[band] + (size_t)band * 2 * BLOCK;
}

/* The band of a contact whose bodies are, or were, in bands of this parity. */
static inline uint32_t contact_band(const solver_body *a, const solver_body *b, uint32_t parity) {
    const uint32_t band_a = a->band[parity], band_b = b->band[parity];
    if (!is_pushed(a)) return band_b;
    if (!is_pushed(b)) return band_a;
    uint32_t low = band_a < band_b ? band_a : band_b;
    return band_a + band_b - 2 * low > 1 ? WIDE_BAND : low;
}

/* Bands the movers, with their velocities as states, and the contacts that separate. */
INTERNAL swath_status plan_bands(band_plan *plan, frame_context *frame, const scene *bodies,
                                 const motion *moves, const list *contacts);

#endif
