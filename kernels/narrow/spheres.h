/* The narrow phase for two circles or two spheres. */
#ifndef KERNELS_NARROW_SPHERES_H
#define KERNELS_NARROW_SPHERES_H

#include "results.h"

/* A miss by less than this share of the pair's size may be rounding. */
#define ROUNDING_SHARE 0x1p-21f
/* Below this a square has lost its precision. */
#define LEAST_SQUARE 1e-30f

typedef struct vsphere {
    vfloat centre[MAX_AXES], radius;
    vint tag;
} vsphere;

INLINE vsphere load_spheres(const uint32_t *records, const uint32_t *at, uint32_t axes) {
    vfloat words[5];
    if (axes == 3) vf_gather4(records + 1, at, words + 1);
    vf_gather4(records, at, words);
    vsphere sphere = {.radius = words[record_radius(axes)],
                      .tag = vf_bits(words[record_tag(axes)])};
    UNROLL
    for (uint32_t axis = 0; axis < axes; axis++) sphere.centre[axis] = words[axis];
    return sphere;
}

INLINE void sphere_sphere_in(const narrow_job *job, uint32_t axes) {
    const pair_batch *pairs = job->pairs;
    for (size_t i = 0; i < pairs->count; i += LANES) {
        vsphere a = load_spheres(pairs->records_a, pairs->a + i, axes);
        vsphere b = load_spheres(pairs->records_b, pairs->b + i, axes);
        vfloat offset[MAX_AXES], square = vf_zero();
        UNROLL
        for (uint32_t axis = 0; axis < axes; axis++) {
            offset[axis] = vf_sub(b.centre[axis], a.centre[axis]);
            square = vf_add(square, vf_mul(offset[axis], offset[axis]));
        }
        vfloat distance = vf_sqrt(square), reach = vf_add(a.radius, b.radius);
        narrow_result found = {.tag_a = a.tag, .tag_b = b.tag, .depth = vf_sub(reach, distance)};
        UNROLL
        for (uint32_t axis = 0; axis < axes; axis++)
            found.normal[axis] = vf_div(offset[axis], distance);
        found.touching = vf_at_most(vf_zero(), found.depth);
        vmask close = vf_at_most(vf_mul(reach, vf_splat(-ROUNDING_SHARE)), found.depth);
        found.unsure =
            vm_or(vm_but_not(close, found.touching), vf_less(square, vf_splat(LEAST_SQUARE)));
        const vfloat size = job->b_is_static ? a.radius : vf_min(a.radius, b.radius);
        found.touching = vf_at_most(vf_mul(size, vf_splat(-job->sphere_margin)), found.depth);
        store_results(job, i, &found, axes);
    }
}

static void circle_circle(const narrow_job *job) {
    sphere_sphere_in(job, 2);
}

static void sphere_sphere_3d(const narrow_job *job) {
    sphere_sphere_in(job, 3);
}

#endif
