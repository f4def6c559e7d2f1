/* A scene's bodies as a drawing sees them: 2D ones face on, and 3D ones from one fixed side. */
#ifndef CLI_VIEW_H
#define CLI_VIEW_H

#include "scene.h"

typedef struct place {
    double at[SCENE_MAX_DIMENSIONS];
} place;

static inline place place_of(const float coordinates[SCENE_MAX_DIMENSIONS]) {
    return (place){{coordinates[0], coordinates[1], coordinates[2]}};
}

/* A body without vertices has one corner, at its position. */
static inline size_t view_corner_count(const scene_body *body) {
    return body->vertex_count ? body->vertex_count : 1;
}

/* From the body's coordinates to the scene's. */
place view_place(const scene *input, const scene_body *body, place local);

/* In the scene's coordinates. `index` wraps round. */
place view_corner(const scene *input, const scene_body *body, size_t index);

/* Turns a point or a direction into the viewer's terms: rightwards, upwards, and nearer. */
place view_project(const scene *input, place original);

/* Whether two corners of a 3D body lie on an edge between two faces that the viewer can see. */
bool view_shows_edge(const scene *input, const scene_body *body, size_t from, size_t to);

#endif
