#include "view.h"

#include <math.h>

/* Angles below this many radians are rounding. */
static const double least_angle = 1e-5;

/* a + b * factor */
static place step(place a, place b, double factor) {
    for (size_t axis = 0; axis < SCENE_MAX_DIMENSIONS; axis++) a.at[axis] += b.at[axis] * factor;
    return a;
}

static double dot(place a, place b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static double length_of(place a) {
    return sqrt(dot(a, a));
}

static place cross(place a, place b) {
    return (place){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                    a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static place turn(const scene *input, const scene_body *body, place local) {
    if (input->dimensions == 2) {
        const double c = cos((double)body->angle), s = sin((double)body->angle);
        return (place){{c * local.at[0] - s * local.at[1], s * local.at[0] + c * local.at[1]}};
    }
    const place axis = place_of(body->rotation);
    const double w = body->rotation[3];
    const place swing = cross(axis, step(cross(axis, local), local, w));
    return step(local, swing, 2 / (dot(axis, axis) + w * w));
}

static place local_corner(const scene *input, const scene_body *body, size_t index) {
    const float *vertex = scene_vertices(input, body) + index * input->dimensions;
    return (place){{vertex[0], vertex[1], input->dimensions == 3 ? vertex[2] : 0}};
}

place view_place(const scene *input, const scene_body *body, place local) {
    return step(place_of(body->position), turn(input, body, local), body->scale);
}

place view_corner(const scene *input, const scene_body *body, size_t index) {
    if (body->vertex_count == 0) return place_of(body->position);
    return view_place(input, body, local_corner(input, body, index % body->vertex_count));
}

/* The viewer is to the right of the z axis and above it, where no two corners of a cube line up. */
place view_project(const scene *input, place original) {
    static const place right = {{15.0 / 17, 0, -8.0 / 17}};
    static const place nearer = {{96.0 / 221, 5.0 / 13, 180.0 / 221}};
    if (input->dimensions == 2) return original;
    return (place){
        {dot(original, right), dot(original, cross(nearer, right)), dot(original, nearer)}};
}

/* Turns a plane about a line until no corner is above it, if that can be done. */
static bool find_face(const scene *input, const scene_body *body, place start, place run,
                      place *normal) {
    *normal = (place){{0}};
    for (size_t k = 0; k < 2 * body->vertex_count; k++) {
        const place offset = step(local_corner(input, body, k % body->vertex_count), start, -1);
        const place across = cross(run, offset);
        const double rounding = least_angle * length_of(offset), width = length_of(across);
        if (width <= rounding * length_of(run)) continue;
        if (dot(*normal, *normal) > 0 && dot(*normal, offset) <= rounding) continue;
        if (k >= body->vertex_count) return false;
        *normal = step((place){{0}}, across, 1 / width);
    }
    return true;
}

static bool faces_viewer(const scene *input, const scene_body *body, place normal) {
    return view_project(input, turn(input, body, normal)).at[2] > 0;
}

bool view_shows_edge(const scene *input, const scene_body *body, size_t from, size_t to) {
    const place start = local_corner(input, body, from), end = local_corner(input, body, to);
    place left, right;
    return find_face(input, body, start, step(end, start, -1), &left) &&
           find_face(input, body, end, step(start, end, -1), &right) &&
           length_of(step(left, right, -1)) > 100 * least_angle &&
           faces_viewer(input, body, left) && faces_viewer(input, body, right);
}
