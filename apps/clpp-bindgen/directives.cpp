#include "directives.hpp"

#include "failure.hpp"

#include <clpp/detail/source/scanner.ipp>

#include <algorithm>
#include <utility>

namespace bindgen {
namespace {

std::string_view trimmed(std::string_view text) {
    clpp::detail::skip_blanks(text);
    return text.substr(0, text.find_last_not_of(clpp::detail::blanks) + 1);
}

bool tests(const branch& one, std::string_view macro) {
    return one.condition.find(macro) != std::string::npos &&
           std::ranges::count(words_of(one.condition), macro) != 0;
}

std::string spelling_of(const branch& one) {
    return concat({"#", one.directive, one.condition.empty() ? "" : " ", one.condition});
}

} // namespace

macro_definition::macro_definition(const source_line& line) : value{line.text} {
    name = clpp::detail::take_name(value);
}

std::vector<std::string_view> words_of(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        if (!clpp::detail::is_name_character(text.front())) {
            text.remove_prefix(1);
        } else if (const std::string_view word = clpp::detail::take_name(text);
                   !clpp::detail::is_digit(word.front())) {
            words.push_back(word);
        }
    }
    return words;
}

std::string describe(const branch* innermost) {
    std::string text;
    for (const branch* one = innermost; one != nullptr; one = one->around) {
        if (one->is_include_guard) {
            continue;
        }
        const branch* first = one;
        while (first->earlier != nullptr) {
            first = first->earlier;
        }
        text = concat({spelling_of(*one), first == one ? "" : " of " + spelling_of(*first),
                       text.empty() ? "" : ", ", text});
    }
    return text;
}

void directives::add_new_files(const source_tree& tree) {
    for (const auto& [name, text] : tree.table().files) {
        if (!files_.contains(name)) {
            files_[name] = scan(text);
        }
    }
}

std::vector<source_line> directives::scan(std::string_view text) {
    std::vector<source_line> lines;
    std::vector<branch*> open{nullptr};
    clpp::detail::scanner reader{text};
    for (clpp::detail::logical_line line; reader.next(line);) {
        const bool is_code = line.directive.empty();
        const bool continues = !is_code && open.size() > 1 && line.starts_other_branch();
        if (continues || (!is_code && line.opens_conditional())) {
            const branch* const earlier = continues ? open.back() : nullptr;
            open.resize(open.size() - (continues ? 1 : 0));
            open.push_back(&branches_.emplace_back(
                branch{line.directive, std::string{trimmed(line.rest)}, open.back(), earlier}));
        } else if (line.directive == "endif" && open.size() > 1) {
            open.pop_back();
        } else {
            lines.push_back(
                {line.directive, std::string{trimmed(line.rest)}, line.last_number, open.back()});
            if (line.directive == "define") {
                add_definition(lines.back(), open.back());
            }
        }
    }
    return lines;
}

void directives::add_definition(const source_line& line, branch* in) {
    const macro_definition defined{line};
    defined_.emplace(defined.name);
    for (const branch* one = in; one != nullptr;
         one = one->earlier != nullptr ? one->earlier : one->around) {
        if (tests(*one, defined.name)) {
            defaults_.emplace(defined.name);
        }
    }
    if (in != nullptr && in->earlier == nullptr &&
        (defined.value.empty() || defined.value == "1")) {
        std::vector<std::string_view> tested = words_of(in->condition);
        std::erase(tested, "defined");
        in->is_include_guard |= tested == std::vector{defined.name};
    }
}

const source_line* directives::line_at(const std::string& file, std::size_t number) const {
    const auto lines = files_.find(file);
    if (lines == files_.end()) {
        return nullptr;
    }
    const auto line = std::ranges::lower_bound(lines->second, number, {}, &source_line::number);
    return line != lines->second.end() ? &*line : nullptr;
}

std::set<std::string> directives::outside_macros() const {
    std::set<std::string> names;
    for (const branch& one : branches_) {
        for (const std::string_view word : words_of(one.condition)) {
            if (word != "defined" && !defines(word)) {
                names.emplace(word);
            }
        }
    }
    return names;
}

} // namespace bindgen
