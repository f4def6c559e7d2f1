/* The 2D workloads. A scene is a pure function of its recipe and the frame number, so every
 * contestant can be handed exactly the same frames. */
#ifndef PERF_SCENES_H
#define PERF_SCENES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SCENE_PI 3.14159265358979323846

enum { SCENE_MAX_VERTICES = 8, SCENE_OUTLINES = 64 };

/* Both end with NULL. The headline figures are taken on the first STANDARD_SCENES. */
enum { STANDARD_SCENES = 9 };
extern const char *const scene_names[];

enum { VARIANT_PLAIN, VARIANT_TURNED, VARIANT_PIXELS, VARIANT_FAR, VARIANTS };
extern const char *const variant_names[];

typedef struct scene_recipe {
    uint32_t kind, variant; /* positions in scene_names and variant_names */
    uint32_t count;
    uint64_t seed;
} scene_recipe;

typedef struct scene_body {
    int vertex_count; /* 0: a circle (a point where the radius is 0); else a convex CCW polygon */
    float radius;     /* the circle's radius; 0 for a polygon */
    float vertices[SCENE_MAX_VERTICES][2];
    int outline;    /* polygons with the same non-zero number have the same vertices */
    bool is_static; /* never moves; two static bodies are never a pair */
    uint32_t layer; /* 0, or 1 for bullets and food; two bodies of layer 1 are never a pair */
    int birthday;   /* if positive: a circle that dies every 32 frames, and is born elsewhere */
    double home[2], heading[2], travel, speed, phase, angle, spin;
} scene_body;

typedef struct scene_pose {
    float x, y, angle;
} scene_pose;

typedef struct scene {
    scene_recipe recipe;
    scene_body *bodies;
    uint32_t count;
    uint32_t *movers, mover_count; /* the numbers of the bodies that are not static */
    double origin[2];
    float unit;    /* the width of a typical body */
    bool spins;    /* some angle changes */
    bool is_exact; /* floats hold it without rounding, so just touching has one right answer */
} scene;

scene scene_create(scene_recipe recipe);
void scene_destroy(scene *s);

scene_pose scene_pose_at(const scene *s, uint32_t body, int frame);

/* Whether the body is removed, and added anew, just before this frame. */
bool scene_respawns_at(const scene_body *body, int frame);

/* How far the body reaches from its position. */
float scene_reach(const scene_body *body);

/* SplitMix64, scaled to [low, high). */
double scene_random(uint64_t *state, double low, double high);

/* Makes the body of this number, for the plain variant. Bodies draw from `rng` in order. */
scene_body scene_make_body(const scene_recipe *recipe, uint32_t number, uint64_t *rng);

#endif
