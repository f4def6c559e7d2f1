#include "crush.h"

#include "../collide/walls.h"
#include "buried.h"

/* It slides this many times as fast as the pusher sinks in, and by at most this share of its size
 * in a step. */
#define SLIDE_RATE 8.0
#define MOST_SLIDE 0.5
/* A pusher that sinks in by less than this share of its speed is crushing nothing. */
#define LEAST_CRUSH 0.02

typedef struct press_search {
    crush_scratch *scratch;
    const scene *bodies;
    uint32_t from; /* The ref of the member whose neighbours are sought. */
    size_t count;
} press_search;

static void add_press_member(press_search *search, uint32_t ref) {
    search->scratch->press_of_row.data[ref_row(ref)] = (uint32_t)search->scratch->press_count;
    search->scratch->members.data[search->count++] = ref;
}

static bool meet_press_tile(void *context, const grid_entry *entry) {
    press_search *search = context;
    const scene *bodies = search->bodies;
    const uint32_t ref = scene_ref(bodies, entry->index);
    if (!search->scratch->press_of_row.data[ref_row(ref)] &&
        bodies->rules.separates[scene_layer(bodies, entry->index)] &&
        walls_join(bodies, search->from, ref))
        add_press_member(search, ref);
    return true;
}

/* The middle of its box, or the position of a lone pusher. */
static press_middle find_press(crush_scratch *scratch, const box_grid *kinematics,
                               const scene *bodies, uint32_t pusher) {
    press_search search = {scratch, bodies, pusher, 0};
    box all = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    add_press_member(&search, pusher);
    for (size_t k = 0; k < search.count; k++) {
        search.from = scratch->members.data[k];
        const solid member = scene_solid(bodies, search.from);
        const box near = solid_swept_box(bodies->exact, &member, (const double[MAX_AXES]){0},
                                         RESTING_GAP * body_size(bodies, search.from) +
                                             position_noise(member.position, 0));
        grid_search(kinematics, &near, meet_press_tile, &search);
        for (int axis = 0; axis < MAX_AXES; axis++) {
            all.low[axis] = (float)real_min(all.low[axis], near.low[axis]);
            all.high[axis] = (float)real_max(all.high[axis], near.high[axis]);
        }
    }
    const solid first = scene_solid(bodies, pusher);
    press_middle middle;
    for (int axis = 0; axis < MAX_AXES; axis++)
        middle.position[axis] =
            search.count == 1 ? first.position[axis] : ((double)all.low[axis] + all.high[axis]) / 2;
    return middle;
}

/* Each press is found once in a step, however many bodies it crushes. */
static swath_status middle_of_press(crush_scratch *scratch, box_grid *kinematics,
                                    const step_context *step, uint32_t pusher,
                                    press_middle *middle) {
    heap *memory = step->frame->memory;
    if (scratch->press_count == 0) {
        const size_t movers = step->bodies->table[MOVERS].count;
        TRY(ARRAY_RESERVE(memory, &scratch->press_of_row, movers));
        TRY(ARRAY_RESERVE(memory, &scratch->members, movers));
        memset(scratch->press_of_row.data, 0, movers * sizeof *scratch->press_of_row.data);
        if (kinematics->count == 0) TRY(index_kinematics(kinematics, step));
    }
    const uint32_t *press = &scratch->press_of_row.data[ref_row(pusher)];
    if (!*press) {
        scratch->press_count++;
        TRY(ARRAY_EXTEND(memory, &scratch->middles, scratch->press_count));
        const press_middle found = find_press(scratch, kinematics, step->bodies, pusher);
        scratch->middles.data[*press - 1] = found;
    }
    *middle = scratch->middles.data[*press - 1];
    return SWATH_OK;
}

/* At a right angle to the normal, and away from the press's middle if that tells a side. */
static void way_out(const solid *body, const press_middle *middle, const double normal[MAX_AXES],
                    uint32_t axes, double way[MAX_AXES]) {
    for (int axis = 0; axis < MAX_AXES; axis++)
        way[axis] = body->position[axis] - middle->position[axis];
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

swath_status free_crushed_bodies(crush_scratch *scratch, box_grid *kinematics,
                                 const step_context *step, const island_set *islands) {
    const scene *bodies = step->bodies;
    scratch->press_count = 0;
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
        const solid body = scene_solid(bodies, ref);
        press_middle middle;
        TRY(middle_of_press(scratch, kinematics, step, pusher, &middle));
        double way[MAX_AXES];
        way_out(&body, &middle, pair.between.normal, bodies->axes, way);
        const double slide = real_min(SLIDE_RATE * real_min(sinking, speed) * step->moves->dt,
                                      MOST_SLIDE * body_size(bodies, ref));
        for (uint32_t axis = 0; axis < size_min(bodies->axes, MAX_AXES); axis++)
            motion_travel(step->moves, axis)[ref_row(moved_by(bodies, ref))] +=
                (float)(slide * way[axis]);
    }
    return SWATH_OK;
}
