// swath.hpp, against the C calls and against values worked out by hand.
#include <swath/swath.hpp>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdarg>
#include <vector>
#if __cplusplus >= 202002L
#include <ranges>
#include <span>
#endif

extern "C" {
#include <cmocka.h>
}

#define assert_ok(call) assert_string_equal((call).message(), "")
#define assert_near(got, wanted) assert_true((got) > (wanted)-1e-3F && (got) < (wanted) + 1e-3F)

namespace {

using floats = std::vector<float>;
using reads = swath::column<const float>;

struct vec2 {
    float x, y;
};

struct thing {
    uint8_t asleep;
    vec2 at;
    uint32_t layer;
    swath_id id, parent;
};

// What would dangle, or be read as another type, does not compile.
static_assert(!std::is_constructible_v<reads, floats>);
static_assert(!std::is_constructible_v<reads, const floats>);
static_assert(!std::is_constructible_v<reads, std::vector<vec2>, float vec2::*>);
static_assert(!std::is_constructible_v<reads, std::vector<double> &>);
static_assert(!std::is_constructible_v<reads, const float *>);
static_assert(!std::is_constructible_v<reads, int, int>);
static_assert(!std::is_constructible_v<swath::column<const uint32_t>, float>);
static_assert(!std::is_constructible_v<swath::column<float>, const floats &>);
static_assert(!std::is_constructible_v<swath::column<float>, float>);
static_assert(std::is_constructible_v<reads, swath::view<float>>);
static_assert(!std::is_copy_constructible_v<swath::world>);
static_assert(std::is_nothrow_move_assignable_v<swath::world>);
#if __cplusplus >= 202002L
static_assert(std::is_constructible_v<reads, std::span<const float>>);
static_assert(std::ranges::forward_range<swath::entries<swath::contact>>);
static_assert(std::ranges::sized_range<swath::hits>);
#endif

struct heap {
    size_t requests = 0, bytes = 0, failing_request = 0;

