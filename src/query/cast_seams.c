/* A hit keeps its body and fraction, and only one on a wall's edge looks for that wall's
 * neighbours. Those are taken by rising index, so the order of the tiles decides nothing. */
#include "cast_seams.h"

#include "../geometry/hull.h"

enum { MOST_NEIGHBOURS = 16, MOST_FOOTING_ROUNDS = 64 };

/* Walls are flush within this share of their coordinates: several times their rounding. */
#define FLUSH 0x1p-20
/* But never beyond this share of their size. */
#define MOST_UNEVENNESS 0x1p-10
/* A shape rests on a wall if it is sunk by no more than this share of its size... */
#define RESTING_DEPTH 0.1
/* ...and slides over steps of this share, as in a step of the world. */
#define RESTING_STEP 0.0025
/* A cast at a smaller angle to a surface goes along it. */
#define GRAZING_ANGLE 0x1p-16
/* Two normals with a larger product are the same. */
#define PARALLEL_NORMALS (1 - 0x1p-36)

/* Walls */

static bool is_cast_wall(const scene *bodies, uint32_t ref) {
    if (ref_table(ref) == STATICS) return true;
    bool is_wall = scene_word(bodies, ref, COLUMN_MOTION) == SWATH_KINEMATIC;
    for (uint32_t axis = 0; is_wall && axis < MAX_AXES; axis++)
        is_wall = scene_float(bodies, ref, COLUMN_SPIN + axis) == 0;
    return is_wall;
}

static float wall_speed(const scene *bodies, uint32_t ref, uint32_t axis) {
    return ref_table(ref) == STATICS ? 0 : scene_float(bodies, ref, COLUMN_VELOCITY + axis);
}

static bool walls_join(const scene *bodies, uint32_t wall_index, uint32_t other_index) {
    const uint32_t wall = scene_ref(bodies, wall_index), other = scene_ref(bodies, other_index);
    bool join = is_cast_wall(bodies, other);
    for (uint32_t axis = 0; join && axis < bodies->axes; axis++)
        join = wall_speed(bodies, wall, axis) == wall_speed(bodies, other, axis);
    return join;
}

static double solid_span(const solid *body) {
    return fabs(body->position[0]) + fabs(body->position[1]) + fabs(body->position[2]) +
           body->radius + (body->core ? body->core->extent : 0);
}

/* Far from the origin, rounding must not swallow a real step. */
static double small_beside(const solid *wall, double length) {
    return real_min(length,
                    MOST_UNEVENNESS * (wall->radius + (wall->core ? wall->core->extent : 0)));
}

static double flush_tolerance(const solid *wall, const solid *other) {
    return small_beside(wall, FLUSH * (solid_span(wall) + solid_span(other)));
}

static double cast_size(const solid *shape) {
    if (!shape->core) return shape->radius;
    return shape_size((shape_measures){(float)shape->scale * shape->core->thickness,
                                       (float)shape->scale * shape->core->extent, 0},
                      (float)shape->radius);
}

/* Faces */

static mat3 frame_of_solid(uint32_t axes, const solid *body) {
    if (axes == 3) return mat3_from_quaternion(body->rotation);
    const vec3 x = vec3_unit((vec3){body->rotation[0], body->rotation[1], 0});
    return (mat3){x, {-x.y, x.x, 0}, {0, 0, 1}};
}

static uint32_t count_faces(uint32_t axes, const solid *body) {
    if (!body->core || body->core->count < 2) return 0;
    return axes == 3 ? body->core->hull->face_count : body->core->count;
}

/* In the outline's own frame. */
static hull_face outline_face(uint32_t axes, const outline *core, size_t i) {
    if (axes == 3) return core->hull->faces[i];
    const float *from = core->vertices + 2 * i,
                *to = i + 1 < core->count ? from + 2 : core->vertices;
    const vec3 normal = vec3_unit((vec3){(double)to[1] - from[1], (double)from[0] - to[0], 0});
    return (hull_face){normal, normal.x * from[0] + normal.y * from[1]};
}

