/* Walls hold, and bodies slide along them. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

enum { BALL, BOX, POINT, ROD, KINDS };

static body body_of_kind(stage s, int kind, float half) {
    if (kind == BOX) return (body){.shape = stage_box(s, half, half, half)};
    if (kind == ROD) return (body){.shape = stage_box(s, half, 0, 0)};
    return (body){.radius = kind == BALL ? half : 0};
}

typedef struct slide {
    int kind;
    float scale, speed, depth;
    bool pressed; /* By its velocity, in place of gravity. */
} slide;

static void check_slide(void **state, slide how) {
    const stage s = stage_open(state);
    const float unit = how.scale, speed = how.speed * unit;
    const swath_shape tile = stage_box(s, unit / 2, unit / 2, unit / 2);
    for (int i = 0; i < 100; i++) stage_wall(s, tile, (float)i * unit, -unit / 2, 0);
    if (!how.pressed) stage_set_gravity(s, 0, -10 * unit);
    body slider = body_of_kind(s, how.kind, 0.4F * unit);
    const float height = how.kind <= BOX ? 0.4F : 0;
    slider.position[1] = (height - how.depth) * unit;
    slider.velocity[0] = speed;
    const swath_id id = stage_add(s, slider);
    const int steps = (int)(98 / (how.speed * TICK));
    for (int step = 1; step <= steps; step++) {
        if (how.pressed) stage_set_velocity(s, id, slider.velocity[0], -5 * unit);
        stage_run(s, 1);
        slider = stage_get(s, id);
        if (fabsf(slider.velocity[0] - speed) > 1e-3F * speed ||
            slider.position[1] > (height + 0.001F + fmaxf(-how.depth, 0)) * unit)
            fail_msg("kind %d, scale %g, speed %g, depth %g, pressed %d: at (%g, %g) with speed %g",
                     how.kind, unit, how.speed, how.depth, how.pressed, slider.position[0] / unit,
                     slider.position[1] / unit, slider.velocity[0] / unit);
    }
    assert_near(slider.position[0] / unit, (float)steps * TICK * how.speed, 0.1);
    assert_near(slider.position[1] / unit, height - 0.01, 0.011);
    stage_close(s);
}

static void check_slides(void **state, int kind) {
    static const float scales[] = {1, 32, 0.01F}, speeds[] = {3.1F, 10, 47, 300};
    static const float depths[] = {0, 0.01F, 0.1F, 0.18F, -0.3F};
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        for (size_t j = 0; j < COUNT_OF(depths); j++)
            for (size_t k = 0; k < 2; k++)
                check_slide(state,
                            (slide){kind, scales[(i + j + k) % 3], speeds[i], depths[j], k == 1});
}

static void a_box_slides_along_tiles_without_losing_speed(void **state) {
    check_slides(state, BOX);
}

static void a_ball_slides_along_tiles_without_losing_speed(void **state) {
    check_slides(state, BALL);
}

static void a_point_and_a_rod_slide_along_tiles_without_losing_speed(void **state) {
    static const float speeds[] = {3.1F, 10, 47, 300};
    for (size_t i = 0; i < 2 * COUNT_OF(speeds); i++)
        for (int kind = POINT; kind <= ROD; kind++)
            check_slide(state, (slide){kind, 1, speeds[i / 2], -0.1F, i % 2 == 1});
}

/* A floor of tiles (in 3D a grid of them) that is turned by `tilt`, as is gravity. */
static void check_landings(void **state, int kind, float tilt, generator *random) {
    const stage s = stage_open(state);
    const float along[] = {cosf(tilt), sinf(tilt)}, up[] = {-along[1], along[0]};
    const body turned = {.angle = tilt, .rotation = {0, 0, sinf(tilt / 2), cosf(tilt / 2)}};
    body tile = turned;
    tile.shape = stage_box(s, 0.5F, 0.5F, 0.5F);
    tile.motion = SWATH_STATIC;
    for (int i = -2; i < 40; i++) {
        for (int row = 0; row < (s.dimensions == 2 ? 1 : 8); row++) {
            for (int axis = 0; axis < 2; axis++)
                tile.position[axis] = (float)i * along[axis] - up[axis] / 2;
            tile.position[2] = (float)row - 2;
            stage_add(s, tile);
        }
    }
    stage_set_gravity(s, -30 * up[0], -30 * up[1]);
    SET_RULE(s, 1, 1, .actions = SWATH_IGNORE);
    swath_id ids[20];
    float speeds[COUNT_OF(ids)];
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        const float half = (float)random_between(random, 0.1, 1.4);
        const float height = half + (float)random_between(random, 0, 2);
        body slider = turned;
        slider.shape = body_of_kind(s, kind, half).shape;
        slider.radius = kind == BALL ? half : 0;
        slider.layer = 1;
        speeds[i] = (float)random_between(random, 1, 35);
        for (int axis = 0; axis < 2; axis++) {
            slider.position[axis] = height * up[axis];
            slider.velocity[axis] = speeds[i] * along[axis];
        }
        slider.velocity[2] = 3;
        ids[i] = stage_add(s, slider);
    }
    stage_run(s, 60);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        const body now = stage_get(s, ids[i]);
        assert_near((now.velocity[0] * along[0] + now.velocity[1] * along[1]) / speeds[i], 1,
                    0.005);
        if (s.dimensions == 3) assert_near(now.velocity[2], 3, 0.015);
    }
    stage_close(s);
}

