#include "contestants/contestant.h"

#include "common/support.h"
#include "space/detector.h"

typedef struct baseline_build {
    const contestant *rivals[BASELINES];
    const octree_build *octree;
} baseline_build;

extern const contestant grid_default, quadtree_default, sweep_default, all_pairs_default;
extern const contestant grid_avx2, quadtree_avx2, sweep_avx2, all_pairs_avx2;
extern const contestant grid_avx512, quadtree_avx512, sweep_avx512, all_pairs_avx512;
extern const octree_build octree_default, octree_avx2, octree_avx512;

static baseline_build best_build(void) {
#ifdef PERF_X86_BUILDS
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    if (has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
        return (baseline_build){{&grid_avx512, &quadtree_avx512, &sweep_avx512, &all_pairs_avx512},
                                &octree_avx512};
    if (has_avx2)
        return (baseline_build){{&grid_avx2, &quadtree_avx2, &sweep_avx2, &all_pairs_avx2},
                                &octree_avx2};
#endif
    return (baseline_build){{&grid_default, &quadtree_default, &sweep_default, &all_pairs_default},
                            &octree_default};
}

static const contestant *const peers[] = {
#ifdef PERF_BOX2D
    &box2d_rival,
#endif
#ifdef PERF_CHIPMUNK
    &chipmunk_tree_rival, &chipmunk_hash_rival,
#endif
    NULL};

size_t rival_count(void) {
    return BASELINES + COUNT_OF(peers) - 1;
}

const contestant *rival_at(size_t position) {
    return position < BASELINES ? best_build().rivals[position] : peers[position - BASELINES];
}

const octree_build *best_octree(void) {
    return best_build().octree;
}

scene_pose staggered_step(const scene *s, uint32_t body) {
    scene_pose from = scene_pose_at(s, body, 0), to = scene_pose_at(s, body, 1);
    float share = scene_respawns_at(&s->bodies[body], 1) ? 0 : (float)(1 + body % 31) / 31;
    return (scene_pose){share * (to.x - from.x), share * (to.y - from.y), 0};
}
