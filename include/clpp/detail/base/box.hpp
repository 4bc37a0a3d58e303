// Positions and sizes in up to three dimensions, for images and grids.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/error.hpp>

#include <cstddef>
#include <string>

namespace clpp::detail {

/// A parameter that takes `{x, y}`: one integer of any type for each dimension, x first.
template <std::size_t Dimensions>
class coordinates {
public:
    template <integer... Numbers>
        requires(sizeof...(Numbers) == Dimensions)
    // NOLINTNEXTLINE(*-explicit-*)
    constexpr coordinates(Numbers... numbers) : numbers_{count{numbers}...} {}

    /// The first two or all three of `numbers`.
    [[nodiscard]] static constexpr coordinates of(const sizes3& numbers) {
        if constexpr (Dimensions == 2) {
            return {numbers[0], numbers[1]};
        } else {
            return {numbers[0], numbers[1], numbers[2]};
        }
    }

    [[nodiscard]] constexpr sizes3 as_origin() const noexcept { return numbers_; }
    [[nodiscard]] constexpr sizes3 as_size() const noexcept {
        return {numbers_[0], Dimensions > 1 ? numbers_[1] : 1, Dimensions > 2 ? numbers_[2] : 1};
    }

private:
    sizes3 numbers_;
};

/// "640 x 480", without the trailing dimensions that are `unused`.
CLPP_DETAIL_COLD std::string spell_box(const sizes3& numbers, std::size_t unused = 1);

/// The number of cells. Throws if that overflows.
std::size_t volume(const sizes3& size, const char* call);

/// A rectangle or cuboid within something larger.
struct box {
    sizes3 origin{0, 0, 0};
    sizes3 size{0, 1, 1};

    [[nodiscard]] std::size_t cells() const noexcept { return size[0] * size[1] * size[2]; }

    /// The box at `offset` within this one. Throws if it does not fit.
    [[nodiscard]] box part(const sizes3& offset, const sizes3& its_size, const char* call) const;
};

/// Throws unless the `other` side of a command has as many elements as `size` has cells.
void require_cells(const sizes3& size, std::size_t elements, const char* other, const char* call);

/// Throws unless both sides of a command have the same size in every dimension.
void require_same_box(const box& from, const box& into, const char* call);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/box.ipp>
#endif
