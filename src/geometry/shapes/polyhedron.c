/* Packs a hull into one allocation: in double precision for the geometry, and in single precision
 * for the kernels. */
#include "polyhedron.h"

#include "../distance/pair_3d.h"
#include "gift_wrap.h"
#include "quickhull.h"

#include <string.h>

_Static_assert(3 * SWATH_MAX_VERTICES <= UINT16_MAX, "16 bits must number the edges.");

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
    size_t corner_tree, face_tree, edge_tree;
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

static hull_layout lay_out_hull(const hull *parts) {
    hull_layout plan = {0};
    size_t used = 0;
    claim_bytes(&used, sizeof(hull_header));
    plan.corner_columns =
        claim_bytes(&used, padded_to_blocks(parts->corner_count) * sizeof(float[3]));
    if (hull_is_large(parts)) {
        plan.corner_tree = claim_bytes(&used, hull_tree_bytes(parts->corner_count));
        plan.face_tree = claim_bytes(&used, hull_tree_bytes(parts->face_count));
        plan.edge_tree = claim_bytes(&used, hull_tree_bytes(parts->edge_count));
    } else {
        plan.face_columns =
            claim_bytes(&used, padded_to_blocks(parts->face_count) * sizeof(float[4]));
        plan.edge_records = claim_bytes(&used, padded_to_blocks(parts->edge_count) *
                                                   sizeof(float[HULL_EDGE_WORDS]));
        plan.first_side = claim_bytes(&used, (parts->face_count + 1) * sizeof(uint16_t));
        plan.sides = claim_bytes(&used, parts->edge_count * sizeof(hull_side[2]));
    }
    plan.vertices = claim_bytes(&used, parts->corner_count * sizeof(float[3]));
    plan.corners = claim_bytes(&used, parts->corner_count * sizeof(vec3));
    plan.faces = claim_bytes(&used, parts->face_count * sizeof(hull_face));
    plan.edges = claim_bytes(&used, parts->edge_count * sizeof(hull_edge));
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

static void hull_fill_exact(hull_header *header, const hull_layout *plan, const hull *parts) {
    hull *exact = &header->exact;
    *exact = (hull){.corner_count = parts->corner_count,
                    .face_count = parts->face_count,
                    .edge_count = parts->edge_count,
                    .low = parts->corners[0],
                    .high = parts->corners[0]};
    exact->corners = memcpy(hull_part(header, plan->corners), parts->corners,
                            parts->corner_count * sizeof(vec3));
    exact->faces =
        memcpy(hull_part(header, plan->faces), parts->faces, parts->face_count * sizeof(hull_face));
    exact->edges =
        memcpy(hull_part(header, plan->edges), parts->edges, parts->edge_count * sizeof(hull_edge));
    for (uint32_t i = 0; i < parts->corner_count; i++) {
        double distance = vec3_length(parts->corners[i]);
        if (distance > exact->reach) exact->reach = distance;
        exact->low = vec3_min(exact->low, parts->corners[i]);
        exact->high = vec3_max(exact->high, parts->corners[i]);
    }
    for (uint32_t i = 0; i < parts->edge_count; i++)
        exact->arcs += vec3_length(vec3_sub(parts->faces[parts->edges[i].left].normal,
                                            parts->faces[parts->edges[i].right].normal));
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

static void hull_fill_edge(float *record, const hull *parts, hull_edge edge) {
    vec3 start = parts->corners[edge.from];
    vec3_to_floats(start, record + HULL_EDGE_START);
    vec3_to_floats(vec3_unit(vec3_sub(parts->corners[edge.to], start)), record + HULL_EDGE_ALONG);
    vec3_to_floats(parts->faces[edge.left].normal, record + HULL_EDGE_LEFT);
    vec3_to_floats(parts->faces[edge.right].normal, record + HULL_EDGE_RIGHT);
    record[HULL_EDGE_LENGTH] = (float)vec3_length(vec3_sub(parts->corners[edge.to], start));
}

static void hull_fill_corners(hull_header *header, const hull_layout *plan, const hull *parts) {
    size_t corner_room = padded_to_blocks(parts->corner_count);
    float *corners = hull_part(header, plan->corner_columns);
    for (size_t i = 0; i < corner_room; i++)
        store_in_columns(corners + i, corner_room,
                         parts->corners[padded_source(i, parts->corner_count)]);
    header->tables =
        (hull_tables){.corner_count = parts->corner_count,
                      .face_count = parts->face_count,
                      .edge_count = parts->edge_count,
                      .corner = {corners, corners + corner_room, corners + 2 * corner_room}};
}

static void hull_fill_tables(hull_header *header, const hull_layout *plan,
                             const hull_draft *draft) {
    const hull *parts = &header->exact;
    size_t face_room = padded_to_blocks(parts->face_count);
    float *planes = hull_part(header, plan->face_columns);
    for (size_t i = 0; i < face_room; i++) {
        hull_face face = parts->faces[padded_source(i, parts->face_count)];
        store_in_columns(planes + i, face_room, face.normal);
        planes[3 * face_room + i] = (float)face.offset;
    }

    float *edges = hull_part(header, plan->edge_records);
    for (size_t i = 0; i < padded_to_blocks(parts->edge_count); i++)
        hull_fill_edge(edges + i * HULL_EDGE_WORDS, parts,
                       parts->edges[padded_source(i, parts->edge_count)]);

    hull_tables *tables = &header->tables;
    for (size_t axis = 0; axis < 3; axis++) tables->normal[axis] = planes + axis * face_room;
    tables->offset = planes + 3 * face_room;
    tables->edges = edges;
    tables->first_side = memcpy(hull_part(header, plan->first_side), draft->first_side,
                                (draft->face_count + 1) * sizeof(uint16_t));
    tables->sides =
        memcpy(hull_part(header, plan->sides), draft->sides, draft->side_count * sizeof(hull_side));
}

/* Each normal of the edge is a point in this box, lengthened. */
static box3 hull_edge_normals(const hull *shape, hull_edge edge) {
    const vec3 left = shape->faces[edge.left].normal, right = shape->faces[edge.right].normal,
               middle = hull_edge_outward(shape, edge);
    return (box3){vec3_min(vec3_min(left, right), middle), vec3_max(vec3_max(left, right), middle)};
}

static swath_status hull_fill_trees(heap *memory, hull_header *header, const hull_layout *plan) {
    hull *shape = &header->exact;
    /* Edges are the most numerous. */
    box3 *boxes = heap_allocate(memory, shape->edge_count * sizeof *boxes);
    if (!boxes) return SWATH_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < shape->corner_count; i++)
        boxes[i] = (box3){shape->corners[i], shape->corners[i]};
    shape->corner_tree =
        hull_tree_build(hull_part(header, plan->corner_tree), shape->corner_count, boxes);
    for (uint32_t i = 0; i < shape->face_count; i++)
        boxes[i] = (box3){shape->faces[i].normal, shape->faces[i].normal};
    shape->face_tree =
        hull_tree_build(hull_part(header, plan->face_tree), shape->face_count, boxes);
    for (uint32_t i = 0; i < shape->edge_count; i++)
        boxes[i] = hull_edge_normals(shape, shape->edges[i]);
    shape->edge_tree =
        hull_tree_build(hull_part(header, plan->edge_tree), shape->edge_count, boxes);
    heap_release(memory, boxes, shape->edge_count * sizeof *boxes);
    return SWATH_OK;
}

static uint32_t hull_traits(const hull *shape) {
    if (shape->corner_count <= 2) return HULL_SEGMENT;
    return shape->is_box ? HULL_BOX : 0;
}

/* The least width is how far a hull must move to get clear of a copy of itself. */
static double hull_least_width(const hull *shape) {
    if (shape->face_count <= 2) return 0;
    pair3 pair = {.a = shape,
                  .b = shape,
                  .scale_a = 1,
                  .scale_b = 1,
                  .turn = mat3_identity(),
                  .size = 2 * shape->reach};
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

/* `draft` is that of a small hull, and NULL for a large one. */
static swath_status hull_pack(heap *memory, const hull *parts, const hull_draft *draft,
                              outline **built, shape_line *line) {
    hull_layout plan = lay_out_hull(parts);
    hull_header *header = heap_allocate(memory, plan.bytes);
    if (!header) return SWATH_OUT_OF_MEMORY;
    hull_fill_exact(header, &plan, parts);
    hull_fill_corners(header, &plan, parts);
    if (draft) {
        hull_fill_tables(header, &plan, draft);
    } else if (hull_fill_trees(memory, header, &plan) != SWATH_OK) {
        heap_release(memory, header, plan.bytes);
        return SWATH_OUT_OF_MEMORY;
    }

    float *vertices = hull_part(header, plan.vertices);
    for (uint32_t i = 0; i < parts->corner_count; i++)
        vec3_to_floats(parts->corners[i], vertices + 3 * i);
    const vec3 low = header->exact.low, high = header->exact.high;
    header->core = (outline){.bytes = plan.bytes,
                             .count = parts->corner_count,
                             .traits = hull_traits(&header->exact),
                             .thickness = (float)(hull_least_width(&header->exact) / 2),
                             .extent = (float)(vec3_length(vec3_sub(high, low)) / 2),
                             .vertices = vertices,
                             .hull = &header->exact};
    if (parts->corner_count == 2)
        hull_fill_line(line, header, parts->corners[0], parts->corners[1]);
    else
        hull_fill_line(line, header, low, high);
    *built = &header->core;
    return SWATH_OK;
}

/* SWATH_LIMIT_EXCEEDED, with no message, if the hull is large. */
static swath_status build_small_hull(heap *memory, size_t count, const float *points,
                                     outline **built, shape_line *line) {
    hull_draft *draft = heap_allocate(memory, sizeof *draft);
    if (!draft) return SWATH_OUT_OF_MEMORY;
    memset(draft, 0, sizeof *draft);
    swath_status status = SWATH_LIMIT_EXCEEDED;
    if (gift_wrap(draft, count, points)) {
        const hull parts = {.corner_count = draft->corner_count,
                            .face_count = draft->face_count,
                            .edge_count = draft->edge_count,
                            .corners = draft->corners,
                            .faces = draft->faces,
                            .edges = draft->edges};
        status = hull_pack(memory, &parts, draft, built, line);
    }
    heap_release(memory, draft, sizeof *draft);
    return status;
}

/* A cloud's hull is small if it is so without the corners that rounding alone made. The last to be
 * asked are the corners in the mesh's order, so that a snapshot of them gets the same answer. */
static swath_status build_cloud_hull(hull_mesh *mesh, size_t count, const float *points,
                                     outline **built, shape_line *line) {
    TRY(mesh_find_corners(mesh, count, points));
    const uint32_t corners = mesh->point_count;
    swath_status status = SWATH_LIMIT_EXCEEDED;
    if (corners < count && corners <= HULL_MAX_POINTS)
        status = build_small_hull(mesh->memory, count, points, built, line);
    if (status == SWATH_LIMIT_EXCEEDED)
        status = build_small_hull(mesh->memory, corners, mesh->points.data, built, line);
    if (status != SWATH_LIMIT_EXCEEDED) return status;
    if (corners > SWATH_MAX_VERTICES)
        return FAIL(SWATH_LIMIT_EXCEEDED, "shape: the hull has %u corners, past the limit of %d",
                    corners, SWATH_MAX_VERTICES);
    hull parts;
    TRY(mesh_find_faces(mesh, &parts));
    return hull_pack(mesh->memory, &parts, NULL, built, line);
}

swath_status polyhedron_build(heap *memory, size_t count, const float *points, outline **built,
                              shape_line *line) {
    if (count <= HULL_MAX_CORNERS) return build_small_hull(memory, count, points, built, line);
    hull_mesh mesh = {.memory = memory};
    const swath_status status = build_cloud_hull(&mesh, count, points, built, line);
    heap_release_within(memory, &mesh, sizeof mesh);
    return status;
}
