/* A whole world against its model. */
#include "pair_set.h"
#include "reference.h"
#include "verify.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

swath_touch contact_at(const swath_contacts *contacts, size_t position) {
    swath_touch touch = {
        .struct_size = sizeof touch,
        .touching = 1,
        .depth = contacts->depth[position],
        .normal_x = contacts->normal_x[position],
        .normal_y = contacts->normal_y[position],
        .normal_z = contacts->normal_z ? contacts->normal_z[position] : 0,
        .containment = contacts->containment ? contacts->containment[position] : 0,
        .point_count = contacts->point_count ? contacts->point_count[position] : 0,
    };
    assert_between(touch.point_count, 0, SWATH_CONTACT_POINTS);
    for (size_t i = 0; i < touch.point_count; i++)
        touch.points[i] = contacts->points[position * SWATH_CONTACT_POINTS + i];
    return touch;
}

static bool comes_first(const model *m, size_t a, size_t b) {
    const uint32_t layer_a = m->bodies[a].layer, layer_b = m->bodies[b].layer;
    return layer_a != layer_b ? layer_a < layer_b : a < b;
}

static void verify_arrays(const model *m, const swath_contacts *contacts) {
    if (contacts->count == 0) return;
    assert_int_equal(contacts->normal_z != NULL, m->dimensions == 3);
    assert_int_equal(contacts->containment != NULL, model_asks_for(m, SWATH_CONTAINMENT));
    assert_int_equal(contacts->point_count != NULL, model_asks_for(m, SWATH_POINTS));
    assert_int_equal(contacts->points != NULL, model_asks_for(m, SWATH_POINTS));
}

bool contact_is_blow(const model *m, const swath_contacts *contacts, size_t position) {
    const body *a = &m->bodies[contacts->a[position]], *b = &m->bodies[contacts->b[position]];
    return contacts->impulse && contacts->impulse[position] > 0 && contacts->depth[position] == 0 &&
           model_actions(m, a, b) & SWATH_SEPARATE;
}

static bool may_be_apart(const model *m, const body *a, const body *b) {
    const figure first = figure_place(m, a), second = figure_place(m, b);
    const bool apart = reference_depth(&first, &second) <= reference_slack(&first, &second);
    figure_free(&first);
    figure_free(&second);
    return apart;
}

void verify_contact(const model *m, const swath_contacts *contacts, size_t position) {
    const uint32_t a = contacts->a[position], b = contacts->b[position];
    assert_true(a < m->index_limit && b < m->index_limit);
    assert_true(m->ids[a] && m->ids[b]);
    const body *first = &m->bodies[a], *second = &m->bodies[b];
    const swath_touch touch = contact_at(contacts, position);
    const uint32_t actions = model_actions(m, first, second);
    if (!comes_first(m, a, b)) fail_pair(m, first, second, &touch, "a and b are swapped");
    if (!(actions & SWATH_REPORT)) fail_pair(m, first, second, &touch, "no rule lists this");
    /* A blow's normal is that of its momentum, which the shapes as they stood do not give. */
    if (contact_is_blow(m, contacts, position) && may_be_apart(m, first, second))
        assert_near(hypotf(hypotf(touch.normal_x, touch.normal_y), touch.normal_z), 1, 1e-5);
    else
        verify_touch(m, first, second, &touch, actions);
}

/* How many contacts that are found but not listed there must be, and may be. */
typedef struct unlisted {
    size_t least, most;
} unlisted;

static void verify_near_pair(const model *m, const figure *figures, const pair_set *listed,
                             size_t a, size_t b, unlisted *hidden) {
    const uint32_t actions = model_actions(m, &m->bodies[a], &m->bodies[b]);
    if (actions == SWATH_IGNORE || pair_set_has(listed, a, b)) return;
    const double depth = reference_depth(&figures[a], &figures[b]);
    const double slack = reference_slack(&figures[a], &figures[b]);
    if (actions & SWATH_REPORT) {
        if (depth >= slack)
            fail_pair(m, &m->bodies[a], &m->bodies[b], NULL, "a contact is missing");
        return;
    }
    hidden->least += depth >= slack;
    hidden->most += depth >= -slack;
}

