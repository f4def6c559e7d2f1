// Succeeds if a step pushes two overlapping circles apart.
#include <swath/swath.h>

#include <array>
#include <memory>

int main() {
    swath_world *created = nullptr;
    if (swath_create(nullptr, &created) != SWATH_OK) return 1;
    const std::unique_ptr<swath_world, decltype(&swath_destroy)> world(created, swath_destroy);

    std::array<float, 2> x{{0, 1.5f}}, radius{{1, 1}};
    std::array<swath_id, 2> ids{};
    swath_bodies bodies{};
    bodies.struct_size = sizeof bodies;
    bodies.x = x.data();
    bodies.radius = radius.data();
    swath_bodies_out out{};
    out.struct_size = sizeof out;
    out.x = x.data();

    const bool ran = swath_add_bodies(world.get(), ids.size(), &bodies, ids.data()) == SWATH_OK &&
                     swath_step(world.get(), 1.0f / 60) == SWATH_OK &&
                     swath_get_bodies(world.get(), ids.size(), ids.data(), &out) == SWATH_OK;
    return ran && x[0] < 0 && x[1] > 1.5f ? 0 : 1;
}
