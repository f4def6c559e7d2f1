#include "buried.h"

#include "../collide/walls.h"
#include "../geometry/advance.h"
#include "../geometry/faces.h"
#include "blow.h"
#include "one_way.h"

/* The share of its size by which a body that is free may be sunk. */
#define FREE_DEPTH 0.05
/* The continuous pass stops one at a seam if it is sunk by more than this share of its thickness.
 */
#define CATCHING_DEPTH 0.5
/* The share of its way out that it goes in a tick. */
#define EXIT_RATE 0.2
#define SAME_WAY 0.9999

enum { MOST_WALLS = 8, MOST_WAYS = 16, MOST_STRIDES = 48, PUSH_ROUNDS = 8 };

typedef struct burial {
    const step_context *step;
    const box_grid *kinematics; /* NULL if it is in static bodies. */
    uint32_t ref, index;
    uint32_t deepest; /* The ref of the wall that the others join. */
    solid body;
    double tolerance;
    bool has_hidden_walls;
    size_t wall_count;
    solid walls[MOST_WALLS];
    separation out[MOST_WALLS]; /* With the normal out of the wall. */
} burial;

/* What the walls that it is in do to a solid, or else the static ones. With no `travel` it stands.
 */
typedef struct wall_check {
    const burial *of;
    bool of_statics;
    solid body;
    double tolerance;
    const double *way, *travel;
    bool is_blocked;
    double stride; /* Along `way`, to pass all that block it. */
} wall_check;

static bool meet_wall(wall_check *search, uint32_t index) {
    const scene *bodies = search->of->step->bodies;
    const uint32_t ref = scene_ref(bodies, index);
    if (!(terms_between(bodies, search->of->index, index)->actions & SWATH_SEPARATE) ||
        is_one_way(bodies, ref) || is_sleeper(bodies, ref))
        return true;
    const solid wall = scene_solid(bodies, ref);
    const separation between = solids_separate(bodies->exact, &wall, &search->body);
    approach near;
    if (search->travel ? !solid_advance(bodies->exact, &wall, &search->body, search->travel,
                                        &between, -search->tolerance, &near)
                       : between.distance > -search->tolerance)
        return true;
    search->is_blocked = true;
    if (!search->way) return false;
    search->stride = real_max(search->stride,
                              solids_depth_along(bodies->axes, &wall, &search->body, search->way));
    return true;
}

static bool meet_static_wall(void *context, uint32_t number, const uint32_t *item) {
    (void)number;
    wall_check *search = context;
    return meet_wall(search, tag_index(item[record_tag(search->of->step->bodies->axes)]));
}

static bool meet_kinematic_wall(void *context, const grid_entry *entry) {
    wall_check *search = context;
    const scene *bodies = search->of->step->bodies;
    return !walls_join(bodies, search->of->deepest, scene_ref(bodies, entry->index)) ||
           meet_wall(search, entry->index);
}

static wall_check check_walls(wall_check search) {
    const step_context *step = search.of->step;
    const scene *bodies = step->bodies;
    const box bounds =
        solid_swept_box(bodies->exact, &search.body,
                        search.travel ? search.travel : (const double[MAX_AXES]){0}, 0);
    if (search.of->kinematics && !search.of_statics)
        grid_search(search.of->kinematics, &bounds, meet_kinematic_wall, &search);
    else if (bodies->table[STATICS].count)
        tile_cache_probe(
            step->statics, step->frame->kernels,
            &(tile_cache_search){1, &bounds,
                                 bodies->rules.separates[scene_layer(bodies, search.of->index)],
                                 meet_static_wall, &search, NULL},
            frame_worker(step->frame, 0));
    return search;
}

