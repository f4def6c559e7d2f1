/* Quickhull, after Barber, Dobkin and Huhdanpaa, with exact tests. It makes triangles, and those in
 * one plane are then joined into a face. */
#include "quickhull.h"

#include "../../core/numbers.h"
#include "predicates.h"

#include <string.h>

#define MESH_NONE UINT32_MAX

static vec3 mesh_at(const hull_mesh *mesh, size_t point) {
    return vec3_from_floats(mesh->points.data + 3 * point);
}

static vec3 mesh_normal(const hull_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    return exact_normal(mesh_at(mesh, a), mesh_at(mesh, b), mesh_at(mesh, c));
}

static double mesh_height(const hull_mesh *mesh, const uint32_t plane[3], uint32_t point) {
    return exact_side(mesh_at(mesh, plane[0]), mesh_at(mesh, plane[1]), mesh_at(mesh, plane[2]),
                      mesh_at(mesh, point));
}

/* Adding zero turns -0 into +0. */
static uint64_t coordinate_key(float value) {
    return float_to_key(value + 0.0f);
}

static swath_status mesh_sort_points(hull_mesh *mesh, size_t count, const float *points) {
    const thread_pool alone = {.threads = 1};
    TRY(ARRAY_RESERVE(mesh->memory, &mesh->keys, count));
    TRY(ARRAY_RESERVE(mesh->memory, &mesh->points, 3 * count));
    keyed *keys = mesh->keys.data;
    for (size_t i = 0; i < count; i++)
        keys[i] = (keyed){.key = coordinate_key(points[3 * i + 2]), .value = (uint32_t)i};
    TRY(radix_sort(mesh->memory, &alone, keys, count, &mesh->sort_scratch));
    for (size_t i = 0; i < count; i++) {
        const float *point = points + 3 * (size_t)keys[i].value;
        keys[i].key = coordinate_key(point[0]) << 32 | coordinate_key(point[1]);
    }
    TRY(radix_sort(mesh->memory, &alone, keys, count, &mesh->sort_scratch));
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const vec3 point = vec3_from_floats(points + 3 * (size_t)keys[i].value);
        if (kept == 0 || vec3_precedes(mesh_at(mesh, kept - 1), point))
            vec3_to_floats(point, mesh->points.data + 3 * kept++);
    }
    mesh->point_count = (uint32_t)kept;
    return SWATH_OK;
}

static swath_status mesh_add_triangle(hull_mesh *mesh, uint32_t a, uint32_t b, uint32_t c,
                                      uint32_t beyond) {
    TRY(ARRAY_EXTEND(mesh->memory, &mesh->triangles, (size_t)mesh->triangle_count + 1));
    mesh->links.data[a].fan = mesh->triangle_count;
    mesh->triangles.data[mesh->triangle_count++] =
        (mesh_triangle){.point = {a, b, c},
                        .beyond = {beyond, beyond, beyond},
                        .outside = MESH_NONE,
                        .next = MESH_NONE,
                        .face = MESH_NONE};
    return SWATH_OK;
}

/* Lists a point with the first triangle from `first` on that it is outside of, if any. */
static void mesh_assign_point(hull_mesh *mesh, uint32_t point, uint32_t first) {
    for (uint32_t i = first; i < mesh->triangle_count; i++) {
        mesh_triangle *triangle = &mesh->triangles.data[i];
        if (mesh_height(mesh, triangle->point, point) <= 0) continue;
        mesh->links.data[point].next = triangle->outside;
        triangle->outside = point;
        return;
    }
}

static uint32_t side_starting_at(const mesh_triangle *triangle, uint32_t point) {
    if (triangle->point[0] == point) return 0;
    return triangle->point[1] == point ? 1 : 2;
}

/* Buries the triangles that `apex` is outside of, in a list from `seen`, and joins each side of
 * their horizon to it. */
static swath_status mesh_raise_fan(hull_mesh *mesh, uint32_t seen, uint32_t apex) {
    mesh->triangles.data[seen].is_buried = true;
    for (uint32_t at = seen, last = seen; at != MESH_NONE; at = mesh->triangles.data[at].next) {
        const mesh_triangle old = mesh->triangles.data[at];
        for (uint32_t k = 0; k < 3; k++) {
            mesh_triangle *neighbour = &mesh->triangles.data[old.beyond[k]];
            if (neighbour->is_buried) continue;
            if (mesh_height(mesh, neighbour->point, apex) > 0) {
                neighbour->is_buried = true;
                last = mesh->triangles.data[last].next = old.beyond[k];
                continue;
            }
            const uint32_t to = old.point[(k + 1) % 3];
            neighbour->beyond[side_starting_at(neighbour, to)] = mesh->triangle_count;
            TRY(mesh_add_triangle(mesh, old.point[k], to, apex, old.beyond[k]));
        }
    }
    return SWATH_OK;
}

