#include "cast_cracks.h"

#include "../collide/walls.h"
#include "../geometry/vec3.h"

/* In flush tolerances: how far past the mouth, and how far to each side, there must be wall. */
#define CRACK_DEPTH 32
#define CRACK_SIDE 4

static bool touches_a_wall(const wall_search *near, const solid *spot, double tolerance) {
    for (uint32_t i = 0; i < near->count; i++) {
        const solid wall = near_wall(near, i);
        if (solids_separate(near->batch->shared.bodies->exact, &wall, spot).distance <= tolerance)
            return true;
    }
    return false;
}

/* Eight sides tell a crack from the hollow edge between a floor and a wall. */
static bool is_walled_in(const wall_search *near, vec3 ahead, double tolerance) {
    static const double sides[8][2] = {{1, 0},     {-1, 0},     {0, 1},      {0, -1},
                                       {0.7, 0.7}, {-0.7, 0.7}, {0.7, -0.7}, {-0.7, -0.7}};
    const bool is_flat = near->batch->shared.bodies->axes == 2;
    const vec3 left = is_flat ? (vec3){-ahead.y, ahead.x, 0} : vec3_unit(vec3_across(ahead)),
               up = vec3_cross(ahead, left);
    for (int k = 0; k < (is_flat ? 2 : 8); k++) {
        double aside[MAX_AXES];
        vec3_to_doubles(vec3_step(vec3_scale(left, sides[k][0]), up, sides[k][1]), aside);
        const solid spot = solid_moved(near->around, aside, CRACK_SIDE * tolerance);
        if (!touches_a_wall(near, &spot, tolerance)) return false;
    }
    return true;
}

bool find_crack_mouth(const query_batch *batch, const cast_leg *leg, approach *found) {
    const scene *bodies = batch->shared.bodies;
    const solid *mover = leg->mover;
    const double tolerance = flush_tolerance(leg->body, mover),
                 length = sqrt(dot3(leg->way, leg->way));
    approach mouth;
    if (mover->radius + (mover->core ? mover->scale * mover->core->thickness : 0) > tolerance ||
        length == 0 || !is_wall_body(bodies, scene_ref(bodies, leg->index)) ||
        !solid_advance(bodies->exact, leg->body, mover, leg->way, leg->start, tolerance, &mouth))
        return false;
    const solid inside =
        solid_moved(mover, leg->way, mouth.fraction + CRACK_DEPTH * tolerance / length);
    wall_search near = {.batch = batch,
                        .around = &inside,
                        .gap = CRACK_SIDE * tolerance,
                        .depth = HUGE_VAL,
                        .query = leg->query,
                        .joined = leg->index};
    find_near_walls(&near);
    /* Within another wall, a graze is only a graze. */
    if (near.count < 2 || touches_a_wall(&near, &inside, -CRACK_SIDE * tolerance) ||
        !is_walled_in(&near, vec3_scale(vec3_from_doubles(leg->way), 1 / length), tolerance))
        return false;
    /* The rest of the way to the surface. */
    const double closing = real_max(-dot3(mouth.between.normal, leg->way), CRACK_SINE * length);
    if (mouth.fraction > 0 || closing > CRACK_SINE * length)
        mouth.fraction = real_min(mouth.fraction + mouth.between.distance / closing, 1);
    mouth.between.distance = 0;
    *found = mouth;
    return true;
}
