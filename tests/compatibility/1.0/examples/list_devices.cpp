// Lists every platform and its devices.
#include <clpp.hpp>

#include <iostream>

int main() try {
    constexpr cl_ulong kib = 1024;
    const auto platforms = clpp::platforms();
    if (platforms.empty()) {
        std::cout << "No OpenCL platform is installed.\n";
    }
    std::size_t listed = 0;
    for (const clpp::platform& platform : platforms) {
        std::cout << platform.get_info<CL_PLATFORM_NAME>() << " ("
                  << platform.get_info<CL_PLATFORM_VENDOR>() << ")\n";
        const auto devices = platform.devices();
        if (devices.empty()) {
            std::cout << "  This platform has no device.\n";
        }
        for (const clpp::device& dev : devices) {
            std::cout << "  " << dev.get_info<CL_DEVICE_NAME>() << '\n'
                      << "    Vendor:        " << dev.get_info<CL_DEVICE_VENDOR>() << '\n'
                      << "    Version:       " << dev.get_info<CL_DEVICE_VERSION>() << '\n'
                      << "    Global memory: "
                      << dev.get_info<CL_DEVICE_GLOBAL_MEM_SIZE>() / kib / kib << " MiB\n"
                      << "    Cache:         "
                      << dev.get_info<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>() / kib << " KiB\n"
                      << "    Local memory:  " << dev.get_info<CL_DEVICE_LOCAL_MEM_SIZE>() / kib
                      << " KiB\n";
            ++listed;
        }
    }
    return listed == clpp::devices().size() ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
