// Positions and sizes in up to three dimensions, for images and grids.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/error.hpp>
#include <clpp/info_types.hpp>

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

    [[nodiscard]] constexpr sizes3 as_origin() const noexcept { return numbers_; }
    [[nodiscard]] constexpr sizes3 as_size() const noexcept {
        return {numbers_[0], Dimensions > 1 ? numbers_[1] : 1, Dimensions > 2 ? numbers_[2] : 1};
    }

private:
    sizes3 numbers_;
};

/// "640 x 480", without the trailing dimensions that are `unused`.
CLPP_DETAIL_COLD inline std::string spell_box(const sizes3& numbers, std::size_t unused = 1) {
    std::string text = concat({numbers[0]});
    for (std::size_t i = 1; i < 3 && (numbers[i] != unused || numbers[2] != unused); ++i) {
        append(text, {" x ", numbers[i]});
    }
    return text;
}

/// The number of cells, unless that overflows.
inline std::size_t volume(const sizes3& size, const char* call) {
    if (size[1] == 0 || size[2] == 0) {
        return 0;
    }
    if (size[0] > SIZE_MAX / size[1] / size[2]) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {spell_box(size), " are more than std::size_t can count"});
    }
    return size[0] * size[1] * size[2];
}

/// A rectangle or cuboid within something larger.
struct box {
    sizes3 origin{0, 0, 0};
    sizes3 size{0, 1, 1};

    [[nodiscard]] std::size_t cells() const noexcept { return size[0] * size[1] * size[2]; }

    /// The box at `offset` within this one, which it must not leave.
    [[nodiscard]] box part(const sizes3& offset, const sizes3& its_size, const char* call) const {
        box inner{origin, its_size};
        for (std::size_t i = 0; i < 3; ++i) {
            if (offset[i] > size[i] || its_size[i] > size[i] - offset[i]) {
                fail<argument_error>(CL_INVALID_VALUE, call,
                                     {"a part of ", spell_box(its_size), " at ",
                                      spell_box(offset, 0), " does not lie within the ",
                                      spell_box(size), " that there are"});
            }
            inner.origin[i] += offset[i];
        }
        return inner;
    }
};

/// Throws unless the `other` side of a command has as many elements as `size` has cells.
inline void require_cells(const sizes3& size, std::size_t elements, const char* other,
                          const char* call) {
    if (const std::size_t cells = volume(size, call); cells != elements) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {spell_box(size), " are ", cells, " elements, but the ", other,
                              " has ", elements, "; the sizes must be equal"});
    }
}

inline void require_same_box(const box& from, const box& into, const char* call) {
    if (from.size[0] != into.size[0] || from.size[1] != into.size[1] ||
        from.size[2] != into.size[2]) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"the source is ", spell_box(from.size), " and the destination is ",
                              spell_box(into.size), "; the sizes must be equal"});
    }
}

} // namespace clpp::detail
