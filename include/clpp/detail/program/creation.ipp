// The calls that create programs: from text, binaries, SPIR-V and built-in kernels.
#pragma once

#include <clpp/detail/program/build_calls.ipp>
#include <clpp/detail/program/program_parameters.hpp>
#include <clpp/platform.hpp>

namespace clpp::detail {

inline cl_device_id first_device(const context& ctx) {
    raw(ctx, "clCreateProgramWithSource");
    return ctx.devices().at(0).get();
}

CLPP_DETAIL_COLD inline cl_program create_from_text(cl_context ctx, std::string_view text) {
    constexpr const char* call = "clCreateProgramWithSource";
    while (text.ends_with('\0')) { // As when the size of an array is given.
        text.remove_suffix(1);
    }
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"the source has a NUL at byte ", nul, ", so it is not UTF-8 text"});
    }
    require_no_swallowed_line(text, unnamed_source, call);
    text = text.empty() ? "\n" : text; // A length of 0 would mean "up to a NUL".
    const char* start = text.data();
    const std::size_t length = text.size();
    cl_int status = CL_SUCCESS;
    cl_program created = clCreateProgramWithSource(ctx, 1, &start, &length, &status);
    check(status, call);
    return created;
}

/// `each[i]` is for `devices[i]`. A device whose binary is empty is left out.
inline cl_program create_from_binaries(const context& ctx, std::span<const device> devices,
                                       const std::vector<std::string_view>& each) {
    constexpr const char* call = "clCreateProgramWithBinary";
    cl_context owner = raw(ctx, call);
    const std::vector<cl_device_id> all = choose_devices(devices, ctx.devices(), call, "context");
    if (each.size() != devices.size()) {
        fail<argument_error>(
            CL_INVALID_VALUE, call,
            {"there are ", each.size(), " binaries for ", devices.size(), " devices"});
    }
    std::vector<cl_device_id> served;
    std::vector<std::size_t> sizes;
    std::vector<const unsigned char*> starts;
    for (std::size_t i = 0; i < each.size(); ++i) {
        if (const std::string_view bytes = each[i]; !bytes.empty()) {
            served.push_back(all[i]);
            sizes.push_back(bytes.size());
            starts.push_back(reinterpret_cast<const unsigned char*>(bytes.data()));
        }
    }
    if (sizes.empty()) {
        fail<argument_error>(CL_INVALID_BINARY, call, {"every binary is empty"});
    }
    cl_int status = CL_SUCCESS;
    cl_program created =
        clCreateProgramWithBinary(owner, static_cast<cl_uint>(served.size()), served.data(),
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

inline cl_program create_from_il(il_call core, const context& ctx, std::string_view il) {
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
    const auto create = is_core
                            ? core
                            : reinterpret_cast<il_call>(clGetExtensionFunctionAddressForPlatform(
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

inline void set_specialization(specialization_call set, cl_program prog, cl_uint id,
                               const void* value, std::size_t size) {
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
    if (const cl_int status = set(prog, id, size, value); status != CL_SUCCESS) {
        fail_with(status, call, {"constant ", id, " with a value of ", size, " bytes"});
    }
}

inline cl_program create_from_built_ins(const context& ctx, std::span<const device> devices,
                                        std::string_view names) {
    constexpr const char* call = "clCreateProgramWithBuiltInKernels";
    cl_context owner = raw(ctx, call);
    const std::vector<cl_device_id> chosen =
        choose_devices(devices, ctx.devices(), call, "context");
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
    cl_program created = clCreateProgramWithBuiltInKernels(
        owner, static_cast<cl_uint>(chosen.size()), chosen.data(), list.c_str(), &status);
    check(status, call);
    return created;
}

} // namespace clpp::detail
