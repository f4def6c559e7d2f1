/* Casts in levels of tiles: seams, and SWATH_ENTERING. */
#include "support/random.h"
#include "support/testing.h"

#include <math.h>

#define ONE(value) (&(const float){(float)(value)})

enum { RAY, BALL, BOX, CAPSULE, KINDS };

/* A world, all of which is turned about z. */
typedef struct level {
    swath_world *world;
    swath_query *query;
    uint32_t axes, motion;
    double angle;
    bool has_wedges; /* Each block is two, cut along a diagonal. */
    float speed;     /* Of the next block. */
    float spin;      /* Of all blocks together, about z. */
    swath_shape shapes[KINDS];
} level;

typedef struct cast {
    int kind;
    double from[3], travel[3];
} cast;

typedef struct landing {
    size_t count;
    double fraction, normal[3]; /* Of the first hit, in the level's frame. */
} landing;

/* How far each kind reaches along each axis. */
static const double reach[KINDS][3] = {{0, 0, 0}, {1, 1, 1}, {1, 2, 1}, {1, 2, 1}};

/* `cut`, if below 4, is a corner to leave out. */
static swath_shape add_box(const level *l, const double half[3], uint32_t cut) {
    static const int signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    float corners[24];
    const uint32_t count = l->axes == 2 ? 4 : 8;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < l->axes && k < 3; k++)
            corners[i * l->axes + k] =
                (float)(half[k] * (k < 2   ? signs[(i % 4 == cut ? i + 1 : i) % 4][k]
                                   : i < 4 ? -1
                                           : 1));
    swath_shape shape = 0;
    assert_ok(swath_add_shape(l->world, count, corners, &shape));
    return shape;
}

static level open_level(uint32_t axes, double angle, uint32_t motion) {
    level l = {.axes = axes, .angle = angle, .motion = motion};
    assert_ok(swath_create(SWATH_ARGS(swath_options, .dimensions = axes), &l.world));
    assert_ok(swath_create_query(l.world, &l.query));
    l.shapes[BOX] = add_box(&l, reach[BOX], 4);
    const float ends[2][6] = {{0, -1, 0, 1}, {0, -1, 0, 0, 1, 0}};
    assert_ok(swath_add_shape(l.world, 2, ends[axes == 3], &l.shapes[CAPSULE]));
    return l;
}

static void close_level(const level *l) {
    swath_destroy_query(l->query);
    swath_destroy(l->world);
}

/* `values` gets what the columns point to. */
static swath_bodies place(const level *l, const double at[3], const double way[3],
                          float values[10]) {
    const double c = cos(l->angle), s = sin(l->angle),
                 all[10] = {c * at[0] - s * at[1],
                            s * at[0] + c * at[1],
                            at[2],
                            c * way[0] - s * way[1],
                            s * way[0] + c * way[1],
                            way[2],
                            l->angle,
                            0,
                            sin(l->angle / 2),
                            cos(l->angle / 2)};
    for (int i = 0; i < 10; i++) values[i] = (float)all[i];
    swath_bodies b = {.struct_size = sizeof b,
                      .x = values,
                      .y = values + 1,
                      .velocity_x = values + 3,
                      .velocity_y = values + 4};
    if (l->axes == 2) {
        b.angle = values + 6;
        return b;
    }
    b.z = values + 2, b.velocity_z = values + 5;
    b.qx = b.qy = values + 7, b.qz = values + 8, b.qw = values + 9;
    return b;
}

static void add_block(const level *l, const int low[3], const int high[3]) {
    double middle[3], half[3];
    for (int k = 0; k < 3; k++)
        middle[k] = (low[k] + high[k]) / 2.0, half[k] = (high[k] - low[k]) / 2.0;
    float values[10];
    swath_bodies b = place(
        l, middle, (const double[3]){l->speed - l->spin * middle[1], l->spin * middle[0]}, values);
    *(l->axes == 2 ? &b.angular_velocity : &b.angular_velocity_z) = &l->spin;
    for (uint32_t cut = l->has_wedges ? 0 : 2; cut < 4; cut += 2) {
        const swath_shape shape = add_box(l, half, l->has_wedges ? cut : 4);
        b.shape = &shape, b.motion = &l->motion;
        assert_ok(swath_add_bodies(l->world, 1, &b, NULL));
    }
}