static void boxes_land_on_tiles_without_losing_speed(void **state) {
    generator random = {3};
    for (int i = 0; i < 3; i++) check_landings(state, BOX, 0.4F * (float)i, &random);
}

static void balls_land_on_tiles_without_losing_speed(void **state) {
    generator random = {4};
    for (int i = 0; i < 3; i++) check_landings(state, BALL, 0.4F * (float)i, &random);
}

static void a_sliding_box_stops_at_a_step(void **state) {
    const stage s = stage_open(state);
    const swath_shape tile = stage_box(s, 0.5F, 0.5F, 0.5F);
    for (int i = 0; i < 8; i++) stage_wall(s, tile, (float)i, i < 5 ? -0.5F : -0.3F, 0);
    stage_set_gravity(s, 3, -10);
    const swath_id box = ADD(s, .shape = tile, .position = {0, 0.5F}, .velocity = {7});
    stage_run(s, 180);
    assert_near(stage_get(s, box).position[0], 4.01, 0.02);
    assert_near(stage_get(s, box).position[1], 0.49, 0.02);
    stage_close(s);
}

/* A closed room whose plan is a triangle with one acute corner, at +x. */
typedef struct room {
    float centre, thickness;
    double corner[3][2];
} room;

static room build_room(stage s, float centre, float thickness) {
    const room made = {centre, thickness, {{-10, -6}, {40, 0}, {-10, 6}}};
    for (int i = 0; i < 3; i++) {
        const double *from = made.corner[i], *to = made.corner[(i + 1) % 3];
        const double x = to[0] - from[0], y = to[1] - from[1];
        stage_wall(s, stage_box(s, (float)hypot(x, y) / 2 + 1, thickness, 5),
                   centre + (float)(from[0] + x / 2), centre + (float)(from[1] + y / 2),
                   (float)atan2(y, x));
    }
    for (int side = -1; s.dimensions == 3 && side <= 1; side += 2)
        ADD(s, .shape = stage_box(s, 50, 10, thickness),
            .position = {centre, centre, 2 * (float)side}, .motion = SWATH_STATIC);
    return made;
}

static bool is_in_room(const room *walls, const body *inmate) {
    const double x = inmate->position[0] - walls->centre, y = inmate->position[1] - walls->centre;
    for (int i = 0; i < 3; i++) {
        const double *from = walls->corner[i], *to = walls->corner[(i + 1) % 3];
        const double along[] = {to[0] - from[0], to[1] - from[1]};
        /* Walls are placed in single precision. */
        if (along[0] * (y - from[1]) - along[1] * (x - from[0]) <
            -hypot(along[0], along[1]) * 1e-7 * (walls->centre + 100))
            return false;
    }
    return fabsf(inmate->position[2]) <= 2;
}

static void run_in_room(stage s, const room *walls, const swath_id *ids, int count, float speed) {
    stage_run(s, 1);
    for (int i = 0; i < count; i++) {
        const body now = stage_get(s, ids[i]);
        if (!is_in_room(walls, &now))
            fail_msg("body %d at speed %g left walls %g thick at %g: (%g, %g, %g)", i, speed,
                     walls->thickness, walls->centre, now.position[0] - walls->centre,
                     now.position[1] - walls->centre, now.position[2]);
    }
}

