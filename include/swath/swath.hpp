// Swath for C++17 and later. It throws nothing and needs no RTTI.
//
// swath_NAME(world, ...) is world.NAME(...), with the contract that the C header gives it. Arrays
// know their lengths, which must agree within a call, so no call takes a count.
#ifndef SWATH_HPP
#define SWATH_HPP

#include "cpp/call.hpp"
#include "cpp/results.hpp"

#include <memory>
#include <utility>

namespace swath {

inline const char *version() {
    return swath_version();
}
inline const char *status_text(swath_status code) {
    return swath_status_text(code);
}
inline const char *isa_name(uint32_t isa) {
    return swath_isa_name(isa);
}

namespace detail {

struct destroy {
    void operator()(swath_world *handle) const {
        swath_destroy(handle);
    }
    void operator()(swath_query *handle) const {
        swath_destroy_query(handle);
    }
};

/** For a C function whose last argument is where it writes its result. */
template <class T, class Function, class... Arguments>
result<T> returned(Function function, Arguments... arguments) {
    T value{};
    const status outcome = function(arguments..., &value);
    return {outcome, value};
}

} // namespace detail

/** Owns a swath_query, which world::create_query makes. It may outlive its world. */
class query {
  public:
    query() = default;
    explicit query(swath_query *owned) : handle_(owned) {
    }
    swath_query *get() const {
        return handle_.get();
    }

  private:
    std::unique_ptr<swath_query, detail::destroy> handle_;
};

/** Owns a swath_world. A new or moved-from one is empty: its calls fail, and its lists are empty.
 */
class world {
  public:
    static result<world> create(const options &settings = {});

    /** For the C functions. The world still owns it. */
    swath_world *get() {
        return handle_.get();
    }
    const swath_world *get() const {
        return handle_.get();
    }

    status set_threads(uint32_t threads) {
        return swath_set_threads(get(), threads);
    }
    status set_physics(const physics &settings) {
        return swath_set_physics(get(), &settings);
    }
    result<physics> get_physics() const {
        return detail::returned<physics>(swath_get_physics, get());
    }
    status set_rule(uint32_t layer_a, uint32_t layer_b, const rule &settings) {
        return swath_set_rule(get(), layer_a, layer_b, &settings);
    }
    result<rule> get_rule(uint32_t layer_a, uint32_t layer_b) const {
        return detail::returned<rule>(swath_get_rule, get(), layer_a, layer_b);
    }

    // Shapes. Vertices are 2 or 3 floats each.

    result<swath_shape> add_shape(view<const float> vertices) {
        if (vertices.size() % dimensions() != 0)
            return {{SWATH_INVALID_ARGUMENT, "vertices: the last one is incomplete"}};
        return detail::returned<swath_shape>(swath_add_shape, get(), vertices.size() / dimensions(),
                                             vertices.data());
    }
    result<view<const swath_shape>> add_concave(view<const size_t> ring_sizes,
                                                view<const float> vertices) {
        if (ring_sizes.data() && !rings_fill(ring_sizes, vertices.size()))
            return {{SWATH_INVALID_ARGUMENT, "vertices: their number differs from the rings'"}};
        const auto pieces = detail::returned<const swath_pieces *>(
            swath_add_concave, get(), ring_sizes.size(), ring_sizes.data(), vertices.data());
        if (!pieces.ok()) return {pieces};
        return {pieces, {pieces.value->shapes, pieces.value->count}};
    }
    status remove_shape(swath_shape shape) {
        return swath_remove_shape(get(), shape);
    }
    /** The number of corners. */
    result<size_t> get_shape(swath_shape shape) const {
        return detail::returned<size_t>(swath_get_shape, get(), shape, size_t{0}, nullptr);
    }
    /** Writes the corners too. */
    result<size_t> get_shape(swath_shape shape, view<float> vertices) const {
        float no_room = 0; // NULL would ask for the number alone, and succeed.
        return detail::returned<size_t>(swath_get_shape, get(), shape,
                                        vertices.size() / dimensions(),
                                        vertices.empty() ? &no_room : vertices.data());
    }

    // Bodies.

