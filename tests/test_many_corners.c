/* Shapes of thousands of corners. The reference knows only the points that went in: it measures the
 * gap along a direction by trying them all, and looks for a direction with a wider one. */
#include "support/body.h"
#include "support/random.h"
#include "support/snapshots.h"
#include "support/solids.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TURN 6.283185307179586

enum { MOST_POINTS = 3 * SWATH_MAX_VERTICES, MOST_CLOUDS = 10 };

typedef struct cloud {
    swath_shape shape;
    size_t count;
    float points[MOST_POINTS][3];
} cloud;

typedef struct gallery {
    swath_world *world;
    uint32_t axes;
    generator random;
    size_t count;
    cloud clouds[MOST_CLOUDS];
} gallery;

/* A body, with its points where they are in the world. */
typedef struct exhibit {
    body pose;
    size_t count;
    double reach, points[MOST_POINTS][3];
} exhibit;

static void put(gallery *g, double x, double y, double z) {
    cloud *to = &g->clouds[g->count];
    memcpy(to->points[to->count++], (float[]){(float)x, (float)y, (float)z}, sizeof(float[3]));
}

static void put_ring(gallery *g, int sides, double width, double height, double z) {
    for (int i = 0; i < sides; i++)
        put(g, width * cos(TURN * i / sides), height * sin(TURN * i / sides), z);
}

static void random_direction(gallery *g, double way[3]) {
    const double z = g->axes == 3 ? random_between(&g->random, -1, 1) : 0;
    const double angle = random_between(&g->random, 0, TURN);
    way[0] = sqrt(1 - z * z) * cos(angle), way[1] = sqrt(1 - z * z) * sin(angle), way[2] = z;
}

static void finish(gallery *g, size_t corners) {
    cloud *made = &g->clouds[g->count++];
    float *packed = zeroed(made->count, sizeof(float[3]));
    for (size_t i = 0; i < made->count; i++)
        memcpy(packed + i * g->axes, made->points[i], g->axes * sizeof(float));
    assert_ok(swath_add_shape(g->world, made->count, packed, &made->shape));
    size_t found = 0;
    assert_ok(swath_get_shape(g->world, made->shape, 0, NULL, &found));
    assert_int_equal(found, corners);
    free(packed);
}

static void add_polygons(gallery *g) {
    put_ring(g, SWATH_MAX_VERTICES, 1, 1, 0), finish(g, SWATH_MAX_VERTICES);
    put_ring(g, 1000, 1.5, 0.25, 0), finish(g, 1000);
    for (int i = 0; i < 257; i++) put(g, cos(i / 200.0), sin(i / 200.0) - 0.5, 0);
    finish(g, 257);
    put_ring(g, 4, 1, 0.5, 0), finish(g, 4);
    put_ring(g, 40, 0.3, 0.2, 0), finish(g, 40);
}

static void add_hulls(gallery *g) {
    fill_globe(SWATH_MAX_VERTICES, g->clouds->points[0]);
    g->clouds->count = SWATH_MAX_VERTICES;
    finish(g, SWATH_MAX_VERTICES);
    for (int i = 1; i < 16; i++)
        put_ring(g, 32, sin(TURN * i / 32), sin(TURN * i / 32), cos(TURN * i / 32));
    put(g, 0, 0, 1), put(g, 0, 0, -1), finish(g, 482);
    for (int i = -1; i <= 1; i++) put_ring(g, 1000, 0.75, 0.75, i), put_ring(g, 9, 0.5, 0.5, i);
    finish(g, 2000);
    put_ring(g, 1000, 1, 1, -0.5), put(g, 0, 0, 1), finish(g, 1001);
    put_ring(g, 500, 1, 0.5, 0), put_ring(g, 50, 0.3, 0.3, 0), finish(g, 500);
    for (int i = 0; i < 3000; i++) {
        double way[3];
        random_direction(g, way);
        const double size = i % 5 ? random_between(&g->random, 0, 0.8) : 1;
        put(g, 1.5 * size * way[0], size * way[1], 0.4 * size * way[2]);
    }
    finish(g, 600);
    for (int i = 0; i < 8; i++) put(g, i & 1 ? 1 : -1, i & 2 ? 0.5 : -0.5, i & 4 ? 0.25 : -0.25);
    finish(g, 8);
}

static gallery *open_gallery(uint32_t axes) {
    gallery *g = zeroed(1, sizeof *g);
    g->axes = axes;
    assert_ok(swath_create(SWATH_ARGS(swath_options, .dimensions = axes), &g->world));
    (axes == 2 ? add_polygons : add_hulls)(g);
    put_ring(g, 2, 1, 0, 0), finish(g, 2);
    put(g, 0, 0, 0), g->count++;
    return g;
}

static int open_2d(void **state) {
    *state = open_gallery(2);
    return 0;
}

static int open_3d(void **state) {
    *state = open_gallery(3);
    return 0;
}

