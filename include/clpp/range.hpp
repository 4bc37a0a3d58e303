/// @file
/// The geometry of a launch.
#pragma once

#include <clpp/detail/base/count.hpp>
#include <clpp/error.hpp>

#include <array>
#include <cstddef>

namespace clpp {

class range;

namespace detail {

struct geometry {
    cl_uint dimensions = 1;
    std::array<std::size_t, 3> global{1, 1, 1};
    std::array<std::size_t, 3> local{0, 0, 0}; ///< Zeros until the user chooses.
    std::array<std::size_t, 3> offset{0, 0, 0};
    bool padded = false; ///< Whether `global` may be rounded up.

    [[nodiscard]] constexpr bool is_empty() const noexcept {
        return global[0] == 0 || global[1] == 0 || global[2] == 0;
    }
};

constexpr const geometry& geometry_of(const range& items) noexcept;
constexpr range padded(range exact) noexcept;

} // namespace detail

/// Exactly this many work-items, in one to three dimensions. Sizes are of any integer type.
class range {
public:
    /// `n` work-items.
    constexpr explicit range(detail::count n) noexcept : state_{1, {n, 1, 1}} {}
    /// `width` by `height` work-items.
    constexpr range(detail::count width, detail::count height) noexcept
        : state_{2, {width, height, 1}} {}
    /// `width` by `height` by `depth` work-items.
    constexpr range(detail::count width, detail::count height, detail::count depth) noexcept
        : state_{3, {width, height, depth}} {}

    /// This range in work-groups of the given size, one number for each dimension.
    template <detail::integer... Sizes>
        requires(sizeof...(Sizes) >= 1 && sizeof...(Sizes) <= 3)
    [[nodiscard]] constexpr range local(Sizes... sizes) const {
        range changed = *this;
        changed.state_.local = per_dimension("clpp::range::local", 1, sizes...);
        if ((!sizes || ...)) {
            detail::fail<argument_error>(CL_INVALID_WORK_GROUP_SIZE, "clpp::range::local",
                                         {"a work-group cannot have the size 0"});
        }
        return changed;
    }

    /// This range with global ids that start at the given numbers, one for each dimension.
    template <detail::integer... Offsets>
        requires(sizeof...(Offsets) >= 1 && sizeof...(Offsets) <= 3)
    [[nodiscard]] constexpr range offset(Offsets... offsets) const {
        range changed = *this;
        changed.state_.offset = per_dimension("clpp::range::offset", 0, offsets...);
        return changed;
    }

private:
    friend constexpr const detail::geometry& detail::geometry_of(const range& items) noexcept;
    friend constexpr range detail::padded(range exact) noexcept;

    template <detail::integer... Numbers>
    constexpr std::array<std::size_t, 3> per_dimension(const char* call, std::size_t unused,
                                                       Numbers... numbers) const {
        if (sizeof...(numbers) != state_.dimensions) {
            detail::fail<argument_error>(CL_INVALID_WORK_DIMENSION, call,
                                         {"got ", sizeof...(numbers), " numbers for a range of ",
                                          state_.dimensions, " dimensions"});
        }
        std::array<std::size_t, 3> all{unused, unused, unused};
        std::size_t next = 0;
        ((all[next++] = detail::count{numbers}), ...);
        return all;
    }

    detail::geometry state_;
};

/// @cond
constexpr const detail::geometry& detail::geometry_of(const range& items) noexcept {
    return items.state_;
}

constexpr range detail::padded(range exact) noexcept {
    exact.state_.padded = true;
    return exact;
}
/// @endcond

/// At least this many work-items in each dimension, rounded up to whole work-groups of a size that
/// suits the kernel and the device, or that `.local()` gives. The kernel must check its bounds.
///
/// @param sizes One to three counts, of any integer type.
/// @throws argument_error if one is negative.
///
/// @code{.cpp}
/// const clpp::range pixels = clpp::at_least(1920, 1080);
/// const clpp::range in_groups_of_64 = clpp::at_least(1000).local(64); // 1024 work-items
/// @endcode
template <detail::integer... Sizes>
    requires(sizeof...(Sizes) >= 1 && sizeof...(Sizes) <= 3)
[[nodiscard]] constexpr range at_least(Sizes... sizes) {
    return detail::padded(range{sizes...});
}

} // namespace clpp
