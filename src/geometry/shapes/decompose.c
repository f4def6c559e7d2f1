/* Lawson's flips towards a Delaunay triangulation clear away slivers. Then diagonals go wherever
 * the piece stays convex, after Hertel and Mehlhorn. Rounded arithmetic only chooses among moves
 * that exact tests allow. */
#include "decompose.h"

#include "polygon.h"

#include <string.h>

/* A Delaunay triangulation can be a quadratic number of flips away, and is not needed. */
enum { FLIPS_A_SIDE = 16 };

static point2 side_start(const decomposition *parts, uint32_t side) {
    return parts->mesh.points.data[parts->sides.data[side].from];
}

static point2 side_end(const decomposition *parts, uint32_t side) {
    return side_start(parts, parts->sides.data[side].next);
}

static void sides_link(piece_side *sides, uint32_t first, uint32_t second) {
    sides[first].next = second;
    sides[second].previous = first;
}

static void sides_link_triangle(piece_side *sides, uint32_t a, uint32_t b, uint32_t c) {
    sides_link(sides, a, b);
    sides_link(sides, b, c);
    sides_link(sides, c, a);
}

/* True for one side of each diagonal. */
static bool side_leads(const piece_side *sides, uint32_t side) {
    return sides[side].twin != NO_LINK && side < sides[side].twin;
}

static swath_status sides_sort_keys(heap *memory, decomposition *parts, size_t count) {
    return radix_sort(memory, &(thread_pool){.threads = 1}, parts->mesh.keys.data, count,
                      &parts->mesh.sort_scratch);
}

static swath_status sides_from_triangles(heap *memory, decomposition *parts) {
    const uint32_t *points = parts->mesh.triangles.data;
    piece_side *sides = parts->sides.data;
    keyed *keys = parts->mesh.keys.data;
    for (uint32_t i = 0; i < parts->side_count; i++) {
        const uint32_t first = i - i % 3, next = first + (i + 1) % 3;
        const uint64_t from = points[i], to = points[next];
        sides[i] = (piece_side){
            .from = points[i], .next = next, .previous = first + (i + 2) % 3, .twin = NO_LINK};
        keys[i] = (keyed){.key = from < to ? from << 32 | to : to << 32 | from, .value = i};
    }
    TRY(sides_sort_keys(memory, parts, parts->side_count));
    for (uint32_t i = 1; i < parts->side_count; i++) {
        if (keys[i].key != keys[i - 1].key) continue;
        sides[keys[i].value].twin = keys[i - 1].value;
        sides[keys[i - 1].value].twin = keys[i].value;
    }
    return SWATH_OK;
}

/* How the outline would turn at the start of a diagonal's side, without that diagonal. */
static int side_turn_without(const decomposition *parts, uint32_t side) {
    const piece_side *sides = parts->sides.data;
    return polygon_turn(side_start(parts, sides[side].previous), side_start(parts, side),
                        side_end(parts, sides[sides[side].twin].next));
}

/* Whether d is inside the circle through a, b and c, by more than rounding. */
static bool clearly_in_circle(point2 a, point2 b, point2 c, point2 d) {
    const point2 to[] = {point2_sub(a, d), point2_sub(b, d), point2_sub(c, d)};
    double sum = 0, size = 0;
    for (size_t i = 0; i < 3; i++) {
        const point2 u = to[(i + 1) % 3], v = to[(i + 2) % 3];
        const double lift = point2_dot(to[i], to[i]);
        sum += lift * point2_cross(u, v);
        size += lift * (fabs(u.x * v.y) + fabs(u.y * v.x));
    }
    return sum > size * 0x1p-40;
}

static bool side_should_flip(const decomposition *parts, uint32_t side) {
    const piece_side *sides = parts->sides.data;
    const uint32_t twin = sides[side].twin;
    return clearly_in_circle(side_start(parts, side), side_start(parts, twin),
                             side_start(parts, sides[side].previous),
                             side_start(parts, sides[twin].previous)) &&
           side_turn_without(parts, side) > 0 && side_turn_without(parts, twin) > 0;
}

static void side_enqueue(decomposition *parts, uint32_t side) {
    piece_side *sides = parts->sides.data;
    if (sides[side].twin == NO_LINK) return;
    if (!side_leads(sides, side)) side = sides[side].twin;
    if (sides[side].is_queued) return;
    sides[side].is_queued = true;
    parts->queue.data[parts->queue_count++] = side;
}

static void side_flip(decomposition *parts, uint32_t side) {
    piece_side *sides = parts->sides.data;
    const uint32_t twin = sides[side].twin;
    const uint32_t rim[] = {sides[side].next, sides[side].previous, sides[twin].next,
                            sides[twin].previous};
    sides[side].from = sides[rim[3]].from;
    sides[twin].from = sides[rim[1]].from;
    sides_link_triangle(sides, side, rim[1], rim[2]);
    sides_link_triangle(sides, twin, rim[3], rim[0]);
    for (size_t i = 0; i < 4; i++) side_enqueue(parts, rim[i]);
}

