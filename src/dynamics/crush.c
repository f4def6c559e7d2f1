#include "crush.h"

/* It slides this many times as fast as the pusher sinks in, and by at most this share of its size
 * in a step. */
#define SLIDE_RATE 8.0
#define MOST_SLIDE 0.5
/* A pusher that sinks in by less than this share of its speed is crushing nothing. */
#define LEAST_CRUSH 0.02

/* At a right angle to the normal, and away from the pusher's middle if that tells a side. */
static void way_out(const solid *body, const solid *pusher, const double normal[MAX_AXES],
                    uint32_t axes, double way[MAX_AXES]) {
    for (int axis = 0; axis < MAX_AXES; axis++)
        way[axis] = body->position[axis] - pusher->position[axis];
    const double along = dot3(way, normal), square = dot3(way, way);
    for (int axis = 0; axis < MAX_AXES; axis++) way[axis] -= along * normal[axis];
    if (dot3(way, way) <= 0x1p-30 * square) {
        const bool in_plane = axes == 2 || fabs(normal[2]) < 0.5;
        way[0] = in_plane ? -normal[1] : 0, way[1] = in_plane ? normal[0] : -normal[2],
        way[2] = in_plane ? 0 : normal[1];
    }
    const double length = sqrt(dot3(way, way));
    for (int axis = 0; axis < MAX_AXES; axis++) way[axis] /= length;
}

void free_crushed_bodies(const step_context *step, const island_set *islands) {
    const scene *bodies = step->bodies;
    for (size_t k = 0; k < islands->wall_count; k++) {
        const uint32_t i = islands->walls.data[k];
        if ((step->roles[i] & ROLE_KIND) != ROLE_PUSHER) continue;
        const near_pair pair = near_pair_at(step, i);
        if (body_turns(bodies, scene_ref(bodies, pushed_body(step, i)))) continue;
        const bool wall_is_b = step->roles[i] & ROLE_WALL_IS_B;
        const uint32_t ref = pair.ref[!wall_is_b], pusher = pair.ref[wall_is_b];
        const double sinking = PUSHER_COMPLIANCE * step->impulses[i] * inverse_mass(bodies, ref),
                     speed =
                         (wall_is_b ? -1 : 1) * velocity_along(step, pusher, pair.between.normal);
        if (!(speed > 0 && sinking > LEAST_CRUSH * speed) ||
            -pair.between.distance <= SLOP * body_size(bodies, ref))
            continue;
        const solid body = scene_solid(bodies, ref), wall = scene_solid(bodies, pusher);
        double way[MAX_AXES];
        way_out(&body, &wall, pair.between.normal, bodies->axes, way);
        const double slide = real_min(SLIDE_RATE * real_min(sinking, speed) * step->moves->dt,
                                      MOST_SLIDE * body_size(bodies, ref));
        for (uint32_t axis = 0; axis < size_min(bodies->axes, MAX_AXES); axis++)
            motion_travel(step->moves, axis)[ref_row(moved_by(bodies, ref))] +=
                (float)(slide * way[axis]);
    }
}
