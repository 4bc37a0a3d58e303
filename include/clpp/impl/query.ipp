#pragma once

#include <clpp/detail/info/query.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY void fail_query(cl_int status, const char* call, const query_label& label) {
    if (!means_unsupported(status)) {
        fail_with(status, call, {label.name});
    }
    if (status != CL_INVALID_VALUE) {
        fail<unsupported_error>(status, call, {label.name, ": ", find_error(status).meaning});
    }
    fail<unsupported_error>(status, call,
                            {"the driver has no answer to ", label.name, " (",
                             is_digit(*label.since) ? "OpenCL " : "", label.since, ")"});
}

CLPP_DETAIL_BODY void fail_unknown_query(cl_int status, const char* call, cl_uint name) {
    std::string number = "query 0x";
    for (int shift = name > 0xFFFF ? 24 : 8; shift >= 0; shift -= 8) {
        append_hex(number, static_cast<unsigned char>(name >> shift));
    }
    fail_query(status, call, {number.c_str(), "or not of that type"});
}

} // namespace clpp::detail
