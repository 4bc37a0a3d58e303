/// @file
/// Options for the compiler and the linker.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/files/path_parameter.hpp>
#include <clpp/detail/program/build_settings.hpp>
#include <clpp/detail/program/literals.hpp>
#include <clpp/error.hpp>
#include <clpp/version.hpp>

#include <concepts>
#include <string>
#include <string_view>

namespace clpp {

/// The compiler's standard options.
enum class build_flag {
    single_precision_constant,          ///< `-cl-single-precision-constant`
    denorms_are_zero,                   ///< `-cl-denorms-are-zero`
    fp32_correctly_rounded_divide_sqrt, ///< `-cl-fp32-correctly-rounded-divide-sqrt`
    opt_disable,                        ///< `-cl-opt-disable`
    uniform_work_group_size,            ///< `-cl-uniform-work-group-size` (OpenCL 2.0)
    no_subgroup_ifp,                    ///< `-cl-no-subgroup-ifp` (OpenCL 2.1)
    mad_enable,                         ///< `-cl-mad-enable`
    no_signed_zeros,                    ///< `-cl-no-signed-zeros`
    unsafe_math_optimizations,          ///< `-cl-unsafe-math-optimizations`
    finite_math_only,                   ///< `-cl-finite-math-only`
    fast_relaxed_math,                  ///< `-cl-fast-relaxed-math`
    no_warnings,                        ///< `-w`
    warnings_as_errors,                 ///< `-Werror`
    debug_info,                         ///< `-g` (OpenCL 2.0)
};

class build_options;

namespace detail {
inline const build_settings& settings_of(const build_options& options) noexcept;
inline build_settings& settings_of(build_options& options) noexcept;
} // namespace detail

/// Options for a build: `build_options{}.define("size", 256).flag("-w")`. Text converts to it.
class build_options {
public:
    /// No options.
    build_options() = default;

    /// Raw text, as for `flag`.
    template <std::convertible_to<std::string_view> Text>
    build_options(const Text& text) { // NOLINT(*-explicit-*)
        flag(text);
    }

    /// Defines the macro `name` as 1.
    build_options& define(std::string_view name);

    /// Defines a macro as a number: exactly, in any locale.
    ///
    /// @param name An identifier.
    /// @param value An integer, a `bool`, a `float` or a `double`.
    /// @throws argument_error if `name` is no identifier.
    ///
    /// @code{.cpp}
    /// const auto options = clpp::build_options{}.define("TILE", 16).define("STEP", 0.1F);
    /// @endcode
    template <detail::number Number>
    build_options& define(std::string_view name, Number value) {
        return define(name, detail::literal(value));
    }

    /// Defines a macro as text.
    ///
    /// @param name An identifier, with a list of parameters for a function-like macro.
    /// @param value Printable ASCII, such as `unsigned int`.
    /// @throws argument_error if `name` is neither, or if `value` has what drivers read in
    ///         different ways: quotes, backslashes, comments or line breaks.
    ///
    /// @code{.cpp}
    /// const auto options = clpp::build_options{}.define("T", "uint").define("OP(a, b)", "a + b");
    /// @endcode
    build_options& define(std::string_view name, std::string_view value);

    /// Adds a folder to search for includes. Its name may have spaces and accents on every driver.
    template <detail::path_like Path>
    build_options& include_dir(const Path& folder) {
        return add_include_dir(detail::path_text{folder}.text);
    }

    /// Tells a `program_cache` that the build reads no files but those of its source and those
    /// under the folders named in this way. It can then cache what includes files through macros.
    ///
    /// @param folder A folder, or one file. A change to anything in it makes a miss.
    ///
    /// @code{.cpp}
    /// const auto options = clpp::build_options{}.include_dir("kernels").depends_on("kernels");
    /// @endcode
    template <detail::path_like Path>
    build_options& depends_on(const Path& folder) {
        return add_dependency(detail::path_text{folder}.text);
    }

    /// Chooses the version of OpenCL C, as in `language({3, 0})`. The default is at most 1.2.
    build_options& language(version opencl_c);

    /// Adds a standard option.
    build_options& flag(build_flag standard);

    /// Adds raw text: any number of options, as the driver reads them.
    build_options& flag(std::string_view text);

    /// Asks the compiler what the kernels' typedefs and structs are during the build, and not when
    /// the first kernel with one is made. Where that cannot be done, it throws: `argument_error`
    /// for a binary, SPIR-V, a `compile` and a `link`.
    ///
    /// @code{.cpp}
    /// clpp::program prog{ctx, "typedef float real; kernel void k(global real* x) { *x = 1; }"};
    /// const clpp::kernel k{prog.build(clpp::build_options{}.resolve_types()), "k"};
    /// @endcode
    build_options& resolve_types() noexcept;

    /// Leaves out `-cl-kernel-arg-info`. Launches can then check little on some drivers.
    build_options& without_argument_info() noexcept {
        settings_.argument_info = false;
        return *this;
    }

    /// The options so far, without the include folders and `-cl-kernel-arg-info`.
    [[nodiscard]] const std::string& text() const noexcept { return settings_.text; }

private:
    friend const detail::build_settings& detail::settings_of(const build_options&) noexcept;
    friend detail::build_settings& detail::settings_of(build_options&) noexcept;

    build_options& add(detail::pieces option);
    build_options& add_include_dir(std::string folder);
    build_options& add_dependency(std::string folder);

    detail::build_settings settings_;
};

inline const detail::build_settings& detail::settings_of(const build_options& options) noexcept {
    return options.settings_;
}

inline detail::build_settings& detail::settings_of(build_options& options) noexcept {
    return options.settings_;
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_PROGRAMS)
#include <clpp/detail/program/build_options.ipp>
#endif
