/// @file
/// What a callable of an algorithm writes in place of `?:` and casts. `<clpp/algorithms.hpp>`
/// includes it.
///
/// An algorithm calls a generic callable on the host, with stand-ins for the elements. Their
/// operators, and functions such as `sqrt`, `min` and `dot`, record what the device is to do.
#pragma once

#include <clpp/detail/algorithms/callables.hpp>

#include <bit>
#include <concepts>
#include <type_traits>

namespace clpp {

/// `condition ? if_true : if_false`, also of tuples and structs. The device computes only the
/// operand that it picks. It takes plain values too, so the callable can also run on the host.
///
/// @code{.cpp}
/// const auto rectify = [](auto x) { return clpp::select(x > 0, x, 0); };
/// @endcode
template <class Condition, class A, class B>
    requires detail::number_or_bool<detail::number_type<Condition>>
[[nodiscard]] auto select(const Condition& condition, const A& if_true, const B& if_false) {
    using namespace detail;
    static_assert(
        std::same_as<host_type<Condition>, bool> || !std::same_as<host_type<B>, bool>,
        "clpp::select takes the condition first, as ?: does and unlike OpenCL C's select");
    using result = common_type<A, B>;
    if constexpr (recorded<Condition> || has_stand_in<A> || has_stand_in<B>) {
        return stand_in_for<result>(recording::current().add(
            operation::choice, recorded_type_of<result>(),
            {record_as<bool>(condition), record_as<result>(if_true), record_as<result>(if_false)}));
    } else {
        return condition ? static_cast<result>(if_true) : static_cast<result>(if_false);
    }
}

/// `static_cast<T>(value)`; or the vector, the complex number, the `std::array` or the
/// `CLPP_STRUCT` of these values, in their order. It takes plain values too.
///
/// @code{.cpp}
/// const auto cell = [](auto x) { return clpp::convert<int>(x * 8); };
/// const auto flat = [](auto p) { return clpp::convert<clpp::float3>(p.x, p.y, 0); };
/// @endcode
template <class T, class... Values>
    requires detail::computable<T> || detail::complex_number<T> || detail::is_std_array<T> ||
             detail::described_struct<T>
[[nodiscard]] auto convert(const Values&... values) {
    using namespace detail;
    using result = host_type<T>;
    if constexpr (!(recorded<Values> || ...)) {
        if constexpr (std::is_aggregate_v<result>) {
            return result{values...};
        } else {
            return result(values...);
        }
    } else if constexpr (sizeof...(Values) == 1 && (computable<T> || complex_number<T>)) {
        return recorded_as<result>(values...);
    } else if constexpr (computable<T>) {
        static_assert(sizeof...(Values) == element_type_of<T>.lanes,
                      "clpp::convert takes one value, or one for each lane of a vector");
        return stand_in_for<result>(recording::current().add(
            operation::make, element_type_of<T>, {record_as<lane_type<result>>(values)...}));
    } else {
        return assemble<result>(values...);
    }
}

/// `std::bit_cast<T>(value)`. It takes a plain value too.
///
/// @code{.cpp}
/// const auto exponent = [](auto x) { return (clpp::bit_cast<cl_uint>(x) >> 23U) & 0xFFU; };
/// @endcode
template <buffer_element T, class Value>
    requires(sizeof(T) == sizeof(detail::host_type<Value>)) && (!detail::tuple_or_pair<Value>)
[[nodiscard]] auto bit_cast(const Value& value) {
    using namespace detail;
    if constexpr (recorded<Value>) {
        return stand_in_for<T>(recording::current().add(operation::reinterpret, element_type_of<T>,
                                                        {detail::value_of(value)}));
    } else {
        return std::bit_cast<T>(value);
    }
}

namespace detail {

/// As the other functions of OpenCL C, it is found without its namespace too.
template <class T, class From>
auto bit_cast(const stand_in<From>& value) {
    return clpp::bit_cast<T>(value);
}

} // namespace detail
} // namespace clpp