/* Whether its contacts alone lead to a free place, as they do in a corner. */
static bool contacts_free_it(const burial *job) {
    double shift[MAX_AXES] = {0};
    for (size_t k = 0; k < PUSH_ROUNDS * job->wall_count; k++) {
        const separation *out = &job->out[k % job->wall_count];
        const double depth = real_max(-out->distance - dot3(out->normal, shift), 0);
        for (int axis = 0; axis < MAX_AXES; axis++) shift[axis] += depth * out->normal[axis];
    }
    return !check_walls((wall_check){.of = job,
                                     .body = solid_moved(&job->body, shift, 1),
                                     .tolerance = job->tolerance})
                .is_blocked;
}

static bool would_catch(const burial *job) {
    bool catches = job->has_hidden_walls;
    for (size_t k = 0; k < job->wall_count; k++)
        catches &= dot3(job->out[k].normal, job->out[0].normal) > SAME_WAY &&
                   -job->out[k].distance > CATCHING_DEPTH * solid_thickness(&job->body);
    return catches;
}

/* How far it must go along a way to be free, or `most` if that is no nearer. The strides grow, so
 * that any depth is reached. */
static double exit_distance(const burial *job, const double way[MAX_AXES], double most) {
    double distance = 0;
    for (int k = 0; k < MOST_STRIDES && distance < most; k++) {
        const wall_check found =
            check_walls((wall_check){.of = job,
                                     .body = solid_moved(&job->body, way, distance),
                                     .tolerance = job->tolerance,
                                     .way = way});
        if (!found.is_blocked) return distance;
        distance += real_max(found.stride, distance / 4);
    }
    return most;
}

static solid centre_of(const solid *body) {
    solid centre = {0};
    memcpy(centre.position, body->position, sizeof centre.position);
    return centre;
}

static bool blocks_centre(const burial *job, const double *travel) {
    return check_walls((wall_check){.of = job, .body = centre_of(&job->body), .travel = travel})
        .is_blocked;
}

/* The continuous pass does not check the travel that is given here. */
static bool statics_block(const burial *job, const solid *body, const double travel[MAX_AXES]) {
    wall_check whole = {.of = job,
                        .of_statics = true,
                        .body = *body,
                        .tolerance = job->tolerance,
                        .travel = travel},
               centre = {.of = job, .of_statics = true, .body = centre_of(body), .travel = travel};
    return check_walls(whole).is_blocked || check_walls(centre).is_blocked;
}

static size_t add_way(double ways[MOST_WAYS][MAX_AXES], size_t count, const double way[MAX_AXES]) {
    for (size_t k = 0; k < count; k++)
        if (dot3(ways[k], way) > SAME_WAY) return count;
    memcpy(ways[count], way, sizeof *ways);
    return count + 1;
}

static size_t list_ways(const burial *job, double ways[MOST_WAYS][MAX_AXES]) {
    const uint32_t axes = job->step->bodies->axes;
    size_t count = 0;
    for (size_t k = 0; k < job->wall_count; k++) count = add_way(ways, count, job->out[k].normal);
    for (size_t k = 0; k < job->wall_count; k++) {
        face_list near;
        list_near_faces(axes, &job->walls[k], job->body.position, HUGE_VAL, &near);
        for (size_t face = 0; face < near.count && count < MOST_WAYS; face++) {
            double normal[MAX_AXES];
            vec3_to_doubles(near.normals[face], normal);
            count = add_way(ways, count, normal);
        }
    }
    return count;
}

/* A body whose centre is in the open, as in a passage too narrow for it, may neither cross a wall
 * nor go far. No way out of kinematic walls leads into a static one. */
static bool find_shortest_way(const burial *job, double travel[MAX_AXES]) {
    const bool is_inside = blocks_centre(job, NULL);
    const double most = is_inside
                            ? SWATH_MAX_VALUE
                            : 2 * (job->body.radius +
                                   (job->body.core ? job->body.scale * job->body.core->extent : 0));
    double ways[MOST_WAYS][MAX_AXES], best = most;
    for (size_t k = 0, count = list_ways(job, ways); k < count; k++) {
        const double distance = exit_distance(job, ways[k], best),
                     whole[] = {ways[k][0] * distance, ways[k][1] * distance,
                                ways[k][2] * distance};
        if (distance >= best || (!is_inside && blocks_centre(job, whole)) ||
            (job->kinematics && statics_block(job, &job->body, whole)))
            continue;
        best = distance;
        memcpy(travel, whole, sizeof whole);
    }
    return best > 0 && best < most;
}

