/* Crowds whose velocity the game sets keep their volume and their calm in a jam. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

enum { MOST = 5000 };

static swath_id ids[MOST];
static float x[MOST], y[MOST], vx[MOST], vy[MOST];

static void walk(stage s, size_t count, float dt) {
    assert_ok(swath_set_bodies(s.world, count, ids,
                               SWATH_ARGS(swath_bodies, .velocity_x = vx, .velocity_y = vy)));
    assert_ok(swath_step(s.world, dt));
    assert_ok(swath_get_bodies(s.world, count, ids, SWATH_ARGS(swath_bodies_out, .x = x, .y = y)));
}

static void a_crowd_keeps_its_volume_in_a_funnel(void **state) {
    const stage s = stage_open(state);
    stage_block(s, 10, 104, 10, 100);
    stage_block(s, 10, -104, 10, 100);
    for (int k = 0, i = 0; i < MOST; k++) {
        const int row = k / 400;
        x[i] = -0.5F - 0.7F * (float)row;
        y[i] = ((float)(k % 400 - 200) + 0.5F * (float)(row % 2)) * 0.81F;
        if (x[i] * x[i] + y[i] * y[i] > MOST * 0.37F) continue;
        ids[i] = ADD(s, .position = {x[i], y[i]}, .radius = 0.4F,
                     .mass = i % 47 == 0  ? 25.0F
                             : i % 7 == 0 ? 4.0F
                                          : 1.0F);
        i++;
    }
    for (int step = 0; step < 420; step++) {
        for (int i = 0; i < MOST; i++) {
            const float to_x = x[i] < 0 ? 2 - x[i] : 1, to_y = x[i] < 0 ? -y[i] : 0,
                        scale = 5 / hypotf(to_x, to_y);
            vx[i] = scale * to_x;
            vy[i] = scale * to_y;
        }
        walk(s, MOST, TICK);
    }
    int deep = 0, mouth = 0, through = 0;
    for (int i = 0; i < MOST; i++) {
        mouth += x[i] > -8 && x[i] < 0 && fabsf(y[i]) < 4;
        through += x[i] > 0;
        for (int j = 0; j < i; j++)
            deep += fabsf(x[i] - x[j]) < 0.4F && hypotf(x[i] - x[j], y[i] - y[j]) < 0.4F;
    }
    assert_between(deep, 0, 10);
    assert_between(mouth, 80, 150); /* 115 fit. */
    assert_true(through > 300);
    stage_close(s);
}

static void uneven_frames_do_not_stir_a_jam(void **state) {
    enum { COUNT = 1500 };
    const stage s = stage_open(state);
    generator random = {1};
    stage_block(s, 1, 0, 1, 30);
    stage_block(s, -30, 16, 40, 1);
    stage_block(s, -30, -16, 40, 1);
    for (int i = 0; i < COUNT; i++) {
        const int row = i / 36;
        ids[i] = ADD(s,
                     .position = {-0.5F - 0.8F * (float)row,
                                  ((float)(i % 36) - 17.5F) * 0.81F + 0.03F * (float)(i % 7)},
                     .radius = 0.4F);
        vx[i] = 5;
        vy[i] = 0;
    }
    for (int step = 0; step < 300; step++) walk(s, COUNT, TICK);
    double moved = 0, seconds = 0;
    for (int step = 0; step < 120; step++) {
        const float dt = step == 60 ? 0.25F : 1 / (float)random_between(&random, 30, 144);
        float last_x[COUNT], last_y[COUNT];
        for (int i = 0; i < COUNT; i++) {
            last_x[i] = x[i];
            last_y[i] = y[i];
        }
        walk(s, COUNT, dt);
        seconds += dt;
        for (int i = 0; i < COUNT; i++) moved += hypotf(x[i] - last_x[i], y[i] - last_y[i]);
    }
    assert_near(moved / COUNT / seconds, 0, 0.75);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D(a_crowd_keeps_its_volume_in_a_funnel),
        IN_2D(uneven_frames_do_not_stir_a_jam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
