// An OpenGL context without a window or a display. A real program has GLFW, SDL or Qt make one.
#pragma once

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <array>
#include <cstddef>
#include <span>

/// A context of OpenGL 3.3 or later on the first of EGL's devices that has one. It is current from
/// the start.
class headless_opengl {
public:
    headless_opengl() {
        const auto list_devices =
            reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        if (list_devices != nullptr) {
            list_devices(devices.size(), devices.data(), &count);
        }
        for (EGLDeviceEXT device : std::span{devices}.first(static_cast<std::size_t>(count))) {
            if (open(device)) {
                return;
            }
        }
    }

    headless_opengl(const headless_opengl&) = delete;
    headless_opengl& operator=(const headless_opengl&) = delete;

    // All of a device's contexts share its display, which therefore stays open.
    ~headless_opengl() {
        if (context_ != EGL_NO_CONTEXT) {
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            eglDestroyContext(display_, context_);
        }
    }

    /// False if no device has such a context.
    explicit operator bool() const noexcept { return context_ != EGL_NO_CONTEXT; }

    void make_current() const {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    }

private:
    bool open(EGLDeviceEXT device) {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) {
            return false;
        }
        eglBindAPI(EGL_OPENGL_API);
        constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3,
                                                EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        make_current();
        return context_ != EGL_NO_CONTEXT;
    }

    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};