/* Of the walls, where the body is. */
static double wall_speed_along(const burial *job, const double way[MAX_AXES]) {
    const step_context *step = job->step;
    const solid wall = scene_solid(step->bodies, job->deepest);
    const turn turning = turn_of(step->bodies, job->deepest, 1);
    const vec3 lever =
        vec3_sub(vec3_from_doubles(job->body.position), vec3_from_doubles(wall.position));
    return velocity_along(step, job->deepest, way) +
           vec3_dot(vec3_cross(vec3_from_doubles(turning.spin), lever), vec3_from_doubles(way));
}

/* As on the face that it leaves by, it keeps all of its velocity but what leads deeper. */
static bool plan_exit(const burial *job, way_of_exit *found) {
    const step_context *step = job->step;
    double out[MAX_AXES] = {0}, way[MAX_AXES], own[MAX_AXES] = {0}, travel[MAX_AXES];
    if ((!would_catch(job) && contacts_free_it(job)) || !find_shortest_way(job, out)) return false;
    vec3_to_doubles(vec3_unit(vec3_from_doubles(out)), way);
    const double dt = step->moves->dt, share = real_min(EXIT_RATE * dt / TICK, 1),
                 lacking =
                     real_max(wall_speed_along(job, way) - velocity_along(step, job->ref, way), 0);
    *found = (way_of_exit){.row = ref_row(moved_by(step->bodies, job->ref))};
    double velocity[MAX_AXES] = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        if (axis < step->bodies->axes)
            velocity[axis] = motion_velocity(step->moves, axis)[found->row] + lacking * way[axis];
        own[axis] = velocity[axis] * dt;
        travel[axis] = own[axis] + share * out[axis];
    }
    const solid freed = solid_moved(&job->body, out, 1);
    const bool is_stopped =
        job->kinematics ? statics_block(job, &job->body, travel) : statics_block(job, &freed, own);
    for (int axis = 0; axis < MAX_AXES; axis++) {
        found->travel[axis] = (float)(is_stopped ? share * out[axis] : travel[axis]);
        found->velocity[axis] = (float)(is_stopped ? 0 : velocity[axis]);
        if (fabs(job->body.position[axis] + found->travel[axis]) > SWATH_MAX_VALUE ||
            fabsf(found->velocity[axis]) > SWATH_MAX_VALUE)
            return false;
    }
    return true;
}

/* The wall of one of a body's pairs, if that is of the kind that it is in. Otherwise NO_REF. */
static uint32_t burying_wall(const burial *job, uint32_t pair) {
    const step_context *step = job->step;
    if ((step->roles[pair] & ROLE_KIND) != (job->kinematics ? ROLE_PUSHER : ROLE_STATIC))
        return NO_REF;
    const uint32_t ref = near_pair_at(step, pair).ref[(step->roles[pair] & ROLE_WALL_IS_B) != 0];
    return is_wall_body(step->bodies, ref) &&
                   firmness_of(terms_of_pair(step, pair), (const uint32_t[]){ref, job->ref}) == 1
               ? ref
               : NO_REF;
}

