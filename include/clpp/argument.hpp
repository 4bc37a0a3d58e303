/// @file
/// What can be passed to a kernel.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/argument/binding.hpp>
#include <clpp/detail/argument/host_references.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/types/data_type.hpp>
#include <clpp/range.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace clpp {

/// Room for `T` in each work-group's local memory: the argument for a `local T*`.
template <buffer_element T>
class local {
public:
    /// Room for `size` elements.
    constexpr explicit local(detail::count size) noexcept : size_{size} {}

    /// The number of elements.
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

private:
    std::size_t size_;
};

/// Specialize this to pass a type of your own to kernels. Give it a
/// `static auto from(const T&)` that returns any other argument, or a reference to one.
template <class T>
struct kernel_argument {};

namespace detail {

/// A number, a vector such as `cl_float4`, an enum or a struct, passed as its bytes.
template <class T>
concept plain_value = buffer_element<T> && !only_for_the_host<T> && !std::is_empty_v<T> &&
                      !std::same_as<T, long double> && !std::same_as<T, range>;

template <plain_value T>
struct binding<T> {
    static constexpr argument_type type{argument_kind::value, nullptr, data_type_of<T>()};
    static bound_argument bind(const T& value) noexcept {
        bound_argument bound{sizeof value, &value};
        if constexpr (std::integral<T>) {
            bound.quantity = static_cast<std::uint64_t>(value); // NOLINT(*-signed-char-misuse)
        }
        return bound;
    }
};

template <buffer_element T>
struct binding<buffer<T>> {
    static constexpr argument_type type{argument_kind::pointer, "buffer", data_type_of<T>(),
                                        std::is_const_v<T>};
    static bound_argument bind(const buffer<T>& elements) noexcept {
        const buffer_bytes bytes = detail::bytes_of(elements);
        bound_argument bound = bind_object(elements, bytes.context, bytes.shared);
        bound.element_alignment = alignof(T);
        bound.quantity = bytes.size;
        return bound;
    }
};

template <>
struct binding<std::nullptr_t> {
    static constexpr argument_type type{argument_kind::pointer, "nullptr"};
    static constexpr cl_mem no_buffer = nullptr; // NOLINT(misc-misplaced-const)
    static bound_argument bind(std::nullptr_t) noexcept {
        return {sizeof(void*), static_cast<const void*>(&no_buffer)};
    }
};

template <buffer_element T>
struct binding<local<T>> {
    static constexpr argument_type type{argument_kind::local, "local", data_type_of<T>()};
    // OpenCL refuses a size of 0, which should be as legal here as it is for a buffer.
    static bound_argument bind(const local<T>& room) {
        const std::size_t bytes = byte_size(room.size(), sizeof(T), "clSetKernelArg");
        return {.size = bytes == 0 ? sizeof(T) : bytes, .quantity = bytes};
    }
};

template <class T>
concept customized = requires(const T& mine) { kernel_argument<T>::from(mine); };

/// The argument that stands for `given`: itself, what it refers to, or what `kernel_argument` makes
/// of it.
template <class T>
decltype(auto) lower(const T& given) {
    if constexpr (customized<T>) {
        return kernel_argument<T>::from(given);
    } else if constexpr (wrapped_reference<T>) {
        return detail::lower(given.get());
    } else {
        return given;
    }
}

template <class T>
using lowered = std::remove_cvref_t<decltype(detail::lower(std::declval<const T&>()))>;

template <bindable T>
struct unchecked_argument {
    T value;
};

template <bindable T>
struct binding<unchecked_argument<T>> {
    static constexpr argument_type type{.kind = argument_kind::unchecked,
                                        .has_links = binding<T>::type.has_links,
                                        .unlink = binding<T>::type.unlink};
    static bound_argument bind(const unchecked_argument<T>& given) {
        return binding<T>::bind(given.value);
    }
};

} // namespace detail

/// A buffer, `local`, `nullptr`, number, vector type, trivially copyable struct, image, sampler,
/// pipe, shared memory, a type with a `kernel_argument`, or a `std::cref` of one of these. Never
/// host memory or a `bool`.
template <class T>
concept argument = detail::bindable<detail::lowered<T>>;

/// Passes `given` without comparing its type with the parameter's. Nor does the launch ask whether
/// its memory is mapped, is another API's, or is also another argument's.
template <argument T>
[[nodiscard]] detail::unchecked_argument<detail::lowered<T>> unchecked(const T& given) {
    return {detail::lower(given)};
}

} // namespace clpp
