// Puts what is wrong with a typed launch into the name of a type, which compilers then print.
#pragma once

#include <clpp/typed_kernel.hpp>

#include <cstddef>
#include <type_traits>

namespace clpp::detail {

/// `Parameter` is its index, or an enumerator of its name.
template <auto Parameter, class Wanted, class Given>
struct wrong_argument_for {};

template <std::size_t Wanted, std::size_t Given>
struct wrong_number_of_arguments {};

template <class Kernel, int Index>
inline constexpr auto parameter_at = Index;

template <class Kernel, int Index>
    requires std::is_enum_v<typename Kernel::parameter_names>
inline constexpr auto parameter_at<Kernel, Index> =
    static_cast<typename Kernel::parameter_names>(Index);

template <class Wanted, class Given>
struct argument_pair {};

template <class Kernel, int Index, class Wanted, class Given, class... Rest>
auto first_wrong(argument_pair<Wanted, Given> /*first*/, Rest... rest) {
    if constexpr (declaration<Wanted>::template accepts<Given>) {
        return detail::first_wrong<Kernel, Index + 1>(rest...);
    } else {
        return wrong_argument_for<parameter_at<Kernel, Index>, Wanted, Given>{};
    }
}

template <class Kernel, class... Args, class... Parameters>
    requires(!takes<typed_kernel<Parameters...>, Args...>)
auto find_mistake(const typed_kernel<Parameters...>* /*code*/) {
    if constexpr (sizeof...(Parameters) != sizeof...(Args)) {
        return wrong_number_of_arguments<sizeof...(Parameters), sizeof...(Args)>{};
    } else {
        return detail::first_wrong<Kernel, 0>(argument_pair<Parameters, Args>{}...);
    }
}

/// Exists only for a typed kernel that does not take these arguments.
template <class Kernel, class... Args>
using mistake_in =
    decltype(detail::find_mistake<Kernel, Args...>(static_cast<const Kernel*>(nullptr)));

} // namespace clpp::detail
