/* A crowd that walks towards a closed pen stays apart, stays out, and comes to rest. */
#include "support/stage.h"

#include <math.h>

enum { MOST = 6000, FEW = 1000, STEPS = 500, SPEED = 3, PEN = 4 };

typedef struct siege {
    double mean_overlap, most_overlap; /* In widths. */
    double jitter;                     /* As a share of the walking speed. */
} siege;

static void build_pen(stage s, float unit) {
    const swath_shape side = stage_box(s, unit / 8, (PEN + 0.125F) * unit, 0);
    for (int i = 0; i < 4; i++) {
        const float angle = (float)i * 1.5707964F;
        stage_wall(s, side, PEN * unit * cosf(angle), PEN * unit * sinf(angle), angle);
    }
}

static void measure_overlaps(const float *x, const float *y, size_t crowd, float unit,
                             siege *found) {
    size_t count = 0;
    for (size_t i = 0; i < crowd; i++) {
        for (size_t j = 0; j < i; j++) {
            if (fabsf(x[i] - x[j]) > unit) continue;
            const double overlap = 1 - hypotf(x[i] - x[j], y[i] - y[j]) / unit;
            if (overlap <= 0) continue;
            count++;
            found->mean_overlap += overlap;
            found->most_overlap = fmax(found->most_overlap, overlap);
        }
    }
    assert_true(count > 2 * crowd);
    found->mean_overlap /= (double)count;
}

static siege besiege(size_t crowd, float unit, uint32_t iterations) {
    const stage s = stage_open(&(void *){&(uint32_t){2}});
    assert_ok(swath_set_physics(s.world, SWATH_ARGS(swath_physics, .iterations = iterations)));
    build_pen(s, unit);
    static swath_id ids[MOST];
    static float x[MOST], y[MOST], vx[MOST], vy[MOST], next_x[MOST], next_y[MOST];
    for (size_t i = 0; i < crowd; i++) {
        const float distance = unit * sqrtf(49 + 0.4F * (float)i), bearing = 2.399963F * (float)i;
        x[i] = distance * cosf(bearing);
        y[i] = distance * sinf(bearing);
        ids[i] = ADD(s, .position = {x[i], y[i]}, .radius = unit / 2);
    }
    siege found = {0};
    for (int step = 0; step < STEPS; step++) {
        for (size_t i = 0; i < crowd; i++) {
            vx[i] = -SPEED * unit * x[i] / hypotf(x[i], y[i]);
            vy[i] = -SPEED * unit * y[i] / hypotf(x[i], y[i]);
        }
        assert_ok(swath_set_bodies(s.world, crowd, ids,
                                   SWATH_ARGS(swath_bodies, .velocity_x = vx, .velocity_y = vy)));
        stage_run(s, 1);
        assert_ok(swath_get_bodies(s.world, crowd, ids,
                                   SWATH_ARGS(swath_bodies_out, .x = next_x, .y = next_y)));
        found.jitter = 0;
        for (size_t i = 0; i < crowd; i++) {
            found.jitter +=
                hypotf(next_x[i] - x[i], next_y[i] - y[i]) / (SPEED * unit * TICK * (float)crowd);
            x[i] = next_x[i];
            y[i] = next_y[i];
            assert_true(fmaxf(fabsf(x[i]), fabsf(y[i])) > PEN * unit);
        }
    }
    measure_overlaps(x, y, crowd, unit, &found);
    stage_close(s);
    return found;
}

static void a_crowd_settles_at_any_scale(void **state) {
    (void)state;
    static const float units[] = {1, 32, 0.01F};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const siege found = besiege(i ? FEW : MOST, units[i], 0);
        assert_near(found.mean_overlap, 0, 0.05);
        assert_near(found.most_overlap, 0, 0.5);
        assert_near(found.jitter, 0, 0.05);
    }
}

static void more_iterations_make_it_stiffer(void **state) {
    (void)state;
    assert_true(besiege(FEW, 1, 24).mean_overlap < 0.7 * besiege(FEW, 1, 2).mean_overlap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_settles_at_any_scale),
        cmocka_unit_test(more_iterations_make_it_stiffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
