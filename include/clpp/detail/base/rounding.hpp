// Division that rounds up, and cannot overflow on the way.
#pragma once

#include <cstddef>

namespace clpp::detail {

constexpr std::size_t divide_up(std::size_t count, std::size_t size) noexcept {
    return (count / size) + (count % size != 0 ? 1 : 0);
}

constexpr std::size_t round_up(std::size_t count, std::size_t size) noexcept {
    return divide_up(count, size) * size;
}

} // namespace clpp::detail
