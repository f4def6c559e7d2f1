#include "draw.h"

static const colour COLOURS[KINDS] = {
    [WALL] = 0x3b4660,  [PLANK] = 0xe8d5a8,  [CART] = 0x4dffc3, [WHEEL] = 0xdfe8f5,
    [CRATE] = 0xffb347, [BARREL] = 0x6fb7ff, [ENEMY] = 0xd8486e};
static const colour SKY = 0x12141f, SHADE = 0x90000000;

static void draw_thing(const yard *game, canvas *to, const thing *t, bool is_asleep) {
    vec corners[MAX_CORNERS];
    size_t count;
    check(swath_get_shape(game->world, t->shape, MAX_CORNERS, (float *)corners, &count));
    /* Half a pixel more, or the smoothing of their edges would show where the walls meet. */
    const float radius = t->kind == WALL ? 0.5f / to->scale : t->radius;
    draw_body(to, t->at, t->angle, corners, count, radius, COLOURS[t->kind]);
    if (t->kind == CRATE) draw_body(to, t->at, t->angle, corners, count, -0.12f, 0xc0000000);
    if (t->kind == WHEEL || t->kind == BARREL) {
        const vec spoke[] = {{-0.7f * radius, 0}, {0.7f * radius, 0}};
        draw_body(to, t->at, t->angle, spoke, 2, 0.08f, SKY);
    }
    if (is_asleep) draw_body(to, t->at, t->angle, corners, count, radius, SHADE);
}

void yard_draw(const yard *game, canvas *to) {
    /* The camera follows the cart, but looks no more than a little past the left wall. */
    const float half_height = 20, sight = half_height * CANVAS_WIDTH / CANVAS_HEIGHT / to->zoom;
    const vec cart = game->things[game->cart].at;
    const vec centre = {fmaxf(cart.x, YARD_LEFT - 2 + sight), 0.3f * cart.y + 8 / to->zoom};
    canvas_begin(to, centre, half_height, SKY, 0x1c2031);
    for (size_t i = 0; i < game->count; i++) {
        const thing *t = &game->things[i];
        if (t->kind == WALL || fabsf(t->at.x - centre.x) < sight + 3)
            draw_thing(game, to, t, game->asleep[i]);
    }
    if (!game->is_broken) draw_gauge(to, game->strain, COLOURS[PLANK]);
}