    status add_bodies(const bodies &columns, const column<swath_id> &ids = {}) {
        return call(swath_add_bodies, detail::table(columns), detail::id_list(ids));
    }
    status set_bodies(const column<const swath_id> &ids, const bodies &columns) {
        return call(swath_set_bodies, detail::id_list(ids), detail::table(columns));
    }
    status get_bodies(const column<const swath_id> &ids, const bodies_out &out) const {
        return call(swath_get_bodies, detail::id_list(ids), detail::table(out));
    }
    status remove_bodies(const column<const swath_id> &ids) {
        return call(swath_remove_bodies, detail::id_list(ids));
    }
    status attach(const column<const swath_id> &parts, const column<const swath_id> &parents) {
        return call(swath_attach, detail::id_list(parts), detail::id_list(parents));
    }
    status get_parents(const column<const swath_id> &ids, const column<swath_id> &parents) const {
        return call(swath_get_parents, detail::id_list(ids), detail::id_list(parents));
    }
    status get_asleep(const column<const swath_id> &ids, const column<uint8_t> &asleep) const {
        return call(
            swath_get_asleep, detail::id_list(ids),
            detail::packed<uint8_t>{asleep, "asleep: its length differs from the other arrays'"});
    }
    status get_ids(const column<const uint32_t> &indices, const column<swath_id> &ids) const {
        return call(swath_get_ids, detail::id_list(indices), detail::id_list(ids));
    }
    size_t index_limit() const {
        return swath_index_limit(get());
    }
    status apply_impulses(const column<const swath_id> &ids, const impulses &columns) {
        return call(swath_apply_impulses, detail::id_list(ids), detail::table(columns));
    }
    status get_masses(const column<const swath_id> &ids, const masses_out &out) const {
        return call(swath_get_masses, detail::id_list(ids), detail::table(out));
    }

    // Joints.

    status add_joints(const joints &columns, const column<swath_joint> &ids = {}) {
        return call(swath_add_joints, detail::table(columns), detail::id_list(ids));
    }
    status set_joints(const column<const swath_joint> &ids, const joints &columns) {
        return call(swath_set_joints, detail::id_list(ids), detail::table(columns));
    }
    status get_joints(const column<const swath_joint> &ids, const joints_out &out) const {
        return call(swath_get_joints, detail::id_list(ids), detail::table(out));
    }
    status remove_joints(const column<const swath_joint> &ids) {
        return call(swath_remove_joints, detail::id_list(ids));
    }

    // Frames, and their lists: whole, or the part that belongs to two layers.

    status detect() {
        return swath_detect(get());
    }
    status step(float dt) {
        return swath_step(get(), dt);
    }
    entries<contact> get_contacts() const {
        return entries<contact>(swath_get_contacts(get()));
    }
    entries<event> get_begin_events() const {
        return entries<event>(swath_get_begin_events(get()));
    }
    entries<event> get_end_events() const {
        return entries<event>(swath_get_end_events(get()));
    }
    entries<impact> get_impacts() const {
        return entries<impact>(swath_get_impacts(get()));
    }
    entries<broken_joint> get_broken_joints() const {
        return entries<broken_joint>(swath_get_broken_joints(get()));
    }
    result<entries<contact>> get_contacts(uint32_t layer_a, uint32_t layer_b) const {
        return part_of(get_contacts(), SWATH_CONTACTS, layer_a, layer_b);
    }
    result<entries<event>> get_begin_events(uint32_t layer_a, uint32_t layer_b) const {
        return part_of(get_begin_events(), SWATH_BEGIN_EVENTS, layer_a, layer_b);
    }
    result<entries<event>> get_end_events(uint32_t layer_a, uint32_t layer_b) const {
        return part_of(get_end_events(), SWATH_END_EVENTS, layer_a, layer_b);
    }

    // Either half of a frame.

    result<entries<pair>> find_pairs(const boxes &a) {
        const swath_pairs *found = nullptr;
        const auto run = [&](size_t count, const swath_boxes *c) {
            return swath_find_pairs(get(), count, c, 0, nullptr, &found);
        };
        const status outcome = detail::call(heap(), run, detail::table(a));
        return {outcome, entries<pair>(found)};
    }
    result<entries<pair>> find_pairs(const boxes &a, const boxes &b) {
        const swath_pairs *found = nullptr;
        const status outcome =
            call_with_two(a, b, [&](size_t count_a, auto *c_a, size_t count_b, auto *c_b) {
                return swath_find_pairs(get(), count_a, c_a, count_b, c_b, &found);
            });
        return {outcome, entries<pair>(found)};
    }
    /** Each has one entry. */
    result<touch> test_pair(const bodies &a, const bodies &b) const {
        touch found;
        const status outcome =
            call_with_two(a, b, [&](size_t count_a, auto *c_a, size_t count_b, auto *c_b) {
                if (count_a != 1 || count_b != 1)
                    return status(SWATH_INVALID_ARGUMENT, "each body of a pair needs one entry");
                return status(swath_test_pair(get(), c_a, c_b, &found));
            });
        return {outcome, found};
    }

    // Queries.

