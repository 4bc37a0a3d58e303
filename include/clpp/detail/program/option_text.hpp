// Build options as text that every driver splits into the same words.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/program/build_settings.hpp>
#include <clpp/detail/source/scanner.hpp>
#include <clpp/error.hpp>

#include <span>
#include <string>
#include <string_view>

namespace clpp::detail {

inline constexpr const char* define_call = "clpp::build_options::define";
inline constexpr std::string_view argument_info_option = "-cl-kernel-arg-info";

/// `text` without blanks. Drivers disagree about quotes, but all take a comment for a space.
CLPP_DETAIL_COLD inline std::string one_word(std::string_view name, std::string_view text) {
    const auto refuse = [&, whole = text](const char* what) {
        fail<argument_error>(CL_INVALID_BUILD_OPTIONS, define_call,
                             {"the value of ", name, ", ", whole, ", has ", what,
                              ", which not every driver passes on; define it in the source"});
    };
    std::string word;
    for (skip_blanks(text); !text.empty();) {
        const char c = text.front();
        text.remove_prefix(1);
        const bool blank_follows = !text.empty() && is_blank(text.front());
        skip_blanks(text);
        if (c == '"' || c == '\'' || c == '\\') {
            refuse("a quote or a backslash");
        }
        if (c < ' ' || c > '~') {
            refuse("a line break or another character that is not printable ASCII");
        }
        if (c == '/' && (text.starts_with('/') || text.starts_with('*'))) {
            refuse("a slash before a slash or a star");
        }
        word += c;
        if (blank_follows && !text.empty() && c != '/') { // After a slash it would be `//`.
            word += "/**/";
        }
    }
    return word;
}

CLPP_DETAIL_COLD inline void require_macro_name(std::string_view name) {
    std::string_view rest = name;
    if (name.empty() || is_digit(name.front()) || take_name(rest) != name) {
        fail<argument_error>(CL_INVALID_BUILD_OPTIONS, define_call,
                             {"\"", name, "\" is not an identifier"});
    }
}

/// The options as a driver gets them, with the folders that it must `search` itself.
CLPP_DETAIL_COLD inline std::string driver_options(const build_settings& settings,
                                                   std::span<const std::string> search = {}) {
    std::string all = settings.text;
    for (const std::string& folder : search) {
        // Only where the name needs them: see quirk::include_folder_takes_no_quotes.
        const char* const quote = folder.find(' ') != std::string::npos ? "\"" : "";
        if (!folder.empty() && folder.find_first_of("\"\t\r\n") == std::string::npos) {
            append(all, {all.empty() ? "-I " : " -I ", quote, folder, quote});
        }
    }
    if (settings.argument_info && !has_word(all, argument_info_option)) {
        append(all, {all.empty() ? "" : " ", argument_info_option});
    }
    return all;
}

/// Takes back the `-cl-kernel-arg-info` that `driver_options` added. False if it added none.
inline bool drop_argument_info(std::string& options) {
    const bool present = options.ends_with(argument_info_option);
    options.resize(options.size() - (present ? argument_info_option.size() : 0));
    return present;
}

/// Removes and returns the first of some raw options, without its quotes.
inline std::string take_option(std::string_view& options) {
    std::string option;
    skip_blanks(options);
    for (bool is_quoted = false; !options.empty() && (is_quoted || !is_blank(options.front()));
         options.remove_prefix(1)) {
        if (options.front() == '"') {
            is_quoted = !is_quoted;
        } else {
            option += options.front();
        }
    }
    return option;
}

} // namespace clpp::detail
