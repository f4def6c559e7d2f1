/* Rigid bodies on Box2D 3's world, on one thread. */
#include "rigid/scenes.h"

#include "common/support.h"

#include <box2d/box2d.h>
#include <stdlib.h>
#include <string.h>

enum { SUB_STEPS = 4 };

typedef struct engine {
    b2WorldId world;
    b2BodyId *bodies;
    size_t count;
} engine;

static b2ShapeId add_shape(b2BodyId body, const rigid_shape *shape) {
    const b2ShapeDef definition = b2DefaultShapeDef();
    b2Vec2 corners[RIGID_CORNERS];
    memcpy(corners, shape->corners, sizeof corners);
    if (shape->count == 1)
        return b2CreateCircleShape(body, &definition, &(b2Circle){corners[0], shape->radius});
    if (shape->count == 2)
        return b2CreateCapsuleShape(body, &definition,
                                    &(b2Capsule){corners[0], corners[1], shape->radius});
    const b2Hull hull = b2ComputeHull(corners, (int)shape->count);
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    return b2CreatePolygonShape(body, &definition, &polygon);
}

static b2BodyId add_body(b2WorldId world, const rigid_scene *s, const rigid_body *from) {
    static const b2BodyType types[] = {[SWATH_DYNAMIC] = b2_dynamicBody,
                                       [SWATH_KINEMATIC] = b2_kinematicBody,
                                       [SWATH_STATIC] = b2_staticBody};
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = types[from->motion];
    definition.position.x = from->x;
    definition.position.y = from->y;
    definition.angularVelocity = from->spin;
    definition.enableSleep = s->sleeps;
    const b2BodyId body = b2CreateBody(world, &definition);
    b2Shape_SetFriction(add_shape(body, &s->shapes[from->shape]), RIGID_FRICTION);
    if (from->motion != SWATH_DYNAMIC) return body;
    b2MassData mass = b2Body_GetMassData(body);
    mass.rotationalInertia /= mass.mass;
    mass.mass = 1;
    b2Body_SetMassData(body, mass);
    return body;
}

static void add_pin(const engine *e, const rigid_pin *pin) {
    b2RevoluteJointDef definition = b2DefaultRevoluteJointDef();
#ifdef PERF_BOX2D_JOINT_FRAMES
    definition.base.bodyIdA = e->bodies[pin->a];
    definition.base.bodyIdB = e->bodies[pin->b];
    definition.base.localFrameB.p = (b2Vec2){pin->anchor_b_x, pin->anchor_b_y};
#else
    definition.bodyIdA = e->bodies[pin->a];
    definition.bodyIdB = e->bodies[pin->b];
    definition.localAnchorB = (b2Vec2){pin->anchor_b_x, pin->anchor_b_y};
#endif
    b2CreateRevoluteJoint(e->world, &definition);
}

static void *create(const rigid_scene *s, uint32_t threads) {
    (void)threads;
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = (b2Vec2){0, RIGID_GRAVITY};
    engine *e = allocate(1, sizeof *e);
    *e = (engine){b2CreateWorld(&definition), allocate(s->count, sizeof(b2BodyId)), s->count};
    for (size_t i = 0; i < s->count; i++) e->bodies[i] = add_body(e->world, s, &s->bodies[i]);
    for (size_t i = 0; i < s->pin_count; i++) add_pin(e, &s->pins[i]);
    return e;
}

static void step(void *state) {
    b2World_Step(((const engine *)state)->world, RIGID_DT, SUB_STEPS);
}

static void read_bodies(const void *state, rigid_state *bodies) {
    const engine *e = state;
    for (size_t i = 0; i < e->count; i++) {
        const b2Vec2 at = b2Body_GetPosition(e->bodies[i]);
        const b2Vec2 velocity = b2Body_GetLinearVelocity(e->bodies[i]);
        bodies[i] = (rigid_state){at.x, at.y, velocity.x, velocity.y};
    }
}

static void destroy(void *state) {
    engine *e = state;
    b2DestroyWorld(e->world);
    free(e->bodies);
    free(e);
}

const rigid_engine box2d3_rigid = {"box2d3", create, step, read_bodies, NULL, destroy};