/* Cuts a block into tiles of mixed sizes, some of which overlap, in a random order. */
static void add_tiles(const level *l, generator *random, const int low[3], const int high[3]) {
    struct {
        int low[3], high[3];
    } waiting[64];
    for (int k = 0; k < 3; k++) waiting[0].low[k] = low[k], waiting[0].high[k] = high[k];
    for (size_t count = 1; count;) {
        const size_t top = count - 1;
        const uint32_t k = random_below(random, l->axes);
        const int width = waiting[top].high[k] - waiting[top].low[k];
        if (width <= 4) {
            if (!random_chance(random, 0.3)) continue;
            add_block(l, waiting[top].low, waiting[top].high);
            count--;
            continue;
        }
        const int cut = waiting[top].low[k] + 2 * random_integer(random, 1, width / 2 - 1);
        const size_t side = random_below(random, 2);
        assert_true(count < COUNT_OF(waiting));
        waiting[count++] = waiting[top];
        waiting[top + side].high[k] =
            cut + (waiting[top].low[k] + width > cut + 2 && random_chance(random, 0.2) ? 2 : 0);
        waiting[top + 1 - side].low[k] = cut;
    }
}

/* A room from -8 to 8 on each axis: of tiles, or without `random` of one block a side. */
static level open_room(uint32_t axes, double angle, uint32_t motion, generator *random) {
    level l = open_level(axes, angle, motion);
    l.has_wedges = random && random_chance(random, 0.3);
    l.speed = motion == SWATH_KINEMATIC ? 3 : 0;
    l.spin = motion == SWATH_KINEMATIC && angle != 0 ? 0.5F : 0;
    for (uint32_t side = 0; side < 2 * axes; side++) {
        int low[3] = {-12, -12, -12}, high[3] = {12, 12, 12};
        if (side % 2)
            low[side / 2] = 8;
        else
            high[side / 2] = -8;
        if (random)
            add_tiles(&l, random, low, high);
        else
            add_block(&l, low, high);
    }
    return l;
}

static landing land(const level *l, const cast *c, uint32_t max_hits, uint64_t flags) {
    float values[10];
    swath_bodies b = place(l, c->from, c->travel, values);
    const float radius = c->kind == BALL || c->kind == CAPSULE ? 1 : 0;
    b.shape = &l->shapes[c->kind], b.radius = &radius;
    const swath_hits *hits = NULL;
    assert_ok(swath_query_casts(l->world, l->query, 1, &b,
                                SWATH_ARGS(swath_filter, .max_hits = max_hits, .flags = flags),
                                &hits));
    if (hits->count == 0) return (landing){0};
    const double x = hits->normal_x[0], y = hits->normal_y[0], co = cos(l->angle),
                 si = sin(l->angle);
    return (landing){hits->count,
                     hits->fraction[0],
                     {co * x + si * y, co * y - si * x, hits->normal_z ? hits->normal_z[0] : 0}};
}

static void assert_same_landing(const cast *c, landing got, landing wanted, double angle) {
    bool same = !got.count == !wanted.count && fabs(got.fraction - wanted.fraction) < 1e-4;
    for (int k = 0; k < 3; k++) same &= fabs(got.normal[k] - wanted.normal[k]) < angle;
    if (!same)
        fail_msg("kind %d from (%g, %g, %g) by (%g, %g, %g): %g (%g, %g, %g), not %g (%g, %g, %g)",
                 c->kind, c->from[0], c->from[1], c->from[2], c->travel[0], c->travel[1],
                 c->travel[2], got.fraction, got.normal[0], got.normal[1], got.normal[2],
                 wanted.fraction, wanted.normal[0], wanted.normal[1], wanted.normal[2]);
}

/* It meets one side at fraction 0.5 and at whole coordinates, so often on a seam. */
static cast draw_landing(generator *random, uint32_t axes) {
    cast c = {.kind = random_integer(random, 0, KINDS - 1)};
    const uint32_t across = random_below(random, axes);
    for (uint32_t k = 0; k < axes; k++) {
        double goal = random_integer(random, -5, 5);
        c.from[k] = random_integer(random, -5, 5);
        if (k == across) goal = (goal < 0 ? -1 : 1) * (8 - reach[c.kind][k]);
        c.travel[k] = 2 * (goal - c.from[k]);
    }
    return c;
}

