// What the copies of a `gl_context` share, and the C calls of cl_khr_gl_sharing.
//
// This stays inline, so that only a program that uses OpenGL references those calls and dlopen.
#pragma once

#include <clpp/detail/base/environment.hpp>
#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/graphics/gl_copies.hpp>
#include <clpp/detail/graphics/gl_object.hpp>
#include <clpp/detail/graphics/window_systems.hpp>
#include <clpp/selection.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace clpp::detail {

// These are declared here, because some loaders export them but cannot look them up by name.
extern "C" {
CL_API_ENTRY cl_mem CL_API_CALL clCreateFromGLBuffer(cl_context, cl_mem_flags, unsigned, cl_int*);
CL_API_ENTRY cl_mem CL_API_CALL clCreateFromGLTexture(cl_context, cl_mem_flags, unsigned, int,
                                                      unsigned, cl_int*);
CL_API_ENTRY cl_mem CL_API_CALL clCreateFromGLRenderbuffer(cl_context, cl_mem_flags, unsigned,
                                                           cl_int*);
CL_API_ENTRY cl_int CL_API_CALL clEnqueueAcquireGLObjects(cl_command_queue, cl_uint, const cl_mem*,
                                                          cl_uint, const cl_event*, cl_event*);
CL_API_ENTRY cl_int CL_API_CALL clEnqueueReleaseGLObjects(cl_command_queue, cl_uint, const cl_mem*,
                                                          cl_uint, const cl_event*, cl_event*);
}

inline constexpr const char* gl_sharing = "cl_khr_gl_sharing";

/// The usual target of a texture that becomes this type of image.
constexpr unsigned gl_target_of(cl_mem_object_type type) noexcept {
    switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
        return 0x0DE0;
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
        return 0x8C2A;
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
        return 0x8C18;
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
        return 0x8C1A;
    case CL_MEM_OBJECT_IMAGE3D:
        return 0x806F;
    default:
        return gl_texture_2d.name;
    }
}

/// The device of `driver` that runs this OpenGL context and can share with it, or an empty handle.
inline device device_behind(const opengl_context& gl, const platform& driver) {
    using function =
        cl_int CL_API_CALL(const cl_context_properties*, cl_uint, std::size_t, void*, std::size_t*);
    constexpr cl_uint current_device = 0x2006;
    const auto [context_name, its_context, display_name, its_display] = gl.properties();
    const std::array<cl_context_properties, 7> properties{
        context_name,
        its_context,
        display_name,
        its_display,
        CL_CONTEXT_PLATFORM,
        reinterpret_cast<cl_context_properties>(driver.get()),
        0};
    for (const device& dev : driver.devices()) {
        if (!dev.has_extension(gl_sharing) ||
            (has_quirk(dev.get(), quirk::needs_opengl_in_global_scope) &&
             !opengl_is_in_global_scope())) {
            continue;
        }
        auto* const ask = find_function<function>(driver.get(), "clGetGLContextInfoKHR");
        cl_device_id found = nullptr;
        if (ask != nullptr &&
            ask(properties.data(), current_device, sizeof(void*), &found, nullptr) == CL_SUCCESS &&
            found == dev.get()) {
            return dev;
        }
    }
    return {};
}

inline device device_for(const opengl_context& gl) {
    if (environment("CLPP_DEVICE").empty() && gl.can_be_shared()) {
        for (const platform& driver : platforms()) {
            try {
                if (device dev = device_behind(gl, driver)) {
                    return dev;
                }
            } catch (const error&) { // NOLINT(bugprone-empty-catch)
                // One broken driver must not hide the devices of the others.
            }
        }
    }
    return default_device();
}

/// A context that shares with OpenGL, or an empty handle if the device cannot.
inline context sharing_context(const opengl_context& gl, const device& dev) {
    if (!gl.can_be_shared() || !dev.has_extension(gl_sharing)) {
        return {};
    }
    if (has_quirk(dev.get(), quirk::accepts_any_opengl_context) &&
        device_behind(gl, dev.get_info<CL_DEVICE_PLATFORM>()) != dev) {
        return {};
    }
    try {
        return context{dev, gl.properties()};
    } catch (const error& refusal) {
        // Drivers use many different codes when OpenGL runs on another GPU or window system
        // (quirk::has_an_error_code_of_its_own). So every error but a lack of memory means "cannot
        // share".
        if (refusal.code() == CL_OUT_OF_HOST_MEMORY) {
            throw;
        }
        return {};
    }
}