/* Whether a point is on a face other than the one with this normal. Most hits end here. */
static bool is_on_other_face(uint32_t axes, const solid *body, const double point[MAX_AXES],
                             vec3 normal, double slack) {
    const mat3 frame = frame_of_solid(axes, body);
    const vec3 offset = vec3_sub(vec3_from_doubles(point), vec3_from_doubles(body->position)),
               at = mat3_apply_inverse(&frame, offset), own = mat3_apply_inverse(&frame, normal);
    for (uint32_t i = 0, count = count_faces(axes, body); i < count; i++) {
        const hull_face face = outline_face(axes, body->core, i);
        if (vec3_dot(face.normal, at) - face.offset - body->radius >= -slack &&
            vec3_dot(face.normal, own) < PARALLEL_NORMALS)
            return true;
    }
    return false;
}

/* How far `mover` must go along a direction to be wholly past `body`. */
static double depth_along(uint32_t axes, const solid *body, const solid *mover, vec3 way) {
    return solid_height(axes, body, mover->position, (const double[]){way.x, way.y, way.z}) +
           solid_height(axes, mover, mover->position, (const double[]){-way.x, -way.y, -way.z});
}

/* Neighbours */

/* The walls of lowest index, from `least` on, that a cast may find and that are near a solid. */
typedef struct wall_search {
    query_batch *batch;
    const solid *around;
    double gap, depth; /* They are no farther from it, and no deeper in it. */
    uint32_t query, least;
    uint32_t joined; /* The index of a wall that they must join, or NO_BODY. */
    uint32_t count, index[MOST_NEIGHBOURS];
} wall_search;

static bool note_near_wall(void *context, uint32_t number, const uint32_t *item) {
    (void)number;
    wall_search *search = context;
    const scene *bodies = search->batch->shared.bodies;
    const uint32_t index = tag_index(item[record_tag(bodies->axes)]);
    if (index < search->least || query_skips(search->batch, search->query, index) ||
        (search->count == MOST_NEIGHBOURS && index > search->index[MOST_NEIGHBOURS - 1]) ||
        !walls_join(bodies, search->joined == NO_BODY ? index : search->joined, index))
        return true;
    const solid wall = record_solid(bodies, item);
    const double distance = solids_separate(bodies->exact, &wall, search->around).distance,
                 noise = flush_tolerance(&wall, search->around);
    if (distance > search->gap + noise || distance < -search->depth - noise) return true;
    search->count += search->count < MOST_NEIGHBOURS;
    uint32_t at = search->count - 1;
    for (; at && search->index[at - 1] > index; at--) search->index[at] = search->index[at - 1];
    search->index[at] = index;
    return true;
}

static void find_near_walls(wall_search *search) {
    static const double still[MAX_AXES] = {0};
    const query_context *shared = &search->batch->shared;
    const box bounds = solid_swept_box(shared->bodies->exact, search->around, still,
                                       search->gap + 2 * FLUSH * solid_span(search->around));
    const tile_cache_search wanted = {1, &bounds, shared->layers, note_near_wall, search, NULL};
    search->count = 0;
    for (uint32_t t = MOVERS; t <= STATICS; t++)
        tile_cache_probe(&shared->cache->table[t], shared->kernels, &wanted,
                         search->batch->scratch);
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
    const uint32_t axes = joint->bodies->axes, count = count_faces(axes, body);
    if (count == 0) return;
    const mat3 frame = frame_of_solid(axes, body);
    for (uint32_t i = 0; i < count; i++)
        try_seam_normal(
            joint, vec3_scale(mat3_apply(&frame, outline_face(axes, body->core, i).normal), sign));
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
    const uint32_t axes = joint->bodies->axes, count = count_faces(axes, body);
    if (count == 0) return false;
    const mat3 frame = frame_of_solid(axes, body);
    for (uint32_t i = 0; i < count; i++) {
        const vec3 normal =
            vec3_scale(mat3_apply(&frame, outline_face(axes, body->core, i).normal), sign);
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
    for (uint32_t i = 0; i < search.count; i++)
        joint->walls[i] = scene_solid(joint->bodies, scene_ref(joint->bodies, search.index[i]));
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
        !is_cast_wall(bodies, scene_ref(bodies, touch->index)))
        return;
    seam joint = {
        .bodies = bodies, .touch = touch, .travel = travel, .noise = noise, .slack = slack};
    if (touch->fraction > 0 && !has_rival_face(&joint, touch->body, 1, own) &&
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
           walls_join(bodies, hold->index, index);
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
