/// @file
/// Options for the compiler and the linker.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/detail/files/path.hpp>
#include <clpp/detail/handle.hpp>
#include <clpp/detail/program/literals.hpp>
#include <clpp/detail/source/disk_files.hpp>
#include <clpp/error.hpp>
#include <clpp/version.hpp>

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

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

namespace detail {

constexpr std::string_view spelling_of(build_flag flag) noexcept {
    std::string_view all =
        "-cl-single-precision-constant -cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt "
        "-cl-opt-disable -cl-uniform-work-group-size -cl-no-subgroup-ifp -cl-mad-enable "
        "-cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-finite-math-only "
        "-cl-fast-relaxed-math -w -Werror -g";
    for (int before = static_cast<int>(flag); before > 0; --before) {
        take_until(all, ' ');
    }
    return take_until(all, ' ');
}

struct option_state {
    std::string text;
    std::vector<std::string> include_dirs;
    /// Set with the first folder, so that only who has one compiles the code that searches them.
    expansion (*include)(const std::vector<std::string>&, std::string_view, const char*) = nullptr;
    bool argument_info = true;
};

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
    build_options& define(std::string_view name) {
        detail::require_macro_name(name);
        return add({"-D", name});
    }

    /// Defines a macro as an integer, a `bool`, a `float` or a `double`: exactly, in any locale.
    template <detail::number Number>
    build_options& define(std::string_view name, Number value) {
        return define(name, detail::literal(value));
    }

    /// Defines a macro as text, such as `unsigned int`. Throws `argument_error` for what would not
    /// stay one value on every driver: quotes, backslashes, comments and line breaks.
    build_options& define(std::string_view name, std::string_view value) {
        detail::require_macro_name(name);
        return add({"-D", name, "=", detail::one_word(name, value)});
    }

    /// Adds a folder to search for includes. Its name may have spaces and accents on every driver.
    template <detail::path_like Path>
    build_options& include_dir(const Path& folder) {
        state_.include_dirs.push_back(detail::path{folder}.text);
        state_.include = detail::include_from<>;
        return *this;
    }

    /// Chooses the version of OpenCL C, as in `language({3, 0})`. The default is at most 1.2.
    build_options& language(version opencl_c) {
        return add({"-cl-std=CL", opencl_c.major, ".", opencl_c.minor});
    }

    /// Adds a standard option.
    build_options& flag(build_flag standard) { return add({detail::spelling_of(standard)}); }

    /// Adds raw text: any number of options, as the driver reads them.
    build_options& flag(std::string_view text) {
        std::string line;
        for (const char c : text) {
            if (c == '\0') {
                detail::fail<argument_error>(CL_INVALID_BUILD_OPTIONS, "clpp::build_options",
                                             {"the options \"", line, "\" go on after a NUL"});
            }
            line += c == '\n' || c == '\r' || c == '\t' ? ' ' : c; // PoCL splits at spaces only.
        }
        return line.empty() ? *this : add({line});
    }

    /// Leaves out `-cl-kernel-arg-info`. Launches can then check little on some drivers.
    build_options& without_argument_info() noexcept {
        state_.argument_info = false;
        return *this;
    }

    /// The options so far, without the include folders and `-cl-kernel-arg-info`.
    [[nodiscard]] const std::string& text() const noexcept { return state_.text; }

private:
    friend detail::access;

    build_options& add(detail::pieces option) {
        state_.text += detail::concat({state_.text.empty() ? "" : " ", detail::concat(option)});
        return *this;
    }

    detail::option_state state_;
};

} // namespace clpp
