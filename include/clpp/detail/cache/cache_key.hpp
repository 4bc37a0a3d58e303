// Everything that decides what a build gives.
#pragma once

#include <clpp/detail/base/environment.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/cache/cache_entry.hpp>
#include <clpp/detail/program/option_text.hpp>
#include <clpp/detail/source/scanner.hpp>
#include <clpp/device.hpp>
#include <clpp/platform.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

/// The environment variables by which drivers add options or choose a target.
inline constexpr std::string_view compiler_variables =
    "POCL_EXTRA_BUILD_FLAGS POCL_KERNELLIB_NAME POCL_LLVM_CPU_NAME POCL_WORK_GROUP_METHOD "
    "OCLGRIND_BUILD_OPTIONS AMD_OCL_BUILD_OPTIONS AMD_OCL_BUILD_OPTIONS_APPEND "
    "CL_CONFIG_CPU_TARGET_ARCH CL_CONFIG_USE_VECTORIZER RUSTICL_FEATURES";

inline std::string make_key(std::span<const device> devices, std::string_view options,
                            std::string_view text) {
    std::string key;
    put_number(key, devices.size());
    for (const device& dev : devices) {
        const auto driver = dev.get_info<CL_DEVICE_PLATFORM>();
        put_text(key, driver.get_info<CL_PLATFORM_NAME>());
        put_text(key, driver.get_info<CL_PLATFORM_VERSION>());
        put_text(key, dev.get_info<CL_DEVICE_VENDOR>());
        put_text(key, dev.get_info<CL_DEVICE_NAME>());
        put_text(key, dev.get_info<CL_DEVICE_VERSION>());
        put_text(key, dev.get_info<CL_DRIVER_VERSION>());
        put_text(key, dev.get_info<CL_DEVICE_EXTENSIONS>());
        put_number(key, dev.get_info<CL_DEVICE_ADDRESS_BITS>());
    }
    std::string settings;
    for (const std::string& name : split(compiler_variables, ' ')) {
        if (const std::string_view value = environment(name.c_str()); !value.empty()) {
            append(settings, {name, "=", value, "\n"});
        }
    }
    put_text(key, settings);
    put_text(key, options);
    put_text(key, text);
    return key;
}

/// Adds the `-I` folders of raw options to `folders`. False if an option reads a file itself.
inline bool find_include_folders(std::string_view options, std::vector<std::string>& folders) {
    while (!options.empty()) {
        const std::string option = take_option(options);
        if (option.starts_with("-I")) {
            folders.push_back(option.size() > 2 ? option.substr(2) : take_option(options));
        } else if (option.starts_with("-i") || option.starts_with("--i") ||
                   option.starts_with('@') || option.find("__has_") != std::string::npos) {
            return false; // Such as -include, -imacros and -isystem.
        }
    }
    return true;
}

inline constexpr std::string_view cut_off_marker = "#error clpp cannot follow this include";

/// Makes `text` independent of all files: an include that is left in it becomes an `#error`. If it
/// still builds, those were in branches not taken, such as the host's half of a shared header.
/// Returns the directive that rules this out, or else nothing.
inline std::string cut_off_includes(std::string& text) {
    std::string closed;
    std::size_t copied = 0;
    std::size_t depth = 0;
    scanner lines{text};
    for (directive line; lines.next(line);) {
        depth += line.opens_branch() ? 1U : 0U;
        depth -= line.name == "endif" && depth != 0 ? 1U : 0U;
        if (line.tests_for_file() || (line.reads_file() && depth == 0)) {
            return concat({"#", line.name, " ", line.operand});
        }
        if (line.reads_file()) {
            closed.append(text, copied, line.begin - copied);
            closed += cut_off_marker;
            for (copied = line.begin; copied < line.end; ++copied) {
                closed.append(text[copied] == '\n' ? 1 : 0, '\n');
            }
        }
    }
    text.replace(0, copied, closed);
    return {};
}

} // namespace clpp::detail
