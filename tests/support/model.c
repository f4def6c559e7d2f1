#include "model.h"

#include <stdlib.h>
#include <string.h>

model *model_create(const swath_options *options) {
    model *m = zeroed(1, sizeof *m);
    m->dimensions = options && options->dimensions ? options->dimensions : 2;
    assert_ok(swath_create(options, &m->world));
    return m;
}

void model_destroy(model *m) {
    swath_destroy(m->world);
    for (size_t i = 0; i < m->outline_count; i++) free(m->outlines[i].vertices);
    free(m->outlines);
    free(m->ids);
    free(m->bodies);
    free(m);
}

int model_set_up(void **state) {
    *state = model_create(NULL);
    return 0;
}

int model_set_up_3d(void **state) {
    *state = model_create(SWATH_ARGS(swath_options, .dimensions = 3));
    return 0;
}

int model_tear_down(void **state) {
    model_destroy(*state);
    return 0;
}

swath_shape model_add_shape(model *m, size_t count, const float *vertices) {
    m->outlines = grown(m->outlines, m->outline_count, m->outline_count + 1, sizeof(outline));
    outline *added = &m->outlines[m->outline_count++];
    added->count = count;
    added->vertices = zeroed(count * m->dimensions, sizeof(float));
    memcpy(added->vertices, vertices, count * m->dimensions * sizeof(float));
    assert_ok(swath_add_shape(m->world, count, vertices, &added->handle));
    return added->handle;
}

swath_shape model_add_box(model *m, float half_width, float half_height) {
    const float w = half_width, h = half_height;
    assert_int_equal(m->dimensions, 2);
    return model_add_shape(m, 4, (const float[]){-w, -h, w, -h, w, h, -w, h});
}

swath_shape model_add_box_3d(model *m, float half_x, float half_y, float half_z) {
    const float half[] = {half_x, half_y, half_z};
    float corners[8 * 3];
    assert_int_equal(m->dimensions, 3);
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = (i / 3) >> (i % 3) & 1 ? half[i % 3] : -half[i % 3];
    return model_add_shape(m, 8, corners);
}

const outline *model_outline(const model *m, swath_shape shape) {
    static float origin[3];
    static const outline point = {.count = 1, .vertices = origin};
    for (size_t i = 0; shape && i < m->outline_count; i++)
        if (m->outlines[i].handle == shape) return &m->outlines[i];
    assert_int_equal(shape, 0);
    return &point;
}

static swath_bodies open_columns(const model *m, size_t count, const body *bodies, uint32_t sets) {
    return m->strided ? body_view(bodies, m->dimensions, sets)
                      : body_pack(bodies, count, m->dimensions, sets);
}

static void close_columns(const model *m, const swath_bodies *columns) {
    if (!m->strided) body_free_packed(columns);
}

static body *claim_index(model *m, swath_id id) {
    const size_t index = SWATH_INDEX(id);
    assert_int_not_equal(id, 0);
    assert_between(index, 0, m->index_limit);
    if (index == m->index_limit) m->index_limit++;
    if (index >= m->capacity) {
        const size_t capacity = 2 * index + 16;
        m->ids = grown(m->ids, m->capacity, capacity, sizeof *m->ids);
        m->bodies = grown(m->bodies, m->capacity, capacity, sizeof *m->bodies);
        m->capacity = capacity;
    }
    assert_int_equal(m->ids[index], 0);
    m->ids[index] = id;
    m->bodies[index] = body_default();
    return &m->bodies[index];
}

void model_add(model *m, size_t count, const body *bodies, uint32_t sets, swath_id *ids) {
    swath_id *added = zeroed(count, sizeof *added);
    const swath_bodies columns = open_columns(m, count, bodies, sets);
    assert_ok(swath_add_bodies(m->world, count, &columns, added));
    close_columns(m, &columns);
    for (size_t i = 0; i < count; i++)
        body_copy(claim_index(m, added[i]), &bodies[i], m->dimensions, sets);
    if (ids) memcpy(ids, added, count * sizeof *ids);
    free(added);
}

void model_set(model *m, size_t count, const swath_id *ids, const body *bodies, uint32_t sets) {
    const swath_bodies columns = open_columns(m, count, bodies, sets);
    assert_ok(swath_set_bodies(m->world, count, ids, &columns));
    close_columns(m, &columns);
    for (size_t i = 0; i < count; i++)
        body_copy(&m->bodies[SWATH_INDEX(ids[i])], &bodies[i], m->dimensions, sets);
}

void model_remove(model *m, size_t count, const swath_id *ids) {
    assert_ok(swath_remove_bodies(m->world, count, ids));
    for (size_t i = 0; i < count; i++) m->ids[SWATH_INDEX(ids[i])] = 0;
}

swath_id model_add_one(model *m, body one) {
    swath_id id;
    one = body_completed(one);
    model_add(m, 1, &one, COLUMN_ALL, &id);
    return id;
}

swath_id model_add_circle(model *m, float x, float y, float radius) {
    swath_id id;
    const body circle = {.position = {x, y}, .radius = radius};
    model_add(m, 1, &circle, COLUMN_POSITION | COLUMN_RADIUS, &id);
    return id;
}

void model_set_rule(model *m, uint32_t layer_a, uint32_t layer_b, uint32_t actions,
                    uint32_t same_owner) {
    const swath_rule rule = {
        .struct_size = sizeof rule, .actions = actions, .same_owner = same_owner};
    assert_ok(swath_set_rule(m->world, layer_a, layer_b, &rule));
    m->rules[layer_a][layer_b] = m->rules[layer_b][layer_a] = rule;
}

uint32_t model_actions(const model *m, const body *a, const body *b) {
    const swath_rule *rule = &m->rules[a->layer][b->layer];
    if (a->motion == SWATH_STATIC && b->motion == SWATH_STATIC) return SWATH_IGNORE;
    if (a->owner && a->owner == b->owner && rule->same_owner) return rule->same_owner;
    return rule->actions ? rule->actions : SWATH_REPORT | SWATH_SEPARATE;
}

bool model_asks_for(const model *m, uint32_t action) {
    for (size_t a = 0; a < SWATH_LAYERS; a++)
        for (size_t b = 0; b < SWATH_LAYERS; b++)
            if ((m->rules[a][b].actions | m->rules[a][b].same_owner) & action) return true;
    return false;
}
