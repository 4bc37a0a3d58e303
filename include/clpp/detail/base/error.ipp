#pragma once

#include <clpp/error.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::string describe_error(cl_int code, const char* call, pieces cause) {
    const error_code& known = find_error(code);
    std::string message = concat({call, ": ", known.name, " (", code, ")"});
    if (cause.size() != 0) {
        message += ": ";
        append(message, cause);
    } else if (known.meaning != nullptr) {
        append(message, {": ", known.meaning});
    }
    return message;
}

CLPP_DETAIL_BODY void fail_with(cl_int code, const char* call, pieces values) {
    std::string message = describe_error(code, call, values);
    if (const char* meaning = find_error(code).meaning) {
        append(message, {": ", meaning});
    }
    throw error{code, message};
}

} // namespace clpp::detail
