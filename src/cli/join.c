#include "join.h"

#include "penetration.h"
#include "view.h"

#include <float.h>

enum { JOINED_POINTS = 2 };

/* Two normals with a larger product are the same. */
static const double same_normal = 1 - 1e-6;

typedef struct placed_body {
    figure whole;
    vec2 *corners;
} placed_body;

typedef struct joining {
    const scene *input;
    const piece_list *pieces;
    const swath_world *world;
    placed_body *placed; /* By number; filled on first use. */
} joining;

/* The contacts of two bodies' pieces, deepest first. */
typedef struct contact_run {
    const contact *items;
    size_t count;
} contact_run;

static size_t corner_count(const joining *job, swath_shape shape) {
    size_t count = 1;
    if (shape) (void)swath_get_shape(job->world, shape, 0, NULL, &count);
    return count;
}

static vec2 place_vertex(const joining *job, const scene_body *body, const float *vertex) {
    const place at = view_place(job->input, body, (place){{vertex[0], vertex[1]}});
    return (vec2){at.at[0], at.at[1]};
}

static bool place_piece(const joining *job, const piece *part, vec2 *corners, convex *out) {
    size_t count = corner_count(job, part->shape);
    float *vertices = calloc(2 * count, sizeof *vertices);
    if (!vertices) return false;
    if (part->shape) (void)swath_get_shape(job->world, part->shape, count, vertices, &count);
    for (size_t k = 0; k < count; k++)
        corners[k] = place_vertex(job, &part->body, vertices + 2 * k);
    free(vertices);
    *out = convex_of(corners, count);
    return true;
}

static void place_edges(const joining *job, const scene_body *body, vec2 *ends, figure *whole) {
    for (size_t ring = 0; ring < body->ring_count; ring++) {
        const size_t count = scene_rings(job->input, body)[ring];
        const float *vertices = scene_vertices(job->input, body) + 2 * whole->edge_count;
        for (size_t k = 0; k < count; k++, ends += 2) {
            ends[0] = place_vertex(job, body, vertices + 2 * k);
            ends[1] = place_vertex(job, body, vertices + 2 * ((k + 1) % count));
            whole->edges[whole->edge_count++] = convex_of(ends, 2);
        }
    }
}

static double rounding_of(const figure *whole, const scene_body *body) {
    double reach = fmaxf(fabsf(body->position[0]), fabsf(body->position[1]));
    for (size_t i = 0; i < whole->piece_count; i++) {
        const convex *part = &whole->pieces[i];
        reach =
            fmax(reach, fmax(fmax(-part->low.x, -part->low.y), fmax(part->high.x, part->high.y)));
    }
    return FLT_EPSILON * (reach + whole->radius) + FLT_MIN;
}

/* NULL if memory ran out. */
static const figure *figure_of(const joining *job, uint32_t number) {
    placed_body *placed = &job->placed[number];
    figure *whole = &placed->whole;
    if (placed->corners) return whole;
    const scene_body *body = &job->input->bodies[number];
    const piece *parts = job->pieces->items;
    size_t corners = 0, at = number;
    do corners += corner_count(job, parts[at].shape), whole->piece_count++;
    while ((at = parts[at].next) != 0);
    const size_t edges = body->ring_count ? body->vertex_count : 0;
    vec2 *next = placed->corners = calloc(corners + 2 * edges, sizeof *next);
    whole->pieces = calloc(whole->piece_count + edges, sizeof *whole->pieces);
    if (!next || !whole->pieces) return NULL;

    at = number;
    for (size_t k = 0; k < whole->piece_count; k++, at = parts[at].next) {
        if (!place_piece(job, &parts[at], next, &whole->pieces[k])) return NULL;
        next += whole->pieces[k].count;
    }
    whole->edges = whole->pieces + whole->piece_count;
    place_edges(job, body, next, whole);
    whole->radius = body->radius;
    whole->rounding = rounding_of(whole, body);
    return whole;
}

static vec2 normal_of(const contact *hit) {
    return (vec2){hit->normal[0], hit->normal[1]};
}

/* A convex body holds a concave one if it holds every piece. */
static bool join_containment(const figure *a, const figure *b, contact_run run, contact *out) {
    vec2 *room = calloc(difference_room(a, b), sizeof *room);
    if (!room) return false;
    size_t in_a = 0, in_b = 0;
    for (size_t i = 0; i < run.count; i++) in_a += run.items[i].b_in_a, in_b += run.items[i].a_in_b;
    out->a_in_b = b->edge_count ? figure_contains(b, a, room) : in_b == a->piece_count;
    out->b_in_a = a->edge_count ? figure_contains(a, b, room) : in_a == b->piece_count;
    free(room);
    return true;
}

/* The outermost two across the normal. Pieces that share the normal go first: the others may touch
 * only at a seam. */
static uint8_t join_points(contact_run run, vec2 normal, swath_point points[JOINED_POINTS]) {
    double least = HUGE_VAL, most = -HUGE_VAL;
    for (int pass = 0; pass < 2 && least > most; pass++) {
        for (const contact *hit = run.items; hit < run.items + run.count; hit++) {
            if (pass == 0 && vec2_dot(normal_of(hit), normal) < same_normal) continue;
            for (size_t k = 0; k < hit->point_count; k++) {
                const swath_point point = hit->points[k];
                const double across = vec2_cross(normal, (vec2){point.x, point.y});
                if (across < least) least = across, points[0] = point;
                if (across > most) most = across, points[1] = point;
            }
        }
    }
    return (uint8_t)((least <= most) + (least < most));
}

/* `out` starts as the deepest of the run. */
static bool join_run(const joining *job, contact_run run, swath_point *points, contact *out) {
    const figure *a = figure_of(job, out->a), *b = a ? figure_of(job, out->b) : NULL;
    penetration found = {out->depth, normal_of(out)};
    if (!b || !find_penetration(a, b, &found)) return false;
    out->depth = (float)found.depth;
    out->normal[0] = (float)found.normal.x;
    out->normal[1] = (float)found.normal.y;
    out->point_count = join_points(run, found.normal, points);
    out->points = points;
    return join_containment(a, b, run, out);
}

static bool is_cut(const joining *job, uint32_t number) {
    return job->pieces->items[number].next != 0;
}

static bool join_runs(const joining *job, contact_list *list) {
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        contact joined = list->items[first];
        while (end < list->count && list->items[end].a == joined.a &&
               list->items[end].b == joined.b)
            end++;
        if ((is_cut(job, joined.a) || is_cut(job, joined.b)) &&
            !join_run(job, (contact_run){list->items + first, end - first},
                      list->joined_points + kept * JOINED_POINTS, &joined))
            return false;
        list->items[kept++] = joined;
    }
    list->count = kept;
    return true;
}

bool join_contacts(const scene *input, const piece_list *pieces, contact_list *list, problem *why) {
    if (pieces->count == input->body_count || list->count == 0) return true;
    const joining job = {input, pieces, list->world, calloc(input->body_count, sizeof *job.placed)};
    list->joined_points = calloc(list->count, JOINED_POINTS * sizeof *list->joined_points);
    const bool joined = job.placed && list->joined_points && join_runs(&job, list);
    for (size_t i = 0; job.placed && i < input->body_count; i++) {
        free(job.placed[i].whole.pieces);
        free(job.placed[i].corners);
    }
    free(job.placed);
    return joined || problem_set(why, "out of memory");
}
