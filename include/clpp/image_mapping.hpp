/// @file
/// An image seen from the host.
#pragma once

#include <clpp/detail/memory/mapped_region.hpp>
#include <clpp/image.hpp>

#include <cstddef>
#include <span>

namespace clpp {

template <class Target>
class image_commands;

namespace detail {

struct mapped_image {
    mapped_region region;
    std::size_t width = 0;
    std::size_t row_pitch = 0; ///< In bytes, as is the next.
    std::size_t slice_pitch = 0;
};

} // namespace detail

/// The pixels of an image on the host, as `queue::map` returns them. The driver may leave gaps
/// between rows. In all else it is like a `mapping`.
template <detail::pixel Pixel>
class [[nodiscard]] image_mapping {
public:
    /// No pixels.
    image_mapping() = default;

    /// The row at `y` and `z`, unchecked.
    [[nodiscard]] std::span<Pixel> row(std::size_t y = 0, std::size_t z = 0) const noexcept {
        auto* const first = static_cast<std::byte*>(state_.region.address());
        if (first == nullptr) {
            return {};
        }
        void* const start = first + y * state_.row_pitch + z * state_.slice_pitch;
        return {static_cast<Pixel*>(start), state_.width};
    }

    /// The pixel at this position, unchecked.
    Pixel& operator()(std::size_t x, std::size_t y = 0, std::size_t z = 0) const noexcept {
        return row(y, z)[x];
    }

    /// Unmaps now and leaves no pixels. Unlike the destructor, this reports a failure.
    void unmap() { state_.region.unmap(); }

private:
    template <class Target>
    friend class image_commands;

    detail::mapped_image state_;
};

} // namespace clpp
