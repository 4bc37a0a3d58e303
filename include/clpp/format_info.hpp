/// @file
/// The answers to queries as text.
#pragma once

#include <clpp/detail/base/handle.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/image/image_constants.hpp>
#include <clpp/detail/reflection/object_constants.hpp>
#include <clpp/info_traits.hpp>
#include <clpp/info_types.hpp>
#include <clpp/query_row.hpp>
#include <clpp/query_table.hpp>
#include <clpp/version.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clpp {
namespace detail {

std::string enumerator_name(std::span<const named_constant> enumerators, cl_long value);

std::vector<std::string> flag_names(std::span<const named_constant> flags, cl_ulong bits);

} // namespace detail

/// The names of the flags that are set in `value`, or the one name of an enumerator. What has no
/// name among `row.constants` comes last, as a number.
[[nodiscard]] std::vector<std::string> constant_names(const query_row& row,
                                                      detail::integer auto value) {
    if (row.is_bit_field) {
        return detail::flag_names(row.constants, static_cast<cl_ulong>(value));
    }
    return {detail::enumerator_name(row.constants, static_cast<cl_long>(value))};
}

namespace detail {

/// Spells each type that a query returns.
struct answer_formatter {
    const query_row* row;

    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(cl_float number) const { return std::to_string(number); }
    std::string operator()(const version& number) const { return to_string(number); }
    std::string operator()(const name_version& item) const {
        return concat({item.name, " ", to_string(item.version)});
    }

    std::string operator()(integer auto number) const {
        if (row->constants.empty()) {
            return std::to_string(number);
        }
        const std::vector<std::string> names = constant_names(*row, number);
        return names.empty() ? "0" : join(names, " | ");
    }

    std::string operator()(void* address) const {
        return "0x" + hex_digits(reinterpret_cast<std::uintptr_t>(address));
    }
    std::string operator()(const any_handle auto& object) const {
        return (*this)(static_cast<void*>(object.get()));
    }

    std::string operator()(const cl_image_format& format) const {
        return concat({enumerator_name(constants::channel_orders, format.image_channel_order), " ",
                       enumerator_name(constants::channel_types, format.image_channel_data_type)});
    }
    std::string operator()(const pci_bus_info& place) const {
        return concat({hex_digits(place.domain, 4), ":", hex_digits(place.bus, 2), ":",
                       hex_digits(place.device, 2), ".", place.function});
    }
    std::string operator()(const topology_amd& place) const {
        return place.type == 1 ? (*this)(pci_bus_info{0, place.bus, place.device, place.function})
                               : concat({"type ", place.type});
    }
    std::string operator()(const queue_family_intel& family) const {
        return concat({family.name, " (", family.count, ")"});
    }
    std::string operator()(const kernel_allocation_intel& allocation) const {
        return concat({allocation.size, " bytes at ", (*this)(allocation.base)});
    }

    std::string operator()(const dot_product_acceleration& has) const {
        std::vector<std::string> kinds;
        const auto add = [&](cl_bool accelerated, const char* kind) {
            if (accelerated != CL_FALSE) {
                kinds.emplace_back(kind);
            }
        };
        add(has.signed_accelerated, "signed");
        add(has.unsigned_accelerated, "unsigned");
        add(has.mixed_signedness_accelerated, "mixed");
        add(has.accumulating_saturating_signed_accelerated, "saturating signed");
        add(has.accumulating_saturating_unsigned_accelerated, "saturating unsigned");
        add(has.accumulating_saturating_mixed_signedness_accelerated, "saturating mixed");
        return join(kinds, ", ");
    }

    /// A UUID has its usual dashes, and a LUID none.
    template <std::size_t Size>
    std::string operator()(const std::array<cl_uchar, Size>& id) const {
        std::string text;
        for (std::size_t i = 0; i < Size; ++i) {
            text += Size == 16 && (i == 4 || i == 6 || i == 8 || i == 10) ? "-" : "";
            text += hex_digits(id[i], 2);
        }
        return text;
    }
    std::string operator()(const std::vector<std::byte>& bytes) const {
        return concat({bytes.size(), " bytes"});
    }
    template <std::size_t Size>
    std::string operator()(const std::array<std::size_t, Size>& sizes) const {
        return join(sizes, ", ");
    }
    template <class T>
    std::string operator()(const std::vector<T>& items) const {
        return join(items, ", ");
    }

    template <class List>
    [[nodiscard]] std::string join(const List& items, std::string_view separator) const {
        std::string text;
        for (const auto& item : items) {
            append(text, {&item == items.data() ? "" : separator, (*this)(item)});
        }
        return text;
    }
};

/// The enumerator of the query that a C macro names. No two families share a number.
template <std::integral auto Name>
consteval auto enumerator_of() {
#define CLPP_DETAIL_FAMILY(Family, QUERIES, function) \
    if constexpr (query_of<Name, Family>) {           \
        return static_cast<Family>(Name);             \
    } else
    CLPP_DETAIL_FAMILIES(CLPP_DETAIL_FAMILY) {
        static_assert(query_of<Name, device_info>, "clpp knows no query of this number");
    }
#undef CLPP_DETAIL_FAMILY
}

} // namespace detail

/// An answer to the query `Name` as one text for people, with flags and enumerators by name:
/// `format_info<device_info::type>(CL_DEVICE_TYPE_GPU)` is "CL_DEVICE_TYPE_GPU".
template <auto Name>
    requires query_of<Name, decltype(Name)>
[[nodiscard]] std::string format_info(const info_t<decltype(Name), Name>& answer) {
    return detail::answer_formatter{find_query(Name)}(answer);
}

/// The same, by the query's C macro: `format_info<CL_DEVICE_TYPE>(type)`.
template <std::integral auto Name, auto Query = detail::enumerator_of<Name>()>
[[nodiscard]] std::string format_info(const info_t<decltype(Query), Query>& answer) {
    return clpp::format_info<Query>(answer);
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/reflection/format_info.ipp>
#endif
