// Everything that decides what a build gives.
#pragma once

#include <clpp/detail/base/environment.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/cache/cache_entry.hpp>
#include <clpp/detail/files/files.hpp>
#include <clpp/detail/quirks.hpp>
#include <clpp/device.hpp>
#include <clpp/platform.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace clpp::detail {

/// The environment variables by which drivers add options or choose a target. Only those that are
/// set are in a key, in this order, so a name that is added at the end leaves other keys as they
/// are.
inline constexpr std::string_view compiler_variables =
    "POCL_EXTRA_BUILD_FLAGS POCL_KERNELLIB_NAME POCL_LLVM_CPU_NAME POCL_WORK_GROUP_METHOD "
    "OCLGRIND_BUILD_OPTIONS AMD_OCL_BUILD_OPTIONS AMD_OCL_BUILD_OPTIONS_APPEND "
    "CL_CONFIG_CPU_TARGET_ARCH CL_CONFIG_USE_VECTORIZER RUSTICL_FEATURES "
    "GPU_ENABLE_WAVE32_MODE GPU_ENABLE_WGP_MODE GPU_ENABLE_LC AMD_OCL_LINK_OPTIONS "
    "AMD_OCL_LINK_OPTIONS_APPEND CLVK_CLSPV_OPTIONS CLVK_CLSPV_PATH CLVK_CLSPV_NATIVE_BUILTINS "
    "CLVK_CLSPV_LIBRARY_BUILTINS CLVK_SPIRV_ARCH CLVK_PHYSICAL_ADDRESSING CLVK_PRINTF_BUFFER_SIZE "
    "CLVK_NON_UNIFORM_DECORATION_BROKEN CLVK_FORCE_SUBGROUP_SIZE CLVK_PREFERRED_SUBGROUP_SIZE "
    "CLVK_CONFIG_FILE POCL_BITCODE_FINALIZER POCL_VECTORIZER_FORCE_VECTOR_WIDTH";

/// The options that drivers add to each build.
inline std::string options_of_environment() {
    std::string options;
    for (const std::string& name : split(compiler_variables, ' ')) {
        if (name.find("_OPTIONS") != std::string::npos || name.ends_with("_FLAGS")) {
            append(options, {environment(name.c_str()), " "});
        }
    }
    return options;
}

/// The contents of the files of quirk::settings_come_from_files.
inline std::string settings_of_files() {
    std::string settings;
    for (const std::string_view file : {std::string_view{"/etc/clvk.conf"},
                                        {"/usr/local/etc/clvk.conf"},
                                        {"/system/etc/clvk.conf"},
                                        {"/vendor/etc/clvk.conf"},
                                        {"clvk.conf"},
                                        environment("CLVK_CONFIG_FILE")}) {
        if (std::string bytes; read_file(to_path(file), std::size_t{1} << 20U, bytes).empty()) {
            append(settings, {file, ":\n", bytes, "\n"});
        }
    }
    return settings;
}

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
    if (has_quirk(devices.front().get(), quirk::settings_come_from_files)) {
        settings += settings_of_files();
    }
    put_text(key, settings);
    put_text(key, options);
    put_text(key, text);
    return key;
}

} // namespace clpp::detail
