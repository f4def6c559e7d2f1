/* The 3D workloads. A scene is a pure function of its recipe and the frame number. */
#ifndef PERF_SOLIDS_H
#define PERF_SOLIDS_H

#include <stdbool.h>
#include <stdint.h>

enum { HULL_CORNERS = 16, HULL_FACES = 28, HULL_EDGES = 42, HULL_OUTLINES = 16 };

/* Ends with NULL. */
extern const char *const solid_scene_names[];

/* Every face is a triangle. */
typedef struct hull {
    float corners[HULL_CORNERS][3];
    float normals[HULL_FACES][3], offsets[HULL_FACES];
    struct {
        uint8_t from, to, left, right; /* two corners, and the faces on either side */
    } edges[HULL_EDGES];
} hull;

typedef struct solid {
    float half[3];    /* half sizes; for a sphere, each is the radius */
    uint32_t outline; /* bodies with the same number have the same shape; never for spheres */
    double home[3], heading[3], speed, axis[3], angle, spin;
} solid;

typedef struct solid_pose {
    float position[3], rotation[4];
} solid_pose;

typedef struct solid_box {
    float low[3], high[3];
} solid_box;

typedef enum solid_form { FORM_SPHERE, FORM_BOX, FORM_HULL } solid_form;

typedef struct solid_scene {
    const char *name;
    solid_form form; /* of every body */
    uint32_t count, outline_count;
    float unit; /* the width of a typical body */
    bool spins;
    solid *bodies;
    hull hulls[HULL_OUTLINES];
    /* The present frame, as a game would hold it. Making it is never timed. */
    solid_pose *poses;
    solid_box *bounds;
} solid_scene;

/* `kind` is a position in solid_scene_names. */
solid_scene *solid_scene_create(uint32_t kind, uint32_t count, uint64_t seed);
void solid_scene_destroy(solid_scene *s);
void solid_scene_go_to(solid_scene *s, int frame);

/* Writes a box's or a hull's corners about its position, unturned, and counts them. */
int solid_corners(const solid_scene *s, uint32_t body, float corners[HULL_CORNERS][3]);

void solid_rotate(const solid_pose *pose, const float local[3], double turned[3]);

/* A random hull about 1 across. */
hull hull_create(uint64_t *rng);

#endif
