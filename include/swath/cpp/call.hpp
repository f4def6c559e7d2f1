// Lays columns out as a C call takes them: ids packed, and one stride for each struct.
#ifndef SWATH_CPP_CALL_HPP
#define SWATH_CPP_CALL_HPP

#include "arguments.hpp"
#include "status.hpp"

#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace swath::detail {

/** The memory for one call's copies. It is not kept, because const calls may overlap. */
class scratch {
  public:
    static constexpr size_t alignment = alignof(uint64_t);

    explicit scratch(const swath_options &heap) : heap_(heap) {
    }
    scratch(const scratch &) = delete;
    scratch &operator=(const scratch &) = delete;
    ~scratch() {
        if (!block_) return;
        if (heap_.release)
            heap_.release(heap_.user, block_, size_);
        else
            std::free(block_);
    }

    /** Once only. NULL if there is no memory. */
    unsigned char *allocate(uint64_t bytes) {
        if (bytes <= sizeof local_) return local_;
        if (bytes > SIZE_MAX / 2) return nullptr;
        size_ = bytes & SIZE_MAX;
        block_ = heap_.allocate ? heap_.allocate(heap_.user, size_, alignment) : std::malloc(size_);
        return static_cast<unsigned char *>(block_);
    }

  private:
    const swath_options &heap_;
    void *block_ = nullptr;
    size_t size_ = 0;
    alignas(alignment) unsigned char local_[1024];
};

/** An argument that C takes as a packed array. */
template <class T> struct packed {
    const column<T> &source;
    const char *mismatch;
    T *c = nullptr;

    template <class Visit> void for_each_column(Visit visit) {
        visit(source, c, mismatch);
    }
    size_t *stride() {
        return nullptr;
    }
    T *get() const {
        return c;
    }
};

template <class T> packed<T> id_list(const column<T> &ids) {
    return {ids, "ids: its length differs from the other arrays'"};
}

/** An argument that C takes as a struct of columns. */
template <class Columns> struct strided {
    const Columns &source;
    sized<typename Columns::c_type> c{};

    template <class Visit> void for_each_column(Visit visit) {
        source.for_each_column(c, visit);
    }
    size_t *stride() {
        return &c.stride;
    }
    const typename Columns::c_type *get() const {
        return &c;
    }
};

template <class Columns> strided<Columns> table(const Columns &columns) {
    return {columns};
}

/** The passes of `call` over its arguments, in their order. */
class layout {
  public:
    status checked;
    size_t count = 1; // Single values alone make one entry.
    uint64_t bytes = 0;
    unsigned char *next = nullptr;

    template <class Argument> void check(Argument &argument) {
        argument.for_each_column([this](const auto &source, auto *, const char *mismatch) {
            if (checked.ok()) checked = check_column(source, mismatch);
        });
    }

    /** Columns that share a stride need no copies. Otherwise all become packed. */
    template <class Argument> void measure(Argument &argument) {
        size_t shared = 0;
        bool same = argument.stride() != nullptr;
        uint64_t copies = 0;
        argument.for_each_column([&](const auto &source, auto *, const char *) {
            if (!given(source)) return;
            same = same && source.stride_ != 0 && (shared == 0 || shared == source.stride_);
            shared = source.stride_;
            if (needs_copy(source)) copies += copy_size(source);
        });
        if (same)
            *argument.stride() = shared;
        else
            bytes += copies;
    }

    template <class Argument> void bind(Argument &argument) {
        // An empty vector is NULL, which beside a single value would break "both or neither".
        if (count == 0) return;
        const bool in_place = has_stride(argument);
        argument.for_each_column([&](const auto &source, auto *&pointer, const char *) {
            if (given(source))
                pointer = in_place || !needs_copy(source) ? first(source) : pack(source);
        });
    }

    template <class Argument> void write_back(Argument &argument) const {
        argument.for_each_column([this](const auto &target, auto *pointer, const char *) {
            this->unpack(target, pointer);
        });
    }

  private:
    bool counted_ = false;

    template <class Argument> static bool has_stride(Argument &argument) {
        return argument.stride() && *argument.stride() != 0;
    }

    template <class T> static bool given(const column<T> &source) {
        return source.kind_ != column<T>::kind::absent;
    }

    template <class T> static T *first(const column<T> &source) {
        if constexpr (std::is_const_v<T>)
            if (source.kind_ == column<T>::kind::single) return &source.value_;
        return source.data_;
    }

    // The library cannot check what is copied before it is called.
    template <class T> status check_column(const column<T> &source, const char *mismatch) {
        if (source.kind_ != column<T>::kind::array) return {};
        if (counted_ && source.count_ != count) return {SWATH_INVALID_ARGUMENT, mismatch};
        count = source.count_;
        counted_ = true;
        if (count > SWATH_MAX_BODIES)
            return {SWATH_LIMIT_EXCEEDED, "a column has more than SWATH_MAX_BODIES entries"};
        if (count == 0) return {};
        if (!source.data_) return {SWATH_INVALID_ARGUMENT, "a column with entries is NULL"};
        if (sizeof(T) > source.stride_ || source.stride_ > SIZE_MAX / 2 / count)
            return {SWATH_INVALID_ARGUMENT, "a column's stride cannot hold its values"};
        return {};
    }

    template <class T> bool needs_copy(const column<T> &source) const {
        return count > 1 && source.stride_ != sizeof(T);
    }

    template <class T> size_t copy_size(const column<T> &) const {
        return (count * sizeof(T) + scratch::alignment - 1) & ~(scratch::alignment - 1);
    }

    template <class T> T *pack(const column<T> &source) {
        unsigned char *const copy = next;
        next += copy_size(source);
        if constexpr (std::is_const_v<T>) {
            const auto *const from = reinterpret_cast<const unsigned char *>(first(source));
            for (size_t i = 0, end = count, step = source.stride_; i < end; i++)
                std::memcpy(copy + i * sizeof(T), from + i * step, sizeof(T));
        }
        return static_cast<T *>(static_cast<void *>(copy));
    }

    template <class T>
    void unpack([[maybe_unused]] const column<T> &target, [[maybe_unused]] T *copy) const {
        if constexpr (!std::is_const_v<T>) {
            if (copy == target.data_) return;
            auto *const to = reinterpret_cast<unsigned char *>(target.data_);
            for (size_t i = 0, end = count, step = target.stride_; i < end; i++)
                std::memcpy(to + i * step, copy + i, sizeof(T));
        }
    }
};

/** Calls `run(count, arguments...)` with what C takes. Only a success writes the copies back. */
template <class Run, class... Arguments>
status call(const swath_options &heap, Run run, Arguments... arguments) {
    layout plan;
    (plan.check(arguments), ...);
    if (!plan.checked.ok()) return plan.checked;

    (plan.measure(arguments), ...);
    scratch memory(heap);
    plan.next = memory.allocate(plan.bytes);
    if (!plan.next) return {SWATH_OUT_OF_MEMORY, "no memory to pack the columns"};

    (plan.bind(arguments), ...);
    const status outcome = run(plan.count, arguments.get()...);
    if (outcome.ok()) (plan.write_back(arguments), ...);
    return outcome;
}

} // namespace swath::detail

#endif
