// Rigid bodies on Box2D 2.4's world.
extern "C" {
#include "rigid/scenes.h"
}

#include <box2d/box2d.h>
#include <vector>

namespace {

constexpr int32 velocity_iterations = 8, position_iterations = 3;

void add_fixture(b2Body *body, const b2Shape &shape) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = RIGID_FRICTION;
    body->CreateFixture(&fixture);
}

// This version has no capsule, so one is two discs and a box. The scenes' capsules lie along x.
void add_shape(b2Body *body, const rigid_shape &shape) {
    b2Vec2 corners[RIGID_CORNERS];
    for (size_t i = 0; i < RIGID_CORNERS; i++)
        corners[i].Set(shape.corners[2 * i], shape.corners[2 * i + 1]);
    for (uint32_t i = 0; shape.count <= 2 && i < shape.count; i++) {
        b2CircleShape circle;
        circle.m_p = corners[i];
        circle.m_radius = shape.radius;
        add_fixture(body, circle);
    }
    if (shape.count < 2) return;
    b2PolygonShape polygon;
    if (shape.count == 2)
        polygon.SetAsBox(corners[1].x, shape.radius);
    else
        polygon.Set(corners, static_cast<int32>(shape.count));
    add_fixture(body, polygon);
}

class Engine {
  public:
    explicit Engine(const rigid_scene &s) : world_(b2Vec2(0, RIGID_GRAVITY)) {
        world_.SetAllowSleeping(s.sleeps);
        world_.SetAutoClearForces(false);
        bodies_.reserve(s.count);
        for (size_t i = 0; i < s.count; i++) add(s.bodies[i], s.shapes[s.bodies[i].shape]);
        for (size_t i = 0; i < s.pin_count; i++) {
            b2RevoluteJointDef pin;
            pin.bodyA = bodies_[s.pins[i].a];
            pin.bodyB = bodies_[s.pins[i].b];
            pin.localAnchorB.Set(s.pins[i].anchor_b_x, s.pins[i].anchor_b_y);
            world_.CreateJoint(&pin);
        }
    }

    void step() {
        world_.Step(RIGID_DT, velocity_iterations, position_iterations);
    }

    void read(rigid_state *out) const {
        for (const b2Body *body : bodies_) {
            const b2Vec2 at = body->GetPosition(), velocity = body->GetLinearVelocity();
            *out++ = {at.x, at.y, velocity.x, velocity.y};
        }
    }

  private:
    void add(const rigid_body &from, const rigid_shape &shape) {
        b2BodyDef definition;
        definition.type = from.motion == SWATH_DYNAMIC     ? b2_dynamicBody
                          : from.motion == SWATH_KINEMATIC ? b2_kinematicBody
                                                           : b2_staticBody;
        definition.position.Set(from.x, from.y);
        definition.angularVelocity = from.spin;
        b2Body *body = world_.CreateBody(&definition);
        bodies_.push_back(body);
        add_shape(body, shape);
        if (from.motion != SWATH_DYNAMIC) return;
        const b2MassData mass = {1, body->GetLocalCenter(), body->GetInertia() / body->GetMass()};
        body->SetMassData(&mass);
    }

    b2World world_;
    std::vector<b2Body *> bodies_;
};

void *create(const rigid_scene *s, uint32_t /*threads*/) {
    return new Engine(*s);
}

void step(void *state) {
    static_cast<Engine *>(state)->step();
}

void read_bodies(const void *state, rigid_state *bodies) {
    static_cast<const Engine *>(state)->read(bodies);
}

void destroy(void *state) {
    delete static_cast<Engine *>(state);
}

} // namespace

const rigid_engine box2d_rigid = {"box2d", create, step, read_bodies, nullptr, destroy};
