// The calls that create, compile and link programs, on raw handles.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/detail/lazy.hpp>
#include <clpp/detail/program/build_log.hpp>
#include <clpp/device.hpp>
#include <clpp/error.hpp>
#include <clpp/platform.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

inline constexpr std::string_view argument_info_option = "-cl-kernel-arg-info";

/// Devices as the C API takes them, where none stands for all.
struct device_ids {
    std::vector<cl_device_id> ids;

    [[nodiscard]] cl_uint size() const noexcept { return static_cast<cl_uint>(ids.size()); }
    [[nodiscard]] const cl_device_id* data() const noexcept {
        return ids.empty() ? nullptr : ids.data();
    }
};

/// Throws unless `chosen` are one or more of `available`, the devices of a `noun`.
CLPP_DETAIL_LAZY
device_ids choose_devices(std::span<const device> chosen, std::span<const device> available,
                          const char* call, const char* noun) {
    if (chosen.empty()) {
        fail<argument_error>(CL_INVALID_VALUE, call, {"the list of devices is empty"});
    }
    for (const device& dev : chosen) {
        require_member(dev, available, call, noun);
    }
    return {raw_devices(chosen, call)};
}

CLPP_DETAIL_LAZY
bool is_pocl(const device& dev) {
    return dev.get_info<CL_DEVICE_PLATFORM>().get_info<CL_PLATFORM_NAME>() ==
           "Portable Computing Language";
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
    text = text.empty() ? "\n" : text; // A length of 0 would mean "up to a NUL".
    const char* start = text.data();
    const std::size_t length = text.size();
    cl_int status = CL_SUCCESS;
    cl_program created = clCreateProgramWithSource(ctx, 1, &start, &length, &status);
    check(status, call);
    return created;
}

/// The options as a driver gets them, with the folders that it must `search` itself.
CLPP_DETAIL_LAZY
CLPP_DETAIL_COLD std::string driver_options(const build_options& options,
                                            std::span<const std::string> search = {}) {
    std::string all = options.text();
    for (const std::string& folder : search) {
        // PoCL 3.1 takes no quotes, so they are only for names that need them.
        const char* const quote = folder.find(' ') != std::string::npos ? "\"" : "";
        if (!folder.empty() && folder.find_first_of("\"\t\r\n") == std::string::npos) {
            append(all, {all.empty() ? "-I " : " -I ", quote, folder, quote});
        }
    }
    if (access::state(options).argument_info && !has_word(all, argument_info_option)) {
        append(all, {all.empty() ? "" : " ", argument_info_option});
    }
    return all;
}

/// Takes back what `driver_options` added. False if the options do not end with it.
inline bool drop_argument_info(std::string& options) {
    const bool present = options.ends_with(argument_info_option);
    options.resize(options.size() - (present ? argument_info_option.size() : 0));
    return present;
}

/// Asked to describe a kernel without parameters, NVIDIA's compiler writes bad assembly.
constexpr bool chokes_on_argument_info(std::string_view log) noexcept {
    return log.find("ptxas") != std::string_view::npos &&
           log.find("Parsing error near '}'") != std::string_view::npos;
}

/// A text that a driver may not have. The errors that this serves matter more than its own.
CLPP_DETAIL_COLD inline std::string text_or_nothing(any_getter get, cl_uint name) {
    std::string text;
    return reader<std::string>::read(get, name, text) == CL_SUCCESS ? text : "";
}

/// The logs for `devices`, or for all, in the user's terms. One that repeats is given once.
CLPP_DETAIL_LAZY
CLPP_DETAIL_COLD std::string collect_logs(cl_program prog, const device_ids& devices) {
    const std::string text = text_or_nothing(getter_of(prog), CL_PROGRAM_SOURCE);
    const std::vector<cl_device_id> ids =
        devices.size() != 0
            ? devices.ids
            : raw_devices(query<program_info, CL_PROGRAM_DEVICES>(getter_of(prog)), "clpp");
    std::string logs;
    for (cl_device_id id : ids) {
        const std::string log = translate_log(
            text_or_nothing(bind_getter(clGetProgramBuildInfo, prog, id), CL_PROGRAM_BUILD_LOG),
            text);
        if (log.find_first_not_of(" \n") != std::string::npos &&
            logs.find(log) == std::string::npos) {
            logs += log;
        }
    }
    return logs;
}

/// Throws for a build, compilation or link for `devices`, or for all of `available`.
CLPP_DETAIL_LAZY
[[noreturn]] CLPP_DETAIL_COLD void fail_build(cl_int status, const char* call,
                                              const device_ids& devices,
                                              std::span<const device> available,
                                              std::string_view options, const std::string& log) {
    std::string names;
    for (cl_device_id id : devices.size() != 0 ? devices.ids : raw_devices(available, call)) {
        append(names, {names.empty() ? "" : ", ", text_or_nothing(getter_of(id), CL_DEVICE_NAME)});
    }
    std::string message = describe_error(status, call, {});
    append(message, {"\ndevice: ", names, "\noptions: ", options, "\n",
                     log.empty() ? "(the driver gave no log)\n" : log.c_str()});
    message.pop_back();
    throw build_error{status, message, log};
}

/// Links `inputs`. A program comes back from a failure too, where the driver has one for the log.
CLPP_DETAIL_LAZY
cl_program link_programs(cl_context ctx, const device_ids& devices, std::string& options,
                         std::span<const cl_program> inputs, cl_int& status) {
    const auto link = [&] {
        return clLinkProgram(ctx, devices.size(), devices.data(), options.c_str(),
                             static_cast<cl_uint>(inputs.size()), inputs.data(), nullptr, nullptr,
                             &status);
    };
    cl_program linked = link();
    // PoCL drops argument info unless the link asks for it again, but that is no standard option.
    if ((status == CL_INVALID_LINKER_OPTIONS || status == CL_INVALID_BUILD_OPTIONS) &&
        drop_argument_info(options)) {
        if (linked != nullptr) {
            clReleaseProgram(linked);
        }
        linked = link();
    }
    return linked;
}

/// PoCL returns no program from a failed link, and shows it only to a callback, which it calls
/// before it returns. Other drivers may call later, so this is for PoCL alone.
CLPP_DETAIL_LAZY
CLPP_DETAIL_COLD std::string relink_for_log(cl_context ctx, const device_ids& devices,
                                            const std::string& options,
                                            std::span<const cl_program> inputs) {
    struct listener {
        const device_ids& devices;
        std::string log;

        static void CL_CALLBACK hear(cl_program failed, void* user_data) noexcept {
            auto& self = *static_cast<listener*>(user_data);
            try {
                self.log = collect_logs(failed, self.devices);
            } catch (...) { // NOLINT(bugprone-empty-catch): the link's error is thrown anyway.
            }
        }
    } heard{devices, {}};
    if (cl_program linked = clLinkProgram(ctx, devices.size(), devices.data(), options.c_str(),
                                          static_cast<cl_uint>(inputs.size()), inputs.data(),
                                          listener::hear, &heard, nullptr)) {
        clReleaseProgram(linked);
    }
    return heard.log;
}

} // namespace clpp::detail
