/* Impulses against their definition, and masses against numeric integration. */
#include "support/random.h"
#include "support/rigid.h"
#include "support/snapshots.h"

#include <math.h>
#include <stdlib.h>

static void impulses_add_up_on_dynamic_bodies(void **state) {
    const stage s = stage_open(state);
    const swath_id moved = ADD(s, .mass = 4, .radius = 1, .velocity = {1});
    const swath_id ids[] = {moved, ADD(s, .motion = SWATH_STATIC), moved,
                            ADD(s, .motion = SWATH_KINEMATIC)};
    const float rows[][3] = {{4, 8, 12}, {1, 1, 1}, {2, -4, 4}, {1, 1, 1}};
    assert_ok(swath_apply_impulses(s.world, 4, ids,
                                   IMPULSES(.stride = sizeof *rows, .x = *rows, .y = *rows + 1,
                                            .z = s.dimensions == 3 ? *rows + 2 : NULL)));
    const body found = stage_get(s, moved);
    assert_near(found.velocity[0], 2.5, 0);
    assert_near(found.velocity[1], 1, 0);
    assert_near(found.velocity[2], s.dimensions == 3 ? 4 : 0, 0);
    for (int i = 1; i < 4; i += 2) assert_near(stage_get(s, ids[i]).velocity[0], 0, 0);
    stage_close(s);
}

static void an_impulse_at_a_point_turns_only_what_may_turn(void **state) {
    const stage s = stage_open(state);
    const swath_shape box = stage_box(s, 2, 1, 0);
    const swath_id ids[] = {TURNING(s, .shape = box, .mass = 3, .position = {5, 1}),
                            ADD(s, .shape = box, .mass = 3), TURNING(s, .mass = 3)};
    for (int i = 0; i < 3; i++) {
        PUSH(s, ids[i], .x = F(3), .y = F(6), .point_x = F(7), .point_y = F(2), .angular = F(1));
        assert_near(rigid_get(s, ids[i]).vy, 2, 0);
        assert_near(rigid_get(s, ids[i]).spin, i ? 0 : (2 * 6 - 1 * 3 + 1) / 5.0, 1e-6);
    }
    stage_close(s);
}

static void an_impulse_on_a_part_acts_on_its_whole(void **state) {
    const stage s = stage_open(state);
    const swath_id root = TURNING(s, .radius = 1),
                   part = ADD(s, .radius = 1, .mass = 3, .position = {4});
    assert_ok(swath_attach(s.world, 1, &part, &root));
    PUSH(s, part, .y = F(14), .point_x = F(4), .point_y = F(0));
    const rigid_state whole = rigid_get(s, root);
    assert_near(whole.x, 3, 1e-6);
    assert_near(rigid_get(s, part).inertia, 0.5 + 1.5 + 9 + 3, 1e-5);
    assert_near(whole.vy, 3.5, 1e-6);
    assert_near(whole.spin, 1, 1e-6);
    assert_near(stage_get(s, part).velocity[1], 4.5, 1e-6);
    stage_run(s, 60);
    assert_near(stage_get(s, part).position[0], 3 + cos(1), 1e-4);
    assert_near(stage_get(s, part).position[1], 3.5 + sin(1), 1e-4);
    stage_close(s);
}

static void an_impulse_wakes_unless_it_is_zero(void **state) {
    const stage s = stage_open(state);
    const swath_id root = ADD(s, .radius = 1, .flags = SWATH_SLEEPS),
                   part = ADD(s, .radius = 1, .position = {3});
    assert_ok(swath_attach(s.world, 1, &part, &root));
    stage_run(s, 60);
    PUSH(s, part, .x = F(0));
    assert_int_equal(stats_of(s.world).sleeping_bodies, 2);
    PUSH(s, part, .x = F(4));
    assert_int_equal(stats_of(s.world).sleeping_bodies, 0);
    stage_run(s, 60);
    assert_near(stage_get(s, part).position[0], 5, 1e-4);
    stage_close(s);
}

static void a_bad_call_changes_nothing(void **state) {
    const stage s = stage_open(state);
    const swath_id id = ADD(s, .radius = 1), gone = ADD(s, .radius = 1), ids[] = {id, id, gone};
    assert_ok(swath_remove_bodies(s.world, 1, &gone));
    const saved_world saved = save_world(s.world);
    const float large[] = {6e8F, 6e8F, 0}, broken[] = {1, NAN};
    const bool flat = s.dimensions == 2;
    float out[3] = {0};
    swath_world *w = s.world;
    assert_refused(swath_apply_impulses(w, 2, ids, IMPULSES(.y = large)), SWATH_LIMIT_EXCEEDED,
                   "impulse 1,speed");
    assert_refused(swath_apply_impulses(w, 2, ids, IMPULSES(.x = broken)), SWATH_INVALID_ARGUMENT,
                   "impulse 1,x,NaN");
    assert_refused(swath_apply_impulses(w, 2, ids + 1, IMPULSES(.x = large)), SWATH_STALE_ID, "1");
    assert_refused(swath_apply_impulses(w, 1, ids, IMPULSES(.point_x = large)),
                   flat ? SWATH_INVALID_ARGUMENT : SWATH_UNSUPPORTED, "point");
    assert_refused(swath_apply_impulses(w, 1, ids, IMPULSES(.z = large, .angular = large)),
                   flat ? SWATH_INVALID_ARGUMENT : SWATH_UNSUPPORTED, "2D");
    assert_refused(swath_apply_impulses(w, 2, ids, IMPULSES(.stride = 2, .x = large)),
                   SWATH_INVALID_ARGUMENT, "stride");
    assert_refused(swath_apply_impulses(w, 1, NULL, IMPULSES(.x = large)), SWATH_INVALID_ARGUMENT,
                   "ids");
    assert_refused(swath_apply_impulses(w, 1, ids, NULL), SWATH_INVALID_ARGUMENT, "impulses");
    assert_refused(swath_get_masses(w, 3, ids, SWATH_ARGS(swath_masses_out, .inertia = out)),
                   flat ? SWATH_STALE_ID : SWATH_UNSUPPORTED, "");
    assert_near(out[0], 0, 0);
    assert_ok(swath_apply_impulses(w, 0, NULL, NULL));
    assert_ok(swath_get_masses(w, 1, ids, SWATH_ARGS(swath_masses_out, .mass = out)));
    assert_near(out[0], 1, 0);
    assert_saves_as(w, saved);
    free(saved.bytes);
    stage_close(s);
}

