/* A world, and beside it a plain record of all that it was told. Every call here must succeed. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include "body.h"

typedef struct outline {
    swath_shape handle;
    size_t count;
    float *vertices; /* As given: `dimensions` numbers each. */
} outline;

typedef struct model {
    swath_world *world;
    uint32_t dimensions;
    bool strided; /* Pass structs with a stride, rather than packed columns. */
    size_t index_limit, capacity;
    swath_id *ids; /* By index; zero where there is no body. */
    body *bodies;  /* By index. */
    size_t outline_count;
    outline *outlines;
    swath_rule rules[SWATH_LAYERS][SWATH_LAYERS];
} model;

/* `options` may be NULL. */
model *model_create(const swath_options *options);
void model_destroy(model *m);

/* A test whose `*state` is a new model with default options. */
#define MODEL_TEST(test) cmocka_unit_test_setup_teardown(test, model_set_up, model_tear_down)
int model_set_up(void **state);
int model_tear_down(void **state);

/* The same in 3D. */
#define MODEL_TEST_3D(test)                                                                        \
    { #test " in 3D", test, model_set_up_3d, model_tear_down, NULL }
int model_set_up_3d(void **state);

swath_shape model_add_shape(model *m, size_t count, const float *vertices);
swath_shape model_add_box(model *m, float half_width, float half_height);
swath_shape model_add_box_3d(model *m, float half_x, float half_y, float half_z);
const outline *model_outline(const model *m, swath_shape shape);

/* `sets` holds the COLUMN_ bits to pass. `ids` may be NULL when adding. */
void model_add(model *m, size_t count, const body *bodies, uint32_t sets, swath_id *ids);
void model_set(model *m, size_t count, const swath_id *ids, const body *bodies, uint32_t sets);
void model_remove(model *m, size_t count, const swath_id *ids);

/* Adds a body with all its columns; a mass or a rotation of zero means the default. */
swath_id model_add_one(model *m, body one);
swath_id model_add_circle(model *m, float x, float y, float radius);

void model_set_rule(model *m, uint32_t layer_a, uint32_t layer_b, uint32_t actions,
                    uint32_t same_owner);

/* What the rules ask for a pair: SWATH_IGNORE for two static bodies too. */
uint32_t model_actions(const model *m, const body *a, const body *b);

/* Whether any rule has this action. */
bool model_asks_for(const model *m, uint32_t action);

#endif
