// Copies between OpenGL's objects and OpenCL's, for drivers that cannot share them.
//
// Each function restores the program's bindings and pixel-store settings. Calling glGetError would
// consume the program's own errors, so the functions check their arguments beforehand instead.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/graphics/gl_formats.hpp>
#include <clpp/detail/graphics/window_systems.hpp>
#include <clpp/image.hpp>
#include <clpp/queue.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

/// A place in OpenGL's state: the function that sets it, its name there, and its query.
struct gl_slot {
    const char* setter;
    unsigned name;
    unsigned query;
};

inline constexpr gl_slot gl_copy_source{"glBindBuffer", 0x8F36, 0x8F36};
inline constexpr gl_slot gl_copy_target{"glBindBuffer", 0x8F37, 0x8F37};
inline constexpr gl_slot gl_texture_2d{"glBindTexture", 0x0DE1, 0x8069};

/// Changes a slot for the length of a scope.
class gl_setting {
public:
    gl_setting(const opengl_context& gl, gl_slot slot, unsigned value)
        : gl_{gl}, slot_{slot}, before_{now()} {
        gl_.call(slot_.setter, slot_.name, value);
    }
    gl_setting(const gl_setting&) = delete;
    gl_setting& operator=(const gl_setting&) = delete;
    ~gl_setting() { gl_.call(slot_.setter, slot_.name, before_); }

    [[nodiscard]] unsigned now() const {
        int value = 0;
        gl_.call("glGetIntegerv", slot_.query, &value);
        return static_cast<unsigned>(value);
    }

private:
    const opengl_context& gl_;
    gl_slot slot_;
    unsigned before_;
};

/// Makes pixels go to or come from host memory, row after row without gaps.
class gl_plain_rows {
public:
    static gl_plain_rows packing(const opengl_context& gl) {
        return {gl, {"glBindBuffer", 0x88EB, 0x88ED}, 0x0D00};
    }
    static gl_plain_rows unpacking(const opengl_context& gl) {
        return {gl, {"glBindBuffer", 0x88EC, 0x88EF}, 0x0CF0};
    }

private:
    /// The constants of both directions lie at the same distances from that of `swap_bytes`.
    gl_plain_rows(const opengl_context& gl, gl_slot pixel_buffer, unsigned swap_bytes)
        : buffer_{gl, pixel_buffer, 0}, swap_bytes_{gl, store(swap_bytes), 0},
          row_length_{gl, store(swap_bytes + 2), 0}, skip_rows_{gl, store(swap_bytes + 3), 0},
          skip_pixels_{gl, store(swap_bytes + 4), 0}, alignment_{gl, store(swap_bytes + 5), 1} {}

    static constexpr gl_slot store(unsigned name) noexcept { return {"glPixelStorei", name, name}; }

    gl_setting buffer_, swap_bytes_, row_length_, skip_rows_, skip_pixels_, alignment_;
};

/// Throws unless the context has what the copies use.
inline void require_gl_copies(const opengl_context& gl, const char* call) {
    constexpr unsigned gl_version = 0x1F02;
    const char* const text = gl.call<const char*>("glGetString", gl_version);
    const std::string_view found = text != nullptr ? text : "";
    if (found.starts_with("OpenGL ES") || found < "3.2") {
        fail<unsupported_error>(CL_INVALID_OPERATION, call,
                                {"the device cannot share with this OpenGL context, and copying "
                                 "needs desktop OpenGL 3.2, not \"",
                                 found, "\""});
    }
}

[[noreturn]] inline void fail_gl_object(const char* call, const char* noun, unsigned name,
                                        std::string_view fault) {
    fail<argument_error>(CL_INVALID_GL_OBJECT, call, {"OpenGL's ", noun, " ", name, " ", fault});
}

/// A buffer of OpenGL, and the size that it had at first.
class gl_buffer_copy {
public:
    gl_buffer_copy(const opengl_context& gl, unsigned name, const char* call)
        : name_{name}, bytes_{measure(gl, call)} {}

    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

    void to_opencl(const opengl_context& gl, const queue& q, const memory& into,
                   const char* call) const {
        require_unchanged(gl, call);
        auto host = q.map(buffer<std::byte>::retain(into.get()), CL_MAP_WRITE_INVALIDATE_REGION);
        const gl_setting bound{gl, gl_copy_source, name_};
        gl.call("glGetBufferSubData", gl_copy_source.name, start, size(),
                static_cast<void*>(host.data()));
        host.unmap();
    }

    void to_opengl(const opengl_context& gl, const queue& q, const memory& from,
                   const char* call) const {
        require_unchanged(gl, call);
        auto host = q.map(buffer<const std::byte>::retain(from.get()));
        // A buffer from glBufferStorage may refuse glBufferSubData, but never a copy.
        unsigned temporary = 0;
        gl.call("glGenBuffers", 1, &temporary);
        {
            constexpr unsigned stream_draw = 0x88E0;
            const gl_setting source{gl, gl_copy_source, temporary};
            const gl_setting target{gl, gl_copy_target, name_};
            gl.call("glBufferData", gl_copy_source.name, size(),
                    static_cast<const void*>(host.data()), stream_draw);
            gl.call("glCopyBufferSubData", gl_copy_source.name, gl_copy_target.name, start, start,
                    size());
        }
        gl.call("glDeleteBuffers", 1, &std::as_const(temporary));
        host.unmap();
    }

private:
    static constexpr std::ptrdiff_t start = 0;

    [[nodiscard]] std::ptrdiff_t size() const noexcept {
        return static_cast<std::ptrdiff_t>(bytes_);
    }

