// The resource of a buffer or an image that stands for an object of OpenGL.
#pragma once

#include <clpp/detail/graphics/gl_copies.hpp>
#include <clpp/detail/memory/resource.hpp>
#include <clpp/memory.hpp>

#include <memory>
#include <optional>
#include <utility>

namespace clpp::detail {

/// What to copy, where the driver cannot share. At most one of the two is set.
struct gl_copy {
    std::optional<gl_buffer_copy> of_buffer{};
    std::optional<gl_texture_copy> of_texture{};
    bool is_const = false;
};

class gl_object final : public resource {
public:
    gl_object(context owner, gl_copy its_copy) noexcept
        : resource{std::move(owner)}, copy{std::move(its_copy)} {
        mark_as_shared();
    }

    gl_copy copy;
};

/// A new OpenCL object, and what makes it OpenGL's.
struct from_opengl {
    memory object;
    gl_copy copy{};

    /// Checks the object against the handle's type.
    template <any_memory Handle>
    Handle as() && {
        Handle typed = Handle::adopt(object.detach());
        auto& shared = resource_access::of(typed);
        shared = std::make_shared<gl_object>(shared->owner(), std::move(copy));
        return typed;
    }
};

} // namespace clpp::detail
