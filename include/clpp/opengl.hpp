/// @file
/// OpenGL's buffers, textures and renderbuffers as OpenCL's. It needs no header of OpenGL.
#pragma once

#include <clpp/acquisition.hpp>
#include <clpp/buffer.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/graphics/gl_acquired_objects.hpp>
#include <clpp/detail/graphics/gl_link.hpp>
#include <clpp/image.hpp>
#include <clpp/queue.hpp>

#include <memory>
#include <type_traits>
#include <utility>

namespace clpp {

/// A context that works on the objects of one OpenGL context: in place where the driver can share
/// them (cl_khr_gl_sharing), and otherwise on copies. The functions that it adds to `context` need
/// that OpenGL context to be current on the calling thread.
class gl_context : public context {
public:
    /// An empty handle.
    gl_context() = default;

    /// A context for the thread's current OpenGL context. Its device is the one that CLPP_DEVICE
    /// names, or else the one that can share with OpenGL, or else `default_device()`.
    ///
    /// @throws argument_error if no OpenGL context is current.
    /// @throws unsupported_error if the device cannot share, and OpenGL is older than 3.2 or is
    ///     OpenGL ES.
    ///
    /// @code{.cpp}
    /// const auto gl = clpp::gl_context::current();
    /// const clpp::queue drawing{gl};
    /// @endcode
    [[nodiscard]] static gl_context current() {
        auto gl = detail::opengl_context::current("clpp::gl_context::current");
        const device dev = detail::device_for(gl);
        return gl_context{std::make_shared<detail::gl_link>(std::move(gl), dev)};
    }

    /// The same on a device of your choice.
    [[nodiscard]] static gl_context current(const device& dev) {
        return gl_context{std::make_shared<detail::gl_link>(
            detail::opengl_context::current("clpp::gl_context::current"), dev)};
    }

    /// Whether OpenCL works on OpenGL's own memory. If not, `acquire` copies through the host.
    [[nodiscard]] bool is_shared() const noexcept { return link_ && link_->is_shared(); }

    /// A buffer object of OpenGL as elements of `T`. Commands may use it only inside `acquire`.
    ///
    /// @param name As from `glGenBuffers`. The object has its storage, and keeps that size.
    /// @param flags CL_MEM_READ_WRITE, CL_MEM_READ_ONLY or CL_MEM_WRITE_ONLY.
    /// @throws error if there is no such object, or its size is no whole number of elements.
    template <buffer_element T>
    [[nodiscard]] buffer<T>
    from_buffer(unsigned name, cl_mem_flags flags = std::is_const_v<T> ? CL_MEM_READ_ONLY
                                                                       : CL_MEM_READ_WRITE) const {
        return link()->from_buffer(name, flags, std::is_const_v<T>).template as<buffer<T>>();
    }

    /// One level of a texture as an image, of the format that matches the texture's.
    ///
    /// @param name As from `glGenTextures`. The texture is complete, and keeps its size and format.
    /// @param flags As for `from_buffer`.
    /// @param level The mipmap level.
    /// @param target Needed only where `Type` does not tell: for a rectangle or a face of a cube.
    /// @throws error if there is no such texture, or `Pixel` does not suit its format.
    /// @throws unsupported_error for any but a GL_TEXTURE_2D, unless `is_shared()`.
    template <detail::pixel Pixel, cl_mem_object_type Type = CL_MEM_OBJECT_IMAGE2D>
    [[nodiscard]] image<Pixel, Type>
    from_texture(unsigned name, cl_mem_flags flags = CL_MEM_READ_WRITE, int level = 0,
                 unsigned target = detail::gl_target_of(Type)) const {
        return link()
            ->from_texture(name, flags, level, target, detail::pixel_type<Pixel>)
            .template as<image<Pixel, Type>>();
    }

    /// A renderbuffer as an image. Throws `unsupported_error` unless `is_shared()`.
    template <detail::pixel Pixel>
    [[nodiscard]] image2d<Pixel> from_renderbuffer(unsigned name,
                                                   cl_mem_flags flags = CL_MEM_READ_WRITE) const {
        return link()->from_renderbuffer(name, flags).template as<image2d<Pixel>>();
    }

    /// Gives OpenCL its turn with OpenGL's objects, until the result dies. Commands of `q` in that
    /// scope see what OpenGL did before it, and OpenGL sees what they did after it.
    ///
    /// @param q A queue of this context.
    /// @param objects Buffers and images from this context's `from_` functions, or ranges of them.
    /// @throws error if one is not, or is acquired already.
    ///
    /// @code{.cpp}
    /// const auto gl = clpp::gl_context::current();
    /// const clpp::queue drawing{gl};
    /// const unsigned vertex_buffer = 1; // From glGenBuffers.
    /// const clpp::buffer<float> heights = gl.from_buffer<float>(vertex_buffer);
    /// {
    ///     const clpp::acquisition turn = gl.acquire(drawing, heights);
    ///     drawing.fill(heights, 0.0F);
    /// }
    /// @endcode
    template <detail::memory_or_range... Objects>
        requires(sizeof...(Objects) > 0)
    acquisition acquire(const queue& q, const Objects&... objects) const {
        return detail::take_acquired_objects(std::make_unique<detail::gl_acquired_objects>(
            link(), q, detail::memory_list(objects...)));
    }

private:
    explicit gl_context(std::shared_ptr<detail::gl_link> made)
        : context{made->opencl()}, link_{std::move(made)} {}

    [[nodiscard]] const std::shared_ptr<detail::gl_link>& link() const {
        if (!link_) {
            detail::fail_empty(CL_INVALID_CONTEXT, "clpp::gl_context", "context");
        }
        return link_;
    }

    std::shared_ptr<detail::gl_link> link_;
};

} // namespace clpp