static void check_speed(void **state, float centre, float thickness, float speed,
                        uint32_t actions) {
    enum { COUNT = 4 * KINDS };
    const stage s = stage_open(state);
    const room walls = build_room(s, centre, thickness);
    SET_RULE(s, 1, 1, .actions = SWATH_IGNORE);
    SET_RULE(s, 0, 1, .actions = actions, .restitution = 0.5F);
    generator random = {(uint64_t)speed};
    swath_id ids[COUNT];
    for (int i = 0; i < COUNT; i++) {
        body added = body_of_kind(s, i % KINDS, 0.3F);
        added.position[0] = added.position[1] = centre;
        added.layer = 1;
        ids[i] = stage_add(s, added);
    }
    for (int step = 0; step < 60; step++) {
        for (int i = 0; step % 6 == 0 && i < COUNT; i++) {
            body thrown = {0};
            for (uint32_t axis = 0; axis < s.dimensions; axis++)
                thrown.velocity[axis] = speed * (float)random_between(&random, -1, 1);
            if (i < COUNT / 2) thrown.velocity[0] = 5 * speed;
            const swath_bodies columns = body_view(&thrown, s.dimensions, COLUMN_VELOCITY);
            assert_ok(swath_set_bodies(s.world, 1, &ids[i], &columns));
        }
        run_in_room(s, &walls, ids, COUNT, speed);
    }
    stage_close(s);
}

static void no_speed_takes_a_body_through_a_wall(void **state) {
    static const float speeds[] = {4, 30, 1000, 1e5F, 1e8F};
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        for (int way = 0; way < 8; way++)
            check_speed(state, way & 1 ? 20000.0F : 0, way & 2 ? 0.05F : 0, speeds[i],
                        SWATH_SEPARATE | (way & 4 ? SWATH_SWEPT : 0));
}

static void no_crowd_presses_a_body_through_a_wall(void **state) {
    enum { COUNT = 120 };
    for (int way = 0; way < 4; way++) {
        const stage s = stage_open(state);
        const room walls = build_room(s, way & 1 ? 20000.0F : 0, way & 2 ? 0.05F : 0);
        swath_id ids[COUNT];
        for (int i = 0; i < COUNT; i++) {
            const int row = i / 6, column = i % 6;
            body added = body_of_kind(s, i % KINDS, i % 5 ? 0.4F : 0.05F);
            added.position[0] = walls.centre + (float)row - 8;
            added.position[1] = walls.centre + (float)column - 2.5F;
            added.mass = row < 3 ? 1000 : 1;
            ids[i] = stage_add(s, added);
        }
        stage_set_gravity(s, 300, -40);
        for (int step = 0; step < 120; step++) run_in_room(s, &walls, ids, COUNT, 0);
        stage_close(s);
    }
}

static void add_brawler(stage s, const room *walls, generator *random, swath_id *id) {
    const int kind = random_integer(random, 0, KINDS - 1);
    body added = body_of_kind(s, kind, (float)random_between(random, 0.02, 0.6));
    added.position[0] = walls->centre + (float)random_between(random, -8, 10);
    added.position[1] = walls->centre + (float)random_between(random, -2, 2);
    added.mass = (float)pow(10, random_between(random, -2, 2));
    added.layer = 1;
    const double speed = pow(10, random_between(random, 0, 4));
    for (uint32_t axis = 0; axis < s.dimensions; axis++)
        added.velocity[axis] = (float)random_between(random, -speed, speed);
    *id = stage_add(s, added);
}

/* With a pillar, round which a body's way is bent, and a bat that goes right through the walls. */
static void no_blow_takes_a_body_through_a_wall(void **state) {
    enum { COUNT = 24 };
    /* In the last two, blows halt a thin body beside a wall many times over. */
    static const uint64_t seeds[] = {0, 2, 3, 4, 7, 9, 10, 12, 13, 15, 101, 433};
    for (size_t round = 0; round < COUNT_OF(seeds); round++) {
        const uint64_t seed = seeds[round];
        const stage s = stage_open(state);
        generator random = {seed};
        const room walls = build_room(s, seed & 1 ? 3000.0F : 0, seed & 2 ? 0.05F : 0);
        stage_wall(s, stage_box(s, 0.5F, 0.5F, 5), walls.centre + 14, walls.centre, 0.3F);
        SET_RULE(s, 1, 1, .actions = SWATH_SEPARATE | SWATH_SWEPT,
                 .restitution = seed & 4 ? 0.9F : 0);
        SET_RULE(s, 0, 1, .restitution = seed & 8 ? 1.0F : 0);
        ADD(s, .radius = 2, .position = {walls.centre - 30, walls.centre}, .velocity = {150},
            .layer = 1, .motion = SWATH_KINEMATIC);
        swath_id ids[COUNT];
        for (int i = 0; i < COUNT; i++) add_brawler(s, &walls, &random, &ids[i]);
        for (int step = 0; step < 40; step++) run_in_room(s, &walls, ids, COUNT, 0);
        stage_close(s);
    }
}

