// CGAL's box_self_intersection_d, on the smallest box that it accepts.
extern "C" {
#include "common/system.h"
#include "space/detector.h"
}

#include <CGAL/box_intersection_d.h>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace {

struct Box {
    using NT = float;
    using ID = uint32_t;

    static int dimension() {
        return 3;
    }
    NT min_coord(int axis) const {
        return bounds.low[axis];
    }
    NT max_coord(int axis) const {
        return bounds.high[axis];
    }
    ID id() const {
        return body;
    }

    solid_box bounds;
    ID body;
};

struct Finder {
    // CGAL reorders the boxes, so each frame fills them anew.
    void find(const solid_scene &s, touch_list *out) {
        boxes.resize(s.count);
        for (uint32_t i = 0; i < s.count; i++) boxes[i] = {s.bounds[i], i};
        CGAL::box_self_intersection_d(
            boxes.begin(), boxes.end(),
            [out](const Box &a, const Box &b) { touch_list_add(out, a.body, b.body); }, cutoff);
    }

    // The best cutoff depends on the scene, and is several times faster than CGAL's default of 10.
    void tune(const solid_scene &s) {
        touch_list scratch = {};
        double least = HUGE_VAL, seconds = 0;
        std::ptrdiff_t best = cutoff;
        for (; cutoff <= s.count && seconds < 1.5 * least; cutoff *= 2) {
            scratch.count = 0;
            double start = now_seconds();
            find(s, &scratch);
            seconds = now_seconds() - start;
            if (seconds < least) best = cutoff;
            least = std::min(least, seconds);
        }
        cutoff = best;
        std::free(scratch.items);
    }

    std::vector<Box> boxes;
    std::ptrdiff_t cutoff = 50; // sets smaller than this are scanned
};

void *create(const solid_scene *s, uint32_t /*threads*/) {
    auto *finder = new Finder;
    finder->tune(*s);
    return finder;
}

void run_frame(void *state, const solid_scene *s, touch_list *out) {
    static_cast<Finder *>(state)->find(*s, out);
}

void destroy(void *state) {
    delete static_cast<Finder *>(state);
}

} // namespace

const detector cgal_pair_detector = {"cgal", 0, create, run_frame, nullptr, nullptr, destroy};
