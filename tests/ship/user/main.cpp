// Succeeds if a step pushes two overlapping circles apart. It uses both headers on one world.
#include <swath/swath.h>
#include <swath/swath.hpp>

#include <array>

int main() {
    auto made = swath::world::create();
    swath::world &world = made.value;

    std::array<float, 2> x{{0, 1.5f}};
    std::array<swath_id, 2> ids{};
    swath::bodies bodies;
    bodies.x = x;
    bodies.radius = 1;
    swath_bodies_out out{};
    out.struct_size = sizeof out;
    out.x = x.data();

    const bool ran = made.ok() && world.add_bodies(bodies, ids).ok() &&
                     world.step(1.0f / 60).ok() &&
                     swath_get_bodies(world.get(), ids.size(), ids.data(), &out) == SWATH_OK;
    return ran && x[0] < 0 && x[1] > 1.5f ? 0 : 1;
}