static void gather_walls(burial *job, const seam_scratch *seams, const island_set *islands) {
    const step_context *step = job->step;
    const uint32_t head = seams->heads.data[ref_row(job->ref)], *next = seams->next.data;
    const float *depths = list_floats(step->pairs, CONTACT_DEPTH);
    float most = 0;
    job->deepest = NO_REF;
    for (uint32_t link = head; link; link = next[link - 1]) {
        const uint32_t pair = islands->walls.data[link - 1], ref = burying_wall(job, pair);
        job->has_hidden_walls |= step->roles[pair] == ROLE_NONE;
        if (ref != NO_REF && depths[pair] > most) most = depths[pair], job->deepest = ref;
    }
    for (uint32_t link = head; job->deepest != NO_REF && link && job->wall_count < MOST_WALLS;
         link = next[link - 1]) {
        const uint32_t pair = islands->walls.data[link - 1], ref = burying_wall(job, pair);
        if (ref == NO_REF || !walls_join(step->bodies, job->deepest, ref)) continue;
        separation out = near_pair_at(step, pair).between;
        for (int axis = 0; step->roles[pair] & ROLE_WALL_IS_B && axis < MAX_AXES; axis++)
            out.normal[axis] *= -1;
        job->walls[job->wall_count] = scene_solid(step->bodies, ref);
        job->out[job->wall_count++] = out;
    }
}

swath_status index_kinematics(box_grid *grid, const step_context *step) {
    const scene *bodies = step->bodies;
    for (size_t row = 0; row < bodies->table[MOVERS].count; row++) {
        const uint32_t ref = make_ref(MOVERS, row);
        if (!is_wall_body(bodies, ref)) continue;
        const solid wall = scene_solid(bodies, ref);
        const box bounds = solid_swept_box(bodies->exact, &wall, (const double[MAX_AXES]){0}, 0);
        TRY(grid_add(grid, step->frame->memory, &bounds,
                     tag_index(scene_word(bodies, ref, COLUMN_TAG)), 0));
    }
    return SWATH_OK;
}

static swath_status try_burial(burial_scratch *scratch, const seam_scratch *seams,
                               const step_context *step, const island_set *islands, uint32_t ref) {
    const scene *bodies = step->bodies;
    const wall_depths sunk = step->sunk[ref_row(ref)];
    burial job = {.step = step,
                  .ref = ref,
                  .index = tag_index(scene_word(bodies, ref, COLUMN_TAG)),
                  .body = scene_solid(bodies, ref)};
    job.tolerance = FREE_DEPTH * body_size(bodies, ref) + position_noise(job.body.position, 0);
    const double least = real_max(RESTING_DEPTH * body_size(bodies, ref), job.tolerance);
    if (sunk.in_statics <= least && sunk.in_pushers <= least) return SWATH_OK;
    if (sunk.in_statics <= least) job.kinematics = &scratch->kinematics;
    gather_walls(&job, seams, islands);
    if (job.wall_count == 0) return SWATH_OK;
    if (job.kinematics && job.kinematics->count == 0)
        TRY(index_kinematics(&scratch->kinematics, step));
    TRY(frame_reserve_workers(step->frame, 1));
    TRY(ARRAY_EXTEND(step->frame->memory, &scratch->exits, scratch->count + 1));
    scratch->count += plan_exit(&job, &scratch->exits.data[scratch->count]);
    return SWATH_OK;
}

swath_status find_buried_bodies(burial_scratch *scratch, const seam_scratch *seams,
                                const step_context *step, const island_set *islands) {
    const scene *bodies = step->bodies;
    scratch->count = 0;
    if (!step->sunk) return SWATH_OK;
    grid_clear(&scratch->kinematics, bodies->axes);
    for (size_t row = 0; row < bodies->table[MOVERS].count; row++) {
        const uint32_t ref = make_ref(MOVERS, row);
        const double depth = real_max(step->sunk[row].in_statics, step->sunk[row].in_pushers);
        if (depth > 0 && depth > RESTING_DEPTH * body_size(bodies, ref))
            TRY(try_burial(scratch, seams, step, islands, ref));
    }
    return SWATH_OK;
}

void free_buried_bodies(const burial_scratch *scratch, const step_context *step) {
    for (size_t k = 0; step->sunk && k < scratch->count; k++) {
        const way_of_exit *found = &scratch->exits.data[k];
        for (uint32_t axis = 0; axis < MAX_AXES && axis < step->bodies->axes; axis++) {
            motion_travel(step->moves, axis)[found->row] = found->travel[axis];
            motion_velocity(step->moves, axis)[found->row] = found->velocity[axis];
        }
    }
}
