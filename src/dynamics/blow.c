#include "blow.h"

static vec3 velocity_now(const step_context *step, uint32_t ref) {
    double velocity[MAX_AXES] = {0};
    for (uint32_t axis = 0;
         ref_table(ref) == MOVERS && axis < MAX_AXES && axis < step->bodies->axes; axis++)
        velocity[axis] = motion_velocity(step->moves, axis)[ref_row(moved_by(step->bodies, ref))];
    return vec3_from_doubles(velocity);
}

/* How a wall's surface moves about it. All zeros for a dynamic body. */
static turn surface_turn(const scene *bodies, uint32_t ref) {
    const uint32_t motion = scene_word(bodies, ref, COLUMN_MOTION);
    turn turning = motion == SWATH_KINEMATIC ? turn_of(bodies, ref, 1) : (turn){0};
    if (motion == SWATH_STATIC)
        vec3_to_doubles(body_vector(bodies, ref, COLUMN_SPIN), turning.spin);
    return turning;
}

static vec3 belt_velocity(const scene *bodies, uint32_t ref) {
    return scene_word(bodies, ref, COLUMN_MOTION) == SWATH_STATIC
               ? body_vector(bodies, ref, COLUMN_VELOCITY)
               : (vec3){0, 0, 0};
}

vec3 sliding_velocity(const step_context *step, const uint32_t ref[2], const solid *pose,
                      const separation *between) {
    const scene *bodies = step->bodies;
    vec3 velocity[2];
    for (int side = 0; side < 2; side++) {
        velocity[side] = vec3_add(velocity_now(step, ref[side]), belt_velocity(bodies, ref[side]));
        if (!scene_has_spin(bodies)) continue;
        const turn turning = surface_turn(bodies, ref[side]);
        if (dot3(turning.spin, turning.spin) == 0) continue;
        const solid both[] = {pose ? pose[0] : scene_solid(bodies, ref[0]),
                              pose ? pose[1] : scene_solid(bodies, ref[1])};
        double point[MAX_AXES];
        mean_contact_point(bodies->exact, &both[0], &both[1], between, point);
        velocity[side] = vec3_add(
            velocity[side], vec3_cross(vec3_from_doubles(turning.spin),
                                       vec3_sub(vec3_from_doubles(point),
                                                turn_pivot(bodies->axes, &turning, &both[side]))));
    }
    return vec3_sub(velocity[1], velocity[0]);
}

blow_changes plain_blow(const step_context *step, const uint32_t ref[2], const solid *pose,
                        const separation *between, double speed, const rule_terms *terms) {
    double inverse[2];
    inverse_masses(step->bodies, ref[0], ref[1], inverse);
    const vec3 normal = vec3_from_doubles(between->normal);
    vec3 change = vec3_scale(normal, speed);
    if (terms->friction > 0) {
        const vec3 sliding = vec3_reject(sliding_velocity(step, ref, pose, between), normal);
        const double most = friction_between(step->bodies, ref, terms->friction) * speed,
                     length = vec3_length(sliding);
        change = vec3_step(change, sliding, length > most ? -most / length : -1);
    }
    const double mass = 1 / (inverse[0] + inverse[1]);
    blow_changes blow = {.impulse = speed * mass};
    vec3_to_doubles(vec3_scale(change, -inverse[0] * mass), blow.of.linear[0]);
    vec3_to_doubles(vec3_scale(change, inverse[1] * mass), blow.of.linear[1]);
    return blow;
}

pair_rates velocities_of(const step_context *step, const uint32_t ref[2]) {
    const scene *bodies = step->bodies;
    pair_rates rates;
    for (int side = 0; side < 2; side++) {
        vec3_to_doubles(velocity_now(step, ref[side]), rates.linear[side]);
        rates.spin[side] = body_turns(bodies, ref[side])
                               ? motion_spin(step->moves, 2)[ref_row(moved_by(bodies, ref[side]))]
                           : ref_table(ref[side]) == MOVERS
                               ? surface_turn(bodies, ref[side]).spin[2]
                               : 0;
    }
    return rates;
}

blow_changes turning_blow(const step_context *step, const uint32_t ref[2], const lever_pair *levers,
                          const lever_push *push, double speed, const rule_terms *terms) {
    blow_changes blow = {.impulse = speed / push->response};
    apply_push(levers, push, blow.impulse, &blow.of);
    if (terms->friction == 0) return blow;
    pair_rates surfaces = velocities_of(step, ref);
    apply_push(levers, push, blow.impulse, &surfaces);
    for (int side = 0; side < 2; side++) {
        if (ref_table(ref[side]) != STATICS) continue;
        vec3_to_doubles(belt_velocity(step->bodies, ref[side]), surfaces.linear[side]);
        surfaces.spin[side] = surface_turn(step->bodies, ref[side]).spin[2];
    }
    const lever_push rub = push_on_surfaces(levers, &surfaces);
    const double most = friction_between(step->bodies, ref, terms->friction) * blow.impulse;
    apply_push(levers, &rub, real_clamp(rub.closing / rub.response, -most, most), &blow.of);
    return blow;
}

void change_velocities(const step_context *step, const uint32_t ref[2], const pair_rates *changes) {
    for (int side = 0; side < 2; side++) {
        const size_t row = ref_row(moved_by(step->bodies, ref[side]));
        for (uint32_t axis = 0; axis < MAX_AXES && axis < step->bodies->axes; axis++) {
            if (changes->linear[side][axis] == 0) continue;
            float *velocity = motion_velocity(step->moves, axis) + row;
            *velocity = (float)(*velocity + changes->linear[side][axis]);
        }
        if (changes->spin[side] != 0)
            motion_spin(step->moves, 2)[row] += (float)changes->spin[side];
    }
}
