// Ranges over the library's results. Each lasts as long as the C struct that it reads.
#ifndef SWATH_CPP_RESULTS_HPP
#define SWATH_CPP_RESULTS_HPP

#include "../swath.h"
#include "column.hpp"

namespace swath {

// clang-format off
#define SWATH_CONTACT_FIELDS(X) \
    X(a) X(b) X(normal_x) X(normal_y) X(normal_z) X(depth) X(containment) X(point_count) X(impulse)
#define SWATH_EVENT_FIELDS(X) X(a) X(b) X(flags)
#define SWATH_IMPACT_FIELDS(X) \
    X(a) X(b) X(time) X(normal_x) X(normal_y) X(normal_z) X(impulse) X(point_x) X(point_y) \
    X(point_z) X(layer_a) X(layer_b)
#define SWATH_BROKEN_FIELDS(X) X(a) X(b)
#define SWATH_PAIR_FIELDS(X) X(a) X(b)
#define SWATH_HIT_FIELDS(X) \
    X(body) X(distance) X(fraction) X(point_x) X(point_y) X(point_z) X(normal_x) X(normal_y) \
    X(normal_z)
#define SWATH_TIMING_FIELDS(X) X(threads) X(seconds) X(paced_seconds) X(paced_cpu_seconds)
// clang-format on

// An entry has a field for each array of the C struct, which is zero where that array is NULL.
// `others` counts the members that are not listed, so that a list that lacks one does not compile.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that are being declared.
#define SWATH_DECLARE(name) std::decay_t<decltype(*c_type::name)> name{};
#define SWATH_READ(name)                                                                           \
    if (c.name) name = c.name[i];
#define SWATH_ADD_SIZE(name) +sizeof(void *)
#define SWATH_ENTRY(type, C, LIST, others)                                                         \
    struct type {                                                                                  \
        using c_type = C;                                                                          \
        LIST(SWATH_DECLARE)                                                                        \
        void read(const C &c, size_t i) {                                                          \
            LIST(SWATH_READ)                                                                       \
        }                                                                                          \
    };                                                                                             \
    static_assert(sizeof(C) == (others) * sizeof(size_t) LIST(SWATH_ADD_SIZE),                     \
                  #LIST " lacks a member of " #C)
// NOLINTEND(bugprone-macro-parentheses)

namespace detail {
SWATH_ENTRY(contact_fields, swath_contacts, SWATH_CONTACT_FIELDS, 2);    // count, points
SWATH_ENTRY(broken_fields, swath_broken_joints, SWATH_BROKEN_FIELDS, 2); // count, ids
} // namespace detail
SWATH_ENTRY(event, swath_events, SWATH_EVENT_FIELDS, 1);
SWATH_ENTRY(impact, swath_impacts, SWATH_IMPACT_FIELDS, 1);
SWATH_ENTRY(pair, swath_pairs, SWATH_PAIR_FIELDS, 1);
SWATH_ENTRY(hit, swath_hits, SWATH_HIT_FIELDS, 2);         // count, first
SWATH_ENTRY(timing, swath_tuning, SWATH_TIMING_FIELDS, 2); // count, recommended

#undef SWATH_CONTACT_FIELDS
#undef SWATH_EVENT_FIELDS
#undef SWATH_IMPACT_FIELDS
#undef SWATH_BROKEN_FIELDS
#undef SWATH_PAIR_FIELDS
#undef SWATH_HIT_FIELDS
#undef SWATH_TIMING_FIELDS
#undef SWATH_DECLARE
#undef SWATH_READ
#undef SWATH_ADD_SIZE
#undef SWATH_ENTRY

struct contact : detail::contact_fields {
    view<const swath_point> points;

    void read(const swath_contacts &c, size_t i) {
        contact_fields::read(c, i);
        if (c.points) points = {c.points + i * SWATH_CONTACT_POINTS, point_count};
    }
};

struct broken_joint : detail::broken_fields {
    swath_joint id = 0;

    void read(const swath_broken_joints &c, size_t i) {
        broken_fields::read(c, i);
        id = c.ids[i];
    }
};

/** The entries of a result, or a part of them, by value. */
template <class Entry> class entries {
  public:
    using c_type = typename Entry::c_type;

    class iterator {
      public:
        using iterator_category = std::input_iterator_tag;
        using iterator_concept = std::forward_iterator_tag;
        using value_type = Entry;
        using reference = Entry;
        using pointer = void;
        using difference_type = std::ptrdiff_t;

        iterator() = default;
        iterator(const c_type *list, size_t place) : list_(list), place_(place) {
        }

        Entry operator*() const {
            Entry entry;
            entry.read(*list_, place_);
            return entry;
        }
        iterator &operator++() {
            place_++;
            return *this;
        }
        // NOLINTNEXTLINE(cert-dcl21-cpp): C++20's iterators must not return a const copy.
        iterator operator++(int) {
            return {list_, place_++};
        }
        bool operator==(const iterator &other) const {
            return place_ == other.place_;
        }
        bool operator!=(const iterator &other) const {
            return place_ != other.place_;
        }

      private:
        const c_type *list_ = nullptr;
        size_t place_ = 0;
    };

    entries() = default;
    explicit entries(const c_type *list) : entries(list, {0, list ? list->count : 0}) {
    }
    entries(const c_type *list, swath_range part) : list_(list), part_(part) {
    }

    size_t size() const {
        return part_.end - part_.first;
    }
    bool empty() const {
        return size() == 0;
    }
    iterator begin() const {
        return {list_, part_.first};
    }
    iterator end() const {
        return {list_, part_.end};
    }
    Entry operator[](size_t i) const {
        return *iterator(list_, part_.first + i);
    }
    /** The whole C struct, also of a part. NULL after a failure. */
    const c_type *get() const {
        return list_;
    }

  private:
    const c_type *list_ = nullptr;
    swath_range part_{};
};

/** The hits of all the queries of a call. */
class hits : public entries<hit> {
  public:
    hits() = default;
    hits(const swath_hits *list, size_t asked) : entries(list), queries_(list ? asked : 0) {
    }

    size_t query_count() const {
        return queries_;
    }
    /** Those of one query; none past the last. */
    entries<hit> of(size_t q) const {
        if (q >= queries_) return {};
        return {get(), {get()->first[q], get()->first[q + 1]}};
    }

  private:
    size_t queries_ = 0;
};

struct tuning : entries<timing> {
    using entries::entries;
    uint32_t recommended() const {
        return get() ? get()->recommended : 0;
    }
};

} // namespace swath

#endif
