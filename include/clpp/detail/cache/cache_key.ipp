// Everything that decides what a build gives.
#pragma once

#include <clpp/detail/cache/cache_entry.ipp>
#include <clpp/detail/program/build_plan.ipp>
#include <clpp/device.hpp>
#include <clpp/platform.hpp>

#include <span>

namespace clpp::detail {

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
