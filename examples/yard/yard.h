/* A yard of crates, seen from the side, with a rope bridge over a ditch, a cart, and a horde that
 * comes from the right. */
#ifndef YARD_H
#define YARD_H

#include "common/basics.h"

enum { TICK_RATE = 60, PLANKS = 16, WHEELS = 2 };
enum { WALL, PLANK, CART, WHEEL, CRATE, BARREL, ENEMY, KINDS }; /* Each is a layer too. */

/* The ground is at y = 0, and the middle of the ditch at x = 0. */
static const float YARD_LEFT = -42, YARD_HEIGHT = 32, DITCH_EDGE = 8, DITCH_DEPTH = 6;
static const float WHEEL_RADIUS = 0.7f, CART_SPEED = 8, BRIDGE_STRENGTH = 2000;

typedef struct thing {
    vec at, velocity;
    float angle, radius, mass, damping, max_acceleration;
    swath_shape shape;
    uint32_t kind, motion, flags;
} thing;

typedef struct yard {
    swath_world *world;
    /* Nothing is removed, so these go by body index. The enemies come last. */
    thing *things;
    swath_id *ids;
    uint8_t *asleep;
    size_t count, cart, first_plank, first_enemy;
    float right; /* The far wall, behind the horde. */
    swath_joint axles[WHEELS], weak_pin;
    bool is_broken;
    float strain;     /* The force in the bridge's weak pin, as a share of its strength. */
    bool has_crossed; /* The cart has been well past the far end of the bridge. */
    uint64_t random;
} yard;

/* level.c */
yard *yard_create(uint32_t enemies, uint64_t seed, uint32_t threads);
void yard_destroy(yard *game);

/* things.c */
size_t yard_add(yard *game, thing made); /* Returns its index. */
swath_shape yard_box(yard *game, float left, float low, float right, float high);
void yard_read(yard *game);
uint64_t yard_hash(const yard *game);

/* machines.c */
void yard_add_bridge(yard *game, size_t left_bank, size_t right_bank);
void yard_add_cart(yard *game, vec at);

/* rules.c. The stick's x drives the cart, and its y tilts it. */
void yard_tick(yard *game, vec stick);
vec yard_bot(const yard *game);
size_t yard_count_sleepers(const yard *game);
size_t yard_count_invaders(const yard *game); /* Enemies that are past the ditch. */

#endif
