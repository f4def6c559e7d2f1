/* A level of tiles gives the same paths as the same level of a few big shapes. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

enum { CIRCLE, BOX, CAPSULE, KINDS };

/* A room from -4 to 4, and a corridor of height 1 from its floor on to x = 12. In 3D, walls at
 * z = -2 and 2 close both. */
static const int blocks[][2][3] = {{{-5, -5, -3}, {13, -4, 3}}, {{-5, 4, -3}, {5, 5, 3}},
                                   {{-5, -5, -3}, {-4, 5, 3}},  {{4, -3, -3}, {13, 5, 3}},
                                   {{12, -5, -3}, {13, -2, 3}}, {{-5, -5, -3}, {13, 5, -2}},
                                   {{-5, -5, 2}, {13, 5, 3}}};

/* All of a level is turned about z, and moves as one. */
typedef struct trial {
    uint32_t seed, motion;
    int kind;
    double angle, drift[3];
    double start[3], velocity[3], target[2][3];
    float gravity, steering, size;
} trial;

static void turned(const trial *t, const double from[3], float to[3]) {
    to[0] = (float)(cos(t->angle) * from[0] - sin(t->angle) * from[1]);
    to[1] = (float)(sin(t->angle) * from[0] + cos(t->angle) * from[1]);
    to[2] = (float)from[2];
}

static body placed(const trial *t, swath_shape shape, const double at[3], const double speed[3]) {
    body made = {.shape = shape,
                 .angle = (float)t->angle,
                 .rotation = {0, 0, (float)sin(t->angle / 2), (float)cos(t->angle / 2)}};
    turned(t, at, made.position);
    turned(t, speed, made.velocity);
    return made;
}

static void add_cells(stage s, const trial *t, const int low[3], const int high[3], bool tiled) {
    int step[3], count[3];
    for (uint32_t k = 0; k < 3; k++) {
        step[k] = tiled && k < s.dimensions ? 1 : high[k] - low[k];
        count[k] = (high[k] - low[k]) / step[k];
    }
    const swath_shape shape =
        stage_box(s, (float)step[0] / 2, (float)step[1] / 2, (float)step[2] / 2);
    for (int i = 0; i < count[0] * count[1] * count[2]; i++) {
        const int cell[3] = {i % count[0], i / count[0] % count[1], i / count[0] / count[1]};
        double at[3];
        for (int k = 0; k < 3; k++) at[k] = low[k] + (cell[k] + 0.5) * step[k];
        body wall = placed(t, shape, at, t->drift);
        wall.motion = t->motion;
        stage_add(s, wall);
    }
}

static swath_id open_trial(stage s, const trial *t, bool tiled) {
    for (size_t i = 0; i < (s.dimensions == 2 ? 5 : COUNT_OF(blocks)); i++)
        add_cells(s, t, blocks[i][0], blocks[i][1], tiled);
    float down[3];
    turned(t, (const double[3]){0, -t->gravity}, down);
    stage_set_gravity(s, down[0], down[1]);
    const swath_shape shape = t->kind == BOX ? stage_box(s, t->size, t->size, t->size)
                              : t->kind == CAPSULE
                                  ? stage_segment(s, 0, -t->size / 2, 0, t->size / 2)
                                  : 0;
    body player = placed(t, shape, t->start, t->velocity);
    player.radius = t->kind == BOX ? 0 : t->kind == CAPSULE ? t->size / 2 : t->size;
    player.max_acceleration = t->steering;
    return stage_add(s, player);
}

static void steer(stage s, swath_id id, const trial *t, const double target[3]) {
    float speed[3];
    turned(t, target, speed);
    SET_BODY(s, id, .target_velocity_x = speed, .target_velocity_y = speed + 1,
             .target_velocity_z = s.dimensions == 3 ? speed + 2 : NULL);
}

static trial draw_trial(uint32_t seed, uint32_t axes, uint32_t motion) {
    generator random = {seed};
    trial t = {.seed = seed, .motion = motion, .kind = (int)(seed % KINDS), .size = 0.5F};
    const bool in_corridor = random_chance(&random, 0.4);
    if (!in_corridor) t.size = (float)random_between(&random, 0.55, 1.2);
    if (random_chance(&random, 0.4)) t.angle = random_between(&random, -3, 3);
    t.gravity = random_chance(&random, 0.6) ? 10 : 0;
    t.steering = random_chance(&random, 0.5) ? 30 : 0;
    const double fastest = motion == SWATH_STATIC && random_chance(&random, 0.3) ? 40 : 5;
    for (uint32_t k = 0; k < axes && k < 3; k++) {
        if (motion == SWATH_KINEMATIC) t.drift[k] = random_between(&random, -2, 2);
        t.start[k] = random_between(&random, -1, 1) * ((k == 2 ? 2.0F : 4.0F) - t.size);
        t.velocity[k] = t.drift[k] + random_between(&random, -fastest, fastest);
        for (int half = 0; half < 2; half++)
            t.target[half][k] = t.drift[k] + random_between(&random, -6, 6);
    }
    if (in_corridor) t.start[0] = random_between(&random, 5, 11), t.start[1] = -3.5;
    return t;
}

static double greatest_parting(void **state, const trial *t) {
    const stage s[2] = {stage_open(state), stage_open(state)};
    const swath_id id[2] = {open_trial(s[0], t, false), open_trial(s[1], t, true)};
    double most = 0;
    for (int step = 0; step < 120; step++) {
        body now[2];
        for (int k = 0; k < 2; k++) {
            if (step % 60 == 0) steer(s[k], id[k], t, t->target[step / 60]);
            stage_run(s[k], 1);
            now[k] = stage_get(s[k], id[k]);
        }
        most = fmax(most, distance_between(&now[0], &now[1]));
    }
    stage_close(s[0]);
    stage_close(s[1]);
    return most;
}

static void compare_paths(void **state, uint32_t motion, double allowed) {
    const uint32_t axes = *(const uint32_t *)*state, trials = axes == 2                ? 300
                                                              : motion == SWATH_STATIC ? 48
                                                                                       : 12;
    for (uint32_t seed = 0; seed < trials; seed++) {
        const trial t = draw_trial(seed, axes, motion);
        const double parting = greatest_parting(state, &t);
        if (parting > allowed) fail_msg("seed %u: the paths part by %g", t.seed, parting);
    }
}

/* A body that meets a wall from a gap rests a thousandth of its size deep, and rounding decides
 * whether one that starts on a wall has a gap. */
static void static_tiles_give_the_paths_of_big_shapes(void **state) {
    compare_paths(state, SWATH_STATIC, 1.5e-3);
}

/* Each contact with a pusher gives way a little, and a hard landing moves a body a little away from
 * that pusher's middle. */
static void moving_tiles_give_the_paths_of_big_shapes(void **state) {
    compare_paths(state, SWATH_KINEMATIC, 1e-2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(static_tiles_give_the_paths_of_big_shapes),
        IN_2D_AND_3D(moving_tiles_give_the_paths_of_big_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