/* It rests on one side, and goes along it, away from it or into it. */
static cast draw_rest(generator *random, uint32_t axes) {
    cast c = {.kind = random_integer(random, BALL, KINDS - 1)};
    const uint32_t across = random_below(random, axes);
    for (uint32_t k = 0; k < axes; k++) {
        c.from[k] = random_integer(random, -5, 5);
        c.from[k] += 0.002 * random_integer(random, -1, 1);
        c.travel[k] = random_between(random, -30, 30);
        if (k != across) continue;
        c.from[k] = (c.from[k] < 0 ? -1 : 1) * (8.008 - reach[c.kind][k]);
        if (random_chance(random, 0.6)) c.travel[k] = 0;
    }
    return c;
}

static void compare_rooms(cast (*draw)(generator *, uint32_t), uint64_t flags) {
    for (uint32_t seed = 0; seed < 24; seed++) {
        generator random = {seed};
        const uint32_t axes = 2 + seed % 2, motion = seed % 3 ? SWATH_STATIC : SWATH_KINEMATIC;
        const double angle = seed % 4 < 2 ? 0 : random_between(&random, -3, 3);
        const level tiles = open_room(axes, angle, motion, &random),
                    plain = open_room(axes, angle, motion, NULL);
        for (uint32_t i = 0; i < 600; i++) {
            const cast c = draw(&random, axes);
            assert_same_landing(&c, land(&tiles, &c, i % 3, flags), land(&plain, &c, 1, flags),
                                1e-4);
        }
        close_level(&tiles);
        close_level(&plain);
    }
}

static void tiles_are_hit_as_big_shapes_are(void **state) {
    (void)state;
    compare_rooms(draw_landing, 0);
}

/* A ray straight at one side, often down a seam. */
static cast draw_plumb(generator *random, uint32_t axes) {
    cast c = {.kind = RAY};
    for (uint32_t k = 0; k < axes; k++) {
        c.from[k] = random_integer(random, -5, 5);
        c.travel[k] = random_chance(random, 0.5) ? 0 : random_between(random, -1e-5, 1e-5);
    }
    c.travel[random_below(random, axes)] = random_chance(random, 0.5) ? 30 : -30;
    return c;
}

static void no_ray_enters_a_crack(void **state) {
    (void)state;
    compare_rooms(draw_plumb, 0);
}

static void a_ray_passes_a_lone_edge_and_a_real_gap(void **state) {
    (void)state;
    for (uint32_t axes = 2; axes <= 3; axes++) {
        const level l = open_level(axes, 0, SWATH_STATIC);
        const cast c = {RAY, {0x1p-22, 2}, {0, -9}};
        add_block(&l, (const int[3]){-4, -4, -4}, (const int[3]){0, 0, 4});
        assert_int_equal(land(&l, &c, 1, 0).count, 0);
        const swath_shape shape = add_box(&l, (const double[3]){2, 2, 4}, 4);
        assert_ok(swath_add_bodies(l.world, 1,
                                   SWATH_ARGS(swath_bodies, .x = ONE(2.001), .y = ONE(-2),
                                              .shape = &shape, .motion = &l.motion),
                                   NULL));
        assert_int_equal(land(&l, &c, 1, 0).count, 0);
        close_level(&l);
    }
}

static void tiles_are_rested_on_as_big_shapes_are(void **state) {
    (void)state;
    compare_rooms(draw_rest, 0);
    compare_rooms(draw_rest, SWATH_ENTERING);
}

static void a_seam_in_a_hollow_gives_the_floor_or_the_wall(void **state) {
    (void)state;
    generator random = {1};
    const level l = open_room(3, 0, SWATH_STATIC, &random);
    for (int i = 0; i < 400; i++) {
        cast c = {.kind = i % 2 ? RAY : BOX};
        for (int k = 0; k < 3; k++) {
            const double goal = k < 2 ? reach[c.kind][k] - 8 : random_integer(&random, -5, 5);
            c.from[k] = random_integer(&random, -5, 5);
            c.travel[k] = 2 * (goal - c.from[k]);
        }
        const landing got = land(&l, &c, 1, 0);
        assert_near(got.fraction, 0.5, 1e-6);
        assert_near(fmax(got.normal[0], got.normal[1]), 1, 1e-6);
    }
    close_level(&l);
}

