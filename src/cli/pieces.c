#include "pieces.h"

#include "array.h"

#include <string.h>

static bool reserve_pieces(piece_list *list, size_t more, problem *why) {
    piece *items = array_grow(list->items, &list->capacity, list->count + more, sizeof *items);
    if (!items) return problem_set(why, "out of memory");
    list->items = items;
    return true;
}

static bool cut_body(swath_world *world, const scene *input, const scene_body *body,
                     piece_list *list, problem *why) {
    const swath_pieces *cut = NULL;
    if (!succeeded(swath_add_concave(world, body->ring_count, scene_rings(input, body),
                                     scene_vertices(input, body), &cut),
                   why) ||
        !reserve_pieces(list, cut->count, why))
        return false;
    for (size_t k = 0, at = body->number; k < cut->count; k++) {
        if (k) at = list->items[at].next = list->count++;
        list->items[at] = (piece){.body = *body, .shape = cut->shapes[k]};
    }
    return true;
}

static bool add_outline(swath_world *world, const scene *input, const scene_body *body,
                        piece_list *list, problem *why) {
    if (body->ring_count) return cut_body(world, input, body, list, why);
    piece *whole = &list->items[body->number];
    *whole = (piece){.body = *body};
    if (body->vertex_count == 0) return true;
    const swath_status status =
        swath_add_shape(world, body->vertex_count, scene_vertices(input, body), &whole->shape);
    if (succeeded(status, why)) return true;
    if (status == SWATH_INVALID_ARGUMENT && input->dimensions == 2)
        problem_append(why, "; for an outline with dents, use \"shape\": \"concave\"");
    return false;
}

static swath_bodies columns_of(const piece *pieces, uint32_t dimensions) {
    const scene_body *body = &pieces->body;
    swath_bodies columns = {
        .struct_size = sizeof columns,
        .stride = sizeof *pieces,
        .x = &body->position[0],
        .y = &body->position[1],
        .radius = &body->radius,
        .scale = &body->scale,
        .shape = &pieces->shape,
        .layer = &body->layer,
        .owner = &body->owner,
        .motion = &body->motion,
    };
    if (dimensions == 2) {
        columns.angle = &body->angle;
    } else {
        columns.z = &body->position[2];
        columns.qx = &body->rotation[0];
        columns.qy = &body->rotation[1];
        columns.qz = &body->rotation[2];
        columns.qw = &body->rotation[3];
    }
    return columns;
}

/* Each later piece becomes a part of its body's first, so that they never meet. They are added one
 * by one, since an error names a place in its batch. */
static bool add_parts(swath_world *world, const scene *input, const piece_list *list,
                      problem *why) {
    static const char in_batch[] = "body 0: ";
    const size_t count = list->count - input->body_count;
    if (count == 0) return true;
    swath_id *parts = calloc(2 * count, sizeof *parts);
    if (!parts) return problem_set(why, "out of memory");
    bool added = true;
    for (size_t k = 0; added && k < count; k++) {
        const piece *part = &list->items[input->body_count + k];
        const swath_bodies columns = columns_of(part, input->dimensions);
        added = succeeded(swath_add_bodies(world, 1, &columns, &parts[k]), why) &&
                succeeded(swath_get_ids(world, 1, &part->body.number, &parts[count + k]), why);
        if (!added && strncmp(swath_last_error(), in_batch, strlen(in_batch)) == 0)
            problem_set(why, "body %lu: %s", (unsigned long)part->body.number,
                        swath_last_error() + strlen(in_batch));
    }
    added = added && succeeded(swath_attach(world, count, parts, parts + count), why);
    free(parts);
    return added;
}

bool add_pieces(swath_world *world, const scene *input, piece_list *out, problem *why) {
    *out = (piece_list){0};
    if (input->body_count == 0) return true;
    if (!reserve_pieces(out, input->body_count, why)) return false;
    out->count = input->body_count;
    for (size_t i = 0; i < input->body_count; i++)
        if (!add_outline(world, input, &input->bodies[i], out, why))
            return problem_prepend(why, "body %zu: ", i);
    const swath_bodies columns = columns_of(out->items, input->dimensions);
    return succeeded(swath_add_bodies(world, input->body_count, &columns, NULL), why) &&
           add_parts(world, input, out, why);
}
