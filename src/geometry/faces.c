#include "faces.h"

#include "hull.h"

uint32_t solid_face_count(uint32_t axes, const solid *body) {
    if (!body->core || body->core->count < axes) return 0;
    return axes == 3 ? body->core->hull->face_count : body->core->count;
}

static mat3 frame_of_solid(uint32_t axes, const solid *body) {
    if (axes == 3) return mat3_from_quaternion(body->rotation);
    const vec3 x = vec3_unit((vec3){body->rotation[0], body->rotation[1], 0});
    return (mat3){x, {-x.y, x.x, 0}, {0, 0, 1}};
}

static hull_face polygon_face(const outline *core, size_t i) {
    const float *from = core->vertices + 2 * i,
                *to = i + 1 < core->count ? from + 2 : core->vertices;
    const vec3 normal = vec3_unit((vec3){(double)to[1] - from[1], (double)from[0] - to[0], 0});
    return (hull_face){normal, normal.x * from[0] + normal.y * from[1]};
}

static void keep_face(face_list *found, vec3 normal, double height) {
    uint32_t at = found->count;
    if (at == MOST_NEAR_FACES) {
        at = 0;
        for (uint32_t k = 1; k < MOST_NEAR_FACES; k++)
            if (found->heights[k] < found->heights[at]) at = k;
        if (height <= found->heights[at]) return;
    }
    found->count += at == found->count;
    found->normals[at] = normal;
    found->heights[at] = height;
}

void list_near_faces(uint32_t axes, const solid *body, const double point[MAX_AXES], double depth,
                     face_list *found) {
    const uint32_t count = solid_face_count(axes, body);
    found->count = 0;
    if (count == 0) return;
    const mat3 frame = frame_of_solid(axes, body);
    const vec3 at = mat3_apply_inverse(
        &frame, vec3_sub(vec3_from_doubles(point), vec3_from_doubles(body->position)));
    for (uint32_t i = 0; i < count; i++) {
        const hull_face face = axes == 3 ? body->core->hull->faces[i] : polygon_face(body->core, i);
        const double height = vec3_dot(face.normal, at) - body->scale * face.offset - body->radius;
        if (height >= -depth) keep_face(found, mat3_apply(&frame, face.normal), height);
    }
}
