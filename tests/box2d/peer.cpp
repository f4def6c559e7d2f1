#include "peer.h"

#include <box2d/box2d.h>
#include <cmath>

static b2Body *add_piece(b2World &world, const small_scene &scene, const piece &own) {
    b2BodyDef body;
    body.type = own.mass > 0 ? b2_dynamicBody : b2_staticBody;
    body.position.Set(own.x, own.y);
    body.angle = own.angle;
    body.linearVelocity.Set(own.vx, own.vy);
    body.angularVelocity = own.spin;
    b2PolygonShape box;
    b2CircleShape disc;
    b2FixtureDef fixture;
    fixture.friction = scene.friction;
    fixture.restitution = scene.restitution;
    if (own.half_y > 0) {
        /* Box2D puts a skin round a polygon. */
        box.SetAsBox(own.half_x - b2_polygonRadius, own.half_y - b2_polygonRadius);
        fixture.shape = &box;
    } else {
        disc.m_radius = own.half_x;
        fixture.shape = &disc;
    }
    b2MassData unit;
    fixture.shape->ComputeMass(&unit, 1);
    fixture.density = own.mass / unit.mass;
    b2Body *added = world.CreateBody(&body);
    added->CreateFixture(&fixture);
    return added;
}

void play_in_box2d(small_scene *scene) {
    const float rate = 960;
    b2World world(b2Vec2(0, -10));
    world.SetAllowSleeping(false);
    b2Body *bodies[MOST_PIECES] = {};
    for (int i = 0; i < scene->count; i++) {
        const piece &own = scene->pieces[i];
        bodies[i] = add_piece(world, *scene, own);
        if (!own.pinned_to) continue;
        b2RevoluteJointDef pin;
        pin.Initialize(bodies[own.pinned_to - 1], bodies[i], b2Vec2(own.pin_x, own.pin_y));
        world.CreateJoint(&pin);
    }
    for (long left = std::lround(scene->seconds * rate); left > 0; left--)
        world.Step(1 / rate, 20, 5);
    for (int i = 0; i < scene->count; i++) {
        scene->pieces[i].x = bodies[i]->GetPosition().x;
        scene->pieces[i].y = bodies[i]->GetPosition().y;
        scene->pieces[i].angle = bodies[i]->GetAngle();
    }
}
