/// @file
/// Kernels whose launches are checked at compile time.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/buffer.hpp>
#include <clpp/detail/kernel/argument_check.hpp>
#include <clpp/kernel.hpp>
#include <clpp/program.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

namespace clpp {

/// Declares a `global T*` or `constant T*` parameter of a `typed_kernel`. It takes a buffer or
/// shared memory of `T` (or of its lanes, for a vector), or `nullptr`; a `global<const T>` takes
/// const elements too.
template <buffer_element T>
struct global {
    global() = delete;
};

namespace detail {

/// A `cl_half` is the bits of a half.
template <class Given, class T>
concept stored_like =
    same_in_kernels<Given, T> || (std::same_as<Given, std::uint16_t> && std::same_as<T, half>);

/// Whether memory of `Given` may stand for memory of `T`: as itself, or as the lanes of vectors.
template <class Given, class T>
concept elements_for =
    stored_like<Given, T> ||
    (is_vec<T> && T::size() != 3 && stored_like<Given, typename T::value_type>) ||
    (opencl_vector<T> && stored_like<Given, lane_of<T>>);

template <class Given, class Declared>
inline constexpr bool is_local_for = false;

template <class Given, class T>
inline constexpr bool is_local_for<local<Given>, local<T>> = elements_for<Given, T>;

/// Has `element_type`, and reaches a kernel as a pointer to global memory.
template <class Given, class T>
concept array_of =
    bindable<Given> && (binding<Given>::type.kind == argument_kind::pointer) &&
    (std::is_const_v<T> || !std::is_const_v<typename Given::element_type>) &&
    elements_for<std::remove_const_t<typename Given::element_type>, std::remove_const_t<T>>;

/// What a `typed_kernel` declares: its `type`, which arguments it `accepts`, and how to `pass` one.
template <class Declared>
struct declaration {};

template <argument Declared>
struct declaration<Declared> {
    static constexpr argument_type type = binding<lowered<Declared>>::type;

    // A number is converted in braces, which cannot narrow. Other types must match, as braces would
    // also accept a number for a struct.
    template <class Given>
    static constexpr bool accepts =
        std::same_as<Given, Declared> || same_in_kernels<lowered<Given>, Declared> ||
        is_local_for<lowered<Given>, Declared> ||
        (std::is_arithmetic_v<Declared> && std::is_arithmetic_v<Given> && argument<Given> &&
         requires(Given given) { Declared{given}; });

    template <class Given>
    static decltype(auto) pass(const Given& given) {
        if constexpr (std::is_arithmetic_v<Given>) {
            return Declared{given};
        } else {
            return detail::lower(given);
        }
    }
};

template <buffer_element T>
struct declaration<global<T>> {
    static constexpr argument_type type{argument_kind::pointer, "global", data_type_of<T>(),
                                        std::is_const_v<T>};

    template <class Given>
    static constexpr bool accepts = std::is_null_pointer_v<Given> || array_of<lowered<Given>, T>;

    template <class Given>
    static decltype(auto) pass(const Given& given) {
        return detail::lower(given);
    }
};

template <class Declared>
concept parameter_type = requires { declaration<Declared>::type; };

} // namespace detail

/// A kernel with its parameters spelled out: `global<T>`, `local<T>`, or the type of any other
/// argument. They are compared with the real kernel's once, by the constructor. A launch with a
/// wrong count or type of arguments, or a narrowing conversion, does not compile.
template <detail::parameter_type... Parameters>
class typed_kernel {
public:
    /// An empty handle.
    typed_kernel() = default;

    /// A kernel of a built program.
    ///
    /// @param prog The program.
    /// @param name The function's name.
    /// @throws argument_error if there is no such kernel, or it has other parameters.
    ///
    /// @code{.cpp}
    /// const clpp::typed_kernel<clpp::global<float>, float> scale{
    ///     clpp::program{ctx, "kernel void f(global float* v, float by) { *v *= by; }"}.build(),
    ///     "f"};
    /// @endcode
    typed_kernel(const program& prog, std::string_view name) : typed_kernel{kernel{prog, name}} {}

    /// The same, from a kernel that exists.
    explicit typed_kernel(kernel code) : kernel_{std::move(code)} {
        constexpr std::array<detail::argument_type, sizeof...(Parameters)> declared{
            detail::declaration<Parameters>::type...};
        detail::check_arguments(detail::launcher_of(kernel_).get_signature(), declared);
    }

    /// The kernel itself, for queries.
    [[nodiscard]] const kernel& untyped() const noexcept { return kernel_; }

protected:
    kernel kernel_; ///< What `untyped` gives.
};

namespace detail {

template <class Kernel, class... Args>
inline constexpr bool takes = false;

template <class... Parameters, class... Args>
    requires(sizeof...(Parameters) == sizeof...(Args))
inline constexpr bool takes<typed_kernel<Parameters...>, Args...> =
    (declaration<Parameters>::template accepts<Args> && ...);

} // namespace detail
} // namespace clpp
