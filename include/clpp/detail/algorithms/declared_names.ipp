// The names that a text of OpenCL C declares outside its functions, found without parsing it.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/detail/source/encoding.ipp>
#include <clpp/detail/source/scanner.ipp>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

struct declared_names {
    std::set<std::string> macros;    ///< Those that it defines or undefines.
    std::set<std::string> others;    ///< Functions, types, constants and enumerators.
    std::set<std::string> tokens;    ///< All of them, outside directives.
    std::set<std::string> selectors; ///< The words that follow a dot.

    explicit declared_names(const std::string& text) {
        const std::string lines = normalize_lines(text);
        std::string code;
        scanner reader{lines};
        for (logical_line line; reader.next(line);) {
            if (line.is("define undef")) {
                macros.emplace(line.first_word());
            } else if (line.directive.empty()) {
                append(code, {line.rest, " "});
            }
        }
        read(tokens_of(code));
    }

private:
    /// Of the string or the character that `code` starts with, quotes included.
    static std::size_t literal_size(std::string_view code) noexcept {
        std::size_t end = 1;
        while (end < code.size() && code[end] != code[0]) {
            end += code[end] == '\\' ? 2U : 1U;
        }
        return (std::min)(end + 1, code.size());
    }

    /// Words and single characters, without literal text and without attributes.
    static std::vector<std::string_view> tokens_of(std::string_view code) {
        std::vector<std::string_view> all;
        bool is_in_attribute = false;
        std::ptrdiff_t parentheses = 0;
        while (skip_blanks(code), !code.empty()) {
            std::string_view token = take_name(code);
            if (token.empty()) {
                token = code.substr(0, 1);
                code.remove_prefix(token == "\"" || token == "'" ? literal_size(code) : 1);
            }
            if (is_in_attribute) {
                parentheses += token == "(" ? 1 : token == ")" ? -1 : 0;
                is_in_attribute = parentheses > 0;
            } else if (token == "__attribute__") {
                is_in_attribute = true;
            } else {
                all.push_back(token);
            }
        }
        return all;
    }

    /// Outside all brackets and initializers, a declared name is the last word before a punctuator.
    void read(const std::vector<std::string_view>& all) {
        std::ptrdiff_t depth = 0;
        bool is_in_initializer = false;
        bool is_in_enum = false;
        for (std::size_t i = 0; i + 1 < all.size(); ++i) {
            const std::string_view token = all[i];
            const std::string_view next = all[i + 1];
            tokens.emplace(token);
            depth += has_word("( [ {", token) ? 1 : has_word(") ] }", token) ? -1 : 0;
            if (depth == 0 && has_word("= , ;", token)) {
                is_in_initializer = token == "=";
            }
            is_in_enum = (token == "enum" && depth == 0) ||
                         (is_in_enum && !has_word("} ; )", token)) || (is_in_enum && depth != 0);
            if (token == ".") {
                selectors.emplace(next);
            } else if (is_in_enum && depth == 1 && has_word("{ ,", token) && i + 2 < all.size() &&
                       has_word("= , }", all[i + 2])) {
                add(next);
            } else if (depth == 0 && !is_in_initializer && has_word("( [ { = , ;", next)) {
                add(token);
            }
        }
    }

    void add(std::string_view word) {
        const bool is_reserved = word.starts_with("__") || word.starts_with("_Static") ||
                                 has_word("struct union enum _Pragma", word);
        if (is_name_character(word[0]) && !is_digit(word[0]) && !is_reserved &&
            !macros.contains(std::string{word})) {
            others.emplace(word);
        }
    }
};

} // namespace clpp::detail