/// This needs no lock, because it is used only on the one thread where its OpenGL context is
/// current.
class gl_link {
public:
    gl_link(opengl_context gl, const device& dev)
        : gl_{std::move(gl)}, context_{sharing_context(gl_, dev)}, is_shared_{bool{context_}},
          synchronizes_{is_shared_ && dev.has_extension("cl_khr_gl_event")} {
        if (!is_shared_) {
            require_gl_copies(gl_, "clpp::gl_context::current");
            context_ = context{dev};
        }
    }

    [[nodiscard]] const opengl_context& gl() const noexcept { return gl_; }
    [[nodiscard]] const context& opencl() const noexcept { return context_; }
    [[nodiscard]] bool is_shared() const noexcept { return is_shared_; }
    /// Whether the driver orders acquiring and releasing against OpenGL's commands by itself.
    [[nodiscard]] bool synchronizes() const noexcept { return synchronizes_; }

    from_opengl from_buffer(unsigned name, cl_mem_flags flags, bool is_const) {
        constexpr const char* call = "clCreateFromGLBuffer";
        require_usable(flags, call);
        if (is_shared_) {
            return share(call, "buffer", name, clCreateFromGLBuffer, flags);
        }
        gl_copy copy{.is_const = is_const};
        const std::size_t bytes = copy.of_buffer.emplace(gl_, name, call).bytes();
        return {memory::adopt(create_buffer(context_, bytes, 1, flags, nullptr)), std::move(copy)};
    }

    from_opengl from_texture(unsigned name, cl_mem_flags flags, int level, unsigned target,
                             const data_type& pixel) {
        constexpr const char* call = "clCreateFromGLTexture";
        require_usable(flags, call);
        if (is_shared_) {
            require_feature(context_, has_images, call, "images");
            return share(call, "texture", name, clCreateFromGLTexture, flags, target, level);
        }
        if (target != gl_texture_2d.name) {
            fail_to_copy(call, "a texture of another target");
        }
        gl_copy copy;
        const image_plan plan = copy.of_texture.emplace(gl_, name, level, call).plan(pixel, flags);
        return {create_image(context_, plan), std::move(copy)};
    }

    from_opengl from_renderbuffer(unsigned name, cl_mem_flags flags) {
        constexpr const char* call = "clCreateFromGLRenderbuffer";
        require_usable(flags, call);
        if (!is_shared_) {
            fail_to_copy(call, "a renderbuffer");
        }
        require_feature(context_, has_images, call, "images");
        return share(call, "renderbuffer", name, clCreateFromGLRenderbuffer, flags);
    }

private:
    void require_usable(cl_mem_flags flags, const char* call) const {
        gl_.require_current(call);
        if (flags != CL_MEM_READ_WRITE && flags != CL_MEM_READ_ONLY && flags != CL_MEM_WRITE_ONLY) {
            fail<argument_error>(CL_INVALID_VALUE, call,
                                 {"the flags are CL_MEM_READ_WRITE, CL_MEM_READ_ONLY or "
                                  "CL_MEM_WRITE_ONLY, not ",
                                  flags, " (the name goes before the flags)"});
        }
    }

    [[noreturn]] static void fail_to_copy(const char* call, const char* what) {
        fail<unsupported_error>(CL_INVALID_OPERATION, call,
                                {"the device cannot share with this OpenGL context, and clpp "
                                 "copies only buffers and GL_TEXTURE_2D, not ",
                                 what});
    }

    template <class Create, class... Details>
    from_opengl share(const char* call, const char* noun, unsigned name, Create* create,
                      cl_mem_flags flags, Details... details) {
        cl_int status = CL_SUCCESS;
        memory created = memory::adopt(create(context_.get(), flags, details..., name, &status));
        if (status != CL_SUCCESS) {
            fail_with(status, call, {"OpenGL's ", noun, " ", name});
        }
        return {std::move(created)};
    }

    opengl_context gl_;
    context context_;
    bool is_shared_;
    bool synchronizes_;
};

} // namespace clpp::detail
