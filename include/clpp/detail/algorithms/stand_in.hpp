// The objects that a callable gets in place of elements. Their operators compute nothing, but add a
// step to a tape. The type of each result is the one that C++ gives for real values.
#pragma once

#include <clpp/detail/algorithms/element_type.hpp>
#include <clpp/detail/algorithms/tape.hpp>
#include <clpp/half.hpp>
#include <clpp/vec.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace clpp::detail {

template <class T>
class stand_in;

template <class T>
struct value_of {
    using type = device_value<T>;
};

template <class T>
struct value_of<stand_in<T>> {
    using type = T;
};

/// The type on the device of a stand-in, or of a value from the host.
template <class T>
using value_type_of = typename value_of<std::remove_cvref_t<T>>::type;

template <class T>
concept recorded = std::same_as<std::remove_cvref_t<T>, stand_in<value_type_of<T>>>;

template <class T>
concept computable = number_or_bool<value_type_of<T>> || is_vec<value_type_of<T>>;

/// What an operator of a stand-in takes: numbers and vectors, of which some are on the device.
template <class... Operands>
concept operands = (recorded<Operands> || ...) && (computable<Operands> && ...);

/// C++ computes with a half as a float.
template <class T>
using widened = std::conditional_t<std::same_as<value_type_of<T>, half>, float, value_type_of<T>>;

/// The first of these that is a vector, or else `Otherwise`.
template <class Otherwise, class... Types>
struct first_vector {
    using type = Otherwise;
};

template <class Otherwise, class First, class... Rest>
struct first_vector<Otherwise, First, Rest...>
    : std::conditional_t<is_vec<First>, std::type_identity<First>,
                         first_vector<Otherwise, Rest...>> {};

template <recorded First, class... Rest>
tape& tape_of(const First& first, const Rest&... /*rest*/) noexcept {
    return *first.where.code;
}

template <class First, class... Rest>
tape& tape_of(const First& /*from_host*/, const Rest&... rest) noexcept {
    return detail::tape_of(rest...);
}

/// Puts a stand-in or a value from the host on the tape, converted to a `T`.
template <class T, class Given>
tape::value record_as(tape& code, const Given& given) {
    using from = value_type_of<Given>;
    static_assert(
        std::is_constructible_v<T, from>,
        "a callable gives, or is given, a value that does not convert to the type that is needed");
    if constexpr (!recorded<Given>) {
        const auto converted = static_cast<T>(std::bit_cast<from>(given));
        return code.add_capture(element_type_of<T>, &converted);
    } else if constexpr (is_vec<T> && !is_vec<from>) {
        return code.add_formula(element_type_of<T>, "($T)($0)",
                                {record_as<typename T::value_type>(code, given)});
    } else {
        static_assert(
            std::same_as<T, from> || (computable<T> && computable<from>),
            "on the device, a struct converts to nothing else; do that in a clpp::function");
        code.require_current(given.where.code, given.where.value);
        return std::same_as<T, from> ? given.where.value
                                     : code.add_conversion(element_type_of<T>, given.where.value);
    }
}

/// Records a formula over `given`, each converted to `Common`, or only widened if that is `void`.
template <class Result, class Common, class... Given>
stand_in<Result> record_formula(std::string_view formula, const Given&... given) {
    tape& code = detail::tape_of(given...);
    return {code,
            code.add_formula(
                element_type_of<Result>, formula,
                {record_as<std::conditional_t<std::is_void_v<Common>, widened<Given>, Common>>(
                    code, given)...})};
}

template <class Result, class Condition, class A, class B>
stand_in<Result> record_choice(const Condition& condition, const A& if_true, const B& if_false) {
    tape& code = detail::tape_of(condition, if_true, if_false);
    const tape::value decides = record_as<bool>(code, condition);
    const tape::value first = record_as<Result>(code, if_true);
    return {code, code.add_choice(element_type_of<Result>, decides, first,
                                  record_as<Result>(code, if_false))};
}

struct place_on_tape {
    tape* code;
    tape::value value;
};

/// The members `x`, `y`, `z` and `w` of a vector. They are recorded whether or not they are used.
template <class T>
struct stand_in_lanes {
    explicit stand_in_lanes(place_on_tape /*vector*/) noexcept {}
};

template <class T>
stand_in<T> record_lane(place_on_tape vector, std::string_view formula) {
    return {*vector.code, vector.code->add_formula(element_type_of<T>, formula, {vector.value})};
}

template <class T>
struct stand_in_lanes<vec<T, 2>> {
    explicit stand_in_lanes(place_on_tape vector)
        : x{record_lane<T>(vector, "$0.s0")}, y{record_lane<T>(vector, "$0.s1")} {}

    const stand_in<T> x, y; // Const, because the vector would not follow an assignment.
};

template <class T>
struct stand_in_lanes<vec<T, 3>> : stand_in_lanes<vec<T, 2>> {
    explicit stand_in_lanes(place_on_tape vector)
        : stand_in_lanes<vec<T, 2>>{vector}, z{record_lane<T>(vector, "$0.s2")} {}

    const stand_in<T> z;
};

template <class T, std::size_t N>
    requires(N > 3)
struct stand_in_lanes<vec<T, N>> : stand_in_lanes<vec<T, 3>> {
    explicit stand_in_lanes(place_on_tape vector)
        : stand_in_lanes<vec<T, 3>>{vector}, w{record_lane<T>(vector, "$0.s3")} {}

    const stand_in<T> w;
};

/// A `T` that exists only on the device.
template <class T>
class stand_in : public stand_in_lanes<T> {
public:
    stand_in(tape& code, tape::value value)
        : stand_in_lanes<T>{{&code, value}}, where{&code, value} {}
    stand_in(const stand_in&) = default;
    ~stand_in() = default;

