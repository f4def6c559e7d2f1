#include "joint_loads.h"

swath_status reserve_broken_joints(swath_world *world) {
    broken_list *found = &world->scratch.broken;
    const size_t count = world->state.bodies.joints.count;
    if (count == 0) return SWATH_OK;
    TRY(ARRAY_RESERVE(&world->memory, &found->ids, count));
    TRY(ARRAY_RESERVE(&world->memory, &found->a, count));
    return ARRAY_RESERVE(&world->memory, &found->b, count);
}

/* A load that overflowed must not make a world that cannot be restored. */
static float finite_load(float value) {
    return (float)real_clamp(value, -FLT_MAX, FLT_MAX);
}

static void store_joint_load(joint *into, const joint_load *load) {
    for (int k = 0; k < 3; k++) into->load.kept[k] = finite_load(load->kept[k]);
    for (int k = 0; k < 2; k++) into->load.force[k] = finite_load(load->force[k]);
    into->load.torque = finite_load(load->torque);
}

static bool joint_breaks(const joint *loaded) {
    const double x = loaded->load.force[0], y = loaded->load.force[1],
                 force = loaded->breaking_force;
    const float torque = loaded->breaking_torque;
    return (force > 0 && x * x + y * y > force * force) ||
           (torque > 0 && (loaded->load.torque > torque || loaded->load.torque < -torque));
}

static void publish_broken_joints(swath_world *world, size_t count) {
    broken_list *last = &world->results.last.broken, *found = &world->scratch.broken;
    if (count) {
        ARRAY_SWAP(&world->memory, &last->ids, &found->ids);
        ARRAY_SWAP(&world->memory, &last->a, &found->a);
        ARRAY_SWAP(&world->memory, &last->b, &found->b);
    }
    world->results.last.broken_view =
        (swath_broken_joints){count, last->ids.data, last->a.data, last->b.data};
}

void commit_joint_loads(swath_world *world, const joint_load *loads) {
    joint_table *joints = &world->state.bodies.joints;
    const broken_list *found = &world->scratch.broken;
    size_t count = 0;
    for (size_t row = 0; row < joints->count; row++) {
        joint *loaded = &joints->rows.data[row];
        if (world->state.sleep.asleep && (is_asleep(&world->state.sleep, loaded->body[0]) ||
                                          is_asleep(&world->state.sleep, loaded->body[1])))
            continue;
        store_joint_load(loaded, &loads[row]);
        if (!joint_breaks(loaded)) continue;
        found->ids.data[count] = joints->ids.data[row];
        found->a.data[count] = loaded->body[0];
        found->b.data[count++] = loaded->body[1];
    }
    joint_remove_ids(joints, count, found->ids.data);
    publish_broken_joints(world, count);
}
