// The functions that argument-dependent lookup finds for stand-ins. For numbers, their types are
// those of <cmath>; a vector is taken lane by lane.
#pragma once

#include <clpp/detail/algorithms/stand_in.hpp>

#include <concepts>
#include <type_traits>

namespace clpp::detail {

/// The vector among the operands, or else their common type.
template <class... Given>
struct common_operand {
    template <class T>
    using number = std::conditional_t<is_vec<value_type_of<T>>, bool, widened<T>>;
    using type =
        typename first_vector<std::common_type_t<number<Given>...>, value_type_of<Given>...>::type;
};

template <class... Given>
using common_type = typename common_operand<Given...>::type;

/// <cmath> takes an integer as a double.
template <class... Given>
using real_type =
    common_type<std::conditional_t<std::integral<value_type_of<Given>>, double, Given>...>;

template <class T>
concept real_vector = is_vec<T> && !std::integral<typename T::value_type>;

template <class... Given>
concept real_operands =
    operands<Given...> && (scalar<real_type<Given...>> || real_vector<real_type<Given...>>);

/// The geometric functions end at four lanes.
template <class... Given>
concept points = operands<Given...> && real_vector<common_type<Given...>> &&
                 (common_type<Given...>::size() <= 4);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CLPP_DETAIL_REAL_FUNCTION(name, arity)                                                   \
    template <class... Given>                                                                    \
        requires(sizeof...(Given) == arity) && real_operands<Given...>                           \
    auto name(const Given&... given) {                                                           \
        return record_formula<real_type<Given...>, real_type<Given...>>(#name "($*)", given...); \
    }

CLPP_DETAIL_REAL_FUNCTION(sqrt, 1)
CLPP_DETAIL_REAL_FUNCTION(rsqrt, 1)
CLPP_DETAIL_REAL_FUNCTION(cbrt, 1)
CLPP_DETAIL_REAL_FUNCTION(exp, 1)
CLPP_DETAIL_REAL_FUNCTION(exp2, 1)
CLPP_DETAIL_REAL_FUNCTION(expm1, 1)
CLPP_DETAIL_REAL_FUNCTION(log, 1)
CLPP_DETAIL_REAL_FUNCTION(log2, 1)
CLPP_DETAIL_REAL_FUNCTION(log10, 1)
CLPP_DETAIL_REAL_FUNCTION(log1p, 1)
CLPP_DETAIL_REAL_FUNCTION(sin, 1)
CLPP_DETAIL_REAL_FUNCTION(cos, 1)
CLPP_DETAIL_REAL_FUNCTION(tan, 1)
CLPP_DETAIL_REAL_FUNCTION(asin, 1)
CLPP_DETAIL_REAL_FUNCTION(acos, 1)
CLPP_DETAIL_REAL_FUNCTION(atan, 1)
CLPP_DETAIL_REAL_FUNCTION(sinh, 1)
CLPP_DETAIL_REAL_FUNCTION(cosh, 1)
CLPP_DETAIL_REAL_FUNCTION(tanh, 1)
CLPP_DETAIL_REAL_FUNCTION(erf, 1)
CLPP_DETAIL_REAL_FUNCTION(fabs, 1)
CLPP_DETAIL_REAL_FUNCTION(floor, 1)
CLPP_DETAIL_REAL_FUNCTION(ceil, 1)
CLPP_DETAIL_REAL_FUNCTION(round, 1)
CLPP_DETAIL_REAL_FUNCTION(trunc, 1)
CLPP_DETAIL_REAL_FUNCTION(pow, 2)
CLPP_DETAIL_REAL_FUNCTION(atan2, 2)
CLPP_DETAIL_REAL_FUNCTION(hypot, 2)
CLPP_DETAIL_REAL_FUNCTION(fmod, 2)
CLPP_DETAIL_REAL_FUNCTION(fmin, 2)
CLPP_DETAIL_REAL_FUNCTION(fmax, 2)
CLPP_DETAIL_REAL_FUNCTION(copysign, 2)
CLPP_DETAIL_REAL_FUNCTION(fma, 3)
#undef CLPP_DETAIL_REAL_FUNCTION

#define CLPP_DETAIL_REAL_PREDICATE(name)                          \
    template <scalar T>                                           \
        requires(!std::integral<T>)                               \
    auto(name)(const stand_in<T>& x) {                            \
        return record_formula<bool, widened<T>>(#name "($0)", x); \
    }

CLPP_DETAIL_REAL_PREDICATE(isnan)
CLPP_DETAIL_REAL_PREDICATE(isinf)
CLPP_DETAIL_REAL_PREDICATE(isfinite)
CLPP_DETAIL_REAL_PREDICATE(signbit)
#undef CLPP_DETAIL_REAL_PREDICATE

#define CLPP_DETAIL_GEOMETRIC_FUNCTION(name, arity, result)            \
    template <class... Given>                                          \
        requires(sizeof...(Given) == arity) && points<Given...>        \
    auto name(const Given&... given) {                                 \
        using vector = common_type<Given...>;                          \
        return record_formula<result, vector>(#name "($*)", given...); \
    }

CLPP_DETAIL_GEOMETRIC_FUNCTION(dot, 2, typename vector::value_type)
CLPP_DETAIL_GEOMETRIC_FUNCTION(length, 1, typename vector::value_type)
CLPP_DETAIL_GEOMETRIC_FUNCTION(normalize, 1, vector)
CLPP_DETAIL_GEOMETRIC_FUNCTION(cross, 2, vector)
#undef CLPP_DETAIL_GEOMETRIC_FUNCTION
// NOLINTEND(bugprone-macro-parentheses)

template <computable T>
auto abs(const stand_in<T>& x) {
    using result = decltype(+std::declval<widened<T>>());
    // OpenCL's abs gives an unsigned integer, and C++'s a signed one.
    return record_formula<result, result>(
        element_type_of<T>->is_exact() ? "as_$T(abs($0))" : "fabs($0)", x);
}

/// As std::min, which unlike fmin gives its first argument if either is a NaN.
template <class A, class B>
    requires operands<A, B>
auto(min)(const A& a, const B& b) {
    return record_formula<common_type<A, B>, common_type<A, B>>("$1 < $0 ? $1 : $0", a, b);
}

template <class A, class B>
    requires operands<A, B>
auto(max)(const A& a, const B& b) {
    return record_formula<common_type<A, B>, common_type<A, B>>("$0 < $1 ? $1 : $0", a, b);
}

template <class X, class Low, class High>
    requires operands<X, Low, High>
auto clamp(const X& x, const Low& low, const High& high) {
    using result = common_type<X, Low, High>;
    return record_formula<result, result>("$0 < $1 ? $1 : $2 < $0 ? $2 : $0", x, low, high);
}

// These three win over the standard's, which a callable may have in scope to run on the host too.

template <computable T>
auto(min)(const stand_in<T>& a, const stand_in<T>& b) {
    return (detail::min<stand_in<T>, stand_in<T>>)(a, b);
}

template <computable T>
auto(max)(const stand_in<T>& a, const stand_in<T>& b) {
    return (detail::max<stand_in<T>, stand_in<T>>)(a, b);
}

template <computable T>
auto clamp(const stand_in<T>& x, const stand_in<T>& low, const stand_in<T>& high) {
    return detail::clamp<stand_in<T>, stand_in<T>, stand_in<T>>(x, low, high);
}

/// Whether a comparison of vectors holds in any lane.
template <std::signed_integral T, std::size_t N>
stand_in<bool> any(const stand_in<vec<T, N>>& mask) {
    return record_formula<bool, void>("any($0)", mask);
}

template <std::signed_integral T, std::size_t N>
stand_in<bool> all(const stand_in<vec<T, N>>& mask) {
    return record_formula<bool, void>("all($0)", mask);
}

} // namespace clpp::detail
