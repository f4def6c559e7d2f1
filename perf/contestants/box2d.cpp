// Box2D 2.4 as an expert uses it for detection alone: its trees and manifold functions, in metres,
// with no world, solver or contact objects. Pairs are kept while neither leaves its fat bounds.
extern "C" {
#include "contestants/contestant.h"
}

#include <algorithm>
#include <box2d/box2d.h>
#include <deque>
#include <utility>
#include <vector>

namespace {

// Frames of motion that fat bounds allow for. Box2D's own 4 is slower on these scenes.
constexpr float look_ahead = 16;

struct Body {
    b2Transform transform;
    b2AABB bounds, fat;
    b2CircleShape circle;
    const b2PolygonShape *polygon;
    int32 proxy;
    uint32_t layer;
};

b2AABB stretch(const b2AABB &bounds, b2Vec2 by) {
    return {bounds.lowerBound + b2Min(by, b2Vec2(0, 0)),
            bounds.upperBound + b2Max(by, b2Vec2(0, 0))};
}

class Detector {
  public:
    explicit Detector(const scene &s) : scene_(s), bodies_(s.count), reinserted_(s.count) {
        const b2PolygonShape *outlines[SCENE_OUTLINES] = {};
        for (uint32_t i = 0; i < s.count; i++) {
            const scene_body &source = s.bodies[i];
            Body &body = bodies_[i];
            body.layer = source.layer;
            body.circle.m_radius = source.radius / s.unit;
            body.polygon = outlines[source.outline];
            if (source.vertex_count && !body.polygon) body.polygon = add_polygon(source);
            if (source.outline) outlines[source.outline] = body.polygon;
            place(body, scene_pose_at(&s, i, 0));
            scene_pose step = staggered_step(&s, i);
            body.fat = stretch(body.bounds, look_ahead / s.unit * b2Vec2(step.x, step.y));
            b2DynamicTree &tree = source.is_static ? still_ : moving_;
            body.proxy = tree.CreateProxy(body.fat, &body);
            body.fat = tree.GetFatAABB(body.proxy);
            reinserted_[i] = !source.is_static;
        }
    }

    void run_frame(const playback &p) {
        move_bodies(p);
        renew_pairs();
        contacts_.clear();
        for (const Pair &pair : pairs_) collide(pair.first, pair.second);
    }

    answer last_answer() const {
        return {contacts_.data(), contacts_.size()};
    }

    // What b2DynamicTree::Query calls. Of two reinserted bodies, the lower finds the pair.
    bool QueryCallback(int32 proxy) {
        const Body *found = static_cast<const Body *>(searched_->GetUserData(proxy));
        auto other = static_cast<uint32_t>(found - bodies_.data());
        if ((!reinserted_[other] || seeker_ < other) && !(found->layer & bodies_[seeker_].layer))
            pairs_.emplace_back(seeker_, other);
        return true;
    }

  private:
    using Pair = std::pair<uint32_t, uint32_t>;

    const b2PolygonShape *add_polygon(const scene_body &source) {
        b2Vec2 corners[SCENE_MAX_VERTICES];
        for (int i = 0; i < source.vertex_count; i++)
            corners[i].Set(source.vertices[i][0] / scene_.unit,
                           source.vertices[i][1] / scene_.unit);
        polygons_.emplace_back();
        polygons_.back().Set(corners, source.vertex_count);
        polygons_.back().m_radius = 0; // no skin, so that it finds the same pairs as the rest
        return &polygons_.back();
    }

    void place(Body &body, scene_pose pose) const {
        b2Vec2 position(pose.x / scene_.unit, pose.y / scene_.unit);
        if (body.polygon) {
            body.transform.Set(position, pose.angle);
            body.polygon->ComputeAABB(&body.bounds, body.transform, 0);
            return;
        }
        b2Vec2 reach(body.circle.m_radius, body.circle.m_radius);
        body.transform.p = position;
        body.transform.q.SetIdentity();
        body.bounds = {position - reach, position + reach};
    }

    void move_bodies(const playback &p) {
        uint32_t next_reborn = 0;
        for (uint32_t mover = 0; mover < scene_.mover_count; mover++) {
            uint32_t number = scene_.movers[mover];
            Body &body = bodies_[number];
            b2Vec2 before = body.transform.p;
            place(body, p.poses[mover]);
            // A jump says nothing about where the body goes next.
            bool reborn = next_reborn < p.reborn_count && p.reborn[next_reborn] == mover;
            next_reborn += reborn;
            if (body.fat.Contains(body.bounds)) continue;
            b2Vec2 ahead = (reborn ? 0 : look_ahead) * (body.transform.p - before);
            moving_.MoveProxy(body.proxy, stretch(body.bounds, ahead), b2Vec2(0, 0));
            body.fat = moving_.GetFatAABB(body.proxy);
            reinserted_[number] = true;
        }
    }

    void renew_pairs() {
        auto is_stale = [this](const Pair &p) {
            return reinserted_[p.first] || reinserted_[p.second];
        };
        pairs_.erase(std::remove_if(pairs_.begin(), pairs_.end(), is_stale), pairs_.end());
        for (uint32_t mover = 0; mover < scene_.mover_count; mover++) {
            seeker_ = scene_.movers[mover];
            if (!reinserted_[seeker_]) continue;
            for (const b2DynamicTree *tree : {&moving_, &still_}) {
                searched_ = tree;
                tree->Query(this, bodies_[seeker_].fat);
            }
        }
        std::fill(reinserted_.begin(), reinserted_.end(), false);
    }

    void collide(uint32_t first, uint32_t second) {
        if (!b2TestOverlap(bodies_[first].bounds, bodies_[second].bounds)) return;
        if (!bodies_[first].polygon) std::swap(first, second);
        const Body &a = bodies_[first], &b = bodies_[second];
        b2Manifold manifold;
        if (b.polygon)
            b2CollidePolygons(&manifold, a.polygon, a.transform, b.polygon, b.transform);
        else if (a.polygon)
            b2CollidePolygonAndCircle(&manifold, a.polygon, a.transform, &b.circle, b.transform);
        else
            b2CollideCircles(&manifold, &a.circle, a.transform, &b.circle, b.transform);
        if (!manifold.pointCount) return;
        b2WorldManifold world;
        world.Initialize(&manifold, a.transform, a.circle.m_radius, b.transform, b.circle.m_radius);
        float gap = b2Min(world.separations[0], world.separations[manifold.pointCount - 1]);
        contacts_.push_back(
            {first, second, world.normal.x, world.normal.y, b2Max(-gap, 0.0F) * scene_.unit});
    }

    const scene &scene_;
    std::vector<Body> bodies_;
    std::vector<bool> reinserted_;
    std::deque<b2PolygonShape> polygons_;
    b2DynamicTree moving_, still_;
    std::vector<Pair> pairs_;
    std::vector<contact> contacts_;
    const b2DynamicTree *searched_ = nullptr;
    uint32_t seeker_ = 0;
};

void *create(const scene *s) {
    return new Detector(*s);
}

void run_frame(void *state, const playback *p) {
    static_cast<Detector *>(state)->run_frame(*p);
}

answer last_answer(void *state) {
    return static_cast<Detector *>(state)->last_answer();
}

void destroy(void *state) {
    delete static_cast<Detector *>(state);
}

} // namespace

const contestant box2d_rival = {"box2d",   1000000,     b2_linearSlop, create,
                                run_frame, last_answer, destroy};
