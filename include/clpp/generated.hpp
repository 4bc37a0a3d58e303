/// @file
/// What the output of `clpp_bind_kernels` and clpp-bindgen is made of. Programs need not include
/// it.
///
/// Projects check that output in, so this interface is frozen: a later release may add names, or
/// members at the end of `program_text`, but changes nothing that is here.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/generated/embedded.hpp>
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

/// A path from the folder of the bound file, and a file's text or a link's target. A long text goes
/// on in further entries of the same path.
using entry = detail::embedded_row;

/// What the `question` of a `fact` is.
enum class about : std::uint8_t {
    type,       ///< A type, which must be `answer`.
    number,     ///< A constant, which must equal `answer`.
    fields,     ///< A compound literal, which must leave out no field.
    parameters, ///< A declaration of a kernel, which must agree with its definition.
    width,      ///< As `number`, but where it fails, the kernels that rely on it are missing.
    fraction,   ///< A floating-point constant, which must equal `answer`.
};

/// Something that the bindings rely on, for the device's compiler to confirm.
struct fact {
    about kind;           ///< How to read the rest.
    const char* subject;  ///< What a message calls it.
    const char* question; ///< OpenCL C for the end of the source.
    const char* answer;   ///< Likewise, or empty.
};

/// A type or a kernel.
struct entity {
    std::size_t facts;     ///< How many are about it. They follow those of the entity before.
    const char* kernel;    ///< Its name, if it is a kernel. Empty for a type.
    const char* condition; ///< The directives that a kernel stands under, for a message.
};

/// Tells that an entity relies on the facts of an earlier one.
struct dependency {
    std::size_t user; ///< An index of `program_text::entities`.
    std::size_t used; ///< A smaller one.
};

/// A bound file, with all that its build needs.
struct program_text {
    const char* main_file;                   ///< One of `files`.
    std::span<const entry> files{};          ///< It, and all that it may include.
    std::span<const entry> links{};          ///< The symbolic links on the way to them.
    std::span<const char* const> folders{};  ///< Where to search for includes.
    std::span<const char* const> options{};  ///< For the compiler.
    std::span<const char* const> prologue{}; ///< Text to put before the file.
    std::span<const char* const> epilogue{}; ///< Text to put between the file and the facts.
    std::span<const fact> facts{};           ///< The first that fails is reported.
    std::span<const entity> entities{}; ///< Only the facts of the kernels that are there must hold.
    std::span<const dependency> dependencies{}; ///< In the order of their users.
    /// Facts for the place before the epilogue. One that a device cannot evaluate need not hold.
    std::span<const fact> constants{};
    bool has_optional_kernels = false; ///< Whether some device is known to lack a kernel.
};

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