static void verify_none_missing(const model *m, const swath_contacts *contacts) {
    const pair_set listed = pair_set_of(contacts->count, contacts->a, contacts->b);
    figure *figures = zeroed(m->index_limit, sizeof *figures);
    unlisted hidden = {0, 0};
    for (size_t i = 0; i < m->index_limit; i++) {
        if (!m->ids[i]) continue;
        figures[i] = figure_place(m, &m->bodies[i]);
        for (size_t j = 0; j < i; j++) {
            if (!m->ids[j] || reference_far_apart(&figures[i], &figures[j])) continue;
            const bool swapped = comes_first(m, j, i);
            verify_near_pair(m, figures, &listed, swapped ? j : i, swapped ? i : j, &hidden);
        }
    }
    assert_between(stats_of(m->world).contacts, listed.count + hidden.least,
                   listed.count + hidden.most);
    for (size_t i = 0; i < m->index_limit; i++) figure_free(&figures[i]);
    free(figures);
    free(listed.keys);
}

static size_t verify_range(const model *m, uint32_t low, uint32_t high) {
    const swath_contacts *contacts = swath_get_contacts(m->world);
    swath_range range, mirrored;
    assert_ok(swath_get_range(m->world, SWATH_CONTACTS, low, high, &range));
    assert_ok(swath_get_range(m->world, SWATH_CONTACTS, high, low, &mirrored));
    assert_memory_equal(&range, &mirrored, sizeof range);
    assert_between(range.end, range.first, contacts->count);
    for (size_t i = range.first; i < range.end; i++) {
        assert_int_equal(m->bodies[contacts->a[i]].layer, low);
        assert_int_equal(m->bodies[contacts->b[i]].layer, high);
    }
    return range.end - range.first;
}

/* Ranges that each hold only their own layers, and together hold everything, prove the grouping. */
static void verify_groups(const model *m, const swath_contacts *contacts) {
    size_t covered = 0;
    for (uint32_t low = 0; low < SWATH_LAYERS; low++)
        for (uint32_t high = low; high < SWATH_LAYERS; high++)
            covered += verify_range(m, low, high);
    assert_int_equal(covered, contacts->count);
}

size_t verify_detect(const model *m) {
    assert_ok(swath_detect(m->world));
    const swath_contacts *contacts = swath_get_contacts(m->world);
    verify_arrays(m, contacts);
    assert_null(contacts->impulse);
    for (size_t i = 0; i < contacts->count; i++) verify_contact(m, contacts, i);
    verify_none_missing(m, contacts);
    verify_groups(m, contacts);
    return contacts->count;
}

/* A world keeps the quaternion that it was given at unit length. */
static void verify_body(body stored, const body *given) {
    double square = 0;
    for (size_t i = 0; i < 4; i++) square += (double)given->rotation[i] * given->rotation[i];
    for (size_t i = 0; i < 4; i++) {
        assert_near(stored.rotation[i], given->rotation[i] / sqrt(square), 2 * FLT_EPSILON);
        stored.rotation[i] = given->rotation[i];
    }
    assert_memory_equal(&stored, given, sizeof stored);
}

void verify_bodies(const model *m) {
    size_t alive = 0, statics = 0;
    assert_int_equal(swath_index_limit(m->world), m->index_limit);
    for (uint32_t index = 0; index < m->index_limit; index++) {
        swath_id id;
        assert_ok(swath_get_ids(m->world, 1, &index, &id));
        assert_int_equal(id, m->ids[index]);
        if (!id) continue;
        body stored = body_default();
        const swath_bodies_out out = body_view_out(&stored, m->dimensions);
        assert_ok(swath_get_bodies(m->world, 1, &id, &out));
        verify_body(stored, &m->bodies[index]);
        alive++;
        statics += stored.motion == SWATH_STATIC;
    }
    assert_int_equal(stats_of(m->world).bodies, alive);
    assert_int_equal(stats_of(m->world).static_bodies, statics);
}