    swath::options options() {
        swath::options settings;
        settings.threads = 1;
        settings.user = this;
        settings.allocate = [](void *user, size_t size, size_t alignment) -> void * {
            heap &self = *static_cast<heap *>(user);
            if (++self.requests == self.failing_request) return nullptr;
            self.bytes += size;
            return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
        };
        settings.release = [](void *user, void *memory, size_t size) {
            static_cast<heap *>(user)->bytes -= size;
            std::free(memory);
        };
        return settings;
    }
};

template <class T> T take(swath::result<T> made) {
    assert_ok(made);
    return std::move(made.value);
}

void assert_fails(swath::status status, swath_status code, const char *words) {
    assert_int_equal(status.code(), code);
    assert_non_null(std::strstr(status.message(), words));
}

std::vector<thing> row_of(size_t count) {
    std::vector<thing> things(count);
    for (uint32_t i = 0; i < count; i++) things[i] = {7, {1.5F * float(i), 2}, i % 3, 0, 9};
    return things;
}

swath::bodies circles(const std::vector<thing> &things) {
    swath::bodies columns;
    columns.x = {things, &thing::at, &vec2::x};
    columns.y = {things, &thing::at, &vec2::y};
    columns.layer = {things, &thing::layer};
    columns.radius = 1;
    return columns;
}

swath::world world_of(std::vector<thing> &things, const swath::options &settings = {}) {
    swath::world world = take(swath::world::create(settings));
    assert_ok(world.add_bodies(circles(things), {things, &thing::id}));
    return world;
}

void mixed_columns_equal_packed_ones(void **) {
    for (const size_t count : {0U, 1U, 2U, 3U, 41U, 43U, 129U, 1001U}) {
        std::vector<thing> things = row_of(count);
        floats x, y(count, 2), radius(count, 1), mass(count, 3);
        std::vector<uint32_t> layer;
        for (const thing &t : things) x.push_back(t.at.x), layer.push_back(t.layer);
        std::vector<uint64_t> user_data(count, 1ULL << 40), ids(count);
        swath::sized<swath_bodies> c;
        c.x = x.data(), c.y = y.data(), c.radius = radius.data(), c.mass = mass.data();
        c.layer = layer.data(), c.user_data = user_data.data();
        swath::world plain = take(swath::world::create()), world = take(swath::world::create());
        assert_int_equal(swath_add_bodies(plain.get(), count, &c, ids.data()), SWATH_OK);

        swath::bodies columns = circles(things);
        columns.mass = mass;
        columns.user_data = 1ULL << 40;
        assert_ok(world.add_bodies(columns, {things, &thing::id}));
        assert_true(take(world.get_hash()) == take(plain.get_hash()));

        swath::bodies_out out;
        out.x = {things, &thing::at, &vec2::y};
        out.mass = y;
        out.user_data = {things, &thing::parent};
        assert_ok(world.get_bodies({things, &thing::id}, out));
        assert_ok(world.get_asleep(ids, {things, &thing::asleep}));
        for (size_t i = 0; i < count; i++) {
            const thing &t = things[i];
            assert_true(t.id == ids[i] && t.at.x == x[i] && t.at.y == x[i] && y[i] == 3);
            assert_true(t.parent == 1ULL << 40 && t.asleep == 0 && t.layer == layer[i]);
        }
        assert_ok(world.remove_bodies({things, &thing::id}));
        assert_int_equal(take(world.get_stats()).bodies, 0);
    }
}

void only_unlike_columns_are_copied(void **) {
    heap counts;
    std::vector<thing> things = row_of(1000);
    const swath::world world = world_of(things, counts.options());
    std::vector<swath_id> ids;
    for (thing &t : things) ids.push_back(t.id), t.at = {};
    swath::bodies_out out;
    out.x = {things, &thing::at, &vec2::x};
    out.user_data = {things, &thing::parent};
    const size_t requests = counts.requests, bytes = counts.bytes;
    assert_ok(world.get_bodies(ids, out));
    assert_true(counts.requests == requests && things[2].at.x == 3 && things[999].parent == 0);
    assert_ok(world.get_bodies({things, &thing::id}, out));
    assert_true(counts.requests == requests + 1 && counts.bytes == bytes);
}

void bad_input_changes_nothing(void **) {
    std::vector<thing> things = row_of(4), fresh = row_of(4);
    swath::world world = world_of(things);
    const uint64_t hash = take(world.get_hash());
    const floats three(3);
    const auto refuses = [&](const reads &mass, swath_status code, const char *words) {
        swath::bodies columns = circles(fresh);
        columns.mass = mass;
        assert_fails(world.add_bodies(columns, {fresh, &thing::id}), code, words);
        assert_true(take(world.get_hash()) == hash && fresh[0].id == 0);
    };
    refuses(three, SWATH_INVALID_ARGUMENT, "mass: its length");
    refuses(-1, SWATH_INVALID_ARGUMENT, "body 0");
    refuses({three.data(), 4, 2}, SWATH_INVALID_ARGUMENT, "stride");
    refuses({static_cast<float *>(nullptr), 4}, SWATH_INVALID_ARGUMENT, "NULL");
    swath_id one = 0;
    assert_fails(world.add_bodies(circles(fresh), one), SWATH_INVALID_ARGUMENT, "ids: its length");
    assert_fails(world.remove_bodies({&one, SIZE_MAX}), SWATH_LIMIT_EXCEEDED, "entries");
    assert_ok(world.remove_bodies(things[3].id));
    assert_fails(world.get_parents({things, &thing::id}, {things, &thing::parent}), SWATH_STALE_ID,
                 "3");
    assert_int_equal(things[0].parent, 9);
    assert_int_equal(world.get_contacts(0, SWATH_LAYERS).code(), SWATH_INVALID_ARGUMENT);
    assert_fails(world.test_pair(circles(fresh), {}), SWATH_INVALID_ARGUMENT, "one entry");
}

void every_allocation_may_fail(void **) {
    size_t in_header = 0;
    for (size_t failing = 1, requests = 1; failing <= requests; failing++) {
        heap counts;
        counts.failing_request = failing;
        const auto again = [&](auto attempt) {
            auto outcome = attempt();
            if (outcome.ok()) return outcome;
            assert_int_equal(outcome.code(), SWATH_OUT_OF_MEMORY);
            in_header += std::strstr(outcome.message(), "to pack") != nullptr;
            outcome = attempt();
            assert_ok(outcome);
            return outcome;
        };
        {
            std::vector<thing> things = row_of(300);
            auto world = again([&] { return swath::world::create(counts.options()); }).value;
            (void)again([&] {
                assert_true(world.index_limit() == 0 && things[0].id == 0);
                return world.add_bodies(circles(things), {things, &thing::id});
            });
            auto query = again([&] { return world.create_query(); }).value;
            const auto found = again([&] { return world.query_shapes(query, circles(things)); });
            assert_int_equal(found.value.size(), 300 + 2 * 299);
        }
        assert_int_equal(counts.bytes, 0);
        requests = counts.requests;
    }
    assert_int_equal(in_header, 2);
}

void handles_own_and_move(void **) {
    heap counts;
    std::vector<thing> things = row_of(300);
    swath::world first = world_of(things, counts.options()), second;
    swath::query query = take(first.create_query());
    std::swap(first, second);
    assert_int_equal(first.step(1).code(), SWATH_INVALID_ARGUMENT);
    assert_int_equal(first.add_bodies(circles(things)).code(), SWATH_INVALID_ARGUMENT);
    assert_true(first.get_contacts().empty() && first.tune().value.recommended() == 0);
    assert_true(first.query_shapes(query, {}).value.of(0).empty());
    assert_int_equal(take(second.query_shapes(query, circles(things))).query_count(), 300);
    second = {};
    assert_true(counts.bytes > 0);
    query = {};
    assert_int_equal(counts.bytes, 0);
}

void frames_are_ranges(void **) {
    std::vector<thing> things = row_of(6);
    swath::world world = world_of(things);
    swath::rule rule;
    rule.actions = SWATH_REPORT | SWATH_POINTS | SWATH_EVENTS;
    assert_ok(world.set_rule(1, 2, rule));
    assert_int_equal(take(world.get_rule(2, 1)).actions, rule.actions);
    assert_ok(world.detect());
    const auto all = world.get_contacts(), part = take(world.get_contacts(2, 1));
    assert_int_equal(std::count_if(all.begin(), all.end(), [](auto c) { return c.points.empty(); }),
                     3);
    assert_int_equal(part.size(), 2);
    for (const swath::contact &c : part) {
        assert_true(c.a % 3 == 1 && c.b == c.a + 1 && c.normal_z == 0 && c.points.size() == 1);
        assert_near(c.depth, 0.5F);
        assert_near(c.points[0].x, things[c.a].at.x + 0.75F);
    }
    assert_int_equal(take(world.get_begin_events(1, 2))[1].b, 5);
    assert_ok(world.remove_bodies(things[4].id));
    assert_ok(world.detect());
    assert_true(world.get_begin_events().empty());
    assert_int_equal(take(world.get_end_events(1, 2))[0].flags, SWATH_A_REMOVED);

    rule.actions = SWATH_SWEPT;
    assert_ok(world.set_rule(0, 5, rule));
    swath::bodies bullet;
    bullet.y = -4, bullet.velocity_y = 600, bullet.layer = 5;
    assert_ok(world.add_bodies(bullet));
    assert_ok(world.step(1.0F / 60));
    assert_int_equal(world.get_impacts().size(), 1);
    assert_int_equal(world.get_impacts()[0].layer_b, 5);
}

void joints_parts_and_impulses(void **) {
    std::vector<thing> things = row_of(4);
    swath::world world = world_of(things);
    const swath_id parts[] = {things[1].id, things[2].id};
    assert_ok(world.attach(parts, things[0].id));
    assert_ok(world.get_parents({things, &thing::id}, {things, &thing::parent}));
    assert_true(things[2].parent == things[0].id && things[3].parent == 0);
    float mass = 0, speed = 0, length = 0;
    swath::masses_out masses;
    masses.mass = mass;
    assert_ok(world.get_masses(parts[0], masses));
    assert_near(mass, 3);
    swath::impulses push;
    push.x = -6;
    assert_ok(world.apply_impulses(parts, push));
    swath::bodies_out out;
    out.velocity_x = speed;
    assert_ok(world.get_bodies(things[0].id, out));
    assert_near(speed, -4);

    swath::joints rod, weak;
    rod.kind = SWATH_DISTANCE, rod.a = things[0].id;
    assert_ok(world.get_ids(3, things[3].parent));
    rod.b = things[3].parent;
    swath_joint id = 0;
    assert_ok(world.add_joints(rod, id));
    swath::joints_out state;
    state.coordinate = length;
    assert_ok(world.get_joints(id, state));
    assert_near(length, 4.5F);
    weak.breaking_force = 0.01;
    assert_ok(world.set_joints(id, weak));
    assert_ok(world.step(1.0F / 60));
    assert_int_equal(world.get_broken_joints().size(), 1);
    assert_true(world.get_broken_joints()[0].id == id && world.get_broken_joints()[0].b == 3);
    assert_int_equal(world.remove_joints(id).code(), SWATH_STALE_ID);
}

void queries_and_pairs(void **) {
    std::vector<thing> things = row_of(3);
    const std::vector<thing> none;
    swath::world world = world_of(things);
    swath::query query = take(world.create_query());
    swath::filter others;
    others.skip = {things, &thing::id};
    const swath::hits near = take(world.query_shapes(query, circles(things), others));
    assert_true(near.of(0).size() == 1 && near.of(1)[1].body == 2 && near.of(3).empty());
    assert_true(take(world.query_nearest(query, circles(none))).empty());
    assert_fails(world.query_shapes(query, circles(none), others), SWATH_INVALID_ARGUMENT, "skip");
    swath::bodies ray;
    ray.x = -6, ray.y = 2, ray.velocity_x = 10;
    assert_near(take(world.query_casts(query, ray))[0].fraction, 0.5F);

    const std::array<vec2, 3> spans{{{-9, -8}, {3.5F, 5}, {4.5F, 6}}};
    swath::boxes three, one;
    three.min_x = {spans, &vec2::x}, three.max_x = {spans, &vec2::y};
    three.min_y = 0, three.max_y = 4;
    one = three, one.min_x = 5.5, one.max_x = 7;
    assert_int_equal(take(world.query_boxes(query, three)).of(1)[0].body, 2);
    const swath::pair within = take(world.find_pairs(three))[0];
    const swath::pair between = take(world.find_pairs(one, three))[0];
    assert_true(within.a == 1 && within.b == 2 && between.a == 0 && between.b == 2);
    swath::bodies disc;
    disc.y = 2, disc.radius = 1;
    assert_near(take(world.test_pair(disc, ray)).depth, -5);
}

void empty_arrays_mix_with_single_values(void **) {
    std::vector<thing> things = row_of(3);
    swath::world world = world_of(things);
    swath::query query = take(world.create_query());
    const floats none;
    swath::impulses push;
    push.point_x = none, push.point_y = 1;
    assert_ok(world.apply_impulses(things[0].id, push));
    swath::joints pins;
    pins.axis_x = none, pins.axis_y = 1;
    assert_ok(world.add_joints(pins));
    swath::boxes same, empty;
    same.min_x = same.max_x = {things, &thing::at, &vec2::y};
    same.min_y = same.max_y = 0;
    empty.min_x = none, empty.max_x = 1;
    assert_int_equal(take(world.find_pairs(same)).size(), 3);
    assert_true(take(world.find_pairs(same, empty)).empty());
    assert_int_equal(take(world.query_boxes(query, empty)).query_count(), 0);
}

void shapes_count_their_floats(void **) {
    swath::options settings;
    settings.dimensions = 3;
    swath::world flat = take(swath::world::create()), solid = take(swath::world::create(settings));
    const floats six = {0, 0, 1, 0, 0, 1};
    const swath_shape triangle = take(flat.add_shape(six));
    assert_int_equal(take(flat.get_shape(triangle)), 3);
    assert_int_equal(take(solid.get_shape(take(solid.add_shape({0, 0, 0, 1, 1, 1})))), 2);
    assert_fails(solid.add_shape({0, 0, 1, 1}), SWATH_INVALID_ARGUMENT, "incomplete");
    floats corners;
    assert_int_equal(flat.get_shape(triangle, corners).code(), SWATH_LIMIT_EXCEEDED);
    corners.resize(6);
    assert_ok(flat.get_shape(triangle, corners));
    assert_int_equal(std::count(corners.begin(), corners.end(), 1.0F), 2);
    assert_ok(flat.remove_shape(triangle));
    assert_int_equal(flat.get_shape(triangle).code(), SWATH_STALE_ID);
    assert_int_equal(take(flat.add_concave({4}, {0, 0, 2, 1, 4, 0, 2, 4})).size(), 2);
    assert_fails(flat.add_concave({4}, six), SWATH_INVALID_ARGUMENT, "rings'");
    assert_fails(flat.add_concave({SIZE_MAX / 2 + 4}, six), SWATH_INVALID_ARGUMENT, "rings'");
}

void snapshots_and_settings(void **) {
    std::vector<thing> things = row_of(5);
    swath::world world = world_of(things), copy = take(swath::world::create());
    swath::physics physics;
    physics.gravity_y = -10;
    assert_ok(world.set_physics(physics));
    std::vector<std::byte> bytes;
    const auto refused = world.save(bytes);
    assert_int_equal(refused.code(), SWATH_LIMIT_EXCEEDED);
    assert_int_equal(refused.value, take(world.save_size()));
    bytes.resize(refused.value);
    assert_ok(world.save(bytes));
    assert_int_equal(copy.restore(swath::view<std::byte>(bytes.data(), 9)).code(),
                     SWATH_INVALID_ARGUMENT);
    assert_ok(copy.restore(bytes));
    assert_ok(copy.trim());
    assert_true(take(copy.get_hash()) == take(world.get_hash()));
    assert_near(take(copy.get_physics()).gravity_y, -10);
    assert_ok(copy.set_threads(1));
    assert_int_equal(take(copy.get_stats()).threads, 1);
    swath::tune_options brief;
    brief.max_threads = brief.frames = 1;
    const swath::tuning tuning = take(copy.tune(brief));
    assert_true(tuning.size() == 1 && tuning[0].threads == 1 && tuning.recommended() == 1);
}

#if __cplusplus >= 202002L
void designated_initializers(void **) {
    swath::world world = take(swath::world::create());
    float x[] = {1, 2}, radius[2] = {};
    swath_id ids[2];
    assert_ok(world.add_bodies({.x = std::span(x), .radius = 3, .motion = SWATH_STATIC}, ids));
    assert_ok(world.get_bodies(ids, {.radius = radius}));
    assert_true(radius[1] == 3 && take(world.get_stats()).static_bodies == 2);
}
#endif

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(mixed_columns_equal_packed_ones),
        cmocka_unit_test(only_unlike_columns_are_copied),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(handles_own_and_move),
        cmocka_unit_test(frames_are_ranges),
        cmocka_unit_test(joints_parts_and_impulses),
        cmocka_unit_test(queries_and_pairs),
        cmocka_unit_test(empty_arrays_mix_with_single_values),
        cmocka_unit_test(shapes_count_their_floats),
        cmocka_unit_test(snapshots_and_settings),
#if __cplusplus >= 202002L
        cmocka_unit_test(designated_initializers),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
