/* The entry points that apply impulses and read masses. */
#include "../dynamics/mass.h"
#include "../dynamics/part_poses.h"
#include "selection.h"

enum { IMPULSE_POINT = MAX_AXES, IMPULSE_ANGULAR = IMPULSE_POINT + 2, IMPULSE_COLUMNS };

/* What an impulse may change. */
enum { SPEEDS = MAX_AXES + 1 };
static const uint32_t speed_columns[SPEEDS] = {COLUMN_VELOCITY, COLUMN_VELOCITY + 1,
                                               COLUMN_VELOCITY + 2, COLUMN_SPIN + 2};

typedef struct input_impulses {
    size_t count, stride;
    const swath_id *ids;
    const float *column[IMPULSE_COLUMNS];
} input_impulses;

static float impulse_value(const input_impulses *input, uint32_t column, size_t i) {
    float value = 0;
    if (input->column[column])
        memcpy(&value, (const char *)input->column[column] + i * input->stride, sizeof value);
    return value;
}

static swath_status open_impulses(input_impulses *input, uint32_t axes,
                                  const swath_impulses *impulses) {
    swath_impulses copy;
    TRY(read_struct("impulses", impulses, SIZE_UP_TO(swath_impulses, angular), &copy, sizeof copy));
    TRY(check_stride("impulses", input->count, copy.stride, sizeof(float)));
    if (axes == 2 && copy.z)
        return FAIL(SWATH_INVALID_ARGUMENT, "impulses: z is a 3D column, and the world is 2D");
    if (axes == 3 && (copy.point_x || copy.point_y || copy.angular))
        return FAIL(SWATH_UNSUPPORTED, "impulses: a point and angular need a 2D world");
    if (!copy.point_x != !copy.point_y)
        return FAIL(SWATH_INVALID_ARGUMENT, "impulses: a point needs both point_x and point_y");
    *input = (input_impulses){input->count,
                              copy.stride ? copy.stride : sizeof(float),
                              input->ids,
                              {copy.x, copy.y, copy.z, copy.point_x, copy.point_y, copy.angular}};
    return SWATH_OK;
}

static swath_status check_impulses(const input_impulses *input) {
    static const struct {
        const char *name;
        value_range range;
    } columns[IMPULSE_COLUMNS] = {{"x", ANY_FINITE},      {"y", ANY_FINITE},
                                  {"z", ANY_FINITE},      {"point_x", ANY_VALUE},
                                  {"point_y", ANY_VALUE}, {"angular", ANY_FINITE}};
    for (uint32_t c = 0; c < IMPULSE_COLUMNS; c++)
        for (size_t i = 0; input->column[c] && i < input->count; i++)
            TRY(check_value("impulse", i, columns[c].name, impulse_value(input, c, i),
                            columns[c].range));
    return SWATH_OK;
}

static uint32_t root_of_id(const scene *bodies, swath_id id) {
    return scene_ref(bodies, part_root(&bodies->parts, SWATH_INDEX(id)));
}

static bool impulses_may_turn(const scene *bodies, const input_impulses *input) {
    if (!input->column[IMPULSE_POINT] && !input->column[IMPULSE_ANGULAR]) return false;
    for (size_t i = 0; i < input->count; i++)
        if (asks_to_turn(bodies, root_of_id(bodies, input->ids[i]))) return true;
    return false;
}

static double spin_from_impulse(const scene *bodies, uint32_t root, const input_impulses *input,
                                size_t i) {
    const mass_properties whole = weigh_whole(bodies, root);
    if (!can_be_turned(whole.of_mass)) return 0;
    double moment = impulse_value(input, IMPULSE_ANGULAR, i);
    if (input->column[IMPULSE_POINT]) {
        const point2 point = {impulse_value(input, IMPULSE_POINT, i),
                              impulse_value(input, IMPULSE_POINT + 1, i)},
                     arm = point2_sub(point2_sub(point, body_point(bodies, root, COLUMN_POSITION)),
                                      whole.of_mass.centre);
        moment +=
            point2_cross(arm, (point2){impulse_value(input, 0, i), impulse_value(input, 1, i)});
    }
    return moment / (whole.mass * whole.of_mass.gyration_square);
}

/* Keeps the root's speeds in `old`. Returns false if it stopped at one that would pass the limit.
 */
static bool add_impulse(const scene *bodies, const input_impulses *input, size_t i, bool may_turn,
                        float old[SPEEDS]) {
    const uint32_t root = root_of_id(bodies, input->ids[i]);
    for (int k = 0; k < SPEEDS; k++) old[k] = scene_float(bodies, root, speed_columns[k]);
    if (scene_word(bodies, root, COLUMN_MOTION) != SWATH_DYNAMIC) return true;
    const double mass = mass_of_whole(bodies, root);
    double change[SPEEDS] = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        change[axis] = impulse_value(input, axis, i) / mass;
    if (may_turn && asks_to_turn(bodies, root))
        change[MAX_AXES] = spin_from_impulse(bodies, root, input, i);
    for (int k = 0; k < SPEEDS; k++) {
        if (fabs(old[k] + change[k]) > SWATH_MAX_VALUE) return false;
        if (change[k] != 0)
            scene_put(bodies, root, speed_columns[k], (float)(old[k] + change[k]) + 0.0f);
    }
    return true;
}