    [[nodiscard]] std::size_t measure(const opengl_context& gl, const char* call) const {
        if (gl.call<unsigned char>("glIsBuffer", name_) == 0) {
            fail_gl_object(call, "buffer", name_, "does not exist, or was never bound");
        }
        const gl_setting bound{gl, gl_copy_source, name_};
        const auto parameter = [&](unsigned which) {
            std::int64_t value = 0;
            gl.call("glGetBufferParameteri64v", gl_copy_source.name, which, &value);
            return static_cast<std::size_t>(value);
        };
        constexpr unsigned buffer_size = 0x8764;
        constexpr unsigned is_mapped = 0x88BC;
        constexpr unsigned map_flags = 0x911F;
        constexpr unsigned persistent = 0x40;
        if (parameter(buffer_size) == 0) {
            fail_gl_object(call, "buffer", name_, "has no storage; call glBufferData first");
        }
        if (parameter(is_mapped) != 0 && (parameter(map_flags) & persistent) == 0) {
            fail_gl_object(call, "buffer", name_, "is mapped");
        }
        return parameter(buffer_size);
    }

    void require_unchanged(const opengl_context& gl, const char* call) const {
        if (measure(gl, call) != bytes_) {
            fail_gl_object(call, "buffer", name_, "has changed its size; call from_buffer again");
        }
    }

    unsigned name_;
    std::size_t bytes_;
};

/// One level of a 2D texture of OpenGL, and the size and format that it had at first.
class gl_texture_copy {
public:
    gl_texture_copy(const opengl_context& gl, unsigned name, int level, const char* call)
        : name_{name}, level_{level}, shape_{measure(gl, call)},
          format_{format_of(shape_.internal_format, call)} {}

    [[nodiscard]] image_plan plan(const data_type& pixel, cl_mem_flags flags) const noexcept {
        return {CL_MEM_OBJECT_IMAGE2D, format_.in_opencl, pixel, pixels().size, flags};
    }

    void to_opencl(const opengl_context& gl, const queue& q, const memory& into, const char* call) {
        prepare(gl, call);
        const gl_setting bound{gl, gl_texture_2d, name_};
        const gl_plain_rows rows = gl_plain_rows::packing(gl);
        gl.call("glGetTexImage", gl_texture_2d.name, level_, format_.layout, format_.type,
                static_cast<void*>(host_.data()));
        dispatch::borrowing(q, {"write"}, [&](const submission& to) {
            enqueue_write(to, image_region{into.get(), pixels()}, host_.data(), pixels().cells());
        });
    }

    void to_opengl(const opengl_context& gl, const queue& q, const memory& from, const char* call) {
        prepare(gl, call);
        dispatch::borrowing(q, {"read"}, [&](const submission& to) {
            enqueue_read(to, image_region{from.get(), pixels()}, host_.data(), pixels().cells());
        });
        const gl_setting bound{gl, gl_texture_2d, name_};
        const gl_plain_rows rows = gl_plain_rows::unpacking(gl);
        gl.call("glTexSubImage2D", gl_texture_2d.name, level_, 0, 0, shape_.width, shape_.height,
                format_.layout, format_.type, static_cast<const void*>(host_.data()));
    }

private:
    struct shape {
        int width;
        int height;
        int internal_format;
        bool operator==(const shape&) const = default;
    };

    [[nodiscard]] box pixels() const noexcept {
        return {
            {0, 0, 0},
            {static_cast<std::size_t>(shape_.width), static_cast<std::size_t>(shape_.height), 1}};
    }

    [[nodiscard]] shape measure(const opengl_context& gl, const char* call) const {
        if (gl.call<unsigned char>("glIsTexture", name_) == 0) {
            fail_gl_object(call, "texture", name_, "does not exist, or was never bound");
        }
        const gl_setting bound{gl, gl_texture_2d, name_};
        if (bound.now() != name_) {
            // The refused binding has raised an error that is not the program's.
            gl.call<unsigned>("glGetError");
            fail_gl_object(call, "texture", name_, "is no GL_TEXTURE_2D");
        }
        const auto parameter = [&](unsigned which) {
            int value = 0;
            gl.call("glGetTexLevelParameteriv", gl_texture_2d.name, level_, which, &value);
            return value;
        };
        constexpr unsigned max_texture_size = 0x0D33;
        int largest = 0;
        gl.call("glGetIntegerv", max_texture_size, &largest);
        constexpr unsigned width = 0x1000;
        constexpr unsigned height = 0x1001;
        constexpr unsigned internal_format = 0x1003;
        if (level_ < 0 || level_ > 30 || (largest >> level_) == 0 || parameter(width) == 0) {
            fail_gl_object(call, "texture", name_, concat({"has no pixels at level ", level_}));
        }
        return {parameter(width), parameter(height), parameter(internal_format)};
    }

    [[nodiscard]] gl_format format_of(int internal, const char* call) const {
        if (const auto found = find_gl_format(internal)) {
            return *found;
        }
        fail<unsupported_error>(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, call,
                                {"OpenGL's texture ", name_, " has the internal format ", internal,
                                 ", which OpenCL lacks; take one of 1, 2 or 4 colour channels",
                                 " of equal size, such as GL_RGBA8"});
    }

    void prepare(const opengl_context& gl, const char* call) {
        if (measure(gl, call) != shape_) {
            fail_gl_object(call, "texture", name_,
                           "has changed its size or format; call from_texture again");
        }
        host_.resize(pixels().cells() * format_.pixel_size);
    }

    unsigned name_;
    int level_;
    shape shape_;
    gl_format format_;
    std::vector<std::byte> host_;
};

} // namespace clpp::detail
