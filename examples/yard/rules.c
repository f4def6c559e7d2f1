/* One frame, and the bot. */
#include "yard.h"

static const float ENEMY_SPEED = 4, TILT_SPEED = 3, FAR_SIDE = 15, HOME = -12;

/* At a speed of zero the motors are brakes. Setting the same speed again wakes nothing. */
static void drive(yard *game, vec stick) {
    const float spin = -stick.x * CART_SPEED / WHEEL_RADIUS, speeds[WHEELS] = {spin, spin};
    check(swath_set_joints(game->world, WHEELS, game->axles,
                           SWATH_ARGS(swath_joints, .motor_speed = speeds)));
    const float tilt = stick.y * TILT_SPEED;
    if (tilt != 0)
        check(swath_set_bodies(game->world, 1, &game->ids[game->cart],
                               SWATH_ARGS(swath_bodies, .angular_velocity = &tilt)));
}

/* Steering acts on every axis. Aiming at the speed of its fall leaves an enemy to gravity. */
static void steer_horde(yard *game) {
    thing *enemies = game->things + game->first_enemy;
    const size_t count = game->count - game->first_enemy;
    if (count == 0) return;
    for (size_t i = 0; i < count; i++) enemies[i].velocity.x = -ENEMY_SPEED;
    check(swath_set_bodies(game->world, count, game->ids + game->first_enemy,
                           SWATH_ARGS(swath_bodies, .stride = sizeof *enemies,
                                      .target_velocity_x = &enemies->velocity.x,
                                      .target_velocity_y = &enemies->velocity.y)));
}

static void inspect_bridge(yard *game) {
    game->is_broken |= swath_get_broken_joints(game->world)->count > 0;
    if (game->is_broken) return;
    vec force;
    check(swath_get_joints(game->world, 1, &game->weak_pin,
                           SWATH_ARGS(swath_joints_out, .force_x = &force.x, .force_y = &force.y)));
    game->strain = length(force) / BRIDGE_STRENGTH;
}

void yard_tick(yard *game, vec stick) {
    drive(game, stick);
    steer_horde(game);
    check(swath_step(game->world, 1.0f / TICK_RATE));
    yard_read(game);
    inspect_bridge(game);
    game->has_crossed |= game->things[game->cart].at.x > FAR_SIDE;
}

/* It rams the crates beyond the bridge, and comes home before the horde. */
vec yard_bot(const yard *game) {
    if (!game->has_crossed) return (vec){1, 0};
    return (vec){game->things[game->cart].at.x > HOME ? -0.8f : 0, 0};
}

size_t yard_count_sleepers(const yard *game) {
    size_t count = 0;
    for (size_t i = 0; i < game->count; i++) count += game->asleep[i];
    return count;
}

size_t yard_count_invaders(const yard *game) {
    size_t count = 0;
    for (size_t i = game->first_enemy; i < game->count; i++)
        count += game->things[i].at.x < -DITCH_EDGE;
    return count;
}
