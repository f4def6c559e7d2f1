/* Sets up the rows of contacts in which a body turns. */
#ifndef KERNELS_SOLVER_FILL_MANIFOLDS_H
#define KERNELS_SOLVER_FILL_MANIFOLDS_H

#include "../narrow/manifolds_2d.h"
#include "fill_rows.h"
#include "wide_lanes.h"

/* Of the pair's size: how far apart two points must be to count as two. */
#define LEAST_SPAN 0.02f
/* Of the product of its diagonal: the least determinant at which two points are solved as one. */
#define LEAST_DETERMINANT 0x1p-12f

/* A vector of placed bodies, in the frame of the contact, whose origin is b's position. */
typedef struct vplaced {
    vface face;
    vpoint centre, velocity;
    vfloat radius, grip, size, inverse_mass, spin, inverse_gyration;
} vplaced;

INLINE vface given_edges(const uint32_t *row, int side, vmask enclosed, vface found) {
    const int first = GIVEN_EDGE + side * GIVEN_EDGE_WORDS;
    return (vface){
        point_select(enclosed, (vpoint){wide_load(row, first), wide_load(row, first + 1)},
                     found.from),
        point_select(enclosed, (vpoint){wide_load(row, first + 2), wide_load(row, first + 3)},
                     found.to),
        vf_select(enclosed, wide_load(row, first + 4), found.number)};
}

/* Side b comes first, and sets `origin`. */
INLINE void load_placed(const manifold_job *job, const uint32_t *row, int side, vpoint normal,
                        vpoint *origin, vplaced *body) {
    vfloat words[PLACED_WORDS];
    UNROLL
    for (int k = 0; k < PLACED_WORDS; k += 4)
        vf_gather4((const uint32_t *)job->bodies + k, row + (ptrdiff_t)(GIVEN_BODY + side) * BLOCK,
                   words + k);
#define PLACED(member) words[offsetof(placed_body, member) / sizeof(uint32_t)]
    if (side) *origin = (vpoint){PLACED(position[0]), PLACED(position[1])};
    const vpoint position = point_turn_back(
                     point_sub((vpoint){PLACED(position[0]), PLACED(position[1])}, *origin),
                     normal),
                 turn = point_turn_back((vpoint){PLACED(rotation[0]), PLACED(rotation[1])}, normal);
    vpolygon polygon;
    load_polygons(job->lines, vf_bits(PLACED(shape)), &polygon);
    vface face = find_facing_edges(&polygon, side ? (vpoint){vf_negate(turn.x), turn.y}
                                                  : (vpoint){turn.x, vf_negate(turn.y)});
    const vmask enclosed = vi_has(vf_bits(PLACED(shape)), POLYGON_ENCLOSED);
    if (vm_bits(enclosed)) face = given_edges(row, side, enclosed, face);
    body->face =
        place_faces(face, (vpoint){vf_mul(turn.x, PLACED(scale)), vf_mul(turn.y, PLACED(scale))},
                    position, side);
    body->centre =
        point_sub(position, point_turn_back((vpoint){PLACED(arm[0]), PLACED(arm[1])}, normal));
    body->velocity = point_turn_back((vpoint){PLACED(velocity[0]), PLACED(velocity[1])}, normal);
    body->radius = PLACED(radius), body->grip = PLACED(grip), body->size = PLACED(size);
    body->inverse_mass = PLACED(inverse_mass), body->inverse_gyration = PLACED(inverse_gyration);
    body->spin = PLACED(spin);
#undef PLACED
}

/* For the two points and for friction: each body's lever, and the speed of b as a sees it. */
typedef struct vlevers {
    vfloat of_a[3], of_b[3], speed[3];
} vlevers;

/* A static body's velocity moves its surface along itself, as a conveyor's. */
INLINE vlevers find_levers(const vplaced *a, const vplaced *b, const vmanifold *points,
                           bool a_is_static) {
    vlevers levers;
    /* On b's own surface, so that it rolls with its radius at any gap or depth. */
    const vfloat height =
        a_is_static ? vf_sub(points->height,
                             vf_mul(vf_max(points->depth[0], points->depth[1]), vf_splat(0.5f)))
                    : points->height;
    UNROLL
    for (int k = 0; k < 3; k++) {
        const vfloat arm_a = k < 2 ? vf_sub(a->centre.y, points->across[k % 2])
                                   : vf_sub(height, a->centre.x),
                     arm_b = k < 2 ? vf_sub(b->centre.y, points->across[k % 2])
                                   : vf_sub(height, b->centre.x);
        levers.of_a[k] = vf_mul(arm_a, a->inverse_gyration);
        levers.of_b[k] = vf_mul(arm_b, b->inverse_gyration);
        levers.speed[k] = vf_add(k < 2 ? b->velocity.x : b->velocity.y, vf_mul(arm_b, b->spin));
        if (k == 2 || !a_is_static)
            levers.speed[k] = vf_sub(levers.speed[k], vf_add(k < 2 ? a->velocity.x : a->velocity.y,
                                                             vf_mul(arm_a, a->spin)));
    }
    return levers;
}

