/* Packs a hull into one allocation: in double precision for the geometry, and in single precision
 * for the kernels. */
#include "polyhedron.h"

#include "../distance/pair_3d.h"
#include "gift_wrap.h"

#include <string.h>

_Static_assert(HULL_MAX_CORNERS == SWATH_MAX_VERTICES, "The kernels' scratch must fit any hull.");

/* The start of the allocation. */
typedef struct hull_header {
    outline core;
    hull exact;
    hull_tables tables;
} hull_header;

/* Where each array starts, in bytes. */
typedef struct hull_layout {
    size_t corner_columns, face_columns, edge_records, first_side, sides;
    size_t vertices, corners, faces, edges;
    size_t bytes;
} hull_layout;

static size_t padded_to_blocks(uint32_t count) {
    return ((size_t)count + BLOCK - 1) / BLOCK * BLOCK;
}

static size_t claim_bytes(size_t *used, size_t bytes) {
    size_t start = *used;
    *used += (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return start;
}

static hull_layout lay_out_hull(const hull_draft *draft) {
    hull_layout plan;
    size_t used = 0;
    claim_bytes(&used, sizeof(hull_header));
    plan.corner_columns =
        claim_bytes(&used, padded_to_blocks(draft->corner_count) * sizeof(float[3]));
    plan.face_columns = claim_bytes(&used, padded_to_blocks(draft->face_count) * sizeof(float[4]));
    plan.edge_records =
        claim_bytes(&used, padded_to_blocks(draft->edge_count) * sizeof(float[HULL_EDGE_WORDS]));
    plan.first_side = claim_bytes(&used, (draft->face_count + 1) * sizeof(uint16_t));
    plan.sides = claim_bytes(&used, draft->side_count * sizeof(hull_side));
    plan.vertices = claim_bytes(&used, draft->corner_count * sizeof(float[3]));
    plan.corners = claim_bytes(&used, draft->corner_count * sizeof(vec3));
    plan.faces = claim_bytes(&used, draft->face_count * sizeof(hull_face));
    plan.edges = claim_bytes(&used, draft->edge_count * sizeof(hull_edge));
    plan.bytes = used;
    return plan;
}

static void *hull_part(hull_header *header, size_t offset) {
    return (char *)header + offset;
}

static bool hull_fills_box(const hull *shape) {
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        vec3 corner = shape->corners[i];
        vec3 inset = vec3_min(vec3_sub(corner, shape->low), vec3_sub(shape->high, corner));
        if (inset.x != 0 || inset.y != 0 || inset.z != 0) return false;
    }
    return shape->corner_count == 8;
}

static void hull_fill_exact(hull_header *header, const hull_layout *plan, const hull_draft *draft) {
    hull *exact = &header->exact;
    *exact = (hull){.corner_count = draft->corner_count,
                    .face_count = draft->face_count,
                    .edge_count = draft->edge_count,
                    .low = draft->corners[0],
                    .high = draft->corners[0]};
    exact->corners = memcpy(hull_part(header, plan->corners), draft->corners,
                            draft->corner_count * sizeof(vec3));
    exact->faces =
        memcpy(hull_part(header, plan->faces), draft->faces, draft->face_count * sizeof(hull_face));
    exact->edges =
        memcpy(hull_part(header, plan->edges), draft->edges, draft->edge_count * sizeof(hull_edge));
    for (uint32_t i = 0; i < draft->corner_count; i++) {
        double distance = vec3_length(draft->corners[i]);
        if (distance > exact->reach) exact->reach = distance;
        exact->low = vec3_min(exact->low, draft->corners[i]);
        exact->high = vec3_max(exact->high, draft->corners[i]);
    }
    exact->is_box = hull_fills_box(exact);
}

/* Padding repeats the last element. */
static size_t padded_source(size_t place, uint32_t count) {
    return place < count ? place : count - 1;
}

static void store_in_columns(float *row, size_t height, vec3 value) {
    row[0] = (float)value.x;
    row[height] = (float)value.y;
    row[2 * height] = (float)value.z;
}

static void hull_fill_edge(float *record, const hull_draft *draft, hull_edge edge) {
    vec3 start = draft->corners[edge.from];
    vec3_to_floats(start, record + HULL_EDGE_START);
    vec3_to_floats(vec3_unit(vec3_sub(draft->corners[edge.to], start)), record + HULL_EDGE_ALONG);
    vec3_to_floats(draft->faces[edge.left].normal, record + HULL_EDGE_LEFT);
    vec3_to_floats(draft->faces[edge.right].normal, record + HULL_EDGE_RIGHT);
    record[HULL_EDGE_LENGTH] = (float)vec3_length(vec3_sub(draft->corners[edge.to], start));
}

