// The calls that build, compile and link programs, on raw handles.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/program/build_log.ipp>
#include <clpp/detail/program/option_text.ipp>
#include <clpp/device.hpp>

#include <span>

namespace clpp::detail {

inline cl_context context_of(cl_program prog) {
    return query_raw<cl_context>(prog, program_info::context);
}

inline std::vector<cl_device_id> devices_of(cl_program prog) {
    const std::vector<device> all = query<program_info, CL_PROGRAM_DEVICES>(getter_of(prog));
    return raw_devices(as_span(all), "clpp");
}

/// `chosen`, or all devices of `prog` if none is chosen.
inline std::vector<cl_device_id> or_all(const std::vector<cl_device_id>& chosen, cl_program prog) {
    return chosen.empty() ? devices_of(prog) : chosen;
}

/// Throws unless `chosen` are one or more of `available`, the devices of a `noun`.
inline std::vector<cl_device_id> choose_devices(std::span<const device> chosen,
                                                const std::vector<device>& available,
                                                const char* call, const char* noun) {
    if (chosen.empty()) {
        fail<argument_error>(CL_INVALID_VALUE, call, {"the list of devices is empty"});
    }
    for (const device& dev : chosen) {
        require_member(dev, available, call, noun);
    }
    return raw_devices(chosen, call);
}

/// Throws for a build, compilation or link for `devices`.
[[noreturn]] CLPP_DETAIL_COLD inline void fail_build(cl_int status, const char* call,
                                                     const std::vector<cl_device_id>& devices,
                                                     std::string_view options,
                                                     const std::string& log) {
    std::string names;
    for (cl_device_id id : devices) {
        append(names, {names.empty() ? "" : ", ", text_or_nothing(getter_of(id), CL_DEVICE_NAME)});
    }
    // Drivers answer an option that they do not know with any code, and a log may not name it.
    const bool blames_options =
        status == CL_INVALID_BUILD_OPTIONS || status == CL_INVALID_COMPILER_OPTIONS ||
        status == CL_INVALID_LINKER_OPTIONS ||
        (status != CL_LINK_PROGRAM_FAILURE && lowercase(log).find("error") == std::string::npos);
    std::string named;
    std::string suspected;
    for (const std::string& option : foreign_options(options)) {
        std::string& list = log.find(option) != std::string::npos ? named : suspected;
        append(list, {list.empty() ? "" : ", ", option});
    }
    const std::string& culprits = named.empty() && blames_options ? suspected : named;
    std::string message = describe_error(status, call, {});
    if (!culprits.empty()) {
        append(message, {"\nnot in the OpenCL standard, and perhaps for another vendor's driver: ",
                         culprits});
    }
    append(message, {"\ndevice: ", names, "\noptions: ", options, "\n",
                     log.empty() ? "(the driver gave no log)\n" : log.c_str()});
    message.pop_back();
    throw build_error{status, message, log};
}

/// A line to add to the log of a failed build, or nothing.
CLPP_DETAIL_COLD inline std::string no_break_space_note(cl_program prog) {
    const std::string text = text_or_nothing(getter_of(prog), CL_PROGRAM_SOURCE);
    const unsigned line = line_with_no_break_space(text);
    return line == 0
               ? ""
               : line_origins{text}(line) + ": note: the code has a no-break space (U+00A0)\n";
}

/// A call of clBuildProgram or clCompileProgram, but for the program and the options.
struct compiler_job {
    bool is_compilation = false;
    std::vector<cl_device_id> devices{}; ///< None stands for all.
    std::vector<cl_program> headers{};
    std::vector<const char*> header_names{};

    [[nodiscard]] const char* call() const noexcept {
        return is_compilation ? "clCompileProgram" : "clBuildProgram";
    }

    void choose(std::span<const device> chosen, cl_program prog) {
        devices = choose_devices(chosen, query<program_info, CL_PROGRAM_DEVICES>(getter_of(prog)),
                                 call(), "program");
    }