static void a_kinematic_body_cannot_crush_one_through_a_wall(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        const stage s = stage_open(state);
        stage_wall(s, stage_box(s, 0, 50, 50), 2, 0, 0);
        ADD(s, .shape = stage_box(s, 2, 9, 9), .position = {-3}, .velocity = {2},
            .motion = SWATH_KINEMATIC);
        const swath_id victim = stage_add(s, body_of_kind(s, kind, 0.5F));
        for (int step = 0; step < 300; step++) {
            stage_run(s, 1);
            assert_true(stage_get(s, victim).position[0] < 2);
            assert_near(length_of(stage_get(s, victim).velocity), 0, 2.01);
        }
        stage_close(s);
    }
}

/* The press is 6 wide, and the body must be out at its nearer side before it closes. */
static void check_press(void **state, int kind, float start, int tiles) {
    const stage s = stage_open(state);
    const float width = 6 / (float)tiles;
    const swath_shape tile = stage_box(s, width / 2, 0.5F, 3);
    stage_wall(s, stage_box(s, 50, 1, 50), 0, -1, 0);
    for (int i = 0; i < tiles; i++) {
        /* The second press moves with the first, but is no part of it. */
        for (int press = 0; press < 2; press++)
            ADD(s, .shape = tile,
                .position = {((float)i + 0.5F) * width - 3 + 20 * (float)press, 1.6F},
                .velocity = {0, -0.5F}, .motion = SWATH_KINEMATIC);
    }
    body victim = body_of_kind(s, kind, 0.5F);
    victim.position[0] = start, victim.position[1] = 0.5F;
    const swath_id id = stage_add(s, victim);
    stage_run(s, 130);
    victim = stage_get(s, id);
    if (!(copysignf(1, start) * victim.position[0] > 3.4F && victim.position[1] > 0.45F))
        fail_msg("kind %d from %g under %d tiles: at (%g, %g)", kind, start, tiles,
                 victim.position[0], victim.position[1]);
    stage_close(s);
}

static void a_crushed_body_leaves_a_press_of_tiles_as_it_leaves_one_block(void **state) {
    static const float starts[] = {-2, -1.3F, -0.7F, 0.2F, 1, 1.6F};
    static const int tiles[] = {1, 2, 6, 15};
    for (size_t t = 0; t < COUNT_OF(tiles); t++)
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            for (int kind = BALL; kind <= BOX; kind++)
                check_press(state, kind, starts[i], tiles[t]);
}

static void a_point_that_is_laid_on_a_seam_does_not_fall_through(void **state) {
    const stage s = stage_open(state);
    const swath_shape tile = stage_box(s, 0.5F, 0.5F, 0.5F);
    stage_wall(s, tile, -0.5F, -0.5F, 0);
    stage_wall(s, tile, 0.5F, -0.5F, 0);
    stage_set_gravity(s, 0, -10);
    const swath_id point = ADD(s, .velocity = {0, -5});
    stage_run(s, 60);
    assert_near(stage_get(s, point).position[1], 0, 1e-5);
    stage_close(s);
}

static void a_body_born_in_a_wall_leaves_by_the_near_side(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        const stage s = stage_open(state);
        stage_wall(s, stage_box(s, 9, 2, 9), 0, -2, 0);
        body born = body_of_kind(s, kind, 0.5F);
        born.position[1] = -1;
        const swath_id id = stage_add(s, born);
        stage_run(s, 120);
        assert_near(stage_get(s, id).position[1], kind <= BOX ? 0.5 : 0, 0.03);
        stage_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_2D_AND_3D(a_box_slides_along_tiles_without_losing_speed),
        IN_2D_AND_3D(a_ball_slides_along_tiles_without_losing_speed),
        IN_2D_AND_3D(a_point_and_a_rod_slide_along_tiles_without_losing_speed),
        IN_2D_AND_3D(boxes_land_on_tiles_without_losing_speed),
        IN_2D_AND_3D(balls_land_on_tiles_without_losing_speed),
        IN_2D_AND_3D(a_sliding_box_stops_at_a_step),
        IN_2D_AND_3D(no_speed_takes_a_body_through_a_wall),
        IN_2D_AND_3D(no_crowd_presses_a_body_through_a_wall),
        IN_2D_AND_3D(no_blow_takes_a_body_through_a_wall),
        IN_2D_AND_3D(a_kinematic_body_cannot_crush_one_through_a_wall),
        IN_2D_AND_3D(a_crushed_body_leaves_a_press_of_tiles_as_it_leaves_one_block),
        IN_2D_AND_3D(a_point_that_is_laid_on_a_seam_does_not_fall_through),
        IN_2D_AND_3D(a_body_born_in_a_wall_leaves_by_the_near_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
