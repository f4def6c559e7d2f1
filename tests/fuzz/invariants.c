#include "invariants.h"

#include "../support/body.h"
#include "../support/pair_set.h"

#include <math.h>
#include <stdlib.h>

static void check_unit_normal(const float *x, const float *y, const float *z, size_t i) {
    assert_near(hypotf(hypotf(x[i], y[i]), z ? z[i] : 0), 1, 1e-5);
}

static void check_points(const swath_point *points, size_t count) {
    assert_between(count, 0, SWATH_CONTACT_POINTS);
    for (const swath_point *p = points; p < points + count; p++)
        assert_true(isfinite(p->x + p->y + p->z + p->depth) && p->depth >= 0);
}

static swath_id id_at(const swath_world *world, uint32_t index) {
    swath_id id;
    assert_ok(swath_get_ids(world, 1, &index, &id));
    return id;
}

static swath_id parent_of(const swath_world *world, swath_id id) {
    swath_id parent = 0;
    assert_ok(swath_get_parents(world, 1, &id, &parent));
    return parent;
}

/* Fails on a loop, and on a parent that is gone. */
static swath_id root_of(const swath_world *world, swath_id id) {
    for (size_t depth = 0; parent_of(world, id); id = parent_of(world, id))
        assert_true(++depth < swath_index_limit(world));
    return id;
}

static uint32_t motion_of(const swath_world *world, swath_id id) {
    uint32_t motion = 0;
    assert_ok(swath_get_bodies(world, 1, &id, SWATH_ARGS(swath_bodies_out, .motion = &motion)));
    return motion;
}

void check_wholes_are_sane(const swath_world *world) {
    for (uint32_t index = 0; index < swath_index_limit(world); index++) {
        const swath_id id = id_at(world, index);
        if (!id || root_of(world, id) == id) continue;
        const uint32_t own = motion_of(world, id), above = motion_of(world, parent_of(world, id));
        assert_true(own == above || (own == SWATH_KINEMATIC && above == SWATH_STATIC));
    }
}

static void check_living_pairs(const swath_world *world, size_t count, const uint32_t *a,
                               const uint32_t *b) {
    for (size_t i = 0; i < count; i++)
        assert_int_not_equal(root_of(world, id_at(world, a[i])),
                             root_of(world, id_at(world, b[i])));
    free(pair_set_of(count, a, b).keys);
}

static void check_contacts(const swath_world *world) {
    const swath_contacts *c = swath_get_contacts(world);
    check_living_pairs(world, c->count, c->a, c->b);
    for (size_t i = 0; i < c->count; i++) {
        check_unit_normal(c->normal_x, c->normal_y, c->normal_z, i);
        assert_true(isfinite(c->depth[i]) && c->depth[i] >= 0);
        if (c->impulse) assert_true(isfinite(c->impulse[i]) && c->impulse[i] >= 0);
        if (c->points) check_points(&c->points[i * SWATH_CONTACT_POINTS], c->point_count[i]);
    }
}

static uint32_t layer_at(const swath_world *world, uint32_t index) {
    const swath_id id = id_at(world, index);
    uint32_t layer = 0;
    assert_ok(swath_get_bodies(world, 1, &id, SWATH_ARGS(swath_bodies_out, .layer = &layer)));
    return layer;
}

static void check_impacts(const swath_world *world, uint32_t dimensions, float dt) {
    const swath_impacts *met = swath_get_impacts(world);
    check_living_pairs(world, met->count, met->a, met->b);
    for (size_t i = 0; i < met->count; i++) {
        check_unit_normal(met->normal_x, met->normal_y, met->normal_z, i);
        assert_true(met->time[i] >= (i ? met->time[i - 1] : 0) && met->time[i] <= dt);
        assert_true(isfinite(met->impulse[i]) && met->impulse[i] >= 0);
        assert_int_equal(met->point_z != NULL, dimensions == 3);
        assert_true(
            isfinite(met->point_x[i] + met->point_y[i] + (met->point_z ? met->point_z[i] : 0)));
        assert_int_equal(met->layer_a[i], layer_at(world, met->a[i]));
        assert_int_equal(met->layer_b[i], layer_at(world, met->b[i]));
    }
}

static void check_events(const swath_world *world) {
    const swath_events *begins = swath_get_begin_events(world), *ends = swath_get_end_events(world);
    check_living_pairs(world, begins->count, begins->a, begins->b);
    for (size_t i = 0; i < ends->count; i++)
        assert_int_equal(ends->flags[i], (id_at(world, ends->a[i]) ? 0 : SWATH_A_REMOVED) |
                                             (id_at(world, ends->b[i]) ? 0 : SWATH_B_REMOVED));
}

/* Whatever a step leaves in a body, the caller could have put there. */
static void check_body(const swath_world *world, uint32_t dimensions, swath_id id) {
    body b = body_default();
    float scale = 0, spin = 0;
    swath_bodies_out out = body_view_out(&b, dimensions);
    out.scale = &scale;
    if (dimensions == 2) out.angular_velocity = &spin;
    assert_ok(swath_get_bodies(world, 1, &id, &out));
    assert_true(scale > 0 && scale <= SWATH_MAX_VALUE);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(b.position[axis], 0, SWATH_MAX_VALUE);
        assert_near(b.velocity[axis], 0, SWATH_MAX_VALUE);
        assert_near(b.target_velocity[axis], 0, SWATH_MAX_VALUE);
    }
    assert_true(b.max_acceleration >= 0 && isfinite(b.max_acceleration + b.gravity_scale));
    assert_near(spin, 0, SWATH_MAX_VALUE);
    assert_near(b.angle, 0, SWATH_MAX_VALUE);
    const float *q = b.rotation;
    assert_near(hypotf(hypotf(q[0], q[1]), hypotf(q[2], q[3])), 1, 1e-5);
}

void check_frame_is_sane(const swath_world *world, uint32_t dimensions, float dt) {
    check_contacts(world);
    check_impacts(world, dimensions, dt);
    check_events(world);
    check_wholes_are_sane(world);
    for (uint32_t index = 0; index < swath_index_limit(world); index++)
        if (id_at(world, index)) check_body(world, dimensions, id_at(world, index));
}

void check_hits_are_sane(const swath_world *world, const swath_hits *hits, size_t queries) {
    assert_int_equal(hits->first[0], 0);
    assert_int_equal(hits->first[queries], hits->count);
    const float *order = hits->fraction ? hits->fraction : hits->distance;
    for (size_t q = 0; q < queries; q++) {
        assert_true(hits->first[q] <= hits->first[q + 1]);
        for (size_t i = hits->first[q]; i < hits->first[q + 1]; i++) {
            assert_true(id_at(world, hits->body[i]));
            if (order) assert_true(isfinite(order[i]) && order[i] >= 0);
            if (i == hits->first[q]) continue;
            const bool tied = !order || order[i - 1] == order[i];
            assert_true(tied ? hits->body[i - 1] < hits->body[i] : order[i - 1] < order[i]);
        }
    }
    for (size_t i = 0; hits->fraction && i < hits->count; i++) {
        assert_true(hits->fraction[i] <= 1 && isfinite(hits->point_x[i] + hits->point_y[i]));
        check_unit_normal(hits->normal_x, hits->normal_y, hits->normal_z, i);
    }
}

void check_touch_is_sane(const swath_touch *touch) {
    check_unit_normal(&touch->normal_x, &touch->normal_y, &touch->normal_z, 0);
    assert_true(isfinite(touch->depth));
    assert_true(touch->touching ? touch->depth >= 0 : touch->depth <= 0);
    check_points(touch->points, touch->point_count);
}
