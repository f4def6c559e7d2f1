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
    struct CMUnitTest tests[2 + COUNT_OF(recipes)] = {
        cmocka_unit_test(a_long_game),
        cmocka_unit_test(a_world_that_changes_its_nature),
    };
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        tests[2 + i] = recipe_test(&recipes[i], check_recipe);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
