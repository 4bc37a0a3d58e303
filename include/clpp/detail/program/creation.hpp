// Programs that come from no source: binaries, SPIR-V and built-in kernels.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/lazy.hpp>
#include <clpp/detail/program/build_calls.hpp>
#include <clpp/device.hpp>
#include <clpp/error.hpp>
#include <clpp/platform.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// The calls that the user's target version hides, as in detail/newer_calls.hpp.
// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter)
namespace clpp::detail {
extern "C" {
#ifndef CL_VERSION_2_1
CL_API_ENTRY cl_program CL_API_CALL clCreateProgramWithIL(cl_context, const void*, std::size_t,
                                                          cl_int*);
#endif
#ifndef CL_VERSION_2_2
CL_API_ENTRY cl_int CL_API_CALL clSetProgramSpecializationConstant(cl_program, cl_uint, std::size_t,
                                                                   const void*);
#endif
}
} // namespace clpp::detail
// NOLINTEND(readability-identifier-naming, readability-named-parameter)

namespace clpp::detail {

/// Contiguous bytes, characters or words.
template <class Range>
concept raw_data = host_range<const Range&> && (std::is_integral_v<element_of<const Range&>> ||
                                                std::is_enum_v<element_of<const Range&>>);

template <raw_data Range>
std::string_view as_chars(const Range& data) {
    const auto elements = as_span(data);
    return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

/// `each[i]` is for `devices[i]`. A device whose binary is empty is left out.
template <class Binaries>
cl_program create_from_binaries(const context& ctx, std::span<const device> devices,
                                const Binaries& each) {
    constexpr const char* call = "clCreateProgramWithBinary";
    cl_context owner = raw(ctx, call);
    const device_ids all = choose_devices(devices, ctx.devices(), call, "context");
    if (std::size(each) != devices.size()) {
        fail<argument_error>(
            CL_INVALID_VALUE, call,
            {"there are ", std::size(each), " binaries for ", devices.size(), " devices"});
    }
    device_ids served;
    std::vector<std::size_t> sizes;
    std::vector<const unsigned char*> starts;
    for (std::size_t i = 0; const auto& binary : each) {
        if (const std::string_view bytes = as_chars(binary); !bytes.empty()) {
            served.ids.push_back(all.ids[i]);
            sizes.push_back(bytes.size());
            starts.push_back(reinterpret_cast<const unsigned char*>(bytes.data()));
        }
        ++i;
    }
    if (sizes.empty()) {
        fail<argument_error>(CL_INVALID_BINARY, call, {"every binary is empty"});
    }
    cl_int status = CL_SUCCESS;
    cl_program created = clCreateProgramWithBinary(owner, served.size(), served.data(),
                                                   sizes.data(), starts.data(), nullptr, &status);
    if (status != CL_SUCCESS) {
        fail_with(status, call,
                  {sizes[0], " bytes for \"", devices[0].get_info<CL_DEVICE_NAME>(), "\""});
    }
    return created;
}

/// Throws unless `il` is a header and whole instructions. Drivers read past the end otherwise.
inline void require_whole_spirv(std::string_view il, const char* call) {
    constexpr std::size_t header_size = 20;
    const bool little_endian = il.starts_with("\x03\x02\x23\x07");
    if (!little_endian && !il.starts_with("\x07\x23\x02\x03")) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"the ", il.size(), " bytes do not start as SPIR-V does"});
    }
    std::size_t at = header_size;
    for (std::size_t words = 1; words != 0 && at + 4 <= il.size(); at += 4 * words) {
        words = static_cast<unsigned char>(il[at + (little_endian ? 3 : 0)]) * std::size_t{256} +
                static_cast<unsigned char>(il[at + (little_endian ? 2 : 1)]);
    }
    if (at != il.size() || at == header_size) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"the ", il.size(), " bytes of SPIR-V are cut short or damaged"});
    }
}

CLPP_DETAIL_LAZY
cl_program create_from_il(const context& ctx, std::string_view il) {
    constexpr const char* call = "clCreateProgramWithIL";
    cl_context owner = raw(ctx, call);
    const std::vector<device> devices = ctx.devices();
    const auto driver = devices.at(0).get_info<CL_DEVICE_PLATFORM>();
    const bool is_core = driver.opencl_version() >= version{2, 1};
    bool is_supported = false;
    for (const device& dev : devices) {
        is_supported |= (is_core || dev.has_extension("cl_khr_il_program")) &&
                        !dev.try_get_info<device_info::il_version>().value_or("").empty();
    }
    using function = cl_program(CL_API_CALL*)(cl_context, const void*, std::size_t, cl_int*);
    const auto create = is_core
                            ? clCreateProgramWithIL
                            : reinterpret_cast<function>(clGetExtensionFunctionAddressForPlatform(
                                  driver.get(), "clCreateProgramWithILKHR"));
    if (!is_supported || create == nullptr) {
        fail_unsupported(devices[0], call, "SPIR-V");
    }
    require_whole_spirv(il, call);
    cl_int status = CL_SUCCESS;
    cl_program created = create(owner, il.data(), il.size(), &status);
    check(status, call);
    return created;
}

CLPP_DETAIL_LAZY
void set_specialization(cl_program prog, cl_uint id, const void* value, std::size_t size) {
    constexpr const char* call = "clSetProgramSpecializationConstant";
    const device dev = query<program_info, CL_PROGRAM_DEVICES>(getter_of(prog)).at(0);
    if (dev.get_info<CL_DEVICE_PLATFORM>().opencl_version() < version{2, 2}) {
        fail_unsupported(dev, call, "specialization constants");
    }
    std::size_t il_size = 0;
    constexpr cl_uint il = 0x1169; // CL_PROGRAM_IL
    if (const cl_int status = getter_of(prog)(il, 0, nullptr, &il_size);
        !means_unsupported(status)) {
        check(status, "clGetProgramInfo");
    }
    if (il_size == 0) {
        fail<argument_error>(CL_INVALID_PROGRAM, call, {"the program was not made from SPIR-V"});
    }
    if (const cl_int status = clSetProgramSpecializationConstant(prog, id, size, value);
        status != CL_SUCCESS) {
        fail_with(status, call, {"constant ", id, " with a value of ", size, " bytes"});
    }
}

CLPP_DETAIL_LAZY
cl_program create_from_built_ins(const context& ctx, std::span<const device> devices,
                                 std::string_view names) {
    constexpr const char* call = "clCreateProgramWithBuiltInKernels";
    cl_context owner = raw(ctx, call);
    const device_ids chosen = choose_devices(devices, ctx.devices(), call, "context");
    std::string list;
    for (const std::string& name : split(names, ';')) {
        for (const device& dev : devices) {
            const std::string offered = dev.get_info<CL_DEVICE_BUILT_IN_KERNELS>();
            if (concat({";", offered, ";"}).find(concat({";", name, ";"})) == std::string::npos) {
                fail_unsupported(dev, call,
                                 concat({"the built-in kernel \"", name, "\"; it has ",
                                         offered.empty() ? "none" : offered.c_str()}));
            }
        }
        append(list, {list.empty() ? "" : ";", name});
    }
    if (list.empty()) {
        fail<argument_error>(CL_INVALID_VALUE, call, {"no kernel is named"});
    }
    cl_int status = CL_SUCCESS;
    cl_program created = clCreateProgramWithBuiltInKernels(owner, chosen.size(), chosen.data(),
                                                           list.c_str(), &status);
    check(status, call);
    return created;
}

} // namespace clpp::detail
