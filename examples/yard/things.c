/* An array of structs, kept in step with the world. */
#include "yard.h"

size_t yard_add(yard *game, thing made) {
    check(swath_add_bodies(
        game->world, 1,
        SWATH_ARGS(swath_bodies, .x = &made.at.x, .y = &made.at.y, .radius = &made.radius,
                   .shape = &made.shape, .mass = made.mass > 0 ? &made.mass : NULL,
                   .damping = &made.damping, .max_acceleration = &made.max_acceleration,
                   .layer = &made.kind, .motion = &made.motion, .flags = &made.flags),
        &game->ids[game->count]));
    game->things[game->count] = made;
    return game->count++;
}

swath_shape yard_box(yard *game, float left, float low, float right, float high) {
    const float corners[] = {left, low, right, low, right, high, left, high};
    swath_shape shape;
    check(swath_add_shape(game->world, 4, corners, &shape));
    return shape;
}

void yard_read(yard *game) {
    thing *t = game->things;
    check(swath_get_bodies(game->world, game->count, game->ids,
                           SWATH_ARGS(swath_bodies_out, .stride = sizeof *t, .x = &t->at.x,
                                      .y = &t->at.y, .angle = &t->angle,
                                      .velocity_x = &t->velocity.x, .velocity_y = &t->velocity.y)));
    check(swath_get_asleep(game->world, game->count, game->ids, game->asleep));
}

uint64_t yard_hash(const yard *game) {
    uint64_t hash;
    check(swath_get_hash(game->world, &hash));
    return hash;
}
