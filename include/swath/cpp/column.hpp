// Views of the caller's arrays. None owns or copies what it refers to.
#ifndef SWATH_CPP_COLUMN_HPP
#define SWATH_CPP_COLUMN_HPP

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <type_traits>

namespace swath {
namespace detail {

template <bool Condition> using only_if = std::enable_if_t<Condition, int>;

template <class Range>
using element = std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>;

template <class From, class To>
constexpr bool same_values = std::is_same_v<From, To> || std::is_same_v<const From, To>;

// A temporary span leaves its elements behind, and a temporary vector does not. Only the vector
// passes its own constness on to them.
template <class Range>
constexpr bool outlives_expression =
    std::is_lvalue_reference_v<Range> ||
    std::is_same_v<element<std::remove_cv_t<Range>>, element<const Range>>;

template <class Value, class T>
constexpr bool serves_as = std::is_enum_v<Value> || std::is_integral_v<Value> ||
                           (std::is_floating_point_v<Value> && std::is_floating_point_v<T>);

class layout;

} // namespace detail

/** A packed array, as std::span. As an argument it may also be a list in braces. */
template <class T> class view {
  public:
    view() = default;
    template <class U, detail::only_if<detail::same_values<U, T>> = 0>
    view(U *first, std::size_t length) : data_(first), size_(length) {
    }
    template <class Range, detail::only_if<detail::same_values<detail::element<Range>, T>> = 0>
    view(Range &&range) : view(std::data(range), std::size(range)) {
    }
    view(std::initializer_list<std::remove_const_t<T>> list) : view(list.begin(), list.size()) {
    }

    T *data() const {
        return data_;
    }
    std::size_t size() const {
        return size_;
    }
    bool empty() const {
        return size_ == 0;
    }
    T *begin() const {
        return data_;
    }
    T *end() const {
        return data_ + size_;
    }
    T &operator[](std::size_t i) const {
        return data_[i];
    }

  private:
    T *data_ = nullptr;
    std::size_t size_ = 0;
};

/** One value for each entry of a call: read if T is const, and written otherwise. */
template <class T> class column {
    using value_type = std::remove_const_t<T>;

  public:
    /** Left out, as a NULL column in C. */
    column() = default;

    /** `{pointer, count}` or `{pointer, count, stride}`. The stride is in bytes; zero is packed. */
    template <class U, detail::only_if<detail::same_values<U, T>> = 0>
    column(U *first, std::size_t length, std::size_t step = 0)
        : data_(first), count_(length), stride_(step ? step : sizeof(T)), kind_(kind::array) {
    }

    /** An array, vector or span. */
    template <
        class Range, class Element = detail::element<Range>,
        detail::only_if<detail::same_values<Element, T> && detail::outlives_expression<Range>> = 0>
    column(Range &&range) : column(std::data(range), std::size(range)) {
    }

    /** A member of each struct: `{enemies, &enemy::id}`, or `{enemies, &enemy::at, &vec2::x}`. */
    template <class Range, class... Members, class Element = detail::element<Range>,
              detail::only_if<(sizeof...(Members) > 0) &&
                              (std::is_member_object_pointer_v<Members> && ...) &&
                              detail::outlives_expression<Range>> = 0>
    column(Range &&range, Members... path)
        : column(std::size(range) ? &(*std::data(range).*....*path) : nullptr, std::size(range),
                 sizeof(Element)) {
    }

    /** To read: one value, which is copied, for all entries. */
    template <class Value, detail::only_if<std::is_const_v<T> && detail::serves_as<Value, T>> = 0>
    column(Value for_all) : value_(static_cast<value_type>(for_all)), kind_(kind::single) {
    }

    /** To write: one variable, in a call of one entry. */
    template <class U, detail::only_if<!std::is_const_v<T> && std::is_same_v<U, T>> = 0>
    column(U &variable) : column(&variable, 1) {
    }

  private:
    friend class detail::layout;
    enum class kind : unsigned char { absent, single, array };

    T *data_ = nullptr;
    std::size_t count_ = 0, stride_ = 0;
    value_type value_{};
    kind kind_ = kind::absent;
};

} // namespace swath

#endif
