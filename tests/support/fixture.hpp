// What most tests start from.
#pragma once

#include "support/catch.hpp"
#include "support/drivers.hpp"

#include <clpp.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace test {

/// The default device with a context and a queue, for TEST_CASE_METHOD.
struct on_device {
    clpp::device dev = clpp::default_device();
    clpp::context ctx{dev};
    clpp::queue q{ctx};

    /// The one kernel of `text`.
    [[nodiscard]] clpp::kernel compile(std::string_view text, std::string_view options = {}) const {
        const clpp::program prog = clpp::program{ctx, text}.build(options);
        return {prog, prog.kernel_names().at(0)};
    }
};

template <class T>
std::vector<T> iota(std::size_t size, T first = T{}) {
    std::vector<T> values(size);
    std::iota(values.begin(), values.end(), first);
    return values;
}

/// Checks that `action` throws an `Error` whose message has all the `phrases`, and returns its
/// code.
template <std::derived_from<clpp::error> Error = clpp::error>
cl_int check_error(std::invocable auto action,
                   std::initializer_list<std::string_view> phrases = {}) {
    try {
        static_cast<void>(action());
    } catch (const Error& failure) {
        const std::string message = failure.what();
        for (const std::string_view phrase : phrases) {
            INFO("message: " << message << "\nphrase: " << phrase);
            CHECK(message.find(phrase) != std::string::npos);
        }
        SUCCEED();
        return failure.code();
    }
    FAIL_CHECK("nothing was thrown");
    return CL_SUCCESS;
}

} // namespace test

/// `CHECK_ERROR(clpp::argument_error, q.read(b, v), "3 elements", "4")`
#define CHECK_ERROR(Error, expression, ...)                                              \
    do {                                                                                 \
        INFO(__FILE__ << ':' << __LINE__ << ": " #expression);                           \
        test::check_error<Error>([&] { static_cast<void>(expression); }, {__VA_ARGS__}); \
    } while (false)