static void only_entering_counts(void **state) {
    (void)state;
    for (uint32_t run = 0; run < 2 * KINDS; run++) {
        generator random = {run};
        const level l = open_room(2 + run % 2, 0, SWATH_STATIC, &random);
        const int kind = (int)run / 2;
        for (int x = -5; x <= 5; x++) {
            cast c = {kind, {x, reach[kind][1] - 8}, {0, 2}};
            assert_int_equal(land(&l, &c, 1, 0).count, 1);
            assert_int_equal(land(&l, &c, 0, SWATH_ENTERING).count, 0);
            c.travel[1] = 0;
            assert_int_equal(land(&l, &c, 0, SWATH_ENTERING).count, 0);
            c.travel[1] = -2;
            assert_same_landing(&c, land(&l, &c, 1, SWATH_ENTERING), (landing){1, 0, {0, 1}}, 1e-6);
            c.travel[0] = 20, c.travel[1] = 0;
            assert_same_landing(&c, land(&l, &c, 1, SWATH_ENTERING),
                                (landing){1, (8 - reach[kind][0] - x) / 20, {-1}}, 1e-6);
        }
        close_level(&l);
    }
}

static void blocks_that_move_apart_do_not_join(void **state) {
    (void)state;
    for (int speed = 0; speed < 2; speed++) {
        level l = open_level(2, 0, SWATH_STATIC);
        add_block(&l, (const int[3]){-4, -4}, (const int[3]){0, 0});
        l.motion = SWATH_KINEMATIC, l.speed = (float)speed;
        add_block(&l, (const int[3]){0, -4}, (const int[3]){4, 0});
        const cast c = {BOX, {-2, 1.99}, {4}};
        assert_int_equal(land(&l, &c, 0, SWATH_ENTERING).count, speed);
        close_level(&l);
    }
}

static void a_step_far_away_is_still_a_step(void **state) {
    (void)state;
    const level l = open_level(2, 0, SWATH_STATIC);
    add_block(&l, (const int[3]){1000000, -1}, (const int[3]){1000002, 0});
    add_block(&l, (const int[3]){1000002, -1}, (const int[3]){1000003, 1});
    const cast c = {RAY, {1000001, 1.5}, {2, -2}};
    assert_same_landing(&c, land(&l, &c, 1, 0), (landing){1, 0.5, {-1}}, 1e-6);
    close_level(&l);
}

/* Writing some bodies as they are moves them to other tiles of the query index. */
static void history_changes_no_bit(void **state) {
    (void)state;
    for (uint32_t axes = 2; axes <= 3; axes++) {
        generator random = {axes}, same = random;
        const level fresh = open_room(axes, 0.4, SWATH_STATIC, &random),
                    used = open_room(axes, 0.4, SWATH_STATIC, &same);
        for (uint32_t i = 0; i < 400; i++) {
            const uint32_t index = random_below(&random, swath_index_limit(used.world));
            swath_id id = 0;
            float x = 0;
            assert_ok(swath_get_ids(used.world, 1, &index, &id));
            assert_ok(swath_get_bodies(used.world, 1, &id, SWATH_ARGS(swath_bodies_out, .x = &x)));
            assert_ok(swath_set_bodies(used.world, 1, &id, SWATH_ARGS(swath_bodies, .x = &x)));
            const cast c = (i % 2 ? draw_rest : draw_landing)(&random, axes);
            const uint64_t flags = i % 2 ? SWATH_ENTERING : 0;
            const landing a = land(&fresh, &c, 1, flags), b = land(&used, &c, 1, flags);
            assert_near(a.fraction, b.fraction, 0);
            for (int k = 0; k < 3; k++) assert_near(a.normal[k], b.normal[k], 0);
        }
        close_level(&fresh);
        close_level(&used);
    }
}

static void unknown_flags_are_refused(void **state) {
    (void)state;
    const level l = open_level(2, 0, SWATH_STATIC);
    const swath_hits *hits = NULL;
    for (int bit = 1; bit < 64; bit++)
        assert_refused(swath_query_casts(l.world, l.query, 1, SWATH_ARGS(swath_bodies, .x = ONE(0)),
                                         SWATH_ARGS(swath_filter, .flags = (uint64_t)1 << bit),
                                         &hits),
                       SWATH_UNSUPPORTED, "filter,flags");
    close_level(&l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_are_hit_as_big_shapes_are),
        cmocka_unit_test(no_ray_enters_a_crack),
        cmocka_unit_test(a_ray_passes_a_lone_edge_and_a_real_gap),
        cmocka_unit_test(tiles_are_rested_on_as_big_shapes_are),
        cmocka_unit_test(a_seam_in_a_hollow_gives_the_floor_or_the_wall),
        cmocka_unit_test(only_entering_counts),
        cmocka_unit_test(blocks_that_move_apart_do_not_join),
        cmocka_unit_test(a_step_far_away_is_still_a_step),
        cmocka_unit_test(history_changes_no_bit),
        cmocka_unit_test(unknown_flags_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
