/* What the users of Chipmunk2D share. */
#ifndef PERF_CHIPMUNK_H
#define PERF_CHIPMUNK_H

#include "contestants/contestant.h"
#include "scenes/scenes.h"

#include <chipmunk/chipmunk.h>

typedef struct chipmunk_body {
    cpBB bounds;
    cpVect position, step;
    cpShape *shape; /* with no cpBody */
    uint32_t layer;
    bool is_polygon;
} chipmunk_body;

static inline cpBB chipmunk_bounds_of(void *object) {
    return ((const chipmunk_body *)object)->bounds;
}

/* The tree stretches bounds by a tenth of this, so they last 4 frames; more is slower here. */
static inline cpVect chipmunk_velocity_of(void *object) {
    return cpvmult(((const chipmunk_body *)object)->step, 40);
}

static inline void chipmunk_place(chipmunk_body *b, scene_pose pose) {
    cpVect position = cpv(pose.x, pose.y);
    b->step = cpvsub(position, b->position);
    b->position = position;
    b->bounds = cpShapeUpdate(b->shape, b->is_polygon ? cpTransformRigid(position, pose.angle)
                                                      : cpTransformTranslate(position));
}

static inline cpShape *chipmunk_shape_of(const scene_body *source) {
    if (!source->vertex_count) return cpCircleShapeNew(NULL, source->radius, cpvzero);
    cpVect corners[SCENE_MAX_VERTICES];
    for (int i = 0; i < source->vertex_count; i++)
        corners[i] = cpv(source->vertices[i][0], source->vertices[i][1]);
    return cpPolyShapeNewRaw(NULL, source->vertex_count, corners, 0);
}

/* At its first pose. The caller frees its shape. */
static inline chipmunk_body chipmunk_body_of(const scene *s, uint32_t i) {
    chipmunk_body b = {.shape = chipmunk_shape_of(&s->bodies[i]),
                       .layer = s->bodies[i].layer,
                       .is_polygon = s->bodies[i].vertex_count > 0};
    chipmunk_place(&b, scene_pose_at(s, i, 0));
    scene_pose step = staggered_step(s, i);
    b.step = cpv(step.x, step.y);
    return b;
}

#endif