INLINE void store_masses(uint32_t *row, const vplaced *a, const vplaced *b, const vlevers *levers,
                         vfloat compliance, vmask has_two) {
    const vfloat one = vf_splat(1), sum = vf_add(a->inverse_mass, b->inverse_mass),
                 mass = vf_keep(vf_less(vf_zero(), sum), vf_div(one, sum)),
                 share_a = vf_mul(a->inverse_mass, mass), share_b = vf_mul(b->inverse_mass, mass);
    vfloat response[3];
    UNROLL
    for (int k = 0; k < 3; k++) {
        response[k] = vf_add(k < 2 ? vf_add(one, compliance) : one,
                             vf_dot2(vf_mul(share_a, levers->of_a[k]), levers->of_a[k],
                                     vf_mul(share_b, levers->of_b[k]), levers->of_b[k]));
        wide_store(row, MANIFOLD_LEVER_A + k, levers->of_a[k]);
        wide_store(row, MANIFOLD_LEVER_B + k, levers->of_b[k]);
        wide_store(row, MANIFOLD_MASS + k, vf_div(one, response[k]));
    }
    const vfloat coupling = vf_add(one, vf_dot2(vf_mul(share_a, levers->of_a[0]), levers->of_a[1],
                                                vf_mul(share_b, levers->of_b[0]), levers->of_b[1])),
                 diagonal = vf_mul(response[0], response[1]),
                 determinant = vf_sub(diagonal, vf_mul(coupling, coupling)),
                 inverse = vf_div(one, determinant);
    const vmask is_regular =
        vm_and(has_two, vf_less(vf_mul(diagonal, vf_splat(LEAST_DETERMINANT)), determinant));
    wide_store(row, MANIFOLD_INVERSE,
               vf_select(is_regular, vf_mul(response[1], inverse), wide_load(row, MANIFOLD_MASS)));
    wide_store(row, MANIFOLD_INVERSE + 1, vf_keep(is_regular, vf_mul(coupling, inverse)));
    wide_store(row, MANIFOLD_COUPLING, coupling);
    wide_store(row, MANIFOLD_COMPLIANCE, compliance);
    wide_store(row, WIDE_SHARE_A, share_a);
    wide_store(row, WIDE_SHARE_B, share_b);
    wide_store(row, MANIFOLD_FIELDS + WIDE_MASS, mass);
}

/* Between the same two edges, each point keeps its impulse. Otherwise the deeper one starts with
 * both, or they share it if they are about level. */
INLINE void recall_impulses(uint32_t *row, const vmanifold *points, vfloat scale, vfloat size) {
    const vfloat total = wide_load(row, WIDE_IMPULSE),
                 lean = vf_div(vf_sub(points->depth[1], points->depth[0]),
                               vf_mul(size, vf_splat(LEAST_SPAN))),
                 fresh =
                     vf_mul(total, vf_clamp(vf_add(lean, vf_splat(0.5f)), vf_zero(), vf_splat(1)));
    const vfloat second =
        vf_keep(points->has_two,
                vf_select(vf_equal(points->feature, wide_load(row, MANIFOLD_FEATURE)),
                          vf_clamp(wide_load(row, WIDE_IMPULSE + 1), vf_zero(), total), fresh));
    const vfloat most = vf_mul(total, wide_load(row, MANIFOLD_FRICTION)),
                 kept[] = {vf_sub(total, second), second,
                           vf_clamp(wide_load(row, WIDE_IMPULSE + 2), vf_negate(most), most)};
    UNROLL
    for (int k = 0; k < 3; k++) {
        wide_store(row, WIDE_IMPULSE + k, vf_mul(kept[k], scale));
        wide_store(row, WIDE_BEFORE + k, vf_mul(kept[k], scale));
    }
    wide_store(row, MANIFOLD_FEATURE, points->feature);
}

/* A soft contact gives way by design, and only its push holds it. */
INLINE vaim soften_aim(const row_tuning *tuning, const vrow_pair *pair, vfloat depth,
                       vfloat softness, vaim aim) {
    const vfloat excess = vf_sub(depth, vf_mul(pair->size, vf_splat(tuning->soft_slop))),
                 push = vf_mul(
                     vf_min(vf_mul(excess, vf_splat(tuning->soft_rate)),
                            vf_mul(pair->size, vf_splat(tuning->most_push))),
                     vf_mul(vf_sub(vf_splat(1), softness), vf_splat(tuning->dt / tuning->tick)));
    const vmask is_soft = vf_less(vf_zero(), softness);
    return (vaim){
        vf_select(is_soft,
                  vf_sub(vf_mul(vf_min(depth, vf_zero()), vf_splat(tuning->per_dt)), pair->parting),
                  aim.target),
        vf_select(is_soft, vf_min(excess, vf_max(push, vf_zero())), aim.push)};
}

