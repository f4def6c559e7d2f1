#include "inquiry.h"

#include "digest.h"

#include <math.h>
#include <stdlib.h>

static float draw_length(scene *s) {
    if (random_chance(&s->random, 0.1)) return 0;
    const double decades = random_chance(&s->random, 0.05) ? 2.5 : 0.7;
    const double length = pow(10, random_between(&s->random, -0.5, decades));
    return (float)(s->recipe.scale * (s->recipe.layout == LATTICE ? round(length) / 2 : length));
}

static body draw_asker(scene *s, inquiry_kind kind) {
    body asker = scene_body(s);
    const bool outside = random_chance(&s->random, 0.1);
    for (size_t axis = 0; axis < s->model->dimensions; axis++) {
        const float away = outside ? 30 * asker.velocity[axis] * (float)s->recipe.scale : 0;
        asker.position[axis] += away;
        asker.velocity[axis] =
            (asker.velocity[axis] < 0 ? -2.0f : 2.0f) * draw_length(s) - 2 * away;
    }
    if (kind == BY_DISTANCE || random_chance(&s->random, 0.4)) asker.shape = 0, asker.radius = 0;
    if (kind == BY_DISTANCE) asker.radius = draw_length(s) * (outside ? 10.0f : 1.0f);
    return asker;
}

inquiry inquiry_draw(scene *s, inquiry_kind kind, size_t count) {
    inquiry asked = {.kind = kind,
                     .dimensions = s->model->dimensions,
                     .count = count,
                     .boxes = zeroed(count, sizeof(region)),
                     .shapes = zeroed(count, sizeof(body)),
                     .skip = zeroed(count, sizeof(swath_id)),
                     .filter = {.struct_size = sizeof(swath_filter)}};
    for (size_t q = 0; q < count; q++) {
        asked.shapes[q] = draw_asker(s, kind);
        /* Half start at a body, and skip it. */
        const uint32_t index = random_below(&s->random, s->model->index_limit);
        if (s->model->index_limit && random_chance(&s->random, 0.5)) {
            asked.skip[q] = s->model->ids[index];
            for (size_t axis = 0; axis < 3; axis++)
                asked.shapes[q].position[axis] = s->model->bodies[index].position[axis];
        }
        for (size_t axis = 0; axis < asked.dimensions; axis++) {
            const float half = draw_length(s);
            asked.boxes[q].low[axis] = asked.shapes[q].position[axis] - half;
            asked.boxes[q].high[axis] = asked.shapes[q].position[axis] + half;
        }
    }
    if (random_chance(&s->random, 0.5)) asked.filter.skip = asked.skip;
    if (s->recipe.layers && random_chance(&s->random, 0.5))
        asked.filter.layers = (uint32_t)random_bits(&s->random);
    return asked;
}

void inquiry_free(const inquiry *asked) {
    free(asked->boxes);
    free(asked->shapes);
    free(asked->skip);
}

swath_status inquiry_run(const inquiry *asked, const swath_world *world, swath_query *query,
                         const swath_hits **hits) {
    if (asked->kind == BY_BOX) {
        const float *low = asked->boxes->low, *high = asked->boxes->high;
        swath_boxes boxes = {sizeof boxes, sizeof(region), low,      low + 1,
                             NULL,         high,           high + 1, NULL};
        if (asked->dimensions == 3) boxes.min_z = low + 2, boxes.max_z = high + 2;
        return swath_query_boxes(world, query, asked->count, &boxes, &asked->filter, hits);
    }
    const uint32_t sets = asked->kind == BY_DISTANCE ? COLUMN_POSITION | COLUMN_RADIUS : COLUMN_ALL;
    const swath_bodies shapes = body_view(asked->shapes, asked->dimensions, sets);
    return (asked->kind == BY_SHAPE ? swath_query_shapes
            : asked->kind == BY_DISTANCE
                ? swath_query_nearest
                : swath_query_casts)(world, query, asked->count, &shapes, &asked->filter, hits);
}

uint64_t digest_hits(uint64_t digest, const swath_hits *hits, size_t count) {
    const void *const columns[] = {hits->body,     hits->distance, hits->fraction,
                                   hits->point_x,  hits->point_y,  hits->point_z,
                                   hits->normal_x, hits->normal_y, hits->normal_z};
    digest = digest_bytes(digest, hits->first, (count + 1) * sizeof *hits->first);
    for (size_t c = 0; hits->count && c < COUNT_OF(columns); c++)
        if (columns[c]) digest = digest_bytes(digest, columns[c], hits->count * sizeof(float));
    return digest;
}
