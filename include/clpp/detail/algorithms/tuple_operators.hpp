// Sums and comparisons of tuples and pairs of stand-ins. The standard's would want a real `bool`.
#pragma once

#include <clpp/detail/algorithms/operators.hpp>

#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

namespace clpp::detail {

template <class A, class B>
concept recorded_tuples = same_length_tuples<A, B> && (has_stand_in<A> || has_stand_in<B>);

template <class A, class B>
    requires recorded_tuples<A, B>
auto operator+(const A& a, const B& b) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return typename tuple_like<A, decltype(std::get<Index>(a) + std::get<Index>(b))...>::type{
            std::get<Index>(a) + std::get<Index>(b)...};
    }(std::make_index_sequence<std::tuple_size_v<A>>{});
}

template <class A, class B>
    requires recorded_tuples<A, B>
A& operator+=(A& a, const B& b) {
    return a = a + b;
}

/// Calls `f` with each pair of members, also of nested tuples, in their order.
template <class A, class B>
void for_each_pair(const A& a, const B& b, const auto& f) {
    if constexpr (same_length_tuples<A, B>) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (detail::for_each_pair(std::get<Index>(a), std::get<Index>(b), f), ...);
        }(std::make_index_sequence<std::tuple_size_v<A>>{});
    } else {
        f(a, b);
    }
}

template <class A, class B>
stand_in<bool> tuple_less(const A& a, const B& b) {
    std::vector<value_id> left;
    std::vector<value_id> right;
    detail::for_each_pair(a, b, [&]<class X, class Y>(const X& x, const Y& y) {
        static_assert(number_or_bool<number_type<X>> && number_or_bool<number_type<Y>>,
                      "tuples are ordered only if their members are numbers");
        if constexpr (has_enum<X, Y>) {
            require_built_in_operator<own_operators::orders<host_type<X>, host_type<Y>>>();
        }
        left.push_back(record_as<operand_type<X, Y>>(x));
        right.push_back(record_as<operand_type<X, Y>>(y));
    });
    left.insert(left.end(), right.begin(), right.end());
    return stand_in_for<bool>(
        recording::current().add(operation::less, element_type_of<bool>, left));
}

template <class A, class B>
stand_in<bool> tuple_equal(const A& a, const B& b) {
    stand_in<bool> all = !zero<bool>();
    detail::for_each_pair(a, b, [&](const auto& x, const auto& y) { all = all && x == y; });
    return all;
}

// These are more specialized than the standard's operators, and so are chosen in their place.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CLPP_DETAIL_TUPLE_COMPARISON(op, result)                                                 \
    template <class A, class... As, class B, class... Bs>                                        \
        requires recorded_tuples<std::tuple<A, As...>, std::tuple<B, Bs...>>                     \
    stand_in<bool> operator op(const std::tuple<A, As...>& a, const std::tuple<B, Bs...>& b) {   \
        return result;                                                                           \
    }                                                                                            \
    template <class A, class As, class B, class Bs>                                              \
    stand_in<bool> operator op(const std::pair<stand_in<A>, As>& a, const std::pair<B, Bs>& b) { \
        return result;                                                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)

CLPP_DETAIL_TUPLE_COMPARISON(<, detail::tuple_less(a, b))
CLPP_DETAIL_TUPLE_COMPARISON(>, detail::tuple_less(b, a))
CLPP_DETAIL_TUPLE_COMPARISON(<=, detail::tuple_less(a, b) || detail::tuple_equal(a, b))
CLPP_DETAIL_TUPLE_COMPARISON(>=, detail::tuple_less(b, a) || detail::tuple_equal(a, b))
CLPP_DETAIL_TUPLE_COMPARISON(==, detail::tuple_equal(a, b))
CLPP_DETAIL_TUPLE_COMPARISON(!=, !detail::tuple_equal(a, b))
#undef CLPP_DETAIL_TUPLE_COMPARISON

} // namespace clpp::detail
