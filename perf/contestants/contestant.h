/* A way to find a scene's contacts. Its frame runs from the caller's arrays to a normal and a depth
 * for every pair that touches. */
#ifndef PERF_CONTESTANT_H
#define PERF_CONTESTANT_H

#include "scenes/playback.h"

/* Bodies go by their numbers in the scene, in either order. The normal points from a to b. */
typedef struct contact {
    uint32_t a, b;
    float normal_x, normal_y, depth;
} contact;

typedef struct answer {
    const contact *contacts;
    size_t count;
} answer;

typedef struct contestant {
    const char *name;
    uint32_t most_bodies; /* it sits out larger scenes, which would take it too long */
    float tolerance;      /* its own stated imprecision, as a share of a body's width */
    void *(*create)(const scene *s);
    void (*run_frame)(void *state, const playback *p);
    answer (*last_answer)(void *state); /* not timed */
    void (*destroy)(void *state);
} contestant;

/* The rivals in this build. The first is the grid, the yardstick. The hand-written baselines come
 * before the peers, which are other libraries. */
enum { RIVAL_GRID = 0, BASELINES = 4 };
size_t rival_count(void);
const contestant *rival_at(size_t position);

/* Part of a body's first move, more for some than for others. A tree that stretches its first
 * bounds by this starts as in a running game, instead of renewing all of them in the same frames.
 */
scene_pose staggered_step(const scene *s, uint32_t body);

extern const contestant box2d_rival, chipmunk_tree_rival, chipmunk_hash_rival;

#endif
