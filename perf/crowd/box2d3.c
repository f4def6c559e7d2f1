/* The siege on Box2D 3's world, on one thread, set up for a top-down crowd. */
#include "crowd/siege.h"

#include "common/support.h"

#include <box2d/box2d.h>
#include <stdlib.h>

enum { SUB_STEPS = 4 };

typedef struct engine {
    b2WorldId world;
    b2BodyId *bodies;
} engine;

static b2BodyId add_body(b2WorldId world, b2BodyType type, float x, float y) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = type;
    definition.position.x = x;
    definition.position.y = y;
    /* Bodies that are steered never sleep. */
    definition.enableSleep = false;
    return b2CreateBody(world, &definition);
}

static void add_wall(b2WorldId world, const siege_wall *wall) {
    const b2ShapeDef definition = b2DefaultShapeDef();
    const b2Polygon box = b2MakeBox(wall->half_width, wall->half_height);
    b2BodyId body = add_body(world, b2_staticBody, wall->x, wall->y);
    b2Shape_SetFriction(b2CreatePolygonShape(body, &definition, &box), 0);
}

static b2BodyId add_walker(b2WorldId world, float x, float y) {
    const b2ShapeDef definition = b2DefaultShapeDef();
    const b2Circle circle = {.radius = SIEGE_RADIUS};
    b2BodyId body = add_body(world, b2_dynamicBody, x, y);
    b2Shape_SetFriction(b2CreateCircleShape(body, &definition, &circle), 0);
    /* With no inertia it cannot turn. The flag for that differs between versions. */
    b2Body_SetMassData(body, (b2MassData){.mass = 1});
    return body;
}

static void *create(const siege *s, uint32_t threads) {
    (void)threads;
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = b2Vec2_zero;
    engine *e = allocate(1, sizeof *e);
    *e = (engine){b2CreateWorld(&definition), allocate(s->count, sizeof(b2BodyId))};
    for (size_t i = 0; i < SIEGE_WALLS; i++) add_wall(e->world, &siege_walls[i]);
    for (uint32_t i = 0; i < s->count; i++) e->bodies[i] = add_walker(e->world, s->x[i], s->y[i]);
    return e;
}

static void step(void *state, siege *s) {
    const engine *e = state;
    for (uint32_t i = 0; i < s->count; i++)
        b2Body_SetLinearVelocity(e->bodies[i], (b2Vec2){s->velocity_x[i], s->velocity_y[i]});
    b2World_Step(e->world, SIEGE_DT, SUB_STEPS);
    for (uint32_t i = 0; i < s->count; i++) {
        const b2Vec2 position = b2Body_GetPosition(e->bodies[i]);
        s->x[i] = position.x;
        s->y[i] = position.y;
    }
}

static void destroy(void *state) {
    engine *e = state;
    b2DestroyWorld(e->world);
    free(e->bodies);
    free(e);
}

const siege_engine box2d3_siege = {"box2d3", create, step, NULL, destroy};
