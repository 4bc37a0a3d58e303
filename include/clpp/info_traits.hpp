/// @file
/// From the name of a query to its C++ type.
#pragma once

#include <clpp/detail/base/opencl.hpp>
#include <clpp/detail/info/families.hpp>
#include <clpp/info_names.hpp>
#include <clpp/info_types.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace clpp {
namespace detail {

/// What an error message says about a query.
struct query_label {
    const char* name;
    const char* since;
};

/// Has `call`, the name of the C function, and `row<value>` with a query's `type` and `label`.
template <class Family>
struct family_traits;

#define CLPP_DETAIL_NO_ROW(...)
#define CLPP_DETAIL_ROW(enumerator, c_name, value, Type, since) \
    template <>                                                 \
    struct row<value> {                                         \
        using type = Type;                                      \
        static constexpr query_label label{#c_name, since};     \
    };
#define CLPP_DETAIL_FAMILY(Family, QUERIES, function)  \
    namespace Family##_rows {                          \
        template <cl_uint Value>                       \
        struct row {};                                 \
        QUERIES(CLPP_DETAIL_ROW, CLPP_DETAIL_NO_ROW)   \
    }                                                  \
    template <>                                        \
    struct family_traits<Family> {                     \
        static constexpr const char* call = #function; \
        template <cl_uint Value>                       \
        using row = Family##_rows::row<Value>;         \
    };

CLPP_DETAIL_FAMILIES(CLPP_DETAIL_FAMILY)

#undef CLPP_DETAIL_FAMILY
#undef CLPP_DETAIL_ROW
#undef CLPP_DETAIL_NO_ROW

template <class Family, auto Name>
using row_of = typename family_traits<Family>::template row<static_cast<cl_uint>(Name)>;

} // namespace detail

/// One of the enums of query names, such as `device_info`.
template <class Family>
concept info_family = requires { detail::family_traits<Family>::call; };

/// `Name` is a query of `Family`, given by its enumerator or its C macro.
template <auto Name, class Family>
concept query_of = info_family<Family> &&
                   (std::same_as<decltype(Name), Family> || std::integral<decltype(Name)>) &&
                   requires { typename detail::row_of<Family, Name>::type; };

/// The type that a query returns: `info_t<device_info, CL_DEVICE_NAME>` is `std::string`.
template <info_family Family, auto Name>
    requires query_of<Name, Family>
using info_t = typename detail::row_of<Family, Name>::type;

} // namespace clpp
