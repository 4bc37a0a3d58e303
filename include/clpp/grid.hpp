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
#include <vector>

namespace clpp {

template <class Target>
class grid_commands;

namespace detail {

/// Some cells of an array that lies row after row.
struct grid_layout {
    explicit grid_layout(const sizes3& size) noexcept : whole{size}, cells{{}, size} {}

    /// Where a row of the cells starts in the array.
    [[nodiscard]] std::size_t index_of(std::size_t row, std::size_t slice) const noexcept {
        return cells.origin[0] +
               (whole[0] * (cells.origin[1] + row + (whole[1] * (cells.origin[2] + slice))));
    }

    sizes3 whole;
    box cells;
};

struct grid_access;

} // namespace detail

/// A buffer or a span seen as rows, or as slices of rows, as `as_grid` gives it. `read`, `write`,
/// `fill` and `copy` take it, or a `part` of it.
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

private:
    template <class Target>
    friend class grid_commands;
    friend detail::grid_access;

    grid(Storage storage, const detail::grid_layout& layout)
        : storage_{std::move(storage)}, layout_{layout} {
        detail::require_cells(layout.whole, storage_.size(), "memory", "clpp::as_grid");
    }

    Storage storage_;
    detail::grid_layout layout_;
};

/// @cond
struct detail::grid_access {
    template <class Storage, integer... Sizes>
    static grid<Storage, sizeof...(Sizes)> make(Storage storage, Sizes... sizes) {
        return {std::move(storage), grid_layout{coordinates<sizeof...(Sizes)>{sizes...}.as_size()}};
    }

    template <class Grid>
    static const sizes3& size_of(const Grid& cells) noexcept {
        return cells.layout_.cells.size;
    }

    /// The cells of a grid on the host, row after row without gaps.
    template <class Grid>
    static std::vector<typename Grid::value_type> packed(const Grid& host) {
        const sizes3& size = size_of(host);
        std::vector<typename Grid::value_type> cells;
        cells.reserve(host.size());
        for (std::size_t row = 0; cells.size() < host.size(); ++row) {
            const auto run =
                host.storage_.subspan(host.layout_.index_of(row % size[1], row / size[1]), size[0]);
            cells.insert(cells.end(), run.begin(), run.end());
        }
        return cells;
    }
};
/// @endcond

/// A buffer as a grid of a width, a height and perhaps a depth, whose product is its size.
template <buffer_element T, detail::integer... Sizes>
[[nodiscard]] grid<buffer<T>, sizeof...(Sizes)> as_grid(const buffer<T>& elements, Sizes... sizes) {
    return detail::grid_access::make(elements, sizes...);
}

/// The same for a contiguous range on the host, which must outlive the grid.
template <detail::host_range Range, detail::integer... Sizes>
    requires detail::not_a_temporary<Range>
[[nodiscard]] grid<std::span<detail::element_of<Range>>, sizeof...(Sizes)> as_grid(Range&& host,
                                                                                   Sizes... sizes) {
    return detail::grid_access::make(detail::as_span(host), sizes...);
}

} // namespace clpp
