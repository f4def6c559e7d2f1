#include "buried.h"

#include "../geometry/advance.h"
#include "one_way.h"

/* As shares of its size: how deep a buried body is, and how deep a free one may be. */
#define BURIED_DEPTH 0.1
#define FREE_DEPTH 0.05
/* The share of its way out that it goes in a tick. */
#define EXIT_RATE 0.2
#define SAME_WAY 0.9999

enum { MOST_WALLS = 8, MOST_WAYS = 16, MOST_STRIDES = 48, PUSH_ROUNDS = 8 };

typedef struct burial {
    const step_context *step;
    uint32_t index;
    solid body;
    double tolerance;
    size_t wall_count;
    solid walls[MOST_WALLS];
    separation out[MOST_WALLS]; /* With the normal out of the wall. */
} burial;

/* What the static bodies do to a solid. With no `travel` it stands. */
typedef struct wall_check {
    const burial *of;
    solid body;
    double tolerance;
    const double *way, *travel;
    bool is_blocked;
    double stride; /* Along `way`, to pass all that block it. */
} wall_check;

static bool meet_wall(void *context, uint32_t number, const uint32_t *item) {
    (void)number;
    wall_check *search = context;
    const scene *bodies = search->of->step->bodies;
    const uint32_t index = tag_index(item[record_tag(bodies->axes)]);
    if (!(terms_between(bodies, search->of->index, index)->actions & SWATH_SEPARATE)) return true;
    if (is_one_way(bodies, scene_ref(bodies, index))) return true;
    const solid wall = record_solid(bodies, item);
    const separation between = solids_separate(bodies->exact, &wall, &search->body);
    approach near;
    if (search->travel ? !solid_advance(bodies->exact, &wall, &search->body, search->travel,
                                        &between, 0, &near)
                       : between.distance > -search->tolerance)
        return true;
    search->is_blocked = true;
    if (!search->way) return false;
    const double *from = search->body.position,
                 back[] = {-search->way[0], -search->way[1], -search->way[2]};
    search->stride =
        real_max(search->stride, solid_height(bodies->axes, &wall, from, search->way) +
                                     solid_height(bodies->axes, &search->body, from, back));
    return true;
}

static wall_check check_walls(wall_check search) {
    const step_context *step = search.of->step;
    const scene *bodies = step->bodies;
    const box bounds =
        solid_swept_box(bodies->exact, &search.body,
                        search.travel ? search.travel : (const double[MAX_AXES]){0}, 0);
    tile_cache_probe(step->statics, step->frame->kernels,
                     &(tile_cache_search){
                         1, &bounds, bodies->rules.separates[scene_layer(bodies, search.of->index)],
                         meet_wall, &search, NULL},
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

static bool blocks_centre(const burial *job, const double *travel) {
    solid centre = {0};
    memcpy(centre.position, job->body.position, sizeof centre.position);
    return check_walls((wall_check){.of = job, .body = centre, .travel = travel}).is_blocked;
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
    for (size_t k = 0; k < job->wall_count; k++)
        for (size_t face = 0; face < solid_face_count(axes, &job->walls[k]) && count < MOST_WAYS;
             face++) {
            double normal[MAX_AXES];
            solid_face_normal(axes, &job->walls[k], face, normal);
            count = add_way(ways, count, normal);
        }
    return count;
}

/* A body whose centre is in the open, as in a passage too narrow for it, may neither cross a wall
 * nor go far. */
static void leave_by_shortest_way(const burial *job, size_t row) {
    const step_context *step = job->step;
    const bool is_inside = blocks_centre(job, NULL);
    const double most = is_inside
                            ? SWATH_MAX_VALUE
                            : 2 * (job->body.radius +
                                   (job->body.core ? job->body.scale * job->body.core->extent : 0));
    double ways[MOST_WAYS][MAX_AXES], best = most, travel[MAX_AXES] = {0};
    for (size_t k = 0, count = list_ways(job, ways); k < count; k++) {
        const double distance = exit_distance(job, ways[k], best),
                     whole[] = {ways[k][0] * distance, ways[k][1] * distance,
                                ways[k][2] * distance};
        if (distance >= best || (!is_inside && blocks_centre(job, whole))) continue;
        best = distance;
        memcpy(travel, whole, sizeof travel);
    }
    const double share = real_min(EXIT_RATE * step->moves->dt / TICK, 1);
    for (uint32_t axis = 0; best < most && axis < MAX_AXES && axis < step->bodies->axes; axis++)
        motion_travel(step->moves, axis)[ref_row(moved_by(step->bodies, make_ref(MOVERS, row)))] =
            (float)(share * travel[axis]);
}

static void gather_walls(burial *job, const seam_scratch *seams, const island_set *islands,
                         size_t row) {
    const step_context *step = job->step;
    for (uint32_t link = seams->heads.data[row]; link && job->wall_count < MOST_WALLS;
         link = seams->next.data[link - 1]) {
        const uint32_t pair = islands->walls.data[link - 1];
        if ((step->roles[pair] & ROLE_KIND) != ROLE_STATIC) continue;
        near_pair near = near_pair_at(step, pair);
        const bool wall_is_b = step->roles[pair] & ROLE_WALL_IS_B;
        for (int axis = 0; wall_is_b && axis < MAX_AXES; axis++) near.between.normal[axis] *= -1;
        job->walls[job->wall_count] = scene_solid(step->bodies, near.ref[wall_is_b]);
        job->out[job->wall_count++] = near.between;
    }
}

swath_status free_buried_bodies(const seam_scratch *seams, const step_context *step,
                                const island_set *islands) {
    const scene *bodies = step->bodies;
    for (size_t row = 0; step->sunk && row < bodies->table[MOVERS].count; row++) {
        const uint32_t ref = make_ref(MOVERS, row);
        const float depth = step->sunk[row].in_statics;
        if (!(depth > 0 && depth > BURIED_DEPTH * body_size(bodies, ref))) continue;
        burial job = {.step = step,
                      .index = tag_index(scene_word(bodies, ref, COLUMN_TAG)),
                      .body = scene_solid(bodies, ref)};
        job.tolerance = FREE_DEPTH * body_size(bodies, ref) + position_noise(job.body.position, 0);
        if (depth <= job.tolerance) continue;
        TRY(frame_reserve_workers(step->frame, 1));
        gather_walls(&job, seams, islands, row);
        if (job.wall_count && !contacts_free_it(&job)) leave_by_shortest_way(&job, row);
    }
    return SWATH_OK;
}
