#include "wholes.h"

#include "../dynamics/mass.h"
#include "../dynamics/part_poses.h"
#include "store.h"

#define POSE_COLUMNS                                                                               \
    (COLUMN_BITS(COLUMN_POSITION, MAX_AXES) | COLUMN_BITS(COLUMN_ROTATION, 4) |                    \
     COLUMN_BITS(COLUMN_ANGLE, 1))
#define MOTION_COLUMNS (COLUMN_BITS(COLUMN_MOTION, 1) | COLUMN_BITS(COLUMN_SPIN, MAX_AXES))
#define MEASURED_COLUMNS                                                                           \
    (COLUMN_BITS(COLUMN_MASS, 1) | COLUMN_BITS(COLUMN_RADIUS, 1) | COLUMN_BITS(COLUMN_SHAPE, 1) |  \
     COLUMN_BITS(COLUMN_SCALE, 1))

column_mask columns_for_parts(const scene *bodies) {
    return COLUMN_BITS(COLUMN_VELOCITY, bodies->axes) | COLUMN_BITS(COLUMN_MOTION, 1) |
           COLUMN_BITS(bodies->axes == 2 ? COLUMN_ANGLE : COLUMN_ROTATION, 1);
}

/* A part moves as its parent does. On a static one, it is kinematic for as long as it spins. */
static uint32_t motion_on_parent(const scene *bodies, const part_node *part) {
    const uint32_t above = scene_word(bodies, scene_ref(bodies, part->parent), COLUMN_MOTION);
    const vec3 spin = body_vector(bodies, scene_ref(bodies, part->index), COLUMN_SPIN);
    return above == SWATH_STATIC && part->own_motion != SWATH_STATIC && vec3_dot(spin, spin) > 0
               ? SWATH_KINEMATIC
               : above;
}

static void align_part(swath_world *world, part_node *node) {
    const scene *bodies = &world->state.bodies;
    const part_node *parent = part_find(&bodies->parts, node->parent);
    node->root = parent ? parent->root : node->index;
    if (parent)
        store_set_motion(world, scene_ref(bodies, node->index), motion_on_parent(bodies, node));
    scene_put(bodies, scene_ref(bodies, node->index), COLUMN_INVERSE_GYRATION, UNWEIGHED);
    sum_spins(bodies, node);
}

size_t parts_that_may_transfer(const scene *bodies, column_mask given) {
    return given & MOTION_COLUMNS ? bodies->parts.count : 0;
}

static bool is_under_a_mark(const part_table *parts, const part_node *node) {
    while (node->parent != NO_BODY) {
        node = part_at(parts, node->parent);
        if (node->mark) return true;
    }
    return false;
}

static bool same_pose(const solid *a, const solid *b) {
    bool same = true;
    for (int k = 0; k < 4; k++)
        same &= a->rotation[k] == b->rotation[k] &&
                a->position[k % MAX_AXES] == b->position[k % MAX_AXES];
    return same;
}

/* A part that has been given these columns has one more than its old motion for a mark. */
static void settle_part(swath_world *world, part_node *part, column_mask given) {
    const scene *bodies = &world->state.bodies;
    const uint32_t ref = scene_ref(bodies, part->index);
    if (part->mark && given & COLUMN_BITS(COLUMN_MOTION, 1) &&
        scene_word(bodies, ref, COLUMN_MOTION) != part->mark - 1)
        part->own_motion = scene_word(bodies, ref, COLUMN_MOTION);
    if (!(given & POSE_COLUMNS)) return;
    const solid before = scene_solid(bodies, ref);
    if (place_part(world->scratch.frame.kernels, bodies, part, part->mark ? given : 0))
        fix_part(bodies, part);
    const solid after = scene_solid(bodies, ref);
    if (!same_pose(&before, &after)) store_note_change(world, ref);
}

void mark_wholes(swath_world *world, const swath_id *ids, size_t count) {
    const scene *bodies = &world->state.bodies;
    for (size_t i = 0; bodies->parts.count && i < count; i++) {
        part_node *node = part_find(&bodies->parts, SWATH_INDEX(ids[i]));
        if (node)
            node->mark = 1 + scene_word(bodies, scene_ref(bodies, node->index), COLUMN_MOTION);
    }
}

void settle_wholes(swath_world *world, const swath_id *ids, size_t count, column_mask given) {
    part_table *parts = &world->state.bodies.parts;
    const bool reaches_parts =
        given & (POSE_COLUMNS | MOTION_COLUMNS | COLUMN_BITS(COLUMN_VELOCITY, MAX_AXES));
    for (size_t i = 0; parts->count && i < count; i++) {
        part_node *top = part_find(parts, SWATH_INDEX(ids[i]));
        if (!top || !top->mark) continue;
        if (given & (MOTION_COLUMNS | MEASURED_COLUMNS)) parts->is_measured = false;
        if (!reaches_parts) top->mark = 0;
        if (!reaches_parts || is_under_a_mark(parts, top)) continue;
        for (part_node *node = top; node; node = part_after(parts, top, node)) {
            if (node->parent != NO_BODY) settle_part(world, node, given);
            align_part(world, node);
            node->mark = 0;
        }
        pass_velocities_down(&world->state.bodies, top);
    }
}

void release_parent(scene *bodies, uint32_t index) {
    if (!part_find(&bodies->parts, index)) return;
    scene_put(bodies, scene_ref(bodies, index), COLUMN_INVERSE_GYRATION, UNWEIGHED);
    part_close_if_alone(&bodies->parts, index);
}

static void leave_parent(part_table *parts, uint32_t index) {
    const uint32_t parent = part_at(parts, index)->parent;
    if (parent != NO_BODY) part_unlink(parts, part_at(parts, index));
    part_close_if_alone(parts, index);
}

/* From the leaves up, so that it takes no stack. */
static void remove_all_under(swath_world *world, uint32_t top) {
    scene *bodies = &world->state.bodies;
    part_table *parts = &bodies->parts;
    for (uint32_t index = top; part_at(parts, top)->first_part != NO_BODY;) {
        while (part_at(parts, index)->first_part != NO_BODY)
            index = part_at(parts, index)->first_part;
        const swath_id id = store_id(bodies, scene_ref(bodies, index));
        index = part_at(parts, index)->parent;
        leave_parent(parts, SWATH_INDEX(id));
        store_remove(world, 1, &id);
    }
}

void remove_parts(swath_world *world, size_t count, const swath_id *ids) {
    part_table *parts = &world->state.bodies.parts;
    for (size_t i = 0; parts->count && i < count; i++) {
        const uint32_t index = SWATH_INDEX(ids[i]);
        if (!part_find(parts, index)) continue;
        const uint32_t parent = part_at(parts, index)->parent;
        remove_all_under(world, index);
        leave_parent(parts, index);
        release_parent(&world->state.bodies, parent);
    }
}
