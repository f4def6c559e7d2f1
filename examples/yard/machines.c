/* What joints hold together: the bridge and the cart. */
#include "yard.h"

static const float SAG = 1, PLANK_RADIUS = 0.15f, WHEEL_TORQUE = 30;

/* The ends of the planks lie on a parabola, with their tops level with the banks. */
static vec knot(size_t number) {
    const float across = 2 * (float)number / PLANKS - 1;
    return (vec){DITCH_EDGE * across, SAG * (across * across - 1) - PLANK_RADIUS};
}

/* No body has turned yet, so an anchor is the point less the body's position. */
static swath_joint pin(yard *game, size_t a, size_t b, vec at, swath_joints joint) {
    const vec on_a = minus(at, game->things[a].at), on_b = minus(at, game->things[b].at);
    joint.struct_size = sizeof joint;
    joint.a = &game->ids[a];
    joint.b = &game->ids[b];
    joint.anchor_a_x = &on_a.x;
    joint.anchor_a_y = &on_a.y;
    joint.anchor_b_x = &on_b.x;
    joint.anchor_b_y = &on_b.y;
    swath_joint id;
    check(swath_add_joints(game->world, 1, &joint, &id));
    return id;
}

static size_t add_plank(yard *game, vec from, vec to) {
    const vec half = scaled(minus(to, from), 0.5f);
    thing plank = {.kind = PLANK,
                   .at = along(from, half, 1),
                   .radius = PLANK_RADIUS,
                   .mass = 1,
                   .damping = 1, /* Or the bridge would swing for long before it slept. */
                   .flags = SWATH_TURNS | SWATH_SLEEPS};
    check(swath_add_shape(game->world, 2, (const float[]){-half.x, -half.y, half.x, half.y},
                          &plank.shape));
    return yard_add(game, plank);
}

void yard_add_bridge(yard *game, size_t left_bank, size_t right_bank) {
    game->first_plank = game->count;
    size_t last = left_bank;
    for (size_t i = 0; i <= PLANKS; i++) {
        const size_t next = i < PLANKS ? add_plank(game, knot(i), knot(i + 1)) : right_bank;
        /* A rope's tension is much the same all along, so equal pins would all break at once. */
        const float strength = i == PLANKS / 2 ? BRIDGE_STRENGTH : 0;
        const swath_joint id =
            pin(game, last, next, knot(i), (swath_joints){.breaking_force = &strength});
        if (strength > 0) game->weak_pin = id;
        last = next;
    }
}

static size_t add_board(yard *game, vec at, swath_shape shape, float mass) {
    return yard_add(game, (thing){.kind = CART,
                                  .at = at,
                                  .shape = shape,
                                  .mass = mass,
                                  .flags = SWATH_TURNS | SWATH_SLEEPS});
}

/* The sides are parts of the bed. The axles join the wheels to the bed, so they meet no side. */
void yard_add_cart(yard *game, vec at) {
    game->cart = add_board(game, at, yard_box(game, -2, -0.2f, 2, 0.2f), 6);
    const swath_shape board = yard_box(game, -0.1f, 0.2f, 0.1f, 1.3f);
    for (size_t i = 0; i < WHEELS; i++) {
        const float way = i ? 1 : -1;
        const size_t side = add_board(game, (vec){at.x + 1.9f * way, at.y}, board, 0.5f);
        check(swath_attach(game->world, 1, &game->ids[side], &game->ids[game->cart]));

        const vec hub = {at.x + 1.6f * way, at.y - 0.55f};
        const size_t wheel = yard_add(game, (thing){.kind = WHEEL,
                                                    .at = hub,
                                                    .radius = WHEEL_RADIUS,
                                                    .mass = 1.5f,
                                                    .flags = SWATH_TURNS | SWATH_SLEEPS});
        game->axles[i] =
            pin(game, game->cart, wheel, hub, (swath_joints){.max_motor_force = &WHEEL_TORQUE});
    }
}
