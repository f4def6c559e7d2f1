// Queries on Box2D 2.4's tree alone, with exact tests inlined into its walk. Bounds that are
// stretched along the motion make moves cheaper and queries dearer, so it races with and without.
extern "C" {
#include "contestants/contestant.h"
#include "queries/batch.h"
}

#include <box2d/box2d.h>
#include <deque>
#include <vector>

namespace {

struct Body {
    b2Transform transform;
    float radius;
    const b2PolygonShape *polygon;
};

b2AABB bounds_of(const Body &body) {
    b2Vec2 reach(body.radius, body.radius);
    b2AABB bounds = {body.transform.p - reach, body.transform.p + reach};
    if (body.polygon) body.polygon->b2PolygonShape::ComputeAABB(&bounds, body.transform, 0);
    return bounds;
}

// Separating axes: much faster than b2TestOverlap, which runs GJK.
bool touches(const Body &body, const b2AABB &box) {
    b2Vec2 centre = body.transform.p;
    b2Vec2 offset = centre - b2Clamp(centre, box.lowerBound, box.upperBound);
    if (!body.polygon) return offset.LengthSquared() <= body.radius * body.radius;
    if (offset.LengthSquared() == 0) return true; // every polygon here covers its position
    b2Vec2 middle = box.GetCenter() - centre, half = box.GetExtents();
    for (int32 i = 0; i < body.polygon->m_count; i++) {
        b2Vec2 normal = b2Mul(body.transform.q, body.polygon->m_normals[i]);
        float side = b2Dot(body.polygon->m_normals[i], body.polygon->m_vertices[i]);
        if (b2Dot(normal, middle) - b2Dot(b2Abs(normal), half) > side) return false;
    }
    return b2TestOverlap(bounds_of(body), box);
}

class Finder {
  public:
    Finder(const scene &s, bool stretches) : count_(s.count), stretches_(stretches) {
        const b2PolygonShape *outlines[SCENE_OUTLINES] = {};
        for (uint32_t i = 0; i < s.count; i++) {
            const scene_body &source = s.bodies[i];
            const b2PolygonShape *polygon = outlines[source.outline];
            if (source.vertex_count && !polygon) polygon = add_polygon(source);
            if (source.outline) outlines[source.outline] = polygon;
            scene_pose step = stretches ? staggered_step(&s, i) : scene_pose{};
            add(scene_pose_at(&s, i, 0), source.radius, polygon, b2Vec2(step.x, step.y));
        }
    }

    void move(const playback &p) {
        for (uint32_t i = 0; i < count_; i++) {
            Body &body = bodies_[i];
            b2Vec2 position(p.x[i], p.y[i]);
            b2Vec2 step = stretches_ ? position - body.transform.p : b2Vec2(0, 0);
            body.transform.p = position;
            if (body.polygon) body.transform.q.Set(p.poses[i].angle);
            tree_.MoveProxy(proxies_[i], bounds_of(body), step);
        }
    }

    void ask(const batch &b, hit_list &out) {
        out_ = &out;
        for (number_ = 0; number_ < b.count; number_++) {
            const query &q = b.queries[number_];
            if (b.kind == QUERY_SPAWNS) add({q.x, q.y, 0}, SPAWN_RADIUS, nullptr, b2Vec2(0, 0));
            if (b.kind == QUERY_RAYS) {
                cast(q);
            } else {
                box_ = {b2Vec2(q.min_x, q.min_y), b2Vec2(q.max_x, q.max_y)};
                tree_.Query(this, box_);
            }
        }
    }

    void remove_spawns() {
        for (; proxies_.size() > count_; proxies_.pop_back()) tree_.DestroyProxy(proxies_.back());
        bodies_.resize(count_);
    }

    bool QueryCallback(int32 proxy) {
        uint32_t body = body_of(proxy);
        if (touches(bodies_[body], box_)) hit_list_add(out_, number_, body, 0);
        return true;
    }

    // Returning the fraction clips the ray for the rest of the walk.
    float RayCastCallback(const b2RayCastInput &ray, int32 proxy) {
        const Body &body = bodies_[body_of(proxy)];
        b2RayCastOutput found;
        circle_.m_radius = body.radius;
        if (body.polygon ? !body.polygon->b2PolygonShape::RayCast(&found, ray, body.transform, 0)
                         : !circle_.b2CircleShape::RayCast(&found, ray, body.transform, 0))
            return ray.maxFraction;
        first_ = {number_, body_of(proxy), found.fraction};
        return found.fraction;
    }

  private:
    const b2PolygonShape *add_polygon(const scene_body &source) {
        std::vector<b2Vec2> corners(static_cast<size_t>(source.vertex_count));
        for (size_t i = 0; i < corners.size(); i++)
            corners[i].Set(source.vertices[i][0], source.vertices[i][1]);
        polygons_.emplace_back();
        polygons_.back().Set(corners.data(), source.vertex_count);
        polygons_.back().m_radius = 0;
        return &polygons_.back();
    }

    void add(scene_pose pose, float radius, const b2PolygonShape *polygon, b2Vec2 step) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a number in the node saves a look-up.
        void *number = reinterpret_cast<void *>(bodies_.size());
        bodies_.push_back(
            {b2Transform(b2Vec2(pose.x, pose.y), b2Rot(pose.angle)), radius, polygon});
        b2AABB bounds = bounds_of(bodies_.back());
        b2Vec2 ahead = b2_aabbMultiplier * step;
        bounds.Combine({bounds.lowerBound + ahead, bounds.upperBound + ahead});
        proxies_.push_back(tree_.CreateProxy(bounds, number));
    }

    uint32_t body_of(int32 proxy) const {
        return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(tree_.GetUserData(proxy)));
    }

    // The tree is not walked from near to far, so a long ray is tried in growing lengths.
    void cast(const query &q) {
        b2Vec2 start(q.x, q.y), end(q.x + q.travel_x, q.y + q.travel_y);
        first_.value = -1;
        for (float share : {0.125F, 0.4F, 1.0F}) {
            tree_.RayCast(this, {start, end, share});
            if (first_.value >= 0) return hit_list_add(out_, number_, first_.body, first_.value);
        }
    }

    uint32_t count_, number_ = 0;
    bool stretches_;
    std::vector<Body> bodies_;
    std::vector<int32> proxies_;
    std::deque<b2PolygonShape> polygons_;
    b2DynamicTree tree_;
    b2CircleShape circle_;
    b2AABB box_ = {};
    hit first_ = {};
    hit_list *out_ = nullptr;
};

Finder &finder(void *state) {
    return *static_cast<Finder *>(state);
}

void *create(const scene *s, uint32_t /*threads*/) {
    return new Finder(*s, false);
}

void *create_stretched(const scene *s, uint32_t /*threads*/) {
    return new Finder(*s, true);
}

void move(void *state, const playback *p) {
    finder(state).move(*p);
}

void ask(void *state, const batch *b, hit_list *out) {
    finder(state).ask(*b, *out);
}

void finish(void *state, const batch * /*b*/, hit_list * /*out*/) {
    finder(state).remove_spawns();
}

void destroy(void *state) {
    delete &finder(state);
}

constexpr uint32_t kinds = 1 << QUERY_BOXES | 1 << QUERY_RAYS | 1 << QUERY_SPAWNS;

} // namespace

const seeker box2d_seeker = {"box2d", kinds, create, move, ask, finish, destroy};
const seeker box2d_stretched_seeker = {
    "box2d-stretched", kinds, create_stretched, move, ask, finish, destroy};