static uint32_t mesh_highest_point(const hull_mesh *mesh, const mesh_triangle *triangle) {
    uint32_t best = triangle->outside;
    double most = 0;
    for (uint32_t point = best; point != MESH_NONE; point = mesh->links.data[point].next) {
        const double height = mesh_height(mesh, triangle->point, point);
        if (height > most) most = height, best = point;
    }
    return best;
}

/* Grows the hull to the highest of the points that are listed with a triangle. */
static swath_status mesh_grow(hull_mesh *mesh, uint32_t seen) {
    const uint32_t first = mesh->triangle_count,
                   apex = mesh_highest_point(mesh, &mesh->triangles.data[seen]);
    TRY(mesh_raise_fan(mesh, seen, apex));
    mesh_triangle *triangles = mesh->triangles.data;
    for (uint32_t i = first; i < mesh->triangle_count; i++) {
        triangles[i].beyond[1] = mesh->links.data[triangles[i].point[1]].fan;
        triangles[triangles[i].beyond[1]].beyond[2] = i;
    }
    for (uint32_t at = seen; at != MESH_NONE; at = triangles[at].next) {
        for (uint32_t point = triangles[at].outside, next; point != MESH_NONE; point = next) {
            next = mesh->links.data[point].next;
            if (point != apex) mesh_assign_point(mesh, point, first);
        }
    }
    return SWATH_OK;
}

static void mesh_flood_face(hull_mesh *mesh, uint32_t seed) {
    mesh_triangle *triangles = mesh->triangles.data;
    const uint32_t face = triangles[seed].face = mesh->face_count++;
    for (uint32_t at = seed, last = seed; at != MESH_NONE; at = triangles[at].next) {
        for (uint32_t k = 0; k < 3; k++) {
            mesh_triangle *neighbour = &triangles[triangles[at].beyond[k]];
            const uint32_t tip = (side_starting_at(neighbour, triangles[at].point[k]) + 1) % 3;
            if (neighbour->face != MESH_NONE ||
                mesh_height(mesh, triangles[seed].point, neighbour->point[tip]) != 0)
                continue;
            neighbour->face = face;
            last = triangles[last].next = triangles[at].beyond[k];
        }
    }
}

static void mesh_join_faces(hull_mesh *mesh) {
    const mesh_triangle *triangles = mesh->triangles.data;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        if (!triangles[i].is_buried && triangles[i].face == MESH_NONE) mesh_flood_face(mesh, i);
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        for (uint32_t k = 0; k < 3 && !triangles[i].is_buried; k++)
            mesh->links.data[triangles[i].point[k]].degree +=
                triangles[triangles[i].beyond[k]].face != triangles[i].face;
}

/* It starts from two triangles back to back. */
static swath_status mesh_wrap_solid(hull_mesh *mesh, const uint32_t base[3]) {
    TRY(mesh_add_triangle(mesh, base[0], base[1], base[2], 1));
    TRY(mesh_add_triangle(mesh, base[0], base[2], base[1], 0));
    for (uint32_t point = 0; point < mesh->point_count; point++) mesh_assign_point(mesh, point, 0);
    if (mesh->triangles.data[0].outside == MESH_NONE &&
        mesh->triangles.data[1].outside == MESH_NONE) {
        mesh->triangle_count = 0;
        return SWATH_OK;
    }
    const uint32_t seen = mesh->triangles.data[0].outside == MESH_NONE;
    TRY(mesh_grow(mesh, seen));
    /* Points in the plane of the first two were outside of neither. */
    for (uint32_t point = 0; point < mesh->point_count; point++)
        if (mesh_height(mesh, base, point) == 0) mesh_assign_point(mesh, point, 2);
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        if (!mesh->triangles.data[i].is_buried && mesh->triangles.data[i].outside != MESH_NONE)
            TRY(mesh_grow(mesh, i));
    mesh_join_faces(mesh);
    return SWATH_OK;
}

/* Andrew's monotone chain, counter-clockwise about `normal`, which is zero for points in line. */
static swath_status mesh_wrap_flat(hull_mesh *mesh, vec3 normal) {
    const uint32_t last = mesh->point_count - 1;
    TRY(ARRAY_RESERVE(mesh->memory, &mesh->ring, 2 * (size_t)mesh->point_count));
    uint32_t *ring = mesh->ring.data, count = 0, fixed = 1;
    for (uint32_t step = 0; step <= 2 * last; step++) {
        const uint32_t next = step <= last ? step : 2 * last - step;
        /* The two vectors are parallel, so the terms of this product share a sign. */
        while (count > fixed &&
               vec3_dot(mesh_normal(mesh, ring[count - 2], ring[count - 1], next), normal) <= 0)
            count--;
        ring[count++] = next;
        if (step == last) fixed = count;
    }
    for (uint32_t i = 0; i < count; i++) mesh->links.data[ring[i]].degree = 3;
    return SWATH_OK;
}