    /// Throws `build_error`.
    CLPP_DETAIL_COLD void run(cl_program prog, std::string options) const {
        if (options.find("-D") != std::string::npos &&
            has_quirk(or_all(devices, prog).at(0), quirk::options_pass_through_a_shell)) {
            options = safe_for_a_shell(options, call());
        }
        for (cl_int status{}; (status = attempt(prog, options.c_str())) != CL_SUCCESS;) {
            const std::vector<cl_device_id> failed = or_all(devices, prog);
            const std::string log = collect_logs(prog, failed);
            // NVIDIA cannot give argument information for a kernel without parameters
            // (quirk::argument_info_breaks_empty_signature), so the build is repeated without it.
            const bool has_choked = log.find("ptxas") != std::string::npos &&
                                    log.find("Parsing error near '}'") != std::string::npos;
            if (!has_choked || !drop_argument_info(options)) {
                fail_build(status, call(), failed, options, log + no_break_space_note(prog));
            }
        }
    }

private:
    cl_int attempt(cl_program prog, const char* options) const {
        const auto count = static_cast<cl_uint>(devices.size());
        const cl_device_id* const ids = count != 0 ? devices.data() : nullptr;
        if (!is_compilation) {
            return clBuildProgram(prog, count, ids, options, nullptr, nullptr);
        }
        const bool has_headers = !headers.empty();
        return clCompileProgram(prog, count, ids, options, static_cast<cl_uint>(headers.size()),
                                has_headers ? headers.data() : nullptr,
                                has_headers ? const_cast<const char**>(header_names.data())
                                            : nullptr,
                                nullptr, nullptr);
    }
};

/// A call of clLinkProgram.
struct linker_job {
    cl_context owner;
    std::vector<cl_device_id> devices; ///< None stands for all.
    std::string options;
    std::vector<cl_program> inputs{};

    /// A program comes back from a failure too, where the driver has one for the log.
    cl_program run(cl_int& status) {
        cl_program linked = attempt(nullptr, nullptr, status);
        // Some linkers need -cl-kernel-arg-info (quirk::link_drops_argument_info). Others refuse
        // it.
        if ((status == CL_INVALID_LINKER_OPTIONS || status == CL_INVALID_BUILD_OPTIONS) &&
            drop_argument_info(options)) {
            release(linked);
            linked = attempt(nullptr, nullptr, status);
        }
        return linked;
    }

    /// Throws for a link that has returned `failed`, which may be NULL.
    [[noreturn]] CLPP_DETAIL_COLD void fail(cl_int status, cl_program failed) const {
        listener heard{or_all(devices, inputs.front()), {}};
        if (failed != nullptr) {
            heard.log = collect_logs(failed, heard.devices);
        } else if (has_quirk(heard.devices.at(0), quirk::failed_link_returns_no_program)) {
            // Other drivers may call back after the link has returned, when `heard` is gone.
            cl_int again = CL_SUCCESS;
            release(attempt(listener::hear, &heard, again));
        }
        fail_build(status, "clLinkProgram", heard.devices, options, heard.log);
    }

private:
    struct listener {
        std::vector<cl_device_id> devices;
        std::string log;

        static void CL_CALLBACK hear(cl_program failed, void* user_data) noexcept {
            auto& self = *static_cast<listener*>(user_data);
            try {
                self.log = collect_logs(failed, self.devices);
            } catch (...) { // NOLINT(bugprone-empty-catch): the link's error is thrown anyway.
            }
        }
    };

    static void release(cl_program linked) noexcept {
        if (linked != nullptr) {
            clReleaseProgram(linked);
        }
    }

    cl_program attempt(void(CL_CALLBACK* callback)(cl_program, void*), void* user_data,
                       cl_int& status) const {
        return clLinkProgram(owner, static_cast<cl_uint>(devices.size()),
                             devices.empty() ? nullptr : devices.data(), options.c_str(),
                             static_cast<cl_uint>(inputs.size()), inputs.data(), callback,
                             user_data, &status);
    }
};

} // namespace clpp::detail