static int close_gallery(void **state) {
    swath_destroy(((gallery *)*state)->world);
    free(*state);
    return 0;
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Rodrigues' rotation about a random axis. */
static void place(gallery *g, size_t kind, double distance, double angle, float radius,
                  exhibit *e) {
    const cloud *from = &g->clouds[kind];
    double axis[3] = {0, 0, 1}, way[3];
    if (g->axes == 3) random_direction(g, axis);
    random_direction(g, way);
    e->pose = (body){.shape = from->shape, .angle = (float)angle, .radius = radius};
    angle = e->pose.angle;
    e->pose.rotation[3] = (float)cos(angle / 2);
    for (int k = 0; k < 3; k++) {
        e->pose.position[k] = (float)(way[k] * distance);
        e->pose.rotation[k] = (float)(axis[k] * sin(angle / 2));
    }
    e->count = from->count;
    e->reach = radius;
    const double cosine = cos(angle), sine = sin(angle);
    for (size_t i = 0; i < from->count; i++) {
        const double p[] = {from->points[i][0], from->points[i][1], from->points[i][2]};
        e->reach = fmax(e->reach, radius + sqrt(dot(p, p)));
        for (int k = 0; k < 3; k++) {
            const int u = (k + 1) % 3, v = (k + 2) % 3;
            e->points[i][k] = e->pose.position[k] + p[k] * cosine +
                              (axis[u] * p[v] - axis[v] * p[u]) * sine +
                              axis[k] * dot(axis, p) * (1 - cosine);
        }
    }
}

static double height(const exhibit *e, const double way[3], double sign) {
    double most = -HUGE_VAL;
    for (size_t i = 0; i < e->count; i++) {
        const double along = sign * dot(e->points[i], way);
        most = along > most ? along : most;
    }
    return most / sqrt(dot(way, way)) + e->pose.radius;
}

static double gap_along(const exhibit pair[2], const double way[3]) {
    return -height(&pair[1], way, -1) - height(&pair[0], way, 1);
}

/* How far the first reaches past the second. */
static double excess_along(const exhibit pair[2], const double way[3]) {
    return height(&pair[0], way, 1) - height(&pair[1], way, 1);
}

/* A random search, in ever smaller steps from the best direction so far. */
static double greatest(gallery *g, const exhibit pair[2],
                       double (*of)(const exhibit *, const double *)) {
    double best[3] = {0}, most = -HUGE_VAL, step = 1;
    for (int round = 0; round < 400; round++) {
        double way[3];
        random_direction(g, way);
        if (round >= 100) step *= 0.97;
        for (int k = 0; k < 3 && round >= 100; k++) way[k] = best[k] + step * way[k];
        const double value = of(pair, way);
        if (value <= most) continue;
        most = value;
        for (int k = 0; k < 3; k++) best[k] = way[k] / sqrt(dot(way, way));
    }
    return most;
}

static swath_bodies columns_of(const gallery *g, const body *pose, uint32_t more) {
    return body_view(pose, g->axes,
                     COLUMN_POSITION | COLUMN_TURN | COLUMN_RADIUS | COLUMN_SHAPE | more);
}

static swath_touch touch_of(const gallery *g, const body *a, const body *b) {
    const swath_bodies first = columns_of(g, a, 0), second = columns_of(g, b, 0);
    swath_touch touch = {.struct_size = sizeof touch};
    assert_ok(swath_test_pair(g->world, &first, &second, &touch));
    return touch;
}

static void check_frame(gallery *g, const exhibit pair[2], const swath_touch *touch, double error) {
    const body both[] = {pair[0].pose, pair[1].pose};
    const swath_bodies columns = columns_of(g, both, 0);
    swath_id ids[2];
    assert_ok(swath_add_bodies(g->world, 2, &columns, ids));
    assert_ok(swath_detect(g->world));
    const swath_contacts *contacts = swath_get_contacts(g->world);
    assert_int_equal(contacts->count, touch->touching);
    if (contacts->count) assert_near(contacts->depth[0], touch->depth, error);
    assert_ok(swath_remove_bodies(g->world, 2, ids));
}

static void check_pair(gallery *g, const exhibit pair[2]) {
    const swath_touch touch = touch_of(g, &pair[0].pose, &pair[1].pose);
    const double error = 0x1p-18 * (pair[0].reach + pair[1].reach) + 0x1p-22,
                 normal[] = {touch.normal_x, touch.normal_y, touch.normal_z};
    assert_near(gap_along(pair, normal), -touch.depth, error);
    assert_true(greatest(g, pair, gap_along) <= error - touch.depth);
    check_frame(g, pair, &touch, error);
    if (!touch.touching) return;
    if (touch.containment & SWATH_A_IN_B) assert_true(greatest(g, pair, excess_along) <= error);
    double deepest = -1;
    for (size_t i = 0; i < touch.point_count; i++) deepest = fmax(deepest, touch.points[i].depth);
    assert_near(deepest, touch.depth, 2 * error);
}

static void every_pair_has_its_widest_gap(void **state) {
    gallery *g = *state;
    exhibit *pair = zeroed(2, sizeof *pair);
    for (size_t i = 0; i < 3 * g->count * g->count; i++) {
        const size_t round = i / (g->count * g->count);
        const double angle =
            random_chance(&g->random, 0.25) ? 0 : random_between(&g->random, 0, TURN);
        place(g, i % g->count, 0, angle, i % 5 ? 0 : 0.125f, &pair[0]);
        place(g, i / g->count % g->count,
              random_between(&g->random, 0.8, 1) * (0.05 + (double)round), angle * 2,
              i % 4 ? 0 : 0.75f, &pair[1]);
        check_pair(g, pair);
    }
    free(pair);
}

/* A shape holds a moved copy of itself just if its radius is greater by the length of the move. */
static void a_shape_holds_itself(void **state) {
    gallery *g = *state;
    exhibit *one = zeroed(1, sizeof *one);
    for (size_t kind = 0; kind < g->count; kind++) {
        place(g, kind, 3, 1, 0, one);
        assert_int_equal(touch_of(g, &one->pose, &one->pose).containment,
                         SWATH_A_IN_B | SWATH_B_IN_A);
        body grown = one->pose;
        grown.position[0] += 0.25f;
        grown.radius = 0.2501f;
        assert_int_equal(touch_of(g, &one->pose, &grown).containment, SWATH_A_IN_B);
        grown.radius = 0.249f;
        assert_int_equal(touch_of(g, &one->pose, &grown).containment, 0);
    }
    free(one);
}

/* The first shape is round, of radius 1 within its facets. */
static void a_round_shape_holds_what_fits(void **state) {
    const gallery *g = *state;
    const body outer = {.shape = g->clouds->shape, .rotation = {0, 0, 0, 1}};
    body ball = {.position = {0.3f, 0.4f}, .rotation = {0, 0, 0, 1}, .radius = 0.498f};
    assert_int_equal(touch_of(g, &outer, &ball).containment, SWATH_B_IN_A);
    ball.radius = 0.501f;
    assert_int_equal(touch_of(g, &outer, &ball).containment, 0);
}

/* The normal of a hit parts the two all the way up to it, and there they touch. */
static void casts_stop_at_the_first_touch(void **state) {
    gallery *g = *state;
    exhibit *pair = zeroed(2, sizeof *pair);
    swath_query *query = NULL;
    assert_ok(swath_create_query(g->world, &query));
    for (size_t i = 0; i < 3 * g->count; i++) {
        place(g, i % 3, 0, (double)i, 0.25f, &pair[0]);
        place(g, i / 3, 5, (double)i / 2, 0, &pair[1]);
        body *mover = &pair[1].pose;
        for (int k = 0; k < 3; k++)
            mover->velocity[k] = (float)pair[0].points[0][k] - mover->position[k];
        const swath_bodies wall = columns_of(g, &pair[0].pose, 0),
                           cast = columns_of(g, mover, COLUMN_VELOCITY);
        swath_id id;
        const swath_hits *hits = NULL;
        assert_ok(swath_add_bodies(g->world, 1, &wall, &id));
        assert_ok(swath_query_casts(g->world, query, 1, &cast, NULL, &hits));
        assert_int_equal(hits->count, 1);
        const double normal[] = {hits->normal_x[0], hits->normal_y[0],
                                 g->axes == 3 ? hits->normal_z[0] : 0},
                     travel[] = {mover->velocity[0], mover->velocity[1], mover->velocity[2]};
        assert_near(gap_along(pair, normal), -hits->fraction[0] * dot(travel, normal), 1e-5);
        for (int k = 0; k < 3; k++) mover->position[k] += hits->fraction[0] * mover->velocity[k];
        assert_near(touch_of(g, &pair[0].pose, mover).depth, 0, 1e-5);
        assert_ok(swath_remove_bodies(g->world, 1, &id));
    }
    swath_destroy_query(query);
    free(pair);
}

static void a_restored_heap_steps_alike(void **state) {
    gallery *g = *state;
    exhibit *one = zeroed(1, sizeof *one);
    for (size_t kind = 0; kind < g->count; kind++) {
        place(g, kind, 1.5, (double)kind, 0, one);
        const swath_bodies columns = columns_of(g, &one->pose, 0);
        assert_ok(swath_add_bodies(g->world, 1, &columns, NULL));
    }
    const saved_world saved = save_world(g->world);
    swath_world *copy = NULL;
    assert_ok(swath_create(SWATH_ARGS(swath_options, .dimensions = g->axes), &copy));
    assert_ok(swath_restore(copy, saved.size, saved.bytes));
    for (int step = 0; step < 5; step++) {
        assert_ok(swath_step(g->world, 0.01f));
        assert_ok(swath_step(copy, 0.01f));
        assert_true(step > 0 || swath_get_contacts(copy)->count > 2);
        assert_int_equal(hash_of(copy), hash_of(g->world));
    }
    swath_destroy(copy);
    free(saved.bytes);
    free(one);
}

#define IN_BOTH(test)                                                                              \
    {#test " in 2D", test, open_2d, close_gallery, NULL}, {                                        \
#test " in 3D", test, open_3d, close_gallery, NULL                                         \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH(every_pair_has_its_widest_gap), IN_BOTH(a_shape_holds_itself),
        IN_BOTH(a_round_shape_holds_what_fits), IN_BOTH(casts_stop_at_the_first_touch),
        IN_BOTH(a_restored_heap_steps_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
