#include "polygon.h"

#include "../../core/numbers.h"
#include "../../core/radix.h"
#include "../ring.h"
#include "predicates.h"

/* A ring may be dented by this share of its largest coordinate, as rounding dents it. */
#define POLYGON_DENT 0x1p-20
/* The square of a shorter edge is no use in single precision. */
#define POLYGON_LEAST_EDGE 1e-12
/* The cosine of the turn at a corner of about 30 degrees. */
#define POLYGON_SHARP_TURN (-0.87)

enum { POLYGON_FEW_POINTS = 64 };

static point2 polygon_edge(const float *points, size_t count, size_t i) {
    return point2_sub(ring_corner(points, (i + 1) % count), ring_corner(points, i % count));
}

/* Exact, so that wrapping a polygon's own corners, as a restore does, keeps every one of them. */
int polygon_turn(point2 a, point2 b, point2 c) {
    const point2 u = point2_sub(b, a), v = point2_sub(c, b);
    double cross = point2_cross(u, v);
    if (fabs(cross) < (fabs(u.x * v.y) + fabs(u.y * v.x)) * 0x1p-50)
        cross = exact_normal((vec3){a.x, a.y, 0}, (vec3){b.x, b.y, 0}, (vec3){c.x, c.y, 0}).z;
    return (cross > 0) - (cross < 0);
}

/* Andrew's monotone chain over points sorted by x, then y. `hull` has room for twice as many. */
static size_t polygon_wrap(const keyed *sorted, size_t count, float *hull) {
    size_t corners = 0, fixed = 0;
    for (size_t step = 0; step < 2 * count - 1; step++) {
        uint64_t key = sorted[step < count ? step : 2 * count - 2 - step].key;
        point2 next = {key_to_float((uint32_t)(key >> 32)), key_to_float((uint32_t)key)};
        if (step == count) fixed = corners - 1;
        while (corners >= fixed + 2 && polygon_turn(ring_corner(hull, corners - 2),
                                                    ring_corner(hull, corners - 1), next) <= 0)
            corners--;
        hull[2 * corners] = (float)next.x;
        hull[2 * corners++ + 1] = (float)next.y;
    }
    return sorted[0].key == sorted[count - 1].key ? 1 : corners - 1;
}

typedef struct polygon_measures {
    double area, perimeter; /* Twice the area. */
    point2 low, high;
    double size; /* The largest coordinate. */
} polygon_measures;

static polygon_measures polygon_measure(const float *points, size_t count) {
    point2 first = ring_corner(points, 0);
    polygon_measures of = {.low = first, .high = first};
    for (size_t i = 0; i < count; i++) {
        point2 at = ring_corner(points, i), edge = polygon_edge(points, count, i);
        of.area += point2_cross(point2_sub(at, first), edge);
        of.perimeter += point2_length(edge);
        of.low = (point2){real_min(of.low.x, at.x), real_min(of.low.y, at.y)};
        of.high = (point2){real_max(of.high.x, at.x), real_max(of.high.y, at.y)};
        of.size = real_max(of.size, real_max(fabs(at.x), fabs(at.y)));
    }
    of.area = fabs(of.area);
    return of;
}

/* A dent takes from the area; a crossing or a second lap adds to the perimeter. */
static bool polygon_follows_hull(const polygon_measures *ring, const polygon_measures *hull) {
    double slack = POLYGON_DENT * hull->size;
    return fabs(ring->area - hull->area) <= slack * hull->perimeter &&
           ring->perimeter - hull->perimeter <= slack;
}

static double polygon_least_width(const float *hull, size_t count) {
    double least = 0;
    for (size_t i = 0; count > 2 && i < count; i++) {
        point2 edge = polygon_edge(hull, count, i);
        double width = 0;
        const bool is_large = count > SMALL_RING_CORNERS;
        const size_t first =
            is_large ? ring_support(hull, (uint32_t)count, (point2){-edge.y, edge.x}) : 0;
        for (size_t j = first; j < (is_large ? first + 1 : count); j++)
            width = real_max(
                width, point2_cross(edge, point2_sub(ring_corner(hull, j), ring_corner(hull, i))));
        width /= point2_length(edge);
        least = i ? real_min(least, width) : width;
    }
    return least;
}

