/// @file
/// OpenCL C for the callables of the algorithms. `<clpp/algorithms.hpp>` includes it.
#pragma once

#include <clpp/detail/algorithms/function_text.hpp>
#include <clpp/detail/algorithms/stand_in.hpp>
#include <clpp/type_name.hpp>

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace clpp {

/// A function of OpenCL C under a C++ signature. Give it to an algorithm, or call it in a lambda.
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
    /// The function `name` of `text`, which may define helpers, types and macros too. No other text
    /// sees those. It is compiled by the first algorithm that uses it, which throws `build_error`
    /// if that fails, or if the function or a struct has other types there than here.
    ///
    /// @throws argument_error if the name is no identifier.
    function(std::string name, std::string text)
        : text_{detail::make_function_text(
              std::move(name), std::move(text),
              {detail::signature_type_of<Result>, detail::signature_type_of<Parameters>...})} {}

    /// Another handle to the same text. There is no move, so none is ever empty.
    function(const function&) = default;
    /// Makes this a handle to another text.
    function& operator=(const function&) = default;
    /// An algorithm that has used the function does not need it any more.
    ~function() = default;

    /// A call on the device, within a callable of an algorithm.
    template <class... Arguments>
        requires(sizeof...(Arguments) == sizeof...(Parameters))
    auto operator()(const Arguments&... arguments) const {
        using namespace detail;
        return stand_in_for<Result>(
            recording::current().add_call(text_, {record_as<host_type<Parameters>>(arguments)...}));
    }

private:
    std::shared_ptr<const detail::function_text> text_;
};

} // namespace clpp
