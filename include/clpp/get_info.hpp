/// @file
/// Queries as free functions, for generic code.
#pragma once

#include <clpp/detail/base/handle.hpp>

namespace clpp {

/// The same as `object.get_info<Name>()`, but needs no `template` keyword in generic code.
template <auto Name, detail::any_handle Handle>
[[nodiscard]] auto get_info(const Handle& object) -> decltype(object.template get_info<Name>()) {
    return object.template get_info<Name>();
}

/// The same as `object.try_get_info<Name>()`.
template <auto Name, detail::any_handle Handle>
[[nodiscard]] auto try_get_info(const Handle& object)
    -> decltype(object.template try_get_info<Name>()) {
    return object.template try_get_info<Name>();
}

} // namespace clpp
