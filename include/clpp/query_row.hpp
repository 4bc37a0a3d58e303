/// @file
/// What clpp knows about one query.
#pragma once

#include <clpp/detail/base/opencl.hpp>
#include <clpp/named_constant.hpp>

#include <span>
#include <string_view>

namespace clpp {

/// A row of the table of queries.
struct query_row {
    std::string_view family = {};     ///< The enum, such as "device_info".
    std::string_view enumerator = {}; ///< Such as "max_compute_units".
    std::string_view name = {};       ///< Such as "CL_DEVICE_MAX_COMPUTE_UNITS".
    cl_uint value = 0;                ///< What the name stands for.
    std::string_view type = {};       ///< The answer's C++ type, as text.
    std::string_view since = {};      ///< A version such as "1.2", or the name of an extension.
    bool is_alias = false;            ///< Whether an earlier row of the family has this value.

    /// The flags or enumerators that the answer, or each of its elements, is made of.
    std::span<const named_constant> constants = {};
    bool is_bit_field = false; ///< Whether `constants` are flags.
};

namespace detail {
constexpr cl_long bit(unsigned position) noexcept { return cl_long{1} << position; }
} // namespace detail

} // namespace clpp
