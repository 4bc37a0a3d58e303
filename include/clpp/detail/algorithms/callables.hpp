// Puts a user's callable on a tape.
#pragma once

#include <clpp/detail/algorithms/stand_in.hpp>
#include <clpp/detail/algorithms/tape.hpp>

#include <concepts>
#include <functional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace clpp::detail {

template <class Callable, template <class> class... Families>
inline constexpr bool is_typed_one_of = false;

template <template <class> class Family, class T, template <class> class... Families>
inline constexpr bool is_typed_one_of<Family<T>, Families...> =
    !std::is_void_v<T> && (std::same_as<Family<T>, Families<T>> || ...);

/// `std::less<int>` and its kin, which take nothing but their own type.
template <class Callable>
concept typed_operator =
    is_typed_one_of<Callable, std::plus, std::minus, std::multiplies, std::divides, std::modulus,
                    std::negate, std::bit_and, std::bit_or, std::bit_xor, std::logical_and,
                    std::logical_or, std::less, std::greater, std::less_equal, std::greater_equal,
                    std::equal_to, std::not_equal_to>;

template <class T, class Given>
stand_in<T> stand_in_for(tape& code, const Given& given) {
    return {code, record_as<T>(code, given)};
}

template <template <class> class Family, class T, class... Elements>
auto call_typed(const Family<T>& /*callable*/, tape& code, Elements&... elements) {
    using result = std::invoke_result_t<Family<T>, std::conditional_t<true, T, Elements>...>;
    return stand_in_for<device_value<result>>(
        code, Family<void>{}(stand_in_for<device_value<T>>(code, elements)...));
}

/// The standard's function objects insist on real values, so each is replaced by what it stands
/// for.
template <class Callable, class... Elements>
auto call_recording(Callable& callable, tape& code, Elements&... elements) {
    using plain = std::remove_const_t<Callable>;
    if constexpr (typed_operator<plain>) {
        return detail::call_typed(callable, code, elements...);
    } else if constexpr (std::same_as<plain, std::ranges::less>) {
        return std::less{}(elements...);
    } else if constexpr (std::same_as<plain, std::ranges::greater>) {
        return std::greater{}(elements...);
    } else if constexpr (std::same_as<plain, std::ranges::equal_to>) {
        return std::equal_to{}(elements...);
    } else if constexpr (!std::invocable<Callable&, Elements&...>) {
        static_assert(sizeof(Callable) == 0,
                      "the callable cannot take these elements: it needs one `auto` parameter for "
                      "each, and a struct needs a clpp::function, also to be added or compared");
        return 0;
    } else if constexpr (std::is_void_v<std::invoke_result_t<Callable&, Elements&...>>) {
        static_assert(sizeof(Callable) == 0,
                      "the callable must return its result; it cannot change an element in place");
        return 0;
    } else {
        return callable(elements...);
    }
}

/// Records `callable` as the function `role` of the kernels, with this signature.
template <class Result, class... Parameters, class Callable>
void record(tape& code, std::string_view role, Callable callable) {
    const recording_scope scope{code};
    code.begin(role);
    (code.add_parameter(element_type_of<Parameters>), ...); // All before the lanes of any vector.
    auto elements = [&]<tape::value... Index>(std::integer_sequence<tape::value, Index...>) {
        const tape::value first = code.callables().back().first;
        return std::tuple{stand_in<device_value<Parameters>>{code, first + Index}...};
    }(std::make_integer_sequence<tape::value, sizeof...(Parameters)>{});
    const auto result = std::apply(
        [&](auto&... each) { return detail::call_recording(callable, code, each...); }, elements);
    code.end(record_as<device_value<Result>>(code, result));
}

/// Records a function without parameters that gives `value`.
template <class T>
void record_value(tape& code, std::string_view role, const T& value) {
    code.begin(role);
    code.end(code.add_capture(element_type_of<T>, &value));
}

} // namespace clpp::detail
