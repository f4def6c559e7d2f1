/* Seeded worlds with adds, changes and removals, against brute force on every frame. */
#include "support/scene.h"
#include "support/verify.h"

static const recipe recipes[] = {
    {.name = "circles", .count = 6000, .shapes = CIRCLES},
    {.name = "circles with details", .count = 1500, .shapes = CIRCLES, .details = true},
    {.name = "circles in layers", .count = 4000, .shapes = CIRCLES, .layers = 3, .statics = 0.3},
    {.name = "circles of many sizes", .count = 3000, .shapes = CIRCLES, .size_decades = 5},
    {.name = "giant circles", .count = 3000, .shapes = CIRCLES, .giants = 0.004, .strays = 0.01},
    {.name = "a row of circles", .count = 6000, .shapes = CIRCLES, .layout = ROW, .statics = 0.2},
    {.name = "boxes", .count = 2000, .shapes = BOXES, .details = true},
    {.name = "small shapes", .count = 4000, .shapes = SMALL_SHAPES},
    {.name = "every shape", .count = 2000, .details = true},
    {.name = "layers and owners", .count = 2500, .layers = 4, .statics = 0.2},
    {.name = "all layers", .count = 1500, .layers = SWATH_LAYERS, .statics = 0.2},
    {.name = "mostly static", .count = 5000, .shapes = SMALL_SHAPES, .statics = 0.95},
    {.name = "giants", .count = 1000, .giants = 0.01, .statics = 0.4, .layers = 2, .details = true},
    {.name = "strays", .count = 1500, .strays = 0.1, .statics = 0.3},
    {.name = "clusters", .count = 1500, .layout = CLUSTERS, .statics = 0.3, .layers = 2},
    {.name = "a column", .count = 2000, .layout = COLUMN, .statics = 0.3},
    {.name = "a diagonal", .count = 1500, .layout = DIAGONAL, .details = true},
    {.name = "a ring", .count = 1500, .layout = RING, .statics = 0.1},
    {.name = "a lattice", .count = 2000, .layout = LATTICE, .shapes = BOXES, .details = true},
    {.name = "one spot", .count = 100, .layout = ONE_SPOT, .statics = 0.3, .details = true},
    {.name = "many sizes", .count = 1500, .size_decades = 5, .statics = 0.3, .details = true},
    {.name = "pixels", .count = 1000, .scale = 32, .origin = {20, 20}, .details = true},
    {.name = "microns", .count = 1000, .scale = 1e-6, .statics = 0.3, .details = true},
    {.name = "far away", .count = 1500, .origin = {1e6, -3e5}, .statics = 0.3, .details = true},
    {.name = "near the limit", .count = 1000, .scale = 1e6, .origin = {-900, 900}, .statics = 0.3},
};

/* The 3D reference is far slower, so worlds with hulls are smaller. */
static const recipe recipes_3d[] = {
    {.name = "spheres", .count = 5000, .shapes = CIRCLES},
    {.name = "spheres in layers", .count = 3000, .shapes = CIRCLES, .layers = 3, .statics = 0.3},
    {.name = "giant spheres", .count = 3000, .shapes = CIRCLES, .giants = 0.004, .strays = 0.01},
    {.name = "spheres of many sizes", .count = 3000, .shapes = CIRCLES, .size_decades = 3},
    {.name = "a horde on a plane", .count = 5000, .shapes = CIRCLES, .layout = FLAT},
    {.name = "a tower of spheres", .count = 5000, .shapes = CIRCLES, .layout = STACK},
    {.name = "spheres far away", .count = 2000, .shapes = CIRCLES, .origin = {1e6, -3e5, 2e6}},
    {.name = "a stack of boxes", .count = 200, .shapes = BOXES, .layout = STACK, .statics = 0.3},
    {.name = "cubes", .count = 100, .shapes = BOXES, .layout = LATTICE},
    {.name = "small hulls", .count = 1200, .shapes = SMALL_SHAPES},
    {.name = "hulls on a plane", .count = 400, .shapes = SMALL_SHAPES, .layout = FLAT},
    {.name = "every hull", .count = 150, .details = true},
    {.name = "hulls in layers", .count = 300, .layers = 4, .statics = 0.3, .strays = 0.05},
    {.name = "giant hulls", .count = 200, .shapes = SMALL_SHAPES, .giants = 0.02, .statics = 0.4},
    {.name = "clusters of hulls", .count = 200, .shapes = SMALL_SHAPES, .layout = CLUSTERS},
    {.name = "a diagonal of hulls", .count = 500, .shapes = SMALL_SHAPES, .layout = DIAGONAL},
};

