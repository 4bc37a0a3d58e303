/// @file
/// What the output of `clpp_bind_kernels` and clpp-bindgen is made of. Programs need not include
/// it.
///
/// Projects check that output in, so this interface is frozen: a later release may add names, or
/// members at the end of `program_text`, but changes nothing that is here.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/generated/program_text.hpp>
#include <clpp/detail/generated/same_field.hpp>
#include <clpp/device_queue.hpp>
#include <clpp/half.hpp>
#include <clpp/image.hpp>
#include <clpp/program.hpp>
#include <clpp/program_cache.hpp>
#include <clpp/sampler.hpp>
#include <clpp/struct.hpp>
#include <clpp/type_name.hpp>
#include <clpp/typed_kernel.hpp>
#include <clpp/vec.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// clang-format off
#if defined(__clang__)
#define CLPP_DETAIL_ALLOW_C_LAYOUTS _Pragma("clang diagnostic ignored \"-Wpedantic\"") \
    _Pragma("clang diagnostic ignored \"-Wshadow\"")
#elif defined(__GNUC__)
#define CLPP_DETAIL_ALLOW_C_LAYOUTS _Pragma("GCC diagnostic ignored \"-Wpedantic\"") \
    _Pragma("GCC diagnostic ignored \"-Wpacked-not-aligned\"") \
    _Pragma("GCC diagnostic ignored \"-Wshadow\"")
#endif

#ifdef CLPP_DETAIL_ALLOW_C_LAYOUTS
#define CLPP_GENERATED_BEGIN _Pragma("GCC diagnostic push") CLPP_DETAIL_ALLOW_C_LAYOUTS
#define CLPP_GENERATED_END _Pragma("GCC diagnostic pop")
#else
/// From here on, no warning objects to an anonymous struct or a packed vector, which C allows, or
/// to a name that hides one of the file's.
#define CLPP_GENERATED_BEGIN __pragma(warning(push)) __pragma(warning(disable : 4201 4324 4458 4459))
/// Ends that.
#define CLPP_GENERATED_END __pragma(warning(pop))
#endif
// clang-format on

/// Lets the callables of the algorithms name the `members` of a struct, given as `(first)(second)`.
#define CLPP_GENERATED_MEMBERS(type, members) CLPP_DETAIL_STRUCT(type, false, members)

namespace clpp {

/// For generated code alone.
namespace generated {

/// A `typed_kernel` whose parameters are named by the enumerators of `Names`, in order.
template <class Names, class... Parameters>
    requires std::is_enum_v<Names>
class kernel : public typed_kernel<Parameters...> {
public:
    using typed_kernel<Parameters...>::typed_kernel;
    using parameter_names = Names; ///< The compiler's message for a wrong launch has one of them.

    /// An empty handle.
    kernel() = default;

    /// From one of those that `build_kernels` gives, which may be missing.
    explicit kernel(clpp::kernel code) {
        if (code) {
            typed_kernel<Parameters...>::operator=(typed_kernel<Parameters...>{std::move(code)});
        } else {
            this->kernel_ = std::move(code);
        }
    }

    /// Whether the devices have this kernel. If not, a launch throws `unsupported_error`.
    explicit operator bool() const noexcept { return static_cast<bool>(this->untyped()); }
};

/// Declares a `global void*`, or with `const void` one that the kernel only reads.
template <class Void>
    requires std::is_void_v<Void>
struct any_global {};

/// Declares a `local void*`.
struct any_local {};

/// Declares an image of this shape, with pixels of any type.
template <cl_mem_object_type Shape>
struct any_image {};

/// Declares a pipe, with packets of any type.
struct any_pipe {};

/// Whether a field of the type `Own` holds the same numbers as the kernel's field of the type `T`.
template <class Own, class T>
inline constexpr bool stands_for = detail::is_same_field<Own, T>();

/// Builds `text`, through `cache` if there is one. The facts are a part of that one compilation.
/// Throws `build_error`, with what was bound and what the device has if one of them fails.
[[nodiscard]] program build(const program_text& text, const context& ctx,
                            const program_cache* cache, const build_options& options);

/// The same, but gives the kernels among the `entities`, in order. One that the devices do not have
/// is an empty handle, whose launch throws with the reason.
[[nodiscard]] std::vector<clpp::kernel> build_kernels(const program_text& text, const context& ctx,
                                                      const program_cache* cache,
                                                      const build_options& options);

} // namespace generated

namespace detail {

/// A parameter that takes any argument of its kind.
template <class Self>
struct untyped_declaration {
    template <class Given>
    static constexpr bool accepts = [] {
        if constexpr (argument<Given>) {
            constexpr argument_type given = binding<lowered<Given>>::type;
            return given.kind == Self::type.kind && (Self::type.is_const || !given.is_const) &&
                   (given.kind != argument_kind::image ||
                    std::string_view{given.name} == Self::type.name);
        }
        return false;
    }();

    template <class Given>
    static decltype(auto) pass(const Given& given) {
        return detail::lower(given);
    }
};

template <class Void>
struct declaration<generated::any_global<Void>>
    : untyped_declaration<declaration<generated::any_global<Void>>> {
    static constexpr argument_type type{
        argument_kind::pointer, "global", {}, std::is_const_v<Void>};
};

template <>
struct declaration<generated::any_local> : untyped_declaration<declaration<generated::any_local>> {
    static constexpr argument_type type{argument_kind::local, "local"};
};

template <cl_mem_object_type Shape>
struct declaration<generated::any_image<Shape>>
    : untyped_declaration<declaration<generated::any_image<Shape>>> {
    static constexpr argument_type type{argument_kind::image, shape_of(Shape).name};
};

template <>
struct declaration<generated::any_pipe> : untyped_declaration<declaration<generated::any_pipe>> {
    static constexpr argument_type type{argument_kind::pipe, "pipe"};
};

} // namespace detail
} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/generated/generated.ipp>
#endif
