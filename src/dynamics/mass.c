#include "mass.h"

static mass_spread own_spread(const scene *bodies, uint32_t ref) {
    mass_spread own = outline_spread(body_core(bodies, ref), scene_float(bodies, ref, COLUMN_SCALE),
                                     scene_float(bodies, ref, COLUMN_RADIUS));
    const double inertia = scene_float(bodies, ref, COLUMN_INERTIA);
    if (inertia > 0) own.gyration_square = inertia / scene_float(bodies, ref, COLUMN_MASS);
    return own;
}

/* Unlike next_in_whole, it does not trust `root`, which swath_attach sets part by part. */
static uint32_t next_to_weigh(const part_table *parts, uint32_t root, uint32_t index) {
    const part_node *top = part_find(parts, root),
                    *next = top ? part_after(parts, top, part_at(parts, index)) : NULL;
    return next ? next->index : NO_BODY;
}

double mass_of_whole(const scene *bodies, uint32_t root) {
    double mass = 0;
    for (uint32_t index = scene_index(bodies, root); index != NO_BODY;
         index = next_to_weigh(&bodies->parts, scene_index(bodies, root), index))
        mass += scene_float(bodies, scene_ref(bodies, index), COLUMN_MASS);
    return mass;
}

mass_properties weigh_whole(const scene *bodies, uint32_t root) {
    const point2 origin = body_point(bodies, root, COLUMN_POSITION);
    mass_properties whole = {0};
    double scatter = 0;
    for (uint32_t index = scene_index(bodies, root); index != NO_BODY;
         index = next_to_weigh(&bodies->parts, scene_index(bodies, root), index)) {
        const uint32_t ref = scene_ref(bodies, index);
        const mass_spread own = own_spread(bodies, ref);
        const double mass = scene_float(bodies, ref, COLUMN_MASS);
        const point2 centre = point2_add(
                         point2_sub(body_point(bodies, ref, COLUMN_POSITION), origin),
                         point2_turn(own.centre, body_point(bodies, ref, COLUMN_ROTATION))),
                     away = point2_sub(centre, whole.of_mass.centre);
        const double share = mass / (whole.mass + mass);
        scatter += mass * own.gyration_square + whole.mass * share * point2_dot(away, away);
        whole.of_mass.centre = point2_add(whole.of_mass.centre, point2_scale(away, share));
        whole.mass += mass;
    }
    whole.of_mass.gyration_square = scatter / whole.mass;
    return whole;
}

static void put_spread(const scene *bodies, uint32_t ref, mass_spread own) {
    const bool turns = can_be_turned(own);
    scene_put(bodies, ref, COLUMN_CENTRE, (float)own.centre.x);
    scene_put(bodies, ref, COLUMN_CENTRE + 1, (float)own.centre.y);
    scene_put(bodies, ref, COLUMN_INVERSE_GYRATION,
              turns ? (float)(1 / sqrt(own.gyration_square)) : 0);
}

/* A part may have turned or been moved on its parent, so wholes are weighed in every step. */
static void weigh_turning_wholes(const scene *bodies) {
    for (size_t k = 0; k < bodies->parts.moving_count; k++) {
        const uint32_t root = scene_ref(bodies, bodies->parts.moving.data[k]);
        if (!asks_to_turn(bodies, root)) continue;
        mass_spread whole = weigh_whole(bodies, root).of_mass;
        whole.centre = point2_turn_back(whole.centre, body_point(bodies, root, COLUMN_ROTATION));
        put_spread(bodies, root, whole);
    }
}

void weigh_movers(const kernels *table, scene *bodies) {
    const body_table *movers = &bodies->table[MOVERS];
    const float *inverses = table_floats(movers, COLUMN_INVERSE_GYRATION);
    bodies->any_turns = false;
    if (!scene_has(bodies, COLUMN_INVERSE_GYRATION)) return;
    const bool any_changed = !table->all_within(inverses, movers->count, 0, FLT_MAX);
    for (size_t row = 0; any_changed && row < movers->count; row++) {
        if (inverses[row] != UNWEIGHED) continue;
        const uint32_t ref = make_ref(MOVERS, row);
        const bool turns = asks_to_turn(bodies, ref) && moved_by(bodies, ref) == ref;
        put_spread(bodies, ref, turns ? own_spread(bodies, ref) : (mass_spread){{0, 0}, 0});
    }
    weigh_turning_wholes(bodies);
    bodies->any_turns = !table->all_within(inverses, movers->count, 0, 0);
}
