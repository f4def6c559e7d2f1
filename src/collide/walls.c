#include "walls.h"

#include "../geometry/vec3.h"

/* Velocities that are worked out block by block differ by up to this share... */
#define VELOCITY_ROUNDING 0x1p-10
/* ...and those that follow a turn's chords, not its tangents, by this share of what it adds. */
#define CHORD_SHARE 0x1p-4

static vec3 column_vector(const scene *bodies, uint32_t ref, uint32_t column, uint32_t count) {
    double values[MAX_AXES] = {0};
    for (uint32_t axis = 0; axis < MAX_AXES && axis < count; axis++)
        values[axis] = scene_float(bodies, ref, column + axis);
    return vec3_from_doubles(values);
}

typedef struct wall_motion {
    vec3 position, velocity, spin;
    bool is_round; /* So its spin means nothing. */
} wall_motion;

static wall_motion motion_of_wall(const scene *bodies, uint32_t ref) {
    const bool moves = ref_table(ref) != STATICS;
    const part_node *node = moves ? part_find(&bodies->parts, scene_index(bodies, ref)) : NULL;
    return (wall_motion){column_vector(bodies, ref, COLUMN_POSITION, bodies->axes),
                         column_vector(bodies, ref, COLUMN_VELOCITY, moves ? bodies->axes : 0),
                         node ? vec3_from_floats(node->spin)
                              : column_vector(bodies, ref, COLUMN_SPIN, moves ? MAX_AXES : 0),
                         !scene_outline(bodies, scene_word(bodies, ref, COLUMN_SHAPE))};
}

bool walls_join(const scene *bodies, uint32_t ref_a, uint32_t ref_b) {
    if (is_static_body(bodies, ref_a) && is_static_body(bodies, ref_b)) return true;
    if (!is_wall_body(bodies, ref_a) || !is_wall_body(bodies, ref_b)) return false;
    const wall_motion a = motion_of_wall(bodies, ref_a), b = motion_of_wall(bodies, ref_b);
    const vec3 spin = !a.is_round ? a.spin : !b.is_round ? b.spin : (vec3){0, 0, 0};
    if (!b.is_round && vec3_length(vec3_sub(b.spin, spin)) > VELOCITY_ROUNDING * vec3_length(spin))
        return false;
    const vec3 by_turn = vec3_cross(spin, vec3_sub(b.position, a.position));
    return vec3_length(vec3_sub(vec3_sub(b.velocity, a.velocity), by_turn)) <=
           CHORD_SHARE * vec3_length(by_turn) +
               VELOCITY_ROUNDING * (vec3_length(a.velocity) + vec3_length(b.velocity));
}
