/// @file
/// An add-on: clpp's values in a stream, and in `std::format` where the standard library has it.
#pragma once

#include <clpp/device.hpp>
#include <clpp/format_info.hpp>
#include <clpp/info_types.hpp>
#include <clpp/platform.hpp>
#include <clpp/range.hpp>
#include <clpp/vec.hpp>
#include <clpp/version.hpp>

#include <concepts>
#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>
#include <version>

#ifdef __cpp_lib_format
#include <format>
#endif

namespace clpp {
namespace detail {

template <class T, class... Candidates>
concept one_of = (std::same_as<T, Candidates> || ...);

/// The types of clpp's that have one text, whatever the stream's settings for numbers.
template <class T>
concept printable =
    one_of<T, device, platform, range, version, name_version, pci_bus_info, topology_amd,
           queue_family_intel, kernel_allocation_intel, dot_product_acceleration>;

inline std::string spell_sizes(const sizes3& sizes, cl_uint dimensions, const char* between) {
    std::string text;
    for (cl_uint i = 0; i < dimensions; ++i) {
        append(text, {i == 0 ? "" : between, sizes.at(i)});
    }
    return text;
}

template <printable T>
std::string text_of(const T& value) {
    if constexpr (std::same_as<T, device>) {
        return value ? value.template get_info<CL_DEVICE_NAME>() : "(no device)";
    } else if constexpr (std::same_as<T, platform>) {
        return value ? value.template get_info<CL_PLATFORM_NAME>() : "(no platform)";
    } else if constexpr (std::same_as<T, range>) {
        const geometry& shape = geometry_of(value);
        std::string text = concat(
            {shape.padded ? "at least " : "", spell_sizes(shape.global, shape.dimensions, " x ")});
        if (shape.local[0] != 0) {
            append(text, {" in groups of ", spell_sizes(shape.local, shape.dimensions, " x ")});
        }
        if (shape.offset != sizes3{}) {
            append(text, {" from (", spell_sizes(shape.offset, shape.dimensions, ", "), ")"});
        }
        return text;
    } else {
        const query_row without_constants{};
        return answer_formatter{&without_constants}(value);
    }
}

} // namespace detail

/// Writes a device or a platform by its name, a `range`, a `version`, or another of clpp's structs
/// that a query returns.
///
/// @code{.cpp}
/// std::cout << dev << " has OpenCL " << dev.opencl_version() << '\n';
/// @endcode
template <detail::printable T>
std::ostream& operator<<(std::ostream& out, const T& value) {
    return out << detail::text_of(value);
}

/// Writes a list of them as "[a, b]".
template <detail::printable T>
std::ostream& operator<<(std::ostream& out, const std::vector<T>& values) {
    std::string text;
    for (const T& value : values) {
        detail::append(text, {&value == values.data() ? "" : ", ", detail::text_of(value)});
    }
    return out << "[" + text + "]";
}

/// Writes a vector as "(1, 2, 3)". The stream's width and precision apply to each lane.
template <class T, std::size_t N>
std::ostream& operator<<(std::ostream& out, const vec<T, N>& lanes) {
    const std::streamsize width = out.width(0);
    for (std::size_t i = 0; i < N; ++i) {
        out << (i == 0 ? "(" : ", ");
        out.width(width);
        out << +lanes[i]; // So that a char is a number.
    }
    return out << ')';
}

} // namespace clpp

#ifdef __cpp_lib_format
/// @cond
template <clpp::detail::printable T>
struct std::formatter<T, char> : std::formatter<std::string_view> {
    template <class Context>
    auto format(const T& value, Context& into) const {
        return std::formatter<std::string_view>::format(clpp::detail::text_of(value), into);
    }
};

template <>
struct std::formatter<clpp::half> : std::formatter<float> {
    template <class Context>
    auto format(clpp::half value, Context& into) const {
        return std::formatter<float>::format(static_cast<float>(value), into);
    }
};

template <class T, std::size_t N>
struct std::formatter<clpp::vec<T, N>, char> : std::formatter<decltype(+T{})> {
    template <class Context>
    auto format(const clpp::vec<T, N>& lanes, Context& into) const {
        for (std::size_t i = 0; i < N; ++i) {
            into.advance_to(std::format_to(into.out(), "{}", i == 0 ? "(" : ", "));
            into.advance_to(std::formatter<decltype(+T{})>::format(+lanes[i], into));
        }
        return std::format_to(into.out(), ")");
    }
};
/// @endcond
#endif