static void sides_flip_slivers(decomposition *parts) {
    for (uint32_t side = 0; side < parts->side_count; side++) side_enqueue(parts, side);
    for (uint64_t left = (uint64_t)FLIPS_A_SIDE * parts->side_count; left && parts->queue_count;) {
        const uint32_t side = parts->queue.data[--parts->queue_count];
        parts->sides.data[side].is_queued = false;
        if (!side_should_flip(parts, side)) continue;
        side_flip(parts, side);
        left--;
    }
}

static void sides_make_pieces(decomposition *parts) {
    piece_side *sides = parts->sides.data;
    for (uint32_t i = 0; i < parts->side_count; i++) {
        if (sides[i].next < i || sides[i].previous < i) continue;
        sides[i].piece = sides[sides[i].next].piece = sides[sides[i].previous].piece = i;
        sides[i].corners = 3;
    }
}

static uint32_t side_root(piece_side *sides, uint32_t side) {
    while (sides[side].piece != side) {
        sides[side].piece = sides[sides[side].piece].piece;
        side = sides[side].piece;
    }
    return side;
}

static void side_try_merge(decomposition *parts, uint32_t side) {
    piece_side *sides = parts->sides.data;
    const uint32_t twin = sides[side].twin;
    const int here = side_turn_without(parts, side), there = side_turn_without(parts, twin);
    if (here < 0 || there < 0) return;
    /* Both ends were corners of both pieces, and stay corners unless they become straight. */
    const uint32_t ours = side_root(sides, side), theirs = side_root(sides, twin);
    const int corners = sides[ours].corners + sides[theirs].corners - 4 + here + there;
    if (corners > POLYGON_CORNERS) return;
    sides_link(sides, sides[side].previous, sides[twin].next);
    sides_link(sides, sides[twin].previous, sides[side].next);
    sides[side].is_gone = sides[twin].is_gone = true;
    sides[theirs].piece = ours;
    sides[ours].corners = (uint8_t)corners;
}

/* The longest go first, so that the seams that stay are short. Ties go by number. */
static swath_status sides_merge(heap *memory, decomposition *parts) {
    keyed *keys = parts->mesh.keys.data;
    size_t count = 0;
    for (uint32_t side = 0; side < parts->side_count; side++) {
        if (!side_leads(parts->sides.data, side)) continue;
        const point2 along = point2_sub(side_end(parts, side), side_start(parts, side));
        const double square = point2_dot(along, along);
        uint64_t bits;
        memcpy(&bits, &square, sizeof bits);
        keys[count++] = (keyed){.key = ~bits, .value = side};
    }
    TRY(sides_sort_keys(memory, parts, count));
    for (size_t i = 0; i < count; i++) side_try_merge(parts, keys[i].value);
    /* A merge that straightens a corner can make room for one that was refused. */
    for (size_t i = 0; i < count; i++)
        if (!parts->sides.data[keys[i].value].is_gone) side_try_merge(parts, keys[i].value);
    return SWATH_OK;
}

static void sides_list_pieces(decomposition *parts) {
    piece_side *sides = parts->sides.data;
    for (uint32_t side = 0; side < parts->side_count; side++) {
        piece_side *root = &sides[side_root(sides, side)];
        if (sides[side].is_gone || root->corners == 0) continue;
        root->corners = 0;
        parts->pieces.data[parts->piece_count++] = side;
    }
}

swath_status decompose(heap *memory, decomposition *parts) {
    parts->side_count = (uint32_t)(3 * parts->mesh.triangle_count);
    parts->queue_count = parts->piece_count = 0;
    TRY(ARRAY_RESERVE(memory, &parts->sides, parts->side_count));
    TRY(ARRAY_RESERVE(memory, &parts->mesh.keys, parts->side_count));
    TRY(ARRAY_RESERVE(memory, &parts->queue, parts->side_count / 2));
    TRY(ARRAY_RESERVE(memory, &parts->pieces, parts->mesh.triangle_count));
    TRY(sides_from_triangles(memory, parts));
    sides_flip_slivers(parts);
    sides_make_pieces(parts);
    TRY(sides_merge(memory, parts));
    sides_list_pieces(parts);
    return SWATH_OK;
}

size_t decomposition_piece(const decomposition *parts, size_t piece,
                           float corners[2 * POLYGON_CORNERS]) {
    const piece_side *sides = parts->sides.data;
    const uint32_t first = parts->pieces.data[piece];
    uint32_t side = first;
    size_t count = 0;
    do {
        const point2 at = side_start(parts, side);
        if (polygon_turn(side_start(parts, sides[side].previous), at, side_end(parts, side))) {
            ASSERT(count < POLYGON_CORNERS);
            corners[2 * count] = (float)at.x;
            corners[2 * count++ + 1] = (float)at.y;
        }
        side = sides[side].next;
    } while (side != first);
    return count;
}
