/// @file
/// Rectangles and cuboids within buffers and host memory.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/base/box.hpp>
#include <clpp/detail/base/host_range.hpp>

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace clpp {
namespace detail {

/// Some cells of an array that lies row after row.
struct grid_layout {
    explicit grid_layout(const sizes3& size) noexcept : whole{size}, cells{{}, size} {}

    sizes3 whole;
    box cells;
};

template <class Target>
class grid_verbs;

} // namespace detail

/// A buffer or a span seen as rows, or as slices of rows, as `as_grid` gives it. `read`, `write`
/// and `copy` take it, or a `part` of it.
template <class Storage, std::size_t Dimensions>
    requires(Dimensions == 2 || Dimensions == 3)
class grid {
public:
    /// The type of an element, const or not.
    using element_type = typename Storage::element_type;
    /// The type of an element, without const.
    using value_type = std::remove_const_t<element_type>;

    /// The number of elements.
    [[nodiscard]] std::size_t size() const noexcept { return layout_.cells.cells(); }

    /// The elements from `origin` on: `part({x, y}, {width, height})`.
    [[nodiscard]] grid part(detail::coordinates<Dimensions> origin,
                            detail::coordinates<Dimensions> size) const {
        grid inner = *this;
        inner.layout_.cells =
            layout_.cells.part(origin.as_origin(), size.as_size(), "clpp::grid::part");
        return inner;
    }

    /// @cond
    /// For `as_grid`.
    grid(Storage storage, const detail::grid_layout& layout)
        : storage_{std::move(storage)}, layout_{layout} {
        detail::require_cells(layout.whole, storage_.size(), "memory", "clpp::as_grid");
    }
    /// @endcond

private:
    template <class Target>
    friend class detail::grid_verbs;

    Storage storage_;
    detail::grid_layout layout_;
};

/// A buffer as a grid of a width, a height and perhaps a depth, whose product is its size.
template <buffer_element T, detail::integer... Sizes>
[[nodiscard]] grid<buffer<T>, sizeof...(Sizes)> as_grid(const buffer<T>& elements, Sizes... sizes) {
    return {elements,
            detail::grid_layout{detail::coordinates<sizeof...(Sizes)>{sizes...}.as_size()}};
}

/// The same for a contiguous range on the host, which must outlive the grid.
template <detail::host_range Range, detail::integer... Sizes>
    requires detail::not_a_temporary<Range>
[[nodiscard]] grid<std::span<detail::element_of<Range>>, sizeof...(Sizes)> as_grid(Range&& host,
                                                                                   Sizes... sizes) {
    return {detail::as_span(host),
            detail::grid_layout{detail::coordinates<sizeof...(Sizes)>{sizes...}.as_size()}};
}

} // namespace clpp
