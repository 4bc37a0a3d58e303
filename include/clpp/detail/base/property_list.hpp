// The properties of the clCreate*WithProperties calls.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/error.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>

namespace clpp::detail {

/// A parameter that takes names and values as a braced list or a contiguous range.
class property_list {
public:
    static constexpr std::size_t longest = 128;

    // NOLINTBEGIN(*-explicit-*)
    property_list(std::initializer_list<cl_ulong> list) noexcept
        : property_list{list.begin(), list.size()} {}
    template <std::ranges::contiguous_range Range>
        requires std::same_as<std::ranges::range_value_t<Range>, cl_ulong>
    property_list(const Range& list) noexcept
        : property_list{std::ranges::data(list), std::ranges::size(list)} {}
    // NOLINTEND(*-explicit-*)

    /// The list for the driver: the pairs that clpp sets `itself`, these, and zeros.
    CLPP_DETAIL_COLD auto closed(const char* call,
                                 std::initializer_list<cl_ulong> itself = {}) const {
        if (size_ > longest) {
            fail<argument_error>(
                CL_INVALID_PROPERTY, call,
                {"a list of properties holds at most ", longest, " numbers, not ", size_});
        }
        require_pairs(call, itself);
        std::array<cl_ulong, longest + 8> all{};
        std::size_t next = 0;
        for (const cl_ulong number : itself) {
            all[next++] = number;
        }
        for (std::size_t i = 0; i < size_; ++i) {
            all[next++] = data_[i];
        }
        return all;
    }

private:
    property_list(const cl_ulong* data, std::size_t size) noexcept : data_{data}, size_{size} {}

    void require_pairs(const char* call, std::initializer_list<cl_ulong> itself) const {
        constexpr cl_ulong device_handle_list = 0x2051; // Its value is a list that ends with 0.
        for (std::size_t name = 0; name < size_;) {
            std::size_t last = name + 1;
            while (data_[name] == device_handle_list && last < size_ && data_[last] != 0) {
                ++last;
            }
            if (last >= size_ || data_[name] == 0) {
                fail<argument_error>(
                    CL_INVALID_PROPERTY, call,
                    {"properties are pairs of a name and a value, with no closing 0, but number ",
                     name, " of these ", size_, " starts no such pair"});
            }
            for (std::size_t i = 0; i < itself.size(); i += 2) {
                if (data_[name] == itself.begin()[i]) {
                    fail<argument_error>(
                        CL_INVALID_PROPERTY, call,
                        {"the property ", data_[name], " is set by another argument"});
                }
            }
            name = last + 1;
        }
    }

    const cl_ulong* data_;
    std::size_t size_;
};

} // namespace clpp::detail
