#include "path.h"

#include "../geometry/advance.h"

path first_path(const step_context *step, uint32_t ref) {
    const scene *bodies = step->bodies;
    path way = {.ref = ref,
                .index = tag_index(scene_word(bodies, ref, COLUMN_TAG)),
                .body = scene_solid(bodies, ref),
                .turning = step_turn(step, ref)};
    travel_of(step, ref, way.rate);
    if (step->sunk && ref_table(ref) == MOVERS) way.sunk = step->sunk[ref_row(ref)];
    return way;
}

path wall_path(const scene *bodies, const uint32_t *item) {
    const uint32_t index = tag_index(item[record_tag(bodies->axes)]);
    return (path){
        .ref = scene_ref(bodies, index), .index = index, .body = record_solid(bodies, item)};
}

solid path_pose(const step_context *step, const path *way, double time) {
    solid pose = solid_moved(&way->body, way->rate, time - way->from);
    turn_solid(step->frame->kernels, step->bodies->axes, &way->turning, time - way->from, &pose);
    return pose;
}

box path_box(const step_context *step, const path *way, double time, bool travels) {
    double travel[MAX_AXES];
    path_travel(way, time, travel);
    solid pose = path_pose(step, way, time);
    double pad = position_noise(pose.position, sqrt(dot3(travel, travel))) / 2;
    const double arc = way->turning.most * (1 - time);
    if (arc > way->turning.reach) {
        vec3_to_doubles(turn_pivot(step->bodies->axes, &way->turning, &pose), pose.position);
        pose.core = NULL;
    }
    pad += real_min(arc, way->turning.reach) + 0x1p-20 * way->turning.reach;
    return solid_swept_box(step->bodies->exact, &pose,
                           travels ? travel : (const double[MAX_AXES]){0}, pad);
}

bool box_may_reach(const box *moving, const double travel[MAX_AXES], const box *standing,
                   uint32_t axes) {
    double enter = 0, leave = 1;
    for (uint32_t axis = 0; axis < size_min(axes, MAX_AXES); axis++) {
        const double least = (double)standing->low[axis] - moving->high[axis],
                     most = (double)standing->high[axis] - moving->low[axis];
        if (travel[axis] == 0) continue;
        const double pace = 1 / travel[axis];
        enter = real_max(enter, real_min(least * pace, most * pace));
        leave = real_min(leave, real_max(least * pace, most * pace));
    }
    return enter <= leave;
}
