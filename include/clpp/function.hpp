/// @file
/// What the callables of the algorithms are written with. `<clpp/algorithms.hpp>` includes it.
///
/// An algorithm calls a generic callable once, on the host, with stand-ins for the elements. Their
/// operators, and functions such as `sqrt`, `min` and `dot`, record what the device is to do.
#pragma once

#include <clpp/detail/algorithms/mathematics.hpp>
#include <clpp/detail/algorithms/stand_in.hpp>
#include <clpp/detail/algorithms/tape.hpp>
#include <clpp/type_name.hpp>

#include <concepts>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace clpp {

/// `condition ? if_true : if_false`, for a callable of an algorithm. The device computes only the
/// operand that it picks. It takes plain values too, so the callable can also run on the host.
///
/// @code{.cpp}
/// const auto rectify = [](auto x) { return clpp::select(x > 0, x, 0); };
/// @endcode
template <class Condition, class A, class B>
    requires detail::number_or_bool<detail::value_type_of<Condition>>
[[nodiscard]] auto select(const Condition& condition, const A& if_true, const B& if_false) {
    using namespace detail;
    static_assert(
        std::same_as<value_type_of<Condition>, bool> || !std::same_as<value_type_of<B>, bool>,
        "clpp::select takes the condition first, as ?: does and unlike OpenCL C's select");
    using result = typename std::conditional_t<std::same_as<value_type_of<A>, value_type_of<B>>,
                                               value_of<A>, common_operand<A, B>>::type;
    if constexpr (recorded<Condition> || recorded<A> || recorded<B>) {
        return record_choice<result>(condition, if_true, if_false);
    } else {
        return condition ? static_cast<result>(if_true) : static_cast<result>(if_false);
    }
}

/// `static_cast<T>(value)`, for a callable of an algorithm; or a vector `T` of these lanes. It
/// takes plain values too.
///
/// @code{.cpp}
/// const auto cell = [](auto x) { return clpp::convert<int>(x * 8); };
/// const auto flat = [](auto p) { return clpp::convert<clpp::float3>(p.x, p.y, 0); };
/// @endcode
template <detail::computable T, detail::computable... Values>
[[nodiscard]] auto convert(const Values&... values) {
    using namespace detail;
    using result = device_value<T>;
    static_assert(sizeof...(Values) == 1 || sizeof...(Values) == element_type_of<T>->lanes,
                  "clpp::convert takes one value, or one for each lane of a vector");
    if constexpr (!(recorded<Values> || ...)) {
        return result(values...);
    } else if constexpr (sizeof...(Values) == 1) {
        tape& code = detail::tape_of(values...);
        return stand_in<result>{code, record_as<result>(code, values...)};
    } else {
        return record_formula<result, typename result::value_type>("($T)($*)", values...);
    }
}

/// An element of a buffer or of a part of one, for a callable of an algorithm: an entry of a table,
/// or a value that `algorithms::into` has left on the device. An index outside the range gives a
/// value-initialized element.
///
/// @throws argument_error outside such a callable, for a ninth range in one call of an algorithm,
///     and if that call writes to the range.
///
/// @code{.cpp}
/// const clpp::algorithms alg{q};
/// const auto xs = clpp::make_buffer(ctx, {1.0F, 3.0F});
/// const clpp::buffer<float> total{ctx, 1};
/// alg.into(total).reduce(xs);
/// alg.transform(xs, xs, [&](auto x) { return x / clpp::lookup(total, 0); });
/// @endcode
template <detail::readable_buffer Range, class Index>
    requires std::integral<detail::value_type_of<Index>> &&
             std::default_initializable<detail::value_in<Range>>
[[nodiscard]] auto lookup(const Range& range, const Index& index) {
    using namespace detail;
    using element = device_value<value_in<Range>>;
    tape& code = recording_scope::current("clpp::lookup");
    auto kept = std::make_shared<const Range>(range);
    const tape::value at = record_as<cl_ulong>(code, index);
    const tape::value otherwise = record_as<element>(code, value_in<Range>{});
    return stand_in<element>{
        code, code.add_lookup({range_to_compute(*kept), std::move(kept)}, at, otherwise)};
}

namespace detail {

/// Throws unless `name` is an identifier, and `text` has no NUL.
std::shared_ptr<const function_text> make_function_text(std::string name, std::string text);

} // namespace detail

/// A function of OpenCL C under a C++ signature, for what a lambda cannot say: loops, and the
/// members of structs. Give it to an algorithm, or call it in a lambda.
template <class Signature>
class function;

/// A function that takes `Parameters` by value. A struct among them needs its `type_name`, and a
/// definition: its `type_definition`, or one in the text.
///
/// @code{.cpp}
/// const clpp::function<cl_uint(cl_uint)> digits{
///     "digits", "uint digits(uint n) { uint d = 1; while (n /= 10) ++d; return d; }"};
/// const auto is_long = [&](auto n) { return digits(n) > 6U; };
/// @endcode
template <class Result, class... Parameters>
class function<Result(Parameters...)> {
    static_assert(
        ((detail::computable<Result> || detail::has_type_name<Result>) && ... &&
         (detail::computable<Parameters> ||
          detail::has_type_name<std::remove_cvref_t<Parameters>>)),
        "a struct in the signature of a clpp::function needs a name in OpenCL C: template <> "
        "inline constexpr std::string_view clpp::type_name<my_type> = \"my_type\";");

public:
    /// The function `name` of `text`, which may define helpers and types too. The text is compiled
    /// by the first algorithm that uses it, which throws `build_error` if that fails, or if the
    /// function has other types there than here. A driver that refuses that check converts
    /// numbers as in C; docs/algorithms.md names it.
    ///
    /// @throws argument_error if the name is no identifier.
    function(std::string name, std::string text)
        : text_{detail::make_function_text(std::move(name), std::move(text))} {}

    /// Another handle to the same text. There is no move, so none is ever empty.
    function(const function&) = default;
    /// Makes this a handle to another text.
    function& operator=(const function&) = default;
    /// An algorithm that has used the function does not need it any more.
    ~function() = default;

    /// A call on the device, within a callable of an algorithm. Some argument must be an element,
    /// or computed from one.
    template <class... Arguments>
        requires(sizeof...(Arguments) == sizeof...(Parameters)) &&
                (detail::recorded<Arguments> || ...)
    auto operator()(const Arguments&... arguments) const {
        using namespace detail;
        tape& code = detail::tape_of(arguments...);
        return stand_in<device_value<Result>>{
            code, code.add_call(element_type_of<Result>, text_,
                                {record_as<device_value<Parameters>>(code, arguments)...})};
    }

private:
    std::shared_ptr<const detail::function_text> text_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/function.ipp>
#endif
