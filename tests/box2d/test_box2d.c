/* Small scenes with no closed form end as they do in Box2D. */
#include "../support/rigid.h"
#include "peer.h"

#include <math.h>

static void pin(stage s, swath_id a, swath_id b, float x, float y) {
    float anchor[2][2];
    for (int side = 0; side < 2; side++) {
        const body own = stage_get(s, side ? b : a);
        const float dx = x - own.position[0], dy = y - own.position[1];
        anchor[side][0] = dx * cosf(own.angle) + dy * sinf(own.angle);
        anchor[side][1] = dy * cosf(own.angle) - dx * sinf(own.angle);
    }
    JOIN(s, a, b, .anchor_a_x = anchor[0], .anchor_a_y = anchor[0] + 1, .anchor_b_x = anchor[1],
         .anchor_b_y = anchor[1] + 1);
}

/* To a tenth of a metre and of a radian, which is what a step or two moves these bodies. */
static void ends_as_in_box2d(void **state) {
    small_scene scene = *(const small_scene *)*state;
    const stage s = stage_open(&(void *){U(2)});
    stage_set_gravity(s, 0, -10);
    SET_RULE(s, 0, 0, .friction = scene.friction, .restitution = scene.restitution);
    swath_id ids[MOST_PIECES] = {0};
    for (int i = 0; i < scene.count; i++) {
        const piece *p = &scene.pieces[i];
        ids[i] = TURNING(s, .position = {p->x, p->y}, .angle = p->angle, .mass = p->mass,
                         .velocity = {p->vx, p->vy},
                         .shape = p->half_y > 0 ? stage_box(s, p->half_x, p->half_y, 0) : 0,
                         .radius = p->half_y > 0 ? 0 : p->half_x,
                         .motion = p->mass > 0 ? SWATH_DYNAMIC : SWATH_STATIC);
        SET_BODY(s, ids[i], .angular_velocity = &p->spin);
        if (p->pinned_to) pin(s, ids[p->pinned_to - 1], ids[i], p->pin_x, p->pin_y);
    }
    stage_run_for(s, scene.seconds, 60);
    play_in_box2d(&scene);
    for (int i = 0; i < scene.count; i++) {
        const rigid_state found = rigid_get(s, ids[i]);
        assert_near(found.x, scene.pieces[i].x, 0.1);
        assert_near(found.y, scene.pieces[i].y, 0.1);
        assert_near(found.angle, scene.pieces[i].angle, 0.1);
    }
    stage_close(s);
}

#define GROUND                                                                                     \
    { .y = -1, .half_x = 30, .half_y = 1 }
#define SCENE(name, ...)                                                                           \
    {                                                                                              \
        name, ends_as_in_box2d, NULL, NULL, &(small_scene) {                                       \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE("a crate lands on its corner", 0.5F, 0, 2, 2,
              {GROUND, {.y = 2, .angle = 0.4F, .half_x = 1, .half_y = 0.5F, .mass = 1, .vx = 2}}),
        SCENE("a ladder slips", 0.1F, 0, 1, 3,
              {GROUND,
               {.x = -1, .half_x = 1, .half_y = 9},
               {.x = 1.047F, .y = 1.804F, .angle = 0.5F, .half_x = 0.1F, .half_y = 2, .mass = 1}}),
        SCENE("a ball bounces with backspin", 0.6F, 0.6F, 1, 2,
              {GROUND, {.y = 3, .half_x = 1, .mass = 1, .vx = 2, .spin = 3}}),
        SCENE("a crate pushes another", 0.3F, 0, 2, 3,
              {GROUND,
               {.y = 0.5F, .half_x = 1, .half_y = 0.5F, .mass = 2, .vx = 5},
               {.x = 3, .y = 0.5F, .half_x = 1, .half_y = 0.5F, .mass = 1}}),
        SCENE("a double pendulum swings", 0, 0, 1.5F, 3,
              {{.half_x = 0.1F},
               {.x = 1, .half_x = 1, .half_y = 0.1F, .mass = 1, .pinned_to = 1},
               {.x = 3, .half_x = 1, .half_y = 0.1F, .mass = 1, .pinned_to = 2, .pin_x = 2}}),
        SCENE("a seesaw tips under a crate", 0.8F, 0, 2, 3,
              {GROUND,
               {.y = 1, .half_x = 3, .half_y = 0.1F, .mass = 4, .pinned_to = 1, .pin_y = 1},
               {.x = 1.5F, .y = 1.4F, .half_x = 0.5F, .half_y = 0.3F, .mass = 1}}),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