enum { MOST_CORNERS = 40, GRID = 200 };

typedef struct figure {
    size_t count;
    float corners[MOST_CORNERS][2], scale, radius;
} figure;

static bool covers(const figure *f, double x, double y) {
    bool is_inside = f->count > 2;
    for (size_t i = 0; i < f->count; i++) {
        const float *from = f->corners[i], *to = f->corners[(i + 1) % f->count];
        const double ex = f->scale * (to[0] - from[0]), ey = f->scale * (to[1] - from[1]),
                     px = x - f->scale * from[0], py = y - f->scale * from[1],
                     along = fmin(1, fmax(0, (px * ex + py * ey) / (ex * ex + ey * ey + 1e-30))),
                     dx = px - along * ex, dy = py - along * ey;
        if (dx * dx + dy * dy < f->radius * f->radius) return true;
        is_inside &= ex * py - ey * px > 0;
    }
    return is_inside;
}

/* Adds a body of this figure, and its mass and moments about the origin to `sums`. */
static swath_id add_figure(stage s, generator *random, size_t count, double sums[4]) {
    figure f = {.count = count, .scale = (float)random_between(random, 0.5, 2)};
    f.radius = count < 3 || random_chance(random, 0.5) ? (float)random_between(random, 0.3, 1) : 0;
    const double middle = random_between(random, -3, 3), angle = random_between(random, -3, 3),
                 mass = random_between(random, 1, 5), at = random_between(random, -2, 2),
                 reach = f.scale + f.radius;
    for (size_t i = 0; i < count; i++) {
        const double turn = 2 * PI * ((double)i + random_between(random, 0, 0.5)) / (double)count;
        f.corners[i][0] = (float)(middle + cos(turn)), f.corners[i][1] = (float)(0.7 * sin(turn));
    }
    double own[4] = {0};
    for (int cell = 0; cell < GRID * GRID; cell++) {
        const int row = cell / GRID;
        const double x = f.scale * middle + reach * (2 * (cell % GRID + 0.5) / GRID - 1),
                     y = reach * (2 * (row + 0.5) / GRID - 1),
                     wx = at + x * cos(angle) - y * sin(angle),
                     wy = x * sin(angle) + y * cos(angle);
        if (covers(&f, x, y)) own[0]++, own[1] += wx, own[2] += wy, own[3] += wx * wx + wy * wy;
    }
    for (int k = 0; k < 4; k++) sums[k] += mass * own[k] / own[0];
    swath_shape shape = 0;
    assert_ok(swath_add_shape(s.world, count, *f.corners, &shape));
    const swath_id id = ADD(s, .shape = shape, .radius = f.radius, .mass = (float)mass,
                            .position = {(float)at}, .angle = (float)angle);
    SET_BODY(s, id, .scale = &f.scale);
    return id;
}

static void masses_match_numeric_integration(void **state) {
    static const size_t counts[] = {1, 2, 3, 4, 5, 8, 9, MOST_CORNERS};
    const stage s = stage_open(state);
    generator random = {15};
    for (size_t round = 0; round < 3 * COUNT_OF(counts); round++) {
        double sums[4] = {0};
        const swath_id root = add_figure(s, &random, counts[round % COUNT_OF(counts)], sums);
        swath_id last = root;
        for (size_t k = 0; round % 3 == 2 && k < 2; k++) {
            const swath_id part = add_figure(s, &random, 2 + 3 * k, sums);
            assert_ok(swath_attach(s.world, 1, &part, &last));
            last = part;
        }
        const rigid_state found = rigid_get(s, last);
        const double inertia = sums[3] - (sums[1] * sums[1] + sums[2] * sums[2]) / sums[0];
        assert_near(found.mass, sums[0], 1e-5);
        assert_near(found.x, sums[1] / sums[0], 3e-3);
        assert_near(found.y, sums[2] / sums[0], 3e-3);
        assert_near(found.inertia / inertia, 1, 5e-3);
    }
    assert_near(rigid_get(s, ADD(s, .shape = stage_segment(s, 1, 0, 7, 0), .mass = 2)).inertia, 6,
                1e-5);
    assert_near(rigid_get(s, ADD(s, .radius = 1, .mass = 2, .inertia = 7)).inertia, 7, 1e-5);
    stage_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(impulses_add_up_on_dynamic_bodies),
        IN_2D(an_impulse_at_a_point_turns_only_what_may_turn),
        IN_2D(an_impulse_on_a_part_acts_on_its_whole),
        IN_2D_AND_3D(an_impulse_wakes_unless_it_is_zero),
        IN_2D_AND_3D(a_bad_call_changes_nothing),
        IN_2D(masses_match_numeric_integration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
