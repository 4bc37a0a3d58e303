// The operators of stand-ins for numbers and vectors. The type of each result is the one that C++
// gives for real values.
#pragma once

#include <clpp/detail/algorithms/stand_in.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace clpp::detail {

/// Records an operator or a built-in function of `given`, each converted to `Common`.
template <class Result, class Common, class... Given>
stand_in<Result> compute(operation what, built_in which, const Given&... given) {
    return stand_in_for<Result>(recording::current().add_computation(
        what, element_type_of<Result>, {record_as<Common>(given)...}, which));
}

/// The type that both operands of an operator become. Beside a vector, a number stands for that
/// number in every lane.
template <class A, class B>
using operand_type = decltype(std::declval<widened<A>>() + std::declval<widened<B>>());

// An enum is computed with as its integer, which is wrong if it has an operator of its own. A call
// in the form of a function finds only such an operator, and in this namespace none of clpp's.
namespace own_operators {

struct unrelated {};
void operator<=>(unrelated, unrelated);

template <class A, class B>
concept has_three_way = requires(A a, B b) { operator<=>(a, b); };

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CLPP_DETAIL_OWN_OPERATOR(op, name)  \
    void operator op(unrelated, unrelated); \
    template <class A, class B>             \
    concept name = requires(A a, B b) { operator op(a, b); };
// NOLINTEND(bugprone-macro-parentheses)

CLPP_DETAIL_OWN_OPERATOR(+, add)
CLPP_DETAIL_OWN_OPERATOR(-, subtract)
CLPP_DETAIL_OWN_OPERATOR(*, multiply)
CLPP_DETAIL_OWN_OPERATOR(/, divide)
CLPP_DETAIL_OWN_OPERATOR(%, remainder)
CLPP_DETAIL_OWN_OPERATOR(&, bit_and)
CLPP_DETAIL_OWN_OPERATOR(|, bit_or)
CLPP_DETAIL_OWN_OPERATOR(^, bit_xor)
CLPP_DETAIL_OWN_OPERATOR(<<, shift_left)
CLPP_DETAIL_OWN_OPERATOR(>>, shift_right)
CLPP_DETAIL_OWN_OPERATOR(<, less)
CLPP_DETAIL_OWN_OPERATOR(>, greater)
CLPP_DETAIL_OWN_OPERATOR(<=, less_equal)
CLPP_DETAIL_OWN_OPERATOR(>=, greater_equal)
CLPP_DETAIL_OWN_OPERATOR(==, equal)
CLPP_DETAIL_OWN_OPERATOR(!=, not_equal)
#undef CLPP_DETAIL_OWN_OPERATOR

void operator~(unrelated);
void operator!(unrelated);

template <class A, class B>
concept orders =
    has_three_way<A, B> || less<A, B> || greater<A, B> || less_equal<A, B> || greater_equal<A, B>;
template <class A, class B>
concept equates = equal<A, B> || equal<B, A> || not_equal<A, B>;
template <class A>
concept has_prefix = requires(A a) { operator-(a); } || requires(A a) { operator+(a); } ||
                     requires(A a) { operator~(a); } || requires(A a) { operator!(a); };

} // namespace own_operators

template <class A, class B>
concept has_enum = std::is_enum_v<host_type<A>> || std::is_enum_v<host_type<B>>;

template <bool HasOwnOperator>
constexpr void require_built_in_operator() noexcept {
    static_assert(
        !HasOwnOperator,
        "this enum has an operator of its own, which cannot run on the device: write what "
        "it does in the callable, with clpp::convert<int>(x) for the enum's number");
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CLPP_DETAIL_RECORDED_OPERATOR(op, own, common, what, ...)                          \
    template <class A, class B>                                                            \
        requires operands<A, B> && requires(widened<A> a, widened<B> b) { a op b; }        \
    auto operator op(const A& a, const B& b) {                                             \
        if constexpr (has_enum<A, B>) {                                                    \
            require_built_in_operator<own_operators::own<host_type<A>, host_type<B>>>();   \
        }                                                                                  \
        using result = decltype(std::declval<widened<A>>() op std::declval<widened<B>>()); \
        return compute<result, common>(operation::what, {}, __VA_ARGS__);                  \
    }

#define CLPP_DETAIL_RECORDED_ARITHMETIC(op, what)                       \
    CLPP_DETAIL_RECORDED_OPERATOR(op, what, result, what, a, b)         \
    template <class T, class B>                                         \
        requires requires(const stand_in<T>& a, const B& b) { a op b; } \
    stand_in<T>& operator op##=(stand_in<T>& a, const B & b) {          \
        return a = a op b;                                              \
    }

