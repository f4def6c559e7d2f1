/* A hit keeps its body and fraction, and only one on a wall's edge looks for that wall's
 * neighbours. Those are taken by rising index, so the order of the tiles decides nothing. */
#include "cast_seams.h"

#include "../collide/walls.h"
#include "../geometry/faces.h"
#include "cast_walls.h"

enum { MOST_FOOTING_ROUNDS = 64 };

/* A cast at a smaller angle to a surface goes along it. */
#define GRAZING_ANGLE 0x1p-16
/* Two normals with a larger product are the same. */
#define PARALLEL_NORMALS (1 - 0x1p-36)

static double cast_size(const solid *shape) {
    if (!shape->core) return shape->radius;
    return shape_size((shape_measures){(float)shape->scale * shape->core->thickness,
                                       (float)shape->scale * shape->core->extent, 0},
                      (float)shape->radius);
}

/* Whether a point is on a face other than the one with this normal. Most hits end here. */
static bool is_on_other_face(uint32_t axes, const solid *body, const double point[MAX_AXES],
                             vec3 normal, double slack) {
    face_list near;
    list_near_faces(axes, body, point, slack, &near);
    for (uint32_t i = 0; i < near.count; i++)
        if (vec3_dot(near.normals[i], normal) < PARALLEL_NORMALS) return true;
    return false;
}

static double depth_along(uint32_t axes, const solid *body, const solid *mover, vec3 way) {
    return solids_depth_along(axes, body, mover, (const double[]){way.x, way.y, way.z});
}

/* Normals */

/* The walls round a touch, and the best normal for them so far. */
typedef struct seam {
    const scene *bodies;
    const cast_touch *touch;
    vec3 travel;
    double noise, slack; /* Rounding; and that with the depth of a shape at rest. */
    uint32_t count;
    solid walls[MOST_NEIGHBOURS];
    double (*fault)(const struct seam *joint, vec3 normal);
    double least_fault;
    vec3 best;
} seam;

/* Least for the normal of one convex shape round all the walls. */
static double depth_in_walls(const seam *joint, vec3 normal) {
    double depth = -DBL_MAX;
    for (uint32_t i = 0; i < joint->count; i++)
        depth = real_max(
            depth, depth_along(joint->bodies->axes, &joint->walls[i], joint->touch->mover, normal));
    return depth;
}

/* In a hollow no plane has all the walls behind it. There a face is real if it goes on towards
 * where the cast came from, so that a point a little over it is just that far from the walls. */
static double unevenness(const seam *joint, vec3 normal) {
    const vec3 back =
        vec3_step(vec3_negate(joint->travel), normal, vec3_dot(joint->travel, normal));
    const double length = vec3_length(back), height = 8 * joint->noise;
    if (length == 0) return 0;
    const vec3 over = vec3_step(vec3_from_doubles(joint->touch->point), normal, height);
    solid spot = {0};
    vec3_to_doubles(vec3_step(over, back, 16 * height / length), spot.position);
    double nearest = DBL_MAX;
    for (uint32_t i = 0; i < joint->count; i++)
        nearest = real_min(nearest,
                           solids_separate(joint->bodies->exact, &joint->walls[i], &spot).distance);
    return fabs(nearest - height);
}

static void try_seam_normal(seam *joint, vec3 normal) {
    const cast_touch *touch = joint->touch;
    if ((touch->fraction > 0 && vec3_dot(normal, joint->travel) >= 0) ||
        depth_along(joint->bodies->axes, touch->body, touch->mover, normal) > joint->slack)
        return;
    const double fault = joint->fault(joint, normal);
    if (fault < joint->least_fault) joint->least_fault = fault, joint->best = normal;
}

static void try_faces_of(seam *joint, const solid *body, double sign) {
    face_list near;
    list_near_faces(joint->bodies->axes, body, joint->touch->point, HUGE_VAL, &near);
    for (uint32_t i = 0; i < near.count; i++)
        try_seam_normal(joint, vec3_scale(near.normals[i], sign));
}

