// A game keeps its enemies in an array of structs, and Swath steers them to the origin.
#include <swath/swath.hpp>

#include <cstdio>
#include <cstdlib>
#include <vector>

struct vec2 {
    float x, y;
};

struct enemy {
    vec2 at, wish;
    swath_id id;
};

static void check(swath::status status) {
    if (status.ok()) return;
    std::fprintf(stderr, "%s\n", status.message());
    std::exit(1);
}

int main() {
    auto made = swath::world::create();
    check(made);
    swath::world &world = made.value;

    std::vector<enemy> enemies = {{{-9, 0}, {}, 0}, {{9, 0}, {}, 0}, {{0, 0}, {}, 0}};
    swath::bodies spawn;
    spawn.x = {enemies, &enemy::at, &vec2::x};
    spawn.y = {enemies, &enemy::at, &vec2::y};
    spawn.radius = 1; // One value serves all.
    spawn.max_acceleration = 20;
    check(world.add_bodies(spawn, {enemies, &enemy::id})); // Writes each id into its struct.

    swath::bodies steer;
    steer.target_velocity_x = {enemies, &enemy::wish, &vec2::x};
    steer.target_velocity_y = {enemies, &enemy::wish, &vec2::y};
    swath::bodies_out moved;
    moved.x = {enemies, &enemy::at, &vec2::x};
    moved.y = {enemies, &enemy::at, &vec2::y};
    for (int frame = 0; frame < 300; frame++) {
        for (enemy &e : enemies) e.wish = {-e.at.x, -e.at.y};
        check(world.set_bodies({enemies, &enemy::id}, steer));
        check(world.step(1.0F / 60));
        check(world.get_bodies({enemies, &enemy::id}, moved));
    }

    std::printf("the first two stand at %.0f and %.0f, with %zu contacts\n", enemies[0].at.x,
                enemies[1].at.x, world.get_contacts().size());
}