static void undo_impulses(const scene *bodies, const swath_id *ids, size_t count,
                          const float *old) {
    for (size_t i = count; i-- > 0;)
        for (size_t k = 0; k < SPEEDS; k++)
            scene_put(bodies, root_of_id(bodies, ids[i]), speed_columns[k], old[i * SPEEDS + k]);
}

static void finish_impulse(swath_world *world, swath_id id, const float old[SPEEDS]) {
    const scene *bodies = &world->state.bodies;
    const part_table *parts = &bodies->parts;
    const uint32_t root = root_of_id(bodies, id);
    bool has_changed = false;
    for (int k = 0; k < SPEEDS; k++)
        has_changed |= scene_float(bodies, root, speed_columns[k]) != old[k];
    if (!has_changed) return;
    wake_body(world, scene_index(bodies, root));
    part_node *top = part_find(parts, scene_index(bodies, root));
    if (!top) return;
    for (part_node *node = top; node; node = part_after(parts, top, node)) sum_spins(bodies, node);
    pass_velocities_down(bodies, top);
}

static swath_status apply_impulses(swath_world *world, const input_impulses *input) {
    const scene *bodies = &world->state.bodies;
    TRY(check_impulses(input));
    TRY(check_ids(world, input->count, input->ids));
    const bool may_turn = impulses_may_turn(bodies, input);
    TRY(ARRAY_RESERVE(&world->memory, &world->scratch.old_speeds, input->count * SPEEDS));
    TRY(store_reserve_rows(world,
                           COLUMN_BITS(COLUMN_VELOCITY, bodies->axes) |
                               (may_turn ? COLUMN_BITS(COLUMN_SPIN + 2, 1) : 0),
                           (const size_t[TABLE_COUNT]){0}));
    /* Entries add up, so only applying them shows whether one passes the limit. */
    float *old = world->scratch.old_speeds.data;
    for (size_t i = 0; i < input->count; i++) {
        if (add_impulse(bodies, input, i, may_turn, old + i * SPEEDS)) continue;
        undo_impulses(bodies, input->ids, i + 1, old);
        return FAIL(SWATH_LIMIT_EXCEEDED, "impulse %zu: it takes a speed past the limit of %g", i,
                    SWATH_MAX_VALUE);
    }
    for (size_t i = 0; i < input->count; i++)
        finish_impulse(world, input->ids[i], old + i * SPEEDS);
    return SWATH_OK;
}

swath_status swath_apply_impulses(swath_world *world, size_t count, const swath_id *ids,
                                  const swath_impulses *impulses) {
    REQUIRE(world);
    if (count == 0 && !impulses) return SWATH_OK;
    input_impulses input = {.count = count, .ids = ids};
    TRY(open_impulses(&input, world->state.bodies.axes, impulses));
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    world_enter(world);
    return world_leave(world, apply_impulses(world, &input));
}

static void put_mass_value(float *column, size_t offset, double value) {
    const float finite = (float)real_min(value, FLT_MAX);
    if (column) memcpy((char *)column + offset, &finite, sizeof finite);
}

static void read_masses(const scene *bodies, uint32_t root, const swath_masses_out *out,
                        size_t offset) {
    put_mass_value(out->mass, offset, mass_of_whole(bodies, root));
    if (!out->centre_x && !out->centre_y && !out->inertia) return;
    const mass_properties whole = weigh_whole(bodies, root);
    const point2 centre =
        point2_add(body_point(bodies, root, COLUMN_POSITION), whole.of_mass.centre);
    put_mass_value(out->centre_x, offset, centre.x);
    put_mass_value(out->centre_y, offset, centre.y);
    put_mass_value(out->inertia, offset, whole.mass * whole.of_mass.gyration_square);
}

swath_status swath_get_masses(const swath_world *world, size_t count, const swath_id *ids,
                              const swath_masses_out *out) {
    REQUIRE(world);
    if (count == 0 && !out) return SWATH_OK;
    const scene *bodies = &world->state.bodies;
    swath_masses_out copy;
    TRY(read_struct("out", out, SIZE_UP_TO(swath_masses_out, inertia), &copy, sizeof copy));
    TRY(check_stride("out", count, copy.stride, sizeof(float)));
    if (bodies->axes == 3 && (copy.centre_x || copy.centre_y || copy.inertia))
        return FAIL(SWATH_UNSUPPORTED, "out: the centre and the inertia need a 2D world");
    if (count == 0) return SWATH_OK;
    REQUIRE(ids);
    TRY(check_ids(world, count, ids));
    const float_mode caller = float_mode_enter();
    for (size_t i = 0; i < count; i++)
        read_masses(bodies, root_of_id(bodies, ids[i]), &copy,
                    i * (copy.stride ? copy.stride : sizeof(float)));
    return leave_with(caller, SWATH_OK);
}
