// Shared libraries, as each system loads them.
#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace clpp_info {

/// A library that stays loaded: few OpenCL drivers survive being unloaded.
class library {
public:
    /// Throws std::runtime_error with the system's reason.
    static library load(const std::string& name) {
#ifdef _WIN32
        if (HMODULE loaded = LoadLibraryA(name.c_str())) {
            return library{loaded};
        }
        throw std::system_error{static_cast<int>(GetLastError()), std::system_category()};
#else
        if (void* loaded = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
            return library{loaded};
        }
        throw std::runtime_error{dlerror()};
#endif
    }

    /// The OpenCL library that this program uses.
    static library opencl() {
#ifdef _WIN32
        return library{GetModuleHandleA("OpenCL.dll")};
#else
        return library{RTLD_DEFAULT};
#endif
    }

    /// The address of a function, or null.
    [[nodiscard]] void* find(const char* symbol) const {
#ifdef _WIN32
        return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), symbol));
#else
        return dlsym(handle_, symbol);
#endif
    }

private:
    explicit library(void* handle) : handle_{handle} {}

    void* handle_;
};

} // namespace clpp_info
