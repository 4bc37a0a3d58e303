/// @file
/// Intel's unified shared memory (cl_intel_unified_shared_memory).
#pragma once

#include <clpp/argument.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/usm/usm_allocation.hpp>
#include <clpp/pointer_commands.hpp>
#include <clpp/usm_kind.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace clpp {

/// An array of `T` in unified shared memory, for kernels and for `read`, `write`, `fill`, `copy`
/// and `migrate`. Unless it lies on the device, it is a contiguous range too. Copies share the
/// elements; the destructor of the last one waits for the commands that use them, or, in a callback
/// or behind a user event that is not yet set, leaves that to a later wait.
template <buffer_element T, usm_kind Kind = usm_kind::shared>
    requires(!std::is_const_v<T>)
class usm {
    static constexpr bool on_host = Kind != usm_kind::device;

public:
    /// The type of an element.
    using element_type = T;
    /// The same.
    using value_type = T;

    /// An empty handle, which commands and launches refuse.
    usm() = default;

    /// `size` elements of undefined value for `dev`. Throws `unsupported_error` if it has no
    /// memory of this kind.
    usm(const context& ctx, const device& dev, detail::count size)
        : state_{std::make_shared<detail::usm_allocation>(
              ctx, dev, Kind, detail::byte_size(size, sizeof(T), "clpp::usm"), alignof(T))},
          size_{size} {}

    /// The number of elements.
    [[nodiscard]] std::size_t size() const noexcept { return state_ ? size_ : 0; }
    /// The number of bytes.
    [[nodiscard]] std::size_t size_bytes() const noexcept { return size() * sizeof(T); }
    /// Whether there are no elements.
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    /// Where the first element lies, on the host and on the devices.
    [[nodiscard]] T* address() const noexcept {
        return state_ ? static_cast<T*>(state_->address()) : nullptr;
    }

    /// The start of the range.
    [[nodiscard]] T* begin() const noexcept
        requires on_host
    {
        return address();
    }
    /// The end of the range.
    [[nodiscard]] T* end() const noexcept
        requires on_host
    {
        return address() + size();
    }
    /// The element at `index`, unchecked.
    T& operator[](std::size_t index) const noexcept
        requires on_host
    {
        return address()[index];
    }

private:
    friend detail::binding<usm>;
    template <class Memory>
    friend struct detail::pointer_calls;

    std::shared_ptr<detail::usm_allocation> state_;
    std::size_t size_ = 0;
};

namespace detail {

template <class T, usm_kind Kind>
struct binding<usm<T, Kind>> {
    static constexpr argument_type type{argument_kind::pointer, "usm", data_type_of<T>()};
    static bound_argument bind(const usm<T, Kind>& given) noexcept {
        return {.value = given.state_.get(),
                .context = given.state_ ? given.state_->owner() : nullptr,
                .shared = given.state_ ? given.state_->users() : nullptr,
                .set = usm_allocation::set_argument,
                .quantity = given.size_bytes()};
    }
};

template <class T, usm_kind Kind>
struct pointer_calls<usm<T, Kind>> {
    static void read(const submission& to, const usm<T, Kind>& from, std::span<T> host) {
        matching(from, host.size()).copy(to, to.blocking, host.data(), from.address());
    }

    static void write(const submission& to, const usm<T, Kind>& into, std::span<const T> host) {
        enqueue_to_completion(to, [&](const submission& on) {
            matching(into, host.size()).copy(on, on.blocking, into.address(), host.data());
        });
    }

    template <usm_kind Other>
    static void copy(const submission& to, const usm<T, Kind>& from, const usm<T, Other>& into) {
        require_context(context_of(to).get(), allocation_of(into).owner(), call, "unified memory");
        note_use(allocation_of(into).users(), *to.state);
        matching(from, into.size()).copy(to, CL_FALSE, into.address(), from.address());
    }

    static void fill(const submission& to, const usm<T, Kind>& into, const T& value) {
        allocation_of(into).fill(to, &value, sizeof value);
    }

    static void migrate(const submission& to, const usm<T, Kind>& elements,
                        cl_mem_migration_flags flags) {
        allocation_of(elements).migrate(to, flags);
    }

private:
    static constexpr const char* call = "clpp::usm";

    template <usm_kind Any>
    static const usm_allocation& allocation_of(const usm<T, Any>& elements) {
        if (!elements.state_) {
            fail_empty(CL_INVALID_VALUE, call, "handle to unified memory");
        }
        return *elements.state_;
    }

    static const usm_allocation& matching(const usm<T, Kind>& elements, std::size_t other_size) {
        const usm_allocation& allocation = allocation_of(elements);
        if (elements.size() != other_size) {
            fail<argument_error>(CL_INVALID_VALUE, call,
                                 {"the unified memory has ", elements.size(),
                                  " elements and the other side has ", other_size,
                                  "; the sizes must be equal"});
        }
        return allocation;
    }
};

} // namespace detail
} // namespace clpp