/* Looks for a normal whose fault is under `limit`. The first of equals wins. */
static bool find_seam_normal(seam *joint, double (*fault)(const seam *, vec3), double limit) {
    joint->fault = fault;
    joint->least_fault = limit;
    for (uint32_t i = 0; i < joint->count; i++) {
        try_faces_of(joint, &joint->walls[i], 1);
        const separation between =
            solids_separate(joint->bodies->exact, &joint->walls[i], joint->touch->mover);
        try_seam_normal(joint, vec3_from_doubles(between.normal));
    }
    try_faces_of(joint, joint->touch->mover, -1);
    return joint->least_fault < limit;
}

/* Whether a face other than `own` parts the two solids too. A plain hit on a corner has none. */
static bool has_rival_face(const seam *joint, const solid *body, double sign, vec3 own) {
    const uint32_t axes = joint->bodies->axes;
    face_list near;
    list_near_faces(axes, body, joint->touch->point, 2 * joint->slack, &near);
    for (uint32_t i = 0; i < near.count; i++) {
        const vec3 normal = vec3_scale(near.normals[i], sign);
        if (vec3_dot(normal, own) < PARALLEL_NORMALS &&
            depth_along(axes, joint->touch->body, joint->touch->mover, normal) <= joint->slack)
            return true;
    }
    return false;
}

static void gather_seam_walls(query_batch *batch, seam *joint) {
    solid spot = {0};
    memcpy(spot.position, joint->touch->point, sizeof spot.position);
    wall_search search = {.batch = batch,
                          .around = &spot,
                          .gap = 2 * joint->slack,
                          .depth = HUGE_VAL,
                          .query = joint->touch->query,
                          .joined = joint->touch->index};
    find_near_walls(&search);
    joint->count = search.count;
    for (uint32_t i = 0; i < search.count; i++) joint->walls[i] = near_wall(&search, i);
}

static bool replace_hidden_normal(seam *joint, vec3 own) {
    const cast_touch *touch = joint->touch;
    const double depth = depth_along(joint->bodies->axes, touch->body, touch->mover, own),
                 depth_in_all = depth_in_walls(joint, own);
    if (depth_in_all <= depth + joint->noise) return false;
    if (find_seam_normal(joint, depth_in_walls, real_min(depth_in_all, 2 * joint->slack)))
        return true;
    return touch->fraction > 0 && unevenness(joint, own) > joint->noise &&
           find_seam_normal(joint, unevenness, joint->noise);
}

void mend_seam_normal(query_batch *batch, const cast_touch *touch, double normal[MAX_AXES]) {
    const scene *bodies = batch->shared.bodies;
    if (!touch->body->core) return;
    const vec3 own = vec3_from_doubles(normal),
               travel = vec3_from_doubles(batch->inputs.travel[touch->query]);
    /* Fractions that round to one float are a tie, which the body met later may win. */
    const double noise = flush_tolerance(touch->body, touch->mover) +
                         small_beside(touch->body, 0x1p-22 * touch->fraction * vec3_length(travel)),
                 slack =
                     noise + (touch->fraction > 0 ? 0 : RESTING_DEPTH * cast_size(touch->mover));
    if (!is_on_other_face(bodies->axes, touch->body, touch->point, own, slack) ||
        !is_wall_body(bodies, scene_ref(bodies, touch->index)))
        return;
    seam joint = {
        .bodies = bodies, .touch = touch, .travel = travel, .noise = noise, .slack = slack};
    /* A round shape meets a piece's tip and the surface beside it at once, over a short arc. */
    if (touch->fraction > 0 && touch->mover->radius == 0 &&
        !has_rival_face(&joint, touch->body, 1, own) &&
        !has_rival_face(&joint, touch->mover, -1, own))
        return;
    gather_seam_walls(batch, &joint);
    if (joint.count > 1 && replace_hidden_normal(&joint, own)) vec3_to_doubles(joint.best, normal);
}