    result<query> create_query() const {
        const auto handle = detail::returned<swath_query *>(swath_create_query, get());
        return {handle, query(handle.value)};
    }
    result<hits> query_boxes(query &owner, const boxes &columns, const filter &only = {}) const {
        return ask(swath_query_boxes, owner, columns, only);
    }
    result<hits> query_shapes(query &owner, const bodies &shapes, const filter &only = {}) const {
        return ask(swath_query_shapes, owner, shapes, only);
    }
    result<hits> query_nearest(query &owner, const bodies &places, const filter &only = {}) const {
        return ask(swath_query_nearest, owner, places, only);
    }
    result<hits> query_casts(query &owner, const bodies &shapes, const filter &only = {}) const {
        return ask(swath_query_casts, owner, shapes, only);
    }

    // Snapshots. `bytes` is any packed range of char, unsigned char or std::byte.

    result<size_t> save_size() const {
        return detail::returned<size_t>(swath_save, get(), size_t{0}, nullptr);
    }
    /** Gives the snapshot's length, also when `bytes` is too short for it. */
    template <class Bytes> result<size_t> save(Bytes &&bytes) const {
        static_assert(sizeof(detail::element<Bytes>) == 1);
        char no_room = 0; // NULL would ask for the length alone, and succeed.
        void *const start = std::data(bytes);
        return detail::returned<size_t>(swath_save, get(), start ? std::size(bytes) : 0,
                                        start ? start : &no_room);
    }
    template <class Bytes> status restore(const Bytes &bytes) {
        static_assert(sizeof(detail::element<const Bytes>) == 1);
        return swath_restore(get(), std::size(bytes), std::data(bytes));
    }
    result<uint64_t> get_hash() const {
        return detail::returned<uint64_t>(swath_get_hash, get());
    }

    // Costs.

    status trim() {
        return swath_trim(get());
    }
    result<stats> get_stats() const {
        return detail::returned<stats>(swath_get_stats, get());
    }
    result<tuning> tune(const tune_options &settings = {}) {
        const auto found = detail::returned<const swath_tuning *>(swath_tune, get(), &settings);
        return {found, tuning(found.value)};
    }

  private:
    std::unique_ptr<swath_world, detail::destroy> handle_;
    swath_options options_{};

    size_t dimensions() const {
        return options_.dimensions == 3 ? 3 : 2;
    }

    static bool rings_fill(view<const size_t> ring_sizes, size_t floats) {
        for (const size_t ring : ring_sizes) {
            if (ring > floats / 2) return false;
            floats -= 2 * ring;
        }
        return floats == 0;
    }

    /** An empty world must not reach the allocator of the one that it was. */
    const swath_options &heap() const {
        static constexpr swath_options standard{};
        return handle_ ? options_ : standard;
    }

    template <class Function, class... Arguments>
    status call(Function function, Arguments... arguments) const {
        const auto run = [&](size_t count, auto... c) {
            return function(handle_.get(), count, c...);
        };
        return detail::call(heap(), run, arguments...);
    }

    /** For two structs that each have their own count. */
    template <class Columns, class Run>
    status call_with_two(const Columns &a, const Columns &b, Run run) const {
        const auto with_a = [&](size_t count_a, auto *c_a) {
            const auto with_b = [&](size_t count_b, auto *c_b) {
                return run(count_a, c_a, count_b, c_b);
            };
            return detail::call(heap(), with_b, detail::table(b));
        };
        return detail::call(heap(), with_a, detail::table(a));
    }

    template <class Function, class Columns>
    result<hits> ask(Function function, query &owner, const Columns &columns,
                     const filter &only) const {
        const swath_hits *found = nullptr;
        size_t asked = 0;
        const auto run = [&](size_t count, auto *c, const swath_id *skipped) {
            swath_filter c_filter = only;
            c_filter.skip = skipped;
            asked = count;
            return function(get(), owner.get(), count, c, &c_filter, &found);
        };
        const status outcome =
            detail::call(heap(), run, detail::table(columns),
                         detail::packed<const swath_id>{
                             only.skip, "skip: its length differs from the other arrays'"});
        return {outcome, hits(found, asked)};
    }

    template <class Entry>
    result<entries<Entry>> part_of(entries<Entry> whole, uint32_t list, uint32_t layer_a,
                                   uint32_t layer_b) const {
        const auto part =
            detail::returned<swath_range>(swath_get_range, get(), list, layer_a, layer_b);
        if (!part.ok()) return {part};
        return {part, {whole.get(), part.value}};
    }
};

inline result<world> world::create(const options &settings) {
    const auto handle = detail::returned<swath_world *>(swath_create, &settings);
    result<world> made{handle};
    made.value.handle_.reset(handle.value);
    made.value.options_ = settings;
    return made;
}

} // namespace swath

#endif
