#pragma once

#include <clpp/detail/info/query.hpp>

namespace clpp::detail {

inline bool is_result_of_build(cl_uint name) noexcept {
    return name == CL_PROGRAM_BINARY_SIZES || name == CL_PROGRAM_BINARIES ||
           name == CL_PROGRAM_BUILD_LOG ||
           name == static_cast<cl_uint>(program_build_info::global_variable_total_size);
}

CLPP_DETAIL_BODY const char* why_not_applicable(cl_int status, cl_uint name) noexcept {
    constexpr const char* not_built = "the program has not been built";
    switch (status) {
    case CL_INVALID_COMMAND_QUEUE:
        return name == static_cast<cl_uint>(queue_info::size) ? "only a device-side queue has it"
                                                              : nullptr;
    case CL_INVALID_PROGRAM: // See quirk::unbuilt_program_is_invalid.
        return is_result_of_build(name) ? not_built : nullptr;
    case CL_INVALID_PROGRAM_EXECUTABLE:
        return not_built;
    case -1003: // CL_INVALID_D3D10_RESOURCE_KHR
    case -1007: // CL_INVALID_D3D11_RESOURCE_KHR
    case -1011: // CL_INVALID_DX9_MEDIA_SURFACE_KHR
    case -1099: // CL_INVALID_VA_API_MEDIA_SURFACE_INTEL
        return "the object is not shared with that API";
    default:
        return nullptr;
    }
}

CLPP_DETAIL_BODY void fail_query(cl_int status, const char* call, cl_uint name,
                                 const query_label& label) {
    if (const char* reason = why_not_applicable(status, name)) {
        fail<unsupported_error>(status, call, {label.name, ": ", reason});
    }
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
    const std::string number = "query 0x" + hex_digits(name, name > 0xFFFF ? 8 : 4);
    fail_query(status, call, name, {number.c_str(), "or not of that type"});
}

} // namespace clpp::detail
