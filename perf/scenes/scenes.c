#include "scenes/scenes.h"

#include "common/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LIFETIME = 32, PIXELS_A_UNIT = 32, FAR_X = 50000, FAR_Y = -30000 };

/* No multiple of 45 degrees, so that no symmetry of a scene lines up with an axis. */
static const double turn_angle = SCENE_PI / 6;

const char *const variant_names[] = {"plain", "turned", "pixels", "far", NULL};

static void turn_vector(double *v) {
    double x = v[0], y = v[1];
    v[0] = cos(turn_angle) * x - sin(turn_angle) * y;
    v[1] = sin(turn_angle) * x + cos(turn_angle) * y;
}

static void turn_body(scene_body *body) {
    turn_vector(body->home);
    turn_vector(body->heading);
    if (body->vertex_count) body->angle += turn_angle;
}

static void scale_body(scene_body *body, float factor) {
    body->radius *= factor;
    body->travel *= factor;
    body->speed *= factor;
    for (int axis = 0; axis < 2; axis++) {
        body->home[axis] *= factor;
        for (int i = 0; i < body->vertex_count; i++) body->vertices[i][axis] *= factor;
    }
}

scene scene_create(scene_recipe recipe) {
    bool is_turned = recipe.variant == VARIANT_TURNED, is_far = recipe.variant == VARIANT_FAR;
    scene s = {.recipe = recipe,
               .bodies = allocate(recipe.count, sizeof(scene_body)),
               .count = recipe.count,
               .movers = allocate(recipe.count, sizeof(uint32_t)),
               .origin = {is_far ? FAR_X : 0, is_far ? FAR_Y : 0},
               .unit = recipe.variant == VARIANT_PIXELS ? PIXELS_A_UNIT : 1,
               .is_exact = !is_turned && !strcmp(scene_names[recipe.kind], "lattice")};
    uint64_t rng = recipe.seed;
    for (uint32_t i = 0; i < s.count; i++) {
        scene_body *body = &s.bodies[i];
        *body = scene_make_body(&recipe, i, &rng);
        if (is_turned) turn_body(body);
        scale_body(body, s.unit);
        if (!body->is_static) s.movers[s.mover_count++] = i;
        if (body->spin != 0) s.spins = true;
    }
    return s;
}

void scene_destroy(scene *s) {
    free(s->bodies);
    free(s->movers);
}

bool scene_respawns_at(const scene_body *body, int frame) {
    return body->birthday && (frame + body->birthday) % LIFETIME == 0;
}

scene_pose scene_pose_at(const scene *s, uint32_t body, int frame) {
    const scene_body *b = &s->bodies[body];
    double offset = 0;
    if (!b->is_static) {
        double lap = fmod(b->phase + frame * b->speed / b->travel, 2);
        offset = (fabs(lap - 1) - 0.5) * b->travel;
    }
    double mirror = b->birthday && (frame + b->birthday) / LIFETIME % 2 ? -1 : 1;
    return (scene_pose){(float)(mirror * b->home[0] + offset * b->heading[0] + s->origin[0]),
                        (float)(mirror * b->home[1] + offset * b->heading[1] + s->origin[1]),
                        (float)(b->angle + frame * b->spin)};
}

float scene_reach(const scene_body *body) {
    float reach = body->radius;
    for (int i = 0; i < body->vertex_count; i++)
        reach = fmaxf(reach, hypotf(body->vertices[i][0], body->vertices[i][1]));
    return reach;
}
