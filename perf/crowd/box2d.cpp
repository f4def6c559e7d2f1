// The siege on Box2D 2.4's world, set up for a top-down crowd.
extern "C" {
#include "crowd/siege.h"
}

#include <box2d/box2d.h>
#include <vector>

namespace {

constexpr int32 velocity_iterations = 8, position_iterations = 3;

class Engine {
  public:
    explicit Engine(const siege &s) : world_(b2Vec2(0, 0)) {
        // Bodies that are steered never sleep, and no forces are applied.
        world_.SetAllowSleeping(false);
        world_.SetAutoClearForces(false);
        for (const siege_wall &wall : siege_walls) {
            b2PolygonShape box;
            box.SetAsBox(wall.half_width, wall.half_height);
            add(b2_staticBody, wall.x, wall.y, box);
        }
        b2CircleShape circle;
        circle.m_radius = SIEGE_RADIUS;
        bodies_.reserve(s.count);
        for (uint32_t i = 0; i < s.count; i++)
            bodies_.push_back(add(b2_dynamicBody, s.x[i], s.y[i], circle));
    }

    void step(siege &s) {
        for (uint32_t i = 0; i < s.count; i++)
            bodies_[i]->SetLinearVelocity(b2Vec2(s.velocity_x[i], s.velocity_y[i]));
        world_.Step(SIEGE_DT, velocity_iterations, position_iterations);
        for (uint32_t i = 0; i < s.count; i++) {
            s.x[i] = bodies_[i]->GetPosition().x;
            s.y[i] = bodies_[i]->GetPosition().y;
        }
    }

  private:
    b2Body *add(b2BodyType type, float x, float y, const b2Shape &shape) {
        b2BodyDef definition;
        definition.type = type;
        definition.position.Set(x, y);
        definition.fixedRotation = true;
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 0;
        b2Body *body = world_.CreateBody(&definition);
        body->CreateFixture(&fixture);
        return body;
    }

    b2World world_;
    std::vector<b2Body *> bodies_;
};

void *create(const siege *s, uint32_t /*threads*/) {
    return new Engine(*s);
}

void step(void *state, siege *s) {
    static_cast<Engine *>(state)->step(*s);
}

void destroy(void *state) {
    delete static_cast<Engine *>(state);
}

} // namespace

const siege_engine box2d_siege = {"box2d", create, step, nullptr, destroy};
