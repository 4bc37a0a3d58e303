// Which object of OpenGL each copy stands for. The copies are ordinary buffers and images, so they
// cannot tell that themselves.
#pragma once

#include <clpp/detail/graphics/gl_copies.hpp>
#include <clpp/memory.hpp>

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <utility>

namespace clpp::detail {

/// One of the two is set.
struct gl_twin {
    std::optional<gl_buffer_copy> copied_buffer{};
    std::optional<gl_texture_copy> copied_texture{};
    bool is_const = false;
};

/// Holds a reference to each copy, so that no other object can take its address. A destructor
/// callback would come too late to tell: see quirk::addresses_are_reused_early.
class gl_twins {
public:
    /// Returns the caller's reference to the copy.
    cl_mem add(memory copy, gl_twin twin) {
        twins_.emplace(copy, std::move(twin));
        return copy.detach();
    }

    /// NULL for any other object.
    [[nodiscard]] gl_twin* find(const memory& copy) {
        const auto found = twins_.find(copy);
        return found != twins_.end() ? &found->second : nullptr;
    }

    /// Frees the copies that nothing else holds. The more there are, the more calls pass between
    /// two searches, which keeps the cost of a call constant.
    void tidy() {
        if (2 * ++calls_since_search_ >= twins_.size()) {
            calls_since_search_ = 0;
            std::erase_if(twins_, [](const auto& entry) {
                return entry.first.template get_info<CL_MEM_REFERENCE_COUNT>() == 1;
            });
        }
    }

private:
    std::unordered_map<memory, gl_twin> twins_;
    std::size_t calls_since_search_ = 0;
};

} // namespace clpp::detail