/* SWATH_ENTERING */

static bool heads_into(const double travel[MAX_AXES], const double normal[MAX_AXES]) {
    return dot3(travel, normal) < -GRAZING_ANGLE * sqrt(dot3(travel, travel));
}

static bool is_under_footing(const query_batch *batch, uint32_t query, const foothold *hold,
                             const solid *body, uint32_t index) {
    const scene *bodies = batch->shared.bodies;
    const solid *shape = &batch->inputs.shapes[query];
    const double tolerance = RESTING_STEP * cast_size(shape) + flush_tolerance(body, shape);
    return solid_height(bodies->axes, body, shape->position, hold->normal) <=
               hold->height + tolerance &&
           walls_join(bodies, scene_ref(bodies, hold->index), scene_ref(bodies, index));
}

static void add_foothold(query_batch *batch, uint32_t query, uint32_t index) {
    const scene *bodies = batch->shared.bodies;
    const solid wall = scene_solid(bodies, scene_ref(bodies, index)),
                *shape = &batch->inputs.shapes[query];
    const separation between = solids_separate(bodies->exact, &wall, shape);
    foothold hold = {.index = index};
    double point[MAX_AXES];
    memcpy(hold.normal, between.normal, sizeof hold.normal);
    mean_contact_point(bodies->exact, &wall, shape, &between, point);
    mend_seam_normal(batch, &(cast_touch){query, index, &wall, shape, 0, point}, hold.normal);
    hold.height = solid_height(bodies->axes, &wall, shape->position, hold.normal);
    hold.is_entered = heads_into(batch->inputs.travel[query], hold.normal);

    footing *ground = &batch->footings[query];
    for (uint32_t k = 0; k < ground->count; k++)
        if (dot3(ground->holds[k].normal, hold.normal) >= PARALLEL_NORMALS &&
            is_under_footing(batch, query, &ground->holds[k], &wall, index))
            return;
    if (ground->count < MOST_FOOTHOLDS) ground->holds[ground->count++] = hold;
}

void find_footing(query_batch *batch, uint32_t query) {
    const solid *shape = &batch->inputs.shapes[query];
    wall_search search = {.batch = batch,
                          .around = shape,
                          .gap = RESTING_STEP * cast_size(shape),
                          .depth = RESTING_DEPTH * cast_size(shape),
                          .query = query,
                          .joined = NO_BODY};
    batch->footings[query].count = 0;
    for (int round = 0; round < MOST_FOOTING_ROUNDS; round++) {
        find_near_walls(&search);
        for (uint32_t i = 0; i < search.count; i++) add_foothold(batch, query, search.index[i]);
        if (search.count < MOST_NEIGHBOURS || batch->footings[query].count == MOST_FOOTHOLDS) break;
        search.least = search.index[MOST_NEIGHBOURS - 1] + 1;
    }
}

bool cast_passes_over(const query_batch *batch, uint32_t query, const uint32_t *item,
                      bool at_start) {
    const scene *bodies = batch->shared.bodies;
    const footing *ground = &batch->footings[query];
    const uint32_t index = tag_index(item[record_tag(bodies->axes)]);
    const solid body = record_solid(bodies, item);
    bool is_entered = false;
    for (uint32_t k = 0; k < ground->count; k++) {
        if (!is_under_footing(batch, query, &ground->holds[k], &body, index)) continue;
        if (!ground->holds[k].is_entered) return true;
        is_entered = true;
    }
    /* A ray that goes down a seam enters the floor, though it enters neither tile. */
    if (!at_start || is_entered) return false;
    const separation between = solids_separate(bodies->exact, &body, &batch->inputs.shapes[query]);
    return !heads_into(batch->inputs.travel[query], between.normal);
}