static void hull_fill_tables(hull_header *header, const hull_layout *plan,
                             const hull_draft *draft) {
    size_t corner_room = padded_to_blocks(draft->corner_count);
    float *corners = hull_part(header, plan->corner_columns);
    for (size_t i = 0; i < corner_room; i++)
        store_in_columns(corners + i, corner_room,
                         draft->corners[padded_source(i, draft->corner_count)]);

    size_t face_room = padded_to_blocks(draft->face_count);
    float *planes = hull_part(header, plan->face_columns);
    for (size_t i = 0; i < face_room; i++) {
        hull_face face = draft->faces[padded_source(i, draft->face_count)];
        store_in_columns(planes + i, face_room, face.normal);
        planes[3 * face_room + i] = (float)face.offset;
    }

    float *edges = hull_part(header, plan->edge_records);
    for (size_t i = 0; i < padded_to_blocks(draft->edge_count); i++)
        hull_fill_edge(edges + i * HULL_EDGE_WORDS, draft,
                       draft->edges[padded_source(i, draft->edge_count)]);

    header->tables =
        (hull_tables){.corner_count = draft->corner_count,
                      .face_count = draft->face_count,
                      .edge_count = draft->edge_count,
                      .corner = {corners, corners + corner_room, corners + 2 * corner_room},
                      .normal = {planes, planes + face_room, planes + 2 * face_room},
                      .offset = planes + 3 * face_room,
                      .edges = edges,
                      .first_side = memcpy(hull_part(header, plan->first_side), draft->first_side,
                                           (draft->face_count + 1) * sizeof(uint16_t)),
                      .sides = memcpy(hull_part(header, plan->sides), draft->sides,
                                      draft->side_count * sizeof(hull_side))};
}

static uint32_t hull_traits(const hull *shape) {
    if (shape->corner_count <= 2) return HULL_SEGMENT;
    return shape->is_box ? HULL_BOX : 0;
}

/* The least width is how far a hull must move to get clear of a copy of itself. */
static double hull_least_width(const hull *shape) {
    if (shape->face_count <= 2) return 0;
    pair3 pair = {.a = shape, .b = shape, .turn = mat3_identity(), .size = 2 * shape->reach};
    double width = -pair3_widest_gap(&pair).width;
    return width > 0 ? width : 0;
}

static void hull_fill_line(shape_line *line, const hull_header *header, vec3 from, vec3 to) {
    float values[SHAPE_LINE_WORDS] = {0};
    vec3_to_floats(from, values + HULL_LINE_FROM);
    vec3_to_floats(to, values + HULL_LINE_TO);
    /* Rounded up, and large enough that a margin made from it does not underflow. */
    values[HULL_LINE_REACH] = (float)(header->exact.reach * (1 + 0x1p-23) + 0x1p-104);
    memcpy(line->words, values, sizeof values);
    const void *tables = &header->tables;
    memcpy(line->words + HULL_LINE_TABLES, (const void *)&tables, sizeof tables);
}

static swath_status hull_pack(heap *memory, const hull_draft *draft, outline **built,
                              shape_line *line) {
    hull_layout plan = lay_out_hull(draft);
    hull_header *header = heap_allocate(memory, plan.bytes);
    if (!header) return SWATH_OUT_OF_MEMORY;
    hull_fill_exact(header, &plan, draft);
    hull_fill_tables(header, &plan, draft);

    float *vertices = hull_part(header, plan.vertices);
    for (uint32_t i = 0; i < draft->corner_count; i++)
        vec3_to_floats(draft->corners[i], vertices + 3 * i);
    const vec3 low = header->exact.low, high = header->exact.high;
    header->core = (outline){.bytes = plan.bytes,
                             .count = draft->corner_count,
                             .traits = hull_traits(&header->exact),
                             .thickness = (float)(hull_least_width(&header->exact) / 2),
                             .extent = (float)(vec3_length(vec3_sub(high, low)) / 2),
                             .vertices = vertices,
                             .hull = &header->exact};
    if (draft->corner_count == 2)
        hull_fill_line(line, header, draft->corners[0], draft->corners[1]);
    else
        hull_fill_line(line, header, low, high);
    *built = &header->core;
    return SWATH_OK;
}

swath_status polyhedron_build(heap *memory, size_t count, const float *points, outline **built,
                              shape_line *line) {
    hull_draft *draft = heap_allocate(memory, sizeof *draft);
    if (!draft) return SWATH_OUT_OF_MEMORY;
    memset(draft, 0, sizeof *draft);
    swath_status status = SWATH_LIMIT_EXCEEDED;
    if (gift_wrap(draft, count, points))
        status = hull_pack(memory, draft, built, line);
    else
        error_describe("shape: the hull has more than %d corners", SWATH_MAX_VERTICES);
    heap_release(memory, draft, sizeof *draft);
    return status;
}