static uint32_t polygon_traits(const float *hull, size_t count, double width, double extent) {
    if (count == 1 || count > POLYGON_CORNERS) return POLYGON_ENCLOSED;
    /* A needle with a blunt tip misleads as a sharp one does. */
    uint32_t traits = (uint32_t)(count - 1) | (width < 0x1p-16 * extent ? POLYGON_SHARP : 0);
    for (size_t i = 0; i < count; i++) {
        point2 edge = polygon_edge(hull, count, i), next = polygon_edge(hull, count, i + 1);
        if (point2_length(edge) < POLYGON_LEAST_EDGE) return POLYGON_ENCLOSED;
        if (point2_dot(edge, next) < POLYGON_SHARP_TURN * point2_length(edge) * point2_length(next))
            traits |= POLYGON_SHARP;
    }
    return traits;
}

static void polygon_fill_line(const float *corners, size_t count, shape_line *line) {
    for (size_t i = 0; i < POLYGON_CORNERS; i++)
        memcpy(&line->words[2 * i], &corners[2 * size_min(i, count - 1)], 2 * sizeof *corners);
}

/* Gives the kernels a box round a shape that they cannot take, and returns its traits. */
static uint32_t polygon_enclose(const polygon_measures *hull, shape_line *line) {
    double pad = 0x1p-20 * hull->size;
    float left = (float)(hull->low.x - pad), right = (float)(hull->high.x + pad);
    float bottom = (float)(hull->low.y - pad), top = (float)(hull->high.y + pad);
    const float corners[] = {left, bottom, right, bottom, right, top, left, top};
    polygon_fill_line(corners, 4, line);
    bool minute = real_min((double)right - left, (double)top - bottom) < POLYGON_LEAST_EDGE;
    return (minute ? POLYGON_MINUTE : POLYGON_ENCLOSED) | 3;
}

static swath_status polygon_from_sorted(heap *memory, const float *points, const keyed *sorted,
                                        size_t count, float *hull, outline **built,
                                        shape_line *line) {
    size_t corners = polygon_wrap(sorted, count, hull);
    polygon_measures of_ring = polygon_measure(points, count),
                     of_hull = polygon_measure(hull, corners);
    if (corners > 2 && !polygon_follows_hull(&of_ring, &of_hull))
        return FAIL(SWATH_INVALID_ARGUMENT, "shape: the ring is concave, or crosses itself");
    if (corners > SWATH_MAX_VERTICES)
        return FAIL(SWATH_LIMIT_EXCEEDED, "shape: %zu vertices are corners, past the limit of %d",
                    corners, SWATH_MAX_VERTICES);

    size_t vertex_bytes = 2 * corners * sizeof *hull, bytes = sizeof(outline) + vertex_bytes;
    outline *core = heap_allocate(memory, bytes);
    if (!core) return SWATH_OUT_OF_MEMORY;
    double width = polygon_least_width(hull, corners),
           extent = point2_length(point2_sub(of_hull.high, of_hull.low)) / 2;
    *core = (outline){.bytes = bytes,
                      .count = (uint32_t)corners,
                      .traits = polygon_traits(hull, corners, width, extent),
                      .thickness = (float)(width / 2),
                      .extent = (float)extent,
                      .vertices = memcpy(core + 1, hull, vertex_bytes)};
    if (core->traits & POLYGON_ENCLOSED)
        core->traits = polygon_enclose(&of_hull, line);
    else
        polygon_fill_line(hull, corners, line);
    *built = core;
    return SWATH_OK;
}

static void polygon_key_points(const float *points, size_t count, keyed *keys) {
    for (size_t i = 0; i < count; i++)
        keys[i] = (keyed){.key = (uint64_t)float_to_key(points[2 * i]) << 32 |
                                 float_to_key(points[2 * i + 1])};
}

swath_status polygon_build(heap *memory, size_t count, const float *points, outline **built,
                           shape_line *line) {
    if (count <= POLYGON_FEW_POINTS) {
        keyed keys[POLYGON_FEW_POINTS] = {{0}};
        float hull[4 * POLYGON_FEW_POINTS] = {0};
        polygon_key_points(points, count, keys);
        insertion_sort(keys, count);
        return polygon_from_sorted(memory, points, keys, count, hull, built, line);
    }
    keyed_array keys = {0}, scratch = {0};
    float_array hull = {0};
    swath_status status = ARRAY_RESERVE(memory, &keys, count);
    if (status == SWATH_OK) status = ARRAY_RESERVE(memory, &hull, 4 * count);
    if (status == SWATH_OK) {
        polygon_key_points(points, count, keys.data);
        status = radix_sort(memory, &(thread_pool){.threads = 1}, keys.data, count, &scratch);
    }
    if (status == SWATH_OK)
        status = polygon_from_sorted(memory, points, keys.data, count, hull.data, built, line);
    buffer_release(memory, &keys.raw);
    buffer_release(memory, &hull.raw);
    buffer_release(memory, &scratch.raw);
    return status;
}
