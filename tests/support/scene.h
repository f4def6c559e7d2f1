/* Seeded random worlds, and the changes that a game makes to them between frames. */
#ifndef TESTS_SCENE_H
#define TESTS_SCENE_H

#include "model.h"
#include "random.h"

/* FLAT and STACK are for 3D: all on the plane y = 0, and a tower along z. */
typedef enum layout {
    UNIFORM,
    CLUSTERS,
    ROW,
    COLUMN,
    DIAGONAL,
    RING,
    LATTICE,
    ONE_SPOT,
    FLAT,
    STACK
} layout;

typedef enum shape_mix {
    EVERY_SHAPE,  /* Points to 64-gons, or hulls of 20 corners, sharp and rounded. */
    SMALL_SHAPES, /* Up to 8 corners. */
    CIRCLES,      /* Or spheres. */
    BOXES         /* Sharp, and never turned. */
} shape_mix;

/* A zero member means none of that. A typical body is about one `scale` wide. */
typedef struct recipe {
    const char *name;
    size_t count;
    layout layout;
    shape_mix shapes;
    double scale;          /* Default: 1. */
    double origin[3];      /* In units of `scale`. */
    double size_decades;   /* Sizes spread over this many powers of ten, mostly downwards. */
    double giants, strays; /* Shares of the bodies, as is `statics`. */
    double statics;
    uint32_t layers;     /* Brings owners and random rules too. */
    uint32_t dimensions; /* Default: those of the options, or else 2. */
    bool driven;         /* Some bodies steer, have a rank, or feel gravity differently. */
    bool details;        /* Ask for containment and points on layer 0. */
} recipe;

/* A test that is named after a recipe, and whose `*state` points to it. */
static inline struct CMUnitTest recipe_test(const recipe *wanted, CMUnitTestFunction check) {
    return (struct CMUnitTest){
        .name = wanted->name, .test_func = check, .initial_state = (void *)wanted};
}

enum { SCENE_SHAPES = 48, SCENE_GIANT_SHAPES = 6 };

typedef struct scene {
    recipe recipe;
    model *model;
    generator random;
    swath_shape shapes[SCENE_SHAPES], giant_shapes[SCENE_GIANT_SHAPES];
} scene;

/* Makes a world with the recipe's shapes, rules and bodies. Free it with model_destroy. */
scene scene_create(const recipe *wanted, uint64_t seed, const swath_options *options);

/* A random body that is not yet in the world. */
body scene_body(scene *s);

/* A random quaternion, not of unit length. Some turn by right angles, or about an axis. */
void scene_rotation(scene *s, float rotation[4]);

/* Moves most bodies, and may add, remove and alter some, and change a rule. */
void scene_churn(scene *s);

#endif
