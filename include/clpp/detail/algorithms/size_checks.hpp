// The host's checks of the sizes of ranges.
#pragma once

#include <clpp/detail/base/rounding.hpp>

#include <cstddef>
#include <cstdint>

namespace clpp::detail {

/// Leaves the kernels' 32-bit indices room for a last tile that is not full.
inline constexpr std::size_t most_elements = 4'000'000'000;

/// The size of `discard`, which agrees with every other.
inline constexpr std::size_t any_size = SIZE_MAX;

/// Returns the size. The nouns name the two ranges in the message.
std::size_t require_equal_sizes(const char* call, const char* noun, std::size_t size,
                                const char* other_noun, std::size_t other_size);

/// Returns `size`, if an algorithm can take so many elements.
std::size_t require_countable(std::size_t size, const char* call);

/// Returns the product, under the same condition.
std::size_t multiply_sizes(std::size_t a, std::size_t b, const char* call);

std::size_t require_not_zero(std::size_t step, const char* call);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/size_checks.ipp>
#endif