/* The point farthest from the line between the first and the last. */
static uint32_t mesh_widest_point(const hull_mesh *mesh) {
    uint32_t best = 0;
    double most = 0;
    for (uint32_t i = 1; i < mesh->point_count; i++) {
        const vec3 area = vec3_abs(mesh_normal(mesh, 0, mesh->point_count - 1, i));
        if (area.x + area.y + area.z > most) most = area.x + area.y + area.z, best = i;
    }
    return best;
}

/* Gives corners, and no other points, a degree of 3 or more. A flat hull has no triangles. */
static swath_status mesh_wrap(hull_mesh *mesh) {
    TRY(ARRAY_RESERVE(mesh->memory, &mesh->links, mesh->point_count));
    memset(mesh->links.data, 0, mesh->point_count * sizeof(mesh_point));
    mesh->triangle_count = mesh->face_count = 0;
    const uint32_t base[] = {0, mesh->point_count - 1, mesh_widest_point(mesh)};
    TRY(mesh_wrap_solid(mesh, base));
    if (mesh->triangle_count) return SWATH_OK;
    return mesh_wrap_flat(mesh, mesh_normal(mesh, base[0], base[1], base[2]));
}

swath_status mesh_find_corners(hull_mesh *mesh, size_t count, const float *points) {
    TRY(mesh_sort_points(mesh, count, points));
    TRY(mesh_wrap(mesh));
    size_t kept = 0;
    for (uint32_t i = 0; i < mesh->point_count; i++)
        if (mesh->links.data[i].degree >= 3)
            vec3_to_floats(mesh_at(mesh, i), mesh->points.data + 3 * kept++);
    mesh->is_stale = kept < mesh->point_count;
    mesh->point_count = (uint32_t)kept;
    return SWATH_OK;
}

static hull_face mesh_plane(const hull_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const vec3 normal = vec3_unit(mesh_normal(mesh, a, b, c));
    return (hull_face){normal, vec3_dot(normal, mesh_at(mesh, a))};
}

static void mesh_add_edge(hull_mesh *mesh, uint32_t from, uint32_t to, uint32_t left,
                          uint32_t right) {
    mesh->edges.data[mesh->edge_count++] =
        (hull_edge){(uint16_t)from, (uint16_t)to, (uint16_t)left, (uint16_t)right};
}

static void mesh_list_flat_parts(hull_mesh *mesh) {
    const uint32_t *ring = mesh->ring.data;
    mesh->face_count = 2;
    mesh->faces.data[0] = mesh_plane(mesh, ring[0], ring[1], ring[2]);
    mesh->faces.data[1] = mesh_plane(mesh, ring[0], ring[2], ring[1]);
    for (uint32_t i = 0; i < mesh->point_count; i++)
        mesh_add_edge(mesh, ring[i], ring[i + 1], 0, 1);
}

static void mesh_list_solid_parts(hull_mesh *mesh) {
    for (uint32_t i = 0, faces = 0; i < mesh->triangle_count; i++) {
        const mesh_triangle *triangle = &mesh->triangles.data[i];
        const uint32_t *point = triangle->point;
        if (triangle->is_buried) continue;
        if (triangle->face == faces)
            mesh->faces.data[faces++] = mesh_plane(mesh, point[0], point[1], point[2]);
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t right = mesh->triangles.data[triangle->beyond[k]].face;
            if (triangle->face < right)
                mesh_add_edge(mesh, point[k], point[(k + 1) % 3], triangle->face, right);
        }
    }
}

swath_status mesh_find_faces(hull_mesh *mesh, hull *parts) {
    const size_t count = mesh->point_count;
    if (mesh->is_stale) TRY(mesh_wrap(mesh));
    TRY(ARRAY_RESERVE(mesh->memory, &mesh->corners, count));
    TRY(ARRAY_RESERVE(mesh->memory, &mesh->faces, 2 * count));
    TRY(ARRAY_RESERVE(mesh->memory, &mesh->edges, 3 * count));
    for (size_t i = 0; i < count; i++) mesh->corners.data[i] = mesh_at(mesh, i);
    if (mesh->triangle_count)
        mesh_list_solid_parts(mesh);
    else
        mesh_list_flat_parts(mesh);
    *parts = (hull){.corner_count = mesh->point_count,
                    .face_count = mesh->face_count,
                    .edge_count = mesh->edge_count,
                    .corners = mesh->corners.data,
                    .faces = mesh->faces.data,
                    .edges = mesh->edges.data};
    return SWATH_OK;
}