CLPP_DETAIL_RECORDED_ARITHMETIC(+, add)
CLPP_DETAIL_RECORDED_ARITHMETIC(-, subtract)
CLPP_DETAIL_RECORDED_ARITHMETIC(*, multiply)
CLPP_DETAIL_RECORDED_ARITHMETIC(/, divide)
CLPP_DETAIL_RECORDED_ARITHMETIC(%, remainder)
CLPP_DETAIL_RECORDED_ARITHMETIC(&, bit_and)
CLPP_DETAIL_RECORDED_ARITHMETIC(|, bit_or)
CLPP_DETAIL_RECORDED_ARITHMETIC(^, bit_xor)
CLPP_DETAIL_RECORDED_ARITHMETIC(<<, shift_left)
CLPP_DETAIL_RECORDED_ARITHMETIC(>>, shift_right)
#undef CLPP_DETAIL_RECORDED_ARITHMETIC

#define CLPP_DETAIL_COMPARED operand_type<A, B>
CLPP_DETAIL_RECORDED_OPERATOR(<, orders, CLPP_DETAIL_COMPARED, less, a, b)
CLPP_DETAIL_RECORDED_OPERATOR(>, orders, CLPP_DETAIL_COMPARED, less, b, a)
CLPP_DETAIL_RECORDED_OPERATOR(<=, orders, CLPP_DETAIL_COMPARED, less_equal, a, b)
CLPP_DETAIL_RECORDED_OPERATOR(>=, orders, CLPP_DETAIL_COMPARED, less_equal, b, a)
CLPP_DETAIL_RECORDED_OPERATOR(==, equates, CLPP_DETAIL_COMPARED, equal, a, b)
CLPP_DETAIL_RECORDED_OPERATOR(!=, equates, CLPP_DETAIL_COMPARED, not_equal, a, b)
#undef CLPP_DETAIL_COMPARED
#undef CLPP_DETAIL_RECORDED_OPERATOR

#define CLPP_DETAIL_RECORDED_PREFIX(op, what)                      \
    template <computable T>                                        \
        requires requires(widened<T> a) { op a; }                  \
    auto operator op(const stand_in<T>& a) {                       \
        require_built_in_operator<own_operators::has_prefix<T>>(); \
        using result = decltype(op std::declval<widened<T>>());    \
        return compute<result, result>(operation::what, {}, a);    \
    }

CLPP_DETAIL_RECORDED_PREFIX(-, negate)
CLPP_DETAIL_RECORDED_PREFIX(~, complement)
CLPP_DETAIL_RECORDED_PREFIX(!, logical_not)
#undef CLPP_DETAIL_RECORDED_PREFIX
// NOLINTEND(bugprone-macro-parentheses)

template <computable T>
auto operator+(const stand_in<T>& a) {
    require_built_in_operator<own_operators::has_prefix<T>>();
    return recorded_as<decltype(+std::declval<widened<T>>())>(a);
}

template <scalar T>
stand_in<T>& operator++(stand_in<T>& a) {
    return a += constant(1);
}

template <scalar T>
stand_in<T>& operator--(stand_in<T>& a) {
    return a -= constant(1);
}

template <scalar T>
stand_in<T> operator++(stand_in<T>& a, int) {
    return std::exchange(a, a + constant(1));
}

template <scalar T>
stand_in<T> operator--(stand_in<T>& a, int) {
    return std::exchange(a, a - constant(1));
}

// As in C++, the right side is computed only if the left does not decide.

template <class B>
    requires number_or_bool<number_type<B>>
stand_in<bool> operator&&(left_operand a, const B& b) {
    return stand_in_for<bool>(record_logical(a, false, record_as<bool>(b)));
}

template <class B>
    requires number_or_bool<number_type<B>>
stand_in<bool> operator||(left_operand a, const B& b) {
    return stand_in_for<bool>(record_logical(a, true, record_as<bool>(b)));
}

template <class A, class T>
    requires number_or_bool<device_value<A>> && number_or_bool<device_value<T>>
stand_in<bool> operator&&(const A& a, const stand_in<T>& b) {
    return recorded_as<bool>(a) && b;
}

template <class A, class T>
    requires number_or_bool<device_value<A>> && number_or_bool<device_value<T>>
stand_in<bool> operator||(const A& a, const stand_in<T>& b) {
    return recorded_as<bool>(a) || b;
}

} // namespace clpp::detail
