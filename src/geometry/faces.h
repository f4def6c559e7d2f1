/* The faces of a solid's core, or in 2D its edges. Their normals point outwards. */
#ifndef GEOMETRY_FACES_H
#define GEOMETRY_FACES_H

#include "geometry.h"
#include "vec3.h"

enum { MOST_NEAR_FACES = 12 };

typedef struct face_list {
    uint32_t count;
    vec3 normals[MOST_NEAR_FACES];
    double heights[MOST_NEAR_FACES]; /* Of the point over each, past the solid's radius. */
} face_list;

INTERNAL uint32_t solid_face_count(uint32_t axes, const solid *body);

/* Lists the faces that a point is no deeper under than `depth`. Of too many, it keeps those that
 * the point is highest over. */
INTERNAL void list_near_faces(uint32_t axes, const solid *body, const double point[MAX_AXES],
                              double depth, face_list *found);

#endif