    // NOLINTNEXTLINE(*-self-assignment)
    stand_in& operator=(const stand_in& other) { return become(other); }

    template <class Other>
    stand_in& operator=(const Other& other) {
        return become(other);
    }

    /// A lane of a vector, by an index that the host knows.
    auto operator[](std::size_t lane) const
        requires is_vec<T>
    {
        static constexpr std::array<std::string_view, 16> formulas{
            "$0.s0", "$0.s1", "$0.s2", "$0.s3", "$0.s4", "$0.s5", "$0.s6", "$0.s7",
            "$0.s8", "$0.s9", "$0.sa", "$0.sb", "$0.sc", "$0.sd", "$0.se", "$0.sf"};
        require_within(lane, 1, T::size(), "clpp::vec::operator[]");
        where.code->require_current(where.code, where.value);
        return record_lane<typename T::value_type>(where, formulas.at(lane));
    }

    template <number_or_bool Host>
    operator Host() const { // NOLINT(*-explicit-*)
        static_assert(
            !std::same_as<Host, bool>,
            "an element is known only on the device, so `if` and `?:` cannot decide by it: write "
            "clpp::select(condition, a, b), min(a, b) without std::, or a clpp::function");
        static_assert(std::same_as<Host, bool>,
                      "an element is known only on the device: take it as `auto`, convert it with "
                      "clpp::convert<T>(x), and call sqrt(x) and the like without std::");
        return {};
    }

    place_on_tape where;

private:
    template <class Other>
    stand_in& become(const Other& other) {
        tape& code = *where.code;
        const tape::value value = record_as<T>(code, other);
        std::destroy_at(this); // A vector's lanes cannot be assigned.
        return *std::construct_at(this, code, value);
    }
};

/// Beside a vector, a number stands for that number in every lane. Among numbers, OpenCL C makes
/// the same conversions as C++.
template <class A, class B>
using common_vector = typename first_vector<void, value_type_of<A>, value_type_of<B>>::type;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CLPP_DETAIL_RECORDED_OPERATOR(op, formula)                                         \
    template <class A, class B>                                                            \
        requires operands<A, B> && requires(widened<A> a, widened<B> b) { a op b; }        \
    auto operator op(const A& a, const B& b) {                                             \
        using result = decltype(std::declval<widened<A>>() op std::declval<widened<B>>()); \
        return record_formula<result, common_vector<A, B>>(formula, a, b);                 \
    }

#define CLPP_DETAIL_RECORDED_ARITHMETIC(op)                    \
    CLPP_DETAIL_RECORDED_OPERATOR(op, "$0 " #op " $1")         \
    template <class T, computable B>                           \
    stand_in<T>& operator op##=(stand_in<T>& a, const B & b) { \
        return a = a op b;                                     \
    }

CLPP_DETAIL_RECORDED_ARITHMETIC(+)
CLPP_DETAIL_RECORDED_ARITHMETIC(-)
CLPP_DETAIL_RECORDED_ARITHMETIC(*)
CLPP_DETAIL_RECORDED_ARITHMETIC(/)
CLPP_DETAIL_RECORDED_ARITHMETIC(%)
CLPP_DETAIL_RECORDED_ARITHMETIC(&)
CLPP_DETAIL_RECORDED_ARITHMETIC(|)
CLPP_DETAIL_RECORDED_ARITHMETIC(^)
CLPP_DETAIL_RECORDED_ARITHMETIC(<<)
CLPP_DETAIL_RECORDED_ARITHMETIC(>>)
CLPP_DETAIL_RECORDED_OPERATOR(<, "$0 < $1")
CLPP_DETAIL_RECORDED_OPERATOR(>, "$0 > $1")
CLPP_DETAIL_RECORDED_OPERATOR(<=, "$0 <= $1")
CLPP_DETAIL_RECORDED_OPERATOR(>=, "$0 >= $1")
CLPP_DETAIL_RECORDED_OPERATOR(==,
                              (std::is_void_v<common_vector<A, B>> ? "$0 == $1" : "all($0 == $1)"))
CLPP_DETAIL_RECORDED_OPERATOR(!=,
                              (std::is_void_v<common_vector<A, B>> ? "$0 != $1" : "any($0 != $1)"))
#undef CLPP_DETAIL_RECORDED_ARITHMETIC
#undef CLPP_DETAIL_RECORDED_OPERATOR

#define CLPP_DETAIL_RECORDED_PREFIX(op)                                                    \
    template <computable T>                                                                \
        requires requires(widened<T> a) { op a; }                                          \
    auto operator op(const stand_in<T>& a) {                                               \
        return record_formula<decltype(op std::declval<widened<T>>()), void>(#op "$0", a); \
    }

CLPP_DETAIL_RECORDED_PREFIX(+)
CLPP_DETAIL_RECORDED_PREFIX(-)
CLPP_DETAIL_RECORDED_PREFIX(~)
CLPP_DETAIL_RECORDED_PREFIX(!)
#undef CLPP_DETAIL_RECORDED_PREFIX
// NOLINTEND(bugprone-macro-parentheses)

/// As in C++, the right side is computed only if the left does not decide.
template <class A, class B>
    requires operands<A, B>
stand_in<bool> operator&&(const A& a, const B& b) {
    return record_choice<bool>(a, b, a);
}

template <class A, class B>
    requires operands<A, B>
stand_in<bool> operator||(const A& a, const B& b) {
    return record_choice<bool>(a, a, b);
}

template <scalar T>
stand_in<T>& operator++(stand_in<T>& a) {
    return a += 1;
}

template <scalar T>
stand_in<T>& operator--(stand_in<T>& a) {
    return a -= 1;
}

} // namespace clpp::detail
