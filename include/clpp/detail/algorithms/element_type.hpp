// C++ types, as the algorithms' kernels need to know them.
#pragma once

#include <clpp/detail/types/data_type.hpp>
#include <clpp/type_name.hpp>
#include <clpp/vec.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace clpp::detail {

struct element_type {
    std::string_view name; ///< In OpenCL C. Without one, the type is only ever copied.
    std::string_view definition;
    std::size_t size;
    std::size_t alignment;
    number_kind kind; ///< Of a lane.
    std::size_t lanes;

    [[nodiscard]] constexpr bool is_number() const noexcept {
        return kind != number_kind::none && lanes == 1;
    }
    /// Whether its sums are the same in any grouping.
    [[nodiscard]] constexpr bool is_exact() const noexcept {
        return kind == number_kind::signed_integer || kind == number_kind::unsigned_integer;
    }
};

template <class T>
consteval auto find_device_value() {
    if constexpr (std::is_enum_v<T>) {
        return find_device_value<std::underlying_type_t<T>>();
    } else if constexpr (opencl_vector<T>) {
        return std::type_identity<vec<lane_of<T>, std::extent_v<decltype(T::s)>>>{};
    } else if constexpr (std::same_as<T, char>) {
        return std::type_identity<
            std::conditional_t<std::is_signed_v<char>, signed char, unsigned char>>{};
    } else {
        return std::type_identity<T>{};
    }
}

/// The type that has the bytes of a `T` and the operators that a kernel gives them.
template <class T>
using device_value = typename decltype(find_device_value<std::remove_cvref_t<T>>())::type;

template <class T>
concept number_or_bool = scalar<T> || std::same_as<T, bool>;

template <class T>
consteval element_type describe_element() {
    if constexpr (std::same_as<T, bool>) {
        return {"bool", {}, 1, 1, number_kind::unsigned_integer, 1};
    } else if constexpr (scalar<T> || is_vec<T>) {
        constexpr data_type data = data_type_of<T>();
        return {type_name<T>, {}, sizeof(T), alignof(T), data.kind, data.lanes};
    } else if constexpr (has_type_name<T>) {
        return {type_name<T>, type_definition<T>, sizeof(T), alignof(T), number_kind::none, 1};
    } else {
        return {{}, {}, sizeof(T), alignof(T), number_kind::none, 1};
    }
}

template <class T>
inline constexpr element_type described_element = describe_element<T>();

/// Types are told apart by the addresses that this gives.
template <class T>
inline constexpr const element_type* element_type_of = &described_element<device_value<T>>;

template <std::size_t Size, std::size_t Alignment>
inline constexpr element_type described_bytes{{}, {}, Size, Alignment, number_kind::none, 1};

/// For elements that are only moved. That needs no feature of the device, not even for `double`.
template <class T>
inline constexpr const element_type* bytes_type_of = &described_bytes<sizeof(T), alignof(T)>;

} // namespace clpp::detail
