// Bullet's btCollisionWorld for detection alone, in metres, with shared shapes, its own algorithms
// for spheres and boxes, and pools large enough that no pair needs the heap.
extern "C" {
#include "space/detector.h"
}

#include <btBulletCollisionCommon.h>
#include <memory>
#include <utility>
#include <vector>

namespace {

constexpr float tolerance = 0.02F;
// Stretches bounds along the motion, by this many half sizes. The default of 0 is much slower.
constexpr float look_ahead = 1.5F;
// It misses contacts of a box with no thickness.
constexpr float least_half = 0.002F;

btDefaultCollisionConstructionInfo pools_for(const solid_scene &s) {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 8 * static_cast<int>(s.count);
    info.m_defaultMaxCollisionAlgorithmPoolSize = 8 * static_cast<int>(s.count);
    return info;
}

btVector3 vector_of(const float *v) {
    return {v[0], v[1], v[2]};
}

btCollisionShape *new_shape(const solid_scene &s, const solid &body) {
    if (s.form == FORM_SPHERE) return new btSphereShape(body.half[0] / s.unit);
    if (s.form == FORM_BOX) {
        btVector3 half = vector_of(body.half) / s.unit;
        half.setMax(btVector3(least_half, least_half, least_half));
        return new btBoxShape(half);
    }
    auto *shape = new btConvexHullShape();
    for (const float *corner : s.hulls[body.outline].corners)
        shape->addPoint(vector_of(corner) / s.unit);
    return shape;
}

void release(btCollisionAlgorithm *algorithm, btCollisionDispatcher &dispatcher) {
    void *memory = algorithm;
    algorithm->~btCollisionAlgorithm();
    dispatcher.freeCollisionAlgorithm(memory);
}

// Bullet's trees hand over pairs of stretched bounds, and drop stale ones only now and then.
void collide_if_near(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                     const btDispatcherInfo &info) {
    const btBroadphaseProxy &a = *pair.m_pProxy0, &b = *pair.m_pProxy1;
    if (TestAabbAgainstAabb2(a.m_aabbMin, a.m_aabbMax, b.m_aabbMin, b.m_aabbMax))
        btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    else if (btCollisionAlgorithm *stale = std::exchange(pair.m_algorithm, nullptr))
        release(stale, dispatcher);
}

class Detector {
  public:
    explicit Detector(const solid_scene &s)
        : margins_(s.form == FORM_HULL ? 2 * CONVEX_DISTANCE_MARGIN : 0),
          shapes_(s.form == FORM_SPHERE ? s.count : s.outline_count), objects_(s.count),
          configuration_(pools_for(s)), dispatcher_(&configuration_),
          world_(&dispatcher_, &trees_, &configuration_) {
        dispatcher_.setNearCallback(collide_if_near);
        trees_.setVelocityPrediction(look_ahead);
        for (uint32_t i = 0; i < s.count; i++) {
            auto &shape = shapes_[s.form == FORM_SPHERE ? i : s.bodies[i].outline];
            if (!shape) shape.reset(new_shape(s, s.bodies[i]));
            objects_[i].setCollisionShape(shape.get());
            objects_[i].setCollisionFlags(0); // not static
            objects_[i].setUserIndex(static_cast<int>(i));
            place(s, i);
            world_.addCollisionObject(&objects_[i]);
        }
        trees_.optimize();
    }

    // Left to the world, each object's removal would walk every pair.
    ~Detector() {
        btOverlappingPairCache *pairs = trees_.getOverlappingPairCache();
        for (int count = pairs->getNumOverlappingPairs(); count--;) {
            btBroadphasePair pair = pairs->getOverlappingPairArrayPtr()[count];
            pairs->removeOverlappingPair(pair.m_pProxy0, pair.m_pProxy1, &dispatcher_);
        }
    }

    void run_frame(const solid_scene &s) {
        for (uint32_t i = 0; i < s.count; i++) place(s, i);
        world_.performDiscreteCollisionDetection();
    }

    // Also forgets the points: Bullet would keep some after their bodies have parted.
    void list_pairs(touch_list *out) {
        for (int i = 0; i < dispatcher_.getNumManifolds(); i++) {
            btPersistentManifold &manifold = *dispatcher_.getManifoldByIndexInternal(i);
            bool touches = false;
            for (int j = 0; j < manifold.getNumContacts(); j++)
                touches |= manifold.getContactPoint(j).getDistance() + margins_ <= 0;
            manifold.clearManifold();
            if (!touches) continue;
            touch_list_add(out, static_cast<uint32_t>(manifold.getBody0()->getUserIndex()),
                           static_cast<uint32_t>(manifold.getBody1()->getUserIndex()));
        }
    }

  private:
    void place(const solid_scene &s, uint32_t body) {
        const float *q = s.poses[body].rotation;
        btTransform &transform = objects_[body].getWorldTransform();
        transform.setOrigin(vector_of(s.poses[body].position) / s.unit);
        if (s.spins) transform.setRotation(btQuaternion(q[0], q[1], q[2], q[3]));
    }

    float margins_; // by which Bullet has grown the two of a pair
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<btCollisionObject> objects_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_;
    btDbvtBroadphase trees_;
    btCollisionWorld world_;
};

void *create(const solid_scene *s, uint32_t /*threads*/) {
    return new Detector(*s);
}

void run_frame(void *state, const solid_scene *s, touch_list * /*out*/) {
    static_cast<Detector *>(state)->run_frame(*s);
}

void finish(void *state, touch_list *out) {
    static_cast<Detector *>(state)->list_pairs(out);
}

void destroy(void *state) {
    delete static_cast<Detector *>(state);
}

} // namespace

const detector bullet_contact_detector = {"bullet", tolerance, create, run_frame,
                                          finish,   nullptr,   destroy};