static size_t play(const recipe *wanted, uint64_t seed, int frames) {
    scene s = scene_create(wanted, seed, NULL);
    size_t contacts = 0;
    for (int frame = 0; frame < frames; frame++) {
        contacts += verify_detect(s.model);
        /* Changes pile up between some frames. */
        do scene_churn(&s);
        while (random_chance(&s.random, 0.2));
    }
    verify_bodies(s.model);
    model_destroy(s.model);
    return contacts;
}

static void check_recipe(void **state) {
    static const size_t small_counts[] = {2, 5, 16, 17, 40, 90};
    recipe wanted = *(const recipe *)*state;
    const uint64_t seed = 100 * (uint64_t)((const recipe *)*state - recipes);
    assert_true(play(&wanted, seed, 5) > wanted.count / 2);
    for (size_t i = 0; i < COUNT_OF(small_counts); i++) {
        wanted.count = small_counts[i];
        wanted.giants *= 1.5;
        play(&wanted, seed + 1 + i, 12);
    }
}

static void check_recipe_3d(void **state) {
    recipe wanted = *(const recipe *)*state;
    const uint64_t seed = 100 * (uint64_t)((const recipe *)*state - recipes_3d);
    wanted.dimensions = 3;
    assert_true(play(&wanted, seed, 4) > wanted.count / 2);
    wanted.count = 17;
    play(&wanted, seed + 1, 12);
}

/* The squares of their lengths are denormal or zero as floats. Loose bounds would make every two a
 * candidate, so the count of candidates shows a stall without a clock. */
static void minute_polygons(void **state) {
    (void)state;
    const scene s =
        scene_create(&(recipe){.count = 40000, .shapes = SMALL_SHAPES, .scale = 1e-19}, 9, NULL);
    const size_t contacts = verify_detect(s.model);
    assert_true(contacts > 10000);
    assert_between(stats_of(s.model->world).candidates, contacts, 10 * contacts);
    model_destroy(s.model);
}

/* Long enough for indices to be reused many times, and static bodies to drift from their plan. */
static void a_long_game(void **state) {
    (void)state;
    const recipe game = {.count = 300,
                         .shapes = SMALL_SHAPES,
                         .layers = 3,
                         .statics = 0.5,
                         .giants = 0.005,
                         .strays = 0.01};
    assert_true(play(&game, 7, 400) > 10000);
}

/* What was learnt about one frame's sizes and places must not spoil the next. */
static void a_world_that_changes_its_nature(void **state) {
    (void)state;
    scene s = scene_create(&(recipe){.count = 600, .statics = 0.4, .layers = 2}, 8, NULL);
    for (int frame = 0; frame < 40; frame++) {
        s.recipe.layout = (layout)random_below(&s.random, ONE_SPOT);
        s.recipe.origin[frame % 2] = frame % 3 ? 0 : random_between(&s.random, -1e4, 1e4);
        scene_churn(&s);
        verify_detect(s.model);
    }
    model_destroy(s.model);
}

int main(void) {
    struct CMUnitTest tests[3 + COUNT_OF(recipes) + COUNT_OF(recipes_3d)] = {
        cmocka_unit_test(minute_polygons),
        cmocka_unit_test(a_long_game),
        cmocka_unit_test(a_world_that_changes_its_nature),
    };
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        tests[3 + i] = recipe_test(&recipes[i], check_recipe);
    for (size_t i = 0; i < COUNT_OF(recipes_3d); i++)
        tests[3 + COUNT_OF(recipes) + i] = recipe_test(&recipes_3d[i], check_recipe_3d);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
