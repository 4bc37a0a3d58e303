// The system's OpenCL loader, opened at the first call.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/error.hpp>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace clpp::detail::lazy {

using any_function = void (*)();

#ifdef _WIN32

inline constexpr const char* library_name = "OpenCL.dll";

inline HMODULE open_library() noexcept {
    // The program's folder and the system's, but not the current one, which anybody may fill.
    return LoadLibraryExA(library_name, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

inline any_function find_in(HMODULE library, const char* name) noexcept {
    return reinterpret_cast<any_function>(GetProcAddress(library, name));
}

#else

#if defined(__APPLE__)
inline constexpr const char* library_name = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#elif defined(__ANDROID__)
inline constexpr const char* library_name = "libOpenCL.so";
#else
inline constexpr const char* library_name = "libOpenCL.so.1";
#endif

inline void* open_library() noexcept { return dlopen(library_name, RTLD_NOW | RTLD_LOCAL); }

inline any_function find_in(void* library, const char* name) noexcept {
    return reinterpret_cast<any_function>(dlsym(library, name));
}

#endif

/// Null if there is no loader. It is never closed: handles in a user's globals may outlive `main`.
inline auto library() noexcept {
    static const auto opened = open_library();
    return opened;
}

/// The loader's function of this name, or null.
template <class Function>
Function* find(const char* name) noexcept {
    return library() != nullptr ? reinterpret_cast<Function*>(find_in(library(), name)) : nullptr;
}

[[noreturn]] CLPP_DETAIL_COLD inline void fail_missing(const char* name) {
    fail<unsupported_error>(CL_INVALID_OPERATION, name,
                            {"the OpenCL loader, ", library_name,
                             library() != nullptr ? ", is too old to have this function"
                                                  : ", is not installed or cannot be opened"});
}

} // namespace clpp::detail::lazy
