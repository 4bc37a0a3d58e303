// Finds the thread's current OpenGL context, and OpenGL's functions, without a graphics header or
// library: a program that has a context has loaded the library of its window system already.
#pragma once

#include <clpp/detail/base/opencl.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/error.hpp>

#include <array>
#include <cstdint>
#include <memory>

#ifdef _WIN32
// These are declared as in <windows.h>, which is not included because of its macros.
struct HINSTANCE__;
extern "C" {
__declspec(dllimport) HINSTANCE__* __stdcall GetModuleHandleA(const char*);
__declspec(dllimport) std::intptr_t(__stdcall* __stdcall GetProcAddress(HINSTANCE__*,
                                                                        const char*))();
}
#else
#include <dlfcn.h>
#endif

namespace clpp::detail {

/// A library that the process has loaded already. Nothing is ever loaded for this.
class loaded_library {
public:
#ifdef _WIN32
    explicit loaded_library(const char* name) : library_{::GetModuleHandleA(name), [](void*) {}} {}

    [[nodiscard]] void* find(const char* name) const noexcept {
        auto* const library = static_cast<HINSTANCE__*>(library_.get());
        return library != nullptr && name != nullptr
                   ? reinterpret_cast<void*>(::GetProcAddress(library, name))
                   : nullptr;
    }
#else
    explicit loaded_library(const char* name)
        : library_{::dlopen(name, RTLD_LAZY | RTLD_NOLOAD),
                   [](void* library) { ::dlclose(library); }} {}

    [[nodiscard]] void* find(const char* name) const noexcept {
        return library_ && name != nullptr ? ::dlsym(library_.get(), name) : nullptr;
    }
#endif

private:
    std::unique_ptr<void, void (*)(void*)> library_;
};

/// Whether a driver would find OpenGL's functions without naming their library.
inline bool opengl_is_in_global_scope() {
#ifdef _WIN32
    return true;
#else
    return loaded_library{nullptr}.find("glGetString") != nullptr;
#endif
}

struct window_system {
    const char* library;
    const char* get_context;
    const char* get_display;
    const char* get_function;
    cl_context_properties display_property; ///< 0 if cl_khr_gl_sharing has none for it.
};

inline constexpr auto window_systems = std::to_array<window_system>({
#if defined(_WIN32)
    {"opengl32.dll", "wglGetCurrentContext", "wglGetCurrentDC", "wglGetProcAddress", 0x200B},
    {"libEGL.dll", "eglGetCurrentContext", "eglGetCurrentDisplay", "eglGetProcAddress", 0x2009},
#elif defined(__APPLE__)
    {"/System/Library/Frameworks/OpenGL.framework/OpenGL", "CGLGetCurrentContext", nullptr, nullptr,
     0},
#else
    {"libEGL.so.1", "eglGetCurrentContext", "eglGetCurrentDisplay", "eglGetProcAddress", 0x2009},
    {"libGLX.so.0", "glXGetCurrentContext", "glXGetCurrentDisplay", "glXGetProcAddressARB", 0x200A},
    {"libGL.so.1", "glXGetCurrentContext", "glXGetCurrentDisplay", "glXGetProcAddressARB", 0x200A},
#endif
});

/// The OpenGL context that was current when this was made.
class opengl_context {
public:
    /// Throws `argument_error` if the thread has none.
    static opengl_context current(const char* call) {
        for (const window_system& system : window_systems) {
            if (opengl_context found{system}; found.context_ != nullptr) {
                return found;
            }
        }
        fail<argument_error>(invalid_context, call,
                             {"no OpenGL context is current on this thread"});
    }

    [[nodiscard]] bool is_current() const noexcept { return ask(get_context_) == context_; }

    void require_current(const char* call) const {
        if (!is_current()) {
            fail<argument_error>(
                invalid_context, call,
                {"the OpenGL context that the gl_context was made from is not current on this "
                 "thread"});
        }
    }

    [[nodiscard]] bool can_be_shared() const noexcept { return system_->display_property != 0; }

    /// The properties of an OpenCL context that shares with this one.
    [[nodiscard]] std::array<cl_context_properties, 4> properties() const noexcept {
        constexpr cl_context_properties gl_context_khr = 0x2008;
        return {gl_context_khr, reinterpret_cast<cl_context_properties>(context_),
                system_->display_property,
                reinterpret_cast<cl_context_properties>(ask(library_.find(system_->get_display)))};
    }

    /// Calls the function `name`, whose parameters must have exactly the types of the arguments.
    /// OpenGL has the calling convention of OpenCL on every system.
    template <class Result = void, class... Args>
    Result call(const char* name, Args... args) const {
        using function = Result CL_API_CALL(Args...);
        return reinterpret_cast<function*>(address_of(name))(args...);
    }

    /// CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR
    static constexpr cl_int invalid_context = -1000;

private:
    explicit opengl_context(const window_system& system)
        : system_{&system}, library_{system.library},
          get_context_{library_.find(system.get_context)},
          get_function_{library_.find(system.get_function)}, context_{ask(get_context_)} {}

    static void* ask(void* getter) noexcept {
        using function = void* CL_API_CALL();
        return getter != nullptr ? reinterpret_cast<function*>(getter)() : nullptr;
    }

    /// Windows exports the functions of OpenGL 1.1 and looks up the others; macOS exports all.
    [[nodiscard]] void* address_of(const char* name) const {
        using function = void* CL_API_CALL(const char*);
        void* found =
            get_function_ != nullptr ? reinterpret_cast<function*>(get_function_)(name) : nullptr;
        found = found != nullptr ? found : library_.find(name);
        if (found == nullptr) {
            fail<unsupported_error>(CL_INVALID_OPERATION, name,
                                    {"the OpenGL context lacks this function"});
        }
        return found;
    }

    const window_system* system_;
    loaded_library library_;
    void* get_context_;
    void* get_function_;
    void* context_;
};

} // namespace clpp::detail
