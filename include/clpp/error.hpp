/// @file
/// The exceptions of clpp, and the names of OpenCL's error codes.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/error_codes.hpp>
#include <clpp/detail/base/opencl.hpp>
#include <clpp/detail/base/text.hpp>

#include <stdexcept>
#include <string>
#include <string_view>

namespace clpp {

/// The name of an OpenCL error code, such as "CL_INVALID_VALUE", or "unknown error code".
[[nodiscard]] constexpr std::string_view error_name(cl_int code) noexcept {
    return detail::find_error(code).name;
}

/// The base of clpp's exceptions. `what()` gives the call, the code's name and the cause.
class CLPP_DETAIL_SHARED error : public std::runtime_error {
public:
    /// An error with an OpenCL code and a complete message.
    error(cl_int code, const std::string& message) : std::runtime_error{message}, code_{code} {}

    /// The driver's code, or the one that OpenCL specifies for a mistake that clpp caught first.
    [[nodiscard]] cl_int code() const noexcept { return code_; }

private:
    cl_int code_;
};

/// A value that the call cannot take: a wrong kernel argument, size or offset, or an empty handle.
class CLPP_DETAIL_SHARED argument_error : public error {
public:
    using error::error;
};

/// A feature or query that the device or its platform does not have.
class CLPP_DETAIL_SHARED unsupported_error : public error {
public:
    using error::error;
};

/// A program that failed to build, compile or link.
class CLPP_DETAIL_SHARED build_error : public error {
public:
    /// An error with an OpenCL code, a complete message and the compiler's output.
    build_error(cl_int code, const std::string& message, const std::string& log)
        : error{code, message}, log_{log} {}

    /// The compiler's output for every device that failed.
    [[nodiscard]] std::string log() const { return log_.what(); }

private:
    std::runtime_error log_; // The one standard string whose copy cannot throw.
};

namespace detail {

/// "call: CL_NAME (code): cause". Without a cause, the code's usual meaning stands in.
CLPP_DETAIL_COLD std::string describe_error(cl_int code, const char* call, pieces cause);

template <std::derived_from<error> Error = error>
[[noreturn]] CLPP_DETAIL_COLD void fail(cl_int code, const char* call, pieces cause = {}) {
    throw Error{code, describe_error(code, call, cause)};
}

/// Throws for a driver's refusal, with the code's usual meaning after the values involved.
[[noreturn]] CLPP_DETAIL_COLD void fail_with(cl_int code, const char* call, pieces values);

} // namespace detail

/// Throws `error` unless `status`, the result of the C function named `call`, is CL_SUCCESS.
inline void check(cl_int status, const char* call) {
    if (status != CL_SUCCESS) [[unlikely]] {
        detail::fail(status, call);
    }
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/error.ipp>
#endif
