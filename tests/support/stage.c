#include "stage.h"

#include "digest.h"

#include <math.h>
#include <string.h>

stage stage_open_with(void **state, swath_options options) {
    stage s = {.dimensions = *(const uint32_t *)*state};
    options.struct_size = sizeof options;
    options.dimensions = s.dimensions;
    assert_ok(swath_create(&options, &s.world));
    return s;
}

stage stage_open(void **state) {
    return stage_open_with(state, (swath_options){.threads = 1});
}

void stage_close(stage s) {
    swath_destroy(s.world);
}

swath_shape stage_box(stage s, float x, float y, float z) {
    const float flat[] = {-x, -y, x, -y, x, y, -x, y};
    float solid[8 * 3];
    for (size_t i = 0; i < 8; i++) {
        solid[3 * i] = flat[i % 4 * 2];
        solid[3 * i + 1] = flat[i % 4 * 2 + 1];
        solid[3 * i + 2] = i < 4 ? -z : z;
    }
    swath_shape shape;
    assert_ok(s.dimensions == 2 ? swath_add_shape(s.world, 4, flat, &shape)
                                : swath_add_shape(s.world, 8, solid, &shape));
    return shape;
}

swath_id stage_add(stage s, body added) {
    if (added.mass == 0) added.mass = 1;
    if (added.rotation[3] == 0 && length_of(added.rotation) == 0) added.rotation[3] = 1;
    const swath_bodies columns = body_view(&added, s.dimensions, COLUMN_ALL);
    swath_id id;
    assert_ok(swath_add_bodies(s.world, 1, &columns, &id));
    return id;
}

swath_id stage_wall(stage s, swath_shape shape, float x, float y, float angle) {
    return ADD(s, .shape = shape, .position = {x, y}, .motion = SWATH_STATIC, .angle = angle,
               .rotation = {0, 0, sinf(angle / 2), cosf(angle / 2)});
}

swath_id stage_block(stage s, float x, float y, float half_x, float half_y) {
    return ADD(s, .shape = stage_box(s, half_x, half_y, 100), .position = {x, y},
               .layer = WALL_LAYER, .motion = SWATH_STATIC);
}

swath_shape stage_segment(stage s, float from_x, float from_y, float to_x, float to_y) {
    const float flat[] = {from_x, from_y, to_x, to_y}, solid[] = {from_x, from_y, 0, to_x, to_y, 0};
    swath_shape shape;
    assert_ok(swath_add_shape(s.world, 2, s.dimensions == 2 ? flat : solid, &shape));
    return shape;
}

body stage_get(stage s, swath_id id) {
    body found;
    memset(&found, 0, sizeof found);
    const swath_bodies_out columns = body_view_out(&found, s.dimensions);
    assert_ok(swath_get_bodies(s.world, 1, &id, &columns));
    return found;
}

void stage_set_velocity(stage s, swath_id id, float x, float y) {
    assert_ok(swath_set_bodies(s.world, 1, &id,
                               SWATH_ARGS(swath_bodies, .velocity_x = &x, .velocity_y = &y)));
}

void stage_set_gravity(stage s, float x, float y) {
    assert_ok(
        swath_set_physics(s.world, SWATH_ARGS(swath_physics, .gravity_x = x, .gravity_y = y)));
}

void stage_run(stage s, int steps) {
    for (int step = 0; step < steps; step++) assert_ok(swath_step(s.world, TICK));
}

void stage_run_for(stage s, float seconds, float rate) {
    for (long left = lroundf(seconds * rate); left > 0; left--)
        assert_ok(swath_step(s.world, 1 / rate));
}

double stage_energy(stage s, const swath_id *ids, size_t count, double gravity) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const body found = stage_get(s, ids[i]);
        const double speed = length_of(found.velocity);
        sum += found.mass * (speed * speed / 2 + gravity * found.position[1]);
    }
    return sum;
}

static uint64_t digest_columns(uint64_t digest, size_t rows, const void *const columns[],
                               size_t count) {
    for (size_t c = 0; c < count; c++)
        if (rows && columns[c]) digest = digest_bytes(digest, columns[c], rows * sizeof(float));
    return digest;
}

uint64_t stage_digest(stage s) {
    const swath_contacts *contacts = swath_get_contacts(s.world);
    const swath_events *begins = swath_get_begin_events(s.world);
    const swath_events *ends = swath_get_end_events(s.world);
    const swath_impacts *hits = swath_get_impacts(s.world);
    uint64_t digest = digest_contacts(0, s.world);
    digest = digest_columns(digest, contacts->count, (const void *[]){contacts->impulse}, 1);
    digest = digest_columns(digest, begins->count, (const void *[]){begins->a, begins->b}, 2);
    digest =
        digest_columns(digest, ends->count, (const void *[]){ends->a, ends->b, ends->flags}, 3);
    digest = digest_columns(digest, hits->count,
                            (const void *[]){hits->a, hits->b, hits->time, hits->normal_x,
                                             hits->normal_y, hits->normal_z, hits->impulse,
                                             hits->point_x, hits->point_y, hits->point_z},
                            10);
    for (uint32_t index = 0; index < swath_index_limit(s.world); index++) {
        swath_id id;
        assert_ok(swath_get_ids(s.world, 1, &index, &id));
        if (!id) continue;
        const body found = stage_get(s, id);
        digest = digest_columns(
            digest, 3, (const void *[]){found.position, found.velocity, found.rotation}, 3);
        digest = digest_bytes(digest, &found.angle, sizeof found.angle);
    }
    return digest;
}

double length_of(const float values[3]) {
    return hypot(hypot((double)values[0], (double)values[1]), (double)values[2]);
}

double distance_between(const body *a, const body *b) {
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double offset = (double)a->position[axis] - b->position[axis];
        square += offset * offset;
    }
    return sqrt(square);
}