static void fill_manifold_lanes(const manifold_job *job, uint32_t *row) {
    const row_tuning *tuning = &job->tuning;
    const vpoint normal = {wide_load(row, MANIFOLD_NORMAL), wide_load(row, MANIFOLD_NORMAL + 1)};
    const vfloat depth = wide_load(row, GIVEN_DEPTH), softness = wide_load(row, GIVEN_SOFTNESS);
    vpoint origin;
    vplaced a, b;
    load_placed(job, row, 1, normal, &origin, &b);
    load_placed(job, row, 0, normal, &origin, &a);
    if (job->wall) a.size = a.inverse_mass = a.inverse_gyration = vf_zero();

    vrow_pair pair = size_pairs(a.size, b.size, depth);
    const vmanifold points = clip_faces(&a.face, &b.face, a.radius, b.radius, depth,
                                        vf_mul(pair.size, vf_splat(LEAST_SPAN)));
    const vlevers levers = find_levers(&a, &b, &points, job->wall == STATIC_WALL);
    const vbearing bearing = weigh_load(tuning, &pair, wide_load(row, WIDE_IMPULSE));
    const vfloat rest =
        job->wall ? wide_load(row, GIVEN_REST) : vf_mul(pair.size, vf_splat(tuning->slop));
    UNROLL
    for (int k = 0; k < 2; k++) {
        pair.parting = levers.speed[k];
        vaim aim =
            aim_contacts(tuning, &pair, &bearing, vf_sub(points.depth[k], vf_min(rest, vf_zero())),
                         vf_max(rest, vf_zero()));
        if (vm_bits(vf_less(vf_zero(), softness)))
            aim = soften_aim(tuning, &pair, points.depth[k], softness, aim);
        wide_store(row, MANIFOLD_TARGET + k,
                   k ? vf_select(points.has_two, aim.target, vf_splat(LEAST_TARGET)) : aim.target);
        wide_store(row, MANIFOLD_PUSH + k,
                   k ? vf_select(points.has_two, aim.push, vf_splat(LEAST_TARGET)) : aim.push);
    }
    wide_store(row, MANIFOLD_TARGET + 2, vf_negate(levers.speed[2]));
    wide_store(row, MANIFOLD_FRICTION,
               vf_min(vf_mul(wide_load(row, MANIFOLD_FRICTION), vf_mul(a.grip, b.grip)),
                      vf_splat(MOST_FRICTION)));
    const vfloat compliance = vf_select(
        vf_less(vf_zero(), softness),
        vf_div(softness, vf_mul(vf_sub(vf_splat(1), softness), bearing.scale)),
        vf_div(job->wall == PUSHER_WALL ? vf_splat(tuning->pusher_compliance) : bearing.compliance,
               bearing.brevity));
    store_masses(row, &a, &b, &levers, compliance, points.has_two);
    recall_impulses(row, &points, bearing.scale, pair.size);
    mark_forced(row + (ptrdiff_t)(MANIFOLD_FIELDS + WIDE_PAIR) * BLOCK, pair.forced);
    wide_store(row, MANIFOLD_WORK, vf_zero());
}

static void fill_manifolds(const manifold_job *job) {
    for (size_t i = job->first; i < job->end; i += LANES)
        fill_manifold_lanes(job, wide_words(job->rows, i, 0));
}

static void keep_manifolds(const uint32_t *group, float carry, float scale, kept_manifolds *kept) {
    for (size_t lane = 0; lane < BLOCK; lane += LANES) {
        const uint32_t *row = group + lane;
        const vint pair = vf_bits(wide_load(row, MANIFOLD_FIELDS + WIDE_PAIR));
        const vfloat factor = vf_select(vi_less(pair, vi_splat(0)), vf_splat(scale), vf_splat(1));
        vfloat now[3], next[3];
        UNROLL
        for (int k = 0; k < 3; k++) {
            now[k] = wide_load(row, WIDE_IMPULSE + k);
            const vfloat ahead = vf_add(
                now[k], vf_mul(vf_splat(carry), vf_sub(now[k], wide_load(row, WIDE_BEFORE + k))));
            next[k] = vf_add(vf_clamp(vf_mul(ahead, factor), vf_splat(k < 2 ? 0 : -MOST_KEPT),
                                      vf_splat(MOST_KEPT)),
                             vf_zero());
        }
        vi_store(kept->pair + lane, vi_and(pair, vi_splat(INT32_MAX)));
        vf_store(kept->momentum + lane,
                 vf_mul(vf_add(now[0], now[1]), wide_load(row, MANIFOLD_FIELDS + WIDE_MASS)));
        vf_store(kept->total + lane, vf_add(next[0], next[1]));
        vf_store(kept->second + lane, next[1]);
        vf_store(kept->friction + lane, next[2]);
        vf_store(kept->feature + lane, wide_load(row, MANIFOLD_FEATURE));
    }
}

#endif
