// A buffer or a part of one, without its C++ type.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/algorithms/element_type.hpp>

#include <cstddef>

namespace clpp::detail {

/// Of `transform` and `transform_reduce`.
inline constexpr std::size_t most_inputs = 12;

/// It borrows from the buffer.
struct device_range {
    buffer_bytes bytes;
    const element_type* type;

    [[nodiscard]] std::size_t size() const noexcept { return bytes.size / bytes.element_size; }

    /// Whether both have the same elements of the same buffer.
    [[nodiscard]] bool coincides_with(const device_range& other) const noexcept {
        return bytes.memory == other.bytes.memory && bytes.offset == other.bytes.offset &&
               bytes.size == other.bytes.size && bytes.element_size == other.bytes.element_size;
    }
};

template <readable_buffer Range>
using value_in = typename Range::value_type;

/// For elements that a kernel computes with.
template <readable_buffer Range>
device_range range_to_compute(const Range& range) noexcept {
    return {detail::bytes_of(range), element_type_of<value_in<Range>>};
}

/// For elements that it only moves.
template <readable_buffer Range>
device_range range_to_move(const Range& range) noexcept {
    return {detail::bytes_of(range), bytes_type_of<value_in<Range>>};
}

/// Where the one value that an algorithm gives is to go: to the host, which then waits for it, or
/// else to a range of one element.
struct result_place {
    const element_type* type;
    void* on_host;
    const device_range* on_device;
};

} // namespace clpp::detail
