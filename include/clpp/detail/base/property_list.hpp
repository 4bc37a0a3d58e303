// The lists of properties that contexts and the clCreate*WithProperties calls take.
#pragma once

#include <clpp/detail/base/host_range.hpp>
#include <clpp/error.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

namespace clpp::detail {

/// The list for the driver: the pairs that clpp sets `itself`, the user's, and the closing 0.
/// Throws unless the user's are pairs, and name nothing that clpp sets.
template <std::integral Number>
std::vector<Number> close_properties(std::span<const Number> given, const char* call,
                                     std::initializer_list<Number> itself) {
    constexpr Number device_handle_list = 0x2051; // Its value is a list that ends with 0.
    for (std::size_t name = 0; name < given.size();) {
        std::size_t last = name + 1;
        while (given[name] == device_handle_list && last < given.size() && given[last] != 0) {
            ++last;
        }
        if (last >= given.size() || given[name] == 0) {
            fail<argument_error>(
                CL_INVALID_PROPERTY, call,
                {"properties are pairs of a name and a value, with no closing 0, but number ", name,
                 " of these ", given.size(), " numbers starts no such pair"});
        }
        for (std::size_t i = 0; i < itself.size(); i += 2) {
            if (given[name] == itself.begin()[i]) {
                fail<argument_error>(CL_INVALID_PROPERTY, call,
                                     {"the property ", given[name], " is set by another argument"});
            }
        }
        name = last + 1;
    }
    std::vector<Number> all(itself.size() + given.size() + 1);
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
        all[i] = i < itself.size() ? itself.begin()[i] : given[i - itself.size()];
    }
    return all;
}

/// A parameter that takes names and values as a braced list or a contiguous range.
class property_list {
public:
    // NOLINTBEGIN(*-explicit-*)
    property_list(std::initializer_list<cl_ulong> list) noexcept
        : property_list{list.begin(), list.size()} {}
    template <range_of<cl_ulong> Range>
    property_list(const Range& list) noexcept
        : property_list{std::ranges::data(list), std::ranges::size(list)} {}
    // NOLINTEND(*-explicit-*)

    /// See `close_properties`.
    [[nodiscard]] std::vector<cl_ulong> closed(const char* call,
                                               std::initializer_list<cl_ulong> itself = {}) const;

private:
    property_list(const cl_ulong* data, std::size_t size) noexcept : first_{data}, size_{size} {}

    const cl_ulong* first_;
    std::size_t size_;
};

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/property_list.ipp>
#endif
