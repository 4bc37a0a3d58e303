// Build options as text that every driver splits into the same words.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/text.hpp>
#include <clpp/detail/program/build_settings.hpp>
#include <clpp/error.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

inline constexpr const char* define_call = "clpp::build_options::define";
inline constexpr std::string_view argument_info_option = "-cl-kernel-arg-info";

/// `text` as one word of the options. Drivers disagree about quotes, so each blank becomes an empty
/// comment instead.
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

/// A macro's name and its parameters, if it has any, without blanks.
CLPP_DETAIL_COLD inline std::string macro_head(std::string_view given) {
    std::string_view rest = given;
    std::string head;
    const auto take_identifier = [&] {
        const std::string_view name = take_name(rest);
        head += name;
        return !name.empty() && !is_digit(name.front());
    };
    const auto take = [&](std::string_view token) {
        skip_blanks(rest);
        const bool is_next = take_prefix(rest, token);
        head += is_next ? token : "";
        return is_next;
    };
    bool is_valid = take_identifier() && given.starts_with(head);
    if (is_valid && given != head) {
        is_valid = given[head.size()] == '(' && take("(");
        for (bool has_more = is_valid && !take(")"); has_more;) {
            const bool is_last = take("...");
            is_valid = is_last || take_identifier();
            has_more = is_valid && !is_last && take(",");
            is_valid = is_valid && (has_more || take(")"));
        }
    }
    if (!is_valid || !rest.empty()) {
        fail<argument_error>(
            CL_INVALID_BUILD_OPTIONS, define_call,
            {"\"", given, "\" is not an identifier, alone or with a list of parameters"});
    }
    return head;
}

/// The options as a driver gets them, with the folders that it must `search` itself.
CLPP_DETAIL_COLD inline std::string driver_options(const build_settings& settings,
                                                   const std::vector<std::string>& search = {}) {
    std::string all;
    for (const std::string& folder : search) {
        // Only where the name needs them: see quirk::include_folder_takes_no_quotes.
        const char* const quote = folder.find(' ') != std::string::npos ? "\"" : "";
        if (!folder.empty() && folder.find_first_of("\"\t\r\n") == std::string::npos) {
            append(all, {all.empty() ? "-I " : " -I ", quote, folder, quote});
        }
    }
    append(all, {all.empty() || settings.text.empty() ? "" : " ", settings.text});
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

/// `options` with `-D X=1` for each `-DX=1`: see quirk::options_pass_through_a_shell.
CLPP_DETAIL_COLD inline std::string safe_for_a_shell(std::string_view options, const char* call) {
    std::string safe;
    for (const std::string& word : split(options, ' ')) {
        const bool is_define = word.starts_with("-D") && word.size() > 2 &&
                               word.find_first_of("\"'\\") == std::string::npos;
        if (is_define && word.find_first_of("$`") != std::string::npos) {
            fail<argument_error>(CL_INVALID_BUILD_OPTIONS, call,
                                 {"this driver's shell would replace the $ or ` in ", word,
                                  "; define the macro in the source"});
        }
        append(safe, {safe.empty() ? "" : " ", is_define ? "-D " + word.substr(2) : word});
    }
    return safe;
}

/// Those of `options` that the specification does not have.
CLPP_DETAIL_COLD inline std::vector<std::string> foreign_options(std::string_view options) {
    constexpr std::string_view standard =
        "-cl-single-precision-constant -cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt "
        "-cl-opt-disable -cl-strict-aliasing -cl-uniform-work-group-size -cl-no-subgroup-ifp "
        "-cl-mad-enable -cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-finite-math-only "
        "-cl-fast-relaxed-math -w -Werror -g -cl-kernel-arg-info -create-library "
        "-enable-link-options";
    std::vector<std::string> foreign;
    while (!options.empty()) {
        std::string option = take_option(options);
        if (option == "-D" || option == "-I") {
            take_option(options);
        } else if (option.starts_with('-') && !option.starts_with("-D") &&
                   !option.starts_with("-I") && !option.starts_with("-cl-std=") &&
                   !has_word(standard, option)) {
            foreign.push_back(std::move(option));
        }
    }
    return foreign;
}

} // namespace clpp::detail
